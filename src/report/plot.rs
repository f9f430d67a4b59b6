//! A small SVG canvas: a title, a legend, two axes and marks, in light and dark.
//!
//! Light colours are attributes, so that any viewer shows them; a style sheet swaps in the dark ones.

use super::survey::round_step;
use crate::words::{grouped, printable};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

const WIDTH: f64 = 640.0;
const MARGIN: f64 = 16.0;
/// About the width of one character of a label.
const CHARACTER: f64 = 7.2;

/// The two data colours are from the Okabe-Ito palette, which stays distinct under colour blindness.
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
}

/// By [`Ink`]: light, dark.
const INKS: [(&str, &str); 8] = [
    ("#ffffff", "#1b1f24"),
    ("#1f2328", "#e6edf3"),
    ("#59636e", "#a5aeb8"),
    ("#e3e6ea", "#353c45"),
    ("#0072b2", "#56b4e9"),
    ("#a6d3ee", "#2b5f80"),
    ("#d55e00", "#e69f00"),
    ("#f8e6c4", "#453a22"),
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
pub fn shortened(text: &str, most: usize) -> String {
    if text.width() <= most {
        return text.into();
    }
    let fitting = text.char_indices().take_while(|&(at, c)| text[..at + c.len_utf8()].width() < most);
    fitting.map(|(_, c)| c).chain(['…']).collect()
}

pub fn label_width<'a>(labels: impl Iterator<Item = &'a String>) -> f64 {
    labels.map(|label| label.width()).max().unwrap_or(0) as f64 * CHARACTER
}

/// The values at the two ends, and labelled ticks between them.
pub struct Axis {
    pub title: String,
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// From exactly `low` to `high`, with round ticks at least `finest` apart.
    pub fn between(title: &str, low: f64, high: f64, finest: f64) -> Self {
        let high = high.max(low + finest);
        let ticks = if high.abs() < 1e6 { 7.0 } else { 4.0 };
        let step = round_step(((high - low) / ticks).max(finest));
        let places = (0..6).take_while(|&places| step * 10_f64.powi(places) < 0.99).count();
        let ticks =
            ((low / step).ceil() as i64..=(high / step + 1e-9).floor() as i64).map(|tick| tick as f64 * step);
        Self {
            title: title.into(),
            low,
            high,
            ticks: ticks.map(|tick| (tick, grouped(format!("{tick:.places$}")))).collect(),
        }
    }

    /// From zero to a little above `most`.
    pub fn up_to(title: &str, most: f64) -> Self {
        Self::between(title, 0.0, if most > 0.0 { most * 1.06 } else { 1.0 }, 1e-6)
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }
}

pub enum Key {
    /// With the attributes that paint it.
    Line(String),
    Area(String),
}

pub struct Plot {
    /// Prefixes ids, which must differ between the charts on the page.
    id: &'static str,
    title: String,
    body: String,
    /// How far down the canvas is used.
    pub bottom: f64,
    /// The pixel edges of the plotting area.
    pub area: [f64; 4],
    x: Axis,
    y: Axis,
}

impl Plot {
    pub fn new(id: &'static str, title: &str, subtitle: &str) -> Self {
        let unset = || Axis::up_to("", 1.0);
        let mut plot = Self {
            id,
            title: format!("{title}. {subtitle}"),
            body: String::new(),
            bottom: 56.0,
            area: [0.0; 4],
            x: unset(),
            y: unset(),
        };
        plot.text((MARGIN, 28.0), Ink::Text, r#"font-size="17" font-weight="600""#, title);
        plot.text((MARGIN, 48.0), Ink::Muted, "", &shortened(subtitle, 92));
        plot
    }

    pub fn hatching(&self) -> String {
        format!(r#"fill="url(#{}-hatch)""#, self.id)
    }

    pub fn text(&mut self, (x, y): (f64, f64), ink: Ink, attributes: &str, text: &str) {
        self.body += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" {} {attributes}>{}</text>\n",
            ink.fill(),
            escaped(text)
        );
    }

    pub fn rectangle(&mut self, (x0, y0): (f64, f64), (x1, y1): (f64, f64), paint: &str) {
        // Rounding the edges, not the sizes, leaves no hairline between neighbours.
        let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(|edge| (edge * 2.0).round() / 2.0);
        let (x, y, width, height) = (x0.min(x1), y0.min(y1), (x1 - x0).abs(), (y1 - y0).abs());
        self.body += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {paint} shape-rendering=\"crispEdges\"/>\n"
        );
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = (f64, f64)>, paint: &str) {
        let points = points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).dedup().join(" ");
        self.body += &format!("<polyline points=\"{points}\" {paint} stroke-linejoin=\"round\"/>\n");
    }

    pub fn dot(&mut self, (x, y): (f64, f64), radius: f64, paint: &str) {
        self.body += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" {paint}/>\n");
    }

    /// A row of keys under whatever is drawn so far, starting `indent` from the left.
    pub fn legend(&mut self, indent: f64, keys: &[(Key, &str)]) {
        let (mut x, y) = (MARGIN + indent, self.bottom + 14.0);
        for (key, label) in keys {
            match key {
                Key::Line(paint) => self.line([(x, y), (x + 22.0, y)], paint),
                Key::Area(paint) => self.rectangle((x + 4.0, y - 7.0), (x + 22.0, y + 7.0), paint),
            }
            self.text((x + 28.0, y + 4.5), Ink::Text, "", label);
            x += 38.0 + label.width() as f64 * (CHARACTER - 0.5);
        }
        self.bottom += 28.0;
    }

    /// Lays out the plotting area under the legend. Slanted labels suit names.
    pub fn axes(&mut self, x: Axis, y: Axis, height: f64, slanted: bool) {
        let x_labels = label_width(x.ticks.iter().map(|(_, label)| label));
        let left = (MARGIN + 26.0 + label_width(y.ticks.iter().map(|(_, label)| label))).max(if slanted {
            0.6 * x_labels
        } else {
            0.0
        });
        let (top, right) = (self.bottom + 10.0, WIDTH - MARGIN - if slanted { 0.0 } else { x_labels / 2.0 });
        let bottom = top + height;
        (self.area, self.bottom) =
            ([left, top, right, bottom], bottom + 44.0 + if slanted { 0.65 * x_labels } else { 0.0 });
        for (value, label) in &x.ticks {
            let at = left + x.share(*value) * (right - left);
            self.line([(at, bottom), (at, bottom + 4.0)], &Ink::Muted.stroke(1.0));
            let slant = format!(r#"text-anchor="end" transform="rotate(-45 {at:.1} {:.1})""#, bottom + 14.0);
            self.text(
                (at, bottom + 18.0),
                Ink::Muted,
                if slanted { &slant } else { r#"text-anchor="middle""# },
                label,
            );
        }
        for (value, label) in &y.ticks {
            self.text(
                (left - 7.0, bottom - y.share(*value) * height + 4.5),
                Ink::Muted,
                r#"text-anchor="end""#,
                label,
            );
        }
        self.line([(left, bottom), (right, bottom)], &Ink::Muted.stroke(1.0));
        self.text((left.midpoint(right), self.bottom - 4.0), Ink::Text, r#"text-anchor="middle""#, &x.title);
        self.text(
            (-top.midpoint(bottom), MARGIN + 10.0),
            Ink::Text,
            r#"text-anchor="middle" transform="rotate(-90)""#,
            &y.title,
        );
        (self.x, self.y) = (x, y);
    }

    pub fn horizontal_grid(&mut self) {
        for y in self.y.ticks.iter().skip(1).map(|(value, _)| self.at(0.0, *value).1).collect_vec() {
            self.line([(self.area[0], y), (self.area[2], y)], &Ink::Grid.stroke(1.0));
        }
    }

    /// The pixel for a pair of values.
    pub fn at(&self, x: f64, y: f64) -> (f64, f64) {
        let [left, top, right, bottom] = self.area;
        (left + self.x.share(x) * (right - left), bottom - self.y.share(y) * (bottom - top))
    }

    /// Fills the whole height between two x values.
    pub fn column(&mut self, from: f64, to: f64, paint: &str) {
        self.rectangle(self.at(from, self.y.low), self.at(to, self.y.high), paint);
    }

    pub fn finish(self) -> String {
        let Self { id, title, body, bottom, .. } = self;
        let dark = INKS
            .iter()
            .enumerate()
            .map(|(ink, (_, dark))| format!(".f{ink}{{fill:{dark}}}.s{ink}{{stroke:{dark}}}"))
            .join("");
        let (height, title, paper, hatch) =
            ((bottom + 12.0).ceil(), escaped(&title), Ink::Paper.fill(), Ink::Muted.stroke(1.0));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13">
<title>{title}</title>
<style>@media (prefers-color-scheme: dark){{{dark}}}</style>
<defs><pattern id="{id}-hatch" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M3 0V6" {hatch} opacity="0.6"/></pattern></defs>
<rect width="{WIDTH}" height="{height}" {paper}/>
{body}</svg>
"#
        )
    }
}
