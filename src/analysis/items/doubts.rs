//! The reasons to doubt the verdicts on items.

use super::verdicts::{Displaced, Misfit, Verdict, WhatIfs};
use super::{ItemFindings, ItemRow};
use crate::error::{Message, flag};
use crate::formula::Trend;
use crate::game::{Decimal, Game, HP, Item, Side, names_read};
use crate::words::{counted, grouped, listed, one_of};
use itertools::Itertools;
use std::collections::BTreeSet;

const MOST_NAMES: usize = 8;
/// Words in the names of numeric columns that are not something an item is bought for.
const BOOKKEEPING: &str = "id index no number sell sale value price cost buy game version tier rank rarity level lvl chapter stage act weight hands handed icon";

/// What an item offers that no formula reads.
fn unread<'a>(item: &'a Item, read: &BTreeSet<&str>) -> Vec<&'a str> {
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

/// One reason why rows may mislead.
struct Doubt {
    /// It goes before one row's case, in the `doubt` column.
    phrase: &'static str,
    /// It goes before all the rows' cases, in a note.
    opening: &'static str,
    /// By row.
    cases: Vec<Option<String>>,
}

impl<'a> ItemFindings<'a> {
    fn all_doubts(&self) -> [Doubt; 11] {
        let bosses = |count| (count > 0).then(|| counted(count, "boss"));
        [
            Doubt {
                phrase: "not judged against ",
                opening: "Not judged, since some bosses were not searched exactly",
                cases: self
                    .of_verdict(Verdict::Unknown, |row| bosses(row.worth.unjudged_for + row.on_sale.open)),
            },
            Doubt {
                phrase: "on sale for ",
                opening: "Not judged, since it is not on sale where it could matter",
                cases: self.of_verdict(Verdict::Unknown, |row| {
                    (!row.item.is_for_sale || row.on_sale.winnable + row.on_sale.open == 0)
                        .then(|| if row.item.is_for_sale { "no winnable boss" } else { "nobody" }.into())
                }),
            },
            Doubt {
                phrase: "the game leaves out: ",
                opening: "The game leaves out part of what an item does",
                cases: self
                    .rows
                    .iter()
                    .map(|row| Some(row.item.left_out.clone()).filter(|part| !part.is_empty()))
                    .collect(),
            },
            Doubt {
                phrase: "the game leaves out part of ",
                opening: "Not judged, since the game leaves out part of some fights",
                cases: self.of_verdict(Verdict::Unknown, |row| bosses(row.on_sale.partial)),
            },
            Doubt {
                phrase: "a rival is required: ",
                opening: "May be dead only because a rival is required",
                cases: self.rivals(),
            },
            Doubt {
                phrase: "no formula reads: ",
                opening: "May be dead only because no formula reads what it is sold for",
                cases: self.unread_stats(),
            },
            Doubt {
                phrase: "its break-even cost leaves out ",
                opening: "The break-even cost is no advice where the item is the only way to win, since it leaves those bosses out",
                cases: self.only_ways(),
            },
            Doubt {
                phrase: "in the best affordable build against ",
                opening: "Dead, but in the best affordable build against a boss",
                cases: self.of_what_ifs(|found| {
                    Some(listed(&found.best_buy_for, 3)).filter(|names| !names.is_empty())
                }),
            },
            Doubt {
                phrase: "not dead at a confidence of ",
                opening: "Dead, but not at a slightly different confidence",
                cases: self.of_what_ifs(|found| {
                    (!found.alive_at.is_empty())
                        .then(|| one_of(found.alive_at.iter().map(|chance| chance.percentage())))
                }),
            },
            Doubt {
                phrase: "under its break-even cost it displaces ",
                opening: "Just under its break-even cost, an item takes the place of others",
                cases: self.of_what_ifs(|found| self.displaced_in_words(found)),
            },
            Doubt {
                phrase: "its break-even cost makes ",
                opening: "The break-even cost is more than the budget can bear",
                cases: self.of_what_ifs(|found| {
                    let ceiling = found.max_affordable_cost?;
                    Some(format!(
                        "{} unaffordable, so charge {} at most",
                        bosses(found.priced_out)?,
                        grouped(ceiling)
                    ))
                }),
            },
        ]
    }

    /// For each row, why its verdict or its break-even cost may mislead; empty if nothing is known.
    pub fn doubts(&self) -> Vec<String> {
        let doubts = self.all_doubts();
        let of_row = |row: usize| {
            doubts
                .iter()
                .filter_map(|doubt| Some(format!("{}{}", doubt.phrase, doubt.cases[row].as_ref()?)))
                .join("; ")
        };
        (0..self.rows.len()).map(of_row).collect()
    }

    /// Sentences about the verdicts that may mislead.
    pub fn caveats(&self) -> Vec<String> {
        if let Some(misfit) = self.misfit_in_words() {
            return vec![misfit];
        }
        let sentence = |Doubt { opening, cases, .. }| {
            let cases = self
                .rows
                .iter()
                .zip(cases)
                .filter_map(|(row, case)| Some(format!("{} ({})", row.item.name, case?)));
            Some(listed(cases, MOST_NAMES))
                .filter(|cases| !cases.is_empty())
                .map(|cases| format!("{opening}: {cases}."))
        };
        self.all_doubts().into_iter().filter_map(sentence).collect()
    }

    pub fn misfit_in_words(&self) -> Option<String> {
        Some(match self.misfit? {
            Misfit::TooStrong => format!(
                "The bosses do not fit this shop: nothing beats {}, so the verdicts say nothing. Give weaker bosses.",
                if self.bosses == 1 { "the one boss" } else { "any of them" }
            ),
            Misfit::TooWeak(cost) if self.winnable < self.bosses => format!(
                "The bosses do not fit this shop: nothing beats {}, and no win against the rest needs more than {cost} {}, so most items only look dead. Give bosses between the two, or tune these.",
                counted(self.bosses - self.winnable, "boss"),
                self.solver.game.cost_unit
            ),
            Misfit::TooWeak(cost) => format!(
                "The bosses do not fit this shop: no win needs more than {cost} {}, so most items only look dead. Give stronger bosses, as a roster or as ranges.",
                self.solver.game.cost_unit
            ),
        })
    }

    /// A sentence about the stats that have no known direction, if there are any.
    pub fn unjudged_dominance(&self) -> Option<Message> {
        let unknown =
            self.trends.iter().filter(|(_, trend)| **trend == Trend::Unknown).map(|(stat, _)| *stat);
        let (stats, limited) =
            (unknown.collect_vec(), names_read(self.solver.game.rules.limits(), Side::Player));
        let statable =
            stats.iter().filter(|stat| !limited.contains(*stat)).map(|stat| format!("{stat}=more")).join(",");
        let remedy = match statable.is_empty() {
            true => Message::default(),
            false => {
                Message::from(" If more never hurts, state it with `better` (")
                    + flag("better", statable)
                    + ")."
            }
        };
        (!stats.is_empty()).then(|| {
            let stats = one_of(&stats);
            Message::from(format!("Dominance was not judged between items that differ in {stats}, since the rules do not show whether more is better.")) + remedy
        })
    }

    fn of_what_ifs(&self, case: impl Fn(&WhatIfs) -> Option<String>) -> Vec<Option<String>> {
        (0..self.rows.len()).map(|row| case(&self.what_ifs.as_ref()?[row])).collect()
    }

    /// Those that would lose their only use come first.
    fn displaced_in_words(&self, found: &WhatIfs) -> Option<String> {
        let in_words = |displaced: &Displaced| {
            let only_use = if displaced.loses_every_use { " from its only use" } else { "" };
            format!("{}{only_use}", displaced.name)
        };
        let displaced = found.displaces.iter().sorted_by_key(|displaced| !displaced.loses_every_use);
        Some(listed(displaced.map(in_words), 3)).filter(|names| !names.is_empty())
    }

    fn of_verdict(
        &self,
        verdict: Verdict,
        doubt: impl Fn(&ItemRow<'a>) -> Option<String>,
    ) -> Vec<Option<String>> {
        self.rows.iter().map(|row| (row.verdict == verdict).then(|| doubt(row)).flatten()).collect()
    }

    fn rivals(&self) -> Vec<Option<String>> {
        let is_any_required = self.rows.iter().any(|row| row.item.required);
        self.of_verdict(Verdict::Dead, |row| {
            is_any_required.then(|| rival(&self.solver.game, row)).flatten().map(|rival| rival.name.clone())
        })
    }

    fn unread_stats(&self) -> Vec<Option<String>> {
        let rules = &self.solver.game.rules;
        let mut read = names_read(rules.roles(), Side::Player);
        read.extend(rules.stage.as_deref().into_iter().chain([HP]));
        self.of_verdict(Verdict::Dead, |row| {
            Some(listed(unread(row.item, &read), 4)).filter(|stats| !stats.is_empty())
        })
    }

    fn only_ways(&self) -> Vec<Option<String>> {
        let doubt = |row: &ItemRow| {
            (row.worth.only_way_for > 0 && row.worth.saving.is_some())
                .then(|| counted(row.worth.only_way_for, "boss"))
        };
        self.rows.iter().map(doubt).collect()
    }
}
