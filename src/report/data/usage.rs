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
            let lineup = Lineup::new(&subject.solver, subject.judged())?;
            let findings = match depth {
                Depth::Verdicts => ItemFindings::new(&lineup, progress)?,
                Depth::Doubts => ItemFindings::tried_out(&lineup, false, progress)?,
            };
            return Ok(Self::Judged(findings.into()));
        }
        Ok(Self::counted(subject, &[roster]))
    }

    /// `rosters` has the listed bosses' answers at one level or several. A boss counts once for an item.
    pub fn counted(subject: &Subject, rosters: &[&[HpRun]]) -> Self {
        let mut wins = vec![0; subject.solver.game.shop.items().count()];
        for place in 0..subject.listed_enemies().len() {
            let loadouts = rosters.iter().filter_map(|roster| roster[place].win.as_ref());
            loadouts.flat_map(|win| &win.positions).unique().for_each(|&position| wins[position] += 1);
        }
        Self::Counted(if subject.roster.is_some() { wins } else { Vec::new() })
    }
}
