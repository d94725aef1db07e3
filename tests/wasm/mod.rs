//! The exported client under wasm-bindgen-test in Node, against a scripted fetch.

mod harness;
mod options;
mod paging;
mod recovery;
mod retry_table;
mod waits;
