//! Every table behind one type, which the library, the commands and the report all go through.

mod balance;
#[cfg(test)]
mod tests;

use crate::analysis::{BattlePlan, GameAxis, Given, ItemFindings, Lineup};
use crate::error::{Note, Result};
use crate::formula::{Formula, Purpose};
use crate::game::{Boss, Bosses, Enemy, Game, Potions, Schema};
use crate::potion::Inventories;
use crate::run::{Progress, Shard, Silent};
use crate::search::{Loadout, Solver};
use crate::table::{
    BossLayout, BossSweep, Format, GivenSweep, LoadoutList, PotionSweep, Row, Source, Style, Sweep,
    TakeBatch, Variants, Visit, batch_rows, best_table, count_rows, frontier_table, items_table,
    needs_price_trials, party_loadouts, plan_table, rules_table, states_table, visit_rows, write_table,
};
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

/// A table that is worked out, in parallel, when it is written.
///
/// Its columns are those of the command with the same name. The work runs on the current rayon pool,
/// and the bytes are the same on any number of threads.
///
/// ```
/// use lootsweep::{Format, Inventories, Potions, Query};
///
/// let potions = Potions::new(["red", "blue"], [3.into(), 7.into()])?;
/// let mut csv = Vec::new();
/// Query::potions(&potions, Inventories::up_to(1).sorted())
///     .columns(["damage", "plan"])
///     .write(Format::Csv, &mut csv)?;
/// assert_eq!(csv, b"damage,plan\n0,\n3,1x red\n7,1x red+blue\n");
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use = "a query does nothing until it is written"]
pub struct Query<'a> {
    question: Question<'a>,
    columns: Vec<String>,
    shard: Shard,
}

#[derive(Debug, Clone)]
enum Question<'a> {
    Bosses(Sweep<'a>),
    Potions(&'a Potions, Inventories),
    Plan(&'a Potions, &'a [u32]),
    Loadouts(&'a Game),
    /// These four have a roster of one.
    Frontier(&'a Solver, Arc<Bosses>),
    Tactics {
        solver: &'a Solver,
        boss: Arc<Bosses>,
        loadout: Option<Loadout>,
        as_rules: bool,
    },
    Best {
        solver: &'a Solver,
        boss: Option<Arc<Bosses>>,
        score: Option<Arc<Formula>>,
        top: usize,
    },
    Fight(&'a Solver, &'a Bosses, &'a Loadout),
    Items(&'a Solver, &'a Bosses),
    Balance(balance::Question<'a>),
}

/// What to do with a table.
enum Action<'w, 'v> {
    Write(Style, &'w mut (dyn Write + Send)),
    Visit(&'w mut Visit<'v>),
    Batch(&'w mut TakeBatch<'v>),
    Count(&'w mut u128),
}

impl Action<'_, '_> {
    fn on(self, table: impl Source, progress: &dyn Progress) -> Result<()> {
        match self {
            Self::Write(style, out) => write_table(&table, style, out, progress),
            Self::Visit(visit) => visit_rows(&table, visit, progress),
            Self::Batch(take) => batch_rows(&table, take, progress),
            Self::Count(rows) => count_rows(&table, progress).map(|count| *rows = count),
        }
    }
}

impl<'a> Query<'a> {
    fn new(question: Question<'a>) -> Self {
        Self { question, columns: Vec::new(), shard: Shard::WHOLE }
    }

    /// The cheapest win and the dearest loss for each boss.
    pub fn bosses(solver: &'a Solver, bosses: &'a Bosses) -> Self {
        Self::new(Question::Bosses(Sweep { solver, bosses, compact: false, loadout: None, axes: Vec::new() }))
    }

    /// As [`Query::bosses`], with one row for each run of hp values that has one answer. A roster is refused.
    pub fn compact_bosses(solver: &'a Solver, bosses: &'a Bosses) -> Self {
        Self::new(Question::Bosses(Sweep { solver, bosses, compact: true, loadout: None, axes: Vec::new() }))
    }

    /// The best plan for each inventory.
    pub fn potions(potions: &'a Potions, inventories: Inventories) -> Self {
        Self::new(Question::Potions(potions, inventories))
    }

    pub(crate) fn plan(potions: &'a Potions, counts: &'a [u32]) -> Self {
        Self::new(Question::Plan(potions, counts))
    }

    /// Every legal purchase.
    pub fn loadouts(game: &'a Game) -> Self {
        Self::new(Question::Loadouts(game))
    }

    /// The wins that no other win beats on cost, turns and hp left together or, with chance, what each extra coin buys.
    pub fn frontier(solver: &'a Solver, boss: Boss) -> Self {
        Self::frontier_against(solver, &boss.into())
    }

    /// As [`Query::frontier`], for a boss with any stats.
    pub fn frontier_against(solver: &'a Solver, enemy: &Enemy) -> Self {
        Self::frontier_of(solver, Bosses::roster([enemy.clone()]))
    }

    pub(crate) fn frontier_of(solver: &'a Solver, boss: Bosses) -> Self {
        Self::new(Question::Frontier(solver, boss.into()))
    }

    /// A battle's plan: the move and the chance at each state that it can come to. The loadout is written as
    /// tables write it; with none it is the cheapest win, or else the best chance.
    pub fn tactics(solver: &'a Solver, enemy: &Enemy, loadout: Option<&str>) -> Result<Self> {
        let boss = Bosses::roster([enemy.clone()]);
        let loadout = loadout.map(|text| solver.legal_loadout(text, &boss, "the loadout")).transpose()?;
        Ok(Self::tactics_of(solver, boss, loadout))
    }

    pub(crate) fn tactics_of(solver: &'a Solver, boss: Bosses, loadout: Option<Loadout>) -> Self {
        Self::new(Question::Tactics { solver, boss: boss.into(), loadout, as_rules: false })
    }

    /// Has [`Query::tactics`] write rows of tactics even for a lone fighter's exact plan, as it does for any other.
    pub fn in_rules(mut self) -> Self {
        if let Question::Tactics { as_rules, .. } = &mut self.question {
            *as_rules = true;
        }
        self
    }

    /// The `top` loadouts, up to 1,000, with the best chance against a boss, within the game's budget if it has one.
    pub fn best(solver: &'a Solver, enemy: &Enemy, top: usize) -> Self {
        Self::best_of(solver, Some(Bosses::roster([enemy.clone()])), None, top)
    }

    /// As [`Query::best`], by the value of a formula. It needs a boss only if it reads one.
    pub fn best_by(solver: &'a Solver, score: &str, enemy: Option<&Enemy>, top: usize) -> Result<Self> {
        let boss = enemy.map(|enemy| Bosses::roster([enemy.clone()]));
        Ok(Self::best_of(solver, boss, Some(Formula::parse(score, Purpose::Score)?), top))
    }

    pub(crate) fn best_of(
        solver: &'a Solver,
        boss: Option<Bosses>,
        score: Option<Formula>,
        top: usize,
    ) -> Self {
        Self::new(Question::Best { solver, boss: boss.map(Arc::new), score: score.map(Arc::new), top })
    }

    pub(crate) fn fight(solver: &'a Solver, boss: &'a Bosses, loadout: &'a Loadout) -> Self {
        Self::new(Question::Fight(solver, boss, loadout))
    }

    /// What each item is worth against these bosses. Reasons to doubt a verdict go to [`Solver::take_notes`].
    pub fn items(solver: &'a Solver, bosses: &'a Bosses) -> Self {
        Self::new(Question::Items(solver, bosses))
    }

    /// Keeps only these columns, in this order. An unknown name is an error when the query runs.
    pub fn columns<S: Into<String>>(self, names: impl IntoIterator<Item = S>) -> Self {
        Self { columns: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Makes a [boss sweep](Query::bosses) fight this one loadout, written as tables write it, with no search of the shop.
    /// `(roster)` gives each boss the one in the roster's `loadout` column. Other queries are left as they are.
    ///
    /// ```
    /// use lootsweep::{Bosses, Format, Game, Query, Solver};
    ///
    /// let (solver, bosses) = (Solver::new(&Game::classic())?, Bosses::grid("100..300:200", "8", "2")?);
    /// let mut csv = Vec::new();
    /// let query = Query::bosses(&solver, &bosses).loadout("Greataxe | Platemail");
    /// query.columns(["boss_hp", "result", "hp_left"]).write(Format::Csv, &mut csv)?;
    /// assert_eq!(csv, b"boss_hp,result,hp_left\n100,win,52\n300,loss,0\n");
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn loadout(mut self, loadout: &str) -> Self {
        if let Question::Bosses(sweep) = &mut self.question {
            sweep.loadout = Some(loadout.into());
        }
        self
    }

    /// Repeats a boss sweep for every combination of these values.
    pub(crate) fn along(mut self, axes: Vec<GameAxis>) -> Self {
        if let Question::Bosses(sweep) = &mut self.question {
            sweep.axes = axes;
        }
        self
    }

    /// For the two sweeps, and every table over a roster.
    pub(crate) fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Whether rows come out while the work goes on, rather than after it.
    pub(crate) fn streams(&self) -> bool {
        match &self.question {
            Question::Frontier(..)
            | Question::Tactics { .. }
            | Question::Best { .. }
            | Question::Items(..) => false,
            Question::Balance(question) => question.streams(),
            _ => true,
        }
    }

    /// Streams the table to `out`, which needs no buffer.
    pub fn write(&self, format: Format, mut out: impl Write + Send) -> Result<()> {
        self.write_styled(format.into(), &mut out, &Silent)
    }

    /// As [`Query::write`], telling `progress` how it goes and asking it whether to stop.
    pub fn write_with_progress(
        &self,
        format: Format,
        mut out: impl Write + Send,
        progress: &dyn Progress,
    ) -> Result<()> {
        self.write_styled(format.into(), &mut out, progress)
    }

    /// Hands `visit` each row in order, until it breaks.
    ///
    /// ```
    /// use lootsweep::{Bosses, Game, Query, Solver, Value};
    /// use std::ops::ControlFlow;
    ///
    /// let (solver, bosses) = (Solver::new(&Game::classic())?, Bosses::grid("1..1000000000000", "8", "2")?);
    /// let mut last_beaten = None;
    /// Query::bosses(&solver, &bosses).rows(|row| {
    ///     if row.get("min_win_cost") == Some(&Value::Empty) {
    ///         return ControlFlow::Break(());
    ///     }
    ///     last_beaten = row.get("boss_hp").cloned();
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(last_beaten, Some(Value::Whole(900)));
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn rows(&self, visit: impl FnMut(Row) -> ControlFlow<()> + Send) -> Result<()> {
        self.rows_with_progress(visit, &Silent)
    }

    /// As [`Query::rows`], telling `progress` how it goes and asking it whether to stop.
    pub fn rows_with_progress(
        &self,
        mut visit: impl FnMut(Row) -> ControlFlow<()> + Send,
        progress: &dyn Progress,
    ) -> Result<()> {
        self.run(Action::Visit(&mut visit), progress)
    }

    /// The rows that [`Query::write`] would give. Compact sweeps, frontiers and diffs must do the work to tell.
    pub fn count_rows(&self) -> Result<u128> {
        self.count_rows_with(&Silent)
    }

    pub(crate) fn write_styled(
        &self,
        style: Style,
        out: &mut (dyn Write + Send),
        progress: &dyn Progress,
    ) -> Result<()> {
        self.run(Action::Write(style, out), progress)
    }

    pub(crate) fn batches(&self, take: &mut TakeBatch, progress: &dyn Progress) -> Result<()> {
        self.run(Action::Batch(take), progress)
    }

    pub(crate) fn is_shard(&self) -> bool {
        self.shard != Shard::WHOLE
    }

    pub(crate) fn count_rows_with(&self, progress: &dyn Progress) -> Result<u128> {
        let mut rows = 0;
        self.run(Action::Count(&mut rows), progress)?;
        Ok(rows)
    }

    fn run(&self, action: Action, progress: &dyn Progress) -> Result<()> {
        let (chosen, shard) = (&self.columns[..], self.shard);
        match &self.question {
            Question::Bosses(sweep) if !sweep.axes.is_empty() => {
                action.on(Variants::new(sweep, chosen, shard)?, progress)
            }
            Question::Bosses(sweep) => {
                let lineup = Lineup::new(sweep.solver, sweep.bosses)?;
                if let Some(given) = sweep.given(&lineup)? {
                    return action.on(
                        GivenSweep::new(&lineup, given, chosen, Some(shard.into()), progress)?,
                        progress,
                    );
                }
                let layout = BossLayout::new(lineup, sweep.compact, chosen, shard.into())?;
                match (action, layout.row_count()) {
                    (Action::Count(rows), Some(count)) => *rows = count,
                    (action, _) => action.on(BossSweep::new(&layout, &layout.plan(progress)?), progress)?,
                }
                Ok(())
            }
            Question::Potions(potions, inventories) => {
                action.on(PotionSweep::new(potions, *inventories, chosen, shard)?, progress)
            }
            Question::Plan(potions, counts) => action.on(plan_table(potions, counts, chosen)?, progress),
            Question::Loadouts(game) if game.has_party() => {
                action.on(party_loadouts(&Solver::new(game)?, chosen)?, progress)
            }
            Question::Loadouts(game) => {
                let schema = Schema::of_duel(game)?;
                let list = LoadoutList::new(game, &schema, chosen)?;
                // Folding counts the legal loadouts far sooner than listing them does.
                let is_counted = matches!(action, Action::Count(_)) && game.has_limits();
                match (action, if is_counted { Solver::new(game)?.legal_loadouts(progress)? } else { None }) {
                    (Action::Count(rows), Some(count)) => *rows = count,
                    (action, _) => action.on(list, progress)?,
                }
                Ok(())
            }
            Question::Tactics { solver, boss, loadout, as_rules } => {
                match solver.tactics(boss, loadout.as_ref(), *as_rules, progress)? {
                    BattlePlan::States(plan) => {
                        action.on(states_table(&solver.game, boss, chosen, plan)?, progress)
                    }
                    BattlePlan::Rules(advice) => action.on(rules_table(chosen, advice)?, progress),
                }
            }
            Question::Frontier(solver, boss) => {
                action.on(frontier_table(Lineup::new(solver, boss)?, chosen)?, progress)
            }
            Question::Best { solver, boss, score, top } => {
                action.on(best_table(solver, boss.as_deref(), score.as_deref(), *top, chosen)?, progress)
            }
            Question::Fight(solver, boss, loadout) => {
                let (lineup, given) = (Lineup::new(solver, boss)?, Given::one(Loadout::clone(loadout)));
                action.on(GivenSweep::new(&lineup, given, chosen, None, progress)?, progress)
            }
            Question::Items(solver, bosses) => {
                let work = |progress: &dyn Progress| {
                    let findings = ItemFindings::of_shard(
                        &Lineup::new(solver, bosses)?.levelled(progress)?,
                        shard,
                        needs_price_trials(chosen),
                        progress,
                    )?;
                    let kind = if findings.misfit.is_some() { Note::warning } else { Note::remark };
                    findings.caveats().into_iter().for_each(|caveat| solver.note(kind(caveat)));
                    findings
                        .unjudged_dominance()
                        .into_iter()
                        .for_each(|caveat| solver.note(Note::remark(caveat)));
                    if findings.what_ifs.is_none() && bosses.roster.is_some() && findings.misfit.is_none() {
                        solver.note(Note::remark("The break-even costs were not tried out, as that would take long; the columns displaces and max_affordable_cost do so."));
                    }
                    Ok(Arc::new(findings))
                };
                action.on(items_table(solver, (bosses, shard), chosen, work)?, progress)
            }
            Question::Balance(question) => question.run_part(chosen, shard, action, progress),
        }
    }
}
