//! The keys that point a slot, the roster or the levels at a sheet.

use super::{schema, values};
use crate::error::{Result, bail};
use crate::input::sheet::column_name::ColumnName;
use crate::input::sheet::filter::Condition;
use crate::input::sheet::options::{ColumnChoice, SheetOptions};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct SheetKeys<'a> {
    pub file: &'a Option<values::SheetPath>,
    pub sheet: &'a Option<String>,
    pub encoding: &'a Option<values::Encoding>,
    pub filter: &'a Option<schema::Where>,
    pub columns: &'a Option<BTreeMap<String, String>>,
}

/// A path written on Windows works elsewhere too.
pub fn resolve(folder: &Path, values::SheetPath(file): &values::SheetPath) -> PathBuf {
    let as_written = folder.join(file);
    if as_written.exists() { as_written } else { folder.join(file.to_string_lossy().replace('\\', "/")) }
}

/// A `where` as conditions. Unless they are optional, a sheet must have their columns.
pub fn conditions(filter: &schema::Where, is_optional: bool) -> Vec<Condition> {
    let condition = |(text, test): (&String, &values::CellTest)| {
        Condition::new(ColumnName { text: text.clone(), is_optional }, test.0.clone())
    };
    filter.iter().map(condition).collect()
}

impl SheetKeys<'_> {
    /// The sheet's path and how to read it; `None` if there is no sheet.
    pub fn resolve(&self, folder: &Path) -> Result<Option<(PathBuf, SheetOptions)>> {
        let Some(file) = self.file else {
            if self.sheet.is_some()
                || self.encoding.is_some()
                || self.filter.is_some()
                || self.columns.is_some()
            {
                bail!("`sheet`, `encoding`, `where` and `columns` need a sheet to apply to; add `file`");
            }
            return Ok(None);
        };
        let columns = self.columns.iter().flatten().map(|(field, text)| ColumnChoice {
            field: field.clone(),
            column: ColumnName { text: text.clone(), is_optional: false },
        });
        let options = SheetOptions {
            encoding: self.encoding.as_ref().map(|encoding| encoding.0),
            part: self.sheet.clone(),
            columns: columns.collect(),
            filter: self.filter.as_ref().map(|filter| conditions(filter, false)).unwrap_or_default(),
            ..SheetOptions::default()
        };
        Ok(Some((resolve(folder, file), options)))
    }
}
