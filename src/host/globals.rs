//! The environment, clocks, randomness and URLs. Each global is looked up at use, since tests replace them.

use super::value;
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use web_sys::Url;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Math, js_name = random)]
    fn math_random() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_namespace = performance, js_name = now)]
    fn performance_now() -> Result<f64, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Date, js_name = now)]
    fn date_now() -> Result<f64, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Date, js_name = parse)]
    fn date_parse(text: &str) -> Result<f64, JsValue>;
}

pub fn global(name: &'static str) -> JsValue {
    value::get(&js_sys::global(), name)
}

pub fn env(variable: &'static str) -> Option<String> {
    env_in(&value::get(&global("process"), "env"), variable)
}

/// Reads `process.env`, or a copy of it.
pub fn env_in(variables: &JsValue, variable: &'static str) -> Option<String> {
    value::get(variables, variable).as_string()
}

/// In `[0, 1]`, whatever a stub returns.
pub fn random() -> f64 {
    math_random().ok().and_then(|random| random.as_f64()).filter(|random| (0.0..=1.0).contains(random)).unwrap_or(0.5)
}

/// For measuring intervals: it does not jump when the system clock is set.
pub fn steady_ms() -> f64 {
    performance_now().unwrap_or_else(|_| wall_ms())
}

pub fn wall_ms() -> f64 {
    date_now().unwrap_or(f64::NAN)
}

pub fn parse_time_ms(text: &str) -> Option<f64> {
    date_parse(text).ok().filter(|time| time.is_finite())
}

/// `None` for a time that no date can hold.
pub fn iso_time(ms: f64) -> Option<String> {
    value::call_method(&js_sys::Date::new(&ms.into()), "toISOString").ok()?.as_string()
}

/// A random prefix for the process and a counter: asking the host for entropy costs more than a request's setup.
pub fn unique_id() -> String {
    thread_local! {
        static PREFIX: String = format!("{:016x}-", getrandom::u64().unwrap_or_default());
        static COUNT: Cell<u64> = const { Cell::new(0) };
    }
    COUNT.set(COUNT.get() + 1);
    PREFIX.with(|prefix| [prefix.as_str(), &COUNT.get().to_string()].concat())
}

/// A URL as fetch will understand it.
pub struct Address {
    pub origin: String,
    pub path: String,
    pub query: String,
    has_credentials: bool,
    pub has_fragment: bool,
}

impl Address {
    pub fn parse(text: &str, relative_to: Option<&str>) -> Option<Self> {
        let url = relative_to.map_or_else(|| Url::new(text), |base| Url::new_with_base(text, base)).ok()?;
        Some(Self {
            origin: [url.protocol(), url.host()].join("//"),
            path: url.pathname(),
            query: url.search(),
            has_credentials: !url.username().is_empty() || !url.password().is_empty(),
            has_fragment: !url.hash().is_empty(),
        })
    }

    /// With no user or password.
    pub fn is_plain_http(&self) -> bool {
        (self.origin.starts_with("http://") || self.origin.starts_with("https://")) && !self.has_credentials
    }
}
