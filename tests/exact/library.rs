//! What a program can do with the library beyond writing a table.

use crate::oracle::table::{cell, rows_of};
use lootsweep::{Better, Boss, Bosses, Enemy, Error, ErrorKind, Format, Game, GameFile, Item, Potions};
use lootsweep::{Inventories, Progress, Query, Search, Slot, Solver, Value};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

type Result<T = ()> = std::result::Result<T, Error>;

const TEXT: &str = r#"
player = { hp = 12, stats = { agi = 2 } }
potions = { colors = ["red"], table = [25], price = 3, stock = 1 }

[rules]
hit = "a.might"
boss_hit = "chance(0.75) * a.might"
strikes = "if(a.agi > b.agi, 2, 1)"
delay = "4 / a.agi"
first = "boss"
confidence = 0.6
allow = ["hands <= 2"]
exclusive = "kin"
stage = "act"
budget = "10 * b.act"
better = { might = "more" }

[[slots]]
name = "hands"
min = 1
max = 2
items = [
    { name = "Knife", cost = 2, stats = { might = "d2", hands = 1, kin = "blade" } },
    { name = "Sabre", cost = 5, stats = { might = "d4", hands = 1, kin = "blade" } },
    { name = "Maul", cost = 9, stats = { might = "d6+2", hands = 2, act = 2 } },
    { name = "Fan", cost = 4, stats = { agi = 2, hands = 1 } },
]
"#;

fn built_in_code() -> Result<Game> {
    let item = |name, cost: u32, hands: u32| Item::new(name, cost.into()).with_stat("hands", hands);
    let items = [
        item("Knife", 2, 1)?.with_stat("might", "d2")?.in_group("blade"),
        item("Sabre", 5, 1)?.with_stat("might", "d4")?.in_group("blade"),
        item("Maul", 9, 2)?.with_stat("might", "d6+2")?.with_stat("act", 2)?,
        item("Fan", 4, 1)?.with_stat("agi", 2)?,
    ];
    Game::classic()
        .with_slots([Slot::new("hands", 1..=2, items)])?
        .with_potions_for_sale(Potions::new(["red"], [25.into()])?, &[3.into()], 1)?
        .with_player_stat("hp", 12)?
        .with_player_stat("agi", 2)?
        .with_hit("a.might")?
        .with_boss_hit("chance(0.75) * a.might")?
        .with_strikes("if(a.agi > b.agi, 2, 1)")?
        .with_delay("4 / a.agi")?
        .with_first("boss")?
        .with_confidence(0.6)?
        .with_allow("hands <= 2")?
        .with_stage("act")?
        .with_budget("10 * b.act")?
        .with_better("might", Better::More)
}

fn bosses() -> Result<Bosses> {
    let bosses = Bosses::default().with_stat("hp", "5..40:5")?.with_stat("might", "d4, 3")?;
    bosses.with_stat("agi", "2")?.with_stat("act", "1..2")
}

#[test]
fn a_game_built_in_code_is_the_game_read_from_a_string() -> Result {
    let (read, built) = (TEXT.parse::<GameFile>()?.game()?, built_in_code()?);
    let rows = rows_of(&Query::bosses(&Solver::new(&built)?, &bosses()?))?;
    assert_eq!(rows, rows_of(&Query::bosses(&Solver::new(&read)?, &bosses()?))?);
    assert!(rows.iter().any(|row| row["wins"] != "0" && row["losses"] != "0"));
    // Four items alone and a blade with the fan, each with the potion or without.
    assert_eq!(Query::loadouts(&built).count_rows()?, 12);
    Ok(())
}

#[test]
fn items_can_be_banned_and_required() -> Result {
    let cheapest = |game: Game| -> Result<_> {
        let outcome = Solver::new(&game)?.fight(Boss::new(100, 8, 2)?)?;
        Ok((
            outcome.wins().unwrap() + outcome.losses().unwrap(),
            outcome.cheapest_win().unwrap().items().to_vec(),
        ))
    };
    let (loadouts, items) = cheapest(Game::classic().banning("longsword")?)?;
    assert_eq!((loadouts, items.contains(&"Longsword".into())), (528, false));
    let (loadouts, items) = cheapest(Game::classic().requiring("Platemail")?)?;
    assert_eq!((loadouts, items), (110, vec!["Shortsword".into(), "Platemail".into()]));
    assert!(Game::classic().requiring("Dagger")?.banning("Dagger").is_err());
    Ok(())
}

#[test]
fn a_boss_shows_its_stats_and_a_loadout_its_items() -> Result {
    let boss = Boss::new(100, 8, 2)?;
    assert_eq!((boss.hp(), boss.damage(), boss.armor()), (100, 8, 2));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("foes.csv"), "name,hp,Might,agi,act\nOgre,9,2d4+1,1.5,2\n").unwrap();
    std::fs::write(folder.path().join("game.toml"), format!("{TEXT}[bosses]\nfile = 'foes.csv'")).unwrap();
    let mut file = GameFile::open(folder.path().join("game.toml"))?;
    let (solver, roster) = (Solver::new(&file.game()?)?, file.bosses()?);
    let ogre = &roster.enemies()[0];
    assert_eq!((ogre.name(), ogre.hp(), ogre.stat("luck")), ("Ogre", 9, None));
    assert_eq!(["might", "agi"].map(|stat| cell(ogre.stat(stat))), ["2d4+1", "1.5"]);

    let fight = solver.fight_with("fan | 1x red potion | Sabre", ogre)?;
    assert_eq!(fight.items(), ["Sabre", "Fan", "1x red potion"]);
    assert_eq!(
        (fight.cost(), cell(fight.stat("agi")), cell(fight.stat("might"))),
        (12.into(), "4".into(), "1d4".into())
    );
    Ok(())
}

#[test]
fn every_table_can_be_taken_as_typed_rows() -> Result {
    let (game, bosses, potions) = (built_in_code()?, bosses()?, Potions::classic());
    let (solver, other) = (Solver::new(&game)?, Solver::new(&game.clone().banning("Fan")?)?);
    let enemy = Enemy::new("Ogre", 15)?.with_stat("might", 3)?.with_stat("agi", 2)?.with_stat("act", 2)?;
    let queries = [
        Query::bosses(&solver, &bosses),
        Query::compact_bosses(&solver, &bosses),
        Query::loadouts(&game),
        Query::frontier_against(&solver, &enemy),
        Query::best(&solver, &enemy, 3),
        Query::best_by(&solver, "a.agi / 3", Some(&enemy), 3)?,
        Query::items(&solver, &bosses),
        Query::diff(&solver, &other, &bosses),
        Query::potions(&potions, Inventories::up_to(1)),
    ];
    for query in queries {
        let mut rows = Vec::new();
        query.rows(|row| {
            let text = |column: &str, value: &Value| match (column, value) {
                (_, Value::Empty) => String::new(),
                ("boss_hp" | "hp" | "rank", Value::Whole(number)) => number.to_string(),
                ("wins" | "losses", Value::Count(count)) => count.to_string(),
                ("cost" | "min_win_chance" | "score", Value::Decimal(amount)) => amount.to_string(),
                ("boss_hp" | "hp" | "rank" | "wins" | "losses" | "cost" | "min_win_chance" | "score", _) => {
                    panic!("{column} is {value:?}")
                }
                (_, Value::Whole(number)) => number.to_string(),
                (_, Value::Count(count)) => count.to_string(),
                (_, Value::Decimal(amount)) => amount.to_string(),
                (_, Value::Text(text)) => text.clone(),
                _ => unreachable!(),
            };
            rows.push(row.iter().map(|(column, value)| (column.to_string(), text(column, value))).collect());
            ControlFlow::Continue(())
        })?;
        assert!(!rows.is_empty());
        let mut written = rows_of(&query)?;
        written
            .iter_mut()
            .flat_map(|row| row.values_mut())
            .for_each(|cell| *cell = cell.trim_end_matches(".0").into());
        assert_eq!(written, rows);
    }
    Ok(())
}

#[derive(Default)]
struct Watcher {
    total: AtomicU64,
    done: AtomicU64,
    patience: u64,
}

impl Progress for Watcher {
    fn start(&self, total: u128, _: &'static str) {
        self.total.store(total as u64, Relaxed);
        self.done.store(0, Relaxed);
    }

    fn advance(&self, done: u64) {
        self.done.fetch_add(done, Relaxed);
    }

    fn should_stop(&self) -> bool {
        self.done.load(Relaxed) > self.patience
    }
}

#[test]
fn progress_reaches_its_total() -> Result {
    let (solver, bosses) = (Solver::new(&Game::classic())?, Bosses::default());
    let watcher = Watcher { patience: u64::MAX, ..Watcher::default() };
    Query::bosses(&solver, &bosses).write_with_progress(Format::Csv, io::sink(), &watcher)?;
    assert_eq!([watcher.total.into_inner(), watcher.done.into_inner()], [150 * 12 * 6; 2]);
    Ok(())
}

/// Wants a stop once it has been asked so many times.
struct Countdown(AtomicI64);

impl Progress for Countdown {
    fn should_stop(&self) -> bool {
        self.0.fetch_sub(1, Relaxed) <= 0
    }
}

#[test]
fn a_solver_that_was_stopped_while_folding_still_answers() -> Result {
    let (solver, bosses) = (Solver::new(&Game::classic())?, Bosses::grid("100", "8", "2")?);
    let query = Query::bosses(&solver, &bosses);
    let error = query.write_with_progress(Format::Csv, io::sink(), &Countdown(0.into())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Stopped);
    assert_eq!(solver.fight(Boss::new(100, 8, 2)?)?.wins(), Some(525));
    Ok(())
}

#[test]
fn the_search_of_one_boss_can_be_stopped() -> Result {
    let mut random = fastrand::Rng::with_seed(1);
    let mut item = |number: usize| {
        let [damage, armor, hp] = [0; 3].map(|_| random.u32(..30));
        let item = Item::new(format!("item {number}"), (damage + armor + hp + 1).into());
        item.with_stat("damage", damage)?.with_stat("armor", armor)?.with_stat("hp", 10 * hp)
    };
    let mut slot = |slot: usize| {
        let items = (0..20).map(|index| item(slot * 20 + index)).collect::<Result<Vec<_>>>()?;
        Ok(Slot::new(format!("slot {slot}"), 1..=1, items))
    };
    let slots = (0..6).map(&mut slot).collect::<Result<Vec<_>>>()?;
    let pruned = Game::classic().with_slots(slots.clone())?.with_search(Search::Pruned);
    let rolled = Game::classic().with_slots(slots.into_iter().take(2))?.with_hit("d2 * damage")?;
    for (game, boss) in [(pruned, ["1000", "200", "20"]), (rolled, ["300", "50", "0"])] {
        let (solver, bosses) = (Solver::new(&game)?, Bosses::grid(boss[0], boss[1], boss[2])?);
        let query = Query::bosses(&solver, &bosses);
        // The solver keeps what this prepares, so that only the search is left to ask.
        query.write(Format::Csv, io::sink())?;
        let error = query.write_with_progress(Format::Csv, io::sink(), &Countdown(6.into())).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stopped);
    }
    Ok(())
}

#[test]
fn endless_work_can_be_stopped() -> Result {
    let (solver, bosses) =
        (Solver::new(&Game::classic())?, Bosses::grid("1..1000", "1..1000000", "0..1000")?);
    let queries = [
        Query::bosses(&solver, &bosses),
        Query::compact_bosses(&solver, &bosses),
        Query::items(&solver, &bosses),
        Query::diff(&solver, &solver, &bosses),
    ];
    for query in &queries {
        let watcher = Watcher { patience: 1_000, ..Watcher::default() };
        let error = query.write_with_progress(Format::Csv, io::sink(), &watcher).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stopped);
    }
    let mut rows = 0;
    queries[0].rows(|_| {
        rows += 1;
        if rows == 5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    assert_eq!(rows, 5);
    Ok(())
}

struct Broken(io::ErrorKind);

impl Write for Broken {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(self.0.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn errors_have_kinds_and_name_no_flags() -> Result {
    let (classic, grid) = (Game::classic, Bosses::default());
    let (solver, roster) = (Solver::new(&classic())?, Bosses::roster([Enemy::new("Imp", 5)?]));
    let fight = |game: Result<Game>| Solver::new(&game?)?.fight(Boss::new(9, 9, 0)?).map(drop);
    let read = |text: &str| fight(text.parse::<GameFile>().and_then(|mut file| file.game()));
    let write = |query: Query| query.write(Format::Csv, io::sink());
    let folder = tempfile::tempdir().unwrap();
    let sheet = |text: &str| {
        let path = folder.path().join("shop.csv");
        std::fs::write(&path, text).unwrap();
        read(&format!("[[slots]]\nname = 'a'\nfile = '{}'", path.display()))
    };
    let cases = [
        (Boss::new(0, 1, 1).map(drop), ErrorKind::Input),
        (Bosses::grid("9..1", "1", "1").map(drop), ErrorKind::Input),
        (classic().banning("Dager").map(drop), ErrorKind::Input),
        (classic().with_confidence(0).map(drop), ErrorKind::Input),
        (fight(classic().with_stage("act")), ErrorKind::Input),
        (fight(classic().with_better("damge", Better::More)), ErrorKind::Input),
        (read("[rules]\nexclusive = 'kin'"), ErrorKind::Input),
        (read("[rules]\nhits = 1"), ErrorKind::Input),
        (
            read("[[slots]]\nname = 'a'\nmin = 2\nmax = 2\nitems = [{ name = 'A', cost = 1 }]"),
            ErrorKind::Input,
        ),
        (sheet("name,damage\nAxe,3\n"), ErrorKind::Input),
        (sheet("title,cost,zap\nAxe,3 gp 5 sp,1\n"), ErrorKind::Input),
        (write(Query::bosses(&solver, &grid).columns(["win"])), ErrorKind::Input),
        (write(Query::compact_bosses(&solver, &roster)), ErrorKind::Input),
        (write(Query::matched_diff((&solver, &grid), (&solver, &grid))), ErrorKind::Input),
        (write(Query::diff(&solver, &solver, &grid.clone().with_player_hp("1..2")?)), ErrorKind::Input),
        (fight(classic().with_hit("a.damge")), ErrorKind::Formula),
        (fight(classic().with_hit("1 / armor")), ErrorKind::Formula),
        (fight(classic().with_delay("0")), ErrorKind::Formula),
        (fight(classic().with_hit("2 ^ 99999")), ErrorKind::Limit),
        (fight(classic().with_potions_for_sale(Potions::classic(), &[1.into()], 99)), ErrorKind::Limit),
        (write(Query::potions(&Potions::classic(), Inventories::up_to(1_000))), ErrorKind::Limit),
        (write(Query::best(&solver, &roster.enemies()[0], 1_001)), ErrorKind::Limit),
        (
            Query::bosses(&solver, &Bosses::grid("1..9999999", "1", "1")?).write(Format::Xlsx, io::sink()),
            ErrorKind::Limit,
        ),
        (GameFile::open(folder.path().join("none.toml")).map(drop), ErrorKind::Read),
        (
            Query::bosses(&solver, &grid).write(Format::Csv, Broken(io::ErrorKind::StorageFull)),
            ErrorKind::Write,
        ),
        (
            Query::bosses(&solver, &grid).write(Format::Csv, Broken(io::ErrorKind::BrokenPipe)),
            ErrorKind::ClosedPipe,
        ),
    ];
    let mut faults = Vec::new();
    for (index, (result, kind)) in cases.into_iter().enumerate() {
        if !result.as_ref().is_err_and(|error| error.kind() == kind && !error.to_string().contains("--")) {
            faults.push(format!("case {index}: {result:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    Ok(())
}
