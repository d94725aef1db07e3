//! Waiting for checks, then merging exactly the commit that passed them.

use super::{
    pulls::{self, Merge},
    wait::Wait,
};
use crate::{
    client::Call,
    error::{Error, Result, notices::Waiting},
    host::{output, signal::Signal},
    input::Args,
    model::pull::Pull,
    rules::failure::Outcome,
};
use wasm_bindgen::JsValue;

methods! { "autoMerge" => auto_merge }

async fn auto_merge(call: &Call, args: &Args) -> Result<JsValue> {
    let (wait, signal) = Wait::new(call, args)?;
    let merge = Merge::from_options(&args.at(1, "options"))?;
    Signal::guard(signal.as_ref(), Box::pin(run(call, args.number()?, wait, merge))).await
}

async fn run(call: &Call, number: u64, mut wait: Wait<'_>, mut merge: Merge) -> Result<JsValue> {
    loop {
        let pull = wait.until_decided().await?;
        if !pull.awaits_merge() {
            return output::typed(&pull.merge_report(merge.head_commit_id.is_some()));
        }
        merge.head_commit_id = Some(pull.head.sha.0);
        let failure = merge.send(call, number).await.err();

        // Success is an empty 200, and some failures follow a merge, so only the PR tells.
        let (pull, was_away) = match read_through_outage(call, number, &mut wait).await {
            Ok(read) => read,
            Err(error) => return Err(failure.unwrap_or_else(|| error.with_outcome(Outcome::Applied))),
        };
        let Some(error) = failure.filter(|_| pull.is_open()) else {
            return output::typed(&pull.merge_report(true));
        };
        match reason_to_try_again(&error, was_away) {
            Some(awaited) => wait.pause(awaited).await?,
            None => return Err(error),
        }
    }
}

/// Also says whether the server was away.
async fn read_through_outage(call: &Call, number: u64, wait: &mut Wait<'_>) -> Result<(Pull, bool)> {
    let mut was_away = false;
    loop {
        match pulls::read(call, number).await {
            Err(error)
                if call.is_outage(&error)
                    && wait.pause(Waiting::Server(error.fault.to_string())).await.is_ok() =>
            {
                was_away = true;
            }
            read => return Ok((read?, was_away)),
        }
    }
}

fn reason_to_try_again(error: &Error, was_away: bool) -> Option<Waiting> {
    if error.is_http(409, "head out of date") {
        Some(Waiting::NewHead)
    } else {
        // A merge that got no answer from a server that then stayed away is one more missed poll.
        let was_cut_off = was_away && error.status.is_none();
        (was_cut_off || error.is_http(405, "try again later")).then_some(Waiting::MergeSlot)
    }
}
