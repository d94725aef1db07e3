use crate::{
    routes::{
        self, lists,
        writes::{self, Recovery},
    },
    rules::url,
};

fn example(template: &str) -> String {
    url::fill(template, &mut |name| Some(if name == "diffType" { "diff" } else { "7" }.to_owned())).unwrap().0
}

#[test]
fn every_operation_is_found_by_a_path_of_its_own() {
    assert!(routes::all().count() >= 498);
    for route in routes::all() {
        let found = routes::find(route.method, &example(route.template));
        assert_eq!(found.map(|found| found.template), Some(route.template));
    }
}

#[test]
fn literals_win_and_only_some_placeholders_span_slashes() {
    for (path, template) in [
        ("/issues/comments", Some("/issues/comments")),
        ("/pulls/7/files", Some("/pulls/{index}/files")),
        ("/pulls/main/topic/a", Some("/pulls/{base}/{head}")),
        ("/pulls/7.patch", Some("/pulls/{index}.{diffType}")),
        ("/git/commits/v1.0", Some("/git/commits/{sha}")),
        ("/contents/a/issues/comments", Some("/contents/{filepath}")),
        ("/labels/7/more", None),
    ] {
        let found = routes::find("GET", &format!("/repos/acme/site{path}"));
        assert_eq!(found.and_then(|route| route.template.strip_prefix("/repos/{owner}/{repo}")), template);
    }
}

#[test]
fn every_write_has_a_recovery_class() {
    let writes: Vec<_> = routes::all().filter(|route| route.method != "GET").collect();
    assert!(writes.len() >= 241);
    // The other methods are idempotent by definition, and have a class by default.
    let lacking: Vec<_> =
        writes.iter().filter(|route| route.method == "POST" && writes::row(route).is_none()).collect();
    assert!(lacking.is_empty(), "{lacking:#?}");
}

#[test]
fn every_row_names_an_operation() {
    let exists = |method: &str, template: &str| routes::all().any(|route| route.method == method && route.is(template));
    for (method, templates, _) in writes::ROWS {
        templates.iter().for_each(|template| assert!(exists(method, template), "{method} {template}"));
    }
    for (templates, _) in lists::IRREGULAR {
        templates.iter().for_each(|template| assert!(exists("GET", template), "{template}"));
    }
}

#[test]
fn every_verification_reads_an_operation() {
    for route in routes::all() {
        let Some(Recovery::Item(find)) = writes::row(&route) else { continue };
        let template = match find.at.split_at(1) {
            (".", rest) => [route.template, rest].concat(),
            ("R", rest) => ["/repos/{owner}/{repo}", rest].concat(),
            _ => find.at.to_owned(),
        };
        assert!(routes::find("GET", &example(&template)).is_some(), "{} reads {template}", route.template);
    }
}
