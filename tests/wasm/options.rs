use super::harness::{core, statuses};
use crate::host::value::{get, object};
use wasm_bindgen::JsValue;
use wasm_bindgen_test::wasm_bindgen_test;

fn refusal(option: (&'static str, JsValue)) -> String {
    let error = core(&[option]).err().expect("the option was accepted");
    assert_eq!(get(&error, "code"), "CONFIG");
    get(&error, "message").as_string().unwrap()
}

#[wasm_bindgen_test]
fn a_bad_retry_policy_shows_both_values() {
    for (key, value, shown) in [
        ("retries", JsValue::from(-1), "retries=-1, backoffMs=300"),
        ("retries", 1.5.into(), "retries=1.5, backoffMs=300"),
        ("retries", f64::NAN.into(), "retries=NaN, backoffMs=300"),
        ("retries", "3".into(), "retries=\"3\", backoffMs=300"),
        ("backoffMs", (-5).into(), "retries=3, backoffMs=-5"),
        ("backoffMs", f64::INFINITY.into(), "retries=3, backoffMs=Infinity"),
    ] {
        assert!(refusal((key, value)).starts_with(&format!("Retry inválido: {shown}")));
    }
}

#[wasm_bindgen_test]
fn any_other_bad_option_is_named() {
    for option in [
        ("base", JsValue::from("git.example.org")),
        ("repository", "site".into()),
        ("token", 5.into()),
        ("fetchImpl", object(&[])),
        ("jitter", "no".into()),
        ("sleepImpl", 5.into()),
        statuses(&[200]),
        ("requestTimeoutMs", 0.into()),
        ("maxResponseBytes", "lots".into()),
        ("signal", object(&[])),
        ("onRetry", true.into()),
        ("onResponse", 1.into()),
        ("locale", "fr".into()),
        ("recoverWrites", "yes".into()),
        ("maxConcurrency", 0.into()),
        ("userAgent", "a\nb".into()),
        ("requiredContexts", 5.into()),
        ("ignoreContexts", object(&[])),
    ] {
        assert!(refusal(option.clone()).contains(option.0));
    }
}

#[wasm_bindgen_test]
fn null_and_undefined_mean_not_given() {
    assert!(core(&[("retries", JsValue::NULL), ("base", JsValue::UNDEFINED), ("colour", JsValue::UNDEFINED)]).is_ok());
    assert!(core(&[("retries", 0.into()), ("backoffMs", 0.5.into())]).is_ok());
}
