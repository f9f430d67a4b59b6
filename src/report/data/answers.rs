//! Lines of bosses answered into memory, with their loadouts written out.

use super::{Subject, obstacle};
use crate::analysis::{Answer, Answerer, Asked, Line, Lineup};
use crate::error::Result;
use crate::game::{Bosses, Decimal};
use crate::run::{Progress, Silent, go_on, in_order, pieces, step};
use crate::search::{Loadout, Plan, Searcher};

/// A job holds its lines' answers until those before it are taken.
const RUNS_PER_JOB: u64 = 10_000;

/// A run of hp values that have one answer.
#[derive(Clone)]
pub struct HpRun {
    /// The index after its last hp value. It starts where the run before ends.
    pub end: u64,
    pub answer: Answer,
    pub win: Option<Loadout>,
    pub loss: Option<Loadout>,
    pub best_buy: Option<Loadout>,
    /// Why no loadout is legal, if none is.
    pub obstacle: Option<String>,
    pub gap: Option<Gap>,
}

/// Why a boss has no win, although it may be winnable.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    TooLarge,
    /// A bounded search neither found a win nor ruled one out.
    Unfound,
    /// It would take longer than a report spends on a fight that nobody asked for.
    Skipped,
}

impl Gap {
    fn of(answer: &Answer, searcher: &Searcher) -> Option<Self> {
        match answer.win_cost {
            Some(_) => None,
            None if searcher.is_unanswered => Some(Self::TooLarge),
            None => answer.win_floor.map(|_| Self::Unfound),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::TooLarge => "unanswered",
            Self::Unfound => "no win found",
            Self::Skipped => "left out",
        }
    }
}

impl HpRun {
    pub fn skipped() -> Self {
        let (answer, win, loss, best_buy, obstacle) = Default::default();
        Self { end: 1, answer, win, loss, best_buy, obstacle, gap: Some(Gap::Skipped) }
    }

    /// What a bounded search proved, if a win may yet cost less than any that it found.
    pub fn open_floor(&self) -> Option<Decimal> {
        self.answer.win_floor.filter(|_| self.answer.win_floor != self.answer.win_cost)
    }

    pub fn is_past_budget(&self) -> bool {
        self.answer.win_cost.zip(self.answer.budget).is_some_and(|(win, budget)| win > budget)
    }

    pub fn is_affordable_win(&self) -> bool {
        self.answer.win_cost.is_some() && !self.is_past_budget()
    }
}

pub fn hp_runs(answerer: &mut Answerer, wanted: Asked, index: u64, line: &Line) -> Result<Vec<HpRun>> {
    let mut found: Vec<HpRun> = Vec::new();
    answerer.each_run((index, line), 0..line.hp.len(), |run, answer: &Answer, searcher: &Searcher| {
        match found.last_mut() {
            Some(last) if last.answer == *answer => last.end = run.end,
            _ => {
                let picks = [answer.win, answer.loss, answer.budget_loadout];
                let [win, loss, best_buy] = picks.map(|pick| pick.map(|pick| searcher.loadout(pick)));
                found.push(HpRun {
                    end: run.end,
                    answer: *answer,
                    win,
                    loss,
                    best_buy,
                    obstacle: None,
                    gap: Gap::of(answer, searcher),
                });
            }
        }
        Ok(())
    })?;
    let solver = answerer.searcher.plan.solver;
    for run in &mut found {
        if run.answer.win_cost.is_none() && run.answer.loss_cost.is_none() && run.gap.is_none() {
            let is_certain = wanted.loss_cost || solver.legal_loadouts(&Silent)? == Some(0);
            run.obstacle = obstacle::of(solver, line, is_certain)?;
        }
    }
    Ok(found)
}

/// Calls `visit` with each line's index and runs, in order. `line_at` may give a line other hp values.
pub fn each_line<'a>(
    (lineup, plan): (&Lineup, &'a Plan<'a>),
    wanted: Asked,
    line_at: impl Fn(u64) -> Line<'a> + Sync,
    progress: &dyn Progress,
    mut visit: impl FnMut(u64, Vec<HpRun>) + Send,
) -> Result<()> {
    progress.start(lineup.boss_count().into(), "bosses");
    in_order(
        pieces(0..lineup.lines, lineup.lines_per_job(plan, RUNS_PER_JOB, lineup.most_steps(plan))),
        &Vec::new(),
        |job, answerer: &mut Option<Answerer>, outlet| {
            let answerer = answerer.get_or_insert_with(|| Answerer::new(plan, wanted));
            for index in job {
                outlet.block.push((index, hp_runs(answerer, wanted, index, &line_at(index))?));
                step(progress, lineup.bosses_per_line)?;
            }
            Ok(())
        },
        |lines| {
            lines.drain(..).for_each(|(index, runs)| visit(index, runs));
            Ok(())
        },
    )
}

/// Everything that the page shows about the first of `bosses`.
pub fn answer_one(subject: &Subject, bosses: &Bosses, progress: &dyn Progress) -> Result<HpRun> {
    let (line, wanted) = (Lineup::new(&subject.solver, bosses)?.line(0), subject.thorough(bosses));
    let plan = Plan::new(&subject.solver, bosses, wanted.needs(), progress)?;
    go_on(progress)?;
    Ok(hp_runs(&mut Answerer::new(&plan, wanted), wanted, 0, &line)?.remove(0))
}

/// The same for each listed boss of the roster, in order.
pub fn answer_roster(
    subject: &Subject,
    progress: &dyn Progress,
    mut visit: impl FnMut(HpRun) + Send,
) -> Result<()> {
    if subject.listed_enemies().is_empty() {
        return Ok(());
    }
    let bosses = subject.roster_of(subject.listed_enemies());
    let (lineup, wanted) = (Lineup::new(&subject.solver, &bosses)?, subject.thorough(&bosses));
    let plan = Plan::new(&subject.solver, &bosses, wanted.needs(), progress)?;
    each_line(
        (&lineup, &plan),
        wanted,
        |index| lineup.line(index),
        progress,
        |_, mut line| visit(line.remove(0)),
    )
}
