//! Working out one group of value tables by its recipe.

use super::entry::PolicyEntry;
use super::frame::Frame;
use super::group::{Dependence, Group};
use super::interval_iteration::Measure;
use super::policy_iteration::BARRED;
use super::recipe::Recipe;
use super::stencil::Stencil;
use crate::combat::exact::one_on_one::graph::{Choice, PLAYER, To};
use crate::error::Result;
use crate::run::Progress;
use itertools::{iproduct, izip};
use smallvec::SmallVec;

/// Tied chances are also within this share of each other, so that giving up a nearly hopeless fight does not pass for
/// the quickest way to win it.
const TIE_SHARE: f64 = 1e-6;
/// Mean turns within this share of each other are equal.
const SAME_TURNS: f64 = 1e-9;
/// A chance below this has too few digits left to plan by.
const HOPELESS: f64 = 1e-200;

/// What is known of one value table.
#[derive(Default)]
pub struct Layers {
    /// The chances and, for a plan, the turns and the hp left.
    pub values: SmallVec<[Vec<f64>; 3]>,
    /// For a plan, where it is the player's turn.
    pub entries: Vec<PolicyEntry>,
}

fn layer_of(measure: Measure) -> usize {
    match measure {
        Measure::Chance | Measure::ChanceCeiling => 0,
        Measure::Turns => 1,
        Measure::HpLeft => 2,
    }
}

impl Layers {
    #[inline]
    pub fn of(&self, measure: Measure) -> &[f64] {
        &self.values[layer_of(measure)]
    }
}

pub struct Batch<'a> {
    pub group: Group<'a>,
    pub recipe: &'a Recipe,
    pub frame: Frame,
    /// By value table: those of earlier groups.
    pub done: &'a [Layers],
    pub own: Vec<Layers>,
    /// For a plan: moves whose chances are this close are tied.
    pub tie: f64,
    pub progress: &'a dyn Progress,
}

/// Buffers of a row each.
struct Rows {
    rival: Vec<f64>,
    chances: Vec<f64>,
}

impl Batch<'_> {
    #[inline]
    fn is_tied(&self, chance: f64, best: f64) -> bool {
        chance >= best - self.tie.min(best * TIE_SHARE)
    }

    fn rows(&self) -> Rows {
        Rows { rival: vec![0.0; self.frame.stride], chances: vec![0.0; self.frame.stride] }
    }

    #[inline]
    fn gather(&self, choice: &Choice, stencil: &Stencil, row: i64, measure: Measure, out: &mut [f64]) {
        let table = |exit: u32| {
            let target = choice.targets[exit as usize];
            let layers = self
                .group
                .own(target)
                .map_or_else(|| self.done.get(target as usize), |own| self.own.get(own));
            layers.map(|layers| layers.of(measure))
        };
        stencil.gather(row, measure.is_chance(), table, out);
    }

    /// Puts what each choice gets from outside the cyclic system in its bank of `registers`, where the row starts at `at`.
    fn gather_gains(
        &self,
        table: usize,
        row: i64,
        measure: Measure,
        rows: &mut Rows,
        registers: &mut [f64],
        at: impl Fn(usize) -> usize,
    ) {
        let (ingredients, stride) = (&self.recipe.ingredients[table], self.frame.stride);
        for (index, (choice, ingredient)) in self.group.choices(table).iter().zip(ingredients).enumerate() {
            let gains = &mut registers[at(ingredient.bank)..][..stride];
            let is_rival = ingredients[..index].iter().any(|earlier| earlier.bank == ingredient.bank);
            let out = if is_rival { &mut rows.rival[..] } else { &mut *gains };
            self.gather(choice, &ingredient.acyclic, row, measure, out);
            match measure {
                Measure::Chance | Measure::ChanceCeiling => {}
                Measure::Turns => self.charge_turn(table, index, row, &mut rows.chances, out),
                Measure::HpLeft => self.follow_plan(table, index, row, out),
            }
            if is_rival {
                gains
                    .iter_mut()
                    .zip(&rows.rival)
                    .for_each(|(best, &gain)| *best = if gain > *best { gain } else { *best });
            }
        }
    }

    /// Takes the player's turn off a choice's gains, and bars it where it is not tied for the best chance.
    fn charge_turn(&self, table: usize, index: usize, row: i64, chances: &mut [f64], gains: &mut [f64]) {
        if !self.group.is_players_turn(table) {
            return;
        }
        self.gather(
            &self.group.choices(table)[index],
            &self.recipe.ingredients[table][index].whole,
            row,
            Measure::Chance,
            chances,
        );
        for (gain, &chance, &best) in
            izip!(gains, &*chances, &self.own[table].of(Measure::Chance)[self.frame.row(row)])
        {
            *gain = match best > HOPELESS {
                true if self.is_tied(chance, best) => *gain - best,
                true => 2.0 * BARRED,
                false => 0.0,
            };
        }
    }

    /// Adds the hp of the wins to a choice's gains, and bars it where the plan takes another.
    fn follow_plan(&self, table: usize, index: usize, row: i64, gains: &mut [f64]) {
        let (frame, terms) =
            (self.frame, &self.group.state_graph.kernel(&self.group.choices(table)[index]).terms);
        for term in terms.iter().filter(|term| term.to == To::Won && term.area.0[frame.across].contains(row))
        {
            for column in term.area.0[frame.along].values() {
                gains[column as usize - 1] += term.odds * term.target(frame.hp(row, column))[PLAYER] as f64;
            }
        }
        for (gain, entry) in
            gains.iter_mut().zip(self.own[table].entries.get(frame.row(row)).unwrap_or_default())
        {
            if entry.choice() != index {
                *gain = 2.0 * BARRED;
            }
            if !entry.has_hope() {
                *gain = 0.0;
            }
        }
    }

    /// Turns need the chances first, and the hp left needs the plan.
    pub fn work_out(&mut self, measure: Measure) -> Result<()> {
        let (recipe, frame, mut rows) = (self.recipe, self.frame, self.rows());
        if let Dependence::Plain(order) = &recipe.dependence {
            let mut best = vec![0.0; frame.stride];
            for (row, &table) in iproduct!(frame.all_rows().values(), order) {
                self.gather_gains(table, row, measure, &mut rows, &mut best, |_| 0);
                self.keep(table, row, measure, &best);
            }
            return Ok(());
        }
        let height = if matches!(recipe.dependence, Dependence::Whole) { frame.rows } else { 1 };
        let mut registers = vec![0.0; recipe.banks * height * frame.stride];
        for (band, system) in &recipe.systems {
            for first in band.values().step_by(height) {
                let at = |bank: usize, row: i64| (bank * height + (row - first) as usize) * frame.stride;
                let cells = iproduct!(0..self.group.len(), first..first + height as i64);
                for (table, row) in cells.clone() {
                    self.gather_gains(table, row, measure, &mut rows, &mut registers, |bank| at(bank, row));
                }
                system.solve(&mut registers, measure, self.progress)?;
                cells.for_each(|(table, row)| self.keep(table, row, measure, &registers[at(table, row)..]));
            }
        }
        Ok(())
    }

    /// What lies past the last column is left at 0, so that it stays finite.
    #[inline]
    fn keep(&mut self, table: usize, row: i64, measure: Measure, values: &[f64]) {
        let columns = self.frame.columns;
        self.own[table].values[layer_of(measure)][self.frame.row(row)][..columns]
            .copy_from_slice(&values[..columns]);
    }

    /// Picks each cell's move: of those tied for the best chance, the one with the fewest turns, and then the earliest.
    pub fn choose(&mut self, table: usize) {
        let (frame, mut rows) = (self.frame, self.rows());
        let (choices, mut entries) = (self.group.choices(table), vec![PolicyEntry::default(); frame.len()]);
        for row in frame.all_rows().values() {
            let (best, entries) = (
                &self.own[table].of(Measure::Chance)[frame.row(row)][..frame.columns],
                &mut entries[frame.row(row)],
            );
            let mut fewest = vec![f64::INFINITY; frame.columns];
            for (index, (choice, ingredient)) in
                choices.iter().zip(&self.recipe.ingredients[table]).enumerate()
            {
                self.gather(choice, &ingredient.whole, row, Measure::Chance, &mut rows.chances);
                self.gather(choice, &ingredient.whole, row, Measure::Turns, &mut rows.rival);
                for (column, &best) in best.iter().enumerate() {
                    let turns = match best > HOPELESS {
                        true if self.is_tied(rows.chances[column], best) => {
                            1.0 - rows.rival[column] / rows.chances[column]
                        }
                        false
                            if self
                                .group
                                .state_graph
                                .kernel(choice)
                                .is_open(frame.hp(row, column as i64 + 1)) =>
                        {
                            1.0
                        }
                        _ => continue,
                    };
                    if turns < fewest[column] * (1.0 - SAME_TURNS) {
                        (fewest[column], entries[column]) =
                            (turns, PolicyEntry::new(index, best, best > HOPELESS));
                    }
                }
            }
        }
        self.own[table].entries = entries;
    }
}
