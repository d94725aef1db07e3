//! Paths and queries in which callers' text stays text.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

fn encode(text: &str) -> String {
    percent_encode(text.as_bytes(), RESERVED).collect()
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
    let parts: Vec<String> =
        path.split('/').filter(|part| !part.is_empty()).map(segment).collect::<Option<_>>()?;
    (!parts.is_empty()).then(|| parts.join("/"))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repository {
    owner: String,
    name: String,
}

impl Repository {
    pub fn parse(text: &str) -> Option<Self> {
        let encoded = segments(text.trim())?;
        let (owner, name) = encoded.split_once('/').filter(|(_, name)| !name.contains('/'))?;
        Some(Self { owner: owner.to_owned(), name: name.to_owned() })
    }

    pub fn path(&self, rest: &str) -> String {
        ["/repos/", &self.owner, "/", &self.name, rest].concat()
    }
}

/// Query parameters in the order given, not yet encoded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query(pub Vec<(String, String)>);

impl Query {
    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.0.push((key.to_owned(), value.to_owned()));
        self
    }

    /// Empty, or `?` and the pairs.
    pub fn encoded(&self) -> String {
        let mut text = String::new();
        for (key, value) in &self.0 {
            text.push(if text.is_empty() { '?' } else { '&' });
            text.extend([encode(key).as_str(), "=", &encode(value)]);
        }
        text
    }
}

/// A path given to `request` or `paginate`: URL syntax, so `%2F` and `?state=all` mean what they say.
#[derive(Debug, PartialEq, Eq)]
pub struct Template {
    path: String,
    pub query: Query,
}

const OWNER: &str = "{owner}";
const REPO: &str = "{repo}";

impl Template {
    /// `None` for anything that could leave the base.
    pub fn parse(text: &str) -> Option<Self> {
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (path, query) = text.split_once('?').unwrap_or((text, ""));
        if path.starts_with("//") || path.contains("://") {
            return None;
        }
        let mut encoded = String::new();
        for part in path.split('/').filter(|part| !part.is_empty()) {
            encoded.push('/');
            encoded += &if matches!(part, OWNER | REPO) { part.to_owned() } else { segment(&decode(part))? };
        }
        let pairs = query.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
            let pair = pair.replace('+', " ");
            let (key, value) = pair.split_once('=').unwrap_or((&pair, ""));
            (decode(key), decode(value))
        });
        (!encoded.is_empty()).then(|| Self { path: encoded, query: Query(pairs.collect()) })
    }

    /// The path, when it has no placeholder.
    pub fn as_plain(&self) -> Option<&str> {
        (!self.path.contains('{')).then_some(&self.path)
    }

    pub fn fill(&self, repository: &Repository) -> String {
        self.path.replace(OWNER, &repository.owner).replace(REPO, &repository.name)
    }
}
