//! The faults of creating and updating issues, pull requests, commits and releases.

use super::message::catalogue;

catalogue! {
    unknown_milestone(name: &str) InvalidArgument = "O milestone \"{}\" não existe (confira maiúsculas ou crie-o)"
        | "The milestone \"{}\" does not exist (check the letter case, or create it)";
    dropped_on_creation(number: u64, options: &[String]) BadResponse =
        "#{} foi criado, mas o servidor ignorou: {}. Confira as permissões da conta, e não o crie de novo"
        | "#{} was created, but the server ignored: {}. Check the account's permissions, and do not create it again";
    still_draft(number: u64) InvalidArgument = "O PR #{} continua rascunho; passe em prefixes os prefixos do servidor, e deixe algum título"
        | "PR #{} is still a draft; pass the server's prefixes in prefixes, and leave some title";

    separate_path() = "um caminho que não repita outro, nem fique dentro de outro"
        | "a path that neither repeats another nor lies within one";
    unknown_revision(name: &str) InvalidArgument = "Não há branch, tag nem commit \"{}\", ou o token não vê o repositório"
        | "There is no branch, tag or commit \"{}\", or the token cannot see the repository";
    nothing_to_commit() InvalidArgument = "O repositório está vazio, e files não cria nenhum arquivo"
        | "The repository is empty, and files creates no file";
    contested_branch(tries: u64) Conflict = "O commit não pôde ser feito em {} tentativas, pois outros gravaram antes"
        | "The commit could not be made in {} tries, since others wrote first";

    distinct_name() = "um nome que não repita outro" | "a name that does not repeat another";
    asset_content() = "um Blob (veja fs.openAsBlob), bytes ou um texto" | "a Blob (see fs.openAsBlob), bytes or a string";
    tag_elsewhere(tag: &str, sha: &str, target: &str) Conflict = "A tag \"{}\" está em {}, e não em {}; uma tag nunca é movida"
        | "The tag \"{}\" is at {}, not at {}; a tag is never moved";
    tag_in_other_case(tag: &str, other: &str) Conflict = "O servidor não distingue a tag \"{}\" de \"{}\", que já existe"
        | "The server cannot tell the tag \"{}\" from \"{}\", which exists";
    replaced_asset(name: &str) Conflict = "Outro processo publicou outro conteúdo como \"{}\" ao mesmo tempo; rode de novo, um só"
        | "Another process published other bytes as \"{}\" at the same time; run one of them again";
    unproven_asset(name: &str) Conflict = "O envio de \"{}\" não foi confirmado, e o asset antigo ficou; rode de novo"
        | "The upload of \"{}\" was not confirmed, and the old asset stays; run it again";
}
