//! An effect as it is written, and the lines that change pools, states and buffs.
//!
//! A state's counter holds its turns, and 1 more if it ends with an action. `held` marks one whose action
//! for this round is lost.

use super::side::{CANNOT_MOVE, Counter, Side};
use super::test::Test;
use crate::import::rpgmaker::data::DEATH;
use crate::import::rpgmaker::gaps::Gap;
use crate::import::rpgmaker::stats::{PARAMS, code};
use itertools::Itertools;
use std::collections::BTreeSet;

/// When a state can end by itself.
pub const AT_ACTION_END: u8 = 1;
pub const AT_ROUND_END: u8 = 2;
/// The parameters that buffs can change here: all but max hp and max mp.
pub const BUFFED: std::ops::Range<usize> = 2..PARAMS.len();

#[derive(Default)]
pub struct Effect {
    pub lines: Vec<String>,
    /// How many of them change something.
    changes: usize,
    /// How many of those are no reason to make a move, such as the tp that it earns.
    upkeep: usize,
    /// What is not modelled of the effect itself, and of the states that it adds.
    pub left_out: BTreeSet<String>,
    of_states: BTreeSet<Gap>,
}

impl Side<'_> {
    /// The counter of a parameter's buff's turns, if it has any.
    pub fn buff_turns(self, param: usize) -> Option<String> {
        let is_kept = self.keeps(Counter::Up(param)) || self.keeps(Counter::Down(param));
        is_kept.then(|| self.scratch(&format!("{}_turns", PARAMS[param])))
    }

    pub fn buff_counters(self, param: usize) -> impl Iterator<Item = String> {
        [self.peek(Counter::Up(param)), self.peek(Counter::Down(param)), self.buff_turns(param)]
            .into_iter()
            .flatten()
    }

    /// The counters of all states and buffs.
    pub fn conditions(self) -> Vec<String> {
        let states = self.states().filter_map(|(id, ..)| self.peek(Counter::State(id)));
        states.chain(BUFFED.flat_map(|param| self.buff_counters(param))).collect()
    }
}

impl Effect {
    /// An effect must change something, and a move with none would be the plain attack.
    pub fn text(&self) -> String {
        if self.changes == 0 { "b.hp -= 0".into() } else { self.lines.join("\n") }
    }

    pub fn gaps(&self, whose: &str) -> BTreeSet<Gap> {
        self.left_out.iter().map(|what| Gap::new(what, whose)).chain(self.of_states.iter().cloned()).collect()
    }

    pub fn is_worth_making(&self) -> bool {
        self.changes > self.upkeep
    }

    /// Writes changes that are no reason to make the move.
    pub fn write_upkeep(&mut self, write: impl FnOnce(&mut Self)) {
        let before = self.changes;
        write(self);
        self.upkeep += self.changes - before;
    }

    /// For a rule that can be left unsaid.
    pub fn rule(&self) -> Option<String> {
        (self.changes > 0).then(|| self.text())
    }

    pub fn step(&mut self, name: &str, value: impl std::fmt::Display) -> String {
        self.lines.push(format!("{name} = {value}"));
        name.into()
    }

    /// Names a test, so that it is rolled once and holds whatever changes next.
    pub fn test(&mut self, name: &str, test: Test) -> Test {
        match test {
            Test::If(text) if text.contains(['.', '(']) => Test::If(self.step(name, text)),
            plain => plain,
        }
    }

    fn write(&mut self, when: &Test, stat: &str, how: &str, value: &str) {
        if *when != Test::Never {
            self.lines
                .push(format!("{stat} {how} {}", when.choose(value, if how == "=" { stat } else { "0" })));
            self.changes += 1;
        }
    }

    pub fn set(&mut self, when: &Test, stat: &str, value: &str) {
        self.write(when, stat, "=", value);
    }

    /// An amount below 0 changes nothing, here and in `subtract`.
    pub fn add(&mut self, when: &Test, stat: &str, amount: &str) {
        self.write(when, stat, "+=", amount);
    }

    pub fn subtract(&mut self, when: &Test, stat: &str, amount: &str) {
        self.write(when, stat, "-=", amount);
    }

    pub fn clear(&mut self, when: &Test, stats: impl IntoIterator<Item = String>) {
        stats.into_iter().for_each(|stat| self.set(when, &stat, "0"));
    }

    /// The engine clears states and buffs at a fall. Here that waits until the fallen may be raised.
    pub fn clear_if_fallen(&mut self, when: &Test, side: Side) {
        let conditions = side.conditions();
        if !conditions.is_empty() {
            let is_fallen = self.test("fallen", when.clone().and(side.is_in_state(DEATH)));
            self.clear(&is_fallen, conditions);
        }
    }

    pub fn hurt(&mut self, when: &Test, side: Side, amount: &str, is_spared: Test) {
        let hp = side.read("hp");
        let amount = match is_spared.or(side.is_immortal()) {
            Test::Never => amount.into(),
            is_spared => format!("min({amount}, {hp} - {})", is_spared.choose("1", "0")),
        };
        self.subtract(when, &hp, &amount);
    }

    /// The amount may be below 0, here and in `gain_tp`.
    pub fn gain_mp(&mut self, when: &Test, side: Side, amount: &str) {
        if let Some(mp) = side.peek(Counter::Mp) {
            self.set(when, &mp, &format!("min({mp} + {amount}, start({mp}))"));
        }
    }

    pub fn gain_tp(&mut self, when: &Test, side: Side, amount: &str) {
        if let Some(tp) = side.peek(Counter::Tp) {
            self.set(when, &tp, &format!("min({tp} + {amount}, 100)"));
        }
    }

    /// `when` makes the test, and is only called if the state can matter.
    pub fn add_state(&mut self, side: Side, id: usize, when: impl FnOnce() -> Test) {
        let resists = || side.has(&format!("resists_{}", side.project().state_label(id)));
        if id == DEATH {
            let (when, hp) = (when(), side.read("hp"));
            return self.subtract(&when.and(!resists()), &hp, &hp);
        }
        let Some((state, stats)) = side.context.states.get(&id) else { return };
        let name = side.project().state_name(id);
        self.of_states.extend(stats.left_out.iter().map(|what| Gap::new(what, &name)));
        let restricts = state.restriction > 0;
        // Such a state removes itself as it comes.
        let lasts = !(restricts && state.remove_by_restriction);
        if !restricts && !side.keeps(Counter::State(id)) {
            return;
        }
        let is_restricted = || side.is_restricted(1..=CANNOT_MOVE);
        let is_barred = if state.remove_by_restriction { is_restricted().or(resists()) } else { resists() };
        let gets = self.test("gets", when().and(!is_barred));
        let counter = (lasts && gets != Test::Never).then(|| side.cause(Counter::State(id))).flatten();
        if restricts {
            let loses_action = if state.restriction == CANNOT_MOVE { Test::Always } else { !is_restricted() };
            self.set(&gets.clone().and(loses_action), &side.scratch("held"), "1");
            let ended = side.states().filter(|(_, other, _)| other.remove_by_restriction);
            self.clear(&gets, ended.filter_map(|(id, ..)| side.peek(Counter::State(id))).collect_vec());
        }
        let Some(counter) = counter else { return };
        let [least, most] = [state.min_turns, state.max_turns.max(state.min_turns)].map(u32::from);
        let turns =
            |least, most| if least == most { format!("{least}") } else { format!("roll({least}, {most})") };
        let value = match state.auto_removal_timing {
            AT_ACTION_END => turns(least + 1, most + 1),
            AT_ROUND_END if least == 0 => format!("max(1, {})", turns(least, most)),
            AT_ROUND_END => turns(least, most),
            _ => "1".into(),
        };
        self.set(&gets, &counter, &value);
        for cured in stats.ids(code::STATE_RESIST).filter(|cured| side.context.states.contains_key(cured)) {
            self.clear(&gets, side.peek(Counter::State(cured)));
        }
    }

    pub fn remove_state(&mut self, when: &Test, side: Side, id: usize) {
        if id == DEATH {
            self.add(&when.clone().and(side.is_in_state(DEATH)), &side.read("hp"), "1");
        } else if side.context.states.contains_key(&id) {
            self.clear(when, side.peek(Counter::State(id)));
        }
    }

    /// A buff, or with `is_up` false a debuff, which first takes a stage off its opposite.
    pub fn add_buff(
        &mut self,
        side: Side,
        (param, is_up): (usize, bool),
        turns: f64,
        when: impl FnOnce() -> Test,
    ) {
        if !BUFFED.contains(&param) {
            self.left_out.insert("the change to max hp or max mp".into());
            return;
        }
        let (up, down) = (Counter::Up(param), Counter::Down(param));
        let (own, opposite) = if is_up { (up, down) } else { (down, up) };
        let Some(left) = side.buff_turns(param).filter(|_| side.keeps(own)) else { return };
        let gets = self.test("gets", when());
        let Some(own) = (gets != Test::Never).then(|| side.cause(own)).flatten() else { return };
        let opposite = side.peek(opposite);
        let grows = gets.clone().and(!opposite.clone().map_or(Test::Never, Test::If));
        self.set(&grows, &own, &format!("min({own} + 1, 2)"));
        self.set(&grows, &left, &format!("max({left}, {turns})"));
        opposite.iter().for_each(|opposite| self.subtract(&gets, opposite, "1"));
    }

    pub fn remove_buff(&mut self, when: &Test, side: Side, (param, is_up): (usize, bool)) {
        let own = if is_up { Counter::Up(param) } else { Counter::Down(param) };
        if let Some(own) = BUFFED.contains(&param).then(|| side.peek(own)).flatten() {
            self.clear(&when.clone().and(Test::If(own.clone())), side.buff_turns(param));
            self.set(when, &own, "0");
        }
    }
}
