//! The plan of a battle with chance, for following from its start.

use crate::combat::battle::chart::{BOSS, Chart, Choice, PLAYER, Span, Term};
use crate::combat::battle::planes::{Solution, Word};

pub struct Policy<'a> {
    pub chart: &'a Chart,
    solution: &'a Solution,
    /// By shape, and then by the player's hp. Only the shapes that some plane has are listed.
    terms: Vec<Vec<Vec<&'a Term>>>,
    pub start: (u32, [i64; 2]),
}

/// What the plan does at one state.
pub struct Step<'a> {
    pub choice: &'a Choice,
    /// `None` unless it is the player's turn.
    pub word: Option<Word>,
}

impl<'a> Policy<'a> {
    pub fn new(chart: &'a Chart, solution: &'a Solution, boss_hp: i64) -> Self {
        let mut terms = vec![Vec::new(); chart.shapes.len()];
        for choice in chart.planes.iter().flat_map(|plane| &plane.choices) {
            if terms[choice.shape as usize].is_empty() {
                terms[choice.shape as usize] =
                    chart.shape(choice).terms_along(PLAYER, Span::new(1, chart.size[PLAYER]));
            }
        }
        let root = chart.graph.roots[0];
        Self { chart, solution, terms, start: (root.node, [root.player_hp, boss_hp]) }
    }

    pub fn cells(&self) -> usize {
        (self.chart.size[PLAYER] * self.chart.size[BOSS]) as usize
    }

    #[inline]
    pub fn cell(&self, hp: [i64; 2]) -> usize {
        ((hp[PLAYER] - 1) * self.chart.size[BOSS] + hp[BOSS] - 1) as usize
    }

    #[inline]
    pub fn hp(&self, cell: usize) -> [i64; 2] {
        [cell as i64 / self.chart.size[BOSS] + 1, cell as i64 % self.chart.size[BOSS] + 1]
    }

    #[inline]
    pub fn step(&self, node: u32, hp: [i64; 2]) -> Step<'a> {
        let word = self.solution.words[self.chart.plane_of[node as usize] as usize]
            .get(self.solution.frame.index(hp))
            .copied();
        Step { choice: &self.chart.graph.nodes[node as usize].choices[word.map_or(0, Word::choice)], word }
    }

    /// What can come of a choice.
    #[inline]
    pub fn terms(&self, choice: &Choice, hp: [i64; 2]) -> impl Iterator<Item = &'a Term> {
        let row = &self.terms[choice.shape as usize][hp[PLAYER] as usize - 1];
        row.iter().copied().filter(move |term| term.area.0[BOSS].contains(hp[BOSS]))
    }
}
