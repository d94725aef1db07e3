//! A comment whose reply is lost, against a scripted server. Its time passes only while the client sleeps.

use super::harness::{Stub, core, function, index_of};
use crate::host::value::{get, object};
use js_sys::{Date, Promise};
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::wasm_bindgen_test;

const START_MS: f64 = 1.8e12;
const WINDOW: [f64; 5] = [300.0, 600.0, 1200.0, 2400.0, 4500.0];

#[derive(Clone, Copy)]
enum Answer {
    /// What a healthy server says.
    Usual,
    Reset,
    Hang,
    Status(u16, &'static str),
}
use Answer::*;

const CUT: Answer = Status(201, r#"{"i"#);

/// What the client gets for one send, and after how long the server applies it.
type Fate = (Answer, Option<f64>);
const LOST_BEFORE: Fate = (Reset, None);
const LOST_AFTER: Fate = (Reset, Some(0.0));

#[derive(Default)]
struct Server {
    /// Later sends go well.
    fates: Vec<Fate>,
    /// The answers to the readings. The last one repeats.
    readings: Vec<Answer>,
    /// When each comment lands.
    comments: Vec<f64>,
    sends: usize,
    sleeps: Vec<f64>,
}

impl Server {
    fn now_ms(&self) -> f64 {
        self.sleeps.iter().sum()
    }

    fn comment(&self, index: usize) -> String {
        let made = String::from(Date::new(&(START_MS + self.comments[index]).into()).to_iso_string());
        format!(r#"{{"id":{},"body":"oi","created_at":"{made}"}}"#, index + 1)
    }

    fn answer(&mut self, method: &str) -> JsValue {
        let (answer, usual) = if method == "POST" {
            let (answer, lands_after_ms) = self.fates.get(self.sends).copied().unwrap_or((Usual, Some(0.0)));
            self.sends += 1;
            self.comments.extend(lands_after_ms.map(|ms| self.now_ms() + ms));
            (answer, self.comments.len().checked_sub(1).map(|last| self.comment(last)).unwrap_or_default())
        } else {
            let landed = (0..self.comments.len()).filter(|index| self.comments[*index] <= self.now_ms());
            let list = format!("[{}]", landed.map(|index| self.comment(index)).collect::<Vec<_>>().join(","));
            (if self.readings.len() > 1 { self.readings.remove(0) } else { self.readings[0] }, list)
        };
        let reply = |status: u16, text: String| {
            object(&[("status", status.into()), ("text", function(move |_, _| text.as_str().into()))])
        };
        match answer {
            Usual => reply(200, usual),
            Status(status, text) => reply(status, text.to_owned()),
            Hang => Promise::new(&mut |_, _| {}).into(),
            Reset => Promise::reject(&object(&[("code", "ECONNRESET".into())])).into(),
        }
    }
}

/// The comment's id or the outcome, the sends, and the comments stored.
type Ending = (String, usize, usize);

fn ending(result: &str, sends: usize, stored: usize) -> Ending {
    (result.to_owned(), sends, stored)
}

/// With the client's sleeps.
async fn add_comment(fates: &[Fate], readings: &[Answer], options: &[(&'static str, JsValue)]) -> (Ending, Vec<f64>) {
    let server =
        Rc::new(RefCell::new(Server { fates: fates.to_vec(), readings: readings.to_vec(), ..Server::default() }));
    let [on_fetch, on_sleep, steady, wall] = [(); 4].map(|()| server.clone());
    let _clocks = [
        Stub::new("performance", "now", &function(move |_, _| steady.borrow().now_ms().into())),
        Stub::new("Date", "now", &function(move |_, _| (START_MS + wall.borrow().now_ms()).into())),
    ];
    let sleep = function(move |ms, _| {
        on_sleep.borrow_mut().sleeps.push(ms.as_f64().unwrap());
        JsValue::UNDEFINED
    });
    let scripted = [
        (
            "fetchImpl",
            function(move |_, init| on_fetch.borrow_mut().answer(&get(&init, "method").as_string().unwrap())),
        ),
        ("sleepImpl", sleep),
        ("onRetry", function(|_, _| JsValue::UNDEFINED)),
        ("jitter", false.into()),
    ];
    let (core, hooks) = core(&[&scripted, options].concat()).unwrap();
    let promise = core.call(index_of("addComment"), hooks, 1.into(), "oi".into(), JsValue::UNDEFINED).unwrap();
    let result = match JsFuture::from(promise).await {
        Ok(comment) => get(&comment, "id").as_f64().unwrap().to_string(),
        Err(error) => get(&error, "outcome").as_string().unwrap(),
    };
    let server = server.take();
    ((result, server.sends, server.comments.len()), server.sleeps)
}

async fn by_default(fates: &[Fate]) -> (Ending, Vec<f64>) {
    add_comment(fates, &[Usual], &[]).await
}

async fn recovering(fates: &[Fate]) -> Ending {
    add_comment(fates, &[Usual], &[("recoverWrites", true.into())]).await.0
}

#[wasm_bindgen_test]
async fn it_is_found_as_soon_as_it_has_landed() {
    for (late_ms, sleeps) in [(0.0, 1), (3000.0, 4), (8900.0, 5)] {
        assert_eq!(by_default(&[(Reset, Some(late_ms))]).await, (ending("1", 1, 1), WINDOW[..sleeps].to_vec()));
    }
}

#[wasm_bindgen_test]
async fn it_is_resent_only_at_the_end_of_a_window_that_follows_the_backoff() {
    assert_eq!(by_default(&[LOST_BEFORE]).await, (ending("1", 2, 1), WINDOW.to_vec()));
    let quick = add_comment(&[LOST_BEFORE], &[Usual], &[("backoffMs", 10.into())]).await;
    assert_eq!(quick, (ending("1", 2, 1), vec![10.0, 20.0, 40.0, 80.0, 150.0]));
}

#[wasm_bindgen_test]
async fn the_last_attempt_is_verified_too() {
    let fates = [LOST_BEFORE, (Reset, Some(8900.0))];
    assert_eq!(add_comment(&fates, &[Usual], &[("retries", 1.into())]).await.0, ending("1", 2, 1));
    assert_eq!(by_default(&[LOST_BEFORE; 4]).await.0, ending("not-applied", 4, 0));
}

#[wasm_bindgen_test]
async fn with_no_retries_nothing_is_verified() {
    for (fate, recovers) in [(LOST_AFTER, false), ((Status(502, ""), Some(0.0)), true)] {
        let options = [("retries", 0.into()), ("recoverWrites", recovers.into())];
        assert_eq!(add_comment(&[fate], &[Usual], &options).await, (ending("unknown", 1, 1), Vec::new()));
    }
}

#[wasm_bindgen_test]
async fn it_is_not_resent_while_the_readings_fail() {
    for failing in [Reset, Status(500, ""), Status(429, ""), Status(200, "<html>"), Status(404, "404 page not found")] {
        for readings in [&[failing][..], &[Usual, failing]] {
            assert_eq!(add_comment(&[LOST_BEFORE], readings, &[]).await.0, ending("unknown", 1, 0));
        }
    }
}

#[wasm_bindgen_test]
async fn behind_a_proxys_404_a_comment_that_landed_is_never_called_not_applied() {
    let lost_server = Status(404, "404 page not found");
    let fates = [LOST_AFTER, (lost_server, None)];
    assert_eq!(add_comment(&fates, &[lost_server], &[]).await.0, ending("unknown", 1, 1));
    assert_eq!(add_comment(&fates, &[lost_server, Usual], &[]).await.0, ending("1", 1, 1));
}

#[wasm_bindgen_test]
async fn a_named_method_resends_when_the_server_will_never_show_it() {
    for refusal in [Status(403, ""), Status(200, "{}")] {
        assert_eq!(add_comment(&[LOST_BEFORE], &[refusal], &[]).await, (ending("1", 2, 1), vec![300.0]));
    }
}

#[wasm_bindgen_test]
async fn after_a_timeout_it_is_verified_and_never_resent() {
    let impatient = [("requestTimeoutMs", 200.into())];
    assert_eq!(add_comment(&[(Hang, Some(0.0))], &[Usual], &impatient).await.0, ending("1", 1, 1));
    assert_eq!(add_comment(&[(Hang, None)], &[Usual], &impatient).await.0, ending("unknown", 1, 0));
}

#[wasm_bindgen_test]
async fn by_default_a_502_or_a_cut_body_fails_at_once() {
    assert_eq!(by_default(&[(Status(502, ""), Some(0.0))]).await, (ending("unknown", 1, 1), Vec::new()));
    assert_eq!(by_default(&[(CUT, Some(0.0))]).await, (ending("applied", 1, 1), Vec::new()));
}

#[wasm_bindgen_test]
async fn recover_writes_treats_a_5xx_like_a_lost_connection() {
    for status in [500, 502, 503, 520, 522] {
        assert_eq!(recovering(&[(Status(status, "{}"), Some(3000.0))]).await, ending("1", 1, 1), "{status}");
        assert_eq!(recovering(&[(Status(status, "{}"), None)]).await, ending("1", 2, 1), "{status}");
    }
    assert_eq!(recovering(&[(Status(422, ""), None)]).await, ending("not-applied", 1, 0));
}

#[wasm_bindgen_test]
async fn recover_writes_never_resends_what_may_be_running_or_was_accepted() {
    for (answer, outcome) in [(Status(504, ""), "unknown"), (Status(524, ""), "unknown"), (CUT, "applied")] {
        assert_eq!(recovering(&[(answer, Some(3000.0))]).await, ending("1", 1, 1));
        assert_eq!(recovering(&[(answer, None)]).await, ending(outcome, 1, 0));
    }
}

#[wasm_bindgen_test]
async fn only_some_of_cloudflares_statuses_prove_that_nothing_arrived() {
    for status in [521, 523, 525, 526, 530] {
        assert_eq!(by_default(&[(Status(status, ""), None)]).await.0, ending("not-applied", 1, 0), "{status}");
        assert_eq!(recovering(&[(Status(status, ""), None); 4]).await, ending("not-applied", 4, 0), "{status}");
    }
    for status in [520, 522, 524] {
        assert_eq!(by_default(&[(Status(status, ""), None)]).await.0, ending("unknown", 1, 0), "{status}");
    }
}
