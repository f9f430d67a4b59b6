//! How to work out a group of value tables. Groups that differ only in where they lead share a recipe.

use super::cyclic_system::{Branch, CyclicSystem};
use super::frame::Frame;
use super::group::{Dependence, Group};
use super::stencil::Stencil;
use crate::combat::exact::one_on_one::graph::HpRange;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// One choice of one value table.
pub struct Ingredient {
    /// All its terms.
    pub whole: Arc<Stencil>,
    /// Those that are not in the cyclic system.
    pub acyclic: Arc<Stencil>,
    /// The bank of registers that it is gathered into. Choices with nothing in the cyclic system share one.
    pub bank: usize,
    is_cyclic: bool,
}

pub struct Recipe {
    /// By value table and choice.
    pub ingredients: Vec<Vec<Ingredient>>,
    pub dependence: Dependence,
    /// Each with the rows that it serves: one at a time, or all at once if the dependence is whole.
    pub systems: Vec<(HpRange, CyclicSystem)>,
    /// The banks of registers: one for each value table's values, and then those of the ingredients.
    pub banks: usize,
}

/// Stencils by their kernel, and which of its terms are left out.
pub type Stencils = FxHashMap<(u32, Vec<bool>), Arc<Stencil>>;

impl Recipe {
    /// It is not whole until [`Self::add_systems`].
    pub fn new(group: &Group, frame: Frame, stencils: &mut Stencils) -> Self {
        let (dependence, mut banks, mut ingredients) = (group.dependence(frame), group.len(), Vec::new());
        for table in 0..group.len() {
            let (mut own, mut shared) = (Vec::new(), None);
            for choice in group.choices(table) {
                let terms = &group.state_graph.kernel(choice).terms;
                let mut stencil = |left_out: Vec<bool>| {
                    let make = |(_, left_out): &(u32, Vec<bool>)| {
                        let kept = terms.iter().zip(left_out).filter(|(_, is_out)| !**is_out);
                        Arc::new(Stencil::new(frame, kept.map(|(term, _)| term)))
                    };
                    stencils.entry((choice.kernel, left_out)).or_insert_with_key(make).clone()
                };
                let cyclic = terms
                    .iter()
                    .map(|term| group.target(choice, term).is_some() && dependence.is_cyclic(frame, term))
                    .collect_vec();
                let is_cyclic = cyclic.contains(&true);
                let bank = if is_cyclic { banks } else { *shared.get_or_insert(banks) };
                banks = banks.max(bank + 1);
                own.push(Ingredient {
                    whole: stencil(vec![false; terms.len()]),
                    acyclic: stencil(cyclic),
                    bank,
                    is_cyclic,
                });
            }
            ingredients.push(own);
        }
        Self { ingredients, dependence, systems: Vec::new(), banks }
    }

    /// The slow part of making one, which needs no other.
    pub fn add_systems(&mut self, group: &Group, frame: Frame) {
        self.systems = match self.dependence {
            Dependence::Plain(_) => Vec::new(),
            Dependence::WithinRows => {
                let system =
                    |band: HpRange| (band, self.system(group, frame, HpRange::new(band.low, band.low)));
                group.bands(frame, &self.dependence).into_iter().map(system).collect()
            }
            Dependence::Whole => vec![(frame.all_rows(), self.system(group, frame, frame.all_rows()))],
        };
    }

    /// About the terms that its cyclic systems add up for one group.
    pub fn cyclic_work(&self) -> usize {
        let times =
            |rows: &HpRange| if matches!(self.dependence, Dependence::Whole) { 1 } else { rows.len() };
        self.systems.iter().map(|(rows, system)| times(rows) * system.work()).sum()
    }

    fn system(&self, group: &Group, frame: Frame, rows: HpRange) -> CyclicSystem {
        let bank_size = rows.len() * frame.stride;
        let cell_of = |hp: [i64; 2]| {
            (hp[frame.across] - rows.low) as usize * frame.stride + (hp[frame.along] - 1) as usize
        };
        let cyclic = group
            .all_choices()
            .zip(self.ingredients.iter().flatten())
            .filter(|(_, ingredient)| ingredient.is_cyclic);
        let kernels = cyclic.map(|(choice, _)| choice).unique_by(|choice| choice.kernel);
        let terms_by_row: FxHashMap<_, _> = kernels
            .map(|choice| (choice.kernel, group.state_graph.kernel(choice).terms_along(frame.across, rows)))
            .collect();

        let branches = |state: u32| {
            let (table, cell) = (state as usize / bank_size, state as usize % bank_size);
            let hp = frame.hp(rows.low + (cell / frame.stride) as i64, (cell % frame.stride) as i64 + 1);
            let mut branches = Vec::<Branch>::new();
            for (choice, ingredient) in group.choices(table).iter().zip(&self.ingredients[table]) {
                let gain = (ingredient.bank * bank_size + cell) as u32;
                if !group.state_graph.kernel(choice).is_open(hp)
                    || branches.iter().any(|branch| branch.gain == gain)
                {
                    continue;
                }
                if !ingredient.is_cyclic {
                    branches.push(Branch { gain, leaves: 1.0, links: Vec::new() });
                    continue;
                }
                let mut branch = Branch { gain, leaves: 0.0, links: Vec::new() };
                for term in terms_by_row[&choice.kernel][cell / frame.stride]
                    .iter()
                    .filter(|term| term.area.contains(hp))
                {
                    match group.target(choice, term).filter(|_| self.dependence.is_cyclic(frame, term)) {
                        Some(target) => branch
                            .links
                            .push(((target * bank_size + cell_of(term.target(hp))) as u32, term.odds)),
                        None => branch.leaves += term.odds,
                    }
                }
                // The nearest cell was worked out last, so is added last.
                branch.links.sort_by_key(|(target, _)| *target as usize % bank_size);
                branches.push(branch);
            }
            branches
        };
        let cell = |state: u32| [state as usize % bank_size / frame.stride, state as usize % frame.stride];
        CyclicSystem::new(group.len() * bank_size, branches, cell)
    }
}
