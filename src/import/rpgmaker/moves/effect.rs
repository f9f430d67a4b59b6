//! What one use of a skill or an item does, as an effect. Each of its hits is written out.

use super::hit::{Writer, Written};
use crate::error::Result;
use crate::formula::{self, Purpose};
use crate::import::rpgmaker::data::has_tags;
use crate::import::rpgmaker::script::Translation;
use crate::import::rpgmaker::strike::{Strike, targets};
use crate::import::rpgmaker::test::Test;

/// An effect must change something, and a move with none would be the plain attack.
pub const IDLE: &str = "b.hp -= 0";
/// No effect has room for more.
const MOST_HITS: usize = 100;

pub struct Use<'a> {
    /// With `b` as the opponent, whoever the skill is for.
    pub strike: Strike<'a>,
    /// The basic attack's formula, if this is the basic attack.
    pub attack_power: Option<&'a Translation>,
    pub is_item: bool,
    /// The most that any user has.
    pub extra_attacks: f64,
    pub extra_actions: f64,
    /// Whether its user's mp can run out.
    pub spends_mp: bool,
}

impl Use<'_> {
    /// Each counter that it spends, and a formula for how much.
    pub fn costs(&self) -> Vec<(&'static str, String)> {
        let Strike { a, skill, .. } = self.strike;
        let mp = (skill.mp_cost > 0 && self.spends_mp).then(|| ("mp", a.mp_cost(skill)));
        mp.into_iter().chain((skill.tp_cost > 0).then(|| ("tp", skill.tp_cost.to_string()))).collect()
    }

    pub fn is_affordable(&self) -> Test {
        Test::all(self.costs().iter().map(|(pool, cost)| Test::If(format!("a.{pool} >= {cost}"))))
    }

    pub fn write(&self) -> Result<Written> {
        let whole = self.write_hits(MOST_HITS);
        if formula::Effect::parse(&whole.effect, Purpose::Effect).is_ok() {
            return Ok(whole);
        }
        let mut single = self.write_hits(1);
        single.left_out.insert("all but its first hit".into());
        formula::Effect::parse(&single.effect, Purpose::Effect).map(|_| single)
    }

    fn write_hits(&self, most: usize) -> Written {
        let Strike { a, b, skill } = self.strike;
        let strike = Strike { b: if skill.is_for_friend() { a } else { b }, ..self.strike };
        let mut writer = Writer::new(strike, self.is_item);
        if has_tags(&skill.note) {
            writer.leave_out("note tags");
        }
        if skill.is_for_friend() || skill.is_for_opponent() {
            let power = self.attack_power.cloned().or_else(|| writer.power());
            let hits = self.hits();
            let actions = (0..=self.extra_actions as usize).take(most.div_ceil(hits.len().max(1)));
            for action in actions {
                let acts = if action == 0 { Test::Always } else { self.pay_again(action, &mut writer) };
                for hit in hits.iter().take(most) {
                    writer.hit(acts.clone().and(hit.clone()), power.as_ref());
                }
            }
        } else if skill.damage.kind != 0 || !skill.effects.is_empty() {
            writer.leave_out("it has no target here");
        }
        let effect = if writer.lines.is_empty() { IDLE.into() } else { writer.lines.join("\n") };
        Written { effect, ..writer.written }
    }

    /// The test of whether each possible hit of one action is made.
    fn hits(&self) -> Vec<Test> {
        let skill = self.strike.skill;
        let extra = if self.attack_power.is_some() { self.extra_attacks as usize } else { 0 };
        let extra = (1..=extra)
            .map(|count| Test::If(format!("{} >= {count}", self.strike.a.summed("extra_attacks"))));
        let on_one = std::iter::repeat_n(Test::Always, skill.repeats.into()).chain(extra);
        (0..targets(skill) as usize).flat_map(|_| on_one.clone()).take(MOST_HITS).collect()
    }

    fn pay_again(&self, action: usize, writer: &mut Writer) -> Test {
        let test = Test::If(format!("{} >= {action}", self.strike.a.summed("extra_actions")))
            .and(self.is_affordable());
        let again = writer.name("again", test);
        let payments =
            self.costs().into_iter().map(|(pool, cost)| format!("a.{pool} -= {}", again.choose(&cost, "0")));
        writer.lines.extend(payments);
        again
    }
}
