//! How the roster uses the shop's items.

use super::Subject;
use super::answers::Stretch;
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
    /// Where verdicts would take too many battles: for each item, how many of the roster's cheapest wins hold it.
    Counted(Vec<u64>),
}

impl<'a> Usage<'a> {
    /// `roster` has the listed bosses' answers.
    pub fn new(
        subject: &'a Subject,
        roster: &[Stretch],
        depth: Depth,
        progress: &dyn Progress,
    ) -> Result<Self> {
        if subject.judges_items() {
            let lineup = Lineup::new(&subject.solver, subject.judged())?;
            let findings = match depth {
                Depth::Verdicts => ItemFindings::new(&lineup, progress)?,
                Depth::Doubts => ItemFindings::tried_out(&lineup, false, progress)?,
            };
            return Ok(Self::Judged(findings.into()));
        }
        let mut wins = vec![0; subject.solver.game.shop.items().count()];
        for win in roster.iter().filter_map(|boss| boss.win.as_ref()) {
            win.positions.iter().dedup().for_each(|&position| wins[position] += 1);
        }
        Ok(Self::Counted(wins))
    }
}
