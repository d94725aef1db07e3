//! What an option or argument should have been.

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Expected {
    #[error("um objeto")]
    Object,
    #[error("um objeto simples, como {{ chave: 'valor' }}")]
    PlainObject,
    #[error("um texto")]
    Text,
    #[error("um texto não vazio")]
    Name,
    #[error("um texto ou uma lista de textos")]
    Texts,
    #[error("true ou false")]
    Boolean,
    #[error("uma função")]
    Function,
    #[error("um AbortSignal")]
    Signal,
    #[error("um inteiro positivo")]
    PositiveInteger,
    #[error("um inteiro maior ou igual a zero")]
    Count,
    #[error("um inteiro positivo ou Infinity")]
    Limit,
    #[error("um número de milissegundos, zero ou mais")]
    Duration,
    #[error("um número de milissegundos maior que zero")]
    PositiveDuration,
    #[error("uma lista de status HTTP entre 400 e 599")]
    Statuses,
    #[error("um destes: {}", .0.join(", "))]
    OneOf(&'static [&'static str]),
    #[error("um texto de uma linha, só com caracteres Latin-1")]
    HeaderText,
    #[error("uma URL http(s) sem usuário, senha nem query, como https://git.example.org/api/v1")]
    BaseUrl,
    #[error("o formato dono/nome")]
    Repository,
    #[error("um caminho não vazio, sem segmentos \".\" nem \"..\"")]
    Path,
    #[error("um caminho relativo à base, como /repos/{{owner}}/{{repo}}/tags, sem \".\" nem \"..\"")]
    ApiPath,
    #[error("um Uint8Array ou um texto sem surrogates isolados")]
    Content,
    #[error("um valor menor")]
    Smaller,
    #[error("um valor que JSON.stringify aceite")]
    Json,
    #[error("nenhum corpo em GET ou HEAD")]
    NoBody,
    #[error("nenhuma página: paginate lê todas, e request lê uma só")]
    NoPage,
    #[error("um texto, número ou booleano, ou uma lista deles")]
    QueryValue,
    #[error("um texto ou número")]
    DispatchInput,
    #[error(
        "um texto, pois nenhuma grafia de booleano serve em todo servidor: o Forgejo 9 a 13 só lê \"on\" como \
         verdadeiro, e as versões seguintes e o Gitea leem \"true\""
    )]
    SpelledBoolean,
}
