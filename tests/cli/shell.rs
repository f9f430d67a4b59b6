//! A line of bash, with the program on its path. On Windows that is Git's bash, and under Wine the host's.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_lootsweep");
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// Its exit status, its standard output and its standard error.
pub fn run(line: &str, folder: &Path) -> (i32, Vec<u8>, Vec<u8>) {
    if cfg!(windows) && PROGRAM.starts_with('/') {
        return run_outside_wine(line, folder);
    }
    let ours = Path::new(PROGRAM).parent().unwrap().to_path_buf();
    let path = env::join_paths([ours].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())));
    let mut bash = Command::new("bash");
    bash.args(["-o", "pipefail", "-c", line]).env("PATH", path.unwrap()).env("PROJECT", PROJECT);
    let output = bash.current_dir(folder).stdin(Stdio::null()).output().unwrap();
    (output.status.code().unwrap_or(-1), output.stdout, output.stderr)
}

/// Wine can start a Unix program but not wait for it, so bash reports through files.
fn run_outside_wine(line: &str, folder: &Path) -> (i32, Vec<u8>, Vec<u8>) {
    const SCRIPT: &str = r#"
        here=$PWD; chmod +x lootsweep; cd "$(winepath -u "$1")"; unset WINELOADERNOEXEC
        PROJECT=$2 PATH=$here:$PATH bash -o pipefail -c "$(cat "$here/line")" </dev/null >"$here/out" 2>"$here/err"
        printf $? >"$here/ending"; mv "$here/ending" "$here/status""#;
    let reports = tempfile::tempdir().unwrap();
    let file = |name| reports.path().join(name);
    fs::write(file("line"), line).unwrap();
    fs::write(file("lootsweep"), format!("#!/bin/sh\nLC_ALL=C.UTF-8 exec wine '{PROGRAM}' \"$@\"\n"))
        .unwrap();
    let mut bash = Command::new(r"Z:\bin\bash");
    drop(
        bash.args(["-c", SCRIPT, "bash"])
            .arg(folder)
            .arg(PROJECT)
            .current_dir(reports.path())
            .spawn()
            .unwrap(),
    );
    while !file("status").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    let status = fs::read_to_string(file("status")).unwrap().parse().unwrap();
    (status, fs::read(file("out")).unwrap(), fs::read(file("err")).unwrap())
}
