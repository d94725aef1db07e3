//! Commit statuses.

use super::json::{Lenient, Listed, Text, nested_list, number_key, text_key};
use crate::rules::{gate::Check, status_history::true_state};
use serde::{Deserialize, Serialize};

/// Its `state` and `total_count` cover one page only, so they are not read.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Combined {
    #[serde(deserialize_with = "nested_list")]
    pub statuses: Vec<Status>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Status {
    context: Text,
    #[serde(rename(deserialize = "status"))]
    state: Text,
    #[serde(skip_serializing)]
    id: Lenient<u64>,
    #[serde(skip_serializing)]
    description: Text,
    #[serde(skip_serializing)]
    target_url: Text,
    #[serde(skip_serializing)]
    created_at: Text,
}

impl Status {
    pub fn check(&self) -> Check<'_> {
        let Self { context, state, description, target_url, created_at, .. } = self;
        Check {
            context,
            state: true_state(state, description),
            description,
            target_url,
            created_at,
            ..Check::default()
        }
    }
}

impl Listed for Status {
    fn key(&self) -> Option<u64> {
        text_key(&self.context)
    }
}

/// A row of a commit's history, in which a context comes many times.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct HistoryRow(pub Status);

impl HistoryRow {
    /// It rises with each row of one commit.
    pub fn id(&self) -> u64 {
        *self.0.id
    }
}

impl Listed for HistoryRow {
    fn key(&self) -> Option<u64> {
        number_key(self.id())
    }
}
