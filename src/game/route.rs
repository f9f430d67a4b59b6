//! The course of a playthrough.

use super::{Decimal, Game};
use crate::error::{Result, bail};
use crate::words::{grouped, quoted};

/// Each area takes a few searches, and each of its fights is played out to measure its survival.
const MOST_AREAS: usize = 1_000;
const MOST_FIGHTS: u32 = 1_000;

/// One stretch of a [`Route`]: random fights, and then perhaps a boss.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Area {
    pub(crate) name: String,
    /// As it was written. Its names mean nothing until there is a roster.
    pub(crate) wild: String,
    pub(crate) fights: u32,
    pub(crate) gold: Decimal,
    /// Empty if there is none.
    pub(crate) boss: String,
}

impl Area {
    /// An area with nothing in it.
    pub fn new(name: &str) -> Self {
        Self { name: name.trim().into(), ..Self::default() }
    }

    /// The same area, with the encounters or foes that are met at random. A count is a weight: `3x Bat / Rat`.
    #[must_use]
    pub fn with_wild(self, names: &str) -> Self {
        Self { wild: names.trim().into(), ..self }
    }

    /// The same area, with this many random fights on the way.
    #[must_use]
    pub fn with_fights(self, fights: u32) -> Self {
        Self { fights, ..self }
    }

    /// The same area, with this much to be found in it.
    #[must_use]
    pub fn with_gold(self, gold: Decimal) -> Self {
        Self { gold, ..self }
    }

    /// The same area, which ends with the encounter or the foe of this name.
    #[must_use]
    pub fn with_boss(self, name: &str) -> Self {
        Self { boss: name.trim().into(), ..self }
    }

    fn check(&self) -> Result<()> {
        let name = quoted(&self.name);
        if self.name.is_empty() {
            bail!("an area of the route has no name; name it");
        }
        if self.fights > 0 && self.wild.is_empty() {
            bail!(
                "area {name} has fights but nothing to meet in them; list foes under `wild`, or set `fights` to 0"
            );
        }
        if self.fights > MOST_FIGHTS {
            bail!(Limit: "area {name} has more than the limit of {} fights; split it", grouped(MOST_FIGHTS));
        }
        Ok(())
    }
}

/// The areas of a playthrough, in order. [`Query::campaign`](crate::Query::campaign) follows it.
#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    pub(crate) areas: Vec<Area>,
    pub(crate) gold: Decimal,
    pub(crate) resale: Decimal,
}

impl Route {
    /// A route that starts with no gold, and on which an item sells for half its price.
    pub fn new(areas: impl IntoIterator<Item = Area>) -> Result<Self> {
        let areas: Vec<_> = areas.into_iter().take(MOST_AREAS + 1).collect();
        if areas.is_empty() {
            bail!("the route has no areas; add one");
        }
        if areas.len() > MOST_AREAS {
            bail!(Limit: "the route has more than the limit of {} areas; merge some", grouped(MOST_AREAS));
        }
        areas.iter().try_for_each(Area::check)?;
        Ok(Self { areas, gold: Decimal::default(), resale: Decimal::from_units(5, 1) })
    }

    /// The same route, started with this much.
    #[must_use]
    pub fn with_gold(self, gold: Decimal) -> Self {
        Self { gold, ..self }
    }

    /// The same route, on which an item sells for this share of its price.
    pub fn with_resale(self, resale: Decimal) -> Result<Self> {
        if !(Decimal::default()..=Decimal::ONE).contains(&resale) {
            bail!("a resale of {resale} is not a share of the price; write one from 0 to 1, like 0.5 or 50%");
        }
        Ok(Self { resale, ..self })
    }
}

impl Game {
    /// The same game, played along this route.
    #[must_use]
    pub fn with_route(self, route: Route) -> Self {
        Self { route: Some(route), ..self }
    }
}
