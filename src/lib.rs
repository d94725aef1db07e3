//! A Forgejo API client for Node. Each layer imports only from those listed before it.
//!
//! | Layer | Job |
//! |---|---|
//! | `rules` | Pure decisions: time and randomness come in as numbers. |
//! | `model` | The server's replies and our result shapes. |
//! | `error` | What can go wrong, and every message. |
//! | `host` | Fetch, timers, signals, the environment, JavaScript values. |
//! | `input` | Callers' options and arguments, checked. |
//! | `client` | The attempt loop, redirects, the pager, lost-reply recovery. |
//! | `api` | The methods, a file per resource. |
//! | `bindings` | The exports, and errors as JavaScript sees them. |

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
mod model;
mod rules;

/// Smaller and faster than the default allocator.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

// Suites are compiled into the crate: linking them from outside needs an rlib, which turns LTO off.
#[cfg(all(test, not(target_arch = "wasm32")))]
#[path = "../tests/rules/mod.rs"]
mod rules_tests;
#[cfg(all(test, target_arch = "wasm32"))]
#[path = "../tests/wasm/mod.rs"]
mod wasm_tests;
