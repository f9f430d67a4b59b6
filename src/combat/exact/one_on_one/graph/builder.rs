//! Running an effect for a whole area of hp values at once.
//!
//! A *path* is one way that the effect can have gone so far, for some of the area. A roll splits it by
//! outcome. A fall, a heal that meets the cap, or a formula that reads hp splits its area.

use super::kernel::{Area, BOSS, Changes, HpRange, Kernel, KernelTerm, Map, PLAYER, To};
use crate::combat::duel::total_of_strikes;
use crate::combat::exact::one_on_one::layout::{Field, FullHp, Who};
use crate::combat::exact::one_on_one::script::{Action, CompiledEffect, Expr, Op, Sink};
use crate::error::{Result, bail};
use crate::formula::{Assignment, Bounds, Distribution, Input, Number, Trend};
use crate::limits;
use crate::words::grouped;
use indexmap::{IndexMap, IndexSet};
use itertools::iproduct;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// A span of hp this short is quicker to read value by value than to bound.
const SHORT_SPAN: usize = 4;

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
pub struct Path {
    area: Area,
    maps: [Map; 2],
    changes: Changes,
    steps: SmallVec<[Number; 2]>,
}

impl Path {
    pub fn new(area: Area) -> Self {
        Self { area, maps: [Map::SAME; 2], changes: Changes::new(), steps: SmallVec::new() }
    }

    /// For a foe that comes to the front with `hp`, which moves from its field to the value table.
    pub fn arriving(area: Area, field: Field, hp: i64) -> Self {
        let mut path = Self::new(area);
        path.maps[BOSS] = Map::Fixed(hp);
        path.set(field, 1);
        path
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
type Paths = IndexMap<Path, f64, FxBuildHasher>;

pub struct TransitionBuilder<'a> {
    full: &'a FullHp,
    fields: &'a [i64],
    /// The fields whose values are the value table's axes.
    axes: [Field; 2],
    /// Whether one foe is left.
    is_last: bool,
    exits: IndexSet<Exit, FxBuildHasher>,
    terms: IndexMap<(Area, [Map; 2], To), f64, FxBuildHasher>,
    wins: Vec<(Area, Changes, f64)>,
    /// The inputs of the hit and the strikes when last rolled, and their total.
    attack: Option<(Vec<Input>, Amounts)>,
    /// Paths made and values read so far.
    pub work: u64,
}

impl<'a> TransitionBuilder<'a> {
    pub fn new(full: &'a FullHp, fields: &'a [i64], axes: [Field; 2], is_last: bool) -> Self {
        let (exits, terms, wins, attack, work) = Default::default();
        Self { full, fields, axes, is_last, exits, terms, wins, attack, work }
    }

    pub fn finish(self, open: Vec<Area>) -> (Kernel, Vec<Exit>) {
        let terms =
            self.terms.into_iter().map(|((area, maps, to), odds)| KernelTerm { area, maps, to, odds });
        (Kernel { open, terms: terms.collect(), wins: self.wins }, self.exits.into_iter().collect())
    }

    fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work as u64;
        if self.work > limits::BATTLE_TURN_OUTCOMES {
            let limit = grouped(limits::BATTLE_TURN_OUTCOMES);
            bail!(Limit: "one turn of the battle has more than the limit of {limit} outcomes over all hp values; scale hp and rolls down, or read hp in fewer formulas");
        }
        Ok(())
    }

    fn value(&self, path: &Path, field: Field, hp: [i64; 2]) -> i64 {
        let changed = || path.changes.iter().find(|(changed, _)| *changed == field);
        match self.axes.iter().position(|&axis| axis == field) {
            Some(axis) => path.maps[axis].of(hp[axis]),
            None => changed().map_or(self.fields[field], |(_, value)| *value),
        }
    }

    fn distribution(
        &mut self,
        expr: &Expr,
        attack: Option<&[Expr; 2]>,
        path: &Path,
        hp: [i64; 2],
    ) -> Result<Distribution> {
        let inputs = |expr: &Expr| expr.inputs(|field| self.value(path, field, hp), &path.steps, self.full);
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

    /// Cuts a span of one axis into pieces over which a formula is sure to stay the same, stopping once they are too many.
    fn divide(&self, expr: &Expr, path: &Path, axis: usize, span: HpRange, pieces: &mut Vec<HpRange>) {
        let is_constant = || {
            let area = path.area.with(axis, span).0;
            let [low, high] = [area.map(|span| span.low), area.map(|span| span.high)]
                .map(|hp| expr.inputs(|field| self.value(path, field, hp), &path.steps, self.full));
            let inputs = low
                .into_iter()
                .zip(high)
                .map(|(low, high)| Bounds::between(low.number, high.number, Trend::Flat));
            expr.formula.bounds(&inputs.collect::<Vec<_>>()).range.is_some_and(|(low, high)| low == high)
        };
        let room = (limits::BATTLE_TURN_OUTCOMES as usize + 1).saturating_sub(pieces.len());
        if span.len() <= SHORT_SPAN || room == 0 || expr.formula.rolls() || expr.formula.attacks() {
            pieces.extend(span.values().take(room).map(|hp| HpRange::new(hp, hp)));
        } else if is_constant() {
            pieces.push(span);
        } else {
            span.split(span.low.midpoint(span.high))
                .into_iter()
                .for_each(|half| self.divide(expr, path, axis, half, pieces));
        }
    }

    /// Splits a path's area into parts over which what `summary` makes of a formula stays the same.
    fn read<T: PartialEq>(
        &mut self,
        expr: &Expr,
        attack: Option<&[Expr; 2]>,
        path: &Path,
        summary: impl Fn(&Distribution) -> Result<T>,
    ) -> Result<Vec<(Area, T)>> {
        let attack = attack.filter(|_| expr.formula.attacks());
        let pieces = |axis: usize| {
            let mut fields = expr.fields().chain(attack.into_iter().flatten().flat_map(Expr::fields));
            let varies =
                matches!(path.maps[axis], Map::Shift(_)) && fields.any(|field| field == self.axes[axis]);
            let mut pieces = Vec::new();
            match varies {
                true => self.divide(expr, path, axis, path.area.0[axis], &mut pieces),
                false => pieces.push(path.area.0[axis]),
            }
            pieces
        };
        let (rows, columns) = (pieces(PLAYER), pieces(BOSS));
        self.spend(rows.len().saturating_mul(columns.len()))?;
        let mut bands: Vec<(HpRange, Vec<(HpRange, T)>)> = Vec::new();
        for row in rows {
            let mut band = Vec::new();
            for &column in &columns {
                let distribution = self.distribution(expr, attack, path, [row.low, column.low])?;
                self.spend(distribution.len() / 8)?;
                extend_run(&mut band, column, summary(&distribution)?);
            }
            extend_run(&mut bands, row, band);
        }
        let parts = |(rows, band): (HpRange, Vec<(HpRange, T)>)| {
            band.into_iter().map(move |(columns, value)| (Area([rows, columns]), value))
        };
        Ok(bands.into_iter().flat_map(parts).collect())
    }

    /// For each part of the area, each result that a test can have and its odds. `None` counts as true.
    pub fn truths(&mut self, test: Option<&Expr>, area: Area) -> Result<Vec<(Area, bool, f64)>> {
        let Some(test) = test else { return Ok(vec![(area, true, 1.0)]) };
        let parts =
            self.read(test, None, &Path::new(area), |distribution| Ok(distribution.odds_of_truth()))?;
        let results = |(area, (no, yes)): (Area, (Option<f64>, Option<f64>))| {
            [(false, no), (true, yes)]
                .into_iter()
                .filter_map(move |(is_true, odds)| Some((area, is_true, odds?)))
        };
        Ok(parts.into_iter().flat_map(results).collect())
    }

    pub fn test(&mut self, test: &Expr, area: Area) -> Result<()> {
        for (area, is_true, odds) in self.truths(Some(test), area)? {
            self.go_on(Path::new(area), odds, Outcome::Done(is_true));
        }
        Ok(())
    }

    pub fn run(&mut self, effect: &CompiledEffect, mut path: Path, odds: f64) -> Result<()> {
        path.steps.resize(effect.step_count, Number::ZERO);
        let mut paths = Paths::from_iter([(path, odds)]);
        for (index, op) in effect.ops.iter().enumerate() {
            let is_read_later =
                |step| effect.ops[index + 1..].iter().any(|later| later.value.reads_step(step));
            let dead_steps: Vec<_> = (0..effect.step_count).filter(|&step| !is_read_later(step)).collect();
            let mut next = Paths::default();
            for (path, odds) in paths {
                for (area, outcomes) in
                    self.read(&op.value, effect.attack.as_ref(), &path, |distribution| {
                        outcomes(op, distribution)
                    })?
                {
                    self.spend(outcomes.len())?;
                    for (value, more) in outcomes {
                        for mut path in self.apply(op.sink, value, path.within(area), odds * more) {
                            // Paths that differ only in a step that is done with are one.
                            dead_steps.iter().for_each(|&step| path.steps[step] = Number::ZERO);
                            *next.entry(path).or_default() += odds * more;
                        }
                    }
                }
            }
            paths = next;
        }
        paths.into_iter().for_each(|(path, odds)| self.go_on(path, odds, Outcome::Done(true)));
        Ok(())
    }

    /// Returns what goes on. Where someone falls, the path ends here.
    fn apply(&mut self, sink: Sink, value: Number, mut path: Path, odds: f64) -> SmallVec<[Path; 2]> {
        let (field, amount) = match sink {
            Sink::Step(step) => {
                path.steps[step] = value;
                return [path].into_iter().collect();
            }
            Sink::Counter(field, _) | Sink::Hp(field, ..) => (field, value.floor_capped()),
        };
        let axis = self.axes.iter().position(|&axis| axis == field);
        let mut parts = SmallVec::<[Path; 2]>::new();
        match (sink, axis.map(|axis| (axis, path.maps[axis]))) {
            (
                Sink::Hp(_, how @ (Assignment::Add | Assignment::Subtract), who),
                Some((axis, Map::Shift(shift))),
            ) => {
                let (span, full) = (path.area.0[axis], self.full.of(who));
                let (spans, maps) = match how {
                    Assignment::Add => {
                        (span.split(full - shift - amount), [Map::Shift(shift + amount), Map::Fixed(full)])
                    }
                    _ => (span.split(amount - shift), [Map::Fixed(0), Map::Shift(shift - amount)]),
                };
                for (span, map) in spans.into_iter().zip(maps).filter(|(span, _)| !span.is_empty()) {
                    let mut part = path.within(path.area.with(axis, span));
                    part.maps[axis] = map;
                    parts.push(part);
                }
            }
            _ => {
                let after = sink.applied(self.value(&path, field, [0; 2]), amount, self.full);
                match axis {
                    Some(axis) => path.maps[axis] = Map::Fixed(after),
                    None => path.set(field, after),
                }
                parts.push(path);
            }
        }
        if let Sink::Hp(.., who) = sink {
            let lowest = |part: &Path| part.area.0.map(|span| span.low);
            if let Some(index) = parts.iter().position(|part| self.value(part, field, lowest(part)) == 0) {
                self.fall(who, axis, parts.remove(index), odds);
            }
        }
        parts
    }

    fn fall(&mut self, who: Who, axis: Option<usize>, mut path: Path, odds: f64) {
        match who {
            Who::Player => *self.terms.entry((path.area, [Map::SAME; 2], To::Lost)).or_default() += odds,
            Who::Foe(_) if self.is_last => {
                self.wins.extend((!path.changes.is_empty()).then(|| (path.area, path.changes.clone(), odds)));
                *self.terms.entry((path.area, [path.maps[PLAYER], Map::SAME], To::Won)).or_default() += odds;
            }
            Who::Foe(foe) => {
                // The next foe arrives from the first column.
                axis.into_iter().for_each(|axis| path.maps[axis] = Map::Fixed(1));
                self.go_on(path, odds, Outcome::Fell(foe));
            }
        }
    }

    fn go_on(&mut self, path: Path, odds: f64, outcome: Outcome) {
        let to = To::Exit(self.exits.insert_full(Exit { changes: path.changes, outcome }).0 as u32);
        let pieces = |axis: usize| -> SmallVec<[(HpRange, Map); 3]> {
            let (span, map) = (path.area.0[axis], path.maps[axis]);
            let Map::Fixed(hp) = map else { return smallvec::smallvec![(span, map)] };
            let pieces = [
                (span.split(hp - 1)[0], map),
                (span.and(HpRange::new(hp, hp)), Map::SAME),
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
                .for_each(|(area, odds)| self.go_on(Path::new(area), odds, Outcome::Done(true)));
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
                        self.read(weight, None, &Path::new(area), size)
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
        let mut path = Path::new(area);
        action.uses.iter().for_each(|&(field, amount)| path.set(field, self.fields[field] - amount));
        self.run(&action.effect, path, odds).map_err(|error| action.locate(error))
    }
}

/// Lengthens the last run if it has this value.
fn extend_run<T: PartialEq>(runs: &mut Vec<(HpRange, T)>, span: HpRange, value: T) {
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
