//! Nothing is lost, whatever stops a write.

use crate::sandbox::{PROGRAM, Sandbox};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::time::Duration;

/// Runs `script` in a process group of its own, until an endless sweep has opened its temporary file.
fn start(sandbox: &Sandbox, script: &str) -> Child {
    let script =
        script.replace("SWEEP", &format!("'{PROGRAM}' sweep bosses --hp 1..99999999999 -o old.parquet"));
    let mut bash = Command::new("bash");
    bash.args(["-c", &script]).current_dir(sandbox.write("old.parquet", "old").path(".")).process_group(0);
    // The tests may themselves have been started with SIGINT ignored.
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        bash.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        })
    };
    let mut child = bash.spawn().unwrap();
    while sandbox.files(".").len() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    for (script, signals, code, killer) in [
        ("exec SWEEP", "INT", None, Some(libc::SIGINT)),
        ("exec SWEEP", "TERM", Some(143), None),
        ("exec SWEEP", "XCPU", Some(128 + libc::SIGXCPU), None),
        ("exec SWEEP", "USR1", Some(128 + libc::SIGUSR1), None),
        ("exec SWEEP", "USR2", Some(128 + libc::SIGUSR2), None),
        ("for _ in 1; do SWEEP; touch went-on; done", "INT", None, Some(libc::SIGINT)),
        ("trap '' INT; exec SWEEP", "INT TERM", Some(143), None),
    ] {
        let sandbox = Sandbox::new();
        let mut child = start(&sandbox, script);
        sandbox.succeeds(&format!("for signal in {signals}; do kill -$signal -- -{}; done", child.id()));
        let status = child.wait().unwrap();
        assert_eq!((status.code(), status.signal()), (code, killer), "{script}");
        assert_eq!(
            (sandbox.files("."), sandbox.read("old.parquet")),
            (vec!["old.parquet".into()], "old".into())
        );
    }
}

#[test]
fn a_full_disk_or_a_late_error_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("bosses.csv", "old");
    for line in [
        "ulimit -f 8; lootsweep sweep bosses -o bosses.csv",
        "ulimit -f 8; lootsweep sweep bosses -o bosses.csv --format xlsx",
        "ulimit -f 8; lootsweep sweep bosses -o bosses.csv --format parquet",
        // Only the last table fails.
        "ulimit -f 1000; lootsweep report -o . --max 15 --force",
    ] {
        sandbox.fails(line, &["free some space"]);
    }
    sandbox.refuses(
        "sweep bosses --hit 'damage / (20 - armor)' --boss-hit 1 --armor 0..20 -o bosses.csv",
        &["divides by zero"],
    );
    assert_eq!((sandbox.files("."), sandbox.read("bosses.csv")), (vec!["bosses.csv".into()], "old".into()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_device_is_an_error() {
    for arguments in [
        "loadouts > /dev/full",
        "loadouts -o /dev/full",
        "plan 1 > /dev/full",
        "completions bash > /dev/full",
    ] {
        Sandbox::new().refuses(arguments, &["No space left"]);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for format in ["csv", "json", "parquet"] {
        let run = Sandbox::new()
            .succeeds(&format!("lootsweep sweep bosses --hp 1..99999999999 --format {format} | head -c 1"));
        assert_eq!((run.out.len(), run.err.as_str()), (1, ""));
    }
}

#[test]
fn files_get_normal_permissions_and_links_stay_links() {
    let sandbox = Sandbox::new();
    let mode = |name| std::fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
    sandbox.succeeds("umask 022; touch kept.csv; chmod 640 kept.csv; ln -s kept.csv link.csv; lootsweep loadouts -o new.csv && lootsweep loadouts -o link.csv");
    assert_eq!(
        (mode("new.csv"), mode("kept.csv"), sandbox.path("link.csv").is_symlink()),
        (0o644, 0o640, true)
    );
    assert_eq!(sandbox.read("kept.csv"), sandbox.out("loadouts"));
}

#[test]
fn a_replaced_file_keeps_its_owner_and_leaves_its_hard_links() {
    let sandbox = Sandbox::new();
    let path = sandbox.write("kept.csv", "old").path("kept.csv");
    std::fs::hard_link(&path, sandbox.path("link.csv")).unwrap();
    // Only root can give the file away. Anyone else's stays their own.
    chown(&path, Some(4321), Some(8765)).ok();
    let owner = || path.metadata().map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    sandbox.out("loadouts -o kept.csv");
    assert_eq!(owner(), before);
    assert_eq!([sandbox.read("kept.csv"), sandbox.read("link.csv")], [sandbox.out("loadouts"), "old".into()]);
}

#[test]
fn pipes_and_devices_are_written_directly() {
    let sandbox = Sandbox::new();
    let expected = sandbox.out("loadouts");
    assert_eq!(sandbox.succeeds("mkfifo pipe; cat pipe & lootsweep loadouts -o pipe; wait").out, expected);
    assert_eq!(sandbox.out("loadouts -o /dev/null"), "");
    sandbox.write("log", "first\n").out("loadouts -o /dev/stdout >> log");
    assert_eq!(sandbox.read("log"), format!("first\n{expected}"));
}

#[test]
fn an_input_is_never_an_output() {
    let sandbox = Sandbox::new();
    sandbox
        .write("items.csv", crate::sheets::SHOP)
        .write("game.toml", "[[slots]]\nname = 'a'\nfile = 'items.csv'");
    sandbox.succeeds("ln -s items.csv link.csv");
    for arguments in [
        "loadouts --shop items.csv -o ./items.csv",
        "loadouts --shop - -o items.csv < items.csv",
        "loadouts --game game.toml -o link.csv",
        "plan 1 --game game.toml -o game.toml",
        "diff game.toml game.toml -o items.csv",
        "report --game game.toml -o .",
    ] {
        sandbox.refuses(arguments, &["one of the inputs"]);
    }
    assert_eq!((sandbox.files(".").len(), sandbox.read("items.csv").as_str()), (3, crate::sheets::SHOP));
}

#[test]
fn a_dry_run_counts_and_writes_nothing() {
    let sandbox = Sandbox::new();
    for table in [
        "sweep bosses",
        "sweep bosses --compact --shard 2/3",
        "sweep potions",
        "loadouts",
        "items",
        "frontier --hp 50 --damage 8 --armor 2",
    ] {
        let rows = sandbox.out(table).lines().count() - 1;
        assert_eq!(sandbox.out(&format!("{table} --dry-run -o table.csv")), format!("{rows}\n"));
    }
    assert!(sandbox.out("report --dry-run").starts_with("bosses.csv 10800\n"));
    assert!(sandbox.files(".").is_empty());
}
