//! A field that holds several names: in one cell, as a real list, or spread over columns such as `enemy1`.

use super::table::Records;
use crate::error::{Result, bail, error};
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::{Field, simplified};
use crate::input::sheet::vocabulary::Vocabulary;
use crate::input::text::entry::{Content, Entry};
use crate::input::text::list::unguarded;
use crate::input::text::number::is_blank;
use crate::words::quoted;
use itertools::Itertools;

/// A column that holds a part of a list.
pub struct Element {
    pub column: u32,
    /// The numbers in its header. A list of lists has two.
    places: Vec<u32>,
    /// What follows them, as `count` in `foes.0.count`.
    key: String,
}

/// What a header says before, in and after its numbers.
fn numbered(header: &str) -> Option<(String, Vec<u32>, String)> {
    let (stem, mut rest) = header.split_at(header.find(|c: char| c.is_ascii_digit())?);
    let mut places = Vec::new();
    while rest.starts_with(|c: char| c.is_ascii_digit()) {
        let (digits, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        places.push(digits.parse().ok()?);
        rest = after.trim_start_matches('.');
    }
    Some((simplified(stem), places, simplified(rest)))
}

impl Records {
    /// In the list's order.
    pub(super) fn elements(&self, field: Field) -> Vec<Element> {
        let Some(heading) = self.heading(field) else { return Vec::new() };
        let own = numbered(heading).map_or_else(|| simplified(heading), |(stem, ..)| stem);
        let element = |cell: &Entry| {
            let (stem, places, key) = numbered(&cell.text)?;
            let is_count = field == Field::Foes && Field::Count.goes_by(&stem);
            (stem == own || is_count).then_some(Element {
                column: cell.column,
                places,
                key: if is_count { stem } else { key },
            })
        };
        self.header().cells.iter().filter_map(element).sorted_by(|a, b| a.places.cmp(&b.places)).collect()
    }

    /// The members that a row lists. `None` if it lists none.
    pub fn members(&self, row: &Row, field: Field, vocabulary: &Vocabulary) -> Result<Option<Vec<String>>> {
        let members = self.list(row, field, " | ")?.map(|list| vocabulary.members_in(&list)).transpose();
        members.map_err(|error| error.at(self.place(row, field)))
    }

    /// A name or a formula that a row may leave out, as it was before our own table guarded it.
    pub fn words(&self, row: &Row, field: Field) -> Result<String> {
        self.cell(row, field).map_or(Ok(String::new()), |_| self.text(row, field).map(unguarded))
    }

    /// A row's list as one text, with `joint` between its elements and `>` between the lists of a list of lists.
    pub fn list(&self, row: &Row, field: Field, joint: &str) -> Result<Option<String>> {
        let elements = self.elements(field);
        let filled = elements.iter().filter_map(|element| Some((element, row.cell(element.column)?)));
        let filled = filled.filter(|(_, cell)| !is_blank(&cell.text)).collect_vec();
        let is_leaf = |(element, _): &&(&Element, &Entry)| {
            !filled.iter().any(|(other, _)| {
                other.places.len() > element.places.len() && other.places.starts_with(&element.places)
            })
        };
        let leaves = filled.iter().filter(is_leaf).copied().collect_vec();
        let mut list = match self.cell(row, field) {
            // A real list is also one cell, which its elements say better.
            Some(cell)
                if leaves.is_empty()
                    || (!self.sheet.layout.has_objects()
                        && leaves.iter().all(|(_, leaf)| leaf.column != cell.column)) =>
            {
                self.text(row, field)?.to_string()
            }
            _ => String::new(),
        };
        let mut outer = None;
        for parts in leaves.chunk_by(|a, b| a.0.places == b.0.places) {
            let places = &parts[0].0.places;
            let is_new_list = outer.replace(places[0]) != Some(places[0]) && places.len() > 1;
            let name = counted_name(parts).map_err(|error| error.at(self.place(row, field)))?;
            if let Some(name) = name {
                list += if list.is_empty() {
                    ""
                } else if is_new_list {
                    " > "
                } else {
                    joint
                };
                list += &name;
            }
        }
        Ok(Some(unguarded(&list)).filter(|list| !list.is_empty()))
    }
}

/// `3x Bat` for an element whose name is Bat and whose count is 3. `None` for a count of 0.
fn counted_name(parts: &[(&Element, &Entry)]) -> Result<Option<String>> {
    if let Some((_, cell)) =
        parts.iter().find(|(_, cell)| [Content::Faulty, Content::Unreadable].contains(&cell.content))
    {
        return Err(error!("{}", cell.text).advising("write a name there"));
    }
    let under = |is_key: fn(&str) -> bool| {
        parts.iter().find(|(element, _)| is_key(&element.key)).map(|(_, cell)| &*cell.text)
    };
    let name = under(|key| key.is_empty() || Field::Name.goes_by(key) || Field::Foes.goes_by(key));
    let name = name.or_else(|| under(|key| key.ends_with("id") || ["type", "text"].contains(&key)));
    match (name, under(|key| Field::Count.goes_by(key) || key == "weight")) {
        (_, Some("0")) => Ok(None),
        (Some(name), None) => Ok(Some(name.into())),
        (Some(name), Some(count)) => Ok(Some(format!("{count}x {name}"))),
        (None, _) => bail!("an element with {} has no name; give each a `name`", quoted(&parts[0].1.text)),
    }
}
