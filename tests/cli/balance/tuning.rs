//! `tune` with two stats, turns and prices; with encounters; and with bosses that have no level.

use crate::sandbox::{Sandbox, assert_has};

const GAME: &str = "--shop shop.csv --bosses foes.csv --budget b.purse --player-hp 40";
const WHOLE: &str = "--stat hp,damage --turns 4..9 --prices --share 80%";

/// Gilt Axe is Axe at a higher price, and Twig does nothing that Awl does not.
fn hamlet() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "shop.csv",
        "slot,name,cost,damage,armor\nweapon,Awl,10,3,\nweapon,Axe,40,6,\nweapon,Gilt Axe,90,6,\nweapon,Pike,100,10,\n\
         coat,Hide,15,,2\ncoat,Mail,60,,5\n",
    );
    sandbox.write(
        "foes.csv",
        "name,hp,damage,armor,purse\nRat,9,2,0,15\nWolf,90,3,0,35\nBoar,20,9,0,70\nOrc,300,4,1,130\nOgre,40,30,1,160\nWyrm,900,9,2,210\n",
    );
    sandbox
}

/// The `--set` that a note suggests.
fn suggested_setting(notes: &str) -> String {
    let setting = notes.split_once("as in --set ").unwrap().1.lines().next().unwrap();
    format!("--set {setting}")
}

#[test]
fn twins_are_named_and_the_stat_that_is_suggested_parts_them() {
    let sandbox = hamlet();
    let notes = sandbox.succeeds(&format!("lootsweep tune {GAME} {WHOLE} -o patch.csv")).err;
    assert_has(
        &notes,
        &["Gilt Axe only ties: it has the same stats as Axe", "6 of 6 bosses", "0 of 6 items"],
    );
    sandbox.out(&format!("check {GAME} --patch patch.csv --deny unwinnable,unaffordable,dead,must-have"));

    let setting = suggested_setting(&notes);
    let notes = sandbox.succeeds(&format!("lootsweep tune {GAME} {WHOLE} {setting} -o patch.csv")).err;
    assert!(!notes.contains("warning"), "{notes}");
    sandbox.out(&format!(
        "check {GAME} {setting} --patch patch.csv --deny unwinnable,unaffordable,dead,must-have"
    ));
}

#[test]
fn a_plain_tuning_warns_of_a_far_longer_fight_and_its_remedy_works() {
    let sandbox = hamlet();
    let tune = |flags: &str| {
        sandbox.succeeds(&format!("lootsweep tune {GAME} --set Rat.purse=200 --boss Rat {flags}"))
    };
    assert_has(&tune("--quiet").err, &["warning:", "Rat (3 to 40 turns)", "--stat hp,damage --turns 5..20"]);
    let held = tune("--stat hp,damage --turns 5..20 --no-header --columns turns");
    assert!(!held.err.contains("warning"), "{}", held.err);
    assert!(held.out.lines().all(|turns| (5..=20).contains(&turns.parse().unwrap())) && !held.out.is_empty());
}

#[test]
fn a_boss_that_cannot_be_put_on_target_is_named() {
    let sandbox = hamlet();
    let notes = sandbox.succeeds(&format!("lootsweep tune {GAME} --stat hp,damage --set Rat.purse=5000")).err;
    assert_has(&notes, &["off target: Rat (", "% of its budget)"]);
    for (flags, words) in [
        ("--stat hp,damage,armor", &["one stat is tuned, or two"][..]),
        ("--stat hp,HP", &["two that differ"]),
        ("--turns 9..4", &["--turns"]),
        ("--prices --shard 1/2", &["no shards"]),
    ] {
        sandbox.refuses(&format!("tune {GAME} {flags}"), words);
    }
}

#[test]
fn an_encounter_changes_the_foes_that_no_earlier_one_has() {
    let sandbox = hamlet();
    sandbox.write(
        "fights.csv",
        "name,foes,purse\nHunt,Rat | Wolf > Boar,160\nNest,Rat | Rat,60\nHorde,4x Rat,20\n",
    );
    let game = format!("{GAME} --encounters fights.csv");
    let tuned = sandbox.succeeds(&format!("lootsweep tune {game} -o patch.csv"));
    assert_has(&tuned.err, &["no row for Horde: all its foes are tuned for other encounters"]);
    let rows = sandbox.out(&format!("tune {game} --no-header --columns name,fight,min_win_cost"));
    let swept = sandbox
        .out(&format!("sweep bosses {game} --patch patch.csv --no-header --columns boss,min_win_cost"));
    let (names, fights): (Vec<_>, Vec<_>) = rows.lines().map(|row| row.split_once(',').unwrap()).unzip();
    assert_eq!(names, ["Wolf", "Boar", "Rat"]);
    assert_has(&swept, &fights);
    sandbox.out(&format!("check {game} --patch patch.csv --boss Hunt --boss Nest"));

    let shard = |part| {
        sandbox.out(&format!("tune {game} --shard {part}/3 --no-header --columns name,fight,min_win_cost"))
    };
    assert_eq!([1, 2, 3].map(shard).concat(), rows);
}

#[test]
fn tune_and_diff_keep_the_level_that_the_unchanged_game_gives() {
    let sandbox = hamlet();
    sandbox.write("levels.csv", "level,hp\n1,20\n2,27\n3,90\n");
    let game = "--shop shop.csv --bosses foes.csv --budget b.purse --levels levels.csv --boss Boar --set Boar.purse=55";
    let level =
        |flags: &str| sandbox.out(&format!("sweep bosses {game} {flags} --no-header --columns min_level"));
    assert_eq!(level(""), "2\n");

    // At level 3 the stronger Boar would look easier.
    sandbox.write("boar.csv", "name,hp,damage,armor,purse\nBoar,20,9,0,55\n");
    let diff = "diff --shop shop.csv --bosses boar.csv --budget b.purse --levels levels.csv --set Boar.hp=28";
    assert_eq!(sandbox.out(&format!("{diff} --no-header --columns change")), "now_unaffordable\n");

    let tuned = |flags: &str| sandbox.out(&format!("tune {game} {flags} --no-header --columns field,value"));
    assert_eq!(tuned(""), tuned("--level 2"));
    // So weak a Boar would be met at level 1, were it not held.
    assert_eq!(tuned("--share 20%"), format!("player_level,2\n{}", tuned("--share 20% --level 2")));
}

#[test]
fn a_boss_that_falls_before_it_strikes_wins_at_every_damage_however_wide_its_rolls() {
    let sandbox = Sandbox::new();
    sandbox.write("foes.csv", "name,hp,damage,armor\nGnat,1,5,0\n");
    let tune = "lootsweep tune --bosses foes.csv --budget 10 --stat damage --hit 'roll(1, damage)' || true";
    assert_has(&sandbox.shell(tune).err, &["no row for Gnat: ", "at every damage that was tried"]);
}
