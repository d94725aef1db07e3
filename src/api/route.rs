//! Reading the route that `request`, `paginate` and `iterate` are given.

use crate::{
    client::{Call, Request},
    error::{Result, expected},
    host::globals::Address,
    input::Input,
    routes::{self, lists},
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
    let text = route.address()?;
    let named = text.split_once(' ').and_then(|(start, rest)| {
        Some((*HTTP_METHODS.iter().find(|method| method.eq_ignore_ascii_case(start))?, rest.trim_start()))
    });
    if named.zip(method).is_some_and(|((named, _), method)| named != method) {
        return Err(options.field("method")?.refuse(expected::route_method));
    }
    let (method, path) = named.unwrap_or((method.unwrap_or("GET"), &text));
    let mut request = Request { resend: Resend::IfAbsent, ..Request::new(method, String::new()) };

    let mut local = None;
    if !path.starts_with('/') && path.contains("://") {
        let base = &call.base;
        let address =
            Address::parse(path, None).filter(|address| address.origin == base.origin && address.is_plain_http());
        let address = address
            .filter(|_| request.is_read())
            .ok_or_else(|| route.invalid(expected::own_origin(&base.origin), None))?;
        let whole = [address.origin.as_str(), &address.path].concat();
        let under_base = whole.strip_prefix(&base.url).filter(|rest| rest.starts_with('/'));
        request.is_outside_api = under_base.is_none();
        local = Some([under_base.unwrap_or(&address.path), &address.query].concat());
    }
    (request.path, request.query) = fill(call, local.as_deref().unwrap_or(path), route, &options.field("params")?)?;
    if let Some(mut query) = options.option("query", Input::query)? {
        lists::listing(routes::find(method, &request.path)).joined.iter().for_each(|key| query.join(key));
        request.query.0.extend(query.0);
    }
    request.headers = options.option("headers", Input::headers)?.unwrap_or_default();
    Ok(request)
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
