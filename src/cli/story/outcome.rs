//! What `fight` tells: the boss, and then a story for each loadout that matters.

use super::{Story, stats_in_words};
use crate::analysis::{Fight, Lineup, Outcome};
use crate::combat::Basis;
use crate::error::{Error, Result};
use crate::game::{ARMOR, Bosses, DAMAGE, Decimal, LEVEL, Search, Side, Stat};
use crate::run::{Progress, Silent};
use crate::search::{Loadout, Solver};
use crate::words::{grouped, percent, printable};
use std::io::{self, Write};
use std::rc::Rc;

/// What is said in place of a story that was only not found.
const MAY_EXIST: &str = "though one may exist";

/// How one loadout fares.
pub fn tell_loadout(
    out: &mut dyn Write,
    solver: &Solver,
    boss: &Bosses,
    loadout: Loadout,
    log: bool,
) -> Result<()> {
    let fight = solver.fight_of(boss, loadout, log)?;
    let (title, basis) = (if fight.is_win() { "A win" } else { "A loss" }, fight.basis());
    let story = Story::new(solver, boss, fight, log, &Silent)?;
    let mut write = || {
        introduce(out, solver, boss, basis)?;
        story.tell(out, title, log)
    };
    write().map_err(Error::writing)
}

/// The cheapest win and the dearest loss, and what comes nearest where there is none.
pub fn tell_outcome(
    out: &mut dyn Write,
    solver: &Solver,
    boss: &Bosses,
    log: bool,
    progress: &dyn Progress,
) -> Result<()> {
    let outcome = solver.outcome(boss, true, progress)?;
    let mut telling = Telling { solver, boss, outcome: &outcome, log, progress, sections: Vec::new() };
    telling.add_win()?;
    telling.add_loss()?;
    if let Some(budget) = solver.budget(&Lineup::new(solver, boss)?.line(0).setting.matchup)? {
        telling.add_affordable(budget)?;
    }
    progress.finish();
    telling.write(out).map_err(Error::writing)
}

struct Telling<'a> {
    solver: &'a Solver,
    boss: &'a Bosses,
    outcome: &'a Outcome,
    log: bool,
    progress: &'a dyn Progress,
    sections: Vec<Section<'a>>,
}

enum Section<'a> {
    Story(String, Rc<Story<'a>>),
    Line(String),
}

impl<'a> Telling<'a> {
    fn add(&mut self, title: &str, fight: Option<&Fight>, otherwise: &str) -> Result<()> {
        let Some(fight) = fight else {
            self.sections.push(Section::Line(format!("\n{title}: none, {otherwise}")));
            return Ok(());
        };
        self.sections.push(Section::Story(title.into(), self.story(fight)?));
        Ok(())
    }

    /// A plan takes a search, so an exact fight that is told twice has one story.
    fn story(&self, fight: &Fight) -> Result<Rc<Story<'a>>> {
        for section in self.sections.iter().filter(|_| fight.basis() == Basis::Exact) {
            if let Section::Story(_, told) = section
                && told.fight.basis() == Basis::Exact
                && told.fight.purchase.loadout == fight.purchase.loadout
            {
                return Ok(told.clone());
            }
        }
        // A duel's log is worked out only on request.
        let fight = match self.log && !self.solver.game.is_battle(self.boss) {
            true => self.solver.fight_of(self.boss, fight.purchase.loadout.clone(), true)?,
            false => fight.clone(),
        };
        Story::new(self.solver, self.boss, fight, self.log, self.progress).map(Rc::new)
    }

    fn best_chance(&self, budget: Option<Decimal>) -> Result<Option<Fight>> {
        let found = [self.outcome.cheapest_win(), self.outcome.dearest_loss()].into_iter().flatten();
        let solved: Vec<_> = found.filter(|fight| fight.basis() == Basis::Exact).collect();
        self.solver.best_chance(self.boss, budget, &solved, self.progress)
    }

    fn is_none_legal(&self) -> bool {
        self.outcome.is_exact() && self.outcome.cheapest_win().or(self.outcome.dearest_loss()).is_none()
    }

    /// Whether it is proved that nothing wins for `cost` or less.
    fn rules_out(&self, cost: Decimal) -> bool {
        self.outcome.basis() <= Basis::Bounded && self.outcome.win_floor().is_none_or(|floor| floor > cost)
    }

    fn add_win(&mut self) -> Result<()> {
        let (win, has_chance) = (self.outcome.cheapest_win(), self.solver.game.has_chance(self.boss));
        let is_proved =
            self.outcome.basis() <= Basis::Bounded && self.outcome.win_floor() == win.map(Fight::cost);
        let otherwise = match has_chance {
            _ if self.is_none_legal() => "no loadout is legal",
            _ if !is_proved => MAY_EXIST,
            true => "no loadout reaches the confidence",
            false => "no loadout beats this boss",
        };
        self.add(if is_proved { "Cheapest win" } else { "Cheapest win found" }, win, otherwise)?;
        if has_chance && win.is_none() && !self.is_none_legal() && self.outcome.basis() != Basis::None {
            let best = self.best_chance(None)?.filter(has_any_chance);
            match self.outcome.is_exact() {
                true => self.add("Best chance", best.as_ref(), "every loadout's chance is under 0.0001%")?,
                false => self.add("Best chance found", best.as_ref(), MAY_EXIST)?,
            }
        }
        Ok(())
    }

    fn add_loss(&mut self) -> Result<()> {
        let (title, otherwise) = match self.outcome.basis() {
            _ if self.is_none_legal() => ("Dearest loss", "no loadout is legal"),
            // A party's dearest loss is not looked for.
            _ if self.solver.game.has_party() => return Ok(()),
            Basis::Exact => ("Dearest loss", "every loadout wins"),
            _ => ("Dearest loss found", MAY_EXIST),
        };
        self.add(title, self.outcome.dearest_loss(), otherwise)
    }

    fn add_affordable(&mut self, budget: Decimal) -> Result<()> {
        let best = self.best_chance(Some(budget))?;
        let (found, otherwise) = match best {
            _ if !self.outcome.is_exact() => ("found ", MAY_EXIST),
            Some(_) => ("", "nothing affordable wins"),
            None => ("", "nothing is affordable"),
        };
        let best = best.filter(has_any_chance);
        self.add(&format!("Best {found}within the budget of {budget}"), best.as_ref(), otherwise)?;
        match best {
            Some(best) if !best.is_win() && self.rules_out(budget) => {
                self.sections.push(Section::Line("  Nothing affordable reaches the confidence".into()));
            }
            Some(_) => {}
            None => {
                if let Some(closest) = self.solver.closest_loss(self.boss, Some(budget), self.progress)? {
                    self.add("Closest loss within the budget", Some(&closest), "")?;
                }
            }
        }
        Ok(())
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (outcome, game) = (self.outcome, &self.solver.game);
        introduce(out, self.solver, self.boss, outcome.basis())?;
        match outcome.wins().zip(outcome.losses()) {
            Some((wins, losses)) => {
                let all = wins + losses;
                writeln!(
                    out,
                    "Winning loadouts: {} of {} ({})",
                    grouped(wins),
                    grouped(all),
                    percent(wins, all)
                )?
            }
            None if game.has_party() => {}
            None if game.is_battle(self.boss) || !outcome.is_exact() => {
                writeln!(out, "Winning loadouts: not counted")?
            }
            None => writeln!(out, "Winning loadouts: not counted by the pruned search")?,
        }
        let is_bounded = outcome.basis() == Basis::Bounded || game.rules.search == Search::Bounded;
        if let Some(floor) = outcome.win_floor().filter(|_| is_bounded && outcome.basis() <= Basis::Bounded) {
            writeln!(out, "Floor: nothing wins for less than {} {}", grouped(floor), game.cost_unit)?;
        }
        self.sections.iter().try_for_each(|section| match section {
            Section::Story(title, story) => story.tell(out, title, self.log),
            Section::Line(line) => writeln!(out, "{line}"),
        })
    }
}

/// With none at all, the best is only the cheapest.
fn has_any_chance(fight: &Fight) -> bool {
    fight.chance() > Decimal::default()
}

fn introduce(out: &mut dyn Write, solver: &Solver, boss: &Bosses, basis: Basis) -> io::Result<()> {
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
        let stats = stats_in_words(
            foe.hp,
            &foe.stats,
            names.clone().filter(|name| !solver.game.has_party() || foe.stats.get(name) != Stat::ZERO),
        );
        writeln!(out, "  Wave {}, {}: {stats}", foe.wave + 1, printable(&foe.name))?;
    }
    let levels = &solver.game.levels;
    if let Some(level) = enemy.player.given(LEVEL).filter(|_| !levels.is_empty() && levels.chosen().is_none())
    {
        writeln!(out, "Met at level {level}")?;
    }
    if solver.game.has_chance(boss) {
        writeln!(out, "A win is a chance of at least {}", rules.confidence.percentage())?;
    }
    let meaning = match basis {
        Basis::Exact if !solver.may_be_inexact(boss) => return Ok(()),
        Basis::Exact => String::new(),
        Basis::Bounded => "; each chance is exact, but a better loadout may exist".into(),
        Basis::Simulated => format!(
            "; the best that was found, with chances measured to within {}",
            Decimal::nearest(rules.margin).percentage()
        ),
        Basis::None => "; it is too large for the method that was asked for".into(),
    };
    writeln!(out, "Basis: {basis}{meaning}")
}
