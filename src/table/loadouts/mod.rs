//! The list of every loadout.

mod party;

pub use party::party_loadouts;

use super::kinds::{StatColumn, cost_kind};
use super::{Cell, Column, Columns, Kind, Rows, Series, Table, Value};
use crate::error::Result;
use crate::game::{Bosses, Game, Schema, Stat};
use crate::run::Progress;
use crate::search::{Catalog, Decision, Legality, Loadout, decisions};
use itertools::Itertools;

#[derive(Clone, Copy)]
enum Field {
    Cost,
    Stat(usize),
    Loadout,
}

/// The most endings that are listed once and reused. More leave less for the one thread that makes jobs.
const MOST_ENDINGS: usize = 512;

/// A row is a beginning, from the first decisions, and an ending from the last few.
pub struct LoadoutList<'a> {
    game: &'a Game,
    schema: &'a Schema,
    stats: Vec<StatColumn>,
    /// By stat: the player's base and then each item's bonus, in millionths, unless it has dice.
    numbers: Vec<Option<Vec<i64>>>,
    catalog: Catalog<'a>,
    columns: Columns<Field>,
    count: u128,
    first_decisions: Vec<Decision>,
    endings: Vec<Loadout>,
}

impl<'a> LoadoutList<'a> {
    pub fn new(game: &'a Game, schema: &'a Schema, chosen: &[String]) -> Result<Self> {
        let (count, nobody) = (game.checked_loadout_count()?, Bosses::roster([]));
        game.check_names(game.rules.limits(), &nobody)?;
        let stats = StatColumn::of_player(game, &nobody, None);
        let numbers = |column: &StatColumn| {
            let all = [&game.player].into_iter().chain(game.shop.items().map(|item| &item.stats));
            (column.kind != Kind::Text)
                .then(|| all.map(|stats| stats.get(&column.stat).number().micros()).collect())
        };
        let named = stats.iter().enumerate().map(|(index, column)| {
            (Field::Stat(index), column.name_beside(&["cost", "loadout"]), column.kind)
        });
        let columns =
            Columns::new([(Field::Cost, "cost".into(), cost_kind(game))].into_iter().chain(named).chain([(
                Field::Loadout,
                "loadout".into(),
                Kind::Text,
            )]));
        let mut first_decisions = decisions(game);
        let ways =
            first_decisions.iter().rev().map(|decision| decision.picks().take(MOST_ENDINGS + 1).count());
        let last_few = ways.scan(1, |product, ways| {
            *product *= ways;
            (*product <= MOST_ENDINGS).then_some(())
        });
        let split = first_decisions.len() - last_few.count();
        let endings = Decision::loadouts(&first_decisions.split_off(split)).collect();
        Ok(Self {
            game,
            schema,
            numbers: stats.iter().map(numbers).collect(),
            stats,
            catalog: Catalog::new(game),
            columns: columns.choose(chosen)?,
            count,
            first_decisions,
            endings,
        })
    }

    fn is_legal(&self, loadout: &Loadout, legality: &mut Legality) -> Result<bool> {
        let mut groups =
            loadout.positions.iter().filter_map(|&position| self.catalog.item(position).group.as_ref());
        Ok(groups.all_unique() && legality.broken_rule(&self.schema.totals(&loadout.positions))?.is_none())
    }

    fn total(&self, stat: usize, loadout: &Loadout) -> Value {
        let Some(numbers) = &self.numbers[stat] else {
            return self.stats[stat].value(&self.catalog.stats(&self.game.player, loadout));
        };
        let micros = numbers[0] + loadout.positions.iter().map(|position| numbers[position + 1]).sum::<i64>();
        self.stats[stat].value_of(&Stat::of_micros(micros))
    }
}

impl Table for LoadoutList<'_> {
    type Job = Vec<Loadout>;
    type Scratch = (Loadout, String, Vec<Value>);

    fn name(&self) -> &'static str {
        "loadouts"
    }

    fn columns(&self) -> &[Column] {
        &self.columns.columns
    }

    fn row_count(&self) -> Option<u128> {
        (!self.game.has_limits()).then_some(self.count)
    }

    fn row_bytes(&self) -> usize {
        30 + self.game.longest_loadout_name()
    }

    fn jobs(
        &self,
        block_rows: u64,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = Vec<Loadout>> + Send> {
        progress.start(self.count, "loadouts");
        let per_job = (block_rows as usize / self.endings.len()).max(1);
        Ok(Decision::loadouts(&self.first_decisions)
            .batching(move |rest| Some(rest.take(per_job).collect_vec()).filter(|job| !job.is_empty())))
    }

    fn fill(
        &self,
        job: Vec<Loadout>,
        (loadout, name, totals): &mut Self::Scratch,
        rows: &mut dyn Rows,
    ) -> Result<u64> {
        let (has_limits, mut legality) = (self.game.has_limits(), Legality::new(self.game, self.schema));
        legality.meet(&self.game.player);
        for (beginning, ending) in job.iter().cartesian_product(&self.endings) {
            loadout.positions.splice(.., beginning.positions.iter().chain(&ending.positions).copied());
            loadout.potions.splice(.., beginning.potions.iter().chain(&ending.potions).copied());
            if has_limits && !self.is_legal(loadout, &mut legality)? {
                continue;
            }
            self.catalog.write_name(loadout, name);
            totals.clear();
            totals.extend((0..self.stats.len()).map(|stat| self.total(stat, loadout)));
            let series = self.columns.fields.iter().map(|field| match *field {
                Field::Cost => Series::Same(Cell::Amount(self.catalog.cost(loadout))),
                Field::Stat(index) => Series::Same(totals[index].cell()),
                Field::Loadout => Series::Same(Cell::Text(name)),
            });
            rows.push(1, &series.collect_vec())?;
        }
        Ok((job.len() * self.endings.len()) as u64)
    }
}
