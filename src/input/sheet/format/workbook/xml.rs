//! Looking through the tags of a workbook's part. A part that cannot be read says nothing.

use quick_xml::events::{BytesStart, Event};
use std::io::{BufReader, Cursor};

pub type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

/// Visits each opening tag, with its name less any prefix.
pub fn each_tag(archive: &mut Archive, part: &str, mut visit: impl FnMut(&str, &BytesStart)) {
    let Ok(part) = archive.by_name(part) else { return };
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) => visit(tag.local_name().as_ref(), &tag),
            Ok(Event::Eof) | Err(_) => return,
            Ok(_) => {}
        }
        buffer.clear();
    }
}

pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found = attributes
        .with_checks(false)
        .map_while(Result::ok)
        .find(|found| found.key.local_name().as_ref() == name)?;
    quick_xml::escape::unescape(&found.value).ok().map(String::from)
}
