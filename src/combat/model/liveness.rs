//! Which counters can change in one matchup, and which moves can ever be open.
//!
//! A game may have fifty states of which these foes inflict two. Every counter is taken to stay as it starts, until
//! some effect that can run is found to change it. What is left over needs no field, and its rules cost nothing.

use super::layout::Fighter;
use super::rules::{MoveRules, SideRules, Source, Statement};
use crate::formula::{Assignment, Input, Number, Origin, Read, Target, Whose};
use crate::game::{Aim, Game, HP, SIDES, Side, Stat};
use std::collections::BTreeSet;

pub struct Liveness<'a> {
    /// By side: all that the rules change, those that may start above 0, and those found to change.
    counters: [BTreeSet<&'a str>; 2],
    stocked: [BTreeSet<&'a str>; 2],
    live: [BTreeSet<String>; 2],
    /// The stats that some item changes.
    bought: BTreeSet<&'a str>,
}

impl<'a> Liveness<'a> {
    /// Drops the moves that are never open, and returns each side's live counters.
    pub fn settle(
        game: &'a Game,
        sides: &[SideRules; 2],
        fighters: &mut [Fighter],
        carries_over: bool,
    ) -> [Vec<String>; 2] {
        let given = game.shop.items().flat_map(|item| item.stats.iter());
        let bought: BTreeSet<_> =
            given.filter(|(_, value)| *value != Stat::ZERO).map(|(name, _)| name).collect();
        let counters = SIDES.map(|side| game.rules.counters(side));
        let is_stocked = |side: Side, name: &str| {
            (side == Side::Player && (carries_over || bought.contains(name)))
                || fighters
                    .iter()
                    .any(|fighter| fighter.side == side && fighter.stats.get(name) != Stat::ZERO)
        };
        let stocked = SIDES.map(|side| {
            counters[side as usize]
                .iter()
                .copied()
                .filter(|name| is_stocked(side, name))
                .collect::<BTreeSet<_>>()
        });
        let mut live: [BTreeSet<String>; 2] = Default::default();
        live[0].extend(counters[0].iter().filter(|_| carries_over).map(|&name| name.into()));
        let mut liveness = Self { counters, stocked, live, bought };
        let mut known = usize::MAX;
        while std::mem::replace(&mut known, liveness.live.iter().map(BTreeSet::len).sum()) != known {
            for fighter in fighters.iter() {
                liveness.follow(fighter, &sides[fighter.side as usize]);
            }
        }
        for fighter in fighters {
            fighter.moves =
                fighter.moves.iter().filter(|own| liveness.may_be_open(fighter, own)).cloned().collect();
        }
        liveness.live.map(Vec::from_iter)
    }

    fn follow(&mut self, fighter: &Fighter, side: &SideRules) {
        for effect in side.effects() {
            self.follow_effect(effect, fighter, fighter.side.other());
        }
        for own in &fighter.moves {
            if self.may_be_open(fighter, own) {
                self.live[fighter.side as usize].extend(own.uses.iter().map(|(name, _)| name.clone()));
                targets_sides(fighter.side, own.aim)
                    .for_each(|other| self.follow_effect(&own.effect, fighter, other));
            }
        }
    }

    fn stays_zero(&self, side: Side, name: &str) -> bool {
        let side = side as usize;
        self.counters[side].contains(name)
            && !self.stocked[side].contains(name)
            && !self.live[side].contains(name)
    }

    /// A formula's value, if that is the same for every loadout and every target on the side `other`.
    fn constant(
        &self,
        formula: &Source,
        fighter: &Fighter,
        other: Side,
        steps: &[Option<Number>],
    ) -> Option<Number> {
        let known = |read: &Read| {
            let (side, name) =
                (if read.whose == Whose::A { fighter.side } else { other }, read.name.as_str());
            let is_fixed = || {
                let is_bought = side == Side::Player && self.bought.contains(name);
                read.whose == Whose::A
                    && name != HP
                    && !is_bought
                    && !self.counters[side as usize].contains(name)
            };
            match read.origin {
                Origin::Step(step) => steps[step].clone().map(|number| Input { number, dice: Vec::new() }),
                Origin::Standing => None,
                _ if self.stays_zero(side, name) => Some(Input::default()),
                _ => is_fixed().then(|| fighter.stats.get(name).input()),
            }
        };
        formula.given(known).constant().cloned()
    }

    fn may_be_open(&self, fighter: &Fighter, own: &MoveRules) -> bool {
        let is_zero = |formula: &Source, other| {
            self.constant(formula, fighter, other, &[]).is_some_and(|value| value <= Number::ZERO)
        };
        !own.uses.iter().any(|(name, _)| self.stays_zero(fighter.side, name))
            && own
                .when
                .as_ref()
                .is_none_or(|when| targets_sides(fighter.side, own.aim).any(|other| !is_zero(when, other)))
            && own.weight.as_ref().is_none_or(|weight| !is_zero(weight, fighter.side.other()))
    }

    fn follow_effect(&mut self, effect: &[Statement], fighter: &Fighter, other: Side) {
        let mut steps = Vec::new();
        for Statement { target, value } in effect {
            let Target::Stat { whose, name, how } = target else {
                steps.push(self.constant(value, fighter, other, &steps));
                continue;
            };
            let side = if *whose == Whose::A { fighter.side } else { other };
            if name == HP || self.live[side as usize].contains(name) {
                continue;
            }
            let is_nothing =
                || self.constant(value, fighter, other, &steps).is_some_and(|amount| amount <= Number::ZERO);
            let is_harmless = match how {
                Assignment::Add => is_nothing(),
                Assignment::Subtract => self.stays_zero(side, name) || is_nothing(),
                Assignment::Set => self.stays_zero(side, name) && is_nothing(),
            };
            if !is_harmless {
                self.live[side as usize].insert(name.clone());
            }
        }
    }
}

fn targets_sides(maker: Side, aim: Aim) -> impl Iterator<Item = Side> {
    SIDES.into_iter().filter(move |&side| aim == Aim::All || aim.is_at_opponents() == (side != maker))
}
