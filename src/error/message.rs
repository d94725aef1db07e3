//! A text that is put into the caller's language only on its way out.

use crate::rules::text::one_line;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Locale {
    #[default]
    Portuguese,
    English,
}

/// In Brazilian Portuguese and in English. Each `{}` takes the next part.
pub type Wording = &'static [&'static str; 2];

#[derive(Clone, Debug)]
pub enum Message {
    Plain(String),
    Phrase(Wording, Vec<Message>),
}

impl Message {
    /// Out of line, so that each message's function stays a few instructions long.
    #[cold]
    #[inline(never)]
    pub fn phrase(wording: Wording, parts: &[Self]) -> Self {
        Self::Phrase(wording, parts.to_vec())
    }

    pub fn render(&self, locale: Locale) -> String {
        match self {
            Self::Plain(text) => text.clone(),
            Self::Phrase([portuguese, english], parts) => {
                let wording = if locale == Locale::English { english } else { portuguese };
                let mut parts = parts.iter().map(|part| part.render(locale));
                wording.split("{}").map(|piece| piece.to_owned() + &parts.next().unwrap_or_default()).collect()
            }
        }
    }

    pub fn followed_by(self, next: Self) -> Self {
        Self::phrase(&["{}{}"; 2], &[self, next])
    }

    /// Separated by commas.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let mut items: Vec<Self> = items.into_iter().collect();
        // Halving keeps the nesting shallow, however many there are.
        match items.len() {
            0 | 1 => items.pop().unwrap_or_else(super::phrases::none),
            count => {
                let rest = items.split_off(count / 2);
                Self::phrase(&["{}, {}"; 2], &[Self::list(items), Self::list(rest)])
            }
        }
    }
}

/// Foreign text cannot forge a second log line.
impl From<&str> for Message {
    #[inline(never)]
    fn from(text: &str) -> Self {
        Self::Plain(one_line(text))
    }
}

impl From<u64> for Message {
    #[inline(never)]
    fn from(number: u64) -> Self {
        Self::Plain(number.to_string())
    }
}

impl From<&[String]> for Message {
    fn from(items: &[String]) -> Self {
        if items.is_empty() { super::phrases::none() } else { items.join(", ").as_str().into() }
    }
}

/// Makes a function of each wording: one that returns an `Error` where a code is given, else a `Message`.
macro_rules! catalogue {
    ($($(#[$doc:meta])* $name:ident($($part:ident: $kind:ty),*) $($code:ident)? = $portuguese:literal | $english:literal;)+) => {
        $($(#[$doc])*
        #[cold]
        pub fn $name($($part: $kind),*) -> catalogue!(@result $($code)?) {
            let message = super::Message::phrase(&[$portuguese, $english], &[$($part.into()),*]);
            catalogue!(@finish message $($code)?)
        })+

        /// Each one's name, wordings and count of parts.
        #[cfg(all(test, not(target_arch = "wasm32")))]
        pub const ALL: &[(&str, [&str; 2], usize)] =
            &[$((stringify!($name), [$portuguese, $english], <[&str]>::len(&[$(stringify!($part)),*]))),+];
    };
    (@result) => { super::Message };
    (@result $code:ident) => { super::Error };
    (@finish $message:ident) => { $message };
    (@finish $message:ident $code:ident) => { super::Error::new(super::Code::$code, $message) };
}
pub(super) use catalogue;
