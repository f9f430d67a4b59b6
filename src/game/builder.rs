//! Making a game in code, one change at a time.

use super::{
    Better, Commands, Decimal, Game, Move, Odds, Play, PotionShop, Potions, Search, Shop, Slot, Stats,
};
use super::{checked_name, checked_stat};
use crate::error::{Error, Result, bail};
use crate::formula::{Formula, Purpose};
use crate::limits;
use crate::words::{grouped, quoted, suggestion};
use itertools::Itertools;
use std::fmt::Display;

impl Game {
    /// The same game with other base stats for the player.
    ///
    /// ```
    /// # use lootsweep::{Boss, Game, Solver};
    /// let solver = Solver::new(&Game::classic().with_player(50, 2, 1)?)?;
    /// assert_eq!(solver.fight(Boss::new(100, 8, 2)?)?.wins(), Some(456));
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn with_player(mut self, hp: i64, damage: i64, armor: i64) -> Result<Self> {
        let stats = Stats::classic(checked_stat(hp)?, checked_stat(damage)?, checked_stat(armor)?);
        stats.iter().try_for_each(|(name, value)| self.set_player_stat(name, value.clone()))?;
        Ok(self)
    }

    /// The same game with one base stat of the player, whose value is anything that a [`Stat`](crate::Stat) can be read from.
    pub fn with_player_stat(mut self, name: &str, value: impl Display) -> Result<Self> {
        let mut stats = Stats::default();
        stats.set_written(name, &value.to_string())?;
        stats.iter().try_for_each(|(name, value)| self.set_player_stat(name, value.clone()))?;
        Ok(self)
    }

    /// The same game with another shop. Every item needs a name of its own, and a cost of 0 or more.
    pub fn with_slots(mut self, slots: impl IntoIterator<Item = Slot>) -> Result<Self> {
        self.shop = Shop::of(slots.into_iter().collect());
        if self.shop.slots.len() > limits::SLOTS || self.shop.items().count() > limits::SHOP_ITEMS {
            let (items, slots) = (grouped(limits::SHOP_ITEMS), grouped(limits::SLOTS));
            bail!(Limit: "the shop is past the limit of {items} items or {slots} slots; remove some");
        }
        if let Some(item) = self.shop.items().duplicates_by(|item| &item.name).next() {
            bail!("the name {} is repeated; give each item its own", quoted(&item.name));
        }
        if let Some(item) = self.shop.items().find(|item| item.cost < Decimal::default()) {
            bail!("{} has a negative cost; costs are 0 or more", quoted(&item.name));
        }
        Ok(self)
    }

    /// The same game without an item or, if no item has that name, one of the player's moves.
    pub fn banning(mut self, item: &str) -> Result<Self> {
        let name = match self.shop.spelling_of(item) {
            Ok(name) => name,
            Err(error) => return self.ban_move(item, error).map(|()| self),
        };
        for slot in &mut self.shop.slots {
            if slot.items.iter().any(|item| item.required && item.name == name) {
                let (item, slot) = (quoted(&name), quoted(&slot.name));
                bail!("no loadout is legal: {item} in slot {slot} is both required and banned; choose one");
            }
            slot.items.retain(|item| item.name != name);
        }
        let of_members = self.party.members.iter_mut().filter_map(|member| member.gear.as_mut());
        for gear in of_members.chain([&mut self.party.gear]) {
            gear.retain(|owned| !super::is_called(&name, owned));
        }
        Ok(self)
    }

    /// `no_item` is the error from looking for an item of that name.
    pub(crate) fn ban_move(&mut self, name: &str, no_item: Error) -> Result<()> {
        if self.rules.battle.ban(name) {
            return Ok(());
        }
        if self.rules.battle.moves.is_empty() {
            return Err(no_item);
        }
        let moves = self.rules.battle.moves.iter().map(|own| own.name.as_str());
        let known = moves.chain(self.shop.items().map(|item| item.name.as_str()));
        bail!("the game has no item or move {}; {}", quoted(name), suggestion(name, known))
    }

    /// The same game with an item in every loadout.
    pub fn requiring(mut self, item: &str) -> Result<Self> {
        let name = self.shop.spelling_of(item)?;
        for item in self.shop.slots.iter_mut().flat_map(|slot| &mut slot.items) {
            item.required |= item.name == name;
        }
        Ok(self)
    }

    fn with_rule(mut self, key: &str, text: &str) -> Result<Self> {
        self.rules.set(key, text)?;
        Ok(self)
    }

    /// The same game with another hit formula, such as `"max(1, 2 * damage - armor)"`.
    ///
    /// The boss uses it too, unless the game gives the boss its own.
    ///
    /// ```
    /// # use lootsweep::{Boss, Game, Solver};
    /// let solver = Solver::new(&Game::classic().with_hit("max(1, 2 * damage - armor)")?)?;
    /// assert_eq!(solver.fight(Boss::new(100, 8, 2)?)?.wins(), Some(455));
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn with_hit(self, formula: &str) -> Result<Self> {
        self.with_rule("hit", formula)
    }

    /// The same game with a hit formula for the boss alone.
    pub fn with_boss_hit(self, formula: &str) -> Result<Self> {
        self.with_rule("boss_hit", formula)
    }

    /// The same game with a formula for each side's hits in one turn.
    pub fn with_strikes(self, formula: &str) -> Result<Self> {
        self.with_rule("strikes", formula)
    }

    /// The same game with a formula for the time between each side's turns.
    pub fn with_delay(self, formula: &str) -> Result<Self> {
        self.with_rule("delay", formula)
    }

    /// The same game with `"player"`, `"boss"` or a formula that is true when the player goes first.
    pub fn with_first(self, formula: &str) -> Result<Self> {
        self.with_rule("first", formula)
    }

    /// The same game with one more move for the player, who then has only the moves given.
    pub fn with_move(mut self, new: Move) -> Result<Self> {
        self.rules.battle.add_move(new)?;
        Ok(self)
    }

    /// The same game with one more move for the boss, which takes its first open one.
    pub fn with_boss_move(mut self, new: Move) -> Result<Self> {
        self.rules.battle.add_boss_move(new)?;
        Ok(self)
    }

    /// The same game with an effect that runs when a foe comes to the front, with the player as `a`.
    pub fn with_on_start(self, effect: &str) -> Result<Self> {
        self.with_rule("on_start", effect)
    }

    /// The same game with an effect that opens each side's turn, such as `"a.hp -= a.poison"`.
    pub fn with_each_turn(self, effect: &str) -> Result<Self> {
        self.with_rule("each_turn", effect)
    }

    /// The same game with a formula that must be true for a side to make a move, such as `"not a.stunned"`.
    pub fn with_can_act(self, formula: &str) -> Result<Self> {
        self.with_rule("can_act", formula)
    }

    /// The same game with an effect that runs for each fighter as it enters, such as `"a.init = d20"`.
    pub fn with_on_join(self, effect: &str) -> Result<Self> {
        self.with_rule("on_join", effect)
    }

    /// The same game with an effect that runs for each who stands at the end of a round.
    pub fn with_each_round(self, effect: &str) -> Result<Self> {
        self.with_rule("each_round", effect)
    }

    /// The same game with an effect that runs for a fighter after each of its moves, and after a turn with none.
    pub fn with_after_move(self, effect: &str) -> Result<Self> {
        self.with_rule("after_move", effect)
    }

    /// The same game with an effect that runs for each member between the fights of a route.
    pub fn with_after_fight(self, effect: &str) -> Result<Self> {
        self.with_rule("after_fight", effect)
    }

    /// The same game with a formula over `a` by which each round is ordered, the highest first.
    pub fn with_initiative(self, formula: &str) -> Result<Self> {
        self.with_rule("initiative", formula)
    }

    /// The same game with a formula for how often `a` draws `b` as its target.
    pub fn with_aggro(self, formula: &str) -> Result<Self> {
        self.with_rule("aggro", formula)
    }

    /// The same game with moves picked at another time.
    #[must_use]
    pub fn with_commands(mut self, commands: Commands) -> Self {
        self.rules.battle.commands = commands;
        self
    }

    /// The same game with its odds found in another way.
    #[must_use]
    pub fn with_odds(mut self, odds: Odds) -> Self {
        self.rules.odds = odds;
        self
    }

    /// The same game with each boss's share of work multiplied by this.
    pub fn with_effort(self, effort: impl Display) -> Result<Self> {
        self.with_rule("effort", &effort.to_string())
    }

    /// The same game with simulated chances measured to within this, such as `0.005` or `"2%"`.
    pub fn with_margin(self, margin: impl Display) -> Result<Self> {
        self.with_rule("margin", &margin.to_string())
    }

    /// The same game with other luck in its simulated fights.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.rules.seed = seed;
        self
    }

    /// The same game with another way for the player to pick moves.
    #[must_use]
    pub fn with_play(mut self, play: Play) -> Self {
        self.rules.battle.play = play;
        self
    }

    /// The same game with the chance that counts as a win, such as `0.9` or `"90%"`.
    pub fn with_confidence(self, confidence: impl Display) -> Result<Self> {
        self.with_rule("confidence", &confidence.to_string())
    }

    /// The same game with one more rule that every loadout must meet, such as `"hands <= 2"`.
    pub fn with_allow(mut self, formula: &str) -> Result<Self> {
        self.rules.allow.push(Formula::parse(formula, Purpose::Allow)?);
        Ok(self)
    }

    /// The same game with items on sale only for bosses that have at least as much of this stat.
    pub fn with_stage(self, stat: &str) -> Result<Self> {
        self.with_rule("stage", stat)
    }

    /// The same game with a budget for each boss: a number, or a formula such as `"200 * b.level"`.
    pub fn with_budget(self, formula: &str) -> Result<Self> {
        self.with_rule("budget", formula)
    }

    /// The same game, searched in another way.
    #[must_use]
    pub fn with_search(mut self, search: Search) -> Self {
        self.rules.search = search;
        self
    }

    /// The same game with a stat's direction stated, for when the formulas do not show it.
    pub fn with_better(mut self, stat: &str, better: Better) -> Result<Self> {
        self.rules.better.insert(checked_name(stat)?, better);
        Ok(self)
    }

    /// The same game with up to `stock` potions of each colour for sale, at one price or one for each colour.
    pub fn with_potions_for_sale(mut self, potions: Potions, prices: &[Decimal], stock: u32) -> Result<Self> {
        let stall = PotionShop { prices: prices.into(), stock };
        stall.check(&potions)?;
        if prices.iter().any(|price| *price < Decimal::default()) {
            bail!("a potion has a negative price; prices are 0 or more");
        }
        (self.potions, self.potion_shop) = (potions, Some(stall));
        Ok(self)
    }
}
