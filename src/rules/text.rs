//! Text that is about to appear in a message, a log line or a header.

/// Real tokens have 40 characters. Hiding a placeholder such as `t` would only garble messages.
const SHORTEST_SECRET: usize = 6;

pub fn holds_secret(text: &str, secret: &str) -> bool {
    secret.len() >= SHORTEST_SECRET && text.contains(secret)
}

pub fn redact(text: &str, secret: &str) -> String {
    if holds_secret(text, secret) { text.replace(secret, "***") } else { text.to_owned() }
}

pub fn first_chars(text: &str, count: usize) -> &str {
    text.char_indices().nth(count).and_then(|(end, _)| text.get(..end)).unwrap_or(text)
}

/// Keeps foreign text from forging a second log line or driving the terminal.
pub fn one_line(text: &str) -> String {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    text.chars().map(|c| if breaks_line(c) { ' ' } else { c }).collect()
}

pub fn strip_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    (!prefix.is_empty() && start.eq_ignore_ascii_case(prefix)).then_some(rest)
}

pub fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Checked up front, because the host's own complaint about a bad header quotes its value.
pub fn fits_header(text: &str) -> bool {
    text.chars().all(|c| !c.is_control() && c <= '\u{ff}')
}

pub fn is_header_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
}

/// The API answers in JSON or plain text, so a page comes from a proxy or from the web interface.
pub fn is_html(body: &str) -> bool {
    body.trim_start_matches('\u{feff}').trim_start().starts_with('<')
}
