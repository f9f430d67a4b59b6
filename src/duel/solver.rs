//! A game with its shop folded, ready for any number of bosses.

use super::{Duel, Hits, Matchup, Strikes};
use crate::error::Result;
use crate::game::{Game, Stats};
use crate::loadout::{Catalog, Gear, Loadout, Member, Stock};
use std::fmt;

/// A game made ready for searching. Building one is the costly part for a large shop, so keep it.
pub struct Solver {
    pub(crate) game: Game,
    pub(crate) gear: Gear,
    pub(crate) stock: Stock,
    pub(crate) loadouts: u128,
}

impl Solver {
    /// Fails if no loadout is legal, or the shop is past a limit.
    pub fn new(game: &Game) -> Result<Self> {
        let loadouts = game.checked_loadout_count()?;
        Ok(Self { stock: Stock::fold(game)?, gear: Gear::fold(&game.shop)?, game: game.clone(), loadouts })
    }

    /// Replaces `loadout` with the one that a step's member stands for.
    pub(crate) fn unpack(&self, member: Member, loadout: &mut Loadout) {
        self.gear.positions(member.head(), &mut loadout.positions);
        loadout.potions.clone_from(&self.stock.inventories[member.tail() as usize].0);
    }

    pub(crate) fn loadout(&self, member: Member) -> Loadout {
        let mut loadout = Loadout::default();
        self.unpack(member, &mut loadout);
        loadout
    }

    /// A member's duel, and the bonuses of its items.
    pub(crate) fn duel(&self, catalog: &Catalog, matchup: &Matchup, member: Member) -> Result<(Duel, Stats)> {
        let bonus = catalog.bonus(&self.loadout(member));
        Ok((matchup.duel(&self.game.rules, bonus, self.stock.inventories[member.tail() as usize].1)?, bonus))
    }

    /// Each run of classes that survives equally long, with its strikes.
    pub(crate) fn bands(
        &self,
        matchup: &Matchup,
        hits: &Hits,
    ) -> impl Iterator<Item = (Strikes, std::ops::Range<usize>)> {
        self.gear.bands.iter().map(move |band| {
            let hp = matchup.player.hp + i64::from(band.hp);
            (Strikes::new(hp, hits.taken[band.armor_index as usize], self.game.rules.first), band.classes())
        })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("loadouts", &self.loadouts).finish_non_exhaustive()
    }
}
