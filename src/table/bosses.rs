//! The boss sweep: a row for each boss or, compact, for each run of hp values with one answer.

use super::{Cell, Column, Columns, Kind, Rows, Series, Table, cost_kind};
use crate::analysis::{Line, Lineup};
use crate::duel::{Solver, Staircase, Step};
use crate::error::{Result, bail};
use crate::game::{Bosses, Stride};
use crate::loadout::{Catalog, Loadout, Member};
use crate::run::{Progress, Shard, pieces};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Boss,
    PlayerHp,
    Armor,
    Damage,
    Hp,
    HpFrom,
    HpTo,
    Wins,
    Losses,
    WinCost,
    WinLoadout,
    LossCost,
    LossLoadout,
    MaxBeatableHp,
    Turns,
    HpLeft,
}

const MOST_FIELDS: usize = Field::HpLeft as usize + 1;

fn columns(solver: &Solver, has_roster: bool, compact: bool) -> Columns<Field> {
    let (count, cost) = (Kind::Count { most: solver.loadouts }, cost_kind(&solver.game));
    let usual = [
        (Field::Boss, "boss", Kind::Text),
        (Field::PlayerHp, "player_hp", Kind::Whole),
        (Field::Armor, "boss_armor", Kind::Whole),
        (Field::Damage, "boss_damage", Kind::Whole),
        (Field::Hp, "boss_hp", Kind::Whole),
        (Field::HpFrom, "boss_hp_from", Kind::Whole),
        (Field::HpTo, "boss_hp_to", Kind::Whole),
        (Field::Wins, "wins", count),
        (Field::Losses, "losses", count),
        (Field::WinCost, "min_win_cost", cost),
        (Field::WinLoadout, "min_win_loadout", Kind::Text),
        (Field::LossCost, "max_loss_cost", cost),
        (Field::LossLoadout, "max_loss_loadout", Kind::Text),
    ];
    let applies = |(field, _, _): &(Field, _, _)| match field {
        Field::Boss => has_roster,
        Field::Hp => !compact,
        Field::HpFrom | Field::HpTo => compact,
        _ => true,
    };
    Columns::new(usual.into_iter().filter(applies)).with_extra([
        (Field::MaxBeatableHp, "max_beatable_hp", Kind::Whole),
        (Field::Turns, "min_win_turns", Kind::Whole),
        (Field::HpLeft, "min_win_hp_left", Kind::Whole),
    ])
}

/// A member's name, written again only when the member changes.
#[derive(Default)]
pub struct Name {
    member: Option<Member>,
    loadout: Loadout,
    text: String,
}

impl Name {
    pub fn cell(&mut self, solver: &Solver, catalog: &Catalog, member: Option<Member>) -> Cell<'_> {
        let Some(member) = member else { return Cell::Empty };
        if self.member.replace(member) != Some(member) {
            solver.unpack(member, &mut self.loadout);
            catalog.write_name(&self.loadout, &mut self.text);
        }
        Cell::Text(&self.text)
    }
}

/// What holds over a run of hp values.
#[derive(Clone, Copy)]
struct Answer {
    step: Step,
    /// The cheapest win's turns and hp left, when a column needs them.
    ending: Option<(i64, i64)>,
}

impl Answer {
    fn agrees(&self, other: &Self, field: Field) -> bool {
        let (ours, theirs) = (&self.step, &other.step);
        match field {
            Field::Wins | Field::Losses => ours.wins == theirs.wins,
            Field::WinCost => ours.win.map(Member::cost) == theirs.win.map(Member::cost),
            Field::WinLoadout => ours.win == theirs.win,
            Field::LossCost => ours.loss.map(Member::cost) == theirs.loss.map(Member::cost),
            Field::LossLoadout => ours.loss == theirs.loss,
            Field::Turns => self.ending.map(|ending| ending.0) == other.ending.map(|ending| ending.0),
            Field::HpLeft => self.ending.map(|ending| ending.1) == other.ending.map(|ending| ending.1),
            _ => true,
        }
    }
}

#[derive(Default)]
pub struct Scratch {
    /// A long line spans many jobs, and is climbed once by each thread.
    climbed: Option<u64>,
    staircase: Staircase,
    shared: Shared,
}

/// What the rows of a line share.
#[derive(Default)]
struct Shared {
    max_beatable_hp: Option<i128>,
    win: Name,
    loss: Name,
}

pub struct BossSweep<'a> {
    lineup: Lineup<'a>,
    catalog: Catalog<'a>,
    columns: Columns<Field>,
    compact: bool,
    /// This shard's bosses. A compact shard has whole lines, since a run may be as long as one.
    share: Range<u64>,
}

impl<'a> BossSweep<'a> {
    pub fn new(
        solver: &'a Solver,
        bosses: &'a Bosses,
        compact: bool,
        chosen: &[String],
        shard: Shard,
    ) -> Result<Self> {
        let lineup = Lineup::new(solver, bosses)?;
        if compact && lineup.has_roster() {
            bail!(
                "--compact merges runs of hp values, and a roster has none; drop it, or sweep --hp, --damage and --armor"
            );
        }
        let grain = if compact { lineup.bosses_per_line } else { 1 };
        let share = shard.of(lineup.boss_count() / grain);
        let columns = columns(solver, lineup.has_roster(), compact).choose(chosen)?;
        Ok(Self {
            lineup,
            catalog: Catalog::new(&solver.game),
            columns,
            compact,
            share: share.start * grain..share.end * grain,
        })
    }

    fn wants(&self, field: Field) -> bool {
        self.columns.fields.contains(&field)
    }

    /// Calls `visit` for each run of the hp indices in `window` that has one answer.
    fn each_run(
        &self,
        line: &Line,
        window: Range<u64>,
        staircase: &Staircase,
        mut visit: impl FnMut(Range<u64>, Answer) -> Result<()>,
    ) -> Result<()> {
        let (wants_turns, wants_hp_left) = (self.wants(Field::Turns), self.wants(Field::HpLeft));
        let mut start = window.start;
        for &step in &staircase.steps[staircase.step_at(start)..=staircase.step_at(window.end - 1)] {
            let end = step.end.min(window.end);
            let win = step.win.filter(|_| wants_turns || wants_hp_left);
            let duel =
                win.map(|win| self.lineup.solver.duel(&self.catalog, &line.matchup, win)).transpose()?;
            while start < end {
                let (mut until, mut answer) = (end, Answer { step, ending: None });
                if let Some((duel, _)) = duel {
                    let ending = duel.ending(line.hp.value(start));
                    answer.ending = Some((ending.turns, ending.hp_left));
                    if wants_turns || duel.boss_hit > 0 {
                        until = end.min(line.hp.count_up_to(duel.reach_in(ending.turns).min(line.hp.last())));
                    }
                }
                visit(start..until, answer)?;
                start = until;
            }
        }
        Ok(())
    }

    fn push(
        &self,
        line: &Line,
        run: Range<u64>,
        answer: &Answer,
        shared: &mut Shared,
        rows: &mut dyn Rows,
    ) -> Result<()> {
        let (solver, step, fields) = (self.lineup.solver, &answer.step, &self.columns.fields);
        let (win, loss) = (
            shared.win.cell(solver, &self.catalog, step.win),
            shared.loss.cell(solver, &self.catalog, step.loss),
        );
        let cost = |member: Option<Member>| member.map_or(Cell::Empty, |member| Cell::Amount(member.cost()));
        let mut all = [Series::Same(Cell::Empty); MOST_FIELDS];
        let (series, mut hp_column) = (&mut all[..fields.len()], None);
        for (column, field) in fields.iter().enumerate() {
            series[column] = Series::Same(match field {
                Field::Boss => Cell::Text(line.name),
                Field::PlayerHp => Cell::Whole(line.matchup.player.hp),
                Field::Armor => Cell::Whole(line.matchup.boss_armor),
                Field::Damage => Cell::Whole(line.matchup.boss_damage),
                Field::HpFrom => Cell::Whole(line.hp.value(run.start)),
                Field::HpTo => Cell::Whole(line.hp.value(run.end - 1)),
                Field::Wins => Cell::Count(step.wins),
                Field::Losses => Cell::Count(solver.loadouts - step.wins),
                Field::WinCost => cost(step.win),
                Field::WinLoadout => win,
                Field::LossCost => cost(step.loss),
                Field::LossLoadout => loss,
                Field::MaxBeatableHp => {
                    shared.max_beatable_hp.map_or(Cell::Empty, |hp| Cell::Count(hp as u128))
                }
                Field::Turns => answer.ending.map_or(Cell::Empty, |(turns, _)| Cell::Whole(turns)),
                Field::HpLeft => answer.ending.map_or(Cell::Empty, |(_, hp_left)| Cell::Whole(hp_left)),
                Field::Hp => {
                    hp_column = Some(column);
                    continue;
                }
            });
        }
        let Some(column) = hp_column else {
            return rows.push(if self.compact { 1 } else { (run.end - run.start) as usize }, series);
        };
        line.hp.strides(run).try_for_each(|Stride { first, step, count }| {
            series[column] = Series::Rising { first, step };
            rows.push(count as usize, series)
        })
    }

    fn fill_line(
        &self,
        index: u64,
        window: Range<u64>,
        scratch: &mut Scratch,
        rows: &mut dyn Rows,
    ) -> Result<()> {
        let (line, Scratch { climbed, staircase, shared }) = (self.lineup.line(index), scratch);
        if climbed.take() != Some(index) {
            self.lineup.climb(&line, staircase)?;
            if self.wants(Field::MaxBeatableHp) {
                shared.max_beatable_hp = staircase.max_beatable_hp(self.lineup.solver, &line.matchup);
            }
        }
        *climbed = Some(index);
        if !self.compact {
            return self.each_run(&line, window, staircase, |run, answer| {
                self.push(&line, run, &answer, shared, rows)
            });
        }
        let mut open: Option<(u64, Answer)> = None;
        self.each_run(&line, window.clone(), staircase, |run, answer| {
            let differs = |(_, earlier): &mut (u64, Answer)| {
                !self.columns.fields.iter().all(|&field| earlier.agrees(&answer, field))
            };
            if let Some((start, earlier)) = open.take_if(differs) {
                self.push(&line, start..run.start, &earlier, shared, rows)?;
            }
            open.get_or_insert((run.start, answer));
            Ok(())
        })?;
        open.map_or(Ok(()), |(start, answer)| self.push(&line, start..window.end, &answer, shared, rows))
    }
}

impl Table for BossSweep<'_> {
    type Job = Range<u64>;
    type Scratch = Scratch;

    fn name(&self) -> &'static str {
        "bosses"
    }

    fn columns(&self) -> &[Column] {
        &self.columns.columns
    }

    fn row_count(&self) -> Option<u128> {
        (!self.compact).then(|| (self.share.end - self.share.start).into())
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
        let per_line = self.lineup.bosses_per_line;
        let rows_per_line = if self.compact { self.lineup.most_steps() } else { per_line };
        let is_line_too_long = !self.compact && per_line > block_rows;
        let size = if is_line_too_long {
            block_rows
        } else {
            per_line * self.lineup.lines_per_job(block_rows, rows_per_line)
        };
        Ok(pieces(self.share.clone(), size))
    }

    fn fill(&self, job: Range<u64>, scratch: &mut Scratch, rows: &mut dyn Rows) -> Result<u64> {
        let per_line = self.lineup.bosses_per_line;
        for part in pieces(job.clone(), per_line) {
            let index = part.start / per_line;
            self.fill_line(index, part.start - index * per_line..part.end - index * per_line, scratch, rows)?;
        }
        Ok(job.end - job.start)
    }
}
