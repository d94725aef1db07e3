//! The guard on a filter by label or milestone name. The server drops from it any name that it does not know, so a
//! typo would match every issue. We apply the filter again to the reply.

use crate::{
    client::Request,
    error::{Result, lists as faults},
    host::json::Json,
    routes::{
        self,
        lists::{self, LabelMatch},
    },
};

pub struct NameFilter {
    labels: Vec<String>,
    label_match: LabelMatch,
    /// Titles or ids, of which an issue needs any.
    milestones: Vec<String>,
}

impl NameFilter {
    pub fn all_labels(labels: Vec<String>) -> Self {
        Self { labels, label_match: LabelMatch::All, milestones: Vec::new() }
    }

    /// The one in the request's query, if its route filters by name.
    pub fn of(request: &Request) -> Option<Self> {
        let (labels, milestones) = (names(request, "labels"), names(request, "milestones"));
        if labels.is_empty() && milestones.is_empty() {
            return None;
        }
        let label_match = lists::listing(routes::find(request.method, &request.path)).label_match?;
        Some(Self { labels, label_match, milestones })
    }

    /// Writes it as the server reads it: the first value of each key only, split at commas, with no trimming.
    pub fn rewrite(&self, request: &mut Request) {
        for (key, names) in [("labels", &self.labels), ("milestones", &self.milestones)] {
            request.query.0.retain(|(other, _)| other != key);
            if !names.is_empty() {
                request.query.push(key, &names.join(","));
            }
        }
    }

    pub fn passes(&self, issue: &Json) -> bool {
        self.passes_raw_labels(issue) && self.passes_milestones(issue)
    }

    pub fn passes_labels(&self, has_label: &dyn Fn(&String) -> bool) -> bool {
        match self.label_match {
            LabelMatch::All => self.labels.iter().all(has_label),
            LabelMatch::Any => self.labels.is_empty() || self.labels.iter().any(has_label),
        }
    }

    /// For one page that the caller asked for. With rows taken out, it would look like the last page.
    pub fn check(&self, issues: &[Json]) -> Result<()> {
        if !issues.iter().all(|issue| self.passes_raw_labels(issue)) {
            return Err(faults::labels_ignored(&self.labels));
        } else if !issues.iter().all(|issue| self.passes_milestones(issue)) {
            return Err(faults::milestones_ignored(&self.milestones));
        }
        Ok(())
    }

    /// Only a mock leaves the field out.
    fn passes_raw_labels(&self, issue: &Json) -> bool {
        let held: Vec<String> = issue.list("labels").iter().map(|label| label.text_or_empty("name")).collect();
        issue.at("labels").0.is_undefined() || self.passes_labels(&|name| held.contains(name))
    }

    fn passes_milestones(&self, issue: &Json) -> bool {
        let milestone = issue.at("milestone");
        let is_its = |name: &String| {
            milestone.text_or_empty("title").eq_ignore_ascii_case(name) || milestone.text_or_empty("id") == *name
        };
        self.milestones.is_empty() || milestone.0.is_undefined() || self.milestones.iter().any(is_its)
    }
}

fn names(request: &Request, key: &str) -> Vec<String> {
    let values = request.query.0.iter().filter(|(other, _)| other == key);
    let names = values.flat_map(|(_, value)| value.split(',')).map(str::trim);
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}
