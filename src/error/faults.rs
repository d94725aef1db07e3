//! How a call can fail, apart from the areas that have a file of their own.

use super::{Message, message::catalogue};

catalogue! {
    invalid_retry(retries: Message, backoff_ms: Message) Config =
        "Retry inválido: retries={}, backoffMs={} — retries deve ser um inteiro e backoffMs um número, ambos zero ou mais"
        | "Invalid retry: retries={}, backoffMs={} — retries must be an integer and backoffMs a number, both zero or more";
    no_token() Config = "Sem token: defina FORGEJO_API_TOKEN (ou GITHUB_TOKEN), não vazio, ou passe a opção token"
        | "No token: set FORGEJO_API_TOKEN (or GITHUB_TOKEN), not empty, or pass the token option";
    github_token() Config = "Sem token: GITHUB_TOKEN é um token do próprio GitHub e não será enviado; defina FORGEJO_API_TOKEN"
        | "No token: GITHUB_TOKEN is one of GitHub's own and will not be sent; set FORGEJO_API_TOKEN";
    bad_token(source: &str) Config = "Token inválido em {}: tem espaço, quebra de linha ou caractere fora do ASCII; copie-o de novo"
        | "Invalid token in {}: it holds a space, a line break or a character outside ASCII; copy it again";
    no_base() Config = "Sem servidor: defina FORGEJO_API_URL (ou FORGEJO_SERVER_URL) ou passe a opção base"
        | "No server: set FORGEJO_API_URL (or FORGEJO_SERVER_URL) or pass the base option";
    no_repository() Config = "Sem repositório: defina FORGEJO_REPOSITORY (ou GITHUB_REPOSITORY) ou passe a opção repository"
        | "No repository: set FORGEJO_REPOSITORY (or GITHUB_REPOSITORY) or pass the repository option";
    no_global(name: &str) Config = "Sem {} global: use o Node 20 ou mais novo" | "No global {}: use Node 20 or later";
    sleep_failed(reason: &str) Config = "sleepImpl falhou: {}" | "sleepImpl failed: {}";

    aborted() Aborted = "chamada cancelada" | "call cancelled";
    out_of_memory() TooLarge = "O resultado não cabe na memória; para arquivos, use encoding: 'bytes'"
        | "The result does not fit in memory; for files, use encoding: 'bytes'";

    unknown_label(unknown: &[String], applied: &[String]) UnknownLabel =
        "Labels que não existem (confira maiúsculas ou crie-as): {}. Aplicadas: {}"
        | "Labels that do not exist (check the letter case, or create them): {}. Applied: {}";
    not_a_file(path: &str, kind: Message) InvalidArgument = "\"{}\" não é um arquivo, e sim {}" | "\"{}\" is not a file, but {}";
    not_text(path: &str, option: &str) InvalidArgument = "\"{}\" não é texto UTF-8; leia-o com {}: 'bytes'"
        | "\"{}\" is not UTF-8 text; read it with {}: 'bytes'";
    missing_lfs_object(path: &str) BadResponse = "\"{}\" está no Git LFS, e o servidor só tem o ponteiro"
        | "\"{}\" is in Git LFS, and the server has only its pointer";
    contested_file(path: &str, tries: u64) Conflict = "\"{}\" não pôde ser gravado em {} tentativas, pois outros gravaram antes; a última: "
        | "\"{}\" could not be written in {} tries, since others wrote first; the last: ";
    lost_claim(number: u64) Conflict = "A reserva da issue #{} demorou tanto que outro processo pode tê-la tomado"
        | "The claim of issue #{} took so long that another process may have taken it";
    contested_lock(number: u64) Conflict = "A vez em #{} não chegou: outros processos continuam à frente"
        | "The turn on #{} never came: other processes stay ahead";

    partly_merged(number: u64, base: &str) Conflict =
        "a mudança do PR #{} já está na base ({}), mas o servidor o deixou aberto: feche-o, sem novo merge"
        | "the change of PR #{} is already in the base ({}), but the server left it open: close it, with no second merge";
    base_moved(number: u64, base: &str) Conflict =
        "a resposta ao merge do PR #{} se perdeu, ele segue aberto e a base ({}) tem commit recente: veja se a mudança está nela"
        | "the reply to the merge of PR #{} was lost, it is still open and the base ({}) has a recent commit: see if the change is in it";
    merged_by_someone(number: u64) Conflict = "a resposta ao merge do PR #{} se perdeu, e ele teve merge, talvez de outro commit: confira a base"
        | "the reply to the merge of PR #{} was lost, and it is merged, perhaps at another commit: check the base";
    merged_otherwise(number: u64) Conflict = "o PR #{} recebeu outro merge, não este" | "PR #{} got another merge, not this one";
}
