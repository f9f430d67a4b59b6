//! The list of every loadout.

use super::{Cell, Column, Columns, Kind, Rows, Series, Table, cost_kind};
use crate::error::Result;
use crate::game::Game;
use crate::loadout::{Aisle, Catalog, Loadout, aisles};
use crate::run::Progress;
use itertools::Itertools;

#[derive(Clone, Copy)]
enum Field {
    Cost,
    Damage,
    Armor,
    Hp,
    Loadout,
}

/// The most endings that are listed once and reused. More leave less for the one thread that makes jobs.
const MOST_ENDINGS: usize = 512;

/// A row is a beginning, from the first aisles, and an ending from the last few.
pub struct LoadoutList<'a> {
    game: &'a Game,
    catalog: Catalog<'a>,
    columns: Columns<Field>,
    count: u128,
    first_aisles: Vec<Aisle>,
    endings: Vec<Loadout>,
}

impl<'a> LoadoutList<'a> {
    pub fn new(game: &'a Game, chosen: &[String]) -> Result<Self> {
        let count = game.checked_loadout_count()?;
        let columns = Columns::new([
            (Field::Cost, "cost", cost_kind(game)),
            (Field::Damage, "damage", Kind::Whole),
            (Field::Armor, "armor", Kind::Whole),
            (Field::Hp, "hp", Kind::Whole),
            (Field::Loadout, "loadout", Kind::Text),
        ]);
        let mut first_aisles = aisles(game);
        let ways = first_aisles.iter().rev().map(|aisle| aisle.picks().take(MOST_ENDINGS + 1).count());
        let last_few = ways.scan(1, |product, ways| {
            *product *= ways;
            (*product <= MOST_ENDINGS).then_some(())
        });
        let split = first_aisles.len() - last_few.count();
        let endings = Aisle::loadouts(&first_aisles.split_off(split)).collect();
        Ok(Self {
            game,
            catalog: Catalog::new(game),
            columns: columns.choose(chosen)?,
            count,
            first_aisles,
            endings,
        })
    }
}

impl Table for LoadoutList<'_> {
    type Job = Vec<Loadout>;
    type Scratch = (Loadout, String);

    fn name(&self) -> &'static str {
        "loadouts"
    }

    fn columns(&self) -> &[Column] {
        &self.columns.columns
    }

    fn row_count(&self) -> Option<u128> {
        Some(self.count)
    }

    fn row_bytes(&self) -> usize {
        30 + self.game.longest_loadout_name()
    }

    fn jobs(
        &self,
        block_rows: u64,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = Vec<Loadout>> + Send> {
        progress.start(self.count, "rows");
        let per_job = (block_rows as usize / self.endings.len()).max(1);
        Ok(Aisle::loadouts(&self.first_aisles)
            .batching(move |rest| Some(rest.take(per_job).collect_vec()).filter(|job| !job.is_empty())))
    }

    fn fill(
        &self,
        job: Vec<Loadout>,
        (loadout, name): &mut Self::Scratch,
        rows: &mut dyn Rows,
    ) -> Result<u64> {
        let fields = &self.columns.fields;
        for (beginning, ending) in job.iter().cartesian_product(&self.endings) {
            loadout.positions.splice(.., beginning.positions.iter().chain(&ending.positions).copied());
            loadout.potions.splice(.., beginning.potions.iter().chain(&ending.potions).copied());
            self.catalog.write_name(loadout, name);
            let player = self.game.player + self.catalog.bonus(loadout);
            let mut series = [Series::Same(Cell::Empty); Field::Loadout as usize + 1];
            for (series, field) in series.iter_mut().zip(fields) {
                *series = Series::Same(match field {
                    Field::Cost => Cell::Amount(self.catalog.cost(loadout)),
                    Field::Damage => Cell::Whole(player.damage),
                    Field::Armor => Cell::Whole(player.armor),
                    Field::Hp => Cell::Whole(player.hp),
                    Field::Loadout => Cell::Text(name),
                });
            }
            rows.push(1, &series[..fields.len()])?;
        }
        Ok((job.len() * self.endings.len()) as u64)
    }
}
