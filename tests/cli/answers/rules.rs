//! Named stats, turn order, legal loadouts and the pruned search, from the command line.

use crate::sandbox::{Sandbox, assert_has};

const CHEAPEST: &str = "--no-header --columns min_win_cost,min_win_loadout";
const HANDS: &str = "slot,name,cost,damage,armor,hands
weapon,Awl,10,4,0,1\nweapon,Rapier,60,7,0,1\nweapon,Sledge,20,8,0,2\nshield,Lid,10,0,4,1\n";

#[test]
fn allow_keeps_a_shield_from_a_two_hander() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", HANDS);
    let fight = |flags| {
        sandbox.out(&format!(
            "fight --shop shop.csv --hp 100 --damage 10 --armor 1 {flags} {CHEAPEST},wins,losses"
        ))
    };
    assert_eq!(fight(""), "30,Sledge | Lid,2,4\n");
    assert_eq!(fight("--allow 'hands <= 2'"), "70,Rapier | Lid,1,4\n");
    assert_eq!(fight("--allow 'hands <= 2' --allow 'armor < 4'"), ",,0,3\n");
}

#[test]
fn exclusive_keeps_a_family_apart() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "shop.csv",
        "slot,name,cost,damage,group\nweapon,Awl,10,4,\nring,Noon,10,3,sun\nring,Eve,12,3,Sun\nring,Fern,40,3,\n",
    );
    let fight = |flags| {
        sandbox.out(&format!("fight --shop shop.csv --hp 100 --damage 10 --armor 0 {flags} {CHEAPEST}"))
    };
    assert_eq!(fight(""), "32,Awl | Noon | Eve\n");
    assert_eq!(fight("--exclusive group"), "60,Awl | Noon | Fern\n");
}

#[test]
fn exclusive_names_keep_one_item_out_of_two_hands() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "arms.csv",
        "type,name,cost,damage,armor\nsword,Rapier,50,5,0\nknife,Awl,10,5,0\nshield,Lid,10,0,1\n",
    );
    sandbox.write(
        "game.toml",
        "[[slots]]\nname = 'right'\nmin = 1\nfile = 'arms.csv'\nwhere = { type = ['sword', 'knife'] }
        [[slots]]\nname = 'left'\nfile = 'arms.csv'\nwhere = { type = ['knife', 'shield'] }",
    );
    let fight = "fight --game game.toml --hp 100 --damage 10 --armor 0 --no-header --columns min_win_cost";
    assert_eq!(sandbox.out(fight), "20\n");
    assert_eq!(sandbox.out(&format!("{fight} --exclusive name")), "60\n");
}

#[test]
fn negative_armor_can_be_a_power() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "shop.csv",
        "slot,name,cost,damage\nweapon,Awl,10,6\nweapon,Rapier,30,7\nweapon,Sledge,60,10\n",
    );
    let rules = "--hit 'damage * (2 - 0.94 ^ (-armor))' --boss-hit damage";
    let fight = format!("fight --shop shop.csv --hp 100 --damage 10 --armor -10 {rules} {CHEAPEST}");
    assert_eq!(sandbox.out(&fight), "30,Rapier\n");
}

#[test]
fn a_column_about_hands_that_no_rule_reads_gets_a_hint() {
    let sandbox = Sandbox::new();
    for (header, rule) in [("hands", "hands <= 2"), ("Two-handed", "two_handed < 4")] {
        sandbox.write("shop.csv", HANDS.replace("hands", header));
        let notes =
            |flags: &str| sandbox.succeeds(&format!("lootsweep loadouts --shop shop.csv {flags}")).err;
        assert_has(&notes(""), &[&format!("\"{header}\" looks like a rule"), "--allow"]);
        assert!(!notes(&format!("--allow '{rule}'")).contains("looks like a rule"));
    }
}

#[test]
fn a_rule_that_leaves_no_loadout_is_named() {
    let line = "lootsweep sweep bosses --hp 9 --damage 9 --armor 0 --allow 'damage > 99' --no-header";
    let finished = Sandbox::new().succeeds(line);
    assert_eq!(finished.out, "100,0,9,9,0,0,,,,\n");
    assert_has(&finished.err, &["warning:", "\"damage > 99\""]);
}

#[test]
fn stats_come_from_any_spelling_and_show_in_alphabetical_order() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "shop.csv",
        "slot,name,cost,P-Atk,Крит,Holy\nweapon,Awl,1,4,12.5%,no\nweapon,Mace,2,3.5,,yes\n",
    );
    sandbox.write("foes.csv", "name,hp,p atk,Undead,player_P_Atk\nRat,9,50,no,\nWight,9,50,yes,1\n");
    let game =
        "--shop shop.csv --hit 'a.p_atk * (1 + a.крит) * if(a.holy and b.undead, 2, 1)' --boss-hit a.p_atk";
    assert_eq!(
        sandbox.out(&format!("loadouts {game}")),
        "cost,holy,p_atk,крит,hp,loadout\n1,0,4.0,0.125,100,Awl\n2,1,3.5,0.0,100,Mace\n"
    );
    let sweep = sandbox.out(&format!("sweep bosses {game} --bosses foes.csv"));
    assert_has(
        &sweep,
        &["boss,player_hp,boss_p_atk,boss_undead,boss_hp,", "Rat,100,50,0,9,0,2,", "Wight,100,50,1,9,2,0,"],
    );
    let grid = "--hp 8 --boss-stat p_atk=50 --boss-stat undead=no,yes --player-stat крит=0.25";
    assert_eq!(
        sandbox.out(&format!("sweep bosses {game} {grid} --no-header --columns boss_undead,wins")),
        "0,2\n1,2\n"
    );
}

#[test]
fn the_log_shows_strikes_delays_and_who_goes_first() {
    let rules =
        "--strikes 'if(a.damage > 7, 2, 1)' --delay 'if(a.damage > 7, 2, 1)' --first 'a.armor > b.armor'";
    let log =
        Sandbox::new().out(&format!("fight --hp 20 --damage 7 --armor 2 {rules} --loadout Greataxe --log"));
    let turns = "  Hits for 6, 2 times a turn, with a delay of 2
  Is hit for 7
  Goes second
    Turn 1, at 1: the boss deals 7; the player has 93 hp left
    Turn 2, at 2: the boss deals 7; the player has 86 hp left
    Turn 1, at 2: the player deals 2 x 6; the boss has 8 hp left
    Turn 3, at 3: the boss deals 7; the player has 79 hp left
    Turn 4, at 4: the boss deals 7; the player has 72 hp left
    Turn 2, at 4: the player deals 2 x 6; the boss has 0 hp left
  Wins in 2 turns with 72 hp left
";
    assert!(log.ends_with(turns), "{log}");
}

#[test]
fn a_lost_fight_counts_every_strike_against_the_boss() {
    let log = Sandbox::new()
        .out("fight --hp 50 --damage 7 --armor 0 --player-hp 22 --strikes 3 --loadout Dagger --log");
    let turns = "    Turn 1: the player deals 3 x 4; the boss has 38 hp left
    Turn 1: the boss deals 3 x 7; the player has 1 hp left
    Turn 2: the player deals 3 x 4; the boss has 26 hp left
    Turn 2: the boss deals 3 x 7; the player has 0 hp left
  Falls after 2 turns; the boss has 26 hp left
";
    assert!(log.ends_with(turns), "{log}");
}

#[test]
fn one_loadout_is_judged_in_any_order_and_as_a_table() {
    let fight = "fight --hp 100 --damage 8 --armor 2 --loadout";
    let sandbox = Sandbox::new();
    let story = sandbox.out(&format!("{fight} 'platemail|Greataxe'"));
    assert_has(&story, &["A win: 176 gold", "Greataxe | Platemail", "17 turns with 52 hp left"]);
    assert_eq!(
        sandbox.out(&format!("{fight} Dagger --format csv")),
        "cost,result,chance,turns,hp_left,damage,armor,hp,loadout\n8,loss,0.0,13,0,4,0,100,Dagger\n"
    );
}

#[test]
fn the_pruned_search_leaves_counts_absent_in_every_format() {
    let (sandbox, fight) = (Sandbox::new(), "fight --hp 100 --damage 8 --armor 2 --search pruned");
    assert_has(&sandbox.out(fight), &["not counted", "Cheapest win: 91 gold", "Dearest loss: 158 gold"]);
    let table =
        |format| sandbox.out(&format!("{fight} --columns wins,losses,min_win_cost --format {format}"));
    assert_eq!(table("csv"), "wins,losses,min_win_cost\n,,91\n");
    assert_eq!(table("jsonl"), "{\"wins\":null,\"losses\":null,\"min_win_cost\":91}\n");
    assert_eq!(table("text"), "wins  losses  min_win_cost\n   -       -            91\n");
    for format in ["xlsx", "parquet"] {
        sandbox.out(&format!("{fight} -o out.{format}"));
        assert!(sandbox.path(&format!("out.{format}")).exists());
    }
}

#[test]
fn a_shop_past_the_class_limit_is_pruned_with_a_note() {
    // Each slot's items are worth their own decimal digit of damage or of armor, so no two loadouts are alike.
    let mut shop = String::from("slot,name,cost,damage,armor\n");
    for (slot, digit) in itertools::iproduct!(0..8, 1..10) {
        let bonus = digit * 10_u32.pow(slot % 4);
        let [damage, armor] = if slot < 4 { [bonus, 0] } else { [0, bonus] };
        shop += &format!("s{slot},item {slot}-{digit},{bonus},{damage},{armor}\n");
    }
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", shop);
    let line = "lootsweep fight --shop shop.csv --hp 1234 --damage 99999 --armor 0 --no-header --columns wins,min_win_cost,max_loss_cost";
    let finished = sandbox.succeeds(line);
    assert_eq!(finished.out, format!(",1234,{}\n", 1_233 + 9_999));
    assert_has(&finished.err, &["note: wins and losses are not counted", "12,000,000 classes"]);
}

#[test]
fn a_stated_direction_is_checked_on_legal_totals_alone() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "gear.csv",
        "slot,name,cost,damage,rush\nweapon,Awl,4,6,7\nweapon,Maul,9,9,\nring,Spur,2,,5\n",
    );
    // Past 10, which `allow` rules out, more rush would mean no strikes.
    let rules = "--boss-stat rush=0 --strikes '10 / (10 - a.rush)' --allow 'rush <= 8' --better rush=more";
    for search in ["full", "pruned"] {
        let fight = format!("fight --shop gear.csv --hp 170 --damage 10 --armor 0 {rules} --search {search}");
        assert_eq!(
            sandbox.out(&format!("{fight} --no-header --columns min_win_cost,max_loss_cost")),
            "4,9\n"
        );
    }
}
