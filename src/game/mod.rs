//! What a game is: items, slots, rules, potions and bosses. Plain data, checked when it is built.

mod bosses;
mod classic;
mod decimal;
mod formula;
mod potions;
mod range;
mod shop;
mod stats;

pub use bosses::{Boss, Bosses, Grid, RosterRow};
pub use decimal::Decimal;
pub use formula::Formula;
pub use potions::{PotionShop, Potions};
pub use range::{Range, Stride};
pub use shop::{Item, Shop, Slot, binomial};
pub use stats::{Stats, checked_boss_hp, checked_stat};

use crate::error::{Error, Result, bail};
use crate::limits;
use crate::words::{grouped, quoted};

/// A player, a shop, the rules of a duel and the potions.
///
/// Start from [`Game::classic`], or read one with [`GameFile`](crate::GameFile).
#[derive(Debug, Clone)]
pub struct Game {
    pub(crate) player: Stats,
    pub(crate) shop: Shop,
    pub(crate) rules: Rules,
    pub(crate) potions: Potions,
    pub(crate) potion_shop: Option<PotionShop>,
    /// The word after a cost.
    pub(crate) cost_unit: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Player,
    Boss,
}

impl std::str::FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "player" => Ok(Self::Player),
            "boss" => Ok(Self::Boss),
            _ => bail!("{} is not a side; write player or boss", quoted(text)),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Rules {
    pub hit: Formula,
    /// `None` when the boss hits by the player's formula.
    pub boss_hit: Option<Formula>,
    pub first: Side,
}

impl Rules {
    pub fn boss_hit(&self) -> &Formula {
        self.boss_hit.as_ref().unwrap_or(&self.hit)
    }
}

impl Game {
    /// The same game with other base stats for the player.
    ///
    /// ```
    /// # use lootsweep::{Boss, Game, Solver};
    /// let solver = Solver::new(&Game::classic().with_player(50, 2, 1)?)?;
    /// assert_eq!(solver.fight(Boss::new(100, 8, 2)?)?.wins(), 456);
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn with_player(mut self, hp: i64, damage: i64, armor: i64) -> Result<Self> {
        self.player =
            Stats { hp: checked_stat(hp)?, damage: checked_stat(damage)?, armor: checked_stat(armor)? };
        Ok(self)
    }

    /// The same game with another hit formula, such as `"max(1, 2 * damage - armor)"`.
    ///
    /// The boss uses it too, unless the game gives the boss its own.
    ///
    /// ```
    /// # use lootsweep::{Boss, Game, Solver};
    /// let solver = Solver::new(&Game::classic().with_hit("max(1, 2 * damage - armor)")?)?;
    /// assert_eq!(solver.fight(Boss::new(100, 8, 2)?)?.wins(), 455);
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn with_hit(mut self, formula: &str) -> Result<Self> {
        self.rules.hit = formula.parse()?;
        Ok(self)
    }

    /// How many loadouts there are, after checking that some is legal and that no sum can overflow.
    pub(crate) fn checked_loadout_count(&self) -> Result<u128> {
        let mut count = self.shop.checked_count()?;
        let mut items: usize = self.shop.slots.iter().map(Slot::most).sum();
        if let Some(stall) = &self.potion_shop {
            stall.check(&self.potions)?;
            items += stall.stock as usize * self.potions.colors.len();
            count = count.and_then(|gear| gear.checked_mul(stall.inventory_count(&self.potions)?));
        }
        if items > limits::LOADOUT_ITEMS {
            bail!(
                "a loadout could hold {} items and potions, and the limit is {}; lower a slot's max or --potion-stock",
                grouped(items),
                grouped(limits::LOADOUT_ITEMS)
            );
        }
        if self.dearest_micros() > i128::from(Decimal::MAX.micros()) {
            bail!(
                "the dearest loadout costs more than the limit of {}; use a larger unit of money",
                grouped(limits::AMOUNT)
            );
        }
        match count {
            Some(count) => Ok(count),
            None => bail!(
                "the shop has too many loadouts to count in 128 bits; remove items or slots, or lower a slot's max"
            ),
        }
    }

    /// No loadout costs more than this.
    pub(crate) fn dearest_micros(&self) -> i128 {
        let potions = self.potion_shop.as_ref().map_or(0, |stall| {
            let prices = (0..self.potions.colors.len()).map(|color| i128::from(stall.price(color).micros()));
            prices.sum::<i128>() * i128::from(stall.stock)
        });
        self.shop.highest_sum(|item| item.cost.micros()) + potions
    }

    /// About the most bytes that a loadout's name takes.
    pub(crate) fn longest_loadout_name(&self) -> usize {
        let potions = self
            .potion_shop
            .iter()
            .flat_map(|_| &self.potions.colors)
            .map(|color| color.len() + "2x  potion | ".len());
        self.shop.highest_sum(|item| (item.name.len() + " | ".len()) as i64) as usize + potions.sum::<usize>()
    }

    /// The most decimal places that a loadout's cost can have.
    pub(crate) fn cost_places(&self) -> u32 {
        let prices = self.potion_shop.iter().flat_map(|stall| &stall.prices);
        self.shop.items().map(|item| &item.cost).chain(prices).map(|cost| cost.places()).max().unwrap_or(0)
    }
}
