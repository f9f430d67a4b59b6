//! Bosses that cannot be beaten, cannot be afforded, ask for nothing or were not answered.

use super::{Finding, Flaw};
use crate::analysis::{Answer, Answerer, Asked, Line, Lineup, best_chance};
use crate::combat::{Basis, Evaluator};
use crate::error::{Result, error};
use crate::game::{Decimal, Game};
use crate::run::{Progress, Shard, in_order, pieces, step};
use crate::search::{Entrant, Goal, Loadout, Pick, SearchPlan};
use crate::words::grouped;
use std::mem::discriminant;
use std::ops::Range;

/// A win is next to nothing if this many of them fit in the budget.
const TRIFLE: i128 = 10;
/// The findings are held in memory, and each line has a few at most.
const MOST_LINES: u64 = 1_000_000;
const LINES_PER_JOB: u64 = 64;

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

    fn rate(&mut self, _: &mut Evaluator, _: &Entrant) -> Result<Option<()>> {
        Ok(Some(()))
    }

    fn take(&mut self, _: &mut Evaluator, _: &Entrant, (): ()) -> Result<()> {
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
    /// With the best chance, once that is known.
    NoWin(Option<Decimal>),
    /// The cost is a floor, after a bounded search.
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
    fn of(answer: &Answer, has_losses: bool) -> Option<Self> {
        let basis = answer.basis;
        let is_over = |cost: Decimal| {
            answer.budget.filter(|&budget| cost > budget).map(|budget| Self::OverBudget { cost, budget })
        };
        let Some(cost) = answer.win_cost.filter(|&cost| is_over(cost).is_none()) else {
            return match basis {
                Basis::None => Some(Self::TooLarge),
                Basis::Bounded => {
                    answer.win_floor.map_or(Some(Self::NoWin(None)), is_over).or(Some(Self::Unsettled))
                }
                _ => answer.win_cost.map_or(Some(Self::NoWin(None)), is_over),
            };
        };
        match answer.budget {
            _ if has_losses && answer.loss_cost.is_none() && basis == Basis::Exact => Some(Self::NoLoss),
            Some(budget) if is_trifle(cost, budget) => Some(Self::Trifle { cost, budget }),
            _ => None,
        }
    }

    fn flaw(self) -> Flaw {
        match self {
            Self::TooLarge | Self::Unsettled => Flaw::Unanswered,
            Self::NoWin(_) => Flaw::Unwinnable,
            Self::OverBudget { .. } => Flaw::Unaffordable,
            Self::NoLoss | Self::Trifle { .. } => Flaw::Trivial,
        }
    }

    /// A figure is that of the first boss of a run.
    fn in_words(self, game: &Game, basis: Basis, is_run: bool) -> String {
        let which = if is_run { "at the lowest hp, " } else { "" };
        let found = if basis == Basis::Exact { "" } else { " that was found" };
        let costs = |what: &str, cost: Decimal, budget: Decimal| {
            format!(
                "{which}{what} {} {}, and the budget is {}",
                grouped(cost),
                game.cost_unit,
                grouped(budget)
            )
        };
        let confidence = game.rules.confidence.percentage();
        match self {
            Self::TooLarge => "the fight is too large to answer exactly".into(),
            Self::Unsettled => "the bounded search found no affordable win, but one may exist".into(),
            Self::NoWin(Some(best)) if basis == Basis::Simulated => {
                format!(
                    "no loadout was found with a chance of {confidence}; {which}the best has about {:.0}%",
                    100.0 * best.to_f64()
                )
            }
            Self::NoWin(Some(best)) => {
                format!(
                    "no loadout has a chance of {confidence}; {which}the best{found} has {}",
                    best.rounded_percentage()
                )
            }
            Self::NoWin(None) => {
                format!("no loadout{} wins", if basis == Basis::Simulated { found } else { "" })
            }
            Self::NoLoss => "every loadout wins".into(),
            Self::OverBudget { cost, budget } if basis == Basis::Bounded => {
                costs("no win costs under", cost, budget)
            }
            Self::OverBudget { cost, budget } | Self::Trifle { cost, budget } => {
                costs(&format!("the cheapest win{found} costs"), cost, budget)
            }
        }
    }
}

fn is_trifle(cost: Decimal, budget: Decimal) -> bool {
    budget > Decimal::default() && i128::from(cost.micros()) * TRIFLE <= budget.micros().into()
}

/// What one line comes to.
#[derive(Default)]
struct Faults {
    /// Runs of hp indices.
    runs: Vec<(Range<u64>, Fault, Basis)>,
    /// The least that a win costs, among the exact answers.
    least: Option<Decimal>,
    /// The cheapest win, if the line is one boss and it is exact. The solver remembers the others, with their plays.
    win: Option<Loadout>,
}

fn faults(answerer: &mut Answerer, line: (u64, &Line), has_losses: bool) -> Result<Faults> {
    let mut found = Faults::default();
    answerer.each_run(line, 0..line.1.hp.len(), |run, answer, searcher| {
        let basis = answer.basis;
        found.least = found.least.into_iter().chain(answer.win_cost.filter(|_| basis == Basis::Exact)).min();
        found.win = answer
            .win
            .filter(|_| line.1.hp.len() == 1 && basis == Basis::Exact)
            .map(|pick| searcher.loadout(pick));
        let Some(fault) = Fault::of(answer, has_losses) else { return Ok(()) };
        match found.runs.last_mut() {
            Some((last, earlier, own))
                if last.end == run.start
                    && discriminant(earlier) == discriminant(&fault)
                    && *own == basis =>
            {
                last.end = run.end
            }
            _ => found.runs.push((run, fault, basis)),
        }
        Ok(())
    })?;
    Ok(found)
}

/// The findings, and the cheapest wins that are worth passing on, by line.
pub fn of_bosses(
    lineup: &Lineup,
    flaws: &[Flaw],
    shard: Shard,
    progress: &dyn Progress,
) -> Result<(Vec<Finding>, Vec<Option<Loadout>>)> {
    let Lineup { solver, bosses, .. } = *lineup;
    if lineup.lines > MOST_LINES {
        let error = error!(Limit: "apart from hp, there are more than the limit of {} bosses to check; narrow the ranges", grouped(MOST_LINES));
        return Err(error);
    }
    let seeks_trivial = flaws.contains(&Flaw::Trivial);
    let wins = Asked { win_cost: true, win_floor: true, win: true, budget: true, ..Asked::default() };
    let both = Asked { loss_cost: seeks_trivial, ..wins };
    let plans = [
        SearchPlan::new(solver, bosses, wins.needs(), progress)?,
        SearchPlan::new(solver, bosses, both.needs(), progress)?,
    ];
    let tells_chance = plans[0].has_chance && flaws.contains(&Flaw::Unwinnable);
    let (names, lines) = (bosses.distinct_names(), shard.of(lineup.lines));
    let (mut findings, mut cheapest) = (Vec::new(), vec![None; lines.start as usize]);
    progress.start(u128::from(lines.end - lines.start) * u128::from(lineup.bosses_per_line), "bosses");
    in_order(
        pieces(lines, lineup.lines_per_job(&plans[0], LINES_PER_JOB, 1)),
        &(Vec::new(), Vec::new()),
        |job, answerers: &mut Option<[Answerer; 2]>, outlet| {
            let [of_wins, of_both] = answerers
                .get_or_insert_with(|| [Answerer::new(&plans[0], wins), Answerer::new(&plans[1], both)]);
            for index in job {
                let line = lineup.line(index);
                let mut found = faults(of_wins, (index, &line), false)?;
                // Losses cost far more to find than wins, and there is one if anything is cheaper than every win.
                if let Some(than) = found.least.filter(|_| seeks_trivial) {
                    let mut cheaper = Cheaper { than, is_found: false };
                    of_wins.searcher.pursue(&mut cheaper)?;
                    if !cheaper.is_found {
                        found = faults(of_both, (index, &line), true)?;
                    }
                }
                let caveat = if line.left_out.is_empty() {
                    String::new()
                } else {
                    format!("; the game leaves out {}", line.left_out)
                };
                for (run, mut fault, basis) in found.runs {
                    if matches!(fault, Fault::NoWin(_)) && tells_chance {
                        let best = best_chance(&mut of_wins.searcher, line.hp.value(run.start), None)?;
                        fault = Fault::NoWin(best.map(|(chance, _)| chance));
                    }
                    outlet.block.0.push(Finding {
                        flaw: fault.flaw(),
                        detail: fault.in_words(&solver.game, basis, run.end - run.start > 1) + &caveat,
                        subject: lineup.describe((index, &line), run, &names),
                        basis,
                    });
                }
                outlet.block.1.push(found.win);
                step(progress, lineup.bosses_per_line)?;
            }
            Ok(())
        },
        |(found, wins)| {
            findings.append(found);
            cheapest.append(wins);
            Ok(())
        },
    )?;
    Ok((findings, cheapest))
}
