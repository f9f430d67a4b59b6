//! The page: one file that works offline, or the same over a live engine.

mod book;
mod embed;
mod header;

pub use book::Book;

use super::charts::{self, Chart, Width, escaped};
use super::{Contents, Subject};
use crate::error::Result;
use crate::run::Progress;
use crate::words::grouped;
use itertools::Itertools;
use serde_json::{Value, json};

/// They share one scope, and the last starts the page.
const SCRIPTS: [&str; 16] = [
    include_str!("dom.js"),
    include_str!("words.js"),
    include_str!("address.js"),
    include_str!("question.js"),
    include_str!("held.js"),
    include_str!("live.js"),
    include_str!("tips.js"),
    include_str!("marks.js"),
    include_str!("curve.js"),
    include_str!("controls.js"),
    include_str!("fight.js"),
    include_str!("table.js"),
    include_str!("lists.js"),
    include_str!("planner.js"),
    include_str!("potions.js"),
    include_str!("main.js"),
];

/// A table's line in the summary and on the page.
pub struct Listing {
    pub file: &'static str,
    pub about: String,
    pub is_written: bool,
}

fn listing(Listing { file, about, is_written }: &Listing) -> String {
    let name = if *is_written { format!(r#"<a href="{file}">{file}</a>"#) } else { file.to_string() };
    format!("<li>{name}: {}</li>", escaped(&about.replace('`', "\"")))
}

fn files(subject: &Subject, listings: &[&Listing]) -> String {
    let player_hp =
        subject.ranges.player_hp.as_ref().map(|range| format!(", and player hp {}", range.in_words()));
    format!(
        "<section class=\"card\" aria-labelledby=\"files-title\">\n<h2 id=\"files-title\">Files</h2>\n\
         <p id=\"file-ranges\" class=\"muted\">The ranges are {}{}.</p>\n<ul>\n{}\n</ul>\n</section>",
        escaped(&subject.describe(&subject.ranges.grid)),
        player_hp.unwrap_or_default(),
        listings.iter().map(|entry| listing(entry)).join("\n")
    )
}

fn coverage(Contents { subject, survey, roster, .. }: &Contents) -> String {
    let mut text =
        format!("This page holds the game's own player against {}", subject.describe(&survey.grid));
    if survey.is_thinned {
        text += " (a sample of the full ranges, to keep it small)";
    }
    match roster.len() {
        0 => {}
        rows if rows < subject.judged().enemies().len() => {
            text += &format!(", and the first {} on the roster", grouped(rows))
        }
        _ => text += ", and every boss on the roster",
    }
    text + ". For anything else it gives the command."
}

fn figures(contents: &Contents, has_files: bool) -> String {
    let [full, phone] = [Width::Full, Width::Phone].map(|width| charts::all(contents, width));
    let is_shown =
        |(chart, _): &(Chart, Chart)| contents.subject.origin.has_potions || chart.file != charts::POTIONS;
    let figure = |(Chart { file, svg }, phone): (Chart, Chart)| {
        let link = if has_files { format!(r#" <a href="{file}">{file}</a>"#) } else { String::new() };
        format!(
            "<figure>\n<div class=\"chart full\" tabindex=\"0\">{svg}</div>\n<div class=\"chart phone\" tabindex=\"0\">{}</div>\n\
             <figcaption><span class=\"marked\"></span>{link}</figcaption>\n</figure>",
            phone.svg
        )
    };
    full.into_iter().zip(phone).filter(is_shown).map(figure).join("\n")
}

fn list(lines: &[String]) -> String {
    lines.iter().map(|line| format!("<li>{}</li>", escaped(line))).join("\n")
}

/// What differs between a written page and a live one.
struct Parts {
    findings: String,
    coverage: String,
    charts: String,
    files: String,
    data: Value,
}

pub fn written_page(contents: &Contents, listings: &[&Listing], progress: &dyn Progress) -> Result<String> {
    let (subject, grid) = (contents.subject, &contents.survey.grid);
    let first_curve = embed::first_curve(subject, grid, progress)?;
    let data = json!({
        "edition": null,
        "setup": embed::setup(subject, grid),
        "held": embed::held(contents, first_curve.as_deref()),
    });
    let parts = Parts {
        findings: list(&contents.findings),
        coverage: coverage(contents),
        charts: figures(contents, true),
        files: files(subject, listings),
        data,
    };
    Ok(render(subject, &parts))
}

/// It can ask questions before its `contents` are worked out; until then, it says `instead` in their place.
pub fn live_page(subject: &Subject, contents: Result<&Contents, &str>, edition: &str) -> String {
    let grid = contents.map_or_else(|_| subject.explored(), |contents| contents.survey.grid.clone());
    let held = contents.ok().map(|contents| embed::held(contents, None));
    let parts = Parts {
        findings: contents.map_or_else(|instead| list(&[instead.into()]), |contents| list(&contents.findings)),
        coverage: "Change anything for an exact answer. The findings, tables and charts stay with the game as it is saved.".into(),
        charts: contents.map_or(String::new(), |contents| figures(contents, false)),
        files: String::new(),
        data: json!({ "edition": edition, "setup": embed::setup(subject, &grid), "held": held }),
    };
    render(subject, &parts)
}

fn render(subject: &Subject, parts: &Parts) -> String {
    // One pass over the template, so that nothing filled in is searched for more holes.
    let fill = |hole| match hole {
        "style" => include_str!("page.css").into(),
        "script" => SCRIPTS.join("\n"),
        // With no `<`, nothing can end the element early.
        "data" => parts.data.to_string().replace('<', "\\u003c"),
        "name" => escaped(&subject.origin.name),
        "rules" => header::rules(subject),
        "findings" => parts.findings.clone(),
        "coverage" => escaped(&parts.coverage),
        "potions" if subject.origin.has_potions => include_str!("potions.html").into(),
        "potions" => String::new(),
        "charts" => parts.charts.clone(),
        "files" => parts.files.clone(),
        _ => unreachable!("the template has an unknown hole"),
    };
    include_str!("page.html")
        .split("@@")
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { part.into() } else { fill(part) })
        .collect()
}
