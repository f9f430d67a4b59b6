//! The text of the game file and its two sheets.

use super::Duel;
use super::pool::Pool;
use super::stats::Stats;
use crate::error::Result;
use crate::import::sheet::{Value, csv, decimal};
use crate::input::parse_cost_unit;
use crate::words::{printable, quoted};
use itertools::Itertools;

pub const ITEMS: &str = "items.csv";
pub const ENEMIES: &str = "enemies.csv";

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

fn left_out(unread: Vec<String>, stats: &Stats) -> Value {
    Value::text(&unread.iter().chain(&stats.left_out).join(", "))
}

impl Duel<'_> {
    pub fn game_file(&self) -> Result<Vec<u8>> {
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
        lines.push(format!("hit = {}", formula(&rules.hit)));
        lines.push(format!("boss_hit = {}", formula(&rules.boss_hit)));
        lines.extend(rules.strikes.iter().map(|strikes| format!("strikes = {}", formula(strikes))));
        lines.push(format!("first = {}", formula(&rules.first)));
        lines.extend(rules.on_start.iter().map(|effect| format!("on_start = {}", formula(effect))));
        if !rules.allow.is_empty() {
            lines.push(format!("allow = [{}]", rules.allow.iter().map(|rule| string(rule)).join(", ")));
        }
        lines.push("confidence = 0.9".into());

        if let Ok(unit) = parse_cost_unit(&project.system.currency_unit) {
            lines.push(format!("\n[shop]\ncost_unit = {}", string(&unit)));
        }
        for slot in &hero.slots {
            let (number, name) = (slot.number, string(&slot.name));
            lines.push(format!("\n[[slots]] # slot{number}\nname = {name}"));
            lines.push(format!("file = \"{ITEMS}\"\nwhere = {{ slot = {name} }}"));
        }
        if hero.slots.is_empty() {
            // A game with no slots at all would get the classic shop.
            lines.push(format!("\n[[slots]]\nname = \"gear\"\nfile = \"{ITEMS}\""));
        }
        lines.push(format!("\n[bosses]\nfile = \"{ENEMIES}\"\n"));
        Ok(lines.join("\n").into_bytes())
    }

    pub fn item_sheet(&self) -> Result<Vec<u8>> {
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
                row.push(left_out(item.stats.unread(slot.number, &rules.hero_reads), &item.stats));
                rows.push(row);
            }
        }
        let places = shops.are_events().then_some("sold_in");
        csv(&[&["name", "slot", "cost", "hp"], &stats[..], places.as_slice(), &["left_out"]].concat(), &rows)
    }

    pub fn enemy_sheet(&self) -> Result<Vec<u8>> {
        let stats = self.rules.foe_reads.iter().map(String::as_str).collect_vec();
        let mut rows = Vec::new();
        for foe in self.foes {
            let mut row = vec![Value::text(&foe.name), number(&foe.name, "hp", foe.stats.sum("mhp"))?];
            for name in &stats {
                row.push(number(&foe.name, name, foe.stats.value(name))?);
            }
            row.push(left_out(Vec::new(), &foe.stats));
            rows.push(row);
        }
        csv(&[&["name", "hp"], &stats[..], &["left_out"]].concat(), &rows)
    }
}
