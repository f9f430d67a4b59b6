//! Accounting for every column of any sheet: it is read, or it is not probably meant to be.

use super::table::Records;
use crate::error::{Error, Result, error};
use crate::formula::stat_name;
use crate::game::HP;
use crate::input::sheet::advice::{Choice, IGNORE};
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::{Field, simplified};
use crate::input::sheet::likeness::{
    Likeness, SAMPLE, are_amounts, family, is_known, is_players, is_slot, likeliest, likeness, sample,
};
use crate::input::sheet::options::SheetOptions;
use crate::input::sheet::vocabulary::Vocabulary;
use crate::input::text::entry::Entry;
use crate::input::text::notes::Notes;
use crate::input::text::number::is_no_number;
use crate::words::{listed, position_of, quoted};
use itertools::Itertools;

/// Unread columns that are looked at, and that an error names.
const MOST_JUDGED: usize = 300;
const MOST_NAMED: usize = 12;

/// A column that nothing reads, with the first of its filled cells.
type Unread<'a> = (&'a Entry, Vec<&'a str>);

impl Records {
    /// The columns that no field, stat, test or rule reads, and that `rows` have something in.
    fn unread<'a>(&'a self, rows: &[&'a Row], options: &SheetOptions) -> Vec<Unread<'a>> {
        let vocabulary = &options.vocabulary;
        let tests = options.filter.iter().chain(vocabulary.traits.iter().flat_map(|rule| &rule.filter));
        let mut read = tests.flat_map(|test| self.column_and_elements(&test.column)).collect_vec();
        read.extend(vocabulary.exclusive.as_ref().and_then(|name| self.text_column(name)));
        let lists = self.fields.keys().filter(|field| field.is_list());
        read.extend(lists.flat_map(|&field| self.elements(field)).map(|element| element.column));
        let unread = self.unused().filter(|heading| !read.contains(&heading.column)).take(MOST_JUDGED);
        let sampled = unread.map(|heading| (heading, sample(heading, rows.iter().copied())));
        sampled.filter(|(_, cells)| !cells.is_empty()).collect()
    }

    /// Refuses an unread column that looks like something that the sheet is read for, and does not give.
    pub(super) fn account(&self, rows: &[&Row], options: &SheetOptions) -> Result<()> {
        let vocabulary = &*options.vocabulary;
        // A column may well be named for a stat of the other side.
        let unread = self.unread(rows, options).into_iter();
        let unread =
            unread.filter(|(heading, _)| !vocabulary.read.contains(&stat_name(&heading.text))).collect_vec();
        let open = self.sought.iter().filter(|(name, _)| !self.chosen.contains(name));
        let (mut meant, mut suspects): (Vec<(&str, &Entry)>, _) = (Vec::new(), Vec::new());
        for (name, holds_numbers) in open.filter(|(name, _)| vocabulary.stage.as_ref() != Some(name)) {
            let like = unread.iter().filter_map(|column| {
                Some((self.likeness_of(column, name, *holds_numbers, vocabulary)?, column.0))
            });
            let like = like.sorted_by_key(|(likeness, _)| std::cmp::Reverse(*likeness)).collect_vec();
            let Some((_, used)) = self.used().find(|(used, _)| used == name) else {
                let free = like
                    .iter()
                    .find(|(_, heading)| meant.iter().all(|(_, taken)| taken.column != heading.column));
                meant.extend(free.map(|(_, heading)| (&**name, *heading)));
                suspects.extend(like.iter().map(|(_, heading)| *heading));
                continue;
            };
            let mut rivals =
                like.iter().filter(|(likeness, _)| *holds_numbers && *likeness == Likeness::Plain);
            rivals.try_for_each(|(_, rival)| self.check_rival(rows, name, used, rival))?;
        }
        let pairs =
            meant.iter().map(|(name, heading)| format!("{} looks like {name}", quoted(&heading.text)));
        let error = match meant.len() {
            0 => return Ok(()),
            1 => error!("the column {}, but is not read", pairs.format("")),
            _ => error!("the column {}, but they are not read", pairs.format(", ")),
        };
        let meant = meant.iter().map(|(name, heading)| (*name, &*heading.text)).collect_vec();
        Err(self.doubt(error, &meant, &suspects))
    }

    /// `None` unless it is like enough to stop for.
    fn likeness_of(
        &self,
        (heading, cells): &Unread,
        name: &str,
        holds_numbers: bool,
        vocabulary: &Vocabulary,
    ) -> Option<Likeness> {
        let is_field = |fields: &[Field]| fields.iter().any(|field| field.name() == name);
        if is_field(&[Field::For, Field::Party, Field::Member]) {
            let members = vocabulary.members.iter().map(String::as_str);
            let is_member = |text: &str| position_of(text, members.clone()).is_some();
            if cells.iter().all(|text| text.split(['|', ';', ',']).all(is_member)) {
                return Some(Likeness::Plain);
            }
        }
        if is_field(&[Field::When]) && cells.iter().any(|text| text.contains(['<', '>'])) {
            return Some(Likeness::Likely);
        }
        let stat = name.strip_prefix("player_").unwrap_or(name);
        let is_idle = is_field(&[Field::Damage, Field::Armor, Field::PlayerDamage, Field::PlayerArmor])
            && !vocabulary.read.contains(stat);
        let is_another_sides = stat == name && is_players(&heading.text) && self.seeks("player_hp");
        if is_idle
            || is_another_sides
            || is_field(&[Field::Slot, Field::Coin])
            || are_amounts(cells) != holds_numbers
        {
            return None;
        }
        // A counter starts at 0, so a sheet seldom gives it.
        let least =
            if vocabulary.counters.contains(stat) && stat != HP { Likeness::Plain } else { Likeness::Likely };
        likeness(&heading.text, name).filter(|likeness| *likeness >= least)
    }

    fn seeks(&self, name: &str) -> bool {
        self.sought.iter().any(|(sought, _)| sought == name)
    }

    /// Refuses a row that has its value under a `rival` of the column that is `used`, and not there.
    fn check_rival(&self, rows: &[&Row], name: &str, used: &Entry, rival: &Entry) -> Result<()> {
        let valued = rows.iter().filter(|row| are_amounts(&sample(rival, [**row]))).collect_vec();
        // Where a row has both, as an attack and its damage, they are two things.
        let is_astray = |row: &&&Row| row.cell(used.column).is_none_or(|cell| is_no_number(&cell.text));
        let Some(row) = valued.first().filter(|_| valued.iter().all(is_astray)) else { return Ok(()) };
        let error = error!(
            "{} has a value under {}, but {name} is read from {}, which it leaves empty; if it is the {name}, move it there",
            self.label(row),
            quoted(&rival.text),
            quoted(&used.text)
        );
        Err(self.doubt(error, &[], &[rival]))
    }

    /// The way to read the `meant` column, or else to set all the `unread` ones aside.
    fn doubt(&self, error: Error, meant: &[Choice], unread: &[&Entry]) -> Error {
        let ignored = unread.iter().map(|heading| (IGNORE, &*heading.text)).unique().collect_vec();
        self.reach.advise(error, meant, &ignored).at(&self.sheet.name)
    }

    /// For a sheet that gives no `stat`: the error to stop with, if it has numbers that are not known for anything else.
    pub fn unexplained(&self, stat: &str, rows: &[&Row], options: &SheetOptions) -> Option<Error> {
        let is_explained = |header: &str| {
            let is_hinted = likeness(header, stat).is_some();
            let is_field = Field::STATS.iter().any(|field| field.goes_by(header));
            options.vocabulary.read.contains(&stat_name(header))
                || (!is_hinted && (is_field || is_known(header)))
        };
        let unread = self.unread(rows, options).into_iter();
        let numbers = unread.filter(|(heading, cells)| are_amounts(cells) && !is_explained(&heading.text));
        let numbers = numbers.map(|(heading, _)| heading).collect_vec();
        let first = numbers.first().filter(|_| !self.chosen.iter().any(|name| name == stat))?;
        let meant =
            likeliest(stat, true, numbers.iter().copied(), rows).or((numbers.len() == 1).then_some(first));
        let headers = listed(numbers.iter().map(|heading| quoted(&heading.text)), MOST_NAMED);
        let error = error!("no column gives {stat}, and the numbers under {headers} are not read");
        Some(self.doubt(error, &[(stat, meant.map_or("HEADER", |heading| &heading.text))], &numbers))
    }

    /// For a shop with no slot column, or one that says the same throughout: refuses another that groups its rows.
    pub fn check_ungrouped(&self, rows: &[&Row], options: &SheetOptions) -> Result<()> {
        let sureness = |(heading, cells): &Unread| {
            let groups = cells.iter().map(|text| text.to_lowercase()).unique().collect_vec();
            let repeats = groups.len() < cells.len() && cells.len() >= rows.len().min(SAMPLE);
            // An id such as `iron_helm` ends as a slot's name does.
            let slots = groups
                .iter()
                .filter(|group| is_slot(group) && (repeats || group.chars().all(char::is_alphabetic)));
            let has_slots = 2 * slots.count() > groups.len()
                && !groups.iter().map(|group| family(group).unwrap_or(group)).all_equal();
            let is_named = likeness(&heading.text, Field::Slot.name()).is_some();
            let is_flag = ["yes", "true", "y"].iter().any(|word| groups.iter().any(|group| group == word));
            let is_unknown = repeats && !is_known(&heading.text) && !are_amounts(cells) && !is_flag;
            (groups.len() > 1 && (has_slots || is_named || is_unknown)).then_some((has_slots, is_named))
        };
        let unread = self.unread(rows, options);
        let found = unread.iter().filter_map(|column| Some((sureness(column)?, column.0)));
        let found = found
            .sorted_by_key(|(sureness, _)| std::cmp::Reverse(*sureness))
            .map(|(_, heading)| heading)
            .collect_vec();
        let Some(first) =
            found.first().filter(|_| !self.chosen.iter().any(|name| name == Field::Slot.name()))
        else {
            return Ok(());
        };
        let error = error!("all its items would be one slot, but {} groups them", quoted(&first.text));
        Err(self.doubt(error, &[(Field::Slot.name(), &first.text)], &found))
    }

    /// Says which columns were used, if one was taken for a field that it does not name.
    pub(super) fn note_guesses(&self, rows: &[&Row], options: &SheetOptions, notes: &mut Notes) {
        let is_own = |name: &str, heading: &Entry| simplified(&heading.text) == simplified(name);
        if self
            .used()
            .all(|(name, heading)| is_own(name, heading) || self.chosen.iter().any(|chosen| chosen == name))
        {
            return;
        }
        let used = self.used().map(|(name, heading)| match is_own(name, heading) {
            true => name.to_string(),
            false => format!("{} as {name}", quoted(&heading.text)),
        });
        let ignored =
            listed(self.unread(rows, options).iter().map(|(heading, _)| quoted(&heading.text)), MOST_NAMED);
        let ignored = if ignored.is_empty() { ignored } else { format!("; ignored {ignored}") };
        notes.note(format!("{}: used the columns {}{ignored}", self.sheet.name, used.format(", ")));
    }
}
