//! Checking the stats that formulas name against those that a game and its bosses have.

use super::stats::{ARMOR, DAMAGE, HP};
use super::{Aim, Bosses, Enemy, Game, Move, Role, SIDES, Side, Stats, names_read};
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
        known.extend(
            self.levels
                .players()
                .chain([&self.player])
                .chain(self.members_stats())
                .flat_map(Stats::iter)
                .map(|(name, _)| name),
        );
        known.extend(bosses.player_stats.keys().map(String::as_str));
        known.extend(boss_stat_names(bosses));
        known.extend(SIDES.into_iter().flat_map(|side| self.rules.counters(side)));
        let moves = self.rules.battle_roles();
        for role in roles {
            for read in role.formula.stats_read() {
                let (name, place) = (quoted(&read.name), || {
                    let by = moves.iter().find(|(other, _)| std::ptr::eq(other.formula, role.formula));
                    let by = by.and_then(|(_, by)| *by).map(|own| format!("move {}: ", quoted(&own.name)));
                    by.unwrap_or_default() + &role.formula.place_of(read)
                });
                if !known.contains(read.name.as_str()) {
                    let remedy = suggestion(&read.name, known.iter().copied());
                    let error =
                        error!(Formula: "{}: no item, player or boss has a stat {name}; {remedy}", place());
                    return Err(
                        error.flags("--player-stat and --boss-stat give one, and --column names its column")
                    );
                }
                if !role.formula.purpose().may_roll() && self.has_dice(role.side_of(read), &read.name, bosses)
                {
                    bail!(Formula: "{}: {name} has dice, and this formula cannot be random; read a stat without dice", place());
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
        self.rules.fight().any(|role| role.formula.rolls())
            || self.draws_targets(bosses)
            || self.rules.battle.boss_moves.iter().filter(|own| own.weight.is_some()).count() > 1
            || SIDES.into_iter().any(|side| {
                names_read(self.rules.fight(), side).iter().any(|name| self.has_dice(side, name, bosses))
            })
    }

    /// Whether luck may pick who is hit.
    fn draws_targets(&self, bosses: &Bosses) -> bool {
        let (battle, has_several_foes) =
            (&self.rules.battle, bosses.enemies().iter().any(Enemy::is_encounter));
        let of_foes = |own: &Move| matches!(own.aim, Some(Aim::Ally | Aim::Fallen | Aim::RandomAlly));
        let is_among_foes = battle.moves.iter().any(|own| own.aim.is_some_and(Aim::is_drawn))
            || battle.boss_moves.iter().any(of_foes);
        self.party.members.len() > 1 || (has_several_foes && is_among_foes)
    }

    fn has_dice(&self, side: Side, name: &str, bosses: &Bosses) -> bool {
        match side {
            Side::Boss => bosses.samples(name).iter().any(|stat| stat.has_dice()),
            Side::Player => {
                bosses.player_samples(name, self).iter().any(|stat| stat.has_dice())
                    || self.shop.items().any(|item| item.stats.get(name).has_dice())
            }
        }
    }
}

fn boss_stat_names(bosses: &Bosses) -> BTreeSet<&str> {
    let Some(roster) = &bosses.roster else { return bosses.grid.stats.keys().map(String::as_str).collect() };
    let given = roster
        .enemies
        .iter()
        .chain(roster.cast.iter().flat_map(|cast| &cast.enemies))
        .flat_map(|enemy| enemy.stats_of_each().chain([&enemy.player, &enemy.stats]))
        .flat_map(Stats::iter);
    let listed = roster.columns.iter().chain(bosses.variation.stats.keys());
    given.map(|(name, _)| name).unique().chain(listed.map(String::as_str)).collect()
}
