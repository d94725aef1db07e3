//! How creating or updating an item can fail, though the server said yes.

use super::message::catalogue;

catalogue! {
    unknown_milestone(name: &str) InvalidArgument = "O milestone \"{}\" não existe (confira maiúsculas ou crie-o)"
        | "The milestone \"{}\" does not exist (check the letter case, or create it)";
    dropped_on_creation(number: u64, options: &[String]) BadResponse =
        "#{} foi criado, mas o servidor ignorou: {}. Confira as permissões da conta, e não o crie de novo"
        | "#{} was created, but the server ignored: {}. Check the account's permissions, and do not create it again";
    still_draft(number: u64) InvalidArgument = "O PR #{} continua rascunho; passe em prefixes os prefixos do servidor, e deixe algum título"
        | "PR #{} is still a draft; pass the server's prefixes in prefixes, and leave some title";
}
