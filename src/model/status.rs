//! Commit statuses.

use super::json::{Listed, Text, nested_list, text_key};
use crate::rules::gate::Check;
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
    target_url: Text,
    #[serde(skip_serializing)]
    created_at: Text,
}

impl Status {
    pub fn check(&self) -> Check<'_> {
        let Self { context, state, target_url, created_at } = self;
        Check { context, state, target_url, created_at, ..Check::default() }
    }
}

impl Listed for Status {
    fn key(&self) -> Option<u64> {
        text_key(&self.context)
    }
}
