//! Which redirects are followed. Method, body and token all go along, so only the base's origin will do.

use crate::{
    error::{Fault, Result, notices::kinds},
    host::{globals::Address, response::Response},
};

const MOST_HOPS: u32 = 5;

pub fn location(response: &Response) -> Option<String> {
    (300..400).contains(&response.status).then(|| response.header("location"))?
}

/// The URL to try next, after `hops` earlier redirects.
pub fn next_hop(origin: &str, from: &str, location: &str, status: u16, hops: u32) -> Result<String> {
    let Some(target) = Address::parse(location, Some(from)) else {
        return Err(Fault::Redirect(kinds::BAD_URL.to_owned()).answered(status));
    };
    let named = [target.origin.as_str(), &target.path].concat();
    if !matches!(status, 301 | 302 | 307 | 308) || target.origin != origin || target.has_credentials {
        Err(Fault::Redirect(named).answered(status))
    } else if hops == MOST_HOPS {
        Err(Fault::RedirectLoop(named).answered(status))
    } else {
        Ok(named + &target.query)
    }
}
