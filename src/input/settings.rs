//! A client's settings. Precedence: `createApi` option, environment, `withDefaults`, built-in default.

use super::{Input, Source};
use crate::{
    error::{Error, Locale, Result, expected, faults},
    host::{
        globals::{Address, env, env_in},
        hooks::Hooks,
        value,
    },
    rules::{
        backoff::Backoff,
        config::{self, Env, Found},
        url::Repository,
    },
};
use std::rc::Rc;
use wasm_bindgen::JsValue;

const USER_AGENT: &str = concat!("forgejo-api-wasm/", env!("CARGO_PKG_VERSION"));

const KEYS: &[&str] = &[
    "base",
    "repository",
    "token",
    "locale",
    "retries",
    "backoffMs",
    "jitter",
    "retryStatuses",
    "recoverWrites",
    "requestTimeoutMs",
    "maxResponseBytes",
    "maxConcurrency",
    "userAgent",
    "signal",
];
const CALLBACKS: &[&str] = &["fetchImpl", "sleepImpl", "onRetry", "onResponse"];

pub struct Base {
    pub origin: String,
    /// With no trailing slash.
    pub url: String,
}

/// Both are empty with `token: false`.
#[derive(Default)]
pub struct Credential {
    pub token: String,
    pub authorization: Option<JsValue>,
}

impl Credential {
    fn new(pasted: &str, source: &'static str) -> Result<Rc<Self>> {
        match config::bare_token(pasted) {
            "" => Err(faults::no_token()),
            token if !token.bytes().all(|byte| byte.is_ascii_graphic()) => Err(faults::bad_token(source)),
            token => {
                Ok(Rc::new(Self { token: token.to_owned(), authorization: Some(["token ", token].concat().into()) }))
            }
        }
    }
}

/// The options that a client and a wait both take.
#[derive(Clone)]
pub struct GateDefaults {
    pub required_contexts: Vec<String>,
    pub ignore_contexts: Vec<String>,
    pub accept_skipped: bool,
    pub settle_ms: f64,
}

impl GateDefaults {
    pub const KEYS: &[&str] = &["requiredContexts", "ignoreContexts", "acceptSkipped", "settleMs"];

    pub fn overridden_by(&self, options: &Input) -> Result<Self> {
        let required = options.option("requiredContexts", Input::names)?;
        let ignored = options.option("ignoreContexts", Input::substrings)?;
        Ok(Self {
            required_contexts: required.unwrap_or_else(|| self.required_contexts.clone()),
            ignore_contexts: ignored.unwrap_or_else(|| self.ignore_contexts.clone()),
            accept_skipped: options.option("acceptSkipped", Input::boolean)?.unwrap_or(self.accept_skipped),
            settle_ms: options.option("settleMs", Input::duration_ms)?.unwrap_or(self.settle_ms),
        })
    }
}

/// A value that the environment can give. A bad one rejects calls rather than the client's creation, which may be
/// an import. `None` while nothing has given it.
type Deferred<T> = Option<Result<Rc<T>>>;

pub struct Settings {
    base: Deferred<Base>,
    repository: Deferred<Repository>,
    token: Deferred<Credential>,
    default_token: Deferred<Credential>,
    pub locale: Locale,
    pub retries: u32,
    pub backoff: Backoff,
    pub jitter: bool,
    pub retry_statuses: Vec<u16>,
    pub recover_writes: bool,
    pub request_timeout_ms: f64,
    pub max_response_bytes: u64,
    pub max_concurrency: u64,
    pub user_agent: JsValue,
    pub gate: GateDefaults,
}

struct Layers {
    options: Input,
    defaults: Input,
}

impl Layers {
    fn given(&self, key: &'static str) -> Result<Input> {
        let option = self.options.field(key)?;
        if option.is_given() { Ok(option) } else { self.defaults.field(key) }
    }

    fn read<T>(&self, key: &'static str, read: fn(&Input) -> Result<T>) -> Result<Option<T>> {
        self.given(key)?.optional(read)
    }

    /// A blank option does not fall back: it is `missing`.
    fn read_around<T>(
        &self,
        key: &'static str,
        found: Option<Found>,
        missing: fn() -> Error,
        read: fn(&Input) -> Result<Rc<T>>,
    ) -> Result<Deferred<T>> {
        let unless_blank = |input: &Input| {
            let is_blank = input.exact_text().is_ok_and(|text| text.trim().is_empty());
            if is_blank { Ok(None) } else { read(input).map(Some) }
        };
        let default = self.defaults.field(key)?.optional(unless_blank)?.flatten();
        let option = self.options.field(key)?.optional(unless_blank)?;
        let option = option.map(|option| option.ok_or_else(missing));
        Ok(option.or_else(|| found.map(|found| read(&variable(found)))).or(default.map(Ok)))
    }

    fn locale(&self, variables: &JsValue) -> Result<Locale> {
        // A bad value in the environment is passed over, since refusing it would hide the error that it was set to read.
        let from_env = || locale(&variable(config::locale(&|name| env_in(variables, name))?)).ok();
        let default = self.defaults.option("locale", locale)?;
        Ok(self.options.option("locale", locale)?.or_else(from_env).or(default).unwrap_or_default())
    }

    /// These two are numbers and nothing else, and one message shows both.
    fn retry_policy(&self) -> Result<(u32, Backoff)> {
        let or_default = |key, default: u32| -> Result<Input> {
            let input = self.given(key)?;
            Ok(if input.is_given() { input } else { Input::new(default.into(), key, Source::Option) })
        };
        let (retries, backoff_ms) = (or_default("retries", 3)?, or_default("backoffMs", 300)?);
        let usable = |input: &Input| input.value.as_f64().filter(|number| number.is_finite() && *number >= 0.0);
        match (usable(&retries), usable(&backoff_ms)) {
            (Some(retries), Some(base_ms)) if retries.fract() == 0.0 => Ok((retries as u32, Backoff { base_ms })),
            _ => Err(faults::invalid_retry(retries.describe(), backoff_ms.describe())),
        }
    }

    fn settings(&self, locale: Locale, env: Env, hooks: &Hooks) -> Result<Settings> {
        for layer in [&self.options, &self.defaults] {
            layer.refuse_other_keys(&[KEYS, CALLBACKS, GateDefaults::KEYS])?;
        }
        let (retries, backoff) = self.retry_policy()?;
        for key in CALLBACKS {
            value::set(hooks, key, &self.read(key, Input::function)?.into());
        }
        let signal = self.read("signal", |input| input.signal().map(|_| input.value.clone()))?;
        value::set(hooks, "signal", &signal.into());
        let gate = GateDefaults {
            required_contexts: Vec::new(),
            ignore_contexts: Vec::new(),
            accept_skipped: false,
            settle_ms: 30_000.0,
        };
        Ok(Settings {
            base: self.read_around("base", config::base(env), faults::no_base, base)?,
            repository: self.read_around(
                "repository",
                config::repository(env),
                faults::no_repository,
                Input::repository,
            )?,
            token: self.options.option("token", token)?,
            default_token: self.defaults.option("token", token)?,
            locale,
            retries,
            backoff,
            jitter: self.read("jitter", Input::boolean)?.unwrap_or(true),
            retry_statuses: self.read("retryStatuses", statuses)?.unwrap_or_else(|| vec![502, 503, 504]),
            recover_writes: self.read("recoverWrites", Input::boolean)?.unwrap_or(false),
            request_timeout_ms: self.read("requestTimeoutMs", positive_duration)?.unwrap_or(60_000.0),
            max_response_bytes: self.read("maxResponseBytes", Input::limit)?.unwrap_or(128 << 20),
            max_concurrency: self.read("maxConcurrency", Input::limit)?.unwrap_or(32),
            user_agent: self.read("userAgent", Input::header_text)?.as_deref().unwrap_or(USER_AGENT).into(),
            gate: gate.overridden_by(&self.defaults)?.overridden_by(&self.options)?,
        })
    }
}

impl Settings {
    /// `variables` is the environment at the client's creation. Callbacks go into `hooks`.
    /// A refusal comes with the language to put it in.
    pub fn new(
        options: JsValue,
        defaults: JsValue,
        variables: &JsValue,
        hooks: &Hooks,
    ) -> std::result::Result<Self, (Error, Locale)> {
        let layers = Layers {
            options: Input::new(options, "options", Source::Option),
            defaults: Input::new(defaults, "defaults", Source::Option),
        };
        let locale = layers.locale(variables).map_err(|error| (error, Locale::default()))?;
        layers.settings(locale, &|variable| env_in(variables, variable), hooks).map_err(|error| (error, locale))
    }

    /// What was missing at creation is looked for again, since scripts load `.env` after their imports.
    pub fn base(&self) -> Result<Rc<Base>> {
        self.base.clone().unwrap_or_else(|| base(&variable(config::base(&env).ok_or_else(faults::no_base)?)))
    }

    pub fn repository(&self) -> Result<Rc<Repository>> {
        let late = || variable(config::repository(&env).ok_or_else(faults::no_repository)?).repository();
        self.repository.clone().unwrap_or_else(late)
    }

    /// The environment is read at each call, so a token set after the import is seen.
    pub fn credential(&self) -> Result<Rc<Credential>> {
        if let Some(token) = &self.token {
            return token.clone();
        }
        match config::token(&env) {
            Some(found) if config::is_githubs_own(&found) => Err(faults::github_token()),
            Some(found) => Credential::new(&found.value, found.variable),
            None => self.default_token.clone().unwrap_or_else(|| Err(faults::no_token())),
        }
    }
}

impl Input {
    pub fn repository(&self) -> Result<Rc<Repository>> {
        // A clone URL pasted here may carry a password.
        let text = self.exact_text().ok().filter(|text| !text.contains(':'));
        let parsed = text.and_then(|text| Repository::parse(&text));
        parsed.map(Rc::new).ok_or_else(|| self.refuse_unquoted(expected::repository))
    }
}

fn variable(found: Found) -> Input {
    Input::new(found.value.into(), found.variable, Source::Environment)
}

/// A region, as in `en-US`, changes nothing.
fn locale(input: &Input) -> Result<Locale> {
    match input.trimmed_text()?.to_ascii_lowercase().split(['-', '_']).next() {
        Some("en") => Ok(Locale::English),
        Some("pt") => Ok(Locale::Portuguese),
        _ => Err(input.invalid(expected::one_of("pt-BR, en"), Some(input.describe()))),
    }
}

fn token(input: &Input) -> Result<Result<Rc<Credential>>> {
    if input.value == JsValue::FALSE {
        return Ok(Ok(Rc::default()));
    }
    Ok(Credential::new(&input.exact_text().map_err(|_| input.refuse_unquoted(expected::token))?, "token"))
}

fn base(input: &Input) -> Result<Rc<Base>> {
    let address = input.trimmed_text().ok().and_then(|text| Address::parse(&text, None));
    let address =
        address.filter(|address| address.is_plain_http() && !address.has_fragment && address.query.is_empty());
    let Address { origin, path, .. } = address.ok_or_else(|| input.refuse_unquoted(expected::base_url))?;
    Ok(Rc::new(Base { url: [&origin, path.trim_end_matches('/')].concat(), origin }))
}

fn statuses(input: &Input) -> Result<Vec<u16>> {
    if !value::is_array(&input.value) {
        return Err(input.refuse(expected::statuses));
    }
    let is_error_status = |status: f64| status.fract() == 0.0 && (400.0..600.0).contains(&status);
    input.items()?.iter().map(|item| Ok(item.number(expected::statuses, is_error_status)? as u16)).collect()
}

fn positive_duration(input: &Input) -> Result<f64> {
    input.number(expected::positive_duration, |ms| ms > 0.0)
}
