//! What a formula says to read one side's stats.
//!
//! Each stat that a formula reads can slow the search, so a term is written only if someone on that
//! side of the fight has a value for it.

use super::data::Skill;
use super::foes::Foe;
use super::hero::Hero;
use super::pool::Pool;
use super::project::Project;
use super::stats::{PARAMS, Stats, param_limits, shown, slot_rate};
use super::status::{Buff, Memory, Moment, Status, Timing};
use super::test::Test;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Actions past this many in a turn no longer delay it.
const MOST_SPEED_ROLLS: usize = 20;

static NO_MEMORY: LazyLock<Memory> = LazyLock::new(Memory::default);

/// The hero, the enemies, or whichever of them it may be, as a formula's `a` or `b`.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub project: &'a Project,
    pub party: &'static str,
    pub hero: Option<&'a Hero>,
    pub foes: &'a [Foe],
    pub memory: &'a Memory,
    pub moment: Moment,
}

impl<'a> Side<'a> {
    pub fn of_hero(project: &'a Project, party: &'static str, hero: &'a Hero) -> Self {
        Self { hero: Some(hero), ..Self::of_foes(project, party, &[]) }
    }

    pub fn of_foes(project: &'a Project, party: &'static str, foes: &'a [Foe]) -> Self {
        Self { project, party, hero: None, foes, memory: &NO_MEMORY, moment: Moment::Turn }
    }

    pub fn remembering(self, memory: &'a Memory) -> Self {
        Self { memory, ..self }
    }

    pub fn at(self, moment: Moment) -> Self {
        Self { moment, ..self }
    }

    /// The hero without items, or each enemy.
    fn fighters(self) -> impl Iterator<Item = &'a Stats> {
        self.hero.map(|hero| &hero.stats).into_iter().chain(self.foes.iter().map(|foe| &foe.stats))
    }

    pub fn with_items(self) -> impl Iterator<Item = &'a Stats> {
        let items = self.hero.into_iter().flat_map(Hero::items).map(|item| &item.stats);
        self.fighters().chain(items)
    }

    pub fn with_states(self) -> impl Iterator<Item = &'a Stats> {
        self.with_items().chain(self.memory.states.values().map(|status| &status.stats))
    }

    pub fn attack_states(self) -> BTreeSet<usize> {
        self.with_items().flat_map(|stats| &stats.attack_states).copied().collect()
    }

    pub fn read(self, name: &str) -> String {
        format!("{}.{name}", self.party)
    }

    fn bears(self, status: &Status) -> Test {
        Test::If(self.moment.test(&self.read(&status.counter), status.timing))
    }

    pub fn is_in_state(self, id: usize) -> Test {
        self.memory.states.get(&id).map_or(Test::Never, |status| self.bears(status))
    }

    /// Whether a state keeps it from moving.
    pub fn is_held(self) -> Test {
        Test::any(self.memory.states.values().filter(|status| status.holds).map(|status| self.bears(status)))
    }

    /// A term for each state in which `value` is not the `usual`.
    fn by_state(self, value: impl Fn(&Stats) -> f64, usual: f64) -> impl Iterator<Item = String> {
        self.memory.states.values().filter_map(move |status| {
            let value = value(&status.stats);
            (value != usual).then(|| self.bears(status).choose(&shown(value), &shown(usual)))
        })
    }

    /// `None` if it is always 0.
    pub fn sum(self, name: &str) -> Option<String> {
        let own = self.with_items().any(|stats| stats.sum(name) != 0.0).then(|| self.read(name));
        let mut terms = own.into_iter().chain(self.by_state(|stats| stats.sum(name), 0.0)).collect_vec();
        if terms.len() > 1 { Some(format!("({})", terms.join(" + "))) } else { terms.pop() }
    }

    /// A sum that has a column even where it is always 0.
    pub fn summed(self, name: &str) -> String {
        self.sum(name).unwrap_or_else(|| self.read(name))
    }

    /// No one on this side has more of a sum.
    pub fn most(self, name: &str) -> f64 {
        let each = self
            .hero
            .map(|hero| hero.most(name))
            .into_iter()
            .chain(self.foes.iter().map(|foe| foe.stats.sum(name)));
        each.fold(0.0, f64::max) + self.most_from_states(name)
    }

    pub fn most_from_states(self, name: &str) -> f64 {
        self.memory.states.values().map(|status| status.stats.sum(name).max(0.0)).sum()
    }

    /// The factors of a rate that last the whole fight.
    fn fixed_rates(self, name: &str) -> Vec<String> {
        let own = self.fighters().any(|stats| stats.rate(name) != 1.0).then(|| self.read(name));
        let slots = self.hero.into_iter().flat_map(|hero| &hero.slots);
        let worn = slots.filter_map(|slot| self.sum(&slot_rate(name, slot.number)));
        own.into_iter().chain(worn.map(|change| format!("(1 + {change})"))).collect()
    }

    /// `None` if it is always 1.
    pub fn rate(self, name: &str) -> Option<String> {
        let factors = self
            .fixed_rates(name)
            .into_iter()
            .chain(self.by_state(|stats| stats.rate(name), 1.0))
            .join(" * ");
        Some(factors).filter(|factors| !factors.is_empty())
    }

    fn buff_rate(self, name: &str) -> Option<String> {
        let param = self.memory.buffs.iter().find(|&&param| PARAMS[param] == name)?;
        let Buff { up, down, turns } = Buff::new(self.party, *param);
        let lasts = match self.moment {
            Moment::Turn => Test::Always,
            moment => Test::If(moment.test(&turns, Timing::ActionEnd)),
        };
        Some(lasts.choose(&format!("(1 + ({up} - {down}) / 4)"), "1"))
    }

    pub fn param(self, name: &str) -> String {
        if !self.project.has_moves || !["mhp", "mmp"].contains(&name) {
            return self.worked_out(name);
        }
        let full = format!("start({})", self.read(&name[1..]));
        match self.needs_cap(name) {
            false => full,
            true if self.foes.is_empty() => self.worked_out(name),
            true => format!(
                "if({}, {full}, {})",
                self.read("pattern"),
                Self { foes: &[], ..self }.worked_out(name)
            ),
        }
    }

    /// A parameter from its stat and its rates. An enemy's stat already has its own rates and limits.
    fn worked_out(self, name: &str) -> String {
        let (plain, rate) = (self.read(name), format!("{name}_rate"));
        let fixed = if self.hero.is_some() { self.fixed_rates(&rate) } else { Vec::new() };
        let passing = self.by_state(|stats| stats.rate(&rate), 1.0).chain(self.buff_rate(name));
        let value = match fixed.into_iter().chain(passing).join(" * ") {
            factors if factors.is_empty() && self.hero.is_none() => return plain,
            factors if factors.is_empty() => plain,
            factors => format!("round({plain} * {factors})"),
        };
        match param_limits(self.project, name, true) {
            (least, f64::INFINITY) => format!("max({least}, {value})"),
            (least, most) => format!("clamp({value}, {least}, {most})"),
        }
    }

    /// The share that is left of `hp`, `mp` or `tp`.
    pub fn share(self, pool: &str) -> String {
        let whole = match pool {
            "hp" => self.param("mhp"),
            "mp" => format!("max(1, {})", self.param("mmp")),
            _ => "100".into(),
        };
        format!("({} / {whole})", self.read(pool))
    }

    /// The change that heals an amount, or does nothing if that is negative.
    pub fn gain_hp(self, amount: &str) -> String {
        match self.needs_cap("mhp") {
            true => format!("{0} = min({1}, {0} + max(0, {amount}))", self.read("hp"), self.param("mhp")),
            false => format!("{} += {amount}", self.read("hp")),
        }
    }

    pub fn gain_mp(self, amount: &str) -> String {
        format!("{0} = min({1}, {0} + {amount})", self.read("mp"), self.param("mmp"))
    }

    /// `None` if no one on this side has a use for tp. An enemy that has none has a `max_tp` of 0.
    pub fn gain_tp(self, amount: &str) -> Option<String> {
        let most = if self.foes.is_empty() { "100".into() } else { self.read("max_tp") };
        self.memory.has_tp.then(|| format!("{0} = min({most}, {0} + {amount})", self.read("tp")))
    }

    /// Whether a stat that is never negative is above 0.
    pub fn has(self, name: &str) -> Test {
        if self.foes.is_empty() && self.fighters().all(|stats| stats.sum(name) > 0.0) {
            return Test::Always;
        }
        let own = self.with_items().any(|stats| stats.sum(name) > 0.0).then(|| Test::If(self.read(name)));
        let states = self.memory.states.values().filter(|status| status.stats.sum(name) > 0.0);
        Test::any(own.into_iter().chain(states.map(|status| self.bears(status))))
    }

    pub fn is_positive(self, name: &str) -> bool {
        let is_held_up = PARAMS.contains(&name) && param_limits(self.project, name, true).0 > 0.0;
        let hero_is = self.hero.is_none_or(|hero| hero.least(name) > 0.0);
        let is_never_nulled = self
            .with_states()
            .all(|stats| stats.sum(name) >= 0.0 && stats.rate(&format!("{name}_rate")) > 0.0);
        is_held_up || (is_never_nulled && hero_is && self.foes.iter().all(|foe| foe.stats.sum(name) > 0.0))
    }

    /// Whether it may use a skill that it has and can pay for.
    pub fn may_use(self, skill: &Skill) -> Test {
        let kinds = [skill.required_wtype_id1, skill.required_wtype_id2].into_iter().filter(|&kind| kind > 0);
        let is_armed = kinds.map(|kind| self.has(&format!("wields{kind}"))).reduce(Test::or);
        let is_sealed = self
            .has(&format!("seals_skill{}", skill.id))
            .or(self.has(&format!("seals_type{}", skill.stype_id)));
        let is_armed = is_armed.filter(|_| self.hero.is_some()).unwrap_or(Test::Always);
        Test::from(skill.is_for_battles()).and(is_armed).and(!is_sealed)
    }

    pub fn mp_cost(self, skill: &Skill) -> String {
        self.rate("mcr")
            .map_or(skill.mp_cost.to_string(), |rate| format!("floor({} * {rate})", skill.mp_cost))
    }

    fn needs_cap(self, param: &str) -> bool {
        self.hero.is_some_and(|hero| Pool::new(self.project, hero, param).needs_cap)
    }

    /// The change that brings the hero's `hp` or `mp` down to its maximum, if the sheets cannot.
    pub fn cap(self, pool: &str) -> Option<String> {
        let (now, param) = (self.read(pool), format!("m{pool}"));
        self.needs_cap(&param).then(|| format!("{now} = min({now}, {})", self.param(&param)))
    }

    /// The speed of a turn, for that agility. With several actions, the slowest decides.
    pub fn speed(self, agility: &str, skill_bonus: i64) -> String {
        let most_extra = self.most("extra_actions");
        let top = format!("4 + floor({agility} / 4)");
        let mut rolled = format!("roll(0, {top})");
        if most_extra > 0.0 {
            let extra = self.summed("extra_actions");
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
