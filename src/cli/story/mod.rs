//! Answers told to a person. A [`Story`] is one loadout's fight, and each kind of fight has a file.

mod battle;
mod duel;
mod outcome;
mod potions;

pub use outcome::{tell_loadout, tell_outcome};
pub use potions::tell_plan;

use crate::analysis::Fight;
use crate::combat::{Account, Detail};
use crate::error::Result;
use crate::game::{Bosses, Decimal, Game, Side, Stat, Stats};
use crate::potion::Plan;
use crate::words::{counted, printable};
use battle::{write_plain_chance, write_plan, write_sure_ending};
use duel::{write_ending, write_exchange, write_lead, write_log};
use itertools::Itertools;
use potions::write_attacks;
use std::io::{self, Write};

/// Like `100 hp, 8 damage, 2 armor`.
fn stats_in_words<'a>(hp: i64, stats: &Stats, names: impl IntoIterator<Item = &'a str>) -> String {
    let others = names.into_iter().map(|name| format!(", {} {name}", stats.get(name)));
    format!("{hp} hp{}", others.format(""))
}

fn to_two_places(mean: f64) -> Decimal {
    Decimal::from_micros((mean * 100.0).round() as i64 * 10_000)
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
                write_lead(out, self.game, duel)?;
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

    fn write_potions(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.plan.attacks().is_empty() {
            return Ok(());
        }
        let (total, left) = (self.plan.total(), self.fight.account.boss_hp);
        writeln!(out, "  Opens with potions for {total}%, which leave the boss {left} hp:")?;
        write_attacks(out, "    ", &self.game.potions, &self.plan)
    }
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
