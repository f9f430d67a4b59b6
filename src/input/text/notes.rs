//! What a reader decided or skipped, for the user to check.

use crate::error::{Message, Note};
use crate::words::{grouped, listed};
use std::collections::{HashMap, HashSet};

/// Further cases that a folded note names before it only counts.
const MOST_NAMED: usize = 5;

#[derive(Debug, Default)]
pub struct Notes {
    notes: Vec<Note>,
    /// The same as text, which the library lends out.
    lines: Vec<String>,
    folds: HashMap<(String, &'static str), Fold>,
    /// The user's names for columns that some sheet turned out to have.
    pub found_columns: HashSet<String>,
    /// The traits, by their place in the game file, that some row had.
    pub used_traits: HashSet<usize>,
    /// The first unit that a stat or the cost was given in, and where.
    pub units: HashMap<String, (String, String)>,
}

/// Notes of one kind about one file, which share a line.
#[derive(Debug)]
struct Fold {
    place: usize,
    first: Message,
    cases: HashSet<String>,
    named: Vec<String>,
}

impl Notes {
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    pub fn take(&mut self) -> Vec<Note> {
        self.folds.clear();
        self.lines.clear();
        std::mem::take(&mut self.notes)
    }

    pub fn note(&mut self, message: String) {
        self.add(Note::remark(message));
    }

    pub fn warn(&mut self, message: impl Into<Message>) {
        self.add(Note::warning(message));
    }

    /// Several slots may read one sheet, so a repeated note is dropped.
    pub fn add(&mut self, note: Note) -> usize {
        self.notes.iter().position(|known| *known == note).unwrap_or_else(|| {
            self.lines.push(note.to_string());
            self.notes.push(note);
            self.notes.len() - 1
        })
    }

    /// As [`Self::fold`], for a warning.
    pub fn warn_of<M: Into<Message>>(
        &mut self,
        file: &str,
        topic: &'static str,
        case: String,
        message: impl FnOnce() -> M,
    ) {
        self.fold(file, topic, case, || Note::warning(message()));
    }

    /// The first case of a `topic` in a `file` gets its `note`. The others are named and counted on that line.
    pub fn fold(&mut self, file: &str, topic: &'static str, case: String, note: impl FnOnce() -> Note) {
        let key = (file.to_string(), topic);
        let Some(fold) = self.folds.get_mut(&key) else {
            let note = note();
            let (first, place) = (note.message.clone(), self.add(note));
            self.folds.insert(key, Fold { place, first, cases: [case].into(), named: Vec::new() });
            return;
        };
        if !fold.cases.insert(case.clone()) {
            return;
        }
        if fold.named.len() < MOST_NAMED {
            fold.named.push(case);
        }
        let others = if fold.cases.len() > MOST_NAMED + 1 { " and others" } else { "" };
        let (named, count) = (listed(&fold.named, MOST_NAMED), grouped(fold.cases.len()));
        self.notes[fold.place].message =
            fold.first.clone() + format!("; likewise {named}{others}: {count} in all");
        self.lines[fold.place] = self.notes[fold.place].to_string();
    }
}
