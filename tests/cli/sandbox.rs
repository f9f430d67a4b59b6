//! A temporary folder to run shell lines in, with `lootsweep` on the path.

pub use crate::shell::{PROGRAM, PROJECT};
use std::fs;
use std::path::PathBuf;

pub struct Sandbox(tempfile::TempDir);

pub struct Finished {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn shell(&self, line: &str) -> Finished {
        let (status, out, err) = crate::shell::run(line, self.0.path());
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Finished { status, out: text(&out), err: text(&err) }
    }

    #[track_caller]
    pub fn succeeds(&self, line: &str) -> Finished {
        let finished = self.shell(line);
        assert_eq!(finished.status, 0, "{line}\n{}", finished.err);
        finished
    }

    /// The standard output of `lootsweep ARGUMENTS`, which must succeed.
    #[track_caller]
    pub fn out(&self, arguments: &str) -> String {
        self.succeeds(&format!("lootsweep {arguments}")).out
    }

    /// The line must exit 2, write no output, and have all of `words` in its error.
    #[track_caller]
    pub fn fails(&self, line: &str, words: &[&str]) {
        let Finished { status, out, err } = self.shell(line);
        assert_eq!((status, out.as_str()), (2, ""), "{line}\n{err}");
        assert!(!err.contains("panicked"), "{line}\n{err}");
        assert_has(&err[err.find("error:").unwrap()..], words);
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        self.fails(&format!("lootsweep {arguments}"), words);
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no {word:?} in:\n{text}");
    }
}

/// A shop of `slots` optional slots, whose items' damage and armor come from `stats(slot, item)`.
pub fn generated_shop(
    slots: usize,
    items: usize,
    mut stats: impl FnMut(usize, usize) -> (u64, u64),
) -> String {
    let mut shop = String::from("slot,name,cost,damage,armor\n");
    for (slot, item) in itertools::iproduct!(0..slots, 0..items) {
        let (damage, armor) = stats(slot, item);
        shop += &format!("s{slot},item {slot}-{item},{},{damage},{armor}\n", item + 1);
    }
    shop
}
