//! Cutting a formula into tokens, and saying where in it something is.

use super::term::Offset;
use crate::formula::Purpose;
use itertools::Itertools;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Longer ones first.
const SYMBOLS: [&str; 21] = [
    "<=", ">=", "==", "!=", "&&", "||", "**", "<", ">", "=", "+", "-", "*", "/", "^", "(", ")", ",", ";",
    ".", "!",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Number,
    /// A name, or dice such as `2d6`.
    Word,
    Symbol,
    End,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub shape: Shape,
    pub text: &'a str,
    pub at: Offset,
    pub starts_line: bool,
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

/// A header or a key as formulas spell it: `P-def` is `p_def`.
pub fn stat_name(written: &str) -> String {
    let lower = written.nfkc().collect::<String>().to_lowercase();
    lower.split(|c| !is_in_name(c)).filter(|part| !part.is_empty()).join("_")
}

/// The last token is the end.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest, mut starts_line) = (Vec::<Token>::new(), text, true);
    while let Some(first) = rest.chars().next() {
        let length_of = |keep: fn(char) -> bool| rest.find(|c| !keep(c)).unwrap_or(rest.len());
        if first.is_whitespace() || first == '#' {
            starts_line |= first == '\n';
            rest = &rest[if first == '#' { length_of(|c| c != '\n') } else { first.len_utf8() }..];
            continue;
        }
        let at = text.len() - rest.len();
        let previous = tokens.last().filter(|token| token.at + token.text.len() == at);
        let is_stat_dot = first == '.' && previous.is_some_and(|token| token.shape == Shape::Word);
        let is_stat_name = previous.is_some_and(|token| token.text == ".");
        let (word, number) =
            (length_of(|c| is_in_name(c) || c == '_'), length_of(|c| c.is_ascii_digit() || c == '.'));
        let (shape, length) = if number > 0 && !is_stat_dot && !is_stat_name && dice(&rest[..word]).is_none()
        {
            (Shape::Number, number)
        } else if word > 0 {
            (Shape::Word, word)
        } else {
            let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
            (Shape::Symbol, symbol.map_or(first.len_utf8(), |symbol| symbol.len()))
        };
        tokens.push(Token { shape, text: &rest[..length], at, starts_line });
        (rest, starts_line) = (&rest[length..], false);
    }
    tokens.push(Token { shape: Shape::End, text: "", at: text.len(), starts_line: false });
    tokens
}

/// The count, which may be empty, and the sides of a word like `2d6`.
pub fn dice(word: &str) -> Option<(&str, &str)> {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    word.split_once(['d', 'D'])
        .filter(|(count, sides)| is_digits(count) && is_digits(sides) && !sides.is_empty())
}

/// Like `character 7`, or `line 2, character 7` where there are several lines.
pub fn position(text: &str, at: Offset) -> String {
    let before = text.get(..at).unwrap_or(text);
    let character = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    if text.contains('\n') {
        format!("line {}, character {character}", before.matches('\n').count() + 1)
    } else {
        format!("character {character}")
    }
}

pub fn place(text: &str, at: Offset, purpose: Purpose) -> String {
    format!("{} of the {} formula", position(text, at), purpose.name())
}
