//! A formula's test, folded where its answer is known at import.

use std::ops::Not;

#[derive(Clone, PartialEq)]
pub enum Test {
    Never,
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
            Self::If(text) => Self::If(format!("not {text}")),
        }
    }
}

impl Test {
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
