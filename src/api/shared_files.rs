//! Read, change and write a file that others write too.
//!
//! A write names the blob that it replaces, so of all the writes made from one reading at most one lands.
//! Its commit carries this call's trailer, which tells whether that one was ours.

use super::files;
use crate::{
    client::{Call, Request, file::Place, line::Purpose, looks::commit::History},
    error::{Error, Result, faults},
    host::{
        globals::{random, steady_ms, unique_id},
        json::Json,
        pending::Pending,
        value,
    },
    input::{Args, Input, Source},
    rules::{failure::Outcome, fingerprint, marks},
};
use wasm_bindgen::JsValue;

methods! { "modifyFile" => modify }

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
    let purpose = Purpose { scope: fingerprint(place.path("contents")), part: place.git_ref.as_ref().map(fingerprint) };
    let _turn = call.client.turns.turn(purpose).await;
    let mut edit = Edit { call, place, change, message, trailer, began_ms: steady_ms(), doubt: None };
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
    began_ms: f64,
    doubt: Option<Doubt>,
}

/// A write that may have landed.
struct Doubt {
    replaces: Option<String>,
    /// No answer came from the server itself, so it may land yet.
    may_be_running: bool,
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
                return match Box::pin(self.read_and_settle()).await? {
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
        let (current, has_landed) = Box::pin(self.read_and_settle()).await?;
        if has_landed {
            return Ok(current);
        }
        // What `change` throws reaches the caller as it is.
        let changed = Pending::of(value::call(&self.change, &current.text)).await;
        let text = changed.map_err(|thrown| faults::aborted().caused_by(thrown))?;
        if text == current.text {
            return Ok(current);
        }
        let returned = Input::new(text.clone(), "change()", Source::Argument);
        let content = returned.js_text().and_then(|_| returned.content())?;
        let request = self.place.write(&content, self.message.as_str().into(), current.sha.as_deref())?;
        match self.call.with_retries(0).send_raw(request).await {
            Ok(reply) => Ok(Version { text, sha: Json(reply).text("content.sha") }),
            Err(error) => {
                if error.may_have_applied() {
                    let may_be_running = !error.is_status(500) || self.doubt.is_some();
                    self.doubt = Some(Doubt { replaces: current.sha, may_be_running });
                }
                Err(error)
            }
        }
    }

    /// The file as it is, or, with `true`, as our earlier write left it. The history is read second: a write
    /// that lands after that has changed the blob, so the next write fails and this runs again.
    async fn read_and_settle(&mut self) -> Result<(Version, bool)> {
        let current = self.read(&self.place).await?;
        let Some(doubt) = &self.doubt else { return Ok((current, false)) };
        let commits = Request::get(self.call.path("/commits")?).with("path", self.place.name.trim_start_matches('/'));
        let commits = commits.with("files", "false").with_optional("sha", self.place.git_ref.as_deref());
        let history = History::read(self.call, commits, self.began_ms).await?;
        let is_ours = |commit: &&Json| commit.text_or_empty("commit.message").lines().any(|line| line == self.trailer);
        if let Some(commit) = history.commits.iter().find(is_ours) {
            let mut place = self.place.clone();
            place.git_ref = commit.text("sha");
            return Ok((self.read(&place).await?, true));
        }
        if !doubt.may_be_running || doubt.replaces != current.sha {
            self.doubt = None;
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
        let says = |words| error.body_text().to_ascii_lowercase().contains(words);
        match (method, error.status) {
            ("" | "GET", _) => self.doubt.is_some() && self.call.is_outage(error),
            (_, Some(409)) | ("PUT", Some(404)) => true,
            // It is also the answer to a path that no file can have.
            (_, Some(422)) => !says("path") || says("sha") || says("already exist"),
            _ => self.call.is_outage(error) || error.may_have_applied() || says("cannot lock ref"),
        }
    }
}
