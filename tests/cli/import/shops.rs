//! What is on sale.

use super::{IMPORT, Project, loadouts, summary};
use crate::sandbox::assert_has;
use serde_json::{Value, json};
use std::path::MAIN_SEPARATOR_STR;

/// An event's commands. Each of the goods is a kind, an id, and any price of the shop's own.
pub fn shop(goods: &[(u32, u32, Option<u32>)]) -> Value {
    let command = |(index, (kind, id, price)): (usize, &(u32, u32, Option<u32>))| {
        let code = if index == 0 { 302 } else { 605 };
        json!({"code": code, "parameters": [kind, id, u8::from(price.is_some()), price.unwrap_or(0)]})
    };
    goods.iter().enumerate().map(command).chain([json!({"code": 0, "parameters": []})]).collect()
}

fn map(commands: Value) -> Value {
    json!({"events": [null, {"pages": [{"list": []}, {"list": commands}]}]})
}

/// The Club is as good as the Sabre, and cheaper, but only a deleted map sold it.
fn town() -> Project {
    let project = Project::new().item("Sabre", 1, 2, &[]).item("Lid", 2, 0, &[]).item("Heirloom", 3, 0, &[]);
    project
        .set("/Weapons/2/price", 300)
        .set("/Armors/2/price", 0)
        .with("MapInfos", json!([null, {"name": "Market"}, null, {"name": "Port"}]))
        .with("Map001", map(shop(&[(1, 2, None), (0, 1, None), (2, 1, None), (2, 77, None)])))
        .with("Map002", map(shop(&[(1, 1, None)])))
        .with("Map003", map(shop(&[(2, 1, Some(4))])))
        .with("CommonEvents", json!([null, {"name": "Pedlar", "list": shop(&[(2, 2, Some(55))])}]))
}

#[test]
fn the_shop_is_what_events_sell_at_their_lowest_price() {
    let sandbox = town().saved();
    assert_has(&summary(&sandbox, ""), &["1 item that no shop sells", "lowest is taken: \"Lid\" (4 to 10)"]);
    assert_eq!(
        sandbox.read("out/items.csv"),
        "\u{FEFF}name,slot,cost,hp,atk,sold_in,left_out\nSabre,weapon,300,0,2,Market,\n\
         Lid,shield,4,0,0,Market; Port,\nHeirloom,body,55,0,0,Pedlar,\n"
    );
    let cheapest =
        "lootsweep fight --game out/game.toml --boss Ogre --hp 40 --columns min_win_cost --no-header";
    let fight = sandbox.succeeds(cheapest);
    assert_eq!(fight.out, "300\n");
    assert!(!fight.err.contains("warning"), "{}", fight.err);
    summary(&sandbox, "--database");
    assert_eq!(sandbox.succeeds(cheapest).out, "10\n");
}

#[test]
fn with_no_shop_event_the_database_is_sold_with_a_note() {
    let sandbox = Project::new().with("Map001", map(shop(&[(0, 0, None)]))).saved();
    assert_has(&summary(&sandbox, ""), &["note: no event sells"]);
    assert_eq!(loadouts(&sandbox), ["(nothing)", "Club"]);
}

#[test]
fn shops_with_no_gear_leave_the_actor_bare_handed() {
    let sandbox = Project::new().with("Map004", map(shop(&[(0, 1, None)]))).saved();
    assert_has(&summary(&sandbox, ""), &["warning: no shop sells", "--database"]);
    assert_eq!(loadouts(&sandbox), ["(nothing)"]);
    summary(&sandbox, "--database");
    assert_eq!(loadouts(&sandbox), ["(nothing)", "Club"]);
}

#[test]
fn a_missing_or_broken_map_is_named() {
    let sandbox = town().saved();
    sandbox.succeeds("rm quest/data/Map003.json");
    assert_has(&summary(&sandbox, ""), &["warning:", "Map003.json is missing"]);
    let broken = town().set("/Map001/events/1/pages/1/list/0/parameters", json!(["sword"])).saved();
    broken.refuses(IMPORT, &["Map001.json, event 1", "--database"]);
    broken.write("quest/data/Map001.json", "{").refuses(IMPORT, &["Map001.json", "--database"]);
    summary(&broken, "--database");
}

#[test]
fn the_suggested_command_can_be_pasted() {
    let sandbox = Project::new().saved();
    for (folder, shown) in [("'my $game'", "'my $game/game.toml'"), ("\"Wren's\"", "\"Wren's/game.toml\"")] {
        let said = sandbox.succeeds(&format!("lootsweep import rpgmaker quest -o {folder}")).err;
        let command = said.split_once("Next: ").unwrap().1.trim();
        assert_eq!(command, format!("lootsweep report --game {}", shown.replace('/', MAIN_SEPARATOR_STR)));
        sandbox.succeeds(&command.replace("report", "loadouts"));
    }
}
