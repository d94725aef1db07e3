use crate::{
    bindings::{Core, method_names},
    host::{
        hooks::Hooks,
        value::{get, object},
    },
};
use js_sys::{Array, JSON, Object, Promise, Reflect};
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// What the mock fetch does with one request. The last act repeats.
#[derive(Clone, Copy)]
pub enum Act {
    Reply(u16, &'static str),
    /// With this code on the cause, or with no cause when it is empty.
    Reject(&'static str),
    DropBody,
    Hang,
}

pub const OK: Act = Act::Reply(200, r#"{"ok":true}"#);
pub const WRITES: [&str; 4] = ["POST", "PUT", "PATCH", "DELETE"];

#[derive(Default)]
pub struct Seen {
    pub methods: Vec<String>,
    pub sleeps: Vec<f64>,
    pub warnings: Vec<String>,
    pub cancels: u32,
    pub reads: u32,
}

pub struct Run {
    pub result: Result<JsValue, JsValue>,
    pub seen: Seen,
}

impl Run {
    pub fn error(&self, key: &'static str) -> JsValue {
        get(self.result.as_ref().expect_err("the call resolved"), key)
    }
}

pub fn function(body: impl Fn(JsValue, JsValue) -> JsValue + 'static) -> JsValue {
    Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(body).into_js_value()
}

/// Replaces a method of a global until dropped.
pub struct Stub(JsValue, &'static str, JsValue);

impl Stub {
    pub fn new(global: &'static str, name: &'static str, replacement: &JsValue) -> Self {
        let target = get(&js_sys::global(), global);
        let original = get(&target, name);
        Reflect::set(&target, &name.into(), replacement).unwrap();
        Self(target, name, original)
    }
}

impl Drop for Stub {
    fn drop(&mut self) {
        Reflect::set(&self.0, &self.1.into(), &self.2).unwrap();
    }
}

fn perform(act: Act, seen: &Rc<RefCell<Seen>>) -> JsValue {
    let reply = |status: u16, text: Option<&'static str>| {
        let (on_read, on_cancel) = (seen.clone(), seen.clone());
        let read = function(move |_, _| {
            on_read.borrow_mut().reads += 1;
            text.map_or_else(|| Promise::reject(&js_sys::TypeError::new("terminated")).into(), JsValue::from)
        });
        let cancel = function(move |_, _| {
            on_cancel.borrow_mut().cancels += 1;
            Promise::reject(&"cancel failed".into()).into()
        });
        object(&[("status", status.into()), ("text", read), ("body", object(&[("cancel", cancel)]))])
    };
    match act {
        Act::Reply(status, text) => reply(status, Some(text)),
        Act::DropBody => reply(200, None),
        Act::Hang => Promise::new(&mut |_, _| {}).into(),
        Act::Reject(code) => {
            let error = js_sys::TypeError::new("fetch failed");
            if !code.is_empty() {
                error.set_cause(&object(&[("code", code.into())]));
            }
            Promise::reject(&error).into()
        }
    }
}

/// With the hooks that each of its calls takes.
pub fn core(options: &[(&'static str, JsValue)]) -> Result<(Core, Hooks), JsValue> {
    let site = JSON::parse(r#"{"base":"http://127.0.0.1/api/v1","repository":"acme/site","token":"test-token"}"#);
    let hooks: Hooks = Object::new().unchecked_into();
    let core = Core::new(object(options), site.unwrap(), &Object::new(), &hooks, get(&js_sys::global(), "Error"))?;
    Ok((core, hooks))
}

pub fn index_of(name: &str) -> usize {
    method_names().iter().position(|method| method == name).unwrap()
}

/// Calls one method. By default `backoffMs` is 100 and there is no jitter.
pub async fn call(name: &str, args: [JsValue; 2], script: &[Act], options: &[(&'static str, JsValue)]) -> Run {
    let seen = Rc::new(RefCell::new(Seen::default()));
    let (script, on_fetch, on_sleep, on_warn) = (script.to_vec(), seen.clone(), seen.clone(), seen.clone());
    let fetch = function(move |_, init| {
        let turn = on_fetch.borrow().methods.len().min(script.len() - 1);
        on_fetch.borrow_mut().methods.push(get(&init, "method").as_string().unwrap());
        perform(script[turn], &on_fetch)
    });
    let sleep = function(move |ms, _| {
        on_sleep.borrow_mut().sleeps.push(ms.as_f64().unwrap());
        Promise::resolve(&JsValue::UNDEFINED).into()
    });
    let warn = function(move |line, _| {
        on_warn.borrow_mut().warnings.push(line.as_string().unwrap());
        JsValue::UNDEFINED
    });
    let _console = Stub::new("console", "warn", &warn);
    let defaults = [("fetchImpl", fetch), ("sleepImpl", sleep), ("backoffMs", 100.into()), ("jitter", false.into())];
    let [first, second] = args;
    let (core, hooks) = core(&[&defaults, options].concat()).unwrap();
    let promise = core.call(index_of(name), hooks, first, second, JsValue::UNDEFINED).unwrap();
    Run { result: JsFuture::from(promise).await, seen: seen.take() }
}

/// To a route whose every write is harmless to repeat.
pub async fn send(method: &str, script: &[Act], options: &[(&'static str, JsValue)]) -> Run {
    let args = ["/repos/{owner}/{repo}/issues/1/labels?page=404".into(), object(&[("method", method.into())])];
    call("request", args, script, options).await
}

pub fn statuses(list: &[u16]) -> (&'static str, JsValue) {
    ("retryStatuses", list.iter().copied().map(JsValue::from).collect::<Array>().into())
}
