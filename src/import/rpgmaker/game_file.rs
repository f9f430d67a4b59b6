//! The text of the game file.

use super::game::Game;
use super::gaps::in_words;
use super::rules::Move;
use super::sheets::{ENCOUNTERS, ENEMIES, ITEMS, LEVELS, PARTY, ROUTE};
use super::shop::Slot;
use crate::input::parse_cost_unit;
use crate::words::printable;
use itertools::Itertools;

/// Items that the party takes into a fight.
pub const BAG_SIZE: usize = 6;

/// JSON's escapes are TOML's too.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn list(texts: &[String]) -> String {
    format!("[{}]", texts.iter().map(|text| string(text)).join(", "))
}

/// Our formulas hold no quotes or backslashes.
fn formula(text: &str) -> String {
    if text.contains('\n') { format!("\"\"\"\n{text}\n\"\"\"") } else { string(text) }
}

fn move_table(table: &str, one: &Move) -> String {
    let key = |name: &str| if name.is_ascii() { name.into() } else { string(name) };
    let uses = one.uses.iter().map(|(name, amount)| format!("{} = {amount}", key(name))).join(", ");
    let keys = [
        ("name", Some(string(&one.name))),
        ("for", (!one.only_for.is_empty()).then(|| list(&one.only_for))),
        ("interrupt", one.interrupt.map(string)),
        ("target", Some(string(one.target))),
        ("times", (one.times > 1).then(|| one.times.to_string())),
        ("when", one.when.text().as_deref().map(formula)),
        ("blocked", one.block().as_deref().map(formula)),
        ("uses", (!uses.is_empty()).then(|| format!("{{ {uses} }}"))),
        ("weight", one.weight.as_deref().map(formula)),
        ("speed", one.speed.as_deref().map(formula)),
        ("cover", one.cover.as_deref().map(formula)),
        ("again", one.again.as_deref().map(formula)),
        ("field", one.is_for_field.then(|| "true".into())),
        ("effect", Some(formula(&one.effect))),
    ];
    let keys = keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?)));
    let gaps = in_words(&one.left_out);
    let gaps = gaps.iter().map(|gap| format!("# Left out: {}.", printable(gap)));
    format!("\n[[{table}]]\n{}", gaps.chain(keys).join("\n"))
}

impl Game<'_> {
    pub fn game_file(&self) -> String {
        let Self { project, rules, shop, .. } = self;
        let mut lines = self.summary().iter().map(|line| format!("# {}", printable(line))).collect_vec();
        lines.push("version = 1".into());
        let title = printable(project.system.game_title.trim());
        lines.extend((!title.is_empty()).then(|| format!("title = {}", string(&title))));
        lines.push("boss_noun = \"troop\"".into());
        lines.extend(self.choices.level.map(|level| format!("\n[player]\nlevel = {level}")));
        lines.push(format!("\n[party]\nfile = \"{PARTY}\"\n\n[levels]\nfile = \"{LEVELS}\""));
        lines.push(format!("\n[bosses]\nfile = \"{ENEMIES}\"\nencounters = \"{ENCOUNTERS}\""));
        if !self.route().is_empty() {
            lines.push(format!("\n[route]\nfile = \"{ROUTE}\"\ngold = {}", self.course.starting_gold));
        }
        if let Ok(unit) = parse_cost_unit(&project.system.currency_unit) {
            lines.push(format!("\n[shop]\ncost_unit = {}", string(&unit)));
        }
        for (&slot, name) in &shop.slots {
            let all = shop.items.iter().filter(|item| item.slot == slot).count();
            let (name, keys) = (
                string(name),
                match slot {
                    Slot::Worn(number) => format!("# slot{number}"),
                    Slot::Lessons => format!("max = {all}"),
                    Slot::Bag => format!("max = {BAG_SIZE}\nrepeat = true\nshared = true"),
                    Slot::Keys => format!("max = {all}\nshared = true"),
                },
            );
            lines.push(format!(
                "\n[[slots]]\nname = {name}\n{keys}\nfile = \"{ITEMS}\"\nwhere = {{ slot = {name} }}"
            ));
        }
        if shop.slots.is_empty() {
            // A game with no slots at all would get the classic shop.
            lines.push(format!("\n[[slots]]\nname = \"gear\"\nfile = \"{ITEMS}\""));
        }

        lines.push("\n[rules]\ncommands = \"ahead\"".into());
        lines.extend(self.has_stages().then(|| "stage = \"stage\"".into()));
        lines.extend((!rules.allow.is_empty()).then(|| format!("allow = {}", list(&rules.allow))));
        lines.extend(rules.formulas.iter().map(|(key, text)| format!("{key} = {}", formula(text))));
        lines.extend(rules.moves.iter().map(|one| move_table("moves", one)));
        lines.extend(rules.boss_moves.iter().map(|one| move_table("boss_moves", one)));
        lines.join("\n") + "\n"
    }
}
