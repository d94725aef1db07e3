//! Which redirects are followed. Method, body and token go along, so only the base's origin will do.
//! A download may go elsewhere, as it does to an object store, and leaves the token behind.

use super::{Reading, Request};
use crate::{
    error::{Result, transfers},
    host::{globals::Address, response::Response},
};

const MOST_HOPS: u32 = 5;

pub struct Trail<'a> {
    home: &'a str,
    is_download: bool,
    pub url: String,
    hops: u32,
    /// Once another origin has chosen the way, the token is not sent, even back home.
    pub has_left_home: bool,
}

impl<'a> Trail<'a> {
    pub fn new(home: &'a str, url: String, request: &Request) -> Self {
        let is_download = request.is_read() && request.reading != Reading::Json;
        Self { home, is_download, url, hops: 0, has_left_home: false }
    }

    /// Whether `response` redirects, in which case the trail has moved on.
    pub fn follow(&mut self, response: &Response) -> Result<bool> {
        let status = response.status;
        let Some(location) = (300..400).contains(&status).then(|| response.header("location")).flatten() else {
            return Ok(false);
        };
        response.discard();
        let Some(target) = Address::parse(&location, Some(&self.url)) else {
            return Err(transfers::redirect(transfers::bad_address()).answered(status));
        };
        let named = [target.origin.as_str(), &target.path].concat();
        let is_allowed = if self.is_download {
            // The sign-in page would otherwise be saved as the file.
            matches!(status, 301..=303 | 307 | 308) && !target.path.ends_with("/user/login")
        } else {
            matches!(status, 301 | 302 | 307 | 308) && target.origin == self.home
        };
        if !is_allowed || !target.is_plain_http() {
            return Err(transfers::redirect(named.as_str().into()).answered(status));
        } else if self.hops == MOST_HOPS {
            return Err(transfers::redirect_loop(&named).answered(status));
        }
        self.has_left_home |= target.origin != self.home;
        (self.url, self.hops) = (named + &target.query, self.hops + 1);
        Ok(true)
    }
}
