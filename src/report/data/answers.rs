//! Lines of bosses answered into memory, with their loadouts written out.

use super::{Subject, obstacle};
use crate::analysis::{Answer, Answerer, Asked, Line, Lineup, best_chance};
use crate::combat::Basis;
use crate::error::Result;
use crate::game::{Bosses, Decimal, Enemy, LEVEL, Tactic};
use crate::run::{Progress, Silent, go_on, in_order, pieces, step};
use crate::search::{Catalog, Loadout, SearchPlan, Searcher};

/// A job holds its lines' answers until those before it are taken.
const RUNS_PER_JOB: u64 = 10_000;

/// A run of hp values that have one answer.
#[derive(Clone)]
pub struct HpRun {
    /// The index after its last hp value. It starts where the run before ends.
    pub end: u64,
    pub answer: Answer,
    pub win: Option<Loadout>,
    pub loss: Option<Loadout>,
    pub best_buy: Option<Loadout>,
    /// If nothing wins: the best chance at any price, unless that is 0.
    pub best: Option<(Loadout, Decimal)>,
    /// The rows that the [likeliest](Self::likeliest) was simulated under, if it was and its line has one hp.
    pub play: Option<Vec<Tactic>>,
    /// Why no loadout is legal, if none is.
    pub obstacle: Option<String>,
    pub gap: Option<Gap>,
    /// The level that was found for a boss with none of its own.
    pub level: Option<i64>,
    /// What the cheapest win costs in a fight, by the game's `spent_names`.
    pub spent: Vec<Decimal>,
    pub hp_lost: Option<f64>,
}

/// Why a boss has no win, although it may be winnable.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    Unanswered,
    /// A search that was not exact neither found a win nor ruled one out.
    Unfound,
}

impl Gap {
    fn of(answer: &Answer, searcher: &Searcher) -> Option<Self> {
        match searcher.standing().wins {
            _ if answer.win_cost.is_some() => None,
            Basis::Exact => None,
            Basis::None => Some(Self::Unanswered),
            _ => Some(Self::Unfound),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unanswered => "unanswered",
            Self::Unfound => "no win found",
        }
    }
}

impl HpRun {
    fn new(end: u64, answer: &Answer, searcher: &Searcher, line: &Line) -> Self {
        let picks = [answer.win, answer.loss, answer.budget_loadout];
        let [win, loss, best_buy] = picks.map(|pick| pick.map(|pick| searcher.loadout(pick)));
        let hp_lost = win.as_ref().zip(answer.hp_left).map(|(win, left)| {
            let (matchup, catalog) = (&line.setting.matchup, Catalog::new(&searcher.plan.solver.game));
            let base = match &matchup.heroes[..] {
                [] => matchup.player.hp(),
                heroes => heroes.iter().map(|hero| hero.stats.hp()).sum(),
            };
            let bonus: i64 = win.positions.iter().map(|&position| catalog.item(position).stats.hp()).sum();
            (base + bonus) as f64 - left.to_f64()
        });
        Self {
            end,
            answer: *answer,
            win,
            loss,
            best_buy,
            best: None,
            play: None,
            obstacle: None,
            gap: Gap::of(answer, searcher),
            level: None,
            spent: answer.spent.map(|spent| searcher.figures(spent).into()).unwrap_or_default(),
            hp_lost,
        }
    }

    /// The loadout whose fight is told: the cheapest win, or else the best chance.
    pub fn likeliest(&self) -> Option<&Loadout> {
        self.win.as_ref().or(self.best.as_ref().map(|(loadout, _)| loadout))
    }

    /// What a bounded search proved, if a win may yet cost less than any that it found.
    pub fn open_floor(&self) -> Option<Decimal> {
        self.answer.win_floor.filter(|_| self.answer.win_floor != self.answer.win_cost)
    }

    pub fn is_past_budget(&self) -> bool {
        self.answer.win_cost.zip(self.answer.budget).is_some_and(|(win, budget)| win > budget)
    }

    pub fn is_affordable_win(&self) -> bool {
        self.answer.win_cost.is_some() && !self.is_past_budget()
    }
}

/// What to find out about each of some bosses.
#[derive(Clone, Copy)]
pub struct Inquiry {
    pub asked: Asked,
    /// On a small part of each boss's work, and with no search for the best chance where nothing wins.
    pub is_brief: bool,
}

impl Inquiry {
    pub fn plan<'a>(self, lineup: &Lineup<'a>, progress: &'a dyn Progress) -> Result<SearchPlan<'a>> {
        let needs = self.asked.needs();
        SearchPlan::new(
            lineup.solver,
            lineup.bosses,
            if self.is_brief { needs.briefly() } else { needs },
            progress,
        )
    }

    fn hp_runs(self, answerer: &mut Answerer, index: u64, line: &Line) -> Result<Vec<HpRun>> {
        let mut found: Vec<HpRun> = Vec::new();
        answerer.each_run((index, line), 0..line.hp.len(), |run, answer: &Answer, searcher: &Searcher| {
            match found.last_mut() {
                Some(last) if last.answer == *answer => last.end = run.end,
                _ => found.push(HpRun::new(run.end, answer, searcher, line)),
            }
            Ok(())
        })?;
        let (searcher, mut likeliest) = (&mut answerer.searcher, found[0].answer.win);
        for run in found.iter_mut().filter(|run| run.answer.win_cost.is_none()) {
            if run.answer.loss_cost.is_none() && run.gap.is_none() && !searcher.plan.solver.game.has_party() {
                let is_certain =
                    self.asked.loss_cost || searcher.plan.solver.legal_loadouts(&Silent)? == Some(0);
                run.obstacle = obstacle::of(searcher.plan.solver, line, is_certain)?;
            }
            if searcher.plan.has_chance
                && line.hp.len() == 1
                && !self.is_brief
                && run.gap != Some(Gap::Unanswered)
            {
                let best =
                    best_chance(searcher, line.hp.first(), None)?.filter(|(chance, _)| chance.micros() > 0);
                run.best = best.map(|(chance, pick)| (searcher.loadout(pick), chance));
                likeliest = best.map(|(_, pick)| pick);
            }
        }
        if let Some(pick) = likeliest.filter(|_| line.hp.len() == 1 && searcher.evaluator.has_simulated()) {
            let entrant = searcher.entrant(pick)?;
            found[0].play = searcher.evaluator.play(entrant.fighter, entrant.opening.on(line.hp.first()));
        }
        Ok(found)
    }

    /// Calls `visit` with each line's index and runs, in order. `line_at` may give a line other hp values.
    pub fn each_line<'a>(
        self,
        (lineup, plan): (&Lineup, &'a SearchPlan<'a>),
        line_at: impl Fn(u64) -> Line<'a> + Sync,
        progress: &dyn Progress,
        mut visit: impl FnMut(u64, Vec<HpRun>) + Send,
    ) -> Result<()> {
        progress.start(lineup.boss_count().into(), "bosses");
        in_order(
            pieces(0..lineup.lines, lineup.lines_per_job(plan, RUNS_PER_JOB, lineup.most_steps(plan))),
            &Vec::new(),
            |job, answerer: &mut Option<Answerer>, outlet| {
                let answerer = answerer.get_or_insert_with(|| Answerer::new(plan, self.asked));
                for index in job {
                    outlet.block.push((index, self.hp_runs(answerer, index, &line_at(index))?));
                    step(progress, lineup.bosses_per_line)?;
                }
                Ok(())
            },
            |lines| {
                lines.drain(..).for_each(|(index, runs)| visit(index, runs));
                Ok(())
            },
        )
    }

    /// As [`Self::each_line`], for the lineup as it is.
    pub fn answer(
        self,
        lineup: &Lineup,
        progress: &dyn Progress,
        visit: impl FnMut(u64, Vec<HpRun>) + Send,
    ) -> Result<()> {
        let plan = self.plan(lineup, progress)?;
        go_on(progress)?;
        self.each_line((lineup, &plan), |index| lineup.line(index), progress, visit)
    }
}

/// Everything that the page shows about each of `enemies`, in order. `met` has them as they are met, each with a level.
fn answer_each(
    subject: &Subject,
    (enemies, met): (&[Enemy], &[Enemy]),
    progress: &dyn Progress,
    mut visit: impl FnMut(HpRun) + Send,
) -> Result<()> {
    let bosses = subject.roster_of(met);
    subject.thorough(&bosses).answer(&Lineup::new(&subject.solver, &bosses)?, progress, |index, mut line| {
        let [own, found] = [enemies, met].map(|enemies| enemies[index as usize].player.given(LEVEL));
        visit(HpRun {
            level: found.filter(|_| own.is_none()).map(|level| level.as_whole()),
            ..line.remove(0)
        })
    })
}

/// `boss` is a roster of one.
pub fn answer_one(subject: &Subject, boss: &Bosses, progress: &dyn Progress) -> Result<HpRun> {
    let (met, mut found) = (subject.solver.levelled(boss, None, progress)?, Vec::new());
    answer_each(subject, (boss.enemies(), met.enemies()), progress, |run| found.push(run))?;
    Ok(found.remove(0))
}

/// Each listed boss of the roster, in order.
pub fn answer_roster(
    subject: &Subject,
    progress: &dyn Progress,
    visit: impl FnMut(HpRun) + Send,
) -> Result<()> {
    match subject.listed_enemies() {
        [] => Ok(()),
        enemies => answer_each(subject, (enemies, subject.met_enemies(progress)?), progress, visit),
    }
}
