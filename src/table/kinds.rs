//! The kinds of the columns that several tables have, and their cells.

use super::{Cell, Kind, Value};
use crate::combat::{Figure, Matchup};
use crate::formula::Formula;
use crate::game::{Bosses, Decimal, Game, HP, Side, Stat, Stats};
use crate::limits;
use crate::search::{Catalog, Loadout};
use itertools::Itertools;

pub const CHANCE: Kind = Kind::Amount { places: 6, most_units: 1_000_000 };
/// A budget, a score or a mean.
pub const FIGURE: Kind = Kind::Amount { places: 6, most_units: limits::FIGURE as i64 * 1_000_000 - 1 };

/// The kind of a column of this game's costs. The game must have passed its checks.
pub fn cost_kind(game: &Game) -> Kind {
    let places = game.cost_places();
    let dearest_item = game.shop.items().map(|item| item.cost).max().unwrap_or_default();
    Kind::Amount {
        places,
        most_units: Decimal::from_micros(game.dearest_micros() as i64).max(dearest_item).units(places),
    }
}

pub fn figure_cell<'a>(figure: Figure) -> Cell<'a> {
    match figure {
        Figure::Exact(whole) => Cell::Whole(whole),
        Figure::Mean(mean) => Cell::Amount(mean),
    }
}

/// What the game leaves out of a boss's fight, and of the items held in it.
pub fn left_out(of_boss: &str, catalog: &Catalog, loadout: Option<&Loadout>) -> String {
    let items = loadout
        .iter()
        .flat_map(|loadout| &loadout.positions)
        .unique()
        .map(|&position| catalog.item(position));
    let of_items = items
        .filter(|item| !item.left_out.is_empty())
        .map(|item| format!("{}: {}", item.name, item.left_out));
    Some(of_boss.to_string()).filter(|own| !own.is_empty()).into_iter().chain(of_items).join("; ")
}

/// A column for one stat.
#[derive(Debug, Clone)]
pub struct StatColumn {
    pub stat: String,
    pub kind: Kind,
}

impl StatColumn {
    /// For these values, and any sums of them.
    pub fn new<'a>(stat: &str, values: impl Iterator<Item = &'a Stat> + Clone) -> Self {
        let kind = match values.clone().map(|value| value.number().places()).max().unwrap_or(0) {
            _ if values.clone().any(Stat::has_dice) => Kind::Text,
            0 => Kind::Whole,
            places => {
                Kind::Amount { places, most_units: (limits::STAT + limits::BONUS_TOTAL) * 10_i64.pow(places) }
            }
        };
        Self { stat: stat.into(), kind }
    }

    pub fn of_boss(stat: &str, bosses: &Bosses) -> Self {
        Self::new(stat, bosses.samples(stat).iter())
    }

    /// For the player's stat before items.
    pub fn of_base(stat: &str, game: &Game, bosses: &Bosses) -> Self {
        Self::new(stat, bosses.player_samples(stat, game).iter())
    }

    /// The player's totals that the rules and `score` read, and then hp. A party has no one set of totals.
    pub fn of_player(game: &Game, bosses: &Bosses, score: Option<&Formula>) -> Vec<Self> {
        if game.has_party() {
            return Vec::new();
        }
        let column = |stat| {
            let bases = bosses.player_samples(stat, game);
            Self::new(stat, bases.iter().chain(game.shop.items().map(|item| item.stats.get(stat))))
        };
        game.rules
            .player_columns(score)
            .into_iter()
            .filter(|stat| game.shows(Side::Player, stat, bosses) && !game.is_price(stat, bosses))
            .chain([HP])
            .map(column)
            .collect()
    }

    /// Its name beside a table's `own` columns, which a stat such as `cost` must not take.
    pub fn name_beside(&self, own: &[&str]) -> String {
        if own.contains(&self.stat.as_str()) { format!("stat_{}", self.stat) } else { self.stat.clone() }
    }

    pub fn value_of(&self, stat: &Stat) -> Value {
        match self.kind {
            Kind::Text => Value::Text(stat.to_string()),
            Kind::Whole => Value::Whole(stat.as_whole()),
            _ => Value::Decimal(stat.number()),
        }
    }

    /// An encounter has none.
    pub fn value_of_boss(&self, matchup: &Matchup) -> Value {
        if matchup.foes.is_empty() { self.value(&matchup.boss) } else { Value::Empty }
    }

    pub fn value(&self, stats: &Stats) -> Value {
        self.value_of(stats.get(&self.stat))
    }
}
