//! A client, and one method call on it.

use super::{
    Decoded, Reply, Request, attempts,
    semaphore::{KeyedMutex, Semaphore},
};
use crate::{
    error::{Error, Message, Result, faults},
    host::{errors, globals::global, hooks::Hooks, json::Json, signal::Signal},
    input::{Base, Credential, Settings},
    rules::{
        attempts::{Policy, Recover},
        failure::{NOT_FOUND, Outcome},
        outcome::Tally,
        recent_writes::RecentWrites,
        text::{is_html, redact},
        url::Repository,
    },
};
use futures_util::future::{LocalBoxFuture, join_all};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};
use wasm_bindgen::JsValue;

/// Shared by the clients that `repo` makes.
pub struct Client {
    pub settings: Settings,
    error_class: JsValue,
    pub(super) connections: Semaphore,
    /// Writes that must not be under way at once.
    pub turns: KeyedMutex,
    pub(super) recent: RefCell<RecentWrites>,
    /// A token, and the login of its account.
    pub(super) login: RefCell<Option<(String, String)>>,
}

impl Client {
    pub fn new(settings: Settings, error_class: JsValue) -> Self {
        Self {
            connections: Semaphore::new(settings.max_concurrency),
            turns: KeyedMutex::default(),
            recent: RefCell::default(),
            login: RefCell::default(),
            settings,
            error_class,
        }
    }

    pub fn export(&self, error: &Error, token: &str) -> JsValue {
        errors::to_js(error, &self.error_class, self.settings.locale, token)
    }
}

/// What stays the same for every request of one method call.
#[derive(Clone)]
pub struct Call {
    pub client: Rc<Client>,
    pub base: Rc<Base>,
    pub(super) hooks: Hooks,
    pub(super) credential: Rc<Credential>,
    pub(super) fetch: JsValue,
    /// In place of the client's.
    repository: Option<Rc<Repository>>,
    retries: u32,
    recover: Recover,
    /// The method's own.
    signal: Option<Signal>,
    pub(super) tally: Rc<Cell<Tally>>,
}

impl Call {
    pub fn new(
        client: Rc<Client>,
        repository: Option<Rc<Repository>>,
        hooks: Hooks,
        signal: Option<Signal>,
    ) -> Result<Self> {
        let settings = &client.settings;
        let (credential, base) = (settings.credential()?, settings.base()?);
        let fetch = hooks.fetch().map(JsValue::from).or_else(|| Some(global("fetch")).filter(JsValue::is_function));
        Ok(Self {
            credential,
            base,
            fetch: fetch.ok_or_else(|| faults::no_global("fetch"))?,
            hooks,
            repository,
            retries: settings.retries,
            recover: if settings.recover_writes { Recover::ServerErrors } else { Recover::LostConnections },
            signal,
            tally: Rc::default(),
            client,
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.client.settings
    }

    pub(super) fn policy(&self) -> Policy<'_> {
        let Settings { backoff, retry_statuses, .. } = self.settings();
        Policy {
            retries: self.retries,
            backoff: *backoff,
            retry_statuses,
            recover: self.recover,
            yields_to_overload: false,
        }
    }

    pub fn with_retries(&self, retries: u32) -> Self {
        Self { retries, ..self.clone() }
    }

    /// For the steps of our own protocols, which a 502 must not leave half done.
    pub fn recovering(&self) -> Self {
        Self { recover: Recover::ServerErrors, ..self.clone() }
    }

    /// For the steps that others wait on, and that do no harm if they land late.
    pub fn persistent(&self) -> Self {
        Self { recover: Recover::Timeouts, ..self.clone() }
    }

    pub fn repository(&self) -> Result<Rc<Repository>> {
        self.repository.clone().map_or_else(|| self.settings().repository(), Ok)
    }

    /// `/repos/{owner}/{repo}` and then `rest`, which is already encoded.
    pub fn path(&self, rest: &str) -> Result<String> {
        Ok([&self.repository()?.path, rest].concat())
    }

    /// The path of issue or pull request `number` under `collection`, and then `rest`.
    pub fn item_path(&self, collection: &str, number: u64, rest: &str) -> Result<String> {
        Ok([&self.repository()?.path, "/", collection, "/", &number.to_string(), rest].concat())
    }

    /// Runs `work` until the client's signal or the method's aborts.
    pub async fn guard(&self, work: LocalBoxFuture<'_, Result<JsValue>>) -> Result<JsValue> {
        let work = if self.signal.is_some() { Box::pin(Signal::guard(self.signal.as_ref(), work)) } else { work };
        Signal::guard(self.hooks.signal().and_then(|signal| Signal::new(&signal)).as_ref(), work).await
    }

    /// For writes that are only a means to the method's end, such as a lock's: `error.outcome` leaves them out.
    pub fn untallied(&self) -> Self {
        Self { tally: Rc::default(), ..self.clone() }
    }

    /// What its writes have done so far.
    pub fn tally(&self) -> Tally {
        self.tally.get()
    }

    /// The method knows better than the replies: its writes so far have changed nothing.
    pub fn forget_writes(&self) {
        self.tally.take();
    }

    pub fn set_tally(&self, tally: Tally) {
        self.tally.set(tally);
    }

    /// The method has learnt what its one write did, which the reply did not tell.
    pub fn revise(&self, error: Error, outcome: Outcome) -> Error {
        self.set_tally(Tally::default().with(outcome));
        error.with_outcome(outcome)
    }

    pub fn export(&self, error: &Error) -> JsValue {
        self.client.export(error, &self.credential.token)
    }

    /// As the caller may see it.
    pub fn render(&self, message: &Message) -> String {
        redact(&message.render(self.settings().locale), &self.credential.token)
    }

    /// Whether the server itself said no, and would say so again.
    pub fn is_permanent(&self, error: &Error) -> bool {
        error.failure.is_some_and(|failure| failure.is_permanent(&self.settings().retry_statuses))
            && !is_from_proxy(error)
    }

    pub fn is_missing(&self, error: &Error) -> bool {
        error.is_status(NOT_FOUND) && self.is_permanent(error)
    }

    /// Whether the server is away, unwell or behind a proxy's page, and may be back soon.
    pub fn is_transient(&self, error: &Error) -> bool {
        error.failure.is_some_and(|failure| failure.is_transient(&self.settings().retry_statuses))
            || is_from_proxy(error)
    }

    /// Decoding is part of the attempt, because only it shows a cut that fetch did not report.
    pub async fn send<T>(&self, request: &Request, decode: impl Fn(&Reply) -> Decoded<T>) -> Result<T> {
        let mut decoded = None;
        let reply = attempts::run(self, request, &mut |reply| decode(reply).map(|value| decoded = Some(value))).await?;
        Ok(decoded.map_or_else(|| decode(&reply), Ok)?)
    }

    /// Whatever JSON comes, or `null`.
    pub fn send_raw<'a>(&'a self, request: Request) -> LocalBoxFuture<'a, Result<JsValue>> {
        Box::pin(async move {
            self.send(&request, if request.method == "GET" { Reply::raw } else { Reply::raw_or_null }).await
        })
    }

    /// Writes side by side. Each runs to its end, since cancelling one would leave its outcome unknown.
    pub async fn send_all(&self, requests: Vec<Request>) -> Result<Vec<JsValue>> {
        join_all(requests.into_iter().map(|request| self.send_raw(request))).await.into_iter().collect()
    }

    pub async fn read_json(&self, path: String) -> Result<Json> {
        self.send_raw(Request::get(path)).await.map(Json)
    }

    /// `None` if it is not there, or not for this token.
    pub fn read_if_allowed(&self, request: Request) -> LocalBoxFuture<'_, Result<Option<Json>>> {
        Box::pin(async move {
            match self.send_raw(request).await {
                Err(error) if self.is_permanent(&error) => Ok(None),
                read => read.map(|json| Some(Json(json))),
            }
        })
    }

    /// Makes sure that item `id` of the repository's `collection` is gone.
    pub async fn delete_item(&self, collection: &str, id: u64) -> Result<()> {
        let call = self.untallied().persistent();
        match call.send_raw(Request::new("DELETE", self.item_path(collection, id, "")?)).await {
            Err(error) if !self.is_missing(&error) => Err(error),
            _ => Ok(()),
        }
    }
}

/// A proxy that has lost its server may answer 404, which says nothing of what the server holds.
fn is_from_proxy(error: &Error) -> bool {
    is_html(error.body_text()) || error.is_status(NOT_FOUND) && !error.is_from_api()
}
