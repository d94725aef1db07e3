//! Branch protection.

use super::json::{Lenient, Text};
use serde::{Deserialize, Serialize};

/// A rule. A branch carries the two status-check fields of the rule that covers it.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Protection {
    rule_name: Text,
    branch_name: Text,
    enable_status_check: Lenient<bool>,
    status_check_contexts: Lenient<Vec<Text>>,
    enable_push: Lenient<bool>,
    required_approvals: Lenient<u64>,
    dismiss_stale_approvals: Lenient<bool>,
}

impl Protection {
    /// Checks that are enabled with no pattern must all pass.
    pub fn required_contexts(self) -> Vec<String> {
        let patterns = self.status_check_contexts.0.into_iter().map(|pattern| pattern.0);
        let patterns: Vec<String> = patterns.filter(|pattern| !pattern.is_empty()).collect();
        match (*self.enable_status_check, patterns.is_empty()) {
            (false, _) => Vec::new(),
            (true, true) => vec!["*".to_owned()],
            (true, false) => patterns,
        }
    }
}
