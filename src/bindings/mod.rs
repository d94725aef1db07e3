//! The exports that `js/index.mjs` shapes into the public module.

mod errors;

use crate::{
    api,
    client::{Call, Client},
    host::signal::Signal,
    input::{Args, Settings},
};
use futures_util::{FutureExt, future::LocalBoxFuture};
use js_sys::{Function, Promise};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

/// In the order of the indices that [`Core::call`] takes. The build reads them once.
#[wasm_bindgen(js_name = methodNames)]
pub fn method_names() -> Vec<String> {
    api::methods().map(|method| method.name.to_owned()).collect()
}

#[wasm_bindgen]
pub struct Core {
    client: Rc<Client>,
    error_class: Function,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new(
        options: JsValue,
        site_defaults: JsValue,
        env: &JsValue,
        error_class: Function,
    ) -> Result<Core, JsValue> {
        match Settings::new(options, site_defaults, env) {
            Ok(settings) => Ok(Self { client: Rc::new(Client::new(settings)), error_class }),
            Err(error) => Err(errors::to_js(&error, &error_class, "")),
        }
    }

    pub fn call(&self, method: usize, first: JsValue, second: JsValue, third: JsValue) -> Promise {
        let (client, error_class) = (self.client.clone(), self.error_class.clone());
        let args = Args([first, second, third]);
        let mut work: LocalBoxFuture<_> = Box::pin(async move {
            let call = Call::new(client).map_err(|error| errors::to_js(&error, &error_class, ""))?;
            let Some(method) = api::methods().nth(method) else { return Ok(JsValue::UNDEFINED) };
            let result = Signal::guard(call.settings().signal.as_ref(), (method.run)(&call, &args)).await;
            result.map_err(|error| errors::to_js(&error, &error_class, call.token()))
        });
        // Like an async function, it runs to its first wait now, before the caller can change an argument.
        match work.as_mut().now_or_never() {
            Some(result) => future_to_promise(std::future::ready(result).boxed_local()),
            None => future_to_promise(work),
        }
    }
}
