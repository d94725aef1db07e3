//! The methods, a file per resource or job. Each file lists its own in `METHODS`.

pub use method::Method;

/// Each row is a name, its function, and calls of [`Method`]'s builder.
macro_rules! methods {
    ($($name:literal => $function:ident $(.$modifier:ident($($argument:expr),*))*),+ $(,)?) => {
        pub const METHODS: &[$crate::api::Method] = &[$(
            $crate::api::Method::new($name, |call, args| Box::pin($function(call, args)))$(.$modifier($($argument),*))*
        ),+];
    };
}
pub(crate) use methods;

mod actions;
mod assets;
mod claims;
mod comments;
mod commits;
mod files;
mod issue_labels;
mod issues;
mod labels;
mod lists;
mod method;
mod name_filter;
mod open_pulls;
pub mod protections;
pub mod pulls;
mod releases;
mod request;
mod route;
mod shared_files;
pub mod statuses;
mod steps;
mod trees;
mod triage;

pub const RESOURCES: &[&[Method]] = &[
    issues::METHODS,
    issue_labels::METHODS,
    labels::METHODS,
    claims::METHODS,
    comments::METHODS,
    pulls::METHODS,
    open_pulls::METHODS,
    statuses::METHODS,
    actions::METHODS,
    files::METHODS,
    shared_files::METHODS,
    commits::METHODS,
    releases::METHODS,
    protections::METHODS,
    request::METHODS,
    lists::METHODS,
];
