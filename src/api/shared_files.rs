//! Read, change and write a file that others write too.
//!
//! A write names the blob that it replaces, so of all the writes made from one reading at most one lands.
//! Its commit carries this call's trailer, which tells whether that one was ours.

use super::files;
use crate::{
    client::{
        Call, Request,
        file::Place,
        looks::{WINDOW, commit::History},
    },
    error::{Code, Error, Result, faults},
    host::{
        globals::{random, steady_ms, unique_id},
        json::Json,
        promise, value,
    },
    input::{Args, Input, Source},
    rules::{failure::Outcome, fingerprint, marks},
};
use wasm_bindgen::JsValue;

methods! { "modifyFile" => modify.writes().options(2, &[&["message", "branch"]]) }

const MOST_TRIES: u32 = 25;
/// In `backoffMs`.
const LONGEST_PAUSE: u32 = 8;

async fn modify(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(2, "options");
    let place = files::place(call, args, &options.field("branch")?)?;
    let change = args.at(1, "change").function()?;
    let subject = options.option("message", Input::exact_text)?.filter(|message| !message.trim().is_empty());
    let trailer = marks::trailer(&unique_id());
    let message = [subject.unwrap_or_else(|| ["Update ", &place.name].concat()).trim_end(), "\n\n", &trailer].concat();

    // This client's own calls need not fight each other.
    let _turn = call.client.turns.lock(fingerprint((place.path("contents"), &place.git_ref))).await;
    let mut edit = Edit { call, place, change, message, trailer, doubt: None };
    let result = edit.until_written().await;
    let outcome = if edit.doubt.is_some() { Outcome::Unknown } else { Outcome::NotApplied };
    result.map_err(|error| error.with_outcome(outcome))
}

struct Edit<'a> {
    call: &'a Call,
    place: Place,
    change: JsValue,
    message: String,
    trailer: String,
    doubt: Option<Doubt>,
}

/// A write that may have landed.
struct Doubt {
    sent_ms: f64,
    /// How much longer it is looked for. The file can return to the blob that it replaces, so no new write
    /// is made while it may be on its way.
    left_ms: f64,
    /// It timed out, and may outlast the looks.
    is_lasting: bool,
}

/// The text, `null` for a missing file, and its blob.
struct Version {
    text: JsValue,
    sha: Option<String>,
}

impl Version {
    fn into_result(self) -> JsValue {
        value::object(&[("content", self.text), ("sha", self.sha.map_or(JsValue::NULL, JsValue::from))])
    }
}

impl Edit<'_> {
    async fn until_written(&mut self) -> Result<JsValue> {
        let mut tries = 0;
        loop {
            tries += 1;
            let error = match Box::pin(self.try_once()).await {
                Ok(version) => return Ok(version.into_result()),
                Err(error) if self.is_worth_another_try(&error) => error,
                Err(error) => return Err(error),
            };
            if tries == MOST_TRIES {
                return match Box::pin(self.wait_and_settle()).await? {
                    (version, true) => Ok(version.into_result()),
                    _ if error.status.is_none() => Err(error),
                    _ => {
                        let last = error.message(self.call.settings().locale);
                        Err(faults::contested_file(&self.place.name, tries.into()).noting(last.as_str().into()))
                    }
                };
            }
            self.call
                .sleep(random() * self.call.settings().backoff.base_ms * f64::from(tries.min(LONGEST_PAUSE)))
                .await?;
        }
    }

    async fn try_once(&mut self) -> Result<Version> {
        let (current, has_landed) = Box::pin(self.wait_and_settle()).await?;
        if has_landed {
            return Ok(current);
        }
        // What `change` throws reaches the caller as it is.
        let changed = promise::settled(value::call(&self.change, &current.text)).await;
        let text = changed.map_err(|thrown| faults::aborted().caused_by(thrown))?;
        if text == current.text {
            return Ok(current);
        }
        let returned = Input::new(text.clone(), "change()", Source::Argument);
        let content = returned.js_text().and_then(|_| returned.content())?;
        let request = self.place.write(&content, self.message.as_str().into(), current.sha.as_deref())?;
        let sent_ms = self.doubt.as_ref().map_or_else(steady_ms, |doubt| doubt.sent_ms);
        match self.call.with_retries(0).send_raw(request).await {
            Ok(reply) => Ok(Version { text, sha: Json(reply).text("content.sha") }),
            Err(error) => {
                if error.may_have_applied() {
                    // A 500 comes from the server itself, once it has stopped.
                    let left_ms =
                        if error.is_status(500) { 0.0 } else { WINDOW * self.call.settings().backoff.base_ms };
                    let is_lasting = self.doubt.is_some()
                        || error.code == Code::Timeout
                        || error.is_status(504)
                        || error.is_status(524);
                    self.doubt = Some(Doubt { sent_ms, left_ms, is_lasting });
                }
                Err(error)
            }
        }
    }

    async fn wait_and_settle(&mut self) -> Result<(Version, bool)> {
        let mut pause_ms = 0.0;
        loop {
            let (version, has_landed) = self.read_and_settle().await?;
            let Some(doubt) = self.doubt.as_mut().filter(|doubt| !has_landed && doubt.left_ms > 0.0) else {
                self.doubt.take_if(|doubt| !doubt.is_lasting);
                return Ok((version, has_landed));
            };
            pause_ms = self.call.settings().backoff.between_looks_ms(pause_ms).min(doubt.left_ms);
            doubt.left_ms -= pause_ms;
            self.call.sleep(pause_ms).await?;
        }
    }

    /// The file as it is, or, with `true`, as our earlier write left it. The history is read second: a write
    /// that lands after that has changed the blob, so the next write fails and this runs again.
    async fn read_and_settle(&self) -> Result<(Version, bool)> {
        let current = self.read(&self.place).await?;
        let Some(doubt) = &self.doubt else { return Ok((current, false)) };
        let commits = Request::get(self.call.path("/commits")?)
            .with("files", "false")
            .with_optional("sha", self.place.git_ref.as_deref());
        let history = History::read(self.call, commits, doubt.sent_ms).await?;
        let is_ours = |commit: &&Json| commit.text_or_empty("commit.message").lines().any(|line| line == self.trailer);
        if let Some(commit) = history.commits.iter().find(is_ours) {
            let mut place = self.place.clone();
            place.git_ref = commit.text("sha");
            return Ok((self.read(&place).await?, true));
        }
        Ok((current, false))
    }

    async fn read(&self, place: &Place) -> Result<Version> {
        match place.entry(self.call, false).await {
            Ok((mut file, _)) => Ok(Version {
                text: place.bytes(self.call, &mut file).await?.to_text(&place.name)?,
                sha: Some(file.sha),
            }),
            Err(error) if self.call.is_missing(&error) => Ok(Version { text: JsValue::NULL, sha: None }),
            Err(error) => Err(error),
        }
    }

    fn is_worth_another_try(&self, error: &Error) -> bool {
        let method = error.request.as_ref().map_or("", |request| request.method);
        match (method, error.status) {
            ("" | "GET", _) => self.doubt.is_some() && self.call.is_transient(error),
            (_, Some(409)) => true,
            // Another has deleted the file.
            ("PUT", Some(404)) => !error.says("branch"),
            // It is also the answer to a path that no file can have.
            (_, Some(422)) => !error.says("path") || error.says("sha") || error.says("already exist"),
            _ => self.call.is_transient(error) || error.may_have_applied() || error.says("cannot lock ref"),
        }
    }
}
