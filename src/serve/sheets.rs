//! The sheets that the page edits whole, and writing any sheet for it to download.

use crate::error::{Result, error};
use crate::game::{Area, Decimal, Game, Route, Stat, Tactic};
use crate::input::parse_whole;
use crate::run::Silent;
use crate::table::{Cell, Columns, Format, Kind, Listed, write_table};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Sheet {
    Tactics,
    Route,
}

type Row = [String; 5];

fn parse(json: &str) -> Result<Vec<Row>> {
    serde_json::from_str(json).map_err(|cause| error!("the rows cannot be read: {cause}; reset them"))
}

fn each_row<T>(rows: &[Row], read: impl Fn(&Row, &str) -> Result<T>) -> Result<Vec<T>> {
    let places = (1..).map(|number| format!("row {number}"));
    rows.iter()
        .zip(places)
        .map(|(row, place)| read(row, &place).map_err(|error| error.at(&place)))
        .try_collect()
}

fn tactic([member, name, target, when, prefer]: &Row, place: &str) -> Result<Tactic> {
    let tactic =
        Tactic::new(name).for_member(member).with_target(target).with_when(when)?.with_prefer(prefer)?;
    Ok(Tactic { place: place.into(), ..tactic })
}

fn area([name, wild, fights, gold, boss]: &Row, _: &str) -> Result<Area> {
    let [fights, gold] = [fights, gold].map(|cell| if cell.trim().is_empty() { "0" } else { cell.trim() });
    let fights = parse_whole(fights)?
        .try_into()
        .map_err(|_| error!("{fights} is no count of fights; write 0 or more"))?;
    Ok(Area::new(name)
        .with_wild(wild)
        .with_fights(fights)
        .with_gold(gold.parse::<Decimal>()?)
        .with_boss(boss))
}

impl Sheet {
    pub fn named(key: &str) -> Option<Self> {
        match key {
            "tactics" => Some(Self::Tactics),
            "route" => Some(Self::Route),
            _ => None,
        }
    }

    /// The game with these rows, as JSON, in place of its own.
    pub fn apply(self, game: Game, rows: &str) -> Result<Game> {
        let rows = parse(rows)?;
        match self {
            Self::Tactics => game.with_tactics(each_row(&rows, tactic)?),
            Self::Route => {
                let route = Route::new(each_row(&rows, area)?)?;
                let route =
                    game.route.clone().map_or(route.clone(), |saved| Route { areas: route.areas, ..saved });
                Ok(game.with_route(route))
            }
        }
    }

    /// As its flag takes it.
    pub fn file(self, rows: &str) -> Result<String> {
        let header = match self {
            Self::Tactics => &["member", "move", "target", "when", "prefer"],
            Self::Route => &["area", "wild", "fights", "gold", "boss"],
        };
        csv(header, parse(rows)?.into_iter().map(Vec::from).collect())
    }
}

/// Written as any table is, so that no name becomes a spreadsheet's formula.
pub fn csv(header: &[&'static str], rows: Vec<Vec<String>>) -> Result<String> {
    let table = Listed {
        name: "what-if",
        columns: Columns::new(header.iter().enumerate().map(|(place, &name)| (place, name, Kind::Text))),
        row_count: Some(rows.len() as u128),
        work: Box::new(|_| Ok(rows.clone())),
        cell: |row, place: usize| match row[place].parse::<Stat>() {
            Ok(value) if value.number().to_string() == row[place] => Cell::Amount(value.number()),
            _ => Cell::text_or_empty(&row[place]),
        },
    };
    let mut csv = Vec::new();
    write_table(&table, Format::Csv.into(), &mut csv, &Silent)?;
    Ok(String::from_utf8_lossy(&csv).into())
}
