//! The roster against a player who sweeps: through the game's levels, or through a range of one stat.

use super::Subject;
use super::answers::{Gap, HpRun, Inquiry};
use crate::analysis::Lineup;
use crate::error::Result;
use crate::game::{Axis, Bosses, HP, LEVEL, Range, Stat};
use crate::limits;
use crate::run::Progress;
use itertools::Itertools;
use std::collections::HashMap;

/// Classes visited over all the values of an axis: a few seconds.
const MOST_CLASS_VISITS: u64 = 1 << 30;
const MOST_ANSWERS: u64 = 6_000;
/// Of costly bosses, at levels that nobody asked for. Each is brief, so together they take about a dozen bosses' work.
const MOST_BRIEF_ANSWERS: u64 = 240;
const LEAST_BRIEF_LEVELS: u64 = 4;

pub struct PlayerAxis {
    /// `level`, or a stat of the player.
    pub stat: String,
    pub values: Vec<Stat>,
    /// The range that the user gave, if any.
    asked: Option<Axis>,
}

/// The listed bosses' answers at each value that is held.
pub struct AxisSweep {
    pub axis: PlayerAxis,
    pub rosters: Vec<Option<Vec<HpRun>>>,
}

fn values(axis: &Axis) -> Vec<Stat> {
    (0..axis.len()).map(|index| axis.value(index)).collect()
}

impl Subject {
    pub fn player_axes(&self) -> Vec<PlayerAxis> {
        let (swept, levels) = (self.judged(), &self.solver.game.levels);
        let of_levels = (!levels.is_empty()).then(|| PlayerAxis {
            stat: LEVEL.into(),
            values: levels.numbers().map(Stat::whole).collect(),
            asked: swept.levels.as_ref().map(Axis::of_wholes),
        });
        let stats = [HP].into_iter().chain(swept.player_stats.keys().map(String::as_str));
        let of_stats = stats.filter(|stat| *stat != LEVEL || levels.is_empty()).filter_map(|stat| {
            let axis = swept.player_axis(stat)?.thinned(limits::PAGE_STAT_VALUES);
            Some(PlayerAxis { stat: stat.into(), values: values(&axis), asked: Some(axis) })
        });
        of_levels.into_iter().chain(of_stats).collect()
    }
}

impl PlayerAxis {
    pub fn is_of_levels(&self, subject: &Subject) -> bool {
        self.stat == LEVEL && !subject.solver.game.levels.is_empty()
    }

    fn bosses_at(&self, subject: &Subject, value: &Stat) -> Bosses {
        let mut bosses = subject.roster_of(subject.listed_enemies());
        match self.stat.as_str() {
            _ if self.is_of_levels(subject) => bosses.levels = Some(Range::single(value.as_whole())),
            HP => bosses.player_hp = Some(Range::single(value.as_whole())),
            stat => bosses.player_stats.extend([(stat.into(), Axis::single(value))]),
        }
        bosses
    }

    fn is_brief(&self, subject: &Subject) -> bool {
        self.asked.is_none() && subject.is_costly()
    }

    fn answer(&self, subject: &Subject, value: &Stat, progress: &dyn Progress) -> Result<Vec<HpRun>> {
        let (bosses, mut roster) = (self.bosses_at(subject, value), Vec::new());
        let inquiry = Inquiry { is_brief: self.is_brief(subject), ..subject.usual(&bosses) };
        inquiry.answer(&Lineup::new(&subject.solver, &bosses)?, progress, |_, line| roster.extend(line))?;
        Ok(roster)
    }

    /// How many values a page has room and time for.
    fn most_values(&self, subject: &Subject, progress: &dyn Progress) -> Result<usize> {
        let bosses = subject.roster_of(subject.listed_enemies());
        let count = bosses.enemies().len() as u64;
        let answers = match self.asked {
            Some(_) => MOST_ANSWERS,
            None if subject.is_costly() => {
                MOST_BRIEF_ANSWERS.max(LEAST_BRIEF_LEVELS * count).min(MOST_ANSWERS)
            }
            None => {
                let lineup = Lineup::new(&subject.solver, &bosses)?;
                MOST_ANSWERS
                    .min(MOST_CLASS_VISITS / subject.usual(&bosses).plan(&lineup, progress)?.work_per_line())
            }
        };
        Ok(answers.checked_div(count).unwrap_or(0) as usize)
    }

    /// The values that the user asked for, or else all: as many as fit, evenly spread.
    fn sweep(self, subject: &Subject, progress: &dyn Progress) -> Result<AxisSweep> {
        let offered = self.asked.as_ref().map_or_else(|| self.values.clone(), values);
        let most = self.most_values(subject, progress)?.min(offered.len());
        let spread = |place: usize| &offered[place * (offered.len() - 1) / (most - 1)];
        let held: Vec<_> = if most < 2 { Vec::new() } else { (0..most).map(spread).collect() };
        let subject = if self.is_brief(subject) { &subject.with_wide_margin(1.0)? } else { subject };
        let answers: Vec<_> = held.iter().map(|value| self.answer(subject, value, progress)).try_collect()?;
        let mut answers: HashMap<_, _> = held.into_iter().zip(answers).collect();
        let rosters = self.values.iter().map(|value| answers.remove(value)).collect();
        Ok(AxisSweep { axis: self, rosters })
    }
}

impl AxisSweep {
    pub fn held(&self) -> impl Iterator<Item = (&Stat, &[HpRun])> + Clone {
        let values = self.axis.values.iter().zip(&self.rosters);
        values.filter_map(|(value, roster)| Some((value, roster.as_deref()?)))
    }

    /// The held ones, like `levels 1 to 30` or `levels 1, 8, 15 and 30`.
    pub fn in_words(&self) -> String {
        let held = self.held().map(|(value, _)| value).collect_vec();
        let mut between = self.axis.values.iter().skip_while(|value| *value != held[0]);
        match &held[..] {
            [first, _, .., last] if held.iter().all(|value| between.next() == Some(value)) => {
                format!("levels {first} to {last}")
            }
            [rest @ .., last] => format!("levels {} and {last}", rest.iter().format(", ")),
            [] => "no level".into(),
        }
    }

    /// Whether every value below [`Self::lowest`] is held and was answered.
    pub fn is_settled(&self, place: usize) -> bool {
        let answers = self.rosters.iter().map(|roster| roster.as_ref().map(|roster| &roster[place]));
        let mut below = answers
            .skip_while(Option::is_none)
            .take_while(|boss| !boss.is_some_and(HpRun::is_affordable_win));
        below.all(|boss| boss.is_some_and(|boss| boss.gap != Some(Gap::Unanswered)))
    }

    /// Like `7`, `≤ 7`, `none` or `?`.
    pub fn lowest_in_words(&self, place: usize) -> String {
        match (self.lowest(place), self.is_settled(place)) {
            (Some((value, _)), true) => value.to_string(),
            (Some((value, _)), false) => format!("≤ {value}"),
            (None, true) => "none".into(),
            (None, false) => "?".into(),
        }
    }

    /// The lowest held value at which the budget buys a win against the boss at `place`, with that answer.
    pub fn lowest(&self, place: usize) -> Option<(&Stat, &HpRun)> {
        self.held().map(|(value, roster)| (value, &roster[place])).find(|(_, boss)| boss.is_affordable_win())
    }
}

/// Without a roster no value is held.
pub fn sweeps(subject: &Subject, progress: &dyn Progress) -> Result<Vec<AxisSweep>> {
    subject.player_axes().into_iter().map(|axis| axis.sweep(subject, progress)).try_collect()
}

/// The sweep through the game's levels, if some are held.
pub fn of_levels<'a>(subject: &Subject, sweeps: &'a [AxisSweep]) -> Option<&'a AxisSweep> {
    sweeps.iter().find(|sweep| sweep.axis.is_of_levels(subject) && sweep.held().next().is_some())
}
