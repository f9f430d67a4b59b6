//! The list of every loadout of a party, which has no one set of totals.

use crate::combat::Matchup;
use crate::error::{Result, error};
use crate::game::{Decimal, Stats};
use crate::run::Progress;
use crate::search::{Loadout, Racks, Solver};
use crate::table::kinds::cost_kind;
use crate::table::{Cell, Columns, Kind, Listed};
use crate::words::grouped;
use itertools::Itertools;

/// They are all held in memory.
const MOST_LOADOUTS: usize = 1_000_000;

#[derive(Clone, Copy)]
pub enum Field {
    Cost,
    Loadout,
}

pub fn party_loadouts<'a>(
    solver: &'a Solver,
    chosen: &[String],
) -> Result<Listed<'a, Field, (Decimal, String)>> {
    let game = &solver.game;
    let columns =
        Columns::new([(Field::Cost, "cost", cost_kind(game)), (Field::Loadout, "loadout", Kind::Text)]);
    let work = Box::new(move |_: &dyn Progress| {
        let nothing = Stats::default();
        let mut racks = Racks::new(solver, &Matchup::new(game, None, nothing.clone(), &nothing, None)?);
        let stocks =
            game.potion_shop.iter().flat_map(|stall| vec![0..=stall.stock; game.potions.colors.len()]);
        let inventories = stocks.multi_cartesian_product().take(MOST_LOADOUTS + 1).collect_vec();
        let Some(gear) = racks.all(MOST_LOADOUTS / inventories.len())? else {
            let error = error!(Limit: "the party has more than the limit of {} loadouts to list; list them for fewer members, or fewer items", grouped(MOST_LOADOUTS));
            return Err(error.flags("--members, --ban"));
        };
        let all = gear
            .into_iter()
            .cartesian_product(inventories)
            .map(|(gear, potions)| Loadout { potions, ..gear });
        Ok(all.map(|loadout| (racks.catalog.cost(&loadout), racks.catalog.name(&loadout))).collect())
    });
    let cell: fn(&(Decimal, String), Field) -> Cell = |(cost, name), field| match field {
        Field::Cost => Cell::Amount(*cost),
        Field::Loadout => Cell::Text(name),
    };
    Ok(Listed { name: "loadouts", columns: columns.choose(chosen)?, row_count: None, work, cell })
}
