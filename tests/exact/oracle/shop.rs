//! A game as plain data, its loadouts one by one, and the same game as the library reads it.

use super::rules::Rules;
use super::stats::{Exact, Stat, Stats, whole, written};
use itertools::Itertools;
use lootsweep::{Enemy, GameFile};
use std::fmt::Write;

pub const COLORS: [&str; 2] = ["red", "blue"];
/// What a sheet calls the items that take no hand, one, and two.
const GRIPS: [&str; 3] = ["charm", "sword", "maul"];
const COLUMNS: [&str; 9] = ["hp", "damage", "armor", "agi", "crit", "fire", "weapon", "weight", "chapter"];

#[derive(Debug, Clone)]
pub struct Item {
    pub name: String,
    pub slot: usize,
    pub cost: Exact,
    pub stats: Stats,
    pub family: &'static str,
    pub is_required: bool,
}

#[derive(Debug, Clone)]
pub struct Stall {
    /// The percentage that an attack of one colour takes, and of two.
    pub table: [i64; 2],
    pub prices: [Exact; 2],
    pub stock: usize,
}

#[derive(Debug, Clone)]
pub struct Game {
    pub player: Stats,
    /// The least and the most items of each slot.
    pub slots: Vec<(usize, usize)>,
    /// The slots that may hold an item several times.
    pub repeating: Vec<usize>,
    pub items: Vec<Item>,
    pub stall: Option<Stall>,
    pub rules: Rules,
    /// Whether the library gets the items from a sheet, with traits, or inline.
    pub is_sheet: bool,
}

#[derive(Debug, Clone)]
pub struct Boss {
    pub name: String,
    pub hp: i64,
    pub stats: Stats,
    /// These replace the player's base stats.
    pub level: Stats,
}

#[derive(Debug, Clone)]
pub struct Loadout {
    pub cost: Exact,
    /// Each potion comes after the items, as its colour.
    pub positions: Vec<usize>,
    pub name: String,
    pub totals: Stats,
    pub potion_percent: i64,
}

impl Loadout {
    /// The least is shown among loadouts of one cost.
    pub fn tie(&self) -> (usize, &[usize]) {
        (self.positions.len(), &self.positions)
    }
}

impl Boss {
    pub fn enemy(&self) -> Enemy {
        let mut enemy = Enemy::new(&self.name, self.hp).unwrap();
        for (name, stat) in &self.stats.0 {
            enemy = enemy.with_stat(name, stat).unwrap();
        }
        for (name, stat) in &self.level.0 {
            enemy = enemy.with_player_stat(name, stat).unwrap();
        }
        enemy
    }
}

impl Game {
    /// The legal ones. With no boss, everything is on sale.
    pub fn loadouts(&self, boss: Option<&Boss>) -> Vec<Loadout> {
        let mut player = self.player.clone();
        player.0.extend(boss.iter().flat_map(|boss| boss.level.0.clone()));
        let choices = self.slots.iter().enumerate().map(|(slot, &(least, most))| {
            let positions = self.items.iter().positions(|item| item.slot == slot).collect_vec();
            let choose = |count| match self.repeating.contains(&slot) {
                true => positions.iter().copied().combinations_with_replacement(count).collect_vec(),
                false => positions.iter().copied().combinations(count).collect_vec(),
            };
            (least..=most).flat_map(choose).collect_vec()
        });
        let mut loadouts = Vec::new();
        for positions in choices.multi_cartesian_product().map(|choice| choice.concat()) {
            let items = positions.iter().map(|&position| &self.items[position]).collect_vec();
            let mut totals = player.clone();
            items.iter().for_each(|item| totals.add(&item.stats));
            if self.is_legal(&items, &totals, boss) {
                let stock = self.stall.as_ref().map_or(0, |stall| stall.stock);
                for (red, blue) in (0..=stock).cartesian_product(0..=stock) {
                    loadouts.push(self.loadout(&positions, [red, blue], &totals));
                }
            }
        }
        loadouts
    }

    fn is_legal(&self, items: &[&Item], totals: &Stats, boss: Option<&Boss>) -> bool {
        let required = |item: &&Item| item.is_required;
        let stage = boss.filter(|_| self.rules.has_stages).map(|boss| boss.stats.of("chapter"));
        let mut families = items.iter().map(|item| item.family).filter(|family| !family.is_empty());
        self.items.iter().filter(required).all(|item| items.iter().any(|held| held.name == item.name))
            && stage.is_none_or(|stage| items.iter().all(|item| item.stats.of("chapter") <= stage))
            && (!self.rules.has_families || families.all_unique())
            && self.rules.allow.iter().all(|rule| (rule.of)(totals, &Stats::default()))
    }

    fn loadout(&self, gear: &[usize], potions: [usize; 2], totals: &Stats) -> Loadout {
        let name = |same: &[usize]| match (same.len(), &self.items[same[0]].name) {
            (1, name) => name.clone(),
            (copies, name) => format!("{copies}x {name}"),
        };
        let mut names = gear.chunk_by(|a, b| a == b).map(name).collect_vec();
        let mut cost = gear.iter().map(|&position| self.items[position].cost).sum();
        let (mut positions, mut potion_percent) = (gear.to_vec(), 0);
        if let Some(Stall { table, prices, .. }) = &self.stall {
            for color in (0..2).filter(|&color| potions[color] > 0) {
                names.push(format!("{}x {} potion", potions[color], COLORS[color]));
                cost += prices[color] * potions[color] as i64;
                positions.extend(vec![self.items.len() + color; potions[color]]);
            }
            let [red, blue] = potions.map(|count| count as i64);
            let split = |pairs| pairs * table[1] + (red + blue - 2 * pairs) * table[0];
            potion_percent = (0..=red.min(blue)).map(split).max().unwrap();
        }
        let name = if names.is_empty() { "(nothing)".into() } else { names.join(" | ") };
        Loadout { cost, positions, name, totals: totals.clone(), potion_percent }
    }

    pub fn in_library(&self) -> lootsweep::Game {
        let folder = tempfile::tempdir().unwrap();
        let sheet = folder.path().join("items.csv");
        std::fs::write(&sheet, self.sheet()).unwrap();
        let text = self.toml(&sheet.to_string_lossy());
        let game = text.parse::<GameFile>().and_then(|mut file| file.game());
        let required = self.items.iter().filter(|item| item.is_required);
        let game = required.fold(game, |game, item| game?.requiring(&item.name));
        game.unwrap_or_else(|error| panic!("{error}\n{self}"))
    }

    fn sheet(&self) -> String {
        let mut sheet = format!("place,name,cost,grip,family,{}\n", COLUMNS.join(","));
        for Item { name, slot, cost, stats, family, .. } in &self.items {
            let cells =
                COLUMNS.map(|column| stats.0.get(column).map_or(String::new(), |stat| cell(column, stat)));
            let grip = GRIPS[stats.of("hands").to_integer() as usize];
            writeln!(sheet, "s{slot},{name},{},{grip},{family},{}", written(*cost), cells.join(",")).unwrap();
        }
        sheet
    }

    fn toml(&self, sheet: &str) -> String {
        let mut lines = vec![format!("player = {{ {} }}", keys(&self.player, ""))];
        lines.extend(self.rule_lines());
        if let Some(Stall { table, prices, stock }) = &self.stall {
            let prices = prices.map(written).join(", ");
            lines.push(format!(
                "[potions]\ncolors = {COLORS:?}\ntable = {table:?}\nprice = [{prices}]\nstock = {stock}"
            ));
        }
        for (slot, (least, most)) in self.slots.iter().enumerate() {
            lines.push(format!("[[slots]]\nname = 's{slot}'\nmin = {least}\nmax = {most}"));
            lines.extend(self.repeating.contains(&slot).then(|| "repeat = true".into()));
            if self.is_sheet {
                lines.push(format!("file = '{sheet}'\nwhere = {{ place = 's{slot}' }}"));
                continue;
            }
            let mut items = self.items.iter().filter(|item| item.slot == slot).map(|item| {
                let family = if self.rules.has_families {
                    format!("family = '{}'", item.family)
                } else {
                    String::new()
                };
                format!(
                    "{{ name = '{}', cost = {}, {} }}",
                    item.name,
                    written(item.cost),
                    keys(&item.stats, &family)
                )
            });
            lines.push(format!("items = [\n{}]", items.join(",\n")));
        }
        for hands in (1..=2).filter(|_| self.is_sheet) {
            lines.push(format!(
                "[[traits]]\nwhere = {{ grip = '{}' }}\nadd = {{ hands = {hands} }}",
                GRIPS[hands]
            ));
        }
        lines.join("\n")
    }

    fn rule_lines(&self) -> Vec<String> {
        let Rules { hit, boss_hit, strikes, delay, first, confidence, allow, budget, .. } = &self.rules;
        let mut lines = vec![
            format!("[rules]\nhit = '{hit:?}'\nboss_hit = '{boss_hit:?}'\nstrikes = '{strikes:?}'"),
            format!("delay = '{delay:?}'\nfirst = '{first:?}'\nconfidence = {}", written(*confidence)),
            format!("allow = {:?}", allow.iter().map(|rule| rule.text).collect_vec()),
        ];
        lines.extend(budget.map(|budget| format!("budget = '{budget:?}'")));
        lines.extend(self.rules.has_families.then(|| "exclusive = 'family'".into()));
        lines.extend(self.rules.has_stages.then(|| "stage = 'chapter'".into()));
        lines
    }
}

/// What a failed test shows.
impl std::fmt::Display for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let required = self.items.iter().filter(|item| item.is_required).map(|item| &item.name).format(", ");
        let sheet = if self.is_sheet { self.sheet() } else { String::new() };
        write!(f, "{}\n{sheet}required: {required}", self.toml("items.csv"))
    }
}

fn cell(name: &str, stat: &Stat) -> String {
    match name {
        "crit" => format!("{}%", written(stat.number * 100)),
        "fire" => (if stat.number == whole(0) { "no" } else { "yes" }).into(),
        _ => stat.to_string(),
    }
}

fn keys(stats: &Stats, more: &str) -> String {
    let named = stats.0.iter().filter(|(name, _)| **name != "hp");
    let named = named.map(|(name, stat)| format!("{name} = '{}'", cell(name, stat)));
    let named = named.chain((!more.is_empty()).then(|| more.into())).join(", ");
    format!("hp = {}, stats = {{ {named} }}", stats.hp())
}
