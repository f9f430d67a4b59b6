//! Small pieces of English for messages and summaries.

use itertools::Itertools;
use std::{borrow::Cow, fmt::Display, iter::repeat_n};
use unicode_normalization::UnicodeNormalization;

/// `1234567.5` as `1,234,567.5`.
pub fn grouped(number: impl Display) -> String {
    let plain = number.to_string();
    let whole_end = plain.find('.').unwrap_or(plain.len());
    let mut text = String::new();
    for (index, digit) in plain.char_indices() {
        if index < whole_end
            && (whole_end - index).is_multiple_of(3)
            && text.ends_with(|c: char| c.is_ascii_digit())
        {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 boss`, `2 bosses`, `1,200 inventories`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    match noun.strip_suffix('y') {
        _ if number == "1" => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None if noun.ends_with('s') => format!("{number} {noun}es"),
        None => format!("{number} {noun}s"),
    }
}

/// `37.1%`. It reads as 0% or 100% only when it is exactly that.
pub fn percent(part: u128, whole: u128) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if part == 0 => "0%".into(),
        _ if part == whole => "100%".into(),
        ..0.1 => "under 0.1%".into(),
        99.9.. => "over 99.9%".into(),
        share => format!("{share:.1}%"),
    }
}

/// A user's text in quotes, escaped, and cut short if it would flood the terminal.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// A user's text on one line, with nothing that a terminal would obey or XML would refuse.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    if text.contains(is_unprintable) { text.replace(is_unprintable, " ").into() } else { text.into() }
}

/// Stands for `"` in an argument. Windows PowerShell 5.1 and PowerShell 7 have no spelling of it in common.
pub const QUOTE: &str = "{quote}";

/// A name, a path or a formula as one word of a command that the user may paste.
///
/// Wherever one spelling suits both a POSIX shell and PowerShell, it is that one. On Windows it suits `cmd` too where it can.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    shell_word_on(text, cfg!(windows))
}

fn shell_word_on(text: &str, is_windows: bool) -> Cow<'_, str> {
    if is_windows && text.contains('"') {
        return shell_word_on(&text.replace('"', QUOTE), true).into_owned().into();
    }
    // PowerShell takes curled quotes for straight ones.
    const SINGLE: [char; 5] = ['\'', '‘', '’', '‚', '‛'];
    const LIVE_IN_DOUBLE: [char; 6] = ['"', '“', '”', '„', '$', '`'];
    let is_plain = |c: char| c.is_alphanumeric() || "_-+=./:".contains(c) || (is_windows && c == '\\');
    // PowerShell splits a word like `-a.b` in two.
    let is_split = text.starts_with('-') && !text.starts_with("--") && text.contains(['.', ':']);
    if !text.is_empty() && text.chars().all(is_plain) && !is_split {
        return text.into();
    }
    let fits_double = !text.contains(LIVE_IN_DOUBLE)
        && if is_windows { !text.ends_with('\\') } else { !text.contains(['\\', '!']) };
    if fits_double && (is_windows || text.contains(SINGLE)) {
        return format!("\"{text}\"").into();
    }
    let escaped = match is_windows {
        true => text.chars().flat_map(|c| repeat_n(c, 1 + usize::from(SINGLE.contains(&c)))).collect(),
        false => text.replace('\'', r"'\''"),
    };
    format!("'{escaped}'").into()
}

/// The first `most` of a list, and how many more there are.
pub fn listed<T: Display>(things: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut things = things.into_iter();
    let shown = things.by_ref().take(most).join(", ");
    match things.count() {
        0 => shown,
        more => format!("{shown} and {} more", grouped(more)),
    }
}

/// `a, b or c`.
pub fn one_of<T: Display>(things: impl IntoIterator<Item = T>) -> String {
    match &things.into_iter().collect_vec()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.iter().join(", ")),
        few => few.iter().join(""),
    }
}

pub fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The known name that an unknown one may be a slip for.
pub fn closest<'a>(unknown: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance is quadratic, and a name's start is enough to recognise it.
    let start = |name: &str| name.chars().take(60).collect::<String>().to_lowercase();
    let wanted = start(unknown);
    let distances = known.map(|name| (strsim::osa_distance(&wanted, &start(name)), name));
    let (distance, name) = distances.min_by_key(|pair| pair.0)?;
    (distance <= wanted.chars().count().div_ceil(3)).then_some(name)
}

/// The remedy for an unknown name: the nearest known one, or else the list.
pub fn suggestion<'a>(unknown: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    match closest(unknown, known.clone()) {
        Some(name) => format!("did you mean {}?", quoted(name)),
        None if known.clone().next().is_none() => "there are none to choose from".into(),
        None => format!("choose from {}", listed(known, 20)),
    }
}

/// Where `wanted` is among `known`: spelt exactly, or else in any letter case, with accents joined or apart.
pub fn position_of<'a>(wanted: &str, mut known: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let plain = |name: &str| match name.trim().to_lowercase() {
        lower if lower.is_ascii() => lower,
        lower => lower.nfc().collect(),
    };
    let sought = plain(wanted);
    known.clone().position(|name| name == wanted).or_else(|| known.position(|name| plain(name) == sought))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(grouped("-123456.7891"), "-123,456.7891");
        assert_eq!(grouped(999), "999");
        assert_eq!(
            [counted(1, "boss"), counted(2, "boss"), counted(1200, "inventory")],
            ["1 boss", "2 bosses", "1,200 inventories"]
        );
    }

    #[test]
    fn words_are_quoted_for_the_shell_at_hand() {
        for (text, posix, windows) in [
            ("剣/game.toml", "剣/game.toml", "剣/game.toml"),
            (r"C:\game.toml", r"'C:\game.toml'", r"C:\game.toml"),
            ("1,2", "'1,2'", "\"1,2\""),
            ("-0.5", "'-0.5'", "\"-0.5\""),
            ("Dagger | Leather", "'Dagger | Leather'", "\"Dagger | Leather\""),
            ("12\" Pike", "'12\" Pike'", "\"12{quote} Pike\""),
            ("Ogre's Club", "\"Ogre's Club\"", "\"Ogre's Club\""),
            ("Ogre’s $5", "'Ogre’s $5'", "'Ogre’’s $5'"),
            ("Ogre's $5", r"'Ogre'\''s $5'", "'Ogre''s $5'"),
        ] {
            assert_eq!([shell_word_on(text, false), shell_word_on(text, true)], [posix, windows]);
        }
    }

    #[test]
    fn only_near_names_are_suggested() {
        let known = ["Dagger", "Longsword"].into_iter();
        assert_eq!(suggestion("daggre", known.clone()), "did you mean \"Dagger\"?");
        assert_eq!(suggestion("axe", known), "choose from Dagger, Longsword");
    }
}
