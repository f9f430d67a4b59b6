//! What a fighter can do in its turn.

use super::stats::{HP, checked_name};
use crate::error::{Error, Result, bail};
use crate::formula::{Effect, Formula, Purpose};
use crate::limits;
use crate::words::{one_of, quoted};
use itertools::Itertools;
use std::str::FromStr;

/// Whom a move can reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Any one opponent that stands.
    Foe,
    /// Any one of its maker's side that stands, the maker too.
    Ally,
    /// Any one of its maker's side that has fallen.
    Fallen,
    /// Its maker.
    Oneself,
    /// The first opponent that stands.
    Front,
    /// Each opponent that stands, in order.
    Foes,
    /// Each of its maker's side that stands, in order.
    Allies,
    /// An opponent, drawn by `aggro` each time.
    Random,
    /// As [`Aim::Random`], but drawn among those who stood when the move began, so that a draw can be wasted.
    Scatter,
    /// One of its maker's side that stands, drawn evenly each time.
    RandomAlly,
    /// Every fighter, standing or fallen, members first. It goes on even if its maker falls.
    All,
}

/// When a boss's move is tried out of turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interrupt {
    /// As each round begins.
    Round,
    /// Then too, and before and after each fighter's turn.
    Turn,
}

impl FromStr for Interrupt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "round" => Ok(Self::Round),
            "turn" => Ok(Self::Turn),
            _ => bail!("{} is not a time to interrupt; write round or turn", quoted(text)),
        }
    }
}

const AIMS: [(&str, Aim); 11] = [
    ("foe", Aim::Foe),
    ("ally", Aim::Ally),
    ("fallen", Aim::Fallen),
    ("self", Aim::Oneself),
    ("front", Aim::Front),
    ("foes", Aim::Foes),
    ("allies", Aim::Allies),
    ("random", Aim::Random),
    ("scatter", Aim::Scatter),
    ("random_ally", Aim::RandomAlly),
    ("all", Aim::All),
];

impl Aim {
    #[inline]
    pub(crate) fn is_at_opponents(self) -> bool {
        matches!(self, Self::Foe | Self::Front | Self::Foes | Self::Random | Self::Scatter | Self::All)
    }

    #[inline]
    pub(crate) fn is_drawn(self) -> bool {
        matches!(self, Self::Random | Self::Scatter | Self::RandomAlly)
    }

    /// Whether its maker has a say in who is reached.
    #[inline]
    pub(crate) fn is_picked(self) -> bool {
        matches!(self, Self::Foe | Self::Ally | Self::Fallen)
    }
}

impl FromStr for Aim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match AIMS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim())) {
            Some(&(_, aim)) => Ok(aim),
            None => bail!("{} is not a target; write {}", quoted(text), one_of(AIMS.map(|(word, _)| word))),
        }
    }
}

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
    /// Where it was written, for errors. It may be empty.
    pub(crate) place: String,
    pub(crate) when: Option<Formula>,
    pub(crate) uses: Vec<(String, i64)>,
    /// True when the side has all that the move uses. As a formula, it tells sheets which stats are read.
    pub(crate) affordable: Option<Formula>,
    pub(crate) weight: Option<Formula>,
    pub(crate) effect: Effect,
    pub(crate) is_banned: bool,
    /// `None` is any foe with a party, and otherwise the front one.
    pub(crate) aim: Option<Aim>,
    /// The key `for`. Empty is everyone.
    pub(crate) makers: Vec<String>,
    /// Members that have lost it, to see what it is worth.
    pub(crate) closed_to: Vec<String>,
    pub(crate) times: u8,
    pub(crate) again: Option<Formula>,
    pub(crate) blocked: Option<Formula>,
    pub(crate) prefer: Option<Formula>,
    pub(crate) speed: Option<Formula>,
    pub(crate) cover: Option<Formula>,
    pub(crate) interrupt: Option<Interrupt>,
    /// Whether it may be made between fights.
    pub(crate) is_for_field: bool,
}

impl Move {
    /// A plain attack that is always open, until it is given another effect or a condition.
    pub fn new(name: impl Into<String>) -> Self {
        let effect = Effect::parse("b.hp -= attack()", Purpose::Effect).expect("the plain attack is valid");
        Self {
            name: name.into().trim().into(),
            place: String::new(),
            when: None,
            uses: Vec::new(),
            affordable: None,
            weight: None,
            effect,
            is_banned: false,
            aim: None,
            makers: Vec::new(),
            closed_to: Vec::new(),
            times: 1,
            again: None,
            blocked: None,
            prefer: None,
            speed: None,
            cover: None,
            interrupt: None,
            is_for_field: false,
        }
    }

    /// The same move with steps and changes, such as `"x = 2d6; b.hp -= x; a.hp += x / 2"`.
    pub fn with_effect(mut self, effect: &str) -> Result<Self> {
        self.effect = Effect::parse(effect, Purpose::Effect).map_err(|error| self.locate(error))?;
        Ok(self)
    }

    /// The same move, open only while a formula is true. It may roll for a boss's move with no weight.
    pub fn with_when(mut self, formula: &str) -> Result<Self> {
        self.when = self.parsed(formula, Purpose::RolledWhen)?;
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
        self.affordable = self.parsed(&tests, Purpose::When)?;
        Ok(self)
    }

    /// The same move for a boss, which draws it by this weight among its open moves that have one.
    pub fn with_weight(mut self, formula: &str) -> Result<Self> {
        self.weight = self.parsed(formula, Purpose::Weight)?;
        Ok(self)
    }

    /// The same move, in whose formulas `b` is one of these.
    #[must_use]
    pub fn with_target(self, aim: Aim) -> Self {
        Self { aim: Some(aim), ..self }
    }

    /// The same move, which only the members or the foes with these names have.
    #[must_use]
    pub fn only_for<S: Into<String>>(self, names: impl IntoIterator<Item = S>) -> Self {
        Self { makers: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// The same move, whose effect runs this often on each target, until that target falls.
    pub fn with_times(self, times: u32) -> Result<Self> {
        if !(1..=limits::TIMES).contains(&times) {
            bail!(
                "move {}: `times` is {times}; write a number from 1 to {}",
                quoted(&self.name),
                limits::TIMES
            );
        }
        Ok(Self { times: times as u8, ..self })
    }

    /// The same move, after which its maker picks another at once if a formula is true.
    pub fn with_again(mut self, formula: &str) -> Result<Self> {
        self.again = self.parsed(formula, Purpose::Again)?;
        Ok(self)
    }

    /// The same move, closed while a formula over `a` is true, even if it was picked ahead.
    pub fn with_blocked(mut self, formula: &str) -> Result<Self> {
        self.blocked = self.parsed(formula, Purpose::Blocked)?;
        Ok(self)
    }

    /// The same move, which a foe or listed play aims at the targets with the greatest value of a formula.
    pub fn with_prefer(mut self, formula: &str) -> Result<Self> {
        self.prefer = self.parsed(formula, Purpose::Prefer)?;
        Ok(self)
    }

    /// The same move, which adds a formula over `a` to its maker's initiative when it is picked ahead.
    pub fn with_speed(mut self, formula: &str) -> Result<Self> {
        self.speed = self.parsed(formula, Purpose::Speed)?;
        Ok(self)
    }

    /// The same move, each run of which the first other fighter `a` on the side of its target `b` takes, if a formula is true.
    pub fn with_cover(mut self, formula: &str) -> Result<Self> {
        self.cover = self.parsed(formula, Purpose::Cover)?;
        Ok(self)
    }

    /// The same move for a boss, which never picks it, but makes it out of turn whenever it is open, even after falling.
    #[must_use]
    pub fn interrupting(self, interrupt: Interrupt) -> Self {
        Self { interrupt: Some(interrupt), ..self }
    }

    /// The same move, which the party may also make between the fights of a route.
    #[must_use]
    pub fn in_field(self) -> Self {
        Self { is_for_field: true, ..self }
    }

    fn parsed(&self, formula: &str, purpose: Purpose) -> Result<Option<Formula>> {
        Formula::parse(formula, purpose).map(Some).map_err(|error| self.locate(error))
    }

    /// Whether the fighter of this name has it.
    pub(crate) fn is_for(&self, name: &str) -> bool {
        let fits = |listed: &String| super::is_called(name, listed);
        !self.is_banned
            && (self.makers.is_empty() || self.makers.iter().any(fits))
            && !self.closed_to.iter().any(fits)
    }

    /// Whether it is one effect on the front opponent, and no more.
    pub(crate) fn is_simple(&self) -> bool {
        let extras = [&self.again, &self.blocked, &self.prefer, &self.speed, &self.cover];
        matches!(self.aim, None | Some(Aim::Front))
            && self.times == 1
            && self.interrupt.is_none()
            && extras.iter().all(|extra| extra.is_none())
    }

    pub(crate) fn locate(&self, error: Error) -> Error {
        error.at(format!("move {}", quoted(&self.name)))
    }

    pub(super) fn locate_in_file(&self, error: Error) -> Error {
        if self.place.is_empty() { self.locate(error) } else { self.locate(error).at(&self.place) }
    }

    /// Refuses a `when` that rolls.
    pub(super) fn without_rolled_when(mut self) -> Result<Self> {
        let when = self.when.as_ref().map(|when| Formula::parse(when.text(), Purpose::When));
        self.when = when.transpose().map_err(|error| self.locate(error))?;
        Ok(self)
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let values = self.effect.statements.iter().map(|statement| &statement.value);
        [
            &self.affordable,
            &self.when,
            &self.weight,
            &self.again,
            &self.blocked,
            &self.prefer,
            &self.speed,
            &self.cover,
        ]
        .into_iter()
        .flatten()
        .chain(values)
    }
}
