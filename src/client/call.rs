//! A client, and one method call on it.

use super::{Decoded, Reply, Request, attempts::Attempts, creation::Books};
use crate::{
    error::{Error, Fault, Result},
    host::globals::global,
    input::{Base, Credential, Settings},
    rules::url::Template,
};
use std::rc::Rc;
use wasm_bindgen::JsValue;

pub struct Client {
    pub settings: Settings,
    pub(super) books: Books,
}

impl Client {
    pub fn new(settings: Settings) -> Self {
        Self { settings, books: Books::default() }
    }
}

/// What stays the same for every request of one method call.
#[derive(Clone)]
pub struct Call {
    pub(super) client: Rc<Client>,
    pub(super) credential: Rc<Credential>,
    pub(super) base: Rc<Base>,
    pub(super) fetch: JsValue,
    pub(super) retries: u32,
}

impl Call {
    pub fn new(client: Rc<Client>) -> Result<Self> {
        let settings = &client.settings;
        let (credential, base) = (settings.credential()?, settings.base.clone()?);
        let fetch = settings.fetch.clone().or_else(|| Some(global("fetch")).filter(JsValue::is_function));
        Ok(Self {
            credential,
            base,
            fetch: fetch.ok_or(Fault::NoGlobal("fetch"))?,
            retries: settings.retries,
            client,
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.client.settings
    }

    pub fn token(&self) -> &str {
        &self.credential.token
    }

    pub fn with_retries(&self, retries: u32) -> Self {
        Self { retries, ..self.clone() }
    }

    /// `/repos/{owner}/{repo}` and then `rest`, which is already encoded.
    pub fn path(&self, rest: &str) -> Result<String> {
        Ok(self.settings().repository.as_ref().map_err(Fault::clone)?.path(rest))
    }

    /// Needs a repository only if the template names it.
    pub fn fill(&self, template: &Template) -> Result<String> {
        match template.as_plain() {
            Some(path) => Ok(path.to_owned()),
            None => Ok(template.fill(self.settings().repository.as_ref().map_err(Fault::clone)?)),
        }
    }

    /// Whether the server said no, and would say so again.
    pub fn is_refusal(&self, error: &Error) -> bool {
        error.failure.is_some_and(|failure| failure.is_refusal(&self.settings().retry_statuses))
    }

    /// Whether the server is away or unwell, and may be back soon.
    pub fn is_outage(&self, error: &Error) -> bool {
        error.failure.is_some_and(|failure| failure.is_outage(&self.settings().retry_statuses))
    }

    /// Decoding is part of the attempt, because only it shows a cut that fetch did not report.
    pub async fn send<T>(&self, request: Request<'_>, decode: impl Fn(&Reply) -> Decoded<T>) -> Result<T> {
        let mut decoded = None;
        let mut accept = |reply: &Reply| decode(reply).map(|value| decoded = Some(value));
        Attempts::run(self, &request, &mut accept).await?;
        decoded.ok_or_else(|| Fault::NotAResponse.into())
    }
}
