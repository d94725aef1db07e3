//! Which run has the say when several have posted to one context.
//!
//! The server shows the last row written. That hides a failure when a new label starts the workflow again and the job
//! is skipped, and it hides a running job when the run that it replaced reports its cancellation.

use super::gate::Check;

/// Forgejo posts a skipped job as `success`. Only the description tells, and it is never translated.
pub fn true_state<'a>(state: &'a str, description: &str) -> &'a str {
    if state == "success" && description == "Has been skipped" { "skipped" } else { state }
}

/// Whether this last row of a context may hide another run's.
pub fn is_needed(last: &Check) -> bool {
    let is_from_job = !last.description.is_empty() || last.run().is_some();
    last.state == "skipped" && is_from_job || last.description == "Has been cancelled"
}

/// The last row of the newest run that was not skipped. `history` is the commit's, newest row first.
pub fn deciding<'a>(context: &str, history: &[Check<'a>]) -> Option<Check<'a>> {
    let number = |row: &Check| row.run().map(|(_, number)| number);
    let mut runs = Vec::new();
    let mut deciding: Option<Check> = None;
    for row in history.iter().filter(|row| row.context == context) {
        let run = number(row);
        // Among rows that name no run, each that is not pending is the end of one.
        let is_superseded = runs.contains(&run) && (run.is_some() || row.state == "pending");
        let is_newer = |other: Check| run.zip(number(&other)).is_some_and(|(run, other)| run > other);
        if !is_superseded && row.state != "skipped" && deciding.is_none_or(is_newer) {
            deciding = Some(*row);
        }
        runs.push(run);
    }
    deciding
}
