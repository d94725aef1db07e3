//! Calling the host's `fetch`, or the caller's mock for it.

use super::{callback::Callback, promise, value};
use crate::error::{Result, faults};
use js_sys::{Function, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{AbortController, RequestInit, RequestRedirect};

#[wasm_bindgen]
extern "C" {
    /// A plain object, not `Headers`: scripts' tests read `init.headers.Authorization`.
    pub type PlainHeaders;
    #[wasm_bindgen(method, setter, js_name = Authorization)]
    pub fn set_authorization(this: &PlainHeaders, value: &JsValue);
    #[wasm_bindgen(method, setter, js_name = "Content-Type")]
    pub fn set_content_type(this: &PlainHeaders, value: &JsValue);
    #[wasm_bindgen(method, setter, js_name = "User-Agent")]
    pub fn set_user_agent(this: &PlainHeaders, value: &JsValue);
    #[wasm_bindgen(method, setter, js_name = "X-Request-ID")]
    pub fn set_request_id(this: &PlainHeaders, value: &str);
}

impl PlainHeaders {
    pub fn new() -> Self {
        Object::new().unchecked_into()
    }

    pub fn set_json_type(&self) {
        thread_local!(static JSON: JsValue = "application/json".into());
        JSON.with(|json| self.set_content_type(json));
    }

    /// In place of any with that name in another letter case, which fetch would join with it.
    pub fn replace(&self, name: &str, text: &str) {
        let present = value::entries(self).unwrap_or_default();
        let key = present.iter().map(|(key, _)| key.as_str()).find(|key| key.eq_ignore_ascii_case(name));
        let _ = Reflect::set(self, &key.unwrap_or(name).into(), &text.into());
    }
}

pub struct Outgoing<'a> {
    pub method: &'static str,
    pub headers: PlainHeaders,
    pub body: Option<&'a JsValue>,
    pub is_streamed: bool,
    /// Node 20 keeps a copy of all that it sends, unless any redirect may fail the fetch.
    pub fails_on_redirect: bool,
}

/// One attempt's hold on the network. Dropped before [`AbortGuard::disarm`], it aborts the fetch.
pub struct AbortGuard(Option<AbortController>);

impl AbortGuard {
    pub fn new() -> Result<Self> {
        Ok(Self(Some(AbortController::new().map_err(|_| faults::no_global("AbortController"))?)))
    }

    pub fn fetch(&mut self, fetch: &JsValue, url: &str, outgoing: &Outgoing) -> Callback {
        let init = RequestInit::new();
        init.set_method(outgoing.method);
        init.set_headers(&outgoing.headers);
        if let Some(body) = outgoing.body {
            init.set_body(body);
        }
        init.set_signal(self.0.as_ref().map(AbortController::signal).as_ref());
        // Left to itself, fetch turns a redirected POST into a GET, and the write "succeeds".
        init.set_redirect(if outgoing.fails_on_redirect { RequestRedirect::Error } else { RequestRedirect::Manual });
        if outgoing.is_streamed {
            value::set(&init, "duplex", &"half".into());
            value::set(&init, "window", &JsValue::NULL);
        }
        promise::settled(fetch.unchecked_ref::<Function>().call2(&JsValue::UNDEFINED, &url.into(), &init))
    }

    pub fn disarm(mut self) {
        self.0 = None;
    }
}

impl Drop for AbortGuard {
    fn drop(&mut self) {
        if let Some(controller) = &self.0 {
            let _ = value::call_method(controller, "abort");
        }
    }
}
