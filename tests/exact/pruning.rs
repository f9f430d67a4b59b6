//! The pruned search against the full one, on shops too large for the oracle, and with stated directions.

use crate::oracle::generate::{self, FIXED, RANDOM, REPEATING, Recipe};
use crate::oracle::rules::{HITS, Rule};
use crate::oracle::shop::{Boss, Game};
use crate::oracle::stats::Luck;
use crate::oracle::table::{Row, difference, rows_of};
use fastrand::Rng;
use itertools::Itertools;
use lootsweep::{Better, Error, Query, Search, Solver};

fn answers(game: &lootsweep::Game, bosses: &[Boss], search: Search) -> Result<Vec<Row>, Error> {
    let (solver, roster) = (Solver::new(&game.clone().with_search(search))?, generate::roster(bosses));
    let mut rows = rows_of(&Query::bosses(&solver, &roster))?;
    for row in &mut rows {
        let counts = ["wins", "losses"].map(|column| row.remove(column).unwrap());
        assert_eq!(counts.map(|count| count.is_empty()), [search == Search::Pruned; 2]);
    }
    rows.extend(rows_of(&Query::bosses(&solver, &roster).columns([
        "boss",
        "max_beatable_hp",
        "min_win_turns",
    ]))?);
    rows.extend(rows_of(&Query::frontier_against(&solver, &bosses[0].enemy()))?);
    Ok(rows)
}

fn bosses(random: &mut Rng) -> Vec<Boss> {
    let boss = |index| Boss { hp: random.i64(10..50), ..generate::boss(&format!("boss{index}"), random) };
    (0..3).map(boss).collect()
}

fn is_contested(rows: &[Row]) -> bool {
    rows[..3].iter().any(|row| !row["min_win_cost"].is_empty() && !row["max_loss_cost"].is_empty())
}

fn on_large_shops(recipe: Recipe, games: u64) {
    let mut contested = 0;
    for seed in 0..games {
        let mut random = Rng::with_seed(seed);
        let (game, bosses) = (generate::game(recipe, &mut random), bosses(&mut random));
        let [pruned, full] = [Search::Pruned, Search::Full]
            .map(|search| answers(&game.in_library(), &bosses, search).unwrap());
        assert_eq!(difference(&pruned, &full), None, "seed {seed}\n{game}");
        contested += u64::from(is_contested(&full));
    }
    assert!(3 * contested > games, "{contested}");
}

#[test]
fn large_shops_without_chance() {
    on_large_shops(Recipe { most_loadouts: 20_000, ..FIXED }, 25);
}

#[test]
fn large_shops_with_chance() {
    on_large_shops(Recipe { most_loadouts: 2_000, ..RANDOM }, 15);
}

#[test]
fn large_shops_with_several_of_one_item() {
    on_large_shops(Recipe { most_loadouts: 20_000, ..REPEATING }, 25);
}

/// It rises with agility, but no sign in it shows that.
const OBSCURE: Rule<Luck> = Rule {
    text: "max(1, damage - armor + 2 * a.agi - a.agi)",
    of: |a, b| Luck::sure((a.of("damage") - b.of("armor") + a.of("agi")).max(1.into())),
};

/// Its items change agility.
fn game_with_hit(hit: Rule<Luck>, random: &mut Rng) -> Game {
    let mut game = generate::game(FIXED, random);
    (game.rules.hit, game.rules.boss_hit) = (hit, HITS[0]);
    game.items.iter_mut().for_each(|item| item.stats.set("agi", random.i64(-1..=3)));
    game
}

#[test]
fn a_direction_that_cannot_be_proved_need_not_be_stated() {
    let mut random = Rng::with_seed(1);
    for _ in 0..20 {
        let (game, bosses) = (game_with_hit(OBSCURE, &mut random), bosses(&mut random));
        let full = answers(&game.in_library(), &bosses, Search::Full).unwrap();
        for made in [game.in_library(), game.in_library().with_better("agi", Better::More).unwrap()] {
            assert_eq!(difference(&answers(&made, &bosses, Search::Pruned).unwrap(), &full), None, "{game}");
        }
    }
}

#[test]
fn a_direction_stated_wrongly_is_an_error_or_does_no_harm() {
    let (mut random, mut refusals) = (Rng::with_seed(2), 0);
    let statements =
        [(OBSCURE, "agi", Better::Less), (HITS[5], "agi", Better::More), (HITS[0], "damage", Better::Less)];
    for (&(hit, stat, better), _) in statements.iter().cartesian_product(0..20) {
        let (game, bosses) = (game_with_hit(hit, &mut random), bosses(&mut random));
        let stated = game.in_library().with_better(stat, better).unwrap();
        let full = answers(&stated, &bosses, Search::Full).unwrap();
        match answers(&stated, &bosses, Search::Pruned) {
            Ok(pruned) => assert_eq!(difference(&pruned, &full), None, "{stat} {better:?}\n{game}"),
            Err(error) => {
                assert!(error.to_string().contains(&format!("{stat:?} never hurts")), "{error}");
                refusals += 1;
            }
        }
    }
    assert!(refusals > 30, "{refusals}");
}
