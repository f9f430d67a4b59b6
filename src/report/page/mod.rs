//! The page: one file that works offline, or the same over a live engine.

mod header;
mod held;
mod interner;
mod scripts;
mod setup;
mod verdicts;

pub use interner::Interner;
pub use verdicts::{item_verdicts, move_worths, route_legs};

use super::charts::{self, Chart, Width, escaped};
use super::data::{Findings, Scope};
use super::{Contents, Subject};
use crate::error::Result;
use crate::run::Progress;
use crate::words::{capitalized, grouped};
use itertools::Itertools;
use serde_json::{Value, json};
use setup::plural;

const JUDGED_ITEMS: &str = "A dead item is in no cheapest win, a must-have is needed for most fights, and any other is viable. \
    An item is best for the fights whose cheapest win can hold it, and needed for those whose cheapest win must. \
    The break-even price is the most at which it would be best for one.";
const COUNTED_ITEMS: &str = "Judging the items would take far longer, so the table only counts the cheapest wins that hold each. \
    An unused item may still tie with a used one.";

/// A table's line in the summary and on the page.
pub struct Listing {
    pub file: &'static str,
    pub about: String,
    /// What writes it, if the report left it out.
    pub command: Option<&'static str>,
}

fn listing(subject: &Subject, Listing { file, about, command }: &Listing) -> String {
    let Some(command) = command else {
        return format!(r#"<li><a href="{file}">{file}</a>: {}</li>"#, escaped(about));
    };
    let flags = match *command {
        "loadouts" => Vec::new(),
        "items" => [setup::flags(subject, Scope::Roster), setup::choice_flags(subject)].concat(),
        _ => setup::range_flags(subject),
    };
    let parts = json!({ "words": command.split(' ').collect_vec(), "flags": flags });
    format!(
        r#"<li>{file}: {}. This writes it:<p class="command"><code id="command-{file}" data-command="{}"></code></p></li>"#,
        escaped(about),
        escaped(&parts.to_string())
    )
}

fn files(subject: &Subject, listings: &[Listing]) -> String {
    let mut ranges = String::new();
    if subject.are_ranges_swept {
        let player_hp =
            subject.ranges.player_hp.iter().map(|range| format!(", and player hp {}", range.in_words()));
        ranges =
            format!("The ranges are {}{}.", subject.describe(&subject.ranges.grid), player_hp.format(""));
    }
    format!(
        "<section class=\"card\" aria-labelledby=\"files-title\">\n<h2 id=\"files-title\">Files</h2>\n\
         <p id=\"file-ranges\" class=\"muted\">{}</p>\n<ul>\n{}\n</ul>\n</section>",
        escaped(&ranges),
        listings.iter().map(|entry| listing(subject, entry)).join("\n")
    )
}

fn coverage(contents @ Contents { subject, grid_sweep, roster, .. }: &Contents) -> String {
    let ranges = grid_sweep.as_ref().map(|grid_sweep| {
        let sample =
            if grid_sweep.is_thinned { " (a sample of the full ranges, to keep it small)" } else { "" };
        format!("the game's own player against {}{sample}", subject.describe(&grid_sweep.grid))
    });
    let roster = match roster.len() {
        0 => None,
        rows if rows < subject.judged().enemies().len() => {
            Some(format!("the first {} on the roster", grouped(rows)))
        }
        _ => Some(format!("every {} on the roster", subject.noun())),
    };
    let mut text = format!("This page holds {}.", ranges.iter().chain(&roster).format(", and "));
    if roster.is_some() && !subject.solver.game.levels.is_empty() {
        text += &match contents.levels() {
            Some(levels) => format!(" It also holds the roster at {}.", levels.in_words()),
            None => " It holds other levels only if the report is given a range of them.".into(),
        };
    }
    text + " For anything else it gives the command."
}

/// One chart, laid out for a wide window and for a phone. `file` is linked to.
pub fn figure(draw: impl Fn(Width) -> String, file: Option<&str>) -> String {
    let link = file.map_or(String::new(), |file| format!(r#" <a href="{file}">{file}</a>"#));
    format!(
        "<figure>\n<div class=\"chart full\" tabindex=\"0\">{}</div>\n<div class=\"chart phone\" tabindex=\"0\">{}</div>\n\
         <figcaption><span class=\"marked\"></span>{link}</figcaption>\n</figure>",
        draw(Width::Full),
        draw(Width::Phone)
    )
}

fn figures(contents: &Contents, has_files: bool) -> Vec<String> {
    let [full, phone] = [Width::Full, Width::Phone].map(|width| charts::all(contents, width));
    let both = |(full, phone): (&Chart, &Chart)| {
        let drawn = |width| if matches!(width, Width::Full) { full } else { phone }.svg.clone();
        figure(drawn, has_files.then_some(&full.file))
    };
    full.iter().zip(&phone).map(both).collect()
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>", escaped(text))
}

fn findings(Findings { actions, facts }: &Findings) -> String {
    let list = |class: &str, lines: &[String]| {
        let items = lines.iter().map(|line| format!("<li>{}</li>", escaped(&line.replace('`', "\""))));
        format!("<ul class=\"{class}\">\n{}\n</ul>", items.format("\n"))
    };
    let first =
        if actions.is_empty() { paragraph("Nothing calls for action.") } else { list("actions", actions) };
    format!("{first}\n{}", list("facts", facts))
}

/// What differs between a written page and a live one.
struct Parts {
    findings: String,
    coverage: String,
    /// The main one first.
    charts: Vec<String>,
    files: String,
    /// Whether the findings and the charts are still to come.
    is_busy: bool,
    data: Value,
}

pub fn written_page(contents: &Contents, listings: &[Listing], progress: &dyn Progress) -> Result<String> {
    let subject = contents.subject;
    let grid = contents.grid_sweep.as_ref().map(|grid_sweep| &grid_sweep.grid);
    let data = json!({
        "edition": null,
        "game": "",
        "setup": setup::of(subject, grid, "")?,
        "lowestLevels": verdicts::lowest_levels(contents),
        "gearLevels": verdicts::gear_levels(contents),
        "held": held::of(contents, progress)?,
    });
    let parts = Parts {
        findings: findings(&contents.findings),
        coverage: coverage(contents),
        charts: figures(contents, true),
        files: files(subject, listings),
        is_busy: false,
        data,
    };
    Ok(render(subject, &parts))
}

/// It can ask questions before its `contents` are worked out. `game` names this loading of the game, and `edition` this page.
pub fn live_page(
    subject: &Subject,
    contents: Option<&Result<Contents>>,
    game: &str,
    edition: &str,
) -> Result<String> {
    let found = contents.and_then(|contents| contents.as_ref().ok());
    let explored = subject.explored();
    let grid = found
        .and_then(|contents| contents.grid_sweep.as_ref())
        .map_or(&explored, |grid_sweep| &grid_sweep.grid);
    let setup = setup::of(subject, Some(grid), &subject.origin.identity)?;
    let [lowest_levels, gear_levels] =
        [verdicts::lowest_levels, verdicts::gear_levels].map(|of| found.map_or(json!([]), of));
    let parts = Parts {
        findings: match contents {
            None => paragraph("The findings and the charts are being worked out. The rest of the page works meanwhile."),
            Some(Ok(contents)) => findings(&contents.findings),
            Some(Err(error)) => paragraph(&format!("There are no findings: {error}")),
        },
        coverage: "Change anything. The tables follow; the findings and the charts stay with the game as it is saved.".into(),
        charts: found.map_or(Vec::new(), |contents| figures(contents, false)),
        files: String::new(),
        is_busy: contents.is_none(),
        data: json!({ "edition": edition, "game": game, "setup": setup, "lowestLevels": lowest_levels, "gearLevels": gear_levels, "held": null }),
    };
    Ok(render(subject, &parts))
}

fn render(subject: &Subject, parts: &Parts) -> String {
    // One pass over the template, so that nothing filled in is searched for more holes.
    let fill = |hole| match hole {
        "style" => include_str!("page.css").into(),
        "script" => scripts::SCRIPTS.join("\n"),
        // With no `<`, nothing can end the element early.
        "data" => parts.data.to_string().replace('<', "\\u003c"),
        "name" => escaped(subject.title()),
        "boss" => escaped(subject.noun()),
        "Bosses" => escaped(&capitalized(&plural(subject.noun()))),
        "rules" => header::rules(subject),
        "findings" => parts.findings.clone(),
        "coverage" => escaped(&parts.coverage),
        "potions" if subject.origin.has_potions => include_str!("potions.html").into(),
        "potions" => String::new(),
        "busy" => parts.is_busy.to_string(),
        "items" if subject.judges_items() => JUDGED_ITEMS.into(),
        "items" => COUNTED_ITEMS.into(),
        "main-chart" => parts.charts.first().cloned().unwrap_or_default(),
        "charts" => parts.charts.iter().skip(1).join("\n"),
        "files" => parts.files.clone(),
        _ => unreachable!("the template has an unknown hole"),
    };
    include_str!("page.html")
        .split("@@")
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { part.into() } else { fill(part) })
        .collect()
}
