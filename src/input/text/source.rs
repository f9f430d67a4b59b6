//! What is read: a file or a data frame, its bytes within a limit, and its text.

use crate::error::{Result, bail, error, flag, message};
use encoding_rs::{Encoding, UTF_8};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where a sheet or a list of moves comes from.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// `-` is standard input.
    File(PathBuf),
    /// Another program's table, held in memory: JSON Lines, a CSV header alone, or TOML for moves.
    Frame {
        /// How messages name it.
        name: String,
        /// Each line is a row.
        text: Arc<str>,
    },
}

impl Input {
    /// `None` for a frame.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Frame { .. } => None,
        }
    }

    /// How messages name it.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) if path == Path::new("-") => Source::STANDARD_INPUT.into(),
            Self::File(path) => path.display().to_string(),
            Self::Frame { name, .. } => name.clone(),
        }
    }
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Input {
    fn from(path: &P) -> Self {
        Self::File(path.as_ref().into())
    }
}

impl From<&Self> for Input {
    fn from(input: &Self) -> Self {
        input.clone()
    }
}

pub struct Source {
    /// How messages name it.
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_frame: bool,
}

impl Source {
    pub const STANDARD_INPUT: &str = "standard input";

    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), is_frame: false }
    }

    pub fn read(input: impl Into<Input>, limit: u64) -> Result<Self> {
        let input = input.into();
        let reader: io::Result<Box<dyn Read>> = match &input {
            Input::File(path) if path == Path::new("-") => Ok(Box::new(io::stdin())),
            Input::File(path) => File::open(path).map(|file| Box::new(file) as _),
            Input::Frame { text, .. } => Ok(Box::new(text.as_bytes())),
        };
        let (name, mut bytes) = (input.name(), Vec::new());
        reader
            .and_then(|reader| reader.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|cause| error!(Read: "cannot read {name}: {cause}; check the path"))?;
        if bytes.len() as u64 > limit {
            bail!(Limit:
                "{name} is larger than the limit of {} MiB; check that it is the right file, or trim it",
                limit >> 20
            );
        }
        Ok(Self { name, bytes, is_frame: input.path().is_none() })
    }

    pub fn is_workbook(&self) -> bool {
        self.bytes.starts_with(b"PK\x03\x04")
    }

    /// The text of a file whose encoding the user has no way to name.
    pub fn utf8(&self) -> Result<String> {
        self.decoded(None).map_err(|error| error.advising("save it as UTF-8"))
    }

    /// The text, with every kind of line end as `\n`. A byte order mark beats the `chosen` encoding.
    pub fn decoded(&self, chosen: Option<&'static Encoding>) -> Result<String> {
        let name = &self.name;
        if self.bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            let error = error!("{name} is an old or password-protected Excel file");
            return Err(error.advising("save it as plain xlsx or CSV"));
        }
        let (text, encoding, has_faults) =
            chosen.filter(|_| !self.is_frame).unwrap_or(UTF_8).decode(&self.bytes);
        // UTF-16 with no mark has zero bytes, which are valid in every other encoding.
        if has_faults || text.contains('\0') {
            let line = 1 + text.split(['\u{FFFD}', '\0']).next().unwrap_or("").matches('\n').count();
            let (cause, example) = if text.contains('\0') {
                (", since it has a zero byte", "utf-16le")
            } else {
                ("", "windows-1252")
            };
            return Err(error!("{name}, line {line}: this is not text in {}{cause}", encoding.name())
                .advising(&format!(
                    "save it as UTF-8, or name its encoding, like `encoding = \"{example}\"` in a game file"
                ))
                .flags(message!("or ") + flag("encoding", example)));
        }
        // DOS tools end a file with Ctrl-Z, and a second save can add a second mark.
        let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A');
        Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
    }
}
