//! The one grammar of lists of names, such as `Knight | Mage` and `2x Bat; Orc`.

use crate::words::position_of;
use itertools::Itertools;

/// What parts the names of a plain list.
pub const BETWEEN_NAMES: &[char] = &['|', ';'];

/// One entry of a list.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Entry<'a> {
    /// Trimmed, and empty where a separator has no name beside it.
    pub name: &'a str,
    pub count: usize,
    /// The separator after it.
    pub ending: Option<char>,
}

/// Reads `3x Herb`, or `Herb x3`.
fn counted(text: &str) -> Option<(usize, &str)> {
    let before = text.split_once(['x', 'X', '×']).and_then(|(count, name)| {
        Some((count.trim_end().parse().ok()?, name.strip_prefix(char::is_whitespace)?.trim_start()))
    });
    let after = || {
        let (name, count) = text.rsplit_once(['x', 'X', '×'])?;
        Some((count.trim_start().parse().ok()?, name.strip_suffix(char::is_whitespace)?.trim_end()))
    };
    before.or_else(after)
}

/// A known name may hold a few separators or look like a count, so the longest known one is taken whole.
pub fn names_in<'a>(list: &'a str, separators: &[char], is_known: impl Fn(&str) -> bool) -> Vec<Entry<'a>> {
    const MOST_PARTS: usize = 8;
    let (mut entries, mut rest) = (Vec::new(), list);
    loop {
        let ends = rest.match_indices(separators).map(|(end, _)| end).chain([rest.len()]);
        let ends = ends.take(MOST_PARTS).collect_vec();
        let known = ends.iter().rev().find_map(|&end| {
            let text = rest[..end].trim();
            let reading =
                [Some((1, text)), counted(text)].into_iter().flatten().find(|(_, name)| is_known(name));
            Some((end, reading?))
        });
        let first = rest[..ends[0]].trim();
        let (end, (count, name)) = known.unwrap_or((ends[0], counted(first).unwrap_or((1, first))));
        let ending = rest[end..].chars().next();
        entries.push(Entry { name, count, ending });
        match ending {
            Some(separator) => rest = &rest[end + separator.len_utf8()..],
            None => return entries,
        }
    }
}

/// Whether a name in a list means the fighter called `own`. `Imp` means `Imp #2` too.
pub fn is_called(own: &str, listed: &str) -> bool {
    let shared =
        own.rsplit_once(" #").filter(|(_, number)| number.parse::<u32>().is_ok()).map(|(name, _)| name);
    position_of(listed, [own].into_iter().chain(shared)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_name_beats_the_grammar() {
        let read = |list| {
            let entries =
                names_in(list, BETWEEN_NAMES, |name| ["2x Axe", "Cut | Thrust", "Bat"].contains(&name));
            entries.iter().map(|entry| (entry.count, entry.name)).collect_vec()
        };
        assert_eq!(read("Bat x3 | Box2"), [(3, "Bat"), (1, "Box2")]);
        assert_eq!(read("3x Bat; Orc |2 x Imp"), [(3, "Bat"), (1, "Orc"), (2, "Imp")]);
        assert_eq!(read("2x Axe | 2x 2x Axe"), [(1, "2x Axe"), (2, "2x Axe")]);
        assert_eq!(read("2x Cut | Thrust | Bat |"), [(2, "Cut | Thrust"), (1, "Bat"), (1, "")]);
    }
}
