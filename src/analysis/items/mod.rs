//! Each item's worth and verdict against some bosses.

mod doubts;
mod verdicts;
mod what_ifs;
mod worth;

pub use verdicts::{ItemRow, Misfit, Verdict};

use self::verdicts::WhatIfs;
use self::worth::{Worth, worths};
use super::Lineup;
use crate::combat::Basis;
use crate::error::Result;
use crate::formula::Trend;
use crate::game::{ARMOR, Better, DAMAGE, Game, HP, Item, Slot, Stat};
use crate::run::Progress;
use crate::search::{NO_WIN, Needs, SearchPlan, Solver};
use std::collections::BTreeMap;
use std::ops::Range;

pub struct ItemFindings<'a> {
    pub solver: &'a Solver,
    /// In shop order.
    pub rows: Vec<ItemRow<'a>>,
    pub bosses: u64,
    pub winnable: u64,
    pub misfit: Option<Misfit>,
    /// By row; `None` unless they were [tried out](Self::tried_out).
    pub what_ifs: Option<Vec<WhatIfs>>,
    /// Which way each stat that items change helps.
    pub(super) trends: BTreeMap<&'a str, Trend>,
}

impl<'a> ItemFindings<'a> {
    pub fn new(lineup: &Lineup<'a>, progress: &dyn Progress) -> Result<Self> {
        Self::of_part(lineup, 0..lineup.solver.game.shop.items().count(), progress)
    }

    /// With rows only for the items at these positions in the shop.
    fn of_part(lineup: &Lineup<'a>, part: Range<usize>, progress: &dyn Progress) -> Result<Self> {
        let (solver, game) = (lineup.solver, &lineup.solver.game);
        let plan = SearchPlan::new(
            solver,
            lineup.bosses,
            Needs { items: true, rows: true, ..Needs::default() },
            progress,
        )?;
        let found = worths(lineup, &plan, &part, progress)?;
        let (all, gear) = (found.since_tier(0), game.starting_gear());
        let items = game.shop.slots.iter().flat_map(|slot| slot.items.iter().map(move |item| (slot, item)));
        let row = |((slot, item), &worth): ((&'a Slot, &'a Item), &Worth)| {
            let mut on_sale = found.since_tier(solver.tier_of_item(&item.stats));
            // Those that it is `for` may be in none of the fights.
            if game.has_party() && !worth.is_tried && !item.required {
                on_sale.winnable = 0;
            }
            // What it saves is of no use in pricing an item that someone has for nothing.
            let is_owned = gear.iter().any(|owned| owned.item == item.name);
            let worth = if is_owned { Worth { saving: None, ..worth } } else { worth };
            let worth = if item.required { Worth::of(all.winnable, 0, NO_WIN) } else { worth };
            ItemRow { slot, item, worth, verdict: Verdict::of(item, worth, on_sale, all), on_sale }
        };
        let rows: Vec<_> = items.zip(&found.items).take(part.end).skip(part.start).map(row).collect();

        let digits = itertools::izip!(&solver.schema.digits, &plan.directions.helps, &plan.directions.allows);
        let mut trends: BTreeMap<_, _> = digits
            .map(|(digit, helps, allows)| {
                (digit.stat.as_str(), stated(game, &digit.stat, *helps).and(*allows))
            })
            .collect();
        // More of a classic stat counts as better, whatever the formula makes of it, but a battle may punish it.
        for stat in [DAMAGE, ARMOR, HP] {
            if !game.rules.is_battle() && (game.rules.is_classic() || trends.contains_key(stat)) {
                trends.insert(stat, Trend::Rising);
            }
        }
        let misfit = Misfit::of(&rows, &found, game.dearest_micros());
        Ok(Self {
            solver,
            rows,
            bosses: lineup.boss_count(),
            winnable: all.winnable,
            misfit,
            what_ifs: None,
            trends,
        })
    }

    /// The weakest that any row rests on.
    pub fn basis(&self) -> Basis {
        self.rows.iter().map(ItemRow::basis).fold(Basis::Exact, Basis::weaker)
    }

    /// The items of its slot that are no worse in any way, and differ in some; none unless they can fill the slot.
    /// It is worked out when asked, because all of them together are quadratic in the slot.
    pub fn dominators(&self, ItemRow { slot, item, .. }: &ItemRow<'a>) -> Vec<&'a Item> {
        // What the game leaves out of an item may make it the better one.
        if !item.left_out.is_empty() || !item.is_for_sale {
            return Vec::new();
        }
        let game = &self.solver.game;
        let dominates = |other: &&Item| {
            let suits_all = || {
                (0..=game.shared_owner()).all(|owner| game.suits(owner, other) || !game.suits(owner, item))
            };
            if !other.is_for_sale || !suits_all() {
                return false;
            }
            if other.cost > item.cost || (other.group.is_some() && other.group != item.group) {
                return false;
            }
            let mut differs = other.cost != item.cost;
            for (stat, trend) in &self.trends {
                let (theirs, ours) = (other.stats.get(stat), item.stats.get(stat));
                differs |= theirs != ours && *trend != Trend::Flat;
                let is_no_worse = match trend {
                    Trend::Flat => true,
                    Trend::Rising => covers(theirs, ours),
                    Trend::Falling => covers(ours, theirs),
                    Trend::Unknown => theirs == ours,
                };
                if !is_no_worse {
                    return false;
                }
            }
            differs && self.solver.is_on_sale_as_soon(&other.stats, &item.stats)
        };
        let better: Vec<_> = slot.items.iter().filter(dominates).collect();
        let fills =
            better.len() >= slot.max || (slot.repeat && better.iter().any(|other| other.group.is_none()));
        if fills { better } else { Vec::new() }
    }
}

/// A full search has no use for `better`, but dominance has.
fn stated(game: &Game, stat: &str, proved: Trend) -> Trend {
    match game.rules.better.get(stat).filter(|_| proved == Trend::Unknown) {
        Some(Better::More) => Trend::Rising,
        Some(Better::Less) => Trend::Falling,
        None => proved,
    }
}

/// Whether the first has no lower a number, and a die at least as large for each of the second's.
fn covers(more: &Stat, less: &Stat) -> bool {
    let at_least = |stat: &Stat, sides| {
        stat.dice.iter().filter(|dice| dice.sides >= sides).map(|dice| u64::from(dice.count)).sum::<u64>()
    };
    more.number >= less.number
        && less.dice.iter().all(|dice| at_least(more, dice.sides) >= at_least(less, dice.sides))
}
