//! What a game is: stats, items, slots, rules, potions and bosses. Plain data, checked when it is built.

mod axis;
mod battle;
mod battle_checks;
mod bosses;
mod builder;
mod classic;
mod counters;
mod decimal;
mod encounter;
mod enemy;
mod levels;
mod lists;
mod moves;
mod names;
mod odds;
mod party;
mod party_checks;
mod patch;
mod potions;
mod prices;
mod range;
mod roster;
mod route;
mod rule_table;
mod rules;
mod schema;
mod shop;
mod slips;
mod stats;
mod tactic;

pub use axis::Axis;
pub use battle::{BattleRules, Commands, Play};
pub use bosses::{Bosses, Grid, Variation};
pub use counters::SIDES;
pub use decimal::Decimal;
pub use enemy::{Boss, Enemy, Foe};
pub use levels::{EXP, LEVEL, Level, Levels};
pub use lists::{BETWEEN_NAMES, Entry, is_called, names_in};
pub use moves::{Aim, Interrupt, Move};
pub use odds::Odds;
pub use party::{Hero, Member, Owned, PLAYER, Party};
pub use patch::{Kind as PatchKind, Patch};
pub use potions::{PotionShop, Potions};
pub use range::{Range, Stride};
pub use roster::Roster;
pub use route::{Area, Route};
pub use rule_table::{RULES, Rule, StatedRule};
pub use rules::{Better, Role, Rules, Search, Side, names_read, parse_confidence};
pub use schema::{Binding, Schema};
pub use shop::{Item, Shop, Slot, binomial};
pub use stats::{ARMOR, DAMAGE, HP, Stat, Stats, checked_boss_hp, checked_name, checked_stat};
pub use tactic::Tactic;

use crate::error::{Result, bail, error};
use crate::limits;
use crate::words::grouped;

/// A player, a shop, the rules of a duel and the potions.
///
/// Start from [`Game::classic`] and change what differs, or read one with [`GameFile`](crate::GameFile).
///
/// ```
/// use lootsweep::{Enemy, Game, Item, Slot, Solver};
///
/// let weapon = |name, cost: u32, dice| Item::new(name, cost.into()).with_stat("weapon", dice);
/// let game = Game::classic()
///     .with_slots([Slot::new("hand", 1..=1, [weapon("Club", 1, "d4")?, weapon("Axe", 10, "d12")?])])?
///     .with_player_stat("hp", 20)?
///     .with_hit("chance(0.75) * a.weapon")?;
/// let wolf = Enemy::new("Wolf", 16)?.with_stat("weapon", "d6")?;
/// let outcome = Solver::new(&game)?.fight_enemy(&wolf)?;
/// assert_eq!(outcome.cheapest_win().unwrap().items(), ["Axe"]);
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Game {
    /// Before items, at the game's own level.
    pub(crate) player: Stats,
    pub(crate) levels: Levels,
    pub(crate) shop: Shop,
    pub(crate) rules: Rules,
    pub(crate) potions: Potions,
    pub(crate) potion_shop: Option<PotionShop>,
    /// What costs are counted in.
    pub(crate) cost_unit: String,
    pub(crate) party: Party,
    pub(crate) route: Option<Route>,
    /// The game's name on a page. It may be empty.
    pub(crate) title: String,
    /// What a page calls a row of the roster, such as `boss` or `troop`.
    pub(crate) boss_noun: String,
}

impl Game {
    /// How many loadouts the slots allow, after checking that there is one and that no cost can overflow.
    pub(crate) fn checked_loadout_count(&self) -> Result<u128> {
        self.check_exclusive()?;
        let mut count = self.shop.checked_count()?;
        let mut items: usize = self.shop.slots.iter().map(Slot::most).sum();
        if let Some(stall) = &self.potion_shop {
            stall.check(&self.potions)?;
            items += stall.stock as usize * self.potions.colors.len();
            count = count.and_then(|gear| gear.checked_mul(stall.inventory_count(&self.potions)?));
        }
        if items > limits::LOADOUT_ITEMS {
            let error = error!(
                Limit: "a loadout could hold {} items and potions, and the limit is {}; lower a slot's max or the stock of potions",
                grouped(items),
                grouped(limits::LOADOUT_ITEMS)
            );
            return Err(error.flags("--slot, --potion-stock"));
        }
        if self.dearest_micros() > i128::from(Decimal::MAX.micros()) {
            bail!(
                Limit: "the dearest loadout costs more than the limit of {}; use a larger unit of money",
                grouped(limits::AMOUNT)
            );
        }
        match count {
            Some(count) => Ok(count),
            None => bail!(
                Limit: "the shop has too many loadouts to count in 128 bits; remove items or slots, or lower a slot's max"
            ),
        }
    }

    /// Whether a rule can make a loadout illegal that the slots allow.
    pub(crate) fn has_limits(&self) -> bool {
        !self.rules.allow.is_empty() || self.shop.items().any(|item| item.group.is_some())
    }

    /// No loadout costs more than this.
    pub(crate) fn dearest_micros(&self) -> i128 {
        let potions = self.potion_shop.as_ref().map_or(0, |stall| {
            let prices = (0..self.potions.colors.len()).map(|color| i128::from(stall.price(color).micros()));
            prices.sum::<i128>() * i128::from(stall.stock)
        });
        self.shop.highest_sum(|item| item.cost.micros()) * self.party.names().count() as i128 + potions
    }

    /// About the most bytes that a loadout's name takes.
    pub(crate) fn longest_loadout_name(&self) -> usize {
        let potions = self
            .potion_shop
            .iter()
            .flat_map(|_| &self.potions.colors)
            .map(|color| color.len() + "2x  potion | ".len());
        let items = self.shop.highest_sum(|item| (item.name.len() + " | ".len()) as i64) as usize;
        items * self.party.names().count()
            + self.party.members.iter().map(|member| member.name.len() + 2).sum::<usize>()
            + potions.sum::<usize>()
    }

    /// The most decimal places that a loadout's cost can have.
    pub(crate) fn cost_places(&self) -> u32 {
        let prices = self.potion_shop.iter().flat_map(|stall| &stall.prices);
        self.shop.items().map(|item| &item.cost).chain(prices).map(|cost| cost.places()).max().unwrap_or(0)
    }
}
