//! Objects as rows, in which each nested value has a dotted column such as `stats.hp`.

use super::node::{Node, Shape};
use super::shapes::Found;
use crate::error::{Result, bail};
use crate::input::sheet::cells::{Row, Sheet};
use crate::input::sheet::field::{Field, simplified};
use crate::input::text::entry::{Content, Entry, Layout, trimmed};
use crate::limits;
use crate::words::{grouped, quoted};
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap};

/// `fields` are what the rows' groups and their own keys give.
pub fn flatten<N: Node>(sheet: Sheet, rows: Vec<Found<N>>, fields: [Field; 2]) -> Result<Sheet> {
    let has_groups = rows.iter().any(|found| found.group.is_some());
    let has_keys = rows.iter().any(|found| found.key.is_some());
    let first_column = u32::from(has_groups) + u32::from(has_keys);
    let mut table = Flattened {
        sheet,
        first_column,
        columns: HashMap::new(),
        cells: BTreeMap::new(),
        nulls: Vec::new(),
        row: 0,
    };
    for Found { group, key, row, is_foes } in rows {
        table.row += 1;
        let line = table.line_of(row);
        let place = table.sheet.place(line);
        if !row.is_object() && key.is_none() {
            let found = if row.shape() == Shape::List { "a list".into() } else { quoted(&row.cell().0) };
            bail!("{place}: {found} is not an object; write each row like {{\"name\": ...}}");
        }
        table.push_members(if is_foes { "foes." } else { "" }, row).map_err(|error| error.at(&place))?;
        for (column, text) in [(0, &group), (u32::from(has_groups), &key)] {
            let Some(text) = text else { continue };
            check_name(text).map_err(|error| error.at(&place))?;
            table.sheet.push_cell(line, column, text, Content::Text)?;
        }
        table.end_row()?;
    }
    let spare = if has_keys { "group" } else { "key" };
    let keyed = [has_groups.then_some((fields[0], spare)), has_keys.then_some((fields[1], "key"))];
    table.finish(keyed.into_iter().flatten())
}

fn check_name(name: &str) -> Result<()> {
    if name.len() > limits::JSON_NAME_BYTES {
        bail!(Limit: "the key {} is nested or long past the limit of {} bytes; shorten it", quoted(name), limits::JSON_NAME_BYTES);
    }
    Ok(())
}

struct Flattened {
    sheet: Sheet,
    /// The columns before it hold the keys that rows stand under.
    first_column: u32,
    columns: HashMap<String, u32>,
    /// The open row's cells by column, each with its line.
    cells: BTreeMap<u32, (u32, String, Content)>,
    nulls: Vec<Box<str>>,
    row: u32,
}

impl Flattened {
    fn line_of(&self, value: impl Node) -> u32 {
        if self.sheet.layout == Layout::Objects { value.line() } else { self.row }
    }

    fn push_members<N: Node>(&mut self, prefix: &str, object: N) -> Result<()> {
        object
            .members()?
            .into_iter()
            .try_for_each(|(key, value)| self.push_value(format!("{prefix}{key}"), value))
    }

    fn push_value<N: Node>(&mut self, name: String, value: N) -> Result<()> {
        let line = self.line_of(value);
        match value.shape() {
            Shape::Null => {
                self.sheet.count_cell(&name)?;
                self.nulls.push(name.into());
                Ok(())
            }
            Shape::Plain => self.push(&name, line, value.cell()),
            shape => {
                check_name(&name)?;
                // A list of words is also one cell, for `contains` to search.
                if let Some(words) = (shape == Shape::List).then(|| words(value)).flatten() {
                    self.push(&name, line, (words, Content::Text))?;
                }
                self.push_members(&format!("{name}."), value)
            }
        }
    }

    fn push(&mut self, name: &str, line: u32, (text, content): (String, Content)) -> Result<()> {
        check_name(name)?;
        let next = self.first_column + self.columns.len() as u32;
        let column = *self.columns.entry(name.into()).or_insert(next);
        if column >= limits::JSON_COLUMNS {
            bail!(Limit: "the rows have more than the limit of {} different keys; check that each object is one row", grouped(limits::JSON_COLUMNS));
        }
        if trimmed(&text).is_empty() {
            self.nulls.push(name.into());
        }
        let cell = match self.cells.get(&column) {
            Some((_, earlier, _)) if *earlier != text => {
                (line, format!("the key {} is given twice; keep one", quoted(name)), Content::Faulty)
            }
            _ => (line, text, content),
        };
        self.cells.insert(column, cell);
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        for (column, (line, text, content)) in std::mem::take(&mut self.cells) {
            self.sheet.push_cell(line, column, &text, content)?;
        }
        self.sheet.end_object(std::mem::take(&mut self.nulls));
        Ok(())
    }

    /// Puts the header on top. A column of keys takes its field's name, or its spare one if the rows give that field.
    fn finish(mut self, keyed: impl Iterator<Item = (Field, &'static str)>) -> Result<Sheet> {
        if self.sheet.rows.is_empty() {
            return Ok(self.sheet);
        }
        for ((field, spare), column) in keyed.zip(0..) {
            // `"boss": true` says what a row is, and not what it is called.
            let is_flag = |column| {
                let mut cells = self.sheet.rows.iter().filter_map(|row| row.cell(column));
                cells.all(|cell| ["true", "false"].contains(&&*cell.text))
            };
            let given =
                self.columns.iter().filter(|&(name, &column)| field.goes_by(name) && !is_flag(column));
            let given = given.min_by_key(|&(name, &column)| (field.rank(&simplified(name)), column));
            if let Some((_, &given)) = given.filter(|_| field == Field::Name) {
                self.sheet.rows.iter_mut().for_each(|row| fill_gap(row, given, column));
            }
            self.sheet.push_cell(
                1,
                column,
                if given.is_some() { spare } else { field.name() },
                Content::Text,
            )?;
        }
        for (name, column) in &self.columns {
            let name = if trimmed(name).is_empty() { "\"\"" } else { name };
            self.sheet.push_cell(1, *column, name, Content::Text)?;
        }
        self.sheet.end_header();
        Ok(self.sheet)
    }
}

/// Copies the cell in the column `from` to the column `to`, if that is empty.
fn fill_gap(row: &mut Row, to: u32, from: u32) {
    let Some(copy) = row.cell(from).filter(|_| row.cell(to).is_none()) else { return };
    row.insert(Entry { column: to, ..copy.clone() });
}

/// `None` unless every element is a text.
fn words(list: impl Node) -> Option<String> {
    let elements = list.members().ok()?.into_iter().map(|(_, element)| {
        let (text, content) = (element.shape() == Shape::Plain).then(|| element.cell())?;
        (content == Content::Text).then_some(text)
    });
    Some(elements.collect::<Option<Vec<_>>>()?.into_iter().join(", "))
}
