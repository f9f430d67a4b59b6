//! What each item is worth: the cheapest win with it against the cheapest without it, over all bosses.

use crate::analysis::Lineup;
use crate::combat::Basis;
use crate::error::Result;
use crate::run::{Progress, in_order, pieces, step};
use crate::search::{Choice, Curve, NO_WIN, SearchPlan, Searcher, each_choice};

/// Lines in one job: a line costs about as much for each item as a sweep's does in all.
const LINES_PER_JOB: u64 = 8;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Worth {
    pub best_for: u64,
    pub needed_for: u64,
    pub only_way_for: u64,
    /// The most that having the item saves, its own cost included, in millionths.
    pub saving: Option<i64>,
}

impl Worth {
    fn add(&mut self, other: Self) {
        self.best_for += other.best_for;
        self.needed_for += other.needed_for;
        self.only_way_for += other.only_way_for;
        self.saving = self.saving.max(other.saving);
    }

    /// For winnable bosses with these cheapest wins.
    pub fn of(bosses: u64, with: i64, without: i64) -> Self {
        Self {
            best_for: bosses * u64::from(with <= without),
            needed_for: bosses * u64::from(with < without),
            only_way_for: bosses * u64::from(without == NO_WIN),
            saving: (with.max(without) < NO_WIN).then(|| without - with),
        }
    }
}

#[derive(Clone, Default)]
pub struct Worths {
    pub winnable: u64,
    /// Bosses whose battles are too large for some or all of the items to be judged.
    pub unanswered: u64,
    /// The dearest of the cheapest wins, in millionths.
    pub highest_win: i64,
    /// By position in the shop.
    pub items: Vec<Worth>,
}

/// The runs over which neither curve changes: where each ends, and both values.
fn together<A: Copy, B: Copy>(mut a: &[(u64, A)], mut b: &[(u64, B)]) -> impl Iterator<Item = (u64, A, B)> {
    std::iter::from_fn(move || {
        let (&(a_end, a_value), &(b_end, b_value)) = a.first().zip(b.first())?;
        (a, b) = (&a[usize::from(a_end <= b_end)..], &b[usize::from(b_end <= a_end)..]);
        Some((a_end.min(b_end), a_value, b_value))
    })
}

struct Scorer<'a> {
    searcher: Searcher<'a>,
    /// The most that each item has saved on this thread, which a dearer win with it cannot change.
    savings: Vec<Option<i64>>,
    /// Along the line: the two lowest costs among the branches traced so far.
    two_lowest: Curve<(i64, i64)>,
    /// Where the next `two_lowest` is built.
    merged: Curve<(i64, i64)>,
    lowest: Curve<i64>,
    caps: Curve<i64>,
    curves: Vec<Curve<i64>>,
}

impl Scorer<'_> {
    fn score_line(
        &mut self,
        lineup: &Lineup,
        index: u64,
        choices: &[Choice],
        found: &mut Worths,
    ) -> Result<()> {
        let line = lineup.line(index);
        self.searcher.meet(&line.setting)?;
        self.searcher.find_steps(&line.hp)?;
        self.lowest.clear();
        self.lowest
            .extend(self.searcher.steps.iter().map_while(|step| Some((step.end, step.win?.cost().micros()))));
        self.lowest.dedup_by(|later, earlier| {
            let is_same = later.1 == earlier.1;
            earlier.0 = if is_same { later.0 } else { earlier.0 };
            is_same
        });
        let Some(&(winnable, highest)) = self.lowest.last() else { return Ok(()) };
        found.winnable += winnable;
        found.highest_win = found.highest_win.max(highest);
        let tier = self.searcher.tier();
        for choice in choices.iter().filter(|choice| choice.tier == tier) {
            self.trace(choice, &line.hp, winnable)?;
            // A win that was not found for its size must not make another item the only way.
            if self.searcher.standing.basis() == Basis::None {
                break;
            }
            for (branch, curve) in choice.branches.iter().zip(&self.curves) {
                let (Some(position), mut start) = (branch.position, 0) else { continue };
                for (end, (lowest, second), with) in together(&self.two_lowest, curve) {
                    found.items[position].add(Worth::of(
                        end - start,
                        with,
                        if with == lowest { second } else { lowest },
                    ));
                    start = end;
                }
                self.savings[position] = self.savings[position].max(found.items[position].saving);
            }
        }
        Ok(())
    }

    /// Without a branch, the best is the lowest of all or, where that is its own, the second lowest.
    fn trace(&mut self, choice: &Choice, hp: &crate::game::Range, winnable: u64) -> Result<()> {
        self.curves.resize(choice.branches.len().max(self.curves.len()), Curve::new());
        self.two_lowest.clear();
        match choice.is_complete {
            true => self.two_lowest.push((winnable, (NO_WIN, NO_WIN))),
            false => self.two_lowest.extend(self.lowest.iter().map(|&(end, cost)| (end, (cost, cost)))),
        }
        for (branch, curve) in choice.branches.iter().zip(&mut self.curves) {
            // A win matters if it could be one of the two lowest, or could raise the item's saving.
            let slack = branch
                .position
                .map_or(0, |position| self.savings[position].map_or(NO_WIN, |saving| (-saving).max(0)));
            self.caps.clear();
            self.caps.extend(
                together(&self.two_lowest, &self.lowest)
                    .map(|(end, (_, second), lowest)| (end, second.max(lowest.saturating_add(slack)))),
            );
            self.searcher.trace(branch, hp, (self.lowest[0].1, &self.caps), curve)?;
            if !choice.is_complete || curve[0].1 == NO_WIN {
                continue;
            }
            self.merged.clear();
            for (end, (lowest, second), cost) in together(&self.two_lowest, curve) {
                let both = (lowest.min(cost), second.min(lowest.max(cost)));
                self.merged.pop_if(|(_, earlier)| *earlier == both);
                self.merged.push((end, both));
            }
            std::mem::swap(&mut self.two_lowest, &mut self.merged);
        }
        Ok(())
    }
}

pub fn worths(lineup: &Lineup, plan: &SearchPlan, progress: &dyn Progress) -> Result<Worths> {
    let items = lineup.solver.game.shop.items().count();
    let empty = Worths { items: vec![Worth::default(); items], ..Worths::default() };
    let mut total = empty.clone();
    each_choice(plan, progress, |choices| {
        total.winnable = 0;
        let unanswered_before = std::mem::take(&mut total.unanswered);
        progress.start(lineup.boss_count().into(), "bosses");
        in_order(
            pieces(0..lineup.lines, lineup.lines_per_job(plan, LINES_PER_JOB, 1)),
            &empty,
            |job, scorer: &mut Option<Scorer>, outlet| {
                let scorer = scorer.get_or_insert_with(|| {
                    let (two_lowest, merged, lowest, caps, curves) = Default::default();
                    Scorer {
                        searcher: Searcher::new(plan),
                        savings: vec![None; items],
                        two_lowest,
                        merged,
                        lowest,
                        caps,
                        curves,
                    }
                });
                let bosses = (job.end - job.start) * lineup.bosses_per_line;
                for index in job {
                    scorer.score_line(lineup, index, choices, &mut outlet.block)?;
                    outlet.block.unanswered +=
                        lineup.bosses_per_line * u64::from(scorer.searcher.standing.basis() == Basis::None);
                }
                step(progress, bosses)
            },
            |found| {
                total.winnable += std::mem::take(&mut found.winnable);
                total.unanswered += std::mem::take(&mut found.unanswered);
                total.highest_win = total.highest_win.max(found.highest_win);
                total
                    .items
                    .iter_mut()
                    .zip(&mut found.items)
                    .for_each(|(total, found)| total.add(std::mem::take(found)));
                Ok(())
            },
        )?;
        total.unanswered = total.unanswered.max(unanswered_before);
        Ok(())
    })?;
    Ok(total)
}
