//! A report replaces only what a report wrote.

use crate::sandbox::Sandbox;

const REPORT: &str = "report -o . --hp 1..5 --max 1";
const LISTING: &str = "cksum * .[a-z]* 2>&1; true";

fn assert_refused(sandbox: &Sandbox, file: &str) {
    let before = sandbox.succeeds(LISTING).out;
    sandbox.refuses(REPORT, &[file, "--force"]);
    assert_eq!(sandbox.succeeds(LISTING).out, before);
}

#[test]
fn a_users_file_is_refused_even_among_a_reports() {
    for file in ["bosses.csv", "items.csv", "index.html", "heat-map.svg", ".lootsweep-report"] {
        let sandbox = Sandbox::new();
        assert_refused(sandbox.write(file, "mine"), file);
        sandbox.out(&format!("{REPORT} --force"));
        assert_ne!(sandbox.read(file), "mine");
        sandbox.write("notes.csv", "mine").out(&format!("{REPORT} --player-damage 3"));
        assert_refused(sandbox.write(file, format!("my edit\n{}", sandbox.read(file))), file);
    }
}

#[test]
fn a_table_that_another_command_wrote_is_the_users() {
    let sandbox = Sandbox::new();
    sandbox.out("items -o items.csv");
    assert_refused(&sandbox, "items.csv");
}

#[test]
fn left_over_files_and_windows_line_ends_are_still_the_reports() {
    let sandbox = Sandbox::new();
    sandbox.write("foes.csv", "name,hp,atk,def\nNewt,9,1,0\n");
    sandbox.out(&format!("{REPORT} --bosses foes.csv"));
    sandbox.out(REPORT);
    for file in sandbox.files(".") {
        sandbox.write(&file, sandbox.read(&file).replace('\n', "\r\n"));
    }
    sandbox.out(&format!("{REPORT} --bosses foes.csv"));
    assert!(!sandbox.read("roster.csv").contains('\r'));
}
