//! The tables against plain enumerators, where only the crate can reach: shards, and the tiny caches,
//! windows and blocks that a test build has. `tests/exact` does the rest through the public API.

#[path = "../../tests/exact/oracle/mod.rs"]
mod oracle;

use crate::potion::Inventories;
use crate::potion::tests::{plain_greedy, plain_inventories, plain_plan, random_potions};
use crate::query::Query;
use crate::table::Format;
use fastrand::Rng;
use itertools::Itertools;
use oracle::checks::{self, on_games};
use oracle::generate::{FIXED, RANDOM, REPEATING};

type Row = Vec<String>;

fn rows_of(query: &Query) -> Vec<Row> {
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
                row[..row.len() - 1].iter().map(|cell| cell.trim_end_matches(".0")).join(","),
                format!("{},{totals},{}", counts.iter().join(","), sizes.iter().join(","))
            );
            assert_eq!(rows_of(&Query::plan(&potions, counts)), [row]);
        }
    }
}

#[test]
fn shards_of_a_boss_sweep_join_up() {
    let in_shards = |trial: &mut checks::Trial| {
        checks::grid_sweep_read_by(trial, |query| {
            let shards = (1..=3).map(|index| query.clone().shard(format!("{index}/3").parse().unwrap()));
            shards.map(|shard| oracle::table::rows_of(&shard)).flatten_ok().collect()
        });
    };
    on_games(FIXED, 0..15, in_shards);
    on_games(RANDOM, 0..10, in_shards);
}

const CHECKS: [fn(&mut checks::Trial); 9] = [
    checks::roster_sweep,
    checks::grid_sweep,
    checks::compact_sweep,
    checks::frontier,
    checks::best,
    checks::items,
    checks::diff,
    checks::matched_diff,
    checks::loadouts,
];

#[test]
fn tables_without_chance_survive_small_caches_and_halves() {
    (1..)
        .zip(CHECKS)
        .for_each(|(index, check)| on_games(FIXED, index * 100_000..index * 100_000 + 20, check));
}

#[test]
fn tables_with_chance_survive_small_caches_and_halves() {
    (1..)
        .zip(CHECKS)
        .for_each(|(index, check)| on_games(RANDOM, index * 100_000..index * 100_000 + 12, check));
}

#[test]
fn tables_with_several_of_one_item_survive_small_caches_and_halves() {
    (1..)
        .zip(CHECKS)
        .for_each(|(index, check)| on_games(REPEATING, index * 100_000..index * 100_000 + 20, check));
}
