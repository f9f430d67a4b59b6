//! A shop's classes before `allow` has had its say, which may depend on the player's level.

use super::backpointers::Backpointers;
use super::classes::Class;
use super::fold::Fold;
use super::key::{Layout, WIDE};
use super::{Gear, forecast};
use crate::error::Result;
use crate::game::{Game, Schema, Stats};
use crate::limits;
use crate::run::Progress;
use crate::search::shop::offer::Offer;
use crate::search::{Legality, Pick};
use rustc_hash::FxHashMap;
use std::sync::Arc;

enum Classes {
    /// With no `allow`, they are indexed at once.
    Ready(Arc<Gear>),
    Narrow(Vec<Class<1>>),
    Wide(Vec<Class<WIDE>>),
}

pub struct Folded {
    classes: Classes,
    layout: Layout,
    required: Vec<usize>,
    backpointers: Backpointers,
}

impl Folded {
    pub fn new(game: &Game, schema: &Schema, offer: &Offer, progress: &dyn Progress) -> Result<Self> {
        let (layout, mut backpointers) =
            (Layout::new(schema, offer)?, Backpointers::new(game.shop.items().count()));
        forecast::check(schema, offer, limits::CLASSES)?;
        let classes = match layout.is_wide() {
            false => Classes::Narrow(Fold::run(schema, &layout, offer, &mut backpointers, progress)?),
            true => Classes::Wide(Fold::run(schema, &layout, offer, &mut backpointers, progress)?),
        };
        progress.finish();
        let mut folded = Self { classes, layout, required: offer.required.clone(), backpointers };
        if game.rules.allow.is_empty() {
            folded.classes = Classes::Ready(folded.legal_for(game, schema, &game.player)?.into());
        }
        Ok(folded)
    }

    pub fn len(&self) -> usize {
        match &self.classes {
            Classes::Ready(gear) => gear.len(),
            Classes::Narrow(classes) => classes.len(),
            Classes::Wide(classes) => classes.len(),
        }
    }

    /// `None` if what is legal depends on the player.
    pub fn for_any_player(&self) -> Option<Arc<Gear>> {
        if let Classes::Ready(gear) = &self.classes { Some(gear.clone()) } else { None }
    }

    pub fn legal_for(&self, game: &Game, schema: &Schema, player: &Stats) -> Result<Gear> {
        match &self.classes {
            Classes::Ready(gear) => Ok(Gear::clone(gear)),
            Classes::Narrow(classes) => self.legal_among(classes, game, schema, player),
            Classes::Wide(classes) => self.legal_among(classes, game, schema, player),
        }
    }

    fn legal_among<const N: usize>(
        &self,
        classes: &[Class<N>],
        game: &Game,
        schema: &Schema,
        player: &Stats,
    ) -> Result<Gear> {
        let (mut legality, mut verdicts) = (Legality::new(game, schema), FxHashMap::default());
        legality.meet(player);
        let limited = self.layout.selector(schema.digits_read(game.rules.limits()));
        Gear::new(classes, &self.layout, game, schema, |class| {
            if game.rules.allow.is_empty() {
                return Ok(true);
            }
            if let Some(&is_legal) = verdicts.get(&limited(class.key)) {
                return Ok(is_legal);
            }
            let is_legal =
                legality.broken_rule(&self.layout.unpack(class.key).collect::<Vec<_>>())?.is_none();
            verdicts.insert(limited(class.key), is_legal);
            Ok(is_legal)
        })
    }

    /// Fills `out` with the positions of a pick's items, in shop order.
    pub fn positions(&self, pick: Pick, out: &mut Vec<usize>) {
        out.clear();
        self.backpointers.positions(!pick.parts[0], out);
        if !self.required.is_empty() {
            out.extend(&self.required);
            out.sort_unstable();
        }
    }
}
