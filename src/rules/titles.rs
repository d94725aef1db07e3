//! What the server reads into a title, and does to it.

use super::text::strip_ignoring_case;

pub const DRAFT_PREFIXES: [&str; 2] = ["WIP:", "[WIP]"];
/// The server cuts titles near 255 bytes or characters, sooner with emoji.
const SHORTEST_CUT_BYTES: usize = 100;

/// Prefixes stack, and the PR is a draft while any is left.
pub fn without_draft_prefixes<'a>(title: &'a str, prefixes: &[String]) -> &'a str {
    let mut title = title.trim();
    while let Some(rest) = prefixes.iter().find_map(|prefix| strip_ignoring_case(title, prefix)) {
        title = rest.trim_start();
    }
    title
}

pub fn as_draft(title: &str) -> String {
    let is_draft = DRAFT_PREFIXES.iter().any(|prefix| strip_ignoring_case(title.trim(), prefix).is_some());
    if is_draft { title.to_owned() } else { ["WIP: ", title.trim()].concat() }
}

/// Whether `stored` is what the server keeps when it is sent `sent`.
pub fn is_stored_as(sent: &str, stored: &str) -> bool {
    let (sent, stored) = (sent.trim(), stored.trim());
    let kept = stored.strip_suffix('…').or_else(|| stored.strip_suffix("..."));
    sent == stored || kept.is_some_and(|kept| kept.len() >= SHORTEST_CUT_BYTES && sent.starts_with(kept))
}

/// A part of the title that survives any cut.
pub fn stable_start(title: &str) -> &[u8] {
    let bytes = title.trim().as_bytes();
    bytes.get(..SHORTEST_CUT_BYTES).unwrap_or(bytes)
}
