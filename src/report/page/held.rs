//! The answers that a written page holds. `types.js` has the shapes.

use super::interner::Interner;
use super::setup::{first_boss, strides};
use super::verdicts::{item_verdicts, move_worths, route_legs};
use crate::error::Result;
use crate::report::data::{Contents, Story, answer_one, chance_curve};
use crate::run::Progress;
use itertools::Itertools;
use serde_json::{Value, json};

pub fn of(contents: &Contents, progress: &dyn Progress) -> Result<Value> {
    let (subject, mut interner) = (contents.subject, Interner::new(contents.subject));
    let (mut lines, mut first_curve, mut first_story) = (Vec::new(), None, None);
    if let Some(grid_sweep) = &contents.grid_sweep {
        lines = grid_sweep.lines.iter().map(|line| interner.line(line)).collect();
        let first = subject.roster_of(&[first_boss(subject, &grid_sweep.grid)?]);
        first_curve = chance_curve(&subject.solver, &first, progress)?;
        first_story = Story::of_run(subject, &first, &answer_one(subject, &first, progress)?, progress)?;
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
        "moves": contents.moves.as_deref().map(|moves| move_worths(subject, moves)),
        "route": contents.route.as_deref().map(|legs| json!({ "legs": route_legs(legs) })),
        "interned": interner.finish(),
    }))
}
