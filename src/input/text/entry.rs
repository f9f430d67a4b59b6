//! One cell's text, and the kind of file that it came from.

pub const MINUS: [char; 5] = ['-', '−', '–', '—', '‐'];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Content {
    Text,
    /// A workbook's or JSON's own number, as a plain decimal.
    Number,
    /// A workbook's number that shows as a percentage: `0.5` for 50%.
    Percentage,
    /// A value that does no harm unless it is read. Its text is the error to give then.
    Faulty,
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

impl Entry {
    pub fn is_percentage(&self) -> bool {
        self.content == Content::Percentage || self.text.ends_with('%')
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Layout {
    Delimited(u8),
    /// The puzzle's shop, or a boss file's lines.
    Text,
    Workbook,
    Markdown,
    /// JSON or YAML.
    Objects,
    /// Its rows are counted in place of lines.
    ObjectsOnOneLine,
    /// Another program's data frame.
    Frame,
}

impl Layout {
    pub fn has_objects(self) -> bool {
        matches!(self, Self::Objects | Self::ObjectsOnOneLine | Self::Frame)
    }

    pub fn separator(self) -> Option<u8> {
        match self {
            Self::Delimited(separator) => Some(separator),
            Self::Markdown => Some(b'|'),
            _ => None,
        }
    }
}

/// Strips spaces, and the invisible marks that come with pasted text.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}')
    })
}
