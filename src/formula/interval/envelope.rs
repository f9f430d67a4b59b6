//! What a formula with dice can be over whole ranges of its inputs, with the odds.
//!
//! Luck is cut into a few *atoms*, each with its odds and a span that holds the result for every input. For
//! `chance(p) * x`, with `p` from 0.7 to 0.8 and `x` from 10 to 12:
//!
//! ```text
//! odds     0.2     0.1        0.7
//! result   0       0 to 12    10 to 12
//! ```
//!
//! Taking each atom's high end gives a roll that is at least as good as any input's, and its low end one that is no
//! better. That needs no direction for any stat. Merging atoms keeps it true, so the work stays small for any formula.

use crate::formula::distribution::runs::Allowance;
use crate::formula::syntax::term::{Gather, Link, Operator, Pool, Term};
use crate::formula::{Dice, Distribution, Formula, Input, Number, Span};
use smallvec::{SmallVec, smallvec};

/// Atoms for a roll between fixed ends, which is exact up to a d100.
const ROLL_ATOMS: usize = 100;
/// How often one part may be worked out, for the atoms of all the steps around it together.
const MOST_BRANCHES: usize = 400;
/// Odds that differ by less than this differ only by rounding.
const ROUNDING: f64 = 1e-15;

#[derive(Debug, Clone, Copy)]
pub struct Atom {
    pub span: Span,
    /// It can happen even if these have rounded to zero.
    pub odds: f64,
}

#[derive(Debug, Clone, Default)]
pub struct Envelope(SmallVec<[Atom; 3]>);

impl From<Span> for Envelope {
    fn from(span: Span) -> Self {
        Self(smallvec![Atom { span, odds: 1.0 }])
    }
}

impl Envelope {
    pub fn atoms(&self) -> &[Atom] {
        &self.0
    }

    /// The span of every atom.
    pub fn hull(&self) -> Span {
        self.0.iter().map(|atom| atom.span).reduce(Span::hull).expect("something happens")
    }

    /// As 0 or 1, in at most three atoms.
    pub fn truth(&self) -> Self {
        let mut truths = Self::default();
        for atom in &self.0 {
            let span = atom.span.truth();
            match truths.0.iter_mut().find(|known| known.span == span) {
                Some(known) => known.odds += atom.odds,
                None => truths.0.push(Atom { span, odds: atom.odds }),
            }
        }
        truths
    }

    /// What lies between two rolls, of which the second is at least as good. Equal shares of luck are paired.
    fn between(low: &Distribution, high: &Distribution) -> Self {
        let [mut lows, mut highs] = [low, high].map(Distribution::outcomes);
        let (mut paired, mut low, mut high) = (Self::default(), 0, 0);
        loop {
            let odds = lows[low].1.min(highs[high].1).max(0.0);
            paired.0.push(Atom { span: Span::of(&lows[low].0).hull(Span::of(&highs[high].0)), odds });
            lows[low].1 -= odds;
            highs[high].1 -= odds;
            let (has_lows, has_highs) = (low + 1 < lows.len(), high + 1 < highs.len());
            if !has_lows && !has_highs {
                return paired;
            }
            let (is_low_spent, is_high_spent) = (lows[low].1 <= 0.0, highs[high].1 <= 0.0);
            low += usize::from(has_lows && (is_low_spent || !has_highs));
            high += usize::from(has_highs && (is_high_spent || !has_lows));
        }
    }

    /// The second dice must hold the first.
    fn thrown(few: &[Dice], many: &[Dice]) -> Self {
        let throw = |dice| Distribution::thrown(Number::ZERO, dice, &mut Allowance::default());
        match (throw(few), throw(many)) {
            (Ok(low), Ok(high)) => Self::between(&low, &high),
            _ => Span { low: 0.0, high: f64::INFINITY }.into(),
        }
    }

    fn chance(odds: Span) -> Self {
        let Span { low, high } = odds.map(|odds| odds.clamp(0.0, 1.0));
        let is_open = high > low && (high - low > ROUNDING || low == 0.0 || high == 1.0);
        let atoms = [
            (high < 1.0, Span::ZERO, 1.0 - high),
            (is_open, Span::EITHER, high - low),
            (low > 0.0, Span::ONE, low),
        ];
        Self(
            atoms
                .into_iter()
                .filter(|(can_happen, ..)| *can_happen)
                .map(|(_, span, odds)| Atom { span, odds })
                .collect(),
        )
    }

    /// A roll is its low end, plus a random fraction of its number of values. That never falls as either end rises.
    fn roll(low: Span, high: Span, most_pairs: usize) -> Self {
        let first = low.map(f64::floor);
        let last = high.map(f64::floor).combine(Operator::Max, first);
        if first.low < -1e12 || last.high > 1e12 {
            return first.hull(last).into();
        }
        let (fewest, most) = (last.low - first.low + 1.0, last.high - first.high + 1.0);
        let atoms = if fewest == most { (most as usize).min(ROLL_ATOMS) } else { most_pairs.isqrt() } as i64;
        let atom = |index: i64| {
            let low = first.low + (index * fewest as i64 / atoms) as f64;
            let high = first.high + (((index + 1) * most as i64 - 1) / atoms) as f64;
            Atom { span: Span { low, high }, odds: 1.0 / atoms as f64 }
        };
        Self((0..atoms).map(atom).collect())
    }

    /// With about `most` atoms. Likely neighbours are merged only if they are close, and unlikely ones more freely.
    fn coarsened(mut self, most: usize) -> Self {
        if self.0.len() <= most {
            return self;
        }
        let middle = |atom: &Atom| atom.span.low.clamp(-1e30, 1e30) + atom.span.high.clamp(-1e30, 1e30);
        self.0.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
        self.0.dedup_by(|next, kept| (next.span == kept.span).then(|| kept.odds += next.odds).is_some());
        if self.0.len() <= most {
            return self;
        }
        if most == 1 {
            return self.hull().into();
        }
        let tolerance = (middle(&self.0[self.0.len() - 1]) - middle(&self.0[0])) / (most * most) as f64;
        let mut start = middle(&self.0[0]);
        self.0.dedup_by(|next, kept| {
            let is_near = (kept.odds + next.odds) * (middle(next) - start) <= tolerance;
            match is_near {
                true => *kept = Atom { span: kept.span.hull(next.span), odds: kept.odds + next.odds },
                false => start = middle(next),
            }
            is_near
        });
        self
    }

    /// The two are rolled apart.
    fn combine(mut self, operator: Operator, mut other: Self, most_pairs: usize) -> Self {
        if let [only] = other.0[..] {
            self.0.iter_mut().for_each(|atom| atom.span = atom.span.combine(operator, only.span));
        } else if let [only] = self.0[..] {
            other.0.iter_mut().for_each(|atom| atom.span = only.span.combine(operator, atom.span));
            self = other;
        } else {
            let left = self.coarsened(most_pairs / other.0.len().min(most_pairs.isqrt()));
            let right = other.coarsened((most_pairs / left.0.len()).max(3));
            let mut pairs = Vec::with_capacity(left.0.len() * right.0.len());
            for right in &right.0 {
                pairs.extend(left.0.iter().map(|left| Atom {
                    span: left.span.combine(operator, right.span),
                    odds: left.odds * right.odds,
                }));
            }
            self = Self(SmallVec::from_vec(pairs));
        }
        if operator.is_comparison() { self.truth() } else { self }
    }

    fn mix(&mut self, part: &Self, weight: f64) {
        self.0.extend(part.0.iter().map(|atom| Atom { odds: atom.odds * weight, ..*atom }));
    }

    /// One end of each atom, as an exact roll; `None` if an end is too large.
    fn ends(&self, end: impl Fn(Span) -> f64) -> Option<Distribution> {
        const PARTS: i64 = 1 << 10;
        let outcome = |atom: &Atom| {
            let parts = end(Span {
                low: (atom.span.low * PARTS as f64).floor(),
                high: (atom.span.high * PARTS as f64).ceil(),
            });
            (parts.abs() < 1e15).then(|| (Number::fraction(parts as i64, PARTS).reduced(), atom.odds))
        };
        Distribution::from_outcomes(self.0.iter().map(outcome).collect::<Option<_>>()?).ok()
    }

    /// Of several rolls of this.
    fn pooled(&self, gather: Gather, counts: &[Span]) -> Self {
        let whole =
            |end: fn(&Span) -> f64| counts.iter().map(|count| end(count).floor() as i64).collect::<Vec<_>>();
        let (fewest, most, each) = (whole(|count| count.low), whole(|count| count.high), self.hull());
        let rises_with_counts = fewest == most || (each.low >= 0.0 && gather != Gather::Lowest);
        // Which value is the greatest must be known, to tell when a roll explodes.
        let is_exact =
            || self.0.iter().all(|atom| atom.span.is_point() && (2.0 * atom.span.low).fract() == 0.0);
        let rises_with_rolls = gather != Gather::Explode || is_exact();
        let total = |end: fn(Span) -> f64, counts| {
            self.ends(end)?.pooled(gather, counts, &mut Allowance::default()).ok()
        };
        if rises_with_counts
            && rises_with_rolls
            && let Some((low, high)) = total(|span| span.low, &fewest).zip(total(|span| span.high, &most))
        {
            return Self::between(&low, &high);
        }
        let least_added = if gather == Gather::Explode { 1 } else { gather.most_added(&fewest) };
        let added = Span::of(&least_added.into()).hull(Span::of(&gather.most_added(&most).into()));
        each.times(added).into()
    }
}

impl Formula {
    /// For each read between its two inputs. The second has no lower a number and no fewer dice.
    /// One operator weighs up to `most_pairs` of atoms: more give a tighter envelope, more slowly.
    pub fn envelope(&self, [least, most]: [&[Input]; 2], most_pairs: usize) -> Envelope {
        let mut enveloper =
            Enveloper { least, most, steps: vec![Span::ZERO; self.step_count], branches: 1, most_pairs };
        enveloper.envelope(self.tree())
    }
}

struct Enveloper<'a> {
    least: &'a [Input],
    most: &'a [Input],
    steps: Vec<Span>,
    /// How often the present part is being worked out.
    branches: usize,
    most_pairs: usize,
}

impl Enveloper<'_> {
    fn envelope(&mut self, term: &Term) -> Envelope {
        match term {
            Term::Number(number) => Span::of(number).into(),
            Term::Step(step) => self.steps[*step].into(),
            Term::Attack => Span { low: 0.0, high: f64::INFINITY }.into(),
            Term::Stat(read, _) => {
                let number =
                    Span::of(&self.least[*read].number).hull(Span::of(&self.most[*read].number)).into();
                if self.most[*read].dice.is_empty() {
                    number
                } else {
                    self.dice_of(*read).combine(Operator::Add, number, self.most_pairs)
                }
            }
            Term::DiceOf(read, _) => self.dice_of(*read),
            Term::Dice(dice, _) => Envelope::thrown(&[*dice], &[*dice]),
            Term::Chance(odds) => self.each(odds, |_, odds| Envelope::chance(odds)).truth(),
            Term::Roll(ends, _) => self.each(&ends[0], |this, low| {
                this.each(&ends[1], |this, high| Envelope::roll(low, high, this.most_pairs))
            }),
            Term::Call(function, argument, _) => {
                let mut envelope = self.envelope(argument);
                envelope.0.iter_mut().for_each(|atom| atom.span = atom.span.call(*function));
                envelope
            }
            Term::Chain(first, links) => {
                let first = self.envelope(first);
                links.iter().fold(first, |left, link| self.link(left, link))
            }
            Term::If(parts) => self.either(parts),
            Term::Pool(pool) => {
                let roll = self.envelope(&pool.roll).coarsened(self.most_pairs);
                self.pool(pool, &roll, &[])
            }
            Term::Scope(step, parts) => self.each(&parts[0], |this, value| {
                this.steps[*step] = value;
                this.envelope(&parts[1])
            }),
        }
    }

    fn dice_of(&self, read: usize) -> Envelope {
        Envelope::thrown(&self.least[read].dice, &self.most[read].dice)
    }

    /// The mix of what `follow` makes of each atom of a term.
    fn each(&mut self, term: &Term, mut follow: impl FnMut(&mut Self, Span) -> Envelope) -> Envelope {
        let (outer, mut mixed) = (self.branches, Envelope::default());
        let envelope = self.envelope(term).coarsened((MOST_BRANCHES / outer).clamp(1, ROLL_ATOMS));
        if let [only] = envelope.0[..] {
            return follow(self, only.span);
        }
        self.branches *= envelope.0.len();
        for atom in &envelope.0 {
            mixed.mix(&follow(self, atom.span), atom.odds);
        }
        self.branches = outer;
        mixed.coarsened(4 * self.most_pairs)
    }

    fn link(&mut self, left: Envelope, Link { operator, operand, .. }: &Link) -> Envelope {
        let right = self.envelope(operand);
        match operator {
            Operator::And | Operator::Or => {
                left.truth().combine(*operator, right.truth(), self.most_pairs).truth()
            }
            _ => left.combine(*operator, right, self.most_pairs),
        }
    }

    fn either(&mut self, [test, yes, no]: &[Term; 3]) -> Envelope {
        let test = self.envelope(test).truth();
        if test.hull().is_point() {
            return self.envelope(if test.hull() == Span::ONE { yes } else { no });
        }
        let (yes, no, mut mixed) = (self.envelope(yes), self.envelope(no), Envelope::default());
        for atom in &test.0 {
            match atom.span {
                Span::ONE => mixed.mix(&yes, atom.odds),
                Span::ZERO => mixed.mix(&no, atom.odds),
                _ => mixed.mix(&hulls(yes.clone(), no.clone(), self.most_pairs), atom.odds),
            }
        }
        mixed
    }

    /// `counts` are the spans of the pool's first few.
    fn pool(&mut self, pool: &Pool, roll: &Envelope, counts: &[Span]) -> Envelope {
        match pool.counts.get(counts.len()) {
            Some(count) => {
                self.each(count, |this, count| this.pool(pool, roll, &[counts, &[count]].concat()))
            }
            None => roll.pooled(pool.gather, counts),
        }
    }
}

/// What is one or the other, where which it is does not depend on their luck.
fn hulls(one: Envelope, other: Envelope, most_pairs: usize) -> Envelope {
    let most = if one.0.len().min(other.0.len()) == 1 { most_pairs } else { most_pairs.isqrt() };
    let (one, other) = (one.coarsened(most), other.coarsened(most));
    let pair =
        |(one, other): (&Atom, &Atom)| Atom { span: one.span.hull(other.span), odds: one.odds * other.odds };
    Envelope(itertools::iproduct!(&one.0, &other.0).map(pair).collect())
}
