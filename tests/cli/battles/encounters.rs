//! Naming encounters, choosing among them and changing their foes.

use crate::sandbox::{Sandbox, assert_has};

const GAME: &str = "--game game.toml";

/// The player strikes first, for 5 with the Awl and 10 with the Axe.
fn caves() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.toml",
        "[player]\nhp = 12\n[rules]\nbudget = 'b.gold'\n[bosses]\nfile = 'foes.csv'\nencounters = 'fights.csv'\n\
         [[slots]]\nname = 'weapon'\nmin = 1\n\
         items = [{ name = 'Awl', cost = 1, damage = 5 }, { name = 'Axe', cost = 9, damage = 10 }]\n",
    );
    sandbox.write(
        "foes.csv",
        "name,hp,damage,armor,gold,act\nBat,5,2,0,3,1\nOrc,20,4,0.0,10,2\nA > B,5,1,0,3,1\n",
    );
    sandbox.write(
        "fights.csv",
        "name,foes,area\nRoost,Bat | Bat,top\nCave,bat|Bat > Orc,deep\nStray,Bat,deep\n",
    );
    sandbox
}

fn sweep(sandbox: &Sandbox, flags: &str) -> String {
    sandbox.out(&format!(
        "sweep bosses {GAME} {flags} --no-header --columns boss,boss_hp,boss_damage,budget,min_win_cost"
    ))
}

#[test]
fn encounters_stand_in_for_the_roster() {
    let sandbox = caves();
    assert_eq!(sweep(&sandbox, ""), "Roost,10,,3.0,1\nCave,30,,10.0,9\nStray,5,2,3.0,1\n");
    sandbox.write("other.csv", "name,foes\nTwins,Orc | Orc\n");
    assert_eq!(sweep(&sandbox, "--encounters other.csv"), "Twins,40,,10.0,\n");
    assert_eq!(
        sweep(&sandbox, "--boss 'Orc > A > B' --boss orc --boss Cave"),
        "Cave,30,,10.0,9\nOrc > A > B,25,,3.0,9\nOrc,20,4,10.0,9\n"
    );
    let mut file = lootsweep::GameFile::open(sandbox.path("game.toml")).unwrap();
    let bosses = file.bosses().unwrap();
    assert_eq!((bosses.enemies()[1].name(), bosses.enemies()[1].hp()), ("Cave", 30));
}

#[test]
fn a_list_is_its_encounter_in_every_command() {
    let sandbox = caves();
    for command in ["fight --columns boss_hp,wins,min_win_loadout", "best", "frontier", "tactics", "items"] {
        let listed = sandbox.out(&format!("{command} {GAME} --boss 'Bat | Bat > Orc'"));
        assert_eq!(sandbox.out(&format!("{command} {GAME} --boss Cave")), listed, "{command}");
        assert_ne!(sandbox.out(&format!("{command} {GAME} --boss Roost")), listed, "{command}");
    }
}

#[test]
fn a_fight_introduces_each_foe() {
    let story = caves().out(&format!("fight {GAME} --boss Cave"));
    assert!(story.starts_with("Cave: 30 hp in all\n  Wave 1, Bat #1: 5 hp, 2 damage, 0 armor\n"), "{story}");
    assert_has(&story, &["  Wave 2, Orc: 20 hp, 4 damage, 0 armor\n"]);
}

#[test]
fn a_patch_reaches_every_foe_of_that_name() {
    let (patched, edited) = (caves(), caves());
    edited.succeeds("sed -i 's/Bat,5,2,0,3/Bat,6,9,0,4/' foes.csv");
    let changes = "--set Bat.hp=6 --set Bat.damage=9 --set Bat.gold=4";
    for bosses in ["", "--boss 'Orc | Bat' --boss Bat"] {
        assert_eq!(sweep(&patched, &format!("{changes} {bosses}")), sweep(&edited, bosses));
    }
    assert_eq!(sweep(&patched, "--boss Cave --set Cave.player_hp=15"), "Cave,30,,10.0,1\n");
    assert_eq!(
        patched.out("diff game.toml --set Bat.damage=1 --no-header --columns boss,change,new_boss_damage"),
        "Roost,stats_only,\nCave,stats_only,\nStray,stats_only,1\n"
    );
}

#[test]
fn a_filter_chooses_encounters_and_keeps_their_foes() {
    let sandbox = caves();
    assert_eq!(sweep(&sandbox, "--boss-where act=2"), "Cave,30,,10.0,9\n");
    assert_eq!(sweep(&sandbox, "--boss-where area=deep --where act=1"), "Stray,5,2,3.0,1\n");
}

#[test]
fn a_filter_that_leaves_one_boss_picks_it_for_a_fight() {
    let (sandbox, fight) = (caves(), format!("fight {GAME} --format csv"));
    assert_eq!(
        sandbox.out(&format!("{fight} --boss-where act=2")),
        sandbox.out(&format!("{fight} --boss Cave"))
    );
    sandbox.refuses(&format!("{fight} --boss-where act=1"), &["leaves 2", "--boss NAME"]);
    assert_has(&sandbox.out(&format!("{fight} --boss-where act=1 --boss Stray")), &["\nStray,"]);
}

#[test]
fn a_stat_of_any_foe_is_known_and_its_dice_are_rolled() {
    let sandbox = caves();
    sandbox.write("dice.csv", "name,hp,damage,armor,gold,sting\nBat,5,0,0,3,d2\nOrc,5,0,0.0,3,\n");
    let fight = "--bosses dice.csv --boss 'Orc | Bat | Orc' --boss-hit a.sting --player-hp 2";
    assert_eq!(sandbox.out(&format!("frontier {GAME} {fight} --no-header --columns cost,chance")), "1,0.5\n");
}

#[test]
fn a_bad_encounter_names_its_place_and_the_remedy() {
    let sandbox = caves();
    sandbox.write("typo.csv", "name,foes\nRoost,Bat\nDen,Bat | Ork\n");
    sandbox.write("twins.csv", "name,hp,damage,armor,gold\nBat,1,1,0,1\nBat,2,1,0,1\nOrc,1,1,0.0,1\n");
    let horde = format!("fight --boss '{}'", ["Bat"; 33].join("|"));
    for (arguments, words) in [
        ("sweep bosses --encounters typo.csv", &["typo.csv", "line 3", "did you mean \"Orc\""][..]),
        ("sweep bosses --bosses twins.csv", &["fights.csv", "\"Bat #1\", \"Bat #2\""]),
        ("sweep bosses --encounters fights.csv --hp 1..9", &["--encounters cannot go with --hp"]),
        ("sweep bosses --boss Cave --hp 1..9", &["\"Cave\" is an encounter", "--set Bat.hp=9"]),
        ("sweep bosses --set Cave.hp=9", &["\"Cave\" is an encounter", "\"Bat\", \"Orc\""]),
        ("sweep bosses -o fights.csv", &["fights.csv"]),
        ("fight --boss Cave --damage 3", &["\"Cave\" is an encounter"]),
        ("fight --boss Ork", &["did you mean \"Orc\""]),
        ("fight --boss 'Bat | > Orc'", &["lacks a name"]),
        (&horde, &["limit of 32 foes"]),
    ] {
        sandbox.refuses(&format!("{arguments} {GAME}"), words);
    }
    sandbox.refuses("sweep bosses --encounters fights.csv", &["roster", "--bosses FILE"]);
}
