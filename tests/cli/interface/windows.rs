//! What is different on Windows: paths, files that are held open, and Ctrl-C.

use crate::sandbox::{PROGRAM, Sandbox, assert_has};
use std::fs;
use std::os::windows::fs::OpenOptionsExt;
use std::process::{Command, Output};

const SHOP: &str = "slot,name,cost,damage\r\nweapon,Épée,5,4\r\nweapon,槍,30,6\r\n";
const LOADOUTS: &str = "cost,damage,armor,hp,loadout\n5,4,0,100,Épée\n30,6,0,100,槍\n";

/// With no shell in between, which would have its own ideas about paths.
fn run(sandbox: &Sandbox, arguments: &[&str]) -> Output {
    Command::new(PROGRAM).args(arguments).current_dir(sandbox.path("")).output().unwrap()
}

#[test]
fn paths_may_have_a_drive_backslashes_spaces_and_any_script() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path(r"Моя игра\データ")).unwrap();
    sandbox.write(r"Моя игра\データ\武器.csv", SHOP).write(
        r"Моя игра\game.toml",
        "[[slots]]\r\nname = 'weapon'\r\nmin = 1\r\nfile = 'データ\\武器.csv'\r\n",
    );
    let whole = sandbox.path(r"Моя игра\game.toml").display().to_string();
    for game in [r".\Моя игра\game.toml", &whole, &format!(r"\\?\{whole}")] {
        let ran = run(&sandbox, &["loadouts", "--game", game, "-o", r"Моя игра\表.CSV"]);
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        assert_eq!(sandbox.read(r"Моя игра\表.CSV"), LOADOUTS);
        fs::remove_file(sandbox.path(r"Моя игра\表.CSV")).unwrap();
    }
}

#[test]
fn an_input_in_another_case_and_a_folder_are_no_outputs_but_nul_is() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", SHOP);
    for (output, words) in [(r".\SHOP.CSV", "one of the inputs"), (r"new\", "is a folder")] {
        let ran = run(&sandbox, &["loadouts", "--shop", "shop.csv", "-o", output]);
        assert_has(&String::from_utf8_lossy(&ran.stderr), &[words]);
    }
    assert!(run(&sandbox, &["loadouts", "-o", "NUL"]).status.success());
    assert_eq!((sandbox.files("."), sandbox.read("shop.csv")), (vec!["shop.csv".into()], SHOP.into()));
}

#[test]
fn a_file_that_a_spreadsheet_holds_open_is_read_but_not_replaced() {
    const SHARE_READ: u32 = 1;
    const SHARE_WRITE: u32 = 2;
    for sharing in [SHARE_READ, SHARE_READ | SHARE_WRITE] {
        let sandbox = Sandbox::new();
        let path = sandbox.write("shop.csv", SHOP).path("shop.csv");
        let held = fs::File::options().read(true).write(true).share_mode(sharing).open(path).unwrap();
        assert_eq!(run(&sandbox, &["loadouts", "--shop", "shop.csv"]).stdout, LOADOUTS.as_bytes());

        let refused = run(&sandbox, &["loadouts", "-o", "shop.csv"]);
        assert_eq!(refused.status.code(), Some(2));
        assert_has(&String::from_utf8_lossy(&refused.stderr), &["shop.csv, which another program has open"]);
        assert_eq!((sandbox.files("."), sandbox.read("shop.csv")), (vec!["shop.csv".into()], SHOP.into()));

        drop(held);
        assert!(run(&sandbox, &["loadouts", "-o", "shop.csv"]).status.success());
    }
}

#[test]
fn a_report_replaces_all_of_its_files_or_none() {
    let sandbox = Sandbox::new();
    assert!(run(&sandbox, &["report", "--hp", "1..5"]).status.success());
    let contents =
        || sandbox.files("reports").into_iter().map(|name| sandbox.read(&format!("reports/{name}")));
    let before: Vec<_> = contents().collect();
    let _held =
        fs::File::options().read(true).share_mode(3).open(sandbox.path(r"reports\potions.csv")).unwrap();
    let refused = run(&sandbox, &["report", "--hp", "1..9"]);
    assert_has(&String::from_utf8_lossy(&refused.stderr), &["potions.csv, which another program has open"]);
    assert!(contents().eq(before));
}

#[test]
fn ctrl_c_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::new();
    let stopped = sandbox.write("old.parquet", "old").shell(
        "set -m; lootsweep sweep bosses --hp 1..99999999999 -o old.parquet &
        until ls .lootsweep-* || ! kill -0 $!; do sleep 0.05; done; kill -INT $!; wait $!",
    );
    assert_eq!(stopped.status, 130);
    assert_eq!((sandbox.files("."), sandbox.read("old.parquet")), (vec!["old.parquet".into()], "old".into()));
}
