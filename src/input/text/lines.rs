//! The line that a fault is on.

/// Where a text's lines end.
#[derive(Debug, Default)]
pub struct Lines(Vec<u32>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at as u32).collect())
    }

    /// The line, from 1, that holds a byte.
    pub fn at(&self, offset: usize) -> u32 {
        self.0.partition_point(|&end| (end as usize) < offset) as u32 + 1
    }
}

/// What to do about a fault of syntax at a line. A pasted space may show only on the line after it.
pub fn remedy_at(text: &str, line: usize) -> String {
    let mut near = text.lines().zip(1..).skip(line.saturating_sub(2)).take(2);
    match near.find(|(text, _)| text.contains('\u{A0}')) {
        Some((_, line)) => format!("line {line} has a no-break space (U+00A0), so type a plain one"),
        None => "correct it there".into(),
    }
}
