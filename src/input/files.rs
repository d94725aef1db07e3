//! The files of one commit.

use super::Input;
use crate::{
    error::{Result, expected, jobs},
    host::value,
};

/// In base64 and as JSON, this still fits a JavaScript string.
const LARGEST_COMMIT: usize = 256 << 20;

pub struct FileChange {
    /// As git lists it, with no `./` and no doubled slash.
    pub path: String,
    /// `None` deletes the file.
    pub content: Option<Vec<u8>>,
}

impl Input {
    /// A plain object of paths and their contents.
    pub fn file_changes(&self) -> Result<Vec<FileChange>> {
        if value::kind(&self.value) != "Object" {
            return Err(self.refuse(expected::plain_object));
        }
        let (mut changes, mut size) = (Vec::<FileChange>::new(), 0);
        for (given, content) in value::entries(&self.value).map_err(|thrown| self.unreadable(thrown))? {
            let file = self.part(&[".", &given].concat(), content);
            let parts: Vec<&str> =
                given.trim_matches(['\r', '\n']).split('/').filter(|part| !matches!(*part, "" | ".")).collect();
            let path = parts.join("/");
            if parts.is_empty() || parts.contains(&"..") {
                return Err(file.refuse_unquoted(expected::path));
            } else if changes.iter().any(|other| holds(&other.path, &path) || holds(&path, &other.path)) {
                return Err(file.refuse_unquoted(jobs::separate_path));
            }
            // An `undefined` is more likely a slip than a deletion.
            let content = (!file.value.is_null()).then(|| file.content()).transpose()?;
            size += content.as_ref().map_or(0, Vec::len);
            if size > LARGEST_COMMIT {
                return Err(self.refuse(expected::smaller));
            }
            changes.push(FileChange { path, content });
        }
        Ok(changes)
    }
}

/// Given both `a` and `a/b`, the server would keep one of them and say nothing.
fn holds(outer: &str, inner: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
