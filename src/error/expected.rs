//! What an option or argument should have been.

use super::{Message, message::catalogue};

/// Called only on a refusal, so that a good value costs no message.
pub type Expected = fn() -> Message;

catalogue! {
    object() = "um objeto" | "an object";
    plain_object() = "um objeto simples, como { chave: 'valor' }" | "a plain object, such as { key: 'value' }";
    known_keys(keys: &str) = "só estas chaves: {}" | "only these keys: {}";
    fewer_arguments(most: u64) = "no máximo {}, pois os demais seriam ignorados" | "{} at most, since any more would be ignored";
    text() = "um texto" | "a string";
    nonblank() = "um texto não vazio" | "a string that is not blank";
    texts() = "um texto ou uma lista de textos" | "a string or an array of strings";
    boolean() = "true ou false" | "true or false";
    function() = "uma função" | "a function";
    signal() = "um AbortSignal" | "an AbortSignal";
    positive_integer() = "um inteiro positivo" | "a positive integer";
    count() = "um inteiro maior ou igual a zero" | "an integer, zero or more";
    limit() = "um inteiro positivo ou Infinity" | "a positive integer or Infinity";
    duration() = "um número de milissegundos, zero ou mais" | "a number of milliseconds, zero or more";
    positive_duration() = "um número de milissegundos maior que zero" | "a number of milliseconds above zero";
    time() = "um Date ou uma data ISO, como 2027-01-31T12:00:00Z" | "a Date or an ISO date, such as 2027-01-31T12:00:00Z";
    statuses() = "uma lista de status HTTP entre 400 e 599" | "an array of HTTP statuses from 400 to 599";
    one_of(choices: &str) = "um destes: {}" | "one of: {}";
    header_name() = "um nome de cabeçalho HTTP" | "the name of an HTTP header";
    header_text() = "um texto de uma linha, só com caracteres Latin-1" | "one line of Latin-1 text";
    token() = "um texto, ou false para não enviar token" | "a string, or false to send no token";
    base_url() = "uma URL http(s) sem usuário, senha nem query, como https://git.example.org/api/v1"
        | "an http(s) URL with no user, password or query, such as https://git.example.org/api/v1";
    repository() = "o formato dono/nome" | "the form owner/name";
    path() = "um caminho não vazio, sem segmentos \".\" nem \"..\"" | "a path that is not empty, with no \".\" or \"..\" segment";
    api_path() = "um caminho relativo à base, como /repos/{owner}/{repo}/tags, sem \".\" nem \"..\" (nem em params)"
        | "a path under the base, such as /repos/{owner}/{repo}/tags, with no \".\" or \"..\" (nor in params)";
    own_origin(origin: &str) = "um caminho: uma URL inteira só serve para GET, e só em {}, pois leva o token"
        | "a path: a full URL will do only for a GET, and only on {}, since it takes the token along";
    route_method() = "o método da rota, ou nenhum" | "the route's method, or none";
    list_route() = "uma rota GET da API" | "a GET route of the API";
    param(name: &str) = "um valor para {{}}" | "a value for {{}}";
    placeholder() = "só nomes que a rota tem entre chaves" | "only names that the route has in braces";
    content() = "um Uint8Array ou um texto sem surrogates isolados" | "a Uint8Array, or a string with no lone surrogate";
    smaller() = "um valor menor" | "a smaller value";
    json() = "um valor que JSON.stringify aceite" | "a value that JSON.stringify accepts";
    plain_json() = "só valores que o JSON preserva: Map, Set, stream, função, NaN ou bytes aninhados seriam perdidos"
        | "only values that JSON keeps: a Map, Set, stream, function, NaN or nested bytes would be lost";
    json_route() = "JSON, pois esta rota não recebe arquivos" | "JSON, since this route takes no file";
    upload() = "FormData, um Blob (veja fs.openAsBlob) ou bytes" | "FormData, a Blob (see fs.openAsBlob) or bytes";
    unchanged_file() = "um arquivo legível, que não mudou desde que foi aberto" | "a readable file that has not changed since it was opened";
    file_name() = "um arquivo com nome: passe query.name, ou um File" | "a file with a name: pass query.name, or a File";
    no_body() = "nenhum corpo em GET ou HEAD" | "no body on GET or HEAD";
    no_page() = "nenhuma página: paginate lê todas, e request lê uma só" | "no page: paginate reads all, and request reads one";
    query_value() = "um texto, número, booleano ou Date, ou uma lista deles" | "a string, number, boolean or Date, or an array of them";
    text_or_number() = "um texto ou número" | "a string or a number";
    spelled_boolean() = "um texto, pois nenhuma grafia de booleano serve em todo servidor: o Forgejo 9 a 13 só lê \"on\" \
            como verdadeiro, e as versões seguintes e o Gitea leem \"true\""
        | "a string, since no spelling of a boolean works on every server: Forgejo 9 to 13 reads only \"on\" as true, \
            and later versions and Gitea read \"true\"";
    color() = "uma cor hexadecimal, como #00aabb" | "a hexadecimal colour, such as #00aabb";
    style_with_commit() = "merge, rebase-merge ou squash, pois rebase (o padrão) e os outros estilos descartam title e message"
        | "merge, rebase-merge or squash, since rebase (the default) and the other styles drop title and message";
    other_label() = "uma label diferente de from" | "a label other than from";
}
