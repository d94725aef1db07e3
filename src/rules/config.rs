//! What the environment says about the server, the repository and the token.

use super::{own_status::Job, text::strip_ignoring_case};

/// Reads one environment variable.
pub type Env<'a> = &'a dyn Fn(&'static str) -> Option<String>;

/// A value, and the variable that held it.
#[derive(Debug, PartialEq, Eq)]
pub struct Found {
    pub variable: &'static str,
    pub value: String,
}

const GITHUB_TOKEN_PREFIXES: [&str; 5] = ["ghp_", "ghs_", "gho_", "ghu_", "github_pat_"];

fn non_empty(env: Env, variable: &'static str) -> Option<Found> {
    let value = env(variable)?.trim().to_owned();
    (!value.is_empty()).then_some(Found { variable, value })
}

fn first_non_empty(env: Env, variables: [&'static str; 2]) -> Option<Found> {
    variables.into_iter().find_map(|variable| non_empty(env, variable))
}

/// GitHub Actions sets the same variables, and our token must not go there.
fn is_github(url: &str) -> bool {
    let authority = url.split('/').nth(2).unwrap_or_default();
    let host = authority.split(':').next().unwrap_or_default().trim_end_matches('.').to_ascii_lowercase();
    host == "github.com" || host.ends_with(".github.com")
}

pub fn base(env: Env) -> Option<Found> {
    [("FORGEJO_API_URL", ""), ("FORGEJO_SERVER_URL", "/api/v1"), ("GITHUB_SERVER_URL", "/api/v1")].into_iter().find_map(
        |(variable, suffix)| {
            let found = non_empty(env, variable).filter(|found| !is_github(&found.value))?;
            Some(Found { variable, value: [found.value.trim_end_matches('/'), suffix].concat() })
        },
    )
}

pub fn repository(env: Env) -> Option<Found> {
    first_non_empty(env, ["FORGEJO_REPOSITORY", "GITHUB_REPOSITORY"])
}

pub fn locale(env: Env) -> Option<Found> {
    non_empty(env, "FORGEJO_API_LOCALE")
}

/// The first variable that is set wins even if empty: a missing secret must not become another identity.
pub fn token(env: Env) -> Option<Found> {
    ["FORGEJO_API_TOKEN", "GITHUB_TOKEN"]
        .into_iter()
        .find_map(|variable| Some(Found { variable, value: env(variable)?.trim().to_owned() }))
}

pub fn is_githubs_own(token: &Found) -> bool {
    token.variable == "GITHUB_TOKEN"
        && GITHUB_TOKEN_PREFIXES.iter().any(|prefix| bare_token(&token.value).starts_with(prefix))
}

/// As people paste it: in quotes, or with the header's scheme before it.
pub fn bare_token(pasted: &str) -> &str {
    fn unquote(text: &str) -> &str {
        let text = text.trim();
        ['"', '\''].iter().find_map(|quote| text.strip_prefix(*quote)?.strip_suffix(*quote)).unwrap_or(text).trim()
    }
    let token = unquote(pasted);
    let after_scheme = ["token ", "bearer "].iter().find_map(|scheme| strip_ignoring_case(token, scheme));
    after_scheme.map_or(token, unquote)
}

/// The Actions job that this process runs in. `repository` stands in when the environment names none.
pub fn job(env: Env, repository: &str) -> Job {
    let value = |variables| first_non_empty(env, variables).map(|found| found.value);
    let workflow = value(["FORGEJO_WORKFLOW", "GITHUB_WORKFLOW"]).unwrap_or_default();
    let repository = self::repository(env).map_or_else(|| repository.to_owned(), |found| found.value);
    Job {
        // A workflow with no name posts `/ job (event)`.
        context_prefix: value(["FORGEJO_JOB", "GITHUB_JOB"])
            .map(|job| format!("{workflow} / {job} (").trim_start().to_owned()),
        run: value(["FORGEJO_RUN_NUMBER", "GITHUB_RUN_NUMBER"]).map(|number| (repository, number)),
    }
}
