//! Doing what an error says.

use crate::sandbox::Sandbox;

/// What an error offers between two marks.
#[track_caller]
fn offers(sandbox: &Sandbox, arguments: &str, [opening, closing]: [&str; 2]) -> Vec<String> {
    let run = sandbox.shell(&format!("lootsweep {arguments}"));
    assert_eq!(run.status, 2, "{arguments}\n{}", run.err);
    let offered = run.err.rsplit_once(opening).and_then(|(_, rest)| rest.rsplit_once(closing));
    offered.unwrap_or_else(|| panic!("{}", run.err)).0.split(", or else ").map(String::from).collect()
}

/// The output with each way of flags that the error offers.
#[track_caller]
pub fn with_each_offer(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let ways = offers(sandbox, arguments, ["(or try ", ")"]);
    ways.iter()
        .map(|flags| sandbox.out(&format!("{arguments} {}", flags.split(';').next().unwrap())))
        .collect()
}

/// The first of the game file's keys that the error offers.
#[track_caller]
pub fn offered_key(sandbox: &Sandbox, arguments: &str) -> String {
    offers(sandbox, arguments, [" with `", "`"])[0].trim_end_matches('`').into()
}
