//! JSON and JSON Lines: each object is a row, and each nested value has a dotted column such as `stats.hp`.
//!
//! Values stay as slices of the text, which keeps their order, their line and every digit.

use crate::error::{Error, Result, bail, error};
use crate::input::sheet::cells::Sheet;
use crate::input::sheet::field::Field;
use crate::input::sheet::header::Wanted;
use crate::input::text::entry::{Content, Layout};
use crate::input::text::notes::Notes;
use crate::input::text::number::{exact_decimal, fifteen_digits};
use crate::limits;
use crate::words::{grouped, listed, position_of, quoted, suggestion};
use itertools::Itertools;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::collections::HashMap;

type Members<'a> = Vec<(String, &'a RawValue)>;

/// The column for the keys that rows stand under, until it gets its header.
const KEY_COLUMN: u32 = 0;

/// A title such as `[Shop]` above a CSV header is not JSON. A `.json` file that starts oddly is broken JSON.
pub fn is_json(name: &str, text: &str) -> bool {
    if [".json", ".jsonl"].iter().any(|extension| name.ends_with(extension)) && text.contains('{') {
        return true;
    }
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(5).collect();
    ["[{", "[null", "[]", "[[\"", "{\"", "{}", "null{"].iter().any(|opening| start.starts_with(opening))
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

fn is_null(value: &RawValue) -> bool {
    value.get() == "null"
}

fn invalid(cause: serde_json::Error) -> Error {
    error!("is not valid JSON: {cause}; correct it there")
}

/// What an object or a list holds, in order and without nulls. A list's keys count from 0.
fn members(value: &RawValue) -> Result<Members<'_>> {
    struct InOrder;

    impl<'a> Visitor<'a> for InOrder {
        type Value = Members<'a>;

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("an object")
        }

        fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    let mut members = match value.get().as_bytes()[0] {
        b'{' => serde_json::Deserializer::from_str(value.get()).deserialize_map(InOrder).map_err(invalid)?,
        b'[' => {
            let list: Vec<&RawValue> = serde_json::from_str(value.get()).map_err(invalid)?;
            if list.len() > limits::SHEET_CELLS {
                bail!(Limit: "a list is longer than the limit of {}; trim it", grouped(limits::SHEET_CELLS));
            }
            list.into_iter().enumerate().map(|(index, value)| (index.to_string(), value)).collect()
        }
        _ => Vec::new(),
    };
    members.retain(|(_, value)| !is_null(value));
    Ok(members)
}

fn is_list_of_objects(value: &RawValue) -> bool {
    value.get().starts_with('[')
        && members(value).is_ok_and(|list| list.first().is_some_and(|(_, first)| is_object(first)))
}

/// The rows, each with the key that it stands under, and the field that those keys can stand in for.
fn rows_of<'a>(top: &'a RawValue, wanted: &Wanted) -> Result<(Members<'a>, Option<Field>)> {
    let inside = members(top)?;
    if !is_object(top) {
        return Ok((inside, None));
    }
    if inside.iter().all(|(_, value)| is_object(value)) {
        return Ok((inside, Some(Field::Name)));
    }
    let plain_keys = inside.iter().filter(|(_, value)| !value.get().starts_with(['{', '[']));
    let lists = inside.iter().filter(|(_, value)| is_list_of_objects(value)).collect_vec();
    if lists.is_empty() || wanted.fields_among(plain_keys.map(|(key, _)| key)).1 > 1 {
        return Ok((vec![(String::new(), top)], None));
    }
    let mut rows = Vec::new();
    for (key, list) in &lists {
        check_name(key)?;
        rows.extend(members(list)?.into_iter().map(|(_, row)| (key.clone(), row)));
    }
    Ok((rows, Some(Field::Slot)))
}

fn check_name(name: &str) -> Result<()> {
    if name.len() > limits::JSON_NAME_BYTES {
        bail!(Limit: "the key {} is nested or long past the limit of {} bytes; shorten it", quoted(name), limits::JSON_NAME_BYTES);
    }
    Ok(())
}

/// `part` picks a key of the outer object.
pub fn read(name: &str, text: &str, part: Option<&str>, wanted: &Wanted, notes: &mut Notes) -> Result<Sheet> {
    let at_file = |error: Error| error.at(name);
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let mut values: Vec<_> = values.try_collect().map_err(invalid).map_err(at_file)?;
    if let Some(part) = part {
        let inside = members(values[0]).map_err(at_file)?;
        let keys = inside.iter().map(|(key, _)| key.as_str());
        match position_of(part, keys.clone()).filter(|_| values.len() == 1) {
            Some(index) => values = vec![inside[index].1],
            None => bail!("{name} has no outer key {} for `sheet`; {}", quoted(part), suggestion(part, keys)),
        }
    }
    let (rows, key_field) = match values[..] {
        [top] => rows_of(top, wanted).map_err(at_file)?,
        _ => (
            values.into_iter().filter(|value| !is_null(value)).map(|value| (String::new(), value)).collect(),
            None,
        ),
    };
    let lists = rows.iter().map(|(key, _)| key).dedup().collect_vec();
    if key_field == Some(Field::Slot) && lists.len() > 1 {
        let lists = listed(lists.into_iter().map(|key| quoted(key)), 10);
        notes.note(format!(
            "{name}: read the lists {lists} together; a game file can choose one with `sheet`"
        ));
    }

    let layout = if text.trim().contains('\n') { Layout::Json } else { Layout::JsonOnOneLine };
    let mut table = Flattened {
        sheet: Sheet::new(name.into(), layout),
        columns: HashMap::new(),
        first_column: key_field.is_some().into(),
        text,
        offset: 0,
        line: 1,
        row: 0,
    };
    for (key, row) in rows {
        table.row += 1;
        let line = table.line_of(row);
        if !is_object(row) {
            bail!(
                "{}: {} is not an object; write each row like {{\"name\": ...}}",
                table.sheet.place(line),
                quoted(row.get())
            );
        }
        if key_field.is_some() {
            table.sheet.push_cell(line, KEY_COLUMN, &key, Content::Text)?;
        }
        table.push_members("", row).map_err(|error| error.at(table.sheet.place(line)))?;
        table.sheet.end_row(0);
    }
    table.finish(key_field)
}

struct Flattened<'a> {
    sheet: Sheet,
    /// Each column's number, and the last row that filled it.
    columns: HashMap<String, (u32, u32)>,
    first_column: u32,
    text: &'a str,
    /// How far the lines have been counted.
    offset: usize,
    line: u32,
    row: u32,
}

impl Flattened<'_> {
    /// Values must be asked for in the order of the text.
    fn line_of(&mut self, value: &RawValue) -> u32 {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.line += self.text[self.offset..offset].matches('\n').count() as u32;
        self.offset = offset;
        if self.sheet.layout == Layout::Json { self.line } else { self.row }
    }

    fn push_members(&mut self, prefix: &str, value: &RawValue) -> Result<()> {
        for (key, value) in members(value)? {
            let (name, line, raw) = (format!("{prefix}{key}"), self.line_of(value), value.get());
            check_name(&name)?;
            match raw.as_bytes()[0] {
                b'{' | b'[' => {
                    // A list of words is also one cell, for `contains` to search.
                    if let Ok(words) = serde_json::from_str::<Vec<String>>(raw) {
                        self.push(&name, line, &words.join(", "), Content::Text)?;
                    }
                    self.push_members(&format!("{name}."), value)?;
                }
                b'"' => self.push(
                    &name,
                    line,
                    &serde_json::from_str::<String>(raw).map_err(invalid)?,
                    Content::Text,
                )?,
                b't' | b'f' => self.push(&name, line, raw, Content::Text)?,
                _ => {
                    let plain = exact_decimal(raw).or_else(|| raw.parse().ok().map(fifteen_digits));
                    self.push(&name, line, plain.as_deref().unwrap_or(raw), Content::Number)?;
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, name: &str, line: u32, text: &str, content: Content) -> Result<()> {
        let next = self.first_column + self.columns.len() as u32;
        let (column, last_row) = self.columns.entry(name.into()).or_insert((next, 0));
        if std::mem::replace(last_row, self.row) == self.row {
            bail!("the key {} is given twice; keep one", quoted(name));
        }
        if *column >= limits::JSON_COLUMNS {
            bail!(Limit: "the rows have more than the limit of {} different keys; check that each object is one row", grouped(limits::JSON_COLUMNS));
        }
        self.sheet.push_cell(line, *column, text, content)
    }

    /// Puts the header on top. The keys take their field's name, unless a column gives that field.
    fn finish(mut self, key_field: Option<Field>) -> Result<Sheet> {
        if self.sheet.rows.is_empty() {
            return Ok(self.sheet);
        }
        if let Some(field) = key_field {
            let is_given = self.columns.keys().any(|name| field.goes_by(name));
            self.sheet.push_cell(
                1,
                KEY_COLUMN,
                if is_given { "key" } else { field.name() },
                Content::Text,
            )?;
        }
        for (name, (column, _)) in &self.columns {
            let name = if crate::input::text::entry::trimmed(name).is_empty() { "\"\"" } else { name };
            self.sheet.push_cell(1, *column, name, Content::Text)?;
        }
        self.sheet.end_row(0);
        self.sheet.rows.rotate_right(1);
        Ok(self.sheet)
    }
}
