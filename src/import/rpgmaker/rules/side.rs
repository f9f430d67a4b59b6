//! What a formula says to read some fighters' stats.
//!
//! A term is written only if one of them, their gear or a state that they can be in has a value for it. A
//! counter is kept only if something causes it and something feels it.

use super::test::Test;
use crate::import::rpgmaker::data::{DEATH, State};
use crate::import::rpgmaker::fighter::Fighter;
use crate::import::rpgmaker::project::Project;
use crate::import::rpgmaker::shop::{Item, Slot};
use crate::import::rpgmaker::stats::{PARAMS, Stats, param_limits, slot_rate};
use itertools::Itertools;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

/// The restriction of one who cannot move. Those below it are kinds of confusion.
pub const CANNOT_MOVE: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counter {
    Mp,
    Tp,
    State(usize),
    /// The stages of a buff or a debuff, by its parameter's id.
    Up(usize),
    Down(usize),
}

/// Each with whether it is the party's.
pub type Counters = BTreeSet<(bool, Counter)>;

/// What one pass over the rules has come across.
#[derive(Default)]
pub struct Tally {
    pub caused: Counters,
    pub felt: Counters,
    /// The stats that the party's sheets, or the enemies', must give.
    pub stats: BTreeSet<(bool, String)>,
    /// By the skill's name, why its damage formula cannot be read.
    pub unread: BTreeMap<String, String>,
}

pub struct Context<'a> {
    pub project: &'a Project,
    pub items: &'a [Item],
    pub states: BTreeMap<usize, (&'a State, Stats)>,
    /// In place of the basic attack's.
    pub formula: Option<&'a str>,
    /// `None` in the first pass, which keeps every counter.
    pub kept: Option<Counters>,
    pub tally: RefCell<Tally>,
}

/// Some fighters, any of whom may be a formula's `a` or `b`.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub context: &'a Context<'a>,
    pub letter: &'static str,
    /// Actors come first.
    pub fighters: &'a [&'a Fighter],
}

/// To the six places that a sheet can hold.
pub fn number(value: f64) -> String {
    ((value * 1e6).round() / 1e6).to_string()
}

impl<'a> Side<'a> {
    pub fn called(self, letter: &'static str) -> Self {
        Self { letter, ..self }
    }

    pub fn project(self) -> &'a Project {
        self.context.project
    }

    /// `true` for the party, and `false` for the enemies.
    pub fn teams(self) -> impl Iterator<Item = bool> {
        [self.fighters.first(), self.fighters.last()].into_iter().flatten().map(|one| one.is_actor).dedup()
    }

    pub fn is_party(self) -> bool {
        self.teams().all(|is_party| is_party)
    }

    pub fn read(self, name: &str) -> String {
        self.context.tally.borrow_mut().stats.extend(self.teams().map(|team| (team, name.into())));
        self.scratch(name)
    }

    /// A counter that starts at 0, so is in no sheet.
    pub fn scratch(self, name: &str) -> String {
        format!("{}.{name}", self.letter)
    }

    pub fn keeps(self, counter: Counter) -> bool {
        self.context.kept.as_ref().is_none_or(|kept| self.teams().any(|team| kept.contains(&(team, counter))))
    }

    /// A counter's name, if it is kept, for one who is about to raise it.
    pub fn cause(self, counter: Counter) -> Option<String> {
        self.context.tally.borrow_mut().caused.extend(self.teams().map(|team| (team, counter)));
        self.peek(counter)
    }

    /// The same, for one whose value depends on it.
    pub fn feel(self, counter: Counter) -> Option<String> {
        self.context.tally.borrow_mut().felt.extend(self.teams().map(|team| (team, counter)));
        self.peek(counter)
    }

    /// The same, for upkeep, which is no reason to keep it.
    pub fn peek(self, counter: Counter) -> Option<String> {
        self.keeps(counter).then(|| match counter {
            Counter::Mp => self.read("mp"),
            Counter::Tp => self.scratch("tp"),
            Counter::State(id) => self.scratch(&format!("state_{}", self.project().state_label(id))),
            Counter::Up(param) => self.scratch(&format!("{}_up", PARAMS[param])),
            Counter::Down(param) => self.scratch(&format!("{}_down", PARAMS[param])),
        })
    }

    /// Those that they can be in.
    pub fn states(self) -> impl Iterator<Item = (usize, &'a State, &'a Stats)> {
        let all = self.context.states.iter().map(|(id, (state, stats))| (*id, *state, stats));
        all.filter(move |(id, ..)| self.keeps(Counter::State(*id)))
    }

    pub fn is_in_state(self, id: usize) -> Test {
        match self.context.states.contains_key(&id) {
            true => self.feel(Counter::State(id)).map_or(Test::Never, Test::If),
            false if id == DEATH => Test::If(format!("{}.hp == 0", self.letter)),
            false => Test::Never,
        }
    }

    pub fn is_restricted(self, kinds: std::ops::RangeInclusive<u8>) -> Test {
        let states = self.states().filter(|(_, state, _)| kinds.contains(&state.restriction));
        Test::any(states.map(|(id, ..)| self.is_in_state(id)).collect_vec())
    }

    pub fn can_move(self) -> Test {
        !self.is_restricted(CANNOT_MOVE..=CANNOT_MOVE)
    }

    pub fn is_immortal(self) -> Test {
        self.has(&format!("resists_{}", self.project().state_label(DEATH)))
    }

    fn items(self) -> impl Iterator<Item = &'a Item> {
        let actors = move || self.fighters.iter().take_while(|one| one.is_actor);
        let can_take =
            move |item: &&Item| actors().any(|one| item.wearers.is_empty() || item.wearers.contains(&one.id));
        self.context.items.iter().filter(can_take)
    }

    /// Their own stats, their items' and their states'.
    fn sources(self) -> impl Iterator<Item = &'a Stats> {
        let (own, items) = (self.fighters.iter().map(|one| &one.stats), self.items().map(|item| &item.stats));
        own.chain(items).chain(self.states().map(|(.., stats)| stats))
    }

    /// The ids in any traits of that code that they can have.
    pub fn ids(self, code: u32) -> BTreeSet<usize> {
        self.sources().flat_map(|stats| stats.ids(code)).collect()
    }

    /// The least and the most that a stat or a parameter can come to, before rates.
    pub fn range(self, name: &str) -> (f64, f64) {
        let own =
            self.fighters.iter().flat_map(|one| (1..=one.levels.len()).map(|level| one.value(name, level)));
        let (mut least, mut most) = own.minmax().into_option().unwrap_or_default();
        let slots = self.items().map(|item| (item.slot, item.stats.sum(name))).into_group_map();
        for values in slots.into_values().chain(self.states().map(|(.., stats)| vec![stats.sum(name)])) {
            least += values.iter().copied().fold(0.0, f64::min);
            most += values.iter().copied().fold(0.0, f64::max);
        }
        (least, most)
    }

    /// The stat from the sheets if any has it, and each state that adds to it.
    fn terms(self, name: &str) -> (Option<String>, Vec<(Test, f64)>) {
        let own = self.fighters.iter().map(|one| &one.stats);
        let is_given = own.chain(self.items().map(|item| &item.stats)).any(|stats| stats.sum(name) != 0.0);
        let states =
            self.states().map(|(id, _, stats)| (id, stats.sum(name))).filter(|(_, value)| *value != 0.0);
        (is_given.then(|| self.read(name)), states.map(|(id, value)| (self.is_in_state(id), value)).collect())
    }

    /// A sum of traits, fit to stand beside `*`. `None` if it is always 0.
    pub fn sum(self, name: &str) -> Option<String> {
        let (given, states) = self.terms(name);
        let terms =
            given.into_iter().chain(states.iter().map(|(is_on, value)| is_on.choose(&number(*value), "0")));
        match &terms.collect_vec()[..] {
            [] => None,
            [one] => Some(one.clone()),
            terms => Some(format!("({})", terms.join(" + "))),
        }
    }

    pub fn sum_or_zero(self, name: &str) -> String {
        self.sum(name).unwrap_or("0".into())
    }

    pub fn has(self, name: &str) -> Test {
        if self.fighters.iter().all(|one| one.stats.sum(name) > 0.0) {
            return Test::Always;
        }
        let (given, states) = self.terms(name);
        Test::any(given.map(Test::If).into_iter().chain(states.into_iter().map(|(is_on, _)| is_on)))
    }

    /// A product of traits. `None` if it is always 1.
    pub fn rate(self, name: &str) -> Option<String> {
        let is_given = self.fighters.iter().any(|one| one.stats.rate(name) != 1.0)
            || self.items().any(|item| item.stats.sum(name) != 0.0);
        let mut factors = Vec::from_iter(is_given.then(|| self.read(name)));
        for (slot, mut items) in &self.items().chunk_by(|item| item.slot) {
            let Slot::Worn(slot) = slot else { continue };
            let part = slot_rate(name, slot);
            factors.extend(
                items.any(|item| item.stats.sum(&part) != 0.0).then(|| format!("(1 + {})", self.read(&part))),
            );
        }
        for (id, _, stats) in self.states().filter(|(.., stats)| stats.rate(name) != 1.0) {
            factors.push(self.is_in_state(id).choose(&number(stats.rate(name)), "1"));
        }
        (!factors.is_empty()).then(|| factors.join(" * "))
    }

    /// A parameter by its id, as it is now.
    pub fn param(self, id: usize) -> String {
        let name = PARAMS[id];
        if let Some(pool) = ["hp", "mp"].get(id) {
            return format!("start({})", self.read(pool));
        }
        let buff = match (self.feel(Counter::Up(id)), self.feel(Counter::Down(id))) {
            (Some(up), Some(down)) => Some(format!("(1 + ({up} - {down}) / 4)")),
            (Some(up), None) => Some(format!("(1 + {up} / 4)")),
            (None, Some(down)) => Some(format!("(1 - {down} / 4)")),
            (None, None) => None,
        };
        let rates = self.rate(&format!("{name}_rate")).into_iter().chain(buff).collect_vec();
        let (value, (least, most)) = (self.read(name), self.range(name));
        let (floor, ceiling) = param_limits(self.project(), name, true);
        let value = std::iter::once(&value).chain(&rates).join(" * ");
        let held = match ceiling.is_finite() && (most > ceiling || !rates.is_empty()) {
            true => format!("clamp({value}, {floor}, {ceiling})"),
            false if least < floor => format!("max({floor}, {value})"),
            false => value,
        };
        if rates.is_empty() { held } else { format!("round({held})") }
    }

    /// `hp`, `mp` or `tp`, and the most that it can be.
    pub fn pool(self, name: &str) -> (String, String) {
        match name {
            "tp" => (self.feel(Counter::Tp).unwrap_or("0".into()), "100".into()),
            _ => {
                if name == "mp" {
                    self.feel(Counter::Mp);
                }
                (self.read(name), format!("start({})", self.read(name)))
            }
        }
    }

    pub fn share(self, name: &str) -> String {
        let (now, most) = self.pool(name);
        if name == "mp" { format!("({now} / max(1, {most}))") } else { format!("({now} / {most})") }
    }
}
