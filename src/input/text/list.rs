//! Lists of names as people type them, and names as our own tables write them.

use crate::error::{Result, bail};
use crate::game::names_in;
use crate::limits;
use crate::words::{grouped, position_of, quoted, suggestion};

/// In a sheet, a comma or a line break parts names too. A known name that has one in it is still taken whole.
pub const BETWEEN: &[char] = &['|', ';', ',', '\n', '、'];

/// Each of a list's names as it is `known`, once for each copy. `lack` opens the error for any other.
pub fn spelled<'a>(
    list: &str,
    known: impl Iterator<Item = &'a str> + Clone,
    lack: &str,
) -> Result<Vec<String>> {
    let find = |name: &str| known.clone().nth(position_of(name, known.clone())?);
    let mut names = Vec::new();
    for entry in
        names_in(list, BETWEEN, |name| find(name).is_some()).iter().filter(|entry| !entry.name.is_empty())
    {
        let Some(name) = find(entry.name) else {
            bail!("{lack} {}; {}", quoted(entry.name), suggestion(entry.name, known.clone()));
        };
        if entry.count > limits::LOADOUT_ITEMS - names.len() {
            bail!(Limit: "the list is longer than the limit of {}; shorten it", grouped(limits::LOADOUT_ITEMS));
        }
        names.extend(std::iter::repeat_n(name.to_string(), entry.count));
    }
    Ok(names)
}

/// Without the marks that a written table puts before what a spreadsheet would take for a formula.
pub fn unguarded(text: &str) -> String {
    let is_guard = |at: usize| {
        (at == 0 || text[..at].trim_end_matches(['"', ' ']).ends_with([',', ';', '\t', '|']))
            && text[at + 1..].starts_with(['=', '+', '-', '@'])
    };
    text.char_indices()
        .filter(|&(at, c)| c != '\u{200B}' && (c != '\'' || !is_guard(at)))
        .map(|(_, c)| c)
        .collect()
}
