//! The attempt machine against a model of a server that applies, loses and delays writes.

use crate::rules::{
    attempts::{Action, Attempts, Event, LookResult, Policy, Resend, Safety},
    backoff::Backoff,
    failure::{Failure, Outcome},
};
use proptest::{collection::vec, prelude::*, sample::select};

const BASE_MS: f64 = 300.0;
const DELETION: Safety = Safety::RefusedAs(404);
const CHECKED: Safety = Safety::Checked { window: 30.0, resend: Resend::IfAbsent };

/// What becomes of one send: how the client sees it fail, and after how long the server applies it.
#[derive(Clone, Copy, Debug)]
struct Fate {
    failure: Option<Failure>,
    applied_after_ms: Option<f64>,
}

fn fates() -> impl Strategy<Value = Fate> {
    use Failure::*;
    let fate = |failure, applied_after_ms| Fate { failure: Some(failure), applied_after_ms };
    let perhaps = |latest_ms: f64| proptest::option::of(0.0..latest_ms);
    prop_oneof![
        Just(Fate { failure: None, applied_after_ms: Some(0.0) }),
        select(vec![Unsent, Status(403), Status(429), Status(521)]).prop_map(move |failure| fate(failure, None)),
        select(vec![BodyDropped, BodyStalled, BodyTooLarge]).prop_map(move |failure| fate(failure, Some(0.0))),
        (select(vec![Lost, Lost, Status(500), Status(502)]), perhaps(9000.0)).prop_map(move |(how, ms)| fate(how, ms)),
        // These may still be running long after the window.
        (select(vec![TimedOut, Status(504), Status(524), Unusable]), perhaps(1e6))
            .prop_map(move |(how, ms)| fate(how, ms)),
    ]
}

#[derive(Debug, Default)]
struct Run {
    /// `None` for a success.
    outcome: Option<Outcome>,
    /// When each copy lands.
    copies: Vec<f64>,
    sends: usize,
    looks: usize,
    warnings: usize,
    sleeps: Vec<f64>,
}

fn run(policy: Policy, safety: Safety, fates: &[Fate], broken_looks: &[bool]) -> Run {
    let (mut attempts, mut run, mut now_ms) = (Attempts::new(policy, safety), Run::default(), 0.0);
    let mut action = Action::Send;
    loop {
        let has_landed = run.copies.iter().any(|at_ms| *at_ms <= now_ms);
        action = attempts.on(match action {
            Action::Send => {
                let mut fate = fates[run.sends % fates.len()];
                if safety == DELETION && has_landed && fate.failure.is_none() {
                    fate = Fate { failure: Some(Failure::Status(404)), applied_after_ms: None };
                }
                run.sends += 1;
                run.copies.extend(fate.applied_after_ms.map(|ms| now_ms + ms));
                let Some(failure) = fate.failure else { return run };
                Event::Failed { failure, retry_after_ms: None, random: None }
            }
            Action::Sleep { ms, is_retry } => {
                (now_ms, run.warnings) = (now_ms + ms, run.warnings + usize::from(is_retry));
                run.sleeps.push(ms);
                Event::Slept
            }
            Action::Look { .. } => {
                run.looks += 1;
                Event::Looked(match (broken_looks.get(run.looks - 1), has_landed) {
                    (Some(true), _) => LookResult::Unclear,
                    (_, true) => LookResult::Found,
                    (_, false) => LookResult::Absent,
                })
            }
            Action::Succeed => return run,
            Action::Fail(outcome) => return Run { outcome: Some(outcome), ..run },
        });
    }
}

fn policy(retries: u32, recover_writes: bool) -> Policy<'static> {
    Policy { retries, backoff: Backoff { base_ms: BASE_MS }, retry_statuses: &[502, 503, 504], recover_writes }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, ..super::seeded() })]

    #[test]
    fn a_write_lands_once_and_its_outcome_is_true(
        fates in vec(fates(), 1..6),
        broken_looks in vec(proptest::bool::weighted(0.3), 0..20),
        safety in select(vec![CHECKED, Safety::Unchecked, Safety::Harmless, DELETION]),
        retries in 0_u32..5,
        recover_writes: bool,
    ) {
        let run = run(policy(retries, recover_writes), safety, &fates, &broken_looks);
        prop_assert!(run.copies.len() <= 1 || matches!(safety, Safety::Harmless | DELETION), "{run:?}");
        match run.outcome {
            None | Some(Outcome::Applied) => prop_assert!(!run.copies.is_empty(), "{run:?}"),
            Some(Outcome::NotApplied) => prop_assert!(run.copies.is_empty(), "{run:?}"),
            Some(Outcome::Unknown) => {}
        }
        prop_assert!(run.sends <= retries as usize + 1 && (retries > 0 || run.looks == 0));
        prop_assert!((run.sends - 1..=run.sends).contains(&run.warnings), "{run:?}");
    }

    #[test]
    fn by_default_a_status_or_a_cut_ends_a_write_at_once(
        failure in prop_oneof![(300_u16..600).prop_map(Failure::Status), Just(Failure::BodyDropped)],
        safety in select(vec![CHECKED, Safety::Unchecked, Safety::Harmless, DELETION]),
    ) {
        let run = run(policy(3, false), safety, &[Fate { failure: Some(failure), applied_after_ms: None }], &[]);
        prop_assert_eq!((run.sends, run.looks, run.sleeps.len(), run.outcome.is_some()), (1, 0, 0, true));
    }

    #[test]
    fn a_read_is_retried_unless_the_answer_is_final(failure in super::failure::failures(), retries in 0_u32..5) {
        let run = run(policy(retries, false), Safety::Read, &[Fate { failure: Some(failure), applied_after_ms: None }], &[]);
        let is_final = matches!(failure, Failure::Status(..502 | 505..) | Failure::Unusable | Failure::BodyTooLarge);
        prop_assert_eq!((run.sends, run.looks), (if is_final { 1 } else { retries as usize + 1 }, 0));
    }
}

#[test]
fn looks_come_at_growing_intervals_and_stop_when_one_finds_the_write() {
    let lost = |applied_after_ms| Fate { failure: Some(Failure::Lost), applied_after_ms };
    let works = Fate { failure: None, applied_after_ms: Some(0.0) };
    assert_eq!(
        run(policy(3, false), CHECKED, &[lost(None), works], &[]).sleeps,
        [300.0, 600.0, 1200.0, 2400.0, 4500.0]
    );
    assert_eq!(run(policy(3, false), CHECKED, &[lost(Some(800.0))], &[]).sleeps, [300.0, 600.0]);
}
