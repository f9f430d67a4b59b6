//! What a battle has and a duel lacks: moves, and effects that run by themselves.

use super::{Move, Tactic};
use crate::error::{Error, Result, bail};
use crate::formula::{Effect, Formula};
use crate::limits;
use crate::words::{grouped, position_of, quoted};
use std::str::FromStr;

/// How the player picks among the open moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Play {
    /// The one that gives the best chance.
    #[default]
    Best,
    /// The first, as a person following a rule of thumb would.
    Listed,
}

impl FromStr for Play {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "best" => Ok(Self::Best),
            "listed" => Ok(Self::Listed),
            _ => bail!("{} is not a way to play; write best or listed", quoted(text)),
        }
    }
}

/// When moves are picked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Commands {
    /// Each fighter picks when its turn comes.
    #[default]
    Turn,
    /// Everyone picks before the round.
    Ahead,
}

impl FromStr for Commands {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "turn" => Ok(Self::Turn),
            "ahead" => Ok(Self::Ahead),
            _ => bail!("{} is not a time to pick moves; write turn or ahead", quoted(text)),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct BattleRules {
    pub moves: Vec<Move>,
    pub boss_moves: Vec<Move>,
    pub on_start: Option<Effect>,
    pub each_turn: Option<Effect>,
    pub can_act: Option<Formula>,
    pub play: Play,
    /// Rows that the members follow, in place of `play`.
    pub tactics: Option<Vec<Tactic>>,
    pub on_join: Option<Effect>,
    pub each_round: Option<Effect>,
    pub after_move: Option<Effect>,
    /// Runs for each member between the fights of a route.
    pub after_fight: Option<Effect>,
    pub initiative: Option<Formula>,
    pub aggro: Option<Formula>,
    pub commands: Commands,
    /// Whether the game has a party.
    pub has_party: bool,
}

impl BattleRules {
    pub fn is_empty(&self) -> bool {
        let has_rules = self.on_start.is_some() || self.each_turn.is_some() || self.can_act.is_some();
        self.moves.is_empty() && self.boss_moves.is_empty() && !has_rules && self.is_one_on_one()
    }

    /// The rows that the members follow; `None` where the play is left to be found.
    pub fn fixed_tactics(&self) -> Option<&[Tactic]> {
        self.tactics.as_deref().or((self.play == Play::Listed).then_some(&[]))
    }

    /// Whether no key takes a round past one fighter trading simple moves with the front foe.
    pub(super) fn is_one_on_one(&self) -> bool {
        let has_effects = self.on_join.is_some() || self.each_round.is_some() || self.after_move.is_some();
        let has_order = self.initiative.is_some() || self.commands == Commands::Ahead;
        !(self.has_party || self.tactics.is_some() || has_effects || has_order)
            && self.moves.iter().chain(&self.boss_moves).all(Move::is_simple)
    }

    pub fn add_move(&mut self, new: Move) -> Result<()> {
        if new.weight.is_some() {
            bail!(
                "move {}: only a boss's move has a weight, since the player chooses; drop it",
                quoted(&new.name)
            );
        }
        if new.interrupt.is_some() {
            bail!("move {}: only a boss's move can `interrupt`; drop it", quoted(&new.name));
        }
        if self.moves.iter().any(|other| other.name.to_lowercase() == new.name.to_lowercase()) {
            bail!("the move {} is listed twice; give each its own name", quoted(&new.name));
        }
        push(&mut self.moves, new.without_rolled_when()?, limits::MOVES)
    }

    pub fn add_boss_move(&mut self, new: Move) -> Result<()> {
        let new =
            if new.weight.is_some() || new.interrupt.is_some() { new.without_rolled_when()? } else { new };
        push(&mut self.boss_moves, new, limits::BOSS_MOVES)
    }

    /// Closes one of the player's moves for good. Returns whether there is one of that name.
    pub fn ban(&mut self, name: &str) -> bool {
        let found = position_of(name, self.moves.iter().map(|own| own.name.as_str()));
        found.map(|index| self.moves[index].is_banned = true).is_some()
    }
}

fn push(moves: &mut Vec<Move>, new: Move, limit: usize) -> Result<()> {
    if new.name.is_empty() {
        bail!("a move has an empty name; name it");
    }
    if moves.len() == limit {
        bail!(Limit: "one side has more than the limit of {} moves; remove some", grouped(limit));
    }
    moves.push(new);
    Ok(())
}
