//! The scripted cases of paging.
