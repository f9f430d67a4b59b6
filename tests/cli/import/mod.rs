//! `import rpgmaker`, on invented projects. Every expected number is worked out by hand.

mod attack;
mod battle_events;
mod course;
mod files;
mod moves;
mod party;

use crate::sandbox::Sandbox;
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
        let curves = [100, 0, 10, 5, 7, 0, 12, 3].map(|stat| [0, stat, 2 * stat]);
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
            "States": [null], "Items": [null], "Troops": [null],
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

const GUARD: u32 = 2;
const WAIT: u32 = 3;
/// The ids of the first skill and the first state that a test adds.
const SKILL: u32 = 4;
const STATE: u32 = 3;

const SELF: u32 = 11;
const FOE: u32 = 1;

/// A certain hit, with that kind of damage.
fn skill(name: &str, scope: u32, kind: u32, formula: &str) -> Value {
    let damage = json!({"type": kind, "formula": formula, "elementId": 0, "variance": 0, "critical": false});
    json!({"name": name, "damage": damage, "hitType": 0, "successRate": 100, "repeats": 1, "scope": scope, "speed": 0, "stypeId": 1})
}

fn with(mut object: Value, keys: Value) -> Value {
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object
}

/// A skill with no damage and one effect.
fn spell(scope: u32, code: u32, id: u32, value1: f64, value2: f64) -> Value {
    let effects = json!({"effects": [{"code": code, "dataId": id, "value1": value1, "value2": value2}]});
    with(skill("Spell", scope, 0, "0"), effects)
}

/// It lasts that many turns, and goes at its bearer's action's end (1), at a turn's end (2) or never (0).
fn state(timing: u32, turns: u32, own: &[(u32, u32, f64)]) -> Value {
    json!({"name": "Hex", "autoRemovalTiming": timing, "minTurns": turns, "maxTurns": turns, "traits": traits(own)})
}

fn action(skill: u32, rating: u32, (condition, one, two): (u32, f64, f64)) -> Value {
    json!({"skillId": skill, "rating": rating, "conditionType": condition, "conditionParam1": one, "conditionParam2": two})
}

const ALWAYS: (u32, f64, f64) = (0, 0.0, 0.0);

/// Wren has 100 hp and 10 mp, strikes first, and deals 10. The Ogre deals 30, so she has four turns.
fn base() -> Project {
    let guard = with(spell(SELF, 21, 2, 1.0, 0.0), json!({"name": "Guard", "speed": 2000}));
    Project::new()
        .formula("a.atk")
        .merge("/Skills/1", json!({"effects": [{"code": 21, "dataId": 0, "value1": 1}]}))
        .set("/Enemies/1/params", json!([30, 10, 30, 4, 1, 1, 1, 3]))
        .set("/Classes/1/params/1/1", 10)
        .merge("/Classes/1", json!({"learnings": []}))
        .wren(&[(41, 1, 0.0)])
        .push("/Skills", [guard, skill("Wait", 0, 0, "0")])
        .with("States", json!([null, {"name": "Fallen", "restriction": 4}, with(state(2, 1, &[(62, 1, 0.0)]), json!({"name": "Guard"}))]))
}

impl Project {
    fn learns(self, skill: Value) -> Self {
        let id = self.0["Skills"].as_array().unwrap().len();
        self.push("/Skills", [skill]).push("/Classes/1/learnings", [json!({"level": 1, "skillId": id})])
    }

    /// The Ogre takes this skill, rather than its attack, whenever it can.
    fn prefers(self, skill: Value, condition: (u32, f64, f64)) -> Self {
        let id = self.0["Skills"].as_array().unwrap().len() as u32;
        self.push("/Skills", [skill]).push("/Enemies/1/actions", [action(id, 9, condition)])
    }

    fn slow(self) -> Self {
        self.set("/Enemies/1/params/6", 20)
    }

    /// Adds a copy of Wren, who is in the party from the start.
    fn joined_by(self, name: &str, own: &[(u32, u32, f64)]) -> Self {
        let actor = with(self.0["Actors"][1].clone(), json!({"name": name, "traits": traits(own)}));
        let ids: Vec<_> = (1..=self.0["Actors"].as_array().unwrap().len()).collect();
        self.push("/Actors", [actor]).merge("/System", json!({"partyMembers": ids}))
    }

    /// Adds an enemy that takes only that skill.
    fn enemy(self, name: &str, [hp, atk, agi]: [u32; 3], skill: u32) -> Self {
        let keys =
            json!({"name": name, "params": [hp, 10, atk, 4, 1, 1, agi, 3], "actions": [{"skillId": skill}]});
        let enemy = with(self.0["Enemies"][1].clone(), keys);
        self.push("/Enemies", [enemy])
    }

    fn unguarded(self) -> Self {
        self.set("/Skills/2", Value::Null)
    }

    /// With no items and the best play, she deals exactly this much before she falls.
    #[track_caller]
    fn assert_total(&self, damage: u32) {
        assert_deals(&self.imported(), &[], damage);
    }
}

fn costing(mp: u32, skill: Value) -> Value {
    with(skill, json!({"mpCost": mp}))
}

fn in_round(round: u32) -> (u32, f64, f64) {
    (1, f64::from(round - 1), 0.0)
}

/// The chance against the only troop, with these flags of `sweep bosses`.
#[track_caller]
fn odds(sandbox: &Sandbox, flags: &str) -> f64 {
    let columns = "--level 1 --no-header --columns chance --odds exact";
    sandbox.out(&format!("sweep bosses --game out/game.toml {columns} {flags}")).trim().parse().unwrap()
}

/// The chance that the party, with just these items, wins where the Ogre has that hp.
#[track_caller]
fn chance(sandbox: &Sandbox, items: &[&str], hp: u32) -> f64 {
    let loadout = if items.is_empty() { "(nothing)".into() } else { items.join(" | ") };
    odds(sandbox, &format!("--set boss:Ogre.hp={hp} --loadout '{loadout}'"))
}

/// With the best play, the party deals exactly this much before it falls.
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

/// The cells of one column of a sheet.
fn column(sandbox: &Sandbox, sheet: &str, name: &str) -> Vec<String> {
    let text = sandbox.read(&format!("out/{sheet}.csv")).replace(['\u{FEFF}', '\u{200B}'], "");
    let mut rows = csv::Reader::from_reader(text.as_bytes());
    let place = rows.headers().unwrap().iter().position(|header| header == name).unwrap();
    rows.records().map(|row| row.unwrap()[place].into()).collect()
}

/// An event's commands, each with its code and parameters. A thousand in the code is an indent.
fn commands(list: &[(u32, Value)]) -> Value {
    let command = |(code, parameters): &(u32, Value)| json!({"code": code % 1000, "indent": code / 1000, "parameters": parameters});
    list.iter().map(command).collect()
}

/// Each of the goods is a kind, an id, and any price of the shop's own.
fn shop(goods: &[(u32, u32, Option<u32>)]) -> Value {
    let line = |(index, (kind, id, price)): (usize, &(u32, u32, Option<u32>))| {
        (if index == 0 { 302 } else { 605 }, json!([kind, id, u8::from(price.is_some()), price.unwrap_or(0)]))
    };
    commands(&goods.iter().enumerate().map(line).collect::<Vec<_>>())
}

fn troop(name: &str, enemies: &[u32]) -> Value {
    json!({"name": name, "members": enemies.iter().map(|id| json!({"enemyId": id})).collect::<Vec<_>>()})
}
