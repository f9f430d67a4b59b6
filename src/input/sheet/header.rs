//! Finding a sheet's header row, and each field's column in it.

use super::advice::{IGNORE, Reach, column_flags};
use super::cells::Row;
use super::column_name::{ColumnName, letters};
use super::field::{Field, simplified};
use super::likeness::likeliest;
use super::options::{ColumnChoice, SheetOptions};
use super::vocabulary::Vocabulary;
use crate::error::{Error, Result, bail, error, message};
use crate::formula::stat_name;
use crate::game::{LEVEL, Side};
use crate::input::text::entry::{Content, Entry};
use crate::words::{listed, one_of, quoted, suggestion};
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
    /// The fields and stats that the user gave no header for, so that no column is taken for them.
    pub declined: Vec<String>,
    /// The columns that the user set aside.
    pub ignored: Vec<ColumnName>,
    /// The other stats to look for, as their columns are called, and the columns chosen for them.
    pub stats: Vec<String>,
    pub chosen_stats: Vec<(String, ColumnName)>,
    /// Stats that a formula names, whose columns are never another name for a field.
    pub reserved: Vec<String>,
    /// More headers for the name, after what this sheet's rows are.
    pub row_nouns: &'static [&'static str],
    /// A field that may be written once, on the first row of its group.
    pub grouped_by: Option<Field>,
    pub reach: Reach,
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

/// Any stat may be given a column, but one that no rule reads and that is nearly another's name is a slip.
pub fn check_choice(ColumnChoice { field, .. }: &ColumnChoice, vocabulary: &Vocabulary) -> Result<()> {
    let name = stat_name(field);
    let named = vocabulary.named().flat_map(|name| [name.clone(), format!("player_{name}")]).collect_vec();
    let known = Field::STATS.into_iter().chain([Field::Slot, Field::Name, Field::Cost]);
    let known =
        known.map(|field| -> &str { field.name() }).chain([IGNORE]).chain(named.iter().map(String::as_str));
    let remedy = suggestion(&name, known.clone());
    let is_field = Field::all().any(|field| field.name() == name) || name == "player_level";
    if !is_field && !known.clone().contains(&name.as_str()) && remedy.ends_with('?') {
        bail!("{} is not a field, nor a stat that is read; {remedy}", quoted(field));
    }
    Ok(())
}

impl Wanted {
    pub fn new(required: &[Field], optional: &[Field]) -> Self {
        Self { required: required.into(), optional: optional.into(), ..Self::default() }
    }

    /// Adds the stats that the rules read of one side: hp, damage and armor by any of their names.
    pub fn with_stats_of(mut self, side: Side, vocabulary: &Vocabulary) -> Self {
        let own = if side == Side::Boss { &vocabulary.boss } else { &vocabulary.player };
        let fields =
            Field::STATS.into_iter().filter(|field| *field == Field::Hp || own.contains(field.name()));
        self.optional.extend(fields.filter(|field| !self.required.contains(field)));
        let stats =
            vocabulary.named().filter(|name| own.contains(*name) || vocabulary.stage.as_ref() == Some(name));
        self.with_stats(stats.cloned())
    }

    /// Adds the columns such as `player_hp`, which say who fights a boss.
    pub fn with_player(mut self, vocabulary: &Vocabulary) -> Self {
        self.optional.extend([Field::PlayerHp, Field::PlayerDamage, Field::PlayerArmor]);
        self.optional
            .extend([Field::Loadout].into_iter().chain(vocabulary.has_party().then_some(Field::Party)));
        let stats = vocabulary.named().filter(|name| vocabulary.player.contains(*name)).map(String::as_str);
        self.with_stats(stats.chain([LEVEL]).map(|name| format!("player_{name}")))
    }

    pub fn with_stats(mut self, stats: impl IntoIterator<Item = String>) -> Self {
        self.stats = self.stats.into_iter().chain(stats).unique().collect();
        self
    }

    /// Adds optional fields, but for those whose names the rules have for stats.
    pub fn with_fields(mut self, fields: impl IntoIterator<Item = Field>) -> Self {
        self.optional
            .extend(fields.into_iter().filter(|field| !self.stats.iter().any(|stat| stat == field.name())));
        self
    }

    /// Adds the user's choice of columns. It comes last.
    pub fn choosing(mut self, options: &SheetOptions) -> Result<Self> {
        let vocabulary = &*options.vocabulary;
        self.reserved =
            vocabulary.named().flat_map(|name| [name.clone(), format!("player_{name}")]).collect();
        self.reach = options.reach.clone();
        for choice @ ColumnChoice { field: key, column } in &options.columns {
            let (stat, field) = (stat_name(key), self.fields().find(|field| field.name() == key));
            let is_stat = self.stats.contains(&stat);
            match field.filter(|_| !is_stat) {
                field if column.text.is_empty() && field.is_none_or(|field| self.can_lack(field)) => {
                    self.stats.retain(|other| *other != stat);
                    self.declined.push(stat);
                }
                Some(field) => self.chosen.push((field, column.clone())),
                None if stat == IGNORE && !is_stat => self.ignored.push(column.clone()),
                None => {
                    check_choice(choice, vocabulary).map_err(|error| error.at("`columns`"))?;
                    self.chosen_stats.push((stat, column.clone()));
                }
            }
        }
        Ok(self)
    }

    fn can_lack(&self, field: Field) -> bool {
        field == Field::Damage || self.optional.contains(&field) || self.excused.contains(&field)
    }

    fn is_declined(&self, field: Field) -> bool {
        self.declined.iter().any(|name| name == field.name())
    }

    fn rank(&self, field: Field, header: &str) -> Option<usize> {
        let simple = simplified(header);
        let is_noun = field == Field::Name && self.row_nouns.contains(&&*simple);
        let may_be_a_stat = field.is_stat() || (self.optional.contains(&field) && field != Field::Level);
        let rank = if is_noun { Some(1) } else { field.rank(&simple) };
        rank.filter(|_| !may_be_a_stat || !self.reserved.contains(&stat_name(header)))
    }

    /// The columns that the user set aside, each with the name that found it.
    pub fn locate_ignored(&self, header: &Row, width: u32) -> Result<Vec<(&ColumnName, Entry)>> {
        let found =
            self.ignored.iter().map(|name| Ok(column_called(name, header, width)?.map(|cell| (name, cell))));
        found.flatten_ok().collect()
    }

    /// The header cell of each of [`Self::stats`] that is there, and of each other stat that was chosen.
    pub fn locate_stats(
        &self,
        header: &Row,
        width: u32,
    ) -> Result<Vec<(String, Option<&ColumnName>, Entry)>> {
        let mut found: Vec<(String, Option<&ColumnName>, Entry)> = Vec::new();
        for (stat, name) in &self.chosen_stats {
            if found.iter().all(|(known, ..)| known != stat) {
                found
                    .extend(column_called(name, header, width)?.map(|cell| (stat.clone(), Some(name), cell)));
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
                [one, other, ..] => return Err(self.rivals(stat, one, other)),
            }
        }
        Ok(found)
    }

    pub fn without(mut self, field: Field) -> Self {
        self.required.retain(|other| *other != field);
        self.chosen.retain(|(other, _)| *other != field);
        self
    }

    /// The field that tells one row from another, which an object's key can give.
    pub fn key(&self) -> Field {
        [Field::Level, Field::Area]
            .into_iter()
            .find(|field| self.required.contains(field))
            .unwrap_or(Field::Name)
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
            let is_free = |(header, _): &(&String, _)| !taken.contains(header);
            let by_itself = || {
                headers.iter().zip(&written).filter(is_free).any(|(simple, written)| {
                    let may_be = field.rank(simple).is_some() || self.row_nouns.contains(&&**simple);
                    may_be && self.rank(field, written.as_ref()).is_some()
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

    /// Whether a sheet has its own header for `field`, and another field's over `column`. A flag's letter is then
    /// meant for some other sheet.
    fn is_anothers(&self, field: Field, header: &Row, column: u32) -> bool {
        let names = |field, cell: &Entry| self.rank(field, &cell.text).is_some();
        let is_taken = |cell| !names(field, cell) && self.fields().any(|other| names(other, cell));
        header.cells.iter().any(|cell| names(field, cell)) && header.cell(column).is_some_and(is_taken)
    }

    /// The columns that the user chose, each with the name that found it. The sheet has `width` columns.
    pub fn locate_chosen(&self, header: &Row, width: u32) -> Result<Vec<(Field, &ColumnName, Entry)>> {
        let mut found = Vec::new();
        for field in self.fields() {
            let candidates = self.choices(field).map(|name| {
                let named = cells_named(header, &name.text);
                let is_meant = |&column: &u32| !name.is_optional || !self.is_anothers(field, header, column);
                let lettered =
                    name.as_letters().filter(|&column| column < width && named.is_empty()).filter(is_meant);
                (name, named, lettered)
            });
            let usable = candidates.filter(|(name, named, lettered)| {
                !named.is_empty() || lettered.is_some() || !name.is_optional
            });
            let best = usable.min_by_key(|(name, named, _)| (!name.is_optional, named.is_empty()));
            let Some((name, named, lettered)) = best else { continue };
            let cell = match (&named[..], lettered) {
                ([cell], _) => (*cell).clone(),
                ([one, other, ..], _) => return Err(self.rivals(field.name(), one, other)),
                ([], Some(column)) => heading(header, column),
                ([], None) => return Err(unknown_column(name, header)),
            };
            found.push((field, name, cell));
        }
        Ok(found)
    }

    /// Adds the fields that go by a known name to those that were chosen. The `rows` are for a suggestion.
    pub fn locate(
        &self,
        header: &Row,
        mut found: Located,
        stats: &[(String, Entry)],
        rows: &[Row],
    ) -> Result<Located> {
        for field in self.fields().filter(|field| !self.is_declined(*field)) {
            if found.contains_key(&field) {
                continue;
            }
            let stats = stats.iter().map(|(_, cell)| cell).filter(|_| field.is_stat());
            let taken = found.values().chain(stats).map(|cell| cell.column).collect_vec();
            let free = header.cells.iter().filter(|cell| !taken.contains(&cell.column));
            let ranked = free.filter_map(|cell| Some((self.rank(field, &cell.text)?, cell)));
            match ranked.min_set_by_key(|(rank, _)| *rank)[..] {
                [] => {}
                [(_, one), (_, other), ..] if !field.is_list() || !one.text.contains(char::is_numeric) => {
                    return Err(self.rivals(field.name(), one, other));
                }
                [(_, cell), ..] => drop(found.insert(field, cell.clone())),
            }
        }
        let lacks = |field: &&Field| {
            !found.contains_key(field) && !self.excused.contains(field) && !self.is_declined(**field)
        };
        let mut missing = self.required.iter().filter(lacks).copied().collect_vec();
        if self.any_of.iter().all(|field| lacks(&field)) {
            missing.extend(&self.any_of);
        }
        if missing.is_empty() {
            return Ok(found);
        }
        missing.extend(self.usual.iter().filter(lacks));
        Err(self.missing_columns(&missing, header, &found, &rows.iter().collect_vec()))
    }

    fn missing_columns(&self, missing: &[Field], header: &Row, found: &Located, rows: &[&Row]) -> Error {
        // A table's first column is often called after what its rows are, as in `Armor`.
        let is_used = |cell: &Entry| {
            found.iter().any(|(field, used)| {
                used.column == cell.column && (*field != Field::Armor || cell.column > 0)
            })
        };
        let mut free = header.cells.iter().filter(|cell| !is_used(cell)).collect_vec();
        let mut guesses = Vec::new();
        for &field in missing {
            let guess = likeliest(field.name(), field.holds_numbers(), free.iter().copied(), rows);
            free.retain(|cell| guess.is_none_or(|guess| guess.column != cell.column));
            guesses.push((field, guess));
        }
        // One of several alternatives is enough.
        let has_alternative =
            guesses.iter().any(|(field, guess)| self.any_of.contains(field) && guess.is_some());
        let is_needed = |field: &Field| {
            self.required.contains(field) || (!has_alternative && self.any_of.first() == Some(field))
        };
        let shown = guesses.iter().filter(|(field, guess)| guess.is_some() || is_needed(field));
        let choices = shown
            .map(|(field, guess)| (field.name(), guess.map_or("HEADER", |cell| &cell.text)))
            .collect_vec();
        let error = error!(
            "there is no {} column among {}",
            one_of(missing.iter().map(|field| field.name())),
            listed(header.cells.iter().map(|cell| quoted(&cell.text)), 30)
        );
        let error = self.reach_of_sheet().advise(error, &choices, &[]);
        if !missing.contains(&Field::Cost) {
            return error;
        }
        error.flags(message!("or try ") + column_flags(&choices) + "; if nothing has a price, --no-prices")
    }

    /// A fault of the header is the same in every slot, so a flag will do.
    fn reach_of_sheet(&self) -> &Reach {
        if self.reach == Reach::Slot { &Reach::Usual } else { &self.reach }
    }

    fn rivals(&self, name: &str, one: &Entry, other: &Entry) -> Error {
        let error =
            error!("the columns {} and {} could both be the {name}", quoted(&one.text), quoted(&other.text));
        let header = if one.text == other.text { letters(one.column) } else { one.text.to_string() };
        self.reach_of_sheet().advise(error, &[(name, &header)], &[])
    }
}

/// `None` if a flag's column is not in this sheet.
fn column_called(name: &ColumnName, header: &Row, width: u32) -> Result<Option<Entry>> {
    let lettered =
        || name.as_letters().filter(|&column| column < width).map(|column| heading(header, column));
    match cells_named(header, &name.text).first().map(|&cell| cell.clone()).or_else(lettered) {
        None if !name.is_optional => Err(unknown_column(name, header)),
        found => Ok(found),
    }
}

fn unknown_column(name: &ColumnName, header: &Row) -> Error {
    let headers = header.cells.iter().map(|cell| &*cell.text);
    error!("there is no column {}; {}", quoted(&name.text), suggestion(&name.text, headers))
}
