//! Moving a rolled step into the one place that reads it.
//!
//! An exact solver goes through every combination of an effect's steps, but adds up the rolls within one formula.
//! So `x = d100; y = d100; b.hp -= x + y` has 199 outcomes to follow, and not 10,000.

use super::effect::{Statement, Target};
use super::term::Term;
use crate::formula::{Formula, Origin, Read};
use itertools::Itertools;

pub fn inline_steps(statements: &mut Vec<Statement>) {
    for index in (0..statements.len()).rev() {
        let (Target::Step(step), value) = (&statements[index].target, &statements[index].value) else {
            continue;
        };
        let (step, later) = (*step, &statements[index + 1..]);
        let is_plain =
            value.step_count == 1 && !value.reads.iter().any(|read| matches!(read.origin, Origin::Step(_)));
        let Ok(reader) = later.iter().positions(|own| own.value.read_of(step).is_some()).exactly_one() else {
            continue;
        };
        // A change in between could alter what the step reads.
        let is_next = later[..reader].iter().all(|own| matches!(own.target, Target::Step(_)));
        if !(is_plain && is_next && (value.rolls || value.attacks)) {
            continue;
        }
        let Some(merged) = later[reader].value.with_step(step, value) else { continue };
        statements[index + 1 + reader].value = merged;
        statements.remove(index);
        for Statement { target, value, .. } in &mut statements[index..] {
            let own = if let Target::Step(own) = target { Some(own) } else { None };
            let read = value
                .reads
                .iter_mut()
                .filter_map(|read| if let Origin::Step(own) = &mut read.origin { Some(own) } else { None });
            own.into_iter().chain(read).for_each(|own| *own -= usize::from(*own > step));
        }
    }
}

impl Formula {
    fn read_of(&self, step: usize) -> Option<usize> {
        self.reads.iter().position(|read| read.origin == Origin::Step(step))
    }

    /// `None` unless the step is mentioned once, and outside any pool, which would roll it again.
    fn with_step(&self, step: usize, value: &Self) -> Option<Self> {
        let (read, mut merged, mut inner, mut mentions) =
            (self.read_of(step)?, self.clone(), value.result.clone(), 0);
        let is_mention = |term: &Term| matches!(term, Term::Stat(own, _) if *own == read);
        merged.result.each_part(&mut |part| match part {
            Term::Pool(pool) => pool.roll.each_part(&mut |part| mentions += usize::from(is_mention(part))),
            Term::DiceOf(own, _) if *own == read => mentions += 2,
            _ => mentions += usize::from(is_mention(part)),
        });
        if mentions != 1 {
            return None;
        }
        let is_same = |a: &Read, b: &Read| (a.whose, &a.name, a.origin) == (b.whose, &b.name, b.origin);
        merged.reads.remove(read);
        merged.reads.extend(
            value.reads.iter().filter(|new| !self.reads.iter().any(|own| is_same(own, new))).cloned(),
        );
        let renumber = |term: &mut Term, old: &[Read]| {
            if let Term::Stat(own, _) | Term::DiceOf(own, _) = term {
                *own = merged.reads.iter().position(|new| is_same(new, &old[*own])).unwrap_or(usize::MAX);
            }
        };
        inner.each_part(&mut |part| renumber(part, &value.reads));
        merged.result.each_part(&mut |part| renumber(part, &self.reads));
        merged.result.each_part(&mut |part| {
            if matches!(part, Term::Stat(usize::MAX, _)) {
                *part = inner.clone();
            }
        });
        Some(Self { rolls: self.rolls || value.rolls, attacks: self.attacks || value.attacks, ..merged })
    }
}

#[cfg(test)]
mod tests {
    use crate::formula::{Effect, Purpose};

    #[test]
    fn only_a_roll_that_is_read_once_and_at_once_is_moved() {
        for (text, statements) in [
            ("x = d100; y = roll(1, a.might); z = attack(); b.hp -= x + y + z + a.might", 1),
            ("x = d6; y = d6; b.hp -= x + y; a.hp += y", 3),
            ("x = d6; b.hp -= x * x", 2),
            ("x = d6; b.hp -= sum(2, x)", 2),
            ("x = roll(1, a.rage); a.rage = 0; b.hp -= x", 3),
        ] {
            assert_eq!(Effect::parse(text, Purpose::Effect).unwrap().statements.len(), statements, "{text}");
        }
    }
}
