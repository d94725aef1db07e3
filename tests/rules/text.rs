use crate::rules::{
    marks,
    text::{one_line, redact},
    titles::{DRAFT_PREFIXES, without_draft_prefixes},
    url::{self, Query},
};
use percent_encoding::percent_decode_str;
use proptest::{collection::vec, prelude::*, sample::select};

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn a_segment_is_inert_and_decodes_to_its_text(text in r"(\PC|[./\\%?#\n])*") {
        if let Some(segment) = url::segment(&text) {
            prop_assert!(segment.chars().all(|c| c.is_ascii_alphanumeric() || "-._~%".contains(c)));
            prop_assert!(segment != "." && segment != "..");
            prop_assert_eq!(percent_decode_str(&segment).decode_utf8_lossy(), text);
        }
    }

    #[test]
    fn a_template_cannot_climb(parts in vec(select(vec!["/", ".", "%2e", "%2E", "%2f", "\\", "%5c", "a", "#", "\t", ":", "{a}", "{filepath}"]), 0..9), value in vec(select(vec!["/", ".", "a", "?"]), 0..5)) {
        if let Ok((path, _)) = url::fill(&parts.concat(), &mut |_| Some(value.concat())) {
            prop_assert!((path.is_empty() || path.starts_with('/')) && !path.starts_with("//") && !path.contains(['#', '\\', '\t']));
            let decoded = percent_decode_str(&path).decode_utf8_lossy();
            prop_assert!(decoded.split(['/', '\\']).all(|part| part != "." && part != ".."));
        }
    }

    #[test]
    fn a_query_reads_back_as_given(pairs in vec((r"\PC+", r"(\PC|[&=+#])*"), 0..4)) {
        let query = Query(pairs);
        let mut address = "/a".to_owned();
        query.append_to(&mut address);
        prop_assert_eq!(url::fill(&address, &mut |_| None), Ok(("/a".to_owned(), query)));
    }

    #[test]
    fn no_text_breaks_out_of_a_mark(text in r"(\PC|-->|\n|:)*", other in r"\PC*") {
        for mark in [marks::sticky(&text), marks::lock(&text, "0a-1")] {
            prop_assert_eq!(mark.find("--").zip(mark.find('>')), Some((2, mark.len() - 1)));
        }
        prop_assert_eq!(marks::sticky(&text).starts_with(&marks::sticky(&other)), text == other);
        prop_assert_eq!(marks::is_lock(&marks::lock(&text, "0a-1"), &other), text == other);
    }

    #[test]
    fn stacked_draft_prefixes_all_go(stack in vec(select(vec!["WIP:", "wip: ", "[WIP]", " [wIp] "]), 0..5), title in "[a-vçã][a-zç :]{0,9}[a-z]") {
        let drafted = stack.concat() + &title;
        prop_assert_eq!(without_draft_prefixes(&drafted, &DRAFT_PREFIXES.map(str::to_owned)), title);
    }

    #[test]
    fn logs_get_one_line_and_no_secret(before in ".{0,20}", after in "(?s).{0,20}", secret in "[0-9a-f]{6,40}") {
        let line = one_line(&redact(&format!("{before}{secret}\n{after}{secret}"), &secret));
        prop_assert!(!line.contains(&secret) && !line.contains(char::is_control));
    }
}

#[test]
fn the_stored_marks_keep_their_form() {
    assert_eq!(marks::sticky("ci/cover-é"), "<!-- forgejo-api:sticky:ci%2Fcover%2D%C3%A9 -->");
    assert_eq!(marks::lock("merge/main", "0a-1"), "<!-- forgejo-api:lock:merge%2Fmain:0a-1 -->");
    assert_eq!(marks::trailer("0a-1"), "Forgejo-Api-Write: 0a-1");
}
