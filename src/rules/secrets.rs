//! What a debug line must not show.

use super::{
    text::redact,
    url::{Query, encode},
};

/// A route, a query's key or a JSON body with one of these in it may carry a secret.
const SECRET_WORDS: &[&str] = &[
    "secret",
    "passw",
    "token",
    "key",
    "credential",
    "authorization",
    "signature",
    "hook",
    "mirror",
    "migrate",
    "oauth",
    "runner",
    "variable",
    "dispatch",
    "admin/users",
];

fn hints_at_secret(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    SECRET_WORDS.iter().any(|word| text.contains(word))
}

/// `template` is the route's, if the route is known. Nothing says what an unknown one carries.
pub fn may_show_body(template: Option<&str>, json: &str) -> bool {
    let mut keys = json.split("\":").filter_map(|before| before.rsplit_once('"')).map(|(_, key)| key);
    template.is_some_and(|template| !hints_at_secret(template)) && !keys.any(hints_at_secret)
}

/// As it is sent, without the `?`, and with `***` for each value that may be a secret.
pub fn masked(query: &Query) -> String {
    let mask = |pair: &str| match pair.split_once('=') {
        Some((key, _)) if hints_at_secret(key) || key == "sig" => [key, "=***"].concat(),
        _ => pair.to_owned(),
    };
    query.encoded().split('&').map(mask).collect::<Vec<_>>().join("&")
}

/// For text that holds parts of a URL, where the token may be encoded.
pub fn without_token(text: &str, token: &str) -> String {
    redact(&redact(text, token), &encode(token))
}
