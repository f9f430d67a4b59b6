//! What a tuning could not do, and why.

use super::Tuning;
use super::fit::{Fit, Miss};
use super::prices::{Draft, Judged};
use super::roster::Fitted;
use crate::analysis::Verdict;
use crate::analysis::balance::edge::NoEdge;
use crate::error::{Message, Note, flag, message};
use crate::game::{Decimal, Game, Item, Side, Slot, Stat, names_read};
use crate::words::{counted, grouped, listed, one_of};
use itertools::Itertools;
use std::collections::BTreeSet;

/// A fight that becomes this many times longer or shorter is warned of.
const LENGTHENING: f64 = 3.0;
const MOST_NAMES: usize = 30;

fn turns_in_words(turns: f64) -> String {
    grouped((turns * 10.0).round() / 10.0)
}

fn reason(miss: &Miss, stat: &str) -> Message {
    match miss {
        Miss::NoEdge(NoEdge::NeverWins) => message!(
            "that share of the budget buys no win at any {stat} that was tried; tune another stat, or raise the budget"
        ),
        Miss::NoEdge(NoEdge::AlwaysWins) => {
            message!("that share of the budget buys a win at every {stat} that was tried; tune another stat")
        }
        Miss::NoEdge(NoEdge::MoreIsEasier) => {
            message!("more {stat} makes the fight easier, so no greatest value wins; tune another stat")
        }
        Miss::NoEdge(NoEdge::Failed(value, error)) => message!("at {stat} {}, {error}", grouped(value)),
        Miss::NoBudget => "there is no budget for it; give it what the budget reads".into(),
        Miss::NoFoeOfItsOwn => {
            "all its foes are tuned for other encounters, and that share of the budget buys no win; give it a foe of its own, or fewer foes".into()
        }
        Miss::WithinBounds => {
            "a bounded search could not tell whether that share of the budget already buys a win; raise --effort".into()
        }
        Miss::TooLarge(error) => Message::from("it was not answered: ") + error.with_flags(),
    }
}

/// How a boss misses its target.
fn shortfall(Fit { reached, .. }: &Fit, tuning: &Tuning) -> String {
    let share = reached.share().filter(|_| tuning.cheapness(reached) > 0.0);
    let share = share.map(|share| format!("{:.0}% of its budget", (100.0 * share.to_f64()).floor()));
    let turns = (tuning.lean(reached.turns) != 0.0)
        .then(|| format!("{} turns", turns_in_words(reached.turns.to_f64())));
    share.into_iter().chain(turns).join(", ")
}

/// In the roster's order. `read` has the stats of a boss that the rules read.
pub fn of_bosses(fitted: &[&Fitted], tuning: &Tuning, read: &BTreeSet<&str>) -> Vec<Note> {
    let stats = one_of(&tuning.stats);
    let misses =
        fitted.iter().filter_map(|boss| Some((reason(boss.fit.as_ref().err()?, &stats), &boss.subject.name)));
    let misses = misses.collect_vec();
    let no_row = |reason: &Message| {
        let names = misses.iter().filter(|(own, _)| **own == **reason).map(|(_, name)| name).join(", ");
        Note::warning(message!("no row for {names}: ") + reason.clone())
    };
    let mut notes = misses
        .iter()
        .map(|(reason, _)| reason)
        .unique_by(|reason| reason.to_string())
        .map(no_row)
        .collect_vec();

    let fits = fitted.iter().filter_map(|boss| Some((*boss, boss.fit.as_ref().ok()?))).collect_vec();
    let (fixed, free): (Vec<_>, Vec<_>) = fits.iter().partition(|(boss, _)| boss.subject.foes.is_empty());
    let with_shortfall = |(boss, fit): &(&Fitted, &Fit)| {
        (fit.misfit > 0.0).then(|| format!("{} ({})", boss.subject.name, shortfall(fit, tuning)))
    };
    let names = listed(fixed.iter().filter_map(with_shortfall), MOST_NAMES);
    if !names.is_empty() {
        notes.push(Note::warning(message!(
            "no row for {names}: all its foes are tuned for other encounters; give it a foe of its own, or more foes"
        )));
    }
    let names = listed(free.iter().filter_map(with_shortfall), MOST_NAMES);
    if !names.is_empty() && !tuning.is_plain() {
        notes.push(Note::warning(message!(
            "off target: {names}. No {stats} that was tried comes closer; tune another stat, or change the budget or what the shop sells for it"
        )));
    }
    notes.extend(of_lengths(&fits, tuning, read));
    if !tuning.is_plain() {
        let (on_target, all) =
            (fits.iter().filter(|(_, fit)| fit.misfit == 0.0).count(), counted(fitted.len(), "boss"));
        let [least, most] = [tuning.least_share(), tuning.share].map(Decimal::percentage);
        let turns = tuning
            .turns
            .iter()
            .map(|turns| format!(" and last {} to {} turns", turns.start(), turns.end()))
            .join("");
        notes
            .push(Note::summary(format!("{on_target} of {all} cost {least} to {most} of the budget{turns}")));
    }
    notes
}

fn of_lengths(fits: &[(&Fitted, &Fit)], tuning: &Tuning, read: &BTreeSet<&str>) -> Option<Note> {
    let changed = fits.iter().filter_map(|(boss, fit)| {
        let (old, new) = (boss.old_turns?, fit.reached.turns.to_f64());
        (old.max(new) >= LENGTHENING * old.min(new).max(1.0))
            .then(|| format!("{} ({:.0} to {:.0} turns)", boss.subject.name, old, new))
    });
    let names = Some(listed(changed, MOST_NAMES)).filter(|names| !names.is_empty())?;
    let usual = ["damage", "atk", "attack", "might", "power", "strength", "str"]
        .into_iter()
        .find(|name| read.contains(name));
    let remedy = match (tuning.stats.len(), usual.or(read.iter().copied().find(|name| *name != "hp"))) {
        (1, Some(other)) => {
            message!("to hold the length, tune two stats, as in --stat hp,{other} --turns 5..20")
        }
        _ => message!("to hold the length, add --turns 5..20"),
    };
    Some(Note::warning(message!("some fights become three times longer or shorter: {names}; ") + remedy))
}

/// The stats of an item that a fight reads, the greatest first.
fn fighting_stats<'a>(game: &Game, item: &'a Item) -> Vec<(&'a str, &'a Stat)> {
    let read = names_read(game.rules.fight(), Side::Player);
    let stats = item
        .stats
        .iter()
        .filter(|(name, value)| (*name == "hp" || read.contains(name)) && *value != Stat::ZERO);
    stats.sorted_by_key(|(_, value)| std::cmp::Reverse((value.has_dice(), value.number()))).collect()
}

/// A setting that gives `item` a fifth more of `model`'s chief stat than `model` has, and at least one step more.
fn more_than(game: &Game, item: &Item, model: &Item) -> Message {
    let Some(&(stat, value)) = fighting_stats(game, model).first() else { return "give it a stat".into() };
    let (places, mut more) = (value.number().places(), value.clone().max(item.stats.get(stat).clone()));
    more.add(&Stat::of_micros(
        Decimal::from_units((value.number().units(places) / 5).max(1), places).micros(),
    ));
    message!("give {} more {stat}, as in ", item.name) + flag("set", format!("{}.{stat}={more}", item.name))
}

/// `old` is the game as it was.
pub fn of_items(draft: &Draft, old: &Game) -> Vec<Note> {
    let (game, mut notes, mut left) = (&draft.solver.game, Vec::new(), 0);
    for (first, slot) in game.shop.placed_slots() {
        let judged = &draft.items[first..first + slot.items.len()];
        for (place, (item, own)) in slot.items.iter().zip(judged).enumerate() {
            let is_cut = old.shop.items().nth(first + place).is_some_and(|was| was.cost > item.cost);
            let twin = slot.items.iter().find(|other| {
                other.name != item.name
                    && other.cost <= item.cost
                    && fighting_stats(game, other) == fighting_stats(game, item)
            });
            let is_flawed = matches!(own.verdict, Verdict::Dead | Verdict::MustHave) && !item.required;
            left += usize::from(is_flawed);
            match twin {
                Some(twin) if own.verdict == Verdict::Dead || (is_cut && twin.cost == item.cost) => {
                    let (name, twin_name) = (&item.name, &twin.name);
                    let state = if is_flawed { "is dead" } else { "only ties" };
                    let cause = message!(
                        "{name} {state}: it has the same stats as {twin_name}, so no price gives each a use of its own; "
                    );
                    notes.push(Note::warning(cause + more_than(game, item, twin)));
                }
                _ if is_flawed => notes.push(Note::warning(flaw(game, (slot, judged), item, own))),
                _ => {}
            }
        }
    }
    notes
        .push(Note::summary(format!("{left} of {} dead or a must-have", counted(draft.items.len(), "item"))));
    notes
}

fn flaw(game: &Game, (slot, judged): (&Slot, &[Judged]), item: &Item, own: &Judged) -> Message {
    let rivals = slot.items.iter().zip(judged).filter(|(other, _)| other.name != item.name);
    let (name, rival) =
        (&item.name, rivals.max_by_key(|(_, judged)| judged.best_for).map(|(other, _)| other));
    if own.verdict == Verdict::MustHave {
        let remedy = rival.map_or("add a rival to its slot".into(), |rival| more_than(game, rival, item));
        return message!(
            "{name} is still a must-have: no price that was tried lets most bosses do without it; "
        ) + remedy;
    }
    let cause = match own.break_even {
        Some(cost) if cost > Decimal::default() => format!(
            "at its break-even cost of {} {} it upsets other items or bosses",
            grouped(cost),
            game.cost_unit
        ),
        _ => "no price of its own can help, since no cheapest win gains by it even if it is free".into(),
    };
    message!("{name} is still dead: {cause}; ") + more_than(game, item, rival.unwrap_or(item))
}
