//! `index.html`: one file that works offline.

use super::charts::Chart;
use super::findings::describe_grid;
use super::plot::escaped;
use super::{Contents, Listing, embed};
use crate::game::Side;
use crate::words::{counted, grouped};
use itertools::Itertools;

fn rules(Contents { solver, .. }: &Contents) -> String {
    let rules = &solver.game.rules;
    let first = if rules.first == Side::Player { "player" } else { "boss" };
    let boss_hit = rules
        .boss_hit
        .iter()
        .map(|hit| format!(", and the boss's takes <code>{}</code>", escaped(hit.text())))
        .join("");
    format!("The {first} strikes first. A hit takes <code>{}</code> hp{boss_hit}.", escaped(rules.hit.text()))
}

fn boss_range(Contents { survey, roster, .. }: &Contents) -> String {
    let mut text = format!("Covers bosses with {}", describe_grid(&survey.grid));
    if survey.is_thinned {
        text += " (a sample of the full ranges, to keep this page small)";
    }
    match roster {
        Some(roster) if roster.left_out > 0 => {
            format!("{text}, and the first {} on the roster.", grouped(roster.rows.len()))
        }
        Some(_) => format!("{text}, and every boss on the roster."),
        None => format!("{text}."),
    }
}

fn listing(Listing { file, about, is_written }: &Listing) -> String {
    let name = if *is_written { format!(r#"<a href="{file}">{file}</a>"#) } else { file.to_string() };
    format!("<li>{name}: {}</li>", escaped(&about.replace('`', "\"")))
}

fn figure(Chart { file, svg }: &Chart) -> String {
    format!(
        "<figure>\n<div class=\"chart\" tabindex=\"0\">{svg}</div>\n<figcaption><a href=\"{file}\">{file}</a></figcaption>\n</figure>"
    )
}

pub fn render(contents: &Contents, findings: &[String], charts: &[Chart], listings: &[Listing]) -> String {
    // One pass over the template, so that nothing filled in is searched for more holes.
    let fill = |hole| match hole {
        "style" => include_str!("page.css").into(),
        "script" => include_str!("page.js").into(),
        "data" => embed::json(contents),
        "rules" => rules(contents),
        "findings" => findings.iter().map(|finding| format!("<li>{}</li>", escaped(finding))).join("\n"),
        "boss range" => boss_range(contents),
        "potion range" => {
            format!("Covers up to {} of each colour.", counted(contents.plans.embedded_max, "potion"))
        }
        "charts" => charts.iter().map(figure).join("\n"),
        "tables" => listings.iter().map(listing).join("\n"),
        _ => unreachable!("the template has an unknown hole"),
    };
    include_str!("page.html")
        .split("@@")
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { part.into() } else { fill(part) })
        .collect()
}
