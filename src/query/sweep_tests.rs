//! Whole tables, held against rows built from the plain enumerators and the replay.

use crate::duel::Solver;
use crate::duel::tests::{plain_win, random_range};
use crate::game::{Boss, Bosses, Game, Grid, RosterRow, Stats};
use crate::loadout::tests::{Plain, cheapest, dearest, plain_loadouts, random_game};
use crate::potion::Inventories;
use crate::potion::tests::{plain_greedy, plain_inventories, plain_plan, random_potions};
use crate::query::Query;
use crate::table::Format;
use fastrand::Rng;
use itertools::Itertools;

pub type Row = Vec<String>;

pub fn rows_of(query: &Query) -> Vec<Row> {
    let mut bytes = Vec::new();
    query.write(Format::Csv, &mut bytes).unwrap();
    let rows = csv::Reader::from_reader(&bytes[..]).into_deserialize().map(Result::unwrap).collect_vec();
    assert_eq!(query.count_rows().unwrap(), rows.len() as u128);
    rows
}

fn rows_of_shards(query: &Query, shards: u32) -> Vec<Row> {
    (1..=shards)
        .flat_map(|index| rows_of(&query.clone().shard(format!("{index}/{shards}").parse().unwrap())))
        .collect()
}

pub fn cell(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

pub fn random_bosses(random: &mut Rng) -> Bosses {
    let grid = Grid {
        hp: random_range(random, 1, 30, 16),
        damage: random_range(random, 0, 8, 1),
        armor: random_range(random, -1, 3, 1),
    };
    let row = |random: &mut Rng, index| RosterRow {
        name: format!("boss, number {index}"),
        boss: Boss { hp: random.i64(1..50), damage: random.i64(0..9), armor: random.i64(0..4) },
        player_hp: random.bool().then(|| random.i64(1..40)),
        player_damage: random.bool().then(|| random.i64(0..4)),
        player_armor: random.bool().then(|| random.i64(0..3)),
    };
    let roster = (random.u8(..3) == 0).then(|| (0..6).map(|index| row(random, index)).collect());
    Bosses { grid, roster, player_hp: (random.u8(..4) == 0).then(|| random_range(random, 5, 20, 1)) }
}

/// Each boss in row order, with its name and the player who meets it.
pub fn plain_bosses(game: &Game, bosses: &Bosses) -> Vec<(Option<String>, Stats, Boss)> {
    let hps = bosses.player_hp.as_ref().map_or(vec![game.player.hp], |range| range.values().collect());
    let players = hps.into_iter().map(|hp| Stats { hp, ..game.player });
    let Grid { hp, damage, armor } = &bosses.grid;
    match &bosses.roster {
        Some(roster) => roster
            .iter()
            .flat_map(|row| {
                players.clone().map(|base| (Some(row.name.clone()), row.player(base), row.boss)).dedup()
            })
            .collect(),
        None => itertools::iproduct!(players, armor.values(), damage.values(), hp.values())
            .map(|(player, armor, damage, hp)| (None, player, Boss { hp, damage, armor }))
            .collect(),
    }
}

/// The wins and the losses.
pub fn plain_split<'a>(
    game: &Game,
    loadouts: &'a [Plain],
    player: Stats,
    boss: Boss,
) -> (Vec<&'a Plain>, Vec<&'a Plain>) {
    loadouts.iter().partition(|plain| plain_win(game, player, plain, boss).is_some())
}

pub fn cost_and_name(plain: Option<&Plain>) -> [String; 2] {
    [cell(plain.map(|plain| plain.cost)), cell(plain.map(|plain| &plain.name))]
}

const KEYS: [&str; 3] = ["player_hp", "boss_armor", "boss_damage"];
const ANSWERS: [&str; 8] = [
    "wins",
    "losses",
    "min_win_cost",
    "min_win_loadout",
    "max_loss_cost",
    "max_loss_loadout",
    "min_win_turns",
    "min_win_hp_left",
];

#[test]
fn boss_sweeps_match_the_replay_whole_compact_and_in_shards() {
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let (game, bosses) = (random_game(&mut random), random_bosses(&mut random));
        let (solver, loadouts) = (Solver::new(&game).unwrap(), plain_loadouts(&game));
        let chosen = (0..ANSWERS.len()).filter(|_| random.bool()).collect_vec();
        let answer = |(_, player, boss): (_, Stats, Boss)| {
            let (wins, losses) = plain_split(&game, &loadouts, player, boss);
            let ending = cheapest(wins.clone()).and_then(|win| plain_win(&game, player, win, boss));
            let counts = [wins.len(), losses.len()].map(|count| count.to_string());
            let endings = [cell(ending.map(|ending| ending.0)), cell(ending.map(|ending| ending.1))];
            let all =
                [counts, cost_and_name(cheapest(wins)), cost_and_name(dearest(losses)), endings].concat();
            let keys = [player.hp, boss.armor, boss.damage].map(|key| key.to_string());
            (
                keys.into_iter().chain(chosen.iter().map(|&index| all[index].clone())).collect_vec(),
                boss.hp.to_string(),
            )
        };
        let expected = plain_bosses(&game, &bosses).into_iter().map(answer).collect_vec();
        let names = KEYS.into_iter().chain(chosen.iter().map(|&index| ANSWERS[index]));

        let query = Query::bosses(&solver, &bosses).columns(names.clone().chain(["boss_hp"]));
        let whole =
            expected.iter().map(|(row, hp)| [&row[..], std::slice::from_ref(hp)].concat()).collect_vec();
        assert_eq!(rows_of_shards(&query, random.u32(1..5)), whole, "{game:?} {bosses:?}");
        if bosses.roster.is_none() {
            let runs = expected
                .chunk_by(|a, b| a.0 == b.0)
                .map(|run| [run[0].0.clone(), vec![run[0].1.clone(), run[run.len() - 1].1.clone()]].concat());
            let query =
                Query::compact_bosses(&solver, &bosses).columns(names.chain(["boss_hp_from", "boss_hp_to"]));
            assert_eq!(rows_of_shards(&query, random.u32(1..5)), runs.collect_vec(), "{game:?} {bosses:?}");
        }
    }
}

#[test]
fn potion_sweeps_match_the_plain_enumerator_and_the_single_plan() {
    let mut random = Rng::with_seed(2);
    for _ in 0..80 {
        let colors = random.usize(1..=4);
        let potions = random_potions(&mut random, colors, 5);
        let all = Inventories::up_to(random.u32(0..=3)).max_total(random.u32(0..16));
        let inventories = if random.bool() { all.sorted() } else { all };
        let rows = rows_of_shards(&Query::potions(&potions, inventories), random.u32(1..4));
        for (counts, row) in plain_inventories(inventories, colors).iter().zip_eq(rows) {
            let (total, sizes) = plain_plan(&potions, counts);
            let totals = format!("{},{total},{}", counts.iter().sum::<u32>(), plain_greedy(&potions, counts));
            assert_eq!(
                row[..row.len() - 1].join(","),
                format!("{},{totals},{}", counts.iter().join(","), sizes.iter().join(","))
            );
            assert_eq!(rows_of(&Query::plan(&potions, counts)), [row]);
        }
    }
}

#[test]
fn the_loadout_list_matches_the_plain_enumerator() {
    let mut random = Rng::with_seed(3);
    for game in (0..60).map(|_| random_game(&mut random)).chain([Game::classic()]) {
        let row = |plain: Plain| {
            let Stats { hp, damage, armor } = game.player + plain.bonus;
            vec![plain.cost.to_string(), damage.to_string(), armor.to_string(), hp.to_string(), plain.name]
        };
        assert_eq!(
            rows_of(&Query::loadouts(&game)),
            plain_loadouts(&game).into_iter().map(row).collect_vec()
        );
    }
}
