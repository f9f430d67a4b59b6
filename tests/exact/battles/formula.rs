//! Formulas over whole numbers, each as its text and as a function that lists its outcomes.

use itertools::iproduct;
use std::rc::Rc;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stat {
    Hp,
    Might,
    Guard,
    Agi,
    Mp,
    Herbs,
    Poison,
    Stun,
    Mood,
}

pub const NAMES: [&str; 9] = ["hp", "might", "guard", "agi", "mp", "herbs", "poison", "stun", "mood"];

/// By [`Stat`].
pub type Stats = [i64; 9];
pub type Outcomes = Vec<(i64, f64)>;

/// `a` is 0, and `b` is 1.
#[derive(Clone, Copy)]
pub struct Place(pub usize, pub Stat);

pub fn a(stat: Stat) -> Place {
    Place(0, stat)
}

pub fn b(stat: Stat) -> Place {
    Place(1, stat)
}

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub now: [Stats; 2],
    pub start: [Stats; 2],
    pub x: i64,
    pub hit: &'a Formula,
}

#[derive(Clone)]
pub struct Formula {
    pub text: String,
    outcomes: Rc<dyn Fn(&Scope) -> Outcomes>,
}

fn formula(text: String, outcomes: impl Fn(&Scope) -> Outcomes + 'static) -> Formula {
    Formula { text, outcomes: Rc::new(outcomes) }
}

impl From<i64> for Formula {
    fn from(number: i64) -> Self {
        formula(number.to_string(), move |_| vec![(number, 1.0)])
    }
}

impl From<Place> for Formula {
    fn from(Place(party, stat): Place) -> Self {
        let text = format!("{}.{}", ["a", "b"][party], NAMES[stat as usize]);
        formula(text, move |scope| vec![(scope.now[party][stat as usize], 1.0)])
    }
}

pub fn start(place @ Place(party, stat): Place) -> Formula {
    let text = format!("start({})", Formula::from(place).text);
    formula(text, move |scope| vec![(scope.start[party][stat as usize], 1.0)])
}

pub fn x() -> Formula {
    formula("x".into(), |scope| vec![(scope.x, 1.0)])
}

pub fn attack() -> Formula {
    formula("attack()".into(), |scope| {
        scope.hit.of(scope).into_iter().map(|(hit, odds)| (hit.max(0), odds)).collect()
    })
}

pub fn roll(most: i64) -> Formula {
    formula(format!("roll(0, {most})"), move |_| {
        (0..=most).map(|face| (face, 1.0 / (most + 1) as f64)).collect()
    })
}

pub fn chance(odds: f64) -> Formula {
    formula(format!("chance({odds})"), move |_| vec![(0, 1.0 - odds), (1, odds)])
}

/// Two formulas, joined by an operator or a function.
pub fn join(left: impl Into<Formula>, how: &'static str, right: impl Into<Formula>) -> Formula {
    let (left, right) = (left.into(), right.into());
    let text = match how {
        "min" | "max" => format!("{how}({}, {})", left.text, right.text),
        "/" => format!("floor({} / {})", left.text, right.text),
        _ => format!("({} {how} {})", left.text, right.text),
    };
    let apply = move |left: i64, right: i64| match how {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => left.div_euclid(right),
        "min" => left.min(right),
        "max" => left.max(right),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        "==" => (left == right).into(),
        "and" => (left != 0 && right != 0).into(),
        _ => unreachable!("{how}"),
    };
    formula(text, move |scope| {
        iproduct!(left.of(scope), right.of(scope))
            .map(|((left, p), (right, q))| (apply(left, right), p * q))
            .collect()
    })
}

impl Formula {
    pub fn of(&self, scope: &Scope) -> Outcomes {
        (self.outcomes)(scope)
    }

    pub fn odds_of_truth(&self, scope: &Scope) -> f64 {
        self.of(scope).iter().filter(|(value, _)| *value != 0).map(|(_, odds)| odds).sum()
    }
}

#[derive(Clone)]
pub enum Statement {
    /// Sets `x`.
    Step(Formula),
    Change(Place, &'static str, Formula),
}

pub fn change(place: Place, how: &'static str, amount: impl Into<Formula>) -> Statement {
    Statement::Change(place, how, amount.into())
}

impl Statement {
    pub fn text(&self) -> String {
        match self {
            Self::Step(value) => format!("x = {}", value.text),
            Self::Change(place, how, amount) => {
                format!("{} {how} {}", Formula::from(*place).text, amount.text)
            }
        }
    }
}
