//! The boss sweep's table from answers that are already in hand.

use super::columns::{Field, asked, columns};
use super::keys::Keys;
use crate::analysis::{Answer, Asked, Lineup};
use crate::error::Result;
use crate::run::Progress;
use crate::table::{Cell, Columns, Listed, Value};
use itertools::Itertools;

/// One boss's answer, with the names of its cheapest win, its dearest loss and its best buy.
pub type Answered = (Answer, [Option<String>; 3]);

/// A row for each line of a roster, in those of the sweep's default columns that `wanted` fills.
pub fn answered_bosses<'a>(
    lineup: &'a Lineup<'a>,
    wanted: Asked,
    answers: Vec<Answered>,
) -> Result<Listed<'a, usize, Vec<Value>>> {
    let keys = Keys::new(lineup);
    let usual = columns(lineup, &keys, false).choose(&[])?;
    let kept =
        usual.fields.into_iter().zip(usual.columns).filter(|(field, _)| asked(wanted, &[*field]) == wanted);
    let (fields, columns): (Vec<_>, Vec<_>) = kept.unzip();
    let columns = Columns::new((0..).zip(columns).map(|(place, own)| (place, own.name, own.kind)));
    let row = move |(index, (answer, names)): (u64, &Answered)| {
        let line = lineup.line(index);
        let value = |field: &Field| match *field {
            Field::Key(key) => Value::of(key.cell(&keys.value(key, &line), &line)),
            Field::Hp => Value::Whole(line.hp.first()),
            Field::Loadout(place) => names[place].clone().map_or(Value::Empty, Value::Text),
            Field::Quantity(quantity) => Value::of(quantity.cell(answer)),
            Field::LeftOut => Value::of(Cell::text_or_empty(line.left_out)),
            Field::HpFrom | Field::HpTo | Field::Spent(_) => Value::Empty,
        };
        fields.iter().map(value).collect_vec()
    };
    let row_count = Some(answers.len() as u128);
    let work = Box::new(move |_: &dyn Progress| Ok((0..).zip(&answers).map(&row).collect()));
    Ok(Listed { name: "bosses", columns, row_count, work, cell: |row, place| row[place].cell() })
}
