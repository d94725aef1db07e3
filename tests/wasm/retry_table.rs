use super::harness::{Act::*, OK, WRITES, call, function, send, statuses};
use crate::host::value::object;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_test::wasm_bindgen_test;
use web_sys::AbortController;

fn all_methods() -> impl Iterator<Item = &'static str> {
    std::iter::once("GET").chain(WRITES)
}

#[wasm_bindgen_test]
async fn a_rejected_fetch_is_retried_on_every_method() {
    for method in all_methods() {
        for code in ["", "ENOTFOUND", "ECONNREFUSED", "ECONNRESET"] {
            let run = send(method, &[Reject(code), OK], &[]).await;
            assert!(run.result.is_ok());
            assert_eq!(run.seen.methods, [method, method]);
        }
    }
}

#[wasm_bindgen_test]
async fn a_creation_is_looked_for_only_if_it_may_have_landed() {
    let comment = async |script| call("addComment", [1.into(), "oi".into()], script, &[]).await.seen.methods;
    assert_eq!(comment(&[Reject(""), OK][..]).await, ["POST", "POST"]);
    assert_eq!(comment(&[Reject("ECONNREFUSED"), OK]).await, ["POST", "POST"]);
    assert_eq!(
        comment(&[Reject("ECONNRESET"), Reply(200, "[]")]).await,
        ["POST", "GET", "GET", "GET", "GET", "GET", "POST"]
    );
}

#[wasm_bindgen_test]
async fn a_post_that_nothing_can_check_is_not_resent() {
    let args = ["/plugin/launch".into(), object(&[("method", "POST".into())])];
    let run = call("request", args, &[Reject("ECONNRESET"), OK], &[]).await;
    assert_eq!((run.error("outcome"), run.seen.methods.len()), ("unknown".into(), 1));
}

#[wasm_bindgen_test]
async fn recover_writes_resends_after_a_5xx_or_a_cut_but_not_after_a_gateway_timeout() {
    let recovering = [("recoverWrites", JsValue::TRUE)];
    for method in WRITES {
        for act in [Reply(500, ""), Reply(502, ""), Reply(521, ""), DropBody] {
            assert!(send(method, &[act, OK], &recovering).await.result.is_ok());
        }
        for status in [504, 524] {
            assert_eq!(send(method, &[Reply(status, ""), OK], &recovering).await.error("outcome"), "unknown");
        }
    }
}

#[wasm_bindgen_test]
async fn a_dropped_body_is_retried_on_get() {
    for dropped in [DropBody, Reply(200, r#"{"ok":tr"#), Reply(200, "")] {
        let run = send("GET", &[dropped, OK], &[]).await;
        assert!(run.result.is_ok());
        assert_eq!(run.seen.methods.len(), 2);
    }
}

#[wasm_bindgen_test]
async fn a_dropped_body_fails_a_write_at_once() {
    for method in WRITES {
        let run = send(method, &[DropBody, OK], &[]).await;
        assert!(run.error("message").as_string().unwrap().starts_with("terminated"));
        assert_eq!(run.error("outcome"), "applied");
        assert_eq!(run.seen.methods, [method]);
    }
}

#[wasm_bindgen_test]
async fn a_gateway_error_is_cancelled_and_retried_on_get() {
    for status in [502, 503, 504] {
        let run = send("GET", &[Reply(status, "down"), OK], &[]).await;
        assert!(run.result.is_ok());
        assert_eq!((run.seen.methods.len(), run.seen.cancels, run.seen.reads), (2, 1, 1));
    }
}

#[wasm_bindgen_test]
async fn a_gateway_error_fails_a_write_at_once() {
    for method in WRITES {
        for status in [502, 503, 504] {
            let run = send(method, &[Reply(status, "down"), OK], &[]).await;
            assert_eq!(run.error("outcome"), "unknown");
            assert_eq!(run.seen.methods, [method]);
        }
    }
}

#[wasm_bindgen_test]
async fn any_other_status_fails_at_once() {
    for method in all_methods() {
        for status in [400, 401, 403, 404, 409, 422, 429, 500, 501, 520] {
            let run = send(method, &[Reply(status, "no"), OK], &[]).await;
            assert_eq!(
                run.error("message"),
                format!("Forgejo API {method} /repos/acme/site/issues/1/labels → {status}: no")
            );
            assert_eq!((run.seen.methods.len(), run.seen.sleeps.len()), (1, 0));
        }
    }
}

#[wasm_bindgen_test]
async fn of_the_listed_statuses_only_429_is_retried_on_writes() {
    for method in all_methods() {
        let listed = [statuses(&[429, 520])];
        assert!(send(method, &[Reply(429, ""), OK], &listed).await.result.is_ok());
        assert_eq!(send(method, &[Reply(520, ""), OK], &listed).await.result.is_ok(), method == "GET");
        assert!(send(method, &[Reply(502, ""), OK], &listed).await.result.is_err());
    }
}

#[wasm_bindgen_test]
async fn a_timeout_is_retried_on_get_and_never_resends_a_write() {
    let quick = [("requestTimeoutMs", JsValue::from(5))];
    assert!(send("GET", &[Hang, OK], &quick).await.result.is_ok());
    for method in WRITES {
        let run = send(method, &[Hang, OK], &quick).await;
        assert_eq!((run.error("code"), run.error("outcome")), ("TIMEOUT".into(), "unknown".into()));
        assert_eq!(run.seen.methods, [method]);
    }
}

#[wasm_bindgen_test]
async fn an_abort_during_the_wait_rejects_with_its_reason() {
    for method in all_methods() {
        let (controller, reason) = (AbortController::new().unwrap(), object(&[]));
        let (signal, thrown) = (controller.signal(), reason.clone());
        let sleep = function(move |_, _| {
            controller.abort_with_reason(&thrown);
            Promise::new(&mut |_, _| {}).into()
        });
        let run = send(method, &[Reject(""), OK], &[("signal", signal.into()), ("sleepImpl", sleep)]).await;
        assert_eq!(run.result, Err(reason));
        assert_eq!(run.seen.methods, [method]);
    }
}
