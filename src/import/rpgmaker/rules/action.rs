//! A skill or an item as a move: whom it reaches, what it costs, and its hits.

use super::effect::Effect;
use super::hit::Hit;
use super::side::{Counter, Side};
use super::test::Test;
use crate::formula::{self, Purpose};
use crate::import::rpgmaker::battle_events::changes_a_fight;
use crate::import::rpgmaker::data::{ATTACK, DEATH, Skill, damage, effect};
use crate::import::rpgmaker::gaps::Gap;
use std::collections::BTreeSet;

/// Hits that are written out in one effect. No effect has room for more.
const MOST_HITS: usize = 20;

/// The scopes of skills and items. The last three are MZ's.
pub mod scope {
    pub const ONE_ENEMY: u8 = 1;
    pub const ALL_ENEMIES: u8 = 2;
    pub const ONE_RANDOM: u8 = 3;
    pub const FOUR_RANDOM: u8 = 6;
    pub const ONE_ALLY: u8 = 7;
    pub const ALL_ALLIES: u8 = 8;
    pub const ONE_FALLEN: u8 = 9;
    pub const ALL_FALLEN: u8 = 10;
    pub const USER: u8 = 11;
    pub const ANY_ALLY: u8 = 12;
    pub const WHOLE_SIDE: u8 = 13;
    pub const EVERYONE: u8 = 14;
    /// Ours, for one who is confused.
    pub const RANDOM_ALLY: u8 = u8::MAX;
}

/// A `[[moves]]` or `[[boss_moves]]` table.
#[derive(Clone, Default)]
pub struct Move {
    pub name: String,
    /// Empty for all of that side.
    pub only_for: Vec<String>,
    pub interrupt: Option<&'static str>,
    pub target: &'static str,
    pub times: usize,
    pub when: Test,
    pub is_free: Test,
    pub uses: Vec<(String, u32)>,
    pub weight: Option<String>,
    pub speed: Option<String>,
    pub cover: Option<String>,
    pub again: Option<String>,
    pub is_for_field: bool,
    pub effect: String,
    pub is_worth_making: bool,
    /// What is not modelled, each with whose it is.
    pub left_out: BTreeSet<Gap>,
}

/// All who can be in a fight, each as `a`.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub party: Side<'a>,
    pub foes: Side<'a>,
    pub everyone: Side<'a>,
}

pub struct Action<'a> {
    pub sides: Sides<'a>,
    /// Those who have it.
    pub user: Side<'a>,
    pub skill: &'a Skill,
    pub scope: u8,
    pub is_item: bool,
}

/// A scope in the model's terms.
struct Aim<'a> {
    target: &'static str,
    side: Side<'a>,
    /// Which of those that `target` gives are reached.
    reaches: Test,
    draws: usize,
    may_be_fallen: bool,
}

impl Side<'_> {
    /// The formula for a skill's cost in mp, where a rate changes it.
    fn rated_cost(self, skill: &Skill) -> Option<String> {
        (skill.mp_cost > 0)
            .then(|| self.rate("mcr"))
            .flatten()
            .map(|rate| format!("floor({} * {rate})", skill.mp_cost))
    }

    pub fn can_pay(self, skill: &Skill) -> Test {
        let mp = self.rated_cost(skill).unwrap_or(skill.mp_cost.to_string());
        let costs =
            [("mp", mp), ("tp", skill.tp_cost.to_string())].into_iter().filter(|(_, cost)| cost != "0");
        Test::all(costs.map(|(pool, cost)| Test::If(format!("{} >= {cost}", self.pool(pool).0))))
    }

    /// It is not sealed, and an actor holds a weapon that it needs.
    pub fn may_use(self, skill: &Skill) -> Test {
        let is_sealed = self
            .has(&format!("seals_skill{}", skill.id))
            .or(self.has(&format!("seals_type{}", skill.stype_id)));
        let needed =
            [skill.required_wtype_id1, skill.required_wtype_id2].into_iter().filter(|kind| *kind > 0);
        let held = needed.filter(|_| self.is_party()).map(|kind| self.has(&format!("wields{kind}")));
        (!is_sealed).and(held.reduce(Test::or).unwrap_or(Test::Always))
    }
}

impl<'a> Action<'a> {
    pub fn new(sides: Sides<'a>, user: Side<'a>, skill: &'a Skill) -> Self {
        Self { sides, user, skill, scope: skill.scope, is_item: false }
    }

    /// `None` if it finds no target. An enemy draws its target as it acts, which is what `random` does.
    fn aim(&self) -> Option<Aim<'a>> {
        let (Sides { party, foes, everyone }, is_actor) = (self.sides, self.user.is_party());
        let (allies, opponents) = if is_actor { (party, foes) } else { (foes, party) };
        let aim = |target, side: Side<'a>| Aim {
            target,
            side: side.called("b"),
            reaches: Test::Always,
            draws: 1,
            may_be_fallen: false,
        };
        let b = everyone.called("b");
        let is_ally = || if is_actor { b.has("actor") } else { (!b.has("actor")).and(!b.has("hidden")) };
        let among_all = |reaches| Aim { reaches, may_be_fallen: true, ..aim("all", everyone) };
        Some(match self.scope {
            scope::ONE_ENEMY if is_actor => aim("foe", opponents),
            scope::ONE_ENEMY | scope::ONE_RANDOM => aim("random", opponents),
            scope::ALL_ENEMIES => aim("foes", opponents),
            scope::ONE_RANDOM..=scope::FOUR_RANDOM => {
                Aim { draws: usize::from(self.scope) - 2, ..aim("scatter", opponents) }
            }
            scope::ONE_ALLY if is_actor => aim("ally", allies),
            scope::ONE_ALLY | scope::RANDOM_ALLY => aim("random_ally", allies),
            scope::ALL_ALLIES => aim("allies", allies),
            scope::ONE_FALLEN if is_actor => Aim { may_be_fallen: true, ..aim("fallen", allies) },
            // An enemy tries the first, and wastes its turn if none has fallen.
            scope::ONE_FALLEN => {
                among_all(is_ally().and(b.is_in_state(DEATH)).and(Test::If("not a.raised".into())))
            }
            scope::ALL_FALLEN => among_all(is_ally().and(b.is_in_state(DEATH))),
            scope::USER => Aim { side: self.user, ..aim("self", allies) },
            _ if !self.user.project().is_mz() => return None,
            scope::ANY_ALLY if is_actor => aim("ally", allies),
            scope::WHOLE_SIDE => among_all(is_ally()),
            scope::EVERYONE => Aim { reaches: !b.is_in_state(DEATH), ..aim("all", everyone) },
            _ => return None,
        })
    }

    /// One hit, unless the target counters or reflects it.
    fn strike(&self, out: &mut Effect, hit: Hit, when: Test, has_effects: bool) {
        let Hit { user, target, skill, .. } = hit;
        let odds = |applies: bool, stat| {
            (applies && target.letter != user.letter).then(|| target.sum(stat)).flatten()
        };
        let attack = user.project().skill(ATTACK);
        let (is_turned, answer) =
            match (odds(skill.is_physical(), "cnt"), odds(skill.is_magical(), "mrf"), &attack) {
                (Some(odds), _, Ok(attack)) => {
                    (Test::chance(1.0, [odds]).and(target.can_move()), Hit::new(target, user, attack))
                }
                (_, Some(odds), _) => (
                    Test::chance(1.0, [odds]),
                    Hit { target: user, drainer: target, may_be_fallen: false, ..hit },
                ),
                _ => return hit.write(out, when, has_effects),
            };
        let when = out.test("strikes", when);
        let is_turned = out.test("turned", when.clone().and(is_turned));
        hit.write(out, when.and(!is_turned.clone()), has_effects);
        out.write_upkeep(|out| answer.write(out, is_turned, has_effects));
    }

    /// The effect, and how often it is to run on each target. A `plain` one is a single hit's damage.
    fn effect(&self, aim: &Aim, is_plain: bool) -> (Effect, usize) {
        let Self { user, skill, is_item, .. } = *self;
        let hit = Hit { is_item, may_be_fallen: aim.may_be_fallen, ..Hit::new(user, aim.side, skill) };
        let repeats = usize::from(skill.repeats);
        let extra = if hit.is_attack() { user.range("extra_attacks").1 as usize } else { 0 };
        // A target that is drawn takes all of the repeats, so they are written out.
        let is_drawn = ["random", "random_ally", "scatter"].contains(&aim.target);
        let (times, written) =
            if is_drawn || extra > 0 || aim.may_be_fallen { (aim.draws, repeats) } else { (repeats, 1) };

        let mut out = Effect::default();
        if let Some(cost) = user.rated_cost(skill) {
            out.write_upkeep(|out| {
                let runs_once = times == 1 && !["foes", "allies", "all"].contains(&aim.target);
                out.subtract(
                    &if runs_once { Test::Always } else { Test::If("not a.paid".into()) },
                    &user.read("mp"),
                    &cost,
                );
                out.set(&(!runs_once).into(), "a.paid", "1");
            });
        }
        let reached = out.test("reached", aim.reaches.clone());
        if self.scope == scope::ONE_FALLEN && aim.target == "all" {
            out.set(&reached, "a.raised", "1");
        }
        let is_for_fallen = [scope::ONE_FALLEN, scope::ALL_FALLEN].contains(&self.scope);
        for count in 0..(written + extra).min(if is_plain { 1 } else { MOST_HITS }) {
            let is_made = match count.checked_sub(written) {
                Some(earlier) => {
                    Test::If(format!("{} >= {}", user.sum_or_zero("extra_attacks"), earlier + 1))
                }
                None if count > 0 && is_for_fallen => aim.side.is_in_state(DEATH),
                None => Test::Always,
            };
            self.strike(&mut out, hit, reached.clone().and(is_made), !is_plain && user.project().has_moves);
        }
        (out, times)
    }

    pub fn write(&self) -> Move {
        let Self { user, skill, .. } = *self;
        let mut made = Move { name: skill.title(), target: "self", times: 1, ..Move::default() };
        let mut out = Effect::default();
        if let Some(aim) = self.aim() {
            (out, made.times) = self.effect(&aim, false);
            if formula::Effect::parse(&out.text(), Purpose::Effect).is_err() {
                out = self.effect(&aim, true).0;
                out.left_out.insert("all but the first hit's damage".into());
            }
            made.target = aim.target;
            made.when = if user.is_party() { aim.reaches } else { Test::Always };
            if skill.is_physical() || skill.is_magical() {
                made.cover = cover(aim.side);
            }
        }
        let mut calls = skill.effects.iter().filter(|one| one.code == effect::COMMON_EVENT);
        if calls.any(|one| changes_a_fight(user.project(), one.data_id)) {
            out.left_out.insert("the common event".into());
        }
        if user.project().heeds(&skill.note) {
            out.left_out.insert("note tags".into());
        }
        let is_attack = Hit { is_item: self.is_item, ..Hit::new(user, user, skill) }.is_attack();
        let speeds = [
            (skill.speed != 0).then(|| skill.speed.to_string()),
            is_attack.then(|| user.sum("attack_speed")).flatten(),
        ];
        made.speed = speeds.into_iter().flatten().reduce(|own, added| format!("{own} + {added}"));
        made.effect = out.text();
        made.is_worth_making = out.is_worth_making();
        made.is_for_field = user.is_party() && self.restores() && !made.effect.contains("a.paid");
        made.left_out = out.gaps(&skill.title());
        if !self.is_item {
            self.charge(&mut made);
        }
        made
    }

    fn charge(&self, made: &mut Move) {
        let Self { user, skill, .. } = *self;
        made.is_free = user.may_use(skill);
        let is_rated = user.rated_cost(skill).is_some();
        if is_rated {
            made.is_free = made.is_free.clone().and(user.can_pay(&Skill { tp_cost: 0, ..skill.clone() }));
        }
        for (counter, name, cost) in [(Counter::Mp, "mp", skill.mp_cost), (Counter::Tp, "tp", skill.tp_cost)]
        {
            if cost > 0 && !(is_rated && counter == Counter::Mp) {
                user.feel(counter);
                made.uses.push((name.into(), cost));
            }
        }
    }

    /// Whether it is of use between fights.
    fn restores(&self) -> bool {
        let Skill { occasion, damage, effects, .. } = self.skill;
        let mends = [damage::HP_RECOVERY, damage::MP_RECOVERY].contains(&damage.kind)
            || effects.iter().any(|one| {
                [effect::RECOVER_HP, effect::RECOVER_MP, effect::REMOVE_STATE].contains(&one.code)
            });
        *occasion == 0 && mends && (scope::ONE_ALLY..=scope::WHOLE_SIDE).contains(&self.scope)
    }
}

/// Whether `a` takes a hit for a dying `b`.
fn cover(target: Side) -> Option<String> {
    let substitute = target.called("a");
    let covers =
        Some(substitute.has("covers")).filter(|covers| *covers != Test::Never && target.letter == "b")?;
    covers.and(substitute.can_move()).and(Test::If("b.hp > 0 and b.hp < start(b.hp) / 4".into())).text()
}
