//! The potions for sale, folded into one class for each percentage that they can deal.
//!
//! Inventories of one shape deal the same damage, so only shapes are listed. A shape is cheapest with
//! its largest counts on the cheapest colours, and dearest the other way round.

use super::tally::Tally;
use crate::combat::Opening;
use crate::error::{Result, bail};
use crate::game::{Decimal, Game, PotionShop, binomial};
use crate::limits;
use crate::potion::{Inventories, Lattice, Scores, Shapes};
use crate::search::Pick;
use crate::words::grouped;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub struct Stock {
    /// From the weakest opening to the strongest. A member's node is an index into `inventories`.
    pub classes: Vec<(Opening, Tally)>,
    /// Ascending, so that a higher node has more of an earlier colour, as the tie rule prefers.
    inventories: Vec<Inventory>,
}

type Inventory = (Vec<u32>, Opening);

impl Stock {
    /// The game must have passed its checks.
    pub fn fold(game: &Game) -> Result<Self> {
        let Some(stall) = &game.potion_shop else {
            let classes = vec![(Opening::NONE, Tally::single(0, 0, 0))];
            return Ok(Self { classes, inventories: vec![(Vec::new(), Opening::NONE)] });
        };
        let colors = game.potions.colors.len();
        let percent_of = percentages(game, stall)?;

        let price = |color: usize| stall.price(color).micros();
        let cost = |counts: &[u32]| {
            counts.iter().enumerate().map(|(color, &count)| price(color) * i64::from(count)).sum::<i64>()
        };
        let orders =
            [1, -1].map(|sign| (0..colors).sorted_by_key(|&color| sign * price(color)).collect_vec());
        let mut inventories = Vec::new();
        let mut found = Vec::new();
        for shape in (0..=stall.stock).rev().combinations_with_replacement(colors) {
            let percent = percent_of(&shape);
            found.push((percent.min(100.into()), arrangements(&shape)));
            for order in &orders {
                let mut counts = vec![0; colors];
                order.iter().zip(&shape).for_each(|(&color, &count)| counts[color] = count);
                inventories.push((counts, Opening::of_percent(percent)));
            }
        }

        let ascending = (0..inventories.len()).sorted_by_key(|&index| &inventories[index].0).collect_vec();
        let mut classes = BTreeMap::new();
        for (&index, node) in ascending.iter().zip(0..) {
            let ((percent, count), counts) = (found[index / 2], &inventories[index].0);
            // Each shape comes twice, cheapest then dearest, and counts once.
            let count = if index % 2 == 0 { count } else { 0 };
            let tally = Tally { count, ..Tally::single(cost(counts), counts.iter().sum(), node) };
            classes.entry(percent).or_insert(Tally::NONE).merge(&tally);
        }
        Ok(Self {
            classes: classes
                .into_iter()
                .map(|(percent, tally)| (Opening::of_percent(percent), tally))
                .collect(),
            inventories: ascending
                .into_iter()
                .map(|index| (std::mem::take(&mut inventories[index].0), inventories[index].1))
                .collect(),
        })
    }

    /// As [`Self::fold`], but with each inventory that may be among the `top` best loadouts as a class of its own.
    pub fn listed(game: &Game, top: usize, is_battle: bool) -> Result<Self> {
        let Some(stall) = game.potion_shop.as_ref().filter(|_| top > 1) else { return Self::fold(game) };
        if stall.inventory_count(&game.potions).is_none_or(|count| count > limits::RANKED_INVENTORIES) {
            let limit = grouped(limits::RANKED_INVENTORIES);
            bail!(Limit: "ranking loadouts takes every inventory for sale, and there are more than the limit of {limit}; lower the stock");
        }
        let colors = game.potions.colors.len();
        let percent_of = percentages(game, stall)?;

        let (mut inventories, mut ranked) = (Vec::new(), Vec::new());
        for (counts, node) in (0..colors).map(|_| 0..=stall.stock).multi_cartesian_product().zip(0..) {
            let percent = percent_of(&counts.iter().copied().sorted().rev().collect_vec());
            let cost = (0..colors).map(|color| stall.price(color).micros() * i64::from(counts[color])).sum();
            ranked.push((percent, Tally::single(cost, counts.iter().sum(), node)));
            inventories.push((counts, Opening::of_percent(percent)));
        }
        // An inventory is of no use once `top` cheaper ones are as strong, but in a battle stronger may be worse.
        ranked.sort_by_key(|(_, tally)| tally.cheapest);
        let mut strongest = std::collections::BinaryHeap::new();
        ranked.retain(|&(percent, _)| {
            let is_useful =
                strongest.len() < top || strongest.peek().is_some_and(|&Reverse(weakest)| percent > weakest);
            strongest.push(Reverse(percent));
            if strongest.len() > top {
                strongest.pop();
            }
            is_useful || is_battle
        });
        let classes =
            ranked.into_iter().map(|(percent, tally)| (Opening::of_percent(percent), tally)).collect();
        Ok(Self { classes, inventories })
    }

    pub fn is_empty(&self) -> bool {
        self.inventories.len() == 1
    }

    /// Each class's cheapest inventory, or its dearest, to add to a pick of gear.
    pub fn picks(&self, is_dearest: bool) -> impl DoubleEndedIterator<Item = (Opening, Pick)> {
        self.classes.iter().map(move |(opening, tally)| {
            let pick = tally.picks()[usize::from(is_dearest)];
            (*opening, Pick { parts: [0, 0, if self.is_empty() { 0 } else { pick.parts[0] }], ..pick })
        })
    }

    /// Those of [`Self::picks`] that no stronger one undercuts, or for losses that no weaker one outprices.
    pub fn useful_picks(&self, is_dearest: bool) -> Vec<(Opening, Pick)> {
        let mut picks =
            if is_dearest { self.picks(true).collect_vec() } else { self.picks(false).rev().collect_vec() };
        picks.dedup_by(|next, kept| next.1 >= kept.1);
        picks
    }

    pub fn inventory(&self, pick: Pick) -> &Inventory {
        &self.inventories[if self.is_empty() { 0 } else { !pick.parts[2] as usize }]
    }
}

/// Solves every shape for sale, and gives what each deals.
fn percentages(game: &Game, stall: &PotionShop) -> Result<impl Fn(&[u32]) -> Decimal + use<>> {
    let shapes = Shapes::new(Inventories::up_to(stall.stock), game.potions.colors.len())?;
    let scores = Scores::new(&game.potions, shapes.most_potions().into())?;
    let mut lattice = Lattice::new(&shapes, &scores, false)?;
    lattice.solve_until(shapes.len(), |_| ());
    let totals =
        (0..shapes.len()).map(|rank| scores.total(lattice.packing.gain(lattice.plan(rank)))).collect_vec();
    Ok(move |shape: &[u32]| totals[shapes.rank(shape.iter().copied()) as usize])
}

/// How many inventories have this shape.
fn arrangements(shape: &[u32]) -> u128 {
    let mut unplaced = shape.len() as u128;
    let ways = |(equal, _)| {
        unplaced -= equal as u128;
        binomial(unplaced + equal as u128, equal as u128).expect("64 colours have fewer than 2^64 subsets")
    };
    shape.iter().dedup_with_count().map(ways).product()
}
