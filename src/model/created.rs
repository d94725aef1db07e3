//! Any issue, comment or pull request, as far as it takes to recognise a lost creation.

use super::{
    json::{Lenient, Text, nested},
    pull::Branch,
};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Created {
    id: Lenient<u64>,
    number: Option<u64>,
    pub title: Text,
    pub body: Text,
    pub created_at: Text,
    #[serde(deserialize_with = "nested")]
    pub head: Branch,
    #[serde(deserialize_with = "nested")]
    pub base: Branch,
}

impl Created {
    /// Comments have no number.
    pub fn id(&self) -> u64 {
        self.number.unwrap_or(*self.id)
    }
}
