//! How one exchange with the server can fail.

use super::{Message, message::catalogue};

catalogue! {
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

    challenge() = " [desafio (challenge) do Cloudflare: libere este cliente no firewall]"
        | " [a Cloudflare challenge: let this client through the firewall]";
    bad_address() = "um endereço inválido" | "an invalid address";
}
