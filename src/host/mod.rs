//! The only code that touches the JavaScript host, apart from the exports in `bindings`.
//!
//! An exception through an import would skip Rust's destructors and leave a promise pending, so
//! whatever can run a caller's code, or be replaced by a caller's test, is imported with `catch`.
//! Nothing uses `instanceof`: values may come from another realm.

pub mod blob;
pub mod body;
pub mod bytes;
pub mod callback;
pub mod compare;
pub mod console;
pub mod errors;
pub mod fetch;
pub mod globals;
pub mod hash;
pub mod hooks;
pub mod json;
pub mod output;
pub mod pipe;
pub mod promise;
pub mod reader;
pub mod response;
pub mod signal;
pub mod sockets;
pub mod text;
pub mod thrown;
pub mod timer;
pub mod value;
