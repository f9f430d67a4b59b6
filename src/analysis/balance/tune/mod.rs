//! The patch that puts each boss of a roster at a share of its budget, and gives each item a use.
//!
//! `dial` turns one stat of one boss, `fit` chooses between one stat and two, `roster` does so for every boss in the
//! order that `subject` gives, and `prices` tries such rosters under one list of prices after another, with `repairs`.

mod dial;
mod fit;
mod options;
mod prices;
mod remarks;
mod repairs;
mod roster;
mod round;
mod subject;

pub use options::Tuning;

use super::opponent::level_found;
use crate::analysis::Lineup;
use crate::combat::{Basis, Figure};
use crate::error::{Error, ErrorKind, Note, NoteKind, Result, bail, error};
use crate::game::{Decimal, Game, HP, LEVEL};
use crate::run::{Progress, Shard};
use crate::search::{Needs, SearchPlan, Solver};
use crate::words::{quoted, suggestion};
use fit::Reached;
use itertools::Itertools;
use roster::{Bench, Fitted};

/// A row of the patch.
pub struct Tuned {
    /// `boss` or `item`.
    pub kind: &'static str,
    /// It fits this one alone.
    pub name: String,
    pub field: String,
    pub value: Figure,
    pub old: Option<Figure>,
    /// For a boss or a foe: the fight that it was tuned for, and the cheapest win there.
    pub fight: Option<(String, Reached)>,
}

/// Whether an error may come of a value that was only being tried.
fn is_of_the_value(error: &Error) -> bool {
    [ErrorKind::Limit, ErrorKind::Formula].contains(&error.kind())
}

/// Refuses what cannot be tuned.
pub fn check_tunable(lineup: &Lineup, tuning: &Tuning) -> Result<()> {
    let Lineup { solver, bosses, .. } = lineup;
    if bosses.roster.is_none() {
        return Err(error!("only named bosses can be tuned; give a roster").flags("--bosses FILE"));
    }
    if lineup.boss_count() != bosses.enemies().len() as u64
        || bosses.hp_range().is_some()
        || !bosses.variation.stats.is_empty()
    {
        return Err(error!("a boss is tuned for one fight, not for ranges; drop them")
            .flags("--set changes one value"));
    }
    if solver.game.rules.budget.is_none() {
        return Err(
            error!("bosses are tuned to a budget, and the game has none; give one").flags("--budget N")
        );
    }
    let mut read = Lineup::stats_read(solver);
    read.insert(HP);
    for stat in &tuning.stats {
        if !read.contains(stat.as_str()) {
            let remedy = suggestion(stat, read.iter().copied());
            return Err(error!("no rule reads the boss's {}; {remedy}", quoted(stat)).flags("--stat"));
        }
        let mut enemies = bosses.enemies().iter();
        if let Some(enemy) =
            enemies.find(|enemy| enemy.stats_of_each().any(|stats| stats.get(stat).has_dice()))
        {
            let name = quoted(&enemy.name);
            bail!("the {stat} of {name} has dice, which a whole number would replace; tune another stat");
        }
    }
    Ok(())
}

/// The rows, and notes on what could not be done.
pub fn tuned_patch(
    lineup: &Lineup,
    tuning: &Tuning,
    shard: Shard,
    progress: &dyn Progress,
) -> Result<(Vec<Tuned>, Vec<Note>)> {
    check_tunable(lineup, tuning)?;
    let Lineup { solver, bosses, .. } = *lineup;
    // This readies the shop once, where each thread would otherwise do so.
    SearchPlan::new(solver, bosses, Needs::default(), progress)?;
    let (mut layers, places) = (subject::layers(&solver.game, bosses), shard.of(lineup.lines));
    if tuning.prices && shard != Shard::WHOLE {
        return Err(error!("prices are fitted to every boss at once, so they have no shards; drop one")
            .flags("--prices, --shard"));
    }
    // No other boss depends on those of the last layer.
    layers
        .last_mut()
        .into_iter()
        .for_each(|last| last.retain(|subject| places.contains(&(subject.place as u64))));
    let bench = Bench { lineup, layers: &layers, tuning, progress };
    let draft = tuning.prices.then(|| prices::reprice(&bench)).transpose()?;
    let unpriced = if draft.is_none() { bench.fit(solver, &[])? } else { Vec::new() };
    let (tuned, fitted) = draft.as_ref().map_or((solver, &unpriced), |draft| (&draft.solver, &draft.fitted));

    let own = fitted.iter().filter(|boss| places.contains(&(boss.subject.place as u64)));
    let own = own.sorted_by_key(|boss| boss.subject.place).collect_vec();
    let of_items = draft.iter().flat_map(|draft| remarks::of_items(draft, &solver.game));
    let notes = remarks::of_bosses(&own, tuning, &Lineup::stats_read(solver)).into_iter().chain(of_items);
    let notes = notes.sorted_by_key(|note| note.kind == NoteKind::Summary).collect();

    let mut rows = level_rows(&bench, tuned, fitted, &own)?;
    rows.extend(own.iter().flat_map(|boss| boss_rows(boss, tuning)));
    rows.extend(price_rows(&solver.game, &tuned.game));
    Ok((rows, notes))
}

/// A plain tuning has a row even for a value that stays.
fn boss_rows<'b>(boss: &'b Fitted, tuning: &'b Tuning) -> impl Iterator<Item = Tuned> + 'b {
    let edits = boss.edits.iter().filter(|edit| tuning.is_plain() || edit.old != Figure::Exact(edit.value));
    edits.map(|edit| Tuned {
        kind: "boss",
        name: edit.foe.clone(),
        field: edit.stat.clone(),
        value: Figure::Exact(edit.value),
        old: Some(edit.old),
        fight: boss.fit.as_ref().ok().map(|fit| (boss.subject.name.clone(), fit.reached)),
    })
}

/// A boss with no level is met at the lowest that affords a win. Where the patch would move that, a row holds it.
fn level_rows(bench: &Bench, tuned: &Solver, fitted: &[Fitted], own: &[&Fitted]) -> Result<Vec<Tuned>> {
    let found =
        |boss: &&Fitted| Some((boss.subject.place, level_found(bench.lineup, boss.subject.place as u64)?));
    let levels = own.iter().filter(|boss| boss.fit.is_ok()).filter_map(found).collect_vec();
    if levels.is_empty() {
        return Ok(Vec::new());
    }
    let mut bosses = bench.patched(fitted)?;
    // A simulated level may move with the effort or the luck, so it is always held.
    let is_rough = |place| {
        own.iter().any(|boss| {
            boss.subject.place == place
                && boss.fit.as_ref().is_ok_and(|fit| fit.reached.basis == Basis::Simulated)
        })
    };
    for &(place, _) in levels.iter().filter(|&&(place, _)| !is_rough(place)) {
        let enemies = &mut bosses.roster.as_mut().expect("only a roster is tuned").enemies;
        enemies[place].player.clone_from(&bench.lineup.bosses.enemies()[place].player);
    }
    let (after, names) = (Lineup::new(tuned, &bosses)?.levelled(bench.progress)?, bosses.distinct_names());
    let moved = levels.into_iter().filter(|&(place, level)| level_found(&after, place as u64) != Some(level));
    let row = |(place, level): (usize, i64)| Tuned {
        kind: "boss",
        name: names[place].clone(),
        field: format!("player_{LEVEL}"),
        value: Figure::Exact(level),
        old: None,
        fight: None,
    };
    Ok(moved.map(row).collect())
}

fn price_rows<'g>(old: &'g Game, new: &'g Game) -> impl Iterator<Item = Tuned> + 'g {
    let figure = |cost: Decimal| match cost.places() {
        0 => Figure::Exact(cost.units(0)),
        _ => Figure::Mean(cost),
    };
    old.shop.items().zip(new.shop.items()).filter(|(was, now)| was.cost != now.cost).map(move |(was, now)| {
        Tuned {
            kind: "item",
            name: now.name.clone(),
            field: "cost".into(),
            value: figure(now.cost),
            old: Some(figure(was.cost)),
            fight: None,
        }
    })
}
