//! What the short tables share: each column is a name, a kind and a way to fill it, and `basis` comes last.

use crate::combat::Basis;
use crate::error::Result;
use crate::game::Decimal;
use crate::run::Progress;
use crate::table::basis::BasisColumn;
use crate::table::{Columns, Kind, Listed, Value};

/// Each row is its cells, and a column's tag is its place among them.
pub type Plain<'a> = Listed<'a, usize, Vec<Value>>;

pub struct Field<R> {
    pub name: &'static str,
    pub kind: Kind,
    pub fill: fn(&R) -> Value,
}

pub fn field<R>(name: &'static str, kind: Kind, fill: fn(&R) -> Value) -> Field<R> {
    Field { name, kind, fill }
}

pub struct Layout<R> {
    pub name: &'static str,
    pub usual: Vec<Field<R>>,
    pub extra: Vec<Field<R>>,
    /// `None` for a row that is about no fight.
    pub basis: fn(&R) -> Option<Basis>,
}

pub fn text(text: impl Into<String>) -> Value {
    Value::Text(text.into())
}

pub fn decimal(number: Option<Decimal>) -> Value {
    number.map_or(Value::Empty, Value::Decimal)
}

impl<R> Layout<R> {
    /// The table of the rows that `work` gives.
    pub fn table<'a>(
        self,
        column: BasisColumn<'a>,
        chosen: &[String],
        work: impl Fn(&dyn Progress) -> Result<Vec<R>> + Sync + 'a,
    ) -> Result<Plain<'a>>
    where
        R: 'a,
    {
        let Self { name, usual, extra, basis } = self;
        let (usual_count, fields) = (usual.len(), usual.into_iter().chain(extra).collect::<Vec<_>>());
        let mut columns: Vec<_> =
            fields.iter().enumerate().map(|(place, field)| (place, field.name, field.kind)).collect();
        columns.insert(usual_count, (fields.len(), "basis", Kind::Text));
        let extra = columns.split_off(usual_count + usize::from(column.is_usual));
        let columns = Columns::new(columns).with_extra(extra).choose(chosen)?;

        let work = move |progress: &dyn Progress| {
            let rows = work(progress)?;
            rows.iter().filter_map(basis).for_each(|basis| column.heed(basis));
            let cells = |row: &R| {
                let basis = basis(row).map_or(Value::Empty, |basis| text(basis.name()));
                fields.iter().map(|field| (field.fill)(row)).chain([basis]).collect()
            };
            Ok(rows.iter().map(cells).collect())
        };
        Ok(Listed {
            name,
            columns,
            row_count: None,
            work: Box::new(work),
            cell: |row, place| row[place].cell(),
        })
    }
}
