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

/// The parts by which a report of version 0.1.0 is known.
fn first_release() -> Sandbox {
    let answers =
        "wins,losses,min_win_cost,min_win_loadout,max_loss_cost,max_loss_loadout\n1,1,1,1,1,0,8,A,,\n";
    let chart = "<svg role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\">\n<title>Old</title></svg>\n";
    let page = format!(
        "<title>lootsweep report</title>\n<style>\n:root {{}}</style>{chart}<a href=\"heat-map.svg\">\n\
         <a href=\"bosses.csv\">bosses.csv</a>: every boss (1 row)\n<a href=\"boss_steps.csv\">"
    );
    let sandbox = Sandbox::new();
    sandbox
        .write("index.html", page)
        .write("heat-map.svg", chart)
        .write("bosses.csv", format!("player_hp,boss_armor,boss_damage,boss_hp,{answers}"));
    sandbox
}

#[test]
fn a_folder_from_the_first_release_is_refreshed() {
    let sandbox = first_release();
    sandbox.out(REPORT);
    assert_eq!(sandbox.read("bosses.csv"), sandbox.out("sweep bosses --hp 1..5"));

    for file in ["bosses.csv", "items.csv", "heat-map.svg", "potions.svg"] {
        assert_refused(first_release().write(file, "name,hp\nMine,1\n"), file);
    }
    let sandbox = first_release();
    assert_refused(
        sandbox.write("bosses.csv", sandbox.read("bosses.csv") + "1,1,1,2,1,0,8,A,,\n"),
        "bosses.csv",
    );
}
