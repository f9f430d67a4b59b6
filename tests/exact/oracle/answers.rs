//! Every table, worked out from its definition.

use super::duel::{Chain, Duel, Prospect};
use super::rules::Rule;
use super::shop::{Boss, Game, Loadout};
use super::stats::{Exact, Stats, float, fraction, whole, written};
use super::table::{Row, cell, row};
use fastrand::Rng;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

/// Chances get this much before they are compared or rounded.
const SLACK: f64 = 1e-9;

/// A loadout, and the duel that it would fight with a boss of any hp.
struct Entry {
    loadout: Loadout,
    duel: Duel,
    /// `None` if there is no most.
    reach: Option<i64>,
}

#[derive(Debug, Clone)]
pub struct Bout {
    entry: Rc<Entry>,
    pub is_win: bool,
    /// To six places.
    pub chance: Exact,
    pub turns: f64,
    pub hp_left: f64,
}

impl std::fmt::Debug for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.loadout.name)
    }
}

impl std::ops::Deref for Bout {
    type Target = Loadout;

    fn deref(&self) -> &Loadout {
        &self.entry.loadout
    }
}

pub struct Oracle<'a> {
    pub game: &'a Game,
    chains: HashMap<Duel, Chain<f64>>,
    /// By the boss's stats and the player's level.
    entries: Vec<([Stats; 2], Vec<Rc<Entry>>)>,
}

fn cheapest_win(bouts: &[Bout]) -> Option<&Bout> {
    bouts.iter().filter(|bout| bout.is_win).min_by_key(|bout| (bout.cost, bout.tie()))
}

fn dearest_loss(bouts: &[Bout]) -> Option<&Bout> {
    bouts.iter().filter(|bout| !bout.is_win).min_by_key(|bout| (Reverse(bout.cost), bout.tie()))
}

fn most_hp<'b>(mut bouts: impl Iterator<Item = &'b Bout>) -> String {
    cell(bouts.try_fold(0, |most, bout| Some(bout.entry.reach?.max(most))))
}

fn purchase(loadout: &Loadout) -> Row {
    let mut cells = row([("cost", written(loadout.cost)), ("loadout", loadout.name.clone())]);
    for name in ["hp", "damage", "armor", "agi", "crit", "fire", "weight", "hands"] {
        cells.insert(name.into(), written(loadout.totals.of(name)));
    }
    cells
}

impl<'a> Oracle<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, chains: HashMap::new(), entries: Vec::new() }
    }

    fn prospect(&mut self, duel: &Duel, potion_percent: i64, boss_hp: i64) -> Prospect<f64> {
        let boss_hp = boss_hp - boss_hp * potion_percent / 100;
        if self.game.rules.has_chance {
            return self.chains.entry(duel.clone()).or_insert_with(|| Chain::new(duel)).against(boss_hp);
        }
        let win = duel.play(boss_hp, &mut Rng::with_seed(0));
        let (turns, hp_left) = win.unwrap_or_default();
        Prospect { odds: f64::from(win.is_some()), turns: turns as f64, hp_left: hp_left as f64 }
    }

    fn is_win(&self, prospect: &Prospect<f64>) -> bool {
        prospect.odds + SLACK >= float(self.game.rules.confidence)
    }

    fn reach(&mut self, duel: &Duel, potion_percent: i64) -> Option<i64> {
        if duel.player_hp > 0 && duel.can_hurt(0) && !duel.can_hurt(1) {
            return None;
        }
        // A chain works out every lower hp anyway, while a replay gains from long strides.
        let (mut beaten, mut stride) = (0, if self.game.rules.has_chance { 1 } else { 32 });
        while stride > 0 {
            let prospect = self.prospect(duel, potion_percent, beaten + stride);
            if self.is_win(&prospect) { beaten += stride } else { stride /= 2 }
        }
        Some(beaten)
    }

    fn entries(&mut self, boss: &Boss) -> Vec<Rc<Entry>> {
        let key = [boss.stats.clone(), boss.level.clone()];
        if let Some((_, entries)) = self.entries.iter().find(|(known, _)| *known == key) {
            return entries.clone();
        }
        let mut entries = Vec::new();
        for loadout in self.game.loadouts(Some(boss)) {
            let duel = Duel::new(&self.game.rules, &loadout.totals, &boss.stats);
            entries.push(Rc::new(Entry { reach: self.reach(&duel, loadout.potion_percent), loadout, duel }));
        }
        self.entries.push((key, entries.clone()));
        entries
    }

    pub fn bouts(&mut self, boss: &Boss) -> Vec<Bout> {
        let mut bouts = Vec::new();
        for entry in self.entries(boss) {
            let prospect = self.prospect(&entry.duel, entry.loadout.potion_percent, boss.hp);
            bouts.push(Bout {
                entry,
                is_win: self.is_win(&prospect),
                chance: fraction(((prospect.odds + SLACK) * 1e6).round() as i64, 1_000_000),
                turns: prospect.turns / prospect.odds,
                hp_left: prospect.hp_left / prospect.odds,
            });
        }
        bouts
    }

    fn budget(&self, boss: &Boss) -> Option<Exact> {
        self.game.rules.budget.map(|budget| (budget.of)(&self.game.player, &boss.stats))
    }

    /// The boss sweep's row, with every column.
    pub fn sweep(&mut self, boss: &Boss) -> Row {
        let bouts = self.bouts(boss);
        let (win, loss) = (cheapest_win(&bouts), dearest_loss(&bouts));
        let wins = bouts.iter().filter(|bout| bout.is_win).count();
        let player = if boss.level.0.contains_key("hp") { &boss.level } else { &self.game.player };
        let mut cells = row([
            ("player_hp", player.hp().to_string()),
            ("boss_armor", written(boss.stats.of("armor"))),
            ("boss_damage", written(boss.stats.of("damage"))),
            ("boss_hp", boss.hp.to_string()),
            ("wins", wins.to_string()),
            ("losses", (bouts.len() - wins).to_string()),
            ("max_beatable_hp", most_hp(bouts.iter())),
            ("min_win_turns", cell(win.map(|win| win.turns))),
            ("min_win_hp_left", cell(win.map(|win| win.hp_left))),
        ]);
        for (prefix, bout) in [("min_win", win), ("max_loss", loss)] {
            cells.insert(format!("{prefix}_cost"), cell(bout.map(|bout| written(bout.cost))));
            cells.insert(format!("{prefix}_loadout"), cell(bout.map(|bout| &bout.name)));
            cells.insert(format!("{prefix}_chance"), cell(bout.map(|bout| written(bout.chance))));
        }
        let best = bouts.iter().min_by_key(|bout| (Reverse(bout.chance), bout.cost, bout.tie()));
        cells.extend(row([
            ("best_chance", cell(best.map(|best| written(best.chance)))),
            ("best_loadout", cell(best.map(|best| &best.name))),
            ("basis", "exact".into()),
        ]));
        if self.game.rules.has_stages {
            cells.insert("boss_chapter".into(), written(boss.stats.of("chapter")));
        }
        if let Some(budget) = self.budget(boss) {
            let affordable = bouts.iter().filter(|bout| bout.cost <= budget);
            let best = affordable.clone().min_by_key(|bout| (Reverse(bout.chance), bout.cost, bout.tie()));
            cells.extend(row([
                ("budget", written(budget)),
                ("budget_chance", cell(best.map(|best| written(best.chance)))),
                ("budget_loadout", cell(best.map(|best| &best.name))),
                ("budget_max_hp", most_hp(affordable)),
            ]));
        }
        cells
    }

    pub fn loadouts(&self) -> Vec<Row> {
        self.game.loadouts(None).iter().map(purchase).collect()
    }

    pub fn frontier(&mut self, boss: &Boss) -> Vec<Row> {
        let mut bouts = self.bouts(boss);
        let mut rows = Vec::new();
        if self.game.rules.has_chance {
            bouts.sort_by(|a, b| (a.cost, b.chance, a.tie()).cmp(&(b.cost, a.chance, b.tie())));
            let mut best = whole(0);
            for bout in bouts {
                if bout.chance > best {
                    best = bout.chance;
                    rows.push(purchase(&bout).into_iter().chain(row([("chance", written(best))])).collect());
                }
            }
            return rows;
        }
        let faults = |bout: &Bout| (bout.cost, bout.turns as i64, -bout.hp_left as i64);
        bouts.retain(|bout| bout.is_win);
        bouts.sort_by(|a, b| (faults(a), a.tie()).cmp(&(faults(b), b.tie())));
        for (index, bout) in bouts.iter().enumerate() {
            if !bouts[..index].iter().any(|other| other.turns <= bout.turns && other.hp_left >= bout.hp_left)
            {
                let ending = row([("turns", bout.turns.to_string()), ("hp_left", bout.hp_left.to_string())]);
                rows.push(purchase(bout).into_iter().chain(ending).collect());
            }
        }
        rows
    }

    pub fn best(&mut self, boss: &Boss, by: Option<Rule<Exact>>, top: usize) -> Vec<Row> {
        let (bouts, budget) = (self.bouts(boss), self.budget(boss));
        let score = |bout: &Bout| by.map_or(bout.chance, |by| (by.of)(&bout.totals, &boss.stats));
        let affordable = bouts.iter().filter(|bout| budget.is_none_or(|budget| bout.cost <= budget));
        let ranked = affordable.sorted_by_key(|bout| (Reverse(score(bout)), bout.cost, bout.tie()));
        let ranked_row = |(rank, bout): (usize, &Bout)| {
            let standing = row([("rank", rank.to_string()), ("score", written(score(bout)))]);
            purchase(bout).into_iter().chain(standing).collect()
        };
        (1..=top).zip(ranked).map(ranked_row).collect()
    }

    pub fn items(&mut self, bosses: &[Boss]) -> Vec<Row> {
        let wins = |boss| (boss, self.bouts(boss).into_iter().filter(|bout| bout.is_win).collect_vec());
        let winnable = bosses.iter().map(wins).filter(|(_, wins)| !wins.is_empty()).collect_vec();
        let mut rows = Vec::new();
        for (position, item) in self.game.items.iter().enumerate() {
            let (mut best_for, mut needed_for, mut only_way_for, mut break_even) = (0, 0, 0, None);
            for (_, wins) in &winnable {
                let [with, without] = [true, false].map(|has_it| {
                    wins.iter()
                        .filter(|win| win.positions.contains(&position) == has_it)
                        .map(|win| win.cost)
                        .min()
                });
                let Some(with) = with else { continue };
                best_for += usize::from(without.is_none_or(|without| with <= without));
                needed_for += usize::from(without.is_none_or(|without| with < without));
                only_way_for += usize::from(without.is_none());
                break_even = break_even.max(without.map(|without| item.cost + without - with));
            }
            let is_on_sale = |boss: &Boss| {
                !self.game.rules.has_stages || item.stats.of("chapter") <= boss.stats.of("chapter")
            };
            let verdict = match best_for {
                0 if !winnable.iter().any(|(boss, _)| is_on_sale(boss)) => "unknown",
                0 => "dead",
                _ if 2 * needed_for > winnable.len() => "must-have",
                _ => "viable",
            };
            rows.push(row([
                ("item", item.name.clone()),
                ("cost", written(item.cost)),
                ("best_for", best_for.to_string()),
                ("needed_for", needed_for.to_string()),
                ("only_way_for", only_way_for.to_string()),
                ("break_even_cost", cell(break_even.map(written))),
                ("verdict", verdict.into()),
            ]));
        }
        rows
    }
}

/// The diff's row from two rows of the sweep. Its `change` is empty if neither cost changed.
pub fn compared(old: Option<&Row>, new: Option<&Row>) -> Row {
    let mut cells = Row::new();
    for (side, sweep) in [("old", old), ("new", new)] {
        for column in ["boss_hp", "min_win_cost", "min_win_loadout", "max_loss_cost", "max_loss_loadout"] {
            cells.insert(format!("{side}_{column}"), cell(sweep.map(|sweep| &sweep[column])));
        }
    }
    let costs = ["old_min_win_cost", "new_min_win_cost"].map(|column| cells[column].parse::<f64>().ok());
    let is_over_budget = |sweep: Option<&Row>| {
        let amount = |column| sweep?.get(column)?.parse::<f64>().ok();
        amount("min_win_cost").zip(amount("budget")).is_some_and(|(cost, budget)| cost > budget)
    };
    let odds = |sweep: Option<&Row>| {
        let chance = sweep.map(|sweep| sweep.get("budget_chance").unwrap_or(&sweep["best_chance"]));
        chance.and_then(|chance| chance.parse::<f64>().ok()).map_or(0, |chance| (chance * 1e6).round() as i64)
    };
    let change = match costs {
        _ if old.is_none() => "added",
        _ if new.is_none() => "removed",
        [None, Some(_)] => "now_winnable",
        [Some(_), None] => "now_unwinnable",
        _ if is_over_budget(new) && !is_over_budget(old) => "now_unaffordable",
        _ if is_over_budget(old) && !is_over_budget(new) => "now_affordable",
        [was, now] if now < was => "easier",
        [was, now] if now > was => "harder",
        _ if (odds(old) - odds(new)).abs() > 10_000 => "odds_only",
        _ if cells["old_max_loss_cost"] != cells["new_max_loss_cost"] => "loss_only",
        _ if cells["old_boss_hp"] != cells["new_boss_hp"] => "stats_only",
        _ => "",
    };
    cells.extend(row([("change", change.into()), ("boss_hp", cells["new_boss_hp"].clone())]));
    cells
}
