//! What a reader decided or skipped, for the user to check.

use crate::words::{grouped, listed};
use std::collections::{HashMap, HashSet};

/// Further cases that a folded warning names before it only counts.
const MOST_NAMED: usize = 5;

#[derive(Debug, Default)]
pub struct Notes {
    lines: Vec<String>,
    folds: HashMap<(String, &'static str), Fold>,
    /// The user's names for columns that some sheet turned out to have.
    pub found_columns: HashSet<String>,
    /// The traits, by their place in the game file, that some row had.
    pub used_traits: HashSet<usize>,
    /// The first unit that a stat or the cost was given in, and where.
    pub units: HashMap<String, (String, String)>,
}

/// Warnings of one kind about one file, which share a line.
#[derive(Debug)]
struct Fold {
    line: usize,
    first: String,
    cases: HashSet<String>,
    named: Vec<String>,
}

impl Notes {
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    pub fn take_lines(&mut self) -> Vec<String> {
        self.folds.clear();
        std::mem::take(&mut self.lines)
    }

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

    /// The first case of a `topic` in a `file` gets its `message`. The others are named and counted on that line.
    pub fn warn_of(
        &mut self,
        file: &str,
        topic: &'static str,
        case: String,
        message: impl FnOnce() -> String,
    ) {
        let fold = self.folds.entry((file.into(), topic)).or_insert_with(|| {
            let first = format!("warning: {}", message());
            self.lines.push(first.clone());
            Fold { line: self.lines.len() - 1, first, cases: [case.clone()].into(), named: Vec::new() }
        });
        if !fold.cases.insert(case.clone()) {
            return;
        }
        if fold.named.len() < MOST_NAMED {
            fold.named.push(case);
        }
        let others = if fold.cases.len() > MOST_NAMED + 1 { " and others" } else { "" };
        let (named, count) = (listed(&fold.named, MOST_NAMED), grouped(fold.cases.len()));
        self.lines[fold.line] = format!("{}; likewise {named}{others}: {count} in all", fold.first);
    }
}
