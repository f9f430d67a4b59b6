//! Columns by header, or by a spreadsheet's letters.

const STAT_HEADERS: [&str; 10] = ["AC", "AP", "AT", "DF", "DR", "HP", "LV", "MP", "PV", "XP"];

/// A column as the user names it: by its header, or else by its letter.
#[derive(Debug, Clone, PartialEq)]
pub struct ColumnName {
    pub text: String,
    /// A flag is for whichever sheets have the column. A game file's key is for one sheet, which must have it.
    pub is_optional: bool,
}

impl ColumnName {
    /// The column that it means as a spreadsheet's letters, `A` to `ZZ`.
    pub fn as_letters(&self) -> Option<u32> {
        let place = |letter: u8| u32::from(letter - b'A');
        match *self.text.trim().as_bytes() {
            // A flag reaches every sheet, and these are far more often another's header.
            _ if self.is_optional && STAT_HEADERS.contains(&self.text.trim()) => None,
            [only @ b'A'..=b'Z'] => Some(place(only)),
            [first @ b'A'..=b'Z', second @ b'A'..=b'Z'] => Some(26 * (place(first) + 1) + place(second)),
            _ => None,
        }
    }
}

/// `A` for column 0, and `AA` for column 26.
pub fn letters(column: u32) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}
