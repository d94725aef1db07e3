//! What every method has in common: checked option keys, a `signal`, and an outcome when it fails.

use crate::{
    client::{Call, Client},
    error::{Error, Result},
    host::{hooks::Hooks, signal::Signal},
    input::{Args, Input},
    rules::{
        outcome::{Effect, Tally},
        url::Repository,
    },
};
use futures_util::future::LocalBoxFuture;
use std::rc::Rc;
use wasm_bindgen::JsValue;

type Run = for<'a> fn(&'a Call, &'a Args) -> LocalBoxFuture<'a, Result<JsValue>>;
/// In groups, since methods share some.
type Keys = &'static [&'static [&'static str]];

pub struct Method {
    pub name: &'static str,
    run: Run,
    /// Which argument holds its options, and the keys that it takes besides `signal`.
    options: Option<(usize, Keys)>,
    /// How many arguments it takes.
    arity: usize,
    effect: fn(&Args) -> Effect,
}

impl Method {
    pub const fn new(name: &'static str, run: Run) -> Self {
        Self { name, run, options: None, arity: 1, effect: |_| Effect::Reads }
    }

    pub const fn options(self, position: usize, keys: Keys) -> Self {
        Self { options: Some((position, keys)), arity: position + 1, ..self }
    }

    pub const fn arity(self, arity: usize) -> Self {
        Self { arity, ..self }
    }

    pub const fn effect(self, effect: fn(&Args) -> Effect) -> Self {
        Self { effect, ..self }
    }

    pub const fn writes(self) -> Self {
        self.effect(|_| Effect::Writes)
    }

    pub const fn writes_in_steps(self) -> Self {
        self.effect(|_| Effect::WritesInSteps)
    }

    pub async fn call(
        &self,
        client: Rc<Client>,
        repository: Option<Rc<Repository>>,
        hooks: Hooks,
        args: Args,
    ) -> std::result::Result<JsValue, JsValue> {
        let with_outcome = |mut error: Error, tally: Tally| {
            error.outcome = tally.outcome((self.effect)(&args));
            error
        };
        let call = self.read_options(&args).and_then(|signal| Call::new(client.clone(), repository, hooks, signal));
        let call = call.map_err(|error| client.export(&with_outcome(error, Tally::default()), ""))?;
        call.guard((self.run)(&call, &args)).await.map_err(|error| call.export(&with_outcome(error, call.tally())))
    }

    fn read_options(&self, args: &Args) -> Result<Option<Signal>> {
        args.refuse_beyond(self.arity)?;
        let Some((position, keys)) = self.options else { return Ok(None) };
        let options = args.at(position, "options");
        options.refuse_other_keys(&[keys, &[&["signal"]]].concat())?;
        options.option("signal", Input::signal)
    }
}
