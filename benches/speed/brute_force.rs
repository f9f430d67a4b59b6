//! The baseline: every one of the 660 loadouts against every boss, in parallel, writing the same rows.

use itertools::{Itertools, iproduct};
use lootsweep::{Format, Game, Query};
use rayon::prelude::*;
use std::io::{self, Write};

/// Cost, damage, armor, hp and name.
type Loadout = (u32, i32, i32, i32, String);

fn rows(loadouts: &[Loadout], boss_armor: i32, boss_damage: i32) -> Vec<u8> {
    let mut out = Vec::new();
    for boss_hp in 1..=1000_u32 {
        let (mut wins, mut win, mut loss): (_, Option<&Loadout>, Option<&Loadout>) = (0, None, None);
        for loadout @ (cost, damage, armor, hp, _) in loadouts {
            let [hit, boss_hit] = [damage - boss_armor, boss_damage - armor].map(|hit| hit.max(1) as u32);
            if boss_hp.div_ceil(hit) <= (*hp as u32).div_ceil(boss_hit) {
                wins += 1;
                win = win.filter(|best| best.0 <= *cost).or(Some(loadout));
            } else {
                loss = loss.filter(|best| best.0 >= *cost).or(Some(loadout));
            }
        }
        write!(out, "100,{boss_armor},{boss_damage},{boss_hp},{wins},{}", loadouts.len() - wins).unwrap();
        for side in [win, loss] {
            match side {
                Some((cost, .., name)) => write!(out, ",{cost},{name}").unwrap(),
                None => out.extend(b",,"),
            }
        }
        out.push(b'\n');
    }
    out
}

pub fn write_sweep() -> io::Result<()> {
    let mut list = Vec::new();
    Query::loadouts(&Game::classic()).write(Format::Csv, &mut list).unwrap();
    let mut loadouts: Vec<Loadout> = csv::Reader::from_reader(&list[..]).into_deserialize().try_collect()?;
    // In tie order, so that the first of equal cost is kept.
    let mut items = Vec::new();
    Query::items(&lootsweep::Solver::new(&Game::classic()).unwrap(), &Default::default())
        .columns(["item"])
        .write(Format::Csv, &mut items)
        .unwrap();
    let items = String::from_utf8(items).unwrap();
    loadouts.sort_by_cached_key(|(.., name)| {
        let positions =
            name.split(" | ").map(|item| items.lines().position(|known| known == item)).collect_vec();
        (positions.len(), positions)
    });

    let mut out = io::stdout().lock();
    writeln!(
        out,
        "player_hp,boss_armor,boss_damage,boss_hp,wins,losses,min_win_cost,min_win_loadout,max_loss_cost,max_loss_loadout"
    )?;
    for lines in iproduct!(0..=99, 1..=100).collect_vec().chunks(100) {
        let blocks: Vec<_> =
            lines.par_iter().map(|&(armor, damage)| rows(&loadouts, armor, damage)).collect();
        blocks.iter().try_for_each(|block| out.write_all(block))?;
    }
    Ok(())
}
