//! The one seam between searching and fighting. It chooses a method, and gives a chance with its basis.

mod account;
mod battle;
mod simulator;
mod state_by_state;

pub use account::{Account, Detail, Tale};
pub use battle::Battle;
pub use simulator::Simulator;

use super::exact::one_on_one;
use super::model::{Layout, Model};
use super::policy::StatePlan;
use super::{BossHp, Chance, Context, Ending, Grain, Lean, Matchup, Measured, Wanted, duel, simulate};
use crate::error::{Error, Result, bail, error};
use crate::formula::Trend;
use crate::game::{Decimal, Odds, Tactic};
use crate::limits;
use std::ops::RangeInclusive;

/// A loadout as one evaluator sees it. It means nothing to another evaluator, nor after the next [`Evaluator::meet`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fighter(Kind);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Duel(duel::Fighter),
    /// The latest bound of a duel with chance, which its evaluator holds.
    Bound,
    Battle(battle::Fighter),
}

impl From<duel::Fighter> for Fighter {
    #[inline]
    fn from(fighter: duel::Fighter) -> Self {
        Self(Kind::Duel(fighter))
    }
}

impl Fighter {
    #[inline]
    fn is_bound(self) -> bool {
        matches!(self.0, Kind::Bound)
    }

    #[inline]
    fn in_duel(self) -> Result<duel::Fighter> {
        if let Kind::Duel(fighter) = self.0 { Ok(fighter) } else { Err(strayed()) }
    }

    fn in_battle(self) -> Result<battle::Fighter> {
        if let Kind::Battle(fighter) = self.0 { Ok(fighter) } else { Err(strayed()) }
    }

    fn one_on_one(self) -> Option<one_on_one::Fighter> {
        if let Kind::Battle(battle::Fighter::OneOnOne(fighter)) = self.0 { Some(fighter) } else { None }
    }
}

#[cold]
fn strayed() -> Error {
    error!(
        "a loadout was judged in a fight that it was not made ready for; this is a fault of lootsweep's, so please report it"
    )
}

/// One thread's place to fight in.
#[expect(clippy::large_enum_variant, reason = "a thread has one, and a box would slow the duel's inner loop")]
pub enum Evaluator<'a> {
    Duel(duel::Evaluator<'a>),
    Battle(Box<Battle<'a>>),
}

impl<'a> Evaluator<'a> {
    pub fn new(context: Context<'a>) -> Self {
        if context.is_battle {
            return Self::Battle(Battle::new(context).into());
        }
        let sweeps_hp = context.most_boss_hp.is_some() || context.game.potion_shop.is_some();
        Self::Duel(duel::Evaluator::new(context.game, context.schema, context.has_chance, sweeps_hp))
    }

    /// As [`Self::new`], for a search that asks for [bounds](Self::bound).
    pub fn with_bounds(context: Context<'a>) -> Self {
        let mut evaluator = Self::new(context);
        if let Self::Duel(evaluator) = &mut evaluator {
            evaluator.prepare_bounds(context.game, context.schema);
        }
        evaluator
    }

    /// Every other method is about the last matchup met.
    pub fn meet(&mut self, matchup: &Matchup) {
        match self {
            Self::Duel(evaluator) => evaluator.meet(matchup),
            Self::Battle(evaluator) => evaluator.meet(matchup),
        }
    }

    #[inline]
    pub fn has_chance(&self) -> bool {
        match self {
            Self::Duel(evaluator) => evaluator.has_chance(),
            Self::Battle(evaluator) => evaluator.context.has_chance,
        }
    }

    /// Whether fights have turns and hp left that are exact and quick to tell, and a reach along hp.
    #[inline]
    pub fn is_duel_without_chance(&self) -> bool {
        matches!(self, Self::Duel(evaluator) if !evaluator.has_chance())
    }

    /// The player, with items that have these totals.
    #[inline]
    pub fn fighter(&mut self, totals: &[i64]) -> Result<Fighter> {
        match self {
            Self::Duel(evaluator) => evaluator.fighter(totals).map(Fighter::from),
            Self::Battle(evaluator) => {
                evaluator.fighter(totals).map(|fighter| Fighter(Kind::Battle(fighter)))
            }
        }
    }

    /// A fighter that does at least as well as all with totals between two rows or, by `lean`, at most as well.
    /// It needs no directions, but is tighter with them: `trends` say how each digit moves a loadout towards the lean.
    /// It lasts until the next, and with chance it has no ending. `None` if there is no such bound.
    #[inline]
    pub fn bound(
        &mut self,
        range: [&[i64]; 2],
        trends: &[Trend],
        lean: Lean,
        grain: Grain,
    ) -> Option<Fighter> {
        match self {
            Self::Duel(evaluator) => {
                evaluator.bound(range, trends, lean, grain).then(|| match evaluator.has_chance() {
                    true => Fighter(Kind::Bound),
                    false => evaluator.bound_as_fighter().into(),
                })
            }
            Self::Battle(_) => None,
        }
    }

    /// Whether the chance of a win reaches the game's confidence.
    #[inline]
    pub fn beats(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<bool> {
        match self {
            Self::Duel(evaluator) if fighter.is_bound() => Ok(evaluator.bound_beats(boss_hp.left())),
            Self::Duel(evaluator) => evaluator.beats(fighter.in_duel()?, boss_hp.left()),
            Self::Battle(evaluator) => evaluator.beats(fighter.in_battle()?, boss_hp),
        }
    }

    /// The chance of a win, to six places.
    #[inline]
    pub fn chance(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<Decimal> {
        match self {
            Self::Duel(evaluator) if fighter.is_bound() => Ok(evaluator.bound_chance(boss_hp.left())),
            Self::Duel(evaluator) => evaluator.chance(fighter.in_duel()?, boss_hp.left()),
            Self::Battle(evaluator) => evaluator.chance(fighter.in_battle()?, boss_hp),
        }
    }

    /// Whether the chance may be `least` or more. It is quicker than [`Self::chance`], and errs only towards yes.
    #[inline]
    pub fn may_have_chance(&mut self, fighter: Fighter, boss_hp: BossHp, least: Decimal) -> Result<bool> {
        match self {
            Self::Duel(_) if fighter.is_bound() => Ok(true),
            Self::Duel(evaluator) => evaluator.may_have_chance(fighter.in_duel()?, boss_hp.left(), least),
            Self::Battle(_) => {
                let ceiling = self
                    .tables()
                    .zip(fighter.one_on_one())
                    .map(|(tables, fighter)| tables.chance_ceiling(fighter, boss_hp));
                Ok(ceiling.is_none_or(|ceiling| Decimal::nearest(ceiling) >= least))
            }
        }
    }

    /// With chance, the means over the fights won; zero if none is.
    pub fn ending(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<Ending> {
        match self {
            Self::Duel(evaluator) => evaluator.ending(fighter.in_duel()?, boss_hp.left()),
            Self::Battle(evaluator) => {
                let wanted = Wanted { ending: true, ..Wanted::default() };
                evaluator.measure(fighter.in_battle()?, boss_hp, wanted)?.ending.ok_or_else(strayed)
            }
        }
    }

    pub fn measure(&mut self, fighter: Fighter, boss_hp: BossHp, wanted: Wanted) -> Result<Measured> {
        let duel = match self {
            Self::Duel(evaluator) => evaluator,
            Self::Battle(evaluator) => return evaluator.measure(fighter.in_battle()?, boss_hp, wanted),
        };
        let (fighter, boss_hp, simulations) = (fighter.in_duel()?, boss_hp.left(), duel.simulations());
        let (chance, is_win) = (duel.chance(fighter, boss_hp)?, duel.beats(fighter, boss_hp)?);
        let ending = (wanted.ending || wanted.uses).then(|| duel.ending(fighter, boss_hp)).transpose()?;
        Ok(Measured {
            chance: duel.with_basis(chance, simulations),
            unrounded_chance: chance.to_f64(),
            is_win,
            ending,
            plain_chance: Some(chance),
            uses: ending.iter().map(|ending| vec![ending.turns.to_f64()]).collect(),
            ..Measured::default()
        })
    }

    /// The move and the chance at every state that a lone player's best play can come to; `None` if the battle has no such table.
    pub fn state_plan(&mut self, totals: &[i64], boss_hp: BossHp) -> Result<Option<StatePlan>> {
        match self {
            Self::Battle(evaluator) => evaluator.state_plan(totals, boss_hp),
            Self::Duel(_) => bail!(
                "this fight is a duel, one attack repeated, so there is no plan to write; give the game [[moves]], or use fight"
            ),
        }
    }

    /// Starts counting work anew, in terms added up. Past `most`, an exact solution is an error of the kind `Limit`.
    pub fn allow_work(&mut self, most: u64) {
        if let Self::Battle(evaluator) = self {
            evaluator.allow_work(most);
        }
    }

    pub fn work(&self) -> u64 {
        if let Self::Battle(evaluator) = self { evaluator.work() } else { 0 }
    }

    /// Whether any chance in this matchup has been simulated.
    pub fn has_simulated(&self) -> bool {
        match self {
            Self::Duel(evaluator) => evaluator.simulations() > 0,
            Self::Battle(evaluator) => evaluator.has_simulated(),
        }
    }

    /// How many answers about a duel have been simulated in this matchup. A battle's searches know that for themselves.
    #[inline]
    pub fn duels_simulated(&self) -> u64 {
        if let Self::Duel(evaluator) = self { evaluator.simulations() } else { 0 }
    }

    /// The rows that a fighter's chance has been simulated under, if it has.
    pub fn play(&self, fighter: Fighter, boss_hp: BossHp) -> Option<Vec<Tactic>> {
        let Self::Battle(evaluator) = self else { return None };
        evaluator.play(fighter.in_battle().ok()?, boss_hp)
    }

    /// Until the next matchup. A duel keeps the game's.
    pub fn set_odds(&mut self, odds: Odds) {
        if let Self::Battle(evaluator) = self {
            evaluator.odds = odds;
        }
    }
}

/// The chance of winning `fights` in a row with one loadout, each drawn by its weight from some matchups and their bosses' hp.
/// Hp and counters carry over. The members are those of the first matchup.
pub fn survival(
    context: Context,
    totals: &[i64],
    wild: &[(f64, Matchup, i64)],
    fights: u32,
) -> Result<Chance> {
    let (game, Some((_, first, _))) = (context.game, wild.first().filter(|_| fights > 0)) else {
        return Ok(Chance::exact(Decimal::ONE));
    };
    if game.rules.delay.constant().is_none() {
        return Err(error!(Limit: "fights in a row are played in rounds, which have no `delay`; let a slow side lose turns with `can_act`").flags("--delay, --can-act"));
    }
    let model = |(weight, matchup, hp): &(f64, Matchup, i64)| {
        let matchup =
            Matchup { player: first.player.clone(), heroes: first.heroes.clone(), ..matchup.clone() };
        let (members, hp) = (
            context.schema.members(&matchup.player, &matchup.heroes, totals),
            matchup.foes.first().map_or(*hp, |foe| foe.hp),
        );
        Ok((*weight, Model::new(&Layout::new(game, &matchup, true).into(), members, [hp; 2])?))
    };
    let work = (limits::BOSS_TERMS as f64 * game.rules.effort) as u64 / 10;
    simulate::survival(
        &wild.iter().map(model).collect::<Result<Vec<_>>>()?,
        fights,
        &game.rules,
        context.has_chance,
        work,
        context.progress,
    )
}

/// What only a duel answers, since only there does a loadout beat every hp up to some number.
/// Every hp here is what is left after any potions.
impl<'a> Evaluator<'a> {
    #[inline]
    fn checked_duel(&mut self) -> Result<&mut duel::Evaluator<'a>> {
        match self {
            Self::Duel(evaluator) => Ok(evaluator),
            _ => bail!(
                "in a battle less boss hp is not always better, so there is no most that a loadout beats; use tune"
            ),
        }
    }

    /// See [`duel::Evaluator::reach`].
    #[inline]
    pub fn reach(&mut self, fighter: Fighter, window: RangeInclusive<i64>) -> Result<i64> {
        self.checked_duel()?.reach(fighter.in_duel()?, window)
    }

    /// The reach if every roll were its mean. It is only a guide.
    #[inline]
    pub fn usual_reach(&mut self, fighter: Fighter) -> i64 {
        match self {
            Self::Duel(evaluator) if fighter.is_bound() => evaluator.bound_usual_reach(),
            Self::Duel(evaluator) => fighter.in_duel().map_or(0, |fighter| evaluator.usual_reach(fighter)),
            _ => 0,
        }
    }

    /// The reach if it is above `least`, and otherwise `least`; `i128::MAX` if there is no most.
    pub fn reach_beyond(&mut self, fighter: Fighter, least: i128) -> Result<i128> {
        let evaluator = self.checked_duel()?;
        match fighter.is_bound() {
            true => Ok(evaluator.bound_reach_beyond(least)),
            false => evaluator.reach_beyond(fighter.in_duel()?, least),
        }
    }
}

/// What only the value tables have, where one solution serves many fighters.
impl<'a> Evaluator<'a> {
    fn tables(&mut self) -> Option<&mut one_on_one::TableSolver<'a>> {
        let Self::Battle(battle) = self else { return None };
        battle.tables.as_mut().filter(|_| battle.odds != Odds::Simulated)
    }

    /// Whether the chances of many fighters will be asked for, which changes only what is fastest.
    pub fn weigh_many(&mut self, weighs_many: bool) {
        self.tables().into_iter().for_each(|tables| tables.weighs_many = weighs_many);
    }

    /// The highest, if many boss hp values will be asked about. It changes only what is fastest.
    pub fn set_most_boss_hp(&mut self, most: Option<i64>) {
        self.tables().into_iter().for_each(|tables| tables.context.most_boss_hp = most);
    }

    /// Until work is next allowed. A search whose solutions would not all fit is then refused before the first heavy one is run.
    pub fn expect_solutions(&mut self, count: u64) {
        self.tables().into_iter().for_each(|tables| tables.expected_solutions = count);
    }

    /// The work of the solution that a search was [refused](Self::expect_solutions) at, if it was.
    pub fn outsize_solution(&mut self) -> Option<u64> {
        self.tables()?.outsize_solution
    }

    /// Equal for fighters that one solution serves.
    pub fn family_of(&mut self, fighter: Fighter) -> one_on_one::Family {
        self.tables()
            .zip(fighter.one_on_one())
            .map(|(tables, fighter)| tables.family_of(fighter))
            .unwrap_or_default()
    }

    /// Whether the fighter wins, if that is known without more work.
    pub fn verdict(&mut self, fighter: Fighter, boss_hp: BossHp) -> Option<bool> {
        self.tables()?.verdict(fighter.one_on_one()?, boss_hp)
    }

    /// Whether a bound could still tell something of the fighter's chance.
    pub fn is_unsolved(&mut self, fighter: Fighter, boss_hp: BossHp) -> bool {
        self.tables()
            .zip(fighter.one_on_one())
            .is_some_and(|(tables, fighter)| tables.is_unsolved(fighter, boss_hp))
    }

    /// Bounds the chances of several fighters from above, by one solution.
    pub fn bound_together(&mut self, fighters: impl Iterator<Item = Fighter>, boss_hp: BossHp) -> Result<()> {
        let Some(tables) = self.tables() else { return Ok(()) };
        tables.bound_together(&fighters.filter_map(Fighter::one_on_one).collect::<Vec<_>>(), boss_hp)
    }
}
