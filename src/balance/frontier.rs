//! The wins that no other win beats on cost, turns and hp left together.
//!
//! A class's members fight alike, so only its cheapest can be on the front.

use crate::duel::{Duel, Fight, Matchup, Solver};
use crate::error::Result;
use crate::game::{Boss, Decimal, Stats};
use crate::loadout::{Catalog, Member, Opening};
use crate::run::{Progress, in_order, pieces};
use crate::table::{Cell, Columns, Kind, Listed, cost_kind};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Fights in one job, whose wins are all held until they are pruned.
const FIGHTS_PER_JOB: usize = if cfg!(test) { 8 } else { 1 << 16 };

#[derive(Clone, Copy)]
pub enum Field {
    Cost,
    Turns,
    HpLeft,
    Damage,
    Armor,
    Hp,
    Loadout,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Win {
    cost: Decimal,
    turns: i64,
    hp_left: Reverse<i64>,
    member: Member,
}

/// In sorted order, a win can only be beaten or equalled by one before it.
fn prune(wins: &mut Vec<Win>) {
    wins.sort();
    // Among the wins kept, the most hp left within each number of turns. Both rise together.
    let mut best: BTreeMap<i64, i64> = BTreeMap::new();
    wins.retain(|&Win { turns, hp_left: Reverse(hp_left), .. }| {
        if best.range(..=turns).next_back().is_some_and(|(_, &most)| most >= hp_left) {
            return false;
        }
        while let Some((&slower, _)) = best.range(turns..).next().filter(|(_, most)| **most <= hp_left) {
            best.remove(&slower);
        }
        best.insert(turns, hp_left);
        true
    });
}

pub fn frontier(solver: &Solver, player: Stats, boss: Boss, progress: &dyn Progress) -> Result<Vec<Fight>> {
    let (matchup, classes) = (Matchup::new(player, boss), &solver.gear.classes);
    let jobs = pieces(0..classes.len() as u64, FIGHTS_PER_JOB.div_ceil(solver.stock.classes.len()) as u64);
    let (mut front, mut pruned_length) = (Vec::new(), 0);
    progress.start(classes.len() as u128, "classes");
    in_order(
        jobs,
        &Vec::new(),
        |job, (): &mut (), outlet| {
            for class in &classes[job.start as usize..job.end as usize] {
                let duel = matchup.duel(&solver.game.rules, class.key.bonus(), Opening::NONE)?;
                for &(opening, potions) in &solver.stock.classes {
                    let (ending, member) = (
                        Duel { opening, ..duel }.ending(boss.hp),
                        class.weight.cheapest.join(potions.cheapest),
                    );
                    outlet.block.extend(ending.won.then(|| Win {
                        cost: member.cost(),
                        turns: ending.turns,
                        hp_left: Reverse(ending.hp_left),
                        member,
                    }));
                }
            }
            prune(&mut outlet.block);
            progress.advance(job.end - job.start);
            Ok(())
        },
        |wins| {
            front.append(wins);
            if front.len() > 2 * pruned_length {
                prune(&mut front);
                pruned_length = front.len();
            }
            Ok(())
        },
    )?;
    prune(&mut front);
    let catalog = Catalog::new(&solver.game);
    front.iter().map(|win| solver.fight_of(&catalog, &matchup, boss.hp, win.member)).collect()
}

fn cell(fight: &Fight, field: Field) -> Cell<'_> {
    match field {
        Field::Cost => Cell::Amount(fight.cost()),
        Field::Turns => Cell::Whole(fight.turns()),
        Field::HpLeft => Cell::Whole(fight.hp_left()),
        Field::Damage => Cell::Whole(fight.player.damage),
        Field::Armor => Cell::Whole(fight.player.armor),
        Field::Hp => Cell::Whole(fight.player.hp),
        Field::Loadout => Cell::Text(fight.loadout()),
    }
}

pub fn frontier_table<'a>(
    solver: &'a Solver,
    player: Stats,
    boss: Boss,
    chosen: &[String],
) -> Result<Listed<'a, Field, Fight>> {
    let columns = Columns::new([
        (Field::Cost, "cost", cost_kind(&solver.game)),
        (Field::Turns, "turns", Kind::Whole),
        (Field::HpLeft, "hp_left", Kind::Whole),
        (Field::Damage, "damage", Kind::Whole),
        (Field::Armor, "armor", Kind::Whole),
        (Field::Hp, "hp", Kind::Whole),
        (Field::Loadout, "loadout", Kind::Text),
    ]);
    let work = Box::new(move |progress: &dyn Progress| frontier(solver, player, boss, progress));
    Ok(Listed { name: "frontier", columns: columns.choose(chosen)?, row_count: None, work, cell })
}
