//! Which formulas a battle runs, for which side, and which stats they make into counters.

use super::rules::{Role, Rules, Side, names_read};
use super::stats::HP;
use super::{Aim, Move, Odds};
use crate::formula::{Assignment, Effect, Formula, Purpose, Statement, Target};
use crate::words::position_of;
use std::collections::BTreeSet;

pub const SIDES: [Side; 2] = [Side::Player, Side::Boss];

/// A change to a counter.
pub(super) struct Change<'a> {
    pub side: Side,
    pub name: &'a str,
    pub statement: &'a Statement,
    pub by: Option<&'a Move>,
}

impl Move {
    /// For each side that its target may be on, whether that is its maker's.
    fn friendliness(&self) -> &'static [bool] {
        match self.aim {
            Some(Aim::All) => &[false, true],
            Some(aim) if !aim.is_at_opponents() => &[true],
            _ => &[false],
        }
    }

    /// For one of its formulas, the hit, or a formula of a row of tactics for it.
    pub(super) fn roles<'a>(
        &self,
        formula: &'a Formula,
        actor: Side,
    ) -> impl Iterator<Item = Role<'a>> + use<'a> {
        self.friendliness().iter().map(move |&is_friendly| match formula.purpose() {
            Purpose::Weight | Purpose::Again => Role::of(formula, actor),
            Purpose::Cover => {
                Role { formula, actor: if is_friendly { actor } else { actor.other() }, is_friendly: true }
            }
            _ => Role { formula, actor, is_friendly },
        })
    }
}

impl Rules {
    /// Whether the rules alone make a fight a battle. An encounter does too.
    pub fn is_battle(&self) -> bool {
        let mut formulas = [&self.hit, self.boss_hit(), &self.strikes, &self.first].into_iter();
        !self.battle.is_empty()
            || self.odds == Odds::Simulated
            || formulas
                .any(|formula| formula.reads_standing() || formula.reads().iter().any(|read| read.name == HP))
    }

    /// Whether one fighter trades simple moves with the front foe, which has a fast path.
    pub fn is_one_on_one(&self) -> bool {
        self.battle.is_one_on_one()
            && !self.battle_roles().iter().any(|(role, _)| role.formula.reads_standing())
    }

    /// A side with none listed has the plain attack.
    pub fn moves(&self, side: Side) -> &[Move] {
        if side == Side::Player { &self.battle.moves } else { &self.battle.boss_moves }
    }

    /// The player's moves, banned or not.
    pub fn move_names(&self) -> impl Iterator<Item = &str> + Clone {
        let listed = self.battle.moves.iter().map(|own| own.name.as_str());
        listed.chain(self.battle.moves.is_empty().then_some("Attack"))
    }

    /// The effects in which this side is `a`, each with its move if it has one.
    pub fn effects(&self, actor: Side) -> impl Iterator<Item = (&Effect, Option<&Move>)> {
        let on_start = self.battle.on_start.iter().filter(move |_| actor == Side::Player);
        let after_fight = self.battle.after_fight.iter().filter(move |_| actor == Side::Player);
        let of_both =
            [&self.battle.each_turn, &self.battle.on_join, &self.battle.each_round, &self.battle.after_move]
                .into_iter()
                .flatten();
        let rules = on_start.chain(of_both).chain(after_fight).map(|effect| (effect, None));
        rules.chain(self.moves(actor).iter().map(|own| (&own.effect, Some(own))))
    }

    /// Whether the side has the plain attack, or an effect that mentions it.
    pub fn attacks(&self, side: Side) -> bool {
        let mut statements = self.effects(side).flat_map(|(effect, _)| &effect.statements);
        self.moves(side).is_empty() || statements.any(|statement| statement.value.attacks())
    }

    /// Every formula of a battle, each with its move if it has one.
    pub(super) fn battle_roles(&self) -> Vec<(Role<'_>, Option<&Move>)> {
        let mut roles = vec![(Role::of_player(&self.first), None)];
        for actor in SIDES {
            let hit = if actor == Side::Player { &self.hit } else { self.boss_hit() };
            let attack = [hit, &self.strikes].into_iter().filter(|_| self.attacks(actor));
            let rules = self.effects(actor).filter(|(_, by)| by.is_none());
            let rules = rules.flat_map(|(effect, _)| &effect.statements).map(|statement| &statement.value);
            roles.extend(
                attack
                    .chain(rules)
                    .chain(
                        [&self.battle.can_act, &self.battle.initiative, &self.battle.aggro]
                            .into_iter()
                            .flatten(),
                    )
                    .map(|formula| (Role::of(formula, actor), None)),
            );
            for own in self.moves(actor) {
                let attacks = own.friendliness().contains(&true)
                    && own.effect.statements.iter().any(|statement| statement.value.attacks());
                let formulas = own.formulas().chain([hit, &self.strikes].into_iter().filter(|_| attacks));
                roles.extend(
                    formulas.flat_map(|formula| own.roles(formula, actor)).map(|role| (role, Some(own))),
                );
            }
        }
        for row in self.battle.tactics.iter().flatten() {
            let own =
                position_of(&row.move_name, self.move_names()).and_then(|index| self.battle.moves.get(index));
            for formula in row.formulas() {
                match own {
                    Some(own) => roles.extend(own.roles(formula, Side::Player).map(|role| (role, None))),
                    None => roles.push((Role::of_player(formula), None)),
                }
            }
        }
        roles
    }

    pub(super) fn changes(&self) -> Vec<Change<'_>> {
        let mut changes = Vec::new();
        for actor in SIDES {
            for (effect, by) in self.effects(actor) {
                for statement in &effect.statements {
                    if let Target::Stat { whose, name, .. } = &statement.target
                        && name != HP
                    {
                        for &is_friendly in by.map_or(&[false][..], Move::friendliness) {
                            let side = if is_friendly { actor } else { actor.of(*whose) };
                            changes.push(Change { side, name, statement, by });
                        }
                    }
                }
            }
        }
        changes
    }

    /// The side's stats that an effect or `uses` changes.
    pub fn counters(&self, side: Side) -> BTreeSet<&str> {
        let spent = self.moves(side).iter().flat_map(|own| &own.uses).map(|(name, _)| name.as_str());
        let changed = self.changes().into_iter().filter(|change| change.side == side);
        changed.map(|change| change.name).chain(spent).collect()
    }

    /// Those of them that some effect may raise.
    pub(super) fn rising_counters(&self, side: Side) -> impl Iterator<Item = &str> {
        let lowers = |change: &Change| {
            matches!(change.statement.target, Target::Stat { how: Assignment::Subtract, .. })
        };
        self.changes()
            .into_iter()
            .filter(move |change| change.side == side && !lowers(change))
            .map(|change| change.name)
    }

    /// The player's counters that can only be spent: `uses` is all that reads or changes them.
    /// While some move is always open, the best play with more of one can do all that it can with less.
    pub fn stocks(&self) -> BTreeSet<&str> {
        let is_free = |own: &Move| !own.is_banned && own.when.is_none() && own.uses.is_empty();
        if self.battle.play != super::Play::Best || !self.battle.moves.iter().any(is_free) {
            return BTreeSet::new();
        }
        let is_price = |(role, by): &(Role, Option<&Move>)| {
            let price = by.and_then(|own| own.affordable.as_ref());
            role.actor == Side::Player && price.is_some_and(|price| std::ptr::eq(price, role.formula))
        };
        let others = self.battle_roles().into_iter().filter(|pair| !is_price(pair)).map(|(role, _)| role);
        let mut entangled = names_read(others, Side::Player);
        entangled.extend(
            self.changes().iter().filter(|change| change.side == Side::Player).map(|change| change.name),
        );
        &self.counters(Side::Player) - &entangled
    }
}
