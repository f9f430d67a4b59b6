//! One boss, and the few questions that everything in this folder is built from.
//!
//! No other file here but `diff` and `check` knows how a shop is searched or a fight is solved.

use super::pool::Lender;
use crate::analysis::{Line, Lineup, best_chance, cheapest_win, has_win, most_hp};
use crate::combat::{Basis, BossHp, Chance, Context, Evaluator, Fighter, Figure, Measured, Wanted};
use crate::error::{ErrorKind, Result, bail};
use crate::game::{Bosses, Decimal, Enemy, LEVEL, Odds, Range, Tactic};
use crate::run::{Progress, go_on};
use crate::search::{Loadout, Needs, Pick, SearchPlan, Searcher, Solver, Step};
use std::borrow::Cow;
use std::ops::RangeInclusive;

/// A brief fight gets one part in this many of a boss's work.
const BRIEF: u64 = 10;
/// A simulated play is then measured this coarsely, on a sixth of the usual fights.
const BRIEF_MARGIN: f64 = 0.025;
/// A light search takes at most one part in this many of a boss's work.
const LIGHT: u64 = 8;

/// A loadout that a search found.
#[derive(Debug, Clone)]
pub struct Buy {
    pub loadout: Loadout,
    pub cost: Decimal,
    pub chance: Chance,
    /// The tactics behind that chance, where it is simulated.
    pub play: Option<Vec<Tactic>>,
}

/// What a search came to.
#[derive(Debug, Clone)]
pub struct Found {
    pub buy: Option<Buy>,
    pub basis: Basis,
    /// After a bounded search of the whole shop: a cost below which nothing wins, if anything may.
    pub floor: Option<Decimal>,
    /// Whether many more such searches would fit one boss's work.
    pub is_light: bool,
}

/// A fight that is too large to answer is an error of the kind `Limit`.
#[derive(Clone)]
pub struct Opponent<'a> {
    pub solver: &'a Solver,
    /// What searches are planned for: this boss alone, or its grid.
    bosses: Cow<'a, Bosses>,
    pub line: Line<'a>,
    pub boss_hp: i64,
    /// Whether questions get only a small part of a boss's work.
    is_brief: bool,
    /// Whether its searches, or else its single fights, are known to be too large for the exact methods.
    is_simulated: bool,
    /// Of searchers whose plan covers this duel. Without one, each question makes its own.
    lender: Option<&'a dyn Lender>,
    progress: &'a dyn Progress,
}

/// One boss of a roster, with the ranges that the roster is swept over.
fn alone(enemy: Enemy, among: &Bosses) -> Bosses {
    Bosses {
        variation: among.variation.clone(),
        player_hp: among.player_hp.clone(),
        player_stats: among.player_stats.clone(),
        levels: among.levels.clone(),
        is_aside: true,
        ..Bosses::roster([enemy])
    }
}

impl<'a> Opponent<'a> {
    /// The first boss of a line.
    pub fn new(lineup: &Lineup<'a>, (index, line): (u64, Line<'a>), progress: &'a dyn Progress) -> Self {
        let bosses = match lineup.place_of(index) {
            Some(place) => Cow::Owned(alone(lineup.bosses.enemies()[place].clone(), lineup.bosses)),
            None => Cow::Borrowed(lineup.bosses),
        };
        Self {
            solver: lineup.solver,
            bosses,
            boss_hp: line.hp.first(),
            line,
            is_brief: false,
            is_simulated: false,
            lender: None,
            progress,
        }
    }

    pub fn at_hp(self, boss_hp: i64) -> Self {
        Self { boss_hp, ..self }
    }

    pub fn borrowing(self, lender: Option<&'a dyn Lender>) -> Self {
        Self { lender, ..self }
    }

    pub fn briefly(self) -> Self {
        Self { is_brief: true, ..self }
    }

    pub fn simulated(self) -> Self {
        Self { is_simulated: true, ..self }
    }

    /// In a game with the same player, and the same items in the same places.
    pub fn in_game<'b>(&self, solver: &'b Solver) -> Opponent<'b>
    where
        'a: 'b,
    {
        Opponent { solver, lender: None, ..self.clone() }
    }

    /// The same player against the boss with other stats.
    pub fn against(&self, enemy: Enemy) -> Self {
        let (mut line, boss_hp) = (self.line.clone(), enemy.hp);
        line.setting.matchup.boss.clone_from(&enemy.stats);
        line.setting.matchup.foes.clone_from(&enemy.foes);
        Self { bosses: Cow::Owned(alone(enemy, &self.bosses)), line, boss_hp, ..*self }
    }

    pub fn budget(&self) -> Result<Option<Decimal>> {
        self.solver.budget(&self.line.setting.matchup)
    }

    pub fn has_chance(&self) -> bool {
        self.solver.game.has_chance(&self.bosses)
    }

    /// Whether the rules leave the play open.
    pub fn has_choice(&self) -> bool {
        self.solver.game.rules.battle.fixed_tactics().is_none()
    }

    /// Whether a loadout beats every hp up to some number.
    pub fn has_staircase(&self) -> bool {
        self.solver.has_staircase(&self.bosses)
    }

    pub fn is_legal(&self, loadout: &Loadout) -> Result<bool> {
        Ok(self.solver.broken_rule(loadout, &self.line)?.is_none())
    }

    /// The cheapest win at any price, just as a sweep gives it.
    pub fn answer(&self) -> Result<Found> {
        self.search(Needs { floor: true, rows: true, ..Needs::default() }, |searcher| {
            searcher.find_steps(&Range::single(self.boss_hp))?;
            let step = searcher.steps[0];
            Ok(Found { floor: step.floor, ..self.found(searcher, step.win)? })
        })
    }

    /// Each run of these hp values that has one cheapest win, with its cost and its loadout.
    pub fn wins_along(&self, hp: &Range) -> Result<Vec<(RangeInclusive<i64>, Decimal, Loadout)>> {
        let mut bosses = self.bosses.clone();
        bosses.to_mut().variation.hp = Some(hp.clone());
        Self { bosses, lender: None, ..self.clone() }.search(Needs::default(), |searcher| {
            searcher.find_steps(hp)?;
            let starts = [0].into_iter().chain(searcher.steps.iter().map(|step| step.end));
            let run = |(start, step): (u64, &Step)| {
                Some((
                    hp.value(start)..=hp.value(step.end - 1),
                    step.win?.cost(),
                    searcher.loadout(step.win?),
                ))
            };
            Ok(starts.zip(&searcher.steps).filter_map(run).collect())
        })
    }

    pub fn cheapest_win(&self, most: Decimal) -> Result<Found> {
        self.search(Needs::default(), |searcher| {
            let pick = cheapest_win(searcher, self.boss_hp, most)?;
            self.found(searcher, pick)
        })
    }

    pub fn best_chance(&self, most: Decimal) -> Result<Found> {
        self.search(Needs::default(), |searcher| {
            let best = best_chance(searcher, self.boss_hp, Some(most))?;
            self.found(searcher, best.map(|(_, pick)| pick))
        })
    }

    pub fn has_win(&self, most: Decimal) -> Result<bool> {
        self.search(Needs::default(), |searcher| has_win(searcher, self.boss_hp, most))
    }

    /// With a [staircase](Self::has_staircase): 0 if even 1 hp is too much, and `None` if there is no most.
    pub fn most_hp(&self, most: Decimal) -> Result<Option<i128>> {
        self.search(Needs::default(), |searcher| most_hp(searcher, most))
    }

    fn search<T>(&self, needs: Needs, ask: impl FnOnce(&mut Searcher) -> Result<T>) -> Result<T> {
        go_on(self.progress)?;
        if let Some(lender) = self.lender {
            let (mut ask, mut answer) = (Some(ask), None);
            lender.lend(&mut |searcher| {
                searcher.meet(&self.line.setting)?;
                answer = ask.take().map(|ask| ask(searcher)).transpose()?;
                Ok(())
            })?;
            return Ok(answer.expect("a lender lends once"));
        }
        // A plan of its own, since what can be proved of the formulas depends on the boss's stats.
        let needs = if self.is_brief { needs.briefly() } else { needs };
        let plan = SearchPlan::new(self.solver, &self.bosses, needs, self.progress)?;
        let mut searcher = Searcher::new(&plan);
        searcher.meet(&self.line.setting)?;
        if self.is_simulated {
            searcher.give_up_exactness();
        }
        let answer = ask(&mut searcher)?;
        if searcher.standing().wins == Basis::None {
            bail!(Limit: "the fight is too large to answer exactly");
        }
        Ok(answer)
    }

    fn found(&self, searcher: &mut Searcher, pick: Option<Pick>) -> Result<Found> {
        let (basis, is_light) = (searcher.standing().wins, searcher.work <= self.solver.allowance() / LIGHT);
        let Some(pick) = pick else { return Ok(Found { buy: None, basis, floor: None, is_light }) };
        let entrant = searcher.entrant(pick)?;
        let Measured { chance, tactics: play, .. } = searcher.evaluator.measure(
            entrant.fighter,
            entrant.opening.on(self.boss_hp),
            Wanted::default(),
        )?;
        let buy = Buy { loadout: searcher.loadout(pick), cost: pick.cost(), chance, play };
        Ok(Found { buy: Some(buy), basis, floor: None, is_light })
    }

    /// With a `play`, these simulate it and look for no other, which is far quicker.
    pub fn measure(&self, loadout: &Loadout, play: Option<&[Tactic]>, wanted: Wanted) -> Result<Measured> {
        self.fight(loadout, play, |evaluator, fighter, hp| evaluator.measure(fighter, hp, wanted))
    }

    pub fn chance(&self, loadout: &Loadout, play: Option<&[Tactic]>) -> Result<Chance> {
        Ok(self.measure(loadout, play, Wanted::default())?.chance)
    }

    pub fn beats(&self, buy: &Buy) -> Result<bool> {
        self.fight(&buy.loadout, buy.play.as_deref(), |evaluator, fighter, hp| evaluator.beats(fighter, hp))
    }

    pub fn turns(&self, buy: &Buy) -> Result<Figure> {
        self.fight(&buy.loadout, buy.play.as_deref(), |evaluator, fighter, hp| {
            Ok(evaluator.ending(fighter, hp)?.turns)
        })
    }

    fn fight<T>(
        &self,
        loadout: &Loadout,
        play: Option<&[Tactic]>,
        ask: impl FnOnce(&mut Evaluator, Fighter, BossHp) -> Result<T>,
    ) -> Result<T> {
        if self.lender.is_some() {
            let (totals, boss_hp) =
                (self.solver.totals(loadout), self.solver.opening_of(loadout)?.on(self.boss_hp));
            return self.search(Needs::default(), |Searcher { evaluator, .. }| {
                let fighter = evaluator.fighter(&totals)?;
                ask(evaluator, fighter, boss_hp)
            });
        }
        go_on(self.progress)?;
        let is_coarse = self.is_brief && (play.is_some() || self.is_simulated);
        let following = || {
            let mut game = self.solver.game.clone();
            play.filter(|_| self.has_choice()).into_iter().for_each(|rows| game.keep_fitting_tactics(rows));
            if is_coarse {
                (game.rules.margin, game.rules.is_hasty) = (game.rules.margin.max(BRIEF_MARGIN), true);
            }
            Solver::new(&game)
        };
        let following = (is_coarse || play.is_some()).then(following).transpose()?;
        let solver = following.as_ref().unwrap_or(self.solver);
        let mut evaluator =
            Evaluator::new(Context::new(&solver.game, &solver.schema, &self.bosses, self.progress));
        evaluator.meet(&self.line.setting.matchup);
        if play.is_some() || self.is_simulated {
            evaluator.set_odds(Odds::Simulated);
        }
        let fighter = evaluator.fighter(&solver.totals(loadout))?;
        evaluator.allow_work(solver.allowance() / if self.is_brief { BRIEF } else { 1 });
        ask(&mut evaluator, fighter, solver.opening_of(loadout)?.on(self.boss_hp))
    }
}

/// `None` for a fight that is too large to answer, which must not cost the other bosses their rows.
pub fn unless_too_large<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        answer => answer.map(Some),
    }
}

/// The level that a line's boss is met at, if it had to be found.
pub fn level_found(lineup: &Lineup, index: u64) -> Option<i64> {
    lineup.lacks_level(index).then(|| lineup.line(index).setting.matchup.player.get(LEVEL).as_whole())
}
