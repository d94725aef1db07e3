//! The look for a write to files. It is ours only if a commit since the first send has our message and our bytes.
//! What the file holds now proves nothing: another may have written the same, or written over ours.

use super::{
    Finding, Lost, Sent,
    same::Match,
    ticket::{Candidate, Ticket},
};
use crate::{
    client::{Call, Clock, Request, file::Place},
    error::{Code, Result},
    host::{json::Json, value},
    model::file::from_base64,
    rules::fingerprint,
};
use wasm_bindgen::JsValue;

/// The server runs git for each commit that it lists.
const PAGE: u64 = 15;
const EMPTY_REPOSITORY: u16 = 409;

/// A branch's latest commits, newest first.
pub struct History {
    pub commits: Vec<Json>,
    earliest_ms: f64,
}

impl History {
    /// Reads back to `since_ms` on the steady clock, and a little further.
    pub async fn read(call: &Call, request: Request, since_ms: f64) -> Result<Self> {
        let is_recent =
            |commit: &Json, clock: &Clock| commit.time_ms("commit.committer.date") >= Some(clock.earliest_ms(since_ms));
        match call.read_newest(request.with("stat", "false").with("verification", "false"), PAGE, &is_recent).await {
            Err(error) if call.is_missing(&error) || error.is_status(EMPTY_REPOSITORY) => {
                Ok(Self { commits: Vec::new(), earliest_ms: 0.0 })
            }
            read => read.map(|(commits, clock)| Self { commits, earliest_ms: clock.earliest_ms(since_ms) }),
        }
    }

    pub(super) fn newness(&self, commit: &Json) -> Match {
        let made_ms = commit.time_ms("commit.committer.date").or_else(|| commit.time_ms("created"));
        made_ms.map_or(Match::Maybe, |made_ms| Match::sure(made_ms >= self.earliest_ms))
    }
}

/// What a write does to one path.
struct Change {
    path: String,
    is_deletion: bool,
    /// Absent when it only moves the file.
    content: Option<Vec<u8>>,
}

pub(super) struct Look<'a> {
    sent: Sent<'a>,
    ticket: Ticket<'a>,
}

impl<'a> Look<'a> {
    pub fn new(call: &'a Call, sent: Sent<'a>) -> Self {
        let twins = fingerprint((&sent.request.path, sent.text("message"), sent.text("new_branch|branch")));
        Self { ticket: Ticket::new(call, fingerprint(sent.repository()), twins, true), sent }
    }

    pub fn record(&self, result: &Json) {
        self.ticket.record(result.text("commit.sha").map(fingerprint));
    }

    pub async fn run(&self, call: &Call, lost: Lost) -> Result<Finding> {
        self.ticket.claim(lost, &|| Box::pin(self.candidates(call, lost))).await
    }

    async fn candidates(&self, call: &Call, lost: Lost) -> Result<Vec<Candidate>> {
        // Not filtered by path, which would leave out a write of the bytes that the file already had.
        let commits = Request::get([self.sent.repository(), "/commits"].concat());
        let commits = commits.with_optional("sha", self.sent.text("new_branch|branch").as_deref());
        let history = History::read(call, commits, lost.first_sent_ms).await?;
        let is_backdated = self.sent.facts.at("dates").0.is_object();
        let mut candidates = Vec::new();
        for commit in history.commits.iter().rev() {
            let likeness = if is_backdated { Match::Maybe } else { history.newness(commit) };
            if likeness != Match::No
                && self.has_our_message(commit)
                && let Some(result) = self.result_if_ours(call, commit).await?
            {
                candidates.push(Candidate { id: fingerprint(commit.text_or_empty("sha")), likeness, result });
            }
        }
        Ok(candidates)
    }

    /// The server may add trailers, and writes a message of its own if given none.
    fn has_our_message(&self, commit: &Json) -> bool {
        let (ours, stored) = (self.sent.text("message").unwrap_or_default(), commit.text_or_empty("commit.message"));
        let trailers = stored.trim().strip_prefix(ours.trim());
        let is_trailer = |line: &str| line.is_empty() || line.to_ascii_lowercase().contains("-by: ");
        ours.trim().is_empty() || trailers.is_some_and(|rest| rest.lines().all(is_trailer))
    }

    async fn result_if_ours(&self, call: &Call, commit: &Json) -> Result<Option<Json>> {
        let (sha, changes) = (commit.text_or_empty("sha"), self.changes());
        let touched = commit.list("files");
        let is_ours = |file: &Json| changes.iter().any(|change| change.path == file.text_or_empty("filename"));
        if !touched.is_empty() && !changes.is_empty() && !touched.iter().any(is_ours) {
            return Ok(None);
        }
        let mut entries = Vec::new();
        for change in changes {
            let Some(place) = Place::new(self.sent.repository(), change.path, Some(sha.clone())) else {
                return Ok(None);
            };
            match (place.entry(call, true).await, change.content) {
                (Err(error), _) if call.is_missing(&error) && change.is_deletion => entries.push(JsValue::NULL),
                (Err(error), _) if !call.is_missing(&error) && error.code != Code::InvalidArgument => {
                    return Err(error);
                }
                (Ok((mut file, entry)), content) if !change.is_deletion => match content {
                    Some(content) if !place.bytes(call, &mut file).await?.is(&content) => return Ok(None),
                    _ => entries.push(entry.0),
                },
                _ => return Ok(None),
            }
        }
        let names_author = ["author", "committer"].iter().any(|field| self.sent.facts.at(field).0.is_object());
        if let Some(author) = commit.text("author.login").filter(|_| !names_author)
            && call.is_us(&author, &self.sent.request.path).await? == Some(false)
        {
            return Ok(None);
        }
        let files = match self.sent.param("filepath") {
            None if !entries.is_empty() => ("files", value::array(entries)),
            _ => ("content", entries.pop().unwrap_or(JsValue::NULL)),
        };
        let verification = (
            "verification",
            Some(commit.at("commit.verification").0).filter(JsValue::is_object).unwrap_or(JsValue::NULL),
        );
        let commit = value::object(&[
            ("url", commit.at("url").0),
            ("sha", sha.into()),
            ("created", commit.at("created").0),
            ("html_url", commit.at("html_url").0),
            ("author", commit.at("commit.author").0),
            ("committer", commit.at("commit.committer").0),
            ("parents", commit.at("parents").0),
            ("message", commit.at("commit.message").0),
            ("tree", commit.at("commit.tree").0),
        ]);
        Ok(Some(Json(value::object(&[files, ("commit", commit), verification]))))
    }

    /// None for a patch, which is known by its message alone.
    fn changes(&self) -> Vec<Change> {
        let body = self.sent.request.parsed_body();
        let change = |path: String, is_deletion, source: &Json| Change {
            path: path.trim_start_matches('/').to_owned(),
            is_deletion,
            content: source.text("content").and_then(|content| from_base64(&content)),
        };
        match self.sent.param("filepath") {
            Some(path) => vec![change(path, self.sent.request.method == "DELETE", &body)],
            None => (body.list("files").iter())
                .map(|file| change(file.text_or_empty("path"), file.text_or_empty("operation") == "delete", file))
                .collect(),
        }
    }
}
