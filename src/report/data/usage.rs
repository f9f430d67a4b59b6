//! How the roster uses the shop's items.

use super::Subject;
use super::answers::HpRun;
use crate::analysis::{ItemFindings, Lineup};
use crate::error::Result;
use crate::run::Progress;
use itertools::Itertools;
use std::sync::Arc;

/// How far the items are looked into.
#[derive(Clone, Copy)]
pub enum Depth {
    Verdicts,
    /// Also what `items` learns by trying other prices and confidences, which a what-if cannot wait for.
    Doubts,
}

pub enum Usage<'a> {
    Judged(Arc<ItemFindings<'a>>),
    /// Where verdicts would take too long: for each item, if there is a roster, the bosses whose cheapest win holds it.
    Counted(Vec<u64>),
}

impl<'a> Usage<'a> {
    /// `roster` has the listed bosses' answers.
    pub fn new(
        subject: &'a Subject,
        roster: &[HpRun],
        depth: Depth,
        progress: &dyn Progress,
    ) -> Result<Self> {
        if subject.judges_items() {
            let lineup = Lineup::new(&subject.solver, subject.met(progress)?)?;
            let findings = match depth {
                Depth::Verdicts => ItemFindings::new(&lineup, progress)?,
                Depth::Doubts => ItemFindings::tried_out(&lineup, false, progress)?,
            };
            return Ok(Self::Judged(findings.into()));
        }
        let mut wins = vec![0; if roster.is_empty() { 0 } else { subject.solver.game.shop.items().count() }];
        for win in roster.iter().filter_map(|run| run.win.as_ref()) {
            win.positions.iter().unique().for_each(|&position| wins[position] += 1);
        }
        Ok(Self::Counted(wins))
    }
}
