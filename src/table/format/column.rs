//! What a column is called and holds, and the user's choice among a table's columns.

use crate::error::{Result, error};
use crate::words::{closest, position_of, quoted, suggestion};
use itertools::Itertools;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    Whole,
    /// A number of loadouts, up to `most`.
    Count {
        most: u128,
    },
    /// A decimal of up to `places` places, and up to `most_units` of the last place in size.
    Amount {
        places: u32,
        most_units: i64,
    },
}

#[derive(Debug, Clone)]
pub struct Column {
    pub name: String,
    pub kind: Kind,
}

/// Columns, each with the table's own tag `F` for what goes in it.
pub struct Columns<F> {
    pub fields: Vec<F>,
    pub columns: Vec<Column>,
    /// How many of the first are written when the user chooses none.
    usual: usize,
}

impl<F: Copy> Columns<F> {
    pub fn new<N: Into<String>>(usual: impl IntoIterator<Item = (F, N, Kind)>) -> Self {
        let mut columns = Self { fields: Vec::new(), columns: Vec::new(), usual: 0 }.with_extra(usual);
        columns.usual = columns.fields.len();
        columns
    }

    /// Adds columns that are written only when chosen.
    pub fn with_extra<N: Into<String>>(mut self, extra: impl IntoIterator<Item = (F, N, Kind)>) -> Self {
        for (field, name, kind) in extra {
            self.fields.push(field);
            self.columns.push(Column { name: name.into(), kind });
        }
        self
    }

    /// Keeps the named columns, in that order; with no names, the usual ones.
    pub fn choose(self, names: &[String]) -> Result<Self> {
        let known = || self.columns.iter().map(|column| column.name.as_str());
        let mut chosen = if names.is_empty() { (0..self.usual).collect_vec() } else { Vec::new() };
        for name in names {
            match position_of(name, known()) {
                Some(index) if chosen.contains(&index) => {
                    return Err(error!("the column {} is listed twice; list it once", quoted(name))
                        .flags("in --columns"));
                }
                Some(index) => chosen.push(index),
                None => {
                    // A battle's stats come first and may be dozens, so a list cut short would hide the answers.
                    let remedy = match closest(name, known()) {
                        Some(_) => suggestion(name, known()),
                        None => format!("choose from {}", known().join(", ")),
                    };
                    let error = error!("this table has no column {}; {remedy}", quoted(name));
                    return Err(error.flags("in --columns"));
                }
            }
        }
        Ok(Self::new(
            chosen
                .into_iter()
                .map(|index| (self.fields[index], &self.columns[index].name, self.columns[index].kind)),
        ))
    }
}
