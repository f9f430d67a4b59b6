//! Loadouts' names, written once and kept, since neighbouring bosses are answered by much the same loadouts.

use super::Cell;
use crate::search::{Catalog, Loadout, Pick, Searcher};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Text kept before starting afresh. More would leave the processor's cache.
const MOST_BYTES: usize = if cfg!(test) { 200 } else { 1 << 20 };

/// It must stay with one searcher.
#[derive(Default)]
pub struct Name {
    edition: u64,
    last: Option<(Pick, Range<usize>)>,
    /// Places in `texts`.
    known: FxHashMap<Pick, Range<usize>>,
    texts: String,
    loadout: Loadout,
    text: String,
}

impl Name {
    #[inline]
    pub fn cell(&mut self, searcher: &Searcher, catalog: &Catalog, pick: Option<Pick>) -> Cell<'_> {
        let Some(pick) = pick else { return Cell::Empty };
        let place = match &self.last {
            Some((last, place)) if *last == pick && self.edition == searcher.edition => place.clone(),
            _ => self.find(searcher, catalog, pick),
        };
        Cell::Text(&self.texts[place])
    }

    fn find(&mut self, searcher: &Searcher, catalog: &Catalog, pick: Pick) -> Range<usize> {
        if std::mem::replace(&mut self.edition, searcher.edition) != searcher.edition
            || self.texts.len() > MOST_BYTES
        {
            self.known.clear();
            self.texts.clear();
        }
        let place = self.known.entry(pick).or_insert_with(|| {
            searcher.unpack(pick, &mut self.loadout);
            catalog.write_name(&self.loadout, &mut self.text);
            self.texts.push_str(&self.text);
            self.texts.len() - self.text.len()..self.texts.len()
        });
        self.last = Some((pick, place.clone()));
        place.clone()
    }
}
