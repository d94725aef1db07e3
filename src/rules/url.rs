//! Paths and queries in which callers' text stays text.

use super::route::spans_segments;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn encode(text: &str) -> String {
    percent_encode(text.as_bytes(), RESERVED).collect()
}

pub fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// A proxy may decode `%2F` before it resolves dots, so they are refused even inside one segment.
fn has_dot_segment(text: &str) -> bool {
    text.split(['/', '\\']).any(|part| matches!(part, "." | ".."))
}

/// One path segment, any `/` in it encoded. `None` if it could climb out of its place.
pub fn segment(text: &str) -> Option<String> {
    (!has_dot_segment(text)).then(|| encode(text))
}

/// A file path or a branch name, its slashes kept.
pub fn segments(path: &str) -> Option<String> {
    let parts: Vec<String> = path.split('/').filter(|part| !part.is_empty()).map(segment).collect::<Option<_>>()?;
    (!parts.is_empty()).then(|| parts.join("/"))
}

#[derive(Debug, PartialEq, Eq)]
pub struct Repository {
    pub owner: String,
    pub name: String,
    /// `/repos/{owner}/{repo}`, encoded.
    pub path: String,
}

impl Repository {
    pub fn parse(text: &str) -> Option<Self> {
        let (owner, name) = text.trim().trim_matches(['/', '"', '\'']).split_once('/')?;
        // The server allows no name that ends so.
        let name = name.strip_suffix(".git").unwrap_or(name);
        let path = ["/repos/", &segment(owner)?, "/", &segment(name)?].concat();
        (!name.is_empty() && !name.contains('/')).then(|| Self { owner: owner.into(), name: name.into(), path })
    }
}

/// The `/repos/{owner}/{repo}` that an encoded path starts with.
pub fn repository_of(path: &str) -> Option<&str> {
    let end = path.match_indices('/').nth(3).map_or(path.len(), |(end, _)| end);
    path.get(..end).filter(|start| start.starts_with("/repos/"))
}

/// Query parameters in the order given, not yet encoded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query(pub Vec<(String, String)>);

impl Query {
    pub fn parse(text: &str) -> Self {
        Self(form_urlencoded::parse(text.as_bytes()).into_owned().collect())
    }

    pub fn push(&mut self, key: &str, value: &str) {
        self.0.push((key.to_owned(), value.to_owned()));
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| other == key).map(|(_, value)| value.as_str())
    }

    /// As it is sent, without the `?`.
    pub fn encoded(&self) -> String {
        let mut text = String::new();
        for (key, value) in &self.0 {
            text.push_str(if text.is_empty() { "" } else { "&" });
            text.extend(percent_encode(key.as_bytes(), RESERVED));
            text.push('=');
            text.extend(percent_encode(value.as_bytes(), RESERVED));
        }
        text
    }

    /// Adds `?` and the pairs, if there are any.
    pub fn append_to(&self, url: &mut String) {
        if !self.0.is_empty() {
            url.push('?');
            url.push_str(&self.encoded());
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum BadPath {
    /// It could leave the base.
    Escapes,
    /// This placeholder has no value.
    Unfilled(String),
}

/// Encodes a template and fills its placeholders. It is URL syntax, so `%2F` and `?state=all` mean what they say.
pub fn fill(template: &str, value_of: &mut dyn FnMut(&str) -> Option<String>) -> Result<(String, Query), BadPath> {
    let (path, query) = template.split_once('?').unwrap_or((template, ""));
    if path.starts_with("//") || path.contains("://") {
        return Err(BadPath::Escapes);
    }
    let mut filled = String::new();
    let mut parts = path.split('/').filter(|part| !part.is_empty()).peekable();
    while let Some(mut rest) = parts.next() {
        let (mut text, mut spans) = (String::new(), false);
        while let Some((before, name, after)) = next_placeholder(rest) {
            let value = value_of(name).filter(|value| !value.is_empty());
            let value = value.ok_or_else(|| BadPath::Unfilled(name.to_owned()))?;
            text += &decode(before);
            text += &if is_wiki(&filled) { wiki_page(&value) } else { value };
            (rest, spans) = (after, spans_segments(name) && parts.peek().is_none());
        }
        text += &if is_wiki(&filled) { wiki_page(rest) } else { decode(rest) };
        filled.push('/');
        filled += &if spans { segments(&text) } else { segment(&text) }.ok_or(BadPath::Escapes)?;
    }
    Ok((filled, Query::parse(query)))
}

/// Whether the next segment names a wiki page.
fn is_wiki(path: &str) -> bool {
    repository_of(path)
        .and_then(|start| path.strip_prefix(start))
        .is_some_and(|rest| matches!(rest, "/wiki/page" | "/wiki/revisions"))
}

/// Takes a page's title, or its `sub_url`, which is already encoded. Only one that ends in `.-` has `+` for a space.
fn wiki_page(name: &str) -> String {
    if name.ends_with(".-") { decode(&name.replace('+', " ")) } else { decode(name) }
}

fn next_placeholder(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('{')?;
    rest.split_once('}').map(|(name, after)| (before, name, after))
}
