//! Warnings, log lines, and the phrases that messages share.

use super::{Message, message::catalogue};

catalogue! {
    /// Scripts' logs already hold this line, so its shape is fixed.
    retry_warning(request: &str, attempt: u64, attempts: u64, reason: Message, delay: &str) =
        "[forgejo-api] {} falhou (tentativa {}/{}): {} — retry em {}ms"
        | "[forgejo-api] {} failed (attempt {}/{}): {} — retrying in {}ms";
    verifying_first(ms: &str) = "; antes, confere por até {}ms se a escrita foi aplicada"
        | "; first it checks for up to {}ms whether the write was applied";
    after_attempts(count: u64) = ", após {} tentativas" | ", after {} attempts";
    not_applied() = "; a escrita não foi aplicada" | "; the write was not applied";
    applied() = "; a escrita foi aplicada, não a repita" | "; the write was applied, do not repeat it";
    maybe_applied() = "; a escrita pode ter sido aplicada, confira antes de repetir"
        | "; the write may have been applied, check before you repeat it";
    odd_base() = " [base não termina em /api/v1: confira-a]" | " [base does not end in /api/v1: check it]";
    hidden_organisation() = " [o token não pode ler as labels da organização: dê-lhe read:organization]"
        | " [the token may not read the organisation's labels: give it read:organization]";
    unread_labels(reason: Message) = " [a lista de labels não pôde ser lida para confirmar: {}]"
        | " [the list of labels could not be read to confirm that: {}]";
    lock_needs_comments() = " [a vez é marcada com um comentário: o token precisa de write:issue]"
        | " [turns are taken with a comment: the token needs write:issue]";
    job_cannot_push() = " [se o token é o do próprio job do Actions, ele não pode fazer push: use um token pessoal]"
        | " [if the token is the Actions job's own, it cannot push: use a personal token]";
    none() = "nenhuma" | "none";

    new_head() = "os checks do commit novo" | "the new commit's checks";
    merge_slot() = "o servidor aceitar o merge" | "the server to take the merge";
    server_checks() = "os checks que o servidor exige" | "the checks that the server requires";
    branch_update() = "a atualização da branch com a base" | "the branch to be updated from its base";

    bad_option() = "Opção inválida" | "Invalid option";
    bad_variable() = "Variável de ambiente inválida" | "Invalid environment variable";
    bad_argument() = "Argumento inválido" | "Invalid argument";
    invalid(source: Message, name: &str, expected: Message) = "{}: {} — esperava {}" | "{}: {} — expected {}";
    received(value: Message) = ", recebeu {}" | ", got {}";
    unreadable(source: Message, name: &str) = "{}: {} — a leitura do valor lançou uma exceção" | "{}: {} — reading the value threw";
    long_text() = "um texto longo" | "a long string";
    a_list() = "uma lista" | "an array";
    an_object() = "um objeto" | "an object";
    a_function() = "uma função" | "a function";
    other_type() = "um valor de outro tipo" | "a value of another type";
    empty_repository() = "o repositório está vazio" | "the repository is empty";
    directory() = "um diretório" | "a directory";
    symlink() = "um link simbólico (symlink)" | "a symbolic link (symlink)";
    submodule() = "um submódulo" | "a submodule";
}
