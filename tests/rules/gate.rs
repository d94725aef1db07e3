use crate::rules::{
    gate::{Check, Gate, Poll, Verdict},
    glob::Glob,
};
use proptest::{collection::vec, prelude::*, sample::select};

fn poll<'a>(
    sha: &'a str,
    checks: &'a [Check],
    required: &'a [String],
    mergeable: bool,
    now_ms: f64,
) -> Poll<'a> {
    Poll { sha, checks, required, mergeable: Some(mergeable), now_ms }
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
    fn green_means_every_pattern_is_matched_and_every_match_passed(
        statuses in vec(("[ab][12]", select(vec!["success", "skipped", "pending", "warning", ""])), 0..5),
        prefixes in vec("[abc]", 1..3),
    ) {
        let checks: Vec<_> = statuses.iter().map(|(context, state)| Check { context, state }).collect();
        let required: Vec<_> = prefixes.iter().map(|prefix| format!("{prefix}*")).collect();
        let expected = prefixes.iter().all(|prefix| {
            let states: Vec<_> = checks.iter().filter(|check| check.context.starts_with(prefix)).map(|check| check.state).collect();
            !states.is_empty() && states.iter().all(|state| ["success", "skipped"].contains(state))
        });
        prop_assert_eq!(Gate::default().judge(poll("a", &checks, &required, true, 0.0)) == Verdict::Green, expected);
    }

    #[test]
    fn without_patterns_green_needs_the_same_commit_and_set_twice(polls in vec(("[xy]", 0_usize..3), 1..8)) {
        let all = ["a", "b"].map(|context| Check { context, state: "success" });
        let mut gate = Gate::default();
        for (index, (sha, count)) in polls.iter().enumerate() {
            let is_green = gate.judge(poll(sha, &all[..*count], &[], true, 0.0)) == Verdict::Green;
            prop_assert_eq!(is_green, *count > 0 && index > 0 && polls[index - 1] == polls[index]);
        }
    }

    #[test]
    fn a_conflict_must_last_three_polls_and_three_seconds(step_ms in 1_u32..5000) {
        let (checks, required) = ([Check { context: "a", state: "success" }], ["a".to_owned()]);
        let mut gate = Gate::default();
        let first = (0..).find(|n| gate.judge(poll("x", &checks, &required, false, f64::from(n * step_ms))) == Verdict::Conflict);
        prop_assert_eq!(first, Some(3000_u32.div_ceil(step_ms).max(2)));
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
