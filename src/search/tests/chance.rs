//! The pruned and the bounded searches against the full one, with dice and no stated directions.
//! A test build's halves and caches are tiny, so these small shops are searched as large ones are.

use crate::analysis::{Lineup, frontier_points};
use crate::run::Silent;
use crate::search::effort::Effort;
use crate::{Bosses, Decimal, Enemy, Format, Game, Item, Potions, Query, Search, Slot, Solver};
use fastrand::Rng;
use itertools::{Itertools, izip};
use std::collections::BTreeMap;

const HITS: [&str; 10] = [
    "max(1, 2 * damage - armor) * roll(85, 115) / 100 * if(chance(a.luck / 30), 2, 1) * chance(0.7 + (a.agi - b.agi) / 40)",
    "v = max(0, 2 * damage - armor); amp = floor(v / 5); chance(0.9) * (v - amp + roll(0, amp) + roll(0, amp))",
    "if(2 * damage > armor, 2 * damage - armor, 1) * chance(0.8)",
    "3 * damage * damage / (damage + 2 * armor + 1) + d6",
    "damage * (1 - armor / (armor + 20)) * d3",
    // More luck widens the roll, and so lowers the worst case.
    "max(1, damage - armor / 4) * (1 + roll(-a.luck, a.luck) / 12)",
    "r = highest(1, 1 + (a.luck > 3), d20); if(r + a.agi > 9, sum(1 + (r == 20), d4) + damage - armor / 3, 0)",
    "damage - armor / 2 + explode(roll(1, 2 + a.luck), 2) - 2 * abs(a.agi - b.agi)",
    "3 * damage * damage / (damage + 2 * armor + 1)",
    "damage * (1 - armor / (armor + 20)) - abs(a.luck - 4)",
];

/// Hits reach from a few points to hundreds, so that bounds are rounded in some games and not in others.
fn game_and_bosses(seed: u64) -> (Game, Vec<Enemy>) {
    let mut random = Rng::with_seed(seed);
    let scale = random.choice([1, 4, 9]).unwrap();
    let slot = |slot| {
        let item = |index| {
            let item = Item::new(format!("{slot}-{index}"), random.u32(1..30).into());
            let most =
                [("damage", 6 * scale), ("armor", 4 * scale), ("hp", 25 * scale), ("agi", 3), ("luck", 3)];
            most.iter().fold(item, |item, (stat, most)| {
                item.with_stat(stat, random.i64(-most..=*most).max(0)).unwrap()
            })
        };
        let items = (0..3).map(item).collect_vec();
        Slot::new(format!("slot{slot}"), random.choice([0..=1, 0..=1, 1..=1, 1..=2]).unwrap(), items)
    };
    let game = Game::classic().with_slots((0..4).map(slot).collect_vec()).unwrap();
    let mut game = (|| {
        game.with_player(60 * scale, 8 * scale, scale)?
            .with_hit(HITS[seed as usize % HITS.len()])?
            .with_first(random.choice(["player", "a.agi >= b.agi", "a.agi + d6 >= b.agi + d6"]).unwrap())?
            .with_delay(random.choice(["1", "1", "10 / (10 + a.agi)"]).unwrap())?
            .with_strikes(random.choice(["1", "1", "1", "1 + chance(a.agi / 20)"]).unwrap())?
            .with_allow(random.choice(["1", "1", "agi + luck <= 7"]).unwrap())?
            .with_confidence(random.choice(["0.3", "0.9", "0.9", "0.99", "1"]).unwrap())?
            .with_budget("55")
    })()
    .unwrap();
    if seed % 7 == 3 {
        game = game.with_potions_for_sale(Potions::classic(), &[4.into()], 1).unwrap();
    }
    let boss = |name| {
        let stats = [
            ("damage", random.i64(8..14) * scale),
            ("armor", random.i64(0..6) * scale),
            ("agi", 3),
            ("luck", 2),
        ];
        let boss = Enemy::new(name, random.i64(40..130) * scale).unwrap();
        stats.iter().fold(boss, |boss, (stat, value)| boss.with_stat(stat, value).unwrap())
    };
    (game, ["Imp", "Ogre"].map(boss).into())
}

/// The first boss, along hp.
fn line(enemies: &[Enemy]) -> Bosses {
    let mut grid =
        Bosses::grid(&format!("{0}..{1}:{0}", enemies[0].hp / 3, 2 * enemies[0].hp), "0", "0").unwrap();
    for stat in ["damage", "armor", "agi", "luck"] {
        grid.grid.stats.insert(stat.into(), crate::game::Axis::single(enemies[0].stats.get(stat)));
    }
    grid
}

type Row = BTreeMap<String, String>;

/// Without the counts, which only a full search has.
fn rows(query: Query) -> Vec<Row> {
    let mut bytes = Vec::new();
    query.write(Format::Csv, &mut bytes).unwrap();
    let uncounted = |mut row: Row| {
        row.retain(|column, _| column != "wins" && column != "losses");
        row
    };
    csv::Reader::from_reader(&bytes[..]).into_deserialize().map(Result::unwrap).map(uncounted).collect()
}

fn number(row: &Row, column: &str) -> Option<Decimal> {
    (!row[column].is_empty()).then(|| row[column].parse().unwrap())
}

fn solver(game: &Game, search: Search) -> Solver {
    Solver::new(&game.clone().with_search(search)).unwrap()
}

#[test]
fn pruning_by_bounds_gives_the_full_answers() {
    let mut contested = 0;
    for seed in 0..30 {
        let (game, enemies) = game_and_bosses(seed);
        let (roster, line) = (Bosses::roster(enemies.clone()), line(&enemies));
        let [pruned, full] = [Search::Pruned, Search::Full].map(|search| {
            let solver = solver(&game, search);
            let furthest = Query::bosses(&solver, &roster).columns(["max_beatable_hp"]);
            let frontier = Query::frontier_against(&solver, &enemies[1]);
            [Query::bosses(&solver, &roster), Query::bosses(&solver, &line), furthest, frontier].map(rows)
        });
        assert_eq!(pruned, full, "seed {seed}");
        contested += full[0]
            .iter()
            .filter(|row| number(row, "min_win_cost").and(number(row, "max_loss_cost")).is_some())
            .count();
    }
    assert!(contested > 15, "{contested}");
}

#[test]
fn a_frontier_that_is_thinned_as_it_is_walked_is_the_whole_one_thinned() {
    let mut points = 0;
    for seed in (60..80).filter(|seed| *seed as usize % HITS.len() < 8) {
        let (game, enemies) = game_and_bosses(seed);
        let roster = Bosses::roster(enemies);
        let [pruned, full] = [Search::Pruned, Search::Full].map(|search| {
            let solver = solver(&game, search);
            let points = frontier_points(&Lineup::new(&solver, &roster).unwrap(), Some(6), &Silent).unwrap();
            points.into_iter().map(|point| (point.purchase.name, point.chance)).collect_vec()
        });
        assert_eq!(pruned, full, "seed {seed}");
        points += full.len();
    }
    assert!(points > 50, "{points}");
}

#[test]
fn rankings_and_items_agree_with_every_loadout_fought_alone() {
    for seed in (40..60).filter(|seed| seed % 7 != 3) {
        let (game, enemies) = game_and_bosses(seed);
        let solver = solver(&game, Search::Pruned);
        let fight = |row: &Row| solver.fight_with(&row["loadout"], &enemies[0]).unwrap();
        let fights = rows(Query::loadouts(&game)).iter().map(fight).collect_vec();

        let affordable = fights.iter().filter(|fight| fight.cost() <= 55.into());
        let best = affordable.map(|fight| (-fight.chance().micros(), fight.cost())).k_smallest(4);
        let ranked = |row: &Row| (-number(row, "score").unwrap().micros(), number(row, "cost").unwrap());
        let found = rows(Query::best(&solver, &enemies[0], 4)).iter().map(ranked).collect_vec();
        assert_eq!(found, best.collect_vec(), "seed {seed}");

        let cheapest = fights.iter().filter(|fight| fight.is_win()).min_set_by_key(|fight| fight.cost());
        for row in rows(Query::items(&solver, &Bosses::roster([enemies[0].clone()]))) {
            let holding = cheapest.iter().filter(|fight| fight.items().contains(&row["item"])).count();
            let expected = [holding > 0, holding > 0 && holding == cheapest.len()];
            assert_eq!(
                ["best_for", "needed_for"].map(|column| row[column] == "1"),
                expected,
                "seed {seed}: {row:?}"
            );
        }
    }
}

#[test]
fn a_bounded_search_with_little_work_holds_the_true_answer_between_its_floor_and_its_win() {
    let (mut gaps, mut found, mut winnable, mut useful_floors) = (0, 0, 0, 0);
    for seed in 100..130 {
        let (game, enemies) = game_and_bosses(seed);
        let (full, mut bounded) = (solver(&game, Search::Full), solver(&game, Search::Bounded));
        let steps = [3, 40, 400][seed as usize % 3];
        bounded.effort =
            Effort { classes: 0, pairs: 2, aiming: steps, proving: steps, points: 4, ..Effort::USUAL };
        let columns = ["min_win_floor", "min_win_cost", "min_win_chance", "min_win_loadout"].into_iter();
        let columns = columns.chain([
            "max_loss_cost",
            "max_loss_chance",
            "max_loss_loadout",
            "budget_chance",
            "boss_hp",
        ]);
        for (bosses, is_line) in [(Bosses::roster(enemies.clone()), false), (line(&enemies), true)] {
            let [truths, answers] =
                [&full, &bounded].map(|solver| rows(Query::bosses(solver, &bosses).columns(columns.clone())));
            for (place, truth, answer) in izip!(0.., &truths, &answers) {
                let case = format!("seed {seed}: {answer:?} for {truth:?}");
                let mut enemy = enemies[if is_line { 0 } else { place }].clone();
                enemy.hp = answer["boss_hp"].parse().unwrap();
                for (side, is_win) in [("min_win", true), ("max_loss", false)] {
                    let Some(cost) = number(answer, &format!("{side}_cost")) else { continue };
                    let fight = full.fight_with(&answer[&format!("{side}_loadout")], &enemy).unwrap();
                    let claimed = (cost, number(answer, &format!("{side}_chance")).unwrap(), is_win);
                    assert_eq!((fight.cost(), fight.chance(), fight.is_win()), claimed, "{case}");
                }
                assert!(number(answer, "budget_chance") <= number(truth, "budget_chance"), "{case}");
                let [floor, win] = ["min_win_floor", "min_win_cost"].map(|column| number(answer, column));
                let Some(cheapest) = number(truth, "min_win_cost") else { continue };
                assert!(floor.is_some_and(|floor| floor <= cheapest), "{case}");
                (winnable, found) = (winnable + 1, found + usize::from(win.is_some()));
                gaps += usize::from(floor < win);
                useful_floors += usize::from(2 * floor.unwrap().micros() > cheapest.micros());
            }
        }
    }
    let tally = format!("of {winnable}: {found} found, {gaps} gaps, {useful_floors} useful floors");
    assert!(2 * found > winnable && 10 * gaps > winnable && useful_floors > 0, "{tally}");
}

#[test]
fn a_bounded_ranking_has_true_rows_and_none_twice() {
    for (seed, pairs) in (200..220).zip([2, 60].into_iter().cycle()) {
        let (game, enemies) = game_and_bosses(seed);
        let mut solver = solver(&game, Search::Bounded);
        solver.effort = Effort { classes: 0, pairs, aiming: 40, proving: 40, points: 6, ..Effort::USUAL };
        let ranked = rows(Query::best(&solver, &enemies[0], 5));
        assert!(!ranked.is_empty() && ranked.iter().map(|row| &row["loadout"]).all_unique(), "seed {seed}");
        for row in &ranked {
            assert_eq!(
                Some(solver.fight_with(&row["loadout"], &enemies[0]).unwrap().chance()),
                number(row, "score")
            );
        }
        let scored = rows(Query::best_by(&solver, "a.damage + a.armor", None, 5).unwrap());
        assert!(!scored.is_empty() && scored.iter().map(|row| &row["loadout"]).all_unique(), "seed {seed}");
        for row in &scored {
            let fight = solver.fight_with(&row["loadout"], &enemies[0]).unwrap();
            let score = ["damage", "armor"].map(|stat| fight.stat(stat).unwrap().number().micros());
            assert_eq!(Some(Decimal::from_micros(score[0] + score[1])), number(row, "score"));
        }
    }
}

#[test]
fn a_bounded_search_that_fits_is_exact() {
    for seed in 300..310 {
        let (game, enemies) = game_and_bosses(seed);
        let roster = Bosses::roster(enemies);
        let [mut bounded, auto] = [Search::Bounded, Search::Auto]
            .map(|search| rows(Query::bosses(&solver(&game, search), &roster)));
        for row in &mut bounded {
            assert_eq!(row.remove("basis").unwrap(), "exact");
            assert_eq!(row.remove("min_win_floor").unwrap(), row["min_win_cost"]);
        }
        assert_eq!(bounded, auto);
    }
}
