//! `--set`, `--patch`, `diff` of one game, `tune` and `check`.

use crate::sandbox::{Sandbox, assert_has};

const GAME: &str = "--game game.toml";

/// Wall cannot be beaten, Troll cannot be afforded, and anything beats Gnat. Relic is dead and dominated.
fn village() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.toml",
        "[player]\nhp = 30\n[rules]\nbudget = 'b.gold'\n[bosses]\nfile = 'foes.csv'\n\
         [[slots]]\nname = 'weapon'\nmin = 1\nfile = 'items.csv'\nwhere = { slot = 'weapon' }\n\
         [[slots]]\nname = 'coat'\nfile = 'items.csv'\nwhere = { slot = 'coat' }\n",
    );
    sandbox.write(
        "items.csv",
        "slot,name,cost,damage,armor,shine\nweapon,Awl,5,2,,\nweapon,St. Ives Axe,30,5,,\nweapon,Pike,60,9,,\n\
         weapon,Relic,70,4,,1\ncoat,Hide,15,,3,\n",
    );
    sandbox.write(
        "foes.csv",
        "name,hp,damage,armor,gold,player_hp\nGnat,1,1,0,20,\nWolf,20,8,0,40,\nTroll,45,8,1,50,40\nWall,900,9,4,99,\n",
    );
    sandbox
}

#[test]
fn a_patch_gives_what_the_edited_files_give_in_every_command() {
    let (patched, edited) = (village(), village());
    edited.succeeds(
        "sed -i 's/Axe,30,5/Axe,22.5,6/' items.csv && sed -i 's/Wolf,20,8,0,40,/Wolf,26,8,1,40,35/' foes.csv \
         && sed -i 's/hp = 30/hp = 33/' game.toml",
    );
    patched.write(
        "a.csv",
        "kind,name,field,value,why\nboss,wolf,hp,99,\nitem,St. Ives Axe,damage,6,dull\nplayer,,hp,1,\n",
    );
    patched.write("b.csv", "kind;name;field;value\nboss;Wolf;hp;26\nitem;St. Ives Axe;cost;1\n");
    let patch = "--set 'St. Ives Axe.cost=22.5' --patch a.csv --patch b.csv --set Wolf.armor=1 \
                 --set Wolf.player_hp=35 --set player.hp=33";
    for command in [
        "sweep bosses",
        "sweep bosses --hp 9..40 --damage 7 --armor 0 --boss-stat gold=40",
        "fight --boss Wolf",
        "best --boss Wolf",
        "best --by a.damage --budget 40",
        "frontier --boss Wolf",
        "items",
        "loadouts",
        "tune",
        "check --deny none",
    ] {
        let expected = edited.out(&format!("{command} {GAME}"));
        assert_eq!(patched.out(&format!("{command} {GAME} {patch}")), expected, "{command}");
        assert_ne!(patched.out(&format!("{command} {GAME}")), expected, "{command}");
    }
}

#[test]
fn a_bad_change_names_its_place_and_the_remedy() {
    let sandbox = village();
    sandbox.write("p.csv", "kind,name,field,value\nboss,Wolf,hp,9\nitem,Wolf,cost,9\n");
    for (flags, words) in [
        ("--set Pyke.cost=3", &["--set Pyke.cost=3", "did you mean \"Pike\""][..]),
        ("--set Pike.damge=3", &["did you mean \"damage\""]),
        ("--set Wolf.cost=3", &["no field \"cost\""]),
        ("--set Wolf.player_armour=3", &["did you mean \"armor\""]),
        ("--set Pike=3", &["like Dagger.cost=12"]),
        ("--set Pike.cost=-3", &["negative"]),
        ("--set Wolf.hp=0", &["at least 1 hp"]),
        ("--set player.hp=2.5", &["whole number"]),
        ("--patch p.csv", &["p.csv", "line 3", "no item \"Wolf\""]),
        ("--patch p.csv -o p.csv --set Pike.cost=1", &["p.csv"]),
    ] {
        sandbox.refuses(&format!("sweep bosses {GAME} {flags}"), words);
    }
    let notes = |flags| sandbox.succeeds(&format!("lootsweep loadouts {GAME} {flags}")).err;
    assert_has(&notes("--set Pike.shine=2"), &["no rule reads", "Pike.shine=2"]);
    assert_has(&notes("--set Wolf.hp=2"), &["roster is not fought"]);
    assert!(!sandbox.out(&format!("loadouts {GAME} --set Pike.cost=1 --ban pike")).contains("Pike"));
}

#[test]
fn a_name_that_fits_two_things_is_refused_with_names_that_work() {
    let sandbox = Sandbox::new();
    sandbox.write("foes.csv", "name,hp,damage,armor\nImp,1,8,0\nImp,2,8,0\nImp #2,3,8,0\nDagger,4,8,0\n");
    let sweep = "sweep bosses --bosses foes.csv --no-header --columns boss_hp,min_win_cost";
    sandbox.refuses(&format!("{sweep} --set Imp.hp=9"), &["\"Imp #1\", \"Imp #3\""]);
    sandbox.refuses(&format!("{sweep} --set Dagger.hp=9"), &["\"item:Dagger\", \"boss:Dagger\""]);
    let changes = "--set 'Imp #1.hp=5' --set 'Imp #3.hp=6' --set 'Imp #2.hp=7' --set boss:Dagger.hp=8 --set item:Dagger.cost=1";
    assert_eq!(sandbox.out(&format!("{sweep} {changes}")), "5,1\n6,1\n7,1\n8,1\n");

    assert_has(
        &sandbox.succeeds(&format!("lootsweep {sweep} --boss Imp")).err,
        &["\"Imp #3\" picks the second"],
    );
    assert_eq!(sandbox.out(&format!("{sweep} --boss 'Imp #3'")), "2,8\n");
    sandbox.out("tune --bosses foes.csv --budget 8 --boss 'Imp #3' -o patch.csv");
    assert_eq!(sandbox.out(&format!("{sweep} --patch patch.csv")), "1,8\n52,8\n3,8\n4,8\n");
}

#[test]
fn the_warning_that_a_column_beat_a_flag_gives_a_setting_that_works() {
    let sandbox = village();
    let sweep = format!("lootsweep sweep bosses {GAME} --no-header --columns player_hp");
    for flag in ["--player-hp 77", "--set player.hp=77"] {
        let warned = sandbox.succeeds(&format!("{sweep} {flag}"));
        assert_eq!(warned.out, "77\n77\n40\n77\n");
        let remedy = warned.err.split_once("for one, add ").unwrap().1.lines().next().unwrap();
        let mended = sandbox.succeeds(&format!("{sweep} {flag} {remedy}"));
        assert_eq!(mended.out, "77\n".repeat(4));
        assert!(!mended.err.contains("overrides"), "{}", mended.err);
    }
}

#[test]
fn diff_compares_one_game_with_its_patched_self() {
    let sandbox = village();
    let diff = |flags: &str| {
        let done =
            sandbox.shell(&format!("lootsweep diff {flags} --exit-code --no-header --columns boss,change"));
        (done.status, done.out)
    };
    let changes = "--set Troll.hp=30 --set Wall.hp=901 --set Wolf.gold=10";
    let rows = "Wolf,now_unaffordable\nTroll,now_affordable\nWall,stats_only\n";
    assert_eq!(diff(&format!("game.toml {changes}")), (1, rows.into()));
    assert_eq!(diff(&format!("{GAME} {changes}")), (1, rows.into()));
    assert_eq!(
        diff(&format!("game.toml {changes} --only now_affordable,harder")),
        (1, "Troll,now_affordable\n".into())
    );
    assert_eq!(diff(&format!("game.toml {changes} --only harder")), (0, String::new()));
    assert_eq!(diff("game.toml --set Pike.cost=60"), (0, String::new()));
    assert_eq!(diff("game.toml game.toml --set Hide.cost=1 --set Troll.hp=1"), (0, String::new()));
    assert_eq!(
        sandbox.out("diff --set Longsword.cost=30 --hp 100 --damage 8 --armor 2 --no-header --columns change,new_min_win_cost"),
        "easier,81\n"
    );
    sandbox.refuses("diff game.toml", &["--set or --patch"]);
    sandbox.refuses("diff game.toml --set Pike.cost=1 --only hard", &["harder"]);
}

/// Each row of `tune` must win within the share, at the cost that it states, and must not with one more.
#[track_caller]
fn assert_tuned_to_the_edge(sandbox: &Sandbox, game: &str, stat: &str, share: f64) -> usize {
    sandbox.out(&format!("tune {game} --stat {stat} --share {share} -o patch.csv"));
    let patch = sandbox.read("patch.csv");
    for row in patch.lines().skip(1) {
        let [_, name, _, value, _, cost, ..] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let answer = |more: &str| {
            let row = sandbox.out(&format!(
                "sweep bosses {game} --patch patch.csv {more} --boss '{name}' --no-header --columns budget,min_win_cost"
            ));
            let (budget, cost) = row.trim().split_once(',').unwrap();
            cost.parse::<f64>().ok().filter(|cost| *cost <= share * budget.parse::<f64>().unwrap())
        };
        assert_eq!(answer(""), Some(cost.parse().unwrap()), "{row}");
        assert_eq!(
            answer(&format!("--set '{name}.{stat}={}'", value.parse::<i64>().unwrap() + 1)),
            None,
            "{row}"
        );
    }
    patch.lines().count() - 1
}

#[test]
fn a_tuned_boss_is_at_the_edge_of_its_share() {
    let sandbox = village();
    assert_eq!(assert_tuned_to_the_edge(&sandbox, GAME, "hp", 1.0), 4);
    assert_eq!(assert_tuned_to_the_edge(&sandbox, GAME, "damage", 0.75), 2);
    let lucky =
        format!("{GAME} --hit 'chance(0.8) * max(1, damage - armor)' --potion-price 4 --potion-stock 1");
    assert_eq!(assert_tuned_to_the_edge(&sandbox, &lucky, "hp", 0.5), 4);
    assert_eq!(assert_tuned_to_the_edge(&sandbox, &format!("{lucky} --set Wolf.gold=90"), "armor", 1.0), 1);
}

#[test]
fn tune_names_the_bosses_that_it_leaves_out() {
    let sandbox = village();
    let tuned = sandbox.succeeds(&format!("lootsweep tune {GAME} --stat armor"));
    assert_eq!(
        tuned.out,
        "kind,name,field,value,old,min_win_cost,share,turns\nboss,Wolf,armor,0,0,30,0.75,4\n"
    );
    assert_has(
        &tuned.err,
        &["no row for Gnat: ", "at every armor", "no row for Troll, Wall: ", "no win at any armor"],
    );
    assert_has(
        &sandbox.succeeds(&format!("lootsweep tune {GAME} --stat gold")).err,
        &["more gold makes the fight easier"],
    );
    for (flags, words) in [
        ("--bosses foes.csv", &["budget", "--budget N"][..]),
        ("--budget 9", &["roster", "--bosses FILE"]),
        ("--game game.toml --stat armour", &["did you mean \"armor\""]),
        ("--game game.toml --share -1", &["--share", "80%"]),
        ("--game game.toml --boss Wolf --hp 1..9", &["ranges", "--set"]),
        ("--game game.toml --stat damage --set Wolf.damage=2d4", &["\"Wolf\" has dice"]),
    ] {
        sandbox.refuses(&format!("tune {flags}"), words);
    }
}

#[test]
fn check_fails_on_the_denied_kinds_alone() {
    let sandbox = village();
    let check = |flags: &str| {
        let done =
            sandbox.shell(&format!("lootsweep check {GAME} --no-header --columns kind,subject {flags}"));
        (done.status, done.out)
    };
    let lesser = "trivial,Gnat\ndead,Relic\ndominated,Relic\n";
    assert_eq!(check(""), (1, format!("unwinnable,Wall\nunaffordable,Troll\n{lesser}")));
    assert_eq!(check("--deny none").0, 0);
    assert_eq!(check("--only dead"), (0, "dead,Relic\n".into()));
    assert_eq!(check("--only dead --deny trivial"), (1, "trivial,Gnat\ndead,Relic\n".into()));
    assert_eq!(check("| true; exit ${PIPESTATUS[0]}").0, 1);

    sandbox.out(&format!("tune {GAME} --boss Wall --boss Troll -o patch.csv"));
    assert_eq!(check("--patch patch.csv"), (0, lesser.into()));
    assert_eq!(check("--patch patch.csv --deny dominated").0, 1);
    assert_has(&check("--set Wolf.gold=300").1, &["trivial,Wolf"]);
    sandbox.refuses(&format!("check {GAME} --deny daed"), &["dead"]);
}

#[test]
fn check_names_runs_of_a_grid() {
    let check = "lootsweep check --hp 1..1000 --damage 8 --armor 2 --budget 91 --only unwinnable,unaffordable,trivial --columns kind,subject --no-header";
    let done = Sandbox::new().shell(check);
    let rows = "unwinnable,\"armor 2, damage 8, hp 901 to 1000\"\nunaffordable,\"armor 2, damage 8, hp 101 to 900\"\n\
                trivial,\"armor 2, damage 8, hp 1 to 26\"\n";
    assert_eq!((done.status, &*done.out), (1, rows));
}
