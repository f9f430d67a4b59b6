//! What a user gave for each flag, before it is read.

use crate::error::Error;
use crate::input::Input;

/// Flags with their values, in the order given. A flag goes by its long name, without the dashes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Request(Vec<(String, Given)>);

/// One value of a flag.
#[derive(Debug, Clone, PartialEq)]
pub enum Given {
    /// A switch that is on.
    On,
    /// A value, as it would be typed.
    Text(String),
    /// A file, or rows in its place.
    Input(Input),
}

impl From<&str> for Given {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Given {
    /// As a command line has it. `None` for a switch.
    pub(crate) fn text(&self) -> Option<String> {
        match self {
            Self::On => None,
            Self::Text(text) => Some(text.clone()),
            Self::Input(input) => Some(input.path().map_or(input.name(), |path| path.display().to_string())),
        }
    }
}

impl Request {
    /// With no flags.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a value. Of several for a flag that does not repeat, the last holds.
    #[must_use]
    pub fn with(mut self, flag: &str, value: impl Into<Given>) -> Self {
        self.0.push((flag.into(), value.into()));
        self
    }

    /// Each flag and its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Given)> {
        self.0.iter().map(|(flag, value)| (flag.as_str(), value))
    }

    /// The file or the rows that an error is in, with their flag.
    pub fn input_at_fault(&self, error: &Error) -> Option<(&str, &Input)> {
        self.iter().find_map(|(flag, value)| match value {
            Given::Input(input) if error.is_in(&input.name()) => Some((flag, input)),
            _ => None,
        })
    }
}

impl<S: Into<String>> FromIterator<(S, Given)> for Request {
    fn from_iter<I: IntoIterator<Item = (S, Given)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(flag, value)| (flag.into(), value)).collect())
    }
}
