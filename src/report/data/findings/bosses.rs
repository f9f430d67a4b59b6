//! The findings about the bosses: which can be beaten, and at what cost against their budgets.

use super::group::{Fights, Group};
use super::undecided::Undecided;
use super::{Findings, odds_in_words};
use crate::analysis::{Asked, Line, Lineup};
use crate::combat::Basis;
use crate::error::Result;
use crate::game::{Axis, Decimal, HP, LEVEL};
use crate::report::data::answers::{Gap, HpRun, Inquiry};
use crate::report::data::{Contents, Subject};
use crate::run::Progress;
use crate::words::{counted, grouped, percent};
use itertools::Itertools;

/// A win is next to nothing when the budget is at least this many times its cost.
const TRIFLE: i128 = 10;

#[derive(Default)]
struct Tally {
    /// The least and the most that a cheapest win costs.
    costs: Option<(Decimal, Decimal)>,
    all: Group,
    beaten: Group,
    walkovers: Group,
    undecided: Group,
    unanswered: Group,
    unbeaten: Group,
    unfound: Group,
    bounded: Group,
    simulated: Group,
    found_too_dear: Group,
    unaffordable: Group,
    trifling: Group,
    /// What an import left out may decide these, so they get no verdict.
    unmodelled: Group,
}

impl Tally {
    fn add(&mut self, subject: &Subject, fights: Fights, run: &HpRun, is_modelled: bool) {
        let HpRun { answer, gap, best, .. } = run;
        self.all.add(fights, "");
        match answer.basis {
            Basis::Bounded => self.bounded.add(fights, ""),
            Basis::Simulated => self.simulated.add(fights, ""),
            _ => {}
        }
        if let Some(win) = answer.win_cost {
            self.beaten.add(fights, "");
            self.costs = Some(self.costs.map_or((win, win), |(low, high)| (win.min(low), win.max(high))));
        }
        if !is_modelled {
            return self.unmodelled.add(fights, "");
        }
        let Some(win) = answer.win_cost else {
            let margin = subject.margin_of(run);
            let remark =
                best.as_ref().map(|(_, chance)| format!(" (best chance {})", odds_in_words(*chance, margin)));
            let group = match gap {
                None => &mut self.unbeaten,
                Some(Gap::Unfound) => &mut self.unfound,
                Some(Gap::Unanswered) => &mut self.unanswered,
            };
            return group.add(fights, &remark.unwrap_or_default());
        };
        if answer.loss_cost.is_none() && answer.basis == Basis::Exact && !subject.is_costly() {
            self.walkovers.add(fights, "");
        }
        let Some(budget) = answer.budget else { return };
        let floor = if answer.basis == Basis::Simulated { None } else { run.open_floor().or(Some(win)) };
        if floor.is_some_and(|floor| floor > budget) {
            self.unaffordable.add(fights, "");
        } else if win > budget {
            self.found_too_dear.add(fights, "");
        } else if budget.micros() > 0 && i128::from(win.micros()) * TRIFLE <= budget.micros().into() {
            self.trifling.add(fights, "");
        }
    }
}

/// The player's stats that ranges run along, as they are said, with their values.
fn swept_stats(subject: &Subject) -> Vec<(&str, String, Axis)> {
    let judged = subject.judged();
    let levels = judged.levels.iter().map(|range| (LEVEL, LEVEL.into(), Axis::of_wholes(range)));
    let stats = [HP].into_iter().chain(judged.player_stats.keys().map(String::as_str));
    let stats = stats.filter_map(|stat| Some((stat, format!("player {stat}"), judged.player_axis(stat)?)));
    levels.chain(stats).filter(|(.., axis)| axis.len() > 1).collect()
}

/// Which bosses the findings count.
fn scope(subject: &Subject) -> String {
    let bosses = match subject.roster {
        Some(_) => "on the roster".into(),
        None => format!("with {}", subject.describe(&subject.judged().grid)),
    };
    let swept =
        swept_stats(subject).into_iter().map(|(_, said, axis)| format!("{said} of {}", axis.in_words()));
    match (swept.collect_vec(), subject.common_level()) {
        (swept, _) if !swept.is_empty() => format!("{bosses}, met at each {}", swept.join(" and each ")),
        (_, Some(level)) => format!("{bosses} at level {level}"),
        _ => bosses,
    }
}

fn tally<'a>(contents: &Contents<'a>, progress: &dyn Progress) -> Result<(Tally, Undecided<'a>)> {
    let (subject, mut tally) = (contents.subject, Tally::default());
    let (lineup, swept) = (Lineup::new(&subject.solver, subject.met(progress)?)?, swept_stats(subject));
    let mut undecided = Undecided::new(subject);
    let mut add = |index, line: &Line, runs: &[HpRun]| {
        let own = &line.setting.matchup.player;
        let player =
            swept.iter().map(|(stat, said, _)| (said.as_str(), own.get(stat).to_string())).collect_vec();
        let boss = lineup.place_of(index).map(|place| (place, subject.names[place].as_str()));
        let (fights, mut start) = (|count| Fights { line: index, count, boss, player: &player }, 0);
        for run in runs {
            let count = run.end - std::mem::replace(&mut start, run.end);
            tally.add(subject, fights(count), run, line.left_out.is_empty());
        }
        tally.undecided.add(fights(undecided.count(line, runs)), "");
    };
    match contents.judged_roster() {
        Some(answers) => (0..)
            .zip(answers)
            .for_each(|(index, own)| add(index, &lineup.line(index), std::slice::from_ref(own))),
        None => {
            let usual = subject.usual(lineup.bosses);
            let Asked { win_floor, loss_cost, .. } = usual.asked;
            let asked = Asked { win_cost: true, budget: true, win_floor, loss_cost, ..Asked::default() };
            Inquiry { asked, ..usual }
                .answer(&lineup, progress, |index, runs| add(index, &lineup.line(index), &runs))?
        }
    }
    Ok((tally, undecided))
}

impl Findings {
    pub(super) fn about_bosses(&mut self, contents: &Contents, progress: &dyn Progress) -> Result<()> {
        let (subject, (tally, undecided)) = (contents.subject, tally(contents, progress)?);
        let (game, all, is_swept) = (&subject.solver.game, tally.all.count, !swept_stats(subject).is_empty());
        // A boss of the ranges has no name to count it by, so there each player makes a fight of its own.
        let noun = if is_swept && subject.roster.is_none() { "fight" } else { subject.noun() };
        let surely = match subject.has_chance() {
            true => format!(" with a chance of at least {}", game.rules.confidence.percentage()),
            false => String::new(),
        };
        let beaten = if tally.beaten.count == all { "all".into() } else { grouped(tally.beaten.count) };
        let once = if is_swept && subject.roster.is_some() { " at least once" } else { "" };
        self.facts.push(format!(
            "Of {} {}, {beaten} can be beaten{once}{surely}.",
            counted(all, noun),
            scope(subject)
        ));

        let at_level = subject.common_level().filter(|_| !is_swept).map(|level| format!(" at level {level}"));
        let at_level = at_level.unwrap_or_default();
        let unbeaten = Some(tally.unbeaten.names()).filter(|names| !names.is_empty());
        let unbeaten = unbeaten.or_else(|| tally.unbeaten.counted(noun));
        self.actions.extend(unbeaten.map(|names| format!("Nothing beats {names}{at_level}{surely}.")));
        for (group, finding) in [
            (&tally.unfound, "No win was found, though one may exist, for"),
            (&tally.unaffordable, "The budget cannot afford a win against"),
            (&tally.found_too_dear, "No win within the budget was found for"),
            (&tally.trifling, "Next to nothing, a tenth of the budget or less, beats"),
            (&tally.unanswered, "The fight is too large to answer for"),
            (&tally.unmodelled, "There is no verdict, since part of the fight is not modelled, on"),
        ] {
            self.actions.extend(group.counted(noun).map(|bosses| format!("{finding} {bosses}.")));
        }

        if let Some((low, high)) = tally.costs {
            let span = if low == high {
                grouped(low)
            } else {
                format!("from {} to {}", grouped(low), grouped(high))
            };
            self.facts.push(format!("The cheapest win costs {span} {}.", game.cost_unit));
            if game.rules.budget.is_some() && tally.unaffordable.count + tally.found_too_dear.count == 0 {
                self.facts.push(format!("The budget affords a win against every {noun} that can be beaten."));
            }
        }
        for (group, finding) in [
            (&tally.simulated, "The answer is simulated, as the best loadout and play that were found, for"),
            (&tally.bounded, "The search was bounded, so a better loadout may exist, for"),
            (&tally.walkovers, "Every loadout wins against"),
        ] {
            self.facts
                .extend((group.count > 0).then(|| format!("{finding} {}.", counted(group.count, noun))));
        }
        if tally.undecided.count > 0 {
            self.facts.push(format!(
                "For {}{} ({}) money alone does not decide: some loss {}costs at least as much as the cheapest win.",
                if undecided.is_exact { "" } else { "at least " },
                counted(tally.undecided.count, noun),
                percent(tally.undecided.count.into(), all.into()),
                if game.rules.budget.is_some() { "within the budget " } else { "" }
            ));
        }
        Ok(())
    }
}
