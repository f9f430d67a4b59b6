//! The baseline for battles: a table written for `games/wyrmhold.toml` alone, in ordinary loops on one thread.

use itertools::{Itertools, iproduct};
use std::io;

pub const ITEMS: &str = include_str!("../games/wyrmhold.csv");
pub const ROSTER_HEADER: &str = "name,player_level,player_hp,player_mp,player_atk,player_dfn,hp,atk,dfn,dodge,frail,ward,wakeful,knits,breathes,fire";

#[derive(Clone, Copy, Default)]
struct Gear {
    cost: usize,
    atk: usize,
    dfn: usize,
}

#[derive(Clone, Copy, serde::Deserialize)]
struct Fight {
    player_level: usize,
    player_hp: usize,
    player_mp: usize,
    player_atk: usize,
    player_dfn: usize,
    hp: usize,
    atk: usize,
    dfn: usize,
    dodge: f64,
    frail: f64,
    ward: f64,
    wakeful: f64,
    knits: f64,
    breathes: f64,
    fire: usize,
}

type Odds = Vec<(usize, f64)>;

fn roll(low: usize, high: usize, odds: f64) -> impl Iterator<Item = (usize, f64)> {
    (low..=high).map(move |value| (value, odds / (high - low + 1) as f64))
}

fn merged(outcomes: impl Iterator<Item = (usize, f64)>) -> Odds {
    outcomes
        .filter(|(_, odds)| *odds > 0.0)
        .into_grouping_map()
        .sum()
        .into_iter()
        .sorted_by_key(|(value, _)| *value)
        .collect()
}

/// `has_small_spells` is false for a fight in which Mend, Spark and Lull are banned.
fn chance(fight: Fight, gear: Gear, most_herbs: usize, has_small_spells: bool) -> f64 {
    let (atk, full, boss_full) = (fight.player_atk + gear.atk, fight.player_hp, fight.hp);
    let (ours, theirs) = (
        atk.saturating_sub(fight.dfn / 2).max(2),
        fight.atk.saturating_sub((fight.player_dfn + gear.dfn) / 2).max(4),
    );
    let (lands, crits) = (1.0 - fight.dodge / 64.0, fight.frail / 32.0);
    let attack = merged(roll(0, 0, 1.0 - lands).chain(roll(atk / 2, atk, lands * crits)).chain(roll(
        ours / 4,
        ours / 2,
        lands * (1.0 - crits),
    )));
    let spark = merged(roll(0, 0, fight.ward / 16.0).chain(roll(4, 11, 1.0 - fight.ward / 16.0)));
    let blow = merged(roll(fight.fire, fight.fire + 7, fight.breathes).chain(roll(
        theirs / 4,
        theirs / 2,
        1.0 - fight.breathes,
    )));
    let knows = |level| has_small_spells && fight.player_level >= level;
    let (sleeps, mp_step) = (if knows(7) { 2 } else { 1 }, if has_small_spells { 2 } else { 10 });
    let has_circles = sleeps > 1 || fight.knits > 0.0;

    // By herbs, mp, whether the boss sleeps, the player's hp and the boss's: the chance at each side's turn.
    let mps = fight.player_mp / mp_step + 1;
    let row = |herbs: usize, mp: usize, asleep: usize, hp: usize| {
        (((herbs * mps + mp / mp_step) * sleeps + asleep) * (full + 1) + hp) * (boss_full + 1)
    };
    let mut our_turn = vec![0.0; row(most_herbs + 1, 0, 0, 0)];
    let mut their_turn = our_turn.clone();
    for (herbs, mp, hp) in iproduct!(0..=most_herbs, (0..=fight.player_mp).step_by(mp_step), 1..=full) {
        loop {
            let mut most_moved = 0.0_f64;
            for boss in 1..=boss_full {
                let awake = row(herbs, mp, 0, hp);
                let mut value = 0.0;
                for &(damage, odds) in blow.iter().take_while(|(damage, _)| *damage < hp) {
                    value += odds * our_turn[row(herbs, mp, 0, hp - damage) + boss];
                }
                if fight.knits > 0.0 && 4 * boss <= boss_full {
                    let knitted: f64 =
                        (18..=25).map(|heal| our_turn[awake + (boss + heal).min(boss_full)] / 8.0).sum();
                    value = fight.knits * knitted + (1.0 - fight.knits) * value;
                }
                for asleep in 0..sleeps {
                    let here = row(herbs, mp, asleep, hp) + boss;
                    their_turn[here] = if asleep == 0 { value } else { (value + 2.0 * our_turn[here]) / 3.0 };
                    let hurt = |damages: &Odds, mp| {
                        let row = row(herbs, mp, asleep, hp);
                        damages
                            .iter()
                            .map(|&(damage, odds)| {
                                odds * if damage >= boss { 1.0 } else { their_turn[row + boss - damage] }
                            })
                            .sum::<f64>()
                    };
                    let heal = |low: usize, high: usize, herbs, mp| {
                        let values = (low..=high)
                            .map(|heal| their_turn[row(herbs, mp, asleep, (hp + heal).min(full)) + boss]);
                        values.sum::<f64>() / (high - low + 1) as f64
                    };
                    let mut best = hurt(&attack, mp);
                    if herbs > 0 {
                        best = best.max(heal(22, 29, herbs - 1, mp));
                    }
                    if knows(3) && mp >= 4 {
                        best = best.max(heal(11, 18, herbs, mp - 4));
                    }
                    if knows(4) && mp >= 2 {
                        best = best.max(hurt(&spark, mp - 2));
                    }
                    if knows(7) && mp >= 2 && asleep == 0 {
                        let [fails, works] =
                            [0, 1].map(|asleep| their_turn[row(herbs, mp - 2, asleep, hp) + boss]);
                        best = best.max(works + (fails - works) * fight.wakeful / 16.0);
                    }
                    if fight.player_level >= 17 && mp >= 10 {
                        best = best.max(heal(84, 99, herbs, mp - 10));
                    }
                    most_moved = most_moved.max(best - our_turn[here]);
                    our_turn[here] = best;
                }
            }
            if !has_circles || most_moved < 1e-12 {
                break;
            }
        }
    }
    our_turn[row(most_herbs, fight.player_mp, 0, full) + boss_full]
}

fn first_fight(roster: &str) -> io::Result<Fight> {
    Ok(csv::Reader::from_path(roster)?.deserialize().next().expect("the roster has a boss")?)
}

fn six_places(chance: f64) -> f64 {
    (chance * 1e6).round() / 1e6
}

/// The chance with six herbs, no gear and no small spells.
pub fn print_chance(roster: &str) -> io::Result<()> {
    println!("{}", six_places(chance(first_fight(roster)?, Gear::default(), 6, false)));
    Ok(())
}

/// Solves the loadouts in order of cost until one wins.
pub fn print_cheapest_win(roster: &str) -> io::Result<()> {
    let items: Vec<(String, String, usize, usize, usize)> =
        csv::Reader::from_reader(ITEMS.as_bytes()).deserialize().try_collect()?;
    let slots = items.chunk_by(|a, b| a.0 == b.0).map(|slot| {
        slot.iter().map(|&(_, _, cost, atk, dfn)| Gear { cost, atk, dfn }).chain([Gear::default()])
    });
    let add = |a: Gear, b: Gear| Gear { cost: a.cost + b.cost, atk: a.atk + b.atk, dfn: a.dfn + b.dfn };
    let outfits = slots.multi_cartesian_product().map(|pieces| pieces.into_iter().fold(Gear::default(), add));
    let kits = iproduct!(outfits, 0..=6).map(|(gear, herbs)| (gear.cost + 25 * herbs, gear, herbs));
    let fight = first_fight(roster)?;
    let mut chances = kits
        .sorted_by_key(|(cost, ..)| *cost)
        .map(|(cost, gear, herbs)| (cost, chance(fight, gear, herbs, true)));
    let (cost, chance) = chances.find(|(_, chance)| chance + 1e-9 >= 0.9).expect("some loadout wins");
    println!("{cost},{}", six_places(chance));
    Ok(())
}
