use crate::rules::{
    gate::{Check, Gate, Poll, Verdict},
    glob::Glob,
    own_status::Job,
    recheck::Recheck,
    status_history::deciding,
};
use proptest::{collection::vec, prelude::*, sample::select};

const CONTEXTS: [&str; 3] = ["CI / test (push)", "CI / test (pull_request)", "CI / lint (push)"];

fn poll<'a>(checks: &'a [Check], required: &'a [String], now_ms: f64) -> Poll<'a> {
    Poll { sha: "a", checks, required, enforced: &[], now_ms }
}

fn check<'a>(context: &'a str, state: &'a str) -> Check<'a> {
    Check { context, state, ..Check::default() }
}

fn plain_match(pattern: &[char], text: &[char]) -> bool {
    match pattern.split_first() {
        None => text.is_empty(),
        Some(('*', rest)) => (0..=text.len()).any(|skip| plain_match(rest, &text[skip..])),
        Some((c, rest)) => text.first().is_some_and(|t| *c == '?' || c == t) && plain_match(rest, &text[1..]),
    }
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn green_means_a_success_for_every_pattern_and_no_match_unfinished(
        statuses in vec(("[ab][12]", select(vec!["success", "skipped", "pending", "warning", ""])), 0..5),
        prefixes in vec("[abc]", 1..3),
        accepts_skipped: bool,
    ) {
        let checks: Vec<_> = statuses.iter().map(|(context, state)| check(context, state)).collect();
        let required: Vec<_> = prefixes.iter().map(|prefix| format!("{prefix}*")).collect();
        let expected = prefixes.iter().all(|prefix| {
            let states: Vec<_> = checks.iter().filter(|check| check.context.starts_with(prefix)).map(|check| check.state).collect();
            let has_run = states.contains(&"success") || accepts_skipped && !states.is_empty();
            has_run && states.iter().all(|state| ["success", "skipped"].contains(state))
        });
        let verdict = Gate::new(accepts_skipped, 30_000.0).judge(poll(&checks, &required, 0.0));
        prop_assert_eq!(verdict == Verdict::Green, expected);
    }

    #[test]
    fn a_wildcard_waits_for_an_old_first_status_and_a_quiet_last_one(ages in vec(0_u32..60, 1..4), is_literal: bool) {
        let names = ["a", "b", "c"];
        let checks: Vec<_> = (names.iter().zip(&ages))
            .map(|(name, age)| Check { age_ms: Some(f64::from(age * 1000)), ..check(name, "success") })
            .collect();
        let required = [if is_literal { "a" } else { "*" }.to_owned()];
        let has_settled = ages.iter().any(|age| *age >= 30) && ages.iter().all(|age| *age >= 3);
        let verdict = Gate::new(false, 30_000.0).judge(poll(&checks, &required, 0.0));
        prop_assert_eq!(verdict == Verdict::Green, is_literal || has_settled);
    }

    #[test]
    fn a_status_from_the_future_is_aged_from_our_first_sight(step_ms in 1_u32..40_000) {
        let (checks, required) = ([Check { age_ms: Some(-1e7), ..check("a", "success") }], ["*".to_owned()]);
        let mut gate = Gate::new(false, 30_000.0);
        let first = (0..).find(|n| gate.judge(poll(&checks, &required, f64::from(n * step_ms))) == Verdict::Green);
        prop_assert_eq!(first, Some(30_000_u32.div_ceil(step_ms)));
    }

    #[test]
    fn the_own_status_is_the_only_pending_one_with_our_run_or_our_name(
        statuses in vec((select(vec!["pending", "success", "failure"]), 6_u32..9, select(CONTEXTS.to_vec())), 0..5),
    ) {
        let urls: Vec<_> = statuses.iter().map(|(_, run, _)| format!("/git/Acme/site/actions/runs/{run}/jobs/0")).collect();
        let checks: Vec<_> = (statuses.iter().zip(&urls))
            .map(|((state, _, context), target_url)| Check { target_url, ..check(context, state) })
            .collect();
        let job = Job { context_prefix: Some("CI / test (".into()), run: Some(("acme/site".into(), "7".into())) };
        let running: Vec<_> = (0..statuses.len()).filter(|place| matches!(statuses[*place], ("pending", 7, _) | ("pending", _, "CI / test (push)"))).collect();
        prop_assert_eq!(job.own(&checks, Some("push")), (running.len() == 1).then(|| running[0]));
    }

    #[test]
    fn the_newest_run_that_was_not_skipped_decides_however_the_rows_interleave(
        ends in vec(select(vec!["pending", "success", "failure", "skipped"]), 1..5),
        order in Just(vec![0_usize, 0, 1, 1, 2, 2, 3, 3]).prop_shuffle(),
    ) {
        // Runs 8 to 11, so that comparing their numbers as text would show.
        let urls: Vec<_> = (8..12).map(|run| format!("/acme/site/actions/runs/{run}/jobs/0")).collect();
        let mut history = Vec::new();
        for (place, run) in order.iter().enumerate().filter(|(_, run)| **run < ends.len()) {
            let state = if order[..place].contains(run) { ends[*run] } else { "pending" };
            history.insert(0, Check { target_url: &urls[*run], ..check("a", state) });
            history.insert(0, Check { target_url: &urls[3], ..check("another context", "success") });
        }
        let expected = ends.iter().rev().find(|end| **end != "skipped");
        prop_assert_eq!(deciding("a", &history).map(|row| row.state), expected.copied());
    }

    #[test]
    fn a_conflict_must_outlast_a_slow_recheck(step_ms in prop_oneof![1_u32..500, 500_u32..40_000], has_base_moved: bool) {
        let mut recheck = Recheck::default();
        recheck.see_base(if has_base_moved { "earlier" } else { "base" });
        let first = (0..).find(|n| recheck.is_conflict("head", "base", f64::from(n * step_ms)));
        let on_still_base = if has_base_moved { u32::MAX } else { 30_000_u32.div_ceil(step_ms).max(2) };
        prop_assert_eq!(first, Some(3000_u32.div_ceil(step_ms).max(14).min(on_still_base)));
    }

    #[test]
    fn stars_and_marks_agree_with_a_plain_matcher(pattern in "[aç/*?]{0,7}", text in "[aç/]{0,7}") {
        let chars = |text: &str| text.chars().collect::<Vec<_>>();
        prop_assert_eq!(Glob::new(&pattern).matches(&text), plain_match(&chars(&pattern), &chars(&text)));
    }

    #[test]
    fn any_text_matches_itself_escaped(text in r"[a\[\]{},!*?\\-]{0,12}") {
        let escaped: String = text.chars().flat_map(|c| ['\\', c]).collect();
        prop_assert!(Glob::new(&escaped).matches(&text));
        // Unescaped, it is any pattern at all, and must not panic.
        Glob::new(&text).matches(&escaped);
    }
}

#[test]
fn globs_speak_the_servers_dialect() {
    for (pattern, text, expected) in [
        ("CI (PR) / checks*", "CI (PR) / checks (pull_request)", true),
        ("ci*", "CI / x", false),
        ("CI", "CI / x", false),
        ("job[1-3]", "job2", true),
        ("job[!1-3]", "job2", false),
        ("{lint,test{s,}} *", "test a", true),
        ("{lint,test}", "build", false),
        ("a[b", "a[b", true),
    ] {
        assert_eq!(Glob::new(pattern).matches(text), expected, "{pattern} on {text}");
    }
    assert!(!Glob::new(&format!("{}b", "*a".repeat(200))).matches(&"a".repeat(500)));
    assert!(!Glob::new(&"{".repeat(100_000)).matches("a"));
}
