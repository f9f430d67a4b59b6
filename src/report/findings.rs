//! What the numbers say, in plain sentences.

use super::{Contents, survey::each_line};
use crate::analysis::Lineup;
use crate::balance::Verdict;
use crate::error::Result;
use crate::game::{Bosses, Grid};
use crate::run::Progress;
use crate::words::{counted, grouped, listed, percent};
use itertools::Itertools;

const MOST_NAMES: usize = 8;

pub fn describe_grid(Grid { hp, damage, armor }: &Grid) -> String {
    format!("hp {}, damage {}, armor {}", hp.in_words(), damage.in_words(), armor.in_words())
}

/// `judged` are the bosses that the items were scored against.
pub fn of(contents: &Contents, judged: &Bosses, progress: &dyn Progress) -> Result<Vec<String>> {
    let mut findings = vec![format!(
        "The shop's {} {} {}.",
        counted(contents.items.len(), "item"),
        if contents.items.len() == 1 { "makes" } else { "make" },
        counted(contents.solver.loadouts, "loadout")
    )];
    findings.extend(about_bosses(contents, judged, progress)?);
    findings.extend(about_items(contents));
    findings.push(about_potions(contents));
    Ok(findings)
}

fn about_bosses(contents: &Contents, judged: &Bosses, progress: &dyn Progress) -> Result<Vec<String>> {
    let lineup = Lineup::new(contents.solver, judged)?;
    let (mut costs, mut undecided, mut walkovers) = (None, 0, 0);
    each_line(&lineup, progress, |steps| {
        let mut start = 0;
        for step in steps {
            let bosses = step.end - std::mem::replace(&mut start, step.end);
            let Some(win) = step.win.map(|win| win.cost()) else { continue };
            costs = Some(costs.map_or((win, win), |(low, high)| (win.min(low), win.max(high))));
            undecided += bosses * u64::from(step.loss.is_some_and(|loss| loss.cost() >= win));
            walkovers += bosses * u64::from(step.loss.is_none());
        }
    })?;

    let (all, winnable) = (lineup.boss_count(), contents.winnable);
    let mut scope = if lineup.has_roster() {
        "on the roster".into()
    } else {
        format!("with {}", describe_grid(&judged.grid))
    };
    if let Some(range) = judged.player_hp.as_ref().filter(|range| range.len() > 1) {
        scope += &format!(", counted once for each player hp of {}", range.in_words());
    }
    let beaten = if winnable == all { "all".into() } else { grouped(winnable) };
    let mut findings = vec![format!("Of {} {scope}, {beaten} can be beaten.", counted(all, "boss"))];
    let unbeaten =
        contents.roster.iter().flat_map(|roster| &roster.rows).filter(|(_, _, step)| step.win.is_none());
    let unbeaten = listed(unbeaten.map(|(row, _, _)| &row.name), MOST_NAMES);
    findings.extend((!unbeaten.is_empty()).then(|| format!("Nothing beats {unbeaten}.")));
    if let Some((low, high)) = costs {
        let span =
            if low == high { grouped(low) } else { format!("from {} to {}", grouped(low), grouped(high)) };
        findings.push(format!("The cheapest win costs {span} {}.", contents.solver.game.cost_unit));
        findings.extend(
            (walkovers > 0).then(|| format!("Every loadout wins against {}.", counted(walkovers, "boss"))),
        );
        findings.push(format!(
            "For {} ({}) money alone does not decide: some loss costs at least as much as the cheapest win.",
            counted(undecided, "boss"),
            percent(undecided.into(), all.into())
        ));
    }
    Ok(findings)
}

fn about_items(contents: &Contents) -> Vec<String> {
    let named = |verdict| {
        listed(
            contents.items.iter().filter(|row| row.verdict == verdict).map(|row| &row.item.name),
            MOST_NAMES,
        )
    };
    let (dead, must_have) = (named(Verdict::Dead), named(Verdict::MustHave));
    let mut findings = vec![match dead.as_str() {
        "" => "No item is dead: each is in some cheapest win.".into(),
        dead => format!("Dead items, in no cheapest win: {dead}."),
    }];
    findings.extend(
        (!must_have.is_empty())
            .then(|| format!("Must-haves, without which most wins cost more: {must_have}.")),
    );
    findings
}

fn about_potions(Contents { plans, solver, .. }: &Contents) -> String {
    let scope = format!(
        "{} with up to {} of each colour",
        counted(plans.shapes, "sorted inventory"),
        counted(plans.max, "potion")
    );
    let unit = solver.game.potions.unit();
    match plans.widest_gaps.iter().rev().max_by_key(|solved| solved.gap()).filter(|_| plans.greedy_misses > 0)
    {
        None => format!("Greedy potion play is best for all {scope}."),
        Some(worst) => format!(
            "Greedy potion play falls short for {} of {scope}; at worst, {} gives {}{unit} where the best plan gives {}{unit}.",
            grouped(plans.greedy_misses),
            worst.shape.iter().join(" "),
            worst.greedy,
            worst.total
        ),
    }
}
