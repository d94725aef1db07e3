//! The API's operations, generated from its description into `operations.txt`, and what we know of them besides.
//!
//! In the tables that we keep, `R` stands for `/repos/{owner}/{repo}`.

pub mod lists;
pub mod writes;

use crate::rules::route;

const REPOSITORY: &str = "/repos/{owner}/{repo}";
const DESCRIBED: &str = include_str!("operations.txt");
/// Served by Gitea or a later Forgejo, and not JSON.
const UNDESCRIBED: &str = "\
GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs reply:text
GET /repos/{owner}/{repo}/actions/runs/{run_id}/logs reply:bytes";

/// What a body is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Text,
    Bytes,
    Multipart,
}

#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub method: &'static str,
    pub template: &'static str,
    tags: &'static str,
    /// These two rule out most routes without reading their templates.
    segments: usize,
    last_literal: &'static str,
}

pub fn all() -> impl Iterator<Item = Route> {
    DESCRIBED.lines().chain(UNDESCRIBED.lines()).filter_map(|line| {
        let (method, rest) = line.split_once(' ')?;
        let (template, tags) = rest.split_once(' ').unwrap_or((rest, ""));
        let last = template.rsplit('/').next().filter(|last| !last.starts_with('{'));
        Some(Route { method, template, tags, segments: count_segments(template), last_literal: last.unwrap_or("") })
    })
}

fn count_segments(path: &str) -> usize {
    path.bytes().filter(|byte| *byte == b'/').count()
}

/// The operation that serves this encoded path.
pub fn find(method: &str, path: &str) -> Option<Route> {
    thread_local!(static ROUTES: Vec<Route> = all().collect());
    let method = if method == "HEAD" { "GET" } else { method };
    let segments = count_segments(path);
    let may_fit = |route: &&Route| {
        if route.last_literal.is_empty() {
            route.segments <= segments && route.method == method
        } else {
            route.segments == segments && route.method == method && path.ends_with(route.last_literal)
        }
    };
    ROUTES.with(|routes| {
        let ranked = |route: &Route| Some((route::fit(route.template, path, &mut |_, _| {})?, *route));
        routes.iter().filter(may_fit).filter_map(ranked).max_by_key(|(rank, _)| *rank).map(|(_, route)| route)
    })
}

impl Route {
    /// Whether a row of our tables names it.
    pub fn is(&self, template: &str) -> bool {
        match template.strip_prefix('R') {
            Some(rest) => {
                self.template.len() == REPOSITORY.len() + rest.len()
                    && self.template.strip_prefix(REPOSITORY) == Some(rest)
            }
            None => self.template == template,
        }
    }

    pub fn body(&self) -> Format {
        self.format("body:")
    }

    pub fn reply(&self) -> Format {
        self.format("reply:")
    }

    fn format(&self, prefix: &str) -> Format {
        match self.tags.split(' ').find_map(|tag| tag.strip_prefix(prefix)) {
            Some("text") => Format::Text,
            Some("bytes") => Format::Bytes,
            Some("multipart") => Format::Multipart,
            _ => Format::Json,
        }
    }

    pub fn is_list(&self) -> bool {
        self.tags.split(' ').any(|tag| matches!(tag, "array" | "paged"))
    }

    fn is_paged(&self) -> bool {
        self.tags.split(' ').any(|tag| tag == "paged")
    }
}
