//! The engine's basic attack as formulas.
//!
//! Each stat that a formula reads can slow the search, so a term is written only if someone on that
//! side of the fight has a value for it.

use super::data::{Project, Skill};
use super::foes::{Foe, param_limits};
use super::hero::Hero;
use super::script::{Battlers, translate};
use super::stats::{MULTIPLIED, PARAMS, SUMMED, Stats, element, slot_rate};
use crate::error::{Error, Result, bail, error};
use crate::formula::{Formula, Party, Purpose};
use crate::limits;
use itertools::Itertools;
use std::collections::BTreeSet;

const PHYSICAL: u8 = 1;
const MAGICAL: u8 = 2;
const HP_DAMAGE: u8 = 1;
pub const HP_DRAIN: u8 = 5;
/// What an actor with no weapon attacks with.
const BARE_HANDS: usize = 1;
/// Actions past this many in a turn no longer delay it.
const MOST_SPEED_ROLLS: usize = 20;

pub struct Rules {
    pub hit: String,
    pub boss_hit: String,
    pub strikes: Option<String>,
    pub first: String,
    pub allow: Vec<String>,
    /// The stats that these read of each side.
    pub hero_reads: BTreeSet<String>,
    pub foe_reads: BTreeSet<String>,
}

/// The hero or the enemies, as a formula's `a` or `b`.
#[derive(Clone, Copy)]
struct Side<'a> {
    project: &'a Project,
    party: &'static str,
    /// `None` for the enemies.
    hero: Option<&'a Hero>,
    foes: &'a [Foe],
}

impl<'a> Side<'a> {
    /// The hero without items, or each enemy.
    fn fighters(self) -> Vec<&'a Stats> {
        self.hero.map_or_else(|| self.foes.iter().map(|foe| &foe.stats).collect(), |hero| vec![&hero.stats])
    }

    fn with_items(self) -> impl Iterator<Item = &'a Stats> {
        let items = self.hero.into_iter().flat_map(Hero::items).map(|item| &item.stats);
        self.fighters().into_iter().chain(items)
    }

    fn read(self, name: &str) -> String {
        format!("{}.{name}", self.party)
    }

    /// `None` if it is always 0.
    fn sum(self, name: &str) -> Option<String> {
        self.with_items().any(|stats| stats.sum(name) != 0.0).then(|| self.read(name))
    }

    /// `None` if it is always 1.
    fn rate(self, name: &str) -> Option<String> {
        let own = self.fighters().iter().any(|stats| stats.rate(name) != 1.0).then(|| self.read(name));
        let slots = self.hero.into_iter().flat_map(|hero| &hero.slots);
        let worn = slots.filter_map(|slot| self.sum(&slot_rate(name, slot.number)));
        let factors = own.into_iter().chain(worn.map(|change| format!("(1 + {change})"))).join(" * ");
        Some(factors).filter(|factors| !factors.is_empty())
    }

    fn param(self, name: &str) -> String {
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

    /// The speed of a turn, for that agility. With several actions, the slowest decides.
    fn speed(self, agility: &str, skill_bonus: i64) -> String {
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

struct Attack<'a> {
    a: Side<'a>,
    b: Side<'a>,
    skill: &'a Skill,
}

impl Attack<'_> {
    fn side(&self, party: &str) -> Side<'_> {
        if party == "a" { self.a } else { self.b }
    }

    /// The target's highest rate among the attack's elements, or `None` if that is always 1.
    fn element_rate(&self) -> Option<String> {
        let Self { a, b, .. } = *self;
        let rate = |id| b.rate(&format!("takes_{}", element(a.project, id)));
        if let Ok(id) = usize::try_from(self.skill.damage.element_id) {
            return rate(id);
        }
        let may_be_unarmed = a.hero.is_some_and(|hero| hero.stats.sum("armed") == 0.0);
        let mut ids: BTreeSet<_> = a.with_items().flat_map(|stats| stats.elements.iter().copied()).collect();
        ids.extend(may_be_unarmed.then_some(BARE_HANDS));
        ids.iter().find_map(|&id| rate(id))?;

        let (mut tests, mut rates) = (Vec::new(), Vec::new());
        for id in ids {
            let unarmed = (may_be_unarmed && id == BARE_HANDS).then(|| format!("not {}", a.read("armed")));
            let test =
                a.sum(&format!("deals_{}", element(a.project, id))).into_iter().chain(unarmed).join(" or ");
            rates.push(format!("if({test}, {}, 0)", rate(id).unwrap_or("1".into())));
            tests.push(test);
        }
        Some(format!("max(\n  {},\n  if({}, 0, 1))", rates.join(",\n  "), tests.join(" or ")))
    }

    /// The test of whether the attack lands, or `None` if it always does.
    fn lands(&self) -> Option<String> {
        let Self { a, b, skill } = *self;
        let success =
            (skill.success_rate != 100).then(|| (f64::from(skill.success_rate) / 100.0).to_string());
        let (aim, evasion) = match skill.hit_type {
            PHYSICAL => (Some(a.read("hit")), b.sum("eva")),
            MAGICAL => (None, b.sum("mev")),
            _ => (None, None),
        };
        let aim = success.into_iter().chain(aim).reduce(|success, aim| format!("{success} * {aim}"));
        let tests =
            [aim.map(|aim| format!("chance({aim})")), evasion.map(|odds| format!("not chance({odds})"))];
        tests.into_iter().flatten().reduce(|aim, evasion| format!("{aim} and {evasion}"))
    }

    fn hit(&self, by_hand: Option<&str>) -> Result<String> {
        let Self { a, b, skill } = *self;
        let place = format!("{}, skill {}", a.project.place("Skills"), skill.id);
        let flags = "as in --formula 'a.atk * 4 - b.def * 2'";
        if by_hand.is_none() && ![HP_DAMAGE, HP_DRAIN].contains(&skill.damage.kind) {
            return Err(
                error!("{place}: the basic attack does no hp damage; give a formula by hand").flags(flags)
            );
        }
        let script = by_hand.unwrap_or(&skill.damage.formula);
        let translation = translate(script, self).map_err(|cause| {
            let shown: String = script.chars().take(500).collect();
            let error = Error::new(
                cause.kind(),
                format!("cannot read the damage formula {shown:?}: {cause}; give a simpler one by hand"),
            );
            if by_hand.is_some() { error } else { error.at(&place) }.flags(flags)
        })?;

        let mut lines = translation.steps;
        lines.push(format!("power = max(0, {})", translation.result));
        let mut factors = vec!["power".to_string()];
        if let Some(rate) = self.element_rate() {
            lines.push(format!("element = {rate}"));
            factors.push("element".into());
        }
        factors.extend(match skill.hit_type {
            PHYSICAL => b.rate("pdr"),
            MAGICAL => b.rate("mdr"),
            _ => None,
        });
        if let Some(critical) = a.sum("cri").filter(|_| skill.damage.critical) {
            let guarded = b.sum("cev").map_or(String::new(), |evasion| format!(" * (1 - {evasion})"));
            factors.push(format!("if(chance({critical}{guarded}), 3, 1)"));
        }
        lines.push(format!("blow = {}", factors.join(" * ")));
        let mut dealt = "round(blow)".to_string();
        if skill.damage.variance > 0 {
            lines.push(format!("amp = floor(blow * {} / 100)", skill.damage.variance));
            // The engine rounds last, but adding whole numbers does not change how a value rounds.
            dealt += " - amp + roll(0, amp) + roll(0, amp)";
        }
        lines.push(self.lands().map_or(dealt.clone(), |lands| format!("if({lands}, {dealt}, 0)")));
        Ok(lines.join("\n"))
    }
}

impl Battlers for Attack<'_> {
    fn is_actor(&self, party: &str) -> bool {
        self.side(party).hero.is_some()
    }

    fn property(&self, party: &str, name: &str) -> Option<String> {
        let side = self.side(party);
        match name {
            _ if PARAMS.contains(&name) => Some(side.param(name)),
            _ if name == "level" || SUMMED.contains(&name) => Some(side.read(name)),
            _ if MULTIPLIED.contains(&name) => {
                Some(side.rate(name).map_or("1".into(), |rate| format!("({rate})")))
            }
            _ => None,
        }
    }
}

/// A skill for several random enemies picks the only one each time.
pub fn targets(skill: &Skill) -> f64 {
    if (4..=6).contains(&skill.scope) { f64::from(skill.scope - 2) } else { 1.0 }
}

/// One formula serves both sides, so where their skills differ it reads stats.
fn strikes(sides: [Side; 2], [own, theirs]: [&Skill; 2]) -> Option<String> {
    let has = |name| sides.iter().any(|side| side.sum(name).is_some());
    let mut formula =
        if own.repeats == theirs.repeats { own.repeats.to_string() } else { "a.repeats".into() };
    if has("extra_attacks") {
        formula = format!("floor({formula} + max(0, a.extra_attacks))");
    }
    if targets(own) != 1.0 || targets(theirs) != 1.0 {
        formula += " * a.targets";
    }
    if has("extra_actions") {
        formula += " * (1 + a.extra_actions)";
    }
    Some(formula).filter(|formula| formula != "1")
}

impl Rules {
    /// `skills` are the hero's attack and the enemies'. `by_hand` replaces their damage formulas.
    pub fn new(
        project: &Project,
        hero: &Hero,
        foes: &[Foe],
        skills: [&Skill; 2],
        by_hand: Option<&str>,
    ) -> Result<Self> {
        let player = |party| Side { project, party, hero: Some(hero), foes };
        let enemy = |party| Side { project, party, hero: None, foes };
        let hit = Attack { a: player("a"), b: enemy("b"), skill: skills[0] }.hit(by_hand)?;
        let boss_hit = Attack { a: enemy("a"), b: player("b"), skill: skills[1] }.hit(by_hand)?;
        let strikes = strikes([player("a"), enemy("a")], skills);
        // The engine sorts the party ahead of an enemy of the same speed.
        let first = format!(
            "agi = {}\n{} >= {}",
            player("a").param("agi"),
            player("a").speed("agi", i64::from(skills[0].speed) - i64::from(skills[1].speed)),
            enemy("b").speed("b.agi", 0)
        );
        let rule = |kind| format!("a.seals_slot{kind} == 0 or a.fills_slot{kind} == 0");
        let allow = hero.sealable.iter().map(rule).collect_vec();

        // Each formula, with whether its `a` is the hero.
        let mut formulas = vec![
            (&hit, Purpose::Hit, true),
            (&boss_hit, Purpose::Hit, false),
            (&first, Purpose::First, true),
        ];
        formulas
            .extend(strikes.iter().flat_map(|text| [true, false].map(|side| (text, Purpose::Strikes, side))));
        formulas.extend(allow.iter().map(|rule| (rule, Purpose::Allow, true)));
        let (mut hero_reads, mut foe_reads) = (BTreeSet::new(), BTreeSet::new());
        for (text, purpose, is_heros) in formulas {
            let formula = Formula::parse(text, purpose).map_err(|error| {
                error
                    .at(format!("the project's {} rule", purpose.name()))
                    .flags("--formula gives a simpler one")
            })?;
            for read in formula.reads() {
                let reads =
                    if (read.party == Party::A) == is_heros { &mut hero_reads } else { &mut foe_reads };
                reads.insert(read.name.clone());
            }
        }
        if hero_reads.union(&foe_reads).count() > limits::STATS {
            bail!(Limit:
                "the project's rules read more than the limit of {} stats; import a copy with fewer elements",
                limits::STATS
            );
        }
        Ok(Self { hit, boss_hit, strikes, first, allow, hero_reads, foe_reads })
    }
}
