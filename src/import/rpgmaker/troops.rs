//! Troops as encounters.

use super::data::entries;
use super::foes::Foe;
use super::project::Project;
use crate::import::names::{Names, listable};
use itertools::Itertools;

pub struct Encounter {
    pub name: String,
    /// In the roster's names, as in `Bat | Bat`.
    pub foes: String,
    pub left_out: Vec<&'static str>,
}

/// Each enemy alone, since encounters stand in for the roster, and then each troop that is more than that.
/// There are none if no troop is.
pub fn encounters(project: &Project, foes: &[Foe]) -> Vec<Encounter> {
    let mut names = Names::default();
    let alone = |foe: &Foe| Encounter {
        name: names.give(&foe.name, foe.id),
        foes: foe.name.clone(),
        left_out: Vec::new(),
    };
    let mut encounters = foes.iter().map(alone).collect_vec();
    for (id, troop) in entries(&project.troops) {
        let present = troop.members.iter().filter(|member| !member.hidden);
        let members = present
            .clone()
            .filter_map(|member| foes.iter().find(|foe| foe.id == member.enemy_id))
            .collect_vec();
        let omissions = [
            (troop.members.iter().any(|member| member.hidden), "enemies that appear halfway"),
            (members.len() < present.count(), "enemies with no name"),
            // A page with no commands still has the one that ends it.
            (troop.pages.iter().any(|page| page.list.len() > 1), "battle events"),
        ];
        let left_out =
            omissions.into_iter().filter(|(applies, _)| *applies).map(|(_, what)| what).collect_vec();
        let written = troop.name.trim();
        match members[..] {
            [] => {}
            [only] if written.is_empty() || written == only.name => {
                let row =
                    encounters.iter_mut().find(|row| row.foes == only.name).expect("each enemy has a row");
                row.left_out = row.left_out.iter().copied().chain(left_out).unique().collect();
            }
            _ => {
                let name = if written.is_empty() { format!("Troop {id}") } else { listable(written) };
                let foes = members.iter().map(|foe| &foe.name).join(" | ");
                encounters.push(Encounter { name: names.give(&name, id), foes, left_out });
            }
        }
    }
    if encounters.len() > foes.len() { encounters } else { Vec::new() }
}
