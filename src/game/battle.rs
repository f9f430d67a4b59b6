//! What a battle has and a duel lacks: moves, and effects that run by themselves.

use super::stats::{HP, checked_name};
use crate::error::{Error, Result, bail};
use crate::formula::{Effect, Formula, Purpose};
use crate::limits;
use crate::words::{grouped, position_of, quoted};
use itertools::Itertools;
use std::str::FromStr;

/// Something that a side can do in its turn.
///
/// ```
/// use lootsweep::{Boss, Game, Move, Solver};
///
/// let heal = Move::new("Heal").with_uses("mp", 4)?.with_effect("a.hp += 40")?;
/// let game = Game::classic().with_player_stat("mp", 8)?.with_move(Move::new("Attack"))?.with_move(heal)?;
/// let outcome = Solver::new(&game)?.fight(Boss::new(100, 8, 2)?)?;
/// assert_eq!(outcome.cheapest_win().unwrap().cost(), 40.into());
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Move {
    pub(crate) name: String,
    pub(crate) when: Option<Formula>,
    pub(crate) uses: Vec<(String, i64)>,
    /// True when the side has all that the move uses. As a formula, it tells sheets which stats are read.
    pub(crate) affordable: Option<Formula>,
    pub(crate) weight: Option<Formula>,
    pub(crate) effect: Effect,
    pub(crate) is_banned: bool,
}

impl Move {
    /// A plain attack that is always open, until it is given another effect or a condition.
    pub fn new(name: impl Into<String>) -> Self {
        let effect = Effect::parse("b.hp -= attack()", Purpose::Effect).expect("the plain attack is valid");
        let (when, uses, affordable, weight, is_banned) = Default::default();
        Self { name: name.into().trim().into(), when, uses, affordable, weight, effect, is_banned }
    }

    /// The same move with steps and changes, such as `"x = 2d6; b.hp -= x; a.hp += x / 2"`.
    pub fn with_effect(mut self, effect: &str) -> Result<Self> {
        self.effect = Effect::parse(effect, Purpose::Effect).map_err(|error| self.locate(error))?;
        Ok(self)
    }

    /// The same move, open only while a formula is true. It may roll for a boss's move with no weight.
    pub fn with_when(mut self, formula: &str) -> Result<Self> {
        self.when = Some(Formula::parse(formula, Purpose::RolledWhen).map_err(|error| self.locate(error))?);
        Ok(self)
    }

    /// The same move, which needs this much of a stat and spends it.
    pub fn with_uses(mut self, stat: &str, amount: u32) -> Result<Self> {
        let stat = checked_name(stat).map_err(|error| self.locate(error))?;
        if stat == HP {
            bail!(
                "move {}: `uses` cannot spend hp; write a.hp -= {amount} in its effect",
                quoted(&self.name)
            );
        }
        self.uses.retain(|(other, _)| *other != stat);
        self.uses.push((stat, amount.into()));
        let tests = self.uses.iter().map(|(stat, amount)| format!("a.{stat} >= {amount}")).join(" and ");
        self.affordable = Some(Formula::parse(&tests, Purpose::When).map_err(|error| self.locate(error))?);
        Ok(self)
    }

    /// The same move for a boss, which draws it by this weight among its open moves that have one.
    pub fn with_weight(mut self, formula: &str) -> Result<Self> {
        self.weight = Some(Formula::parse(formula, Purpose::Weight).map_err(|error| self.locate(error))?);
        Ok(self)
    }

    pub(crate) fn locate(&self, error: Error) -> Error {
        error.at(format!("move {}", quoted(&self.name)))
    }

    /// Refuses a `when` that rolls.
    fn without_rolled_when(mut self) -> Result<Self> {
        let when = self.when.as_ref().map(|when| Formula::parse(when.text(), Purpose::When));
        self.when = when.transpose().map_err(|error| self.locate(error))?;
        Ok(self)
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let values = self.effect.statements.iter().map(|statement| &statement.value);
        [&self.affordable, &self.when, &self.weight].into_iter().flatten().chain(values)
    }
}

/// How the player picks among the open moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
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

#[derive(Debug, Clone, Default)]
pub struct BattleRules {
    pub moves: Vec<Move>,
    pub boss_moves: Vec<Move>,
    pub on_start: Option<Effect>,
    pub each_turn: Option<Effect>,
    pub can_act: Option<Formula>,
    pub play: Play,
}

impl BattleRules {
    pub fn is_empty(&self) -> bool {
        let has_rules = self.on_start.is_some() || self.each_turn.is_some() || self.can_act.is_some();
        self.moves.is_empty() && self.boss_moves.is_empty() && !has_rules
    }

    pub fn add_move(&mut self, new: Move) -> Result<()> {
        if new.weight.is_some() {
            bail!(
                "move {}: only a boss's move has a weight, since the player chooses; drop it",
                quoted(&new.name)
            );
        }
        if self.moves.iter().any(|other| other.name.to_lowercase() == new.name.to_lowercase()) {
            bail!("the move {} is listed twice; give each its own name", quoted(&new.name));
        }
        push(&mut self.moves, new.without_rolled_when()?, limits::MOVES)
    }

    pub fn add_boss_move(&mut self, new: Move) -> Result<()> {
        let new = if new.weight.is_some() { new.without_rolled_when()? } else { new };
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
