//! One loadout's battle, for a person.

use super::habits::{Cue, Habit};
use crate::combat::Ending;
use crate::combat::battle::cast::{Cast, Place, Who};
use crate::combat::battle::sure::Event;
use crate::game::{Decimal, HP, Rules, Side};
use crate::words::listed;
use itertools::Itertools;

/// Runs of one move that are told in order.
const MOST_RUNS: usize = 16;
/// Uses in a won fight below which a move is not told, and below which it is told in wins for each use.
const RARE: f64 = 0.001;
const SOMETIMES: f64 = 0.25;
const NEARLY_ALWAYS: f64 = 0.99;

#[derive(Debug, Clone)]
pub struct Tale {
    pub is_win: bool,
    pub unrounded_chance: f64,
    pub ending: Ending,
    pub conduct: Conduct,
    /// The chance with the plain attack in place of the player's moves, if that is another game.
    pub plain_chance: Option<Decimal>,
    /// The first foe's, after any potions.
    pub boss_hp: i64,
}

/// How the plan goes.
#[derive(Debug, Clone)]
pub enum Conduct {
    /// With no rolls: the player's move in each turn, by its place in the game, and all that happens.
    Sure {
        actions: Vec<Option<usize>>,
        log: Vec<LogLine>,
        is_endless: bool,
    },
    Habits(Vec<Habit>),
    /// It goes round in circles for too long to follow.
    Untold,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Happening {
    Start,
    Arrival,
    Upkeep,
    CannotAct,
    NoOpenMove,
    Move(String),
}

#[derive(Debug, Clone)]
pub struct LogLine {
    pub side: Side,
    /// The foe that it is about. A lone boss has no name.
    pub foe: String,
    pub happening: Happening,
    /// The player's hp and counters afterwards, and the foe's.
    pub standing: [String; 2],
}

impl LogLine {
    pub(in crate::combat::battle) fn new(cast: &Cast, Event { place, foe, action, fields }: Event) -> Self {
        let happening = match (place, action) {
            (_, Some(name)) => Happening::Move(name.to_string()),
            (Place::Start | Place::Round, _) => Happening::Start,
            (Place::Arrival(_), _) => Happening::Arrival,
            (Place::Upkeep(_), _) => Happening::Upkeep,
            (Place::Waking(_) | Place::Rest(_), _) => Happening::CannotAct,
            (Place::Move(_), _) => Happening::NoOpenMove,
        };
        let standing = [Who::Player, Who::Foe(foe)].map(|who| cast.in_words(who, &fields));
        Self { side: place.side(), foe: cast.foes[usize::from(foe)].name.clone(), happening, standing }
    }
}

impl Conduct {
    /// A few lines, or none if the player makes no move that could win.
    pub fn in_words(&self, rules: &Rules) -> Vec<String> {
        let names = rules.move_names().collect_vec();
        let times = |(count, &action): (usize, &usize)| {
            if count == 1 { names[action].into() } else { format!("{count}x {}", names[action]) }
        };
        match self {
            Self::Sure { actions, .. } => {
                let (made, mut lines) = (actions.iter().flatten(), Vec::new());
                let runs = made.clone().dedup_with_count().map(times).collect_vec();
                lines.extend((!runs.is_empty()).then(|| listed(&runs, MOST_RUNS)));
                if runs.len() > MOST_RUNS {
                    lines.push(format!("in all, {}", made.sorted().dedup_with_count().map(times).join(", ")));
                }
                lines
            }
            Self::Habits(habits) => {
                habits.iter().filter_map(|habit| habit.in_words(names[habit.action])).collect()
            }
            Self::Untold => vec!["too long to sum up; `tactics` writes it whole".into()],
        }
    }
}

impl Habit {
    /// `None` for a move that is hardly ever made.
    fn in_words(&self, name: &str) -> Option<String> {
        let uses = match self.uses_per_win {
            ..RARE => return None,
            uses @ ..SOMETIMES => format!("about once in {:.0} wins", 1.0 / uses),
            uses => format!("{uses:.1} times a win"),
        };
        let cue = self.cue.as_ref().map_or(String::new(), |Cue { side, name, is_at_most, bound, share }| {
            let number = match (side, name.as_str()) {
                (Side::Player, HP) => format!("at {bound} hp"),
                (Side::Boss, HP) => format!("with the boss at {bound} hp"),
                (Side::Player, _) => format!("with {name} at {bound}"),
                (Side::Boss, _) => format!("with the boss's {name} at {bound}"),
            };
            let or = match (is_at_most, bound) {
                (true, 0) => "",
                (true, _) => " or less",
                _ => " or more",
            };
            let how_often = if *share >= NEARLY_ALWAYS {
                "nearly always".into()
            } else {
                format!("{:.0}% of the time", (100.0 * share).floor())
            };
            format!(", {how_often} {number}{or}")
        });
        Some(format!("{name}, {uses}{cue}"))
    }
}
