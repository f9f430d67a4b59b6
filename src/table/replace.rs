//! Output that replaces a file only once it is complete.
//!
//! A new file grows beside the old one under a temporary name, and is renamed over it at the end.
//! Pipes and devices are written directly.

use crate::error::{Error, Result, bail, error};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

/// Links followed to find the file that a path stands for.
const MOST_LINKS: usize = 40;

/// The temporary files that a signal must remove. Creating and renaming them holds this lock.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files and calls `exit`, with no chance for others to appear in between.
pub fn abandon_outputs(exit: impl FnOnce()) {
    let paths = unfinished();
    paths.iter().for_each(|path| drop(fs::remove_file(path)));
    exit();
}

/// Dropped without [`Output::commit`], it leaves no trace.
pub struct Output {
    name: String,
    file: File,
    /// A Windows console shows bytes in its own code page, so text for it goes through std, which converts it.
    is_console: bool,
    replacement: Option<(TempPath, PathBuf)>,
}

impl Output {
    /// Standard output with no line buffering in between.
    pub fn standard() -> Result<Self> {
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
        #[cfg(windows)]
        let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
        let output = Self::direct("standard output".into(), handle.map_err(Error::writing)?.into());
        Ok(Self { is_console: cfg!(windows) && output.is_terminal(), ..output })
    }

    fn direct(name: String, file: File) -> Self {
        widen_pipe(&file);
        Self { name, file, is_console: false, replacement: None }
    }

    /// Refuses a path that is one of `inputs`.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let name = path.display().to_string();
        let fault = |cause| Error::writing(cause).at(&name);
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(fs::Metadata::is_dir) || name.ends_with(std::path::is_separator) {
            bail!(Write: "{name} is a folder; give the name of a file");
        }
        refuse_input(path, inputs)?;
        let target = link_target(path).filter(|_| existing.as_ref().is_none_or(fs::Metadata::is_file));
        let Some(target) = target else {
            let file = OpenOptions::new().append(true).open(path).map_err(fault)?;
            return Ok(Self::direct(name, file));
        };
        if existing.is_some() {
            check_replaceable(&target, &name)?;
        }
        let folder = target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            bail!(Write: "{name}: there is no folder {}; create it first", folder.display());
        }

        let mut paths = unfinished();
        // Opened the ordinary way, so that the umask decides the permissions.
        let temporary = tempfile::Builder::new()
            .prefix(".lootsweep-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path));
        let (file, temporary) = temporary.map_err(fault)?.into_parts();
        paths.push(temporary.to_path_buf());
        if let Some(existing) = existing {
            keep_owner(&file, &existing);
            // Some file systems have no permissions to keep.
            file.set_permissions(existing.permissions()).ok();
        }
        Ok(Self { name, file, is_console: false, replacement: Some((temporary, target)) })
    }

    /// Waits until the file is on the disk, so that once it has its name, not even a crash leaves it short.
    pub fn sync(&self) -> Result<()> {
        match self.replacement {
            Some(_) => self.file.sync_all().map_err(|cause| Error::writing(cause).at(&self.name)),
            None => Ok(()),
        }
    }

    pub fn is_terminal(&self) -> bool {
        io::IsTerminal::is_terminal(&self.file)
    }

    /// Puts the new files in place, all of them before any signal is acted on.
    pub fn commit(outputs: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut renames = Vec::new();
        for output in outputs {
            // Waiting for the disk is worth it where a crash could lose an old file.
            if let Some((_, target)) = output.replacement.as_ref().filter(|(_, target)| target.exists()) {
                output.sync()?;
                // It may have been opened while the work went on, and the others must not change without it.
                check_replaceable(target, &output.name)?;
            }
            renames.extend(output.replacement.map(|(temporary, target)| (output.name, temporary, target)));
        }
        let mut paths = unfinished();
        for (name, temporary, target) in renames {
            paths.retain(|path| *path != *temporary);
            temporary.persist(target).map_err(
                |cause| error!(Write: "cannot replace {name}: {}; close it in other programs", cause.error),
            )?;
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        /// Windows has this code too for a reader that has left, and the standard library gives it no kind.
        const PIPE_NOT_CONNECTED: i32 = 233;
        let written = if self.is_console {
            let mut console = io::stdout().lock();
            console.write_all(bytes).and_then(|()| console.flush()).map(|()| bytes.len())
        } else {
            self.file.write(bytes)
        };
        written.map_err(|cause| {
            let is_unread = cfg!(windows) && cause.raw_os_error() == Some(PIPE_NOT_CONNECTED);
            let kind = if is_unread { io::ErrorKind::BrokenPipe } else { cause.kind() };
            io::Error::new(kind, format!("{}: {cause}", self.name))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Only root may give a file away, but anyone may keep a group of their own.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid()))).ok();
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}

/// Renaming would get past a file's write protection. On Windows it fails while a spreadsheet shows the file.
fn check_replaceable(target: &Path, name: &str) -> Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let mut options = OpenOptions::new();
    #[cfg(windows)]
    {
        const APPEND_AND_DELETE: u32 = 0x4 | 0x1_0000;
        std::os::windows::fs::OpenOptionsExt::access_mode(&mut options, APPEND_AND_DELETE);
    }
    match options.append(true).open(target) {
        Err(cause) if cfg!(windows) && cause.raw_os_error() == Some(SHARING_VIOLATION) => bail!(Write:
            "cannot replace {name}, which another program has open; close it there, or choose another output path"
        ),
        opened => opened.map(drop).map_err(|cause| Error::writing(cause).at(name)),
    }
}

pub fn refuse_input(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    if output.is_file() && inputs.iter().any(|input| is_same_file(input, output)) {
        bail!(Write: "{} is one of the inputs, and would be overwritten; choose another output path", output.display());
    }
    Ok(())
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    if input == Path::new("-") {
        return matches!((same_file::Handle::stdin(), same_file::Handle::from_path(output)), (Ok(a), Ok(b)) if a == b);
    }
    // Comparing opens both, which would wait forever on a named pipe.
    input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
}

/// The file at the end of any links, which need not exist. `None` for an open descriptor such as `/dev/stdout`.
fn link_target(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") || is_windows_device(&path) {
            return None;
        }
        match fs::read_link(&path) {
            Ok(target) => path = path.parent()?.join(target),
            Err(_) => return Some(path),
        }
    }
    None
}

/// Such as `NUL`, which stands for `\\.\NUL`.
fn is_windows_device(path: &Path) -> bool {
    let is_device = |part: Component| match part {
        Component::Prefix(prefix) => {
            matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
        }
        _ => false,
    };
    cfg!(windows) && std::path::absolute(path).is_ok_and(|path| path.components().any(is_device))
}

/// A pipe's usual 64 KiB makes the two ends wait for each other many times in each block.
#[cfg(target_os = "linux")]
fn widen_pipe(file: &File) {
    // Anything but a pipe refuses harmlessly.
    rustix::pipe::fcntl_setpipe_size(file, 1 << 20).ok();
}

#[cfg(not(target_os = "linux"))]
fn widen_pipe(_: &File) {}
