//! The exports that `js/index.mjs` shapes into the public module.

use crate::{
    api::{self, Method},
    client::Client,
    host::{errors, hooks::Hooks},
    input::{Args, Input, Settings, Source},
    merge,
    rules::url::Repository,
};
use futures_util::{FutureExt, future::LocalBoxFuture};
use js_sys::Promise;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

fn methods() -> impl Iterator<Item = &'static Method> {
    api::RESOURCES.iter().chain(merge::RESOURCES).copied().flatten()
}

/// In the order of the indices that [`Core::call`] takes. The build reads them once.
#[wasm_bindgen(js_name = methodNames)]
pub fn method_names() -> Vec<String> {
    methods().map(|method| method.name.to_owned()).collect()
}

#[wasm_bindgen]
pub struct Core {
    client: Rc<Client>,
    /// In place of the one in the settings.
    repository: Option<Rc<Repository>>,
}

#[wasm_bindgen]
impl Core {
    /// `hooks` is an empty object, to be passed to every call.
    #[wasm_bindgen(constructor)]
    pub fn new(
        options: JsValue,
        defaults: JsValue,
        env: &JsValue,
        hooks: &Hooks,
        error_class: JsValue,
    ) -> Result<Core, JsValue> {
        match Settings::new(options, defaults, env, hooks) {
            Ok(settings) => Ok(Self { client: Rc::new(Client::new(settings, error_class)), repository: None }),
            Err((error, locale)) => Err(errors::to_js(&error, &error_class, locale, "")),
        }
    }

    pub fn repo(&self, name: JsValue) -> Result<Core, JsValue> {
        let repository = Input::new(name, "repository", Source::Argument).repository();
        let repository = repository.map_err(|error| self.client.export(&error, ""))?;
        Ok(Self { client: self.client.clone(), repository: Some(repository) })
    }

    /// Never `Err`. Node 20 inlines a call that returns a bare reference, and crashes if it must then undo that.
    pub fn call(
        &self,
        method: usize,
        hooks: Hooks,
        first: JsValue,
        second: JsValue,
        third: JsValue,
    ) -> Result<Promise, JsValue> {
        let (client, repository, args) = (self.client.clone(), self.repository.clone(), Args([first, second, third]));
        let mut work: LocalBoxFuture<_> = Box::pin(async move {
            let Some(method) = methods().nth(method) else { return Ok(JsValue::UNDEFINED) };
            method.call(client, repository, hooks, args).await
        });
        // Like an async function, it runs to its first wait now, before the caller can change an argument.
        Ok(match work.as_mut().now_or_never() {
            Some(result) => future_to_promise(std::future::ready(result).boxed_local()),
            None => future_to_promise(work),
        })
    }
}
