//! The keys that point a section of a game file at a sheet.

use super::values::{self, CellTest, Texts};
use crate::error::{Result, bail};
use crate::input::sheet::column_name::ColumnName;
use crate::input::sheet::filter::Condition;
use crate::input::sheet::options::{ColumnChoice, SheetOptions};
use encoding_rs::Encoding;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub type Where = BTreeMap<String, CellTest>;
pub type Columns = BTreeMap<String, Texts>;

pub struct SheetKeys<'a> {
    pub file: &'a Option<values::SheetPath>,
    pub sheet: &'a Option<String>,
    pub encoding: &'a Option<values::Encoding>,
    pub filter: &'a Option<Where>,
    pub columns: &'a Option<Columns>,
}

/// Declares a section with a sheet's keys beside its own. serde's `flatten` would let unknown keys through.
macro_rules! with_sheet {
    ($(pub struct $name:ident { $($own:tt)* })*) => {$(
        #[derive(Debug, Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($own)*
            pub file: Option<SheetPath>,
            sheet: Option<String>,
            encoding: Option<Encoding>,
            pub r#where: Option<Where>,
            columns: Option<Columns>,
        }

        impl $name {
            pub fn sheet(&self) -> SheetKeys<'_> {
                let Self { file, sheet, encoding, r#where: filter, columns, .. } = self;
                SheetKeys { file, sheet, encoding, filter, columns }
            }
        }
    )*};
}

pub(super) use with_sheet;

/// What holds for every sheet that a game file names.
#[derive(Debug, Default)]
pub struct Home {
    pub folder: PathBuf,
    pub encoding: Option<&'static Encoding>,
}

/// A `where` as conditions. Unless they are optional, a sheet must have their columns.
pub fn conditions(filter: &Where, is_optional: bool) -> Vec<Condition> {
    let condition = |(text, test): (&String, &CellTest)| {
        Condition::new(ColumnName { text: text.clone(), is_optional }, test.0.clone())
    };
    filter.iter().map(condition).collect()
}

impl SheetKeys<'_> {
    /// A path written on Windows works elsewhere too.
    pub fn path(&self, folder: &Path) -> Option<PathBuf> {
        let file = &self.file.as_ref()?.0;
        let as_written = folder.join(file);
        Some(if as_written.exists() {
            as_written
        } else {
            folder.join(file.to_string_lossy().replace('\\', "/"))
        })
    }

    /// The sheet's path and how to read it; `None` if there is no sheet.
    pub fn resolve(&self, home: &Home) -> Result<Option<(PathBuf, SheetOptions)>> {
        let Some(path) = self.path(&home.folder) else {
            if self.sheet.is_some()
                || self.encoding.is_some()
                || self.filter.is_some()
                || self.columns.is_some()
            {
                bail!("`sheet`, `encoding`, `where` and `columns` need a sheet to apply to; add `file`");
            }
            return Ok(None);
        };
        let columns = self.columns.iter().flatten().flat_map(|(field, headers)| {
            let column = |text: &String| ColumnName { text: text.clone(), is_optional: false };
            headers.0.iter().map(move |text| ColumnChoice { field: field.clone(), column: column(text) })
        });
        let options = SheetOptions {
            encoding: self.encoding.as_ref().map(|encoding| encoding.0).or(home.encoding),
            part: self.sheet.clone(),
            columns: columns.collect(),
            filter: self.filter.as_ref().map(|filter| conditions(filter, false)).unwrap_or_default(),
            ..SheetOptions::default()
        };
        Ok(Some((path, options)))
    }
}
