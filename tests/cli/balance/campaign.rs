//! `campaign`, and its kinds of `check`.

use crate::sandbox::{Sandbox, assert_has};

const GAME: &str = "--shop shop.csv --bosses foes.csv --levels levels.csv --route route.csv";

fn valley() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "slot,name,cost,damage\nblade,Awl,20,2\nblade,Axe,100,6\n");
    sandbox.write("levels.csv", "level,exp,hp,damage\n1,0,20,1\n2,10,30,1\n3,100,40,1\n");
    sandbox.write(
        "foes.csv",
        "name,hp,damage,armor,exp,gold\nBat,1,1,0,1,2\nRat,3,2,0,5,10\nOrc,18,5,0,0,4\nOgre,42,5,0,0,0\nWall,999,9,0,0,7\n",
    );
    sandbox.write(
        "route.csv",
        "area,wild,fights,gold,boss\nMeadow,3x Bat / Rat,5,1,Orc\nHill,Bat,2,,Ogre\nGate,,,,Wall\nMire,Rat | Rat,40,,\n",
    );
    sandbox
}

#[test]
fn a_route_gives_the_level_the_gold_and_the_grinding_at_each_boss() {
    // Only five rats in a row are too much in the Meadow. At Hill it has 9 gold and an Awl that sells for 10, so the Axe takes 41 more bats.
    assert_eq!(
        valley().out(&format!(
            "campaign {GAME} --no-header --columns area,level,gold,survival,boss,chance,grind,loadout"
        )),
        "Meadow,2,21.0,0.999023,Orc,1.0,0,Awl\nHill,2,9.0,1.0,Ogre,0.0,41,Axe\nGate,2,1.0,1.0,Wall,0.0,,\nMire,3,808.0,0.0,,,,\n"
    );
}

#[test]
fn check_finds_grinding_and_attrition_along_a_route() {
    let sandbox = valley();
    let check = |flags: &str| {
        let done = sandbox.shell(&format!(
            "lootsweep check {GAME} --only grind,attrition {flags} --no-header --columns kind,subject"
        ));
        (done.status, done.out)
    };
    let found = "grind,Hill\ngrind,Gate\nattrition,Mire\n";
    assert_eq!(check(""), (0, found.into()));
    assert_eq!(check("--deny attrition"), (1, found.into()));
    assert_eq!(check("--set Axe.cost=22 --set Wall.hp=9").1, "attrition,Mire\n");
    assert_has(
        &sandbox.out(&format!("check {GAME} --only grind")),
        &["Ogre takes 41 extra fights, and the area has 2"],
    );
}

#[test]
fn a_route_that_cannot_be_followed_names_the_place_and_the_remedy() {
    for (file, text, words) in [
        ("route.csv", "area,wild,fights\nHill,Bta,2\n", &["area \"Hill\"", "did you mean \"Bat\""][..]),
        ("route.csv", "area,wild,fights\nHill,Bat /,2\n", &["area \"Hill\"", "lacks a name"]),
        ("route.csv", "area,wild,fights\nHill,,2\n", &["\"Hill\" has fights but nothing to meet"]),
        ("levels.csv", "level,hp\n1,20\n2,30\n", &["level 2", "`exp` column"]),
        ("levels.csv", "level,hp,exp\n1,20,0\n2,30,9\n3,40,5\n", &["level 3", "total"]),
        (
            "foes.csv",
            "name,hp,damage,armor\nBat,1,1,0\nRat,1,1,0\nOrc,1,1,0\nOgre,1,1,0\nWall,1,1,0\n",
            &["`exp` or `gold`"],
        ),
    ] {
        valley().write(file, text).refuses(&format!("campaign {GAME}"), words);
    }
    valley().refuses("campaign --shop shop.csv --bosses foes.csv", &["no route", "--route FILE"]);
}
