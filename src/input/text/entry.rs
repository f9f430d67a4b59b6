//! One cell's text, and the kind of file that it came from.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Content {
    Text,
    /// A workbook's or JSON's own number, as a plain decimal.
    Number,
    /// A workbook's date, error value or formula with no saved result.
    Unreadable,
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// Trimmed, and never empty.
    pub text: Box<str>,
    pub content: Content,
    pub column: u32,
    pub line: u32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Layout {
    Delimited(u8),
    /// The puzzle's shop, or a boss file's lines.
    Text,
    Workbook,
    Json,
    /// Its rows are counted in place of lines.
    JsonOnOneLine,
}

impl Layout {
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::JsonOnOneLine)
    }
}

/// Strips spaces, and the invisible marks that come with pasted text.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}')
    })
}
