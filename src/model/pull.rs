//! Pull requests and their changed files.

use super::{
    issue::State,
    json::{Lenient, Listed, Text, nested, number_key, text_key},
};
use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Branch {
    pub r#ref: Text,
    pub sha: Text,
}

/// A pull request as the server sends it. The three result shapes are views of it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Pull {
    pub number: Lenient<u64>,
    pub title: Text,
    state: State,
    body: Text,
    #[serde(deserialize_with = "nested")]
    pub head: Branch,
    #[serde(deserialize_with = "nested")]
    pub base: Branch,
    html_url: Text,
    merge_base: Text,
    pub merged: Lenient<bool>,
    pub mergeable: Option<bool>,
    draft: Lenient<bool>,
    is_draft: Lenient<bool>,
}

#[derive(Serialize)]
struct Base<'a> {
    r#ref: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View<'a> {
    number: u64,
    title: &'a str,
    state: State,
    body: &'a Text,
    head: &'a Branch,
    base: Base<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    merged: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mergeable: Option<Option<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_draft: Option<bool>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Receipt<'a> {
    number: u64,
    title: &'a str,
    html_url: &'a str,
}

#[derive(Serialize)]
pub struct MergeReport<'a> {
    attempted: bool,
    merged: bool,
    pr: View<'a>,
}

impl Pull {
    pub fn is_draft(&self) -> bool {
        *self.draft || *self.is_draft
    }

    pub fn is_open(&self) -> bool {
        self.state == State::Open && !*self.merged
    }

    /// Whether the base has commits that the head lacks.
    pub fn is_behind(&self) -> bool {
        !self.merge_base.is_empty() && self.merge_base != self.base.sha
    }

    /// Whether the base has every commit of the head. The server calls that mergeable, and refuses every merge.
    pub fn is_in_base(&self) -> bool {
        !self.merge_base.is_empty() && self.merge_base == self.head.sha
    }

    /// Whether it says anything that a wait could go by.
    pub fn is_recognisable(&self) -> bool {
        *self.number > 0 || !self.awaits_merge() || !self.head.sha.is_empty()
    }

    pub fn awaits_merge(&self) -> bool {
        self.is_open() && !self.is_draft()
    }

    pub fn summary(&self) -> View<'_> {
        View {
            number: *self.number,
            title: &self.title,
            state: self.state,
            body: &self.body,
            head: &self.head,
            base: Base { r#ref: &self.base.r#ref },
            merged: None,
            mergeable: None,
            is_draft: None,
        }
    }

    pub fn full(&self) -> View<'_> {
        View {
            merged: Some(*self.merged),
            mergeable: Some(self.mergeable),
            is_draft: Some(self.is_draft()),
            ..self.summary()
        }
    }

    pub fn receipt(&self) -> Receipt<'_> {
        Receipt { number: *self.number, title: &self.title, html_url: &self.html_url }
    }

    pub fn merge_report(&self, attempted: bool) -> MergeReport<'_> {
        MergeReport { attempted, merged: *self.merged, pr: self.full() }
    }
}

impl Listed for Pull {
    const NEEDS_KEY: bool = true;

    fn key(&self) -> Option<u64> {
        number_key(*self.number)
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct ChangedFile {
    filename: Text,
    status: Text,
}

impl Listed for ChangedFile {
    /// A file that became a symlink is listed twice, as deleted and as added.
    fn key(&self) -> Option<u64> {
        text_key(&self.filename).map(|name| name ^ text_key(&self.status).unwrap_or_default())
    }
}
