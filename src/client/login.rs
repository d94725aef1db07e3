//! Whose account is this? A token scoped to repositories or issues may not simply ask.

use super::{Call, Request};
use crate::{error::Result, rules::url};

impl Call {
    /// From the reply to one of our writes.
    pub(super) fn remember_login(&self, login: String) {
        self.client.login.replace(Some((self.credential.token.clone(), login)));
    }

    pub(super) fn known_login(&self) -> Option<String> {
        let known = self.client.login.borrow();
        known.as_ref().filter(|(token, _)| *token == self.credential.token).map(|(_, login)| login.clone())
    }

    pub(super) async fn login(&self) -> Result<Option<String>> {
        let mut login = self.known_login();
        if login.is_none() {
            login = self.read_if_allowed(Request::get("/user".to_owned())).await?.and_then(|user| user.text("login"));
        }
        if login.is_none() {
            let own_issues =
                Request::get("/repos/issues/search".to_owned()).with("created", "true").with("state", "all");
            let issue = self.read_if_allowed(own_issues.with("limit", "1")).await?.map(|issues| issues.at("0"));
            login =
                issue.filter(|issue| issue.id("repository.id").is_some()).and_then(|issue| issue.text("user.login"));
        }
        login.iter().for_each(|login| self.remember_login(login.clone()));
        Ok(login)
    }

    /// `None` if the server will not tell. `path` is that of any request to the repository where `author` wrote.
    pub async fn is_us(&self, author: &str, path: &str) -> Result<Option<bool>> {
        if let Some(login) = Box::pin(self.login()).await? {
            return Ok(Some(login.eq_ignore_ascii_case(author)));
        }
        // Only an admin may read another's permission. A refusal proves nothing: some versions refuse one's own too.
        let Some((repository, name)) = url::repository_of(path).zip(url::segment(author)) else {
            return Ok(None);
        };
        let asked = Request::get([repository, "/collaborators/", &name, "/permission"].concat());
        let Some(permission) = self.read_if_allowed(asked).await?.and_then(|answer| answer.text("permission")) else {
            return Ok(None);
        };
        let own = self.read_if_allowed(Request::get(repository.to_owned())).await?.unwrap_or_default();
        Ok(match own.at("permissions.admin").0.as_bool() {
            Some(false) => {
                self.remember_login(author.to_owned());
                Some(true)
            }
            Some(true) if !matches!(permission.as_str(), "admin" | "owner") => Some(false),
            _ => None,
        })
    }
}
