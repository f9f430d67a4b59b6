//! Which way a stat helps in a battle.
//!
//! Where no formula reads the hp that is left, hp only decides when the fight ends. Take two loadouts with the same luck,
//! and let the stronger copy the weaker's moves. If a stat changes nothing but amounts of hp, and each of them the right
//! way, every counter stays the same while the stronger has no less hp and its boss no more. So it wins whenever the weaker does.

use super::prover::Prover;
use crate::formula::{Assignment, Bounds, Effect, Formula, Origin, Target, Trend};
use crate::game::{Bosses, Enemy, Game, HP, Role, Rules, SIDES, Side, names_read};

pub fn trend_of_battle(prover: &Prover, game: &Game, bosses: &Bosses, stat: &str) -> Trend {
    let rules = &game.rules;
    let mut reads = rules.fight().flat_map(|role| role.formula.reads());
    // A foe that falls sooner brings the next one sooner.
    let is_out_of_step = reads.any(|read| read.name == HP && read.origin == Origin::Present)
        || bosses.enemies().iter().any(Enemy::is_encounter)
        || !rules.is_one_on_one();
    if rules.stocks().contains(stat) {
        Trend::Rising
    } else if stat != HP && !names_read(rules.fight(), Side::Player).contains(stat) {
        Trend::Flat
    } else if is_out_of_step || rules.counters(Side::Player).contains(stat) {
        Trend::Unknown
    } else {
        let own = if stat == HP { Trend::Rising } else { Trend::Flat };
        SIDES.map(|actor| Turn { prover, rules, stat, actor }.trend()).into_iter().fold(own, Trend::and)
    }
}

/// All that one side's turn runs.
struct Turn<'a> {
    prover: &'a Prover<'a>,
    rules: &'a Rules,
    stat: &'a str,
    actor: Side,
}

/// For what must not depend on the stat at all.
fn unless_flat(trend: Trend) -> Trend {
    if trend == Trend::Flat { Trend::Flat } else { Trend::Unknown }
}

impl Turn<'_> {
    fn trend(&self) -> Trend {
        let rules = self.rules;
        let of_moves = rules.moves(self.actor).iter().flat_map(|own| own.when.iter().chain(&own.weight));
        let first = (self.actor == Side::Player).then_some(&rules.first);
        let tests = of_moves.chain(first).chain(&rules.battle.can_act);
        let tests = tests.map(|test| unless_flat(self.bounds(test, &[]).trend));
        let plain = rules
            .moves(self.actor)
            .is_empty()
            .then(|| self.for_player(self.actor.other(), self.attack().reversed()));
        let effects = rules.effects(self.actor).map(|(effect, _)| self.trend_of_effect(effect));
        tests.chain(plain).chain(effects).fold(Trend::Flat, Trend::and)
    }

    /// How the fight goes, when one side's hp goes this way.
    fn for_player(&self, side: Side, hp: Trend) -> Trend {
        if side == Side::Player { hp } else { hp.reversed() }
    }

    fn attack(&self) -> Trend {
        let hit = if self.actor == Side::Player { &self.rules.hit } else { self.rules.boss_hit() };
        let of_hit = self.prover.trend_of_hit(
            Role { formula: hit, actor: self.actor, is_friendly: false },
            self.stat,
            &self.inputs(hit, &[]),
        );
        of_hit.and(self.bounds(&self.rules.strikes, &[]).trend)
    }

    fn trend_of_effect(&self, effect: &Effect) -> Trend {
        let (mut steps, mut trend) = (Vec::new(), Trend::Flat);
        for statement in &effect.statements {
            let amount = self.bounds(&statement.value, &steps);
            match &statement.target {
                Target::Step(_) => steps.push(amount),
                Target::Stat { whose, name, how } if name == HP => {
                    let hp =
                        if *how == Assignment::Subtract { amount.trend.reversed() } else { amount.trend };
                    trend = trend.and(self.for_player(self.actor.of(*whose), hp));
                }
                Target::Stat { .. } => trend = trend.and(unless_flat(amount.trend)),
            }
        }
        trend
    }

    fn bounds(&self, formula: &Formula, steps: &[Bounds]) -> Bounds {
        let inputs = self.inputs(formula, steps);
        if formula.attacks() {
            formula.bounds_with_attack(&inputs, self.attack())
        } else {
            formula.bounds(&inputs)
        }
    }

    fn inputs(&self, formula: &Formula, steps: &[Bounds]) -> Vec<Bounds> {
        let role = Role { formula, actor: self.actor, is_friendly: false };
        let mut inputs = self.prover.inputs(role, self.stat);
        for (input, read) in inputs.iter_mut().zip(formula.reads()) {
            let side = role.side_of(read);
            match read.origin {
                Origin::Step(step) => *input = steps[step].clone(),
                Origin::Present if self.rules.counters(side).contains(read.name.as_str()) => {
                    *input = Bounds::not_negative(Trend::Flat);
                }
                Origin::Start if read.name == HP && side == Side::Boss => {
                    *input = Bounds::not_negative(Trend::Flat)
                }
                _ => {}
            }
        }
        inputs
    }
}
