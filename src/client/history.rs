//! A branch's commits.

use super::{Call, Request};
use crate::error::{Error, Result};

const EMPTY_REPOSITORY: u16 = 409;

/// Lists the commits of `branch`, or of the default one. Given a bare name, the server would prefer a tag of that name.
pub fn commits(repository: &str, branch: Option<&str>) -> Request {
    let git_ref = branch.map(|branch| ["refs/heads/", branch].concat());
    let request = Request::get([repository, "/commits"].concat()).with_optional("sha", git_ref.as_deref());
    request.with("stat", "false").with("verification", "false")
}

#[allow(dead_code)]
impl Call {
    /// The commit that `branch`, or the default one, is at. `None` if there is no such branch.
    pub async fn branch_tip(&self, branch: Option<&str>) -> Result<Option<String>> {
        let request = commits(&self.repository()?.path, branch).with("files", "false").with("limit", "1");
        match self.send_raw(request).await {
            Err(error) if self.lacks_branch(&error) => Ok(None),
            commits => Ok(crate::host::json::Json(commits?).text("0.sha")),
        }
    }

    fn lacks_branch(&self, error: &Error) -> bool {
        self.is_missing(error) || error.is_status(EMPTY_REPOSITORY)
    }
}
