//! What the server reads into a title.

use super::text::strip_ignoring_case;

pub const DRAFT_PREFIXES: [&str; 2] = ["WIP:", "[WIP]"];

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
