//! Verifying a write to files. It is ours only if a commit since the first send has our message and our bytes.
//! What the file holds now proves nothing: another may have written the same, or written over ours.

use super::{Lost, Match, Report, sent::Sent};
use crate::{
    client::{Call, file::Place, history},
    error::{Code, Result},
    host::{json::Json, value},
    model::file::from_base64,
    rules::{attempts::Finding, fingerprint},
};
use wasm_bindgen::JsValue;

/// What a write does to one path.
struct Change {
    path: String,
    is_deletion: bool,
    /// Absent when it only moves the file.
    content: Option<Vec<u8>>,
}

pub fn branch(sent: &Sent) -> Option<String> {
    sent.text("new_branch|branch")
}

/// Equal for writes whose commits could be taken for each other.
pub fn key(sent: &Sent) -> u64 {
    fingerprint((&sent.request.path, sent.text("message"), branch(sent)))
}

pub async fn verify(call: &Call, sent: &Sent<'_>, lost: Lost) -> Result<Report> {
    // Not filtered by path, which would leave out a write of the bytes that the file already had.
    let commits = history::since(call, sent.repository(), branch(sent).as_deref(), lost.first_sent_ms).await?;
    let (is_backdated, mut finding) = (sent.facts().at("dates").0.is_object(), Finding::Absent);
    for (commit, newness) in commits {
        let is_taken = call.client.recent.borrow().has_item(fingerprint(commit.text_or_empty("sha")));
        if (newness == Match::No && !is_backdated && !sent.request.is_unique)
            || is_taken
            || !has_our_message(sent, &commit)
        {
            continue;
        }
        let Some(entries) = entries_if_ours(call, sent, &commit).await? else { continue };
        let may_be_anothers = call.client.recent.borrow().may_hide_item(key(sent), lost.first_sent_ms);
        if sent.request.is_unique || newness == Match::Yes && !is_backdated && !may_be_anothers {
            return Ok(Report::Found(as_reply(sent, &commit, entries)));
        }
        finding = Finding::Unclear;
    }
    Ok(finding.into())
}

/// The server may add trailers, and writes a message of its own if given none.
fn has_our_message(sent: &Sent, commit: &Json) -> bool {
    let (ours, stored) = (sent.text("message").unwrap_or_default(), commit.text_or_empty("commit.message"));
    let trailers = stored.trim().strip_prefix(ours.trim());
    let is_trailer = |line: &str| line.is_empty() || line.to_ascii_lowercase().contains("-by: ");
    ours.trim().is_empty() || trailers.is_some_and(|rest| rest.lines().all(is_trailer))
}

/// The written files as they are at `commit`, if it is by us and made our changes.
async fn entries_if_ours(call: &Call, sent: &Sent<'_>, commit: &Json) -> Result<Option<Vec<JsValue>>> {
    let (changes, touched) = (changes(sent), commit.list("files"));
    let is_ours = |file: &Json| changes.iter().any(|change| change.path == file.text_or_empty("filename"));
    if !touched.is_empty() && !changes.is_empty() && !touched.iter().any(is_ours) {
        return Ok(None);
    }
    let mut entries = Vec::new();
    for change in changes {
        let Some(place) = Place::new(sent.repository(), change.path, commit.text("sha")) else { return Ok(None) };
        match (place.entry(call, true).await, change.content) {
            (Ok((mut file, entry)), content) if !change.is_deletion => match content {
                Some(content) if !place.bytes(call, &mut file).await?.is(&content) => return Ok(None),
                _ => entries.push(entry.0),
            },
            (Err(error), _) if call.is_missing(&error) && change.is_deletion => entries.push(JsValue::NULL),
            (Err(error), _) if !call.is_missing(&error) && error.code != Code::InvalidArgument => return Err(error),
            _ => return Ok(None),
        }
    }
    let names_author = ["author", "committer"].iter().any(|field| sent.facts().at(field).0.is_object());
    let author = commit.text("author.login").filter(|_| !names_author && !sent.request.is_unique);
    let Some(author) = author else { return Ok(Some(entries)) };
    Ok((call.is_us(&author, &sent.request.path).await? != Some(false)).then_some(entries))
}

/// None for a patch, which is known by its message alone.
fn changes(sent: &Sent) -> Vec<Change> {
    let body = sent.request.parsed_body();
    let change = |path: String, is_deletion, source: &Json| Change {
        path: as_stored(&path),
        is_deletion,
        content: source.text("content").and_then(|content| from_base64(&content)),
    };
    match sent.param("filepath") {
        Some(path) => vec![change(path, sent.request.method == "DELETE", &body)],
        None => (body.list("files").iter())
            .map(|file| change(file.text_or_empty("path"), file.text_or_empty("operation") == "delete", file))
            .collect(),
    }
}

/// The server stores `./docs//a.md` as `docs/a.md`.
fn as_stored(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

fn as_reply(sent: &Sent, commit: &Json, mut entries: Vec<JsValue>) -> Json {
    let files = match sent.param("filepath") {
        None if !entries.is_empty() => ("files", value::array(entries)),
        _ => ("content", entries.pop().unwrap_or(JsValue::NULL)),
    };
    let verification = Some(commit.at("commit.verification").0).filter(JsValue::is_object).unwrap_or(JsValue::NULL);
    let own = ["url", "sha", "created", "html_url", "parents"].map(|key| (key, commit.at(key).0));
    let nested = ["author", "committer", "message", "tree"].map(|key| (key, commit.at("commit").at(key).0));
    let commit = value::object(&[&own[..], &nested].concat());
    Json(value::object(&[files, ("commit", commit), ("verification", verification)]))
}
