//! Finding a sheet's header row, and each field's column in it.

use super::cells::Row;
use super::column_name::{ColumnName, letters};
use super::field::{Field, simplified};
use super::options::{ColumnChoice, SheetOptions};
use super::vocabulary::Vocabulary;
use crate::error::{Error, Result, bail, error};
use crate::formula::stat_name;
use crate::game::{ARMOR, DAMAGE};
use crate::input::text::entry::{Content, Entry};
use crate::words::{listed, one_of, quoted, shell_word, suggestion};
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Rows with something in them that may stand above the header.
pub const HEADER_SEARCH_ROWS: usize = 200;

/// How many required fields, and how many fields in all, a row names.
pub type Score = (usize, usize);

/// What a reader looks for in a sheet.
#[derive(Clone, Default)]
pub struct Wanted {
    /// A row that names all of these is the header.
    pub required: Vec<Field>,
    pub optional: Vec<Field>,
    /// Required fields that a sheet may lack after all, if no row names them.
    pub excused: Vec<Field>,
    /// Optional fields of which a sheet needs one.
    pub any_of: Vec<Field>,
    /// Optional fields that are worth naming in an error about other missing ones.
    pub usual: Vec<Field>,
    pub chosen: Vec<(Field, ColumnName)>,
    /// Fields that the user gave no header for, so that no column is taken for them.
    pub declined: Vec<Field>,
    /// The other stats to look for, as their columns are called, and the columns chosen for them.
    pub stats: Vec<String>,
    pub chosen_stats: Vec<(String, ColumnName)>,
    /// Stats that a formula names, whose columns are never another name for a field.
    pub reserved: Vec<String>,
    /// Whether the user has no way to choose this sheet's columns.
    pub has_fixed_headers: bool,
}

/// The header cell of each field that is there.
pub type Located = BTreeMap<Field, Entry>;

/// The cells that say `name`: exactly, or else in any case and spacing.
pub fn cells_named<'a>(header: &'a Row, name: &str) -> Vec<&'a Entry> {
    let simple = simplified(name);
    let alike = header.cells.iter().filter(|cell| simplified(&cell.text) == simple);
    alike.max_set_by_key(|cell| *cell.text == *name)
}

/// The header cell over `column`, or else one that holds its letters.
fn heading(header: &Row, column: u32) -> Entry {
    let unnamed =
        || Entry { text: letters(column).into(), content: Content::Text, column, line: header.line() };
    header.cell(column).cloned().unwrap_or_else(unnamed)
}

/// `--column armor=P-def`, quoted for a shell if need be.
pub fn column_flag(field: &str, header: &str) -> String {
    format!("--column {field}={}", shell_word(header))
}

/// Any stat may be given a column, but one that no rule reads and that is nearly another's name is a slip.
pub fn check_choice(ColumnChoice { field, .. }: &ColumnChoice, vocabulary: &Vocabulary) -> Result<()> {
    let name = stat_name(field);
    let named = vocabulary.named().flat_map(|name| [name.clone(), format!("player_{name}")]).collect_vec();
    let known =
        Field::ALL.into_iter().map(|field| -> &str { field.name() }).chain(named.iter().map(String::as_str));
    let remedy = suggestion(&name, known.clone());
    let is_rare_field = [Field::Coin, Field::Foes, Field::Level].iter().any(|field| field.name() == name);
    if !is_rare_field && !known.clone().contains(&name.as_str()) && remedy.ends_with('?') {
        bail!("{} is not a field, nor a stat that is read; {remedy}", quoted(field));
    }
    Ok(())
}

impl Wanted {
    pub fn new(required: &[Field], optional: &[Field]) -> Self {
        Self { required: required.into(), optional: optional.into(), ..Self::default() }
    }

    /// Adds the stats that the rules read of the boss or else of the player, and the user's choice of columns.
    pub fn choosing(mut self, options: &SheetOptions, is_boss: bool) -> Result<Self> {
        let vocabulary = &*options.vocabulary;
        let own = if is_boss { &vocabulary.boss } else { &vocabulary.player };
        for (field, name) in [(Field::Damage, DAMAGE), (Field::Armor, ARMOR)] {
            if !own.contains(name) {
                [&mut self.required, &mut self.optional, &mut self.usual]
                    .into_iter()
                    .for_each(|fields| fields.retain(|other| *other != field));
            }
        }
        self.reserved =
            vocabulary.named().flat_map(|name| [name.clone(), format!("player_{name}")]).collect();
        self.stats = vocabulary
            .named()
            .filter(|name| own.contains(*name) || vocabulary.stage.as_ref() == Some(name))
            .unique()
            .cloned()
            .collect();
        if self.optional.contains(&Field::PlayerHp) {
            self.stats.extend(
                vocabulary
                    .named()
                    .filter(|name| vocabulary.player.contains(*name))
                    .unique()
                    .map(|name| format!("player_{name}")),
            );
        }
        for choice @ ColumnChoice { field: key, column } in &options.columns {
            let field = self.fields().find(|field| field.name() == key);
            match field {
                Some(field) if column.text.is_empty() && self.can_lack(field) => self.declined.push(field),
                Some(field) => self.chosen.push((field, column.clone())),
                None => {
                    check_choice(choice, vocabulary).map_err(|error| error.at("`columns`"))?;
                    self.chosen_stats.push((stat_name(key), column.clone()));
                }
            }
        }
        Ok(self)
    }

    fn can_lack(&self, field: Field) -> bool {
        field == Field::Damage || self.optional.contains(&field) || self.excused.contains(&field)
    }

    /// Adds the user's choice of columns, for a sheet that has no stats.
    pub fn choosing_fields(mut self, options: &SheetOptions) -> Self {
        for ColumnChoice { field: key, column } in &options.columns {
            let field = self.fields().find(|field| field.name() == key);
            self.chosen.extend(field.map(|field| (field, column.clone())));
        }
        self
    }

    /// Looks for a stat even if no rule reads it.
    pub fn with_stat(mut self, name: &str) -> Self {
        if !self.stats.iter().any(|known| known == name) {
            self.stats.push(name.into());
        }
        self
    }

    fn rank(&self, field: Field, header: &str) -> Option<u8> {
        let is_reserved = || field > Field::Cost && self.reserved.contains(&stat_name(header));
        field.rank(&simplified(header)).filter(|_| !is_reserved())
    }

    /// The header cell of each of [`Self::stats`] that is there, and of each other stat that was chosen.
    pub fn locate_stats(
        &self,
        header: &Row,
        width: u32,
    ) -> Result<Vec<(String, Option<&ColumnName>, Entry)>> {
        let mut found: Vec<(String, Option<&ColumnName>, Entry)> = Vec::new();
        for (stat, name) in &self.chosen_stats {
            let lettered =
                || name.as_letters().filter(|&column| column < width).map(|column| heading(header, column));
            match cells_named(header, &name.text).first().map(|&cell| cell.clone()).or_else(lettered) {
                _ if found.iter().any(|(known, ..)| known == stat) => {}
                Some(cell) => found.push((stat.clone(), Some(name), cell)),
                None if name.is_optional => {}
                None => return Err(unknown_column(name, header)),
            }
        }
        for stat in &self.stats {
            let cells = header.cells.iter().filter(|cell| stat_name(&cell.text) == *stat);
            // `def` beats `def%`, which gives the same name only by losing its sign.
            let cells = cells
                .max_set_by_key(|cell| (*cell.text == **stat, simplified(&cell.text) == simplified(stat)));
            match cells[..] {
                _ if found.iter().any(|(known, ..)| known == stat) => {}
                [] => {}
                [cell] => found.push((stat.clone(), None, cell.clone())),
                [one, other, ..] => {
                    let (one, other, letters) = (quoted(&one.text), quoted(&other.text), letters(one.column));
                    let error = error!(
                        "the columns {one} and {other} could both be the stat {stat}; rename one, or choose with `columns` in a game file"
                    );
                    return Err(error.flags(format!("or try --column {stat}={letters}")));
                }
            }
        }
        Ok(found)
    }

    pub fn without(mut self, field: Field) -> Self {
        self.required.retain(|other| *other != field);
        self.chosen.retain(|(other, _)| *other != field);
        self
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> + Clone {
        self.required.iter().chain(&self.optional).copied()
    }

    fn choices(&self, field: Field) -> impl Iterator<Item = &ColumnName> + Clone {
        self.chosen.iter().filter(move |(other, _)| *other == field).map(|(_, name)| name)
    }

    /// Letters count for nothing here, so that a real header always beats them.
    pub fn fields_among(&self, headers: impl Iterator<Item = impl AsRef<str>>) -> Score {
        let written = headers.take(1 << 14).collect_vec();
        let headers = written.iter().map(|header| simplified(header.as_ref())).collect_vec();
        let taken = self.chosen.iter().map(|(_, name)| simplified(&name.text)).collect_vec();
        let is_named = |&field: &Field| {
            let by_itself = || {
                headers.iter().zip(&written).any(|(header, written)| {
                    field.rank(header).is_some()
                        && !taken.contains(header)
                        && self.rank(field, written.as_ref()).is_some()
                })
            };
            self.choices(field).any(|name| headers.contains(&simplified(&name.text)))
                || (self.choices(field).all(|name| name.is_optional) && by_itself())
        };
        let stats = if self.stats.is_empty() {
            0
        } else {
            written.iter().filter(|header| self.stats.contains(&stat_name(header.as_ref()))).count()
        };
        (
            self.required.iter().copied().filter(is_named).count(),
            self.fields().filter(is_named).count() + stats,
        )
    }

    pub fn score(&self, row: &Row) -> Score {
        self.fields_among(row.cells.iter().map(|cell| &cell.text))
    }

    pub fn is_complete(&self, (required, _): Score) -> bool {
        required == self.required.len()
    }

    /// Whether a field's column may have been chosen by its letters.
    pub fn has_letters(&self) -> bool {
        self.chosen.iter().any(|(_, name)| name.as_letters().is_some())
    }

    fn lettered_cells<'a>(&self, row: &'a Row) -> impl Iterator<Item = (Field, &'a Entry)> {
        self.chosen.iter().filter_map(|(field, name)| Some((*field, row.cell(name.as_letters()?)?)))
    }

    /// Whether a column that was chosen by its letter has a number in this row, as no header would.
    pub fn is_data(&self, row: &Row) -> bool {
        self.lettered_cells(row)
            .any(|(field, cell)| field.holds_numbers() && cell.text.parse::<f64>().is_ok())
    }

    /// The first row that names every required field, or else the one that comes closest.
    pub fn find_header(&self, rows: &[Row]) -> Option<usize> {
        let scores = rows.iter().take(HEADER_SEARCH_ROWS).map(|row| self.score(row)).collect_vec();
        if let Some(row) = scores.iter().position(|&score| self.is_complete(score)) {
            // The lower row of a two-row header names more.
            return Some(row + usize::from(scores.get(row + 1) > Some(&scores[row])));
        }
        let closeness = |(row, score): (&Row, Score)| {
            // A title has one cell, and a row with gaps is still a row.
            let is_wide = row.cells.len() > 1 && self.lettered_cells(row).next().is_some();
            Reverse((if self.is_data(row) { (0, 0) } else { score }, is_wide))
        };
        rows.iter().zip(scores).map(closeness).position_min()
    }

    /// The columns that the user chose, each with the name that found it. The sheet has `width` columns.
    pub fn locate_chosen(&self, header: &Row, width: u32) -> Result<Vec<(Field, &ColumnName, Entry)>> {
        let mut found = Vec::new();
        for field in self.fields() {
            let candidates = self.choices(field).map(|name| {
                let named = cells_named(header, &name.text);
                let lettered = name.as_letters().filter(|&column| column < width && named.is_empty());
                (name, named, lettered)
            });
            let usable = candidates.filter(|(name, named, lettered)| {
                !named.is_empty() || lettered.is_some() || !name.is_optional
            });
            let best = usable.min_by_key(|(name, named, _)| (!name.is_optional, named.is_empty()));
            let Some((name, named, lettered)) = best else { continue };
            let cell = match (&named[..], lettered) {
                ([cell], _) => (*cell).clone(),
                ([one, other, ..], _) => return Err(rivals(field, one, other)),
                ([], Some(column)) => heading(header, column),
                ([], None) => return Err(unknown_column(name, header)),
            };
            found.push((field, name, cell));
        }
        Ok(found)
    }

    /// Adds the fields that go by a known name to those that were chosen.
    pub fn locate(&self, header: &Row, mut found: Located, stats: &[(String, Entry)]) -> Result<Located> {
        let taken = found.values().map(|cell| cell.column).collect_vec();
        let free = header.cells.iter().filter(|cell| !taken.contains(&cell.column));
        for field in self.fields() {
            if found.contains_key(&field) || self.declined.contains(&field) {
                continue;
            }
            let ranked = free.clone().filter(|cell| {
                field <= Field::Cost || stats.iter().all(|(_, stat)| stat.column != cell.column)
            });
            let ranked = ranked.filter_map(|cell| Some((self.rank(field, &cell.text)?, cell)));
            match ranked.min_set_by_key(|(rank, _)| *rank)[..] {
                [] => {}
                [(_, cell)] => drop(found.insert(field, cell.clone())),
                [(_, one), (_, other), ..] => return Err(rivals(field, one, other)),
            }
        }
        let lacks = |field: &&Field| {
            !found.contains_key(field) && !self.excused.contains(field) && !self.declined.contains(field)
        };
        let mut missing = self.required.iter().filter(lacks).copied().collect_vec();
        if self.any_of.iter().all(|field| lacks(&field)) {
            missing.extend(&self.any_of);
        }
        if missing.is_empty() {
            return Ok(found);
        }
        missing.extend(self.usual.iter().filter(lacks));
        Err(self.missing_columns(&missing, header, &found))
    }

    fn missing_columns(&self, missing: &[Field], header: &Row, found: &Located) -> Error {
        let unused = header.cells.iter().filter(|cell| found.values().all(|used| used.column != cell.column));
        // A table's first column is often called after what its rows are, as in `Armor`.
        let first = &header.cells[0];
        let is_free = found.iter().all(|(field, used)| used.column != first.column || *field == Field::Armor);
        let guess = |field: Field| {
            let likeliest = field.likeliest(unused.clone().map(|cell| &*cell.text));
            likeliest.or((field == Field::Name && is_free).then_some(&*first.text))
        };
        let guesses = missing.iter().map(|&field| (field, guess(field)));
        // One of several alternatives is enough.
        let shown_alternative = guesses.clone().filter(|(field, _)| self.any_of.contains(field));
        let shown_alternative = shown_alternative.min_by_key(|(_, guess)| guess.is_none());
        let flags = guesses
            .filter(|pair| {
                pair.1.is_some() || !self.any_of.contains(&pair.0) || Some(*pair) == shown_alternative
            })
            .map(|(field, guess)| column_flag(field.name(), guess.unwrap_or("HEADER")))
            .join(" ");
        let for_free =
            if missing.contains(&Field::Cost) { "; if nothing has a price, --no-prices" } else { "" };
        let fault = format!(
            "there is no {} column among {}; add or rename them",
            one_of(missing.iter().map(|field| field.name())),
            listed(header.cells.iter().map(|cell| quoted(&cell.text)), 30)
        );
        if self.has_fixed_headers {
            return error!("{fault}");
        }
        error!("{fault}, or choose with `columns` in a game file").flags(format!("or try {flags}{for_free}"))
    }
}

fn rivals(field: Field, one: &Entry, other: &Entry) -> Error {
    let is_twin = one.text == other.text;
    error!(
        "the columns {} and {} could both be the {}; rename one, or choose with `columns` in a game file",
        quoted(&one.text),
        quoted(&other.text),
        field.name()
    )
    .flags(format!(
        "or try {}",
        column_flag(field.name(), &if is_twin { letters(one.column) } else { one.text.to_string() })
    ))
}

fn unknown_column(name: &ColumnName, header: &Row) -> Error {
    let headers = header.cells.iter().map(|cell| &*cell.text);
    error!("there is no column {}; {}", quoted(&name.text), suggestion(&name.text, headers))
}
