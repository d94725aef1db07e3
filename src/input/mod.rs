//! Callers' options and arguments, checked before anything is sent.

mod body;
mod files;
mod read;
mod settings;
mod structured;

pub use body::Payload;
pub use files::FileChange;
pub use read::{Input, Source};
pub use settings::{Base, Credential, GateDefaults, Settings};

use crate::{
    error::{Result, expected},
    host::value,
};
use wasm_bindgen::JsValue;

/// The arguments of one method call. None takes more than three.
pub struct Args(pub [JsValue; 3]);

impl Args {
    /// `name` is how messages refer to it.
    pub fn at(&self, position: usize, name: &'static str) -> Input {
        Input::new(self.0.get(position).cloned().unwrap_or_default(), name, Source::Argument)
    }

    /// Such as a second label outside the array, or options for a method that has none. The index and the array
    /// that `numbers.map(api.getIssue)` adds are no slip, and neither is `{}`.
    pub fn refuse_beyond(&self, arity: usize) -> Result<()> {
        let has_keys =
            |extra: &JsValue| !value::is_array(extra) && value::entries(extra).is_ok_and(|all| !all.is_empty());
        let is_slip =
            |extra: &JsValue| extra.is_string() || extra.is_function() || extra.is_object() && has_keys(extra);
        let mut extras = self.0.iter().enumerate().skip(arity);
        match extras.find(|(_, extra)| !extra.is_undefined() && is_slip(extra)) {
            Some((position, _)) => {
                Err(self.at(position, "arguments").invalid(expected::fewer_arguments(arity as u64), None))
            }
            None => Ok(()),
        }
    }

    /// The issue or pull request number that most methods begin with.
    pub fn number(&self) -> Result<u64> {
        self.at(0, "number").positive_integer()
    }
}
