//! One use of a skill or an item on one target: whether it lands, for how much, and what else it does.
//!
//! An effect ends when its target falls, so all that the user gains comes before the hp is taken.

use super::effect::Effect;
use super::script::{Battlers, Call, Translation, translate};
use super::side::{Counter, Side, number};
use super::test::Test;
use crate::import::rpgmaker::data::{self, DEATH, Skill, damage, effect};
use crate::import::rpgmaker::stats::{MULTIPLIED, PARAMS, SUMMED, code, param_limits};
use itertools::Itertools;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// What an actor with no weapon attacks with.
const BARE_HANDS: usize = 1;
const LUCK: usize = 7;
/// A new project's basic attack. It stands in for a formula that cannot be read.
pub const USUAL_FORMULA: &str = "a.atk * 4 - b.def * 2";

#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub user: Side<'a>,
    pub target: Side<'a>,
    /// Who gains what is drained: the user, unless the skill is reflected.
    pub drainer: Side<'a>,
    pub skill: &'a Skill,
    pub is_item: bool,
    pub may_be_fallen: bool,
}

/// A hit's two fighters, with a step for each parameter that is more than a stat.
struct Reader<'a> {
    hit: Hit<'a>,
    steps: RefCell<BTreeMap<String, String>>,
}

impl Reader<'_> {
    fn side(&self, party: &str) -> Side<'_> {
        if party == "a" { self.hit.user } else { self.hit.target }
    }
}

impl Battlers for Reader<'_> {
    fn is_actor(&self, party: &str) -> bool {
        self.side(party).is_party()
    }

    fn id(&self, party: &str, kind: &str) -> String {
        self.side(party).read(kind)
    }

    fn pool(&self, party: &str, name: &str, is_share: bool) -> String {
        if is_share { self.side(party).share(name) } else { self.side(party).pool(name).0 }
    }

    fn is_in_state(&self, party: &str, id: usize) -> String {
        self.side(party).is_in_state(id).choose("1", "0")
    }

    fn is_positive(&self, party: &str, name: &str) -> bool {
        let project = self.side(party).project();
        name == "level" || (PARAMS.contains(&name) && param_limits(project, name, true).0 > 0.0)
    }

    fn property(&self, party: &str, name: &str) -> Option<String> {
        let side = self.side(party);
        if let Some(id) = PARAMS.iter().position(|param| *param == name) {
            let (value, step) = (side.param(id), format!("{}_{name}", side.letter));
            if !value.contains(' ') {
                return Some(value);
            }
            self.steps.borrow_mut().insert(step.clone(), value);
            return Some(step);
        }
        match name {
            // Only a plugin gives an enemy a level.
            "level" if side.is_party() => Some(side.scratch(name)),
            _ if SUMMED.contains(&name) => Some(side.sum_or_zero(name)),
            _ if MULTIPLIED.contains(&name) => {
                Some(side.rate(name).map_or("1".into(), |rate| format!("({rate})")))
            }
            _ => None,
        }
    }
}

fn product(factors: impl IntoIterator<Item = Option<String>>) -> String {
    factors.into_iter().flatten().join(" * ")
}

impl<'a> Hit<'a> {
    pub fn new(user: Side<'a>, target: Side<'a>, skill: &'a Skill) -> Self {
        Self { user, target, drainer: user, skill, is_item: false, may_be_fallen: false }
    }

    /// With `has_effects` false it is damage alone.
    pub fn write(self, out: &mut Effect, when: Test, has_effects: bool) {
        let lands = out.test("lands", when.and(self.lands()));
        out.write_upkeep(|out| {
            if self.may_be_fallen {
                out.clear_if_fallen(&lands, self.target);
            }
            if self.skill.tp_gain > 0 && self.user.keeps(Counter::Tp) {
                let gain = product([Some(self.skill.tp_gain.to_string()), self.user.rate("tcr")]);
                out.gain_tp(&lands, self.user, &gain);
            }
        });
        let cured = if self.skill.damage.kind > 0 { self.damage(out, &lands) } else { BTreeMap::new() };
        for one in self.skill.effects.iter().filter(|_| has_effects) {
            self.effect(out, &lands, one, &cured);
        }
    }

    fn lands(self) -> Test {
        let Self { user, target, skill, .. } = self;
        let (aim, evasion) = match (skill.is_physical(), skill.is_magical()) {
            (true, _) => (Some(user.sum_or_zero("hit")), target.sum("eva")),
            (_, true) => (None, target.sum("mev")),
            _ => (None, None),
        };
        let evades = evasion.map_or(Test::Never, |odds| Test::chance(1.0, [odds]));
        Test::chance(f64::from(skill.success_rate) / 100.0, aim).and(!evades)
    }

    pub fn is_attack(self) -> bool {
        !self.is_item
            && (self.skill.id == data::ATTACK || self.user.ids(code::ATTACK_SKILL).contains(&self.skill.id))
    }

    /// Writes the formula's steps and calls, and gives its result.
    fn power(self, out: &mut Effect, lands: &Test) -> String {
        let by_hand = self.user.context.formula.filter(|_| self.is_attack());
        let reader = Reader { hit: self, steps: RefCell::default() };
        let Translation { calls, steps, result } =
            translate(by_hand.unwrap_or(&self.skill.damage.formula), &reader).unwrap_or_else(|cause| {
                self.user.context.tally.borrow_mut().unread.insert(self.skill.title(), cause.to_string());
                out.left_out.insert("the damage formula".into());
                reader.steps.take();
                translate(USUAL_FORMULA, &reader).expect("the usual formula is arithmetic")
            });
        for Call { party, method, numbers } in calls {
            let side = reader.side(party);
            match method {
                "addState" => out.add_state(side, numbers[0], || lands.clone()),
                "removeState" => out.remove_state(lands, side, numbers[0]),
                _ => {
                    out.add_buff(side, (numbers[0], method == "addBuff"), numbers[1] as f64, || lands.clone())
                }
            }
        }
        out.lines.extend(reader.steps.take().iter().map(|(name, value)| format!("{name} = {value}")));
        out.lines.extend(steps);
        format!("max(0, {result})")
    }

    /// The target's highest rate among the attack's elements, or `None` if that is always 1.
    fn element_rate(self, out: &mut Effect) -> Option<String> {
        let Self { user, target, .. } = self;
        let label = |id| user.project().element_label(id);
        let rate = |id| target.rate(&format!("takes_{}", label(id)));
        if let Ok(id) = usize::try_from(self.skill.damage.element_id) {
            return rate(id);
        }
        let mut ids = user.ids(code::ATTACK_ELEMENT);
        ids.extend(user.teams().any(|is_party| is_party).then_some(BARE_HANDS));
        ids.iter().find_map(|&id| rate(id))?;

        let (mut tests, mut rates) = (Vec::new(), Vec::new());
        for id in ids {
            let is_bare =
                if id == BARE_HANDS { user.has("actor").and(!user.has("armed")) } else { Test::Never };
            let deals = user.has(&format!("deals_{}", label(id))).or(is_bare);
            rates.push(deals.choose(&rate(id).unwrap_or("1".into()), "0"));
            tests.push(deals);
        }
        rates.push(Test::any(tests).choose("0", "1"));
        rates.retain(|rate| rate != "0");
        Some(out.step(
            "element",
            if rates.len() == 1 { rates.remove(0) } else { format!("max({})", rates.join(", ")) },
        ))
    }

    /// Writes the steps that work out the damage or the recovery, and gives its formula.
    fn amount(self, out: &mut Effect, lands: &Test, heals: bool) -> String {
        let Self { user, target, skill, .. } = self;
        let critical = skill.damage.critical.then(|| user.sum("cri")).flatten().map(|odds| {
            let odds = product([Some(odds), target.sum("cev").map(|evasion| format!("(1 - {evasion})"))]);
            format!("if(chance({odds}), 3, 1)")
        });
        let blow = product([
            Some(self.power(out, lands)),
            self.element_rate(out),
            skill.is_physical().then(|| target.rate("pdr")).flatten(),
            skill.is_magical().then(|| target.rate("mdr")).flatten(),
            heals.then(|| target.rate("rec")).flatten(),
            critical,
        ]);
        out.step("blow", blow);
        let mut spread = "";
        if skill.damage.variance > 0 {
            out.step("amp", format!("floor(blow * {})", number(f64::from(skill.damage.variance) / 100.0)));
            spread = " - amp + roll(0, amp) + roll(0, amp)";
        }
        if heals {
            // The engine rounds a negative number here, so a half heals less.
            return format!("ceil(blow - 0.5){spread}");
        }
        match target.has("guards") {
            // The engine rounds last, but adding whole numbers does not change how a value rounds.
            Test::Never => format!("round(blow){spread}"),
            guards => {
                let halving = target.rate("grd").map_or("2".into(), |rate| format!("max(2 * {rate}, 0.001)"));
                format!("round((blow{spread}) / {})", guards.and(target.can_move()).choose(&halving, "1"))
            }
        }
    }

    /// Gives the tests of whether the damage has ended each state.
    fn damage(self, out: &mut Effect, lands: &Test) -> BTreeMap<usize, Test> {
        let (target, kind, always) = (self.target, self.skill.damage.kind, &Test::Always);
        if [damage::MP, damage::MP_RECOVERY].contains(&kind) && !target.keeps(Counter::Mp) {
            return BTreeMap::new();
        }
        let amount = self.amount(out, lands, [damage::HP_RECOVERY, damage::MP_RECOVERY].contains(&kind));
        let amount = match kind {
            damage::HP_DRAIN => format!("min({amount}, {})", target.pool("hp").0),
            damage::MP_DRAIN => format!("min({amount}, {})", target.pool("mp").0),
            _ => amount,
        };
        let amount = out.step("amount", lands.choose(&amount, "0"));
        match kind {
            damage::HP_RECOVERY => out.add(always, &target.read("hp"), &amount),
            damage::MP_RECOVERY => out.gain_mp(always, target, &amount),
            damage::MP => out.subtract(always, &target.read("mp"), &amount),
            damage::MP_DRAIN => {
                out.subtract(always, &target.read("mp"), &amount);
                out.gain_mp(always, self.drainer, &amount);
            }
            _ => return self.wound(out, &amount),
        }
        BTreeMap::new()
    }

    fn wound(self, out: &mut Effect, amount: &str) -> BTreeMap<usize, Test> {
        let (target, always) = (self.target, &Test::Always);
        if self.skill.damage.kind == damage::HP_DRAIN {
            out.add(always, &self.drainer.read("hp"), amount);
        }
        if target.keeps(Counter::Tp) {
            let share = format!("50 * {amount} / {}", target.param(0));
            out.gain_tp(always, target, &product([Some(share), target.rate("tcr")]));
        }
        out.hurt(always, target, amount, Test::Never);
        let mut cured = BTreeMap::new();
        for (id, state, _) in target.states().filter(|(_, state, _)| state.remove_by_damage) {
            let Some(counter) = target.peek(Counter::State(id)) else { continue };
            let is_hurt = Test::If(format!("{counter} and {amount} > 0"));
            let name = format!("ends_{}", target.project().state_label(id));
            let ends = out.test(&name, is_hurt.and(Test::chance(state.chance_by_damage / 100.0, [])));
            out.set(&ends, &counter, "0");
            cured.insert(id, ends);
        }
        cured
    }

    /// The target's rate for something, and how luck bears on it.
    fn resistance(self, rate: &str) -> Vec<String> {
        let luck = (self.user.letter != self.target.letter)
            .then(|| format!("max(0, 1 + ({} - {}) / 1000)", self.user.param(LUCK), self.target.param(LUCK)));
        self.target.rate(rate).into_iter().chain(luck).collect()
    }

    fn effect(self, out: &mut Effect, lands: &Test, one: &data::Effect, cured: &BTreeMap<usize, Test>) {
        let (Self { user, target, skill, .. }, id) = (self, one.data_id);
        let project = user.project();
        let stands =
            if self.may_be_fallen { lands.clone().and(!target.is_in_state(DEATH)) } else { lands.clone() };
        // In MV, a state that this hit has ended cannot come back with it.
        let can_add = |id| {
            stands.clone().and(!cured.get(&id).filter(|_| !project.is_mz()).cloned().unwrap_or(Test::Never))
        };
        let catches = |id| self.resistance(&format!("catches_{}", project.state_label(id)));
        let recovery = |pool: usize| {
            let share =
                (one.value1 != 0.0).then(|| format!("{} * {}", target.param(pool), number(one.value1)));
            let flat = (one.value2 != 0.0 || share.is_none()).then(|| number(one.value2));
            let base = format!("({})", share.into_iter().chain(flat).join(" + "));
            match product([target.rate("rec"), self.is_item.then(|| user.rate("pha")).flatten()]).as_str() {
                "" => format!("floor{base}"),
                rates => format!("floor({base} * {rates})"),
            }
        };
        match one.code {
            effect::RECOVER_HP => {
                if one.value1 > 0.0 || one.value2 > 0.0 {
                    out.add(lands, &target.read("hp"), &recovery(0));
                }
                if one.value1 < 0.0 || one.value2 < 0.0 {
                    out.hurt(lands, target, &format!("-{}", recovery(0)), Test::Never);
                }
            }
            effect::RECOVER_MP if target.keeps(Counter::Mp) => out.gain_mp(lands, target, &recovery(1)),
            effect::GAIN_TP => out.gain_tp(lands, target, &number(one.value1.floor())),
            // The user's own attack states: each is tried once for each trait, at the summed rate.
            effect::ADD_STATE if id == 0 => {
                for id in user.ids(code::ATTACK_STATE) {
                    let [odds, tries] =
                        ["inflicts", "tries"].map(|stat| format!("{stat}_{}", project.state_label(id)));
                    out.add_state(target, id, || {
                        let once = Test::chance(
                            one.value1,
                            [user.sum_or_zero(&odds)].into_iter().chain(catches(id)),
                        );
                        can_add(id).and(match once {
                            Test::If(roll) if user.range(&tries).1 > 1.0 => {
                                Test::If(format!("sum({}, {roll})", user.sum_or_zero(&tries)))
                            }
                            once => once,
                        })
                    });
                }
            }
            effect::ADD_STATE => out.add_state(target, id, || {
                let is_certain = !skill.is_physical() && !skill.is_magical();
                can_add(id).and(Test::chance(one.value1, if is_certain { Vec::new() } else { catches(id) }))
            }),
            effect::REMOVE_STATE if id != DEATH || self.may_be_fallen => {
                out.remove_state(&lands.clone().and(Test::chance(one.value1, [])), target, id);
            }
            effect::ADD_BUFF => out.add_buff(target, (id, true), one.value1, || stands),
            effect::ADD_DEBUFF => out.add_buff(target, (id, false), one.value1, || {
                stands.and(Test::chance(1.0, self.resistance(&format!("weakens_{}", PARAMS[id]))))
            }),
            effect::REMOVE_BUFF => out.remove_buff(lands, target, (id, true)),
            effect::REMOVE_DEBUFF => out.remove_buff(lands, target, (id, false)),
            // An enemy that flees is as good as beaten, and so is an actor.
            effect::ESCAPE if !(user.is_party() && target.is_party()) => {
                out.subtract(lands, &target.read("hp"), &target.read("hp"));
            }
            effect::GROW if !self.is_item => drop(out.left_out.insert("the growth".into())),
            _ => {}
        }
    }
}
