//! Markdown tables among prose.
//!
//! A GFM parser says which lines are tables, headings, code and comments, and what a cell's markup shows.
//! Rows are split here, since GFM drops the cells past a header's last without a word.

use super::aligned::place_headings;
use crate::error::{Result, bail};
use crate::input::sheet::cells::Sheet;
use crate::input::sheet::field::Field;
use crate::input::sheet::header::{Score, Wanted};
use crate::input::sheet::likeness::is_slot;
use crate::input::text::entry::{Content, Layout};
use crate::input::text::notes::Notes;
use crate::words::{listed, position_of, quoted, suggestion};
use itertools::Itertools;
use pulldown_cmark::{BrokenLink, CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

const MOST_COLUMNS: usize = 1 << 14;
/// Of tables that are joined, each header of which is held against the others.
const MOST_SLOT_COLUMNS: usize = 256;

type Line<'a> = (u32, &'a str);

struct Table<'a> {
    /// The last heading above it.
    heading: String,
    header: Vec<String>,
    /// The header's cells, if it does not start with a bar.
    bare_width: Option<usize>,
    line: u32,
    rows: Vec<Line<'a>>,
}

pub struct Page<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    tables: Vec<Table<'a>>,
    /// The labels of links that are defined elsewhere on the page, in lower case.
    references: HashSet<String>,
    /// Code fences and comments, in order.
    hidden: Vec<Range<usize>>,
}

/// A line such as `| :--- | ---: |`.
fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:>".contains(c) || c.is_whitespace())
}

pub fn may_be_markdown(text: &str) -> bool {
    text.lines().any(is_rule)
}

/// `width` is given for a table with no bars at its sides, where a bar that starts a full row follows an empty cell.
fn split(line: &str, width: Option<usize>) -> Vec<String> {
    // No text holds a zero byte, so one can stand in for an escaped bar.
    let escaped = line.trim().replace("\\|", "\0");
    let mut line = escaped.as_str();
    if width != Some(line.split('|').count()) {
        line = line.strip_prefix('|').unwrap_or(line);
        line = line.strip_suffix('|').unwrap_or(line);
    }
    line.splitn(MOST_COLUMNS, '|').map(|cell| cell.trim().replace('\0', "\\|")).collect()
}

/// The text that inline markup shows. An image counts only where there is nothing else.
fn shown<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let (mut texts, mut in_image, mut follows_markup) = ([String::new(), String::new()], false, false);
    for event in events {
        let text = &mut texts[usize::from(in_image)];
        let is_text = matches!(event, Event::Text(_) | Event::Code(_));
        match event {
            Event::Start(Tag::Image { .. }) => in_image = true,
            Event::End(TagEnd::Image) => in_image = false,
            Event::Text(part) | Event::Code(part) => {
                // Markup between digits parts two numbers, whatever it is.
                let is_between_digits =
                    text.ends_with(char::is_numeric) && part.starts_with(char::is_numeric);
                text.extend([if follows_markup && is_between_digits { ", " } else { "" }, &part]);
            }
            Event::InlineHtml(tag) => text.push_str(shown_tag(&tag, text.is_empty() || text.ends_with(", "))),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            _ => {}
        }
        follows_markup = !is_text;
    }
    let mut texts = texts.iter().map(|text| text.trim().trim_end_matches(','));
    texts.find(|text| !text.is_empty()).unwrap_or("").into()
}

/// What stands for an HTML tag in a cell's text.
fn shown_tag(tag: &str, starts_line: bool) -> &str {
    let lower = tag.to_lowercase();
    match lower.trim_start_matches(['<', '/']).split(|c: char| !c.is_alphanumeric()).next().unwrap_or("") {
        // Without these, `10<sup>1</sup>` would be two numbers, and a price that is struck out would stand.
        name if ["sup", "sub", "s", "del", "strike"].contains(&name) || lower.contains("line-through") => tag,
        "br" | "hr" | "p" | "div" | "li" | "tr" | "td" if !starts_line => ", ",
        _ => "",
    }
}

impl<'a> Page<'a> {
    pub fn parse(text: &'a str) -> Self {
        let parser = Parser::new_ext(text, Options::ENABLE_TABLES);
        let mut page = Self {
            text,
            line_starts: [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect(),
            tables: Vec::new(),
            references: parser
                .reference_definitions()
                .iter()
                .map(|(label, _)| label.to_lowercase())
                .collect(),
            hidden: Vec::new(),
        };
        let (mut events, mut heading, mut follows_table) = (parser.into_offset_iter(), String::new(), false);
        while let Some((event, span)) = events.next() {
            match event {
                Event::Start(Tag::Heading { .. }) => {
                    let inside = events.by_ref().map(|(event, _)| event);
                    heading =
                        shown(inside.take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_)))));
                    follows_table = false;
                }
                Event::Start(Tag::Table(_)) => {
                    page.add_table(&heading, span);
                    follows_table = true;
                }
                Event::Start(Tag::Paragraph) if follows_table => follows_table = page.continue_table(span),
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_)
                    if text[span.clone()].trim_start().starts_with("<!--") =>
                {
                    page.hidden.push(span)
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    page.hidden.extend(matches!(kind, CodeBlockKind::Fenced(_)).then_some(span));
                    follows_table = false;
                }
                Event::Start(Tag::List(_) | Tag::BlockQuote(_) | Tag::HtmlBlock) | Event::Rule => {
                    follows_table = false
                }
                _ => {}
            }
        }
        page
    }

    /// Without the marks of a quotation around them.
    fn lines(&self, span: Range<usize>) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let first = self.line_starts.partition_point(|&start| start <= span.start) as u32;
        (first..).zip(self.text[span].lines().map(|line| line.trim_start_matches([' ', '>'])))
    }

    fn add_table(&mut self, heading: &str, span: Range<usize>) {
        let mut lines = self.lines(span);
        let Some((line, header)) = lines.next() else { return };
        let cells = self.cells(header, None);
        self.tables.push(Table {
            heading: heading.into(),
            bare_width: (!header.starts_with('|')).then_some(cells.len()),
            header: cells,
            line,
            rows: lines.filter(|(_, row)| row.contains('|') && !is_rule(row)).collect(),
        });
    }

    /// An empty line or a comment ends a table in GFM, but people use both to set rows apart.
    fn continue_table(&mut self, paragraph: Range<usize>) -> bool {
        let lines = self.lines(paragraph).collect_vec();
        let Some(table) = self.tables.last_mut() else { return false };
        let goes_on = lines.iter().all(|(_, line)| table.has_shape_of(line) && !is_rule(line));
        table.rows.extend(lines.into_iter().filter(|_| goes_on));
        goes_on
    }

    fn cells(&self, line: &str, width: Option<usize>) -> Vec<String> {
        let unmarked = |cell: String| {
            let text =
                if cell.contains(['\\', '*', '_', '`', '[', '<', '&']) { self.render(&cell) } else { cell };
            let inner = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            inner.filter(|inner| !inner.contains('"')).map_or_else(|| text.clone(), String::from)
        };
        split(line, width).into_iter().map(unmarked).collect()
    }

    /// As the only cell of a table, so that `- 3` is no list.
    fn render(&self, cell: &str) -> String {
        let table = format!("| {cell} |\n|-|");
        let link = |link: BrokenLink| {
            self.references.contains(&link.reference.to_lowercase()).then(|| ("".into(), "".into()))
        };
        shown(Parser::new_with_broken_link_callback(&table, Options::ENABLE_TABLES, Some(link)))
    }

    /// The page with its code fences, comments and rules blanked, and every line in its place.
    pub fn visible_text(&self) -> String {
        let (mut visible, mut from) = (String::new(), 0);
        for span in &self.hidden {
            visible += &self.text[from.min(span.start)..span.start];
            visible.extend(self.text[span.clone()].matches('\n'));
            from = span.end;
        }
        visible += &self.text[from..];
        visible.lines().map(|line| if is_rule(line) { "" } else { line }).join("\n")
    }

    /// The table with the best header, joined by any others that repeat it. `part` keeps those under one heading.
    ///
    /// `None` if there is no table, or if some line makes a `rival` header that is better.
    pub fn read(
        &self,
        name: &str,
        part: Option<&str>,
        wanted: &Wanted,
        rival: Score,
        notes: &mut Notes,
    ) -> Result<Option<Sheet>> {
        let mut tables = self.tables.iter().collect_vec();
        if let Some(part) = part.filter(|_| !tables.is_empty()) {
            let headings = self.tables.iter().map(|table| &*table.heading);
            let Some(index) = position_of(part, headings.clone()) else {
                bail!("{name} has no table under a heading {}; {}", quoted(part), suggestion(part, headings));
            };
            tables.retain(|table| table.heading == self.tables[index].heading);
        }
        let score = |table: &Table| wanted.fields_among(table.header.iter());
        let Some(&best) = tables.iter().min_by_key(|table| Reverse(score(table))) else { return Ok(None) };
        if part.is_none() && score(best) < rival {
            return Ok(None);
        }
        self.warn_of_strays(name, best, notes);
        let slots = tables
            .iter()
            .copied()
            .filter(|table| is_slot(&table.heading) && score(table).0 == score(best).0)
            .collect_vec();
        let lacks_slot = wanted.required.contains(&Field::Slot)
            && !best.header.iter().any(|header| Field::Slot.goes_by(header));
        if lacks_slot && is_slot(&best.heading) && !slots.iter().map(|table| &table.heading).all_equal() {
            return self.as_slots(name, &slots).map(Some);
        }
        let (alike, others): (Vec<&Table>, Vec<_>) =
            tables.iter().partition(|table| table.header == best.header);
        if let Some(rival) = others.iter().find(|table| score(table) == score(best) && score(best).1 > 1) {
            bail!(
                "{name}: the tables on lines {} and {} fit equally well, but have other columns; give them one header, or choose by its heading in a game file, with `sheet = {}`",
                best.line,
                rival.line,
                quoted(&rival.heading)
            );
        }
        let usable = others.iter().filter(|table| score(table).0 == score(best).0);
        let usable = listed(usable.map(|table| format!("line {}", table.line)), 10);
        if !usable.is_empty() {
            notes.warn(format!(
                "{name}: read the table on line {}, and ignored those with other columns ({usable}); a game file's `sheet` chooses one by its heading",
                best.line
            ));
        }
        let mut sheet = Sheet::new(name.into(), Layout::Markdown);
        let rows = alike
            .iter()
            .flat_map(|table| &table.rows)
            .map(|&(line, row)| (line, self.cells(row, best.bare_width)));
        for (line, row) in [(best.line, best.header.clone())].into_iter().chain(rows) {
            for (cell, column) in row.iter().zip(0..) {
                sheet.push_cell(line, column, cell, Content::Text)?;
            }
            sheet.end_row(row.len() as u32);
        }
        Ok(Some(sheet))
    }

    /// Tables under headings such as `Weapons` and `Armor`, as one with a slot column.
    fn as_slots(&self, name: &str, tables: &[&Table]) -> Result<Sheet> {
        let (mut sheet, mut header) = (Sheet::new(name.into(), Layout::Text), vec![Field::Slot.name()]);
        for table in tables {
            if header.len() + table.header.len() > MOST_SLOT_COLUMNS {
                bail!(Limit: "{}: the tables have more than {MOST_SLOT_COLUMNS} headers; remove some", sheet.place(table.line));
            }
            let columns = place_headings(&mut header, table.header.iter().map(String::as_str));
            for &(line, row) in &table.rows {
                let cells = self.cells(row, table.bare_width);
                if cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
                    bail!(
                        "{}: the row has more cells than its header; write \\| for a bar inside a cell",
                        sheet.place(line)
                    );
                }
                for (&column, cell) in [(&0, &table.heading)].into_iter().chain(columns.iter().zip(&cells)) {
                    sheet.push_cell(line, column, cell, Content::Text)?;
                }
                sheet.end_row(0);
            }
        }
        header
            .iter()
            .zip(0..)
            .try_for_each(|(text, column)| sheet.push_cell(tables[0].line, column, text, Content::Text))?;
        sheet.end_header();
        Ok(sheet)
    }

    fn warn_of_strays(&self, name: &str, read: &Table, notes: &mut Notes) {
        let rows =
            self.tables.iter().flat_map(|table| table.rows.iter().map(|(line, _)| *line).chain([table.line]));
        let in_tables: HashSet<u32> = rows.collect();
        for (text, line) in self.visible_text().lines().zip(1..) {
            if !in_tables.contains(&line) && read.has_shape_of(text) {
                notes.warn_of(name, "stray row", format!("line {line}"), || {
                    format!(
                        "{name}, line {line}: skipped {}, which is in no table; if it is a row, move it up against its table",
                        quoted(text.trim())
                    )
                });
            }
        }
    }
}

impl Table<'_> {
    fn has_shape_of(&self, line: &str) -> bool {
        line.trim_start().starts_with('|')
            || (line.contains('|') && split(line, self.bare_width).len() == self.header.len())
    }
}
