//! Finding the rows among lists and objects: `[row]`, `{name: row}`, `{slot: [row]}` or `{slot: {name: row}}`.
//!
//! `{a: {b: {cost: 1}}}` may be a slot with an item, or an item with a nested cost. The field that every
//! row must have tells which: an object that has it is a row.

use super::node::{Members, Node, Shape};
use crate::error::Result;
use crate::input::sheet::field::{Field, simplified};
use crate::input::sheet::header::Wanted;
use itertools::Itertools;

/// Levels of objects that may stand between the outermost one and a table's rows.
const MOST_WRAPPERS: usize = 3;
/// Members that are looked at to tell what an object holds.
const SAMPLE: usize = 200;
/// How the key of a row's own block of stats ends.
const STATS_BLOCKS: [&str; 9] =
    ["stats", "status", "attributes", "params", "parameters", "properties", "data", "base", "combat"];

pub struct Found<N> {
    /// The key of the list or object that holds the row.
    pub group: Option<String>,
    /// The row's own key.
    pub key: Option<String>,
    pub row: N,
    /// Whether it is only the list of an encounter's foes.
    pub is_foes: bool,
}

impl<N> Found<N> {
    fn new(group: Option<&str>, key: Option<String>, row: N) -> Self {
        Self { group: group.map(String::from), key, row, is_foes: false }
    }
}

pub struct Search<'a, N> {
    wanted: &'a Wanted,
    /// Wants only what marks a row: a cost, say, but not a name.
    mark: Wanted,
    /// The simplified headers that the user chose, which may be dotted.
    chosen: Vec<String>,
    pub rows: Vec<Found<N>>,
    /// Keys beside the tables whose objects were not read.
    pub ignored: Vec<String>,
}

impl<'a, N: Node> Search<'a, N> {
    pub fn run(documents: &[N], wanted: &'a Wanted) -> Result<Self> {
        let mut mark = wanted.clone().without(wanted.key()).without(Field::Slot);
        mark.optional.extend(Some(wanted.key()).filter(|key| *key != Field::Name));
        mark.required.truncate(1);
        let chosen = wanted
            .chosen
            .iter()
            .map(|(_, name)| name)
            .chain(wanted.chosen_stats.iter().map(|(_, name)| name));
        let chosen = chosen.map(|name| simplified(&name.text)).collect();
        let mut search = Self { wanted, mark, chosen, rows: Vec::new(), ignored: Vec::new() };
        match *documents {
            [top] if top.is_object() => search.object(top, None, MOST_WRAPPERS)?,
            [top] if top.shape() == Shape::List => search.list(top, None)?,
            _ => search.rows.extend(documents.iter().map(|&row| Found::new(None, None, row))),
        }
        Ok(search)
    }

    fn list(&mut self, list: N, group: Option<&str>) -> Result<()> {
        let rows = list.filled()?.into_iter().map(|(_, row)| row).collect_vec();
        // `[{name: row}]` is a usual way to keep named rows in order.
        let named = |&outer: &N| {
            let only = outer.members().ok()?.into_iter().exactly_one().ok();
            only.filter(|(_, row)| outer.is_object() && row.is_object() && !self.names_a_field(outer))
        };
        let named: Option<Members<N>> = rows.iter().map(named).collect();
        match named.filter(|named| self.has_a_row(named) && !has_one_key(named)) {
            Some(named) => {
                self.rows.extend(named.into_iter().map(|(key, row)| Found::new(group, Some(key), row)))
            }
            None => self.rows.extend(rows.into_iter().map(|row| Found::new(group, None, row))),
        }
        Ok(())
    }

    fn object(&mut self, object: N, group: Option<&str>, wrappers: usize) -> Result<()> {
        let inside = object.filled()?;
        let plain_keys = inside
            .iter()
            .filter(|(key, value)| value.shape() == Shape::Plain || self.is_list_of_names(key, *value))
            .map(|(key, _)| key);
        let holds_foes = |(key, value): &(String, N)| {
            value.shape() == Shape::List
                && self.wanted.fields_among([key].iter()).1 == 0
                && !is_list_of_objects(*value)
        };
        if self.wanted.required.contains(&Field::Foes) && inside.iter().all(holds_foes) {
            self.rows.extend(
                inside
                    .into_iter()
                    .map(|(key, row)| Found { is_foes: true, ..Found::new(group, Some(key), row) }),
            );
            return Ok(());
        }
        let is_one_row =
            group.is_none() && (self.wanted.fields_among(plain_keys).1 > 1 || self.has_stats_block(&inside));
        let has_lists = inside.iter().any(|&(_, value)| is_list_of_objects(value));
        let has_rows = self.has_a_row(&inside);
        let has_tables = has_lists || (!has_rows && self.has_tables(&inside, wrappers));
        let has_only_objects = inside.iter().all(|(_, value)| value.is_object());

        if is_one_row || !(has_tables || has_only_objects || (has_rows && !self.is_row(object))) {
            self.rows.push(Found::new(group, None, object));
            return Ok(());
        }
        for (key, value) in inside {
            if !has_tables && (value.is_object() || self.is_row(value)) {
                self.rows.push(Found::new(group, Some(key), value));
            } else if is_list_of_objects(value) {
                self.list(value, Some(&key))?;
            } else if self.is_table(value, wrappers) {
                self.object(value, Some(&key), wrappers - 1)?;
            } else if self.is_row(value) || sample(value).iter().any(|(_, inner)| inner.is_object()) {
                self.ignored.push(key);
            }
        }
        Ok(())
    }

    /// As in `{name: Ogre, stats: {hp: 9}}`, where `stats` is a part of the Ogre and no row.
    fn has_stats_block(&self, members: &Members<N>) -> bool {
        let mut rows = members.iter().filter(|&&(_, value)| self.is_row(value)).peekable();
        let is_block = |key: &str| STATS_BLOCKS.iter().any(|word| simplified(key).ends_with(word));
        has_name(members)
            && rows.peek().is_some()
            && rows.all(|(key, row)| is_block(key) && !has_name(&sample(*row)))
    }

    /// Not if every member has its cost under the same one key, such as `stats`: those members are rows.
    fn has_tables(&self, members: &Members<N>, wrappers: usize) -> bool {
        let tables =
            members.iter().take(SAMPLE).filter(|&&(_, value)| self.is_table(value, wrappers)).collect_vec();
        let rows = tables.iter().flat_map(|&&(_, table)| sample(table)).filter(|&(_, row)| self.is_row(row));
        !tables.is_empty() && !has_one_key(&rows.collect_vec())
    }

    /// An object that is no row, and holds rows at some depth.
    fn is_table(&self, value: N, wrappers: usize) -> bool {
        let holds_rows = |&(_, inner): &(String, N)| match inner.shape() {
            Shape::List => self.is_row(inner) || self.has_a_row(&sample(inner)),
            _ => self.is_row(inner) || self.is_table(inner, wrappers - 1),
        };
        wrappers > 0
            && value.is_object()
            && !self.names_a_field(value)
            && sample(value).iter().any(holds_rows)
    }

    fn has_a_row(&self, members: &Members<N>) -> bool {
        members.iter().take(SAMPLE).any(|&(_, value)| self.is_row(value))
    }

    fn is_row(&self, value: N) -> bool {
        let score = || self.mark.fields_among(self.headers(value, "").into_iter());
        // `{"Pike": [8, 3]}` has rows only for a user who chose columns by their places.
        let is_by_place = || self.chosen.iter().any(|name| name.parse::<u32>().is_ok());
        (value.is_object() || (value.shape() == Shape::List && is_by_place()))
            && if self.mark.required.is_empty() { score().1 > 0 } else { score().0 > 0 }
    }

    fn is_list_of_names(&self, key: &str, value: N) -> bool {
        value.shape() == Shape::List
            && self.wanted.fields().any(|field| field.is_list() && field.goes_by(key))
    }

    fn names_a_field(&self, object: N) -> bool {
        self.wanted.fields_among(self.headers(object, "").into_iter()).1 > 0
    }

    /// The columns that it would give as a row, but for nested ones that the user did not choose.
    fn headers(&self, value: N, prefix: &str) -> Vec<String> {
        let mut headers = Vec::new();
        for (key, inner) in value.members().unwrap_or_default() {
            let name = format!("{prefix}{key}");
            let leads_to =
                |chosen: &String| name.len() <= 2 * chosen.len() && chosen.starts_with(&simplified(&name));
            match inner.shape() {
                Shape::Plain | Shape::Null => headers.push(name),
                _ if self.is_list_of_names(&name, inner) => headers.push(name),
                _ if self.chosen.iter().any(leads_to) => {
                    headers.extend(self.headers(inner, &format!("{name}.")))
                }
                _ => {}
            }
        }
        headers
    }
}

/// A fault here is met again, and reported, if the value is read.
fn sample<N: Node>(value: N) -> Members<N> {
    let mut members = value.filled().unwrap_or_default();
    members.truncate(SAMPLE);
    members
}

fn has_name<N: Node>(members: &Members<N>) -> bool {
    members.iter().any(|(key, value)| value.shape() == Shape::Plain && Field::Name.goes_by(key))
}

fn is_list_of_objects<N: Node>(value: N) -> bool {
    value.shape() == Shape::List && sample(value).first().is_some_and(|(_, first)| first.is_object())
}

/// Whether several members all have the same key, which is then no name.
fn has_one_key<N>(members: &Members<N>) -> bool {
    members.len() > 1 && members.iter().map(|(key, _)| key).all_equal()
}
