//! Loading the game again when one of its files is saved.

use super::site::Site;
use crate::error::Result;
use crate::report::Subject;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{fs, thread};

/// Looking by name, and often, also follows the editors that save by replacing the file.
const GLANCE: Duration = Duration::from_millis(150);

/// What came of loading a game, and the files that were read, or tried, on the way.
pub struct Loaded {
    pub subject: Result<Subject>,
    pub files: Vec<PathBuf>,
}

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let about = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((about.modified().ok()?, about.len()))
}

fn stamps(files: impl IntoIterator<Item = PathBuf>) -> BTreeMap<PathBuf, Stamp> {
    files.into_iter().map(|path| (path.clone(), stamp(&path))).collect()
}

/// Fails if the first load does.
pub fn start(mut load: impl FnMut() -> Loaded + Send + 'static) -> Result<Arc<Site>> {
    let Loaded { subject, files } = load();
    let (mut loaded, site) = (stamps(files), Site::new(subject?)?);
    let watched = site.clone();
    thread::spawn(move || {
        let mut last_seen = loaded.clone();
        loop {
            thread::sleep(GLANCE);
            let seen = stamps(loaded.keys().cloned());
            // A file that changed since the last glance may be half written.
            if seen != loaded && seen == last_seen {
                let Loaded { subject, files } = load();
                watched.update(subject);
                // Stamps from before the load make a save during it count as a new change.
                loaded = stamps(files);
                loaded.extend(seen.clone());
            }
            last_seen = seen;
        }
    });
    Ok(site)
}
