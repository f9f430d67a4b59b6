//! Each table of the library against the oracle's, on random games and under each way to search.

use super::answers::{Oracle, compared};
use super::generate::{self, Recipe, any};
use super::rules::SCORES;
use super::shop::{Boss, Game};
use super::table::{Row, difference, row, rows_of};
use fastrand::Rng;
use itertools::Itertools;
use lootsweep::{Query, Search, Solver};
use std::ops::Range;

/// One random game, and a tally of what its tables held.
pub struct Trial<'a> {
    pub oracle: Oracle<'a>,
    pub random: Rng,
    seed: u64,
    tally: &'a mut Tally,
}

#[derive(Debug, Default)]
struct Tally {
    pruned_tables: usize,
    rows: usize,
    /// Games in which some loadouts beat a boss and some do not.
    contested: usize,
}

/// Runs a check on the game of each seed, and fails if too few of them had anything to show.
/// `LOOTSWEEP_GAMES_FACTOR=50` tries fifty times as many.
pub fn on_games(recipe: Recipe, seeds: Range<u64>, check: fn(&mut Trial)) {
    let factor = std::env::var("LOOTSWEEP_GAMES_FACTOR").map_or(1, |factor| factor.parse().unwrap());
    let (mut tally, games) = (Tally::default(), (seeds.end - seeds.start) * factor);
    for seed in seeds.start..seeds.start + games {
        let mut random = Rng::with_seed(seed);
        let game = generate::game(recipe, &mut random);
        check(&mut Trial { oracle: Oracle::new(&game), random, seed, tally: &mut tally });
    }
    assert!(6 * tally.contested as u64 >= games && tally.rows as u64 > games, "{tally:?}");
    assert!(tally.pruned_tables > 0, "{tally:?}");
}

impl Trial<'_> {
    fn solvers(game: &Game) -> [(Search, Solver); 3] {
        let made = game.in_library();
        [Search::Full, Search::Pruned, Search::Auto].map(|search| {
            let solver = Solver::new(&made.clone().with_search(search));
            (search, solver.unwrap_or_else(|error| panic!("{error}\n{game}")))
        })
    }

    fn roster(&mut self, size: usize) -> Vec<Boss> {
        let bosses =
            (0..size).map(|index| generate::boss(&format!("boss{index}"), &mut self.random)).collect_vec();
        self.note_contest(&bosses);
        bosses
    }

    fn grid(&mut self, may_sweep_player: bool) -> (lootsweep::Bosses, Vec<Boss>) {
        let sweeps_player = self.random.u8(..4) == 0 && may_sweep_player;
        let (grid, bosses) = generate::grid(self.oracle.game, sweeps_player, &mut self.random);
        self.note_contest(&bosses);
        (grid, bosses)
    }

    fn note_contest(&mut self, bosses: &[Boss]) {
        let is_contested = |boss| !self.oracle.bouts(boss).iter().map(|bout| bout.is_win).all_equal();
        self.tally.contested += usize::from(bosses.iter().any(is_contested));
    }

    fn compare(
        &mut self,
        search: Search,
        found: Result<Vec<Row>, lootsweep::Error>,
        expected: &[Row],
        bosses: &[Boss],
    ) {
        let fault = match found {
            Err(error) => Some(error.to_string()),
            Ok(found) => difference(&found, expected),
        };
        if let Some(fault) = fault {
            let bosses = bosses
                .iter()
                .unique_by(|boss| &boss.name)
                .map(|boss| format!("{:?}", boss.enemy()))
                .join("\n");
            panic!("seed {}, {search:?}: {fault}\n{}\n{bosses}", self.seed, self.oracle.game);
        }
        self.tally.pruned_tables += usize::from(search == Search::Pruned);
        self.tally.rows += expected.len();
    }

    /// Fewer columns take other paths.
    fn some_columns(&mut self, sweep: &Row) -> Vec<String> {
        let is_key = |column: &str| column.starts_with("boss") || column == "player_hp";
        sweep.keys().filter(|column| is_key(column) || self.random.u8(..4) == 0).cloned().collect()
    }

    fn sweep(&mut self, lineup: &lootsweep::Bosses, bosses: &[Boss], read: ReadRows) {
        let expected = bosses.iter().map(|boss| self.oracle.sweep(boss)).collect_vec();
        let choices = [expected[0].keys().cloned().collect(), self.some_columns(&expected[0])];
        for (search, solver) in Self::solvers(self.oracle.game) {
            for columns in &choices {
                let found = read(&Query::bosses(&solver, lineup).columns(columns));
                self.compare(search, found, &as_searched(search, &expected), bosses);
            }
        }
    }
}

type ReadRows = fn(&Query) -> Result<Vec<Row>, lootsweep::Error>;

/// The pruned search counts nothing.
fn as_searched(search: Search, sweep: &[Row]) -> Vec<Row> {
    let mut rows = sweep.to_vec();
    for cells in rows.iter_mut().filter(|_| search == Search::Pruned) {
        cells.extend(row([("wins", String::new()), ("losses", String::new())]));
    }
    rows
}

pub fn roster_sweep(trial: &mut Trial) {
    let bosses = trial.roster(3);
    trial.sweep(&generate::roster(&bosses), &bosses, rows_of);
}

pub fn grid_sweep(trial: &mut Trial) {
    grid_sweep_read_by(trial, rows_of);
}

pub fn grid_sweep_read_by(trial: &mut Trial, read: ReadRows) {
    let (grid, bosses) = trial.grid(true);
    trial.sweep(&grid, &bosses, read);
}

pub fn compact_sweep(trial: &mut Trial) {
    let (grid, bosses) = trial.grid(true);
    let sweep = bosses.iter().map(|boss| trial.oracle.sweep(boss)).collect_vec();
    let mut columns = trial.some_columns(&sweep[0]);
    columns.retain(|column| column != "boss_hp");
    // Means are known only to within a rounding, which would decide where a run ends.
    let has_chance = trial.oracle.game.rules.has_chance;
    columns.retain(|column| !has_chance || !(column.ends_with("turns") || column.ends_with("hp_left")));
    for (search, solver) in Trial::solvers(trial.oracle.game) {
        let (sweep, mut expected) = (as_searched(search, &sweep), Vec::new());
        for run in sweep.chunk_by(|a, b| columns.iter().all(|column| a[column] == b[column])) {
            let [from, to] = [&run[0], &run[run.len() - 1]].map(|cells| cells["boss_hp"].clone());
            expected.push(
                run[0].clone().into_iter().chain(row([("boss_hp_from", from), ("boss_hp_to", to)])).collect(),
            );
        }
        let chosen = columns.iter().map(String::as_str).chain(["boss_hp_from", "boss_hp_to"]);
        let query = Query::compact_bosses(&solver, &grid).columns(chosen);
        let found =
            rows_of(&query).inspect(|rows| assert_eq!(query.count_rows().unwrap(), rows.len() as u128));
        trial.compare(search, found, &expected, &bosses);
    }
}

pub fn frontier(trial: &mut Trial) {
    let bosses = trial.roster(2);
    for (search, solver) in Trial::solvers(trial.oracle.game) {
        for boss in &bosses {
            let expected = trial.oracle.frontier(boss);
            trial.compare(
                search,
                rows_of(&Query::frontier_against(&solver, &boss.enemy())),
                &expected,
                &bosses,
            );
        }
    }
}

pub fn best(trial: &mut Trial) {
    let bosses = trial.roster(2);
    for (search, solver) in Trial::solvers(trial.oracle.game) {
        for boss in &bosses {
            let (top, by) = (any(&[1, 2, 5, 20, 1_000], &mut trial.random), any(SCORES, &mut trial.random));
            let expected = trial.oracle.best(boss, None, top);
            trial.compare(search, rows_of(&Query::best(&solver, &boss.enemy(), top)), &expected, &bosses);
            let expected = trial.oracle.best(boss, Some(by), top);
            let query = Query::best_by(&solver, by.text, Some(&boss.enemy()), top).unwrap();
            trial.compare(search, rows_of(&query), &expected, &bosses);
        }
    }
}

pub fn items(trial: &mut Trial) {
    let (lineup, bosses) = match trial.random.bool() {
        true => trial.grid(true),
        false => {
            let bosses = trial.roster(3);
            (generate::roster(&bosses), bosses)
        }
    };
    let expected = trial.oracle.items(&bosses);
    for (search, solver) in Trial::solvers(trial.oracle.game) {
        trial.compare(search, rows_of(&Query::items(&solver, &lineup)), &expected, &bosses);
    }
}

pub fn diff(trial: &mut Trial) {
    let (grid, bosses) = trial.grid(false);
    let patched = generate::patched(trial.oracle.game, &mut trial.random);
    let mut after = Oracle::new(&patched);
    let expected =
        bosses.iter().map(|boss| compared(Some(&trial.oracle.sweep(boss)), Some(&after.sweep(boss))));
    let expected = expected.filter(|cells| !cells["change"].is_empty()).collect_vec();
    for ((search, old), (_, new)) in Trial::solvers(trial.oracle.game).iter().zip(&Trial::solvers(&patched)) {
        let query = Query::diff(old, new, &grid);
        let found =
            rows_of(&query).inspect(|rows| assert_eq!(query.count_rows().unwrap(), rows.len() as u128));
        trial.compare(*search, found, &expected, &bosses);
    }
}

pub fn matched_diff(trial: &mut Trial) {
    let bosses = trial.roster(4);
    let (old_bosses, mut new_bosses) = (&bosses[..3], bosses[1..].to_vec());
    new_bosses[0].hp += trial.random.i64(0..4);
    trial.random.shuffle(&mut new_bosses);
    let patched = generate::patched(trial.oracle.game, &mut trial.random);
    let (mut after, mut expected) = (Oracle::new(&patched), Vec::new());
    for Boss { name, .. } in &bosses {
        let old = old_bosses.iter().find(|boss| boss.name == *name).map(|boss| trial.oracle.sweep(boss));
        let new = new_bosses.iter().find(|boss| boss.name == *name).map(|boss| after.sweep(boss));
        expected.push(
            compared(old.as_ref(), new.as_ref()).into_iter().chain(row([("boss", name.clone())])).collect(),
        );
    }
    expected.retain(|cells: &Row| !cells["change"].is_empty());
    let rosters = [old_bosses, &new_bosses].map(generate::roster);
    for ((search, old), (_, new)) in Trial::solvers(trial.oracle.game).iter().zip(&Trial::solvers(&patched)) {
        let found = rows_of(&Query::matched_diff((old, &rosters[0]), (new, &rosters[1])));
        let by_name =
            found.map(|rows| rows.into_iter().sorted_by_key(|cells| cells["boss"].clone()).collect());
        trial.compare(*search, by_name, &expected, &bosses);
    }
}

/// The list of loadouts, and each one's own fight.
pub fn loadouts(trial: &mut Trial) {
    let (bosses, game) = (trial.roster(2), trial.oracle.game.in_library());
    let by_name =
        |rows: Vec<Row>| rows.into_iter().sorted_by_key(|cells| cells["loadout"].clone()).collect_vec();
    let (query, expected) = (Query::loadouts(&game), by_name(trial.oracle.loadouts()));
    trial.compare(Search::Pruned, rows_of(&query).map(by_name), &expected, &[]);
    assert_eq!(query.count_rows().unwrap(), expected.len() as u128, "{}", trial.oracle.game);

    let (solver, enemy, bouts) =
        (Solver::new(&game).unwrap(), bosses[0].enemy(), trial.oracle.bouts(&bosses[0]));
    let names = expected.iter().map(|cells| &cells["loadout"]);
    for name in names.chain(bouts.iter().map(|bout| &bout.name)).unique() {
        let found =
            solver.fight_with(name, &enemy).ok().map(|fight| (fight.is_win(), fight.chance().to_f64()));
        let bout = bouts.iter().find(|bout| bout.name == *name);
        let expected = bout.map(|bout| (bout.is_win, super::stats::float(bout.chance)));
        assert_eq!(found, expected, "seed {}: {name}\n{}\n{enemy:?}", trial.seed, trial.oracle.game);
    }
}
