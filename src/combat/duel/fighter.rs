//! A loadout in a duel: what it deals, and how long it lasts.

use crate::formula::Number;

/// What the player's turn deals: the damage or, with chance, the number of its distribution in one evaluator.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attack(pub(super) i64);

/// What the boss's turn deals, as an attack does, and the number of their timing in one evaluator.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Guard {
    pub(super) blow: i64,
    pub(super) timing: u32,
}

/// How long the player lasts: the turns or, with chance, the number of their odds in one evaluator.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Defence(pub(super) i64);

impl Defence {
    /// No hp to begin with: unlike no turns, this loses even if potions would kill the boss.
    pub const DEAD: Self = Self(-1);
    /// The boss cannot hurt the player.
    pub(super) const ENDLESS: Self = Self(i64::MAX);
}

/// The player's hp, and what wears it down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Body {
    pub(super) guard: Guard,
    pub(super) hp: i64,
}

/// A loadout as one evaluator sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fighter {
    pub(super) attack: Attack,
    pub(super) defence: Defence,
    /// `None` in one that stands for all loadouts that last equally long.
    body: Option<Body>,
}

impl Fighter {
    /// The defence must be the body's.
    #[inline]
    pub fn new(attack: Attack, defence: Defence, body: Body) -> Self {
        Self { attack, defence, body: Some(body) }
    }

    /// It can be asked whether it wins, but not how the duel ends.
    #[inline]
    pub fn without_body(attack: Attack, defence: Defence) -> Self {
        Self { attack, defence, body: None }
    }

    pub(super) fn body(self) -> Body {
        self.body.expect("a goal that reads endings is given whole fighters")
    }
}

/// How the two sides' turns interleave.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Timing {
    /// The player's delay over the boss's.
    pub pace: Number,
    pub lead: Lead,
}

/// Who goes first when both are due.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lead {
    Player,
    Boss,
    /// The bits of the odds that it is the player.
    Rolled(u64),
}

impl Lead {
    /// That the player goes first.
    pub fn odds(self) -> f64 {
        match self {
            Self::Player => 1.0,
            Self::Boss => 0.0,
            Self::Rolled(bits) => f64::from_bits(bits),
        }
    }
}

impl Timing {
    /// The boss's turns before the player's `turn`-th, if the player goes first and if the boss does.
    pub fn boss_turns_before(&self, turn: i64) -> [i64; 2] {
        let due = self.pace.times(&turn.into());
        [due.ceil().floor_capped() - 1, due.floor_capped()]
    }
}
