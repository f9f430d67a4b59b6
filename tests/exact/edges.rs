//! Fights that end before they start or never end, and bosses that differ in several rules at once.

use crate::oracle::table::rows_of;
use itertools::{Itertools, iproduct};
use lootsweep::{Better, Bosses, Enemy, ErrorKind, Game, GameFile, Query, Search, Solver};

fn game(file: &str) -> Game {
    file.parse::<GameFile>().unwrap().game().unwrap()
}

fn cells(query: Query, columns: &[&str]) -> Vec<String> {
    let rows = rows_of(&query.columns(columns.iter().copied())).unwrap();
    rows.iter().map(|row| columns.iter().map(|column| &row[*column]).join(",")).collect()
}

fn boss(hp: i64) -> Enemy {
    Enemy::new("", hp).unwrap().with_stat("damage", 7).unwrap()
}

#[test]
fn a_potion_that_takes_all_the_hp_wins_in_no_turns() {
    let game = game("potions = { colors = ['red', 'blue'], table = [100, 100], price = 1, stock = 1 }");
    for hit in ["4", "d6", "0 * d6"] {
        let solver = Solver::new(&game.clone().with_hit(hit).unwrap()).unwrap();
        let fight = solver.fight_with("Dagger | 1x blue potion", &boss(50)).unwrap();
        assert_eq!(fight.items(), ["Dagger", "1x blue potion"]);
        assert_eq!((fight.is_win(), fight.unrounded_chance()), (true, 1.0), "{hit}");
        assert_eq!((fight.mean_turns(), fight.hp_left()), (0.0, 100), "{hit}");
    }
}

#[test]
fn a_player_with_no_hp_loses_even_with_such_a_potion() {
    let game = game(
        "potions = { colors = ['red'], table = [100], price = 1, stock = 1 }
        slots = [{ name = 'hand', min = 1, items = [{ name = 'Curse', cost = 1, hp = -101 }] }]",
    );
    let bosses = Bosses::roster([boss(50)]);
    for hit in ["4", "d6"] {
        let solver = Solver::new(&game.clone().with_hit(hit).unwrap()).unwrap();
        let fight = solver.fight_with("Curse | 1x red potion", &boss(50)).unwrap();
        assert_eq!((fight.is_win(), fight.turns(), fight.hp_left()), (false, 0, 0), "{hit}");
        assert_eq!(cells(Query::bosses(&solver, &bosses), &["wins", "max_beatable_hp"]), ["0,0"], "{hit}");
    }
}

#[test]
fn a_stalemate_leaves_the_player_whole() {
    let solver = Solver::new(&Game::classic().with_hit("0").unwrap()).unwrap();
    let fight = solver.fight_with("Dagger", &boss(50)).unwrap();
    assert_eq!((fight.is_win(), fight.turns(), fight.hp_left()), (false, 0, 100));
}

#[test]
fn an_item_cannot_be_named_twice() {
    let error = Solver::new(&Game::classic()).unwrap().fight_with("Dagger | dagger", &boss(50)).unwrap_err();
    assert!(error.to_string().contains("listed twice"), "{error}");
}

/// What one boss's formulas came to is kept for the next, if nothing that they read has changed.
#[test]
fn a_boss_in_a_roster_gets_the_answers_that_it_gets_alone() {
    let rules = [
        "hit = 'a.damage + b.agi'",
        "boss_hit = '1 + a.agi'",
        "strikes = '1 + b.agi'",
        "strikes = '1 + a.agi'",
        "delay = '1 + a.agi + 2 * b.agi'",
        "first = 'b.agi < 1'",
        "allow = ['damage <= 5 + luck', 'armor <= luck']",
    ];
    let enemies =
        [0, 2, 1].map(|agi| boss(90).with_stat("agi", agi).unwrap().with_player_stat("luck", agi).unwrap());
    let columns = ["wins", "losses", "min_win_cost", "max_beatable_hp"];
    for [one, other] in rules.iter().array_combinations().filter(|[one, other]| one[..5] != other[..5]) {
        let game = game(&format!("player.stats = {{ agi = 0, luck = 0 }}\n[rules]\n{one}\n{other}"));
        let answers = |enemies: &[Enemy]| {
            cells(Query::bosses(&Solver::new(&game).unwrap(), &Bosses::roster(enemies.to_vec())), &columns)
        };
        // A long roster, so that one thread meets several bosses in a row.
        let (roster, alone) =
            (vec![enemies.to_vec(); 20].concat(), enemies.chunks(1).flat_map(answers).collect_vec());
        assert_eq!(answers(&roster), vec![alone; 20].concat(), "{one}, {other}");
    }
}

/// A grid's bosses with one damage share a merged list of classes, and a boss alone has none.
#[test]
fn a_budget_buys_the_same_against_a_boss_in_a_grid_as_alone() {
    let solver = Solver::new(&Game::classic().with_budget("120").unwrap().with_search(Search::Full)).unwrap();
    let columns = ["budget_loadout", "budget_max_hp"];
    let answers = |hp: &str, damage: &str, armor: &str| {
        cells(Query::bosses(&solver, &Bosses::grid(hp, damage, armor).unwrap()), &columns)
    };
    let alone = iproduct!(0..=3, 6..=9, [40, 80, 120])
        .flat_map(|(armor, damage, hp)| answers(&hp.to_string(), &damage.to_string(), &armor.to_string()));
    assert_eq!(answers("40..120:40", "6..9", "0..3"), alone.collect_vec());
}

#[test]
fn a_ranking_lists_potions_that_are_no_better_than_cheaper_ones() {
    let game = game(
        "slots = []\npotions = { colors = ['red', 'blue'], table = [10, 10], price = [1, 2], stock = 1 }",
    );
    let solver = Solver::new(&game).unwrap();
    assert_eq!(cells(Query::best(&solver, &boss(10), 4), &["cost"]), ["0", "1", "2", "3"]);
}

const STAGES: &str = "
    rules.stage = 'act'
    [[slots]]
    name = 'hand'
    min = 1
    items = [
        { name = 'Stick', cost = 5, damage = 1, stats = { act = 1 } },
        { name = 'Twig', cost = 6, damage = 1, stats = { act = 1 } },
        { name = 'Sword', cost = 2, damage = 9, stats = { act = 1500 } },
    ]";

#[test]
fn an_item_is_not_dominated_by_one_that_comes_later() {
    let solver = Solver::new(&game(STAGES)).unwrap();
    let bosses = Bosses::roster([boss(1).with_stat("act", 1).unwrap()]);
    assert_eq!(
        cells(Query::items(&solver, &bosses), &["item", "dominated_by"]),
        ["Stick,", "Twig,Stick", "Sword,"]
    );
}

#[test]
fn a_sweep_over_thousands_of_stages_meets_each_shop() {
    let file = format!(
        "bosses = {{ hp = '1', damage = '1', armor = '0', stats = {{ act = '0..1500' }} }}\n{STAGES}"
    );
    let mut file = file.parse::<GameFile>().unwrap();
    let (solver, bosses) = (Solver::new(&file.game().unwrap()).unwrap(), file.bosses().unwrap());
    let costs = cells(Query::bosses(&solver, &bosses), &["wins", "min_win_cost"]);
    let runs = costs.iter().map(String::as_str).dedup_with_count().collect_vec();
    assert_eq!(runs, [(1, "0,"), (1_499, "2,5"), (1, "3,2")]);
}

#[test]
fn a_stated_direction_is_tried_beside_the_answer_and_quoted_in_its_units() {
    let shop = "slots = [{ name = 'hand', min = 1, items = [
        { name = 'Light', cost = 3, stats = { load = 0.5 } },
        { name = 'Middling', cost = 2, stats = { load = 26.5 } },
        { name = 'Heavy', cost = 1, stats = { load = 99 } },
    ] }]";
    let fight = |hit: &str| {
        let game = game(shop).with_hit(hit).unwrap().with_boss_hit("100").unwrap();
        let game = game.with_better("load", Better::Less).unwrap().with_search(Search::Pruned);
        Solver::new(&game).unwrap().fight_enemy(&boss(50))
    };
    let falling = "floor(10 + (a.load - 2 * a.load) / 10) * 10";
    assert_eq!(fight(falling).unwrap().cheapest_win().unwrap().loadout(), "Middling");
    for (flaw, words) in [
        ("- (a.load == 26)", "26 does worse than one of 26.5"),
        ("+ (a.load == 27)", "26.5 does worse than one of 27"),
        ("+ 99 * (a.load > 80 and a.load < 90)", "does worse than one of 82.5"),
    ] {
        let error = fight(&format!("{falling} {flaw}")).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_reach_past_the_limit_is_refused() {
    let bosses = Bosses::roster([boss(1)]);
    let game = game("player.hp = 1000000000\nrules.boss_hit = '1'\nslots = []");
    for ((hit, delay, reach), search) in iproduct!(
        [("10 ^ 18", 3, Some(10_u128.pow(30))), ("10 ^ 18", 4, None), ("1", 12, None), ("0", 12, Some(0))],
        [Search::Full, Search::Pruned]
    ) {
        let game = game.clone().with_hit(hit).unwrap().with_search(search);
        let solver =
            Solver::new(&game.with_delay(&format!("if(a.damage == 7, 10 ^ {delay}, 1)")).unwrap()).unwrap();
        let rows = rows_of(&Query::bosses(&solver, &bosses).columns(["max_beatable_hp"]));
        let found =
            rows.map(|rows| rows[0]["max_beatable_hp"].parse().unwrap()).map_err(|error| error.kind());
        assert_eq!(found, reach.ok_or(ErrorKind::Limit), "{hit}, {delay}");
    }
}
