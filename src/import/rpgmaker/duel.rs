//! The duel's rules: both sides trade the basic attack.

use super::data::Skill;
use super::foes::Foe;
use super::hero::Hero;
use super::project::Project;
use super::rules::Rules;
use super::side::Side;
use super::stats::Stats;
use super::strike::{Strike, targets};
use super::test::Test;
use crate::error::Result;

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

/// `skills` are the hero's attack and the enemies'. `by_hand` replaces their damage formulas.
pub fn rules(
    project: &Project,
    hero: &Hero,
    foes: &[Foe],
    skills: [&Skill; 2],
    by_hand: Option<&str>,
) -> Result<Rules> {
    let player = |party| Side::of_hero(project, party, hero);
    let enemy = |party| Side::of_foes(project, party, foes);
    let rules = Rules {
        hit: Some(hit(Strike { a: player("a"), b: enemy("b"), skill: skills[0] }, by_hand)?),
        boss_hit: Some(hit(Strike { a: enemy("a"), b: player("b"), skill: skills[1] }, by_hand)?),
        strikes: strikes([player("a"), enemy("a")], skills),
        // The engine sorts the party ahead of an enemy of the same speed.
        first: format!(
            "agi = {}\n{} >= {}",
            player("a").param("agi"),
            player("a").speed("agi", i64::from(skills[0].speed) - i64::from(skills[1].speed)),
            enemy("b").speed("b.agi", 0)
        ),
        on_start: player("a").cap("hp"),
        ..Rules::default()
    };
    rules.finish(hero)
}

/// Gives a fighter the stats that `strikes` reads of its attack.
pub fn arm(stats: &mut Stats, skill: &Skill) {
    stats.set("repeats", skill.repeats.into());
    stats.set("targets", targets(skill));
}
