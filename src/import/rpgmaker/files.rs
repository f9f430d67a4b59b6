//! The text of the game file and its sheets.

use super::Game;
use super::hero::Slot;
use super::pool::Pool;
use super::rules::Move;
use crate::error::Result;
use crate::import::GAME_FILE;
use crate::import::sheet::{Value, csv, decimal};
use crate::input::parse_cost_unit;
use crate::words::{printable, quoted};
use itertools::Itertools;

const ITEMS: &str = "items.csv";
const ENEMIES: &str = "enemies.csv";
const ENCOUNTERS: &str = "encounters.csv";

/// JSON's escapes are TOML's too.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn key(name: &str) -> String {
    if name.is_ascii() { name.into() } else { string(name) }
}

/// Our formulas hold no quotes or backslashes.
fn formula(text: &str) -> String {
    if text.contains('\n') { format!("\"\"\"\n{text}\n\"\"\"") } else { string(text) }
}

fn number(owner: &str, column: &str, value: f64) -> Result<Value> {
    decimal(value).map(Value::Number).map_err(|error| error.at(format!("{}, {column}", quoted(owner))))
}

fn move_table(table: &str, one: &Move) -> String {
    let mut lines = vec![format!("\n[[{table}]]\nname = {}", string(&one.name))];
    if !one.left_out.is_empty() {
        lines.push(format!("# Left out: {}.", printable(&one.left_out.iter().join("; "))));
    }
    lines.extend(one.when.text().map(|when| format!("when = {}", formula(&when))));
    if !one.uses.is_empty() {
        let uses = one.uses.iter().map(|(name, amount)| format!("{} = {amount}", key(name))).join(", ");
        lines.push(format!("uses = {{ {uses} }}"));
    }
    lines.extend(one.weight.iter().map(|weight| format!("weight = {}", formula(weight))));
    lines.push(format!("effect = {}", formula(&one.effect)));
    lines.join("\n")
}

impl Game<'_> {
    pub fn files(&self) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let mut files =
            vec![(GAME_FILE, self.game_file()?), (ITEMS, self.item_sheet()?), (ENEMIES, self.enemy_sheet()?)];
        if !self.encounters.is_empty() {
            let rows = self.encounters.iter().map(|row| {
                [&row.name, &row.foes, &row.left_out.join(", ")].map(|cell| Value::text(cell)).into()
            });
            files.push((ENCOUNTERS, csv(&["name", "foes", "left_out"], &rows.collect_vec())?));
        }
        Ok(files)
    }

    fn game_file(&self) -> Result<Vec<u8>> {
        let Self { project, hero, rules, .. } = self;
        let exact = |name: &str, value| {
            decimal(value).map_err(|error| error.at(format!("{}, {name}", quoted(&hero.name))))
        };
        let mut lines = self.header().iter().map(|line| format!("# {}", printable(line))).collect_vec();
        lines.push("version = 1\n\n[player]".into());
        lines.push(format!("hp = {}", exact("hp", Pool::new(project, hero, "mhp").own)?));
        let mut stats = Vec::new();
        for name in &rules.hero_reads {
            stats.push(format!("{} = {}", key(name), exact(name, hero.stats.value(name))?));
        }
        lines.push(format!("stats = {{ {} }}", stats.join(", ")));

        lines.push("\n[rules]".into());
        for (name, text) in [
            ("hit", rules.hit.as_ref()),
            ("boss_hit", rules.boss_hit.as_ref()),
            ("strikes", rules.strikes.as_ref()),
            ("first", Some(&rules.first)),
            ("on_start", rules.on_start.as_ref()),
            ("each_turn", rules.each_turn.as_ref()),
            ("can_act", rules.can_act.as_ref()),
        ] {
            lines.extend(text.map(|text| format!("{name} = {}", formula(text))));
        }
        if !rules.allow.is_empty() {
            lines.push(format!("allow = [{}]", rules.allow.iter().map(|rule| string(rule)).join(", ")));
        }
        lines.push("confidence = 0.9".into());
        lines.extend(rules.moves.iter().map(|one| move_table("moves", one)));
        lines.extend(rules.boss_moves.iter().map(|one| move_table("boss_moves", one)));

        if let Ok(unit) = parse_cost_unit(&project.system.currency_unit) {
            lines.push(format!("\n[shop]\ncost_unit = {}", string(&unit)));
        }
        for slot in &hero.slots {
            let (number, name) = (slot.number, string(&slot.name));
            lines.push(match number {
                Slot::BAG => format!("\n[[slots]]\nname = {name}\nmax = {}\nrepeat = true", hero.bag_size()),
                _ => format!("\n[[slots]] # slot{number}\nname = {name}"),
            });
            lines.push(format!("file = \"{ITEMS}\"\nwhere = {{ slot = {name} }}"));
        }
        if hero.slots.is_empty() {
            // A game with no slots at all would get the classic shop.
            lines.push(format!("\n[[slots]]\nname = \"gear\"\nfile = \"{ITEMS}\""));
        }
        lines.push(format!("\n[bosses]\nfile = \"{ENEMIES}\""));
        if !self.encounters.is_empty() {
            lines.push(format!("encounters = \"{ENCOUNTERS}\""));
        }
        Ok((lines.join("\n") + "\n").into_bytes())
    }

    fn item_sheet(&self) -> Result<Vec<u8>> {
        let Self { project, shops, hero, rules, .. } = self;
        let hp = Pool::new(project, hero, "mhp");
        let changed = hero.items().flat_map(|item| item.stats.names());
        let stats = changed.filter(|name| rules.hero_reads.contains(*name)).sorted().dedup().collect_vec();
        let mut rows = Vec::new();
        for slot in &hero.slots {
            for item in &slot.items {
                let mut row = vec![Value::text(&item.name), Value::text(&slot.name)];
                row.extend([
                    number(&item.name, "price", item.offer.price)?,
                    number(&item.name, "hp", hp.bonus(item))?,
                ]);
                for name in &stats {
                    row.push(number(&item.name, name, item.stats.sum(name))?);
                }
                row.extend(shops.are_events().then(|| Value::text(&item.offer.places.join("; "))));
                row.push(Value::text(&self.missing_from(&item.stats, slot).join(", ")));
                rows.push(row);
            }
        }
        let places = shops.are_events().then_some("sold_in");
        csv(&[&["name", "slot", "cost", "hp"], &stats[..], places.as_slice(), &["left_out"]].concat(), &rows)
    }

    fn enemy_sheet(&self) -> Result<Vec<u8>> {
        let stats = self.rules.foe_reads.iter().map(String::as_str).collect_vec();
        let mut rows = Vec::new();
        for foe in self.foes {
            let mut row = vec![Value::text(&foe.name), number(&foe.name, "hp", foe.stats.sum("mhp"))?];
            for name in &stats {
                row.push(number(&foe.name, name, foe.stats.value(name))?);
            }
            row.push(Value::text(&foe.stats.left_out.iter().join(", ")));
            rows.push(row);
        }
        csv(&[&["name", "hp"], &stats[..], &["left_out"]].concat(), &rows)
    }
}
