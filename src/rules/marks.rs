//! The marks that we leave on a server. They are stored data: every later release must read these forms.

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};

const END: &str = " -->";

/// With only letters, digits and `%`, no text can close the HTML comment.
fn opening(kind: &str, name: &str) -> String {
    format!("<!-- forgejo-api:{kind}:{}", percent_encode(name.as_bytes(), NON_ALPHANUMERIC))
}

/// A sticky comment starts with this. Put first, it cannot be swallowed by a body's open code block.
pub fn sticky(marker: &str) -> String {
    opening("sticky", marker) + END
}

/// The whole body of a comment that asks for a lock.
pub fn lock(key: &str, nonce: &str) -> String {
    [&opening("lock", key), ":", nonce, END].concat()
}

pub fn is_lock(body: &str, key: &str) -> bool {
    // The end first: it rules out ordinary comments before the opening has to be built.
    let nonce = body.trim_end().strip_suffix(END).and_then(|rest| rest.strip_prefix(&(opening("lock", key) + ":")));
    nonce.is_some_and(|nonce| nonce.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-'))
}

/// The line of a commit message that says which call made it.
pub fn trailer(nonce: &str) -> String {
    ["Forgejo-Api-Write: ", nonce].concat()
}
