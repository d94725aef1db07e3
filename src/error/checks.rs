//! What a wait for checks logs, and how it can fail.

use super::{Message, message::catalogue};

catalogue! {
    checks_failed(subject: Message, contexts: &[String]) ChecksFailed = "Checks falharam no {}: {}" | "Checks failed on {}: {}";
    not_mergeable(number: u64) NotMergeable = "PR #{} não mergeável: há conflito com a base" | "PR #{} is not mergeable: it conflicts with its base";
    already_in_base(number: u64) NotMergeable =
        "PR #{} não mergeável: todos os seus commits já estão na base, e não resta o que mesclar; feche-o"
        | "PR #{} is not mergeable: all its commits are already in the base, so nothing is left to merge; close it";
    checks_timeout(subject: Message, awaited: Message) ChecksTimeout = "Timeout esperando checks do {}: aguardava {}"
        | "Timed out waiting for the checks of {}: it awaited {}";
    no_required_checks(subject: Message, seen: &[String]) Config =
        "Nada diz quais checks o {} exige: passe requiredContexts, ou exija-os na \
            proteção da branch. Contextos vistos: {}"
        | "Nothing says which checks {} requires: pass requiredContexts, or require \
            them in the branch's protection. Contexts seen: {}";
    requires_own_status(pattern: &str, context: &str) Config =
        "A proteção da branch exige \"{}\", que inclui o status deste próprio job, \"{}\", pendente enquanto ele roda; tire-o da proteção"
        | "The branch's protection requires \"{}\", which covers this job's own status, \"{}\", pending while it runs; \
            take it out of the protection";
    ambiguous_ref(name: &str) InvalidArgument =
        "Argumento inválido: ref — \"{}\" é uma branch e uma tag, em commits diferentes; prefixe refs/heads/ ou refs/tags/"
        | "Invalid argument: ref — \"{}\" is a branch and a tag, at different commits; put refs/heads/ or refs/tags/ before it";

    still_waiting(subject: Message, awaited: Message) = "[forgejo-api] {}: aguardando {}" | "[forgejo-api] {}: waiting for {}";
    first_poll() = "a primeira resposta do servidor" | "the server's first reply";
    no_status(pattern: &str) = "{} (sem status)" | "{} (no status)";
    contexts_seen(seen: &[String]) = "; contextos vistos: {}" | "; contexts seen: {}";
    more_checks() = "a confirmação de que não há mais checks" | "a sign that no more checks are coming";
    mergeability() = "o servidor calcular mergeable" | "the server to work out mergeable";
    recheck() = "o servidor reavaliar o PR, por ora não mergeável" | "the server to recheck the PR, not mergeable for now";
    server_back(reason: Message) = "o servidor voltar ({})" | "the server to come back ({})";
    whole_list() = "uma leitura completa da lista de checks" | "a whole reading of the list of checks";
}
