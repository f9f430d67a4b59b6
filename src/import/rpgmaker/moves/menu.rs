//! The hero's moves and the enemies', from skills and their costs.

use super::deeds::{Deed, Source};
use super::effect::{IDLE, Use};
use super::pattern::Pattern;
use crate::error::Result;
use crate::import::rpgmaker::data::{Condition, Skill};
use crate::import::rpgmaker::foes::ATTACK;
use crate::import::rpgmaker::rules::Move;
use crate::import::rpgmaker::script::Translation;
use crate::import::rpgmaker::side::Side;
use crate::import::rpgmaker::strike::Strike;
use crate::import::rpgmaker::test::Test;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// One side as `a` and the other as `b`.
pub struct Menu<'a> {
    user: Side<'a>,
    opponent: Side<'a>,
    attack: &'a Skill,
    attack_power: Translation,
}

impl<'a> Menu<'a> {
    pub fn new(user: Side<'a>, opponent: Side<'a>, attack: &'a Skill, by_hand: Option<&str>) -> Result<Self> {
        let (user, opponent) = (Side { party: "a", ..user }, Side { party: "b", ..opponent });
        let attack_power = Strike { a: user, b: opponent, skill: attack }.attack_power(by_hand)?;
        Ok(Self { user, opponent, attack, attack_power })
    }

    fn use_of<'b>(&'b self, skill: &'b Skill, is_attack: bool) -> Use<'b> {
        Use {
            strike: Strike { a: self.user, b: self.opponent, skill },
            attack_power: is_attack.then_some(&self.attack_power),
            is_item: false,
            extra_attacks: self.user.most("extra_attacks"),
            extra_actions: self.user.most("extra_actions"),
            spends_mp: true,
        }
    }

    /// The move, and whether it has any point.
    fn make(&self, one: &Use, when: Test) -> Result<(Move, bool)> {
        let skill = one.strike.skill;
        let name = skill.title();
        let written = one.write().map_err(|error| error.at(format!("skill {name}")))?;
        let mut made =
            Move { name, when, effect: written.effect, left_out: written.left_out, ..Move::default() };
        for (pool, cost) in one.costs() {
            match cost.parse() {
                Ok(amount) => made.uses.push((pool.into(), amount)),
                Err(_) => {
                    made.when = made.when.and(Test::If(format!("a.{pool} >= {cost}")));
                    made.effect = format!("a.{pool} -= {cost}\n{}", made.effect);
                }
            }
        }
        if skill.speed != self.attack.speed && written.has_point {
            made.left_out.insert("its speed".into());
        }
        Ok((made, written.has_point))
    }

    /// The hero's move, and whether it has any point. An item's is yet to be tied to the item.
    pub fn deed(&self, deed: &Deed) -> Result<(Move, bool)> {
        let mut one = self.use_of(&deed.skill, matches!(deed.source, Source::Attack));
        if deed.is_item() {
            (one.is_item, one.extra_actions) = (true, 0.0);
        }
        let (made, has_point) = self.make(&one, deed.is_open(self.user))?;
        // What is free and gives tp is a way to charge up.
        let is_charge = !deed.is_item() && one.costs().is_empty() && made.effect != IDLE;
        Ok((made, has_point || is_charge || matches!(deed.source, Source::Attack)))
    }

    /// A pattern's moves, and what is left out of it.
    pub fn pattern(
        &self,
        pattern: &Pattern,
        skills: &BTreeMap<usize, Skill>,
        level: usize,
    ) -> Result<(Vec<Move>, BTreeSet<String>)> {
        let mut left_out = BTreeSet::new();
        let most = |name| {
            let foes = self.user.foes.iter().filter(|foe| foe.stats.sum("pattern") == pattern.number as f64);
            foes.map(|foe| foe.stats.sum(name)).fold(0.0, f64::max) + self.user.most_from_states(name)
        };
        let (mut actions, mut are_open) = (Vec::new(), Vec::new());
        for action in &pattern.actions {
            let skill = &skills[&action.skill_id];
            let one = Use {
                extra_attacks: most("extra_attacks"),
                extra_actions: most("extra_actions"),
                spends_mp: pattern.spends_mp,
                ..self.use_of(skill, skill.id == ATTACK)
            };
            let when = pattern.meets(action, self.user, level).and(self.user.may_use(skill));
            if let Condition::Switch(switch) = action.condition() {
                left_out.insert(format!("skill {} (it waits for switch {switch})", skill.title()));
            }
            are_open.push(when.clone().and(one.is_affordable()));
            actions.push((action, one, when));
        }
        let mut moves = Vec::new();
        for (action, one, when) in actions.into_iter().filter(|(_, _, when)| *when != Test::Never) {
            let Some(weight) = pattern.weight(action, &are_open) else { continue };
            let (made, _) = self.make(&one, when)?;
            left_out.extend(made.omissions().map(|omissions| format!("skill {omissions}")));
            if !pattern.spends_mp && one.strike.skill.mp_cost > 0 {
                left_out.insert("that its ample mp could run out".into());
            }
            moves.push(Move { weight: Some(weight), ..made });
        }
        if moves.len() > 1 && most("extra_actions") > 0.0 {
            left_out.insert("a fresh choice for each extra action".into());
        }
        Ok((moves, left_out))
    }
}

/// The moves of all patterns as one list, in which each is open to the patterns that have it.
pub fn merged<'a>(patterns: impl Iterator<Item = (&'a Pattern, &'a [Move])>) -> Vec<Move> {
    let mut shared: Vec<(&Move, Vec<usize>)> = Vec::new();
    for (&Pattern { number, .. }, moves) in patterns {
        for made in moves {
            match shared.iter_mut().find(|(other, numbers)| *other == made && !numbers.contains(&number)) {
                Some((_, numbers)) => numbers.push(number),
                None => shared.push((made, vec![number])),
            }
        }
    }
    let key = |(made, numbers): (&Move, Vec<usize>)| {
        let is_theirs = Test::any(numbers.iter().map(|number| Test::If(format!("a.pattern == {number}"))));
        Move { when: is_theirs.and(made.when.clone()), ..made.clone() }
    };
    let mut moves = shared.into_iter().map(key).collect_vec();
    // With no moves listed, enemies would have the plain attack.
    if moves.is_empty() {
        moves.push(Move { name: "Wait".into(), effect: IDLE.into(), ..Move::default() });
    }
    moves
}
