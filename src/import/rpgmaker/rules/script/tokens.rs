//! A script as JavaScript's tokens, less its comments.

use crate::error::{Error, Result, error};
use crate::words::quoted;

/// Longer ones first. Some are here only so that they are not read as two others.
const SYMBOLS: [&str; 16] =
    ["+=", "-=", "*=", "/=", "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "**", "++", "--", "=>"];

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

pub struct Tokens<'a> {
    /// Starts with a token, or is empty. Setting it to an earlier value goes back.
    pub rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(script: &'a str) -> Self {
        let mut tokens = Self { rest: script };
        tokens.skip_space();
        tokens
    }

    /// Takes a token, which is empty at the end.
    pub fn next(&mut self) -> &'a str {
        let rest = self.rest;
        let length_of = |keep: fn(char) -> bool| rest.find(|c| !keep(c)).unwrap_or(rest.len());
        let is_number = rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit());
        let length = match rest.chars().next() {
            None => 0,
            Some(_) if is_number => number_length(rest),
            Some(first) if is_in_name(first) => length_of(is_in_name),
            Some(first) => {
                let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
                symbol.map_or(first.len_utf8(), |symbol| symbol.len())
            }
        };
        self.rest = &rest[length..];
        self.skip_space();
        &rest[..length]
    }

    fn skip_space(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.starts_with("//") {
                self.rest = self.rest.split_once('\n').map_or("", |(_, after)| after);
            } else if let Some((_, after)) =
                self.rest.strip_prefix("/*").and_then(|rest| rest.split_once("*/"))
            {
                self.rest = after;
            } else {
                return;
            }
        }
    }

    pub fn eat_any(&mut self, tokens: &[&str]) -> Option<&'a str> {
        let start = self.rest;
        let token = self.next();
        if tokens.contains(&token) {
            return Some(token);
        }
        self.rest = start;
        None
    }

    /// Takes all of these in a row, or nothing.
    pub fn eat_all(&mut self, tokens: &[&str]) -> bool {
        let start = self.rest;
        let are_next = tokens.iter().all(|token| self.next() == *token);
        if !are_next {
            self.rest = start;
        }
        are_next
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.eat_all(&[token])
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unreadable()) }
    }

    pub fn unreadable(&self) -> Error {
        match self.rest {
            "" => error!(Formula: "it ends too soon"),
            rest => error!(Formula: "it stops being plain arithmetic at {}", quoted(rest)),
        }
    }
}

/// With its exponent, as in `1e-1`, and with any letters that spoil it.
fn number_length(text: &str) -> usize {
    let is_inside = |&(at, c): &(usize, char)| {
        is_in_name(c) || c == '.' || ("+-".contains(c) && text[..at].ends_with(['e', 'E']))
    };
    text.char_indices().find(|letter| !is_inside(letter)).map_or(text.len(), |(at, _)| at)
}
