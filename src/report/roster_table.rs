//! `roster.csv` for costly bosses: the cheapest wins that the page already holds, since a sweep would solve them again.

use super::Subject;
use super::data::HpRun;
use crate::analysis::{Answer, Lineup};
use crate::error::Result;
use crate::game::{Decimal, LEVEL};
use crate::search::Catalog;
use crate::table::{Cell, Columns, Kind, Listed, Table};
use itertools::Itertools;

const AMOUNT: Kind = Kind::Amount { places: 6, most_units: i64::MAX };

#[derive(Clone, Copy)]
enum Field {
    Boss,
    Level,
    Hp,
    Budget,
    Cost,
    Floor,
    Chance,
    Loadout,
}

#[derive(Clone)]
struct Row {
    boss: String,
    level: i64,
    hp: i64,
    answer: Answer,
    loadout: String,
}

fn cell(row: &Row, field: Field) -> Cell<'_> {
    let amount = |amount: Option<Decimal>| amount.map_or(Cell::Empty, Cell::Amount);
    match field {
        Field::Boss => Cell::Text(&row.boss),
        Field::Level => Cell::Whole(row.level),
        Field::Hp => Cell::Whole(row.hp),
        Field::Budget => amount(row.answer.budget),
        Field::Cost => amount(row.answer.win_cost),
        Field::Floor => amount(row.answer.win_floor),
        Field::Chance => amount(row.answer.win_chance),
        Field::Loadout => Cell::text_or_empty(&row.loadout),
    }
}

/// `answers` has one for each line of the judged roster. The columns are named as the sweep's are.
pub fn roster_table(subject: &Subject, answers: &[&HpRun]) -> Result<impl Table> {
    let (game, lineup) = (&subject.solver.game, Lineup::new(&subject.solver, subject.judged())?);
    let catalog = Catalog::new(game);
    let row = |(index, run): (u64, &&HpRun)| {
        let line = lineup.line(index);
        Row {
            boss: line.name.into(),
            level: line.setting.matchup.player.get(LEVEL).as_whole(),
            hp: line.hp.first(),
            answer: run.answer,
            loadout: run.win.as_ref().map(|win| catalog.name(win)).unwrap_or_default(),
        }
    };
    let rows = (0..).zip(answers).map(row).collect_vec();
    let columns = [
        Some((Field::Boss, "boss", Kind::Text)),
        (!game.levels.is_empty()).then_some((Field::Level, LEVEL, Kind::Whole)),
        Some((Field::Hp, "boss_hp", Kind::Whole)),
        game.rules.budget.as_ref().map(|_| (Field::Budget, "budget", AMOUNT)),
        Some((Field::Cost, "min_win_cost", AMOUNT)),
        subject.is_bounded().then_some((Field::Floor, "min_win_floor", AMOUNT)),
        subject.has_chance().then_some((Field::Chance, "min_win_chance", AMOUNT)),
        Some((Field::Loadout, "min_win_loadout", Kind::Text)),
    ];
    let (columns, row_count) = (Columns::new(columns.into_iter().flatten()), Some(rows.len() as u128));
    Ok(Listed { name: "bosses", columns, row_count, work: Box::new(move |_| Ok(rows.clone())), cell })
}
