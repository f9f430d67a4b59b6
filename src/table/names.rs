//! Loadouts' names, written again only when the loadout changes.

use super::Cell;
use crate::search::{Catalog, Loadout, Pick, Searcher};

/// It must stay with one searcher.
#[derive(Default)]
pub struct Name {
    known: Option<(u64, Pick)>,
    loadout: Loadout,
    text: String,
}

impl Name {
    pub fn cell(&mut self, searcher: &Searcher, catalog: &Catalog, pick: Option<Pick>) -> Cell<'_> {
        let Some(pick) = pick else { return Cell::Empty };
        if self.known.replace((searcher.edition, pick)) != Some((searcher.edition, pick)) {
            searcher.unpack(pick, &mut self.loadout);
            catalog.write_name(&self.loadout, &mut self.text);
        }
        Cell::Text(&self.text)
    }
}
