//! XML, in which each element with attributes or children is an object, and elements of one name are a list.

use super::node::{Members, Node, number_cell};
use super::tree::Tree;
use crate::error::{Result, bail, error};
use crate::input::text::entry::Content;
use crate::input::text::lines::Lines;
use crate::limits;
use crate::words::grouped;
use indexmap::IndexMap;
use itertools::Itertools;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

/// An element that has begun.
#[derive(Default)]
struct Element {
    tag: String,
    line: u32,
    attributes: Members<String>,
    children: Members<Tree>,
    text: String,
}

/// Entities that XML itself does not define stay as they are written.
fn unescaped(text: &str) -> String {
    unescape(text).map_or_else(|_| text.into(), String::from)
}

fn plain(line: u32, text: &str) -> Tree {
    // Programs write these, so a point is a decimal one whatever follows it.
    let is_decimal = text.contains('.') && !text.starts_with('+') && text.parse::<f64>().is_ok();
    let (text, content) = if is_decimal { number_cell(text) } else { (text.into(), Content::Text) };
    Tree::Plain(line, text, content)
}

impl Element {
    fn open(tag: &BytesStart, line: u32) -> Result<Self, quick_xml::Error> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            if !["xml", "xsi:"].iter().any(|prefix| attribute.key.as_ref().starts_with(prefix)) {
                attributes
                    .push((attribute.key.local_name().as_ref().to_string(), unescaped(&attribute.value)));
            }
        }
        Ok(Self { tag: tag.local_name().as_ref().into(), line, attributes, ..Self::default() })
    }

    /// Its key in its parent, and its value.
    fn close(self, is_root: bool) -> (String, Tree) {
        let Self { tag, line, attributes, children, text } = self;
        let text = text.trim();
        let names = attributes.iter().map(|(name, _)| name.as_str()).collect_vec();
        // `<hp>9</hp>`, `<hp value="9"/>`, `<stat name="hp">9</stat>` and `<stat name="hp" value="9"/>` say the same.
        match (&names[..], children.is_empty()) {
            ([], true) => return (tag, plain(line, text)),
            (["value"], true) => return (tag, plain(line, &attributes[0].1)),
            (["name" | "key"], true) if !text.is_empty() => {
                return (attributes[0].1.clone(), plain(line, text));
            }
            (["name" | "key", "value"], true) => {
                return (attributes[0].1.clone(), plain(line, &attributes[1].1));
            }
            _ => {}
        }
        let holds_rows =
            (is_root || attributes.is_empty()) && children.iter().all(|(_, child)| child.is_object());
        let mut by_tag: IndexMap<String, Vec<Tree>> = IndexMap::new();
        children.into_iter().for_each(|(tag, child)| by_tag.entry(tag).or_default().push(child));
        let has_repeats = by_tag.values().any(|alike| alike.len() > 1);
        if let Some((only, alike)) = by_tag.first().filter(|_| is_root || attributes.is_empty())
            && (alike.len() > 1 || is_plural_of(&tag, only) || (is_root && holds_rows && has_name(&alike[0])))
            && by_tag.len() == 1
        {
            return (tag, Tree::List(line, by_tag.into_values().flatten().collect()));
        }
        let children =
            by_tag.into_iter().map(|(tag, mut alike)| match alike.len() > 1 || (holds_rows && has_repeats) {
                true => (tag, Tree::List(line, alike)),
                false => (tag, alike.remove(0)),
            });
        // As in `<foe count="2">Bat</foe>`.
        let own_text = (!text.is_empty()).then(|| ("text".into(), plain(line, text)));
        let attributes = attributes.into_iter().map(|(name, value)| (name, plain(line, &value)));
        let members = attributes.chain(children).chain(own_text).collect();
        (tag, Tree::Object(line, members))
    }
}

/// As `Enemies` or `ArrayOfEnemy` is of `Enemy`.
fn is_plural_of(list: &str, element: &str) -> bool {
    let (list, element) = (list.to_lowercase(), element.to_lowercase());
    list != element && list.contains(element.trim_end_matches('y'))
}

fn has_name(element: &Tree) -> bool {
    matches!(element, Tree::Object(_, members) if members.iter().any(|(key, _)| key.eq_ignore_ascii_case("name")))
}

pub fn parse(text: &str) -> Result<Tree> {
    if text.contains("urn:schemas-microsoft-com:office:spreadsheet") {
        bail!("is a workbook in Excel's old XML; save it as xlsx or CSV");
    }
    let (mut reader, lines) = (quick_xml::Reader::from_str(text), Lines::of(text));
    reader.config_mut().expand_empty_elements = true;
    let (mut open, mut count) = (vec![Element::default()], 0);
    loop {
        let line = lines.at(reader.buffer_position() as usize);
        let invalid = |cause| error!("is not valid XML: {cause} at line {line}; correct it there");
        let is_root = open.len() == 2;
        let Some(inner) = open.last_mut() else {
            bail!("is not valid XML: a tag closes nothing at line {line}; remove it")
        };
        match reader.read_event().map_err(invalid)? {
            Event::Start(tag) => open.push(Element::open(&tag, line).map_err(invalid)?),
            Event::End(_) => {
                let closed = open.pop().map(|element| element.close(is_root));
                open.last_mut()
                    .into_iter()
                    .zip(closed)
                    .for_each(|(parent, closed)| parent.children.push(closed));
            }
            Event::Text(part) => inner.text += &part,
            Event::CData(part) => inner.text += &part,
            Event::GeneralRef(name) => inner.text += &unescaped(&format!("&{};", &*name)),
            Event::Eof if inner.tag.is_empty() => break,
            Event::Eof => {
                bail!("is not valid XML: <{}> of line {} is never closed; close it", inner.tag, inner.line)
            }
            _ => {}
        }
        count += 1;
        if count > limits::SHEET_CELLS || open.len() > limits::JSON_NAME_BYTES {
            bail!(Limit: "is past the limit of {} tags and texts or {} levels; trim it", grouped(limits::SHEET_CELLS), limits::JSON_NAME_BYTES);
        }
    }
    let mut roots = open.into_iter().flat_map(|top| top.children).map(|(_, root)| root).collect_vec();
    Ok(if roots.len() == 1 { roots.remove(0) } else { Tree::List(1, roots) })
}
