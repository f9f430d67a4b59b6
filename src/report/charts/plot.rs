//! A small SVG canvas: a title, a legend, two axes and marks, in light and dark.
//!
//! Light colours are attributes, so that any viewer shows them; a style sheet swaps in the dark ones.

use super::Scale;
use crate::words::printable;
use itertools::Itertools;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const MARGIN: f64 = 12.0;
const MIDDLE: &str = r#"text-anchor="middle""#;
const END: &str = r#"text-anchor="end""#;
const LINE_HEIGHT: f64 = 14.0;
/// A longer name is cut. Every row is as tall as the tallest.
const MOST_NAME_LINES: usize = 4;
/// The paint of a spot that only carries a tip.
pub const CLEAR: &str = r#"fill="none" pointer-events="all""#;
/// About the width of one character of a label.
const CHARACTER: f64 = 7.2;

/// A chart is laid out afresh for a phone, where a shrunken one could not be read.
#[derive(Clone, Copy)]
pub enum Width {
    Full = 600,
    Phone = 330,
}

type Pixel = (f64, f64);

/// The data colours are from the Okabe-Ito palette, which stays distinct under colour blindness.
#[derive(Clone, Copy)]
pub enum Ink {
    Paper,
    Text,
    Muted,
    Grid,
    Blue,
    PaleBlue,
    Orange,
    Band,
    Red,
}

/// By [`Ink`]: light, dark.
const INKS: [(&str, &str); 9] = [
    ("#ffffff", "#1b1f24"),
    ("#1f2328", "#e6edf3"),
    ("#59636e", "#a5aeb8"),
    ("#e3e6ea", "#353c45"),
    ("#0072b2", "#56b4e9"),
    ("#a6d3ee", "#2b5f80"),
    ("#d55e00", "#e69f00"),
    ("#f8e6c4", "#453a22"),
    ("#cc79a7", "#e58fc0"),
];

impl Ink {
    pub fn fill(self) -> String {
        format!(r#"class="f{}" fill="{}""#, self as usize, INKS[self as usize].0)
    }

    pub fn stroke(self, width: f64) -> String {
        format!(
            r#"class="s{}" fill="none" stroke="{}" stroke-width="{width}""#,
            self as usize, INKS[self as usize].0
        )
    }

    pub fn dashed(self) -> String {
        format!(r#"{} stroke-dasharray="6 3""#, self.stroke(2.0))
    }
}

/// Text that stays text in XML and HTML.
pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into_owned()
}

/// Cut to about `most` characters' width.
fn shortened(text: &str, most: usize) -> String {
    if text.width() <= most {
        return text.into();
    }
    let fitting = text.char_indices().take_while(|&(at, c)| text[..at + c.len_utf8()].width() < most);
    fitting.map(|(_, c)| c).chain(['…']).collect()
}

fn label_width<'a>(labels: impl Iterator<Item = &'a String>) -> f64 {
    labels.map(|label| label.width()).max().unwrap_or(0) as f64 * CHARACTER
}

/// Lines of at most `most` characters' width. Only a word that no line can hold is broken.
fn wrapped(text: &str, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < most => line.push(' '),
            _ => lines.push(String::new()),
        }
        for letter in word.chars() {
            match lines.last_mut() {
                Some(line) if line.width() + letter.width().unwrap_or(0) <= most => line.push(letter),
                _ => lines.push(letter.into()),
            }
        }
    }
    lines
}

/// Each with the attributes that paint it.
pub enum Key {
    Line(String),
    Area(String),
    Dot(String),
}

pub struct Plot {
    /// Prefixes ids, which must differ between the charts on the page.
    id: String,
    width: f64,
    title: String,
    /// More attributes for the outermost element.
    attributes: String,
    body: String,
    /// How far down the canvas is used.
    bottom: f64,
    /// The pixel edges of the plotting area.
    area: [f64; 4],
    x: Scale,
    y: Scale,
}

impl Plot {
    pub fn new(id: &str, width: Width, title: &str, subtitle: &str) -> Self {
        let (unset, width) = (|| Scale::up_to("", 1.0), f64::from(width as u32));
        let mut plot = Self {
            id: format!("{id}-{width}"),
            width,
            title: format!("{title}. {subtitle}"),
            attributes: String::new(),
            body: String::new(),
            bottom: 16.0,
            area: [0.0; 4],
            x: unset(),
            y: unset(),
        };
        let characters = ((width - 2.0 * MARGIN) / CHARACTER) as usize;
        // This leaves room for a wide bold face, which is all that some systems have.
        for line in wrapped(title, characters * 5 / 7) {
            plot.text((MARGIN, plot.bottom + 12.0), Ink::Text, r#"font-size="16" font-weight="600""#, &line);
            plot.bottom += 20.0;
        }
        for line in wrapped(subtitle, characters) {
            plot.text((MARGIN, plot.bottom + 12.0), Ink::Muted, "", &line);
            plot.bottom += 17.0;
        }
        plot
    }

    pub fn hatching(&self) -> String {
        format!(r#"fill="url(#{}-hatch)""#, self.id)
    }

    fn text(&mut self, (x, y): Pixel, ink: Ink, attributes: &str, text: &str) {
        self.body += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" {} {attributes}>{}</text>\n",
            ink.fill(),
            escaped(text)
        );
    }

    pub fn rectangle(&mut self, corners: [Pixel; 2], paint: &str) {
        self.body += &format!("<rect {} {paint}/>\n", placed(corners));
    }

    /// A rectangle that says `tip` when it is pointed at.
    pub fn spot(&mut self, corners: [Pixel; 2], paint: &str, tip: &str) {
        self.body += &format!("<rect {} {paint}><title>{}</title></rect>\n", placed(corners), escaped(tip));
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Pixel>, paint: &str) {
        let points = points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).dedup().join(" ");
        self.body += &format!("<polyline points=\"{points}\" {paint} stroke-linejoin=\"round\"/>\n");
    }

    pub fn dot(&mut self, (x, y): Pixel, paint: &str) {
        self.body += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\" {paint}/>\n");
    }

    /// Rows of keys under whatever is drawn so far.
    pub fn legend(&mut self, keys: impl IntoIterator<Item = (Key, impl AsRef<str>)>) {
        let (mut x, mut y) = (MARGIN, self.bottom + 14.0);
        for (key, label) in keys {
            let wide = 24.0 + label.as_ref().width() as f64 * (CHARACTER + 0.2);
            if x > MARGIN && x + wide > self.width - MARGIN {
                (x, y) = (MARGIN, y + 20.0);
            }
            match key {
                Key::Line(paint) => self.line([(x, y), (x + 18.0, y)], &paint),
                Key::Area(paint) => self.rectangle([(x, y - 7.0), (x + 18.0, y + 7.0)], &paint),
                Key::Dot(paint) => self.dot((x + 12.0, y), &paint),
            }
            self.text((x + 23.0, y + 4.5), Ink::Text, "", label.as_ref());
            x += wide + 10.0;
        }
        self.bottom = y + 12.0;
    }

    /// Lays out the plotting area under the legend.
    pub fn axes(&mut self, x: Scale, y: Scale, height: f64) {
        let left = MARGIN + 24.0 + label_width(y.ticks.iter().map(|(_, label)| label));
        let (top, bottom) = (self.bottom + 10.0, self.bottom + 10.0 + height);
        (self.area, self.bottom) = ([left, top, self.width - 2.0 * MARGIN, bottom], bottom + 42.0);
        for (value, label) in &y.ticks {
            self.text((left - 6.0, bottom - y.share(*value) * height + 4.5), Ink::Muted, END, label);
        }
        let turned = format!(r#"{MIDDLE} transform="rotate(-90)""#);
        self.text((-top.midpoint(bottom), MARGIN + 10.0), Ink::Text, &turned, &shortened(&y.title, 36));
        (self.x, self.y) = (x, y);
        self.line([(left, bottom), (self.area[2], bottom)], &Ink::Muted.stroke(1.0));
        self.label_x(bottom + 18.0, bottom + 38.0, [bottom, bottom + 4.0], Ink::Muted);
    }

    /// Lays out a row for each name and figure, from the top, with the scale above them. Row `n` spans y from `n` to `n + 1`.
    pub fn rows(&mut self, x: Scale, labels: &[(String, String)]) {
        let room = (self.width / 20.0) as usize;
        let lines_of = |name: &str| wrapped(&shortened(name, (MOST_NAME_LINES - 1) * room), room);
        let names = labels.iter().map(|(name, _)| lines_of(name)).collect_vec();
        let pitch = 4.0 + LINE_HEIGHT * names.iter().map(Vec::len).max().unwrap_or(1) as f64;
        let left = MARGIN + 12.0 + label_width(names.iter().flatten());
        let right = self.width - MARGIN - 6.0 - label_width(labels.iter().map(|(_, figure)| figure));
        let (top, count) = (self.bottom + 40.0, labels.len().max(1) as f64);
        self.bottom = top + count * pitch;
        self.area = [left, top, right.max(left + 40.0), self.bottom];
        (self.x, self.y) = (x, Scale { title: String::new(), low: count, high: 0.0, ticks: Vec::new() });
        // The page pins a copy of this band over a chart that scrolls.
        self.body += &format!("<g class=\"axis\" data-band=\"{} {} 40\">\n", self.width, top - 40.0);
        self.label_x(top - 6.0, top - 23.0, [top, self.bottom], Ink::Grid);
        self.body += "</g>\n";
        for (row, (name, (_, figure))) in names.iter().zip(labels).enumerate() {
            let y = self.at(0.0, row as f64 + 0.5).1 + 4.5;
            for (place, line) in name.iter().enumerate() {
                let offset = place as f64 - (name.len() - 1) as f64 / 2.0;
                self.text((left - 6.0, y + offset * LINE_HEIGHT), Ink::Text, END, line);
            }
            self.text((self.width - MARGIN, y), Ink::Muted, END, figure);
        }
    }

    /// The x scale's title and as many of its ticks as fit, each with a line between two heights.
    fn label_x(&mut self, labels_at: f64, title_at: f64, line: [f64; 2], ink: Ink) {
        let [left, _, right, _] = self.area;
        let room = label_width(self.x.ticks.iter().map(|(_, label)| label)) + 8.0;
        let apart = match &self.x.ticks[..] {
            [(first, _), (second, _), ..] => self.at(*second, 0.0).0 - self.at(*first, 0.0).0,
            _ => room,
        };
        for (value, label) in
            self.x.ticks.clone().into_iter().step_by(((room / apart).ceil() as usize).max(1))
        {
            let (x, half) = (self.at(value, 0.0).0, label.width() as f64 * CHARACTER / 2.0);
            self.line(line.map(|y| (x, y)), &ink.stroke(1.0));
            self.text((x.min(self.width - half).max(half), labels_at), Ink::Muted, MIDDLE, &label);
        }
        self.text((left.midpoint(right), title_at), Ink::Text, MIDDLE, &shortened(&self.x.title, 30));
    }

    pub fn row(&self, row: usize) -> [Pixel; 2] {
        [(4.0, self.at(0.0, row as f64).1), (self.width - 4.0, self.at(0.0, row as f64 + 1.0).1)]
    }

    pub fn bar(&mut self, row: usize, from: f64, to: f64, paint: &str) {
        self.rectangle([self.at(from, row as f64 + 0.17), self.at(to, row as f64 + 0.83)], paint);
    }

    /// Makes a row the heading of those under it.
    pub fn heading(&mut self, row: usize, text: &str) {
        self.rectangle(self.row(row), &Ink::Grid.fill());
        self.text(
            (MARGIN, self.row(row)[1].1 - 4.5),
            Ink::Text,
            r#"font-weight="600""#,
            &shortened(text, 34),
        );
    }

    /// Tells the page where to mark a boss: hp runs along x, `up` along y, and the other stats are `fixed`.
    pub fn shows_bosses(&mut self, up: Option<&str>, fixed: &[(&str, String)]) {
        let place = serde_json::json!({ "area": self.area.map(f64::round), "up": up, "fixed": fixed });
        self.attributes = format!(r#" data-bosses="{}""#, escaped(&place.to_string()));
    }

    pub fn horizontal_grid(&mut self) {
        for y in self.y.ticks.iter().skip(1).map(|(value, _)| self.at(0.0, *value).1).collect_vec() {
            self.line([(self.area[0], y), (self.area[2], y)], &Ink::Grid.stroke(1.0));
        }
    }

    /// The pixel for a pair of values.
    pub fn at(&self, x: f64, y: f64) -> Pixel {
        let [left, top, right, bottom] = self.area;
        (left + self.x.share(x) * (right - left), bottom - self.y.share(y) * (bottom - top))
    }

    /// The whole height between two x values.
    pub fn column(&self, from: f64, to: f64) -> [Pixel; 2] {
        [self.at(from, self.y.low), self.at(to, self.y.high)]
    }

    pub fn finish(self) -> String {
        let Self { id, width, title, attributes, body, bottom, .. } = self;
        let dark = INKS
            .iter()
            .enumerate()
            .map(|(ink, (_, dark))| format!(".f{ink}{{fill:{dark}}}.s{ink}{{stroke:{dark}}}"))
            .join("");
        let (height, title, paper, hatch) =
            ((bottom + 12.0).ceil(), escaped(&title), Ink::Paper.fill(), Ink::Muted.stroke(1.0));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13"{attributes}>
<title>{title}</title>
<style>rect{{shape-rendering:crispEdges}}@media (prefers-color-scheme: dark){{{dark}}}</style>
<defs><pattern id="{id}-hatch" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M3 0V6" {hatch} opacity="0.6"/></pattern></defs>
<rect width="{width}" height="{height}" {paper}/>
{body}</svg>
"#
        )
    }
}

fn placed([(x0, y0), (x1, y1)]: [Pixel; 2]) -> String {
    // Rounding the edges, not the sizes, leaves no hairline between neighbours.
    let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(|edge| (edge * 2.0).round() / 2.0);
    format!(
        r#"x="{}" y="{}" width="{}" height="{}""#,
        x0.min(x1),
        y0.min(y1),
        (x1 - x0).abs(),
        (y1 - y0).abs()
    )
}
