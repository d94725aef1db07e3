//! What a write said, in its body or else in its path.

use crate::{
    client::Request,
    host::json::Json,
    routes::Route,
    rules::{route, url},
};
use std::cell::OnceCell;

pub struct Sent<'a> {
    pub request: &'a Request,
    template: &'static str,
    facts: OnceCell<Json>,
}

impl<'a> Sent<'a> {
    pub fn new(request: &'a Request, route: Option<Route>) -> Self {
        Self { request, template: route.map_or("", |route| route.template), facts: OnceCell::new() }
    }

    /// The body's fields.
    pub fn facts(&self) -> &Json {
        self.facts.get_or_init(|| self.request.facts())
    }

    /// The value of one of the path's placeholders.
    pub fn param(&self, wanted: &str) -> Option<String> {
        let mut found = None;
        route::fit(self.template, &self.request.path, &mut |name, value| {
            if name == wanted {
                found = Some(url::decode(value));
            }
        });
        found
    }

    /// The first of `names`, separated by `|`, that is given and not empty.
    pub fn text(&self, names: &str) -> Option<String> {
        let given = |name| self.facts().text(name).filter(|text| !text.is_empty()).or_else(|| self.param(name));
        names.split('|').find_map(given)
    }

    pub fn repository(&self) -> &str {
        url::repository_of(&self.request.path).unwrap_or_default()
    }
}
