//! Checking a party's rules, and every name of a member, a foe or a move, against the game and its bosses.

use super::{Bosses, Commands, Game, HP, Roster, Stat, Stats, Tactic, is_called};
use crate::error::{Result, bail, error};
use crate::words::{position_of, quoted, suggestion};
use itertools::Itertools;

impl Game {
    pub(crate) fn check_party(&self, bosses: &Bosses) -> Result<()> {
        self.check_order()?;
        self.check_pools()?;
        self.check_gear()?;
        for item in self.shop.items() {
            let place = || format!("the `for` of the item {}", quoted(&item.name));
            item.wearers.iter().try_for_each(|name| {
                self.party.place_of(name).map(drop).map_err(|error| error.at(place()))
            })?;
        }
        self.levels
            .members()
            .try_for_each(|name| self.party.place_of(name).map(drop))
            .map_err(|error| error.at("the level table"))?;
        for enemy in bosses.enemies() {
            let at_boss = |error: crate::Error| error.at(format!("the `party` of {}", quoted(&enemy.name)));
            self.fighting_members(&enemy.party).map_err(at_boss)?;
        }
        self.check_members_levels(bosses)?;
        self.check_moves_and_tactics(bosses)
    }

    /// For before any boss is picked from the roster, while a name that fits none can still be told from another's.
    pub(crate) fn check_roster(&self, roster: &Roster) -> Result<()> {
        let battle = &self.rules.battle;
        if battle.tactics.is_none() && battle.boss_moves.iter().all(|own| own.makers.is_empty()) {
            return Ok(());
        }
        self.check_moves_and_tactics(&Bosses::of_roster(roster.clone()))
    }

    fn check_moves_and_tactics(&self, bosses: &Bosses) -> Result<()> {
        for own in &self.rules.battle.moves {
            own.makers.iter().try_for_each(|name| {
                self.party.place_of(name).map(drop).map_err(|error| own.locate_in_file(error.at("`for`")))
            })?;
        }
        let foes = bosses.foe_names();
        for own in self.rules.battle.boss_moves.iter().filter(|_| bosses.knows_every_foe()) {
            if let Some(name) = own.makers.iter().find(|name| !foes.iter().any(|foe| is_called(foe, name))) {
                let remedy = suggestion(name, foes.iter().map(String::as_str));
                return Err(own.locate_in_file(error!("`for`: the roster has no {}; {remedy}", quoted(name))));
            }
        }
        for (row, number) in self.rules.battle.tactics.iter().flatten().zip(1..) {
            let place = || {
                if row.place.is_empty() { format!("row {number} of the tactics") } else { row.place.clone() }
            };
            self.check_tactic(row, bosses.knows_every_foe().then_some(&foes))
                .map_err(|error| error.at(place()))?;
        }
        Ok(())
    }

    fn check_order(&self) -> Result<()> {
        let (battle, has_plain_first) = (&self.rules.battle, self.rules.first.constant().is_some());
        if self.has_party() && battle.on_start.is_some() {
            let error = error!(
                "`on_start` is about one player and one foe, so a party has none; write it as `on_join`, which runs for each fighter"
            );
            return Err(error.flags("--on-join"));
        }
        if !has_plain_first && (self.has_party() || battle.initiative.is_some()) {
            let error = error!(
                "a formula for `first` orders only a lone player and a foe; drop it, and give each fighter an `initiative`, such as a.agi + d6"
            );
            return Err(error.flags("--initiative"));
        }
        match battle.moves.iter().chain(&battle.boss_moves).find(|own| own.speed.is_some()) {
            Some(own) if battle.commands == Commands::Turn => {
                let error = error!(
                    "`speed` orders moves that are picked before the round; drop it, or set `commands` to \"ahead\""
                );
                Err(own.locate(error.flags("--commands ahead")))
            }
            _ => Ok(()),
        }
    }

    fn check_pools(&self) -> Result<()> {
        for name in self.pooled_stats() {
            let gives = |stats: &Stats| stats.get(name) != Stat::ZERO;
            let mut unshared =
                self.shop.slots.iter().filter(|slot| !slot.is_shared).flat_map(|slot| &slot.items);
            let giver = match unshared.find(|item| gives(&item.stats)) {
                Some(item) => format!("the item {}", quoted(&item.name)),
                None if name == HP => "each member".into(),
                None if self.levels.members_rows().any(gives) => "the level table".into(),
                None => match self.party.members.iter().find(|member| gives(&member.stats)) {
                    Some(member) => format!("the member {}", quoted(&member.name)),
                    None => continue,
                },
            };
            bail!(
                "{} is one pool, since the items of a shared slot change it, but {giver} has some of its own; give one of the two another name, or let the slot not be `shared`",
                quoted(name)
            );
        }
        Ok(())
    }

    fn check_gear(&self) -> Result<()> {
        let of_members = self
            .party
            .members
            .iter()
            .filter_map(|member| Some((member.name.as_str(), member.gear.as_ref()?)));
        for (owner, gear) in of_members.chain([(super::PLAYER, &self.party.gear)]) {
            let spelt = gear.iter().map(|name| self.shop.spelling_of(name));
            spelt
                .into_iter()
                .try_for_each(|name| name.map(drop))
                .map_err(|error| error.at(format!("the `gear` of {}", quoted(owner))))?;
        }
        Ok(())
    }

    /// Each member needs a row at each level that it may be met at.
    fn check_members_levels(&self, bosses: &Bosses) -> Result<()> {
        let lists = bosses
            .enemies()
            .iter()
            .map(|enemy| &enemy.party[..])
            .chain(bosses.roster.is_none().then_some(&[][..]));
        for listed in lists.unique().filter(|_| self.has_party()) {
            for level in self.levels.numbers().map(Some).chain([None]) {
                self.heroes(listed, &Stats::default(), level)?;
            }
        }
        Ok(())
    }

    pub(super) fn check_tactic(&self, row: &Tactic, foes: Option<&Vec<String>>) -> Result<()> {
        let Some(index) = position_of(&row.move_name, self.rules.move_names()) else {
            bail!(
                "the game has no move {}; {}",
                quoted(&row.move_name),
                suggestion(&row.move_name, self.rules.move_names())
            );
        };
        let own = self.rules.battle.moves.get(index);
        if !row.member.is_empty() {
            self.party.place_of(&row.member)?;
            if own.is_some_and(|own| {
                !own.makers.is_empty() && !own.makers.iter().any(|maker| is_called(&row.member, maker))
            }) {
                bail!(
                    "{} does not have the move {}; add the member to the move's `for`, or drop the row",
                    quoted(&row.member),
                    quoted(&row.move_name)
                );
            }
        }
        match foes {
            _ if row.target.is_empty() => Ok(()),
            _ if own.and_then(|own| own.aim).is_some_and(|aim| !aim.is_at_opponents()) => {
                self.party.place_of(&row.target).map(drop)
            }
            Some(foes) if !foes.iter().any(|foe| is_called(foe, &row.target)) => {
                bail!(
                    "the roster has no {}; {}",
                    quoted(&row.target),
                    suggestion(&row.target, foes.iter().map(String::as_str))
                )
            }
            _ => Ok(()),
        }
    }
}
