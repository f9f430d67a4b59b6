//! Working out a whole state graph, from the end of the battle back.
//!
//! Groups that do not need each other are worked out side by side. A value table is kept only until the last
//! group that reads it is done, and its memory is then used again while it is still in the cache.

use super::batch::{Batch, Layers};
use super::entry::PolicyEntry;
use super::frame::Frame;
use super::group::Group;
use super::interval_iteration::Measure;
use super::recipe::{Recipe, Stencils};
use crate::combat::exact::one_on_one::graph::{BOSS, HpRange, NOWHERE, PLAYER, StateGraph};
use crate::error::Result;
use crate::limits;
use crate::run::{Progress, go_on, may_share};
use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

/// Cells in a phase of groups below which sharing them out costs more than it saves.
const PARALLEL_CELLS: usize = if cfg!(test) { 1 } else { 20_000 };
/// The same for the links of the cyclic systems to be made.
const PARALLEL_LINKS: u64 = if cfg!(test) { 1 } else { 2_000 };
/// Terms of a cyclic system that take as long as one cell of plain rows.
const TERMS_PER_CELL: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Aim {
    Chances,
    /// No less than the chances.
    UpperBounds,
    /// Moves whose chances are this close are tied.
    Plan {
        tie: f64,
    },
}

impl Aim {
    fn is_plan(self) -> bool {
        matches!(self, Self::Plan { .. })
    }

    fn layers(self) -> usize {
        if self.is_plan() { 3 } else { 1 }
    }
}

pub struct Solution {
    /// By root, and then by the boss's hp from the lowest asked for.
    pub chances: Vec<Vec<f64>>,
    /// Whether they are the chances themselves, even if only bounds were asked for.
    pub is_exact: bool,
    /// For a plan: the means over the fights won from the first root, and each value table's entries.
    pub turns: f64,
    pub hp_left: f64,
    pub entries: Vec<Vec<PolicyEntry>>,
    pub frame: Frame,
}

/// A state graph, ready to be worked out.
pub struct Schedule<'a> {
    state_graph: &'a StateGraph,
    frame: Frame,
    recipes: Vec<Recipe>,
    /// By group.
    recipe_of: Vec<usize>,
    /// Groups that need only those of earlier phases.
    phases: Vec<Vec<usize>>,
    /// By phase: the value tables that no later one reads.
    droppable: Vec<Vec<u32>>,
    /// Terms to add up, over all cells.
    pub work: u64,
}

impl<'a> Schedule<'a> {
    /// `None` if it would take too much memory or time, or if `may_take` says no to its work.
    pub fn new(state_graph: &'a StateGraph, aim: Aim, may_take: impl FnOnce(u64) -> bool) -> Option<Self> {
        let group = |index: usize| Group { state_graph, tables: state_graph.groups[index].clone() };
        // Each form, with its first group and how many have it.
        let mut forms = IndexMap::<_, (usize, u64), FxBuildHasher>::default();
        let mut recipe_of = Vec::new();
        for index in 0..state_graph.groups.len() {
            let entry = forms.entry(group(index).form());
            recipe_of.push(entry.index());
            entry.or_insert((index, 0)).1 += 1;
        }
        let cost = |frame: &Frame| {
            forms.values().map(|&(first, count)| group(first).cost(*frame) * count).sum::<u64>()
        };
        let frame =
            [PLAYER, BOSS].map(|across| Frame::new(state_graph.size, across)).into_iter().min_by_key(cost)?;
        let work = forms.values().map(|&(first, count)| group(first).work() * count).sum();
        let links: u64 = forms.values().map(|&(first, _)| group(first).links(frame)).sum();
        let (phases, droppable) = phases(state_graph);
        let mut schedule =
            Self { state_graph, frame, recipes: Vec::new(), recipe_of, phases, droppable, work };
        if work > limits::BATTLE_TERMS
            || links > limits::BATTLE_LINKS
            || schedule.peak_bytes(aim) > limits::BATTLE_BYTES
            || !may_take(work)
        {
            return None;
        }
        let mut stencils = Stencils::default();
        schedule.recipes =
            forms.values().map(|&(first, _)| Recipe::new(&group(first), frame, &mut stencils)).collect();
        let add_systems =
            |(form, recipe): (usize, &mut Recipe)| recipe.add_systems(&group(forms[form].0), frame);
        match may_share() && links >= PARALLEL_LINKS {
            true => schedule.recipes.par_iter_mut().enumerate().with_max_len(1).for_each(add_systems),
            false => schedule.recipes.iter_mut().enumerate().for_each(add_systems),
        }
        Some(schedule)
    }

    fn peak_bytes(&self, aim: Aim) -> u64 {
        let (mut live, mut peak) = (0, 0);
        for (phase, droppable) in self.phases.iter().zip(&self.droppable) {
            live += phase.iter().map(|&group| self.state_graph.groups[group].len()).sum::<usize>();
            peak = peak.max(live);
            live -= droppable.len();
        }
        let turns = self.state_graph.tables.iter().filter(|table| table.is_players_turn).count();
        let entries = if aim.is_plan() { turns * size_of::<PolicyEntry>() } else { 0 };
        (peak * aim.layers() * size_of::<f64>() + entries) as u64 * self.frame.len() as u64
    }

    /// `boss_hp` is the values to give each root's chance for.
    pub fn run(&self, aim: Aim, boss_hp: HpRange, progress: &dyn Progress) -> Result<Solution> {
        let (state_graph, frame) = (self.state_graph, self.frame);
        let is_exact = aim != Aim::UpperBounds
            || self.recipes.iter().flat_map(|recipe| &recipe.systems).all(|(_, system)| system.is_exact());
        let mut solution = Solution {
            chances: vec![Vec::new(); state_graph.graph.roots.len()],
            is_exact,
            turns: 0.0,
            hp_left: 0.0,
            entries: Vec::new(),
            frame,
        };
        let roots = state_graph
            .graph
            .roots
            .iter()
            .enumerate()
            .into_group_map_by(|(_, root)| state_graph.table_of[root.node as usize]);
        let mut done: Vec<_> = state_graph.tables.iter().map(|_| Layers::default()).collect();
        let mut spare = Vec::<Vec<f64>>::new();
        for (phase, droppable) in self.phases.iter().zip(&self.droppable) {
            let mut buffer = |_| spare.pop().unwrap_or_else(|| vec![0.0; frame.len()]);
            let mut layers =
                |_| Layers { values: (0..aim.layers()).map(&mut buffer).collect(), entries: Vec::new() };
            let jobs = phase
                .iter()
                .map(|&group| (group, state_graph.groups[group].clone().map(&mut layers).collect_vec()))
                .collect_vec();
            let cyclic = |group: usize| self.recipes[self.recipe_of[group]].cyclic_work() / TERMS_PER_CELL;
            let cells =
                jobs.iter().map(|(group, own)| own.len() * frame.len() + cyclic(*group)).sum::<usize>();
            let work = |(group, own)| self.work_out(group, own, &done, aim, progress);
            let finished: Vec<_> = match may_share() && jobs.len() > 1 && cells >= PARALLEL_CELLS {
                true => jobs.into_par_iter().with_max_len(1).map(work).collect(),
                false => jobs.into_iter().map(work).collect(),
            };
            for (&group, own) in phase.iter().zip(finished) {
                state_graph.groups[group]
                    .clone()
                    .zip(own?)
                    .for_each(|(table, layers)| done[table as usize] = layers);
            }
            for &table in droppable {
                let layers = &mut done[table as usize];
                for &(index, root) in roots.get(&table).into_iter().flatten() {
                    let value = |measure, hp| layers.of(measure)[frame.index([root.player_hp, hp])];
                    solution.chances[index] =
                        boss_hp.values().map(|hp| value(Measure::Chance, hp).min(1.0)).collect();
                    if aim.is_plan() && index == 0 {
                        let mean =
                            |measure| value(measure, boss_hp.low) / value(Measure::Chance, boss_hp.low);
                        (solution.turns, solution.hp_left) = (-mean(Measure::Turns), mean(Measure::HpLeft));
                    }
                }
                spare.extend(layers.values.drain(..));
            }
            go_on(progress)?;
        }
        solution.entries = done.into_iter().map(|layers| layers.entries).collect();
        Ok(solution)
    }

    fn work_out(
        &self,
        group: usize,
        own: Vec<Layers>,
        done: &[Layers],
        aim: Aim,
        progress: &dyn Progress,
    ) -> Result<Vec<Layers>> {
        let (recipe, tables) = (&self.recipes[self.recipe_of[group]], self.state_graph.groups[group].clone());
        let mut batch = Batch {
            group: Group { state_graph: self.state_graph, tables },
            recipe,
            frame: self.frame,
            done,
            own,
            tie: if let Aim::Plan { tie } = aim { tie } else { 0.0 },
            progress,
        };
        batch.work_out(if aim == Aim::UpperBounds { Measure::ChanceCeiling } else { Measure::Chance })?;
        if aim.is_plan() {
            batch.work_out(Measure::Turns)?;
            for table in 0..batch.group.len() {
                if batch.group.is_players_turn(table) {
                    batch.choose(table);
                }
            }
            batch.work_out(Measure::HpLeft)?;
        }
        Ok(batch.own)
    }
}

/// Each group goes in the last phase that is early enough, so that its value tables wait as little as can be.
fn phases(state_graph: &StateGraph) -> (Vec<Vec<usize>>, Vec<Vec<u32>>) {
    // By value table, counting back from the last phase: the phase of its earliest reader, and of its latest.
    let mut readers = vec![None::<(usize, usize)>; state_graph.tables.len()];
    let (mut phases, mut droppable) = (Vec::<Vec<usize>>::new(), Vec::<Vec<u32>>::new());
    for (index, tables) in state_graph.groups.iter().enumerate().rev() {
        let phase = tables
            .clone()
            .filter_map(|table| readers[table as usize])
            .map(|(earliest, _)| earliest + 1)
            .max()
            .unwrap_or(0);
        if phase == phases.len() {
            phases.push(Vec::new());
            droppable.push(Vec::new());
        }
        phases[phase].push(index);
        tables.clone().for_each(|table| {
            droppable[readers[table as usize].map_or(phase, |(_, latest)| latest)].push(table)
        });
        let choices = tables.clone().flat_map(|table| &state_graph.tables[table as usize].choices);
        for &target in
            choices.flat_map(|choice| &choice.targets).filter(|&&to| to != NOWHERE && !tables.contains(&to))
        {
            let (earliest, latest) = readers[target as usize].unwrap_or((phase, phase));
            readers[target as usize] = Some((earliest.max(phase), latest.min(phase)));
        }
    }
    phases.reverse();
    droppable.reverse();
    (phases, droppable)
}
