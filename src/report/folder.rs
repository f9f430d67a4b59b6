//! A report's folder, in which only files that a report wrote may be replaced.
//!
//! A manifest lists each file's checksum and size, so a file that was edited or swapped since is the user's.

use crate::error::{Error, Result, error};
use crate::table::{Output, refuse_input};
use crate::words::listed;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const MANIFEST: &str = ".lootsweep-report";
const HEADING: &str = "# The files that `lootsweep report` wrote here, and may replace: checksum, size, name";

pub struct Folder<'a> {
    path: &'a Path,
    inputs: &'a [PathBuf],
    /// The fingerprint of each file that a report wrote.
    written: BTreeMap<String, String>,
    outputs: Vec<Output>,
}

/// Passes bytes on and sums them, leaving out the carriage returns that Git may add on Windows.
struct Fingerprint<W> {
    out: W,
    checksum: crc32fast::Hasher,
    size: u64,
}

impl<W> Fingerprint<W> {
    fn new(out: W) -> Self {
        Self { out, checksum: crc32fast::Hasher::new(), size: 0 }
    }

    fn add(&mut self, bytes: &[u8]) {
        self.checksum.update(bytes);
        self.size += bytes.len() as u64;
    }

    fn finish(self) -> (W, String) {
        (self.out, format!("{:08x} {}", self.checksum.finalize(), self.size))
    }
}

impl<W: Write> Write for Fingerprint<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = &bytes[..self.out.write(bytes)?];
        if written.contains(&b'\r') {
            written.split(|&byte| byte == b'\r').for_each(|part| self.add(part));
        } else {
            self.add(written);
        }
        Ok(written.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn fingerprint_of(path: &Path) -> Option<String> {
    let mut fingerprint = Fingerprint::new(io::sink());
    io::copy(&mut File::open(path).ok()?, &mut fingerprint).ok()?;
    Some(fingerprint.finish().1)
}

/// `None` if there is no manifest, or if something else has its name.
fn read_manifest(path: &Path) -> Option<BTreeMap<String, String>> {
    let text = fs::read_to_string(Some(path).filter(|path| path.is_file())?).ok()?;
    let entries = text.strip_prefix(HEADING)?.lines().filter_map(|line| line.rsplit_once(' '));
    Some(entries.map(|(fingerprint, name)| (name.into(), fingerprint.into())).collect())
}

impl<'a> Folder<'a> {
    /// Refuses, with nothing written, if any of `files` is an input or, unless forced, is not a report's own.
    pub fn claim(path: &'a Path, files: &[&str], inputs: &'a [PathBuf], force: bool) -> Result<Self> {
        for file in files {
            refuse_input(&path.join(file), inputs)?;
        }
        let manifest = read_manifest(&path.join(MANIFEST));
        let mut foreign =
            Vec::from_iter((manifest.is_none() && path.join(MANIFEST).is_file()).then_some(MANIFEST));
        let written = manifest.unwrap_or_default();
        let is_own = |file: &str| {
            written.get(file).is_some_and(|known| fingerprint_of(&path.join(file)).as_ref() == Some(known))
        };
        foreign.extend(files.iter().filter(|file| !force && path.join(file).is_file() && !is_own(file)));
        if !force && !foreign.is_empty() {
            let error = error!(Write:
                "{} holds {}, which no report wrote or which changed since, so nothing was written; choose another folder",
                path.display(),
                listed(foreign, 10)
            );
            return Err(error.flags("-o DIR, or --force to replace what is there"));
        }
        fs::create_dir_all(path).map_err(|cause| Error::writing(cause).at(path.display()))?;
        Ok(Self { path, inputs, written, outputs: Vec::new() })
    }

    /// Writes one of the claimed files, under a temporary name until [`Self::commit`].
    pub fn create(
        &mut self,
        file: &str,
        write: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
    ) -> Result<()> {
        let mut out = Fingerprint::new(Output::create(&self.path.join(file), self.inputs)?);
        write(&mut out)?;
        let (out, fingerprint) = out.finish();
        self.outputs.push(out);
        self.written.insert(file.into(), fingerprint);
        Ok(())
    }

    /// Files from earlier reports stay in the manifest, for a later one to replace.
    pub fn commit(mut self) -> Result<()> {
        let mut text = format!("{HEADING}\n");
        for (file, fingerprint) in &self.written {
            text += &format!("{fingerprint} {file}\n");
        }
        self.create(MANIFEST, |out| out.write_all(text.as_bytes()).map_err(Error::writing))?;
        Output::commit(self.outputs)
    }
}
