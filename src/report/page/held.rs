//! The answers that a written page holds, and the items' verdicts for either page. `types.js` has the shapes.

use super::interner::{Interner, text};
use super::setup::{first_boss, strides};
use crate::analysis::ItemFindings;
use crate::error::Result;
use crate::limits;
use crate::report::{Contents, Story, Subject, Usage, answer_one, chance_curve};
use crate::run::Progress;
use crate::words::listed;
use itertools::Itertools;
use serde_json::{Value, json};

const MOST_DOMINATORS: usize = 4;

fn judged(items: &ItemFindings) -> Value {
    let rows = items.rows.iter().zip(items.doubts()).take(limits::PAGE_ROWS).map(|(row, doubt)| {
        json!({
            "name": row.item.name,
            "verdict": if items.misfit.is_some() { "unknown" } else { row.verdict.name() },
            "bestFor": row.worth.best_for.to_string(),
            "neededFor": row.worth.needed_for.to_string(),
            "breakEven": text(row.break_even_cost()),
            "dominatedBy": listed(items.dominators(row).iter().map(|item| &item.name), MOST_DOMINATORS),
            "doubt": doubt,
        })
    });
    rows.collect()
}

pub fn item_verdicts(subject: &Subject, usage: &Usage) -> Value {
    let wins = match usage {
        Usage::Judged(items) => return judged(items),
        Usage::Counted(wins) => wins,
    };
    let rows = subject.solver.game.shop.items().zip(wins).take(limits::PAGE_ROWS).map(|(item, &wins)| {
        json!({ "name": item.name, "verdict": if wins > 0 { "used" } else { "unused" }, "bestFor": wins.to_string() })
    });
    rows.collect()
}

/// For each listed boss, the lowest held level at which the budget buys a win.
pub fn lowest_levels(contents: &Contents) -> Value {
    let Some(levels) = contents.levels() else { return json!([]) };
    (0..contents.roster.len()).map(|place| text(levels.lowest(place).map(|(level, _)| level))).collect()
}

pub fn of(contents: &Contents, progress: &dyn Progress) -> Result<Value> {
    let (subject, mut interner) = (contents.subject, Interner::new(&contents.subject.solver.game));
    let (mut lines, mut first_curve, mut first_story) = (Vec::new(), None, None);
    if let Some(grid_sweep) = &contents.grid_sweep {
        lines = grid_sweep.lines.iter().map(|line| interner.line(line)).collect();
        let first = subject.roster_of(&[first_boss(&grid_sweep.grid)?]);
        first_curve = chance_curve(&subject.solver, &first, progress)?;
        let win = answer_one(subject, &first, progress)?.win;
        first_story = Story::of_win(subject, &first, win.as_ref(), progress)?;
    }
    let roster = contents.roster.iter().map(|row| {
        let nearby =
            row.nearby.as_ref().map(|(hp, line)| json!({ "hp": strides(hp), "line": interner.line(line) }));
        let (curve, story) = (interner.curve(row.curve.as_deref()), row.story.as_ref().map(Story::to_json));
        let (own, lowest) = (interner.run(&row.own), row.lowest_story.as_ref().map(Story::to_json));
        json!({ "own": own, "nearby": nearby, "curve": curve, "story": story, "lowestStory": lowest })
    });
    let roster = roster.collect_vec();
    let player_axes = contents.sweeps.iter().map(|sweep| {
        sweep.rosters.iter().map(|roster| roster.as_ref().map(|roster| interner.line(roster))).collect_vec()
    });
    Ok(json!({
        "lines": lines,
        "roster": roster,
        "playerAxes": player_axes.collect_vec(),
        "firstCurve": interner.curve(first_curve.as_deref()),
        "firstStory": first_story.as_ref().map(Story::to_json),
        "items": item_verdicts(subject, &contents.items),
        "interned": interner.finish(),
    }))
}
