//! The report: standard tables, findings in plain words, charts, and a page to explore them.

mod charts;
mod embed;
mod findings;
mod first_release;
mod ownership;
mod page;
mod plans;
mod plot;
mod survey;

use crate::balance::{ItemRow, item_rows, item_table};
use crate::duel::Solver;
use crate::error::{Error, Result};
use crate::game::{Bosses, Grid, Range, RosterRow, binomial};
use crate::potion::Inventories;
use crate::query::Query;
use crate::run::Progress;
use crate::table::{Format, write_table};
use crate::words::{counted, printable};
use itertools::Itertools;
use ownership::Folder;
use std::path::{Path, PathBuf};
use survey::Survey;

const USUAL_MAX: u32 = 10;
/// A table that nobody asked for by its size stays small enough for a spreadsheet.
const MOST_UNASKED_ROWS: u128 = 1_000_000;
/// About 2 GB. A larger sweep of bosses is a job for `sweep bosses`.
const MOST_BOSS_ROWS: u128 = 20_000_000;
const ITEMS: &str = "items.csv";
const PAGE: &str = "index.html";
/// The files that only some games get.
const OCCASIONAL: [&str; 4] = ["bosses.csv", "loadouts.csv", "roster.csv", "roster-costs.svg"];

pub struct Report<'a> {
    solver: &'a Solver,
    ranges: Bosses,
    roster: Option<Bosses>,
    /// What the charts and the explorer aim to cover.
    explored: Grid,
    max: u32,
}

struct Planned<'a> {
    file: &'static str,
    about: &'static str,
    query: Query<'a>,
    most_rows: u128,
    command: &'static str,
}

/// A table's line in the summary and on the page.
pub struct Listing {
    file: &'static str,
    about: String,
    is_written: bool,
}

/// Everything that the charts and the page are made from.
pub struct Contents<'a> {
    solver: &'a Solver,
    survey: Survey,
    roster: Option<survey::RosterAnswers<'a>>,
    items: Vec<ItemRow<'a>>,
    winnable: u64,
    plans: plans::Plans,
}

impl<'a> Report<'a> {
    pub fn new(
        solver: &'a Solver,
        grid: Option<Grid>,
        roster: Option<Vec<RosterRow>>,
        player_hp: Option<Range>,
        max: Option<u32>,
    ) -> Self {
        let explored =
            grid.clone().or_else(|| roster.as_deref().map(survey::grid_spanning)).unwrap_or_default();
        let max = max
            .unwrap_or_else(|| largest_max(solver.game.potions.colors.len(), USUAL_MAX, MOST_UNASKED_ROWS));
        let roster = roster.map(|rows| Bosses { player_hp: player_hp.clone(), ..Bosses::of_roster(rows) });
        Self {
            solver,
            ranges: Bosses { player_hp, ..Bosses::of_grid(grid.unwrap_or_default()) },
            roster,
            explored,
            max,
        }
    }

    fn tables(&self) -> Vec<Planned<'_>> {
        let (solver, game, inventories) =
            (self.solver, &self.solver.game, Inventories::up_to(self.max).sorted());
        let table =
            |file, about, query, most_rows, command| Planned { file, about, query, most_rows, command };
        let mut tables = vec![
            table(
                "bosses.csv",
                "every boss in the ranges",
                Query::bosses(solver, &self.ranges),
                MOST_BOSS_ROWS,
                "sweep bosses",
            ),
            table(
                "boss_steps.csv",
                "the same, a row for each run of hp",
                Query::compact_bosses(solver, &self.ranges),
                u128::MAX,
                "",
            ),
            table(
                "potions.csv",
                "the best plan for each shape of inventory",
                Query::potions(&game.potions, inventories),
                u128::MAX,
                "",
            ),
            table(
                "loadouts.csv",
                "every legal purchase",
                Query::loadouts(game),
                MOST_UNASKED_ROWS,
                "loadouts",
            ),
        ];
        tables.extend(self.roster.iter().map(|roster| {
            table("roster.csv", "every boss on the roster", Query::bosses(solver, roster), u128::MAX, "")
        }));
        tables
    }

    /// A line for each table, for a dry run.
    pub fn row_counts(&self, progress: &dyn Progress) -> Result<String> {
        let tables = self
            .tables()
            .into_iter()
            .map(|table| Ok(format!("{} {}\n", table.file, table.query.count_rows_with(progress)?)));
        tables.chain([Ok(format!("{ITEMS} {}\n", self.solver.game.shop.items().count()))]).collect()
    }

    /// Returns a summary of what it found and where.
    pub fn write(
        &self,
        folder: &Path,
        inputs: &[PathBuf],
        force: bool,
        progress: &dyn Progress,
    ) -> Result<String> {
        let judged = self.roster.as_ref().unwrap_or(&self.ranges);
        let (items, winnable) = item_rows(self.solver, judged, progress)?;
        let contents = Contents {
            solver: self.solver,
            survey: Survey::new(self.solver, &self.explored, progress)?,
            roster: self
                .roster
                .as_ref()
                .map(|roster| survey::RosterAnswers::new(self.solver, roster, progress))
                .transpose()?,
            plans: plans::Plans::new(&self.solver.game.potions, self.max)?,
            items,
            winnable,
        };
        let (findings, charts) = (findings::of(&contents, judged, progress)?, charts::all(&contents));

        let mut tables = Vec::new();
        for table in self.tables() {
            tables.push((table.query.count_rows_with(progress)?, table));
        }
        let fitting =
            tables.iter().filter(|(rows, table)| *rows <= table.most_rows).map(|(_, table)| table.file);
        let files = fitting.chain([ITEMS, PAGE]).chain(charts.iter().map(|chart| chart.file)).collect_vec();
        let (mut outputs, mut listings) = (Folder::claim(folder, &files, inputs, force)?, Vec::new());
        for (rows, Planned { file, about, query, most_rows, command }) in tables {
            let (is_written, rows) = (rows <= most_rows, counted(rows, "row"));
            if is_written {
                outputs.create(file, |out| query.write_styled(Format::Csv.into(), out, progress))?;
            }
            let about = if is_written {
                format!("{about} ({rows})")
            } else {
                format!("left out at {rows}; `lootsweep {command}` writes it")
            };
            listings.push(Listing { file, about, is_written });
        }
        let items = item_table(self.solver, &[], |_| Ok(contents.items.clone()))?;
        outputs.create(ITEMS, |out| write_table(&items, Format::Csv.into(), out, progress))?;
        listings.push(Listing {
            file: ITEMS,
            about: format!("what each item is worth ({})", counted(contents.items.len(), "row")),
            is_written: true,
        });
        let page = page::render(&contents, &findings, &charts, &listings);
        for (file, text) in charts.iter().map(|chart| (chart.file, &chart.svg)).chain([(PAGE, &page)]) {
            outputs.create(file, |out| out.write_all(text.as_bytes()).map_err(Error::writing))?;
        }

        let is_stale = |file: &&str| folder.join(file).exists() && !files.contains(file);
        let stale = OCCASIONAL.into_iter().filter(is_stale).collect_vec();
        outputs.commit()?;
        Ok(summary(folder, &findings, &listings, charts.len(), &stale))
    }
}

/// The largest count of each colour, up to `max`, that gives no more than `most` shapes.
fn largest_max(colors: usize, max: u32, most: u128) -> u32 {
    let fits = |max: &u32| {
        binomial(u128::from(*max) + colors as u128, colors as u128).is_some_and(|shapes| shapes <= most)
    };
    (0..=max).take_while(fits).last().unwrap_or(0)
}

fn summary(
    folder: &Path,
    findings: &[String],
    listings: &[Listing],
    charts: usize,
    stale: &[&str],
) -> String {
    let mut lines = findings.iter().map(|finding| printable(finding).into_owned()).collect_vec();
    lines.push(format!("\nIn {}:", folder.display()));
    let charts = format!("{charts} charts");
    let files = [(PAGE, "open this first: findings, charts and two explorers")].into_iter();
    let files = files
        .chain(listings.iter().map(|listing| (listing.file, listing.about.as_str())))
        .chain([("*.svg", charts.as_str())]);
    lines.extend(files.map(|(file, about)| format!("  {file:16}{about}")));
    if !stale.is_empty() {
        lines.push(format!("Already there, and not from this run: {}", stale.join(", ")));
    }
    lines.join("\n") + "\n"
}
