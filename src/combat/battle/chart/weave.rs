//! Running an effect for a whole area of hp values at once.
//!
//! A *strand* is one way that the effect can have gone so far, for some of the area. A roll splits it by
//! outcome. A fall, a heal that meets the cap, or a formula that reads hp splits its area.

use super::shape::{Area, BOSS, Changes, Map, PLAYER, Shape, Span, Term, To};
use crate::combat::battle::cast::{Field, FullHp, Who};
use crate::combat::battle::script::{Action, Deed, Expr, Op, Sink};
use crate::combat::duel::total_of_strikes;
use crate::error::{Result, bail};
use crate::formula::{Assignment, Distribution, Input, Number};
use crate::limits;
use crate::words::grouped;
use indexmap::{IndexMap, IndexSet};
use itertools::iproduct;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Nobody fell. A test has its result, and anything else is true.
    Done(bool),
    Fell(u8),
}

/// A way for the battle to go on.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Exit {
    pub changes: Changes,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Strand {
    area: Area,
    maps: [Map; 2],
    changes: Changes,
    steps: SmallVec<[Number; 2]>,
}

impl Strand {
    pub fn new(area: Area) -> Self {
        Self { area, maps: [Map::SAME; 2], changes: Changes::new(), steps: SmallVec::new() }
    }

    /// For a foe that comes to the front with `hp`, which moves from its field to the plane.
    pub fn arriving(area: Area, field: Field, hp: i64) -> Self {
        let mut strand = Self::new(area);
        strand.maps[BOSS] = Map::Fixed(hp);
        strand.set(field, 1);
        strand
    }

    fn within(&self, area: Area) -> Self {
        Self { area, ..self.clone() }
    }

    fn set(&mut self, field: Field, value: i64) {
        match self.changes.binary_search_by_key(&field, |(field, _)| *field) {
            Ok(index) => self.changes[index].1 = value,
            Err(index) => self.changes.insert(index, (field, value)),
        }
    }
}

type Amounts = Vec<(i64, f64)>;
type Strands = IndexMap<Strand, f64, FxBuildHasher>;

pub struct Weaver<'a> {
    full: &'a FullHp,
    fields: &'a [i64],
    /// The fields whose values are the plane's axes.
    axes: [Field; 2],
    /// Whether one foe is left.
    is_last: bool,
    exits: IndexSet<Exit, FxBuildHasher>,
    terms: IndexMap<(Area, [Map; 2], To), f64, FxBuildHasher>,
    wins: Vec<(Area, Changes, f64)>,
    /// The inputs of the hit and the strikes when last rolled, and their total.
    attack: Option<(Vec<Input>, Amounts)>,
    /// Strands made and values read so far.
    pub work: u64,
}

impl<'a> Weaver<'a> {
    pub fn new(full: &'a FullHp, fields: &'a [i64], axes: [Field; 2], is_last: bool) -> Self {
        let (exits, terms, wins, attack, work) = Default::default();
        Self { full, fields, axes, is_last, exits, terms, wins, attack, work }
    }

    pub fn finish(self, open: Vec<Area>) -> (Shape, Vec<Exit>) {
        let terms = self.terms.into_iter().map(|((area, maps, to), odds)| Term { area, maps, to, odds });
        (Shape { open, terms: terms.collect(), wins: self.wins }, self.exits.into_iter().collect())
    }

    fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work as u64;
        if self.work > limits::BATTLE_TURN_OUTCOMES {
            let limit = grouped(limits::BATTLE_TURN_OUTCOMES);
            bail!(Limit: "one turn of the battle has more than the limit of {limit} outcomes over all hp values; scale hp and rolls down, or read hp in fewer formulas");
        }
        Ok(())
    }

    fn value(&self, strand: &Strand, field: Field, hp: [i64; 2]) -> i64 {
        let changed = || strand.changes.iter().find(|(changed, _)| *changed == field);
        match self.axes.iter().position(|&axis| axis == field) {
            Some(axis) => strand.maps[axis].of(hp[axis]),
            None => changed().map_or(self.fields[field], |(_, value)| *value),
        }
    }

    fn distribution(
        &mut self,
        expr: &Expr,
        attack: Option<&[Expr; 2]>,
        strand: &Strand,
        hp: [i64; 2],
    ) -> Result<Distribution> {
        let inputs =
            |expr: &Expr| expr.inputs(|field| self.value(strand, field, hp), &strand.steps, self.full);
        let own = inputs(expr);
        let Some([hit, strikes]) = attack else { return expr.formula.distribution(&own) };
        let (of_hit, of_strikes) = (inputs(hit), inputs(strikes));
        let both = [&of_hit[..], &of_strikes].concat();
        let rolled = |expr: &Expr, inputs: &[Input]| amounts(expr, &expr.formula.distribution(inputs)?);
        let total = match self.attack.take() {
            Some((last, total)) if last == both => total,
            _ => total_of_strikes(&rolled(hit, &of_hit)?, &rolled(strikes, &of_strikes)?)?,
        };
        expr.formula.distribution_with_attack(&own, &self.attack.insert((both, total)).1)
    }

    /// Splits a strand's area into parts over which what `summary` makes of a formula stays the same.
    fn read<T: PartialEq>(
        &mut self,
        expr: &Expr,
        attack: Option<&[Expr; 2]>,
        strand: &Strand,
        summary: impl Fn(&Distribution) -> Result<T>,
    ) -> Result<Vec<(Area, T)>> {
        let attack = attack.filter(|_| expr.formula.attacks());
        let pieces = |axis: usize| {
            let mut fields = expr.fields().chain(attack.into_iter().flatten().flat_map(Expr::fields));
            let varies =
                matches!(strand.maps[axis], Map::Shift(_)) && fields.any(|field| field == self.axes[axis]);
            let whole = strand.area.0[axis];
            whole
                .values()
                .take(if varies { whole.len() } else { 1 })
                .map(move |hp| if varies { Span::new(hp, hp) } else { whole })
        };
        let (rows, columns) = (pieces(PLAYER), pieces(BOSS));
        self.spend(rows.size_hint().0.saturating_mul(columns.size_hint().0))?;
        let mut bands: Vec<(Span, Vec<(Span, T)>)> = Vec::new();
        for row in rows {
            let mut band = Vec::new();
            for column in columns.clone() {
                let distribution = self.distribution(expr, attack, strand, [row.low, column.low])?;
                self.spend(distribution.len() / 8)?;
                extend_run(&mut band, column, summary(&distribution)?);
            }
            extend_run(&mut bands, row, band);
        }
        let parts = |(rows, band): (Span, Vec<(Span, T)>)| {
            band.into_iter().map(move |(columns, value)| (Area([rows, columns]), value))
        };
        Ok(bands.into_iter().flat_map(parts).collect())
    }

    /// For each part of the area, each result that a test can have and its odds. `None` counts as true.
    pub fn truths(&mut self, test: Option<&Expr>, area: Area) -> Result<Vec<(Area, bool, f64)>> {
        let Some(test) = test else { return Ok(vec![(area, true, 1.0)]) };
        let parts =
            self.read(test, None, &Strand::new(area), |distribution| Ok(distribution.odds_of_truth()))?;
        let results = |(area, (no, yes)): (Area, (Option<f64>, Option<f64>))| {
            [(false, no), (true, yes)]
                .into_iter()
                .filter_map(move |(is_true, odds)| Some((area, is_true, odds?)))
        };
        Ok(parts.into_iter().flat_map(results).collect())
    }

    pub fn test(&mut self, test: &Expr, area: Area) -> Result<()> {
        for (area, is_true, odds) in self.truths(Some(test), area)? {
            self.go_on(Strand::new(area), odds, Outcome::Done(is_true));
        }
        Ok(())
    }

    pub fn run(&mut self, deed: &Deed, mut strand: Strand, odds: f64) -> Result<()> {
        strand.steps.resize(deed.step_count, Number::ZERO);
        let mut strands = Strands::from_iter([(strand, odds)]);
        for (index, op) in deed.ops.iter().enumerate() {
            let is_read_later = |step| deed.ops[index + 1..].iter().any(|later| later.value.reads_step(step));
            let dead_steps: Vec<_> = (0..deed.step_count).filter(|&step| !is_read_later(step)).collect();
            let mut next = Strands::default();
            for (strand, odds) in strands {
                for (area, outcomes) in
                    self.read(&op.value, deed.attack.as_ref(), &strand, |distribution| {
                        outcomes(op, distribution)
                    })?
                {
                    self.spend(outcomes.len())?;
                    for (value, more) in outcomes {
                        for mut strand in self.apply(op.sink, value, strand.within(area), odds * more) {
                            // Strands that differ only in a step that is done with are one.
                            dead_steps.iter().for_each(|&step| strand.steps[step] = Number::ZERO);
                            *next.entry(strand).or_default() += odds * more;
                        }
                    }
                }
            }
            strands = next;
        }
        strands.into_iter().for_each(|(strand, odds)| self.go_on(strand, odds, Outcome::Done(true)));
        Ok(())
    }

    /// Returns what goes on. Where someone falls, the strand ends here.
    fn apply(&mut self, sink: Sink, value: Number, mut strand: Strand, odds: f64) -> SmallVec<[Strand; 2]> {
        let (field, amount) = match sink {
            Sink::Step(step) => {
                strand.steps[step] = value;
                return [strand].into_iter().collect();
            }
            Sink::Counter(field, _) | Sink::Hp(field, ..) => (field, value.floor_capped()),
        };
        let axis = self.axes.iter().position(|&axis| axis == field);
        let mut parts = SmallVec::<[Strand; 2]>::new();
        match (sink, axis.map(|axis| (axis, strand.maps[axis]))) {
            (
                Sink::Hp(_, how @ (Assignment::Add | Assignment::Subtract), who),
                Some((axis, Map::Shift(shift))),
            ) => {
                let (span, full) = (strand.area.0[axis], self.full.of(who));
                let (spans, maps) = match how {
                    Assignment::Add => {
                        (span.split(full - shift - amount), [Map::Shift(shift + amount), Map::Fixed(full)])
                    }
                    _ => (span.split(amount - shift), [Map::Fixed(0), Map::Shift(shift - amount)]),
                };
                for (span, map) in spans.into_iter().zip(maps).filter(|(span, _)| !span.is_empty()) {
                    let mut part = strand.within(strand.area.with(axis, span));
                    part.maps[axis] = map;
                    parts.push(part);
                }
            }
            _ => {
                let after = sink.applied(self.value(&strand, field, [0; 2]), amount, self.full);
                match axis {
                    Some(axis) => strand.maps[axis] = Map::Fixed(after),
                    None => strand.set(field, after),
                }
                parts.push(strand);
            }
        }
        if let Sink::Hp(.., who) = sink {
            let lowest = |part: &Strand| part.area.0.map(|span| span.low);
            if let Some(index) = parts.iter().position(|part| self.value(part, field, lowest(part)) == 0) {
                self.fall(who, axis, parts.remove(index), odds);
            }
        }
        parts
    }

    fn fall(&mut self, who: Who, axis: Option<usize>, mut strand: Strand, odds: f64) {
        match who {
            Who::Player => *self.terms.entry((strand.area, [Map::SAME; 2], To::Lost)).or_default() += odds,
            Who::Foe(_) if self.is_last => {
                self.wins.extend(
                    (!strand.changes.is_empty()).then(|| (strand.area, strand.changes.clone(), odds)),
                );
                *self.terms.entry((strand.area, [strand.maps[PLAYER], Map::SAME], To::Won)).or_default() +=
                    odds;
            }
            Who::Foe(foe) => {
                // The next foe arrives from the first column.
                axis.into_iter().for_each(|axis| strand.maps[axis] = Map::Fixed(1));
                self.go_on(strand, odds, Outcome::Fell(foe));
            }
        }
    }

    fn go_on(&mut self, strand: Strand, odds: f64, outcome: Outcome) {
        let to = To::Exit(self.exits.insert_full(Exit { changes: strand.changes, outcome }).0 as u32);
        let pieces = |axis: usize| -> SmallVec<[(Span, Map); 3]> {
            let (span, map) = (strand.area.0[axis], strand.maps[axis]);
            let Map::Fixed(hp) = map else { return smallvec::smallvec![(span, map)] };
            let pieces = [
                (span.split(hp - 1)[0], map),
                (span.and(Span::new(hp, hp)), Map::SAME),
                (span.split(hp)[1], map),
            ];
            pieces.into_iter().filter(|(span, _)| !span.is_empty()).collect()
        };
        for ((rows, ours), (columns, theirs)) in iproduct!(pieces(PLAYER), pieces(BOSS)) {
            *self.terms.entry((Area([rows, columns]), [ours, theirs], to)).or_default() += odds;
        }
    }

    /// The boss takes its first open move or, if that has a weight, draws among the open ones that have.
    pub fn boss_move(&mut self, menu: &[Action], area: Area) -> Result<()> {
        let menu: Vec<_> = menu.iter().filter(|action| action.is_affordable(self.fields)).collect();
        for (area, weights) in self.weights(&menu, area)? {
            let (mut undecided, total) = (vec![(area, 1.0)], weights.iter().sum::<f64>());
            let drawn = menu.iter().zip(&weights).filter(|(_, weight)| **weight > 0.0);
            for (action, &weight) in menu.iter().zip(&weights) {
                if weight > 0.0 {
                    for ((area, odds), (action, weight)) in
                        iproduct!(std::mem::take(&mut undecided), drawn.clone())
                    {
                        self.make(action, area, odds * weight / total)?;
                    }
                } else if action.weight.is_none() {
                    undecided = self.try_move(action, undecided)?;
                }
            }
            undecided
                .into_iter()
                .for_each(|(area, odds)| self.go_on(Strand::new(area), odds, Outcome::Done(true)));
        }
        Ok(())
    }

    /// Makes a move wherever its `when` is true, and returns the rest.
    fn try_move(&mut self, action: &Action, parts: Vec<(Area, f64)>) -> Result<Vec<(Area, f64)>> {
        let mut rest = Vec::new();
        for (area, odds) in parts {
            for (area, is_open, more) in
                self.truths(action.when.as_ref(), area).map_err(|error| action.locate(error))?
            {
                if is_open { self.make(action, area, odds * more)? } else { rest.push((area, odds * more)) }
            }
        }
        Ok(rest)
    }

    /// Splits an area into parts in which each move has one weight: 0 if it has none, or is closed.
    fn weights(&mut self, menu: &[&Action], area: Area) -> Result<Vec<(Area, Vec<f64>)>> {
        let mut parts = vec![(area, vec![0.0; menu.len()])];
        for (index, action) in menu.iter().enumerate() {
            let Some(weight) = &action.weight else { continue };
            let size =
                |distribution: &Distribution| Ok(distribution.outcomes()[0].0.to_f64().clamp(0.0, 1e300));
            for (area, mut weights) in std::mem::take(&mut parts) {
                for (area, is_open, _) in
                    self.truths(action.when.as_ref(), area).map_err(|error| action.locate(error))?
                {
                    let sizes = if is_open {
                        self.read(weight, None, &Strand::new(area), size)
                    } else {
                        Ok(vec![(area, 0.0)])
                    };
                    for (area, size) in sizes.map_err(|error| action.locate(error))? {
                        weights[index] = size;
                        parts.push((area, weights.clone()));
                    }
                }
            }
        }
        Ok(parts)
    }

    fn make(&mut self, action: &Action, area: Area, odds: f64) -> Result<()> {
        let mut strand = Strand::new(area);
        action.uses.iter().for_each(|&(field, amount)| strand.set(field, self.fields[field] - amount));
        self.run(&action.deed, strand, odds).map_err(|error| action.locate(error))
    }
}

/// Lengthens the last run if it has this value.
fn extend_run<T: PartialEq>(runs: &mut Vec<(Span, T)>, span: Span, value: T) {
    match runs.last_mut() {
        Some((last, same)) if *same == value => last.high = span.high,
        _ => runs.push((span, value)),
    }
}

fn amounts(expr: &Expr, distribution: &Distribution) -> Result<Amounts> {
    let amounts = distribution.whole_outcomes();
    expr.amount(&amounts[amounts.len() - 1].0.into(), &[])?;
    Ok(amounts)
}

fn outcomes(op: &Op, distribution: &Distribution) -> Result<Vec<(Number, f64)>> {
    if matches!(op.sink, Sink::Step(_)) {
        return Ok(distribution.outcomes());
    }
    Ok(amounts(&op.value, distribution)?.into_iter().map(|(amount, odds)| (amount.into(), odds)).collect())
}
