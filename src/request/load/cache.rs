//! Keeping a game loaded from one request to the next.

use super::{FightSheets, Loaded};
use crate::error::{Note, Result};
use crate::limits;
use crate::request::given::Request;
use crate::request::session::Session;
use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The game that was last loaded, with all that searches of it left to reuse.
#[derive(Default)]
pub struct Cache(Option<Box<Kept>>);

struct Kept {
    recipe: Recipe,
    fingerprints: Vec<Fingerprint>,
    /// What loading it said.
    notes: Vec<Note>,
    found_columns: HashSet<String>,
    loaded: Arc<Loaded>,
}

/// All that a loaded game depends on, beside its files.
#[derive(PartialEq)]
pub struct Recipe {
    pub game: Request,
    pub score: Option<String>,
    pub fight_sheets: FightSheets,
    pub wants_roster: bool,
}

/// It goes by the contents, since two saves in quick succession can have one size and one time.
#[derive(PartialEq)]
pub struct Fingerprint {
    path: PathBuf,
    /// `None` for a file that is missing, and for a pipe, which can be read only once.
    contents: Option<Vec<u8>>,
}

impl Fingerprint {
    pub fn of(path: &Path) -> Self {
        let mut contents = Vec::new();
        let mut read = || File::open(path)?.take(limits::FILE_BYTES + 1).read_to_end(&mut contents);
        let is_read = path.is_file() && read().is_ok();
        Self { path: path.into(), contents: is_read.then_some(contents) }
    }

    fn still_holds(&self) -> bool {
        let is_pipe = self.contents.is_none() && self.path.exists();
        !is_pipe && *self == Self::of(&self.path)
    }
}

impl Session {
    /// What `load` gives, or gave the last time.
    pub fn cached(
        &mut self,
        recipe: Recipe,
        load: impl FnOnce(&mut Self) -> Result<Loaded>,
    ) -> Result<Arc<Loaded>> {
        let is_current =
            |kept: &Kept| kept.recipe == recipe && kept.fingerprints.iter().all(Fingerprint::still_holds);
        let kept = self.cache.as_mut().and_then(|cache| cache.0.take()).filter(|kept| is_current(kept));
        let kept = match kept {
            Some(kept) => {
                kept.notes.iter().for_each(|note| self.tell(note.clone()));
                self.found_columns.clone_from(&kept.found_columns);
                kept
            }
            None => {
                let told_before = self.told.len();
                let loaded = Arc::new(load(self)?);
                let fingerprints = std::mem::take(&mut self.fingerprints);
                let (notes, found_columns) = (self.told[told_before..].into(), self.found_columns.clone());
                Box::new(Kept { recipe, fingerprints, notes, found_columns, loaded })
            }
        };
        let loaded = kept.loaded.clone();
        if let Some(cache) = &mut self.cache {
            cache.0 = Some(kept);
        }
        Ok(loaded)
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").field("is_empty", &self.0.is_none()).finish()
    }
}
