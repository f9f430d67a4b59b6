//! Battles, held against a plain model that solves every loadout by itself.

mod formula;
mod generate;
mod model;

use crate::oracle::table::{Row, rows_of};
use formula::NAMES;
use generate::{Kit, Recipe, Trial};
use itertools::Itertools;
use lootsweep::{Bosses, Format, GameFile, Odds, Play, Query, Search, Solver};
use model::State;

const SURE: Recipe = Recipe { rolls: false, most_foes: 1, items: 1 };
const ROLLED: Recipe = Recipe { rolls: true, ..SURE };
/// What six places, and the model's own error, leave open.
const ROUNDING: f64 = 6e-7;

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} in {row:?}"))
}

fn trials(recipe: Recipe, seeds: std::ops::Range<u64>) -> impl Iterator<Item = (Trial, Solver, String)> {
    seeds.map(move |seed| {
        let trial = Trial::new(recipe, seed);
        let (solver, about) =
            (Solver::new(&trial.in_library().unwrap()).unwrap(), format!("seed {seed}: {trial}"));
        (trial, solver, about)
    })
}

/// What the games had, so that a check cannot pass by meeting nothing.
#[derive(Debug, Default)]
struct Met {
    wins_and_losses: usize,
    harmful_items: usize,
}

/// The sweep, `best` and `frontier`, against the chance of every loadout.
fn check_shops(recipe: Recipe, seeds: std::ops::Range<u64>) -> Met {
    let mut met = Met::default();
    for (trial, solver, about) in trials(recipe, seeds) {
        let kits = trial.kits().into_iter().sorted_by_key(|kit| kit.cost);
        let kits = kits.map(|kit| (trial.battle(&kit).table().chances()[0], kit)).collect_vec();
        let (wins, losses): (Vec<_>, Vec<_>) =
            kits.iter().partition(|(chance, _)| chance + 1e-9 >= trial.confidence);
        let has_more =
            |more: &Kit, less: &Kit| more.stats.iter().zip(less.stats).all(|(&more, less)| more >= less);
        met.wins_and_losses += usize::from(!wins.is_empty() && !losses.is_empty());
        met.harmful_items +=
            usize::from(losses.iter().cartesian_product(&wins).any(|(loss, win)| has_more(&loss.1, &win.1)));

        let (enemy, cost) = (trial.enemy(), |kit: Option<&&(f64, Kit)>| {
            kit.map_or(String::new(), |(_, kit)| kit.cost.to_string())
        });
        let roster = Bosses::roster([enemy.clone()]);
        // Without counts, only the bounds decide which loadouts are solved.
        let columns = ["min_win_cost", "max_loss_cost", "min_win_chance", "wins"];
        for columns in [&columns[..3], &columns] {
            let row =
                rows_of(&Query::bosses(&solver, &roster).columns(columns.iter().copied())).unwrap().remove(0);
            assert_eq!(
                [&row["min_win_cost"], &row["max_loss_cost"]],
                [&cost(wins.first()), &cost(losses.last())],
                "{about}"
            );
            assert!(
                wins.first().is_none_or(|win| (number(&row, "min_win_chance") - win.0).abs() < ROUNDING),
                "{about}"
            );
            assert!(row.get("wins").is_none_or(|count| *count == wins.len().to_string()), "{about}");
        }

        let highest = kits.iter().map(|(chance, _)| *chance).sorted_by(|a, b| b.total_cmp(a));
        let best = rows_of(&Query::best(&solver, &enemy, 3).columns(["score"])).unwrap();
        assert!(
            best.iter()
                .zip_eq(highest.take(3))
                .all(|(row, chance)| (number(row, "score") - chance).abs() < ROUNDING),
            "{about}"
        );

        let frontier = rows_of(&Query::frontier_against(&solver, &enemy)).unwrap();
        let mut most = 0.0_f64;
        for (chance, kit) in &kits {
            most = most.max(*chance);
            let step = frontier.iter().rfind(|row| number(row, "cost") <= kit.cost.into());
            assert!(
                (step.map_or(0.0, |row| number(row, "chance")) - most).abs() < ROUNDING,
                "{kit:?} {frontier:?}\n{about}"
            );
        }
    }
    met
}

#[test]
fn shops_without_chance_match_the_model() {
    let met = check_shops(Recipe { items: 2, ..SURE }, 0..120);
    assert!(met.wins_and_losses > 50 && met.harmful_items > 3, "{met:?}");
}

#[test]
fn shops_with_chance_match_the_model() {
    let met = check_shops(ROLLED, 1_000..1_080);
    assert!(met.wins_and_losses > 30, "{met:?}");
}

#[test]
fn bounds_over_many_loadouts_lose_no_answer() {
    let met = check_shops(Recipe { items: 3, ..ROLLED }, 2_000..2_030);
    assert!(met.wins_and_losses > 15 && met.harmful_items > 1, "{met:?}");
}

#[test]
fn encounters_match_the_model() {
    for recipe in [SURE, ROLLED] {
        let met = check_shops(Recipe { most_foes: 3, ..recipe }, 3_000..3_040);
        assert!(met.wins_and_losses > 10, "{met:?}");
    }
}

#[test]
fn a_proved_direction_loses_no_answer() {
    let (mut proved, mut unproved) = (0, 0);
    let wide = |recipe| Recipe { items: 2, ..recipe };
    for (trial, listing, about) in trials(wide(SURE), 6_000..6_150).chain(trials(wide(ROLLED), 7_000..7_150))
    {
        let pruning = Solver::new(&trial.in_library().unwrap().with_search(Search::Pruned)).unwrap();
        let roster = Bosses::roster([trial.enemy()]);
        let answers = |solver| {
            rows_of(&Query::bosses(solver, &roster).columns(["min_win_loadout", "max_loss_loadout"]))
        };
        match answers(&pruning) {
            Ok(rows) => {
                assert_eq!(rows, answers(&listing).unwrap(), "{about}");
                proved += 1;
            }
            Err(error) => {
                assert!(error.to_string().contains("`better`"), "{error}\n{about}");
                unproved += 1;
            }
        }
    }
    assert!(proved > 15 && unproved > 15, "{proved} {unproved}");
}

/// A state as the columns of `tactics` give it.
fn is_row_of(row: &Row, state: &State) -> bool {
    let matches = |(side, stats): (&str, &formula::Stats)| {
        let mut cells =
            NAMES.iter().zip(stats).map(|(name, value)| (row.get(&format!("{side}_{name}")), value));
        cells.all(|(cell, value)| cell.is_none_or(|cell| *cell == value.to_string()))
    };
    (row["order"] == "first") == state.player_leads
        && ["player", "boss"].into_iter().zip(&state.fighters).all(matches)
}

#[test]
fn a_plan_wins_as_often_as_it_claims_in_the_fewest_turns() {
    let (mut circles, mut ties, mut passes) = (0, 0, 0);
    for (trial, solver, about) in trials(SURE, 4_000..4_100).chain(trials(ROLLED, 5_000..5_150)) {
        let (kit, enemy) = (trial.kits().pop().unwrap(), trial.enemy());
        let mut table = trial.battle(&kit).table();
        let chances = table.chances();
        let fight = solver.fight_with(&kit.name, &enemy).unwrap();
        assert!(
            (fight.unrounded_chance() - chances[0]).abs() < 1e-10,
            "{} for {}\n{about}",
            fight.unrounded_chance(),
            chances[0]
        );
        if chances[0] > 1e-3 {
            let turns = table.fewest_turns(&chances);
            assert!((fight.mean_turns() - turns).abs() < 1e-5, "{} for {turns}\n{about}", fight.mean_turns());
        }
        circles += usize::from(table.has_circle(&chances));
        passes += usize::from(trial.rules.moves.iter().all(|own| own.when.is_some()));

        let rows = rows_of(&Query::tactics(&solver, &enemy, Some(&kit.name)).unwrap()).unwrap();
        let row_of = |state: &State| {
            rows.iter()
                .find(|row| is_row_of(row, state))
                .unwrap_or_else(|| panic!("no row for {state:?}\n{about}"))
        };
        let asked = table.follow(|state| row_of(state)["move"].clone());
        assert_eq!(asked.len(), rows.len(), "{about}");
        let followed = table.chances();
        for state in asked {
            let row = row_of(&table.states[state]);
            assert!((followed[state] - chances[state]).abs() < 1e-7, "{row:?}\n{about}");
            assert!((number(row, "chance") - chances[state]).abs() < ROUNDING, "{row:?}\n{about}");
        }
        let twins = trial.rules.moves.iter().filter(|own| own.name.starts_with("Attack")).collect_vec();
        if let [earlier, later] = twins[..]
            && earlier.when.is_none()
        {
            assert!(rows.iter().all(|row| row["move"] != later.name), "{about}");
            ties += 1;
        }
    }
    assert!(circles > 50 && ties > 10 && passes > 5, "{circles} {ties} {passes}");
}

#[test]
fn every_thread_count_writes_the_same_plan() {
    let pools =
        [1, 2, 5].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let mut file =
        GameFile::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/mirefen/game.toml")).unwrap();
    let (game, roster) = (file.game().unwrap(), file.bosses().unwrap());
    let written = pools.iter().map(|pool| {
        let (solver, mut bytes) = (Solver::new(&game).unwrap(), Vec::new());
        let plan = Query::tactics(&solver, &roster.enemies()[3], None).unwrap();
        for query in [Query::bosses(&solver, &roster), plan] {
            pool.install(|| query.write(Format::Csv, &mut bytes)).unwrap();
        }
        bytes
    });
    assert!(written.into_iter().all_equal());
}

/// The same rules through the model of a round, solved state by state and simulated, against the plain model.
#[test]
fn the_other_solvers_match_the_model_for_one_fighter() {
    for (recipe, seeds) in [(ROLLED, 7_000..7_040), (Recipe { most_foes: 3, ..ROLLED }, 7_040..7_070)] {
        for (trial, _, about) in trials(recipe, seeds) {
            let (game, kit) = (trial.in_library().unwrap(), trial.kits().pop().unwrap());
            let fought = |game: lootsweep::Game| {
                Solver::new(&game).unwrap().fight_with(&kit.name, &trial.enemy()).unwrap()
            };
            // A rule that does nothing, but that the value tables do not know.
            let general = fought(game.clone().with_on_join("a.hp += 0").unwrap().with_odds(Odds::Exact));
            assert!(
                (general.unrounded_chance() - trial.battle(&kit).table().chances()[0]).abs() < 1e-8,
                "{about}"
            );

            let listed = game.with_play(Play::Listed).with_confidence(0.5).unwrap();
            let (exact, measured) = (
                fought(listed.clone()),
                fought(listed.with_odds(Odds::Simulated).with_margin(0.03).unwrap()),
            );
            assert!(
                (measured.unrounded_chance() - exact.unrounded_chance()).abs()
                    <= measured.margin().to_f64() + 1e-9,
                "{about}"
            );
        }
    }
}
