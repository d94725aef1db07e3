//! How each list behaves. One that is not named here is a bare array with a counted total.

use super::Route;
use crate::rules::paging::{Order, PagingTraits, Total};

#[derive(Clone, Copy, Debug)]
pub struct Listing {
    pub traits: PagingTraits,
    /// The field of the reply that holds the rows. Empty when the reply is the array.
    pub wrapper: &'static str,
    /// The field that tells rows apart, where a numeric `id` does not.
    pub key: &'static str,
    /// A query that breaks ties in the order, sent unless the caller chose one.
    pub steady_sort: Option<(&'static str, &'static str)>,
    /// Present where the server filters by the names of labels and milestones.
    pub label_match: Option<LabelMatch>,
}

/// Which of a filter's labels an issue must have.
#[derive(Clone, Copy, Debug)]
pub enum LabelMatch {
    All,
    Any,
}

const PLAIN: Listing = Listing {
    traits: PagingTraits { total: Total::Counted, order: Order::MostlyFixed, size_param: "limit" },
    wrapper: "",
    key: "id",
    steady_sort: None,
    label_match: None,
};
const FIXED: Listing = PLAIN.order(Order::Fixed);
const NEWEST_FIRST: Listing = PLAIN.order(Order::NewestFirst);
const NAMED: Listing = Listing { key: "name", ..PLAIN };
const MOVING: Listing = PLAIN.order(Order::Moving);
const FILTERED: Listing = MOVING.total(Total::FilteredAfterPaging);
const UNRELIABLE: Listing = MOVING.total(Total::Unreliable);
const UNPAGED: Listing = PLAIN.total(Total::Unpaged);

pub const IRREGULAR: &[(&[&str], Listing)] = &[
    // The description says "any of these labels" of both.
    (&["R/issues"], Listing { label_match: Some(LabelMatch::All), ..NEWEST_FIRST }),
    (&["/repos/issues/search"], Listing { label_match: Some(LabelMatch::Any), ..NEWEST_FIRST }),
    (&["R/pulls"], NEWEST_FIRST),
    // A context's new status takes the place of its old one.
    (&["R/commits/{ref}/status"], Listing { key: "context", ..MOVING.total(Total::Exact).wrapped("statuses") }),
    (&["R/statuses/{sha}", "R/commits/{ref}/statuses"], NEWEST_FIRST.sorted("sort", "leastindex")),
    (&["R/actions/runs", "R/actions/tasks"], NEWEST_FIRST.wrapped("workflow_runs")),
    (&["/repos/search"], PLAIN.wrapped("data").sorted("sort", "id")),
    (&["/user/repos"], PLAIN.sorted("order_by", "id")),
    (&["/users/search", "/orgs/{org}/teams/search"], PLAIN.wrapped("data")),
    (&["R/topics"], PLAIN.wrapped("topics")),
    // These are ordered by a value that moves, or by a time with no tie-break.
    (&["/topics/search"], MOVING.wrapped("topics")),
    (&["/notifications", "R/notifications", "/users/{username}/tokens"], MOVING),
    (&["R/actions/runners", "/orgs/{org}/actions/runners", "/user/actions/runners", "/admin/actions/runners"], MOVING),
    (
        &[
            "R/activities/feeds",
            "/orgs/{org}/activities/feeds",
            "/teams/{id}/activities/feeds",
            "/users/{username}/activities/feeds",
        ],
        MOVING,
    ),
    (&["R/git/trees/{sha}"], PLAIN.wrapped("tree").sized_by("per_page")),
    (&["R/wiki/revisions/{pageName}"], MOVING.wrapped("commits").sized_by("")),
    (&["R/compare/{basehead}"], UNPAGED.wrapped("commits")),
    // Asked for by page, it comes with rows hidden, and with the page's length as its total.
    (&["R/issues/{index}/timeline"], UNPAGED),
    (&["R/branches"], Listing { key: "name", ..FILTERED }),
    (&["R/wiki/pages"], Listing { key: "sub_url", ..FILTERED }),
    (&["R/pulls/{index}/reviews", "R/push_mirrors", "/users/{username}/repos", "/orgs/{org}/repos"], FILTERED),
    (&["R/issues/{index}/dependencies", "R/issues/{index}/blocks"], UNRELIABLE),
    // Their totals are stored counters.
    (&["/user/starred", "/users/{username}/starred", "R/stargazers", "R/subscribers"], UNRELIABLE),
    (&["/teams/{id}/members", "/teams/{id}/repos"], UNRELIABLE),
    (&["R/issues/comments", "R/issues/{index}/reactions", "R/issues/{index}/times", "R/times"], FIXED),
    (&["R/releases", "R/hooks", "R/actions/artifacts", "/packages/{owner}"], FIXED),
    // These have no numeric id, and a row that was edited must still be the same row.
    (&["R/actions/variables"], Listing { key: "name", ..FIXED }),
    (&["/orgs/{org}/actions/variables", "/user/actions/variables", "R/tags", "/admin/cron"], NAMED),
    (&["R/actions/secrets", "/orgs/{org}/actions/secrets"], NAMED),
    (&["R/commits"], Listing { key: "sha", ..NEWEST_FIRST }),
    (&["R/pulls/{index}/commits"], Listing { key: "sha", ..PLAIN }),
];

/// Nothing is taken on trust from an endpoint outside the table.
pub fn listing(route: Option<Route>) -> Listing {
    let Some(route) = route else { return UNRELIABLE };
    let row = IRREGULAR.iter().find(|(templates, _)| templates.iter().any(|template| route.is(template)));
    row.map_or(if route.is_paged() { PLAIN } else { UNPAGED }, |(_, listing)| *listing)
}

impl Listing {
    const fn total(mut self, total: Total) -> Self {
        self.traits.total = total;
        self
    }

    pub const fn order(mut self, order: Order) -> Self {
        self.traits.order = order;
        self
    }

    const fn sized_by(mut self, size_param: &'static str) -> Self {
        self.traits.size_param = size_param;
        self
    }

    const fn wrapped(self, wrapper: &'static str) -> Self {
        Self { wrapper, ..self }
    }

    const fn sorted(self, key: &'static str, value: &'static str) -> Self {
        Self { steady_sort: Some((key, value)), ..self }
    }
}
