//! Read, change and write a file that others write too.
//!
//! A write names the blob that it replaces, so of all the writes made from one reading at most one lands.
//! Its commit carries this call's trailer, so no other commit can be taken for ours when a reply is lost.

use super::{files, steps::may_have_lost_race};
use crate::{
    client::{Call, Request, file::Place},
    error::{Error, Result, faults},
    host::{
        globals::{random, unique_id},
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

/// The text, `null` for a missing file, and its blob.
struct Version {
    text: JsValue,
    sha: Option<String>,
}

async fn modify(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(2, "options");
    let place = files::place(call, args, &options.field("branch")?)?;
    let change = args.at(1, "change").function()?;
    let subject = options.option("message", Input::exact_text)?.filter(|message| !message.trim().is_empty());
    let subject = subject.unwrap_or_else(|| ["Update ", &place.name].concat());
    let message = [subject.trim_end(), "\n\n", &marks::trailer(&unique_id())].concat();

    // This client's own calls need not fight each other.
    let _turn = call.client.turns.lock(fingerprint((place.path("contents"), &place.git_ref))).await;
    let (mut tries, mut refused): (u32, Option<(Error, Option<String>)>) = (0, None);
    loop {
        // Reading at a commit keeps Forgejo from reading a tag that has the branch's name.
        let needs_tip = place.git_ref.is_some() || refused.is_some();
        let tip = if needs_tip { call.branch_tip(place.git_ref.as_deref()).await? } else { None };
        match refused {
            // Nobody else has written, so it was no conflict. The first try on the default branch has no tip to compare.
            Some((error, tip_before)) if tip_before == tip && (place.git_ref.is_some() || tries > 1) => {
                return Err(error);
            }
            Some((error, _)) if tries == MOST_TRIES => {
                let last = error.message(call.settings().locale);
                return Err(faults::contested_file(&place.name, tries.into()).noting(last.as_str().into()));
            }
            _ => tries += 1,
        }
        let current = Box::pin(read(call, &place, tip.clone())).await?;
        match Box::pin(write(call, &place, current, &change, &message)).await {
            Ok(Version { text, sha }) => {
                return Ok(value::object(&[("content", text), ("sha", sha.map_or(JsValue::NULL, JsValue::from))]));
            }
            Err(error) if may_be_conflict(&error) => refused = Some((error, tip)),
            Err(error) => return Err(error),
        }
        call.forget_writes();
        call.sleep(random() * call.settings().backoff.base_ms * f64::from(tries.min(LONGEST_PAUSE))).await?;
    }
}

async fn read(call: &Call, place: &Place, commit: Option<String>) -> Result<Version> {
    let mut place = place.clone();
    place.git_ref = commit.or(place.git_ref);
    match place.entry(call, false).await {
        Ok((mut file, _)) => {
            Ok(Version { text: place.bytes(call, &mut file).await?.to_text(&place.name)?, sha: Some(file.sha) })
        }
        Err(error) if call.is_missing(&error) => Ok(Version { text: JsValue::NULL, sha: None }),
        Err(error) => Err(error),
    }
}

async fn write(call: &Call, place: &Place, current: Version, change: &JsValue, message: &str) -> Result<Version> {
    // What `change` throws reaches the caller as it is.
    let changed = promise::settled(value::call(change, &current.text)).await;
    let text = changed.map_err(|thrown| faults::aborted().caused_by(thrown))?;
    if text == current.text {
        return Ok(current);
    }
    let returned = Input::new(text.clone(), "change()", Source::Argument);
    let content = returned.js_text().and_then(|_| returned.content())?;
    let request = place.write(&content, message.into(), current.sha.as_deref())?;
    let reply = Json(call.recovering().send_raw(Request { is_unique: true, ..request }).await?);

    // The reply shows the file by the branch's bare name, so perhaps as a tag or a later commit has it.
    let (commit, shown_at) = (reply.text("commit.sha"), reply.text("content.last_commit_sha"));
    if commit.is_some() && (reply.at("content").0.is_null() || shown_at.is_some() && shown_at != commit) {
        return read(call, place, commit).await;
    }
    Ok(Version { text, sha: reply.text("content.sha") })
}

/// How the server answers a write whose file has changed or gone, or that lost a race for the branch.
/// It answers some refusals the same way, so only a branch that has moved makes it a conflict.
fn may_be_conflict(error: &Error) -> bool {
    error.outcome == Some(Outcome::NotApplied) && (may_have_lost_race(error) || error.says("cannot lock ref"))
}
