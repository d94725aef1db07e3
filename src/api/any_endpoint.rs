//! `request`, `paginate` and `iterate`: the whole API, through the same transport as the named methods.

use crate::{
    client::{Call, Request, download, pages::Cursor, upload},
    error::{Result, expected, faults},
    host::{bytes, globals::Address, json::Json, signal::Signal, value},
    input::{Args, Input},
    routes::{self, Format, lists},
    rules::{
        attempts::Resend,
        paging::Window,
        url::{self, BadPath},
    },
};
use wasm_bindgen::JsValue;

methods! { "request" => request, "paginate" => paginate, "iterate" => iterate }

const HTTP_METHODS: &[&str] = &["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

/// Reads `'PATCH /issues/{index}'`, a bare path or a URL, with the options that all three methods share.
fn target(call: &Call, route: &Input, options: &Input, method: Option<&'static str>) -> Result<Request> {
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

async fn request(call: &Call, args: &Args) -> Result<JsValue> {
    let options = args.at(1, "options");
    let method = options.option("method", |method| method.choice(HTTP_METHODS))?;
    let mut request = target(call, &args.at(0, "path"), &options, method)?;
    let route = routes::find(request.method, &request.path).filter(|_| !request.is_outside_api);
    let body = options.field("body")?;
    if body.is_given() && request.is_read() {
        return Err(body.refuse(expected::no_body));
    } else if body.is_given() || route.is_some_and(|route| route.body() == Format::Multipart) {
        upload::attach(&mut request, &body, route.map(|route| route.body()))?;
    }
    let usual = match route.map(|route| route.reply()) {
        _ if request.method == "HEAD" => "json",
        Some(Format::Text) => "text",
        Some(Format::Bytes) => "bytes",
        _ if request.is_outside_api => "bytes",
        _ => "json",
    };
    let form = options.option("as", |form| form.choice(&["json", "text", "bytes", "stream"]))?.unwrap_or(usual);
    let with_own_retries = options.option("retries", Input::count)?.map(|retries| call.with_retries(retries));
    let (call, signal) = (with_own_retries.as_ref().unwrap_or(call), options.option("signal", Input::signal)?);

    upload::load(&mut request.body, &body).await?;

    let work = match form {
        "json" => call.send_raw(request),
        "stream" => Box::pin(download::streamed(call, request, signal.clone())),
        _ => Box::pin(async move {
            let path = request.path.clone();
            let array = download::whole(call, request).await?;
            if form == "bytes" {
                Ok(array)
            } else {
                bytes::array_to_text(&array).ok_or_else(|| faults::not_text(&path, "as"))
            }
        }),
    };
    Signal::guard(signal.as_ref(), work).await
}

fn list(call: &Call, args: &Args) -> Result<(Cursor<'static, Json>, u64, Option<Signal>)> {
    let (route, options) = (args.at(0, "path"), args.at(1, "options"));
    let mut request = target(call, &route, &options, None)?;
    if request.method != "GET" || request.is_outside_api {
        return Err(route.refuse_unquoted(expected::list_route));
    } else if request.query.0.iter().any(|(key, page)| key == "page" && page != "1") {
        return Err(options.field("query")?.refuse(expected::no_page));
    }
    // The page size changes no result, and the pager has to choose it.
    request.query.0.retain(|(key, _)| !matches!(key.as_str(), "page" | "limit" | "per_page"));
    let take = options.option("limit", Input::limit)?.unwrap_or(u64::MAX);
    Ok((Cursor::raw(call, request), take, options.option("signal", Input::signal)?))
}

fn to_array(items: Vec<Json>) -> JsValue {
    value::array(items.into_iter().map(|item| item.0))
}

async fn paginate(call: &Call, args: &Args) -> Result<JsValue> {
    let (cursor, take, signal) = list(call, args)?;
    Signal::guard(signal.as_ref(), Box::pin(async { cursor.whole(Window::first(take)).await.map(to_array) })).await
}

/// A stream of pages, which the entry module flattens.
async fn iterate(call: &Call, args: &Args) -> Result<JsValue> {
    let (cursor, take, signal) = list(call, args)?;
    call.readable(signal, (cursor, take, None), |(cursor, left, held), sink| {
        Box::pin(async {
            while *left > 0
                && let Some(mut items) = cursor.next(Window::first(*left)).await?
            {
                items.truncate((*left).try_into().unwrap_or(usize::MAX));
                *left -= items.len() as u64;
                items.splice(..0, held.take());
                // The next page is found by this one's last row, so the loop must not get to remove that row first.
                *held = items.pop_if(|_| cursor.has_moved());
                if !items.is_empty() {
                    sink.push(&to_array(items));
                    return Ok(());
                }
            }
            if let Some(item) = held.take() {
                sink.push(&value::array([item.0]));
            }
            sink.close();
            Ok(())
        })
    })
}
