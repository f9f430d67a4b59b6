//! What is said of one item.

use super::worth::{Worth, Worths};
use crate::game::{Decimal, Item, Slot};

/// Bosses are too weak to judge by if no cheapest win costs even this share of the dearest loadout, and most items are dead.
const TRIFLING_SHARE: i128 = 50;

#[derive(Debug, Clone)]
pub struct ItemRow<'a> {
    pub slot: &'a Slot,
    pub item: &'a Item,
    pub worth: Worth,
    pub verdict: Verdict,
}

impl ItemRow<'_> {
    pub fn break_even_cost(&self) -> Option<Decimal> {
        self.worth.saving.map(|saving| Decimal::from_micros(self.item.cost.micros() + saving))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Dead,
    Viable,
    MustHave,
}

impl Verdict {
    pub(super) fn of(worth: Worth, winnable: u64) -> Self {
        match worth {
            Worth { best_for: 0, .. } => Self::Dead,
            Worth { needed_for, .. } if 2 * needed_for > winnable => Self::MustHave,
            _ => Self::Viable,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Viable => "viable",
            Self::MustHave => "must-have",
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
        let dead = rows.iter().filter(|row| row.verdict == Verdict::Dead).count();
        let is_trifling =
            i128::from(found.highest_win) * TRIFLING_SHARE < dearest_micros && 4 * dead > 3 * rows.len();
        match found.winnable {
            _ if found.unanswered > 0 => None,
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
    /// In the shop.
    pub position: usize,
    /// Whether no other boss calls for it.
    pub loses_every_use: bool,
}
