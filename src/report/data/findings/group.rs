//! Bosses that have something in common, counted in full and named in part.

use crate::words::{counted, listed};
use itertools::Itertools;
use std::fmt::Display;

const MOST_NAMES: usize = 8;
const MOST_PLAYERS: usize = 3;

/// `None` if there are none. The page's tables have those that are left out.
pub fn names<T: Display>(things: impl Iterator<Item = T>) -> Option<String> {
    Some(listed(things, MOST_NAMES)).filter(|names| !names.is_empty())
}

/// Some bosses of one line.
#[derive(Clone, Copy)]
pub struct Fights<'a> {
    pub line: u64,
    pub count: u64,
    /// The place and the name of a roster's boss, which has a line for each player that it meets.
    pub boss: Option<(usize, &'a str)>,
    /// The stats in which those players differ, with this one's values.
    pub player: &'a [(&'a str, String)],
}

struct Named {
    name: String,
    /// Players on neighbouring lines, like `level 2` and then the last value, `4`.
    spans: Vec<(String, Option<String>)>,
    last_line: u64,
}

#[derive(Default)]
pub struct Group {
    /// A roster's boss counts once, however many players it meets.
    pub count: u64,
    last_place: Option<usize>,
    named: Vec<Named>,
}

impl Group {
    /// `remark` goes after the name, or after the player.
    pub fn add(&mut self, Fights { line, count, boss, player }: Fights, remark: &str) {
        let Some((place, name)) = boss.filter(|_| count > 0) else { return self.count += count };
        if self.last_place.replace(place) != Some(place) {
            self.count += 1;
            let name = if player.is_empty() { format!("{name}{remark}") } else { name.into() };
            self.named.extend((self.named.len() < MOST_NAMES).then(|| Named {
                name,
                spans: Vec::new(),
                last_line: line,
            }));
        }
        let Some(named) = self.named.get_mut(self.count as usize - 1).filter(|_| !player.is_empty()) else {
            return;
        };
        match (named.spans.last_mut(), player) {
            (Some((_, last)), [(_, value)]) if line == named.last_line + 1 => *last = Some(value.clone()),
            _ => named
                .spans
                .push((player.iter().map(|(stat, value)| format!("{stat} {value}")).join(" with "), None)),
        }
        named.last_line = line;
    }

    /// Like `Imp, Ogre (levels 1 to 4)`; empty for bosses with no names.
    pub fn names(&self) -> String {
        let span = |(first, last): &(String, Option<String>)| match last {
            Some(last) => format!("{} to {last}", first.replacen("level ", "levels ", 1)),
            None => first.clone(),
        };
        let in_words = self.named.iter().map(|Named { name, spans, .. }| match spans[..] {
            [] => name.clone(),
            _ => format!("{name} ({})", listed(spans.iter().map(span), MOST_PLAYERS)),
        });
        let unnamed = if self.named.is_empty() { 0 } else { self.count as usize - self.named.len() };
        listed(in_words.chain(std::iter::repeat_n(String::new(), unnamed)), MOST_NAMES)
    }

    /// Like `2 bosses: Imp, Ogre`. `None` if there are none.
    pub fn counted(&self, noun: &str) -> Option<String> {
        let colon = if self.named.is_empty() { "" } else { ": " };
        (self.count > 0).then(|| format!("{}{colon}{}", counted(self.count, noun), self.names()))
    }
}
