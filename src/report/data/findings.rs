//! What the numbers say, in plain sentences.

use super::answers::{Gap, HpRun, each_line};
use super::player_axes::AxisSweep;
use super::potion_plans::PotionPlans;
use super::undecided::Undecided;
use super::usage::Usage;
use super::{Contents, Subject};
use crate::analysis::{Asked, ItemFindings, Line, Lineup, Verdict};
use crate::error::Result;
use crate::game::{Decimal, Potions};
use crate::run::Progress;
use crate::search::{Plan, Solver};
use crate::words::{counted, grouped, percent};
use itertools::Itertools;

const MOST_NAMES: usize = 8;
/// A win is next to nothing when the budget is at least this many times its cost.
const TRIFLE: i128 = 10;

pub fn of(contents: &Contents, progress: &dyn Progress) -> Result<Vec<String>> {
    let Contents { subject, items, plans, .. } = contents;
    let (mut findings, about_items) = match items {
        Usage::Judged(items) if items.misfit.is_some() => (items.caveats(), Vec::new()),
        Usage::Judged(items) => (Vec::new(), about_items(items)),
        Usage::Counted(wins) => (Vec::new(), Vec::from_iter(about_unused(subject, wins))),
    };
    findings.push(about_shop(&subject.solver, progress)?);
    findings.extend(about_bosses(contents, progress)?);
    findings.extend(contents.levels().map(|levels| about_levels(subject, levels)).unwrap_or_default());
    findings.extend(about_items);
    findings.extend(subject.origin.has_potions.then(|| about_potions(&subject.solver.game.potions, plans)));
    Ok(findings)
}

fn about_shop(solver: &Solver, progress: &dyn Progress) -> Result<String> {
    let items = solver.game.shop.items().count();
    let legal = match solver.legal_loadouts(progress)? {
        Some(legal) if legal == solver.loadouts => String::new(),
        Some(legal) => format!(", and the rules allow {} of them", grouped(legal)),
        None => ", before the rules forbid any".into(),
    };
    let verb = if items == 1 { "makes" } else { "make" };
    Ok(format!(
        "The shop's {} {verb} {}{legal}.",
        counted(items, "item"),
        counted(solver.loadouts, "loadout")
    ))
}

/// Some bosses or items, counted in full and named in part.
#[derive(Default)]
struct Group {
    count: u64,
    names: Vec<String>,
    unnamed: u64,
    last_name: String,
}

impl Group {
    fn of<'a>(names: impl Iterator<Item = &'a String>) -> Self {
        let mut group = Self::default();
        names.for_each(|name| group.name(name));
        group
    }

    fn name(&mut self, name: &str) {
        match self.names.len() {
            MOST_NAMES.. => self.unnamed += 1,
            _ => self.names.push(name.into()),
        }
    }

    /// A roster's boss has a line for each player that it meets, and is named once.
    fn add(&mut self, bosses: u64, name: &str) {
        self.count += bosses;
        if name != self.last_name {
            self.last_name = name.into();
            self.name(name);
        }
    }

    fn in_words(&self) -> String {
        match self.unnamed {
            0 => self.names.join(", "),
            more => format!(
                "{} and {} more (the page's table has them all)",
                self.names.join(", "),
                grouped(more)
            ),
        }
    }

    /// Like `2 bosses: Imp, Ogre`.
    fn bosses(&self) -> String {
        let colon = if self.names.is_empty() { "" } else { ": " };
        format!("{}{colon}{}", counted(self.count, "boss"), self.in_words())
    }
}

#[derive(Default)]
struct Tally {
    /// The least and the most that a cheapest win costs.
    costs: Option<(Decimal, Decimal)>,
    walkovers: u64,
    unanswered: Group,
    unbeaten: Group,
    /// These three come of a bounded search.
    unproved: u64,
    unfound: Group,
    found_too_dear: Group,
    unaffordable: Group,
    trifling: Group,
}

impl Tally {
    fn add(&mut self, name: &str, runs: &[HpRun]) {
        let mut start = 0;
        for run @ HpRun { end, answer, gap, .. } in runs {
            let bosses = end - std::mem::replace(&mut start, *end);
            let Some(win) = answer.win_cost else {
                let group = match gap {
                    None => &mut self.unbeaten,
                    Some(Gap::Unfound) => &mut self.unfound,
                    Some(Gap::TooLarge | Gap::Skipped) => &mut self.unanswered,
                };
                group.add(bosses, name);
                continue;
            };
            self.unproved += bosses * u64::from(run.open_floor().is_some());
            self.costs = Some(self.costs.map_or((win, win), |(low, high)| (win.min(low), win.max(high))));
            self.walkovers += bosses * u64::from(answer.loss_cost.is_none());
            match answer.budget {
                Some(budget) if run.open_floor().unwrap_or(win) > budget => {
                    self.unaffordable.add(bosses, name)
                }
                Some(budget) if win > budget => self.found_too_dear.add(bosses, name),
                Some(budget)
                    if budget.micros() > 0 && i128::from(win.micros()) * TRIFLE <= budget.micros().into() =>
                {
                    self.trifling.add(bosses, name)
                }
                _ => {}
            }
        }
    }
}

/// Which bosses the findings count.
fn scope(subject: &Subject) -> String {
    let judged = subject.judged();
    let mut scope = match subject.roster {
        Some(_) => "on the roster".into(),
        None => format!("with {}", subject.describe(&judged.grid)),
    };
    let levels = judged.levels.iter().map(|range| format!("level of {}", range.in_words()));
    let hp = judged.player_hp.iter().map(|range| format!("player hp of {}", range.in_words()));
    let stats =
        judged.player_stats.iter().map(|(name, axis)| format!("player {name} of {}", axis.in_words()));
    if judged.sweeps_player() {
        scope += &format!(", counted once for each {}", levels.chain(hp).chain(stats).format(" and each "));
    } else if let Some(level) = subject.common_level() {
        scope += &format!(" at level {level}");
    }
    scope
}

fn about_bosses(contents: &Contents, progress: &dyn Progress) -> Result<Vec<String>> {
    let (subject, mut tally) = (contents.subject, Tally::default());
    let (solver, judged) = (&*subject.solver, subject.judged());
    let (lineup, mut undecided) = (Lineup::new(solver, judged)?, Undecided::new(subject));
    let mut add = |index, line: &Line, runs: &[HpRun]| {
        tally.add(lineup.place_of(index).map_or("", |place| &subject.names[place]), runs);
        undecided.add(line, runs);
    };
    if let Some(answers) = contents.judged_roster() {
        (0..)
            .zip(answers)
            .for_each(|(index, own)| add(index, &lineup.line(index), std::slice::from_ref(own)));
    } else {
        let wanted = Asked {
            win_cost: true,
            win_floor: subject.is_bounded(),
            loss_cost: subject.has_losses(),
            budget: true,
            ..Asked::default()
        };
        let (plan, line_at) =
            (Plan::new(solver, judged, wanted.needs(), progress)?, |index| lineup.line(index));
        each_line((&lineup, &plan), wanted, line_at, progress, |index, found| {
            add(index, &line_at(index), &found)
        })?;
    }

    let (all, game, scope) = (lineup.boss_count(), &solver.game, scope(subject));
    let surely = match subject.has_chance() {
        true => format!(" with a chance of at least {}", game.rules.confidence.percentage()),
        false => String::new(),
    };
    let beaten = all - tally.unbeaten.count - tally.unanswered.count - tally.unfound.count;
    let beaten = if beaten == all { "all".into() } else { grouped(beaten) };
    let mut findings = vec![format!("Of {} {scope}, {beaten} can be beaten{surely}.", counted(all, "boss"))];
    let level = subject.common_level().filter(|_| !judged.sweeps_player());
    if let Some(level) = level.filter(|_| subject.roster.is_some() && game.levels.chosen().is_none()) {
        findings
            .push(format!("Every boss is met at level {level}, as the roster has no player_level column."));
    }
    if !tally.unbeaten.names.is_empty() {
        let at_level = level.map_or(String::new(), |level| format!(" at level {level}"));
        findings.push(format!("Nothing beats {}{at_level}{surely}.", tally.unbeaten.in_words()));
    }
    if tally.unanswered.count > 0 {
        findings.push(format!("The battle is too large to answer for {}.", tally.unanswered.bosses()));
    }
    if tally.unfound.count > 0 {
        findings.push(format!(
            "The search was bounded, and neither found a win nor ruled one out for {}.",
            tally.unfound.bosses()
        ));
    }
    let Some((low, high)) = tally.costs else { return Ok(findings) };
    let span = if low == high { grouped(low) } else { format!("from {} to {}", grouped(low), grouped(high)) };
    findings.push(format!("The cheapest win costs {span} {}.", game.cost_unit));
    if tally.unproved > 0 {
        findings.push(format!(
            "The search was bounded, so a cheaper win may exist for {}.",
            counted(tally.unproved, "boss")
        ));
    }
    if tally.found_too_dear.count > 0 {
        findings.push(format!("No win within the budget was found for {}.", tally.found_too_dear.bosses()));
    }
    if tally.unaffordable.count > 0 {
        findings.push(format!("The budget cannot afford a win against {}.", tally.unaffordable.bosses()));
    } else if game.rules.budget.is_some() && tally.found_too_dear.count == 0 {
        findings.push("The budget affords a win against every boss that can be beaten.".into());
    }
    if tally.trifling.count > 0 {
        findings.push(format!(
            "Next to nothing, a tenth of the budget or less, beats {}.",
            tally.trifling.bosses()
        ));
    }
    if tally.walkovers > 0 && subject.has_losses() {
        findings.push(format!("Every loadout wins against {}.", counted(tally.walkovers, "boss")));
    }
    if undecided.count > 0 {
        let (bound, bosses) =
            (if undecided.is_exact { "" } else { "at least " }, counted(undecided.count, "boss"));
        findings.push(format!(
            "For {bound}{bosses} ({}) money alone does not decide: some loss {}costs at least as much as the cheapest win.",
            percent(undecided.count.into(), all.into()),
            if game.rules.budget.is_some() { "within the budget " } else { "" }
        ));
    }
    Ok(findings)
}

fn about_levels(subject: &Subject, levels: &AxisSweep) -> Vec<String> {
    let names = &subject.names[..subject.listed_enemies().len()];
    let lowest = (0..names.len()).map(|place| levels.lowest(place).map(|(level, _)| level)).collect_vec();
    let named = |wanted: &dyn Fn(usize) -> bool| {
        Group::of((0..names.len()).filter(|&place| wanted(place)).map(|place| &names[place]))
    };
    let (tried, mut findings) = (levels.in_words(), Vec::new());
    let affordable = if subject.solver.game.rules.budget.is_some() { " within the budget" } else { "" };
    if let Some(&highest) = lowest.iter().flatten().max() {
        findings.push(format!(
            "Over {tried}, a win{affordable} was found for {}. Of those the last to fall, at level {highest}: {}.",
            counted(lowest.iter().flatten().count(), "boss"),
            named(&|place| lowest[place] == Some(highest)).in_words()
        ));
    }
    let unbeaten = named(&|place| lowest[place].is_none() && levels.is_settled(place));
    if !unbeaten.names.is_empty() {
        findings.push(format!("At {tried}, nothing{affordable} beats {}.", unbeaten.in_words()));
    }
    let unsettled = named(&|place| !levels.is_settled(place));
    if !unsettled.names.is_empty() {
        findings.push(format!(
            "Some battles are too long to work out here, so the lowest level that wins is not settled for {}.",
            unsettled.in_words()
        ));
    }
    findings
}

/// `wins` has, for each item, how many of the cheapest wins that were found hold it.
fn about_unused(subject: &Subject, wins: &[u64]) -> Option<String> {
    let items = subject.solver.game.shop.items().zip(wins);
    let unused = Group::of(items.filter(|(_, wins)| **wins == 0).map(|(item, _)| &item.name));
    let is_story = !unused.names.is_empty() && wins.iter().any(|&wins| wins > 0);
    is_story.then(|| format!("In none of these cheapest wins: {}.", unused.in_words()))
}

fn about_items(items: &ItemFindings) -> Vec<String> {
    let named =
        |verdict| Group::of(items.rows.iter().filter(|row| row.verdict == verdict).map(|row| &row.item.name));
    let (dead, must_have) = (named(Verdict::Dead), named(Verdict::MustHave));
    let mut findings = vec![match dead.names[..] {
        [] => "No item is dead: each is in some cheapest win.".into(),
        _ => format!("Dead items, in no cheapest win: {}.", dead.in_words()),
    }];
    if !must_have.names.is_empty() {
        findings.push(format!("Must-haves, without which most wins cost more: {}.", must_have.in_words()));
    }
    findings.extend(items.caveats());
    findings
}

fn about_potions(potions: &Potions, plans: &PotionPlans) -> String {
    let scope = format!(
        "{} with up to {} of each colour",
        counted(plans.shapes, "sorted inventory"),
        counted(plans.max, "potion")
    );
    let (unit, greedy) = (potions.unit(), "Greedy potion play (one of every colour left, round after round)");
    match plans.widest_gaps.iter().rev().max_by_key(|solved| solved.gap()).filter(|_| plans.greedy_misses > 0)
    {
        None => format!("{greedy} is best for all {scope}."),
        Some(worst) => format!(
            "{greedy} falls short for {} of {scope}; at worst, {} gives {}{unit} where the best plan gives {}{unit}.",
            grouped(plans.greedy_misses),
            worst.shape.iter().join(" "),
            worst.greedy,
            worst.total
        ),
    }
}
