//! Verdicts on items, and the reasons to doubt them.

use super::worth::{Worth, Worths};
use super::{ItemFindings, ItemRow};
use crate::game::{Decimal, Game, HP, Item, Side, names_read};
use crate::words::{counted, listed};
use itertools::Itertools;
use std::collections::BTreeSet;

const MOST_NAMES: usize = 8;
/// Bosses are too weak to judge by if no cheapest win costs even this share of the dearest loadout, and most items are dead.
const TRIFLING_SHARE: i128 = 50;
/// Words in the names of numeric columns that are not something an item is bought for.
const BOOKKEEPING: &str = "id index no number sell sale value price cost buy game version tier rank rarity level lvl chapter stage act weight hands handed icon";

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
            0 => Some(Self::TooStrong),
            _ => is_trifling.then_some(Self::TooWeak(Decimal::from_micros(found.highest_win))),
        }
    }
}

/// What an item offers that no formula reads.
fn unread<'a>(item: &'a Item, read: &BTreeSet<&str>) -> Vec<&'a str> {
    if !item.left_out.is_empty() {
        return vec![&item.left_out];
    }
    let is_bookkeeping = |name: &str| name.split('_').any(|word| BOOKKEEPING.split(' ').contains(&word));
    let offered =
        item.stats.iter().filter(|(_, value)| value.has_dice() || value.number() > Decimal::default());
    offered.map(|(name, _)| name).filter(|name| !read.contains(name) && !is_bookkeeping(name)).collect()
}

fn rival<'a>(game: &'a Game, row: &ItemRow<'a>) -> Option<&'a Item> {
    let in_slot = row.slot.items.iter().find(|other| other.required);
    in_slot.or_else(|| {
        game.shop
            .items()
            .find(|other| other.required && row.item.group.is_some() && other.group == row.item.group)
    })
}

impl<'a> ItemFindings<'a> {
    /// For each row, why its verdict or its break-even cost may mislead; empty if nothing is known.
    pub fn doubts(&self) -> Vec<String> {
        let doubts = [self.rivals(), self.unread_stats(), self.only_ways()];
        let phrases = ["a rival is required: ", "no formula reads: ", "its break-even cost leaves out "];
        let of_row = |row: usize| {
            doubts
                .iter()
                .zip(phrases)
                .filter_map(|(doubt, phrase)| Some(format!("{phrase}{}", doubt[row].as_ref()?)))
                .join("; ")
        };
        (0..self.rows.len()).map(of_row).collect()
    }

    /// Sentences about the verdicts that may mislead.
    pub fn caveats(&self) -> Vec<String> {
        let unit = &self.solver.game.cost_unit;
        match self.misfit {
            Some(Misfit::TooStrong) => {
                return vec![format!(
                    "The bosses do not fit this shop: nothing beats {}, so the verdicts say nothing. Give weaker bosses.",
                    if self.bosses == 1 { "the one boss" } else { "any of them" }
                )];
            }
            Some(Misfit::TooWeak(cost)) => {
                return vec![format!(
                    "The bosses do not fit this shop: no win needs more than {cost} {unit}, so most items only look dead. Give stronger bosses, as a roster or as ranges."
                )];
            }
            None => {}
        }
        let sentence = |opening: &str, doubts: Vec<Option<String>>| {
            let cases = self
                .rows
                .iter()
                .zip(doubts)
                .filter_map(|(row, doubt)| Some(format!("{} ({})", row.item.name, doubt?)));
            Some(listed(cases, MOST_NAMES))
                .filter(|cases| !cases.is_empty())
                .map(|cases| format!("{opening}: {cases}."))
        };
        let sentences = [
            sentence("May be dead only because a rival is required", self.rivals()),
            sentence("May be dead only because no formula reads what it is sold for", self.unread_stats()),
            sentence(
                "The break-even cost is no advice where the item is the only way to win, since it leaves those bosses out",
                self.only_ways(),
            ),
        ];
        sentences.into_iter().flatten().collect()
    }

    fn of_dead(&self, doubt: impl Fn(&ItemRow<'a>) -> Option<String>) -> Vec<Option<String>> {
        self.rows.iter().map(|row| (row.verdict == Verdict::Dead).then(|| doubt(row)).flatten()).collect()
    }

    fn rivals(&self) -> Vec<Option<String>> {
        let is_any_required = self.rows.iter().any(|row| row.item.required);
        self.of_dead(|row| {
            is_any_required.then(|| rival(&self.solver.game, row)).flatten().map(|rival| rival.name.clone())
        })
    }

    fn unread_stats(&self) -> Vec<Option<String>> {
        let rules = &self.solver.game.rules;
        let mut read = names_read(rules.roles(), Side::Player);
        read.extend(rules.stage.as_deref().into_iter().chain([HP]));
        self.of_dead(|row| Some(listed(unread(row.item, &read), 4)).filter(|stats| !stats.is_empty()))
    }

    fn only_ways(&self) -> Vec<Option<String>> {
        let doubt = |row: &ItemRow| {
            (row.worth.only_way_for > 0 && row.worth.saving.is_some())
                .then(|| counted(row.worth.only_way_for, "boss"))
        };
        self.rows.iter().map(doubt).collect()
    }
}
