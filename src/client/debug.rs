//! With `NODE_DEBUG=forgejo-api`, a line on stderr for each attempt.

use super::{Body, Call, Reply, Request};
use crate::{
    error::{Code, Result},
    host::{console, globals::env},
    routes,
    rules::{
        glob::Glob,
        secrets,
        text::{first_chars, one_line, redact},
    },
};

const SHOWN_CHARS: usize = 200;

/// As for Node's own sections, the variable is read once, and holds patterns in any letter case.
pub fn is_on() -> bool {
    thread_local!(static IS_ON: bool = env("NODE_DEBUG").is_some_and(|sections| {
        sections.to_ascii_lowercase().split(',').any(|section| Glob::new(section.trim()).matches("forgejo-api"))
    }));
    IS_ON.with(|is_on| *is_on)
}

pub fn print(call: &Call, request: &Request, result: &Result<Reply>, ms: f64) {
    let Request { method, path, query, .. } = request;
    let query = if query.0.is_empty() { String::new() } else { ["?", &secrets::masked(query)].concat() };
    let end = match result.as_ref().map(Reply::status) {
        Ok(status) => status.unwrap_or_default().to_string(),
        Err(error) if error.code == Code::Http => error.status.unwrap_or_default().to_string(),
        Err(error) => call.render(&error.summary),
    };
    let line = format!("[forgejo-api] {method} {path}{query} → {end} {}ms{}", ms as u64, body(call, request));
    console::error(&one_line(&secrets::without_token(&line, &call.credential.token)));
}

fn body(call: &Call, request: &Request) -> String {
    let Body::Json(text) = &request.body else { return String::new() };
    // The token goes before the text is cut, or half of it could stay.
    let json = redact(&text.as_string().unwrap_or_default(), &call.credential.token);
    let (start, route) = (first_chars(&json, SHOWN_CHARS), routes::find(request.method, &request.path));
    if !secrets::may_show_body(route.map(|route| route.template), start) {
        return " ***".to_owned();
    }
    [" ", start, if start.len() < json.len() { "…" } else { "" }].concat()
}
