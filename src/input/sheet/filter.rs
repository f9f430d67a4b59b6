//! The tests that `where` puts to a row.

use super::column_name::ColumnName;
use crate::input::text::number::exact_decimal;

#[derive(Debug, Clone)]
pub struct Condition {
    pub column: ColumnName,
    pub test: Test,
    /// The one kind of sheet that a flag such as `--boss-where` is for.
    pub only_for: Option<SheetKind>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SheetKind {
    Shop,
    /// A roster, a boss file or encounters.
    Bosses,
    /// A level table or a party.
    Player,
}

impl Condition {
    pub fn new(column: ColumnName, test: Test) -> Self {
        Self { column, test, only_for: None }
    }

    /// What the notes record once a sheet that it is for has its column.
    pub fn key(&self) -> String {
        self.only_for
            .map_or_else(|| self.column.text.clone(), |kind| format!("{kind:?}\0{}", self.column.text))
    }
}

/// A cell, an element of a list, or what a test looks for.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spelling {
    /// In lower case.
    pub text: String,
    /// If it is a number alone: the one way to write that, so that `1.0` and `01` are `1`.
    pub plain: Option<String>,
}

impl Spelling {
    pub fn of(text: &str) -> Self {
        let text = text.trim().to_lowercase();
        Self { plain: text.parse::<f64>().ok().and_then(|_| exact_decimal(&text)), text }
    }

    pub fn means(&self, other: &Self) -> bool {
        self.text == other.text || (self.plain.is_some() && self.plain == other.plain)
    }
}

/// What a row has under a column, with its size if it is a number in some unit.
pub type Tested = (Spelling, Option<f64>);

/// A test of one cell. Its texts are in lower case.
#[derive(Debug, Clone)]
pub enum Test {
    OneOf(Vec<Spelling>),
    ContainsOneOf(Vec<String>),
    AtLeast(f64),
    AtMost(f64),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

impl Test {
    pub fn one_of(values: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::OneOf(values.into_iter().map(|value| Spelling::of(value.as_ref())).collect())
    }

    pub fn passes_text(&self, text: &str) -> bool {
        self.passes(&[(Spelling::of(text), text.parse().ok())])
    }

    /// A list passes if any of its elements does, and passes `not` if none does. What is no number is in no range.
    pub fn passes(&self, list: &[Tested]) -> bool {
        match self {
            Self::Not(test) => !test.passes(list),
            _ => list.iter().any(|element| self.passes_by(element, list)),
        }
    }

    fn passes_by(&self, element @ (spelling, number): &Tested, list: &[Tested]) -> bool {
        match self {
            Self::OneOf(values) => values.iter().any(|value| value.means(spelling)),
            Self::ContainsOneOf(parts) => parts.iter().any(|part| spelling.text.contains(part)),
            Self::AtLeast(low) => number.is_some_and(|number| number >= *low),
            Self::AtMost(high) => number.is_some_and(|number| number <= *high),
            Self::Not(_) => self.passes(list),
            Self::All(tests) => tests.iter().all(|test| test.passes_by(element, list)),
            Self::Any(tests) => tests.iter().any(|test| test.passes_by(element, list)),
        }
    }

    pub fn compares_sizes(&self) -> bool {
        match self {
            Self::OneOf(_) | Self::ContainsOneOf(_) => false,
            Self::AtLeast(_) | Self::AtMost(_) => true,
            Self::Not(test) => test.compares_sizes(),
            Self::All(tests) | Self::Any(tests) => tests.iter().any(Self::compares_sizes),
        }
    }

    /// The whole values that it looks for, each of which some row should have.
    pub fn values(&self) -> Vec<&Spelling> {
        match self {
            Self::OneOf(values) => values.iter().collect(),
            Self::Not(test) => test.values(),
            Self::All(tests) | Self::Any(tests) => tests.iter().flat_map(Self::values).collect(),
            _ => Vec::new(),
        }
    }
}
