//! Slots that hold an item several times, at sizes and with names that the random games do not have.

use crate::oracle::table::rows_of;
use lootsweep::{Boss, Enemy, ErrorKind, Game, Item, Query, Search, Slot, Solver};

fn item(name: &str, cost: u32, damage: i64) -> Item {
    Item::new(name, cost.into()).with_stat("damage", damage).unwrap()
}

fn game(slots: impl IntoIterator<Item = Slot>) -> Game {
    Game::classic().with_slots(slots).unwrap().with_player(1, 0, 0).unwrap()
}

/// It must fall to the first hit.
fn boss(hp: i64) -> Enemy {
    Boss::new(hp, 1, 0).unwrap().into()
}

#[test]
fn thousands_of_copies_are_counted_and_named() {
    let slots = [
        Slot::new("hand", 0..=1, [item("Club", 70, 100)]),
        Slot::new("bag", 0..=2_500, [item("Stone", 1, 1)]).repeating(),
    ];
    for search in [Search::Full, Search::Pruned] {
        let solver = Solver::new(&game(slots.clone()).with_search(search)).unwrap();
        let outcome = solver.fight_enemy(&boss(2_000)).unwrap();
        let [win, loss] = [outcome.cheapest_win(), outcome.dearest_loss()].map(Option::unwrap);
        assert_eq!((win.loadout(), win.cost()), ("Club | 1900x Stone", 1_970.into()));
        assert_eq!(win.items(), ["Club", "1900x Stone"]);
        assert_eq!(loss.loadout(), "1999x Stone");
        assert_eq!(outcome.wins(), (search == Search::Full).then_some(501 + 601));
        let rows = rows_of(&Query::items(&solver, &lootsweep::Bosses::roster([boss(2_000)]))).unwrap();
        assert_eq!([&rows[0]["break_even_cost"], &rows[1]["only_way_for"]], ["100", "1"]);
    }
    assert_eq!(Query::loadouts(&game(slots)).count_rows().unwrap(), 2 * 2_501);
}

#[test]
fn a_written_loadout_gives_its_copies_either_way() {
    let slots = [
        Slot::new("hand", 0..=1, [item("Club", 100, 1), item("3x Herb", 1_000, 1)]),
        Slot::new("bag", 0..=4, [item("Herb", 1, 1), item("Salt | Pepper", 10, 1)]).repeating(),
    ];
    let solver = Solver::new(&game(slots)).unwrap();
    let fight = |loadout| solver.fight_with(loadout, &boss(1));
    for (written, name, cost) in [
        ("2X herb | club", "Club | 2x Herb", 102),
        ("Herb | 1x Herb | 0x Club", "2x Herb", 2),
        ("3x Herb", "3x Herb", 1_000),
        ("2x Salt | Pepper | Herb", "Herb | 2x Salt | Pepper", 21),
    ] {
        let fight = fight(written).unwrap();
        assert_eq!((fight.loadout(), fight.cost()), (name, cost.into()));
    }
    for (written, words) in [
        ("5x Herb", "takes 0..4, but has 5 items"),
        ("2x Club", "let the slot `repeat`"),
        ("2x Hreb", "\"Herb\""),
        ("4000000000x Herb", "limit of 4,000"),
    ] {
        let error = fight(written).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_slot_without_end_is_refused() {
    let slot = Slot::new("bag", 0..=usize::MAX, [item("Stone", 1, 1)]).repeating();
    let error = Game::classic().with_slots([slot]).and_then(|game| Solver::new(&game)).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("lower its max"), "{error}");
}
