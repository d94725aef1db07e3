//! Calling the host's `fetch`, or the caller's stand-in for it.

use super::{pending::Pending, value::constant};
use crate::error::{Fault, Result};
use js_sys::{Function, Object};
use wasm_bindgen::prelude::*;
use web_sys::{AbortController, RequestInit, RequestRedirect};

#[wasm_bindgen]
extern "C" {
    /// A plain object, not `Headers`: scripts' tests read `init.headers.Authorization`.
    type PlainHeaders;
    #[wasm_bindgen(method, setter, js_name = Authorization)]
    fn set_authorization(this: &PlainHeaders, value: &JsValue);
    #[wasm_bindgen(method, setter, js_name = "Content-Type")]
    fn set_content_type(this: &PlainHeaders, value: &JsValue);
    #[wasm_bindgen(method, setter, js_name = "User-Agent")]
    fn set_user_agent(this: &PlainHeaders, value: &JsValue);
    #[wasm_bindgen(method, setter, js_name = "X-Request-ID")]
    fn set_request_id(this: &PlainHeaders, value: &str);
}

pub struct Outgoing<'a> {
    pub fetch: &'a JsValue,
    pub method: &'static str,
    pub authorization: &'a JsValue,
    pub user_agent: &'a JsValue,
    pub request_id: &'a str,
    pub body: Option<&'a JsValue>,
}

/// One attempt's hold on the network. Dropped before [`Flight::land`], it aborts the fetch.
pub struct Flight(Option<AbortController>);

impl Flight {
    pub fn new() -> Result<Self> {
        Ok(Self(Some(AbortController::new().map_err(|_| Fault::NoGlobal("AbortController"))?)))
    }

    pub fn fetch(&self, url: &str, outgoing: &Outgoing) -> Pending {
        let headers: PlainHeaders = Object::new().unchecked_into();
        headers.set_authorization(outgoing.authorization);
        headers.set_content_type(&constant("application/json"));
        headers.set_user_agent(outgoing.user_agent);
        headers.set_request_id(outgoing.request_id);

        let init = RequestInit::new();
        init.set_method(outgoing.method);
        init.set_headers(&headers);
        if let Some(body) = outgoing.body {
            init.set_body(body);
        }
        init.set_signal(self.0.as_ref().map(AbortController::signal).as_ref());
        // Left to itself, fetch turns a redirected POST into a GET, and the write "succeeds".
        init.set_redirect(RequestRedirect::Manual);
        Pending::of(outgoing.fetch.unchecked_ref::<Function>().call2(&JsValue::UNDEFINED, &url.into(), &init))
    }

    pub fn land(mut self) {
        self.0 = None;
    }
}

impl Drop for Flight {
    fn drop(&mut self) {
        if let Some(controller) = &self.0 {
            let _ = super::value::call_method(controller, "abort");
        }
    }
}
