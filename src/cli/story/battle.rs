//! A battle's plan and how it goes, told to a person.

use super::to_two_places;
use crate::combat::{Account, Advice, Basis, SureFight, Tale};
use crate::game::{Decimal, Game};
use crate::words::{counted, listed, printable};
use itertools::Itertools;
use std::io::{self, Write};

/// Runs of one move that are told in order.
const MOST_RUNS: usize = 16;
/// A mean that is spent is not told below this.
const NEXT_TO_NOTHING: f64 = 0.05;

/// Where the best play has next to no chance, any rules come near it, so they would tell nothing of it.
pub fn is_worth_a_plan(game: &Game, account: &Account) -> bool {
    let has_choice = game.has_party() || game.rules.move_names().count() > 1;
    let least = if account.chance.basis == Basis::Exact { Advice::NEAR_ENOUGH } else { 0.0 };
    has_choice && account.chance.value.to_f64() > least
}

pub fn write_plan(
    out: &mut dyn Write,
    game: &Game,
    account: &Account,
    tale: &Tale,
    wants_log: bool,
) -> io::Result<()> {
    let (lines, log) = match (&tale.sure_fight, &tale.advice) {
        (Some(fight), _) => (moves_in_words(fight, game), &fight.log),
        (_, Some(advice)) if is_worth_a_plan(game, account) => (advice.in_words(game), &tale.log),
        _ => (Vec::new(), &tale.log),
    };
    for (index, line) in lines.iter().enumerate() {
        writeln!(out, "  {}{}", if index == 0 { "Plan: " } else { "      " }, printable(line))?;
    }
    if wants_log && tale.sure_fight.is_none() && account.has_chance {
        writeln!(out, "  One simulated fight:")?;
    }
    log.iter().filter(|_| wants_log).try_for_each(|line| writeln!(out, "    {}", printable(line)))
}

fn moves_in_words(fight: &SureFight, game: &Game) -> Vec<String> {
    let names = game.rules.move_names().collect_vec();
    let times = |(count, &index): (usize, &usize)| {
        if count == 1 { names[index].into() } else { format!("{count}x {}", names[index]) }
    };
    let runs = fight.moves.iter().dedup_with_count().map(times).collect_vec();
    let in_all = (runs.len() > MOST_RUNS)
        .then(|| format!("in all, {}", fight.moves.iter().sorted().dedup_with_count().map(times).join(", ")));
    (!runs.is_empty()).then(|| listed(&runs, MOST_RUNS)).into_iter().chain(in_all).collect()
}

/// How a battle without chance ends.
pub fn write_sure_ending(out: &mut dyn Write, game: &Game, account: &Account, tale: &Tale) -> io::Result<()> {
    let turns = counted(account.ending.turns.rounded(), super::unit_of_length(game));
    match &tale.sure_fight {
        _ if account.is_win => {
            writeln!(out, "  Wins in {turns} with {} hp left", account.ending.hp_left.rounded())
        }
        Some(SureFight { is_endless: true, .. }) => {
            writeln!(out, "  No play wins; with the first open move each turn, the fight never ends")
        }
        Some(_) => writeln!(out, "  No play wins; with the first open move each turn, falls after {turns}"),
        None if game.rules.battle.fixed_tactics().is_some() => writeln!(out, "  Loses, played so"),
        None if account.chance.basis == Basis::Exact => writeln!(out, "  No play wins"),
        None => writeln!(out, "  No play that was found wins"),
    }
}

/// What is spent, and what plainer play gets.
pub fn write_comparisons(out: &mut dyn Write, game: &Game, account: &Account, tale: &Tale) -> io::Result<()> {
    let is_used =
        |name: &str| game.rules.battle.moves.iter().any(|own| own.uses.iter().any(|(used, _)| used == name));
    let spent = game
        .spent_names()
        .into_iter()
        .zip(&tale.spent)
        .filter(|(name, amount)| is_used(name) && amount.to_f64() >= NEXT_TO_NOTHING);
    let spent = spent.map(|(name, amount)| format!("{} {name}", to_two_places(amount.to_f64()))).join(", ");
    if !spent.is_empty() {
        writeln!(out, "  A win spends {spent}")?;
    }
    let is_short = |advice: &&Advice| advice.chance.bounds()[1] < account.chance.value;
    match tale.advice.as_ref().filter(is_short) {
        Some(advice) if account.has_chance => {
            writeln!(out, "  That is the best play; the plan above wins {}", advice.chance.in_words())?
        }
        Some(_) => writeln!(out, "  That is the best play, which no plan so short matches")?,
        None => {}
    }
    match tale.plain_chance {
        Some(value) if account.has_chance => {
            writeln!(out, "  Plain play, using nothing, wins {}", in_words(value, account))
        }
        Some(chance) => writeln!(
            out,
            "  Plain play, using nothing, {}",
            if chance == Decimal::ONE { "wins" } else { "loses" }
        ),
        None => Ok(()),
    }
}

/// A simulated one is told no finer than it was measured.
fn in_words(chance: Decimal, beside: &Account) -> String {
    match chance.to_f64() {
        _ if beside.chance.basis == Basis::Exact => chance.rounded_percentage(),
        ..0.005 => "under 1%".into(),
        0.995.. => "over 99%".into(),
        share => format!("about {:.0}%", 100.0 * share),
    }
}
