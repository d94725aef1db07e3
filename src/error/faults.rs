//! Every way in which a call can fail, with its code and its message.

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
    timeout(ms: u64) Timeout = "sem resposta completa em {}ms (aumente requestTimeoutMs se o servidor é lento)"
        | "no complete reply in {}ms (raise requestTimeoutMs if the server is slow)";
    cut() Network = "resposta cortada antes do fim" | "the reply was cut short";
    not_json() BadResponse = "a resposta não é JSON (veja error.body: pode ser a página de um proxy)"
        | "the reply is not JSON (see error.body: it may be a proxy's page)";
    wrong_shape() WrongShape = "a resposta não tem o formato esperado (o corpo está em error.body)"
        | "the reply does not have the expected shape (its body is in error.body)";
    not_a_response() BadResponse = "fetchImpl não devolveu uma resposta com status e text()"
        | "fetchImpl did not return a reply with status and text()";
    redirect(target: Message) BadResponse = "redirecionamento para {} não seguido" | "a redirect to {} was not followed";
    redirect_loop(target: &str) BadResponse = "redirecionamentos demais, o último para {}; confira o proxy"
        | "too many redirects, the last to {}; check the proxy";
    too_large(limit: u64) TooLarge = "resposta maior que {} bytes (use as: 'stream', ou aumente maxResponseBytes)"
        | "the reply is over {} bytes (use as: 'stream', or raise maxResponseBytes)";
    out_of_memory() TooLarge = "O resultado não cabe na memória; para arquivos, use encoding: 'bytes'"
        | "The result does not fit in memory; for files, use encoding: 'bytes'";
    endless_list(path: &str) TooLarge = "A lista {} não termina; use limit ou um filtro" | "The list {} does not end; use limit or a filter";
    shifting_list(path: &str) ShiftingList = "A lista {} mudou, ou veio incompleta, em várias leituras seguidas; tente de novo"
        | "The list {} changed, or came incomplete, in several readings running; try again";

    unknown_label(unknown: &[String], applied: &[String]) UnknownLabel =
        "Labels que não existem (confira maiúsculas ou crie-as): {}. Aplicadas: {}"
        | "Labels that do not exist (check the letter case, or create them): {}. Applied: {}";
    unknown_milestone(name: &str) InvalidArgument = "O milestone \"{}\" não existe (confira maiúsculas ou crie-o)"
        | "The milestone \"{}\" does not exist (check the letter case, or create it)";
    dropped_on_creation(number: u64, options: &[String]) BadResponse =
        "#{} foi criado, mas o servidor ignorou: {}. Confira as permissões da conta, e não o crie de novo"
        | "#{} was created, but the server ignored: {}. Check the account's permissions, and do not create it again";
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

    still_draft(number: u64) InvalidArgument = "O PR #{} continua rascunho; passe em prefixes os prefixos do servidor, e deixe algum título"
        | "PR #{} is still a draft; pass the server's prefixes in prefixes, and leave some title";
    checks_failed(number: u64, contexts: &[String]) ChecksFailed = "Checks falharam no PR #{}: {}" | "Checks failed on PR #{}: {}";
    not_mergeable(number: u64) NotMergeable = "PR #{} não mergeável: há conflito com a base" | "PR #{} is not mergeable: it conflicts with its base";
    checks_timeout(number: u64, awaited: Message) ChecksTimeout = "Timeout esperando checks do PR #{}: aguardava {}"
        | "Timed out waiting for the checks of PR #{}: it awaited {}";
    no_required_checks(number: u64, seen: &[String]) Config =
        "Nada diz quais checks o PR #{} exige: passe requiredContexts (['*'] aceita o que for postado), ou exija-os na \
            proteção da branch. Contextos vistos: {}"
        | "Nothing says which checks PR #{} requires: pass requiredContexts (['*'] takes whatever is posted), or require \
            them in the branch's protection. Contexts seen: {}";
    requires_own_status(pattern: &str, context: &str) Config =
        "A proteção da branch exige \"{}\", que inclui o status deste próprio job, \"{}\", pendente enquanto ele roda; tire-o da proteção"
        | "The branch's protection requires \"{}\", which covers this job's own status, \"{}\", pending while it runs; \
            take it out of the protection";
    stranded_merge(number: u64, base: &str) Conflict =
        "a mudança do PR #{} já está na base ({}), mas o servidor o deixou aberto: feche-o, sem novo merge"
        | "the change of PR #{} is already in the base ({}), but the server left it open: close it, with no second merge";
    base_moved(number: u64, base: &str) Conflict =
        "a resposta ao merge do PR #{} se perdeu, ele segue aberto e a base ({}) tem commit recente: veja se a mudança está nela"
        | "the reply to the merge of PR #{} was lost, it is still open and the base ({}) has a recent commit: see if the change is in it";
    merged_otherwise(number: u64) Conflict = "o PR #{} recebeu outro merge, não este" | "PR #{} got another merge, not this one";
}
