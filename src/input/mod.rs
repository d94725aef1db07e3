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

use wasm_bindgen::JsValue;

/// The arguments of one method call. None takes more than three.
pub struct Args(pub [JsValue; 3]);

impl Args {
    /// `name` is how messages refer to it.
    pub fn at(&self, position: usize, name: &'static str) -> Input {
        Input::new(self.0.get(position).cloned().unwrap_or_default(), name, Source::Argument)
    }

    /// The issue or pull request number that most methods begin with.
    pub fn number(&self) -> crate::error::Result<u64> {
        self.at(0, "number").positive_integer()
    }
}
