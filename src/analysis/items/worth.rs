//! What each item is worth: the cheapest win with it against the cheapest without it, over all bosses.

use crate::analysis::Lineup;
use crate::combat::{Basis, Matchup};
use crate::error::Result;
use crate::game::Range;
use crate::run::{Progress, in_order, pieces, step};
use crate::search::{Branch, Choice, Curve, NO_WIN, SearchPlan, Searcher, each_choice};
use std::collections::BTreeMap;

/// Lines in one job: a line costs about as much for each item as a sweep's does in all.
const LINES_PER_JOB: u64 = 8;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Worth {
    pub best_for: u64,
    pub needed_for: u64,
    pub only_way_for: u64,
    /// The most that having the item saves, its own cost included, in millionths.
    pub saving: Option<i64>,
    /// Winnable bosses for which it is not known whether the item is in a cheapest win.
    pub unjudged_for: u64,
    /// Whether anyone could take it against a winnable boss.
    pub is_tried: bool,
    /// Of `best_for`, the bosses that the game models whole.
    pub surely_best_for: u64,
    pub basis: Basis,
}

impl Worth {
    fn add(&mut self, other: Self) {
        self.best_for += other.best_for;
        self.needed_for += other.needed_for;
        self.only_way_for += other.only_way_for;
        self.saving = self.saving.max(other.saving);
        self.unjudged_for += other.unjudged_for;
        self.is_tried |= other.is_tried;
        self.surely_best_for += other.surely_best_for;
        self.basis = self.basis.weaker(other.basis);
    }

    /// For winnable bosses with these cheapest wins.
    pub fn of(bosses: u64, with: i64, without: i64) -> Self {
        let best_for = bosses * u64::from(with <= without);
        Self {
            best_for,
            needed_for: bosses * u64::from(with < without),
            only_way_for: bosses * u64::from(without == NO_WIN),
            saving: (with.max(without) < NO_WIN).then(|| without - with),
            surely_best_for: best_for,
            ..Self::default()
        }
    }

    /// Where only some of that is known. The one cost that is given is then the cheapest of all.
    fn of_found(bosses: u64, costs: [Option<i64>; 2], basis: Basis) -> Self {
        let gap = if basis == Basis::Exact { Basis::Bounded } else { basis };
        match costs {
            [Some(with), Some(without)] => Self { basis, ..Self::of(bosses, with, without) },
            [Some(_), None] => {
                Self { best_for: bosses, surely_best_for: bosses, basis: gap, ..Self::default() }
            }
            [None, _] => Self { unjudged_for: bosses, basis: gap, ..Self::default() },
        }
    }
}

/// How the bosses of some stage fared.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reached {
    pub winnable: u64,
    /// Those for which no win was found, or ruled out.
    pub open: u64,
    /// Those whose fights have something that the game leaves out.
    pub partial: u64,
    pub basis: Basis,
}

impl std::ops::Add for Reached {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            winnable: self.winnable + other.winnable,
            open: self.open + other.open,
            partial: self.partial + other.partial,
            basis: self.basis.weaker(other.basis),
        }
    }
}

#[derive(Clone, Default)]
pub struct Worths {
    pub by_tier: BTreeMap<usize, Reached>,
    /// The dearest of the cheapest wins, in millionths.
    pub highest_win: i64,
    /// By position in the shop.
    pub items: Vec<Worth>,
}

impl Worths {
    /// The bosses for which the items of this tier are on sale.
    pub fn since_tier(&self, tier: usize) -> Reached {
        self.by_tier.range(tier..).fold(Reached::default(), |all, (_, &own)| all + own)
    }

    fn reach(&mut self, tier: usize, more: Reached) {
        let own = self.by_tier.entry(tier).or_default();
        *own = *own + more;
    }

    /// Leaves `other` empty.
    fn take_from(&mut self, other: &mut Self) {
        std::mem::take(&mut other.by_tier).into_iter().for_each(|(tier, more)| self.reach(tier, more));
        self.highest_win = self.highest_win.max(other.highest_win);
        self.items.iter_mut().zip(&mut other.items).for_each(|(own, more)| own.add(std::mem::take(more)));
    }
}

/// The runs over which neither curve changes: where each ends, and both values.
fn together<A: Copy, B: Copy>(mut a: &[(u64, A)], mut b: &[(u64, B)]) -> impl Iterator<Item = (u64, A, B)> {
    std::iter::from_fn(move || {
        let (&(a_end, a_value), &(b_end, b_value)) = a.first().zip(b.first())?;
        (a, b) = (&a[usize::from(a_end <= b_end)..], &b[usize::from(b_end <= a_end)..]);
        Some((a_end.min(b_end), a_value, b_value))
    })
}

/// One pass over the bosses, for some of the choices.
struct Pass<'p> {
    choices: &'p [Choice],
    part: &'p std::ops::Range<usize>,
    /// What does not depend on the choices is tallied only once.
    is_first: bool,
}

#[derive(Default)]
struct Scorer {
    /// The most that each item has saved on this thread, which a dearer win with it cannot change.
    savings: Vec<Option<i64>>,
    /// Whether the game leaves out something of the boss in hand.
    is_partial: bool,
    /// Along the line: the two lowest costs among the branches traced so far.
    two_lowest: Curve<(i64, i64)>,
    /// Where the next `two_lowest` is built.
    merged: Curve<(i64, i64)>,
    lowest: Curve<i64>,
    caps: Curve<i64>,
    curves: Vec<Curve<i64>>,
}

impl Scorer {
    /// Against the boss that the searcher has met, along a staircase or at one hp.
    fn score(
        &mut self,
        searcher: &mut Searcher,
        (matchup, hp): (&Matchup, &Range),
        pass: &Pass,
        found: &mut Worths,
    ) -> Result<()> {
        searcher.find_steps(hp)?;
        self.lowest.clear();
        self.lowest
            .extend(searcher.steps.iter().map_while(|step| Some((step.end, step.win?.cost().micros()))));
        self.lowest.dedup_by(|later, earlier| {
            let is_same = later.1 == earlier.1;
            earlier.0 = if is_same { later.0 } else { earlier.0 };
            is_same
        });
        let (winnable, highest) = self.lowest.last().copied().unwrap_or_default();
        let (tier, basis) = (searcher.tier(), searcher.standing().wins);
        if pass.is_first {
            // As in a sweep, a simulated boss with no win counts as having none.
            let open = if matches!(basis, Basis::Bounded | Basis::None) { hp.len() - winnable } else { 0 };
            found.reach(
                tier,
                Reached { winnable, open, partial: hp.len() * u64::from(self.is_partial), basis },
            );
            found.highest_win = found.highest_win.max(highest);
        }
        if winnable == 0 {
            return Ok(());
        }
        if !searcher.can_trace() {
            let mut on_sale = searcher.choices(matchup);
            on_sale.retain(|position| pass.is_first && pass.part.contains(position));
            return self.score_untraced(searcher, hp, &on_sale, found);
        }
        let (choices, mut untraced) = (pass.choices.iter().filter(|choice| choice.tier == tier), Vec::new());
        let mut rest = choices.peekable();
        searcher.tracing(|searcher| {
            while let Some(choice) = rest.peek() {
                match &choice.branches {
                    Some(branches) => {
                        self.trace(searcher, (branches, choice.is_complete), hp, winnable)?;
                        self.tally(branches, found);
                    }
                    None => untraced.extend(&choice.items),
                }
                rest.next();
            }
            Ok(())
        })?;
        found.reach(tier, Reached { basis: searcher.standing().wins, ..Reached::default() });
        untraced.extend(rest.flat_map(|choice| &choice.items));
        self.score_untraced(searcher, hp, &untraced, found)
    }

    fn credit(&self, worth: Worth, total: &mut Worth) {
        let surely_best_for = if self.is_partial { 0 } else { worth.surely_best_for };
        total.add(Worth { surely_best_for, is_tried: true, ..worth });
    }

    fn score_untraced(
        &self,
        searcher: &mut Searcher,
        hp: &Range,
        items: &[usize],
        found: &mut Worths,
    ) -> Result<()> {
        let mut start = 0;
        for place in 0..if items.is_empty() { 0 } else { searcher.steps.len() } {
            let (end, Some(win)) = (searcher.steps[place].end, searcher.steps[place].win) else { break };
            for &position in items {
                let costs = searcher.with_and_without(position, hp.value(start), win)?;
                self.credit(
                    Worth::of_found(end - start, costs, searcher.standing().basis()),
                    &mut found.items[position],
                );
            }
            start = end;
        }
        Ok(())
    }

    /// Without a branch, the best is the lowest of all or, where that is its own, the second lowest.
    fn tally(&mut self, branches: &[Branch], found: &mut Worths) {
        for (branch, curve) in branches.iter().zip(&self.curves) {
            let (Some(position), mut start) = (branch.position, 0) else { continue };
            for (end, (lowest, second), with) in together(&self.two_lowest, curve) {
                let without = if with == lowest { second } else { lowest };
                self.credit(Worth::of(end - start, with, without), &mut found.items[position]);
                start = end;
            }
            self.savings[position] = self.savings[position].max(found.items[position].saving);
        }
    }

    fn trace(
        &mut self,
        searcher: &mut Searcher,
        (branches, is_complete): (&[Branch], bool),
        hp: &Range,
        winnable: u64,
    ) -> Result<()> {
        self.curves.resize(branches.len().max(self.curves.len()), Curve::new());
        self.two_lowest.clear();
        match is_complete {
            true => self.two_lowest.push((winnable, (NO_WIN, NO_WIN))),
            false => self.two_lowest.extend(self.lowest.iter().map(|&(end, cost)| (end, (cost, cost)))),
        }
        for (branch, curve) in branches.iter().zip(&mut self.curves) {
            // A win matters if it could be one of the two lowest, or could raise the item's saving.
            let slack = branch
                .position
                .map_or(0, |position| self.savings[position].map_or(NO_WIN, |saving| (-saving).max(0)));
            self.caps.clear();
            self.caps.extend(
                together(&self.two_lowest, &self.lowest)
                    .map(|(end, (_, second), lowest)| (end, second.max(lowest.saturating_add(slack)))),
            );
            searcher.trace(branch, hp, (self.lowest[0].1, &self.caps), curve)?;
            if !is_complete || curve[0].1 == NO_WIN {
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

/// Only the items at the positions in `part` are sure to be judged.
pub fn worths(
    lineup: &Lineup,
    plan: &SearchPlan,
    part: &std::ops::Range<usize>,
    progress: &dyn Progress,
) -> Result<Worths> {
    let items = lineup.solver.game.shop.items().count();
    let empty = Worths { items: vec![Worth::default(); items], ..Worths::default() };
    let (mut total, mut is_first) = (empty.clone(), true);
    each_choice(plan, part, progress, |choices| {
        let pass = Pass { choices, part, is_first: std::mem::take(&mut is_first) };
        progress.start(lineup.boss_count().into(), "bosses");
        in_order(
            pieces(0..lineup.lines, lineup.lines_per_job(plan, LINES_PER_JOB, 1)),
            &empty,
            |job, means: &mut Option<(Searcher, Scorer)>, outlet| {
                let (searcher, scorer) = means.get_or_insert_with(|| {
                    (Searcher::new(plan), Scorer { savings: vec![None; items], ..Scorer::default() })
                });
                let bosses = (job.end - job.start) * lineup.bosses_per_line;
                for index in job {
                    let line = lineup.line(index);
                    scorer.is_partial = !line.left_out.is_empty();
                    searcher.meet(&line.setting)?;
                    if plan.has_staircase {
                        scorer.score(
                            searcher,
                            (&line.setting.matchup, &line.hp),
                            &pass,
                            &mut outlet.block,
                        )?;
                        continue;
                    }
                    for place in 0..line.hp.len() {
                        scorer.score(
                            searcher,
                            (&line.setting.matchup, &Range::single(line.hp.value(place))),
                            &pass,
                            &mut outlet.block,
                        )?;
                    }
                }
                step(progress, bosses)
            },
            |found| {
                total.take_from(found);
                Ok(())
            },
        )
    })?;
    Ok(total)
}
