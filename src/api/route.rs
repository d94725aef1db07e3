//! Reading the route that `request`, `paginate` and `iterate` are given.

use super::name_filter::NameFilter;
use crate::{
    client::{Call, Request},
    error::{Error, Result, expected},
    host::globals::Address,
    input::Input,
    rules::{
        attempts::Resend,
        url::{self, BadPath},
    },
};

/// The options that [`target`] reads.
pub const KEYS: &[&str] = &["params", "query", "headers"];

pub const HTTP_METHODS: &[&str] = &["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

/// Reads `'PATCH /issues/{index}'`, a bare path or a URL, with the options that all three methods share.
pub fn target(call: &Call, route: &Input, options: &Input, method: Option<&'static str>) -> Result<Request> {
    let (request, other_origin) = target_anywhere(call, route, options, method)?;
    if other_origin.is_some() { Err(not_ours(call, route)) } else { Ok(request) }
}

/// Also gives a URL's origin if that is not the base's. Such a request needs [`through_base`].
pub fn target_anywhere(
    call: &Call,
    route: &Input,
    options: &Input,
    method: Option<&'static str>,
) -> Result<(Request, Option<String>)> {
    let text = route.address()?;
    let named = text.split_once(' ').and_then(|(start, rest)| {
        Some((*HTTP_METHODS.iter().find(|method| method.eq_ignore_ascii_case(start))?, rest.trim_start()))
    });
    if named.zip(method).is_some_and(|((named, _), method)| named != method) {
        return Err(options.field("method")?.refuse(expected::route_method));
    }
    let (method, path) = named.unwrap_or((method.unwrap_or("GET"), &text));
    let mut request = Request { resend: Resend::IfAbsent, ..Request::new(method, String::new()) };

    let (mut local, mut other_origin) = (None, None);
    if !path.starts_with('/') && path.contains("://") {
        let address = Address::parse(path, None).filter(|address| address.is_plain_http() && request.is_read());
        let Address { origin, path, query, .. } = address.ok_or_else(|| not_ours(call, route))?;
        if origin == call.base.origin {
            point_at(call, &mut request, &(origin + &path));
        } else {
            (request.path, other_origin) = (path, Some(origin));
        }
        local = Some([request.path.as_str(), &query].concat());
    }
    (request.path, request.query) = fill(call, local.as_deref().unwrap_or(path), route, &options.field("params")?)?;
    request.query.0.extend(options.option("query", Input::query)?.unwrap_or_default().0);
    if let Some(filter) = NameFilter::of(&request) {
        filter.rewrite(&mut request);
    }
    // With no ref, the server reads `docs/a.md` as the file `a.md` of a branch named `docs`, if there is one.
    if path.ends_with("/raw/{filepath}") || path.ends_with("/media/{filepath}") {
        request.query.0.retain(|(key, value)| key != "ref" || !value.trim().is_empty());
        if request.query.get("ref").is_none() {
            request.query.push("ref", "HEAD");
        }
    }
    request.headers = options.option("headers", Input::headers)?.unwrap_or_default();
    Ok((request, other_origin))
}

/// Replies name the server by its public address, while a job's `base` is often an internal one.
/// A URL under the public root is pointed at the base, so the token still goes nowhere else.
pub async fn through_base(call: &Call, route: &Input, origin: &str, request: &mut Request) -> Result<()> {
    let (root, url) = (public_root(call).await?, [origin, &request.path].concat());
    let rest = root.and_then(|root| url.strip_prefix(&root)).filter(|rest| rest.starts_with('/'));
    let (rest, base_root) = rest.zip(call.base.url.strip_suffix("/api/v1")).ok_or_else(|| not_ours(call, route))?;
    point_at(call, request, &[base_root, rest].concat());
    Ok(())
}

/// No route tells it, but any repository's address starts with it.
async fn public_root(call: &Call) -> Result<Option<String>> {
    let search = || (Request::get("/repos/search".to_owned()).with("limit", "1"), "data.0.html_url");
    let (request, field) = call.path("").map_or_else(|_| search(), |own| (Request::get(own), "html_url"));
    let url = call.read_if_allowed(request).await?.and_then(|reply| Address::parse(&reply.text(field)?, None));
    Ok(url.and_then(|url| Some([&url.origin, url.path.rsplitn(3, '/').nth(2)?].concat())))
}

/// `url` is on the base's origin.
fn point_at(call: &Call, request: &mut Request, url: &str) {
    let in_api = url.strip_prefix(&call.base.url).filter(|rest| rest.starts_with('/'));
    request.is_outside_api = in_api.is_none();
    request.path = in_api.or_else(|| url.strip_prefix(&call.base.origin)).unwrap_or_default().to_owned();
}

fn not_ours(call: &Call, route: &Input) -> Error {
    route.invalid(expected::own_origin(&call.base.origin), None)
}

fn fill(call: &Call, template: &str, route: &Input, params: &Input) -> Result<(String, url::Query)> {
    let values = params.optional(Input::params)?.unwrap_or_default();
    let (mut is_used, mut repository_error) = (vec![false; values.len()], None);
    let filled =
        url::fill(template, &mut |name| match values.iter().zip(&mut is_used).find(|((key, _), _)| key == name) {
            Some(((_, value), is_used)) => {
                *is_used = true;
                Some(value.clone())
            }
            None if matches!(name, "owner" | "repo") => {
                let own = call.repository().map_err(|error| repository_error = Some(error)).ok()?;
                Some(if name == "owner" { &own.owner } else { &own.name }.clone())
            }
            None => None,
        });
    match filled {
        Err(BadPath::Unfilled(name)) => {
            Err(repository_error.unwrap_or_else(|| params.invalid(expected::param(&name), None)))
        }
        // A misspelt `owner` would otherwise send the request to the client's own repository.
        Ok((path, query)) if !path.is_empty() => match values.iter().zip(is_used).find(|(_, is_used)| !is_used) {
            Some(((name, _), _)) => Err(params.invalid(expected::placeholder(), Some(name.as_str().into()))),
            None => Ok((path, query)),
        },
        _ => Err(route.refuse_unquoted(expected::api_path)),
    }
}
