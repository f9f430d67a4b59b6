//! For each item, the loadouts with it and without it.
//!
//! The shop is folded again leaving out one slot at a time. Where a slot takes several, it is folded
//! again for each item that a cheapest win might need; the other items share one fold.

use super::{Branch, Order, Space};
use crate::error::Result;
use crate::run::Progress;
use crate::search::refusal::is_for_size;
use crate::search::shop::offer::{Offer, Shelf, Ware, copies_of};
use crate::search::{SearchPlan, Solver};
use itertools::Itertools;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// Points gathered before a pass over the bosses. More mean fewer passes, and more memory.
const POINTS_PER_PASS: usize = if cfg!(test) { 30 } else { 1_000_000 };
const FOLDS_AT_ONCE: usize = 8;

pub struct Choice {
    /// The stage that it is for, as [`Searcher::tier`](crate::search::Searcher::tier) counts.
    pub tier: usize,
    /// The positions of the items asked about.
    pub items: Vec<usize>,
    /// `None` if the rest of the shop is too large to fold.
    pub branches: Option<Vec<Branch>>,
    /// Whether the branches hold every loadout that matters, so that an item's absence is the other branches.
    /// If not, a cheapest win can always do without any one of their items.
    pub is_complete: bool,
}

/// A choice that is not yet folded: of one slot, for some of its items.
struct Question {
    tier: usize,
    offer: Arc<Offer>,
    shelf: usize,
    /// The items asked about, and what may be held beside each.
    asked: Vec<Ware>,
    beside: Vec<Ware>,
    is_complete: bool,
}

fn questions(solver: &Solver, tier: usize, order: &Order) -> Vec<Question> {
    let (offer, mut questions) = (Arc::new(solver.offer(tier)), Vec::new());
    for (shelf, own) in offer.shelves.iter().enumerate() {
        let mut ask = |asked, beside, is_complete| {
            questions.push(Question { tier, offer: offer.clone(), shelf, asked, beside, is_complete })
        };
        if *own.picks.end() == 1 {
            ask(own.wares.clone(), Vec::new(), true);
            continue;
        }
        // The core is what a cheapest win might need, even with any one item gone.
        let (core, others) = order.split_covered(&solver.schema, own, 1);
        for ware in &core {
            ask(
                vec![ware.clone()],
                core.iter().filter(|other| other.position != ware.position).cloned().collect(),
                true,
            );
        }
        if !others.is_empty() {
            ask(others, core, false);
        }
    }
    questions
}

impl Question {
    fn fold(&self, solver: &Solver, order: &Order, progress: &dyn Progress) -> Result<Choice> {
        let branches = match self.branches(solver, order, progress) {
            Err(error) if is_for_size(&error) && solver.may_sample() => None,
            branches => Some(branches?),
        };
        let items = self.asked.iter().map(|ware| ware.position).collect();
        Ok(Choice { tier: self.tier, items, branches, is_complete: self.is_complete })
    }

    fn branches(&self, solver: &Solver, order: &Order, progress: &dyn Progress) -> Result<Vec<Branch>> {
        let (least, most) = self.offer.shelves[self.shelf].picks.clone().into_inner();
        let groups = self.asked.iter().filter_map(|ware| ware.group).collect_vec();
        let space = |wares: Vec<Ware>, least: usize, most: usize| {
            let mut offer = Offer::clone(&self.offer);
            let shelf = Shelf::new(&offer.shelves[self.shelf].name, wares, least..=most);
            offer.shelves.splice(self.shelf..=self.shelf, shelf);
            Space::new(&solver.schema, &offer, order, &groups, progress).map(Arc::new)
        };
        // Further copies of an item outside the core can be swapped for better items.
        let repeating = self.asked.iter().filter(|ware| self.is_complete && ware.copies > 1);
        let further = repeating.map(|ware| Ware { copies: ware.copies - 1, ..ware.clone() });
        let beside_one = self.beside.iter().cloned().chain(further).sorted_by_key(|ware| ware.position);
        let with = space(beside_one.collect(), least.saturating_sub(1), most - 1)?;
        let branch = |ware: &Ware| Branch {
            position: Some(ware.position),
            cost: ware.cost,
            totals: solver.schema.row(ware.position).into(),
            group: ware.group,
            rest: with.clone(),
        };
        let mut branches = self.asked.iter().map(branch).collect_vec();
        if self.is_complete && least <= copies_of(&self.beside) {
            let rest = if most == 1 { with } else { space(self.beside.clone(), least, most)? };
            branches.insert(0, Branch { position: None, cost: 0, totals: Vec::new(), group: None, rest });
        }
        Ok(branches)
    }
}

/// Visits the choices about `items` at every stage that is searched exhaustively,
/// as many at a time as fit in memory, and at least once.
pub fn each_choice(
    plan: &SearchPlan,
    items: &Range<usize>,
    progress: &dyn Progress,
    mut visit: impl FnMut(&[Choice]) -> Result<()>,
) -> Result<()> {
    let (solver, order) = (plan.solver, Order::new(&plan.directions, false, 1));
    let tiers = plan.strategies.iter().filter(|(_, strategy)| strategy.is_exhaustive());
    let mut questions = tiers.flat_map(|(&tier, _)| questions(solver, tier, &order)).collect_vec();
    questions.retain(|question| question.asked.iter().any(|ware| items.contains(&ware.position)));
    let mut choices: Vec<Choice> = Vec::new();
    for batch in questions.chunks(FOLDS_AT_ONCE) {
        let points = |choice: &Choice| {
            choice.branches.iter().flatten().take(2).map(|branch| branch.rest.len()).sum::<usize>()
        };
        if choices.iter().map(points).sum::<usize>() > POINTS_PER_PASS {
            visit(&std::mem::take(&mut choices))?;
        }
        for choice in
            batch.par_iter().map(|question| question.fold(solver, &order, progress)).collect::<Vec<_>>()
        {
            choices.push(choice?);
        }
    }
    visit(&choices)
}
