//! Battles from the command line: known answers, the plan in words, and bad input with its remedies.

use crate::sandbox::{PROJECT, Sandbox, assert_has};

const BOSS: &str = "--game game.toml --hp 20 --damage 3 --armor 0";
const MIREFEN: &str = "--game \"$PROJECT/examples/mirefen/game.toml\" --quiet";

/// A player with 10 hp and 3 damage, and a shop of one club.
pub fn game(rest: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let shop = "slots = [{ name = 'hand', items = [{ name = 'Club', cost = 5, damage = 2 }] }]";
    sandbox.write("game.toml", format!("version = 1\nplayer = {{ hp = 10, damage = 3 }}\n{shop}\n{rest}"));
    sandbox
}

#[test]
fn day_22_has_its_published_answers() {
    let wizard =
        format!("fight --game '{PROJECT}/benches/games/wizard.toml' --columns min_win_cost --no-header");
    for (boss, usual, hard) in
        [("--hp 55 --damage 8", "953\n", "1289\n"), ("--hp 58 --damage 9", "1269\n", "1309\n")]
    {
        assert_eq!(Sandbox::new().out(&format!("{wizard} {boss} --player-stat bleeding=0")), usual);
        assert_eq!(Sandbox::new().out(&format!("{wizard} {boss}")), hard);
    }
}

#[test]
fn a_battle_of_plain_attacks_gives_the_duels_answers() {
    let sandbox = Sandbox::new();
    sandbox.write("moves.toml", "moves = [{ name = 'Attack' }]");
    let columns = "wins,min_win_loadout,min_win_chance,min_win_turns,min_win_hp_left,max_loss_loadout";
    for hit in ["max(1, damage - armor)", "chance(0.8) * max(1, damage - armor + d2)"] {
        let sweep = format!(
            "sweep bosses --player-hp 20 --hp 10..40:15 --damage 6 --armor 2 --hit '{hit}' --columns {columns}"
        );
        assert_eq!(sandbox.out(&format!("{sweep} --moves moves.toml")), sandbox.out(&sweep));
    }
}

#[test]
fn a_boss_with_less_hp_can_be_harder() {
    // From 4 hp it strikes for good, so a club that takes 5 at a time must not stop there.
    let sandbox = game("rules.boss_hit = 'if(a.hp == 4, 99, 1)'");
    let sweep = "sweep bosses --game game.toml --hp 8..10 --damage 0 --armor 0 --columns boss_hp,wins,max_loss_loadout";
    assert_eq!(sandbox.out(sweep), "boss_hp,wins,max_loss_loadout\n8,2,\n9,1,Club\n10,1,(nothing)\n");
}

#[test]
fn a_confidence_of_1_asks_for_certainty() {
    let fight = format!("fight {BOSS} --loadout Club --confidence 1 --columns result,chance --no-header");
    let endless_tries =
        game("rules = { hit = 'chance(0.5) * damage', boss_hit = '0', each_turn = 'a.hp += 1' }");
    assert_eq!(endless_tries.out(&fight), "win,1.0\n");
    let remote_risk = game("rules = { boss_hit = '4 * chance(0.0001)', can_act = '1' }");
    assert_eq!(remote_risk.out(&fight), "loss,1.0\n");
}

#[test]
fn the_log_replays_each_move_with_its_counters() {
    let sandbox = game(
        "moves = [{ name = 'Attack' }, { name = 'Venom', when = 'not b.poison', effect = 'b.poison = 2' }]
        rules.each_turn = 'a.hp -= 6 * (a.poison > 0); a.poison -= 1'",
    );
    let told = sandbox.out(&format!("fight {BOSS} --loadout '' --log"));
    assert_has(
        &told,
        &[
            "Plan: Venom, Attack, Venom\n",
            "Venom by the player: the player has 10 hp; the boss has 20 hp, 2 poison\n",
            "As the boss's turn opens: the player has 10 hp; the boss has 14 hp, 1 poison\n",
            "Wins in 3 turns with 4 hp left\n  Plain play, using nothing, loses",
        ],
    );
}

#[test]
fn the_plan_in_words_is_true_of_the_plan() {
    // Three blows fell the player, so it must drink once, after the second, to land its four.
    let sandbox = game(
        "moves = [{ name = 'Attack' }, { name = 'Drink', when = 'not a.drunk', effect = 'a.hp += 10; a.drunk = 1' }]
        rules.boss_hit = 'max(4, d2)'",
    );
    let told = sandbox.out(&format!("fight {BOSS} --loadout Club"));
    assert_has(&told, &["Plan: Drink, at ", " hp or less\n", "otherwise Attack\n"]);
    let plan = sandbox.out(&format!("tactics {BOSS} --loadout Club --columns player_hp,move --no-header"));
    assert_has(&plan, &["10,Attack\n", "6,Attack\n", "2,Drink\n"]);
}

#[test]
fn a_mistake_names_the_move_the_place_and_the_remedy() {
    for (rules, words) in [
        ("moves = [{ name = 'Zap', effect = 'b.hp -= 2 +' }]", &["game.toml", "Zap", "character"][..]),
        ("moves = [{ name = 'Zap', effect = 'b.hp - 2' }]", &["Zap", "-="]),
        ("moves = [{ name = 'Zap', effect = 'b.hp =- 2' }]", &["Zap", "write -="]),
        ("moves = [{ name = 'Zap', effect = 'b.hp=-attack()' }]", &["Zap", "write -="]),
        ("rules.boss_hit = '2 +'", &["the boss_hit formula"]),
        ("rules.boss_hit = '2 / (damage - 3)'", &["the boss_hit formula", "zero"]),
        ("rules = { boss_hit = '2 / (damage - 3)', can_act = '1' }", &["the boss_hit formula", "zero"]),
        ("moves = [{ name = 'Zap', effect = 'b.hp -= 1 / (a.hp - 10)' }]", &["Zap", "zero"]),
        ("moves = [{ name = 'Zap', when = 'chance(0.5)' }]", &["Zap", "roll"]),
        ("moves = [{ name = 'Zap', uses = { hp = 1 } }]", &["Zap", "a.hp -= 1"]),
        ("moves = [{ name = 'Zap', weight = '1' }]", &["Zap", "weight"]),
        ("boss_moves = [{ name = 'Zap', weight = 'd4' }]", &["Zap", "roll"]),
    ] {
        game(rules).refuses(&format!("fight {BOSS}"), words);
    }
    let mana = game("moves = [{ name = 'Zap', uses = { mp = 1 } }]");
    mana.refuses(&format!("fight {BOSS} --player-stat mp=1.5"), &["\"mp\" is 1.5", "round it"]);
    mana.out(&format!("fight {BOSS} --player-stat mp=2"));
}

#[test]
fn delay_is_refused_and_its_remedy_works() {
    let fight = format!("fight {BOSS} --player-stat speed=2 --boss-stat speed=1 --each-turn 'a.hp += 1'");
    let remedy = "chance(a.speed / max(a.speed, b.speed))";
    game("").refuses(&format!("{fight} --delay '1 / a.speed'"), &["can_act", remedy]);
    assert_has(&game("").out(&format!("{fight} --can-act '{remedy}'")), &["Cheapest win: 5 gold"]);
}

#[test]
fn slips_get_a_warning_or_a_note() {
    let sandbox = game(
        "moves = [{ name = 'Attack' }, { name = 'Venom', effect = 'b.posion = 2' }, { name = 'Smite', when = 'a.damage > 5' }]
        rules.each_turn = 'a.hp -= a.poison; a.poison -= 1'",
    );
    let said = sandbox.succeeds(&format!("lootsweep fight {BOSS}")).err;
    assert_has(
        &said,
        &["\"posion\" is changed and never read; did you mean \"poison\"?", "never make the move \"Smite\""],
    );
    let said = sandbox.succeeds(&format!("lootsweep fight {BOSS} --player-damage 4")).err;
    assert!(!said.contains("Smite"), "{said}");
}

#[test]
fn the_commands_agree_on_a_battle() {
    let sandbox = Sandbox::new();
    let out = |command: &str| sandbox.out(&format!("{command} {MIREFEN} --boss Adder --no-header"));
    let win = out("fight --columns min_win_cost,min_win_chance");
    assert_has(&out("frontier --columns cost,chance"), &[&win]);
    assert_eq!(
        out(
            "fight --search pruned --better might=more,guard=more,speed=more --columns min_win_cost,min_win_chance"
        ),
        win
    );
    assert_eq!(out("best --top 1 --columns score"), out("fight --columns budget_chance"));
    assert_has(&out("diff --set Salve.cost=13"), &["27", "28"]);
    assert_has(&out("items --columns item,verdict"), &["Salve,"]);
    sandbox.refuses(&format!("fight {MIREFEN} --boss Adder --columns max_beatable_hp"), &["tune"]);
    sandbox.refuses(&format!("fight {MIREFEN} --boss Adder --player-stat mite=3"), &["\"mite\"", "might"]);
    sandbox.refuses("tactics --hp 10 --damage 1 --armor 0", &["duel", "[[moves]]"]);
}

#[test]
fn a_loadout_that_reads_its_full_hp_is_bounded_at_its_own() {
    let sandbox = Sandbox::new();
    let blades: String = (1..=5).map(|n| format!("hand,Blade {n},{n},{n},0,0\n")).collect();
    sandbox.write(
        "shop.csv",
        format!("slot,name,cost,damage,focus,hp\n{blades}hand,Focus,6,0,1,0\nbody,Vest,100,0,0,1\n"),
    );
    sandbox.write(
        "moves.toml",
        "moves = [{ name = 'Attack' }, { name = 'Smite', when = 'a.focus', effect = 'b.hp -= 99 * (a.hp >= start(a.hp))' }]",
    );
    let game =
        "--shop shop.csv --slot hand=1..1 --moves moves.toml --player-hp 10 --hit 'damage * chance(0.5)'";
    let fight = format!("fight {game} --hp 40 --damage 5 --columns wins,min_win_loadout --no-header");
    assert_eq!(sandbox.out(&fight), "2,Focus\n");
}

#[test]
fn a_win_is_found_beside_a_free_move_without_end() {
    let sandbox = game(
        "moves = [{ name = 'Charge', effect = 'a.rage += 1' }, { name = 'Blast', uses = { mp = 1 }, effect = 'b.hp -= 19 + a.rage' }]
        rules.boss_hit = '0'",
    );
    assert_has(&sandbox.out(&format!("fight {BOSS} --player-stat mp=1")), &["Plan: Charge, Blast\n"]);
}

#[test]
fn a_tie_does_not_add_up_over_a_long_fight() {
    // In one turn the quicker move gives up under 1e-9, but over the whole fight it loses once in 400 times.
    let sandbox = game(
        "moves = [
            { name = 'Rash', effect = 'a.hp -= 10 * chance(1 / 2000000000); b.hp -= 20 * chance(2 / 10000000)' },
            { name = 'Safe', effect = 'b.hp -= 20 * chance(1 / 10000000)' },
        ]
        rules.boss_hit = '0'",
    );
    assert_eq!(sandbox.out(&format!("tactics {BOSS} --columns move,chance --no-header")), "Safe,1.0\n");
}

#[test]
fn a_rule_that_can_do_nothing_gets_a_warning_whose_remedy_works() {
    let said = |rules: &str| game(rules).succeeds(&format!("lootsweep fight {BOSS} --quiet")).err;
    let slam = |first: &str, second: &str| {
        format!(
            "boss_moves = [{{ name = 'Bite'{first} }}, {{ name = 'Slam', effect = 'b.hp -= 9'{second} }}]"
        )
    };
    let (weight, when) = (", weight = 1", ", when = 'b.hp > 5'");
    for (first, second) in [("", ""), (weight, ""), ("", weight)] {
        assert_has(&said(&slam(first, second)), &["never makes the move \"Slam\"", "`weight`", "`when`"]);
    }
    assert_eq!(said(&slam(weight, weight)) + &said(&slam(when, "")), "");
    let zap = |effect: &str| said(&format!("moves = [{{ name = 'Zap', effect = '{effect}' }}]"));
    assert_has(&zap("damage = 20"), &["\"Zap\"", "changes nothing", "b.hp -= 20"]);
    assert_eq!(zap("b.hp -= 20") + &zap("x = 20; b.hp -= x") + &zap("b.hp=-a.hp+12"), "");
}
