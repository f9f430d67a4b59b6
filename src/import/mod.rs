//! Other tools' projects as a game file and its sheets.

mod names;
pub mod rpgmaker;
mod sheet;

use crate::error::{Error, Result, error};
use crate::table::Output;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

pub const GAME_FILE: &str = "game.toml";

/// A finished import that is not yet on disk.
pub struct Imported {
    /// Each file's name and contents.
    files: Vec<(&'static str, Vec<u8>)>,
    /// The project's files, which no output may replace.
    inputs: Vec<PathBuf>,
    /// Lines that say what was taken and what was left out.
    pub summary: Vec<String>,
}

impl Imported {
    /// Writes all of the files or none.
    pub fn write(&self, folder: &Path, may_replace: bool) -> Result<()> {
        let mut paths = self.files.iter().map(|(name, _)| folder.join(name));
        if let Some(taken) = paths.find(|path| !may_replace && path.symlink_metadata().is_ok()) {
            let error =
                error!(Write: "{} already exists; choose another folder, or replace it", taken.display());
            return Err(error.flags("--force replaces it, with any edits"));
        }
        fs::create_dir_all(folder).map_err(|cause| Error::writing(cause).at(folder.display()))?;
        let mut outputs = Vec::new();
        for (name, _) in &self.files {
            outputs.push(Output::create(&folder.join(name), &self.inputs)?);
        }
        for (output, (_, contents)) in outputs.iter_mut().zip(&self.files) {
            output.write_all(contents).map_err(Error::writing)?;
        }
        Output::commit(outputs)
    }
}
