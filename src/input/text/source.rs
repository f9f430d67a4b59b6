//! A file's bytes, within a limit, and its text in whatever encoding it was saved.

use super::notes::Notes;
use crate::error::{Result, bail, error};
use crate::words::quoted;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub struct Source {
    /// How messages name it.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    pub const STANDARD_INPUT: &str = "standard input";

    /// `-` is standard input.
    pub fn read(path: &Path, limit: u64) -> Result<Self> {
        let (name, reader): (String, io::Result<Box<dyn Read>>) = match path.to_str() {
            Some("-") => (Self::STANDARD_INPUT.into(), Ok(Box::new(io::stdin()))),
            _ => (path.display().to_string(), File::open(path).map(|file| Box::new(file) as _)),
        };
        let mut bytes = Vec::new();
        reader
            .and_then(|reader| reader.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|cause| error!(Read: "cannot read {name}: {cause}; check the path"))?;
        if bytes.len() as u64 > limit {
            bail!(Limit:
                "{name} is larger than the limit of {} MiB; check that it is the right file, or trim it",
                limit >> 20
            );
        }
        Ok(Self { name, bytes })
    }

    pub fn is_workbook(&self) -> bool {
        self.bytes.starts_with(b"PK\x03\x04")
    }

    /// The text, with every kind of line end as `\n`. A byte order mark beats the `chosen` encoding.
    pub fn text(&self, chosen: Option<&'static Encoding>, notes: &mut Notes) -> Result<String> {
        if self.bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            bail!("{} is an old or password-protected Excel file; save it as plain xlsx or CSV", self.name);
        }
        let (encoding, mark) = Encoding::for_bom(&self.bytes)
            .unwrap_or_else(|| (chosen.unwrap_or_else(|| guess_encoding(&self.bytes)), 0));
        let text = encoding.decode_without_bom_handling_and_without_replacement(&self.bytes[mark..]);
        let Some(text) = text.filter(|text| !text.contains('\0')) else {
            let tried = chosen.map_or("UTF-8, UTF-16 or Windows-1252", |_| encoding.name());
            return Err(error!(
                "{} is not text in {tried}; save it again as UTF-8, or name its encoding",
                self.name
            )
            .flags("--encoding LABEL"));
        };
        if chosen.is_none() && encoding == WINDOWS_1252 {
            notes.warn(self.assumption(&text));
        }
        // DOS tools end a file with Ctrl-Z, and a second save can add a second mark.
        let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A');
        Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Shows the first cell that depends on the encoding.
    fn assumption(&self, text: &str) -> String {
        let sample =
            text.split([',', ';', '\t', '|', '"', '\r', '\n']).find(|cell| !cell.is_ascii()).unwrap_or("");
        format!(
            "{} is not UTF-8, so was read as Windows-1252, which gives {}; if that is wrong, save it as UTF-8, or name a sheet's encoding with --encoding or `encoding`",
            self.name,
            quoted(sample.trim())
        )
    }
}

/// UTF-16 without a mark shows as zero bytes, all on one side of each ASCII character.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros = |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > even && odd * 10 > bytes.len() => UTF_16LE,
        (even, _) if even * 10 > bytes.len() => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
