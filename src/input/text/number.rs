//! Numbers as people and spreadsheets write them: `+5`, `5.0`, `1 200`, `8,5`, `$5`, `1,200 gp`.

use super::entry::{Content, Entry, Layout, MINUS};
use super::fraction::{fraction_value, vulgar};
use crate::error::{Result, bail, error};
use crate::game::{Decimal, HP, Stat};
use crate::words::quoted;

/// Thousands separators that are never a decimal mark.
const GROUPING: [char; 7] = [' ', '\u{A0}', '\u{2009}', '\u{202F}', '\'', '’', '_'];
const LONGEST: usize = 100;

/// Whether a cell says "nothing": no price, or a stat of zero.
pub fn is_blank(text: &str) -> bool {
    text == "\\N" || text.trim_start_matches(MINUS).is_empty()
}

/// As [`is_blank`], or a database's word for it. That could be a name, so this is only for a column of numbers.
pub fn is_no_number(text: &str) -> bool {
    is_blank(text) || ["null", "NULL"].contains(&text)
}

/// Whether a cell could be a number, dice, or yes or no, even if badly written, and not a word.
pub fn looks_like_a_value(text: &str) -> bool {
    let has_digit = text.contains(|c: char| c.is_ascii_digit() || vulgar(c).is_some());
    let is_short = text.chars().take_while(|c| !c.is_numeric()).filter(|c| c.is_alphabetic()).count() < 6;
    (has_digit && is_short) || ["y", "n", "yes", "no", "true", "false"].contains(&&*text.to_lowercase())
}

/// Whether a cell starts as a number or dice do, unlike an id such as `e01`.
pub fn is_amount(text: &str) -> bool {
    let bare = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    bare.strip_prefix(['d', 'D']).unwrap_or(bare).starts_with(char::is_numeric)
}

/// With plain characters for the full-width ones of East Asian keyboards. NFKC would also make 102 of `10²`.
pub fn narrowed(text: &str) -> String {
    text.chars()
        .map(|c| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xFEE0) as u8) } else { c })
        .collect()
}

/// A stat's cell without the unit after its number, and that unit, as for `2 lb.`
pub fn without_unit(cell: &Entry) -> Option<(Entry, String)> {
    let number = cell.text.trim_end_matches(|c: char| c.is_alphabetic() || c.is_whitespace() || c == '.');
    let written = cell.text[number.len()..].trim_matches(|c: char| !c.is_alphabetic());
    // These scale a number, and `m` is for metres.
    let is_scale = ["k", "K", "M", "B", "bn", "万", "千", "億", "亿"].contains(&written);
    let has_unit = cell.content == Content::Text && !written.is_empty() && !is_scale;
    (has_unit && number.ends_with(char::is_numeric) && !has_dice(number))
        .then(|| (Entry { text: number.into(), ..*cell }, unit_spelling(written)))
}

/// Whether a number's separator had to be settled by its surroundings.
pub fn has_unclear_mark(cell: &Entry) -> bool {
    cell.content == Content::Text
        && Written::parse(&cell.text).is_ok_and(|written| matches!(written.mark(), Mark::Unclear(_)))
}

/// A unit without its case, spaces or points.
pub fn unit_spelling(unit: &str) -> String {
    unit.chars().filter(|&c| !c.is_whitespace() && c != '.').flat_map(char::to_lowercase).collect()
}

pub fn singular(unit: &str) -> &str {
    unit.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(unit)
}

/// A program's number, such as `1.25e3`, with every digit kept. `None` past the six places that an amount has.
pub fn exact_decimal(text: &str) -> Option<String> {
    let plain = Written::parse(text).ok()?.plain('.')?;
    plain.split_once('.').is_none_or(|(_, places)| places.len() <= 6).then_some(plain)
}

/// A float as a spreadsheet shows it, without the noise that arithmetic leaves in its last digits.
pub fn fifteen_digits(number: f64) -> String {
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

/// A number taken apart, before its separators are understood.
struct Written<'a> {
    negative: bool,
    /// Digits and separators.
    body: &'a str,
    exponent: i32,
    unit: String,
}

enum Mark {
    Absent,
    Decimal(char),
    /// One mark before three digits, as in `1,200`.
    Unclear(char),
}

pub fn has_dice(text: &str) -> bool {
    let is_die = |(at, _)| {
        text[at + 1..].starts_with(|c: char| c.is_ascii_digit()) && !text[..at].ends_with(char::is_alphabetic)
    };
    text.match_indices(['d', 'D']).any(is_die)
}

fn other_mark(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

impl<'a> Written<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let not_a_number =
            || error!("{} is not a number; write one like 12, or leave the cell empty", quoted(text));
        let is_digit = |c: char| c.is_ascii_digit();
        let (Some(first), Some(last), true) =
            (text.find(is_digit), text.rfind(is_digit), text.len() <= LONGEST)
        else {
            return Err(not_a_number());
        };
        if has_dice(text) {
            bail!(
                "{} has dice, which only a stat other than hp can be; write one number, such as their average",
                quoted(text)
            );
        }
        // The point of `.5` belongs to the number, and that of `Fr.5` to the unit.
        let bare_mark =
            text[..first].strip_suffix(['.', ',']).filter(|before| !before.ends_with(char::is_alphabetic));
        let (before, after) = (bare_mark.unwrap_or(&text[..first]), &text[last + 1..]);
        let number = &text[before.len()..=last];
        let (body, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
        let exponent = exponent.parse::<i8>().map_err(|_| not_a_number())?.into();

        let brackets = before.strip_prefix('(').zip(after.strip_suffix(')'));
        let (before, after) = brackets.unwrap_or((before, after));
        let is_sign = |c: char| c == '+' || MINUS.contains(&c);
        let unit = before.chars().filter(|&c| !is_sign(c) && c != '\'').chain(after.chars());
        let unit = unit_spelling(&unit.collect::<String>());
        let is_number = body.chars().all(|c| is_digit(c) || ".,".contains(c) || GROUPING.contains(&c));
        let is_unit = !unit.contains(|c: char| {
            is_sign(c) || c.is_numeric() || (c.is_ascii_punctuation() && c != '$') || "≈±≤≥×".contains(c)
        });
        if !is_number || !is_unit || before.matches(is_sign).count() + usize::from(brackets.is_some()) > 1 {
            return Err(not_a_number());
        }
        Ok(Self { negative: brackets.is_some() || before.contains(MINUS), body, exponent, unit })
    }

    fn mark(&self) -> Mark {
        let Some((at, mark)) = self.body.char_indices().rfind(|(_, c)| ".,".contains(*c)) else {
            return Mark::Absent;
        };
        let (before, after) = (&self.body[..at], &self.body[at + 1..]);
        let could_be_thousands = before.len() <= 3
            && before.starts_with(|c| ('1'..='9').contains(&c))
            && after.len() == 3
            && !after.starts_with(' ');
        if before.contains(mark) {
            Mark::Decimal(other_mark(mark))
        } else if could_be_thousands && self.exponent == 0 {
            Mark::Unclear(mark)
        } else {
            Mark::Decimal(mark)
        }
    }

    /// As `-1200.5`; `None` if the groups of digits make no sense.
    fn plain(&self, decimal_mark: char) -> Option<String> {
        let (whole, fraction) = self.body.split_once(decimal_mark).unwrap_or((self.body, ""));
        let groups: Vec<_> = whole.split(|c: char| !c.is_ascii_digit()).collect();
        let is_grouped = match groups[..] {
            // Indian grouping has twos in the middle.
            [first, ref middle @ .., last] => {
                (1..=3).contains(&first.len())
                    && middle.iter().all(|group| (2..=3).contains(&group.len()))
                    && last.len() == 3
            }
            _ => true,
        };
        if !is_grouped || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let (whole, zeros) = (groups.concat(), "0".repeat(self.exponent.unsigned_abs() as usize + 1));
        let digits = format!("{zeros}{whole}{fraction}{zeros}");
        let (whole, fraction) =
            digits.split_at((zeros.len() + whole.len()).checked_add_signed(self.exponent as isize)?);
        let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        let sign = if self.negative { "-" } else { "" };
        Some(format!("{sign}{whole:0>1}{}{fraction}", if fraction.is_empty() { "" } else { "." }))
    }
}

/// How one sheet writes its numbers.
pub struct Notation {
    layout: Layout,
    /// The decimal marks of the cells that leave no doubt.
    marks: Vec<char>,
}

impl Notation {
    pub fn of<'a>(layout: Layout, cells: impl Iterator<Item = &'a Entry>) -> Self {
        let marked = cells.filter(|cell| cell.content == Content::Text && cell.text.contains(['.', ',']));
        let marks =
            marked.filter_map(|cell| match Written::parse(cell.text.trim_end_matches('%')).ok()?.mark() {
                Mark::Decimal(mark) => Some(mark),
                _ => None,
            });
        Self { layout, marks: itertools::Itertools::unique(marks).collect() }
    }

    /// The plain number and its unit.
    pub fn read(&self, cell: &Entry, is_stat: bool) -> Result<(String, String)> {
        match cell.content {
            Content::Faulty => bail!("{}", cell.text),
            Content::Number | Content::Percentage => return Ok((cell.text.to_string(), String::new())),
            Content::Unreadable => bail!(
                "the cell holds {}; put a number there, and save the file from a spreadsheet program",
                cell.text
            ),
            Content::Text => {}
        }
        let written = Written::parse(&cell.text)?;
        let decimal_mark = match (written.mark(), &self.marks[..]) {
            (Mark::Absent, _) => '.',
            (Mark::Decimal(mark), _) | (Mark::Unclear(_), &[mark]) => mark,
            (Mark::Unclear(mark), []) if self.leaves_no_real_doubt(mark, &written, is_stat) => '.',
            (Mark::Unclear(mark), _) => bail!(
                "{} is ambiguous, since its {} could be a decimal or a thousands separator; write {} for thousands, or {}0 for a decimal",
                quoted(&cell.text),
                if mark == '.' { "point" } else { "comma" },
                written.body.replace(mark, ""),
                written.body
            ),
        };
        let plain = written.plain(decimal_mark);
        Ok((
            plain.ok_or_else(|| {
                error!(
                    "{} has its separators in odd places; write it plainly, like 1200.5",
                    quoted(&cell.text)
                )
            })?,
            written.unit,
        ))
    }

    /// Whether to read an unclear mark the English way. Semicolon files come from places that write the other way.
    fn leaves_no_real_doubt(&self, mark: char, written: &Written, is_stat: bool) -> bool {
        match (self.layout, mark) {
            (Layout::Delimited(b';'), _) => false,
            (_, '.') => !written.body.ends_with('0'),
            (Layout::Delimited(b','), _) => true,
            _ => is_stat || !written.unit.is_empty(),
        }
    }

    /// A value of the stat called `name`: a number, a percentage, yes or no, or dice.
    pub fn stat(&self, cell: &Entry, name: &str) -> Result<Stat> {
        if name == HP && cell.is_percentage() {
            return Err(Stat::percentage_of_hp(&cell.text));
        }
        let lower = cell.text.to_lowercase();
        let (digits, percent) =
            lower.strip_suffix('%').map_or((&*lower, ""), |digits| (digits.trim_end(), "%"));
        let value = match digits {
            "y" | "n" => Stat::whole((digits == "y").into()),
            _ if cell.content != Content::Faulty
                && (["yes", "no", "true", "false"].contains(&digits) || has_dice(digits)) =>
            {
                cell.text.trim_start_matches('\'').parse()?
            }
            _ => {
                let without_percent = (!percent.is_empty()).then(|| Entry { text: digits.into(), ..*cell });
                // Nobody writes a thousand percent with a separator.
                let (plain, unit) =
                    self.read(without_percent.as_ref().unwrap_or(cell), percent.is_empty())?;
                if !unit.is_empty() {
                    bail!(
                        "{} is not a plain number; write a stat with no unit, like 12, 0.5, 12% or 2d6",
                        quoted(&cell.text)
                    );
                }
                format!("{plain}{percent}").parse()?
            }
        };
        value.checked_as(name)
    }

    /// As [`Self::stat`], or a fraction such as `1/4`.
    pub fn stat_or_fraction(&self, cell: &Entry, name: &str) -> Result<Stat> {
        fraction_value(&cell.text).map_or_else(|| self.stat(cell, name), |value| value?.checked_as(name))
    }

    pub fn whole(&self, cell: &Entry) -> Result<i64> {
        if cell.is_percentage() {
            return Err(Stat::percentage_of_hp(&cell.text));
        }
        let (plain, unit) = self.read(cell, true)?;
        if !unit.is_empty() {
            bail!("{} is not a plain number; write it as a whole number with no unit", quoted(&cell.text));
        }
        if plain.contains('.') {
            bail!(
                "{} is not a whole number, as hp must be; round it, or scale hp and hits up",
                quoted(&cell.text)
            );
        }
        plain.parse().map_err(
            |_| error!(Limit: "{} is too large for a stat; scale the stats down", quoted(&cell.text)),
        )
    }

    /// An amount of money and its unit, which may be empty.
    pub fn amount(&self, cell: &Entry) -> Result<(Decimal, String)> {
        let (plain, unit) = self.read(cell, false)?;
        if ["k", "m", "b", "bn"].contains(&unit.trim_matches(|c: char| !c.is_alphabetic())) {
            bail!("{} is abbreviated; write the number in full", quoted(&cell.text));
        }
        Ok((plain.parse()?, unit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMMAS: Layout = Layout::Delimited(b',');
    const SEMICOLONS: Layout = Layout::Delimited(b';');
    const TABS: Layout = Layout::Delimited(b'\t');

    /// Reads the first text in the company of the others.
    fn read<T>(layout: Layout, texts: &[&str], how: fn(&Notation, &Entry) -> Result<T>) -> Result<T, String> {
        let cells: Vec<_> = texts
            .iter()
            .map(|&text| Entry { text: text.into(), content: Content::Text, column: 0, line: 1 })
            .collect();
        how(&Notation::of(layout, cells.iter()), &cells[0]).map_err(|error| error.to_string())
    }

    #[test]
    fn stats_in_every_spelling() {
        for (text, value) in [
            ("+5", 5),
            ("5.0", 5),
            ("5,00", 5),
            ("5.", 5),
            ("−3", -3),
            ("- 3", -3),
            ("(3)", -3),
            ("'7", 7),
            ("1,200", 1200),
            ("1 200", 1200),
            ("1'200", 1200),
            ("1.200.000", 1_200_000),
            ("12,00,000", 1_200_000),
            ("1.5E+03", 1500),
            ("007", 7),
        ] {
            assert_eq!(read(TABS, &[text], Notation::whole), Ok(value), "{text}");
        }
    }

    #[test]
    fn costs_in_every_spelling() {
        for (layout, texts, value, unit) in [
            (COMMAS, &["1,200 gp"][..], "1200", "gp"),
            (TABS, &["1,200 GP"], "1200", "gp"),
            (COMMAS, &["$5"], "5", "$"),
            (COMMAS, &["1.125"], "1.125", ""),
            (COMMAS, &["$.5"], "0.5", "$"),
            (COMMAS, &["1.200", "2.5"], "1.2", ""),
            (COMMAS, &["1,200.50"], "1200.5", ""),
            (COMMAS, &["25e-2"], "0.25", ""),
            (SEMICOLONS, &["8,5 €"], "8.5", "€"),
            (SEMICOLONS, &["0,125"], "0.125", ""),
            (SEMICOLONS, &["1.200", "8,5"], "1200", ""),
            (SEMICOLONS, &["1,200", "8,5"], "1.2", ""),
            (SEMICOLONS, &["1\u{202F}200,500"], "1200.5", ""),
            (SEMICOLONS, &["Fr.5"], "5", "fr"),
        ] {
            assert_eq!(
                read(layout, texts, Notation::amount),
                Ok((value.parse().unwrap(), unit.into())),
                "{texts:?}"
            );
        }
    }

    #[test]
    fn fractions_in_every_spelling() {
        let stat = |text| read(COMMAS, &[text], |notation, cell| notation.stat_or_fraction(cell, "weight"));
        for (text, value) in
            [("1/4", "0.25"), ("1 1/2", "1.5"), ("−2½", "-2.5"), ("¾", "0.75"), ("1 / 64", "0.015625")]
        {
            assert_eq!(stat(text).unwrap().to_string(), value);
        }
        assert!(stat("1/3").unwrap_err().contains("like 0.333333"));
        for pair in ["8/10", "12/7", "1/0", "1/2/3"] {
            assert!(stat(pair).unwrap_err().contains("not a number"), "{pair}");
        }
    }

    #[test]
    fn doubt_is_an_error() {
        for (layout, texts, cause) in [
            (SEMICOLONS, &["1,200"][..], "ambiguous"),
            (SEMICOLONS, &["1.125"], "ambiguous"),
            (TABS, &["1,200"], "ambiguous"),
            (COMMAS, &["1.200"], "ambiguous"),
            (COMMAS, &["1,200", "8,5", "8.5"], "ambiguous"),
            (COMMAS, &["1,2,3"], "odd places"),
            (COMMAS, &["1 2"], "odd places"),
            (COMMAS, &["5k"], "abbreviated"),
            (COMMAS, &["-5"], "negative"),
            (COMMAS, &["1 gp 5 sp"], "not a number"),
        ] {
            assert!(read(layout, texts, Notation::amount).unwrap_err().contains(cause), "{texts:?}");
        }
        for (text, cause) in [
            ("1d8", "dice"),
            ("d6+1", "dice"),
            ("2.5", "whole"),
            ("5%", "percentage"),
            ("3-5", "not a number"),
            ("5-", "not a number"),
            ("--5", "not a number"),
            ("~5", "not a number"),
            ("1½", "not a number"),
            ("5 fire", "no unit"),
            ("1e30", "too large"),
        ] {
            assert!(read(COMMAS, &[text], Notation::whole).unwrap_err().contains(cause), "{text}");
        }
    }
}
