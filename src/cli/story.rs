//! One fight, told to a person.

use super::battle_story::{write_plain_chance, write_plan, write_sure_ending};
use super::plan::write_attacks;
use crate::analysis::Fight;
use crate::combat::{Account, Detail, Hits, Log, duel};
use crate::error::Result;
use crate::formula::Number;
use crate::game::{Bosses, Decimal, Game, Side, Stat, Stats};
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
    /// The player's stats that are told.
    stats: Vec<&'a str>,
}

impl<'a> Story<'a> {
    pub fn new(game: &'a Game, boss: &Bosses, fight: Fight) -> Result<Self> {
        let stats =
            game.rules.player_columns(None).into_iter().filter(|stat| game.shows(Side::Player, stat, boss));
        Ok(Self {
            game,
            plan: game.potions.plan(&fight.purchase.loadout.potions)?,
            fight,
            stats: stats.collect(),
        })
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
        // A battle can have dozens of counters, and most start empty.
        let is_duel = matches!(account.detail, Detail::Duel(_));
        let told =
            self.stats.iter().copied().filter(|name| is_duel || purchase.stats.get(name) != Stat::ZERO);
        let stats = stats_in_words(purchase.stats.hp(), &purchase.stats, told);
        match &account.detail {
            Detail::Duel(duel) => write_exchange(out, &stats, duel)?,
            Detail::Battle(_) => writeln!(out, "  {stats}")?,
        }
        if purchase.stats.hp() <= 0 {
            return writeln!(out, "  Loses before the fight, with no hp to begin with");
        }
        match &account.detail {
            Detail::Duel(duel) => {
                self.write_lead(out, duel)?;
                self.write_potions(out)?;
                if log {
                    write_log(out, duel)?;
                }
                write_ending(out, account, duel)
            }
            Detail::Battle(tale) => {
                self.write_potions(out)?;
                write_plan(out, self.game, tale, log)?;
                if account.has_chance {
                    write_odds(out, account)?
                } else {
                    write_sure_ending(out, account, tale)?
                }
                write_plain_chance(out, account, tale)
            }
        }
    }

    fn write_lead(&self, out: &mut dyn Write, duel: &duel::Account) -> io::Result<()> {
        match duel.lead.micros() {
            _ if self.game.rules.first.reads().is_empty() && !self.game.rules.first.rolls() => Ok(()),
            0 => writeln!(out, "  Goes second"),
            1_000_000 => writeln!(out, "  Goes first"),
            _ => writeln!(out, "  Goes first {} of the time", duel.lead.percentage()),
        }
    }

    fn write_potions(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.plan.attacks().is_empty() {
            return Ok(());
        }
        let (total, left) = (self.plan.total(), self.fight.account.boss_hp);
        writeln!(out, "  Opens with potions for {total}%, which leave the boss {left} hp:")?;
        write_attacks(out, "    ", &self.game.potions, &self.plan)
    }
}

fn write_exchange(out: &mut dyn Write, stats: &str, duel: &duel::Account) -> io::Result<()> {
    let [dealt, taken] = duel.hits.each_ref().map(hits_in_words);
    if [&dealt, &taken].iter().any(|hits| hits.contains(',')) {
        writeln!(out, "  {stats}\n  Hits for {dealt}\n  Is hit for {taken}")
    } else {
        writeln!(out, "  {stats}: hits for {dealt}, is hit for {taken}")
    }
}

fn write_log(out: &mut dyn Write, account: &duel::Account) -> io::Result<()> {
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

fn write_odds(out: &mut dyn Write, account: &Account) -> io::Result<()> {
    let chance = match &account.detail {
        Detail::Duel(duel) if duel.is_foregone() => account.chance.percentage(),
        _ => account.chance.rounded_percentage(),
    };
    if account.chance == Decimal::default() {
        return writeln!(out, "  Wins {chance} of fights");
    }
    let [turns, hp_left] =
        [account.ending.turns, account.ending.hp_left].map(|mean| to_two_places(mean.to_f64()));
    let turns = counted(turns, "turn");
    writeln!(out, "  Wins {chance} of fights, on average in {turns} with {hp_left} hp left")
}

fn write_ending(out: &mut dyn Write, account: &Account, duel: &duel::Account) -> io::Result<()> {
    let turns = counted(account.ending.turns.rounded(), "turn");
    let is_stalemate = duel.hits.iter().all(|hits| hits.most * hits.strikes.1 == 0);
    if is_stalemate && !account.is_win {
        writeln!(out, "  Loses, because neither side can hurt the other")
    } else if account.has_chance {
        write_odds(out, account)
    } else if account.is_win {
        writeln!(out, "  Wins in {turns} with {} hp left", account.ending.hp_left.rounded())
    } else {
        writeln!(out, "  Falls after {turns}; the boss has {} hp left", duel.boss_hp_left())
    }
}
