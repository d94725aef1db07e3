//! Lists from a scripted server that is not changing.

use super::harness::{core, function};
use crate::{bindings::method_names, host::value::get};
use js_sys::{Array, Function, JSON, Map, Promise};
use serde_json::{Value, json};
use std::{cell::RefCell, collections::HashMap, rc::Rc};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::wasm_bindgen_test;

const ISSUES: &str = "/repos/acme/site/issues";
const NEXT: (&str, &str) = ("link", r#"<x>; rel="next""#);

type Query = HashMap<String, String>;
type Server = Rc<dyn Fn(&Query) -> Answer>;

struct Answer {
    body: Value,
    headers: Vec<(&'static str, String)>,
}

impl Answer {
    fn with(mut self, (name, value): (&'static str, impl ToString)) -> Self {
        self.headers.push((name, value.to_string()));
        self
    }
}

fn bare(body: impl Into<Value>) -> Answer {
    Answer { body: body.into(), headers: Vec::new() }
}

fn counted(body: impl Into<Value>, total: impl ToString) -> Answer {
    bare(body).with(("x-total-count", total))
}

/// Newest first.
fn rows(count: usize) -> Vec<Value> {
    (1..=count).rev().map(|number| json!({ "id": number, "number": number })).collect()
}

/// The rows of the page asked for, from a server that caps pages.
fn page_of(rows: &[Value], query: &Query, cap: usize) -> Vec<Value> {
    let number = |key: &str| query.get(key).map(|number| number.parse::<usize>().unwrap());
    let size = number("limit").or(number("per_page")).unwrap_or(30).min(cap);
    rows.iter().skip((number("page").unwrap_or(1) - 1) * size).take(size).cloned().collect()
}

fn serving(rows: Vec<Value>, cap: usize) -> Server {
    Rc::new(move |query| counted(page_of(&rows, query, cap), rows.len()))
}

struct Reading {
    /// Or the error's code.
    rows: Result<Vec<Value>, String>,
    queries: Vec<Query>,
}

impl Reading {
    fn numbers(&self) -> Vec<u64> {
        numbers(self.rows.as_ref().unwrap())
    }
}

fn numbers(rows: &[Value]) -> Vec<u64> {
    rows.iter().map(|row| row["number"].as_u64().unwrap()).collect()
}

/// Calls a method. The result of `iterate` is read to its end.
async fn read(server: &Server, method: &str, args: [Value; 2]) -> Reading {
    let (server, queries) = (server.clone(), Rc::new(RefCell::new(Vec::new())));
    let on_fetch = queries.clone();
    let fetch = function(move |url, _| {
        let url = url.as_string().unwrap();
        let query = form_urlencoded::parse(url.split_once('?').map_or("", |(_, query)| query).as_bytes());
        let query: Query = query.into_owned().collect();
        let Answer { body, headers } = server(&query);
        on_fetch.borrow_mut().push(query);
        let headers = headers.iter().fold(Map::new(), |map, (name, value)| map.set(&(*name).into(), &value.into()));
        let text = function(move |_, _| body.to_string().into());
        crate::host::value::object(&[("status", 200.into()), ("text", text), ("headers", headers.into())])
    });
    let (core, hooks) = core(&[("fetchImpl", fetch)]).unwrap();
    let index = method_names().iter().position(|name| name == method).unwrap();
    let [first, second] = args.map(|argument| JSON::parse(&argument.to_string()).unwrap());
    let mut result = JsFuture::from(core.call(index, hooks, first, second, JsValue::UNDEFINED).unwrap()).await;
    if method == "iterate" {
        result = drain(&result.unwrap()).await;
    }
    let parse = |rows: JsValue| serde_json::from_str(&String::from(JSON::stringify(&rows).unwrap())).unwrap();
    Reading {
        rows: result.map(parse).map_err(|error| get(&error, "code").as_string().unwrap()),
        queries: queries.take(),
    }
}

async fn drain(iteration: &JsValue) -> Result<JsValue, JsValue> {
    let (next, mut all) = (Function::from(get(iteration, "next")), Array::new());
    loop {
        let rows = Array::from(&JsFuture::from(Promise::from(next.call0(iteration)?)).await?);
        if rows.length() == 0 {
            return Ok(all.into());
        }
        all = all.concat(&rows);
    }
}

async fn list_issues(server: &Server, options: Value) -> Reading {
    read(server, "listIssues", [options, Value::Null]).await
}

#[wasm_bindgen_test]
async fn every_row_comes_and_one_page_takes_one_request() {
    let lists = [
        ("listIssues", json!({})),
        ("listPullRequests", json!({})),
        ("paginate", json!(ISSUES)),
        ("paginate", json!("/repos/acme/site/releases")),
        ("iterate", json!(ISSUES)),
    ];
    let cases = [(0, 50, 1), (49, 50, 1), (50, 50, 1), (51, 50, 2), (100, 50, 3), (230, 50, 6), (7, 7, 1), (20, 7, 4)];
    for (method, first) in lists {
        for (count, cap, requests) in cases {
            let reading = read(&serving(rows(count), cap), method, [first.clone(), json!({})]).await;
            assert_eq!(
                (reading.numbers(), reading.queries.len()),
                (numbers(&rows(count)), requests),
                "{method} {first}"
            );
        }
    }
}

#[wasm_bindgen_test]
async fn page_counts_in_units_of_limit_or_in_200s_and_a_far_page_is_cheap() {
    let (server, all) = (serving(rows(1000), 50), numbers(&rows(1000)));
    let far = list_issues(&server, json!({ "limit": 10, "page": 77 })).await;
    assert_eq!((far.numbers().as_slice(), far.queries.len()), (&all[760..770], 2));
    assert_eq!(list_issues(&server, json!({ "page": 1 })).await.numbers(), all[..200]);
    assert_eq!(list_issues(&server, json!({ "page": 2 })).await.numbers(), all[200..400]);
    assert!(list_issues(&server, json!({ "page": 9_007_199_254_740_991_u64 })).await.numbers().is_empty());
}

#[wasm_bindgen_test]
async fn without_headers_under_30_rows_are_the_whole_list_and_more_are_read_twice() {
    for (count, requests) in [(29, 1), (50, 4), (120, 7)] {
        let server: Server = Rc::new(move |query| bare(page_of(&rows(count), query, 50)));
        let reading = list_issues(&server, json!({})).await;
        assert_eq!((reading.numbers(), reading.queries.len()), (numbers(&rows(count)), requests));
    }
}

#[wasm_bindgen_test]
async fn paging_ends_whatever_the_headers_claim() {
    let totals = ["1e9", "-1", "many", "3", "60", "130", "18446744073709551615", "99999999999999999999999999999"];
    for header in totals.map(|total| ("x-total-count", total)).into_iter().chain([NEXT]) {
        let server: Server = Rc::new(move |query| bare(page_of(&rows(120), query, 50)).with(header));
        let reading = list_issues(&server, json!({})).await;
        assert_eq!(reading.numbers(), numbers(&rows(120)), "{header:?}");
        assert!(reading.queries.len() < 120, "{header:?}: {}", reading.queries.len());
    }
}

#[wasm_bindgen_test]
async fn a_server_that_repeats_one_page_and_claims_more_is_a_bad_response() {
    let servers: [Server; 4] = [
        Rc::new(|_| bare(rows(50)).with(NEXT)),
        Rc::new(|_| counted(rows(50), 50).with(NEXT)),
        Rc::new(|_| counted(rows(50), 120).with(NEXT)),
        Rc::new(|_| counted(rows(50), u64::MAX)),
    ];
    for server in servers {
        for (method, first) in [("listIssues", json!({})), ("paginate", json!("/unlisted")), ("iterate", json!(ISSUES))]
        {
            let reading = read(&server, method, [first, json!({})]).await;
            assert_eq!(reading.rows, Err("BAD_RESPONSE".into()), "{method}");
            assert!(reading.queries.len() < 120, "{}", reading.queries.len());
        }
    }
}

/// Issues 120, 80 and 40 are `stale`, the even ones `even`, and issue 1 has a milestone. The server ignores filters.
fn labelled() -> Server {
    let issue = |number: u64| {
        let names = [("stale", 40), ("even", 2)].into_iter().filter(|(_, every)| number.is_multiple_of(*every));
        let labels: Vec<Value> = names.map(|(name, _)| json!({ "name": name })).collect();
        let milestone = (number == 1).then(|| json!({ "id": 7, "title": "v1" }));
        json!({ "id": number, "number": number, "labels": labels, "milestone": milestone })
    };
    serving((1..=130).rev().map(issue).collect(), 50)
}

#[wasm_bindgen_test]
async fn a_filter_that_the_server_ignores_is_applied_here() {
    let cases = [
        (ISSUES, json!({ "labels": "stael" }), vec![]),
        (ISSUES, json!({ "labels": "STALE" }), vec![]),
        (ISSUES, json!({ "labels": "stale" }), vec![120, 80, 40]),
        (ISSUES, json!({ "labels": ["even", "stale"] }), vec![120, 80, 40]),
        (ISSUES, json!({ "labels": "stale,stael" }), vec![]),
        ("/repos/acme/site/issues?labels=even&labels=stale", json!({}), vec![120, 80, 40]),
        ("/repos/issues/search", json!({ "labels": "stael" }), vec![]),
        ("/repos/issues/search", json!({ "labels": "stael, stale" }), vec![120, 80, 40]),
        (ISSUES, json!({ "milestones": "v2" }), vec![]),
        (ISSUES, json!({ "milestones": "v2,v1" }), vec![1]),
        (ISSUES, json!({ "milestones": 7 }), vec![1]),
        // These take ids, and an empty filter is none.
        ("/repos/acme/site/pulls", json!({ "labels": 3 }), numbers(&rows(130))),
        (ISSUES, json!({ "labels": "" }), numbers(&rows(130))),
    ];
    for (path, query, expected) in cases {
        for method in ["paginate", "iterate"] {
            let reading = read(&labelled(), method, [json!(path), json!({ "query": query })]).await;
            assert_eq!(reading.numbers(), expected, "{method} {path} {query}");
        }
    }
    let two =
        read(&labelled(), "paginate", [json!(ISSUES), json!({ "query": { "labels": "even, stale" }, "limit": 2 })])
            .await;
    assert_eq!((two.numbers(), two.queries[0]["labels"].as_str()), (vec![120, 80], "even,stale"));
    assert_eq!(list_issues(&labelled(), json!({ "labels": "stale", "limit": 2, "page": 2 })).await.numbers(), [40]);
}

#[wasm_bindgen_test]
async fn request_refuses_a_page_that_the_server_did_not_filter() {
    let request = async |server: Server, query: Value| {
        read(&server, "request", [json!(ISSUES), json!({ "query": query })]).await.rows.map(|rows| numbers(&rows))
    };
    assert_eq!(request(labelled(), json!({ "labels": "stale" })).await, Err("UNKNOWN_LABEL".into()));
    assert_eq!(request(labelled(), json!({ "milestones": "v2" })).await, Err("INVALID_ARGUMENT".into()));
    assert_eq!(request(labelled(), json!({ "labels": "even", "limit": 1 })).await, Ok(vec![130]));
    assert_eq!(request(serving(rows(1), 50), json!({ "labels": "a mock has none" })).await, Ok(vec![1]));
}

#[wasm_bindgen_test]
async fn a_label_with_a_comma_is_filtered_here_since_the_server_would_split_it() {
    let issues = vec![
        json!({ "number": 1, "labels": [{ "name": "a" }, { "name": "b" }] }),
        json!({ "number": 2, "labels": [{ "name": "a,b" }] }),
    ];
    let reading = list_issues(&serving(issues, 50), json!({ "labels": ["a,b"] })).await;
    assert_eq!((reading.numbers(), reading.queries[0].get("labels")), (vec![2], None));
}

/// One of the irregular lists. `R` is the repository. Most have 60 rows, under a cap of 7.
async fn assert_lists(path: &str, expected: &[Value], server: impl Fn(&Query) -> Answer + 'static) {
    let (server, path): (Server, _) = (Rc::new(server), json!(path.replace('R', "/repos/acme/site")));
    for (method, limit) in [("paginate", 9999), ("paginate", 9), ("iterate", 9999)] {
        let rows = read(&server, method, [path.clone(), json!({ "limit": limit })]).await.rows;
        assert_eq!(rows.as_deref(), Ok(&expected[..expected.len().min(limit)]), "{method} {path}");
    }
}

fn capped(query: &Query) -> Vec<Value> {
    page_of(&rows(60), query, 7)
}

/// Hides one row of the first page, and the whole of the third.
fn shown(mut rows: Vec<Value>) -> Vec<Value> {
    rows.retain(|row| !matches!(row["id"].as_u64(), Some(58 | 40..=46)));
    rows
}

#[wasm_bindgen_test]
async fn wrapped_lists() {
    for path in ["/repos/search", "/users/search", "/orgs/acme/teams/search"] {
        assert_lists(path, &rows(60), |query| counted(json!({ "ok": true, "data": capped(query) }), 60)).await;
    }
    assert_lists("/topics/search", &rows(60), |query| counted(json!({ "topics": capped(query) }), 60)).await;
    for path in ["R/actions/runs", "R/actions/tasks"] {
        assert_lists(path, &rows(60), |query| bare(json!({ "total_count": 60, "workflow_runs": capped(query) }))).await;
    }
    let topics = || (1..=20).map(|number| json!(format!("topic-{number}"))).collect::<Vec<_>>();
    assert_lists("R/topics", &topics(), move |query| counted(json!({ "topics": page_of(&topics(), query, 7) }), 20))
        .await;
    // The count in its body covers one page.
    assert_lists("R/commits/abc/status", &rows(60), |query| match capped(query) {
        statuses if statuses.is_empty() => bare(json!({ "statuses": null })),
        statuses => counted(json!({ "total_count": 7, "statuses": statuses }), 60),
    })
    .await;
}

#[wasm_bindgen_test]
async fn lists_that_take_another_size_or_none() {
    let entries: Vec<Value> = (1..=2300).map(|number| json!({ "path": format!("f{number}"), "sha": "same" })).collect();
    assert_lists("R/git/trees/abc", &entries.clone(), move |query| {
        assert!(!query.contains_key("limit"));
        // Forgejo calls every page of a long tree truncated.
        counted(json!({ "tree": page_of(&entries, query, 1000), "truncated": true, "total_count": 2300 }), 2300)
    })
    .await;
    assert_lists("R/wiki/revisions/Home", &rows(60), |query| {
        assert!(!query.contains_key("limit"));
        counted(json!({ "count": 60, "commits": capped(query) }), 60)
    })
    .await;
}

#[wasm_bindgen_test]
async fn lists_that_hide_rows() {
    for path in ["R/pulls/1/reviews", "/users/bot/repos", "R/wiki/pages", "/unlisted"] {
        assert_lists(path, &shown(rows(60)), |query| counted(shown(capped(query)), 60)).await;
    }
    // By page, it has `null` in the middle, and the page's length as its total.
    assert_lists("R/issues/1/timeline", &shown(rows(60)), |query| {
        let events = shown(if query.contains_key("page") { capped(query) } else { rows(60) });
        counted((!events.is_empty()).then_some(events.clone()), events.len())
    })
    .await;
    let with_blanks = || [rows(9), vec![json!({ "id": 0, "title": "HIDDEN" }); 2]].concat();
    assert_lists("R/issues/1/dependencies", &with_blanks(), move |query| bare(page_of(&with_blanks(), query, 7))).await;
}

#[wasm_bindgen_test]
async fn lists_whose_total_or_link_is_wrong() {
    assert_lists("/users/bot/starred", &rows(60), |query| counted(capped(query), 75)).await;
    assert_lists("R/stargazers", &rows(60), |query| counted(capped(query), 14)).await;
    assert_lists("R/push_mirrors", &rows(60), |query| counted(capped(query), 60).with(("link", "<x>; rel=first")))
        .await;
    assert_lists("/unlisted", &rows(60), |query| bare(capped(query))).await;
    assert_lists("/unlisted", &rows(60), |query| counted(capped(query), capped(query).len())).await;
}

#[wasm_bindgen_test]
async fn lists_that_ignore_paging_or_are_null_when_empty() {
    assert_lists("R/issues/1/comments", &rows(60), |_| counted(rows(60), 60)).await;
    assert_lists("R/git/refs", &rows(60), |_| bare(rows(60))).await;
    let tags =
        || (1..=40).map(|number| json!({ "id": "same-commit", "name": format!("v{number}") })).collect::<Vec<_>>();
    assert_lists("/unlisted", &tags(), move |_| bare(tags())).await;
    for path in ["R/branches", "R/issues/1/reactions"] {
        assert_lists(path, &[], |_| counted(Value::Null, 0)).await;
    }
}
