//! A game's flaws as a list: bosses that cannot be beaten, cannot be afforded or ask for nothing, and useless items.

use crate::analysis::{Answer, Answerer, Asked, ItemFindings, Line, Lineup, Verdict};
use crate::combat::Arena;
use crate::error::{Result, error};
use crate::game::{Decimal, Game};
use crate::run::{Progress, in_order, pieces, step};
use crate::search::{Entrant, Goal, Pick, Plan, Searcher};
use crate::words::{grouped, listed};
use std::mem::discriminant;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A win is next to nothing if this many of them fit in the budget.
const TRIFLE: i128 = 10;
/// The findings are held in memory, and each line has a few at most.
const MOST_LINES: u64 = 1_000_000;
const LINES_PER_JOB: u64 = 64;
const MOST_DOMINATORS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Flaw {
    Unwinnable,
    Unaffordable,
    Trivial,
    Dead,
    Dominated,
    /// The battle is too large to solve, so the boss may have any flaw.
    Unanswered,
}

impl Flaw {
    pub const ALL: [Self; 6] =
        [Self::Unwinnable, Self::Unaffordable, Self::Trivial, Self::Dead, Self::Dominated, Self::Unanswered];

    pub fn name(self) -> &'static str {
        match self {
            Self::Unwinnable => "unwinnable",
            Self::Unaffordable => "unaffordable",
            Self::Trivial => "trivial",
            Self::Dead => "dead",
            Self::Dominated => "dominated",
            Self::Unanswered => "unanswered",
        }
    }

    fn is_of_items(self) -> bool {
        matches!(self, Self::Dead | Self::Dominated)
    }
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub flaw: Flaw,
    pub subject: String,
    pub detail: String,
}

/// How many findings of each kind a check made.
#[derive(Debug, Default)]
pub struct FlawCounts([AtomicU64; Flaw::ALL.len()]);

impl FlawCounts {
    pub fn count(&self, findings: &[Finding]) {
        findings.iter().for_each(|finding| _ = self.0[finding.flaw as usize].fetch_add(1, Relaxed));
    }

    pub fn of(&self, flaw: Flaw) -> u64 {
        self.0[flaw as usize].load(Relaxed)
    }
}

/// The findings of these kinds: by kind, and then in the order of the bosses or the shop.
/// A boss that could not be checked for them is always listed.
pub fn check(lineup: &Lineup, flaws: &[Flaw], progress: &dyn Progress) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    if flaws.iter().any(|flaw| !flaw.is_of_items()) {
        findings = of_bosses(lineup, flaws.contains(&Flaw::Trivial), progress)?;
    }
    if flaws.iter().any(|flaw| flaw.is_of_items()) {
        findings.extend(of_items(lineup, progress)?);
    }
    findings.retain(|finding| flaws.contains(&finding.flaw) || finding.flaw == Flaw::Unanswered);
    findings.sort_by_key(|finding| finding.flaw);
    Ok(findings)
}

fn of_items(lineup: &Lineup, progress: &dyn Progress) -> Result<Vec<Finding>> {
    let items = ItemFindings::tried_out(lineup, false, progress)?;
    items.misfit_in_words().into_iter().for_each(|misfit| lineup.solver.note(format!("warning: {misfit}")));
    items.unjudged_dominance().into_iter().for_each(|caveat| lineup.solver.note(format!("note: {caveat}")));
    let (unit, mut findings) = (&lineup.solver.game.cost_unit, Vec::new());
    for (row, doubt) in items.rows.iter().zip(items.doubts()) {
        let mut find = |flaw, detail| findings.push(Finding { flaw, subject: row.item.name.clone(), detail });
        if row.verdict == Verdict::Dead {
            let price = match row.break_even_cost() {
                Some(cost) if cost >= Decimal::default() => {
                    format!("; it breaks even at {} {unit}", grouped(cost))
                }
                Some(_) => ", even if free".into(),
                None => String::new(),
            };
            find(
                Flaw::Dead,
                format!("in no cheapest win{price}{}{doubt}", if doubt.is_empty() { "" } else { "; " }),
            );
        }
        let better = items.dominators(row);
        if !better.is_empty() {
            let names = listed(better.iter().map(|item| &item.name), MOST_DOMINATORS);
            find(Flaw::Dominated, format!("no better and no cheaper than {names}"));
        }
    }
    Ok(findings)
}

/// Finds whether a legal loadout costs less than some sum, with no fight.
struct Cheaper {
    than: Decimal,
    is_found: bool,
}

impl Goal for Cheaper {
    type Score = ();

    fn wants(&self, pick: Pick, _: Option<&()>) -> bool {
        !self.is_found && pick.cost() < self.than
    }

    fn rate(&mut self, _: &mut Arena, _: &Entrant) -> Result<Option<()>> {
        Ok(Some(()))
    }

    fn take(&mut self, _: &mut Arena, _: &Entrant, (): ()) -> Result<()> {
        self.is_found = true;
        Ok(())
    }
}

/// What is wrong with a boss.
#[derive(Clone, Copy)]
enum Fault {
    TooLarge,
    /// A bounded search found no win that would do, and one may still exist.
    Unsettled,
    NoWin,
    OverBudget {
        cost: Decimal,
        budget: Decimal,
    },
    NoLoss,
    Trifle {
        cost: Decimal,
        budget: Decimal,
    },
}

impl Fault {
    fn of(answer: &Answer, searcher: &Searcher, has_losses: bool) -> Option<Self> {
        match (answer.win_cost, answer.budget) {
            (None, _) if searcher.is_unanswered => Some(Self::TooLarge),
            (None, _) if !searcher.is_exact => Some(Self::Unsettled),
            (Some(cost), Some(budget)) if cost > budget && !searcher.is_exact => Some(Self::Unsettled),
            (None, _) => Some(Self::NoWin),
            (Some(cost), Some(budget)) if cost > budget => Some(Self::OverBudget { cost, budget }),
            _ if has_losses && answer.loss_cost.is_none() && !searcher.has_gaps() && searcher.is_exact => {
                Some(Self::NoLoss)
            }
            (Some(cost), Some(budget)) if is_trifle(cost, budget) => Some(Self::Trifle { cost, budget }),
            _ => None,
        }
    }

    fn flaw(self) -> Flaw {
        match self {
            Self::TooLarge | Self::Unsettled => Flaw::Unanswered,
            Self::NoWin => Flaw::Unwinnable,
            Self::OverBudget { .. } => Flaw::Unaffordable,
            Self::NoLoss | Self::Trifle { .. } => Flaw::Trivial,
        }
    }

    /// A cost is that of the first boss of a run.
    fn in_words(self, game: &Game, has_chance: bool, is_run: bool) -> String {
        let costs = |cost: Decimal, budget: Decimal| {
            let which = if is_run { "at the lowest hp, " } else { "" };
            format!(
                "{which}the cheapest win costs {} {}, and the budget is {}",
                grouped(cost),
                game.cost_unit,
                grouped(budget)
            )
        };
        match self {
            Self::TooLarge => "the battle is too large to solve".into(),
            Self::Unsettled => "the bounded search found no affordable win, but one may exist".into(),
            Self::NoWin if has_chance => {
                format!("no loadout has a chance of {}", game.rules.confidence.percentage())
            }
            Self::NoWin => "no loadout wins".into(),
            Self::NoLoss => "every loadout wins".into(),
            Self::OverBudget { cost, budget } | Self::Trifle { cost, budget } => costs(cost, budget),
        }
    }
}

fn is_trifle(cost: Decimal, budget: Decimal) -> bool {
    budget > Decimal::default() && i128::from(cost.micros()) * TRIFLE <= budget.micros().into()
}

/// Runs of hp indices, each with its fault.
type Faults = Vec<(Range<u64>, Fault)>;

/// The faults along a line, and the least that a win costs there.
fn faults(
    answerer: &mut Answerer,
    line: (u64, &Line),
    has_losses: bool,
) -> Result<(Faults, Option<Decimal>)> {
    let (mut found, mut least) = (Faults::new(), None);
    answerer.each_run(line, 0..line.1.hp.len(), |run, answer, searcher| {
        least = least.into_iter().chain(answer.win_cost).min();
        let Some(fault) = Fault::of(answer, searcher, has_losses) else { return Ok(()) };
        match found.last_mut() {
            Some((last, earlier))
                if last.end == run.start && discriminant(earlier) == discriminant(&fault) =>
            {
                last.end = run.end
            }
            _ => found.push((run, fault)),
        }
        Ok(())
    })?;
    Ok((found, least))
}

fn of_bosses(lineup: &Lineup, seeks_trivial: bool, progress: &dyn Progress) -> Result<Vec<Finding>> {
    let Lineup { solver, bosses, .. } = *lineup;
    if lineup.lines > MOST_LINES {
        let error = error!(Limit: "apart from hp, there are more than the limit of {} bosses to check; narrow the ranges", grouped(MOST_LINES));
        return Err(error);
    }
    let wins = Asked { win_cost: true, budget: true, ..Asked::default() };
    let both = Asked { loss_cost: seeks_trivial, ..wins };
    let plans = [
        Plan::new(solver, bosses, wins.needs(), progress)?,
        Plan::new(solver, bosses, both.needs(), progress)?,
    ];
    let (names, mut findings) = (bosses.distinct_names(), Vec::new());
    progress.start(lineup.boss_count().into(), "bosses");
    in_order(
        pieces(0..lineup.lines, lineup.lines_per_job(&plans[0], LINES_PER_JOB, 1)),
        &Vec::new(),
        |job, answerers: &mut Option<[Answerer; 2]>, outlet| {
            let [of_wins, of_both] = answerers
                .get_or_insert_with(|| [Answerer::new(&plans[0], wins), Answerer::new(&plans[1], both)]);
            for index in job {
                let line = lineup.line(index);
                let (mut found, least) = faults(of_wins, (index, &line), false)?;
                // Losses cost far more to find than wins, and there is one if anything is cheaper than every win.
                if let Some(than) = least.filter(|_| seeks_trivial) {
                    let mut cheaper = Cheaper { than, is_found: false };
                    of_wins.searcher.pursue(&mut cheaper)?;
                    if !cheaper.is_found {
                        found = faults(of_both, (index, &line), true)?.0;
                    }
                }
                outlet.block.extend(found.into_iter().map(|(run, fault)| Finding {
                    flaw: fault.flaw(),
                    detail: fault.in_words(&solver.game, plans[0].has_chance, run.end - run.start > 1),
                    subject: lineup.describe((index, &line), run, &names),
                }));
                step(progress, lineup.bosses_per_line)?;
            }
            Ok(())
        },
        |found| {
            findings.append(found);
            Ok(())
        },
    )?;
    Ok(findings)
}
