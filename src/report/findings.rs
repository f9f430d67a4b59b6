//! What the numbers say, in plain sentences.

use super::Subject;
use super::answers::{Stretch, each_line};
use super::plans::Plans;
use crate::analysis::{ItemFindings, Lineup, Verdict, Wanted};
use crate::error::Result;
use crate::game::{Decimal, Potions};
use crate::run::Progress;
use crate::search::{Plan, Solver};
use crate::words::{counted, grouped, percent};
use itertools::Itertools;

const MOST_NAMES: usize = 8;
/// A win is next to nothing when the budget is at least this many times its cost.
const TRIFLE: i128 = 10;

pub fn of(
    subject: &Subject,
    items: &ItemFindings,
    plans: &Plans,
    progress: &dyn Progress,
) -> Result<Vec<String>> {
    let mut findings = if items.misfit.is_some() { items.caveats() } else { Vec::new() };
    findings.push(about_shop(&subject.solver, progress)?);
    findings.extend(about_bosses(subject, progress)?);
    if items.misfit.is_none() {
        findings.extend(about_items(items));
    }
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
    last_line: Option<(String, i64)>,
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

    /// A roster's boss has a line for each player hp, and is named once.
    fn add(&mut self, bosses: u64, name: &str, hp: i64) {
        self.count += bosses;
        if !name.is_empty() && self.last_line.replace((name.into(), hp)) != self.last_line {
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
    undecided: u64,
    walkovers: u64,
    unbeaten: Group,
    unaffordable: Group,
    trifling: Group,
}

impl Tally {
    fn add(&mut self, name: &str, hp: i64, stretches: &[Stretch]) {
        let mut start = 0;
        for Stretch { end, answer, .. } in stretches {
            let bosses = end - std::mem::replace(&mut start, *end);
            let Some(win) = answer.win_cost else {
                self.unbeaten.add(bosses, name, hp);
                continue;
            };
            self.costs = Some(self.costs.map_or((win, win), |(low, high)| (win.min(low), win.max(high))));
            self.undecided += bosses * u64::from(answer.loss_cost.is_some_and(|loss| loss >= win));
            self.walkovers += bosses * u64::from(answer.loss_cost.is_none());
            match answer.budget {
                Some(budget) if win > budget => self.unaffordable.add(bosses, name, hp),
                Some(budget)
                    if budget.micros() > 0 && i128::from(win.micros()) * TRIFLE <= budget.micros().into() =>
                {
                    self.trifling.add(bosses, name, hp)
                }
                _ => {}
            }
        }
    }
}

fn about_bosses(subject: &Subject, progress: &dyn Progress) -> Result<Vec<String>> {
    let (solver, judged, mut tally) = (&subject.solver, subject.judged(), Tally::default());
    let wanted = Wanted { win_cost: true, loss_cost: true, budget: true, ..Wanted::default() };
    let (lineup, plan) = (Lineup::new(solver, judged)?, Plan::new(solver, judged, wanted.needs(), progress)?);
    each_line(
        (&lineup, &plan),
        wanted,
        |index| lineup.line(index),
        progress,
        |index, stretches| {
            let line = lineup.line(index);
            tally.add(line.name, line.hp.first(), &stretches);
        },
    )?;

    let (all, game) = (lineup.boss_count(), &solver.game);
    let mut scope = match subject.roster {
        Some(_) => "on the roster".into(),
        None => format!("with {}", subject.describe(&judged.grid)),
    };
    if let Some(range) = judged.player_hp.as_ref().filter(|range| range.len() > 1) {
        scope += &format!(", counted once for each player hp of {}", range.in_words());
    }
    let surely = match plan.has_chance {
        true => format!(" with a chance of at least {}", game.rules.confidence.percentage()),
        false => String::new(),
    };
    let beaten = if tally.unbeaten.count == 0 { "all".into() } else { grouped(all - tally.unbeaten.count) };
    let mut findings = vec![format!("Of {} {scope}, {beaten} can be beaten{surely}.", counted(all, "boss"))];
    if !tally.unbeaten.names.is_empty() {
        findings.push(format!("Nothing beats {}{surely}.", tally.unbeaten.in_words()));
    }
    let Some((low, high)) = tally.costs else { return Ok(findings) };
    let span = if low == high { grouped(low) } else { format!("from {} to {}", grouped(low), grouped(high)) };
    findings.push(format!("The cheapest win costs {span} {}.", game.cost_unit));
    if tally.unaffordable.count > 0 {
        findings.push(format!("The budget cannot afford a win against {}.", tally.unaffordable.bosses()));
    } else if game.rules.budget.is_some() {
        findings.push("The budget affords a win against every boss that can be beaten.".into());
    }
    if tally.trifling.count > 0 {
        findings.push(format!(
            "Next to nothing, a tenth of the budget or less, beats {}.",
            tally.trifling.bosses()
        ));
    }
    if tally.walkovers > 0 {
        findings.push(format!("Every loadout wins against {}.", counted(tally.walkovers, "boss")));
    }
    findings.push(format!(
        "For {} ({}) money alone does not decide: some loss costs at least as much as the cheapest win.",
        counted(tally.undecided, "boss"),
        percent(tally.undecided.into(), all.into())
    ));
    Ok(findings)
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

fn about_potions(potions: &Potions, plans: &Plans) -> String {
    let scope = format!(
        "{} with up to {} of each colour",
        counted(plans.shapes, "sorted inventory"),
        counted(plans.max, "potion")
    );
    let unit = potions.unit();
    match plans.widest_gaps.iter().rev().max_by_key(|solved| solved.gap()).filter(|_| plans.greedy_misses > 0)
    {
        None => format!("Greedy potion play is best for all {scope}."),
        Some(worst) => format!(
            "Greedy potion play falls short for {} of {scope}; at worst, {} gives {}{unit} where the best plan gives {}{unit}.",
            grouped(plans.greedy_misses),
            worst.shape.iter().join(" "),
            worst.greedy,
            worst.total
        ),
    }
}
