//! What a formula says to read one side's stats.
//!
//! Each stat that a formula reads can slow the search, so a term is written only if someone on that
//! side of the fight has a value for it.

use super::data::{Project, Skill};
use super::foes::Foe;
use super::hero::Hero;
use super::pool::Pool;
use super::stats::{PARAMS, Stats, param_limits, slot_rate};
use super::test::Test;
use itertools::Itertools;

/// Actions past this many in a turn no longer delay it.
const MOST_SPEED_ROLLS: usize = 20;

/// The hero or the enemies, as a formula's `a` or `b`.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub project: &'a Project,
    pub party: &'static str,
    pub hero: Option<&'a Hero>,
    pub foes: &'a [Foe],
}

impl<'a> Side<'a> {
    pub fn of_hero(project: &'a Project, party: &'static str, hero: &'a Hero) -> Self {
        Self { hero: Some(hero), ..Self::of_foes(project, party, &[]) }
    }

    pub fn of_foes(project: &'a Project, party: &'static str, foes: &'a [Foe]) -> Self {
        Self { project, party, hero: None, foes }
    }

    /// The hero without items, or each enemy.
    fn fighters(self) -> impl Iterator<Item = &'a Stats> {
        self.hero.map(|hero| &hero.stats).into_iter().chain(self.foes.iter().map(|foe| &foe.stats))
    }

    pub fn with_items(self) -> impl Iterator<Item = &'a Stats> {
        let items = self.hero.into_iter().flat_map(Hero::items).map(|item| &item.stats);
        self.fighters().chain(items)
    }

    pub fn read(self, name: &str) -> String {
        format!("{}.{name}", self.party)
    }

    /// `None` if it is always 0.
    pub fn sum(self, name: &str) -> Option<String> {
        self.with_items().any(|stats| stats.sum(name) != 0.0).then(|| self.read(name))
    }

    /// `None` if it is always 1.
    pub fn rate(self, name: &str) -> Option<String> {
        let own = self.fighters().any(|stats| stats.rate(name) != 1.0).then(|| self.read(name));
        let slots = self.hero.into_iter().flat_map(|hero| &hero.slots);
        let worn = slots.filter_map(|slot| self.sum(&slot_rate(name, slot.number)));
        let factors = own.into_iter().chain(worn.map(|change| format!("(1 + {change})"))).join(" * ");
        Some(factors).filter(|factors| !factors.is_empty())
    }

    pub fn param(self, name: &str) -> String {
        let plain = self.read(name);
        if self.hero.is_none() {
            return plain;
        }
        let rated = self.rate(&format!("{name}_rate")).map(|rate| format!("round({plain} * {rate})"));
        let value = rated.unwrap_or(plain);
        match param_limits(self.project, name, true) {
            (least, f64::INFINITY) => format!("max({least}, {value})"),
            (least, most) => format!("clamp({value}, {least}, {most})"),
        }
    }

    /// Whether a stat that is never negative is above 0.
    pub fn has(self, name: &str) -> Test {
        match self.sum(name) {
            None => Test::Never,
            Some(_) if self.foes.is_empty() && self.fighters().all(|stats| stats.sum(name) > 0.0) => {
                Test::Always
            }
            Some(sum) => Test::If(sum),
        }
    }

    pub fn is_positive(self, name: &str) -> bool {
        let is_held_up = PARAMS.contains(&name) && param_limits(self.project, name, true).0 > 0.0;
        let hero_is = self.hero.is_none_or(|hero| hero.least(name) > 0.0);
        is_held_up || (hero_is && self.foes.iter().all(|foe| foe.stats.sum(name) > 0.0))
    }

    /// Whether it may use a skill that it has and can pay for.
    pub fn may_use(self, skill: &Skill) -> Test {
        let kinds = [skill.required_wtype_id1, skill.required_wtype_id2].into_iter().filter(|&kind| kind > 0);
        let is_armed = kinds.map(|kind| self.has(&format!("wields{kind}"))).reduce(Test::or);
        let is_sealed = self
            .has(&format!("seals_skill{}", skill.id))
            .or(self.has(&format!("seals_type{}", skill.stype_id)));
        let is_armed = is_armed.filter(|_| self.hero.is_some()).unwrap_or(Test::Always);
        Test::from(skill.occasion <= 1).and(is_armed).and(!is_sealed)
    }

    pub fn mp_cost(self, skill: &Skill) -> String {
        self.rate("mcr")
            .map_or(skill.mp_cost.to_string(), |rate| format!("floor({} * {rate})", skill.mp_cost))
    }

    /// The change that brings the hero's `hp` or `mp` down to its maximum, if the sheets cannot.
    pub fn cap(self, pool: &str) -> Option<String> {
        let (now, param) = (self.read(pool), format!("m{pool}"));
        let needs_cap = Pool::new(self.project, self.hero?, &param).needs_cap;
        needs_cap.then(|| format!("{now} = min({now}, {})", self.param(&param)))
    }

    /// The speed of a turn, for that agility. With several actions, the slowest decides.
    pub fn speed(self, agility: &str, skill_bonus: i64) -> String {
        let most_extra = match self.hero {
            Some(hero) => hero.most("extra_actions"),
            None => self.foes.iter().map(|foe| foe.stats.sum("extra_actions")).fold(0.0, f64::max),
        };
        let top = format!("4 + floor({agility} / 4)");
        let mut rolled = format!("roll(0, {top})");
        if most_extra > 0.0 {
            let extra = self.read("extra_actions");
            let others = (1..=MOST_SPEED_ROLLS.min(most_extra as usize))
                .map(|count| format!("if({extra} >= {count}, {rolled}, {top})"));
            rolled = format!("min({rolled}, {})", others.format(", "));
        }
        let bonus = (skill_bonus != 0).then(|| skill_bonus.to_string());
        [Some(agility.into()), Some(rolled), self.sum("attack_speed"), bonus]
            .into_iter()
            .flatten()
            .join(" + ")
    }
}
