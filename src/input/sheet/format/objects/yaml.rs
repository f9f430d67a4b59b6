//! YAML, from the parser's events, since those keep each value's line and digits. Tags are ignored.

use super::node::{Members, Node, Shape, number_cell};
use crate::error::{Result, bail, error};
use crate::input::text::entry::Content;
use crate::input::text::lines::remedy_at;
use crate::limits;
use crate::words::grouped;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use yaml_rust2::Yaml as Scalar;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

/// The key whose objects lend their members to the one that holds it.
const MERGE: &str = "<<";
/// A long text counts as several values, so that one limit bounds the bytes too.
const BYTES_PER_VALUE: usize = limits::UNPACKED_BYTES as usize / limits::SHEET_CELLS;

/// Whether a list or an indented block starts with a key near the top, as in no table.
pub fn looks_like_yaml(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    let has_key = |line: &str| line.contains(": ") || line.trim_end().ends_with(':');
    lines.take(20).any(|line| has_key(line) && (line.starts_with([' ', '-']) || line.contains(": {")))
}

/// JSON's writers escape an emoji as two halves, which the parser refuses. A half alone becomes U+FFFD.
fn with_whole_escapes(text: &str) -> String {
    let half = |text: &str| {
        u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16)
            .ok()
            .filter(|unit| (0xD800..0xE000).contains(unit))
    };
    let (mut whole, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.find('\\') {
        let halves = (at..).step_by(6).map_while(|start| half(rest.get(start..)?)).collect_vec();
        let kept =
            if halves.is_empty() { at + 1 + usize::from(rest[at + 1..].starts_with('\\')) } else { at };
        whole.extend([&rest[..kept], &String::from_utf16_lossy(&halves)]);
        rest = &rest[kept + 6 * halves.len()..];
    }
    whole + rest
}

struct Stored {
    shape: Shape,
    line: u32,
    text: String,
    is_quoted: bool,
    /// Places among the values. An object's keys and values alternate.
    inside: Vec<usize>,
    /// The values and the levels that it would have with every alias written out.
    size: usize,
    depth: usize,
}

#[derive(Default)]
pub struct Yaml {
    stored: Vec<Stored>,
    documents: Vec<usize>,
    /// The lists and objects that have begun and not ended, each with its anchor.
    open: Vec<(usize, usize)>,
    anchors: HashMap<usize, usize>,
    size: usize,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    stored: &'a Stored,
    file: &'a Yaml,
}

impl Yaml {
    pub fn parse(text: &str) -> Result<Self> {
        let text = &with_whole_escapes(text);
        let (mut file, mut parser) = (Self::default(), Parser::new_from_str(text).keep_tags(true));
        loop {
            let (event, mark) = parser.next_token().map_err(|cause| {
                let (line, column) = (cause.marker().line(), cause.marker().col() + 1);
                let remedy = remedy_at(text, line);
                error!("is not valid YAML: {} at line {line} column {column}; {remedy}", cause.info())
            })?;
            if event == Event::StreamEnd {
                return Ok(file);
            }
            file.take(event, mark.line() as u32)
                .map_err(|error| error.at(format!("line {}", mark.line())))?;
        }
    }

    /// One for each document.
    pub fn values(&self) -> Vec<Value<'_>> {
        self.documents.iter().map(|&index| self.value(index)).collect()
    }

    fn value(&self, index: usize) -> Value<'_> {
        Value { stored: &self.stored[index], file: self }
    }

    fn take(&mut self, event: Event, line: u32) -> Result<()> {
        let empty = |shape| Stored {
            shape,
            line,
            text: String::new(),
            is_quoted: false,
            inside: Vec::new(),
            size: 1,
            depth: 0,
        };
        let next = self.stored.len();
        match event {
            Event::Scalar(text, style, anchor, _) => {
                let is_quoted = style != TScalarStyle::Plain;
                let is_null = !is_quoted && ["", "~", "null", "Null", "NULL"].contains(&&*text);
                let size = 1 + text.len() / BYTES_PER_VALUE;
                self.stored.push(Stored {
                    text,
                    is_quoted,
                    size,
                    ..empty(if is_null { Shape::Null } else { Shape::Plain })
                });
                self.close(next, anchor)?;
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let is_list = matches!(event, Event::SequenceStart(..));
                self.stored.push(empty(if is_list { Shape::List } else { Shape::Object }));
                self.open.push((next, anchor));
                self.count(1, 0)?;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                if let Some((index, anchor)) = self.open.pop() {
                    self.attach(index, anchor);
                }
            }
            Event::Alias(anchor) => match self.anchors.get(&anchor) {
                Some(&index) => self.close(index, 0)?,
                None => bail!("an alias stands inside the value that it names; write the value out"),
            },
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, index: usize, anchor: usize) -> Result<()> {
        self.count(self.stored[index].size, self.stored[index].depth)?;
        self.attach(index, anchor);
        Ok(())
    }

    /// Aliases of aliases can make a short file stand for a huge or a deep one.
    fn count(&mut self, size: usize, depth: usize) -> Result<()> {
        self.size += size;
        if self.size > limits::SHEET_CELLS || self.open.len() + depth > limits::JSON_NAME_BYTES {
            bail!(Limit:
                "with its aliases written out, the file is past the limit of {} keys and values or {} levels; trim it",
                grouped(limits::SHEET_CELLS),
                limits::JSON_NAME_BYTES
            );
        }
        Ok(())
    }

    fn attach(&mut self, index: usize, anchor: usize) {
        // The parser numbers anchors from 1.
        self.anchors.extend((anchor > 0).then_some((anchor, index)));
        let Some(&(parent, _)) = self.open.last() else { return self.documents.push(index) };
        let Stored { size, depth, .. } = self.stored[index];
        let parent = &mut self.stored[parent];
        parent.inside.push(index);
        parent.size += size;
        parent.depth = parent.depth.max(depth + 1);
    }
}

impl Node for Value<'_> {
    fn shape(self) -> Shape {
        self.stored.shape
    }

    fn members(self) -> Result<Members<Self>> {
        let inside = self.stored.inside.iter().map(|&index| self.file.value(index));
        if self.shape() == Shape::List {
            return Ok(inside.enumerate().map(|(index, value)| (index.to_string(), value)).collect());
        }
        let (mut members, mut lenders) = (Vec::new(), Vec::new());
        for (key, value) in inside.tuples() {
            match value.shape() {
                Shape::Object if key.stored.text == MERGE => lenders.push(value),
                Shape::List if key.stored.text == MERGE => {
                    lenders.extend(value.members()?.into_iter().map(|(_, lender)| lender))
                }
                _ => members.push((key.stored.text.clone(), value)),
            }
        }
        if !lenders.is_empty() {
            let mut keys: HashSet<_> = members.iter().map(|(key, _)| key.clone()).collect();
            for lender in lenders {
                members.extend(lender.members()?.into_iter().filter(|(key, _)| keys.insert(key.clone())));
            }
        }
        Ok(members)
    }

    fn line(self) -> u32 {
        self.stored.line
    }

    fn cell(self) -> (String, Content) {
        let text = &self.stored.text;
        match Scalar::from_str(text) {
            _ if self.stored.is_quoted => (text.clone(), Content::Text),
            Scalar::Integer(number) if text.contains(['x', 'o']) => number_cell(&number.to_string()),
            // `007` may be a name, so it stays text, which is still a number where one is wanted.
            Scalar::Integer(number) if number.to_string() == *text => number_cell(text),
            Scalar::Real(_) if text.contains(|c: char| c.is_ascii_digit()) => number_cell(text),
            _ => (text.clone(), Content::Text),
        }
    }
}
