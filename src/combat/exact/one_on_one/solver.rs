//! Answering for a fighter with as few solutions as can be.
//!
//! One solution serves a whole family, since its value tables hold every smaller stock. Two bounds spare most
//! of the rest, and neither needs to know which way any stat helps. Play with less of each stock can do no
//! better. And a player who may switch between several scripts at every step can do no worse than with any one.

use super::chance_bounds::{ChanceBounds, Known, MARGIN, Question};
use super::graph::{Explorer, HpRange, StateGraph, TERMS_PER_NODE, TransitionCache};
use super::layout::{Field, Who};
use super::loadouts::{Family, Fighter, Loadouts};
use super::script::Variant;
use super::tables::{Aim, Schedule, Solution, can_mark, certain_wins};
use crate::combat::exact::states::ShortestWin;
use crate::combat::model::Model;
use crate::combat::{BossHp, Context, Matchup, SLACK, too_large};
use crate::error::{ErrorKind, Result};
use crate::game::Decimal;
use crate::game::Play;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// A fighter is solved with at least this many of its kin, and with this many times as many as have less than it.
const FEW_KIN: usize = 16;
const KIN_GROWTH: usize = 4;
/// What one state of a battle without chance costs, in terms added up.
const TERMS_PER_STATE: u64 = 3_000;
/// Built outcomes that are kept before starting afresh.
const MOST_BUILT: u64 = 1 << 21;

pub struct TableSolver<'a> {
    pub context: Context<'a>,
    pub loadouts: Loadouts<'a>,
    known: Known,
    certain: FxHashMap<(Fighter, Question), Vec<bool>>,
    cache: Option<TransitionCache>,
    tracks_reachable_hp: bool,
    /// Whether the chances of many fighters will be asked for, which changes only what is fastest.
    pub weighs_many: bool,
    /// About the terms added up since the last matchup was met.
    pub work: u64,
    /// Past this much `work` it gives up, as if it had been told to stop.
    pub most_work: u64,
    /// How many solutions the search under way is expected to take, each like its first or like one family's.
    pub expected_solutions: u64,
    /// The work of one such, once that has shown that they would not fit. Nothing more is then solved.
    pub outsize_solution: Option<u64>,
}

impl<'a> TableSolver<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self {
            context,
            loadouts: Loadouts::new(context.game, context.schema),
            known: Known::default(),
            certain: FxHashMap::default(),
            cache: None,
            tracks_reachable_hp: false,
            weighs_many: false,
            work: 0,
            most_work: u64::MAX,
            expected_solutions: 1,
            outsize_solution: None,
        }
    }

    /// Starts counting work anew.
    pub fn allow_work(&mut self, most: u64) {
        (self.work, self.most_work, self.expected_solutions, self.outsize_solution) = (0, most, 1, None);
    }

    pub fn has_chance(&self) -> bool {
        self.context.has_chance
    }

    pub fn meet(&mut self, matchup: &Matchup) {
        self.loadouts.meet(matchup);
        self.known = Known::default();
        self.certain.clear();
        self.cache = None;
        self.tracks_reachable_hp = false;
        self.work = 0;
    }

    pub fn fighter(&mut self, totals: &[i64]) -> Result<Fighter> {
        self.loadouts.fighter(totals)
    }

    pub fn family_of(&self, fighter: Fighter) -> Family {
        self.loadouts.family_of(fighter)
    }

    /// The first foe's hp after potions.
    pub(super) fn hp_left(&self, boss_hp: BossHp) -> i64 {
        boss_hp.opening.hp_left(self.loadouts.first_full_hp(boss_hp))
    }

    pub(super) fn is_won_by_potions(&self, boss_hp: BossHp) -> bool {
        self.hp_left(boss_hp) == 0 && self.loadouts.layout.foes.len() == 1
    }

    /// Where many hp values will be asked about, one value table holds them all, unless the boss's full hp matters.
    fn question(&self, fighter: Fighter, boss_hp: BossHp) -> Question {
        let (script, full, left) =
            (self.loadouts.script(fighter), self.loadouts.first_full_hp(boss_hp), self.hp_left(boss_hp));
        let is_fixed = script.minds_full_hp.contains(&Who::Foe(0)) || self.loadouts.layout.foes.len() > 1;
        let most = match self.context.most_boss_hp {
            _ if !script.rolls || left == 0 => None,
            Some(most) if !is_fixed => Some(most.max(full)),
            _ => self.context.game.potion_shop.as_ref().map(|_| full),
        };
        most.map_or(Question { full, left: HpRange::new(left, left) }, |full| Question {
            full,
            left: HpRange::new(1, full),
        })
    }

    fn bounds(&self, fighter: Fighter, boss_hp: BossHp) -> ChanceBounds {
        let (question, left) = (self.question(fighter, boss_hp), self.hp_left(boss_hp));
        match self.known.of(fighter, question) {
            _ if self.loadouts.hp(fighter) <= 0 => ChanceBounds::exactly(0.0),
            _ if self.is_won_by_potions(boss_hp) => ChanceBounds::exactly(1.0),
            known => known.map_or(ChanceBounds::NONE, |known| known[(left - question.left.low) as usize]),
        }
    }

    /// For a question about one hp value.
    pub(super) fn learn_chance(&mut self, fighter: Fighter, question: Question, chance: f64) {
        self.known.learn(fighter, question, [ChanceBounds::exactly(chance)].into_iter());
    }

    fn confidence(&self) -> f64 {
        self.context.game.rules.confidence.to_f64() - SLACK
    }

    /// Whether the fighter wins, if that is known without more work.
    pub fn verdict(&self, fighter: Fighter, boss_hp: BossHp) -> Option<bool> {
        self.reaches(fighter, boss_hp).filter(|&reaches| !reaches || !self.needs_certainty(fighter, boss_hp))
    }

    fn reaches(&self, fighter: Fighter, boss_hp: BossHp) -> Option<bool> {
        match self.bounds(fighter, boss_hp) {
            bounds if bounds.exact().is_some() => Some(bounds.low >= self.confidence()),
            ChanceBounds { low, .. } if low >= self.confidence() + MARGIN => Some(true),
            ChanceBounds { high, .. } => (high < self.confidence() - MARGIN).then_some(false),
        }
    }

    fn needs_certainty(&self, fighter: Fighter, boss_hp: BossHp) -> bool {
        let is_over = self.is_won_by_potions(boss_hp);
        self.context.game.rules.confidence == Decimal::ONE && self.loadouts.script(fighter).rolls && !is_over
    }

    pub fn beats(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<bool> {
        let is_open = |evaluator: &Self| {
            evaluator.loadouts.script(fighter).rolls && evaluator.reaches(fighter, boss_hp).is_none()
        };
        for part in [|_| 0, |stock| stock / 4] {
            if is_open(self) {
                self.bound_from_below(fighter, boss_hp, part)?;
            }
        }
        if is_open(self) {
            self.bound_together(&[fighter], boss_hp)?;
        }
        if self.reaches(fighter, boss_hp).is_none() {
            self.solve(fighter, boss_hp, false)?;
        }
        self.is_win(fighter, boss_hp, self.bounds(fighter, boss_hp).low)
    }

    /// Whether a fighter with at least this chance is known to win.
    pub(super) fn is_win(&mut self, fighter: Fighter, boss_hp: BossHp, chance: f64) -> Result<bool> {
        let reaches = chance >= self.confidence();
        if reaches && self.needs_certainty(fighter, boss_hp) {
            self.is_certain(fighter, boss_hp)
        } else {
            Ok(reaches)
        }
    }

    /// To six places, which the bounds may settle: an easy fight is won with no stocks at all.
    pub fn chance(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<Decimal> {
        if self.bounds(fighter, boss_hp).rounded().is_none() && self.loadouts.script(fighter).rolls {
            self.bound_from_below(fighter, boss_hp, |_| 0)?;
        }
        if self.bounds(fighter, boss_hp).rounded().is_none() {
            self.solve(fighter, boss_hp, self.weighs_many)?;
        }
        Ok(Decimal::nearest(self.bounds(fighter, boss_hp).low))
    }

    pub fn is_unsolved(&self, fighter: Fighter, boss_hp: BossHp) -> bool {
        self.loadouts.script(fighter).rolls && self.bounds(fighter, boss_hp).exact().is_none()
    }

    pub fn chance_ceiling(&self, fighter: Fighter, boss_hp: BossHp) -> f64 {
        let bounds = self.bounds(fighter, boss_hp);
        bounds.exact().unwrap_or(bounds.high + MARGIN)
    }

    fn bound_from_below(&mut self, fighter: Fighter, boss_hp: BossHp, part: fn(i64) -> i64) -> Result<()> {
        let lesser = self.loadouts.with_less(fighter, part);
        if lesser != fighter {
            if self.bounds(lesser, boss_hp).exact().is_none() {
                self.solve_together(&[lesser], boss_hp, Aim::Chances)?;
            }
            let question = self.question(fighter, boss_hp);
            let lows = self
                .known
                .of(lesser, question)
                .unwrap_or_default()
                .iter()
                .map(|bounds| ChanceBounds { low: bounds.low.min(1.0 - MARGIN), high: 1.0 });
            self.known.learn(fighter, question, lows.collect_vec().into_iter());
        }
        Ok(())
    }

    /// Bounds these fighters and their kin from above, by one solution. One that is too large is let go.
    pub fn bound_together(&mut self, fighters: &[Fighter], boss_hp: BossHp) -> Result<()> {
        let (first, question) = (fighters[0], self.question(fighters[0], boss_hp));
        let fits = |&other: &Fighter| {
            self.loadouts.can_share(first, other) && self.question(other, boss_hp) == question
        };
        let mut all = fighters
            .iter()
            .flat_map(|&fighter| self.with_near_kin(fighter))
            .unique()
            .filter(fits)
            .collect_vec();
        // A state graph's full hp is the highest, which is wrong for a fighter with less that reads its own.
        let full = all.iter().map(|&fighter| self.loadouts.hp(fighter)).max();
        all.retain(|&fighter| {
            Some(self.loadouts.hp(fighter)) == full || !self.loadouts.minds_full_hp(fighter)
        });
        if !self.loadouts.script(first).rolls || all.is_empty() {
            return Ok(());
        }
        match self.solve_together(&all, boss_hp, Aim::UpperBounds) {
            Err(error) if error.kind() != ErrorKind::Stopped => Ok(()),
            result => result,
        }
    }

    /// The fighter, and those of its kin that do not have far more.
    fn with_near_kin(&self, fighter: Fighter) -> Vec<Fighter> {
        let size = |&other: &Fighter| self.loadouts.start(other).iter().sum::<i64>();
        let kin = self.loadouts.kin(fighter).sorted_by_key(size).collect_vec();
        let near = FEW_KIN.max(KIN_GROWTH * kin.partition_point(|other| size(other) <= size(&fighter)));
        [fighter].into_iter().chain(kin.into_iter().take(near)).collect()
    }

    /// Works out the fighter's chance, and those of the kin that it costs little to add or, if `is_generous`, that are near.
    fn solve(&mut self, fighter: Fighter, boss_hp: BossHp, is_generous: bool) -> Result<()> {
        self.known.make_room();
        if !self.loadouts.script(fighter).rolls {
            return self.solve_without_chance(fighter, boss_hp);
        }
        let (loadouts, own) = (&self.loadouts, self.loadouts.start(fighter));
        let has_less =
            |&other: &Fighter| loadouts.start(other).iter().zip(own).all(|(theirs, ours)| theirs <= ours);
        let together = if is_generous {
            self.with_near_kin(fighter)
        } else {
            [fighter].into_iter().chain(loadouts.kin(fighter).filter(has_less)).collect()
        };
        match self.solve_together(&together, boss_hp, Aim::Chances) {
            Err(error) if error.kind() != ErrorKind::Stopped && together.len() > 1 => {
                self.solve_together(&[fighter], boss_hp, Aim::Chances)
            }
            result => result,
        }
    }

    fn solve_together(&mut self, fighters: &[Fighter], boss_hp: BossHp, aim: Aim) -> Result<()> {
        let question = self.question(fighters[0], boss_hp);
        let (_, solution) = self.solution(fighters, question, aim)?;
        let is_exact =
            solution.is_exact && fighters.iter().map(|&fighter| self.family_of(fighter)).all_equal();
        let bounds = |chance| {
            if is_exact { ChanceBounds::exactly(chance) } else { ChanceBounds { low: 0.0, high: chance } }
        };
        for (&fighter, chances) in fighters.iter().zip(solution.chances) {
            self.known.learn(fighter, question, chances.into_iter().map(bounds));
        }
        Ok(())
    }

    /// Makes the state graph of some fighters, and gives it to `work`. If that gives nothing, the battle is too large.
    fn with_state_graph<T>(
        &mut self,
        fighters: &[Fighter],
        question: Question,
        work: impl FnOnce(&StateGraph) -> Option<Result<T>>,
    ) -> Result<(StateGraph, T)> {
        let loadouts = &self.loadouts;
        let full = loadouts
            .full_hp(fighters.iter().map(|&fighter| loadouts.hp(fighter)).max().unwrap_or(0), question.full);
        let scripts = fighters
            .iter()
            .unique_by(|&&fighter| loadouts.family_of(fighter))
            .map(|&fighter| loadouts.script(fighter))
            .collect_vec();
        let starts: Vec<_> =
            fighters.iter().map(|&fighter| loadouts.fields(fighter, question.left.low)).try_collect()?;
        let keeps_wins = scripts[0].variant == Variant::EveryCounter;
        self.cache
            .take_if(|cache| cache.full != full || cache.work > MOST_BUILT || cache.keeps_wins != keeps_wins);
        let mut explorer = Explorer {
            layout: &loadouts.layout,
            scripts: &scripts,
            play: scripts[0].play,
            cache: self.cache.get_or_insert_with(|| TransitionCache::new(full.clone(), keeps_wins)),
            work: &mut self.work,
            most_work: self.most_work,
            progress: self.context.progress,
            tracks_reachable_hp: &mut self.tracks_reachable_hp,
        };
        let graph = explorer.run(&starts)?;
        let state_graph =
            StateGraph::new(graph, explorer.cache.kernels.iter().cloned().collect(), full.table());
        let result = work(&state_graph).unwrap_or_else(|| Err(too_large()))?;
        Ok((state_graph, result))
    }

    pub(super) fn solution(
        &mut self,
        fighters: &[Fighter],
        question: Question,
        aim: Aim,
    ) -> Result<(StateGraph, Solution)> {
        let (progress, left, mut work) = (self.context.progress, self.most_work.saturating_sub(self.work), 0);
        if self.outsize_solution.is_some() {
            return Err(too_large());
        }
        // One table for many hp values stands for the searches at all of them.
        let is_typical = self.expected_solutions > 1
            && self.context.most_boss_hp.is_none()
            && (self.work == 0 || fighters.iter().map(|&fighter| self.family_of(fighter)).all_equal());
        let (most_each, mut outsize) =
            (if is_typical { self.most_work / self.expected_solutions } else { u64::MAX }, None);
        let result = self.with_state_graph(fighters, question, |state_graph| {
            let schedule = Schedule::new(state_graph, aim, |work| {
                let in_all = work + state_graph.graph.nodes.len() as u64 * TERMS_PER_NODE;
                outsize = (in_all > most_each).then_some(in_all);
                work <= left && outsize.is_none()
            })?;
            work = schedule.work;
            Some(schedule.run(aim, question.columns(), progress))
        });
        (self.work, self.outsize_solution) = (self.work + work, outsize);
        result
    }

    fn is_certain(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<bool> {
        let (question, progress) = (self.question(fighter, boss_hp), self.context.progress);
        if !self.certain.contains_key(&(fighter, question)) {
            let (_, mut wins) = self.with_state_graph(&[fighter], question, |state_graph| {
                can_mark(state_graph).then(|| certain_wins(state_graph, question.columns(), progress))
            })?;
            self.certain.insert((fighter, question), wins.remove(0));
        }
        Ok(self.certain[&(fighter, question)][(self.hp_left(boss_hp) - question.left.low) as usize])
    }

    /// One search finds the least that wins of the stock in which the fighter's kin differ most.
    fn solve_without_chance(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<()> {
        let (loadouts, own, question) =
            (&self.loadouts, self.loadouts.start(fighter), self.question(fighter, boss_hp));
        let along = |stock: Field| {
            let differs_only_there = |other| {
                (0..own.len()).all(|field| field == stock || loadouts.start(other)[field] == own[field])
            };
            let line = loadouts.kin(fighter).filter(|&other| differs_only_there(other)).chain([fighter]);
            (Some(stock), line.map(|other| (loadouts.start(other)[stock], other)).sorted().collect_vec())
        };
        let (stock, line) = loadouts
            .stocks
            .iter()
            .copied()
            .map(along)
            .filter(|(_, line)| line.len() > 1)
            .max_by_key(|(_, line)| line.len())
            .unwrap_or((None, vec![(0, fighter)]));
        let richest = line[line.len() - 1].1;
        let (least, line) = match self.least_spent(richest, question, stock) {
            Err(error) if error.kind() != ErrorKind::Stopped && stock.is_some() => {
                (self.least_spent(fighter, question, None)?, vec![(0, fighter)])
            }
            least => (least?, line),
        };
        for (held, other) in line {
            self.learn_chance(other, question, u8::from(least.is_some_and(|least| least <= held)).into());
        }
        Ok(())
    }

    fn least_spent(
        &mut self,
        fighter: Fighter,
        question: Question,
        stock: Option<Field>,
    ) -> Result<Option<i64>> {
        let model = self.loadouts.model(fighter, [question.full, question.left.low])?;
        let stock =
            stock.and_then(|field| model.layout.field(0, self.loadouts.layout.owner_and_name(field).1));
        self.with_search(fighter, &model, |search| search.search(stock))
            .map(|win| win.map(|(spent, _)| spent))
    }

    /// For a fighter whose battle has no rolls.
    pub(super) fn with_search<T>(
        &mut self,
        fighter: Fighter,
        model: &Model,
        work: impl FnOnce(&mut ShortestWin) -> Result<T>,
    ) -> Result<T> {
        let script = self.loadouts.script(fighter);
        let unread = script
            .is_read
            .iter()
            .positions(|is_read| !is_read)
            .filter_map(|field| self.loadouts.counter_in_model(field, model));
        let mut search = ShortestWin {
            model,
            is_listed: script.play == Play::Listed,
            is_plain: script.variant == Variant::PlainPlay,
            unread: unread.collect(),
            most_states: self.most_work.saturating_sub(self.work) / TERMS_PER_STATE,
            progress: self.context.progress,
            states: 0,
        };
        let result = work(&mut search);
        self.work += search.states * TERMS_PER_STATE;
        result
    }
}
