//! The closed form and the staircase, held against plain loadouts and the replay.

use super::{reach::Ending, *};
use crate::game::{Boss, Decimal, Game, Range, Side, Stats, Stride};
use crate::loadout::tests::{Plain, cheapest, dearest, plain_loadouts, random_game};
use crate::loadout::{Catalog, Opening};
use fastrand::Rng;
use itertools::Itertools;

fn replayed(duel: Duel, boss_hp: i64) -> Ending {
    if duel.player_hp <= 0 {
        assert_eq!(duel.replay(boss_hp).count(), 0);
        return Ending { won: false, turns: 0, hp_left: 0, boss_hp_left: boss_hp };
    }
    let mut ending =
        Ending { won: false, turns: 0, hp_left: duel.player_hp, boss_hp_left: duel.opening.hp_left(boss_hp) };
    for blow in duel.replay(boss_hp) {
        match blow.by {
            Side::Player => (ending.turns, ending.boss_hp_left) = (ending.turns + 1, blow.hp_left),
            Side::Boss => ending.hp_left = blow.hp_left,
        }
    }
    Ending { won: ending.boss_hp_left == 0, ..ending }
}

/// The turns and hp left of a win, played turn by turn.
pub fn plain_win(game: &Game, player: Stats, plain: &Plain, boss: Boss) -> Option<(i64, i64)> {
    let after_potions = boss.hp - boss.hp * plain.percent.micros() / 100_000_000;
    let duel = Matchup::new(player, boss).duel(&game.rules, plain.bonus, Opening::NONE).unwrap();
    let ending = replayed(duel, after_potions.max(0));
    ending.won.then_some((ending.turns, ending.hp_left))
}

pub fn random_range(random: &mut Rng, least: i64, most: i64, longest: u64) -> Range {
    let parts = (0..random.usize(1..=2)).map(|_| Stride {
        first: random.i64(least..=most),
        step: random.i64(1..=2),
        count: random.u64(1..=longest),
    });
    Range::union(parts.collect()).unwrap()
}

#[test]
fn the_closed_form_matches_the_replay() {
    let sides = [Side::Player, Side::Boss];
    for (player_hp, hit, boss_hit, first, percent) in
        itertools::iproduct!(-1..9, 0..4, 0..4, sides, [0, 33, 100, 130])
    {
        let duel =
            Duel { player_hp, hit, boss_hit, first, opening: Opening::of_percent(Decimal::from(percent)) };
        let reach = Strikes::new(player_hp, boss_hit, first).exact_reach(hit, duel.opening);
        for boss_hp in 1..45 {
            let ending = duel.ending(boss_hp);
            assert_eq!(ending, replayed(duel, boss_hp), "{duel:?} {boss_hp}");
            assert_eq!(ending.won, reach.is_none_or(|reach| reach >= boss_hp.into()));
            if ending.won {
                let is_last_in_turns =
                    duel.ending(boss_hp + 1).turns > ending.turns || !duel.ending(boss_hp + 1).won;
                assert_eq!(duel.reach_in(ending.turns) == boss_hp, is_last_in_turns);
            }
        }
    }
}

#[test]
fn staircases_match_the_replay_of_every_loadout() {
    let mut random = Rng::with_seed(1);
    for round in 0..250 {
        let game = random_game(&mut random);
        let (solver, loadouts, catalog) =
            (Solver::new(&game).unwrap(), plain_loadouts(&game), Catalog::new(&game));
        let (mut staircase, cache) = (Staircase::default(), EnduranceCache::default());
        let hp = random_range(&mut random, 1, 40, 14);
        for _ in 0..5 {
            let player = Stats { hp: game.player.hp + i64::from(random.u8(..4) == 0), ..game.player };
            let matchup = Matchup { player, boss_damage: random.i64(3..6), boss_armor: random.i64(0..2) };
            let boss = |hp| Boss { hp, damage: matchup.boss_damage, armor: matchup.boss_armor };
            staircase.build(&solver, &matchup, &hp, Some(&cache).filter(|_| round % 2 == 0)).unwrap();
            assert!(staircase.steps.iter().tuple_windows().all(|(a, b)| a.end < b.end && a.wins > b.wins));
            assert_eq!(staircase.steps.last().unwrap().end, hp.len());
            for (index, hp) in hp.values().enumerate() {
                let (wins, losses): (Vec<_>, Vec<_>) =
                    loadouts.iter().partition(|plain| plain_win(&game, player, plain, boss(hp)).is_some());
                let step = staircase.steps[staircase.step_at(index as u64)];
                assert_eq!(step.wins, wins.len() as u128);
                let found = [step.win, step.loss].map(|member| {
                    member.map(|member| (member.cost(), catalog.name(&solver.loadout(member))))
                });
                let expected = [cheapest(wins), dearest(losses)]
                    .map(|plain| plain.map(|plain| (plain.cost, plain.name.clone())));
                assert_eq!(found, expected, "{game:?} {matchup:?} {hp}");
            }
            let is_beaten =
                |hp| loadouts.iter().any(|plain| plain_win(&game, player, plain, boss(hp)).is_some());
            match staircase.max_beatable_hp(&solver, &matchup) {
                Some(most) => assert!((most == 0 || is_beaten(most as i64)) && !is_beaten(most as i64 + 1)),
                None => assert!(is_beaten(200_000)),
            }
        }
    }
}

#[test]
fn a_fight_reports_both_loadouts() {
    let outcome = Solver::new(&Game::classic()).unwrap().fight(Boss::new(100, 8, 2).unwrap()).unwrap();
    let summary = |fight: &Fight| (fight.loadout().to_string(), fight.player, fight.turns(), fight.hp_left());
    let stats = |damage, armor| Stats { hp: 100, damage, armor };
    assert_eq!(
        outcome.cheapest_win().map(summary),
        Some(("Longsword | Chainmail | Defense +1".into(), stats(7, 3), 20, 5))
    );
    assert_eq!(
        outcome.dearest_loss().map(summary),
        Some(("Dagger | Damage +2 | Damage +3".into(), stats(9, 0), 13, 0))
    );
    let wins = plain_loadouts(&Game::classic())
        .iter()
        .filter_map(|plain| plain_win(&Game::classic(), stats(0, 0), plain, Boss::new(100, 8, 2).unwrap()))
        .count();
    assert_eq!((outcome.wins(), outcome.losses()), (wins as u128, 660 - wins as u128));
}

/// Without the cache the answers would be the same, only slow.
#[test]
fn the_endurance_cache_merges_reuses_and_stays_within_its_capacity() {
    let solver = Solver::new(&Game::classic()).unwrap();
    let (cache, mut hits) = (EnduranceCache::default(), Hits::default());
    let mut entries = |hp, boss_damage| {
        let matchup = Matchup { player: Stats { hp, damage: 0, armor: 0 }, boss_damage, boss_armor: 0 };
        cache.entries(&solver, &matchup, &mut hits).unwrap()
    };
    // A boss that always hits for 1 leaves one entry for each of the ten damage totals.
    let first = entries(100, 0).unwrap();
    assert_eq!((first.len(), first.iter().map(|entry| entry.tally.count).sum::<u128>()), (10, 660));
    assert!((-5..0).all(|boss_damage| entries(100, boss_damage).is_some()));
    assert!(entries(100, -6).is_none());
    assert!(std::sync::Arc::ptr_eq(&first, &entries(100, 0).unwrap()));
    // Another player starts afresh, and a list too long for the room is given up.
    assert!(entries(1, -6).is_some() && entries(9_999, 20).is_none());
}

#[test]
fn hits_cover_every_total_on_both_sides() {
    let (solver, mut hits) = (Solver::new(&Game::classic()).unwrap(), Hits::default());
    hits.update(
        &solver.game.rules,
        &solver.gear,
        &Matchup::new(solver.game.player, Boss::new(1, 4, 10).unwrap()),
    )
    .unwrap();
    assert_eq!(
        (hits.dealt, hits.taken),
        (vec![1, 1, 1, 1, 1, 1, 1, 1, 2, 3], vec![4, 3, 2, 1, 1, 1, 1, 1, 1, 1, 1])
    );
    assert_eq!(
        solver.fight(Boss::new(100, 8, 2).unwrap()).unwrap().cheapest_win().map(Fight::cost),
        Some(91.into())
    );
}
