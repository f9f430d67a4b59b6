//! The answer for one boss.

use super::{Duel, Matchup, Solver, Staircase, reach::Ending};
use crate::error::Result;
use crate::game::{Boss, Decimal, Range, Stats};
use crate::loadout::{Catalog, Member};

/// How every loadout fares against one boss.
#[derive(Debug, Clone)]
pub struct Outcome {
    wins: u128,
    losses: u128,
    cheapest_win: Option<Fight>,
    dearest_loss: Option<Fight>,
}

/// One loadout's fight with one boss.
#[derive(Debug, Clone)]
pub struct Fight {
    cost: Decimal,
    loadout: String,
    pub(crate) potions: Vec<u32>,
    pub(crate) player: Stats,
    pub(crate) duel: Duel,
    pub(crate) ending: Ending,
}

impl Solver {
    /// Sets every loadout against `boss`. Fails only if the hit formula does.
    ///
    /// ```
    /// use lootsweep::{Boss, Game, Solver};
    ///
    /// let outcome = Solver::new(&Game::classic())?.fight(Boss::new(100, 8, 2)?)?;
    /// assert_eq!(outcome.cheapest_win().unwrap().cost(), 91.into());
    /// assert_eq!(outcome.dearest_loss().unwrap().cost(), 158.into());
    /// assert_eq!(outcome.wins() + outcome.losses(), 660);
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn fight(&self, boss: Boss) -> Result<Outcome> {
        self.fight_as(self.game.player, boss)
    }

    pub(crate) fn fight_as(&self, player: Stats, boss: Boss) -> Result<Outcome> {
        let (matchup, catalog) = (Matchup::new(player, boss), Catalog::new(&self.game));
        let mut staircase = Staircase::default();
        staircase.build(self, &matchup, &Range::single(boss.hp), None)?;
        let step = staircase.steps[0];
        let fight = |member| self.fight_of(&catalog, &matchup, boss.hp, member);
        Ok(Outcome {
            wins: step.wins,
            losses: self.loadouts - step.wins,
            cheapest_win: step.win.map(fight).transpose()?,
            dearest_loss: step.loss.map(fight).transpose()?,
        })
    }

    pub(crate) fn fight_of(
        &self,
        catalog: &Catalog,
        matchup: &Matchup,
        boss_hp: i64,
        member: Member,
    ) -> Result<Fight> {
        let ((duel, bonus), loadout) = (self.duel(catalog, matchup, member)?, self.loadout(member));
        Ok(Fight {
            cost: member.cost(),
            loadout: catalog.name(&loadout),
            potions: loadout.potions,
            player: matchup.player + bonus,
            duel,
            ending: duel.ending(boss_hp),
        })
    }
}

impl Outcome {
    /// How many loadouts win.
    pub fn wins(&self) -> u128 {
        self.wins
    }

    /// How many loadouts lose.
    pub fn losses(&self) -> u128 {
        self.losses
    }

    /// The least gold that wins; `None` if nothing does.
    pub fn cheapest_win(&self) -> Option<&Fight> {
        self.cheapest_win.as_ref()
    }

    /// The most gold that still loses; `None` if nothing does.
    pub fn dearest_loss(&self) -> Option<&Fight> {
        self.dearest_loss.as_ref()
    }
}

impl Fight {
    /// What the loadout costs.
    pub fn cost(&self) -> Decimal {
        self.cost
    }

    /// The loadout as tables write it: `Longsword | Chainmail | 2x red potion`.
    pub fn loadout(&self) -> &str {
        &self.loadout
    }

    /// The strikes that the player makes.
    pub fn turns(&self) -> i64 {
        self.ending.turns
    }

    /// The player's hp at the end, never below 0.
    pub fn hp_left(&self) -> i64 {
        self.ending.hp_left
    }
}
