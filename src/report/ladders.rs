//! The roster against a player who climbs: through the game's levels, or through a range of one stat.

use super::Subject;
use super::answers::{Stretch, each_line};
use super::subject::MOST_SPARE_BATTLES;
use crate::analysis::Lineup;
use crate::error::Result;
use crate::game::{Axis, Bosses, HP, LEVEL, Range, Stat};
use crate::limits;
use crate::run::Progress;
use crate::search::Plan;
use itertools::Itertools;

/// Classes visited over all the rungs of a ladder: a few seconds.
const MOST_CLASS_VISITS: u64 = 1 << 30;
const MOST_ANSWERS: u64 = 6_000;

pub struct Ladder {
    /// `level`, or a stat of the player.
    pub stat: String,
    pub rungs: Vec<Stat>,
    /// The range that the user gave, if any.
    asked: Option<Axis>,
}

/// The listed bosses' answers at each rung that is held.
pub struct Climb {
    pub ladder: Ladder,
    pub rosters: Vec<Option<Vec<Stretch>>>,
}

fn values(axis: &Axis) -> Vec<Stat> {
    (0..axis.len()).map(|index| axis.value(index)).collect()
}

impl Subject {
    pub(super) fn ladders(&self) -> Vec<Ladder> {
        let (swept, levels) = (self.judged(), &self.solver.game.levels);
        let of_levels = (!levels.is_empty()).then(|| Ladder {
            stat: LEVEL.into(),
            rungs: levels.numbers().map(Stat::whole).collect(),
            asked: swept.levels.as_ref().map(Axis::of_wholes),
        });
        let stats = [HP].into_iter().chain(swept.player_stats.keys().map(String::as_str));
        let of_stats = stats.filter(|stat| *stat != LEVEL || levels.is_empty()).filter_map(|stat| {
            let axis = swept.player_axis(stat)?.thinned(limits::PAGE_STAT_VALUES);
            Some(Ladder { stat: stat.into(), rungs: values(&axis), asked: Some(axis) })
        });
        of_levels.into_iter().chain(of_stats).collect()
    }
}

impl Ladder {
    pub fn is_of_levels(&self, subject: &Subject) -> bool {
        self.stat == LEVEL && !subject.solver.game.levels.is_empty()
    }

    fn bosses_at(&self, subject: &Subject, rung: &Stat) -> Bosses {
        let mut bosses = subject.roster_of(subject.listed_enemies());
        match self.stat.as_str() {
            _ if self.is_of_levels(subject) => bosses.levels = Some(Range::single(rung.as_whole())),
            HP => bosses.player_hp = Some(Range::single(rung.as_whole())),
            stat => bosses.player_stats.extend([(stat.into(), Axis::single(rung))]),
        }
        bosses
    }

    /// Those that the user asked for, or else as many as are quick to answer, evenly spread.
    fn rungs_to_hold(&self, subject: &Subject, progress: &dyn Progress) -> Result<Vec<Stat>> {
        let (solver, bosses) = (&subject.solver, subject.roster_of(subject.listed_enemies()));
        let count = bosses.enemies().len() as u64;
        let quick = match &self.asked {
            Some(_) => u64::MAX,
            None if subject.is_battle() => (MOST_SPARE_BATTLES / solver.loadouts / u128::from(count)) as u64,
            None => {
                let plan = Plan::new(solver, &bosses, subject.usual(&bosses).needs(), progress)?;
                MOST_CLASS_VISITS / plan.work_per_line() / count
            }
        };
        let offered = self.asked.as_ref().map_or_else(|| self.rungs.clone(), values);
        let most = (quick.min(MOST_ANSWERS / count) as usize).min(offered.len());
        let spread = |place: usize| offered[place * (offered.len() - 1) / (most - 1)].clone();
        Ok(if most < 2 { Vec::new() } else { (0..most).map(spread).collect() })
    }
}

/// Without a roster no rung is held.
pub fn climbs(subject: &Subject, progress: &dyn Progress) -> Result<Vec<Climb>> {
    let climb = |ladder: Ladder| {
        let held = match subject.listed_enemies() {
            [] => Vec::new(),
            _ => ladder.rungs_to_hold(subject, progress)?,
        };
        let answer = |rung| {
            let (bosses, mut roster) = (ladder.bosses_at(subject, rung), Vec::new());
            let (lineup, wanted) = (Lineup::new(&subject.solver, &bosses)?, subject.usual(&bosses));
            let plan = Plan::new(&subject.solver, &bosses, wanted.needs(), progress)?;
            let line_at = |index| lineup.line(index);
            each_line((&lineup, &plan), wanted, line_at, progress, |_, line| roster.extend(line))?;
            Ok(roster)
        };
        let rosters = ladder.rungs.iter().map(|rung| held.contains(rung).then(|| answer(rung)).transpose());
        Ok(Climb { rosters: rosters.collect::<Result<_>>()?, ladder })
    };
    subject.ladders().into_iter().map(climb).try_collect()
}
