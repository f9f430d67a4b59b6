//! Telling the user how to say what a column is, in a way that reaches the sheet at hand.

use crate::error::{Error, Message, flag, message};
use itertools::Itertools;

/// In place of a field, for a column that is to be read as nothing.
pub const IGNORE: &str = "ignore";

/// How the user can choose a sheet's columns.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Reach {
    /// By a flag, or by `columns` beside its `file`.
    #[default]
    Usual,
    /// A slot's share of a sheet. A flag would reach the other slots too.
    Slot,
    /// The game file's encounters, by their path as written. The `columns` beside them are the roster's.
    Encounters(String),
    /// A game file cannot name the sheet.
    Flag,
    /// Its headers are fixed.
    Nothing,
}

/// A field or a stat, and the header to read it from.
pub type Choice<'a> = (&'a str, &'a str);

fn toml_text(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn column_flags(choices: &[Choice]) -> Message {
    choices.iter().map(|(field, header)| flag("column", format!("{field}={header}"))).collect()
}

impl Reach {
    /// The game file's text for these choices.
    pub fn key(&self, choices: &[Choice]) -> String {
        let pairs = choices.chunk_by(|one, other| one.0 == other.0).map(|alike| {
            let key = if alike[0].0.is_ascii() { alike[0].0.into() } else { toml_text(alike[0].0) };
            let headers = alike.iter().map(|(_, header)| toml_text(header)).join(", ");
            if alike.len() > 1 { format!("{key} = [{headers}]") } else { format!("{key} = {headers}") }
        });
        let columns = format!("columns = {{ {} }}", pairs.format(", "));
        match self {
            Self::Encounters(file) => format!("`encounters = {{ file = {}, {columns} }}`", toml_text(file)),
            _ => format!("`{columns}`"),
        }
    }

    /// Adds the way to make some choices, or else the `others`.
    pub fn advise(&self, error: Error, choices: &[Choice], others: &[Choice]) -> Error {
        let ways = [choices, others].into_iter().filter(|way| !way.is_empty());
        let keys = ways.clone().map(|way| self.key(way)).join(", or else ");
        let flags =
            ways.map(column_flags).reduce(|first, second| first + ", or else " + second).unwrap_or_default();
        match self {
            Self::Nothing => error.advising("rename the columns"),
            Self::Flag => error.advising("rename the columns, or say which is meant").flags(flags),
            Self::Slot => error.advising(&format!("say what is meant in this slot, with {keys}")),
            _ => error
                .advising(&format!("say what is meant in a game file, with {keys}"))
                .flags(message!("or try ") + flags),
        }
    }
}
