//! One use of a skill on one target: whether it lands, and for how much.

use super::data::{Skill, damage};
use super::script::{Battlers, Translation, translate};
use super::side::Side;
use super::stats::{MULTIPLIED, PARAMS, SUMMED, element};
use super::test::Test;
use crate::error::{Error, Result, error};
use itertools::Itertools;
use std::collections::BTreeSet;

const PHYSICAL: u8 = 1;
const MAGICAL: u8 = 2;
/// What an actor with no weapon attacks with.
const BARE_HANDS: usize = 1;

#[derive(Clone, Copy)]
pub struct Strike<'a> {
    pub a: Side<'a>,
    pub b: Side<'a>,
    pub skill: &'a Skill,
}

impl Strike<'_> {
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
        let mut ids: BTreeSet<_> = a.with_states().flat_map(|stats| stats.elements.iter().copied()).collect();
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

    pub fn is_certain(&self) -> bool {
        ![PHYSICAL, MAGICAL].contains(&self.skill.hit_type)
    }

    /// An attack does hp damage once it is given a formula by hand, whatever its kind.
    fn heals(&self) -> bool {
        self.a.project.has_moves
            && [damage::HP_RECOVERY, damage::MP_RECOVERY].contains(&self.skill.damage.kind)
    }

    pub fn lands(&self) -> Test {
        let Self { a, b, skill } = *self;
        let success =
            (skill.success_rate != 100).then(|| (f64::from(skill.success_rate) / 100.0).to_string());
        let (aim, evasion) = match skill.hit_type {
            PHYSICAL => (Some(a.summed("hit")), b.sum("eva")),
            MAGICAL => (None, b.sum("mev")),
            _ => (None, None),
        };
        let aim = success.into_iter().chain(aim).reduce(|success, aim| format!("{success} * {aim}"));
        let tests =
            [aim.map(|aim| format!("chance({aim})")), evasion.map(|odds| format!("not chance({odds})"))];
        tests.into_iter().flatten().map(Test::If).fold(Test::Always, Test::and)
    }

    /// The basic attack's damage formula, or the one given in its place.
    pub fn attack_power(&self, by_hand: Option<&str>) -> Result<Translation> {
        let Self { a, skill, .. } = *self;
        let place = format!("{}, skill {}", a.project.place("Skills"), skill.id);
        let flags = "as in --formula 'a.atk * 4 - b.def * 2'";
        if by_hand.is_none() && ![damage::HP, damage::HP_DRAIN].contains(&skill.damage.kind) {
            return Err(
                error!("{place}: the basic attack does no hp damage; give a formula by hand").flags(flags)
            );
        }
        let script = by_hand.unwrap_or(&skill.damage.formula);
        translate(script, self).map_err(|cause| {
            let shown: String = script.chars().take(500).collect();
            let error = Error::new(
                cause.kind(),
                format!("cannot read the damage formula {shown:?}: {cause}; give a simpler one by hand"),
            );
            if by_hand.is_some() { error } else { error.at(&place) }.flags(flags)
        })
    }

    /// The steps that `dealt` reads.
    pub fn blow(&self, power: Translation) -> Vec<String> {
        let Self { a, b, skill } = *self;
        let mut lines = power.steps;
        lines.push(format!("power = max(0, {})", power.result));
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
        factors.extend(b.rate("rec").filter(|_| self.heals()));
        if let Some(critical) = a.sum("cri").filter(|_| skill.damage.critical) {
            let guarded = b.sum("cev").map_or(String::new(), |evasion| format!(" * (1 - {evasion})"));
            factors.push(format!("if(chance({critical}{guarded}), 3, 1)"));
        }
        lines.push(format!("blow = {}", factors.join(" * ")));
        if skill.damage.variance > 0 {
            lines.push(format!("amp = floor(blow * {} / 100)", skill.damage.variance));
        }
        lines
    }

    pub fn dealt(&self) -> String {
        let spread = if self.skill.damage.variance > 0 { " - amp + roll(0, amp) + roll(0, amp)" } else { "" };
        if self.heals() {
            // The engine rounds a negative number here, so a half heals less.
            return format!("ceil(blow - 0.5){spread}");
        }
        let guards = self.b.has("guards").and(!self.b.is_held());
        if guards != Test::Never {
            let halving = self.b.rate("grd").map_or("2".into(), |rate| format!("max(2 * {rate}, 0.001)"));
            return format!("round((blow{spread}) / {})", guards.choose(&halving, "1"));
        }
        // The engine rounds last, but adding whole numbers does not change how a value rounds.
        format!("round(blow){spread}")
    }
}

impl Battlers for Strike<'_> {
    fn is_actor(&self, party: &str) -> bool {
        self.side(party).hero.is_some()
    }

    fn pool(&self, party: &str, name: &str, is_share: bool) -> Option<String> {
        let side = self.side(party);
        side.project.has_moves.then(|| if is_share { side.share(name) } else { side.read(name) })
    }

    fn is_in_state(&self, party: &str, id: usize) -> Option<String> {
        self.a.project.has_moves.then(|| self.side(party).is_in_state(id).choose("1", "0"))
    }

    fn is_positive(&self, party: &str, name: &str) -> bool {
        self.side(party).is_positive(name)
    }

    fn property(&self, party: &str, name: &str) -> Option<String> {
        let side = self.side(party);
        match name {
            _ if PARAMS.contains(&name) => Some(side.param(name)),
            _ if name == "level" || SUMMED.contains(&name) => Some(side.summed(name)),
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
