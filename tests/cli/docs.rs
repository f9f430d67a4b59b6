//! Runs every `console` block of the README and the docs, and compares what it prints.
//!
//! A page's commands share one folder, which holds a copy of `examples`. A command starts with `$ `
//! and goes on over lines that start with `> `. A last line of `...` stands for more output.
//! `LOOTSWEEP_UPDATE_DOCS=1` writes the real output into the pages.

use crate::sandbox::{PROJECT, Sandbox};
use itertools::Itertools;
use std::fs;
use std::path::MAIN_SEPARATOR;

const BATTLES: [&str; 2] = ["docs/battles.md", "docs/parties.md"];
const RECIPES: &str = "docs/recipes.md";

/// The block with each command's real output.
fn replayed(sandbox: &Sandbox, block: &str) -> String {
    let (mut lines, mut fresh) = (block.lines().peekable(), String::new());
    while let Some(first) = lines.next() {
        let command =
            [first].into_iter().chain(lines.peeking_take_while(|line| line.starts_with("> "))).collect_vec();
        let shown = lines.peeking_take_while(|line| !line.starts_with("$ ")).collect_vec();
        let script = command.iter().map(|line| &line[2..]).join("\n");
        let printed = sandbox.succeeds(&format!("exec 2>&1\n{script}")).out.replace(MAIN_SEPARATOR, "/");
        let mut printed = printed.lines().collect_vec();
        if shown.last() == Some(&"...") {
            printed.truncate(shown.len() - 1);
            printed.push("...");
        }
        fresh.extend(command.into_iter().chain(printed).flat_map(|line| [line.trim_end(), "\n"]));
    }
    fresh
}

/// Returns how many blocks there were.
fn check(page: &str) -> usize {
    let (sandbox, path) = (Sandbox::new(), format!("{PROJECT}/{page}"));
    sandbox.succeeds("cp -r \"$PROJECT/examples\" .");
    let text = fs::read_to_string(&path).unwrap();
    let mut parts = text.split("```").map(String::from).collect_vec();
    let mut blocks = 0;
    for part in parts.iter_mut().skip(1).step_by(2) {
        if let Some(block) = part.strip_prefix("console\n") {
            let fresh = replayed(&sandbox, block);
            assert!(
                fresh == block || std::env::var_os("LOOTSWEEP_UPDATE_DOCS").is_some(),
                "{page} shows\n{block}\nbut it prints\n{fresh}"
            );
            *part = format!("console\n{fresh}");
            blocks += 1;
        } else if let Some(toml) = part.strip_prefix("toml\n") {
            // Every boss of the usual ranges would be a battle of its own.
            let is_battle = BATTLES.contains(&page);
            let command = if is_battle { "fight --hp 60 --damage 9 --armor 1" } else { "items" };
            sandbox.write("examples/emberfall/shown.toml", toml);
            let said =
                sandbox.succeeds(&format!("lootsweep {command} --game examples/emberfall/shown.toml")).err;
            assert!(!is_battle || said.is_empty(), "{toml}{said}");
        }
    }
    if parts.join("```") != text {
        fs::write(path, parts.join("```")).unwrap();
    }
    blocks
}

#[test]
fn the_examples_print_what_the_pages_show() {
    let docs = fs::read_dir(format!("{PROJECT}/docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let pages = docs.filter(|page| page.ends_with(".md") && page != RECIPES).chain(["README.md".into()]);
    assert!(pages.map(|page| check(&page)).sum::<usize>() > 10);
}

#[test]
#[ignore = "needs pandas, polars, DuckDB, gnuplot and GNU parallel; .ci/run installs them"]
fn the_recipes_work() {
    assert!(check(RECIPES) > 3);
}
