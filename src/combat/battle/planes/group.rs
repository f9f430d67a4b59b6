//! Planes that lead to each other, and how their rows depend on each other.
//!
//! Within a group the hp across the rows mostly only falls, so rows are worked out from the lowest up.
//! If every circle costs some of that hp, a row needs only earlier rows, and is all vector work. If not,
//! the cells of a row are a tangle. If that hp can also rise, the whole group is one.

use super::frame::Frame;
use crate::combat::battle::chart::{Chart, Choice, Map, Span, Term, To};
use crate::combat::battle::circles::Links;
use std::ops::Range;

/// What a cell costs in a tangle of one row, and of a whole group, beside one in a plain row.
const ROW_TANGLE_COST: u64 = 5;
const WHOLE_TANGLE_COST: u64 = 100;
/// What a row costs, in cells, however short it is.
const ROW_COST: u64 = 16;

pub struct Group<'a> {
    pub chart: &'a Chart,
    pub planes: Range<u32>,
}

pub enum Knit {
    /// In this order of planes, a row needs only what is done.
    Plain(Vec<usize>),
    WithinRows,
    Whole,
}

impl Knit {
    /// Whether a term that stays in the group belongs to a tangle.
    pub fn tangles(&self, frame: Frame, term: &Term) -> bool {
        match self {
            Self::Plain(_) => false,
            Self::WithinRows => term.maps[frame.across] == Map::SAME,
            Self::Whole => true,
        }
    }
}

impl<'a> Group<'a> {
    pub fn len(&self) -> usize {
        self.planes.len()
    }

    pub fn choices(&self, plane: usize) -> &'a [Choice] {
        &self.chart.planes[self.planes.start as usize + plane].choices
    }

    pub fn all_choices(&self) -> impl Iterator<Item = &'a Choice> {
        (0..self.len()).flat_map(|plane| self.choices(plane))
    }

    pub fn is_players_turn(&self, plane: usize) -> bool {
        self.chart.planes[self.planes.start as usize + plane].is_players_turn
    }

    /// Its place in the group, if it has one.
    #[inline]
    pub fn own(&self, plane: u32) -> Option<usize> {
        self.planes.contains(&plane).then(|| (plane - self.planes.start) as usize)
    }

    pub fn target(&self, choice: &Choice, term: &Term) -> Option<usize> {
        if let To::Exit(exit) = term.to { self.own(choice.targets[exit as usize]) } else { None }
    }

    /// A choice's terms that stay in the group, each with its target.
    fn inner_terms(&self, choice: &'a Choice) -> impl Iterator<Item = (&'a Term, usize)> {
        self.chart.shape(choice).terms.iter().filter_map(|term| Some((term, self.target(choice, term)?)))
    }

    fn all_inner_terms(&self) -> impl Iterator<Item = &'a Term> {
        self.all_choices().flat_map(|choice| self.inner_terms(choice)).map(|(term, _)| term)
    }

    /// Equal for groups that differ only in where they lead.
    pub fn form(&self) -> Vec<u32> {
        let mut form = Vec::new();
        for choices in (0..self.len()).map(|plane| self.choices(plane)) {
            form.push(choices.len() as u32);
            for choice in choices {
                form.push(choice.shape);
                form.extend(choice.targets.iter().map(|&to| self.own(to).map_or(u32::MAX, |own| own as u32)));
            }
        }
        form
    }

    pub fn knit(&self, frame: Frame) -> Knit {
        if self.all_inner_terms().any(|term| term.raises(frame.across)) {
            return Knit::Whole;
        }
        let mut links = Links::default();
        for plane in 0..self.len() {
            let terms = self.choices(plane).iter().flat_map(|choice| self.inner_terms(choice));
            links.push(
                terms
                    .filter(|(term, _)| term.maps[frame.across] == Map::SAME)
                    .map(|(_, target)| target as u32),
            );
        }
        let alone = |circle: &[u32]| {
            matches!(*circle, [plane] if !links.of(plane).contains(&plane)).then(|| circle[0] as usize)
        };
        links.circles().iter().map(alone).collect::<Option<_>>().map_or(Knit::WithinRows, Knit::Plain)
    }

    /// For comparing two frames.
    pub fn cost(&self, frame: Frame) -> u64 {
        let each = match self.knit(frame) {
            Knit::Plain(_) => frame.stride as u64,
            Knit::WithinRows => ROW_TANGLE_COST * frame.columns as u64,
            Knit::Whole => WHOLE_TANGLE_COST * frame.columns as u64,
        };
        (each + ROW_COST) * (frame.rows * self.len()) as u64
    }

    /// The terms to add up, over all its cells.
    pub fn work(&self) -> u64 {
        let terms = self.all_choices().flat_map(|choice| &self.chart.shape(choice).terms);
        terms
            .filter(|term| matches!(term.to, To::Exit(_)))
            .map(|term| (term.area.0[0].len() * term.area.0[1].len()) as u64)
            .sum()
    }

    /// The links that its tangles would hold.
    pub fn links(&self, frame: Frame) -> u64 {
        let knit = self.knit(frame);
        let bands = self.bands(frame, &knit);
        let rows = |span: Span| match knit {
            Knit::Whole => span.len(),
            _ => {
                bands.partition_point(|band| band.low <= span.high)
                    - bands.partition_point(|band| band.high < span.low)
            }
        };
        let tangled = self.all_inner_terms().filter(|term| knit.tangles(frame, term));
        tangled.map(|term| (rows(term.area.0[frame.across]) * term.area.0[frame.along].len()) as u64).sum()
    }

    /// Rows that have the same tangle.
    pub fn bands(&self, frame: Frame, knit: &Knit) -> Vec<Span> {
        let open = self.all_choices().flat_map(|choice| self.chart.shape(choice).open.iter().copied());
        frame.bands(
            self.all_inner_terms().filter(|term| knit.tangles(frame, term)).map(|term| term.area).chain(open),
        )
    }
}
