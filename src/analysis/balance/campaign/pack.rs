//! What the party carries from one boss to the next.

use crate::analysis::balance::opponent::{Buy, Opponent};
use crate::error::Result;
use crate::game::{Decimal, Game, Item, Owned};
use crate::search::{Catalog, Loadout};
use itertools::Itertools;

pub struct Pack<'a> {
    game: &'a Game,
    resale: Decimal,
    /// What was bought and is still held, by owner and position. The starting gear is never sold, so is not here.
    held: Vec<(usize, usize)>,
    /// What is left of the loadout that the last boss was fought in.
    last: Option<Loadout>,
}

impl<'a> Pack<'a> {
    pub fn new(game: &'a Game, resale: Decimal) -> Self {
        Self { game, resale, held: Vec::new(), last: None }
    }

    fn item(&self, position: usize) -> &'a Item {
        self.game.shop.items().nth(position).expect("it is in the shop")
    }

    /// In millionths.
    fn resale_of(&self, position: usize) -> i64 {
        let micros = i128::from(self.item(position).cost.micros()) * i128::from(self.resale.micros());
        (micros / i128::from(Decimal::ONE.micros())) as i64
    }

    /// What the last boss was fought in, less what was used up, with any starting gear that there is room for.
    pub fn worn(&self, opponent: &Opponent) -> Result<Loadout> {
        let gear = Catalog::new(self.game).starting_gear();
        let Some(last) = &self.last else { return Ok(gear) };
        let mut worn = last.clone();
        for copy in gear.copies().filter(|copy| !last.copies().contains(copy)) {
            let more = worn.with_copies(worn.copies().chain([copy]), self.game);
            if !self.game.shop.slot_at(copy.1).repeat && opponent.is_legal(&more)? {
                worn = more;
            }
        }
        Ok(worn)
    }

    /// What selling it all would bring.
    pub fn worth(&self) -> Decimal {
        Decimal::from_micros(self.held.iter().map(|&(_, position)| self.resale_of(position)).sum())
    }

    /// The game in which keeping an item costs what selling it would bring.
    pub fn shop(&self) -> Game {
        let mut game = self.game.clone();
        game.party.owned.extend(self.held.iter().map(|&(owner, position)| Owned {
            owner,
            item: self.item(position).name.clone(),
            price: Decimal::from_micros(self.resale_of(position)),
        }));
        game
    }

    /// Takes a loadout of [`Self::shop`] through a boss's fight. Returns what it costs, less what is sold.
    pub fn trade(&mut self, buy: &Buy) -> Decimal {
        let (gear, mut cost) = (self.game.starting_gear(), buy.cost.micros() - self.worth().micros());
        let is_gear = |owner, position| {
            gear.iter().any(|own| own.owner == owner && own.item == self.item(position).name)
        };
        let lasting = buy.loadout.copies().filter(|&(_, position)| !self.game.shop.slot_at(position).repeat);
        let kept = lasting.clone().filter(|&(owner, position)| !is_gear(owner, position)).collect_vec();
        // What one member gives up and another takes is handed over, not sold and bought back.
        let mut given_up: Vec<_> =
            self.held.iter().filter(|copy| !kept.contains(copy)).map(|&(_, position)| position).collect();
        for &(_, position) in kept.iter().filter(|copy| !self.held.contains(copy)) {
            if let Some(place) = given_up.iter().position(|&own| own == position) {
                given_up.swap_remove(place);
                cost -= self.item(position).cost.micros() - self.resale_of(position);
            }
        }
        (self.held, self.last) = (kept, Some(Loadout::default().with_copies(lasting, self.game)));
        Decimal::from_micros(cost)
    }
}
