//! An xlsx file's parts, found by its own relationships and put where calamine expects them.
//!
//! A part may have any name, in any letter case, and a link to it may climb with `..`. calamine follows
//! only some links, and takes shared texts and styles from their usual names or else goes without.

use super::unpacked::{binary, damaged};
use super::xml::{Archive, attribute, each_tag};
use crate::error::Result;
use quick_xml::escape::escape;
use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

pub const WORKBOOK: &str = "xl/workbook.xml";
pub const STYLES: &str = "xl/styles.xml";
pub const LINKS: &str = "xl/_rels/workbook.xml.rels";

struct Link {
    id: String,
    kind: String,
    /// From the top of the package.
    target: String,
}

/// One spelling for a part, given as seen from `folder`.
fn resolve(folder: &str, target: &str) -> String {
    let target = target.replace('\\', "/").replace("%20", " ").to_lowercase();
    let mut steps = Vec::new();
    let base = if target.starts_with('/') { "" } else { folder };
    for step in base.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    steps.join("/")
}

struct Parts<'a> {
    archive: Archive<'a>,
    /// Each part's name in the archive, by its one spelling.
    names: HashMap<String, String>,
}

impl Parts<'_> {
    /// The package's own if `part` is empty.
    fn links_of(&mut self, part: &str) -> Vec<Link> {
        let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
        let mut links = Vec::new();
        let Some(name) = self.names.get(&resolve(folder, &format!("_rels/{file}.rels"))) else {
            return links;
        };
        each_tag(&mut self.archive, name, |_, tag| {
            if let [Some(id), Some(kind), Some(target)] =
                ["Id", "Type", "Target"].map(|key| attribute(tag, key))
            {
                links.push(Link { id, kind, target: resolve(folder, &target) });
            }
        });
        links
    }
}

fn target_of(links: &[Link], kind: &str) -> Option<String> {
    links.iter().find(|link| link.kind.rsplit('/').next() == Some(kind)).map(|link| link.target.clone())
}

fn links_text<'a>(links: impl Iterator<Item = [&'a str; 3]>) -> String {
    let tags = links.map(|link| {
        let [id, kind, target] = link.map(escape);
        format!(r#"<Relationship Id="{id}" Type="{kind}" Target="{target}"/>"#)
    });
    format!("<Relationships>{}</Relationships>", tags.collect::<String>())
}

/// The same workbook with every part under its usual name. Parts are copied without unpacking them.
pub fn with_usual_names(book: &[u8]) -> Result<Vec<u8>> {
    let archive = Archive::new(Cursor::new(book)).map_err(damaged)?;
    let names = archive.file_names().flatten().map(|name| (resolve("", &name), name.to_string())).collect();
    let mut parts = Parts { archive, names };
    let workbook = target_of(&parts.links_of(""), "officeDocument").unwrap_or_else(|| WORKBOOK.into());
    if workbook.ends_with(".bin") {
        return Err(binary());
    }
    if !parts.names.contains_key(&workbook) {
        return Err(damaged("it has no workbook part"));
    }
    let mut links = parts.links_of(&workbook);
    let beside =
        |kind: &str| target_of(&links, kind).unwrap_or_else(|| resolve(&workbook, &format!("../{kind}.xml")));
    let mut copies = vec![
        (beside("sharedStrings"), "xl/sharedStrings.xml".to_string()),
        (beside("styles"), STYLES.into()),
        (workbook, WORKBOOK.into()),
    ];
    links.retain(|link| link.kind.ends_with("sheet"));
    let mut sheets = HashSet::new();
    for link in &mut links {
        let usual = format!("sheets/{}", link.target);
        if sheets.insert(usual.clone()) {
            copies.push((link.target.clone(), format!("xl/{usual}")));
        }
        link.target = usual;
    }

    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (part, usual) in copies {
        let Some(index) = parts.names.get(&part).and_then(|name| parts.archive.index_for_name(name)) else {
            continue;
        };
        copy.raw_copy_file_rename(parts.archive.by_index_raw(index).map_err(damaged)?, usual)
            .map_err(damaged)?;
    }
    let to_workbook = links_text([["book", "/relationships/officeDocument", WORKBOOK]].into_iter());
    let to_sheets = links_text(links.iter().map(|link| [&*link.id, &link.kind, &link.target]));
    for (name, text) in [("_rels/.rels", to_workbook), (LINKS, to_sheets)] {
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        copy.start_file(name, stored).map_err(damaged)?;
        copy.write_all(text.as_bytes()).map_err(damaged)?;
    }
    Ok(copy.finish().map_err(damaged)?.into_inner())
}
