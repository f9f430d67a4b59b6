//! What the user says about how to read a sheet, in flags or in a game file.

use super::advice::Reach;
use super::column_name::ColumnName;
use super::filter::{Condition, SheetKind, Test};
use super::vocabulary::Vocabulary;
use crate::error::{Result, error};
use crate::input::text::coins::Coins;
use crate::words::quoted;
use encoding_rs::Encoding;
use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub struct SheetOptions {
    pub encoding: Option<&'static Encoding>,
    /// A worksheet, a Markdown heading or a JSON key.
    pub part: Option<String>,
    /// Where several fit a field, the first counts.
    pub columns: Vec<ColumnChoice>,
    /// A row must meet all of them.
    pub filter: Vec<Condition>,
    pub coins: Coins,
    pub no_prices: bool,
    /// The slot of a shop with no slot column, in place of its file's name.
    pub slot: Option<String>,
    /// The types of item that pass one of these will join a slot of the game file.
    pub slot_tests: Vec<Test>,
    pub reach: Reach,
    pub vocabulary: Arc<Vocabulary>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ColumnChoice {
    pub field: String,
    pub column: ColumnName,
}

impl SheetOptions {
    /// These options, with `base` where they say nothing. Both filters apply.
    pub fn over(&self, base: Self) -> Self {
        Self {
            encoding: self.encoding.or(base.encoding),
            part: self.part.clone().or(base.part),
            columns: [self.columns.clone(), base.columns].concat(),
            filter: [self.filter.clone(), base.filter].concat(),
            coins: self.coins.over(base.coins),
            no_prices: self.no_prices || base.no_prices,
            slot: self.slot.clone().or(base.slot),
            slot_tests: base.slot_tests,
            reach: base.reach,
            vocabulary: self.vocabulary.clone(),
        }
    }

    /// Without the conditions that are for another kind of sheet.
    pub fn for_kind(&self, kind: SheetKind) -> Self {
        let mut options = self.clone();
        options.filter.retain(|condition| condition.only_for.is_none_or(|only| only == kind));
        options
    }

    /// For a sheet that is no shop or roster: a trait that tests an item's `level` must not reach the player's.
    pub fn without_traits(self) -> Self {
        Self { vocabulary: Vocabulary { traits: Vec::new(), ..(*self.vocabulary).clone() }.into(), ..self }
    }

    /// Without the flags' conditions: a `--where` that is meant for items must not drop a row of tactics.
    pub fn without_flagged_filter(&self) -> Self {
        let mut options = self.clone();
        options.filter.retain(|condition| !condition.column.is_optional);
        options
    }

    /// What to do about a sheet with no row to use, where a row needs `contents`.
    pub fn remedy_for_no_rows(&self, contents: &str) -> String {
        if self.filter.is_empty() {
            format!("add rows with {contents}")
        } else {
            "check the values in `where`".into()
        }
    }

    /// Whether both turn a file into the same records, whichever rows they then keep.
    pub fn opens_like(&self, other: &Self) -> bool {
        (self.encoding, &self.part, &self.columns, self.no_prices, &self.reach)
            == (other.encoding, &other.part, &other.columns, other.no_prices, &other.reach)
    }
}

pub fn parse_encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        error!(
            "{} is not a known encoding; write one like utf-8, windows-1251, shift_jis, gbk, big5 or euc-kr",
            quoted(label)
        )
    })
}
