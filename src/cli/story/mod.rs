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
use crate::game::{Bosses, Decimal, Game, LEVEL, Side, Stat, Stats};
use crate::potion::Plan;
use crate::run::Progress;
use crate::search::Solver;
use crate::words::{capitalized, counted, printable};
use battle::{is_worth_a_plan, write_comparisons, write_plan, write_sure_ending};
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
    /// Those who fight. It is empty without a party.
    members: Vec<String>,
}

impl<'a> Story<'a> {
    /// It is against the first of `boss`.
    pub fn new(
        solver: &'a Solver,
        boss: &Bosses,
        mut fight: Fight,
        log: bool,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let game = &solver.game;
        let is_worth_a_plan = is_worth_a_plan(game, &fight.account);
        if matches!(&fight.account.detail, Detail::Battle(tale) if tale.sure_fight.is_none() && (log || is_worth_a_plan))
        {
            solver.advise(boss, &mut fight, false, progress)?;
        }
        let stats =
            game.rules.player_columns(None).into_iter().filter(|stat| game.shows(Side::Player, stat, boss));
        let places = game.fighting_members(boss.enemies().first().map_or(&[], |enemy| &enemy.party))?;
        Ok(Self {
            game,
            plan: game.potions.plan(&fight.purchase.loadout.potions)?,
            fight,
            stats: stats.collect(),
            members: places.into_iter().map(|place| game.party.members[place].name.clone()).collect(),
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
        match &account.detail {
            Detail::Duel(duel) => write_exchange(
                out,
                &stats_in_words(purchase.stats.hp(), &purchase.stats, self.stats.iter().copied()),
                duel,
            )?,
            Detail::Battle(tale) => self.write_members(out, &tale.members)?,
        }
        if self.members.is_empty() && purchase.stats.hp() <= 0 {
            return writeln!(out, "  Loses before the fight, with no hp to begin with");
        }
        match &account.detail {
            Detail::Duel(duel) => {
                write_lead(out, self.game, duel)?;
                self.write_potions(out)?;
                if log {
                    write_log(out, duel)?;
                }
                write_ending(out, self.game, account, duel)
            }
            Detail::Battle(tale) => {
                self.write_potions(out)?;
                write_plan(out, self.game, account, tale, log)?;
                match account.has_chance {
                    true => write_odds(out, self.game, account)?,
                    false => write_sure_ending(out, self.game, account, tale)?,
                }
                write_comparisons(out, self.game, account, tale)
            }
        }
    }

    /// A battle can have dozens of counters, and most start empty. What is shared is in the loadout's name.
    fn write_members(&self, out: &mut dyn Write, members: &[Stats]) -> io::Result<()> {
        let pooled = self.game.pooled_stats();
        for (place, stats) in members.iter().enumerate() {
            let is_told =
                |name: &&str| stats.get(name) != Stat::ZERO && !pooled.contains(name) && *name != LEVEL;
            let name = self.members.get(place).map(|name| printable(name).into_owned());
            let level = stats.given(LEVEL).map(|level| format!("level {level}"));
            let who = name.into_iter().chain(level).join(", ");
            let told = stats_in_words(stats.hp(), stats, self.stats.iter().copied().filter(is_told));
            writeln!(out, "  {}{}{told}", capitalized(&who), if who.is_empty() { "" } else { ": " })?;
        }
        Ok(())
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

fn unit_of_length(game: &Game) -> &'static str {
    if game.has_party() { "round" } else { "turn" }
}

fn write_odds(out: &mut dyn Write, game: &Game, account: &Account) -> io::Result<()> {
    let chance = match &account.detail {
        Detail::Duel(duel) if duel.is_foregone() => account.chance.value.percentage(),
        _ => account.chance.in_words(),
    };
    if account.chance.value == Decimal::default() {
        return writeln!(out, "  Wins {chance} of fights");
    }
    let [turns, hp_left] =
        [account.ending.turns, account.ending.hp_left].map(|mean| to_two_places(mean.to_f64()));
    let turns = counted(turns, unit_of_length(game));
    writeln!(out, "  Wins {chance} of fights, on average in {turns} with {hp_left} hp left")
}
