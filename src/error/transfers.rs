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
    web_page() BadResponse = "a resposta é uma página HTML, e não o arquivo (veja error.body: pode ser um login ou um bloqueio de robôs)"
        | "the reply is an HTML page, and not the file (see error.body: it may be a sign-in or a bot wall)";
    changed_file() InvalidArgument = "o arquivo mudou, ou deixou de ser legível, durante o envio; abra-o de novo"
        | "the file changed, or became unreadable, during its upload; open it again";

    under_4_gib() = "um arquivo com menos de 4 GiB, pois o Node erra o tamanho de um maior; divida-o"
        | "a file under 4 GiB, since Node gets the size of a larger one wrong; split it";
    wiki_title() = "um title, mesmo que não mude: sem ele o servidor renomeia a página para \"unnamed\""
        | "a title, even if it stays the same: without one the server renames the page to \"unnamed\"";
    challenge() = " [desafio (challenge) do Cloudflare: libere este cliente no firewall]"
        | " [a Cloudflare challenge: let this client through the firewall]";
    bad_address() = "um endereço inválido" | "an invalid address";
}
