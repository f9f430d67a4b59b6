//! The rules that all fighters share: the order, confusion, and what runs out at an action's or a round's end.

use super::action::{Action, Move, Sides, scope};
use super::effect::{AT_ACTION_END, AT_ROUND_END, BUFFED, Effect};
use super::side::{CANNOT_MOVE, Counter, Side};
use super::test::Test;
use crate::import::rpgmaker::data::Skill;
use itertools::Itertools;
use std::collections::BTreeSet;

const AGILITY: usize = 6;
/// The restrictions of one who attacks anyone, and of one who attacks an ally.
const ANYONE: u8 = 2;
const AN_ALLY: u8 = 3;

/// Takes the choice from those who are confused: they attack at random, and an ally if they are `astray`.
pub fn confuse(sides: Sides, side: Side, attack: &Skill, moves: &mut Vec<Move>) {
    let is_confused = side.is_restricted(1..=AN_ALLY);
    if is_confused == Test::Never {
        return;
    }
    moves.iter_mut().for_each(|one| one.is_free = one.is_free.clone().and(!is_confused.clone()));
    let is_astray = if side.is_restricted(ANYONE..=AN_ALLY) == Test::Never {
        Test::Never
    } else {
        Test::If("a.astray".into())
    };
    for (name, scope, when) in [
        ("Lash out", scope::ONE_RANDOM, !is_astray.clone()),
        ("Turn on an ally", scope::RANDOM_ALLY, is_astray),
    ] {
        if when == Test::Never {
            continue;
        }
        let mut one = Action { scope, ..Action::new(sides, side, attack) }.write();
        one.name = name.into();
        one.weight = (!side.is_party()).then(|| "1".into());
        one.when = is_confused.clone().and(when);
        if scope == scope::RANDOM_ALLY {
            one.is_free = one.is_free.and(is_confused.clone());
        }
        moves.push(one);
    }
}

/// The number of actions in a round, where that can be more than one.
pub fn actions(a: Side) -> Option<String> {
    let uncertain = a.sum("action_odds").map(|odds| match a.range("action_tries").1 > 1.0 {
        true => format!("sum({0}, chance({odds} / max(1, {0})))", a.sum_or_zero("action_tries")),
        false => format!("chance({odds})"),
    });
    let extra = a.sum("extra_actions").into_iter().chain(uncertain).join(" + ");
    (!extra.is_empty()).then(|| format!("1 + {extra}"))
}

pub struct Round<'a> {
    pub sides: Sides<'a>,
    /// The names that the moves read or change.
    pub names: &'a BTreeSet<String>,
}

impl Round<'_> {
    fn uses(&self, name: &str) -> Option<String> {
        self.names.contains(name).then(|| format!("a.{name}"))
    }

    /// The keys of `[rules]`.
    pub fn rules(&self) -> Vec<(&'static str, Option<String>)> {
        vec![
            ("initiative", Some(self.initiative())),
            ("aggro", self.sides.everyone.called("b").rate("tgr")),
            ("can_act", self.uses("held").map(|held| format!("not {held}"))),
            ("on_join", self.on_join().rule()),
            ("after_move", self.after_move().rule()),
            ("each_round", self.each_round().rule()),
            ("after_fight", self.after_fight().rule()),
        ]
    }

    /// Several actions wait for the slowest roll. One who has none goes first, and only sheds states.
    fn initiative(&self) -> String {
        let a = self.sides.everyone;
        let (agility, mut out) = (a.param(AGILITY), Effect::default());
        let agility = if agility.contains(' ') { out.step("agility", agility) } else { agility };
        let roll = format!("roll(0, 4 + {agility} / 4)");
        let roll = if actions(a).is_some() { format!("lowest(1, a.actions, {roll})") } else { roll };
        let is_held = self.uses("held").map_or(Test::Never, Test::If);
        out.lines.push(is_held.choose("1000000", &format!("{agility} + {roll}")));
        out.lines.join("\n")
    }

    /// What the next round's picks depend on.
    fn prepare(&self, out: &mut Effect) {
        let (a, always) = (self.sides.everyone, &Test::Always);
        if let Some(held) = self.uses("held") {
            out.set(always, &held, &a.is_restricted(CANNOT_MOVE..=CANNOT_MOVE).choose("1", "0"));
        }
        if let Some(astray) = self.uses("astray") {
            let by_chance = a.is_restricted(ANYONE..=ANYONE).and(Test::chance(0.5, []));
            out.set(always, &astray, &a.is_restricted(AN_ALLY..=AN_ALLY).or(by_chance).choose("1", "0"));
        }
        actions(a).iter().for_each(|count| out.set(always, "a.actions", count));
    }

    fn on_join(&self) -> Effect {
        let (Sides { party, foes, everyone: a }, mut out) = (self.sides, Effect::default());
        if let Some(tp) = a.peek(Counter::Tp) {
            let has_tp = match [party, foes].map(|side| side.keeps(Counter::Tp)) {
                [true, true] => Test::Always,
                [is_party, _] => {
                    if is_party {
                        a.has("actor")
                    } else {
                        !a.has("actor")
                    }
                }
            };
            out.set(&has_tp.and(!a.has("keeps_tp")), &tp, "roll(0, 24)");
        }
        self.prepare(&mut out);
        out.subtract(&a.has("hidden"), "a.hp", "a.hp");
        out
    }

    fn after_move(&self) -> Effect {
        let (a, mut out, always) = (self.sides.everyone, Effect::default(), &Test::Always);
        out.clear(always, ["paid", "raised", "due"].into_iter().filter_map(|name| self.uses(name)));
        self.uses("acted").iter().for_each(|acted| out.set(&a.has("place"), acted, "1"));
        let mut is_over = Test::Always;
        if actions(a).is_some() {
            out.subtract(
                always,
                "a.actions",
                &self.uses("held").map_or(Test::Never, Test::If).choose("a.actions", "1"),
            );
            is_over = Test::If("not a.actions".into());
        }
        for (id, ..) in a.states().filter(|(_, state, _)| state.auto_removal_timing == AT_ACTION_END) {
            let Some(state) = a.peek(Counter::State(id)) else { continue };
            out.set(&is_over.clone().and(Test::If(format!("{state} == 1"))), &state, "0");
        }
        for param in BUFFED {
            let Some(turns) = a.buff_turns(param) else { continue };
            let stages = a.buff_counters(param).filter(|counter| *counter != turns).collect_vec();
            out.clear(&is_over.clone().and(Test::If(format!("not {turns}"))), stages);
        }
        out
    }

    fn each_round(&self) -> Effect {
        let (a, mut out, always) = (self.sides.everyone, Effect::default(), &Test::Always);
        if let Some(rate) = a.sum("hrg") {
            let regained = out.step("regained", format!("floor(start(a.hp) * {rate})"));
            let (least, most) = a.range("hrg");
            out.add(&(most > 0.0).into(), "a.hp", &regained);
            let is_spared = !a.project().system.opt_slip_death;
            out.hurt(&(least < 0.0).into(), a, &format!("-{regained}"), is_spared.into());
        }
        if let Some(rate) = a.keeps(Counter::Mp).then(|| a.sum("mrg")).flatten() {
            out.gain_mp(always, a, &format!("floor(start(a.mp) * {rate})"));
        }
        if let Some(rate) = a.keeps(Counter::Tp).then(|| a.sum("trg")).flatten() {
            out.gain_tp(always, a, &format!("floor(100 * {rate})"));
        }
        for (id, state, _) in a.states() {
            let Some(counter) = a.peek(Counter::State(id)) else { continue };
            match state.auto_removal_timing {
                AT_ACTION_END => out.subtract(always, &counter, &format!("{counter} > 1")),
                AT_ROUND_END => out.subtract(always, &counter, "1"),
                _ => {}
            }
        }
        BUFFED.filter_map(|param| a.buff_turns(param)).for_each(|turns| out.subtract(always, &turns, "1"));
        if let Some(turn) = self.uses("turn") {
            out.set(
                always,
                &turn,
                &format!("if({turn} < {}, {turn} + 1, {})", a.read("cycle_to"), a.read("cycle_from")),
            );
        }
        self.prepare(&mut out);
        out
    }

    fn after_fight(&self) -> Effect {
        let (a, mut out) = (self.sides.party, Effect::default());
        let ended = a.states().filter(|(_, state, _)| state.remove_at_battle_end);
        let ended = ended.filter_map(|(id, ..)| a.peek(Counter::State(id))).collect_vec();
        let buffs = BUFFED.flat_map(|param| a.buff_counters(param));
        out.clear(&Test::Always, ended.into_iter().chain(buffs).chain(self.uses("paid")));
        out
    }
}
