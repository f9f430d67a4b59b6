//! The one seam between searching and fighting.

use super::{BossHp, Chance, Ending, Grain, Lean, Matchup, Measured, Venue, Wanted, battle, duel};
use crate::error::{Result, bail};
use crate::formula::Trend;
use crate::game::Decimal;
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
    fn in_duel(self) -> duel::Fighter {
        let Kind::Duel(fighter) = self.0 else { unreachable!("a fighter stays in its arena") };
        fighter
    }

    fn in_battle(self) -> battle::Fighter {
        let Kind::Battle(fighter) = self.0 else { unreachable!("a fighter stays in its arena") };
        fighter
    }
}

/// One loadout's fight in full.
#[derive(Debug, Clone)]
pub struct Account {
    pub is_win: bool,
    pub chance: Decimal,
    pub unrounded_chance: f64,
    pub ending: Ending,
    pub has_chance: bool,
    /// The boss's, or the first foe's, after any potions.
    pub boss_hp: i64,
    pub detail: Detail,
}

#[derive(Debug, Clone)]
pub enum Detail {
    Duel(Box<duel::Account>),
    Battle(battle::Tale),
}

/// One thread's place to fight in.
#[expect(clippy::large_enum_variant, reason = "a thread has one, and a box would slow the duel's inner loop")]
pub enum Arena<'a> {
    Duel(duel::Arena<'a>),
    Battle(Box<battle::Arena<'a>>),
}

impl<'a> Arena<'a> {
    pub fn new(venue: Venue<'a>) -> Self {
        if venue.is_battle {
            return Self::Battle(battle::Arena::new(venue).into());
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
            Self::Battle(arena) => arena.has_chance(),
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
            Self::Duel(arena) => arena.beats(fighter.in_duel(), boss_hp.left()),
            Self::Battle(arena) => arena.beats(fighter.in_battle(), boss_hp),
        }
    }

    /// The chance of a win, to six places.
    #[inline]
    pub fn chance(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<Decimal> {
        match self {
            Self::Duel(arena) if fighter.is_bound() => Ok(arena.bound_chance(boss_hp.left())),
            Self::Duel(arena) => arena.chance(fighter.in_duel(), boss_hp.left()),
            Self::Battle(arena) => arena.chance(fighter.in_battle(), boss_hp),
        }
    }

    /// Whether the chance may be `least` or more. It is quicker than [`Self::chance`], and errs only towards yes.
    #[inline]
    pub fn may_have_chance(&mut self, fighter: Fighter, boss_hp: BossHp, least: Decimal) -> Result<bool> {
        match self {
            Self::Duel(_) if fighter.is_bound() => Ok(true),
            Self::Duel(arena) => arena.may_have_chance(fighter.in_duel(), boss_hp.left(), least),
            Self::Battle(arena) => {
                Ok(Decimal::nearest(arena.chance_ceiling(fighter.in_battle(), boss_hp)) >= least)
            }
        }
    }

    /// With chance, the means over the fights won; zero if none is.
    pub fn ending(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<Ending> {
        match self {
            Self::Duel(arena) => arena.ending(fighter.in_duel(), boss_hp.left()),
            Self::Battle(arena) => arena.ending(fighter.in_battle(), boss_hp),
        }
    }

    pub fn measure(&mut self, fighter: Fighter, boss_hp: BossHp, wanted: Wanted) -> Result<Measured> {
        if let Self::Battle(arena) = self {
            return arena.measure(fighter.in_battle(), boss_hp, wanted);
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

    /// The move and the chance at every state that the best play can come to.
    pub fn tactics(&mut self, totals: &[i64], boss_hp: BossHp) -> Result<battle::Tactics> {
        match self {
            Self::Battle(arena) => arena.tactics(totals, boss_hp),
            Self::Duel(_) => bail!(
                "this fight is a duel, one attack repeated, so there is no plan to write; give the game [[moves]], or use fight"
            ),
        }
    }

    /// Starts counting work anew, in terms added up. Past `most`, a battle is an error of the kind `Limit`.
    pub fn allow_work(&mut self, most: u64) {
        if let Self::Battle(arena) = self {
            (arena.work, arena.most_work) = (0, most);
        }
    }

    pub fn work(&self) -> u64 {
        if let Self::Battle(arena) = self { arena.work } else { 0 }
    }

    /// Whether the chances of many fighters will be asked for, which changes only what is fastest.
    pub fn weigh_many(&mut self, weighs_many: bool) {
        if let Self::Battle(arena) = self {
            arena.weighs_many = weighs_many;
        }
    }

    /// The highest, if many boss hp values will be asked about. It changes only what is fastest.
    pub fn set_most_boss_hp(&mut self, most: Option<i64>) {
        if let Self::Battle(arena) = self {
            arena.venue.most_boss_hp = most;
        }
    }

    /// A duel with chance has its log worked out only if `wants_log`.
    pub fn account(&mut self, totals: &[i64], boss_hp: BossHp, wants_log: bool) -> Result<Account> {
        let has_chance = self.has_chance();
        Ok(match self {
            Self::Duel(arena) => {
                let own = arena.account(totals, boss_hp.left(), wants_log)?;
                let duel::Account { is_win, chance, unrounded_chance, ending, boss_hp, .. } = own;
                Account {
                    is_win,
                    chance,
                    unrounded_chance,
                    ending,
                    has_chance,
                    boss_hp,
                    detail: Detail::Duel(own.into()),
                }
            }
            Self::Battle(arena) => {
                let tale = arena.tale(totals, boss_hp)?;
                let battle::Tale { is_win, unrounded_chance, ending, boss_hp, .. } = tale;
                let chance = Decimal::nearest(unrounded_chance);
                Account {
                    is_win,
                    chance,
                    unrounded_chance,
                    ending,
                    has_chance,
                    boss_hp,
                    detail: Detail::Battle(tale),
                }
            }
        })
    }
}

/// What only a duel answers, since only there does a loadout beat every hp up to some number.
/// Every hp here is what is left after any potions.
impl<'a> Arena<'a> {
    /// For the staircases along hp.
    #[inline]
    pub fn duel(&mut self) -> &mut duel::Arena<'a> {
        let Self::Duel(arena) = self else { unreachable!("a battle has no reach") };
        arena
    }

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
        self.checked_duel()?.reach(fighter.in_duel(), window)
    }

    /// The reach if every roll were its mean. It is only a guide.
    #[inline]
    pub fn usual_reach(&mut self, fighter: Fighter) -> i64 {
        match self {
            Self::Duel(arena) if fighter.is_bound() => arena.bound_usual_reach(),
            Self::Duel(arena) => arena.usual_reach(fighter.in_duel()),
            _ => 0,
        }
    }

    /// The reach if it is above `least`, and otherwise `least`; `i128::MAX` if there is no most.
    pub fn reach_beyond(&mut self, fighter: Fighter, least: i128) -> Result<i128> {
        let arena = self.checked_duel()?;
        match fighter.is_bound() {
            true => Ok(arena.bound_reach_beyond(least)),
            false => arena.reach_beyond(fighter.in_duel(), least),
        }
    }
}

/// What only a battle needs, since each fighter there costs a solution.
impl<'a> Arena<'a> {
    pub fn battle(&mut self) -> &mut battle::Arena<'a> {
        let Self::Battle(arena) = self else { unreachable!("a duel has no plan") };
        arena
    }

    /// Equal for fighters that one solution serves.
    pub fn family_of(&self, fighter: Fighter) -> battle::Family {
        if let Self::Battle(arena) = self {
            arena.family_of(fighter.in_battle())
        } else {
            battle::Family::default()
        }
    }

    /// Whether the fighter wins, if that is known without more work.
    pub fn verdict(&self, fighter: Fighter, boss_hp: BossHp) -> Option<bool> {
        if let Self::Battle(arena) = self { arena.verdict(fighter.in_battle(), boss_hp) } else { None }
    }

    /// Whether a bound could still tell something of the fighter's chance.
    pub fn is_unsolved(&self, fighter: Fighter, boss_hp: BossHp) -> bool {
        matches!(self, Self::Battle(arena) if arena.is_unsolved(fighter.in_battle(), boss_hp))
    }

    /// Bounds the chances of several fighters from above, by one solution.
    pub fn bound_together(&mut self, fighters: impl Iterator<Item = Fighter>, boss_hp: BossHp) -> Result<()> {
        let Self::Battle(arena) = self else { return Ok(()) };
        arena.bound_together(&fighters.map(Fighter::in_battle).collect::<Vec<_>>(), boss_hp)
    }
}
