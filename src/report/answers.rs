//! Lines of bosses answered into memory, with their loadouts written out.

use crate::analysis::{Answer, Answerer, Line, Lineup, Wanted};
use crate::error::Result;
use crate::game::Bosses;
use crate::run::{Progress, go_on, in_order, pieces, step};
use crate::search::{Loadout, Plan, Searcher, Solver};

/// A job holds its lines' answers until those before it are taken.
const STRETCHES_PER_JOB: u64 = 10_000;

/// A run of hp values that have one answer.
#[derive(Clone)]
pub struct Stretch {
    /// The index after its last hp value. It starts where the stretch before ends.
    pub end: u64,
    pub answer: Answer,
    pub win: Option<Loadout>,
    pub loss: Option<Loadout>,
    pub best_buy: Option<Loadout>,
}

/// What the page shows for any boss.
pub fn usual(has_chance: bool) -> Wanted {
    Wanted {
        counts: true,
        win_cost: true,
        win: true,
        win_chance: has_chance,
        loss_cost: true,
        loss: true,
        loss_chance: has_chance,
        budget: true,
        ..Wanted::default()
    }
}

/// With what a budget buys, which takes a search for each hp.
pub fn thorough(has_chance: bool) -> Wanted {
    Wanted { budget_chance: true, budget_loadout: true, budget_max_hp: true, ..usual(has_chance) }
}

fn stretches(answerer: &mut Answerer, index: u64, line: &Line) -> Result<Vec<Stretch>> {
    let mut found: Vec<Stretch> = Vec::new();
    answerer.each_run((index, line), 0..line.hp.len(), |run, answer: &Answer, searcher: &Searcher| {
        match found.last_mut() {
            Some(last) if last.answer == *answer => last.end = run.end,
            _ => {
                let picks = [answer.win, answer.loss, answer.budget_loadout];
                let [win, loss, best_buy] = picks.map(|pick| pick.map(|pick| searcher.loadout(pick)));
                found.push(Stretch { end: run.end, answer: *answer, win, loss, best_buy });
            }
        }
        Ok(())
    })?;
    Ok(found)
}

/// Calls `visit` with each line's index and stretches, in order. `line_at` may give a line other hp values.
pub fn each_line<'a>(
    (lineup, plan): (&Lineup, &'a Plan<'a>),
    wanted: Wanted,
    line_at: impl Fn(u64) -> Line<'a> + Sync,
    progress: &dyn Progress,
    mut visit: impl FnMut(u64, Vec<Stretch>) + Send,
) -> Result<()> {
    progress.start(lineup.boss_count().into(), "bosses");
    in_order(
        pieces(0..lineup.lines, lineup.lines_per_job(plan, STRETCHES_PER_JOB, lineup.most_steps(plan))),
        &Vec::new(),
        |job, answerer: &mut Option<Answerer>, outlet| {
            let answerer = answerer.get_or_insert_with(|| Answerer::new(plan, wanted));
            for index in job {
                outlet.block.push((index, stretches(answerer, index, &line_at(index))?));
                step(progress, lineup.bosses_per_line)?;
            }
            Ok(())
        },
        |lines| {
            lines.drain(..).for_each(|(index, stretches)| visit(index, stretches));
            Ok(())
        },
    )
}

/// Everything that the page shows about the first of `bosses`.
pub fn answer_one(solver: &Solver, bosses: &Bosses, progress: &dyn Progress) -> Result<Stretch> {
    let (line, wanted) = (Lineup::new(solver, bosses)?.line(0), thorough(solver.game.has_chance(bosses)));
    let plan = Plan::new(solver, bosses, wanted.needs(), progress)?;
    go_on(progress)?;
    Ok(stretches(&mut Answerer::new(&plan, wanted), 0, &line)?.remove(0))
}
