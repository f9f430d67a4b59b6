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
use super::{BossHp, Chance, Ending, Grain, Lean, Matchup, Measured, Venue, Wanted, duel, simulate};
use crate::error::{Error, Result, bail, error};
use crate::formula::Trend;
use crate::game::{Decimal, Odds};
use crate::limits;
use std::ops::RangeInclusive;

/// A loadout as one arena sees it. It means nothing to another arena, nor after the next [`Arena::meet`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fighter(Kind);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Duel(duel::Fighter),
    /// The latest bound of a duel with chance, which its arena holds.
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
pub enum Arena<'a> {
    Duel(duel::Arena<'a>),
    Battle(Box<Battle<'a>>),
}

impl<'a> Arena<'a> {
    pub fn new(venue: Venue<'a>) -> Self {
        if venue.is_battle {
            return Self::Battle(Battle::new(venue).into());
        }
        let sweeps_hp = venue.most_boss_hp.is_some() || venue.game.potion_shop.is_some();
        Self::Duel(duel::Arena::new(venue.game, venue.schema, venue.has_chance, sweeps_hp))
    }

    /// As [`Self::new`], for a search that asks for [bounds](Self::bound).
    pub fn with_bounds(venue: Venue<'a>) -> Self {
        let mut arena = Self::new(venue);
        if let Self::Duel(arena) = &mut arena {
            arena.prepare_bounds(venue.game, venue.schema);
        }
        arena
    }

    /// Every other method is about the last matchup met.
    pub fn meet(&mut self, matchup: &Matchup) {
        match self {
            Self::Duel(arena) => arena.meet(matchup),
            Self::Battle(arena) => arena.meet(matchup),
        }
    }

    #[inline]
    pub fn has_chance(&self) -> bool {
        match self {
            Self::Duel(arena) => arena.has_chance(),
            Self::Battle(arena) => arena.venue.has_chance,
        }
    }

    /// Whether fights have turns and hp left that are exact and quick to tell, and a reach along hp.
    #[inline]
    pub fn is_duel_without_chance(&self) -> bool {
        matches!(self, Self::Duel(arena) if !arena.has_chance())
    }

    /// The player, with items that have these totals.
    #[inline]
    pub fn fighter(&mut self, totals: &[i64]) -> Result<Fighter> {
        match self {
            Self::Duel(arena) => arena.fighter(totals).map(Fighter::from),
            Self::Battle(arena) => arena.fighter(totals).map(|fighter| Fighter(Kind::Battle(fighter))),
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
            Self::Duel(arena) => arena.bound(range, trends, lean, grain).then(|| match arena.has_chance() {
                true => Fighter(Kind::Bound),
                false => arena.bound_as_fighter().into(),
            }),
            Self::Battle(_) => None,
        }
    }

    /// Whether the chance of a win reaches the game's confidence.
    #[inline]
    pub fn beats(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<bool> {
        match self {
            Self::Duel(arena) if fighter.is_bound() => Ok(arena.bound_beats(boss_hp.left())),
            Self::Duel(arena) => arena.beats(fighter.in_duel()?, boss_hp.left()),
            Self::Battle(arena) => arena.beats(fighter.in_battle()?, boss_hp),
        }
    }

    /// The chance of a win, to six places.
    #[inline]
    pub fn chance(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<Decimal> {
        match self {
            Self::Duel(arena) if fighter.is_bound() => Ok(arena.bound_chance(boss_hp.left())),
            Self::Duel(arena) => arena.chance(fighter.in_duel()?, boss_hp.left()),
            Self::Battle(arena) => arena.chance(fighter.in_battle()?, boss_hp),
        }
    }

    /// Whether the chance may be `least` or more. It is quicker than [`Self::chance`], and errs only towards yes.
    #[inline]
    pub fn may_have_chance(&mut self, fighter: Fighter, boss_hp: BossHp, least: Decimal) -> Result<bool> {
        match self {
            Self::Duel(_) if fighter.is_bound() => Ok(true),
            Self::Duel(arena) => arena.may_have_chance(fighter.in_duel()?, boss_hp.left(), least),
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
            Self::Duel(arena) => arena.ending(fighter.in_duel()?, boss_hp.left()),
            Self::Battle(arena) => {
                let wanted = Wanted { ending: true, ..Wanted::default() };
                arena.measure(fighter.in_battle()?, boss_hp, wanted)?.ending.ok_or_else(strayed)
            }
        }
    }

    pub fn measure(&mut self, fighter: Fighter, boss_hp: BossHp, wanted: Wanted) -> Result<Measured> {
        if let Self::Battle(arena) = self {
            return arena.measure(fighter.in_battle()?, boss_hp, wanted);
        }
        let (chance, is_win) = (self.chance(fighter, boss_hp)?, self.beats(fighter, boss_hp)?);
        let ending = (wanted.ending || wanted.uses).then(|| self.ending(fighter, boss_hp)).transpose()?;
        Ok(Measured {
            chance: Chance::exact(chance),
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
            Self::Battle(arena) => arena.state_plan(totals, boss_hp),
            Self::Duel(_) => bail!(
                "this fight is a duel, one attack repeated, so there is no plan to write; give the game [[moves]], or use fight"
            ),
        }
    }

    /// Starts counting work anew, in terms added up. Past `most`, an exact solution is an error of the kind `Limit`.
    pub fn allow_work(&mut self, most: u64) {
        if let Self::Battle(arena) = self {
            arena.allow_work(most);
        }
    }

    pub fn work(&self) -> u64 {
        if let Self::Battle(arena) = self { arena.work() } else { 0 }
    }

    /// Whether any chance in this matchup has been simulated.
    pub fn has_simulated(&self) -> bool {
        matches!(self, Self::Battle(arena) if arena.has_simulated())
    }

    /// Until the next matchup. A duel is always exact.
    pub fn set_odds(&mut self, odds: Odds) {
        if let Self::Battle(arena) = self {
            arena.odds = odds;
        }
    }
}

/// The chance of winning `fights` in a row with one loadout, each drawn by its weight from some matchups and their bosses' hp.
/// Hp and counters carry over. The members are those of the first matchup.
pub fn survival(venue: Venue, totals: &[i64], wild: &[(f64, Matchup, i64)], fights: u32) -> Result<Chance> {
    let (game, Some((_, first, _))) = (venue.game, wild.first().filter(|_| fights > 0)) else {
        return Ok(Chance::exact(Decimal::ONE));
    };
    if game.rules.delay.constant().is_none() {
        return Err(error!(Limit: "fights in a row are played in rounds, which have no `delay`; let a slow side lose turns with `can_act`").flags("--delay, --can-act"));
    }
    let model = |(weight, matchup, hp): &(f64, Matchup, i64)| {
        let matchup =
            Matchup { player: first.player.clone(), heroes: first.heroes.clone(), ..matchup.clone() };
        let (members, hp) = (
            venue.schema.members(&matchup.player, &matchup.heroes, totals),
            matchup.foes.first().map_or(*hp, |foe| foe.hp),
        );
        Ok((*weight, Model::new(&Layout::new(game, &matchup, true).into(), members, [hp; 2])?))
    };
    let work = (limits::BOSS_TERMS as f64 * game.rules.effort) as u64 / 10;
    simulate::survival(
        &wild.iter().map(model).collect::<Result<Vec<_>>>()?,
        fights,
        &game.rules,
        venue.has_chance,
        work,
        venue.progress,
    )
}

/// What only a duel answers, since only there does a loadout beat every hp up to some number.
/// Every hp here is what is left after any potions.
impl<'a> Arena<'a> {
    #[inline]
    fn checked_duel(&mut self) -> Result<&mut duel::Arena<'a>> {
        match self {
            Self::Duel(arena) => Ok(arena),
            _ => bail!(
                "in a battle less boss hp is not always better, so there is no most that a loadout beats; use tune"
            ),
        }
    }

    /// See [`duel::Arena::reach`].
    #[inline]
    pub fn reach(&mut self, fighter: Fighter, window: RangeInclusive<i64>) -> Result<i64> {
        self.checked_duel()?.reach(fighter.in_duel()?, window)
    }

    /// The reach if every roll were its mean. It is only a guide.
    #[inline]
    pub fn usual_reach(&mut self, fighter: Fighter) -> i64 {
        match self {
            Self::Duel(arena) if fighter.is_bound() => arena.bound_usual_reach(),
            Self::Duel(arena) => fighter.in_duel().map_or(0, |fighter| arena.usual_reach(fighter)),
            _ => 0,
        }
    }

    /// The reach if it is above `least`, and otherwise `least`; `i128::MAX` if there is no most.
    pub fn reach_beyond(&mut self, fighter: Fighter, least: i128) -> Result<i128> {
        let arena = self.checked_duel()?;
        match fighter.is_bound() {
            true => Ok(arena.bound_reach_beyond(least)),
            false => arena.reach_beyond(fighter.in_duel()?, least),
        }
    }
}

/// What only the value tables have, where one solution serves many fighters.
impl<'a> Arena<'a> {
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
        self.tables().into_iter().for_each(|tables| tables.venue.most_boss_hp = most);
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
