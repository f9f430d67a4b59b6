//! Value tables that lead to each other, and how their rows depend on each other.
//!
//! Within a group the hp across the rows mostly only falls, so rows are worked out from the lowest up.
//! If every cycle costs some of that hp, a row needs only earlier rows, and is all vector work. If not,
//! the cells of a row are a cyclic system. If that hp can also rise, the whole group is one.

use super::frame::Frame;
use crate::combat::exact::components::Links;
use crate::combat::exact::one_on_one::graph::{Choice, HpRange, KernelTerm, Map, StateGraph, To};
use std::ops::Range;

/// What a cell costs in a cyclic system of one row, and of a whole group, beside one in a plain row.
const ROW_SYSTEM_COST: u64 = 5;
const WHOLE_SYSTEM_COST: u64 = 100;
/// What a row costs, in cells, however short it is.
const ROW_COST: u64 = 16;

pub struct Group<'a> {
    pub state_graph: &'a StateGraph,
    pub tables: Range<u32>,
}

pub enum Dependence {
    /// In this order of value tables, a row needs only what is done.
    Plain(Vec<usize>),
    WithinRows,
    Whole,
}

impl Dependence {
    /// Whether a term that stays in the group belongs to a cyclic system.
    pub fn is_cyclic(&self, frame: Frame, term: &KernelTerm) -> bool {
        match self {
            Self::Plain(_) => false,
            Self::WithinRows => term.maps[frame.across] == Map::SAME,
            Self::Whole => true,
        }
    }
}

impl<'a> Group<'a> {
    pub fn len(&self) -> usize {
        self.tables.len()
    }

    pub fn choices(&self, table: usize) -> &'a [Choice] {
        &self.state_graph.tables[self.tables.start as usize + table].choices
    }

    pub fn all_choices(&self) -> impl Iterator<Item = &'a Choice> {
        (0..self.len()).flat_map(|table| self.choices(table))
    }

    pub fn is_players_turn(&self, table: usize) -> bool {
        self.state_graph.tables[self.tables.start as usize + table].is_players_turn
    }

    /// Its place in the group, if it has one.
    #[inline]
    pub fn own(&self, table: u32) -> Option<usize> {
        self.tables.contains(&table).then(|| (table - self.tables.start) as usize)
    }

    pub fn target(&self, choice: &Choice, term: &KernelTerm) -> Option<usize> {
        if let To::Exit(exit) = term.to { self.own(choice.targets[exit as usize]) } else { None }
    }

    /// A choice's terms that stay in the group, each with its target.
    fn inner_terms(&self, choice: &'a Choice) -> impl Iterator<Item = (&'a KernelTerm, usize)> {
        self.state_graph
            .kernel(choice)
            .terms
            .iter()
            .filter_map(|term| Some((term, self.target(choice, term)?)))
    }

    fn all_inner_terms(&self) -> impl Iterator<Item = &'a KernelTerm> {
        self.all_choices().flat_map(|choice| self.inner_terms(choice)).map(|(term, _)| term)
    }

    /// Equal for groups that differ only in where they lead.
    pub fn form(&self) -> Vec<u32> {
        let mut form = Vec::new();
        for choices in (0..self.len()).map(|table| self.choices(table)) {
            form.push(choices.len() as u32);
            for choice in choices {
                form.push(choice.kernel);
                form.extend(choice.targets.iter().map(|&to| self.own(to).map_or(u32::MAX, |own| own as u32)));
            }
        }
        form
    }

    pub fn dependence(&self, frame: Frame) -> Dependence {
        if self.all_inner_terms().any(|term| term.raises(frame.across)) {
            return Dependence::Whole;
        }
        let mut links = Links::default();
        for table in 0..self.len() {
            let terms = self.choices(table).iter().flat_map(|choice| self.inner_terms(choice));
            links.push(
                terms
                    .filter(|(term, _)| term.maps[frame.across] == Map::SAME)
                    .map(|(_, target)| target as u32),
            );
        }
        let alone = |component: &[u32]| {
            matches!(*component, [table] if !links.of(table).contains(&table)).then(|| component[0] as usize)
        };
        links
            .components()
            .iter()
            .map(alone)
            .collect::<Option<_>>()
            .map_or(Dependence::WithinRows, Dependence::Plain)
    }

    /// For comparing two frames.
    pub fn cost(&self, frame: Frame) -> u64 {
        let each = match self.dependence(frame) {
            Dependence::Plain(_) => frame.stride as u64,
            Dependence::WithinRows => ROW_SYSTEM_COST * frame.columns as u64,
            Dependence::Whole => WHOLE_SYSTEM_COST * frame.columns as u64,
        };
        (each + ROW_COST) * (frame.rows * self.len()) as u64
    }

    /// The terms to add up, over all its cells.
    pub fn work(&self) -> u64 {
        let terms = self.all_choices().flat_map(|choice| &self.state_graph.kernel(choice).terms);
        terms
            .filter(|term| matches!(term.to, To::Exit(_)))
            .map(|term| (term.area.0[0].len() * term.area.0[1].len()) as u64)
            .sum()
    }

    /// The links that its cyclic systems would hold.
    pub fn links(&self, frame: Frame) -> u64 {
        let dependence = self.dependence(frame);
        let bands = self.bands(frame, &dependence);
        let rows = |span: HpRange| match dependence {
            Dependence::Whole => span.len(),
            _ => {
                bands.partition_point(|band| band.low <= span.high)
                    - bands.partition_point(|band| band.high < span.low)
            }
        };
        let cyclic = self.all_inner_terms().filter(|term| dependence.is_cyclic(frame, term));
        cyclic.map(|term| (rows(term.area.0[frame.across]) * term.area.0[frame.along].len()) as u64).sum()
    }

    /// Rows that have the same cyclic system.
    pub fn bands(&self, frame: Frame, dependence: &Dependence) -> Vec<HpRange> {
        let open = self.all_choices().flat_map(|choice| self.state_graph.kernel(choice).open.iter().copied());
        frame.bands(
            self.all_inner_terms()
                .filter(|term| dependence.is_cyclic(frame, term))
                .map(|term| term.area)
                .chain(open),
        )
    }
}
