//! For each item, the classes with it and without it.
//!
//! The shop is folded again leaving out one slot at a time and, where a slot takes several, one item
//! at a time. Halving shares the work: both halves reuse one fold of the other, so `n` parts cost
//! `n log n` steps, not `n²`.

use crate::error::Result;
use crate::game::{Item, Shop, Slot, Stats};
use crate::loadout::{Cheapest, Class, Costs, Fold, close_slot, free_items};
use itertools::Itertools;
use rayon::prelude::*;
use std::sync::Arc;

type Classes = Vec<Class<Cheapest>>;

/// The cheapest purchase with some totals.
pub struct Candidate {
    pub cost: i64,
    pub hp: i32,
    pub damage: i32,
    pub armor: i32,
}

/// One side of a choice: an item or none, together with any one of `rest`.
pub struct Branch {
    /// The item's position in the shop.
    pub position: Option<usize>,
    pub cost: i64,
    pub bonus: Stats,
    /// From the cheapest.
    pub rest: Arc<Vec<Candidate>>,
}

/// Branches that between them hold every loadout once, so that an item's absence is all the others.
pub type Choice = Vec<Branch>;

impl Branch {
    fn new(item: Option<(usize, &Item)>, rest: Arc<Vec<Candidate>>) -> Self {
        let (cost, bonus) = item.map_or_else(Default::default, |(_, item)| (item.cost.micros(), item.bonus));
        Self { position: item.map(|(position, _)| position), cost, bonus, rest }
    }
}

fn by_cost(classes: Classes) -> Arc<Vec<Candidate>> {
    let candidate = |class: &Class<Cheapest>| {
        let Stats { hp, damage, armor } = class.key.bonus();
        Candidate { cost: class.weight.0, hp: hp as i32, damage: damage as i32, armor: armor as i32 }
    };
    let mut candidates = classes.iter().map(candidate).collect_vec();
    candidates.par_sort_unstable_by_key(|candidate| candidate.cost);
    Arc::new(candidates)
}

/// Calls `visit` with each part and the fold of `base` with all the other parts.
fn leave_one_out<P>(
    base: Classes,
    parts: &[P],
    add: &impl Fn(Classes, &[P]) -> Result<Classes>,
    visit: &mut impl FnMut(&P, Classes) -> Result<()>,
) -> Result<()> {
    match parts {
        [] => Ok(()),
        [only] => visit(only, base),
        _ => {
            let (left, right) = parts.split_at(parts.len() / 2);
            leave_one_out(add(base.clone(), right)?, left, add, visit)?;
            leave_one_out(add(base, left)?, right, add, visit)
        }
    }
}

/// Visits a choice for each slot that takes one item, and for each item of a slot that takes more.
/// The second argument is how many candidates the choice holds.
pub fn each_choice(shop: &Shop, mut visit: impl FnMut(Choice, usize) -> Result<()>) -> Result<()> {
    let add_slots = |classes, slots: &[(usize, &Slot)]| {
        slots.iter().try_fold(classes, |classes, &(first, slot)| Costs.add_slot(classes, first, slot))
    };
    let slots = shop.placed_slots().filter(|(_, slot)| *slot.free_picks().end() > 0).collect_vec();
    leave_one_out(Costs.required(shop), &slots, &add_slots, &mut |&(first, slot), others| {
        let (items, (least, most)) = (free_items(first, slot), slot.free_picks().into_inner());
        if most == 1 {
            let rest = by_cost(others);
            let picks = items.into_iter().map(Some).chain((least == 0).then_some(None));
            return visit(picks.map(|pick| Branch::new(pick, rest.clone())).collect(), rest.len());
        }
        // Where any number will do, the items go uncounted, and every class counts as having taken none.
        let counted = (least > 0 || most < items.len()).then_some(0..=most);
        let add_items =
            |classes, items: &[(usize, &Item)]| Costs.add_items(classes, items, counted.clone(), true);
        leave_one_out(others, &items, &add_items, &mut |&item, open| {
            let with = by_cost(close_slot(open.clone(), least.saturating_sub(1)..=most - 1));
            let without = by_cost(close_slot(open, least..=most));
            let size = with.len() + without.len();
            visit(vec![Branch::new(Some(item), with), Branch::new(None, without)], size)
        })
    })
}
