//! A formula's test, folded where its answer is known at import.

use itertools::Itertools;
use std::ops::Not;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub enum Test {
    Never,
    #[default]
    Always,
    /// Fit to stand beside `and`.
    If(String),
}

impl From<bool> for Test {
    fn from(is_true: bool) -> Self {
        if is_true { Self::Always } else { Self::Never }
    }
}

impl Not for Test {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Never => Self::Always,
            Self::Always => Self::Never,
            Self::If(text) if text.contains(" and ") => Self::If(format!("not ({text})")),
            Self::If(text) => Self::If(text.strip_prefix("not ").map_or(format!("not {text}"), String::from)),
        }
    }
}

impl Test {
    /// A roll with the chance `base` times the `rates`, which are formulas.
    pub fn chance(base: f64, rates: impl IntoIterator<Item = String>) -> Self {
        let rates = rates.into_iter().collect_vec();
        match base {
            ..=0.0 => Self::Never,
            1.0.. if rates.is_empty() => Self::Always,
            _ => {
                let mut factors = (base != 1.0).then(|| base.to_string()).into_iter().chain(rates);
                Self::If(format!("chance({})", factors.join(" * ")))
            }
        }
    }

    /// `None` if it is always true.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Never => Some("0".into()),
            Self::Always => None,
            Self::If(text) => Some(text.clone()),
        }
    }

    pub fn all(tests: impl IntoIterator<Item = Self>) -> Self {
        tests.into_iter().fold(Self::Always, Self::and)
    }

    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::If(left), Self::If(right)) => Self::If(format!("{left} and {right}")),
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            (Self::Always, test) | (test, Self::Always) => test,
        }
    }

    pub fn or(self, other: Self) -> Self {
        Self::any([self, other])
    }

    pub fn any(tests: impl IntoIterator<Item = Self>) -> Self {
        let mut texts = Vec::new();
        for test in tests {
            match test {
                Self::Never => {}
                Self::Always => return Self::Always,
                Self::If(text) => texts.push(text),
            }
        }
        match texts.len() {
            0 => Self::Never,
            1 => Self::If(texts.remove(0)),
            _ => Self::If(format!("({})", texts.join(" or "))),
        }
    }

    /// A formula for one value or the other.
    pub fn choose(&self, yes: &str, no: &str) -> String {
        match self {
            Self::Never => no.into(),
            Self::Always => yes.into(),
            Self::If(test) => format!("if({test}, {yes}, {no})"),
        }
    }
}
