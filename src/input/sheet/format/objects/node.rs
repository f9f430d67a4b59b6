//! What JSON, YAML, TOML and XML have in common.

use crate::error::Result;
use crate::input::text::entry::Content;
use crate::input::text::number::{exact_decimal, fifteen_digits};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Null,
    /// A text, a number or a truth value.
    Plain,
    List,
    Object,
}

pub type Members<N> = Vec<(String, N)>;

pub trait Node: Copy {
    fn shape(self) -> Shape;

    /// What an object or a list holds, in order. A list's keys count from 0.
    fn members(self) -> Result<Members<Self>>;

    fn line(self) -> u32;

    /// A plain value as a cell.
    fn cell(self) -> (String, Content);

    fn is_object(self) -> bool {
        self.shape() == Shape::Object
    }

    /// The members that are not null.
    fn filled(self) -> Result<Members<Self>> {
        let mut members = self.members()?;
        members.retain(|(_, value)| value.shape() != Shape::Null);
        Ok(members)
    }
}

/// A number in JSON's spelling as a cell, with every digit that an amount can have.
pub fn number_cell(written: &str) -> (String, Content) {
    let plain = exact_decimal(written).or_else(|| written.parse().ok().map(fifteen_digits));
    (plain.unwrap_or_else(|| written.into()), Content::Number)
}
