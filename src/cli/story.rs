//! One fight, told to a person.

use super::plan::write_attacks;
use crate::analysis::Fight;
use crate::combat::{Account, Hits, Log};
use crate::error::Result;
use crate::formula::Number;
use crate::game::{Decimal, Game, Side, Stats};
use crate::potion::Plan;
use crate::words::{counted, printable};
use itertools::Itertools;
use std::io::{self, Write};

/// Like `100 hp, 8 damage, 2 armor`.
pub fn stats_in_words<'a>(hp: i64, stats: &Stats, names: impl IntoIterator<Item = &'a str>) -> String {
    let others = names.into_iter().map(|name| format!(", {} {name}", stats.get(name)));
    format!("{hp} hp{}", others.format(""))
}

fn to_two_places(mean: f64) -> Decimal {
    Decimal::from_micros((mean * 100.0).round() as i64 * 10_000)
}

/// What follows "hits for".
fn hits_in_words(hits: &Hits) -> String {
    let mut text = if hits.least == hits.most {
        hits.most.to_string()
    } else {
        format!("{} to {}", hits.least, hits.most)
    };
    if let Some((mean, odds)) = hits.mean_and_odds.filter(|_| hits.most > 0) {
        text +=
            &format!(" (mean {}), landing {} of the time", to_two_places(mean.to_f64()), odds.percentage());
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

pub struct Story<'a> {
    game: &'a Game,
    fight: Fight,
    plan: Plan,
}

impl<'a> Story<'a> {
    pub fn new(game: &'a Game, fight: Fight) -> Result<Self> {
        Ok(Self { game, plan: game.potions.plan(&fight.purchase.loadout.potions)?, fight })
    }

    pub fn tell(&self, out: &mut dyn Write, title: &str, log: bool) -> io::Result<()> {
        let Fight { purchase, account } = &self.fight;
        writeln!(
            out,
            "\n{title}: {} {}\n  {}",
            purchase.cost,
            self.game.cost_unit,
            printable(&purchase.name)
        )?;
        let stats = stats_in_words(account.player_hp, &purchase.stats, self.game.rules.player_columns(None));
        let [dealt, taken] = account.hits.each_ref().map(hits_in_words);
        if [&dealt, &taken].iter().any(|hits| hits.contains(',')) {
            writeln!(out, "  {stats}\n  Hits for {dealt}\n  Is hit for {taken}")?;
        } else {
            writeln!(out, "  {stats}: hits for {dealt}, is hit for {taken}")?;
        }
        if account.player_hp <= 0 {
            return writeln!(out, "  Loses before the fight, with no hp to begin with");
        }
        if !self.game.rules.first.reads().is_empty() || self.game.rules.first.rolls() {
            match account.lead.micros() {
                0 => writeln!(out, "  Goes second")?,
                1_000_000 => writeln!(out, "  Goes first")?,
                _ => writeln!(out, "  Goes first {} of the time", account.lead.percentage())?,
            }
        }
        if !self.plan.attacks().is_empty() {
            writeln!(
                out,
                "  Opens with potions for {}%, which leave the boss {} hp:",
                self.plan.total(),
                account.boss_hp
            )?;
            write_attacks(out, "    ", &self.game.potions, &self.plan)?;
        }
        if log {
            write_log(out, account)?;
        }
        write_ending(out, account)
    }
}

fn write_log(out: &mut dyn Write, account: &Account) -> io::Result<()> {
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
                let [won, lost, going] = standing.map(Decimal::percentage);
                let time = if has_times {
                    format!(", at {}", account.hits[0].delay.times(&turn.into()))
                } else {
                    String::new()
                };
                writeln!(out, "    Turn {turn}{time}: won {won}, lost {lost}, still going {going}")?;
            }
            if standings.last().is_some_and(|[.., going]| *going > Decimal::default()) {
                writeln!(out, "    The log stops here; the chance below is for the whole fight")?;
            }
        }
    }
    Ok(())
}

fn write_ending(out: &mut dyn Write, account: &Account) -> io::Result<()> {
    let (turns, hp_left) = (account.ending.turns, account.ending.hp_left);
    let is_stalemate = account.hits.iter().all(|hits| hits.most * hits.strikes.1 == 0);
    if is_stalemate && !account.is_win {
        writeln!(out, "  Loses, because neither side can hurt the other")
    } else if account.has_chance() && account.chance == Decimal::default() {
        writeln!(out, "  Wins 0% of fights")
    } else if account.has_chance() {
        let [turns, hp_left] = [turns, hp_left].map(|mean| to_two_places(mean.to_f64()));
        writeln!(
            out,
            "  Wins {} of fights, on average in {} with {hp_left} hp left",
            account.chance.percentage(),
            counted(turns, "turn")
        )
    } else if account.is_win {
        writeln!(out, "  Wins in {} with {} hp left", counted(turns.rounded(), "turn"), hp_left.rounded())
    } else {
        writeln!(
            out,
            "  Falls after {}; the boss has {} hp left",
            counted(turns.rounded(), "turn"),
            account.boss_hp_left()
        )
    }
}
