//! A tuning's patch is applied, and the sweeps must then show all that it claimed.

use super::games::{HITS, draft};
use super::number;
use crate::oracle::table::{Row, rows_of};
use fastrand::Rng;
use lootsweep::{Bosses, Game, Patch, Query, Solver, Tuning};

fn patched(rows: &[Row], game: &Game, bosses: &Bosses) -> (Game, Bosses) {
    let change =
        |patch: Patch, row: &Row| patch.with_change(&row["kind"], &row["name"], &row["field"], &row["value"]);
    rows.iter().try_fold(Patch::new(), change).unwrap().apply(game, bosses).unwrap()
}

fn sweep(game: &Game, bosses: &Bosses) -> Vec<Row> {
    let solver = Solver::new(game).unwrap();
    rows_of(&Query::bosses(&solver, bosses).columns(["boss", "budget", "min_win_cost", "min_win_turns"]))
        .unwrap()
}

/// The share of its budget that a boss's cheapest win costs, if it has one.
fn share(boss: &Row) -> Option<f64> {
    Some(boss["min_win_cost"].parse::<f64>().ok()? / number(boss, "budget"))
}

#[track_caller]
fn assert_rows_are_true(rows: &[Row], swept: &[Row]) {
    for row in rows.iter().filter(|row| row["kind"] == "boss") {
        let boss = swept.iter().find(|boss| boss["boss"] == row["name"]).unwrap();
        assert_eq!(row["min_win_cost"], boss["min_win_cost"], "{row:?}");
        assert!((number(row, "turns") - number(boss, "min_win_turns")).abs() < 2e-6, "{row:?} {boss:?}");
        assert!((number(row, "share") - share(boss).unwrap()).abs() < 1e-6, "{row:?} {boss:?}");
    }
}

#[test]
fn one_stat_is_turned_to_the_greatest_value_within_the_share() {
    let mut tuned = 0;
    for seed in 0..16 {
        let (game, bosses) = draft(3, HITS[seed % 4], &mut Rng::with_seed(seed as u64));
        let (solver, stat) = (Solver::new(&game).unwrap(), ["hp", "damage"][seed / 8]);
        let mut rows =
            rows_of(&Query::tune(&solver, &bosses, stat, "0.8".parse().unwrap()).unwrap()).unwrap();
        let (game, at_edge) = patched(&rows, &game, &bosses);
        assert_rows_are_true(&rows, &sweep(&game, &at_edge));
        assert!(rows.iter().all(|row| number(row, "share") <= 0.8), "seed {seed}");

        rows.iter_mut()
            .for_each(|row| _ = row.insert("value".into(), (number(row, "value") + 1.0).to_string()));
        let beyond = sweep(&game, &patched(&rows, &game, &bosses).1);
        for boss in beyond.iter().filter(|boss| rows.iter().any(|row| row["name"] == boss["boss"])) {
            assert!(share(boss).is_none_or(|share| share > 0.8), "seed {seed}: {boss:?}");
            tuned += 1;
        }
    }
    assert!(tuned > 70, "{tuned}");
}

#[test]
fn a_whole_game_is_balanced_as_claimed_and_what_is_left_is_named() {
    let is_on_target = |boss: &&Row| {
        share(boss).is_some_and(|share| (0.6..=0.8).contains(&share))
            && (5.0..=20.0).contains(&number(boss, "min_win_turns"))
    };
    let tuning =
        Tuning::of(["hp", "damage"]).unwrap().with_share("0.8".parse().unwrap()).with_turns(5..=20).unwrap();
    for seed in 0..8 {
        let (game, bosses) = draft(5, HITS[seed % 4], &mut Rng::with_seed(100 + seed as u64));
        let solver = Solver::new(&game).unwrap();
        let rows = rows_of(&Query::tune_with(&solver, &bosses, tuning.clone().with_prices())).unwrap();
        let notes = solver.take_notes().join("\n");
        assert!(rows.iter().all(|row| row["value"] != row["old"]), "seed {seed}");

        let (game, bosses) = patched(&rows, &game, &bosses);
        let (swept, solver) = (sweep(&game, &bosses), Solver::new(&game).unwrap());
        assert_rows_are_true(&rows, &swept);
        let off_target: Vec<_> =
            swept.iter().filter(|boss| !is_on_target(boss)).map(|boss| &boss["boss"]).collect();
        let items = rows_of(&Query::items(&solver, &bosses).columns(["item", "verdict"])).unwrap();
        let flawed: Vec<_> =
            items.iter().filter(|item| item["verdict"] != "viable").map(|item| &item["item"]).collect();
        assert!(
            off_target.len() <= 1 && flawed.len() <= 2,
            "seed {seed}: {off_target:?} {flawed:?}\n{notes}"
        );
        assert!(off_target.iter().chain(&flawed).all(|name| notes.contains(*name)), "seed {seed}: {notes}");
        assert!(notes.contains(&format!("{} of 10 bosses", 10 - off_target.len())), "seed {seed}: {notes}");
        assert!(notes.contains(&format!("{} of 20 items", flawed.len())), "seed {seed}: {notes}");

        // A game that is on target is left alone.
        let again = rows_of(&Query::tune_with(&solver, &bosses, tuning.clone())).unwrap();
        assert!(again.iter().all(|row| off_target.contains(&&row["name"])), "seed {seed}: {again:?}");
    }
}
