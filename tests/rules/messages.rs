use crate::error::{checks, expected, faults, jobs, lists, phrases, transfers};

#[test]
fn every_message_has_both_languages_and_a_place_for_each_part() {
    for (name, [portuguese, english], parts) in
        [checks::ALL, expected::ALL, faults::ALL, jobs::ALL, lists::ALL, phrases::ALL, transfers::ALL].concat()
    {
        assert!(!portuguese.is_empty() && !english.is_empty() && portuguese != english, "{name}");
        assert!(english.chars().all(|c| c.is_ascii() || c == '—'), "{name} is not English");
        assert_eq!([portuguese, english].map(|wording| wording.matches("{}").count()), [parts; 2], "{name}");
    }
}
