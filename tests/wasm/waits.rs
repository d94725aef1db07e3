use super::harness::{Act::*, OK, Stub, function, send};
use wasm_bindgen::JsValue;
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
async fn the_wait_doubles_and_stops_with_the_attempts() {
    let run = send("GET", &[Reject("")], &[]).await;
    assert_eq!(run.seen.sleeps, [100.0, 200.0, 400.0]);
    assert_eq!((run.seen.methods.len(), run.seen.warnings.len()), (4, 3));
    assert_eq!(run.error("attempts"), 4);
    assert!(run.error("message").as_string().unwrap().starts_with("fetch failed"));
}

#[wasm_bindgen_test]
async fn jitter_follows_math_random() {
    for (random, expected) in
        [(0.0, [80.0, 160.0, 320.0]), (0.5, [100.0, 200.0, 400.0]), (0.999_999, [120.0, 240.0, 480.0])]
    {
        let _random = Stub::new("Math", "random", &function(move |_, _| random.into()));
        assert_eq!(send("GET", &[Reject("")], &[("jitter", JsValue::UNDEFINED)]).await.seen.sleeps, expected);
    }
}

#[wasm_bindgen_test]
async fn the_last_gateway_error_is_read_for_the_message() {
    let run = send("GET", &[Reply(503, "em manutenção")], &[]).await;
    assert_eq!(run.error("message"), "Forgejo API GET /repos/acme/site/issues/1/labels → 503: em manutenção");
    assert_eq!((run.seen.cancels, run.seen.reads), (3, 1));
}

#[wasm_bindgen_test]
async fn zero_retries_means_one_request_and_no_warning() {
    for act in [Reject("ECONNRESET"), Reply(502, ""), DropBody] {
        let run = send("GET", &[act, OK], &[("retries", 0.into())]).await;
        assert!(run.result.is_err());
        assert_eq!((run.seen.methods.len(), run.seen.sleeps.len(), run.seen.warnings.len()), (1, 0, 0));
    }
}

#[wasm_bindgen_test]
async fn the_warning_keeps_its_shape() {
    let run = send("GET", &[Reply(502, ""), Reject("ECONNRESET"), OK], &[("backoffMs", JsValue::NULL)]).await;
    assert_eq!(
        run.seen.warnings,
        [
            "[forgejo-api] GET /repos/acme/site/issues/1/labels falhou (tentativa 1/4): HTTP 502 — retry em 300ms",
            "[forgejo-api] GET /repos/acme/site/issues/1/labels falhou (tentativa 2/4): fetch failed (ECONNRESET) — retry em 600ms",
        ]
    );
}
