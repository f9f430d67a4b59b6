//! What the page's scripts read: the game's set-up, and the answers held. `types.js` has the shapes.

use super::book::{Book, text};
use crate::analysis::{ItemFindings, Point};
use crate::error::Result;
use crate::game::{DAMAGE, Enemy, Grid, HP, Range, Stats};
use crate::limits;
use crate::report::{Contents, Subject, chance_curve};
use crate::run::Progress;
use crate::words::listed;
use itertools::Itertools;
use serde_json::{Value, json};

const MOST_DOMINATORS: usize = 4;

fn strides(range: &Range) -> Value {
    range.strides(0..range.len()).map(|stride| json!([stride.first, stride.step, stride.count])).collect()
}

/// The boss that the page opens with: two thirds of the way up hp and damage, and else in the middle, as the charts are.
fn first_boss(grid: &Grid) -> Enemy {
    let mut stats = Stats::default();
    for (name, axis) in &grid.stats {
        let last = axis.len() - 1;
        stats.set(name.as_str(), axis.value(if name == DAMAGE { last * 2 / 3 } else { last / 2 }));
    }
    let hp = grid.hp.value((grid.hp.len() - 1) * 2 / 3);
    Enemy { name: String::new(), hp, stats, player: Stats::default() }
}

pub fn first_curve(subject: &Subject, grid: &Grid, progress: &dyn Progress) -> Result<Option<Vec<Point>>> {
    chance_curve(&subject.solver, &subject.roster_of(&[first_boss(grid)]), progress)
}

pub fn setup(subject: &Subject, grid: &Grid) -> Value {
    let (game, boss_stats, player_stats) =
        (&subject.solver.game, subject.boss_stats(), subject.player_stats());
    let fight = |enemy: &Enemy| {
        // A boss with no stage meets the whole shop, which one at stage 0 does not.
        let stat = |name: &&str| match enemy.stats.given(name) {
            None if game.rules.stage.as_deref() == Some(name) => String::new(),
            _ => enemy.stats.get(name).to_string(),
        };
        let player = |name: &&str| enemy.player.given(name).unwrap_or(game.player.get(name)).to_string();
        json!({
            "name": enemy.name,
            "boss": std::iter::once(enemy.hp.to_string()).chain(boss_stats.iter().map(stat)).collect_vec(),
            "player": player_stats.iter().map(player).collect_vec(),
        })
    };
    let axes = grid.stats.iter().map(|(name, axis)| {
        json!([name, (0..axis.len()).map(|index| axis.value(index).to_string()).collect_vec()])
    });
    let flags = subject.origin.flags.iter().filter(|flag| flag.is_about_game || flag.name == "bosses");
    let potions = subject.origin.has_potions.then(|| {
        let table = game.potions.table.iter().map(ToString::to_string).collect_vec();
        json!({ "colors": game.potions.colors, "table": table, "minimize": game.potions.minimize })
    });
    json!({
        "unit": game.cost_unit,
        "flags": flags.map(|flag| json!([flag.name, flag.value])).collect_vec(),
        "bossStats": std::iter::once(&HP).chain(&boss_stats).collect_vec(),
        "playerStats": player_stats,
        "stage": game.rules.stage,
        "hasChance": subject.has_chance(),
        "confidence": game.rules.confidence.to_string(),
        "budget": game.rules.budget.as_ref().map(|budget| budget.text()),
        "items": game.shop.items().take(limits::PAGE_ROWS).map(|item| &item.name).collect_vec(),
        "first": fight(&first_boss(grid)),
        "roster": subject.listed_enemies().iter().map(fight).collect_vec(),
        "rosterSize": subject.judged().enemies().len(),
        "hp": strides(&grid.hp),
        "axes": axes.collect_vec(),
        "potions": potions,
    })
}

fn items(subject: &Subject, items: &ItemFindings) -> Vec<Value> {
    let (read, mut rows) = (subject.player_stats(), Vec::new());
    for (row, doubt) in items.rows.iter().zip(items.doubts()).take(limits::PAGE_ROWS) {
        let gives = read.iter().map(|name| (name, row.item.stats.get(name)));
        let gives = gives
            .filter(|(_, value)| **value != Default::default())
            .map(|(name, value)| format!("{value} {name}"));
        rows.push(json!({
            "name": row.item.name,
            "slot": row.slot.name,
            "cost": row.item.cost.to_string(),
            "gives": gives.format(", ").to_string(),
            "verdict": if items.misfit.is_some() { "unknown" } else { row.verdict.name() },
            "bestFor": row.worth.best_for.to_string(),
            "neededFor": row.worth.needed_for.to_string(),
            "breakEven": text(row.break_even_cost()),
            "dominatedBy": listed(items.dominators(row).iter().map(|item| &item.name), MOST_DOMINATORS),
            "doubt": doubt,
        }));
    }
    rows
}

pub fn held(contents: &Contents, first_curve: Option<&[Point]>) -> Value {
    let mut book = Book::new(&contents.subject.solver.game);
    let lines = contents.survey.lines.iter().map(|line| book.line(line)).collect_vec();
    let roster = contents.roster.iter().map(|row| {
        let nearby =
            row.nearby.as_ref().map(|(hp, line)| json!({ "hp": strides(hp), "line": book.line(line) }));
        json!({ "own": book.stretch(&row.own), "nearby": nearby, "curve": book.curve(row.curve.as_deref()) })
    });
    let roster = roster.collect_vec();
    json!({
        "lines": lines,
        "roster": roster,
        "firstCurve": book.curve(first_curve),
        "items": items(contents.subject, &contents.items),
        "shopSize": contents.items.rows.len(),
        "book": book.finish(),
    })
}
