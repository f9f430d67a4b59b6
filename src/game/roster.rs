//! Named bosses, and telling apart those that share a name.

use super::Enemy;
use crate::error::{Error, Result, error};
use crate::words::{listed, position_of, quoted, suggestion};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// Named bosses, in order.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Roster {
    pub enemies: Vec<Enemy>,
    /// The stats that its sheet has a column for, filled or not.
    pub columns: BTreeSet<String>,
    /// Where rows may be encounters: the single bosses that they are made of.
    pub cast: Option<Arc<Roster>>,
    /// Whether rows of its sheet were filtered out or skipped.
    pub is_partial: bool,
}

impl Roster {
    pub fn of(enemies: Vec<Enemy>) -> Self {
        Self { enemies, ..Self::default() }
    }

    /// A name for each boss that fits no other. Bosses that share one are `Imp #1`, `Imp #2` and so on;
    /// if a boss is really called `Imp #2`, the second imp takes the next number that is free.
    pub fn distinct_names(&self) -> Vec<String> {
        let names = self.enemies.iter().map(|enemy| enemy.name.as_str());
        let mut taken: HashSet<_> = names.clone().map(str::to_lowercase).collect();
        let (counts, mut seen) = (names.clone().counts(), HashMap::new());
        let distinct = |name: &'_ str| {
            if counts[name] == 1 {
                return name.to_string();
            }
            let place = *seen.entry(name.to_string()).and_modify(|place| *place += 1).or_insert(1);
            let mut numbered = [place].into_iter().chain(counts[name] + 1..).map(|n| format!("{name} #{n}"));
            let free =
                numbered.find(|name| !taken.contains(&name.to_lowercase())).expect("numbers never end");
            taken.insert(free.to_lowercase());
            free
        };
        names.map(distinct).collect()
    }

    /// The places of the bosses that a name fits: all that are so called, or else the one whose distinct name it is.
    pub fn called(&self, name: &str) -> Vec<usize> {
        let names = self.enemies.iter().map(|enemy| enemy.name.as_str());
        let all_like = |first: usize| names.clone().positions(move |name| name == self.enemies[first].name);
        if let Some(first) = position_of(name, names.clone()) {
            return all_like(first).collect();
        }
        let distinct = position_of(name, self.distinct_names().iter().map(String::as_str));
        let only_one = || position_of(name.strip_suffix(" #1")?, names.clone());
        distinct.or_else(only_one).into_iter().collect()
    }

    /// The first boss that a name fits.
    pub fn position(&self, name: &str) -> Result<usize> {
        self.called(name).first().copied().ok_or_else(|| {
            error!(
                "the roster has no {}; {}",
                quoted(name),
                suggestion(name, self.all_names().iter().map(String::as_str))
            )
        })
    }

    /// The distinct names of its rows, and then of its cast.
    pub fn all_names(&self) -> Vec<String> {
        let cast = self.cast.iter().flat_map(|cast| cast.distinct_names());
        self.distinct_names().into_iter().chain(cast).unique().collect()
    }

    /// The refusal of a name that fits the bosses at these places.
    pub fn several_called(&self, name: &str, places: &[usize]) -> Error {
        let names = self.distinct_names();
        let choices = listed(places.iter().map(|&place| quoted(&names[place])), 5);
        error!("several bosses are called {}; choose from {choices}", quoted(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_distinct_name_finds_its_own_boss_alone() {
        let names = ["Imp", "Imp", "Imp #2", "Imp", "imp", "Orc", "Imp #2", "IMP #4"];
        let roster = Roster::of(names.map(|name| Enemy::new(name, 1).unwrap()).into());
        let distinct = roster.distinct_names();
        assert_eq!(
            distinct,
            ["Imp #1", "Imp #5", "Imp #2 #1", "Imp #3", "imp", "Orc", "Imp #2 #2", "IMP #4"]
        );
        for (place, name) in distinct.iter().enumerate() {
            assert_eq!(roster.called(name), [place], "{name}");
        }
        assert_eq!((roster.called("IMP"), roster.called("orc #1")), (vec![0, 1, 3], vec![5]));
    }
}
