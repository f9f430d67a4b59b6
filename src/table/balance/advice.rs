//! The tables that say what to change: `tune`'s patch, and `check`'s findings.

use crate::analysis::{Finding, Lineup, Tuned, check_tunable, tune};
use crate::error::Result;
use crate::game::{Decimal, HP};
use crate::run::Progress;
use crate::table::kinds::{StatColumn, cost_kind};
use crate::table::{Columns, Kind, Listed, Value};

/// Each row is its cells, and a column's tag is its place among them.
type Plain<'a> = Listed<'a, usize, Vec<Value>>;

fn table<'a>(
    name: &'static str,
    columns: &[(&str, Kind)],
    chosen: &[String],
    work: impl Fn(&dyn Progress) -> Result<Vec<Vec<Value>>> + Sync + 'a,
) -> Result<Plain<'a>> {
    let columns = columns.iter().enumerate().map(|(place, &(name, kind))| (place, name, kind));
    let columns = Columns::new(columns).choose(chosen)?;
    Ok(Listed { name, columns, row_count: None, work: Box::new(work), cell: |row, place| row[place].cell() })
}

pub fn tune_table<'a>(
    lineup: Lineup<'a>,
    stat: &'a str,
    share: Decimal,
    chosen: &[String],
) -> Result<Plain<'a>> {
    check_tunable(&lineup, stat)?;
    let column = StatColumn::of_boss(stat, lineup.bosses);
    let columns = [
        ("kind", Kind::Text),
        ("name", Kind::Text),
        ("field", Kind::Text),
        ("value", Kind::Whole),
        ("old", if stat == HP { Kind::Whole } else { column.kind }),
        ("min_win_cost", cost_kind(&lineup.solver.game)),
    ];
    table("tune", &columns, chosen, move |progress| {
        let tuning = tune(&lineup, stat, share, progress)?;
        tuning.warnings.into_iter().for_each(|warning| lineup.solver.note(warning));
        let row = |Tuned { name, value, old, cost }| {
            let old = if stat == HP { Value::Whole(old.hp) } else { column.value(&old.stats) };
            let texts = ["boss".into(), name, stat.into()].map(Value::Text);
            texts.into_iter().chain([Value::Whole(value), old, Value::Decimal(cost)]).collect()
        };
        Ok(tuning.rows.into_iter().map(row).collect())
    })
}

/// The table of the findings that `work` gives.
pub fn check_table<'a>(
    chosen: &[String],
    work: impl Fn(&dyn Progress) -> Result<Vec<Finding>> + Sync + 'a,
) -> Result<Plain<'a>> {
    let row =
        |Finding { flaw, subject, detail }| [flaw.name().into(), subject, detail].map(Value::Text).into();
    let columns = ["kind", "subject", "detail"].map(|name| (name, Kind::Text));
    table("check", &columns, chosen, move |progress| Ok(work(progress)?.into_iter().map(row).collect()))
}
