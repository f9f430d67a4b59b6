//! The tests that `where` puts to a row.

use super::column_name::ColumnName;

#[derive(Debug, Clone)]
pub struct Condition {
    pub column: ColumnName,
    pub test: Test,
}

/// A test of one cell. Its texts are in lower case.
#[derive(Debug, Clone)]
pub enum Test {
    OneOf(Vec<String>),
    ContainsOneOf(Vec<String>),
    AtLeast(f64),
    AtMost(f64),
    Not(Box<Test>),
    All(Vec<Test>),
}

impl Test {
    pub fn one_of(values: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::OneOf(values.into_iter().map(|value| value.as_ref().trim().to_lowercase()).collect())
    }

    /// `text` is in lower case. What is no number is in no range.
    pub fn passes(&self, text: &str, number: Option<f64>) -> bool {
        match self {
            Self::OneOf(values) => values.iter().any(|value| value == text),
            Self::ContainsOneOf(parts) => parts.iter().any(|part| text.contains(part)),
            Self::AtLeast(low) => number.is_some_and(|number| number >= *low),
            Self::AtMost(high) => number.is_some_and(|number| number <= *high),
            Self::Not(test) => !test.passes(text, number),
            Self::All(tests) => tests.iter().all(|test| test.passes(text, number)),
        }
    }

    pub fn compares_numbers(&self) -> bool {
        match self {
            Self::OneOf(_) | Self::ContainsOneOf(_) => false,
            Self::AtLeast(_) | Self::AtMost(_) => true,
            Self::Not(test) => test.compares_numbers(),
            Self::All(tests) => tests.iter().any(Self::compares_numbers),
        }
    }

    /// The whole values that it looks for, each of which some row should have.
    pub fn values(&self) -> Vec<&str> {
        match self {
            Self::OneOf(values) => values.iter().map(String::as_str).collect(),
            Self::Not(test) => test.values(),
            Self::All(tests) => tests.iter().flat_map(Self::values).collect(),
            _ => Vec::new(),
        }
    }
}
