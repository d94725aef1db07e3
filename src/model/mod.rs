//! The server's replies and our result shapes. One type does both jobs where the two agree:
//! it deserializes from the reply, skipping what we do not use, and serializes as the result.

pub mod branch;
pub mod file;
pub mod issue;
pub mod json;
pub mod pull;
pub mod status;
