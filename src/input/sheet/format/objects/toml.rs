//! TOML, in which each table is a row.

use super::node::number_cell;
use super::tree::Tree;
use crate::error::{Result, bail, error};
use crate::input::text::entry::Content;
use crate::input::text::lines::{Lines, remedy_at};
use crate::limits;
use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Sections that a game file has, and a sheet would hardly have alone.
const GAME_KEYS: [&str; 6] = ["slots", "rules", "player", "moves", "boss_moves", "potions"];
const OTHER_GAME_KEYS: [&str; 10] =
    ["version", "title", "boss_noun", "encoding", "party", "levels", "traits", "shop", "bosses", "route"];

/// By its name or, for a pipe, by a table's header and a key near the top.
pub fn is_toml(name: &str, text: &str) -> bool {
    let mut lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .take(20)
        .tuple_windows();
    let opens_table =
        |(header, key): (&str, &str)| header.starts_with('[') && header.ends_with(']') && key.contains(" = ");
    name.to_lowercase().ends_with(".toml") || lines.any(opens_table)
}

/// `has_part` says that the user chose a key, and so knows what the file is.
pub fn parse(text: &str, has_part: bool) -> Result<Tree> {
    if text.len() as u64 > limits::GAME_FILE_BYTES {
        bail!(Limit: "is larger than the limit for TOML of {} MiB; save it as CSV or JSON", limits::GAME_FILE_BYTES >> 20);
    }
    let lines = Lines::of(text);
    let table = DeTable::parse(text).map_err(|cause| {
        let line = lines.at(cause.span().map_or(0, |span| span.start));
        error!(
            "is not valid TOML: {} at line {line}; {}",
            cause.message().trim(),
            remedy_at(text, line as usize)
        )
    })?;
    let (of_games, others): (Vec<&str>, Vec<_>) =
        table.get_ref().keys().map(|key| &**key.get_ref()).partition(|key| GAME_KEYS.contains(key));
    if !has_part && !of_games.is_empty() && others.iter().all(|key| OTHER_GAME_KEYS.contains(key)) {
        return Err(error!("is a game file, not a sheet; open it as the game").flags("--game FILE"));
    }
    Ok(object(1, table.get_ref(), &lines))
}

/// In the file's order, which the parser does not keep.
fn object(line: u32, table: &DeTable, lines: &Lines) -> Tree {
    let members = table.iter().sorted_by_key(|(key, _)| key.span().start);
    Tree::Object(line, members.map(|(key, value)| (key.get_ref().to_string(), tree(value, lines))).collect())
}

fn tree(value: &Spanned<DeValue>, lines: &Lines) -> Tree {
    let line = lines.at(value.span().start);
    let (text, content) = match value.get_ref() {
        DeValue::Table(table) => return object(line, table, lines),
        DeValue::Array(list) => {
            return Tree::List(line, list.iter().map(|value| tree(value, lines)).collect());
        }
        DeValue::String(text) => (text.to_string(), Content::Text),
        DeValue::Boolean(truth) => (truth.to_string(), Content::Text),
        DeValue::Datetime(_) => ("a date or a time".into(), Content::Unreadable),
        DeValue::Float(number) if number.as_str().contains(char::is_numeric) => number_cell(number.as_str()),
        DeValue::Float(word) => (word.as_str().into(), Content::Text),
        // A plus may mark a gain, so it stays.
        DeValue::Integer(number) if number.radix() == 10 => (number.as_str().into(), Content::Text),
        DeValue::Integer(number) => {
            let value = i128::from_str_radix(number.as_str(), number.radix());
            (value.map_or_else(|_| number.to_string(), |value| value.to_string()), Content::Text)
        }
    };
    Tree::Plain(line, text, content)
}
