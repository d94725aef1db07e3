//! Every way a call can fail, with its message and its code.

use super::{Expected, notices};
use crate::model::json::Malformed;

/// Where a bad value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Source {
    #[error("Opção inválida")]
    Option,
    #[error("Variável de ambiente inválida")]
    Environment,
    #[error("Argumento inválido")]
    Argument,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("{from}: {name} — esperava {expected}{}", notices::received(.got.as_deref()))]
    Invalid { from: Source, name: String, expected: Expected, got: Option<String> },
    #[error("{from}: {name} — a leitura do valor lançou uma exceção")]
    Unreadable { from: Source, name: String },
    #[error(
        "Retry inválido: retries={retries}, backoffMs={backoff_ms} — retries deve ser um inteiro e backoffMs \
         um número, ambos zero ou mais"
    )]
    InvalidRetry { retries: String, backoff_ms: String },
    #[error("Sem token: defina FORGEJO_API_TOKEN (ou GITHUB_TOKEN), não vazio, ou passe a opção token")]
    NoToken,
    #[error(
        "Sem token: GITHUB_TOKEN é um token do próprio GitHub e não será enviado; defina FORGEJO_API_TOKEN"
    )]
    GithubToken,
    #[error("Token inválido em {0}: tem espaço, quebra de linha ou caractere fora do ASCII; copie-o de novo")]
    BadToken(&'static str),
    #[error("Sem servidor: defina FORGEJO_API_URL (ou FORGEJO_SERVER_URL) ou passe a opção base")]
    NoBase,
    #[error("Sem repositório: defina FORGEJO_REPOSITORY (ou GITHUB_REPOSITORY) ou passe a opção repository")]
    NoRepository,
    #[error("Sem {0} global: use o Node 20 ou mais novo")]
    NoGlobal(&'static str),
    #[error("sleepImpl falhou: {0}")]
    SleepFailed(String),

    /// The caller gets the signal's reason, kept as the cause, and never this.
    #[error("chamada cancelada")]
    Aborted,
    #[error("HTTP {status}")]
    Http { status: u16, challenge: bool },
    #[error("{0}")]
    Network(String),
    #[error("sem resposta completa em {0}ms (aumente requestTimeoutMs se o servidor é lento)")]
    Timeout(u64),
    #[error("{}", notices::malformed(*.0))]
    Malformed(Malformed),
    #[error("fetchImpl não devolveu uma resposta com status e text()")]
    NotAResponse,
    #[error("redirecionamento para {0} não seguido; se o endereço mudou, corrija base")]
    Redirect(String),
    #[error("redirecionamentos demais, o último para {0}; confira base e o proxy")]
    RedirectLoop(String),
    #[error("resposta maior que {0} bytes (aumente maxResponseBytes se ela é legítima)")]
    TooLarge(u64),
    #[error("O resultado não cabe na memória; para arquivos, use encoding: 'bytes'")]
    OutOfMemory,
    #[error("A lista {0} não termina; use limit ou um filtro")]
    EndlessList(String),
    #[error("A lista {0} mudou, ou veio incompleta, em três leituras seguidas; tente de novo")]
    ShiftingList(String),
    #[error("não há como distinguir esta escrita de outra idêntica")]
    AmbiguousWrite,

    #[error(
        "Labels que não existem (confira maiúsculas ou crie-as): {}. Aplicadas: {}",
        notices::list(.unknown), notices::list(.applied)
    )]
    UnknownLabel { unknown: Vec<String>, applied: Vec<String> },
    #[error("\"{path}\" não é um arquivo, e sim {}", notices::entry_kind(.kind))]
    NotAFile { path: String, kind: String },
    #[error("\"{0}\" não é texto UTF-8; leia-o com encoding: 'bytes'")]
    NotText(String),
    #[error("O PR #{0} continua rascunho; passe em prefixes os prefixos do servidor, e deixe algum título")]
    StillDraft(u64),
    #[error("Checks falharam no PR #{number}: {}", notices::list(.contexts))]
    ChecksFailed { number: u64, contexts: Vec<String> },
    #[error("PR #{0} não mergeável: os checks passaram, mas há conflito com a base")]
    NotMergeable(u64),
    #[error("Timeout esperando checks do PR #{number}: aguardava {awaited}")]
    ChecksTimeout { number: u64, awaited: notices::Waiting },
}

impl Fault {
    pub fn code(&self) -> &'static str {
        use Fault::*;
        match self {
            Invalid { from: Source::Argument, .. } | Unreadable { from: Source::Argument, .. } => {
                "INVALID_ARGUMENT"
            }
            NotAFile { .. } | NotText(_) | StillDraft(_) => "INVALID_ARGUMENT",
            Invalid { .. } | Unreadable { .. } | InvalidRetry { .. } | NoGlobal(_) | SleepFailed(_) => {
                "CONFIG"
            }
            NoToken | GithubToken | BadToken(_) | NoBase | NoRepository => "CONFIG",
            Http { .. } => "HTTP",
            Aborted | Network(_) | AmbiguousWrite | Malformed(self::Malformed::Cut) => "NETWORK",
            Timeout(_) => "TIMEOUT",
            Malformed(_) | NotAResponse | Redirect(_) | RedirectLoop(_) | ShiftingList(_) => "BAD_RESPONSE",
            TooLarge(_) | OutOfMemory | EndlessList(_) => "TOO_LARGE",
            UnknownLabel { .. } => "UNKNOWN_LABEL",
            ChecksFailed { .. } => "CHECKS_FAILED",
            NotMergeable(_) => "NOT_MERGEABLE",
            ChecksTimeout { .. } => "CHECKS_TIMEOUT",
        }
    }
}
