//! What can go wrong, and every message, in Brazilian Portuguese and in English.
//!
//! Scripts search messages for `404`, so none holds a query, a request id or a parser's position.

pub mod checks;
mod code;
pub mod expected;
pub mod faults;
pub mod jobs;
pub mod lists;
mod message;
pub mod phrases;
pub mod transfers;

pub use code::Code;
pub use message::{Locale, Message};

use crate::{
    model::json::{self, Malformed},
    rules::{
        failure::{Failure, Outcome},
        text::first_chars,
    },
};
use serde::de::IgnoredAny;
use wasm_bindgen::JsValue;

const QUOTED_BODY_CHARS: usize = 400;

pub type Result<T> = std::result::Result<T, Error>;

/// The request that an error belongs to.
#[derive(Clone, Debug)]
pub struct FailedRequest {
    pub method: &'static str,
    pub path: String,
    pub attempts: u32,
    pub id: String,
}

#[derive(Clone, Debug)]
pub struct Details {
    pub code: Code,
    pub summary: Message,
    /// Advice, put after all else so that scripts still match the start.
    pub note: Option<Message>,
    /// Its row in the retry table, if an attempt failed.
    pub failure: Option<Failure>,
    pub request: Option<FailedRequest>,
    pub status: Option<u16>,
    pub body: Option<String>,
    pub retry_after_ms: Option<f64>,
    pub cause: Option<JsValue>,
    /// Of its request. On the way out it becomes that of the whole call.
    pub outcome: Option<Outcome>,
    /// Why a merge was refused.
    pub reason: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

impl std::ops::Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl From<Malformed> for Error {
    fn from(malformed: Malformed) -> Self {
        match malformed {
            Malformed::Cut => transfers::cut().failing_as(Failure::BodyDropped),
            Malformed::NotJson => transfers::not_json().failing_as(Failure::Unusable),
            Malformed::WrongShape => transfers::wrong_shape().failing_as(Failure::Unusable),
        }
    }
}

impl Error {
    #[cold]
    #[inline(never)]
    pub fn new(code: Code, summary: Message) -> Self {
        Self(Box::new(Details {
            code,
            summary,
            note: None,
            failure: None,
            request: None,
            status: None,
            body: None,
            retry_after_ms: None,
            cause: None,
            outcome: None,
            reason: None,
        }))
    }

    pub fn failing_as(mut self, failure: Failure) -> Self {
        self.failure = Some(failure);
        self
    }

    /// For a status that is not a success.
    pub fn answered(mut self, status: u16) -> Self {
        self.status = Some(status);
        self.failing_as(Failure::Status(status))
    }

    pub fn caused_by(mut self, cause: JsValue) -> Self {
        self.cause = Some(cause);
        self
    }

    pub fn noting(mut self, note: Message) -> Self {
        self.note = Some(note);
        self
    }

    pub fn with_outcome(mut self, outcome: Outcome) -> Self {
        self.outcome = Some(outcome);
        self
    }

    pub fn may_have_applied(&self) -> bool {
        self.outcome > Some(Outcome::NotApplied)
    }

    pub fn is_status(&self, status: u16) -> bool {
        self.failure == Some(Failure::Status(status))
    }

    /// Whether the body is JSON, as the API's errors are and a proxy's pages are not. Some of its 404s say only `null`.
    pub fn is_from_api(&self) -> bool {
        let body = self.body_text().trim();
        body == "null" || body.starts_with('{') && json::parse::<IgnoredAny>(body.as_bytes()).is_ok()
    }

    /// The API gives the words of a 500 only to a site admin.
    pub fn is_blank(&self) -> bool {
        self.body_text().is_empty() || self.says(r#""message":"""#)
    }

    pub fn body_text(&self) -> &str {
        self.body.as_deref().unwrap_or_default()
    }

    /// Whether the body holds these lower-case words, in any case.
    pub fn says(&self, words: &str) -> bool {
        self.body_text().to_ascii_lowercase().contains(words)
    }

    pub fn message(&self, locale: Locale) -> String {
        let render = |message: Option<Message>| message.map(|message| message.render(locale)).unwrap_or_default();
        let text = match (&self.request, self.status) {
            (Some(FailedRequest { method, path, .. }), Some(status)) if self.code == Code::Http => {
                format!("Forgejo API {method} {path} → {status}: {}", first_chars(self.body_text(), QUOTED_BODY_CHARS))
            }
            (Some(FailedRequest { method, path, attempts, .. }), _) => {
                let tries = render((*attempts > 1).then(|| phrases::after_attempts((*attempts).into())));
                let outcome = render(self.outcome.map(|outcome| match outcome {
                    Outcome::NotApplied => phrases::not_applied(),
                    Outcome::Applied => phrases::applied(),
                    Outcome::Unknown => phrases::maybe_applied(),
                }));
                format!("{} — {method} {path}{tries}{outcome}", self.summary.render(locale))
            }
            (None, _) => self.summary.render(locale),
        };
        // The server's bodies end in a line break.
        if self.note.is_some() { text.trim_end().to_owned() + &render(self.note.clone()) } else { text }
    }
}
