//! Handing an issue to exactly one of many workers. The server has no compare-and-swap for labels, so the swap
//! is made under a lock.

use super::{issue_labels::IssueLabels, labels::Catalogue};
use crate::{
    client::{
        Call,
        lock::{Lock, Reach},
    },
    error::{Result, expected, faults},
    input::Args,
};
use wasm_bindgen::JsValue;

methods! { "claimIssue" => claim.writes_in_steps().options(1, &[&["from", "to"]]) }

/// With the pause between tries, a dead worker holds an issue for under a minute.
const LEASE_MS: f64 = 45_000.0;
const MOST_TRIES: u32 = 150;

async fn claim(call: &Call, args: &Args) -> Result<JsValue> {
    let (number, options) = (args.number()?, args.at(1, "labels"));
    let (from, to) = ([options.field("from")?.trimmed_text()?], [options.field("to")?.trimmed_text()?]);
    if from == to {
        return Err(options.field("to")?.refuse(expected::other_label));
    }
    // Others wait for the swap, so it must not be left half done.
    let persistent = call.persistent();
    let labels = IssueLabels::of(&persistent, number)?;
    let mut lock = Lock::new(call, number, "claim".to_owned(), Reach::Issue, LEASE_MS);
    // A loser says false only once the label is gone, since the winner may yet fail.
    for _ in 0..MOST_TRIES {
        let held = labels.deletions(&[&from[..], &to].concat()).await?;
        if !held.iter().any(|(name, _)| from.contains(name)) {
            if held.is_empty() {
                Box::pin(require_known(call, &from)).await?;
            }
            return Ok(false.into());
        }
        if lock.try_take().await? {
            let swapped = swap(&labels, &from, &to, &mut lock, number).await;
            lock.release().await;
            return swapped.map(JsValue::from);
        }
        lock.pause().await;
    }
    Err(faults::contested_lock(number))
}

/// With a misspelt `from`, every worker would find nothing to claim, and say nothing.
async fn require_known(call: &Call, names: &[String]) -> Result<()> {
    let catalogue = Catalogue::read(call, names).await?;
    let is_known = catalogue.lacks_organisation || names.iter().all(|name| catalogue.get(name).is_some());
    if is_known { Ok(()) } else { Err(faults::unknown_label(names, &[])) }
}

/// It adds first, so that a typo or a crash leaves the issue claimable.
async fn swap(labels: &IssueLabels<'_>, from: &[String], to: &[String], lock: &mut Lock, number: u64) -> Result<bool> {
    let deletions = labels.deletions(from).await?;
    if deletions.is_empty() {
        return Ok(false);
    }
    labels.add(to).await?;
    labels.delete(deletions).await?;
    if lock.is_still_held().await? { Ok(true) } else { Err(faults::lost_claim(number)) }
}
