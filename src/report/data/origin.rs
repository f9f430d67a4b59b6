//! How the user asked for a game: its name, its flags, and what was said as it was read.

use crate::analysis::Fight;
use crate::error::Result;
use crate::game::Bosses;
use crate::search::Solver;

/// Which of the page's commands a flag belongs in.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Every one.
    Game,
    /// Those that read the roster, since the others refuse it.
    Roster,
    /// Those about all the roster's chosen bosses.
    Choice,
    /// Those about the ranges.
    Ranges,
    /// None.
    Report,
}

/// A flag as the user gave it, without its dashes.
pub struct Flag {
    pub name: String,
    pub value: Option<String>,
    pub scope: Scope,
}

pub struct Origin {
    pub name: String,
    /// The same for two loads only if they are of the same files.
    pub identity: String,
    pub flags: Vec<Flag>,
    /// The notes and warnings from reading the files.
    pub warnings: Vec<String>,
    /// Whether `--effort` and `--margin` were added to the flags, for a long roster.
    pub is_rationed: bool,
    /// False for a user's game that has the classic potions only because every game does.
    pub has_potions: bool,
    /// The most potions of each colour to plan for.
    pub max: Option<u32>,
    /// Tells a fight with the first of some bosses, in the words of `fight`.
    pub narrate: fn(&Solver, &Bosses, Fight) -> Result<String>,
}
