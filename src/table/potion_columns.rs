//! The columns of the potion tables, and the one-row table of a single plan.

use super::{Cell, Columns, Kind, Listed};
use crate::error::Result;
use crate::game::Potions;
use crate::potion::{Plan, Scores};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Color(usize),
    Potions,
    Total,
    Greedy,
    AttacksOf(usize),
    Plan,
}

pub fn columns(potions: &Potions, scores: &Scores) -> Columns<Field> {
    let (total, amount) =
        (potions.total_name(), Kind::Amount { places: scores.places, most_units: scores.highest_total });
    let colors = potions
        .colors
        .iter()
        .enumerate()
        .map(|(color, name)| (Field::Color(color), name.clone(), Kind::Whole));
    let totals = [
        (Field::Potions, "potions".into(), Kind::Whole),
        (Field::Total, total.into(), amount),
        (Field::Greedy, format!("greedy_{total}"), amount),
    ];
    let attacks = (1..=potions.table.len())
        .map(|size| (Field::AttacksOf(size), format!("attacks_of_{size}"), Kind::Whole));
    Columns::new(colors.chain(totals).chain(attacks).chain([(Field::Plan, "plan".into(), Kind::Text)]))
}

pub struct PlanRow {
    counts: Vec<u32>,
    plan: Plan,
    text: String,
}

fn cell(row: &PlanRow, field: Field) -> Cell<'_> {
    let attacks_of = |size| row.plan.attacks().iter().filter(move |attack| attack.colors().len() == size);
    match field {
        Field::Color(color) => Cell::Whole(row.counts.get(color).map_or(0, |&count| count.into())),
        Field::Potions => Cell::Whole(row.counts.iter().sum::<u32>().into()),
        Field::Total => Cell::Amount(row.plan.total()),
        Field::Greedy => Cell::Amount(row.plan.greedy_total()),
        Field::AttacksOf(size) => Cell::Whole(attacks_of(size).map(|attack| i64::from(attack.times())).sum()),
        Field::Plan => Cell::text_or_empty(&row.text),
    }
}

pub fn plan_table<'a>(
    potions: &'a Potions,
    counts: &'a [u32],
    chosen: &[String],
) -> Result<Listed<'a, Field, PlanRow>> {
    let plan = potions.plan(counts)?;
    let text = plan
        .attacks()
        .iter()
        .map(|attack| format!("{}x {}", attack.times(), attack.colors().join("+")))
        .join(" | ");
    Ok(Listed {
        name: "plan",
        columns: columns(potions, &Scores::new(potions, counts.iter().sum::<u32>().into())?)
            .choose(chosen)?,
        row_count: Some(1),
        work: Box::new(move |_| {
            Ok(vec![PlanRow { counts: counts.into(), plan: plan.clone(), text: text.clone() }])
        }),
        cell,
    })
}
