use crate::rules::{
    text::{first_chars, one_line, redact},
    titles::{DRAFT_PREFIXES, is_stored_as, stable_start, without_draft_prefixes},
    url::{self, Query, Template},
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
    fn a_template_cannot_climb(parts in vec(select(vec!["/", ".", "%2e", "%2E", "%2f", "\\", "%5c", "a", "#", "\t", ":"]), 0..9)) {
        if let Some(path) = Template::parse(&parts.concat()).as_ref().and_then(Template::as_plain) {
            prop_assert!(path.starts_with('/') && !path.starts_with("//") && !path.contains(['#', '\\', '\t']));
            let decoded = percent_decode_str(path).decode_utf8_lossy();
            prop_assert!(decoded.split(['/', '\\']).all(|part| part != "." && part != ".."));
        }
    }

    #[test]
    fn a_query_reads_back_as_given(pairs in vec((r"\PC+", r"(\PC|[&=+#])*"), 0..4)) {
        let query = Query(pairs);
        prop_assert_eq!(Template::parse(&format!("/a{}", query.encoded())).unwrap().query, query);
    }

    #[test]
    fn stacked_draft_prefixes_all_go(stack in vec(select(vec!["WIP:", "wip: ", "[WIP]", " [wIp] "]), 0..5), title in "[a-vçã][a-zç :]{0,9}[a-z]") {
        let drafted = stack.concat() + &title;
        prop_assert_eq!(without_draft_prefixes(&drafted, &DRAFT_PREFIXES.map(str::to_owned)), title);
    }

    #[test]
    fn a_cut_title_is_recognised(title in "[a-zç😀]{260,300}", other in "[A-Z]") {
        let stored = format!("{}…", first_chars(&title, 254));
        let padded = format!(" {title}\n");
        prop_assert!(is_stored_as(&padded, &stored));
        prop_assert!(!is_stored_as(&(other + &title), &stored));
        prop_assert_eq!(stable_start(&padded), stable_start(&stored));
    }

    #[test]
    fn logs_get_one_line_and_no_secret(before in ".{0,20}", after in "(?s).{0,20}", secret in "[0-9a-f]{6,40}") {
        let line = one_line(&redact(&format!("{before}{secret}\n{after}{secret}"), &secret));
        prop_assert!(!line.contains(&secret) && !line.contains(char::is_control));
    }
}
