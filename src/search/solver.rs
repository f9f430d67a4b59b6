//! A game ready for searching, and what earlier searches of it left to reuse.

use super::Loadout;
use super::effort::Effort;
use super::full::{Folded, Gear, most_classes};
use super::pruned::{Order, Space};
use crate::combat::Opening;
use crate::error::{ErrorKind, Note, Result};
use crate::game::{Bosses, Game, Odds, Schema, Search, Side, Stat, Stats, names_read};
use crate::run::Progress;
use crate::search::shop::offer::{Offer, Stages};
use crate::search::shop::stock::Stock;
use crate::{kept, limits};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Sizes are in classes, with so many more for each entry.
type Kept<K, V> = kept::Kept<K, V, { limits::CLASSES }>;
const ENTRY_SIZE: usize = 100;

/// A game made ready for searching. It keeps its folds of the shop, the costly part, so keep it.
pub struct Solver {
    pub(crate) game: Game,
    pub(crate) schema: Schema,
    /// How many loadouts the slots allow, before any rule about legality or stages.
    pub(crate) loadouts: u128,
    pub(super) stock: Stock,
    pub(super) stages: Stages,
    pub(super) effort: Effort,
    /// By tier.
    folds: Kept<usize, Result<Arc<Folded>>>,
    /// By tier, and the player's base in the stats that `allow` reads.
    gears: Kept<(usize, Vec<Stat>), Arc<Gear>>,
    spaces: Kept<(usize, Order), Result<Arc<Space>>>,
    pub(super) memory: super::simulated::Memory,
    notes: Mutex<Vec<Note>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What is to be kept, and its size. A refusal is kept too, since it can take a second.
fn with_refusal<T>(made: Result<T>, size: fn(&T) -> usize) -> Result<(Result<Arc<T>>, usize)> {
    let size = made.as_ref().map_or(0, size) + ENTRY_SIZE;
    match made {
        Err(error) if error.kind() != ErrorKind::Limit => Err(error),
        made => Ok((made.map(Arc::new), size)),
    }
}

impl Solver {
    /// Fails if the slots allow no loadout, or the shop is past a limit. The shop is folded when it is first searched.
    pub fn new(game: &Game) -> Result<Self> {
        Ok(Self {
            schema: Schema::of_duel(game)?,
            loadouts: game.checked_loadout_count()?,
            stock: Stock::fold(game)?,
            stages: Stages::new(game)?,
            effort: Effort::USUAL.times(game.rules.effort),
            game: game.clone(),
            folds: Kept::default(),
            gears: Kept::default(),
            spaces: Kept::default(),
            memory: Default::default(),
            notes: Mutex::default(),
        })
    }

    /// What searches have had to say since this was last called, a line each: lost counts, rules that leave no loadout, doubtful verdicts.
    pub fn take_notes(&self) -> Vec<String> {
        self.take_typed_notes().iter().map(Note::to_string).collect()
    }

    pub(crate) fn take_typed_notes(&self) -> Vec<Note> {
        std::mem::take(&mut lock(&self.notes))
    }

    pub(crate) fn note(&self, note: impl Into<Note>) {
        let (note, mut notes) = (note.into(), lock(&self.notes));
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub(super) fn note_sampling(&self) {
        self.note(Note::remark("the shop is too large to search exactly, so some loadouts are the best that a bounded search found; their chances are exact, but a better one may exist"));
    }

    /// Whether a loadout beats every hp up to some number. In a battle, less hp is not always easier.
    pub(crate) fn has_staircase(&self, bosses: &Bosses) -> bool {
        !self.game.is_battle(bosses)
    }

    /// Whether a sample of the shop may stand in for a search that is too large.
    pub(super) fn may_sample(&self) -> bool {
        matches!(self.game.rules.search, Search::Auto | Search::Bounded)
    }

    /// The terms that one boss's battles may take. Work that was asked for by name is done, as far as the hard limits allow.
    pub(crate) fn allowance(&self) -> u64 {
        if self.game.rules.odds == Odds::Exact || !self.may_sample() { u64::MAX } else { self.effort.terms }
    }

    /// Whether the shop may have more classes than a full search holds.
    pub(crate) fn is_vast(&self) -> bool {
        most_classes(&self.schema, self.loadouts) > limits::CLASSES as u128
    }

    /// Whether an item with these stats is on sale for a boss with those.
    pub(crate) fn is_on_sale(&self, item: &Stats, boss: &Stats) -> bool {
        self.stages.of_item(item) <= self.stages.of_boss(boss)
    }

    /// Whether an item with the `first` stats goes on sale no later than one with the `second`.
    pub(crate) fn is_on_sale_as_soon(&self, first: &Stats, second: &Stats) -> bool {
        self.stages.of_item(first) <= self.stages.of_item(second)
    }

    /// The first tier at which an item with these stats is on sale.
    pub(crate) fn tier_of_item(&self, item: &Stats) -> usize {
        self.stages.of_item(item)
    }

    /// A loadout as an evaluator takes it.
    pub(crate) fn totals(&self, loadout: &Loadout) -> Vec<i64> {
        if !self.game.has_party() {
            return self.schema.totals(&loadout.positions);
        }
        let of_owner = |owner| {
            loadout
                .copies()
                .filter(|&(own, _)| own == owner)
                .map(|(_, position)| position)
                .collect::<Vec<_>>()
        };
        (0..=self.game.shared_owner()).flat_map(|owner| self.schema.totals(&of_owner(owner))).collect()
    }

    pub(crate) fn opening_of(&self, loadout: &Loadout) -> Result<Opening> {
        if loadout.potions.iter().all(|&count| count == 0) {
            return Ok(Opening::NONE);
        }
        Ok(Opening::of_percent(self.game.potions.plan(&loadout.potions)?.total()))
    }

    pub(super) fn offer(&self, tier: usize) -> Offer {
        Offer::new(&self.game, &self.stages, tier)
    }

    pub(super) fn folded(&self, tier: usize, progress: &dyn Progress) -> Result<Arc<Folded>> {
        let fold = || Folded::new(&self.game, &self.schema, &self.offer(tier), progress);
        self.folds.get_sized(tier, |_| with_refusal(fold(), Folded::len))?
    }

    /// The fold's legal classes for this player.
    pub(super) fn gear(&self, tier: usize, folded: &Folded, player: &Stats) -> Result<Arc<Gear>> {
        if let Some(gear) = folded.for_any_player() {
            return Ok(gear);
        }
        let base = names_read(self.game.rules.limits(), Side::Player)
            .into_iter()
            .map(|name| player.get(name).clone());
        self.gears.get_sized((tier, base.collect()), |_| {
            let gear = folded.legal_for(&self.game, &self.schema, player)?;
            let size = gear.len() + ENTRY_SIZE;
            Ok((Arc::new(gear), size))
        })
    }

    pub(super) fn space(&self, tier: usize, order: &Order, progress: &dyn Progress) -> Result<Arc<Space>> {
        let space = || Space::new(&self.schema, &self.offer(tier), order, &[], progress);
        self.spaces.get_sized((tier, order.clone()), |_| with_refusal(space(), |space| 4 * space.len()))?
    }

    /// The legal loadouts for the game's own player with everything on sale; `None` if they are too many to fold.
    pub(crate) fn legal_loadouts(&self, progress: &dyn Progress) -> Result<Option<u128>> {
        if !self.game.has_limits() {
            return Ok(Some(self.loadouts));
        }
        let tier = self.stages.last();
        let gear = match self.folded(tier, progress) {
            Err(error) if error.kind() == ErrorKind::Limit => return Ok(None),
            folded => self.gear(tier, &*folded?, &self.game.player)?,
        };
        Ok(Some(gear.loadouts * self.stock.classes.iter().map(|(_, tally)| tally.count).sum::<u128>()))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("loadouts", &self.loadouts).finish_non_exhaustive()
    }
}
