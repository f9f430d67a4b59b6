//! A game file's text: parsing it without losing digits, and saying where it goes wrong.

use crate::error::{Error, Result, error};
use crate::input::text::lines::Lines;
use crate::input::text::number::exact_decimal;
use crate::input::text::source::Source;
use crate::words::{quoted, suggestion};
use encoding_rs::Encoding;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub const BACKSLASH: &str = "between double quotes, TOML takes a backslash as an escape, so this is not the path that it seems; write / for each backslash, or put the path between single quotes";

#[derive(Debug, Default)]
pub struct TomlText {
    pub name: String,
    text: String,
    /// Text that a program made has no lines that its user has seen.
    is_frame: bool,
    lines: Lines,
}

/// Turns each float that 64 bits would round into text, which every key for an amount takes too.
fn keep_digits(value: &mut DeValue) {
    match value {
        DeValue::Table(table) => table.iter_mut().for_each(|(_, value)| keep_digits(value.get_mut())),
        DeValue::Array(array) => array.iter_mut().for_each(|value| keep_digits(value.get_mut())),
        DeValue::Float(float) => {
            let rounded = float.as_str().parse::<f64>().map(|number| number.to_string()).ok();
            if let Some(exact) = exact_decimal(float.as_str()).filter(|exact| Some(exact) != rounded.as_ref())
            {
                *value = DeValue::String(exact.into());
            }
        }
        _ => {}
    }
}

/// What a web page or a word processor puts in place of a character that TOML needs: its name, and the plain one.
fn lookalike(c: char) -> Option<(&'static str, char)> {
    match c {
        '\u{A0}' | '\u{202F}' => Some(("a no-break space", ' ')),
        '\u{200B}' | '\u{FEFF}' => Some(("an invisible space", ' ')),
        '“' | '”' | '„' => Some(("a curly quote", '"')),
        _ => (c.is_whitespace() && !c.is_ascii()).then_some(("a special space", ' ')),
    }
}

impl TomlText {
    /// `encoding` is for the sheets, so a file that is valid UTF-8, as TOML should be, is read as that.
    pub fn of(source: &Source, encoding: Option<&'static Encoding>) -> Result<Self> {
        let text = source.decoded(encoding.filter(|_| str::from_utf8(&source.bytes).is_err()));
        let text = text.map_err(|error| {
            error.advising("save it as UTF-8").flags("or name its encoding, like --encoding windows-1252")
        })?;
        Ok(Self { name: source.name.clone(), lines: Lines::of(&text), text, is_frame: source.is_frame })
    }

    pub fn parse(&self) -> Result<Spanned<DeTable<'_>>> {
        let mut table = DeTable::parse(&self.text).map_err(|cause| {
            self.blame_backslash(&cause)
                .or_else(|| self.blame_lookalike(&cause))
                .unwrap_or_else(|| self.error(&cause))
        })?;
        table.get_mut().iter_mut().for_each(|(_, value)| keep_digits(value.get_mut()));
        Ok(table)
    }

    pub fn keys<T: DeserializeOwned>(&self, table: Spanned<DeTable>) -> Result<T> {
        T::deserialize(toml::de::Deserializer::from(table)).map_err(|cause| self.error(&cause))
    }

    pub fn place(&self, offset: usize) -> String {
        if self.is_frame {
            return self.name.clone();
        }
        let before = self.text.get(..offset).unwrap_or(&self.text);
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        format!("{}, line {}, column {column}", self.name, self.lines.at(offset))
    }

    /// Only if the fault lies in a quoted path, after a backslash.
    fn blame_backslash(&self, cause: &toml::de::Error) -> Option<Error> {
        let offset = cause.span()?.start;
        let line = self.text.get(..offset)?.rsplit('\n').next()?;
        let (before, value) = line.rsplit_once('"')?;
        let key = before.trim_end().strip_suffix('=')?.trim_end();
        let is_path = ["file", "encounters"].iter().any(|name| key.ends_with(name));
        (is_path && (value.contains('\\') || self.text[offset..].starts_with('\\')))
            .then(|| error!("{BACKSLASH}").at(self.place(offset)))
    }

    /// Only if plain characters in their place would mend the line.
    fn blame_lookalike(&self, cause: &toml::de::Error) -> Option<Error> {
        let line_of = |text: &str, offset| Some(text.get(..offset)?.matches('\n').count());
        let offset = cause.span()?.start;
        let start = self.text.get(..offset)?.rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next()?;
        let found = line.char_indices().filter_map(|(at, c)| Some((start + at, c, lookalike(c)?)));
        let (at, c, (name, plain)) = found.min_by_key(|(at, ..)| at.abs_diff(offset))?;

        let mended: String = self.text.chars().map(|c| lookalike(c).map_or(c, |(_, plain)| plain)).collect();
        let still_wrong =
            DeTable::parse(&mended).err().and_then(|cause| line_of(&mended, cause.span()?.start));
        (still_wrong != line_of(&self.text, offset)).then(|| {
            error!(
                "this is {name} (U+{:04X}), which TOML does not take; type a plain {plain:?}",
                u32::from(c)
            )
            .at(self.place(at))
        })
    }

    fn error(&self, cause: &toml::de::Error) -> Error {
        let message = cause.message().trim();
        let mut names = message.split('`').skip(1).step_by(2);
        let error = match names.next() {
            Some(key) if message.starts_with("unknown field") => {
                error!("unknown key {}; {}", quoted(key), suggestion(key, names))
            }
            Some(key) if message.starts_with("missing field") => {
                error!("the key {} is missing; add it", quoted(key))
            }
            _ if message.contains("; ") => error!("{message}"),
            _ => error!("{message}; `lootsweep init` writes a game file to compare with"),
        };
        error.at(cause.span().map_or(self.name.clone(), |span| self.place(span.start)))
    }
}
