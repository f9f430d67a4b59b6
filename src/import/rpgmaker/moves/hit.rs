//! What one hit does to its target, as lines of an effect: the damage, and then each of the skill's effects.

use crate::error::Error;
use crate::import::rpgmaker::data::{Effect, damage, effect, entry};
use crate::import::rpgmaker::script::{Translation, translate, without_commands};
use crate::import::rpgmaker::side::Side;
use crate::import::rpgmaker::stats::{DEATH, PARAMS};
use crate::import::rpgmaker::status::{Buff, Status, Timing};
use crate::import::rpgmaker::strike::Strike;
use crate::import::rpgmaker::test::Test;
use crate::words::printable;
use itertools::Itertools;
use std::collections::BTreeSet;

/// A skill of this speed goes before anything that agility could.
const FIRST_OF_ALL: i32 = 1_000;

#[derive(Default)]
pub struct Written {
    pub effect: String,
    /// Whether it changes anything but its user's tp.
    pub has_point: bool,
    pub left_out: BTreeSet<String>,
}

pub struct Writer<'a> {
    /// With `b` as the target.
    strike: Strike<'a>,
    is_item: bool,
    pub lines: Vec<String>,
    pub written: Written,
}

impl<'a> Writer<'a> {
    pub fn new(strike: Strike<'a>, is_item: bool) -> Self {
        Self { strike, is_item, lines: Vec::new(), written: Written::default() }
    }

    pub fn leave_out(&mut self, what: &str) {
        self.written.left_out.insert(printable(what).into());
    }

    fn change(&mut self, line: String) {
        self.written.has_point = true;
        self.lines.push(line);
    }

    fn set_if(&mut self, test: &Test, counter: &str, value: &str) {
        if *test != Test::Never {
            self.change(format!("{counter} = {}", test.choose(value, counter)));
        }
    }

    /// Makes a test a step, so that it is rolled once.
    pub fn name(&mut self, name: &str, test: Test) -> Test {
        let Test::If(text) = test else { return test };
        self.lines.push(format!("{name} = {text}"));
        Test::If(name.into())
    }

    pub fn power(&mut self) -> Option<Translation> {
        let Strike { b, skill, .. } = self.strike;
        let is_for_mp = [damage::MP, damage::MP_RECOVERY].contains(&skill.damage.kind);
        if skill.damage.kind == 0 || skill.damage.formula.trim().is_empty() || (is_for_mp && !b.memory.has_mp)
        {
            return None;
        }
        translate(&skill.damage.formula, &self.strike)
            .or_else(|_| {
                let power = translate(&without_commands(&skill.damage.formula), &self.strike)?;
                self.leave_out("the commands in its damage formula");
                Ok(power)
            })
            .map_err(|cause: Error| self.leave_out(&format!("its damage formula, since {cause}")))
            .ok()
    }

    pub fn hit(&mut self, is_made: Test, power: Option<&Translation>) {
        let Strike { a, skill, .. } = self.strike;
        let lands = self.name("lands", is_made.and(self.strike.lands()));
        if let Some(power) = power {
            self.lines.extend(self.strike.blow(power.clone()));
            self.lines.push(format!("dealt = {}", lands.choose(&self.strike.dealt(), "0")));
        }
        // What the user gains comes first, since a target's fall ends the effect.
        if skill.tp_gain > 0 {
            let gain =
                a.rate("tcr").map_or(skill.tp_gain.to_string(), |rate| format!("{} * {rate}", skill.tp_gain));
            self.lines.extend(a.gain_tp(&lands.choose(&gain, "0")));
        }
        let shaken_off = if power.is_some() { self.deal() } else { Vec::new() };
        for one in &skill.effects {
            self.apply(one, &lands, &shaken_off);
        }
    }

    /// Returns the states that the damage may remove, each with the test of whether it did.
    fn deal(&mut self) -> Vec<(usize, Test)> {
        let Strike { a, b, skill } = self.strike;
        let (hp, mp) = (b.read("hp"), b.read("mp"));
        match skill.damage.kind {
            damage::HP_RECOVERY => self.change(b.gain_hp("dealt")),
            damage::MP_RECOVERY => self.change(b.gain_mp("dealt")),
            damage::MP | damage::MP_DRAIN => {
                if skill.damage.kind == damage::MP_DRAIN && a.memory.has_mp {
                    self.change(a.gain_mp(&format!("min({mp}, dealt)")));
                }
                self.change(format!("{mp} -= dealt"));
            }
            kind => {
                if kind == damage::HP_DRAIN {
                    // If the hero has less hp than is drained, the fight is over anyway.
                    self.change(a.gain_hp(&if b.hero.is_some() {
                        "dealt".into()
                    } else {
                        format!("min({hp}, dealt)")
                    }));
                }
                self.change(format!("{hp} -= dealt"));
                return self.after_damage();
            }
        }
        Vec::new()
    }

    fn after_damage(&mut self) -> Vec<(usize, Test)> {
        let b = self.strike.b;
        let charge =
            [format!("50 * dealt / {}", b.param("mhp"))].into_iter().chain(b.rate("tcr")).join(" * ");
        self.lines.extend(b.gain_tp(&charge));
        let mut shaken_off = Vec::new();
        for (&id, status) in b.memory.states.iter().filter(|(_, status)| status.shaken_off > 0.0) {
            let counter = b.read(&status.counter);
            let test = Test::If(format!("{counter} and dealt")).and(Test::chance(status.shaken_off, []));
            let ends = self.name(&format!("ends{id}"), test);
            self.set_if(&ends, &counter, "0");
            shaken_off.push((id, ends));
        }
        shaken_off
    }

    fn apply(&mut self, one: &Effect, lands: &Test, shaken_off: &[(usize, Test)]) {
        let Strike { a, b, .. } = self.strike;
        let &Effect { code, data_id: id, value1, .. } = one;
        // MV does not add a state in the hit that removed it.
        let may_add = |id| {
            let ended = shaken_off.iter().filter(|(ended, _)| *ended == id && !a.project.is_mz());
            lands.clone().and(!Test::any(ended.map(|(_, test)| test.clone())))
        };
        match code {
            effect::RECOVER_HP | effect::RECOVER_MP => self.recover(one, lands),
            effect::GAIN_TP => {
                let gain = b.gain_tp(&lands.choose(&value1.floor().to_string(), "0"));
                gain.into_iter().for_each(|line| self.change(line));
            }
            effect::ADD_STATE if id == 0 => {
                for id in a.attack_states() {
                    let own = a.sum(&format!("inflicts_{}", a.project.state_label(id)));
                    let odds = Test::chance(value1, own.into_iter().chain(self.state_rates(id)));
                    self.add_state(id, may_add(id).and(odds), false);
                }
            }
            effect::ADD_STATE => {
                let rates = if self.strike.is_certain() { Vec::new() } else { self.state_rates(id) };
                self.add_state(id, may_add(id).and(Test::chance(value1, rates)), true);
            }
            effect::REMOVE_STATE => {
                if let Some(status) = b.memory.states.get(&id) {
                    self.set_if(&lands.clone().and(Test::chance(value1, [])), &b.read(&status.counter), "0");
                }
            }
            effect::ADD_BUFF..=effect::REMOVE_DEBUFF => self.buff(one, lands),
            effect::ESCAPE => self.leave_out("escape"),
            effect::GROW => self.leave_out("growth"),
            effect::LEARN_SKILL => self.leave_out("a skill that it teaches"),
            effect::COMMON_EVENT => self.leave_out("a common event"),
            _ => self.leave_out(&format!("effect {code}")),
        }
    }

    fn recover(&mut self, &Effect { code, value1: share, value2: flat, .. }: &Effect, lands: &Test) {
        let Strike { a, b, .. } = self.strike;
        let is_hp = code == effect::RECOVER_HP;
        if (share == 0.0 && flat == 0.0) || !(is_hp || b.memory.has_mp) {
            return;
        }
        let of_whole =
            (share != 0.0).then(|| format!("{} * {share}", b.param(if is_hp { "mhp" } else { "mmp" })));
        let sum = of_whole.into_iter().chain((flat != 0.0).then(|| flat.to_string())).join(" + ");
        let rates = b.rate("rec").into_iter().chain(a.rate("pha").filter(|_| self.is_item)).join(" * ");
        let amount = lands.choose(&if rates.is_empty() { sum } else { format!("({sum}) * {rates}") }, "0");
        self.change(if is_hp { b.gain_hp(&amount) } else { b.gain_mp(&amount) });
        if is_hp && share.min(flat) < 0.0 {
            self.change(format!("{} -= -floor({amount})", b.read("hp")));
        }
    }

    /// `None` where user and target are one.
    fn luck(&self) -> Option<String> {
        let Strike { a, b, .. } = self.strike;
        (a.party != b.party).then(|| format!("max(0, 1 + ({} - {}) / 1000)", a.param("luk"), b.param("luk")))
    }

    fn state_rates(&self, id: usize) -> Vec<String> {
        let b = self.strike.b;
        b.rate(&format!("catches_{}", b.project.state_label(id))).into_iter().chain(self.luck()).collect()
    }

    /// An attack's states are named where they come from, so `is_own` is false for those.
    fn add_state(&mut self, id: usize, test: Test, is_own: bool) {
        let b = self.strike.b;
        let test = test.and(!b.has(&format!("resists_{}", b.project.state_label(id))));
        let name = b.project.state_name(id);
        match b.memory.states.get(&id) {
            _ if test == Test::Never => {}
            Some(status) => {
                self.afflict(status, test);
                for what in status.stats.left_out.iter().filter(|_| is_own) {
                    self.leave_out(&format!("{what} of state {name}"));
                }
            }
            None if id == DEATH && entry(&b.project.states, id).is_some() => {
                let hp = b.read("hp");
                self.change(format!("{hp} -= {}", test.choose(&format!("start({hp})"), "0")));
            }
            None if is_own => self.leave_out(&format!("state {name}")),
            None => {}
        }
    }

    fn afflict(&mut self, status: &Status, mut test: Test) {
        let Strike { a, b, skill } = self.strike;
        if status.ends_when_held {
            test = test.and(!b.is_held());
        }
        let span = |more: u32| match status.span {
            (least, most) if least == most => (least + more).to_string(),
            (least, most) => format!("roll({}, {})", least + more, most + more),
        };
        // The engine would have moved this to the front of the round, so that it met one opposing turn.
        let is_early = skill.speed >= FIRST_OF_ALL && status.timing == Timing::TurnEnd && a.party == b.party;
        let turns = if is_early { format!("if(a.half, {}, {})", span(0), span(1)) } else { span(0) };
        let ended = ended_by_holding(b, status);
        if !ended.is_empty() {
            test = self.name("caught", test);
        }
        ended.iter().for_each(|counter| self.set_if(&test, counter, "0"));
        self.set_if(&test, &b.read(&status.counter), &turns);
    }

    fn buff(&mut self, &Effect { code, data_id: param, value1: turns, .. }: &Effect, lands: &Test) {
        let b = self.strike.b;
        let is_added = code <= effect::ADD_DEBUFF;
        if !b.memory.buffs.contains(&param) {
            if is_added {
                self.leave_out(&format!("a change to {}", PARAMS.get(param).unwrap_or(&"a parameter")));
            }
            return;
        }
        let buff = Buff::new(b.party, param);
        let is_up = [effect::ADD_BUFF, effect::REMOVE_BUFF].contains(&code);
        let (same, opposite) = if is_up { (&buff.up, &buff.down) } else { (&buff.down, &buff.up) };
        if !is_added {
            self.set_if(&lands.clone().and(Test::If(same.clone())), &buff.turns, "0");
            return self.set_if(lands, same, "0");
        }
        let rates = b.rate(&format!("weakens_{}", PARAMS[param])).into_iter().chain(self.luck());
        let takes = if is_up {
            lands.clone()
        } else {
            self.name("takes", lands.clone().and(Test::chance(1.0, rates)))
        };
        let grows = takes.clone().and(Test::If(format!("not {opposite}")));
        self.set_if(&grows, &buff.turns, &format!("max({}, {})", buff.turns, turns.max(1.0) + 1.0));
        self.set_if(&grows, same, &format!("min(2, {same} + 1)"));
        self.change(format!("{opposite} -= {}", takes.choose("1", "0")));
    }
}

/// The counters of the states that end when this one takes hold.
fn ended_by_holding(bearer: Side, status: &Status) -> Vec<String> {
    let ended = bearer.memory.states.values().filter(|other| status.holds && other.ends_when_held);
    ended.map(|other| bearer.read(&other.counter)).collect()
}
