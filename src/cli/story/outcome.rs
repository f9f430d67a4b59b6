//! What `fight` tells: the boss, and then a story for each loadout that matters.

use super::{Story, stats_in_words};
use crate::analysis::{Fight, Lineup};
use crate::error::{Error, Result};
use crate::game::{ARMOR, Bosses, DAMAGE, Decimal, Search, Side};
use crate::run::Progress;
use crate::search::{Loadout, Solver};
use crate::words::{grouped, percent, printable};
use std::io::{self, Write};

/// How one loadout fares.
pub fn tell_loadout(
    out: &mut dyn Write,
    solver: &Solver,
    boss: &Bosses,
    loadout: Loadout,
    log: bool,
) -> Result<()> {
    let fight = solver.fight_of(boss, loadout, log)?;
    let title = if fight.is_win() { "A win" } else { "A loss" };
    let story = Story::new(&solver.game, boss, fight)?;
    introduce(out, solver, boss).and_then(|()| story.tell(out, title, log)).map_err(Error::writing)
}

/// The cheapest win and the dearest loss, and what comes nearest where there is none.
pub fn tell_outcome(
    out: &mut dyn Write,
    solver: &Solver,
    boss: &Bosses,
    log: bool,
    progress: &dyn Progress,
) -> Result<()> {
    let game = &solver.game;
    let (outcome, has_chance) = (solver.outcome(boss, true, progress)?, game.has_chance(boss));
    let story = |fight: &Fight| {
        // A duel's log is worked out only on request.
        let has_log = !log || game.is_battle(boss);
        let fight = if has_log {
            fight.clone()
        } else {
            solver.fight_of(boss, fight.purchase.loadout.clone(), true)?
        };
        Story::new(game, boss, fight)
    };
    let (win, loss) =
        (outcome.cheapest_win().map(story).transpose()?, outcome.dearest_loss().map(story).transpose()?);
    let is_any_legal = win.is_some() || loss.is_some() || !outcome.is_exact();
    let floor = outcome.win_floor().filter(|_| game.rules.search == Search::Bounded);
    let is_win_open = floor.is_some() && floor != outcome.cheapest_win().map(Fight::cost);
    let otherwise = |text| if is_any_legal { text } else { "no loadout is legal" };
    let no_win = if has_chance { "no loadout reaches the confidence" } else { "no loadout beats this boss" };
    let is_near_miss = has_chance && win.is_none() && is_any_legal;
    let mut stories = vec![match is_win_open {
        true => ("Cheapest win found", win, "though one may exist"),
        false => ("Cheapest win", win, otherwise(no_win)),
    }];
    if is_near_miss {
        let best =
            solver.best_chance(boss, None, progress)?.filter(|fight| fight.chance() > Decimal::default());
        stories.push(("Best chance", best.as_ref().map(story).transpose()?, "every loadout's chance is 0"));
    }
    stories.push(match outcome.is_exact() {
        true => ("Dearest loss", loss, otherwise("every loadout wins")),
        false => ("Dearest loss found", loss, "though one may exist"),
    });
    let line = Lineup::new(solver, boss)?.line(0);
    let budget = solver.budget(&line.setting.matchup)?;
    let found = if outcome.is_exact() { "" } else { "found " };
    let (mut shortfall, within) =
        (None, budget.map(|budget| format!("Best {found}within the budget of {budget}")));
    if let Some(title) = &within {
        let best = solver.best_chance(boss, budget, progress)?;
        let otherwise = match best {
            _ if !outcome.is_exact() => "though one may exist",
            Some(_) => "nothing affordable wins",
            None => "nothing is affordable",
        };
        // With no chance at all, the best is only the cheapest.
        let best = best.filter(|fight| fight.chance() > Decimal::default());
        shortfall = best
            .as_ref()
            .filter(|fight| {
                !fight.is_win() && (outcome.is_exact() || floor.is_none_or(|floor| Some(floor) > budget))
            })
            .map(|_| "Nothing affordable reaches the confidence");
        stories.push((title, best.as_ref().map(story).transpose()?, otherwise));
        if best.is_none()
            && let Some(closest) = solver.closest_loss(boss, budget, progress)?
        {
            stories.push(("Closest loss within the budget", Some(story(&closest)?), ""));
        }
    }
    progress.finish();
    let mut write = || {
        introduce(out, solver, boss)?;
        let (wins, all) = (outcome.wins(), outcome.wins() + outcome.losses());
        match outcome.is_counted() {
            true => writeln!(
                out,
                "Winning loadouts: {} of {} ({})",
                grouped(wins),
                grouped(all),
                percent(wins, all)
            )?,
            false if game.is_battle(boss) || !outcome.is_exact() => {
                writeln!(out, "Winning loadouts: not counted")?
            }
            false => writeln!(out, "Winning loadouts: not counted by the pruned search")?,
        }
        if let Some(floor) = floor {
            writeln!(out, "Floor: nothing wins for less than {} {}", grouped(floor), game.cost_unit)?;
        }
        stories.iter().try_for_each(|(title, story, otherwise)| match story {
            Some(story) => story.tell(out, title, log),
            None => writeln!(out, "\n{title}: none, {otherwise}"),
        })?;
        shortfall.map_or(Ok(()), |shortfall| writeln!(out, "  {shortfall}"))
    };
    write().map_err(Error::writing)
}

fn introduce(out: &mut dyn Write, solver: &Solver, boss: &Bosses) -> io::Result<()> {
    let (rules, enemy) = (&solver.game.rules, &boss.enemies()[0]);
    let name = if enemy.name.is_empty() { "Boss".into() } else { printable(&enemy.name) };
    let names =
        if rules.is_classic() { vec![DAMAGE, ARMOR] } else { rules.boss_columns().into_iter().collect() };
    let names = names.into_iter().filter(|name| solver.game.shows(Side::Boss, name, boss));
    if enemy.is_encounter() {
        writeln!(out, "{name}: {} hp in all", enemy.hp)?;
    } else {
        writeln!(out, "{name}: {}", stats_in_words(enemy.hp, &enemy.stats, names.clone()))?;
    }
    for foe in &enemy.foes {
        let stats = stats_in_words(foe.hp, &foe.stats, names.clone());
        writeln!(out, "  Wave {}, {}: {stats}", foe.wave + 1, printable(&foe.name))?;
    }
    if solver.game.has_chance(boss) {
        writeln!(out, "A win is a chance of at least {}", rules.confidence.percentage())?;
    }
    Ok(())
}
