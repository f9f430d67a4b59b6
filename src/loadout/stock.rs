//! The potions for sale, folded into one class for each percentage that they can deal.
//!
//! Inventories of one shape deal the same damage, so only shapes are listed. A shape is cheapest with
//! its largest counts on the cheapest colours, and dearest the other way round.

use super::{Tally, Weight};
use crate::error::Result;
use crate::game::{Decimal, Game, binomial};
use crate::potion::{Inventories, Lattice, Scores, Shapes};
use itertools::Itertools;
use num_integer::Integer;
use std::collections::BTreeMap;

/// The share of a boss's hp that potions take before the duel, kept as the fraction that is left.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Opening {
    left: i64,
    of: i64,
}

impl Opening {
    pub const NONE: Self = Self { left: 1, of: 1 };

    pub fn of_percent(percent: Decimal) -> Self {
        let all = Decimal::from(100).micros();
        let left = (all - percent.micros()).max(0);
        let common = left.gcd(&all);
        Self { left: left / common, of: all / common }
    }

    /// The hp that a boss has left. What the potions take is rounded down.
    pub fn hp_left(self, boss_hp: i64) -> i64 {
        (boss_hp as u128 * self.left as u128).div_ceil(self.of as u128) as i64
    }

    /// The most hp that a boss may start with to have at most `hp_left` left; `None` if any will do.
    pub fn stretch(self, hp_left: i128) -> Option<i128> {
        (hp_left * i128::from(self.of)).checked_div(self.left.into())
    }

    /// [`Self::stretch`], capped at `i64::MAX`.
    #[inline]
    pub fn stretch_capped(self, hp_left: i64) -> i64 {
        // 64-bit division is several times faster, and nearly always enough.
        match hp_left.checked_mul(self.of) {
            Some(product) => product.checked_div(self.left),
            None => self.stretch(hp_left.into()).and_then(|hp| hp.try_into().ok()),
        }
        .unwrap_or(i64::MAX)
    }
}

pub struct Stock {
    /// From the weakest opening to the strongest. A member's node is an index into `inventories`.
    pub classes: Vec<(Opening, Tally)>,
    /// Ascending, so that a higher node has more of an earlier colour, as the tie rule prefers.
    pub inventories: Vec<(Vec<u32>, Opening)>,
}

impl Stock {
    /// The game must have passed its checks.
    pub fn fold(game: &Game) -> Result<Self> {
        let Some(stall) = &game.potion_shop else {
            let classes = vec![(Opening::NONE, Tally::single(0, 0, 0))];
            return Ok(Self { classes, inventories: vec![(Vec::new(), Opening::NONE)] });
        };
        let colors = game.potions.colors.len();
        let shapes = Shapes::new(Inventories::up_to(stall.stock), colors)?;
        let scores = Scores::new(&game.potions, shapes.most_potions().into())?;
        let mut lattice = Lattice::new(&shapes, &scores, false)?;
        lattice.solve_until(shapes.len(), |_| ());

        let price = |color: usize| stall.price(color).micros();
        let cost = |counts: &[u32]| {
            counts.iter().enumerate().map(|(color, &count)| price(color) * i64::from(count)).sum::<i64>()
        };
        let orders =
            [1, -1].map(|sign| (0..colors).sorted_by_key(|&color| sign * price(color)).collect_vec());
        let mut inventories = Vec::new();
        let mut found = Vec::new();
        for shape in (0..=stall.stock).rev().combinations_with_replacement(colors) {
            let percent =
                scores.total(lattice.packing.gain(lattice.plan(shapes.rank(shape.iter().copied()))));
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

    pub fn is_empty(&self) -> bool {
        self.inventories.len() == 1
    }

    pub fn strongest(&self) -> Opening {
        self.classes[self.classes.len() - 1].0
    }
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
