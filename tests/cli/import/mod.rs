//! `import rpgmaker`, on an invented project. Every expected number is worked out by hand.

mod engine_rules;
mod moves;
mod shops;

use crate::sandbox::{Sandbox, assert_has};
use serde_json::{Value, json};

const IMPORT: &str = "import rpgmaker quest -o out";

/// A project's files, by name.
struct Project(Value);

/// Each is a code, a data id and a value.
fn traits(list: &[(u32, u32, f64)]) -> Vec<Value> {
    list.iter().map(|(code, id, value)| json!({"code": code, "dataId": id, "value": value})).collect()
}

impl Project {
    /// Wren has 100 hp and 10 atk, and strikes first. The Ogre has 4 def, and fells her with one blow.
    fn new() -> Self {
        let curves = [100, 0, 10, 5, 7, 0, 100, 3].map(|stat| [0, stat, 2 * stat]);
        let damage = json!({"type": 1, "formula": "a.atk * 4 - b.def * 2", "elementId": -1, "variance": 0, "critical": true});
        let attack = json!({"name": "Attack", "damage": damage, "hitType": 1, "successRate": 100, "repeats": 1, "scope": 1, "speed": 0, "note": ""});
        let wren = json!({"name": "Wren", "classId": 1, "initialLevel": 1, "maxLevel": 2, "equips": [0, 0, 0], "traits": []});
        let ogre = json!({
            "name": "Ogre", "params": [30, 0, 500, 4, 1, 1, 1, 1], "traits": traits(&[(22, 0, 1.0)]), "actions": [{"skillId": 1}],
        });
        let system = json!({
            "gameTitle": "Quest", "currencyUnit": "shells",
            "elements": ["", "Blunt", "Fire", "氷"], "equipTypes": ["", "Weapon", "Shield", "Body"],
        });
        Self(json!({
            "Actors": [null, wren],
            "Classes": [null, {"params": curves, "traits": traits(&[(22, 0, 1.0), (51, 1, 0.0), (52, 1, 0.0)])}],
            "Weapons": [null], "Armors": [null], "Enemies": [null, ogre], "Skills": [null, attack], "System": system,
        }))
        .item("Club", 1, 2, &[])
    }

    /// Adds an item for 10 shells.
    fn item(self, name: &str, slot: u32, atk: i32, own: &[(u32, u32, f64)]) -> Self {
        let item = json!({
            "name": name, "price": 10, "etypeId": slot, "wtypeId": 1, "atypeId": 1,
            "params": [0, 0, atk, 0, 0, 0, 0, 0], "traits": traits(own),
        });
        self.push(if slot == 1 { "/Weapons" } else { "/Armors" }, [item])
    }

    fn push(mut self, path: &str, values: impl IntoIterator<Item = Value>) -> Self {
        self.0.pointer_mut(path).unwrap().as_array_mut().unwrap().extend(values);
        self
    }

    fn set(mut self, path: &str, value: impl Into<Value>) -> Self {
        *self.0.pointer_mut(path).unwrap() = value.into();
        self
    }

    fn formula(self, script: &str) -> Self {
        self.set("/Skills/1/damage/formula", script)
    }

    fn wren(self, own: &[(u32, u32, f64)]) -> Self {
        self.push("/Actors/1/traits", traits(own))
    }

    fn ogre(self, own: &[(u32, u32, f64)]) -> Self {
        self.push("/Enemies/1/traits", traits(own))
    }

    fn with(mut self, file: &str, contents: Value) -> Self {
        self.0[file] = contents;
        self
    }

    /// Adds keys to an object.
    fn merge(mut self, path: &str, keys: Value) -> Self {
        let object = self.0.pointer_mut(path).unwrap().as_object_mut().unwrap();
        object.extend(keys.as_object().unwrap().clone());
        self
    }

    fn mz(mut self, battle_system: u32) -> Self {
        self.0["System"]["battleSystem"] = battle_system.into();
        self
    }

    fn saved(&self) -> Sandbox {
        let sandbox = Sandbox::new();
        std::fs::create_dir_all(sandbox.path("quest/data")).unwrap();
        for (name, contents) in self.0.as_object().unwrap() {
            sandbox.write(&format!("quest/data/{name}.json"), contents.to_string());
        }
        sandbox
    }

    #[track_caller]
    fn imported(&self) -> Sandbox {
        let sandbox = self.saved();
        sandbox.out(IMPORT);
        sandbox
    }
}

/// The chance that Wren, with just these items, beats an Ogre of that hp.
#[track_caller]
fn chance(sandbox: &Sandbox, items: &[&str], hp: u32) -> f64 {
    let mut line =
        format!("fight --game out/game.toml --boss Ogre --hp {hp} --columns min_win_chance,max_loss_chance");
    for row in sandbox.read("out/items.csv").lines().skip(1) {
        let name = row.split(',').next().unwrap();
        line += &format!(" --{} '{name}'", if items.contains(&name) { "require" } else { "ban" });
    }
    sandbox.out(&line).lines().nth(1).unwrap().trim_matches(',').parse().unwrap()
}

/// Her only turn deals exactly this much.
#[track_caller]
fn assert_deals(sandbox: &Sandbox, items: &[&str], damage: u32) {
    let chances = [damage, damage + 1].map(|hp| chance(sandbox, items, hp));
    assert_eq!(chances, [1.0, 0.0], "{items:?}\n{}", sandbox.read("out/game.toml"));
}

#[track_caller]
fn summary(sandbox: &Sandbox, flags: &str) -> String {
    sandbox.succeeds(&format!("lootsweep {IMPORT} --force {flags}")).err
}

fn loadouts(sandbox: &Sandbox) -> Vec<String> {
    let table = sandbox.out("loadouts --game out/game.toml --columns loadout --no-header --no-formula-guard");
    let mut names: Vec<_> = table.lines().map(String::from).collect();
    names.sort();
    names
}

#[test]
fn a_project_becomes_plain_sheets_that_open_without_warnings() {
    let sandbox = Project::new().item("Coat", 3, 0, &[]).set("/Armors/1/params/0", 25).imported();
    assert_eq!(sandbox.files("out"), ["enemies.csv", "game.toml", "items.csv"]);
    assert_eq!(
        sandbox.read("out/items.csv"),
        "\u{FEFF}name,slot,cost,hp,atk,left_out\nClub,weapon,10,0,2,\nCoat,body,10,25,0,\n"
    );
    assert_eq!(
        sandbox.read("out/enemies.csv"),
        "\u{FEFF}name,hp,agi,atk,def,hit,left_out\nOgre,30,1,500,4,1,\n"
    );
    let fight = sandbox.succeeds("lootsweep fight --game out/game.toml --boss Ogre --hp 40");
    assert_has(&fight.out, &["10 shells", "Club"]);
    assert!(!fight.err.contains("warning"), "{}", fight.err);
}

#[test]
fn the_actor_and_the_level_can_be_chosen() {
    let project = Project::new();
    let second = project.0["Actors"][1].clone();
    let sandbox =
        project.push("/Actors", [second]).set("/Actors/2/traits", traits(&[(21, 2, 3.0)])).imported();
    assert_deals(&sandbox, &[], 32);
    sandbox.out("import rpgmaker quest/data -o out --force --level 2");
    assert_deals(&sandbox, &[], 72);
    sandbox.out(&format!("{IMPORT} --force --actor 2"));
    assert_deals(&sandbox, &[], 112);
}

#[test]
fn hit_evasion_criticals_and_variance_have_the_engines_odds() {
    let project = || {
        Project::new().wren(&[(22, 0, -0.2), (22, 2, 0.5)]).ogre(&[(22, 1, 0.25), (22, 3, 0.5), (22, 4, 0.1)])
    };
    let sandbox = project().imported();
    assert_eq!([32, 33, 96, 97].map(|hp| chance(&sandbox, &[], hp)), [0.6, 0.15, 0.15, 0.0]);
    let magical = project().set("/Skills/1/hitType", 2).set("/Skills/1/successRate", 50);
    // The Ogre misses half the time too: 0.45 / (1 - 0.55 * 0.5).
    assert_eq!(chance(&magical.imported(), &[], 32), 0.62069);
    assert_deals(
        &project().set("/Skills/1/hitType", 0).set("/Skills/1/damage/critical", false).imported(),
        &[],
        32,
    );
    // 32, give or take 3, as two rolls of 0 to 3.
    let sandbox = Project::new().set("/Skills/1/damage/variance", 10).imported();
    assert_eq!([29, 30, 35, 36].map(|hp| chance(&sandbox, &[], hp)), [1.0, 0.9375, 0.0625, 0.0]);
}

#[test]
fn an_attack_takes_the_highest_rate_among_its_elements() {
    let project = || {
        let project =
            Project::new().item("Torch", 1, 0, &[(31, 2, 0.0)]).item("Frost", 3, 0, &[(31, 3, 0.0)]);
        project.ogre(&[(11, 1, 0.5), (11, 2, 2.0), (11, 2, 1.5), (11, 3, 0.25)])
    };
    let sandbox = project().imported();
    assert_deals(&sandbox, &[], 16);
    assert_deals(&sandbox, &["Club"], 40);
    assert_deals(&sandbox, &["Frost"], 16);
    assert_deals(&sandbox, &["Club", "Frost"], 10);
    assert_deals(&sandbox, &["Torch", "Frost"], 96);
    assert_deals(&project().set("/Skills/1/damage/elementId", 3).imported(), &["Torch"], 8);
}

#[test]
fn rates_multiply_across_slots() {
    let project = Project::new().item("Fan", 2, 0, &[(21, 2, 1.5), (11, 2, 0.2)]);
    let sandbox = project.item("Cape", 3, 0, &[(21, 2, 1.5), (23, 6, 0.2)]).ogre(&[(31, 2, 0.0)]).imported();
    assert_deals(&sandbox, &["Fan"], 52);
    // 22.5 atk rounds to 23. The Ogre's 1,990 falls to 80, so she has a second turn.
    assert_deals(&sandbox, &["Fan", "Cape"], 2 * 84);
}

#[test]
fn mv_limits_a_parameter_and_mz_does_not() {
    let project = || Project::new().item("Star", 1, 2000, &[]);
    assert_deals(&project().imported(), &["Star"], 3988);
    assert_deals(&project().mz(0).imported(), &["Star"], 8032);
}

#[test]
fn speed_decides_the_order_and_a_tie_goes_to_the_actor() {
    // Both roll 0 to 4 on an agility of 1.
    let project = Project::new().set("/Classes/1/params/6/1", 1).item("Boots", 3, 0, &[(33, 0, 3.0)]);
    let sandbox = project.item("Drum", 2, 0, &[(61, 0, 1.0)]).imported();
    assert_eq!(chance(&sandbox, &[], 32), 15.0 / 25.0);
    assert_eq!(chance(&sandbox, &["Boots"], 32), 24.0 / 25.0);
    // Two actions wait for the slower roll.
    assert_eq!(chance(&sandbox, &["Drum"], 64), 55.0 / 125.0);
}

#[test]
fn extra_attacks_add_to_a_skills_repeats() {
    let project = || Project::new().item("Claws", 1, 0, &[(34, 0, 1.0)]).set("/Skills/1/repeats", 2);
    assert_deals(&project().imported(), &[], 64);
    assert_deals(&project().imported(), &["Claws"], 96);
    let own_skill = project().0["Skills"][1].clone();
    let project =
        project().mz(0).push("/Skills", [own_skill]).set("/Skills/2/repeats", 3).set("/Skills/2/scope", 4);
    assert_deals(&project.wren(&[(35, 2, 0.0)]).imported(), &["Claws"], 2 * 4 * 32);
}

#[test]
fn only_what_the_actor_can_buy_and_wear_is_on_offer() {
    let project = || Project::new().item("Pike", 1, 9, &[(54, 2, 0.0)]).item("Lid", 2, 1, &[]);
    assert_eq!(loadouts(&project().imported()), ["(nothing)", "Club", "Club | Lid", "Lid", "Pike"]);
    let unsold = project().set("/Weapons/1/price", 0).set("/Weapons/2/wtypeId", 2);
    assert_eq!(loadouts(&unsold.imported()), ["(nothing)", "Lid"]);
    assert_eq!(loadouts(&project().wren(&[(54, 2, 0.0)]).imported()), ["(nothing)", "Club", "Pike"]);

    let locked = project().wren(&[(53, 2, 0.0)]).set("/Actors/1/equips/1", 1).imported();
    assert_eq!(loadouts(&locked), ["(nothing)", "Club"]);
    assert_deals(&locked, &[], 36);
    let two_hands = Project::new().item("Lid", 2, 1, &[]).wren(&[(55, 1, 0.0)]).imported();
    assert_eq!(loadouts(&two_hands), ["(nothing)", "Club", "Club (off hand)", "Club | Club (off hand)"]);
}

#[test]
fn what_is_left_out_is_said() {
    let project =
        Project::new().mz(1).item("Wand", 1, 0, &[(22, 7, 0.1), (32, 4, 1.0), (21, 0, 1.5), (11, 2, 0.5)]);
    let project = project.set("/Enemies/1/params/0", 40).set("/Skills/1/note", "<pierce>");
    let project = project.set("/Weapons/2/params/4", 15).push("/Skills", [json!({"name": "Stomp"})]);
    let sandbox = project.push("/Enemies/1/actions", [json!({"skillId": 2})]).saved();
    let summary = sandbox.succeeds(&format!("lootsweep {IMPORT}")).err;
    assert_has(&summary, &["MZ", "\"Wren\" at level 1", "1 item and 1 enemy", "time progress", "note tags"]);
    assert_has(
        &sandbox.read("out/items.csv"),
        &["\"mat +15, mhp_rate 150%, takes_fire 50%, regeneration, states\""],
    );
    assert_has(&sandbox.read("out/enemies.csv"), &[",skill Stomp\n"]);
    assert_has(&sandbox.succeeds("lootsweep items --game out/game.toml").err, &["Wand (mat +15"]);
    assert_eq!(sandbox.succeeds(&format!("lootsweep {IMPORT} --force --quiet")).err, "");
}

#[test]
fn formulas_mean_what_they_do_in_javascript() {
    for (script, damage) in [
        ("a.atk - (b.def - 1) - -2 * +3", 13),
        ("100 / (a.atk / 2) / b.def + .5", 6),
        ("a.atk > 10 ? 1 : a.mat >= 7 && !(b.def !== 4) || false ? 2 : 3", 2),
        ("1 + (3 > 2 > 1) + (1 < 2 == 3 < 4) * 4 + !0", 6),
        (
            "Math.max(1, Math.min(a.atk, 8), 2) + Math.floor(2.7) * Math.ceil(2.1) + Math.round(-2.5) + Math.abs(-1)",
            13,
        ),
        ("Math.pow(-2, 2) + 2 ** 3 ** 2 + Math.pow(b.def, 1.5) + Math.sqrt(9) + 4 * 2 ** -1", 529),
        ("var x = a.param(2); /* twice */ X = x * 2; x = X + x; x.clamp(0, 25) + X; // done", 45),
        ("if (a.isEnemy()) { 1 } else if (b.isEnemy()) a.level + a.mhp + b.mhp; else 3;", 131),
        ("d = a.atk * 4", 40),
        ("var d = a.atk; d += 2; d *= 1 + 2; d -= b.def; d /= 2;", 16),
        ("d = 3; var e = 9", 3),
        ("d = 2; if (a.atk > 10) d = 50; else d += 5", 7),
        ("a.atk * 1e-1 + 2E+1 + 1.5e1-1", 35),
        ("Math.sqrt(a.atk - 1) + 5", 8),
        ("Math.max(7, Math.sqrt(b.def - a.atk) + 5) ? 1 : 2", 2),
        ("x = Math.pow(b.def - a.atk, 0.5); 1 + (x < 9) + 2 * (x != 1) + 4 * !x", 7),
        ("a.atk > 5 ? 6 : Math.sqrt(-1)", 6),
        ("(a.mmp / b.mmp >= 0) + 3", 3),
        ("a.hit * 10 + b.pdr + a.cri", 11),
    ] {
        let script = format!("{script}\n");
        let project = Project::new().mz(0).formula("999");
        let own_skill = project.0["Skills"][1].clone();
        let project = project.push("/Skills", [own_skill]).set("/Skills/2/damage/formula", script);
        assert_deals(&project.wren(&[(35, 2, 0.0)]).imported(), &[], damage);
    }
    assert_deals(&Project::new().set("/Skills/1/damage/formula", 100).imported(), &[], 100);
    for (rolled, odds) in [
        ("Math.randomInt(b.def)", 0.75),
        ("Math.floor(Math.random() * 5)", 0.8),
        ("Math.sqrt(Math.randomInt(4) - 1) + 5", 0.75),
        ("(Math.random() < 0.3 ? 1 : Math.sqrt(-1)) + 5", 0.3),
        ("(Math.random() < 0.3 ? 1 : 0)", 0.3),
    ] {
        let sandbox = Project::new().formula(&format!("a.isActor() ? {rolled} : 999")).imported();
        assert_eq!(chance(&sandbox, &[], 1), odds, "{rolled}");
    }
}

#[test]
fn an_enemys_level_is_a_column_to_correct() {
    let sandbox = Project::new().formula("a.atk + a.level").saved();
    assert_has(
        &sandbox.succeeds(&format!("lootsweep {IMPORT} --level 2")).err,
        &["enemy's level", "correct it"],
    );
    assert_has(&sandbox.read("out/enemies.csv"), &["hit,level,left_out", "1,2,\n"]);
    assert_deals(&sandbox, &[], 22);
}

#[test]
fn script_is_quoted_and_refused_and_can_be_replaced() {
    for (script, cause) in [
        ("b.addState(4); a.atk", "at \"b.addState(4); a.atk\""),
        ("a.atk * v[3]", "at \"v[3]\""),
        ("b.hp / 2", "b.hp changes"),
        ("a.atk--1", "at \"--1\""),
        ("a = b; a.atk", "at \"a = b"),
        ("a.atk || 5", "only join comparisons"),
        ("2 * Math.random() < 1", "at \"Math.random()"),
        ("Math.randomInt(a.atk / 3)", "must be whole"),
        ("Math.pow(a.atk, 1.2)", "a power"),
        ("Math.floor(1, 2)", "number of values"),
        ("010 + Infinity", "at \"010"),
        ("a.atk *", "ends too soon"),
        ("", "ends too soon"),
        (&"(".repeat(200), "nests deeper"),
    ] {
        let sandbox = Project::new().formula(script).saved();
        sandbox.refuses(IMPORT, &["Skills.json, skill 1", &format!("\"{script}\""), cause, "--formula"]);
        assert_eq!(sandbox.files("."), ["quest"]);
    }
    let sandbox = Project::new().formula("v[1]").saved();
    sandbox.refuses(&format!("{IMPORT} --formula 'a.power'"), &["\"a.power\""]);
    sandbox.out(&format!("{IMPORT} --formula 'a.atk + a.mat'"));
    assert_deals(&sandbox, &[], 17);
}

#[test]
fn names_stay_text_and_read_back() {
    let mut project =
        Project::new().set("/System/equipTypes/1", "=\"Arms\";\n").set("/System/gameTitle", "a\nb = 1");
    for name in ["=1+1", "+2 Axe", "007", "Épée", "Club", "Total", "---", "", "Two\nlines"] {
        project = project.item(name, 1, 1, &[]);
    }
    let sandbox = project.set("/Enemies/1/name", "@Ogre, \"Sr\"").imported();
    let names = [
        "#9",
        "(nothing)",
        "+2 Axe",
        "--- #8",
        "007",
        "=1+1",
        "Club",
        "Club #6",
        "Total #7",
        "Two lines",
        "Épée",
    ];
    assert_eq!(loadouts(&sandbox), names);
    for row in sandbox.read("out/items.csv").lines() {
        assert!(!row.starts_with(['=', '+', '-', '0']), "{row}");
    }
    sandbox.out("fight --game out/game.toml --boss '@Ogre, \"Sr\"'");
}

#[cfg(unix)]
#[test]
fn nothing_is_overwritten_without_force_and_the_project_never_is() {
    let sandbox = Project::new().saved();
    sandbox.succeeds("cp -r quest before; mkdir out; echo mine > out/enemies.csv");
    sandbox.refuses(IMPORT, &["enemies.csv already exists", "--force"]);
    assert_eq!((sandbox.files("out").len(), sandbox.read("out/enemies.csv")), (1, "mine\n".into()));
    sandbox.succeeds("ln -sf ../quest/data/Enemies.json out/enemies.csv");
    sandbox.refuses(&format!("{IMPORT} --force"), &["one of the inputs"]);
    assert_eq!(sandbox.files("out"), ["enemies.csv"]);
    sandbox.succeeds(&format!("rm out/*; lootsweep {IMPORT} && diff -r before quest"));
    sandbox.refuses("import rpgmaker quest -o out/game.toml", &["out/game.toml", "check the output path"]);
}

#[test]
fn a_bad_project_names_the_file_and_the_remedy() {
    for (path, value, words) in [
        ("/Actors", json!([null]), &["Actors.json has no actors"][..]),
        ("/Actors/1/classId", json!(9), &["Classes.json has no class 9", "Wren"]),
        ("/Classes/1/params/3", json!([0]), &["no stats for level 1"]),
        ("/Weapons/1/params", json!([1, 2]), &["Weapons.json", "line 1 column", "save the project again"]),
        ("/Weapons/1/price", json!("ten"), &["Weapons.json", "\"ten\""]),
        ("/Weapons/1/price", json!(0), &["can equip nothing", "--actor"]),
        ("/Weapons/1/params/2", json!(1e300), &["\"Club\", atk", "limit"]),
        ("/Enemies/1/name", json!(""), &["Enemies.json has no enemy"]),
        ("/Skills/1", json!(null), &["Skills.json has no skill 1"]),
        ("/Skills/1/damage", json!({}), &["Skills.json, skill 1", "missing field"]),
        ("/Skills/1/damage/type", json!(3), &["no hp damage", "--formula"]),
    ] {
        let sandbox = Project::new().set(path, value).saved();
        sandbox.refuses(IMPORT, words);
        assert_eq!(sandbox.files("."), ["quest"]);
    }
    let elements: Vec<_> = (1..70).map(|id| (31, id, 0.0)).collect();
    Project::new().wren(&elements).ogre(&[(11, 1, 2.0)]).saved().refuses(IMPORT, &["limit of 64 stats"]);
    let sandbox = Project::new().saved();
    sandbox.refuses(&format!("{IMPORT} --actor 4"), &["no actor 4", "1 \"Wren\""]);
    sandbox.refuses(&format!("{IMPORT} --level 3"), &["level 3", "1 to 2"]);
    sandbox.refuses("import rpgmaker nowhere -o out", &["nowhere has no data/Actors.json"]);
    sandbox.fails(&format!("rm quest/data/System.json; lootsweep {IMPORT}"), &["cannot read", "System.json"]);
}

#[test]
fn a_stronger_weapon_at_the_same_price_dominates_though_hits_vary() {
    let project =
        Project::new().set("/Skills/1/damage/variance", 20).wren(&[(22, 2, 0.04)]).item("Cheat", 1, 500, &[]);
    let items = project.imported().out("items --game out/game.toml --columns item,dominated_by --no-header");
    assert_eq!(items, "Club,Cheat\nCheat,\n");
}
