//! A client's settings. Precedence: `createApi` option, environment, site default, built-in default.

use super::Input;
use crate::{
    error::{Expected, Fault, Result, Source},
    host::{
        globals::{Address, env, env_in},
        signal::Signal,
        value,
    },
    rules::{
        backoff::Backoff,
        config::{self, Found},
        text::fits_header,
        url::Repository,
    },
};
use std::rc::Rc;
use wasm_bindgen::JsValue;

const USER_AGENT: &str = concat!("forgejo-api-wasm/", env!("CARGO_PKG_VERSION"));

/// A missing or bad value that rejects calls rather than the client's creation, which may be an import.
type Deferred<T> = std::result::Result<T, Fault>;

pub struct Base {
    pub origin: String,
    /// With no trailing slash.
    pub url: String,
}

pub struct Credential {
    pub token: String,
    pub authorization: JsValue,
}

impl Credential {
    fn new(token: &str, source: &'static str) -> Deferred<Rc<Self>> {
        match token.trim() {
            "" => Err(Fault::NoToken),
            token if !token.bytes().all(|byte| byte.is_ascii_graphic()) => Err(Fault::BadToken(source)),
            token => {
                Ok(Rc::new(Self { token: token.to_owned(), authorization: format!("token {token}").into() }))
            }
        }
    }
}

pub struct Settings {
    pub base: Deferred<Rc<Base>>,
    pub repository: Deferred<Repository>,
    token: Option<Deferred<Rc<Credential>>>,
    site_token: Option<Deferred<Rc<Credential>>>,
    pub fetch: Option<JsValue>,
    pub retries: u32,
    pub backoff: Backoff,
    pub jitter: bool,
    pub sleep: Option<JsValue>,
    pub retry_statuses: Vec<u16>,
    pub request_timeout_ms: f64,
    pub max_response_bytes: u64,
    pub signal: Option<Signal>,
    pub on_retry: Option<JsValue>,
    pub user_agent: JsValue,
    pub required_contexts: Vec<String>,
    pub ignore_contexts: Vec<String>,
}

struct Layers {
    options: Input,
    site: Input,
}

impl Layers {
    fn given(&self, key: &'static str) -> Result<Input> {
        let option = self.options.field(key)?;
        if option.is_given() { Ok(option) } else { self.site.field(key) }
    }

    fn read<T>(&self, key: &'static str, read: fn(&Input) -> Result<T>) -> Result<Option<T>> {
        self.given(key)?.optional(read)
    }

    /// For a setting that the environment can give. Blank counts as missing, with no falling back.
    fn read_around<T>(
        &self,
        key: &'static str,
        found: Option<Found>,
        missing: Fault,
        read: fn(&Input) -> Result<T>,
    ) -> Result<Deferred<T>> {
        let unless_blank = |input: &Input| {
            if input.text().is_ok_and(|text| text.trim().is_empty()) {
                Ok(None)
            } else {
                read(input).map(Some)
            }
        };
        let site = self.site.field(key)?.optional(unless_blank)?;
        Ok(match (self.options.field(key)?.optional(unless_blank)?, found) {
            (None, Some(Found { variable, value })) => {
                read(&Input::new(value.into(), variable, Source::Environment))
                    .map_err(|error| error.fault.clone())
            }
            (option, _) => option.or(site).flatten().ok_or(missing),
        })
    }

    /// These two are numbers and nothing else, and one message shows both.
    fn retry_policy(&self) -> Result<(u32, Backoff)> {
        let or_default = |key, default: u32| -> Result<Input> {
            let input = self.given(key)?;
            Ok(if input.is_given() { input } else { Input::new(default.into(), key, Source::Option) })
        };
        let (retries, backoff_ms) = (or_default("retries", 3)?, or_default("backoffMs", 300)?);
        let usable =
            |input: &Input| input.value.as_f64().filter(|number| number.is_finite() && *number >= 0.0);
        match (usable(&retries), usable(&backoff_ms)) {
            (Some(retries), Some(base_ms)) if retries.fract() == 0.0 => {
                Ok((retries as u32, Backoff { base_ms }))
            }
            _ => {
                Err(Fault::InvalidRetry { retries: retries.describe(), backoff_ms: backoff_ms.describe() }
                    .into())
            }
        }
    }
}

impl Settings {
    /// `variables` is the environment that fixes the base and the repository.
    pub fn new(options: JsValue, site_defaults: JsValue, variables: &JsValue) -> Result<Self> {
        let env = |variable| env_in(variables, variable);
        let layers = Layers {
            options: Input::new(options, "options", Source::Option),
            site: Input::new(site_defaults, "defaults", Source::Option),
        };
        let (retries, backoff) = layers.retry_policy()?;
        Ok(Self {
            base: layers.read_around("base", config::base(&env), Fault::NoBase, base)?,
            repository: layers.read_around(
                "repository",
                config::repository(&env),
                Fault::NoRepository,
                repository,
            )?,
            token: layers.options.field("token")?.optional(token)?,
            site_token: layers.site.field("token")?.optional(token)?,
            fetch: layers.read("fetchImpl", Input::function)?,
            retries,
            backoff,
            jitter: layers.read("jitter", Input::boolean)?.unwrap_or(true),
            sleep: layers.read("sleepImpl", Input::function)?,
            retry_statuses: layers.read("retryStatuses", statuses)?.unwrap_or_else(|| vec![502, 503, 504]),
            request_timeout_ms: layers.read("requestTimeoutMs", positive_duration)?.unwrap_or(60_000.0),
            max_response_bytes: layers.read("maxResponseBytes", Input::limit)?.unwrap_or(128 << 20),
            signal: layers.read("signal", Input::signal)?,
            on_retry: layers.read("onRetry", Input::function)?,
            user_agent: layers.read("userAgent", header_text)?.as_deref().unwrap_or(USER_AGENT).into(),
            required_contexts: layers.read("requiredContexts", Input::names)?.unwrap_or_default(),
            ignore_contexts: layers.read("ignoreContexts", Input::substrings)?.unwrap_or_default(),
        })
    }

    /// The environment is read at each call, so a token set after the import is seen.
    pub fn credential(&self) -> Deferred<Rc<Credential>> {
        if let Some(token) = &self.token {
            return token.clone();
        }
        match config::token(&env) {
            Some(found) if config::is_githubs_own(&found) => Err(Fault::GithubToken),
            Some(found) => Credential::new(&found.value, found.variable),
            None => self.site_token.clone().unwrap_or(Err(Fault::NoToken)),
        }
    }
}

fn token(input: &Input) -> Result<Deferred<Rc<Credential>>> {
    Ok(Credential::new(&input.text().map_err(|_| input.refuse_unquoted(Expected::Text))?, "token"))
}

fn base(input: &Input) -> Result<Rc<Base>> {
    let address = input.text().ok().and_then(|text| Address::parse(text.trim(), None)).filter(|address| {
        let is_http = address.origin.starts_with("http://") || address.origin.starts_with("https://");
        is_http && !address.has_credentials && !address.has_fragment && address.query.is_empty()
    });
    let Address { origin, path, .. } = address.ok_or_else(|| input.refuse_unquoted(Expected::BaseUrl))?;
    Ok(Rc::new(Base { url: [&origin, path.trim_end_matches('/')].concat(), origin }))
}

fn repository(input: &Input) -> Result<Repository> {
    // A clone URL pasted here may carry a password.
    let parsed =
        input.text().ok().filter(|text| !text.contains(':')).and_then(|text| Repository::parse(&text));
    parsed.ok_or_else(|| input.refuse_unquoted(Expected::Repository))
}

fn statuses(input: &Input) -> Result<Vec<u16>> {
    if !value::is_array(&input.value) {
        return Err(input.refuse(Expected::Statuses));
    }
    let is_error_status = |status: f64| status.fract() == 0.0 && (400.0..600.0).contains(&status);
    input.items()?.iter().map(|item| Ok(item.number(Expected::Statuses, is_error_status)? as u16)).collect()
}

fn positive_duration(input: &Input) -> Result<f64> {
    input.number(Expected::PositiveDuration, |ms| ms > 0.0)
}

fn header_text(input: &Input) -> Result<String> {
    input.name().ok().filter(|text| fits_header(text)).ok_or_else(|| input.refuse(Expected::HeaderText))
}
