//! A report's files: which tables it has, and writing them beside the charts and the page.

use super::charts::{self, Width};
use super::data::{Contents, Findings, HpRun, Subject, Usage};
use super::folder::Folder;
use super::page::{Listing, written_page};
use crate::analysis::Lineup;
use crate::error::{Error, ErrorKind, Result};
use crate::game::Bosses;
use crate::limits;
use crate::potion::Inventories;
use crate::query::Query;
use crate::run::{Progress, Shard};
use crate::search::Catalog;
use crate::table::{Format, answered_bosses, campaign_table, items_table, moves_table, write_table};
use crate::words::{counted, printable};
use itertools::Itertools;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const ITEMS: &str = "items.csv";
const ROSTER: &str = "roster.csv";
const MOVES: &str = "moves.csv";
const CAMPAIGN: &str = "campaign.csv";
const PAGE: &str = "index.html";
/// The files that only some games get.
const OCCASIONAL: [&str; 17] = [
    "bosses.csv",
    "boss_steps.csv",
    "loadouts.csv",
    ITEMS,
    MOVES,
    CAMPAIGN,
    "potions.csv",
    ROSTER,
    "roster-costs.svg",
    "roster-by-level.svg",
    "roster-by-hp.svg",
    "heat-map.svg",
    "staircases.svg",
    "item-usage.svg",
    "roster-chances.svg",
    "playthrough.svg",
    "potions.svg",
];
/// Finding the legal loadouts among more than this takes too long for a table that nobody asked for.
const MOST_LOADOUTS_TO_SIFT: u128 = 100_000_000;

struct Planned<'a> {
    file: &'static str,
    about: String,
    query: Query<'a>,
    left_out: Option<LeftOut>,
}

struct LeftOut {
    rows: u128,
    /// What goes before the rows, where they are not known exactly.
    bound: &'static str,
    command: &'static str,
}

/// `roster` is the subject's, with or without its levels found.
fn tables<'a>(subject: &'a Subject, roster: &'a Bosses, progress: &dyn Progress) -> Result<Vec<Planned<'a>>> {
    let (solver, game) = (&*subject.solver, &subject.solver.game);
    let table = |file, about: &str, query| Planned { file, about: about.into(), query, left_out: None };
    let past = |most, query: &Query, command| -> Result<_> {
        let rows = query.count_rows_with(progress)?;
        Ok((rows > most).then_some(LeftOut { rows, bound: "", command }))
    };
    let mut tables = Vec::new();
    if subject.are_ranges_swept {
        let mut bosses =
            table("bosses.csv", "every boss in the ranges", Query::bosses(solver, &subject.ranges));
        bosses.left_out = past(limits::REPORT_BOSS_ROWS, &bosses.query, "sweep bosses")?;
        tables.push(bosses);
    }
    // It would search every boss of the ranges again.
    if subject.are_ranges_swept && !subject.is_costly() {
        let steps = Query::compact_bosses(solver, &subject.ranges);
        tables.push(table("boss_steps.csv", "the same, a row for each run of hp", steps));
    }
    let mut loadouts = table("loadouts.csv", "every legal purchase", Query::loadouts(game));
    let is_sifted = game.has_limits() || game.has_party();
    loadouts.left_out = if is_sifted && solver.loadouts > MOST_LOADOUTS_TO_SIFT {
        Some(LeftOut { rows: solver.loadouts, bound: "up to ", command: "loadouts" })
    } else {
        match past(limits::REPORT_UNASKED_ROWS, &loadouts.query, "loadouts") {
            // A party's are counted only by listing them, which stops at that many.
            Err(error) if error.kind() == ErrorKind::Limit && game.has_party() => {
                Some(LeftOut { rows: limits::REPORT_UNASKED_ROWS, bound: "over ", command: "loadouts" })
            }
            left_out => left_out?,
        }
    };
    if subject.origin.has_potions {
        let plans = Query::potions(&game.potions, Inventories::up_to(subject.most_potions()).sorted());
        tables.push(table("potions.csv", "the best plan for each shape of inventory", plans));
    }
    tables.push(loadouts);
    let about = format!("every {} on the roster", subject.noun());
    tables.extend(subject.roster.as_ref().map(|_| table(ROSTER, &about, Query::bosses(solver, roster))));
    Ok(tables)
}

/// A line for each table, for a dry run.
pub fn row_counts(subject: &Subject, progress: &dyn Progress) -> Result<String> {
    let mut text = String::new();
    for Planned { file, query, left_out, .. } in tables(subject, subject.judged(), progress)? {
        let rows = left_out.map_or_else(|| query.count_rows_with(progress), |left_out| Ok(left_out.rows))?;
        text += &format!("{file} {rows}\n");
    }
    if subject.judges_items() {
        text += &format!("{ITEMS} {}\n", subject.solver.game.shop.items().count());
    }
    Ok(text)
}

/// Counts the lines of CSV that pass through, which saves working a table out twice.
struct LineCounter<W> {
    out: W,
    is_quoted: bool,
    lines: u64,
}

impl<W: Write> Write for LineCounter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        for &byte in &bytes[..written] {
            self.is_quoted ^= byte == b'"';
            self.lines += u64::from(byte == b'\n' && !self.is_quoted);
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn write_planned(table: Planned, folder: &mut Folder, progress: &dyn Progress) -> Result<Listing> {
    let Planned { file, about, query, left_out } = table;
    if let Some(LeftOut { rows, bound, command }) = left_out {
        let rows = counted(rows, "row");
        return Ok(Listing { file, about: format!("left out at {bound}{rows}"), command: Some(command) });
    }
    let mut lines = 0;
    folder.create(file, |out| {
        let mut counter = LineCounter { out, is_quoted: false, lines: 0 };
        query.write_styled(Format::Csv.into(), &mut counter, progress)?;
        lines = counter.lines;
        Ok(())
    })?;
    Ok(Listing {
        file,
        about: format!("{about} ({})", counted(lines.saturating_sub(1), "row")),
        command: None,
    })
}

/// The sweep's own columns, less those that would take the costly searches again.
fn write_answered(
    subject: &Subject,
    answers: &[&HpRun],
    folder: &mut Folder,
    progress: &dyn Progress,
) -> Result<Listing> {
    let (lineup, catalog) =
        (Lineup::new(&subject.solver, subject.met(progress)?)?, Catalog::new(&subject.solver.game));
    let row = |run: &&HpRun| {
        let loadouts = [&run.win, &run.loss, &run.best_buy];
        (run.answer, loadouts.map(|loadout| loadout.as_ref().map(|own| catalog.name(own))))
    };
    let table =
        answered_bosses(&lineup, subject.usual(lineup.bosses).asked, answers.iter().map(row).collect())?;
    folder.create(ROSTER, |out| write_table(&table, Format::Csv.into(), out, progress))?;
    let about = format!("each {}'s cheapest win ({})", subject.noun(), counted(answers.len(), "row"));
    Ok(Listing { file: ROSTER, about, command: None })
}

/// The tables whose rows the contents already hold.
fn write_held(contents: &Contents, folder: &mut Folder, progress: &dyn Progress) -> Result<Vec<Listing>> {
    let (solver, bosses, csv) = (&contents.subject.solver, contents.subject.judged(), || Format::Csv.into());
    let listing = |file, about: &str, rows| Listing {
        file,
        about: format!("{about} ({})", counted(rows, "row")),
        command: None,
    };
    let mut listings = Vec::new();
    if let Some(legs) = &contents.route {
        let table = campaign_table(solver, &[], |_| Ok(legs.clone()))?;
        folder.create(CAMPAIGN, |out| write_table(&table, csv(), out, progress))?;
        listings.push(listing(CAMPAIGN, "the playthrough, area by area", legs.len()));
    }
    if let Some(moves) = &contents.moves {
        let table = moves_table(solver, bosses, &[], |_| Ok(moves.clone()))?;
        folder.create(MOVES, |out| write_table(&table, csv(), out, progress))?;
        listings.push(listing(MOVES, "what each move is worth", moves.len()));
    }
    if let Usage::Judged(items) = &contents.items {
        let table = items_table(solver, (bosses, Shard::WHOLE), &[], |_| Ok(items.clone()))?;
        folder.create(ITEMS, |out| write_table(&table, csv(), out, progress))?;
        listings.push(listing(ITEMS, "what each item is worth", items.rows.len()));
    } else {
        listings.push(Listing {
            file: ITEMS,
            about: "left out, as it takes many more fights".into(),
            command: Some("items"),
        });
    }
    Ok(listings)
}

/// Returns a summary of what it found and where.
pub fn write(
    subject: &Subject,
    path: &Path,
    inputs: &[PathBuf],
    force: bool,
    progress: &dyn Progress,
) -> Result<String> {
    let (contents, tables) =
        (Contents::written(subject, progress)?, tables(subject, subject.met(progress)?, progress)?);
    let charts = charts::all(&contents, Width::Full);
    let fitting = tables.iter().filter(|table| table.left_out.is_none()).map(|table| table.file);
    let held =
        [(CAMPAIGN, subject.has_route()), (MOVES, subject.weighs_moves()), (ITEMS, subject.judges_items())];
    let files =
        fitting.chain(held.into_iter().filter_map(|(file, is_held)| is_held.then_some(file))).chain([PAGE]);
    let files = files.chain(charts.iter().map(|chart| chart.file.as_str())).collect_vec();
    let (mut folder, mut listings) = (Folder::claim(path, &files, inputs, force)?, Vec::new());
    for table in tables {
        listings.push(
            match contents.judged_roster().filter(|_| table.file == ROSTER && subject.is_costly()) {
                Some(answers) => write_answered(subject, &answers, &mut folder, progress)?,
                None => write_planned(table, &mut folder, progress)?,
            },
        );
    }
    listings.extend(write_held(&contents, &mut folder, progress)?);
    let page = written_page(&contents, &listings, progress)?;
    for (file, text) in charts.iter().map(|chart| (&*chart.file, &chart.svg)).chain([(PAGE, &page)]) {
        folder.create(file, |out| out.write_all(text.as_bytes()).map_err(Error::writing))?;
    }
    let is_stale = |file: &&str| path.join(file).exists() && !files.contains(file);
    let stale = OCCASIONAL.into_iter().filter(is_stale).collect_vec();
    folder.commit()?;
    Ok(summary(path, &contents.findings, &listings, charts.len(), &stale))
}

fn summary(
    folder: &Path,
    Findings { actions, facts }: &Findings,
    listings: &[Listing],
    charts: usize,
    stale: &[&str],
) -> String {
    let mut lines = actions.iter().chain(facts).map(|finding| printable(finding).into_owned()).collect_vec();
    lines.push(format!("\nIn {}:", folder.display()));
    let charts = counted(charts, "chart");
    let about = |Listing { about, command, .. }: &Listing| match command {
        Some(command) => format!("{about}; `lootsweep {command}` writes it"),
        None => about.clone(),
    };
    let files = [(PAGE, "open this first: findings, charts and what-ifs".into())].into_iter();
    let files =
        files.chain(listings.iter().map(|listing| (listing.file, about(listing)))).chain([("*.svg", charts)]);
    lines.extend(files.map(|(file, about)| format!("  {file:16}{about}")));
    if !stale.is_empty() {
        lines.push(format!("Already there, and not from this run: {}", stale.join(", ")));
    }
    lines.join("\n") + "\n"
}
