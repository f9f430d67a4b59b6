//! Checking the stats that formulas name against those that a game and its bosses have.

use super::stats::{ARMOR, DAMAGE, HP};
use super::{Bosses, Game, Role, Side, names_read};
use crate::error::{Result, bail, error};
use crate::formula::stat_name;
use crate::words::{quoted, suggestion};
use itertools::Itertools;
use std::collections::BTreeSet;

impl Game {
    /// Refuses a stat that nothing has, and dice where a formula cannot be random.
    pub(crate) fn check_names<'a>(
        &self,
        roles: impl Iterator<Item = Role<'a>>,
        bosses: &Bosses,
    ) -> Result<()> {
        let mut known = self.shop.stat_names();
        known.extend([DAMAGE, ARMOR, HP]);
        known.extend(self.player.iter().map(|(name, _)| name));
        known.extend(boss_stat_names(bosses));
        for role in roles {
            for read in role.formula.reads() {
                let (name, place) = (quoted(&read.name), role.formula.place_of(read));
                if !known.contains(read.name.as_str()) {
                    let remedy = suggestion(&read.name, known.iter().copied());
                    let error =
                        error!(Formula: "{place}: no item, player or boss has a stat {name}; {remedy}");
                    return Err(
                        error.flags("--player-stat and --boss-stat give one, and --column names its column")
                    );
                }
                if !role.formula.purpose().may_roll() && self.has_dice(role.side_of(read), &read.name, bosses)
                {
                    bail!(Formula: "{place}: {name} has dice, and this formula cannot be random; read a stat without dice");
                }
            }
        }
        if let Some(name) = self.rules.better.keys().find(|name| !known.contains(name.as_str())) {
            let remedy = suggestion(name, known.iter().copied());
            return Err(error!("`better` names the stat {}, which nothing has; {remedy}", quoted(name))
                .flags("--better"));
        }
        Ok(())
    }

    /// Refuses a stage that is no number, or that no item or no boss has.
    pub(crate) fn check_stage(&self, bosses: &Bosses) -> Result<()> {
        let Some(stage) = &self.rules.stage else { return Ok(()) };
        let sides =
            [(Side::Player, "item", self.shop.stat_names()), (Side::Boss, "boss", boss_stat_names(bosses))];
        for (side, noun, known) in sides {
            if !known.contains(stage.as_str()) {
                let remedy = suggestion(stage, known.iter().copied());
                let error = error!("the stage is {}, but no {noun} has such a stat; {remedy}", quoted(stage));
                return Err(error.flags(if side == Side::Boss { "--stage, --boss-stat" } else { "--stage" }));
            }
            if self.has_dice(side, stage, bosses) {
                bail!("the stage {} has dice; make it a plain number", quoted(stage));
            }
        }
        Ok(())
    }

    /// Refuses a column for `exclusive` that no item's sheet has.
    pub(super) fn check_exclusive(&self) -> Result<()> {
        match &self.rules.exclusive {
            Some(column)
                if stat_name(column) != "name" && !self.shop.columns.contains(&stat_name(column)) =>
            {
                Err(error!(
                    "`exclusive` names the column {}, which no item has; check its spelling",
                    quoted(column)
                )
                .flags("--exclusive"))
            }
            _ => Ok(()),
        }
    }

    /// Whether any fight with these bosses has a roll in it.
    pub(crate) fn has_chance(&self, bosses: &Bosses) -> bool {
        self.rules.duel().any(|role| role.formula.rolls())
            || [Side::Player, Side::Boss].into_iter().any(|side| {
                names_read(self.rules.duel(), side).iter().any(|name| self.has_dice(side, name, bosses))
            })
    }

    fn has_dice(&self, side: Side, name: &str, bosses: &Bosses) -> bool {
        match side {
            Side::Boss => bosses.samples(name).iter().any(|stat| stat.has_dice()),
            Side::Player => {
                bosses.player_samples(name, &self.player).iter().any(|stat| stat.has_dice())
                    || self.shop.items().any(|item| item.stats.get(name).has_dice())
            }
        }
    }
}

fn boss_stat_names(bosses: &Bosses) -> BTreeSet<&str> {
    let Some(roster) = &bosses.roster else { return bosses.grid.stats.keys().map(String::as_str).collect() };
    let given = roster.enemies.iter().flat_map(|enemy| enemy.stats.iter().chain(enemy.player.iter()));
    given.map(|(name, _)| name).unique().chain(roster.columns.iter().map(String::as_str)).collect()
}
