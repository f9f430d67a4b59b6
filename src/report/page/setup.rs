//! What the page's scripts know of the game before any answer. `types.js` has the shapes.

use crate::error::Result;
use crate::formula::Whose;
use crate::game::{
    ARMOR, Area, Axis, DAMAGE, Enemy, Grid, HP, LEVEL, Member, Range, Side, Stat, Stats, Tactic, names_read,
};
use crate::limits;
use crate::report::data::PlayerAxis;
use crate::report::{Scope, Subject};
use crate::search::Catalog;
use crate::words::counted;
use itertools::Itertools;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};

/// `bosses` for `boss`.
pub fn plural(noun: &str) -> String {
    counted(2, noun)[2..].into()
}

pub fn strides(range: &Range) -> Value {
    range.strides(0..range.len()).map(|stride| json!([stride.first, stride.step, stride.count])).collect()
}

fn values(axis: &Axis) -> Vec<String> {
    (0..axis.len()).map(|index| axis.value(index).to_string()).collect()
}

/// The boss that is no roster's: two thirds of the way up hp and damage, and else in the middle, as the charts are.
pub fn first_boss(subject: &Subject, grid: &Grid) -> Result<Enemy> {
    let mut enemy = subject.unnamed_boss(grid.hp.value((grid.hp.len() - 1) * 2 / 3))?;
    for (name, axis) in &grid.stats {
        let last = axis.len() - 1;
        enemy.stats.set(name.as_str(), axis.value(if name == DAMAGE { last * 2 / 3 } else { last / 2 }));
    }
    Ok(enemy)
}

pub fn flags(subject: &Subject, scope: Scope) -> Vec<Value> {
    let flags = subject.origin.flags.iter().filter(|flag| flag.scope == scope);
    flags.map(|flag| json!([flag.name, flag.value])).collect()
}

/// Those that choose the bosses that are judged.
pub fn choice_flags(subject: &Subject) -> Vec<Value> {
    flags(subject, if subject.roster.is_some() { Scope::Choice } else { Scope::Ranges })
}

/// Those that sweep the ranges. Beside a roster they are spelt out, as the report may have made them up.
pub fn range_flags(subject: &Subject) -> Vec<Value> {
    if subject.roster.is_none() {
        return flags(subject, Scope::Ranges);
    }
    let written = |range: &Range, number: fn(i64) -> Stat| {
        let mut strides = range.strides(0..range.len()).map(|stride| match stride.count {
            1 => number(stride.first).to_string(),
            _ => format!("{}..{}:{}", number(stride.first), number(stride.last()), number(stride.step)),
        });
        strides.join(",")
    };
    let grid = &subject.ranges.grid;
    let stats = subject.boss_stats().into_iter().map(|name| {
        let range = match &grid.stats[name] {
            Axis::Numbers(range) => written(range, Stat::of_micros),
            listed => values(listed).join(","),
        };
        if [DAMAGE, ARMOR].contains(&name) {
            json!([name, range])
        } else {
            json!(["boss-stat", format!("{name}={range}")])
        }
    });
    let hp = grid
        .hp
        .strides(0..grid.hp.len())
        .map(|run| format!("{}..{}:{}", run.first, run.last(), run.step.max(1)));
    [json!([HP, hp.format(",").to_string()])].into_iter().chain(stats).collect()
}

/// A missing stage is not 0: a boss with none meets the whole shop, and an item with none is always on sale.
fn written_stats(subject: &Subject, stats: &Stats, names: &[&str]) -> Vec<String> {
    let stage = subject.solver.game.rules.stage.as_deref();
    let written = |name: &&str| match stats.given(name) {
        None if stage == Some(name) => String::new(),
        _ => stats.get(name).to_string(),
    };
    names.iter().map(written).collect()
}

/// A party's are given member by member instead.
fn lone_player_stats(subject: &Subject) -> Vec<&str> {
    if subject.solver.game.has_party() { Vec::new() } else { subject.player_stats() }
}

/// Hp, the level, and whatever else any member has.
fn member_stats(subject: &Subject) -> Vec<&str> {
    let (game, mut names) = (&subject.solver.game, subject.player_stats());
    let is_given =
        |name: &str| game.members_stats().chain([&game.player]).any(|stats| stats.given(name).is_some());
    names.retain(|name| *name == HP || is_given(name));
    names.splice(1..1, (!game.levels.is_empty()).then_some(LEVEL));
    names
}

fn party(subject: &Subject) -> Vec<Value> {
    let (game, names) = (&subject.solver.game, member_stats(subject));
    let gear = game.starting_gear();
    let member = |(place, member): (usize, &Member)| {
        let mut alone = game.clone();
        alone.party.chosen = vec![member.name.clone()];
        let stats_at = |level| {
            let hero = alone.heroes(&[], &Stats::default(), level).ok()?.pop()?;
            Some(names.iter().map(|name| hero.stats.get(name).to_string()).collect_vec())
        };
        let by_level: BTreeMap<_, _> =
            game.levels.numbers().filter_map(|level| Some((level, stats_at(Some(level))?))).collect();
        let mut stats = stats_at(None).unwrap_or_default();
        for (index, stat) in stats.iter_mut().enumerate() {
            if !by_level.values().map(|stats| &stats[index]).all_equal() {
                stat.clear();
            }
        }
        let gear = gear.iter().filter(|owned| owned.owner == place).map(|owned| &owned.item).collect_vec();
        json!({ "name": member.name, "stats": stats, "byLevel": by_level, "gear": gear })
    };
    game.party.members.iter().enumerate().map(member).collect()
}

fn fight(subject: &Subject, name: &str, enemy: &Enemy) -> Result<Value> {
    let (game, player_stats) = (&subject.solver.game, lone_player_stats(subject));
    let player = game.player_with(&enemy.player, None)?;
    let boss =
        [enemy.hp.to_string()].into_iter().chain(written_stats(subject, &enemy.stats, &subject.boss_stats()));
    let mut fight = json!({
        "name": name,
        "boss": boss.collect_vec(),
        "player": player_stats.iter().map(|name| player.get(name).to_string()).collect_vec(),
        "own": player_stats.iter().filter(|name| enemy.player.given(name).is_some()).collect_vec(),
    });
    if !enemy.left_out.is_empty() {
        fight["leftOut"] = enemy.left_out.as_str().into();
    }
    if game.has_party() {
        let members = game.fighting_members(&enemy.party)?.into_iter();
        fight["party"] = members.map(|place| game.party.members[place].name.as_str()).collect();
    }
    if !game.levels.is_empty() && (!game.levels.is_open() || enemy.player.given(LEVEL).is_some()) {
        fight[LEVEL] = player.get(LEVEL).to_string().into();
    }
    if enemy.is_encounter() {
        let waves = enemy.foes.iter().zip(&enemy.made_of).chunk_by(|(foe, _)| foe.wave);
        fight["waves"] =
            waves.into_iter().map(|(_, wave)| wave.map(|(_, name)| name.as_str()).collect_vec()).collect();
    } else if let [foe] = &enemy.made_of[..] {
        fight["foe"] = foe.as_str().into();
    }
    Ok(fight)
}

/// The single bosses that the listed encounters are made of.
fn foes(subject: &Subject) -> Result<Vec<Value>> {
    let Some(cast) = subject.judged().roster.as_ref().and_then(|roster| roster.cast.as_ref()) else {
        return Ok(Vec::new());
    };
    let met: HashSet<_> = subject.listed_enemies().iter().flat_map(|enemy| &enemy.made_of).collect();
    let named = cast.distinct_names().into_iter().zip(&cast.enemies);
    named.filter(|(name, _)| met.contains(name)).map(|(name, foe)| fight(subject, &name, foe)).collect()
}

fn axis(subject: &Subject, axis: &PlayerAxis) -> Value {
    let (game, is_of_levels) = (&subject.solver.game, axis.is_of_levels(subject));
    let values = axis.values.iter().map(Stat::to_string).collect_vec();
    let (mut gives, mut stats) =
        (vec![axis.stat.as_str()], values.iter().map(|value| vec![value.clone()]).collect_vec());
    let mut usual = Some(game.player.get(&axis.stat).to_string());
    if is_of_levels {
        gives = lone_player_stats(subject);
        gives.retain(|name| !game.levels.players().map(|player| player.get(name)).all_equal());
        stats = game
            .levels
            .players()
            .map(|player| gives.iter().map(|name| player.get(name).to_string()).collect())
            .collect();
        usual = subject.common_level().map(Stat::to_string);
    }
    json!({ "stat": axis.stat, "isOfLevels": is_of_levels, "values": values, "usual": usual, "gives": gives, "stats": stats })
}

/// The stats that an item may give: those that the rules read, less counters that nothing is sold for, and its stage.
fn item_stats(subject: &Subject) -> Vec<&str> {
    let game = &subject.solver.game;
    let (sold, mut names) = (game.shop.stat_names(), subject.player_stats());
    names.retain(|name| !game.rules.is_battle() || sold.contains(name));
    names.extend(game.rules.stage.as_deref());
    names.into_iter().unique().collect()
}

/// The boss's stats that only the budget reads, and the one that simply is the budget.
fn budget_stats(subject: &Subject) -> (Vec<&str>, Option<&str>) {
    let rules = &subject.solver.game.rules;
    let (fought, mut own) = (names_read(rules.fight(), Side::Boss), subject.boss_stats());
    let Some(budget) = &rules.budget else { return (Vec::new(), None) };
    let is_read = |name: &str| budget.reads().iter().any(|read| read.whose == Whose::B && read.name == name);
    own.retain(|name| is_read(name) && !fought.contains(name) && rules.stage.as_deref() != Some(name));
    let whole =
        own.iter().copied().find(|name| budget.text().trim().eq_ignore_ascii_case(&format!("b.{name}")));
    (own, whole)
}

/// `grid` has the values that the sliders run over, if they have answers.
pub fn of(subject: &Subject, grid: Option<&Grid>, identity: &str) -> Result<Value> {
    let (game, item_stats) = (&subject.solver.game, item_stats(subject));
    let items = game.shop.slots.iter().flat_map(|slot| slot.items.iter().map(move |item| (slot, item)));
    let items = items.take(limits::PAGE_ROWS).map(|(slot, item)| {
        let stats = written_stats(subject, &item.stats, &item_stats);
        json!({ "name": item.name, "slot": slot.name, "cost": item.cost.to_string(), "stats": stats, "isRequired": item.required, "wearers": item.wearers })
    });
    let slots = game
        .shop
        .slots
        .iter()
        .map(|slot| json!({ "name": slot.name, "max": slot.max, "repeats": slot.repeat, "isShared": slot.is_shared }));
    let stages = game.shop.items().filter_map(|item| item.stats.given(game.rules.stage.as_ref()?));
    let roster =
        subject.names.iter().zip(subject.listed_enemies()).map(|(name, enemy)| fight(subject, name, enemy));
    let axes = grid.iter().flat_map(|grid| &grid.stats).map(|(name, axis)| json!([name, values(axis)]));
    let potions = subject.origin.has_potions.then(|| {
        let table = game.potions.table.iter().map(ToString::to_string).collect_vec();
        json!({ "colors": game.potions.colors, "table": table, "minimize": game.potions.minimize })
    });
    let (budget_only, budget_stat) = budget_stats(subject);
    let tactics = game.rules.battle.tactics.as_ref().map(|rows| rows.iter().map(Tactic::cells).collect_vec());
    let area = |area: &Area| {
        [
            area.name.clone(),
            area.wild.clone(),
            area.fights.to_string(),
            area.gold.to_string(),
            area.boss.clone(),
        ]
    };
    let route = game
        .route
        .as_ref()
        .filter(|_| subject.has_route())
        .map(|route| route.areas.iter().map(area).collect_vec());
    let catalog = Catalog::new(game);
    let mut setup = json!({
        "identity": identity,
        "unit": game.cost_unit,
        "flags": { "game": flags(subject, Scope::Game), "roster": flags(subject, Scope::Roster), "choice": choice_flags(subject) },
        "warnings": subject.origin.warnings,
        "bossStats": ([HP].into_iter().chain(subject.boss_stats()).collect_vec()),
        "playerStats": lone_player_stats(subject),
        "itemStats": item_stats,
        "stage": game.rules.stage,
        "lastStage": stages.max().unwrap_or(Stat::ZERO).to_string(),
        "hasChance": subject.has_chance(),
        "hasMoves": game.rules.is_battle(),
        "hasLosses": !subject.is_costly(),
        "confidence": game.rules.confidence.to_string(),
        "budget": game.rules.budget.as_ref().map(|budget| budget.text().trim()),
        "budgetStat": budget_stat,
        "budgetOnly": budget_only,
        "slots": slots.collect_vec(),
        "items": items.collect_vec(),
        "moves": game.rules.battle.moves.iter().filter(|one| !one.is_banned).map(|one| &one.name).collect_vec(),
        "shopSize": game.shop.items().count(),
        "first": fight(subject, "", &first_boss(subject, grid.unwrap_or(&subject.explored()))?)?,
        "roster": roster.collect::<Result<Vec<_>>>()?,
        "foes": foes(subject)?,
        "rosterSize": subject.names.len(),
        "playerAxes": subject.player_axes().iter().map(|one| axis(subject, one)).collect_vec(),
        "hp": grid.map_or(json!([]), |grid| strides(&grid.hp)),
        "axes": axes.collect_vec(),
        "potions": potions,
    });
    for (key, value) in [
        ("noun", json!({ "one": subject.noun(), "many": plural(subject.noun()) })),
        ("memberStats", json!(member_stats(subject))),
        ("party", json!(party(subject))),
        (
            "startingGear",
            json!((!game.starting_gear().is_empty()).then(|| catalog.name(&catalog.starting_gear()))),
        ),
        ("hasNeeds", json!(subject.has_needs())),
        ("margin", json!(game.rules.margin.to_string())),
        ("tactics", json!(tactics)),
        ("route", json!(route)),
    ] {
        setup[key] = value;
    }
    Ok(setup)
}
