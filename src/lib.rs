//! A Forgejo API client for Node. Each layer imports only from those listed before it.
//!
//! | Layer | Job |
//! |---|---|
//! | `rules` | Pure decisions: time and randomness come in as numbers. |
//! | `routes` | The table of operations, with how each pages and is recovered. |
//! | `model` | The server's replies and our result shapes. |
//! | `error` | What can go wrong, and every message. |
//! | `host` | Fetch, timers, signals, the environment, JavaScript values. |
//! | `input` | Callers' options and arguments, checked. |
//! | `client` | Drivers for the rules: attempts, pages, verification, transfers, locks. |
//! | `api` | The methods, a file per resource. |
//! | `merge` | The wait for checks, and the merges. |
//! | `bindings` | The exports. |

// A panic would leave the caller's promise pending for ever.
#![cfg_attr(
    not(test),
    deny(
        clippy::unwrap_used,
        clippy::expect_used,
        clippy::panic,
        clippy::unreachable,
        clippy::indexing_slicing,
        clippy::string_slice
    )
)]

mod api;
mod bindings;
mod client;
mod error;
mod host;
mod input;
mod merge;
mod model;
mod routes;
mod rules;

// Suites are compiled into the crate: linking them from outside needs an rlib, which turns LTO off.
#[cfg(all(test, not(target_arch = "wasm32")))]
#[path = "../tests/rules/mod.rs"]
mod rules_tests;
#[cfg(all(test, target_arch = "wasm32"))]
#[path = "../tests/wasm/mod.rs"]
mod wasm_tests;
