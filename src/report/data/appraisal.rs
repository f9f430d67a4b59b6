//! The game as a whole: each boss's answer, the playthrough, and what each move and each item is worth.

use super::answers::{HpRun, answer_roster};
use super::usage::{Depth, Usage};
use super::{Scope, Subject};
use crate::analysis::{Leg, Lineup, Loadouts, MoveRow, campaign, moves};
use crate::combat::Basis;
use crate::error::{Error, Result};
use crate::game::Bosses;
use crate::run::{Progress, Shard};
use itertools::Itertools;

pub struct Appraisal<'a> {
    /// For each listed boss.
    pub roster: Vec<HpRun>,
    pub route: Option<Vec<Leg>>,
    pub moves: Option<Vec<MoveRow>>,
    pub items: Usage<'a>,
}

/// What has just been worked out.
pub enum Part<'p> {
    Boss(&'p HpRun),
    Route(&'p [Leg]),
    Moves(&'p [MoveRow]),
}

impl Subject {
    /// A route names bosses of the whole roster, and sets the level itself.
    pub fn has_route(&self) -> bool {
        let is_chosen =
            self.origin.flags.iter().any(|flag| flag.scope == Scope::Choice || flag.name == "boss-where");
        self.solver.game.route.is_some()
            && self.roster.as_ref().is_some_and(|all| !all.sweeps_player())
            && !is_chosen
    }

    /// Only where there is a choice of moves, and the listed bosses are all that are judged.
    pub fn weighs_moves(&self) -> bool {
        let is_listed =
            |all: &Bosses| !all.sweeps_player() && self.names.len() == self.listed_enemies().len();
        self.solver.game.rules.battle.moves.len() > 1 && self.roster.as_ref().is_some_and(is_listed)
    }
}

impl<'a> Appraisal<'a> {
    /// `is_route_first` for one who has just edited it.
    pub fn new(
        subject: &'a Subject,
        (depth, is_route_first): (Depth, bool),
        progress: &dyn Progress,
        visit: impl Fn(Part) + Sync,
    ) -> Result<Self> {
        let play = || {
            let legs = subject
                .has_route()
                .then(|| campaign(&subject.solver, subject.judged(), progress))
                .transpose()?;
            Ok::<_, Error>(legs.inspect(|legs| visit(Part::Route(legs))))
        };
        let (early_route, mut roster) = (is_route_first.then(play).transpose()?, Vec::new());
        answer_roster(subject, progress, |run| {
            visit(Part::Boss(&run));
            roster.push(run);
        })?;
        let route = early_route.map_or_else(play, Ok)?;
        let mut worths = None;
        if subject.weighs_moves() {
            // A simulated win is looked up again, which brings the play that was found with it.
            let loadouts = roster
                .iter()
                .map(|run| run.likeliest().filter(|_| run.answer.basis == Basis::Exact).cloned())
                .collect_vec();
            let lineup = Lineup::new(&subject.solver, subject.met(progress)?)?;
            visit(Part::Moves(worths.insert(moves(
                &lineup,
                Loadouts::Given(&loadouts),
                Shard::WHOLE,
                progress,
            )?)));
        }
        Ok(Self { items: Usage::new(subject, &roster, depth, progress)?, roster, route, moves: worths })
    }
}
