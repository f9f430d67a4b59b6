//! Game files, `init`, and flags laid over them.

use crate::sandbox::{Sandbox, assert_has};

const EVERY_KEY: &str = "--game \"$PROJECT/tests/fixtures/v1/game.toml\"";

#[test]
fn a_version_1_file_with_every_key_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "slot,name,cost,damage,armor,hp\nhand,Stick,0.5,3,-1,2\nhand,Sling,4,5,0,0\nbody,Plate,7,-1,5,0\nbody,Robe,3,1,1,10\n");
    sandbox.write(
        "foes.csv",
        "name,hp,damage,armor,player_hp,player_damage,player_armor\nImp,30,6,1,,,\nWight,70,8,2,55,3,2\n",
    );
    let as_flags = "--shop shop.csv --slot hand=1..2 --player-hp 40 --player-damage 1 --player-armor 1 --first boss \
        --boss-hit 'ceil(damage * 1.5) - floor(min(armor, 9) / 2)' --colors red,black --table 10,27.5 --potion-price 1,2.25 --potion-stock 1";
    for (from_file, from_flags) in
        [("", "--bosses foes.csv"), ("--damage 6", "--hp 10,20,30,35 --damage 6 --armor 0,1")]
    {
        assert_eq!(
            sandbox.out(&format!("sweep bosses {EVERY_KEY} {from_file}")),
            sandbox.out(&format!("sweep bosses {as_flags} {from_flags}"))
        );
    }
    // Stick and Robe: 52 hp against hits of 9 give five strikes of 4, and two potions leave the imp 22.
    // Stick and Sling: 42 hp give four strikes of 8, which is enough alone.
    assert_eq!(
        sandbox
            .out(&format!("fight {EVERY_KEY} --boss imp --no-header --columns min_win_cost,min_win_loadout")),
        "4.5,Stick | Sling\n"
    );
}

#[test]
fn flags_beat_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "slot,name,cost,damage\nweapon,Pin,1,1\n");
    let fight = sandbox.out(&format!("fight {EVERY_KEY} --shop shop.csv --hit 99 --player-hp 70 --potion-stock 0 --hp 9 --damage 2 --armor 0"));
    assert_has(&fight, &["1 of 1", "70 hp, 2 damage, 1 armor: hits for 99, is hit for 3"]);
}

#[test]
fn init_writes_a_game_that_works_and_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.out("init");
    assert_eq!(sandbox.out("loadouts --game game.toml --dry-run"), "21\n");
    sandbox.write("game.toml", "# mine").refuses("init", &["already exists"]);
    assert_eq!(sandbox.read("game.toml"), "# mine");
    assert_eq!(sandbox.out("sweep bosses --game game.toml"), sandbox.out("sweep bosses"));
}

#[test]
fn faults_name_their_line() {
    let sandbox = Sandbox::new();
    sandbox.write("items.csv", "name,cost,hp,type\nCap,1,1,hat\n");
    let slot = "[[slots]]\nname = 'a'\n";
    for (toml, words) in [
        ("version = 2\nfuture = 1".to_string(), &["line 1", "version 1, not 2"][..]),
        ("[player]\n\nhpp = 3".into(), &["line 3", "did you mean \"hp\""]),
        ("[player]\nhp = 2.5".into(), &["line 2", "whole"]),
        ("[rules]\nhit = 'damage +'".into(), &["line 2", "formula"]),
        ("[bosses]\nhp = '9..1'".into(), &["line 2", "backward"]),
        ("[potions]\ntable = []".into(), &["line 2", "1 to 64"]),
        (format!("{slot}items = [{{ name = 'A', cost = -1 }}]"), &["line 3", "negative"]),
        (format!("{slot}min = 2\nfile = 'items.csv'"), &["slot \"a\"", "raise `max`"]),
        (format!("{slot}file = 'gone.csv'"), &["slot \"a\"", "gone.csv"]),
        (format!("{slot}file = 'items.csv'\nwhere = {{ tpye = 'hat' }}"), &["did you mean \"type\""]),
        (format!("{slot}file = 'items.csv'\nwhere = {{ type = 'boot' }}"), &["check the values in `where`"]),
        (format!("{slot}file = 'items.csv'\ncolumns = {{ cost = 'Weight' }}"), &["no column \"Weight\""]),
        (slot.into(), &["`items` or `file`"]),
    ] {
        sandbox
            .write("game.toml", toml)
            .refuses("loadouts --game game.toml", &[&["game.toml"], words].concat());
    }
}

#[test]
fn an_empty_file_says_that_it_is_the_classic_game() {
    let sandbox = Sandbox::new();
    for command in ["loadouts", "plan 1"] {
        let run =
            sandbox.write("game.toml", "# soon\n").succeeds(&format!("lootsweep {command} --game game.toml"));
        assert_eq!(run.err, "warning: game.toml is empty, so this is the classic game\n");
    }
}

#[test]
fn a_lookalike_character_is_blamed_only_when_it_is_at_fault() {
    let sandbox = Sandbox::new();
    for (toml, words) in [
        ("[player]\nhp\u{A0}= 5", &["line 2, column 3", "no-break space"][..]),
        ("[player]\nhp =\u{A0}5", &["line 2, column 5", "no-break space"]),
        ("[player]\n\u{A0}\u{A0}hp = 5", &["line 2", "no-break space"]),
        ("[rules]\nfirst = “boss”", &["line 2", "curly quote"]),
        ("[player]\nhp = = 5 # a\u{A0}b", &["line 2", "lootsweep init"]),
    ] {
        sandbox.write("game.toml", toml).refuses("loadouts --game game.toml", words);
    }
}

#[test]
fn a_cost_keeps_every_digit() {
    let sandbox = Sandbox::new();
    for (written, read) in [
        ("9_000_000_000.000_001", "9000000000.000001"),
        ("8.999999999999999999e12", "8999999999999.999999"),
        ("0.10000000000000000001", "0.1"),
    ] {
        sandbox.write(
            "game.toml",
            format!("[[slots]]\nname = 'a'\nmin = 1\nitems = [{{ name = 'A', cost = {written} }}]"),
        );
        assert_eq!(sandbox.out("loadouts --game game.toml --no-header --columns cost").trim(), read);
    }
}

#[test]
fn errors_have_a_kind_and_name_no_flag() {
    use lootsweep::{ErrorKind, GameFile};

    let sandbox = Sandbox::new();
    sandbox.write("odd.csv", "a,b\n1,2\n").write("deep.json", format!("[{{\"{}\": 1}}]", "a".repeat(999)));
    for (file, kind) in
        [("gone.csv", ErrorKind::Read), ("deep.json", ErrorKind::Limit), ("odd.csv", ErrorKind::Input)]
    {
        sandbox.write("game.toml", format!("bosses.file = '{file}'"));
        let error = GameFile::open(sandbox.path("game.toml")).unwrap().bosses().unwrap_err();
        assert_eq!((error.kind(), error.to_string().contains(" --")), (kind, false), "{error}");
    }
}

#[test]
fn a_file_with_every_key_for_named_stats_and_chance_still_opens() {
    let (sandbox, game) = (Sandbox::new(), "\"$PROJECT/tests/fixtures/rules/game.toml\"");
    let out = |arguments: &str| sandbox.out(&format!("{arguments} --game {game} --no-header"));
    // The imp allows two turns, and the ogre two, since it goes first. The wisp allows one, of two strikes.
    // The sabre alone lands one of two 75% of the time, and two of two 25%.
    assert_eq!(
        out(
            "sweep bosses --columns boss,wins,losses,min_win_cost,min_win_loadout,min_win_chance,budget,budget_chance,budget_max_hp"
        ),
        "Imp,3,2,3.5,Knife | Lens | Locket,0.75,2.0,0.1875,1\n\
         Ogre,1,5,6.0,Sun Sabre | Lens | Locket,1.0,6.0,1.0,6\n\
         Wisp,1,5,6.0,Sun Sabre | Lens | Locket,1.0,9.0,1.0,6\n"
    );
    // The maul swings at 2, 4 and 6, and the boss's d2 leave the player standing 1, 7/8 and 1/32 of the time.
    assert_eq!(
        out("sweep bosses --hp 6 --columns boss_might,budget,wins,max_loss_loadout,max_loss_chance"),
        "1d2,7.5,1,Maul | Locket,0.722656\n2,7.5,1,Maul | Locket,0.5\n"
    );
    assert_eq!(
        out("best --boss ogre --columns cost,score,loadout"),
        "3.5,2.0,Knife | Lens | Locket\n4.5,2.0,Knife | Sun Fan | Locket\n"
    );
    assert_has(&sandbox.out(&format!("fight --game {game} --boss imp")), &["3.5 marks", "at least 75%"]);
    assert_has(&sandbox.out(&format!("diff {game} {game}")), &["old_boss_hp", "new_boss_hp"]);
}

#[test]
fn a_backslash_in_a_path_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("mkdir data");
    for name in ["items", "new", "traits", "users"] {
        sandbox.write(&format!("data/{name}.csv"), "name,cost,damage\nAwl,3,1\n");
        let game = |path: String| format!("[[slots]]\nname = 'hand'\nmin = 1\nfile = {path}\n");
        sandbox.write("game.toml", game(format!("\"data\\{name}.csv\"")));
        sandbox.refuses("loadouts --game game.toml", &["line 4", "backslash", "write /", "single quotes"]);
        for path in [format!("\"data/{name}.csv\""), format!("'data\\{name}.csv'")] {
            sandbox.write("game.toml", game(path));
            assert_eq!(sandbox.out("loadouts --game game.toml --no-header --columns loadout"), "Awl\n");
        }
    }
}
