//! What the numbers say, in plain sentences.

mod bosses;
mod group;
mod undecided;

use super::potion_plans::PotionPlans;
use super::usage::Usage;
use super::{Contents, Subject};
use crate::analysis::{ItemFindings, Leg, MoveRow, MoveVerdict, Verdict};
use crate::combat::{Basis, Chance};
use crate::error::Result;
use crate::game::{Decimal, Potions, Rules};
use crate::run::Progress;
use crate::search::Solver;
use crate::words::{counted, grouped};
use group::names;
use itertools::Itertools;

#[derive(Default)]
pub struct Findings {
    /// What a designer may want to change.
    pub actions: Vec<String>,
    pub facts: Vec<String>,
}

/// A chance that was rounded or measured, so it never reads as certain. `margin` is 0 unless it was simulated.
pub fn odds_in_words(chance: Decimal, margin: Decimal) -> String {
    let basis = if margin.micros() > 0 { Basis::Simulated } else { Basis::Exact };
    Chance { value: chance, basis, margin, ..Chance::default() }.in_words()
}

pub fn of(contents: &Contents, progress: &dyn Progress) -> Result<Findings> {
    let (subject, mut findings) = (contents.subject, Findings::default());
    if let Usage::Judged(items) = &contents.items {
        findings.actions.extend(items.misfit_in_words());
    }
    findings.about_bosses(contents, progress)?;
    findings.about_levels(contents);
    contents.route.iter().for_each(|legs| findings.about_route(subject, legs));
    contents.moves.iter().for_each(|moves| findings.about_moves(subject, moves));
    match &contents.items {
        Usage::Judged(items) if items.misfit.is_some() => {}
        Usage::Judged(items) => findings.about_items(items),
        Usage::Counted(wins) => findings.facts.extend(about_unused(subject, wins)),
    }
    if subject.origin.is_rationed {
        let (Rules { effort, margin, .. }, noun) = (&subject.solver.game.rules, subject.noun());
        findings.facts.push(format!("To save time, each {noun} was searched with --effort {effort} --margin {margin}. With --effort 1, a longer search may find cheaper wins, at lower levels."));
    }
    if !subject.solver.game.has_party() {
        findings.facts.push(about_shop(&subject.solver, progress)?);
    }
    findings
        .facts
        .extend(contents.plans.as_ref().map(|plans| about_potions(&subject.solver.game.potions, plans)));
    Ok(findings)
}

/// Like ` (simulated)`.
fn unless_exact(basis: Basis) -> String {
    match basis {
        Basis::Exact => String::new(),
        Basis::None => " (not answered in full)".into(),
        basis => format!(" ({basis})"),
    }
}

impl Findings {
    fn about_levels(&mut self, contents: &Contents) {
        let (subject, Some(levels)) = (contents.subject, contents.levels()) else { return };
        // A boss with no level of its own has had every level tried.
        let places = (0..contents.roster.len()).filter(|&place| contents.roster[place].own.level.is_none());
        let lowest = |place| levels.lowest(place).map(|(level, _)| level);
        let affordable = if subject.solver.game.rules.budget.is_some() { " within the budget" } else { "" };
        let basis = levels
            .held()
            .flat_map(|(_, roster)| roster)
            .map(|run| run.answer.basis)
            .max()
            .unwrap_or_default();
        let tried = format!("{}{}", levels.in_words(), unless_exact(basis));
        if let Some(highest) = places.clone().filter_map(lowest).max() {
            let last = places.clone().filter(|&place| lowest(place) == Some(highest));
            self.facts.push(format!(
                "Over {tried}, a win{affordable} was found for {}. Of those the last to fall, at level {highest}: {}.",
                counted(places.clone().filter_map(lowest).count(), subject.noun()),
                names(last.map(|place| &subject.names[place])).unwrap_or_default()
            ));
        }
        let unbeaten = places
            .filter(|&place| lowest(place).is_none() && !contents.roster[place].own.is_affordable_win());
        let unbeaten = names(unbeaten.map(|place| &subject.names[place]));
        self.actions.extend(
            unbeaten.map(|names| format!("At {tried}, no win{affordable} was found against {names}.")),
        );
    }

    fn about_route(&mut self, subject: &Subject, legs: &[Leg]) {
        let basis = unless_exact(legs.iter().map(|leg| leg.basis).max().unwrap_or_default());
        let stuck =
            names(legs.iter().filter(|leg| leg.shopping.is_none()).filter_map(|leg| leg.boss.as_ref()));
        self.actions.extend(
            stuck.map(|names| format!("On the route{basis}, no grinding buys a win against {names}.")),
        );
        let grinds = legs.iter().filter_map(|leg| {
            let grind = leg.shopping.as_ref()?.grind;
            (grind > leg.fights.into())
                .then(|| format!("{} ({} on top of {})", leg.area, counted(grind, "fight"), leg.fights))
        });
        self.actions
            .extend(names(grinds).map(|names| format!("The route{basis} needs grinding in {names}.")));
        let deadly = legs.iter().filter_map(|leg| {
            let survival =
                leg.survival.filter(|chance| chance.bounds()[1] < subject.solver.game.rules.confidence)?;
            Some(format!("{} ({})", leg.area, odds_in_words(survival.value, survival.margin)))
        });
        self.actions
            .extend(names(deadly).map(|names| format!("Survived less often than the confidence: {names}.")));
    }

    fn about_moves(&mut self, subject: &Subject, moves: &[MoveRow]) {
        let basis = unless_exact(moves.iter().map(|row| row.basis).max().unwrap_or_default());
        let whose = |row: &MoveRow| match subject.solver.game.has_party() {
            true => format!("{}'s {}", row.member, row.name),
            false => row.name.clone(),
        };
        let named = |verdict| names(moves.iter().filter(|row| row.verdict == verdict).map(whose));
        let useless = named(MoveVerdict::Useless);
        self.actions.extend(
            useless.map(|names| format!("Useless moves{basis}, worth under 1% in every fight: {names}.")),
        );
        let dominant = named(MoveVerdict::Dominant);
        self.actions.extend(
            dominant.map(|names| format!("Dominant moves{basis}, made on nine turns in ten: {names}.")),
        );
    }

    fn about_items(&mut self, items: &ItemFindings) {
        let basis = unless_exact(items.basis());
        let named =
            |verdict| names(items.rows.iter().filter(|row| row.verdict == verdict).map(|row| &row.item.name));
        match named(Verdict::Dead) {
            Some(names) => self.actions.push(format!("Dead items{basis}, in no cheapest win: {names}.")),
            None if named(Verdict::Unknown).is_some() => {}
            None => self.facts.push("No item is dead: each is in some cheapest win.".into()),
        }
        let must_have = named(Verdict::MustHave);
        self.actions.extend(
            must_have.map(|names| format!("Must-haves{basis}, without which most wins cost more: {names}.")),
        );
        self.facts.extend(items.caveats());
    }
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

/// `wins` has, for each item, how many of the cheapest wins that were found hold it.
fn about_unused(subject: &Subject, wins: &[u64]) -> Option<String> {
    let items = subject.solver.game.shop.items().zip(wins);
    let unused = names(items.filter(|(_, wins)| **wins == 0).map(|(item, _)| &item.name))?;
    wins.iter().any(|&wins| wins > 0).then(|| format!("In none of these cheapest wins: {unused}."))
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
