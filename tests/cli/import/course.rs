//! What the maps and events say: the shops, the party, the troops, their stages and the route.

use super::*;
use crate::sandbox::assert_has;

fn event(list: Value) -> Value {
    json!({"pages": [{"list": list}]})
}

fn map(events: impl IntoIterator<Item = Value>) -> Value {
    json!({"width": 40, "height": 20, "encounterStep": 20, "events": events.into_iter().collect::<Vec<_>>()})
}

fn door(to: u32) -> Value {
    event(commands(&[(201, json!([0, to]))]))
}

fn join(actor: u32) -> (u32, Value) {
    (129, json!([actor, 0]))
}

/// A scene, a village with a shop, a wood with a chest and a boss, and behind the boss a port. The maps' ids run
/// against that order, and no door leads to the test room.
fn world() -> Project {
    let project = base()
        .joined_by("Moss", &[])
        .joined_by("King", &[])
        .merge("/System", json!({"partyMembers": [3], "startMapId": 5}));
    let project = project
        .item("Sabre", 1, 9, &[])
        .item("Lid", 2, 1, &[])
        .item("Ring", 3, 1, &[])
        .set("/Armors/2/price", 5_000);
    let project = project.enemy("Imp", [10, 5, 1], 1).merge("/Enemies/2", json!({"exp": 30, "gold": 5}));
    let troops = [
        troop("Ogre", &[1]),
        troop("Imp", &[2]),
        troop("Imps", &[2, 2]),
        troop("Unused", &[1, 1]),
        troop("Test", &[1, 2]),
    ];
    let opening = commands(&[join(1), (129, json!([3, 1])), (125, json!([0, 0, 50])), (201, json!([0, 4]))]);
    let boss = commands(&[(301, json!([0, 1])), join(2), (121, json!([1, 1, 0]))]);
    let gate = json!({"pages": [{"conditions": {"switch1Valid": true, "switch1Id": 1}, "list": commands(&[(201, json!([0, 2]))])}]});
    let chest = commands(&[(125, json!([0, 0, 70])), (128, json!([1, 0, 0, 1]))]);
    let wild = |troop| json!({"encounterList": [{"troopId": troop, "weight": 5}]});
    let names = ["Test room", "Port", "Wood", "Village", "Scene"].map(|name| json!({"name": name}));
    project
        .push("/Troops", troops)
        .with("MapInfos", [&[Value::Null][..], &names].concat().into())
        .with("Map005", map([json!({"pages": [{"trigger": 3, "list": opening}]})]))
        .with("Map004", map([gate, door(3), event(shop(&[(1, 1, None), (2, 77, None)]))]))
        .with("Map003", with(map([event(boss), event(chest)]), wild(2)))
        .with(
            "Map002",
            with(
                map([event(shop(&[(1, 2, None), (1, 1, Some(8))])), event(shop(&[(2, 2, Some(25))]))]),
                wild(3),
            ),
        )
        .with("Map001", map([event(shop(&[(1, 2, Some(1_000))])), event(commands(&[(301, json!([0, 5]))]))]))
}

#[test]
fn each_troop_has_its_party_and_its_stage() {
    let sandbox = world().saved();
    assert_has(
        &summary(&sandbox, ""),
        &["Guessed", "come last: Test room", "1 troop that no map or event uses"],
    );
    let cells = |name| column(&sandbox, "encounters", name);
    assert_eq!(cells("troop"), ["2", "1", "3", "5"]);
    assert_eq!(cells("party"), ["Wren", "Wren", "Wren | Moss", "Wren | Moss"]);
    assert_eq!(cells("stage"), ["1", "2", "2", "3"]);
    assert_eq!(cells("met_in"), ["Wood", "Wood", "Port", "Test room"]);
    summary(&sandbox, "--database --actor 3");
    assert_eq!(cells("troop"), ["2", "1", "3", "5", "4"]);
    assert_eq!(cells("party"), ["King"; 5]);
}

#[test]
fn goods_go_on_sale_as_they_are_reached_and_tokens_are_not_gold() {
    let sandbox = world().saved();
    assert_has(
        &summary(&sandbox, ""),
        &["lowest is taken: Club (8 to 10)", "another currency are not taken for: Ring"],
    );
    let cells = |name| column(&sandbox, "items", name);
    assert_eq!(cells("name"), ["Club", "Sabre", "Lid", "Ring"]);
    assert_eq!(cells("cost"), ["8", "10", "0", "5000"]);
    assert_eq!(cells("stage"), ["1", "3", "2", "3"]);
    assert_eq!(cells("sold_in"), ["Village; Port", "Port", "", "Port"]);
    assert_eq!((&cells("found_in")[2], &cells("for")[2]), (&"Wood".into(), &"Wren".into()));
    // The Sabre would win, but is not on sale yet.
    let sweep =
        "sweep bosses --game out/game.toml --level 1 --boss-where troop=1 --no-header --columns min_win_cost";
    let cost = |hp| sandbox.out(&format!("{sweep} --set boss:Ogre.hp={hp}")).trim().replace('"', "");
    assert_eq!([44, 52, 53].map(cost), ["0", "8", ""]);
}

#[test]
fn the_route_is_followed_by_campaign() {
    let sandbox = world().imported();
    assert_eq!(
        sandbox.read("out/route.csv").replace('\u{200B}', ""),
        "\u{FEFF}area,wild,fights,gold,boss\nWood,5x Imp,3,70,Ogre\nPort,5x Imps,3,0,\nTest room,,0,0,Test\n"
    );
    let campaign = sandbox.out(
        "campaign --game out/game.toml --effort 0.01 --margin 0.05 --no-header --columns area,level,gold",
    );
    assert_has(&campaign, &["Wood,2,135"]);
}

#[test]
fn of_actors_to_choose_from_the_first_is_taken() {
    let offer = |actor| {
        commands(&[(102, json!([])), (402, json!([0])), (1129, json!([actor, 0])), (1129, json!([3, 1]))])
    };
    let project = world().with("Map005", map([event(offer(2)), event(offer(1)), door(3)]));
    assert_eq!(column(&project.imported(), "encounters", "party")[0], "Moss");
    // Each asks to join only while the other has not.
    let asks = |actor: u32| {
        commands(&[
            (111, json!([0, 7 - actor, 1])),
            (1129, json!([actor, 0])),
            (1121, json!([4 + actor, 4 + actor, 0])),
        ])
    };
    let project = world().with("Map005", map([event(asks(1)), event(asks(2)), door(3)]));
    assert_eq!(column(&project.imported(), "encounters", "party")[0], "King | Wren");
}

#[test]
fn a_skill_that_an_event_teaches_is_free_from_then_on() {
    let project = base().push("/Skills", [skill("Fire", FOE, 1, "25")]);
    let sandbox =
        project.with("Map001", map([event(commands(&[(318, json!([0, 1, 0, SKILL]))]))])).imported();
    assert_deals(&sandbox, &["Fire (taught)"], 100);
}

#[test]
fn the_database_is_sold_if_no_event_opens_a_shop_or_if_asked() {
    let sandbox = Project::new().with("Map001", map([event(shop(&[(0, 0, None)]))])).saved();
    assert_has(&summary(&sandbox, ""), &["No event opens a shop"]);
    assert_eq!(loadouts(&sandbox), ["(nothing)", "Club"]);
    let project = Project::new().item("Pike", 1, 9, &[]).set("/Weapons/2/wtypeId", 2);
    let sandbox = project.with("Map004", map([event(shop(&[(1, 2, None)]))])).saved();
    assert_has(&summary(&sandbox, ""), &["warning: no shop sells", "--database"]);
    assert_eq!(loadouts(&sandbox), ["(nothing)"]);
    summary(&sandbox, "--database");
    assert_eq!(loadouts(&sandbox), ["(nothing)", "Club"]);
}

#[test]
fn a_missing_or_broken_map_is_named() {
    let sandbox = world().saved();
    std::fs::remove_file(sandbox.path("quest/data/Map003.json")).unwrap();
    assert_has(&summary(&sandbox, ""), &["warning:", "Map003.json is missing"]);
    let broken = world().set("/Map001/events/0/pages/0/list/0/parameters", json!(["sword"])).saved();
    broken.refuses(IMPORT, &["Map001.json, event 0", "--database"]);
    broken.write("quest/data/Map001.json", "{").refuses(IMPORT, &["Map001.json", "--database"]);
    assert_has(&summary(&broken, "--database"), &["warning:", "Map001.json"]);
}
