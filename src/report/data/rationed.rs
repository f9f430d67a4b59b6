//! The roster's battles at many levels, on a ration of work.
//!
//! One battle may take a thousand times as long as the next, and nothing foretells which. So each has a most, counted in
//! terms added up so that the page is the same on every run. The levels up to a boss's first win matter most, and get most.

use super::Subject;
use super::answers::{HpRun, hp_runs};
use crate::analysis::{Answerer, Asked, Line, Lineup};
use crate::error::{ErrorKind, Result};
use crate::game::Stat;
use crate::run::{Progress, go_on, in_order, step};
use crate::search::Plan;

/// Shared out among the bosses, for their levels up to the first win. Most use next to none of their share.
const WORK_TO_FIRST_WINS: u64 = 320_000_000_000;
/// Shared out among all the fights, for those that get none of that.
const WORK_FOR_THE_REST: u64 = 480_000_000_000;
/// The most of each in one share, so that a short roster is quick: ten seconds or so, and under one.
const MOST_TO_A_FIRST_WIN: u64 = 8_000_000_000;
const MOST_FOR_ANOTHER_FIGHT: u64 = 400_000_000;
/// A win is often proved long before its chance is known, so the chance gets only this part of such a share.
const PART_FOR_A_CHANCE: u64 = 8;

/// The answer, unless it takes more than `most_work`, and the work that it took.
fn attempt<'a>(
    plan: &'a Plan<'a>,
    wanted: Asked,
    line: &Line,
    most_work: u64,
) -> Result<(Option<HpRun>, u64)> {
    let mut answerer = Answerer::new(plan, wanted);
    answerer.searcher.arena.allow_work(most_work);
    let answer = match hp_runs(&mut answerer, wanted, 0, line) {
        Err(error) if [ErrorKind::Stopped, ErrorKind::Limit].contains(&error.kind()) => None,
        found => found?.pop(),
    };
    Ok((answer, answerer.searcher.arena.work()))
}

/// The listed bosses' answers at each of `levels`, which ascend.
pub fn rosters(subject: &Subject, levels: &[&Stat], progress: &dyn Progress) -> Result<Vec<Vec<HpRun>>> {
    let bosses = subject.roster_of(subject.listed_enemies());
    let (lineup, wanted) = (Lineup::new(&subject.solver, &bosses)?, subject.usual(&bosses));
    let plan = Plan::new(&subject.solver, &bosses, wanted.needs(), progress)?;
    let (fights, cost_alone) = (lineup.lines * levels.len() as u64, Asked { win_chance: false, ..wanted });
    let share = MOST_FOR_ANOTHER_FIGHT.min(WORK_FOR_THE_REST / fights);
    let mut rosters = vec![Vec::new(); levels.len()];
    progress.start(fights.into(), "fights");
    in_order(
        0..lineup.lines,
        &Vec::new(),
        |place, (): &mut (), outlet| {
            let mut spare = MOST_TO_A_FIRST_WIN.min(WORK_TO_FIRST_WINS / lineup.lines);
            for level in levels {
                let line = lineup.line_at(place, Some(level.as_whole()));
                let (mut answer, work) = attempt(&plan, wanted, &line, spare.max(share / PART_FOR_A_CHANCE))?;
                go_on(progress)?;
                if answer.is_none() {
                    answer = attempt(&plan, cost_alone, &line, share)?.0;
                }
                let answer = answer.unwrap_or_else(HpRun::skipped);
                spare = if answer.is_affordable_win() { 0 } else { spare.saturating_sub(work) };
                outlet.block.push(answer);
                step(progress, 1)?;
            }
            Ok(())
        },
        |answers| {
            rosters.iter_mut().zip(answers.drain(..)).for_each(|(roster, answer)| roster.push(answer));
            Ok(())
        },
    )?;
    Ok(rosters)
}
