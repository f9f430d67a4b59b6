//! A battle's plan, told to a person.

use crate::combat::Account;
use crate::combat::battle::{Conduct, Happening, LogLine, Tale};
use crate::game::{Decimal, Game, Side};
use crate::words::{counted, printable};
use std::io::{self, Write};

pub fn write_plan(out: &mut dyn Write, game: &Game, tale: &Tale, wants_log: bool) -> io::Result<()> {
    for (index, line) in tale.conduct.in_words(&game.rules).iter().enumerate() {
        writeln!(out, "  {}{}", if index == 0 { "Plan: " } else { "      " }, printable(line))?;
    }
    match &tale.conduct {
        Conduct::Sure { log, .. } if wants_log => log.iter().try_for_each(|line| write_event(out, line)),
        _ if wants_log => {
            writeln!(out, "    A battle with chance has no one log; `tactics` writes its whole plan")
        }
        _ => Ok(()),
    }
}

fn write_event(
    out: &mut dyn Write,
    LogLine { side, foe, happening, standing: [player, boss] }: &LogLine,
) -> io::Result<()> {
    let foe = if foe.is_empty() { "the boss".into() } else { printable(foe) };
    let actor = if *side == Side::Player { "the player" } else { &foe };
    let what = match happening {
        Happening::Start => "At the start".into(),
        Happening::Arrival => format!("Next is {foe}"),
        Happening::Upkeep => format!("As {actor}'s turn opens"),
        Happening::CannotAct => format!("No move, as {actor} cannot act"),
        Happening::NoOpenMove => format!("No move is open to {actor}"),
        Happening::Move(name) => format!("{} by {actor}", printable(name)),
    };
    writeln!(out, "    {what}: the player has {player}; {foe} has {boss}")
}

/// How a battle without chance ends.
pub fn write_sure_ending(out: &mut dyn Write, account: &Account, tale: &Tale) -> io::Result<()> {
    let turns = counted(account.ending.turns.rounded(), "turn");
    match tale.conduct {
        _ if account.is_win => {
            writeln!(out, "  Wins in {turns} with {} hp left", account.ending.hp_left.rounded())
        }
        Conduct::Sure { is_endless: true, .. } => {
            writeln!(out, "  No play wins; with the first open move each turn, the fight never ends")
        }
        _ => writeln!(out, "  No play wins; with the first open move each turn, falls after {turns}"),
    }
}

pub fn write_plain_chance(out: &mut dyn Write, account: &Account, tale: &Tale) -> io::Result<()> {
    match tale.plain_chance {
        Some(chance) if account.has_chance => {
            writeln!(out, "  Plain attacks alone win {}", chance.rounded_percentage())
        }
        Some(chance) => {
            writeln!(out, "  Plain attacks alone {}", if chance == Decimal::ONE { "win" } else { "lose" })
        }
        None => Ok(()),
    }
}
