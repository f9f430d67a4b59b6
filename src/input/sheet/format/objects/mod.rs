//! JSON, JSON Lines, YAML, TOML and XML, in which each object is a row.

mod flatten;
mod json;
mod node;
mod shapes;
mod toml;
mod tree;
#[cfg(feature = "workbooks")]
mod xml;
mod yaml;

pub use yaml::looks_like_yaml;

use crate::error::{Error, Result, bail};
use crate::input::sheet::cells::Sheet;
use crate::input::sheet::field::Field;
use crate::input::sheet::header::Wanted;
use crate::input::text::entry::Layout;
use crate::input::text::notes::Notes;
use crate::input::text::source::Source;
use crate::words::{listed, position_of, quoted, suggestion};
use itertools::Itertools;
use node::{Node, Shape};
use shapes::Search;

pub enum Syntax {
    Json,
    /// JSON Lines that stand for the rows of a data frame.
    Frame,
    Yaml,
    Toml,
    Xml,
}

impl Syntax {
    /// By a file's name, or by a start that leaves no doubt.
    pub fn of(source: &Source, text: &str) -> Option<Self> {
        let (name, bare) = (source.name.to_lowercase(), text.trim());
        let is_tags =
            bare.starts_with('<') && bare.ends_with('>') && !bare.contains("\n|") && !name.ends_with(".md");
        match () {
            () if name.ends_with(".yaml") || name.ends_with(".yml") => Some(Self::Yaml),
            () if json::is_json(&name, text) => Some(if source.is_frame { Self::Frame } else { Self::Json }),
            () if name.ends_with(".xml") || is_tags => Some(Self::Xml),
            () if !name.ends_with(".md") && toml::is_toml(&name, text) => Some(Self::Toml),
            () => None,
        }
    }
}

/// `part` picks a key of the outer object.
pub fn read(
    syntax: Syntax,
    name: &str,
    text: &str,
    part: Option<&str>,
    wanted: &Wanted,
    notes: &mut Notes,
) -> Result<Sheet> {
    let layout = match syntax {
        Syntax::Frame => Layout::Frame,
        _ if text.trim().contains('\n') => Layout::Objects,
        _ => Layout::ObjectsOnOneLine,
    };
    let (sheet, at_file) = (Sheet::new(name.into(), layout), |error: Error| error.at(name));
    match syntax {
        Syntax::Json | Syntax::Frame => {
            let text = json::with_nonnumbers_quoted(text);
            fill(sheet, json::Json::new(&text).values().map_err(at_file)?, part, wanted, notes)
        }
        Syntax::Yaml => fill(sheet, yaml::Yaml::parse(text).map_err(at_file)?.values(), part, wanted, notes),
        Syntax::Toml => {
            fill(sheet, vec![&toml::parse(text, part.is_some()).map_err(at_file)?], part, wanted, notes)
        }
        #[cfg(feature = "workbooks")]
        Syntax::Xml => fill(sheet, vec![&xml::parse(text).map_err(at_file)?], part, wanted, notes),
        #[cfg(not(feature = "workbooks"))]
        Syntax::Xml => {
            bail!("{name} is XML, and this build reads none; turn on lootsweep's `workbooks` feature")
        }
    }
}

fn fill<N: Node>(
    sheet: Sheet,
    mut documents: Vec<N>,
    part: Option<&str>,
    wanted: &Wanted,
    notes: &mut Notes,
) -> Result<Sheet> {
    let name = &sheet.name;
    let at_file = |error: Error| error.at(name);
    documents.retain(|document| document.shape() != Shape::Null);
    if let Some(part) = part {
        let inside = documents.first().map_or(Ok(Vec::new()), |top| top.filled()).map_err(at_file)?;
        let keys = inside.iter().map(|(key, _)| key.as_str());
        match position_of(part, keys.clone()).filter(|_| documents.len() == 1) {
            Some(index) => documents = vec![inside[index].1],
            None => bail!("{name} has no outer key {} for `sheet`; {}", quoted(part), suggestion(part, keys)),
        }
    }
    let Search { rows, ignored, .. } = Search::run(&documents, wanted).map_err(at_file)?;
    let groups = rows.iter().filter_map(|found| found.group.as_ref()).dedup().collect_vec();
    if groups.len() > 1 {
        let groups = listed(groups.iter().map(|key| quoted(key)), 10);
        notes.note(format!(
            "{name}: read the lists {groups} together; a game file can choose one with `sheet`"
        ));
    }
    if !ignored.is_empty() {
        let keys = listed(ignored.iter().map(|key| quoted(key)), 10);
        notes.warn(format!(
            "{name}: ignored what stands under {keys}; a game file can choose an outer key with `sheet`"
        ));
    }
    let group = if groups.len() > 1 && wanted.optional.contains(&Field::Member) {
        Field::Member
    } else {
        Field::Slot
    };
    flatten::flatten(sheet, rows, [group, wanted.key()])
}
