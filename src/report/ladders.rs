//! The roster against a player who climbs: through the game's levels, or through a range of one stat.

use super::answers::{Stretch, each_line};
use super::{Subject, rationed};
use crate::analysis::Lineup;
use crate::error::Result;
use crate::game::{Axis, Bosses, HP, LEVEL, Range, Stat};
use crate::limits;
use crate::run::Progress;
use crate::search::Plan;
use itertools::Itertools;
use std::collections::HashMap;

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

    fn answer(&self, subject: &Subject, rung: &Stat, progress: &dyn Progress) -> Result<Vec<Stretch>> {
        let (bosses, mut roster) = (self.bosses_at(subject, rung), Vec::new());
        let (lineup, wanted) = (Lineup::new(&subject.solver, &bosses)?, subject.usual(&bosses));
        let plan = Plan::new(&subject.solver, &bosses, wanted.needs(), progress)?;
        let line_at = |index| lineup.line(index);
        each_line((&lineup, &plan), wanted, line_at, progress, |_, line| roster.extend(line))?;
        Ok(roster)
    }

    /// How many rungs a page has room for and, in a duel, time for.
    fn most_rungs(&self, subject: &Subject, progress: &dyn Progress) -> Result<usize> {
        let bosses = subject.roster_of(subject.listed_enemies());
        let mut answers = MOST_ANSWERS;
        if self.asked.is_none() && subject.is_bounded() {
            answers = 0;
        } else if self.asked.is_none() && !subject.is_battle() {
            let plan = Plan::new(&subject.solver, &bosses, subject.usual(&bosses).needs(), progress)?;
            answers = answers.min(MOST_CLASS_VISITS / plan.work_per_line());
        }
        Ok(answers.checked_div(bosses.enemies().len() as u64).unwrap_or(0) as usize)
    }

    /// The rungs that the user asked for, or else all: as many as fit, evenly spread.
    fn climb(self, subject: &Subject, progress: &dyn Progress) -> Result<Climb> {
        let offered = self.asked.as_ref().map_or_else(|| self.rungs.clone(), values);
        let most = self.most_rungs(subject, progress)?.min(offered.len());
        let spread = |place: usize| &offered[place * (offered.len() - 1) / (most - 1)];
        let held = if most < 2 { Vec::new() } else { (0..most).map(spread).collect() };
        let answers = if self.asked.is_none() && subject.is_battle() && !held.is_empty() {
            rationed::rosters(subject, &held, progress)?
        } else {
            held.iter().map(|rung| self.answer(subject, rung, progress)).try_collect()?
        };
        let mut answers: HashMap<_, _> = held.into_iter().zip(answers).collect();
        let rosters = self.rungs.iter().map(|rung| answers.remove(rung)).collect();
        Ok(Climb { ladder: self, rosters })
    }
}

impl Climb {
    pub fn held(&self) -> impl Iterator<Item = (&Stat, &[Stretch])> + Clone {
        let rungs = self.ladder.rungs.iter().zip(&self.rosters);
        rungs.filter_map(|(rung, roster)| Some((rung, roster.as_deref()?)))
    }

    /// The held ones, like `levels 1 to 30` or `levels 1, 8, 15 and 30`.
    pub fn in_words(&self) -> String {
        let held = self.held().map(|(rung, _)| rung).collect_vec();
        let mut between = self.ladder.rungs.iter().skip_while(|rung| *rung != held[0]);
        match &held[..] {
            [first, _, .., last] if held.iter().all(|rung| between.next() == Some(rung)) => {
                format!("levels {first} to {last}")
            }
            [rest @ .., last] => format!("levels {} and {last}", rest.iter().format(", ")),
            [] => "no level".into(),
        }
    }

    /// Whether every held rung below [`Self::lowest`] has an answer.
    pub fn is_settled(&self, place: usize) -> bool {
        let answers = self.held().map(|(_, roster)| &roster[place]);
        answers.take_while(|boss| !boss.is_affordable_win()).all(|boss| boss.gap.is_none())
    }

    /// The lowest held rung at which the budget buys a win against the boss at `place`, with that answer.
    pub fn lowest(&self, place: usize) -> Option<(&Stat, &Stretch)> {
        self.held().map(|(rung, roster)| (rung, &roster[place])).find(|(_, boss)| boss.is_affordable_win())
    }
}

/// Without a roster no rung is held.
pub fn climbs(subject: &Subject, progress: &dyn Progress) -> Result<Vec<Climb>> {
    subject.ladders().into_iter().map(|ladder| ladder.climb(subject, progress)).try_collect()
}

/// The climb through the game's levels, if some are held.
pub fn of_levels<'a>(subject: &Subject, climbs: &'a [Climb]) -> Option<&'a Climb> {
    climbs.iter().find(|climb| climb.ladder.is_of_levels(subject) && climb.held().next().is_some())
}
