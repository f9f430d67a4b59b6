//! What an import took, and what it left out.

use super::Duel;
use super::data::has_tags;
use super::foes::param_limits;
use super::rules::HP_DRAIN;
use crate::words::{counted, listed, quoted};

impl Duel<'_> {
    pub fn summary(&self) -> Vec<String> {
        let Self { project, hero, foes, rules, .. } = self;
        let mut lines = vec![
            format!(
                "{}, from RPG Maker {}: {} at level {}, with {} in {}, against {}.",
                quoted(&project.system.game_title),
                if project.is_mz() { "MZ" } else { "MV" },
                quoted(&hero.name),
                hero.level,
                counted(hero.items().count(), "item"),
                counted(hero.slots.len(), "slot"),
                counted(foes.len(), "enemy")
            ),
            "Both sides use only the basic attack. Left out: skills, states, parties, regeneration and plugins."
                .into(),
        ];
        if hero.unpriced + hero.unfit > 0 {
            let (unpriced, unfit) = (counted(hero.unpriced, "item"), hero.unfit);
            lines.push(format!("Not on sale: {unpriced} priced 0, and {unfit} that the actor cannot equip."));
        }
        let mut items = 0;
        for slot in &hero.slots {
            for stats in slot.items.iter().map(|item| &item.stats) {
                let is_whole =
                    stats.left_out.is_empty() && stats.unread(slot.number, &rules.hero_reads).is_empty();
                items += usize::from(!is_whole);
            }
        }
        let enemies = foes.iter().filter(|foe| !foe.stats.left_out.is_empty()).count();
        if items + enemies > 0 {
            let (items, enemies) = (counted(items, "item"), counted(enemies, "enemy"));
            lines.push(format!("The left_out column says what is missing from {items} and {enemies}."));
        }
        let omissions = self.omissions();
        if !omissions.is_empty() {
            lines.push(format!("Also left out: {}.", omissions.join("; ")));
        }
        if rules.foe_reads.contains("level") {
            let line = "The formula reads an enemy's level, which only a plugin gives it; without one, such a hit \
                does 0. The enemies' level column holds the actor's level: correct it.";
            lines.push(line.into());
        }
        lines
    }

    /// What is left out of this project in particular, and belongs to no item or enemy.
    fn omissions(&self) -> Vec<String> {
        let Self { project, hero, .. } = self;
        let hp_rate = hero.stats.rate("mhp_rate");
        let (_, hp_limit) = param_limits(project, "mhp", true);
        let rounds_hp = hero.items().any(|item| (item.stats.sum("mhp") * hp_rate).fract() != 0.0);
        let has_timed_battles = project.system.battle_system.is_some_and(|system| system != 0);
        // Nearly every class adds skills, which the summary has already named.
        let traits = listed(hero.stats.left_out.iter().filter(|effect| *effect != "skills"), 10);
        let is_tagged = self.skills.iter().any(|skill| has_tags(&skill.note));
        let omissions = [
            (is_tagged, "the basic attack's note tags, by which a plugin may change its damage".into()),
            (has_timed_battles, "time progress battles, which are fought here in turns".into()),
            (hero.has_starting_gear, "the starting equipment, which must be bought here".into()),
            (!traits.is_empty(), format!("from the actor, {traits}")),
            (
                self.skills.iter().any(|skill| skill.damage.kind == HP_DRAIN),
                "the hp that an attack drains".into(),
            ),
            (hero.most("mhp") * hp_rate > hp_limit, format!("the limit of {hp_limit} on hp from items")),
            (rounds_hp, "fractions of an item's hp".into()),
        ];
        omissions.into_iter().filter(|(applies, _)| *applies).map(|(_, omission)| omission).collect()
    }
}
