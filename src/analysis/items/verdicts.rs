//! What is said of one item.

use super::worth::{Reached, Worth, Worths};
use crate::combat::Basis;
use crate::game::{Decimal, Item, Slot};

/// Bosses are too weak to judge by if no cheapest win costs even this share of the dearest loadout, and most items are dead.
const TRIFLING_SHARE: i128 = 50;

#[derive(Debug, Clone)]
pub struct ItemRow<'a> {
    pub slot: &'a Slot,
    pub item: &'a Item,
    pub worth: Worth,
    pub verdict: Verdict,
    /// The bosses for which it is on sale.
    pub(super) on_sale: Reached,
}

impl ItemRow<'_> {
    pub fn basis(&self) -> Basis {
        self.worth.basis.weaker(self.on_sale.basis)
    }

    pub fn break_even_cost(&self) -> Option<Decimal> {
        self.worth.saving.map(|saving| Decimal::from_micros(self.item.cost.micros() + saving))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Dead,
    Viable,
    MustHave,
    /// It could not be judged.
    Unknown,
}

impl Verdict {
    /// `on_sale` are the bosses for which the item is on sale, and `all` are all.
    pub(super) fn of(item: &Item, worth: Worth, on_sale: Reached, all: Reached) -> Self {
        let is_wholly_judged =
            worth.unjudged_for + on_sale.open + on_sale.partial == 0 && item.left_out.is_empty();
        match worth {
            Worth { best_for: 0, .. } if item.is_for_sale && on_sale.winnable > 0 && is_wholly_judged => {
                Self::Dead
            }
            Worth { surely_best_for: 0, .. } => Self::Unknown,
            Worth { needed_for, .. } if 2 * needed_for > all.winnable + all.open => Self::MustHave,
            _ => Self::Viable,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Viable => "viable",
            Self::MustHave => "must-have",
            Self::Unknown => "unknown",
        }
    }
}

/// Why some bosses say nothing about a shop.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Misfit {
    TooStrong,
    /// With the dearest of the cheapest wins.
    TooWeak(Decimal),
}

impl Misfit {
    pub(super) fn of(rows: &[ItemRow], found: &Worths, dearest_micros: i128) -> Option<Self> {
        let dead = rows.iter().filter(|row| row.worth.best_for == 0).count();
        let is_trifling = i128::from(found.highest_win) * TRIFLING_SHARE < dearest_micros
            && 4 * dead > 3 * found.items.len();
        let all = found.since_tier(0);
        match all.winnable {
            _ if all.open > 0 || rows.iter().any(|row| row.worth.unjudged_for > 0) => None,
            0 => Some(Self::TooStrong),
            _ => is_trifling.then_some(Self::TooWeak(Decimal::from_micros(found.highest_win))),
        }
    }
}

/// What the trials showed of one item.
#[derive(Debug, Clone, Default)]
pub struct WhatIfs {
    /// If it is dead: what leaves a cheapest win once it costs just under its break-even cost.
    pub displaces: Vec<Displaced>,
    /// Above this price, some boss that is affordable now is not.
    pub max_affordable_cost: Option<Decimal>,
    /// How many those are at its break-even cost.
    pub priced_out: u64,
    /// If it is dead: the bosses against which it is in the best build that the budget buys.
    pub best_buy_for: Vec<String>,
    /// If it is dead: the nearby confidences at which it is not.
    pub alive_at: Vec<Decimal>,
}

#[derive(Debug, Clone)]
pub struct Displaced {
    pub name: String,
    /// Whether no other boss calls for it.
    pub loses_every_use: bool,
}
