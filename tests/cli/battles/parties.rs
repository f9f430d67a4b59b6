//! Parties from the command line: targets, tactics, the simulator, and bad input with its remedies.

use crate::sandbox::{Sandbox, assert_has};

const SALTMARCH: &str =
    "--game \"$PROJECT/examples/saltmarch/game.toml\" --quiet --margin 0.04 --effort 0.005";
const COVE: &str = "--boss \"Wreckers' Cove\" --loadout 'Warden: Gaff; Tonic'";

/// Ann and Bo strike first, for 2 each. A rat has 4 hp and strikes for 1.
fn game(rest: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("foes.csv", "name,hp,damage\nRat,4,1\nOgre,20,3\n");
    sandbox.write(
        "game.toml",
        format!(
            "version = 1
            bosses.file = 'foes.csv'
            rules.hit = 'damage'
            party.members = [{{ name = 'Ann', hp = 6, damage = 2 }}, {{ name = 'Bo', hp = 3, damage = 2 }}]
            {rest}
            [[slots]]
            name = 'hand'
            items = [{{ name = 'Club', cost = 5, damage = 5 }}]"
        ),
    );
    sandbox
}

fn log(rest: &str, foes: &str) -> String {
    game(rest).out(&format!("fight --game game.toml --boss '{foes}' --loadout '' --play listed --log"))
}

#[test]
fn one_purse_buys_for_the_first_member_that_it_helps() {
    let fight = "fight --game game.toml --boss Ogre --no-header --columns min_win_cost,min_win_loadout,basis";
    assert_eq!(game("").out(&format!("{fight} --set Ogre.hp=26")), "10,Ann: Club; Bo: Club,exact\n");
    assert_eq!(game("").out(fight), "5,Ann: Club,exact\n");
}

#[test]
fn a_move_reaches_those_that_its_target_names() {
    let blast = |target: &str| {
        log(&format!("moves = [{{ name = 'Blast', target = '{target}', effect = 'b.hp -= 4' }}]"), "3x Rat")
    };
    assert_has(&blast("foes"), &["Blast by Ann: Rat #1 has 0 hp; Rat #2 has 0 hp; Rat #3 has 0 hp\n"]);
    assert_has(&blast("all"), &["Blast by Ann: Ann has 2 hp; Bo has 0 hp; Rat #1 has 0 hp; Rat #2 has 0 hp"]);
    assert_has(&blast("foe"), &["Blast by Bo on Rat #2: Rat #2 has 0 hp\n"]);
}

#[test]
fn a_scattered_draw_can_be_wasted_and_a_random_one_cannot() {
    let chance = |target: &str| {
        game(&format!(
            "moves = [{{ name = 'Darts', for = ['Ann'], target = '{target}', times = 2, effect = 'b.hp -= 4' }}]
            boss_moves = [{{ name = 'Plague', target = 'foes', effect = 'b.hp = 0' }}]"
        ))
        .out("fight --game game.toml --boss '2x Rat' --loadout '' --columns chance --no-header")
    };
    assert_eq!([chance("random"), chance("scatter")], ["1.0\n", "0.5\n"]);
}

#[test]
fn a_hit_is_covered_and_an_interruption_comes_out_of_turn() {
    let covered = "boss_moves = [{ name = 'Bite', prefer = '-b.hp', cover = 'a.hp > b.hp' }]";
    assert_has(&log(covered, "Ogre"), &["Bite by Ogre on Bo: Ann has 3 hp\n"]);
    let roar = "boss_moves = [{ name = 'Roar', interrupt = 'turn', target = 'self', when = 'a.hp == 18', effect = 'a.hp = 20' }]";
    assert_has(
        &log(roar, "Ogre"),
        &["Ogre has 18 hp\n      Roar by Ogre: Ogre has 20 hp\n      Attack by Bo"],
    );
}

#[test]
fn a_simulation_gives_the_same_bytes_on_any_threads_and_others_with_another_seed() {
    let fight = |flags: &str| Sandbox::new().out(&format!("fight {SALTMARCH} {COVE} --log {flags}"));
    let told = fight("--threads 1");
    assert_has(&told, &["simulated", "Round 1\n"]);
    assert_eq!(fight("--threads 3"), told);
    assert_ne!(fight("--seed 5"), told);
}

#[test]
fn found_tactics_win_as_often_as_was_claimed_under_other_luck() {
    let sandbox = Sandbox::new();
    let chance = |flags: &str| -> f64 {
        let out = sandbox.out(&format!("fight {SALTMARCH} {COVE} --columns chance --no-header {flags}"));
        out.trim().parse().unwrap()
    };
    sandbox.out(&format!("tactics {SALTMARCH} {COVE} -o found.csv"));
    let claimed = chance("");
    assert_eq!(chance("--tactics found.csv"), claimed);
    assert!((chance("--tactics found.csv --seed 9") - claimed).abs() <= 0.08, "{claimed}");
    assert!(chance("--play listed") < claimed - 0.1, "{claimed}");
}

#[test]
fn a_mistake_names_its_place_and_its_remedy_works() {
    let fight = "fight --game game.toml --boss Rat";
    let pooled = "[[slots]]\nname = 'bag'\nshared = true\nitems = [{ name = 'Flag', cost = 1, damage = 1 }]";
    let flurry =
        |again: &str| format!("moves = [{{ name = 'Wave', effect = 'a.swings += 1', again = '{again}' }}]");
    for (wrong, words, right) in [
        (
            "moves = [{ name = 'Zap', for = ['Anne'] }]".into(),
            &["\"Zap\"", "did you mean \"Ann\""][..],
            "moves = [{ name = 'Zap', for = ['Ann'] }]".into(),
        ),
        (
            "boss_moves = [{ name = 'Zap', for = ['Ogr'] }]".into(),
            &["\"Zap\"", "did you mean \"Ogre\""],
            "boss_moves = [{ name = 'Zap', for = ['Ogre'] }]".into(),
        ),
        (
            pooled.into(),
            &["\"damage\" is one pool", "\"Club\"", "not be `shared`"],
            pooled.replace("true", "false"),
        ),
        (
            "rules.initiative = 'b.hp'".into(),
            &["initiative", "character 1"],
            "rules.initiative = 'a.hp'".into(),
        ),
        ("rules.on_start = 'a.hp -= 1'".into(), &["`on_join`"], "rules.on_join = 'a.hp -= 1'".into()),
        ("rules.first = 'd2 > 1'".into(), &["`initiative`"], "rules.initiative = 'd6'".into()),
        (flurry("a.swings > 0"), &["\"Wave\"", "never stops", "a.swings < 2"], flurry("a.swings < 2")),
    ] as [(String, _, String); 7]
    {
        game(&wrong).refuses(&format!("{fight} --effort 0.002"), words);
        game(&right).out(&format!("{fight} --effort 0.002"));
    }
    let sandbox = game("");
    sandbox.refuses(&format!("{fight} --members 'Ann | Bob'"), &["did you mean \"Bo\""]);
    for (row, words) in
        [("Al,Attack,", "\"Al\""), ("Ann,Atack,", "\"Attack\""), ("Ann,Attack,Ret", "\"Rat\"")]
    {
        sandbox.write("play.csv", format!("member,move,target\n{row}\n"));
        sandbox.refuses("sweep bosses --game game.toml --tactics play.csv", &["play.csv", "line 2", words]);
    }
    let crowd: String = (0..9).map(|number| format!("M{number},5,1\n")).collect();
    sandbox.write("crowd.csv", format!("name,hp,damage\n{crowd}"));
    sandbox.refuses(&format!("{fight} --party crowd.csv"), &["8"]);
}

#[test]
fn simulated_lowest_levels_are_the_exact_ones() {
    let sandbox =
        game("levels.file = 'levels.csv'\nmoves = [{ name = 'Attack', effect = 'b.hp -= a.damage * d2' }]");
    let levels = (1..=20).map(|level| format!("{level},{}\n", 2 * level));
    sandbox.write("levels.csv", format!("level,hp\n{}", levels.collect::<String>()));
    sandbox.write("foes.csv", "name,hp,damage\nOgre,60,5\n");
    for loadout in ["--columns level,min_win_cost", "--loadout '' --columns level"] {
        let sweep =
            |flags| sandbox.out(&format!("sweep bosses --game game.toml --no-header {loadout} {flags}"));
        assert_eq!(sweep("--odds simulated --effort 0.02"), sweep("--odds exact"));
    }
}

#[test]
fn the_report_of_a_long_roster_names_the_flags_that_give_its_rows() {
    let sandbox = game("");
    let foes = (1..=12).map(|hp| format!("Rat {hp},{hp},1\n"));
    sandbox.write("foes.csv", format!("name,hp,damage\n{}", foes.collect::<String>()));
    assert_has(&sandbox.out("report --game game.toml -o rationed"), &["--effort 0.5 --margin 0.02"]);
    assert!(!sandbox.out("report --game game.toml -o whole --effort 1").contains("To save time"));
    assert_eq!(sandbox.read("rationed/roster.csv"), sandbox.read("whole/roster.csv"));
}

#[test]
fn a_fight_that_is_over_before_it_begins_needs_no_search() {
    let sandbox =
        game("moves = [{ name = 'Attack', effect = 'b.hp -= d2' }, { name = 'Wait', effect = 'a.hp += 1' }]");
    sandbox.write("shop.csv", "slot,name,cost,hp\nhand,Curse,1,-9\n");
    let fight =
        "fight --game game.toml --shop shop.csv --boss Rat --odds simulated --columns chance --no-header";
    assert_eq!(sandbox.out(&format!("{fight} --loadout 'Ann: Curse; Bo: Curse'")), "0.0\n");
}

#[test]
fn a_confidence_near_certainty_is_not_reached_by_a_short_run_of_wins() {
    let sandbox =
        game("boss_moves = [{ name = 'Doom', target = 'foes', effect = 'b.hp -= 9 * chance(0.001)' }]");
    for seed in 0..8 {
        let flags =
            format!("--odds simulated --confidence 0.9999 --seed {seed} --columns result --no-header");
        assert_eq!(
            sandbox.out(&format!("fight --game game.toml --boss Rat --members Ann --loadout '' {flags}")),
            "loss\n"
        );
    }
}

#[test]
fn what_a_game_leaves_out_is_in_its_findings_and_its_fights() {
    let sandbox = game("");
    sandbox.write("foes.csv", "name,hp,damage,left_out\nOgre,200,9,a plugin\n");
    assert_has(
        &sandbox.out("check --game game.toml --deny none --only unwinnable"),
        &["leaves out a plugin"],
    );
    assert_has(&sandbox.out("fight --game game.toml --boss Ogre"), &["Left out of this fight: a plugin"]);
}

#[test]
fn a_hopeless_fight_is_tuned_with_the_play_that_wins_it_and_the_advice_names_a_stat_of_the_game() {
    let sandbox = game(
        "moves = [{ name = 'Wait', effect = 'a.hp += 0 * d2' }, { name = 'Zap', effect = 'b.hp -= a.damage * d2' }]
        boss_moves = [{ name = 'Bite', effect = 'b.hp -= a.atk' }]",
    );
    sandbox.write("foes.csv", "name,hp,atk\nGod,999999,1\n");
    let flags = "--game game.toml --budget 10 --odds simulated --effort 0.01 --margin 0.04";
    sandbox.out(&format!("tune {flags} -o patch.csv"));
    let sweep =
        sandbox.out(&format!("sweep bosses {flags} --patch patch.csv --columns min_win_cost --no-header"));
    assert!(["5\n", "10\n"].contains(&sweep.as_str()), "{sweep}");
    let warned = sandbox.succeeds(&format!("lootsweep tune {flags} --set God.hp=1 2>&1"));
    assert_has(&warned.out, &["--stat hp,atk --turns 5..20"]);
    sandbox.out(&format!("tune {flags} --set God.hp=1 --stat hp,atk --turns 5..20"));
}

#[test]
fn a_report_leaves_out_the_loadouts_of_a_party_that_has_millions() {
    let sandbox = game("");
    let items = (0..80).map(|item| format!("slot {},Item {item},{},1\n", item % 2, item + 1));
    sandbox.write("shop.csv", format!("slot,name,cost,damage\n{}", items.collect::<String>()));
    let said = sandbox.out("report --game game.toml --shop shop.csv --boss Rat --effort 0.005 -o out");
    assert_has(&said, &["left out at over 1,000,000 rows"]);
}
