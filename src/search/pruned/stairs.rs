//! The answers along the hp axis from one walk.
//!
//! Gear comes in the order of the tie rule, so only a *record*, which reaches further than all before
//! it, can be a cheapest win. Each record says how far the next must reach. For losses the records
//! reach less and less. Potions are added to the records afterwards.

use super::walk::{Extra, Tools};
use super::{branch::Branch, space::Space};
use crate::combat::{Evaluator, Opening};
use crate::error::Result;
use crate::game::Range;
use crate::search::{Entrant, Goal, Pick, Standing, Step, shop::stock::Stock};

pub const NO_WIN: i64 = i64::MAX;

/// Steps of (the hp index where it ends, value).
pub type Curve<T> = Vec<(u64, T)>;

struct Records<'r> {
    hp: &'r Range,
    /// How many of its values matter.
    count: u64,
    potions: &'r [(Opening, Pick)],
    is_dearest: bool,
    /// Reaches beyond these are all alike.
    window: (i64, i64),
    /// What the next record must reach or, for losses, fall short of; `None` once there can be no next.
    next: Option<i64>,
    /// What a win may cost and still matter, from the hp values that are still open.
    caps: &'r [(u64, i64)],
    least_by_caps: i64,
    /// Each record with each potion pick, and the hp values that they beat.
    found: &'r mut Vec<(Pick, u64)>,
}

impl<'r> Records<'r> {
    fn new(
        hp: &'r Range,
        count: u64,
        potions: &'r [(Opening, Pick)],
        is_dearest: bool,
        found: &'r mut Vec<(Pick, u64)>,
    ) -> Self {
        let least = potions.iter().map(|(opening, _)| opening.hp_left(hp.first())).min().unwrap_or(0);
        let most = potions.iter().map(|(opening, _)| opening.hp_left(hp.value(count - 1))).max().unwrap_or(0);
        found.clear();
        let next = Some(if is_dearest { most } else { least });
        Self {
            hp,
            count,
            potions,
            is_dearest,
            window: (least - 1, most),
            next,
            caps: &[],
            least_by_caps: 0,
            found,
        }
    }

    /// Leaves only what is an answer somewhere, by the tie rule.
    fn finish(self) {
        let is_dearest = self.is_dearest;
        self.found.sort_unstable();
        self.found.retain(|&(_, beaten)| if is_dearest { beaten < self.count } else { beaten > 0 });
        self.found
            .dedup_by(|later, earlier| if is_dearest { later.1 >= earlier.1 } else { later.1 <= earlier.1 });
    }
}

impl Goal for Records<'_> {
    type Score = ();

    #[inline]
    fn wants(&self, pick: Pick, _: Option<&()>) -> bool {
        self.next.is_some() && self.caps.last().is_none_or(|&(_, cap)| pick.cost <= cap)
    }

    #[inline]
    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<()>> {
        while let [(end, cap), rest @ ..] = self.caps
            && *cap < entrant.pick.cost
            && !rest.is_empty()
        {
            let left = self.potions.iter().map(|(opening, _)| opening.hp_left(self.hp.value(*end)));
            (self.least_by_caps, self.caps) = (left.min().unwrap_or(0), rest);
        }
        let Some(next) = self.next else { return Ok(None) };
        let beats = evaluator.beats(entrant.fighter, Opening::NONE.on(next.max(self.least_by_caps)))?;
        Ok((beats != self.is_dearest).then_some(()))
    }

    fn take(&mut self, evaluator: &mut Evaluator, entrant: &Entrant, (): ()) -> Result<()> {
        let reach = evaluator.reach(entrant.fighter, self.window.0..=self.window.1)?;
        self.next = None;
        for &(opening, potions) in self.potions {
            let beaten = self.hp.count_up_to(opening.stretch(reach).min(self.hp.last())).min(self.count);
            self.found.push((entrant.pick.and(potions), beaten));
            let left = |index| opening.hp_left(self.hp.value(index));
            if self.is_dearest {
                self.next = self.next.max(beaten.checked_sub(1).map(left));
            } else if beaten < self.count {
                self.next = Some(self.next.map_or(left(beaten), |next| next.min(left(beaten))));
            }
        }
        Ok(())
    }
}

/// Buffers that are reused from walk to walk. They must stay with one stock.
#[derive(Default)]
pub struct Stairs {
    /// For wins, and for losses.
    found: [Vec<(Pick, u64)>; 2],
    potions: [Vec<(Opening, Pick)>; 2],
}

impl Stairs {
    fn load(&mut self, stock: &Stock) {
        if self.potions[0].is_empty() {
            self.potions = [false, true].map(|is_dearest| stock.useful_picks(is_dearest));
        }
    }

    /// Finds the wins along `hp` or, in a space for losses, those.
    pub fn find(&mut self, tools: &mut Tools, space: &Space, stock: &Stock, hp: &Range) -> Result<()> {
        self.load(stock);
        let side = usize::from(space.is_dearest());
        let mut records =
            Records::new(hp, hp.len(), &self.potions[side], space.is_dearest(), &mut self.found[side]);
        space.pursue(tools, Opening::NONE, Extra::of_potions(Pick::default()), &mut records)?;
        records.finish();
        Ok(())
    }

    /// As if no wins had been found, or no losses.
    pub fn forget(&mut self, is_dearest: bool) {
        self.found[usize::from(is_dearest)].clear();
    }

    /// Fills `steps` from what was last found.
    pub fn join(&self, hp: &Range, steps: &mut Vec<Step>) {
        // A win holds up to the values that it beats, and a loss from there on.
        let (mut wins, mut losses) = (self.found[0].iter().peekable(), self.found[1].iter().rev().peekable());
        let (mut start, mut loss) = (0, None);
        steps.clear();
        while start < hp.len() {
            wins.next_if(|(_, beaten)| *beaten <= start);
            loss = losses.next_if(|(_, beaten)| *beaten <= start).map(|(pick, _)| *pick).or(loss);
            let end = [wins.peek(), losses.peek()]
                .into_iter()
                .flatten()
                .map(|(_, beaten)| *beaten)
                .min()
                .unwrap_or(hp.len());
            steps.push(Step {
                end,
                counts: None,
                win: wins.peek().map(|(pick, _)| *pick),
                loss,
                floor: None,
                standing: Standing::EXACT,
            });
            start = end;
        }
    }

    /// See [`Searcher::trace`](crate::search::Searcher::trace).
    pub fn trace(
        &mut self,
        tools: &mut Tools,
        branch: &Branch,
        stock: &Stock,
        hp: &Range,
        (floor, caps): (i64, &Curve<i64>),
        curve: &mut Curve<i64>,
    ) -> Result<()> {
        self.load(stock);
        let (potions, winnable) = (&self.potions[0], caps[caps.len() - 1].0);
        let mut records = Records { caps, ..Records::new(hp, winnable, potions, false, &mut self.found[0]) };
        let pick = Pick { cost: branch.cost, ..Pick::default() };
        let item = Extra {
            pick,
            totals: &branch.totals,
            group: branch.group,
            least_cost: floor - potions[0].1.cost,
        };
        branch.rest.pursue(tools, Opening::NONE, item, &mut records)?;
        records.finish();
        curve.clear();
        curve.extend(self.found[0].iter().map(|&(pick, beaten)| (beaten, pick.cost)));
        if curve.last().is_none_or(|&(end, _)| end < winnable) {
            curve.push((winnable, NO_WIN));
        }
        Ok(())
    }
}
