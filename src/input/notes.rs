//! What a reader decided or skipped, for the user to check.

/// Warnings of one kind that are given in full before the rest are only counted.
const MOST_OF_A_KIND: usize = 25;

#[derive(Debug, Default)]
pub struct Notes {
    pub lines: Vec<String>,
}

impl Notes {
    pub fn note(&mut self, message: String) {
        self.add(format!("note: {message}"));
    }

    pub fn warn(&mut self, message: String) {
        self.add(format!("warning: {message}"));
    }

    /// Several slots may read one sheet, so a repeated line is dropped.
    fn add(&mut self, line: String) {
        if !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }

    pub fn warn_of_each<T>(&mut self, cases: &[T], message: impl Fn(&T) -> String) {
        cases.iter().take(MOST_OF_A_KIND).for_each(|case| self.warn(message(case)));
        if cases.len() > MOST_OF_A_KIND {
            self.warn(format!("and {} more like that", cases.len() - MOST_OF_A_KIND));
        }
    }
}
