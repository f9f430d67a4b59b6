//! A duel, told to a person.

use super::{to_two_places, write_odds};
use crate::combat::{Account, Basis, Hits, Log, duel};
use crate::formula::Number;
use crate::game::{Decimal, Game, Side};
use crate::words::counted;
use std::io::{self, Write};

/// What follows "hits for".
fn hits_in_words(hits: &Hits) -> String {
    let mut text = if hits.least == hits.most {
        hits.most.to_string()
    } else {
        format!("{} to {}", hits.least, hits.most)
    };
    if let Some((mean, odds)) = hits.mean_and_odds.filter(|_| hits.most > 0) {
        let odds = if hits.may_miss { odds.rounded_percentage() } else { odds.percentage() };
        text += &format!(" (mean {}), landing {odds} of the time", to_two_places(mean.to_f64()));
    }
    match hits.strikes {
        (1, 1) => {}
        (least, most) if least == most => text += &format!(", {most} times a turn"),
        (least, most) => text += &format!(", {least} to {most} times a turn"),
    }
    if hits.delay != Number::ONE {
        text += &format!(", with a delay of {}", hits.delay);
    }
    text
}

pub fn write_lead(out: &mut dyn Write, game: &Game, duel: &duel::Account) -> io::Result<()> {
    match duel.lead.micros() {
        _ if game.rules.first.reads().is_empty() && !game.rules.first.rolls() => Ok(()),
        _ if duel.is_lead_rolled() => {
            writeln!(out, "  Goes first {} of the time", duel.lead.rounded_percentage())
        }
        0 => writeln!(out, "  Goes second"),
        _ => writeln!(out, "  Goes first"),
    }
}

pub fn write_exchange(out: &mut dyn Write, stats: &str, duel: &duel::Account) -> io::Result<()> {
    let [dealt, taken] = duel.hits.each_ref().map(hits_in_words);
    if [&dealt, &taken].iter().any(|hits| hits.contains(',')) {
        writeln!(out, "  {stats}\n  Hits for {dealt}\n  Is hit for {taken}")
    } else {
        writeln!(out, "  {stats}: hits for {dealt}, is hit for {taken}")
    }
}

pub fn write_log(out: &mut dyn Write, account: &duel::Account) -> io::Result<()> {
    let has_times = account.hits.iter().any(|hits| hits.delay != Number::ONE);
    match account.log() {
        Log::Turns(turns) => {
            for turn in turns {
                let (by, target, hits) = match turn.by {
                    Side::Player => ("player", "boss", &account.hits[0]),
                    Side::Boss => ("boss", "player", &account.hits[1]),
                };
                let time = if has_times { format!(", at {}", turn.time) } else { String::new() };
                let strikes =
                    if hits.strikes.1 == 1 { String::new() } else { format!("{} x ", hits.strikes.1) };
                writeln!(
                    out,
                    "    Turn {}{time}: the {by} deals {strikes}{}; the {target} has {} hp left",
                    turn.number, hits.most, turn.hp_left
                )?;
            }
        }
        Log::Standings(standings) => {
            for (turn, standing) in (1_i64..).zip(&standings) {
                let possible = account.may_stand(turn);
                let is_settled = possible.iter().filter(|is_possible| **is_possible).count() == 1;
                let [won, lost, going] = [0, 1, 2].map(|end| match possible[end] && !is_settled {
                    true => standing[end].rounded_percentage(),
                    false => standing[end].percentage(),
                });
                let time = if has_times {
                    format!(", at {}", account.hits[0].delay.times(&turn.into()))
                } else {
                    String::new()
                };
                writeln!(out, "    Turn {turn}{time}: won {won}, lost {lost}, still going {going}")?;
            }
            if standings
                .last()
                .map_or(account.chance.basis != Basis::Exact, |[.., going]| *going > Decimal::default())
            {
                writeln!(out, "    The log stops here; the chance below is for the whole fight")?;
            }
        }
    }
    Ok(())
}

pub fn write_ending(
    out: &mut dyn Write,
    game: &Game,
    account: &Account,
    duel: &duel::Account,
) -> io::Result<()> {
    let turns = counted(account.ending.turns.rounded(), "turn");
    let is_stalemate = duel.hits.iter().all(|hits| hits.most * hits.strikes.1 == 0);
    if is_stalemate && !account.is_win {
        writeln!(out, "  Loses, because neither side can hurt the other")
    } else if account.has_chance {
        write_odds(out, game, account)
    } else if account.is_win {
        writeln!(out, "  Wins in {turns} with {} hp left", account.ending.hp_left.rounded())
    } else {
        writeln!(out, "  Falls after {turns}; the boss has {} hp left", duel.boss_hp_left())
    }
}
