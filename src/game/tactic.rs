//! A row of tactics: one line of the advice that a member follows.

use crate::error::Result;
use crate::formula::{Formula, Purpose};
use std::sync::Arc;

/// A member takes the first row that is its own, and whose move is open on a target that the row allows.
///
/// ```
/// use lootsweep::{Game, Move, Tactic};
///
/// let heal = Move::new("Heal").with_uses("mp", 4)?.with_effect("a.hp += 40")?;
/// let game = Game::classic().with_player_stat("mp", 8)?.with_move(Move::new("Attack"))?.with_move(heal)?;
/// game.with_tactics([Tactic::new("Heal").with_when("a.hp <= 30")?])?;
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Tactic {
    /// Empty for every member.
    pub(crate) member: String,
    pub(crate) move_name: String,
    /// Empty for any.
    pub(crate) target: String,
    pub(crate) when: Option<Arc<Formula>>,
    pub(crate) prefer: Option<Arc<Formula>>,
    /// Where it was written, for errors.
    pub(crate) place: String,
}

fn parsed(text: &str, purpose: Purpose) -> Result<Option<Arc<Formula>>> {
    // A spreadsheet's formula guard, as our own CSV writes before `-b.hp`.
    let text = text.trim().trim_start_matches('\'');
    (!text.is_empty()).then(|| Formula::parse(text, purpose).map(Arc::new)).transpose()
}

impl Tactic {
    /// Any member makes this move, whenever it is open, on the first target.
    pub fn new(move_name: &str) -> Self {
        let (member, target, when, prefer, place) = Default::default();
        Self { member, move_name: move_name.trim().into(), target, when, prefer, place }
    }

    /// The same row, for one member alone.
    #[must_use]
    pub fn for_member(self, name: &str) -> Self {
        Self { member: name.trim().into(), ..self }
    }

    /// The same row, only on a foe or a member of this name.
    #[must_use]
    pub fn with_target(self, name: &str) -> Self {
        Self { target: name.trim().into(), ..self }
    }

    /// The same row, only on a target `b` of which a formula is true. It may not roll.
    pub fn with_when(self, formula: &str) -> Result<Self> {
        Ok(Self { when: parsed(formula, Purpose::When)?, ..self })
    }

    /// The same row, on the target `b` with the greatest value of a formula, and the first of equals.
    pub fn with_prefer(self, formula: &str) -> Result<Self> {
        Ok(Self { prefer: parsed(formula, Purpose::Prefer)?, ..self })
    }

    /// Its `member`, `move`, `target`, `when` and `prefer`, as a sheet of tactics has them.
    pub fn cells(&self) -> [&str; 5] {
        let [when, prefer] =
            [&self.when, &self.prefer].map(|formula| formula.as_ref().map_or("", |own| own.text()));
        [&self.member, &self.move_name, &self.target, when, prefer]
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.when.iter().chain(&self.prefer).map(|formula| &**formula)
    }
}
