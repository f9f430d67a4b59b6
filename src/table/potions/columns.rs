//! The columns of the potion tables, and the one-row table of a single plan.

use crate::analysis::Measure;
use crate::error::Result;
use crate::game::Potions;
use crate::potion::{Plan, Scores, potions_in};
use crate::table::{Cell, Columns, Kind, Listed};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Number(Measure),
    Plan,
}

pub fn columns(potions: &Potions, scores: &Scores) -> Columns<Field> {
    let (total, amount) =
        (potions.total_name(), Kind::Amount { places: scores.places, most_units: scores.highest_total });
    let colors = potions
        .colors
        .iter()
        .enumerate()
        .map(|(color, name)| (Measure::Count(color), name.clone(), Kind::Whole));
    let totals = [
        (Measure::Potions, "potions".into(), Kind::Whole),
        (Measure::Total, total.into(), amount),
        (Measure::Greedy, format!("greedy_{total}"), amount),
    ];
    let attacks = (1..=potions.table.len())
        .map(|size| (Measure::AttacksOf(size), format!("attacks_of_{size}"), Kind::Whole));
    let numbers =
        colors.chain(totals).chain(attacks).map(|(measure, name, kind)| (Field::Number(measure), name, kind));
    Columns::new(numbers.chain([(Field::Plan, "plan".into(), Kind::Text)]))
}

pub struct PlanRow {
    counts: Vec<u32>,
    plan: Plan,
    text: String,
}

fn cell(row: &PlanRow, field: Field) -> Cell<'_> {
    let attacks_of = |size| row.plan.attacks().iter().filter(move |attack| attack.colors().len() == size);
    let Field::Number(measure) = field else { return Cell::text_or_empty(&row.text) };
    match measure {
        Measure::Count(color) => Cell::Whole(row.counts.get(color).map_or(0, |&count| count.into())),
        Measure::Potions => Cell::Whole(potions_in(&row.counts) as i64),
        Measure::Total => Cell::Amount(row.plan.total()),
        Measure::Greedy => Cell::Amount(row.plan.greedy_total()),
        Measure::AttacksOf(size) => {
            Cell::Whole(attacks_of(size).map(|attack| i64::from(attack.times())).sum())
        }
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
        columns: columns(potions, &Scores::new(potions, potions_in(counts))?).choose(chosen)?,
        row_count: Some(1),
        work: Box::new(move |_| {
            Ok(vec![PlanRow { counts: counts.into(), plan: plan.clone(), text: text.clone() }])
        }),
        cell,
    })
}
