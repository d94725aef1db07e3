//! How each list behaves. One that is not named here is a bare array with a counted total.

use super::Route;
use crate::rules::paging::{Habits, Order, Total};

#[derive(Clone, Copy, Debug)]
pub struct Listing {
    pub habits: Habits,
    /// The field of the reply that holds the rows. Empty when the reply is the array.
    pub wrapper: &'static str,
    /// The field that tells rows apart, where a numeric `id` does not.
    pub key: &'static str,
    /// A query that breaks ties in the order, sent unless the caller chose one.
    pub steady_sort: Option<(&'static str, &'static str)>,
    /// Filters that take several values with commas between them. Of a repeated key the server reads only the first.
    pub joined: &'static [&'static str],
}

const PLAIN: Listing = Listing {
    habits: Habits { total: Total::Counted, order: Order::Usual, size_param: "limit", shows_changes: false },
    wrapper: "",
    key: "id",
    steady_sort: None,
    joined: &[],
};
const FIXED: Listing = PLAIN.order(Order::Fixed);
const NEWEST_FIRST: Listing = PLAIN.order(Order::NewestFirst);
const TRACKER: Listing = Listing { habits: Habits { shows_changes: true, ..NEWEST_FIRST.habits }, ..PLAIN };
const NAMED: Listing = Listing { key: "name", ..PLAIN };
const LOOSE: Listing = PLAIN.order(Order::Loose);
const THINNED: Listing = LOOSE.total(Total::Thinned);
const UNRELIABLE: Listing = LOOSE.total(Total::Unreliable);
const UNPAGED: Listing = PLAIN.total(Total::Unpaged);

pub const IRREGULAR: &[(&[&str], Listing)] = &[
    (&["R/issues", "/repos/issues/search"], Listing { joined: &["labels", "milestones"], ..TRACKER }),
    (&["R/pulls"], TRACKER),
    // A context's new status takes the place of its old one.
    (&["R/commits/{ref}/status"], Listing { key: "context", ..LOOSE.total(Total::Exact).wrapped("statuses") }),
    (&["R/statuses/{sha}", "R/commits/{ref}/statuses"], NEWEST_FIRST.sorted("sort", "leastindex")),
    (&["R/actions/runs", "R/actions/tasks"], NEWEST_FIRST.wrapped("workflow_runs")),
    (&["/repos/search"], PLAIN.wrapped("data").sorted("sort", "id")),
    (&["/user/repos"], PLAIN.sorted("order_by", "id")),
    (&["/users/search", "/orgs/{org}/teams/search"], PLAIN.wrapped("data")),
    (&["R/topics"], PLAIN.wrapped("topics")),
    // These are ordered by a value that moves, or by a time with no tie-break.
    (&["/topics/search"], LOOSE.wrapped("topics")),
    (&["/notifications", "R/notifications", "/users/{username}/tokens"], LOOSE),
    (&["R/actions/runners", "/orgs/{org}/actions/runners", "/user/actions/runners", "/admin/actions/runners"], LOOSE),
    (
        &[
            "R/activities/feeds",
            "/orgs/{org}/activities/feeds",
            "/teams/{id}/activities/feeds",
            "/users/{username}/activities/feeds",
        ],
        LOOSE,
    ),
    (&["R/git/trees/{sha}"], PLAIN.wrapped("tree").sized_by("per_page")),
    (&["R/wiki/revisions/{pageName}"], LOOSE.wrapped("commits").sized_by("")),
    (&["R/compare/{basehead}"], UNPAGED.wrapped("commits")),
    // Asked for by page, it comes thinned and with the page's length as its total.
    (&["R/issues/{index}/timeline"], UNPAGED),
    (&["R/branches"], Listing { key: "name", ..THINNED }),
    (&["R/wiki/pages"], Listing { key: "sub_url", ..THINNED }),
    (&["R/pulls/{index}/reviews", "R/push_mirrors", "/users/{username}/repos", "/orgs/{org}/repos"], THINNED),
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
        self.habits.total = total;
        self
    }

    pub const fn order(mut self, order: Order) -> Self {
        self.habits.order = order;
        self
    }

    const fn sized_by(mut self, size_param: &'static str) -> Self {
        self.habits.size_param = size_param;
        self
    }

    const fn wrapped(self, wrapper: &'static str) -> Self {
        Self { wrapper, ..self }
    }

    const fn sorted(self, key: &'static str, value: &'static str) -> Self {
        Self { steady_sort: Some((key, value)), ..self }
    }
}
