//! The fights of a given loadout: a row for each boss, or for `fight` one row with no keys.

use super::check_min_level;
use super::keys::{Key, Keys, Offer, Offered, offered, usual_if};
use crate::analysis::{Bout, Given, GivenFights, LevelRun, Line, Lineup, Purchase};
use crate::combat::{Basis, Wanted};
use crate::error::{Note, Result};
use crate::game::{Decimal, LEVEL};
use crate::run::{Part, Progress, pieces};
use crate::search::Catalog;
use crate::table::kinds::{CHANCE, FIGURE, StatColumn, cost_kind, figure_cell, left_out};
use crate::table::{BasisColumn, Cell, Column, Columns, Kind, Rows, Series, Table, Value};
use itertools::Itertools;
use std::ops::Range;

/// Few enough that long fights with dice still spread over the threads.
const DUELS_PER_JOB: u64 = 1_024;

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Key(Key),
    BossHp,
    Cost,
    Result,
    Chance,
    Turns,
    HpLeft,
    PlainChance,
    Margin,
    Fights,
    MinLevel,
    /// By index among the counters that can be spent.
    Spent(usize),
    /// By index among the player's totals.
    Total(usize),
    Loadout,
    LeftOut,
    Basis,
}

pub struct GivenSweep<'a> {
    lineup: &'a Lineup<'a>,
    given: Given,
    keys: Keys,
    totals: Vec<StatColumn>,
    columns: Columns<Field>,
    basis: BasisColumn<'a>,
    has_chance: bool,
    is_sweep: bool,
    share: Range<u64>,
    progress: &'a dyn Progress,
}

impl<'a> GivenSweep<'a> {
    /// With no `part` of a sweep, it is the table of `fight`.
    pub fn new(
        lineup: &'a Lineup<'a>,
        given: Given,
        chosen: &[String],
        part: Option<Part>,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let (game, keys, is_sweep) = (&lineup.solver.game, Keys::new(lineup), part.is_some());
        let has_chance = game.has_chance(lineup.bosses);
        let (basis, ending) = (
            BasisColumn::new(lineup.solver, lineup.bosses, chosen),
            if has_chance { FIGURE } else { Kind::Whole },
        );
        let leaves_out = lineup.solver.leaves_out(lineup.bosses);
        let own = |(field, name, kind, offered): (Field, &str, Kind, Offered)| {
            (field, name.to_string(), kind, offered)
        };

        let mut all = keys.columns(lineup, Field::Key);
        all.push(own((Field::BossHp, "boss_hp", Kind::Whole, Offered::Usual)));
        // `fight` says only the level that it had to find. Its `level` is otherwise the player's total.
        all.retain(|(_, name, ..)| is_sweep || (name == LEVEL && lineup.lacks_level(0)));
        let answers = [
            (Field::Cost, "cost", cost_kind(game), Offered::Usual),
            (Field::Result, "result", Kind::Text, Offered::Usual),
            (Field::Chance, "chance", CHANCE, Offered::Usual),
            (Field::Turns, "turns", ending, Offered::Usual),
            (Field::HpLeft, "hp_left", ending, Offered::Usual),
            (Field::PlainChance, "plain_chance", CHANCE, Offered::Extra),
            (Field::Margin, "margin", CHANCE, Offered::Extra),
            (Field::Fights, "fights", Kind::Whole, Offered::Extra),
            (Field::MinLevel, "min_level", Kind::Whole, Offered::Extra),
        ];
        all.extend(answers.map(own));
        let spent = game.spent_names().into_iter().enumerate();
        all.extend(
            spent.map(|(index, name)| (Field::Spent(index), format!("spent_{name}"), FIGURE, Offered::Extra)),
        );
        let last = [
            (Field::Loadout, "loadout", Kind::Text, Offered::Usual),
            (Field::LeftOut, "left_out", Kind::Text, usual_if(leaves_out)),
            (Field::Basis, "basis", Kind::Text, usual_if(basis.is_usual)),
        ];
        let mut totals = StatColumn::of_player(game, lineup.bosses, None);
        totals.retain(|total| total.stat != LEVEL || all.iter().all(|(_, name, ..)| name != LEVEL));
        let taken =
            all.iter().map(|(_, name, ..)| name.as_str()).chain(last.map(|(_, name, ..)| name)).collect_vec();
        let total = |(index, stat): (usize, &StatColumn)| -> Offer<Field> {
            (Field::Total(index), stat.name_beside(&taken), stat.kind, Offered::Usual)
        };
        let named = totals.iter().enumerate().map(total).collect_vec();
        all.extend(named.into_iter().chain(last.map(own)));

        let columns = offered(&all).choose(chosen)?;
        check_min_level(lineup, columns.fields.contains(&Field::MinLevel))?;
        let share = part.map_or(0..1, |part| part.of(lineup.boss_count()));
        Ok(Self { lineup, given, keys, totals, columns, basis, has_chance, is_sweep, share, progress })
    }

    /// How a battle ends costs several times as much as its chance.
    fn wanted(&self) -> Wanted {
        let has = |is_it: fn(&Field) -> bool| self.columns.fields.iter().any(is_it);
        Wanted {
            ending: has(|field| matches!(field, Field::Turns | Field::HpLeft)),
            plain: has(|field| *field == Field::PlainChance),
            spent: has(|field| matches!(field, Field::Spent(_))),
            ..Wanted::default()
        }
    }

    /// The rows of a line whose bosses have one lowest level.
    fn fill_line(
        &self,
        (index, line): (u64, &Line),
        run: &LevelRun,
        fights: &mut GivenFights,
        rows: &mut dyn Rows,
    ) -> Result<()> {
        let (solver, catalog) = (self.lineup.solver, Catalog::new(&self.lineup.solver.game));
        let loadout = self.given.of(self.lineup, index);
        let purchase = Purchase::new(&catalog, &line.setting.matchup.player, loadout.clone());
        let value = |field: &Field| match *field {
            Field::Key(key) => self.keys.value(key, line),
            Field::Cost => Value::Decimal(purchase.cost),
            Field::MinLevel => run.level.map_or(Value::Empty, Value::Whole),
            Field::Total(index) => self.totals[index].value(&purchase.stats),
            Field::LeftOut => Value::Text(left_out(line.left_out, &catalog, Some(loadout))),
            _ => Value::Empty,
        };
        let values = self.columns.fields.iter().map(value).collect_vec();
        if let Some(rule) = solver.broken_rule(loadout, line)? {
            solver.note(Note::remark(format!("some rows have the result illegal, and no fight: {rule}")));
        }
        fights.fight(line, loadout, self.wanted(), |boss_hp, bout| {
            let (measured, basis) = (bout.measured(), bout.basis().weaker(run.basis));
            // Means are over the fights won.
            let ended = measured.filter(|own| !self.has_chance || own.chance.value > Decimal::default());
            let ending = ended.and_then(|own| own.ending);
            let cell = |column: usize| {
                let cell = match (self.columns.fields[column], &values[column]) {
                    (Field::Key(key), value) => Some(key.cell(value, line)),
                    (Field::BossHp, _) => Some(Cell::Whole(boss_hp)),
                    (Field::Result, _) => result(&bout).map(Cell::Text),
                    (Field::Chance, _) => measured.map(|own| Cell::Amount(own.chance.value)),
                    (Field::Turns, _) => ending.map(|ending| figure_cell(ending.turns)),
                    (Field::HpLeft, _) => ending.map(|ending| figure_cell(ending.hp_left)),
                    (Field::PlainChance, _) => measured.and_then(|own| own.plain_chance).map(Cell::Amount),
                    (Field::Margin, _) => measured.map(|own| Cell::Amount(own.chance.margin)),
                    (Field::Fights, _) => measured.map(|own| Cell::Whole(own.chance.fights as i64)),
                    (Field::Spent(index), _) => {
                        ended.and_then(|own| own.spent.get(index).copied()).map(Cell::Amount)
                    }
                    (Field::Loadout, _) => Some(Cell::Text(&purchase.name)),
                    (Field::Basis, _) => Some(Cell::Text(basis.name())),
                    (Field::LeftOut, Value::Text(text)) => Some(Cell::text_or_empty(text)),
                    (_, value) => Some(value.cell()),
                };
                Series::Same(cell.unwrap_or(Cell::Empty))
            };
            self.basis.heed(basis);
            rows.push(1, &(0..values.len()).map(cell).collect_vec())
        })
    }
}

fn result(bout: &Bout) -> Option<&'static str> {
    match bout {
        Bout::Fought(measured) => Some(if measured.is_win { "win" } else { "loss" }),
        Bout::Illegal => Some("illegal"),
        Bout::TooLarge => None,
    }
}

impl<'a> Table for GivenSweep<'a> {
    type Job = Range<u64>;
    type Scratch = Option<GivenFights<'a>>;

    fn name(&self) -> &'static str {
        if self.is_sweep { "bosses" } else { "fight" }
    }

    fn columns(&self) -> &[Column] {
        &self.columns.columns
    }

    fn row_count(&self) -> Option<u128> {
        Some((self.share.end - self.share.start).into())
    }

    fn row_bytes(&self) -> usize {
        self.lineup.row_bytes()
    }

    fn jobs(
        &self,
        block_rows: u64,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = Range<u64>> + Send> {
        progress.start((self.share.end - self.share.start).into(), "bosses");
        Ok(pieces(
            self.share.clone(),
            if self.lineup.has_staircase() { block_rows.min(DUELS_PER_JOB) } else { 1 },
        ))
    }

    fn fill(&self, job: Range<u64>, fights: &mut Self::Scratch, rows: &mut dyn Rows) -> Result<u64> {
        let (lineup, per_line) = (self.lineup, self.lineup.bosses_per_line);
        let fights = fights.get_or_insert_with(|| GivenFights::new(lineup, self.progress));
        for part in pieces(job.clone(), per_line) {
            let index = part.start / per_line;
            let (window, lacks_level) =
                (part.start - index * per_line..part.end - index * per_line, lineup.lacks_level(index));
            let runs = match lacks_level || self.columns.fields.contains(&Field::MinLevel) {
                true => window
                    .map(|place| fights.level_run(index, place, self.given.of(lineup, index)))
                    .try_collect()?,
                false => vec![LevelRun { indices: window, level: None, basis: Basis::Exact }],
            };
            for run in runs {
                let line = lineup.line_at(index, run.met_at(&lineup.solver.game).filter(|_| lacks_level));
                self.fill_line((index, &line.part(run.indices.clone())?), &run, fights, rows)?;
            }
        }
        Ok(job.end - job.start)
    }
}
