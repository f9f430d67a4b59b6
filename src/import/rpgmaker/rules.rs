//! The duel's rules: both sides trade the basic attack.

use super::data::{Project, Skill};
use super::foes::Foe;
use super::hero::Hero;
use super::side::Side;
use super::strike::{Strike, targets};
use super::test::Test;
use crate::error::{Result, bail};
use crate::formula::{Formula, Party, Purpose};
use crate::limits;
use itertools::Itertools;
use std::collections::BTreeSet;

pub struct Rules {
    pub hit: String,
    pub boss_hit: String,
    pub strikes: Option<String>,
    pub first: String,
    pub on_start: Option<String>,
    pub allow: Vec<String>,
    /// The stats that these read of each side.
    pub hero_reads: BTreeSet<String>,
    pub foe_reads: BTreeSet<String>,
}

fn hit(strike: Strike, by_hand: Option<&str>) -> Result<String> {
    let Strike { a, skill, .. } = strike;
    let mut lines = strike.blow(strike.attack_power(by_hand)?);
    let mut lands = a.may_use(skill);
    if skill.mp_cost > 0 {
        lands = lands.and(Test::If(format!("{} >= {}", a.param("mmp"), a.mp_cost(skill))));
    }
    lines.push(lands.and(strike.lands()).choose(&strike.dealt(), "0"));
    Ok(lines.join("\n"))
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
        let player = |party| Side::of_hero(project, party, hero);
        let enemy = |party| Side::of_foes(project, party, foes);
        let boss_strike = Strike { a: enemy("a"), b: player("b"), skill: skills[1] };
        let strike = Strike { a: player("a"), b: enemy("b"), skill: skills[0] };
        let (hit, boss_hit) = (hit(strike, by_hand)?, hit(boss_strike, by_hand)?);
        let on_start = player("a").cap("hp");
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
        let max_hp = on_start.as_ref().map(|_| player("a").param("mhp"));
        formulas.extend(max_hp.iter().map(|text| (text, Purpose::Hit, true)));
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
        Ok(Self { hit, boss_hit, strikes, first, on_start, allow, hero_reads, foe_reads })
    }
}
