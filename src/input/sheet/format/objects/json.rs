//! JSON and JSON Lines. Values stay as slices of the text, which keeps their order, their line and every digit.

use super::node::{Members, Node, Shape, number_cell};
use crate::error::{Error, Result, bail, error};
use crate::input::text::entry::Content;
use crate::input::text::lines::Lines;
use crate::limits;
use crate::words::grouped;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;

/// A title such as `[Shop]` above a CSV header is not JSON. A `.json` file that starts oddly is broken JSON.
pub fn is_json(name: &str, text: &str) -> bool {
    if [".json", ".jsonl"].iter().any(|extension| name.ends_with(extension)) && text.contains('{') {
        return true;
    }
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(5).collect();
    ["[{", "[null", "[]", "[[\"", "{\"", "{}", "null{"].iter().any(|opening| start.starts_with(opening))
}

/// Python writes `NaN` and `Infinity` bare. As texts, they are a fault only in a field that is read.
pub fn with_nonnumbers_quoted(text: &str) -> Cow<'_, str> {
    const WORDS: [&str; 3] = ["NaN", "-Infinity", "Infinity"];
    let (mut quoted, mut copied) = (String::new(), 0);
    let (mut is_in_text, mut is_escaped) = (false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if std::mem::take(&mut is_escaped) || at < copied => {}
            b'\\' => is_escaped = is_in_text,
            b'"' => is_in_text = !is_in_text,
            b'N' | b'I' | b'-' if !is_in_text => {
                let Some(word) = WORDS.into_iter().find(|word| text[at..].starts_with(word)) else {
                    continue;
                };
                quoted.extend([&text[copied..at], "\"", word, "\""]);
                copied = at + word.len();
            }
            _ => {}
        }
    }
    if copied == 0 { text.into() } else { (quoted + &text[copied..]).into() }
}

fn invalid(cause: serde_json::Error) -> Error {
    error!("is not valid JSON: {cause}; correct it there")
}

pub struct Json<'a> {
    text: &'a str,
    lines: Lines,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    raw: &'a RawValue,
    file: &'a Json<'a>,
}

impl<'a> Json<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, lines: Lines::of(text) }
    }

    /// One value, or one for each line.
    pub fn values(&self) -> Result<Vec<Value<'_>>> {
        let values = serde_json::Deserializer::from_str(self.text).into_iter();
        values.map(|raw| Ok(Value { raw: raw.map_err(invalid)?, file: self })).collect()
    }
}

struct InOrder;

impl<'a> Visitor<'a> for InOrder {
    type Value = Members<&'a RawValue>;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<&RawValue, _>()? {
            members.push((serde_json::from_str(key.get()).unwrap_or_else(|_| key.get().into()), value));
        }
        Ok(members)
    }
}

impl Node for Value<'_> {
    fn shape(self) -> Shape {
        match self.raw.get().as_bytes()[0] {
            b'{' => Shape::Object,
            b'[' => Shape::List,
            b'n' => Shape::Null,
            _ => Shape::Plain,
        }
    }

    fn members(self) -> Result<Members<Self>> {
        let text = self.raw.get();
        let members = match self.shape() {
            Shape::Object => {
                serde_json::Deserializer::from_str(text).deserialize_map(InOrder).map_err(invalid)?
            }
            Shape::List => {
                let list: Vec<&RawValue> = serde_json::from_str(text).map_err(invalid)?;
                if list.len() > limits::SHEET_CELLS {
                    bail!(Limit: "a list is longer than the limit of {}; trim it", grouped(limits::SHEET_CELLS));
                }
                list.into_iter().enumerate().map(|(index, raw)| (index.to_string(), raw)).collect()
            }
            _ => Vec::new(),
        };
        Ok(members.into_iter().map(|(key, raw)| (key, Self { raw, ..self })).collect())
    }

    fn line(self) -> u32 {
        let offset = self.raw.get().as_ptr().addr() - self.file.text.as_ptr().addr();
        self.file.lines.at(offset)
    }

    fn cell(self) -> (String, Content) {
        let text = self.raw.get();
        match text.as_bytes()[0] {
            b'"' => match serde_json::from_str(text) {
                Ok(text) => (text, Content::Text),
                Err(_) => {
                    ("the text has half of a character, as a \\u escape; remove it".into(), Content::Faulty)
                }
            },
            b't' | b'f' => (text.into(), Content::Text),
            _ => number_cell(text),
        }
    }
}
