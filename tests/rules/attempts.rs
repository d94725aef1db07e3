//! The attempt machine against a model of a server that applies, loses and delays writes.

use crate::rules::{
    attempts::{Action, Attempts, Event, Finding, Policy, Recover, Resend, Safety},
    backoff::Backoff,
    failure::{Failure, Outcome},
};
use proptest::{collection::vec, prelude::*, sample::select};

const BASE_MS: f64 = 300.0;
const DELETION: Safety = Safety::RefusedAs(404);
const CREATION: Safety = verified(Resend::IfAbsent, false);
const NAMED: Safety = verified(Resend::EvenUnseen, false);
const MERGE: Safety = verified(Resend::BySender, true);
const WRITES: [Safety; 7] =
    [CREATION, NAMED, MERGE, verified(Resend::IfAbsent, true), Safety::Unverifiable, Safety::Harmless, DELETION];
const LEVELS: [Recover; 3] = [Recover::LostConnections, Recover::ServerErrors, Recover::Timeouts];

const fn verified(resend: Resend, is_push: bool) -> Safety {
    Safety::Verified { window: 30.0, resend, is_push }
}

/// What becomes of one send: how the client sees it fail, and after how long the server applies it.
#[derive(Clone, Copy, Debug)]
struct Fate {
    failure: Option<Failure>,
    is_from_api: bool,
    applied_after_ms: Option<f64>,
}

const WORKS: Fate = Fate { failure: None, is_from_api: true, applied_after_ms: Some(0.0) };

fn fate(failure: Failure, applied_after_ms: Option<f64>) -> Fate {
    Fate { failure: Some(failure), is_from_api: false, applied_after_ms }
}

fn fates() -> impl Strategy<Value = Fate> {
    use Failure::*;
    let perhaps = |latest_ms: f64| proptest::option::of(0.0..latest_ms);
    prop_oneof![
        Just(WORKS),
        select(vec![Unsent, Refused, Status(403), Status(404), Status(429), Status(521)])
            .prop_map(|how| fate(how, None)),
        select(vec![BodyDropped, BodyStalled, BodyTooLarge]).prop_map(|how| fate(how, Some(0.0))),
        // The API's own 500 comes once it has stopped.
        select(vec![None, Some(0.0)]).prop_map(|ms| Fate { is_from_api: true, ..fate(Status(500), ms) }),
        (select(vec![Lost, Lost, Status(500), Status(502)]), perhaps(9000.0)).prop_map(|(how, ms)| fate(how, ms)),
        // These may still be running long after the window.
        (select(vec![TimedOut, Status(504), Status(524), Unusable]), perhaps(1e6)).prop_map(|(how, ms)| fate(how, ms)),
    ]
}

/// What the server is like, apart from the fates of the sends.
#[derive(Clone, Debug, Default)]
struct Server {
    /// Which verifications fail.
    broken: Vec<bool>,
    hides_writes: bool,
    /// It stops before it has finished any write.
    leaves_part: bool,
    /// Another's write makes ours impossible at this time, unless ours has landed or is on its way.
    superseded_at_ms: Option<f64>,
}

fn servers() -> impl Strategy<Value = Server> {
    let rarely = || proptest::bool::weighted(0.15);
    (vec(proptest::bool::weighted(0.3), 0..20), rarely(), rarely(), proptest::option::weighted(0.15, 0.0..20_000.0))
        .prop_map(|(broken, hides_writes, leaves_part, superseded_at_ms)| Server {
            broken,
            hides_writes,
            leaves_part,
            superseded_at_ms,
        })
}

#[derive(Debug, Default)]
struct Run {
    /// `None` for a success.
    outcome: Option<Outcome>,
    /// When each copy lands.
    copies: Vec<f64>,
    sends: usize,
    findings: Vec<Finding>,
    /// Whether the last action before the end was a verification.
    ends_verified: bool,
    resends_after_absence: usize,
    warnings: usize,
    sleeps: Vec<f64>,
}

fn run(policy: Policy, safety: Safety, fates: &[Fate], server: &Server) -> Run {
    let (mut attempts, mut run, mut now_ms) = (Attempts::new(policy, safety), Run::default(), 0.0);
    let mut action = Action::Send;
    loop {
        let has_landed = run.copies.iter().any(|at_ms| *at_ms <= now_ms);
        action = attempts.on(match action {
            Action::Send => {
                let mut next = fates[run.sends % fates.len()];
                if safety == DELETION && has_landed && next.failure.is_none() {
                    next = Fate { is_from_api: true, ..fate(Failure::Status(404), None) };
                }
                run.resends_after_absence += usize::from(std::mem::take(&mut run.ends_verified));
                run.sends += 1;
                run.copies.extend(next.applied_after_ms.map(|ms| now_ms + ms));
                let Some(failure) = next.failure else { return run };
                Event::Failed { failure, is_from_api: next.is_from_api, retry_after_ms: None, random: None }
            }
            Action::Sleep { ms } | Action::WarnAndSleep { ms, .. } => {
                now_ms += ms;
                run.warnings += usize::from(matches!(action, Action::WarnAndSleep { .. }));
                run.sleeps.push(ms);
                Event::Slept
            }
            Action::Verify { .. } => {
                let finding = match has_landed {
                    _ if server.hides_writes => Finding::Unanswerable,
                    _ if server.broken.get(run.findings.len()) == Some(&true) => Finding::Unclear,
                    true if server.leaves_part => Finding::PartlyApplied,
                    true => Finding::Found,
                    false if run.copies.is_empty() && server.superseded_at_ms.is_some_and(|ms| ms <= now_ms) => {
                        Finding::Superseded
                    }
                    false => Finding::Absent,
                };
                run.findings.push(finding);
                run.ends_verified = true;
                Event::Verified(finding)
            }
            Action::Succeed => return run,
            Action::Fail(outcome) => return Run { outcome: Some(outcome), ..run },
        });
    }
}

fn policy(retries: u32, recover: Recover) -> Policy<'static> {
    Policy {
        retries,
        backoff: Backoff { base_ms: BASE_MS },
        retry_statuses: &[502, 503, 504],
        recover,
        yields_to_overload: false,
    }
}

fn by_default(safety: Safety, fates: &[Fate]) -> Run {
    run(policy(3, Recover::LostConnections), safety, fates, &Server::default())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, ..super::seeded() })]

    #[test]
    fn a_write_lands_once_and_its_outcome_is_true(
        fates in vec(fates(), 1..6),
        server in servers(),
        safety in select(WRITES.to_vec()),
        retries in 0_u32..5,
        recover in select(LEVELS.to_vec()),
    ) {
        let run = run(policy(retries, recover), safety, &fates, &server);
        let may_repeat = matches!(safety, Safety::Harmless | DELETION) || safety == NAMED && server.hides_writes;
        prop_assert!(run.copies.len() <= 1 || may_repeat, "{run:?}");
        match run.outcome {
            None | Some(Outcome::Applied) => prop_assert!(!run.copies.is_empty(), "{run:?}"),
            Some(Outcome::NotApplied) => prop_assert!(run.copies.is_empty(), "{run:?}"),
            Some(Outcome::Unknown) => {}
        }
        match run.findings.last().filter(|_| run.ends_verified) {
            Some(Finding::Found) => prop_assert_eq!(run.outcome, None),
            Some(Finding::PartlyApplied) => prop_assert_eq!(run.outcome, Some(Outcome::Applied)),
            Some(Finding::Superseded) => prop_assert_eq!(run.outcome, Some(Outcome::NotApplied)),
            _ => prop_assert!(!run.findings.contains(&Finding::Superseded), "{run:?}"),
        }
        prop_assert!(safety != MERGE || run.resends_after_absence == 0, "{run:?}");
        prop_assert!(run.sends <= retries as usize + 1 && (retries > 0 || run.findings.is_empty()));
        prop_assert!((run.sends - 1..=run.sends).contains(&run.warnings), "{run:?}");
    }

    #[test]
    fn by_default_a_status_or_a_cut_ends_a_write_at_once(
        failure in prop_oneof![(300_u16..600).prop_map(Failure::Status), Just(Failure::BodyDropped)],
        is_from_api: bool,
        safety in select(WRITES.to_vec()),
    ) {
        let run = by_default(safety, &[Fate { is_from_api, ..fate(failure, None) }]);
        prop_assert_eq!((run.sends, run.findings.len(), run.sleeps.len(), run.outcome.is_some()), (1, 0, 0, true));
    }

    #[test]
    fn a_read_is_retried_unless_the_answer_is_final(failure in super::failure::failures(), retries in 0_u32..5, yields: bool) {
        let policy = Policy { yields_to_overload: yields, ..policy(retries, Recover::LostConnections) };
        let run = run(policy, Safety::Read, &[fate(failure, None)], &Server::default());
        let is_final = matches!(failure, Failure::Status(..502 | 505..) | Failure::Unusable | Failure::BodyTooLarge)
            || yields && matches!(failure, Failure::Status(503) | Failure::TimedOut | Failure::BodyStalled);
        prop_assert_eq!((run.sends, run.findings.len()), (if is_final { 1 } else { retries as usize + 1 }, 0));
    }
}

#[test]
fn verifications_come_at_growing_intervals_and_stop_when_one_finds_the_write() {
    assert_eq!(
        by_default(CREATION, &[fate(Failure::Lost, None), WORKS]).sleeps,
        [300.0, 600.0, 1200.0, 2400.0, 4500.0]
    );
    assert_eq!(by_default(CREATION, &[fate(Failure::Lost, Some(800.0))]).sleeps, [300.0, 600.0]);
}

#[test]
fn only_a_named_method_resends_what_the_server_will_not_show() {
    let (fates, server) = ([fate(Failure::Lost, None), WORKS], Server { hides_writes: true, ..Server::default() });
    let end = |safety| run(policy(3, Recover::LostConnections), safety, &fates, &server).outcome;
    assert_eq!([NAMED, CREATION, MERGE].map(end), [None, Some(Outcome::Unknown), Some(Outcome::Unknown)]);
}
