//! Recognising a report of version 0.1.0, which wrote no manifest. These marks are history, and never change.

use crate::words::counted;
use std::fs;
use std::path::Path;

const PAGE: &str = "index.html";
const PAGE_MARKS: [&str; 2] =
    ["<title>lootsweep report</title>\n<style>\n:root {", "<a href=\"boss_steps.csv\">"];
const CHARTS: [&str; 5] =
    ["heat-map.svg", "staircases.svg", "potions.svg", "roster-costs.svg", "item-usage.svg"];
const CHART_MARK: &str =
    "role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\">\n<title>";
const ANSWERS: &str = ",wins,losses,min_win_cost,min_win_loadout,max_loss_cost,max_loss_loadout";
/// Each table, with how its header starts and ends.
const TABLES: [(&str, &str, &str); 6] = [
    ("bosses.csv", "player_hp,boss_armor,boss_damage,boss_hp,", ANSWERS),
    ("boss_steps.csv", "player_hp,boss_armor,boss_damage,boss_hp_from,", ANSWERS),
    ("roster.csv", "boss,player_hp,boss_armor,boss_damage,boss_hp,", ANSWERS),
    ("potions.csv", "", ",plan"),
    ("loadouts.csv", "cost,damage,armor,hp,", ",loadout"),
    ("items.csv", "slot,item,cost,best_for,needed_for,", ",dominated_by,verdict"),
];

fn text_of(path: &Path) -> Option<String> {
    path.is_file().then(|| fs::read_to_string(path).ok()).flatten().map(|text| text.replace('\r', ""))
}

/// The page vouches for the files that it links to. One left from an earlier run has only its own marks.
pub fn files_in(folder: &Path) -> Vec<&'static str> {
    let page = text_of(&folder.join(PAGE)).filter(|page| PAGE_MARKS.iter().all(|mark| page.contains(mark)));
    let Some(page) = page else { return Vec::new() };
    let listing = |file: &str| page.split_once(&format!("<a href=\"{file}\">"))?.1.lines().next();
    let mut files = vec![PAGE];
    for file in CHARTS {
        let is_ours =
            |svg: String| svg.contains(CHART_MARK) && (listing(file).is_none() || page.contains(&svg));
        files.extend(text_of(&folder.join(file)).is_some_and(is_ours).then_some(file));
    }
    for (file, start, end) in TABLES {
        let Some(rows) = rows_under(&folder.join(file), start, end) else { continue };
        // The items' line says "1 rows".
        let count = format!("({}", counted(rows, "row"));
        files.extend(listing(file).is_none_or(|line| line.contains(&count)).then_some(file));
    }
    files
}

/// `None` if the file is no table with such a header.
fn rows_under(path: &Path, start: &str, end: &str) -> Option<usize> {
    let mut reader = csv::Reader::from_path(Some(path).filter(|path| path.is_file())?).ok()?;
    let header = reader.headers().ok()?.iter().collect::<Vec<_>>().join(",");
    if !header.starts_with(start) || !header.ends_with(end) {
        return None;
    }
    let (mut row, mut rows) = (csv::ByteRecord::new(), 0);
    while reader.read_byte_record(&mut row).ok()? {
        rows += 1;
    }
    Some(rows)
}
