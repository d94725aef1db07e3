//! What a wait for checks logs, and how it can fail.

use super::{Message, message::catalogue};

catalogue! {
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

    still_waiting(number: u64, awaited: Message) = "[forgejo-api] PR #{}: aguardando {}" | "[forgejo-api] PR #{}: waiting for {}";
    first_poll() = "a primeira resposta do servidor" | "the server's first reply";
    no_status(pattern: &str) = "{} (sem status)" | "{} (no status)";
    more_checks() = "a confirmação de que não há mais checks" | "a sign that no more checks are coming";
    mergeability() = "o servidor calcular mergeable" | "the server to work out mergeable";
    recheck() = "o servidor reavaliar o PR, por ora não mergeável" | "the server to recheck the PR, not mergeable for now";
    server_back(reason: Message) = "o servidor voltar ({})" | "the server to come back ({})";
    whole_list() = "uma leitura completa da lista de checks" | "a whole reading of the list of checks";
}
