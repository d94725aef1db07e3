//! Warnings, log lines, and the phrases that messages share.

use crate::{
    model::json::Malformed,
    rules::{gate::Awaited, text::one_line},
};

pub const CHALLENGE: &str = " [desafio (challenge) do Cloudflare: libere este cliente no firewall]";

/// Scripts' logs already hold this line, so its shape is fixed.
pub fn retry_warning(
    method: &str,
    path: &str,
    attempt: u32,
    attempts: u32,
    reason: &str,
    delay: &str,
) -> String {
    format!(
        "[forgejo-api] {method} {path} falhou (tentativa {attempt}/{attempts}): {reason} — retry em {delay}ms"
    )
}

pub fn still_waiting(number: u64, awaited: &Waiting) -> String {
    format!("[forgejo-api] PR #{number}: aguardando {awaited}")
}

/// What keeps a wait going.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Waiting {
    #[error("a primeira resposta do servidor")]
    FirstPoll,
    #[error("{}", gate(.0))]
    Gate(Awaited),
    #[error("o servidor voltar ({})", one_line(.0))]
    Server(String),
    #[error("uma leitura completa da lista de checks")]
    WholeList,
    #[error("os checks do commit novo")]
    NewHead,
    #[error("o servidor aceitar o merge")]
    MergeSlot,
}

fn gate(awaited: &Awaited) -> String {
    match awaited {
        Awaited::Checks { unfinished, unmatched } => {
            let unfinished = unfinished.iter().map(|(context, state)| format!("{context} ({state})"));
            let unmatched = unmatched.iter().map(|pattern| format!("{pattern} (sem status)"));
            return list(&unfinished.chain(unmatched).collect::<Vec<_>>());
        }
        Awaited::AnyCheck => "o primeiro check",
        Awaited::SameChecksAgain => "a confirmação de que não há mais checks",
        Awaited::Mergeability => "o servidor calcular mergeable",
        Awaited::Recheck => "o servidor reavaliar o PR, por ora não mergeável",
    }
    .to_owned()
}

pub(super) fn list(items: &[String]) -> String {
    if items.is_empty() { "nenhuma".to_owned() } else { one_line(&items.join(", ")) }
}

pub(super) fn received(got: Option<&str>) -> String {
    got.map(|got| format!(", recebeu {got}")).unwrap_or_default()
}

pub(super) fn malformed(malformed: Malformed) -> &'static str {
    match malformed {
        Malformed::Cut => "resposta cortada antes do fim",
        Malformed::NotJson => {
            "a resposta não é JSON (confira se base termina em /api/v1 e se há um proxy no caminho)"
        }
        Malformed::WrongShape => {
            "a resposta não tem o formato esperado (confira base; o corpo está em error.body)"
        }
    }
}

pub(super) fn entry_kind(kind: &str) -> &str {
    match kind {
        "dir" => "um diretório",
        "symlink" => "um link simbólico (symlink)",
        "submodule" => "um submódulo",
        other => other,
    }
}

/// Stand-ins for values that a message does not quote.
pub mod kinds {
    pub const LONG_TEXT: &str = "um texto longo";
    pub const LIST: &str = "uma lista";
    pub const OBJECT: &str = "um objeto";
    pub const FUNCTION: &str = "uma função";
    pub const OTHER: &str = "um valor de outro tipo";
    pub const BAD_URL: &str = "um endereço inválido";
}
