//! `fight`.

use super::boss_flags::OneBoss;
use super::story::{Story, stats_in_words};
use super::{game_flags::GameFlags, output_flags::OutputFlags, run::Run, run::RunFlags};
use crate::analysis::{Fight, Lineup};
use crate::error::{Result, bail};
use crate::game::{ARMOR, Bosses, DAMAGE, Decimal, Search, Side};
use crate::query::Query;
use crate::search::Solver;
use crate::words::{grouped, percent, printable};
use std::io::{self, Write};

/// Find the cheapest win and the dearest loss against one boss
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep fight --hp 100 --damage 8 --armor 2
  lootsweep fight --hp 12 --damage 7 --armor 2 --player-hp 8 --log
  lootsweep fight --hp 200 --damage 9 --armor 2 --potion-price 10
  lootsweep fight --hp 100 --damage 8 --armor 2 --hit 'chance(0.9) * max(1, damage - armor)' --loadout 'Greataxe | Chainmail'")]
pub struct Args {
    /// Replay the fights turn by turn; with chance, show the odds after each turn
    #[arg(long)]
    log: bool,
    /// Judge this one loadout, written like 'Dagger | Leather'
    #[arg(long, value_name = "ITEMS")]
    loadout: Option<String>,
    #[command(flatten)]
    boss: OneBoss,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut run = self.run.start()?;
        let mut draft = self.game.load(&mut run)?;
        let boss = self.boss.load(&self.game, &mut draft, &mut run)?;
        let (solver, wants_table) = (Solver::new(&draft.game)?, self.output.wants_table()?);
        if wants_table && self.log {
            bail!("--log is text for a person, and does not fit a table; drop it, or the table's flags");
        }
        let result = match &self.loadout {
            Some(loadout) => self.judge(&run, &solver, &boss, loadout, wants_table),
            None if wants_table => self.output.write_table(&run, Query::bosses(&solver, &boss)),
            None => self.search(&run, &solver, &boss),
        };
        run.telling(&solver, result)
    }

    fn judge(
        &self,
        run: &Run,
        solver: &Solver,
        boss: &Bosses,
        loadout: &str,
        wants_table: bool,
    ) -> Result<()> {
        let loadout = solver.legal_loadout(loadout, boss, "--loadout")?;
        if wants_table {
            return self.output.write_table(run, Query::fight(solver, boss, &loadout));
        }
        let fight = solver.fight_of(boss, loadout, self.log)?;
        let title = if fight.is_win() { "A win" } else { "A loss" };
        let story = Story::new(&solver.game, boss, fight)?;
        self.output.write_text(run, |out| {
            introduce(out, solver, boss).and_then(|()| story.tell(out, title, self.log))
        })
    }

    fn search(&self, run: &Run, solver: &Solver, boss: &Bosses) -> Result<()> {
        let (game, progress) = (&solver.game, run.progress());
        let (outcome, has_chance) = (solver.outcome(boss, true, &*progress)?, game.has_chance(boss));
        let story = |fight: &Fight| {
            // A duel's log is worked out only on request.
            let has_log = !self.log || game.is_battle(boss);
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
        let no_win =
            if has_chance { "no loadout reaches the confidence" } else { "no loadout beats this boss" };
        let is_near_miss = has_chance && win.is_none() && is_any_legal;
        let mut stories = vec![match is_win_open {
            true => ("Cheapest win found", win, "though one may exist"),
            false => ("Cheapest win", win, otherwise(no_win)),
        }];
        if is_near_miss {
            let best = solver
                .best_chance(boss, None, &*progress)?
                .filter(|fight| fight.chance() > Decimal::default());
            stories.push((
                "Best chance",
                best.as_ref().map(story).transpose()?,
                "every loadout's chance is 0",
            ));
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
            let best = solver.best_chance(boss, budget, &*progress)?;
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
                && let Some(closest) = solver.closest_loss(boss, budget, &*progress)?
            {
                stories.push(("Closest loss within the budget", Some(story(&closest)?), ""));
            }
        }
        progress.finish();
        self.output.write_text(run, |out| {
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
                Some(story) => story.tell(out, title, self.log),
                None => writeln!(out, "\n{title}: none, {otherwise}"),
            })?;
            shortfall.map_or(Ok(()), |shortfall| writeln!(out, "  {shortfall}"))
        })
    }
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
