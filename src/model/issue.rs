//! Issues, their labels and their comments.

use super::json::{Lenient, Listed, Text, nested, nested_list, number_key};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(from = "Text", rename_all = "UPPERCASE")]
pub enum State {
    #[default]
    Open,
    Closed,
}

impl From<Text> for State {
    fn from(text: Text) -> Self {
        if *text == "closed" { Self::Closed } else { Self::Open }
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub struct Issue {
    pub number: Lenient<u64>,
    title: Text,
    body: Text,
    state: State,
    created_at: Text,
    #[serde(deserialize_with = "nested_list")]
    labels: Vec<Label>,
}

impl Issue {
    pub fn has_labels(&self, names: &[String]) -> bool {
        names.iter().all(|name| self.labels.iter().any(|label| *label.name == *name))
    }
}

impl Listed for Issue {
    const NEEDS_KEY: bool = true;

    fn key(&self) -> Option<u64> {
        number_key(*self.number)
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Label {
    #[serde(skip_serializing)]
    pub id: Lenient<u64>,
    pub name: Text,
    color: Text,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Comment {
    body: Text,
    #[serde(deserialize_with = "nested")]
    user: User,
}

/// A comment as a lock reads it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LockComment {
    id: Lenient<u64>,
    pub created_at: Text,
    pub body: Text,
}

impl Listed for LockComment {
    fn key(&self) -> Option<u64> {
        number_key(*self.id)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct User {
    login: Text,
}

impl Serialize for User {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.login.serialize(serializer)
    }
}
