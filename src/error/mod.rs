//! What can go wrong, and every message. Messages are Brazilian Portuguese.
//!
//! Scripts search messages for `404`, so none holds a query, a request id or a parser's position.

mod expected;
mod fault;
pub mod notices;

pub use expected::Expected;
pub use fault::{Fault, Source};

use crate::rules::{
    failure::{Failure, Outcome},
    text::first_chars,
};
use wasm_bindgen::JsValue;

const QUOTED_BODY_CHARS: usize = 400;

pub type Result<T> = std::result::Result<T, Error>;

/// The request that a fault belongs to.
#[derive(Clone, Debug)]
pub struct Origin {
    pub method: &'static str,
    pub path: String,
    pub attempts: u32,
    pub request_id: String,
}

#[derive(Debug)]
pub struct Details {
    pub fault: Fault,
    /// Its row in the retry table, if an attempt failed.
    pub failure: Option<Failure>,
    pub origin: Option<Origin>,
    pub status: Option<u16>,
    pub body: Option<String>,
    pub cause: Option<JsValue>,
    pub outcome: Option<Outcome>,
}

#[derive(Debug)]
pub struct Error(Box<Details>);

impl From<Fault> for Error {
    #[cold]
    fn from(fault: Fault) -> Self {
        Self(Box::new(Details {
            fault,
            failure: None,
            origin: None,
            status: None,
            body: None,
            cause: None,
            outcome: None,
        }))
    }
}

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

impl Fault {
    pub fn failing_as(self, failure: Failure) -> Error {
        let mut error = Error::from(self);
        error.failure = Some(failure);
        error
    }

    /// For a status that is not a success.
    pub fn answered(self, status: u16) -> Error {
        self.failing_as(Failure::Status(status)).with_status(status)
    }
}

impl Error {
    pub fn caused_by(mut self, cause: JsValue) -> Self {
        self.cause = Some(cause);
        self
    }

    pub fn with_status(mut self, status: u16) -> Self {
        self.status = Some(status);
        self
    }

    pub fn with_outcome(mut self, outcome: Outcome) -> Self {
        self.outcome = Some(outcome);
        self
    }

    /// For a call of several writes: once one is applied, the whole is no longer `not-applied`.
    pub fn after_other_writes(self) -> Self {
        if self.outcome == Some(Outcome::Applied) { self } else { self.with_outcome(Outcome::Unknown) }
    }

    /// Whether the server answered with this status and these words.
    pub fn is_http(&self, status: u16, words: &str) -> bool {
        self.failure == Some(Failure::Status(status))
            && self.body.as_deref().unwrap_or_default().to_ascii_lowercase().contains(words)
    }

    pub fn message(&self) -> String {
        let Some(Origin { method, path, attempts, .. }) = &self.origin else {
            return self.fault.to_string();
        };
        if let Fault::Http { status, challenge } = self.fault {
            let body = first_chars(self.body.as_deref().unwrap_or_default(), QUOTED_BODY_CHARS);
            let note = if challenge { notices::CHALLENGE } else { "" };
            return format!("Forgejo API {method} {path} → {status}: {body}{note}");
        }
        let tries = if *attempts > 1 { format!(", após {attempts} tentativas") } else { String::new() };
        let outcome = match self.outcome {
            None => "",
            Some(Outcome::NotApplied) => "; a escrita não foi aplicada",
            Some(Outcome::Applied) => "; a escrita foi aplicada, não a repita",
            Some(Outcome::Unknown) => "; a escrita pode ter sido aplicada, confira antes de repetir",
        };
        format!("{} — {method} {path}{tries}{outcome}", self.fault)
    }
}
