//! What an import took, and what it left out.

use super::Game;
use super::data::{damage, has_tags};
use super::foes::Attacks;
use super::hero::Slot;
use super::side::Side;
use super::stats::{Stats, param_limits};
use super::test::Test;
use crate::words::{counted, listed, quoted};
use itertools::Itertools;

impl Game<'_> {
    /// What an item in that slot has, and no rule follows.
    pub fn missing_from(&self, stats: &Stats, slot: &Slot) -> Vec<String> {
        // A battle reads all that could matter to it.
        let unread = match self.project.has_moves {
            true => stats.shown_rates(|name| ["mhp_rate", "mmp_rate"].contains(&name)),
            false => stats.unread(slot.number, &self.rules.hero_reads),
        };
        unread.into_iter().chain(stats.left_out.iter().cloned()).collect()
    }

    /// The game file's header, and then what only the person who imports needs to know.
    pub fn summary(&self) -> Vec<String> {
        let mut lines = self.header();
        if self.project.has_moves {
            return lines;
        }
        for (habit, words) in [
            (Attacks::Never, "never use it"),
            (Attacks::Outrated, "never use it while they can take an action rated 3 or more above it"),
            (Attacks::AtTimes, "use it only in some turns, by a condition"),
        ] {
            let foes = self.foes.iter().filter(|foe| foe.attacks == habit);
            let names = foes.map(|foe| quoted(&foe.name)).join(", ");
            if !names.is_empty() {
                lines.push(format!(
                    "These use the basic attack every turn here, but in the game {words}: {names}."
                ));
            }
        }
        lines.push("--moves brings in skills, items, states, enemies' action patterns and troops.".into());
        lines
    }

    pub fn header(&self) -> Vec<String> {
        let Self { project, shops, hero, foes, rules, .. } = self;
        let mut lines = vec![format!(
            "{}, from RPG Maker {}: {} at level {}, with {} in {}, against {}.",
            quoted(&project.system.game_title),
            if project.is_mz() { "MZ" } else { "MV" },
            quoted(&hero.name),
            hero.level,
            counted(hero.items().count(), "item"),
            counted(hero.slots.len(), "slot"),
            counted(foes.len(), "enemy")
        )];
        lines.extend(if project.has_moves { self.battle_lines() } else { self.duel_lines() });
        if hero.unsold + hero.unfit > 0 {
            let (unsold, unfit) = (counted(hero.unsold, "item"), hero.unfit);
            let why = if shops.are_events() { "that no shop sells" } else { "priced 0" };
            lines.push(format!("Not on sale: {unsold} {why}, and {unfit} that the actor cannot equip."));
        }
        let varied = hero.items().filter(|item| item.offer.dearest > item.offer.price);
        let varied = varied
            .map(|item| format!("{} ({} to {})", quoted(&item.name), item.offer.price, item.offer.dearest));
        let varied = listed(varied, 10);
        if !varied.is_empty() {
            lines.push(format!("Where shops' prices differ, the lowest is taken: {varied}."));
        }
        let missing = |slot: usize| {
            hero.slots[slot].items.iter().map(move |item| self.missing_from(&item.stats, &hero.slots[slot]))
        };
        let items = (0..hero.slots.len()).flat_map(missing).filter(|missing| !missing.is_empty()).count();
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

    fn duel_lines(&self) -> Vec<String> {
        let Self { project, hero, rules, .. } = self;
        let mut lines = vec!["Both sides use only the basic attack. Left out: skills, states, parties, regeneration and plugins.".into()];
        match Side::of_hero(project, "a", hero).may_use(self.skills[0]) {
            Test::Always => {}
            Test::Never => lines.push("The actor cannot use the basic attack, whatever is bought, so deals nothing.".into()),
            Test::If(_) => lines.push("Without the weapon type that the basic attack needs, or with gear that seals it, the actor deals nothing.".into()),
        }
        if rules.on_start.is_some() {
            lines.push("Some gear takes max hp down to the engine's floor of 1. The on_start rule keeps that, and makes each fight a battle, which is slower to solve.".into());
        }
        lines
    }

    fn battle_lines(&self) -> Vec<String> {
        let Self { hero, foes, rules, encounters, .. } = self;
        let mut lines =
            vec![format!("The actor's moves: {}.", rules.moves.iter().map(|one| &one.name).join(", "))];
        if hero.slots.iter().any(|slot| slot.number == Slot::BAG) {
            let held = counted(hero.bag_size(), "item");
            lines.push(format!("The bag holds {held}; its slot's max changes that."));
        }
        if !hero.is_listable(hero.bag_size()) {
            let line = "The shop may have too many loadouts to fight a battle with each. If it is refused, delete \
                the rows of items.csv that are not on sale at this level.";
            lines.push(line.into());
        }
        if !encounters.is_empty() {
            lines.push(format!(
                "The encounters are each enemy alone, and {}. Of several foes, the actor reaches only the first \
                 that stands, and each helps only itself.",
                counted(encounters.len() - foes.len(), "troop")
            ));
        }
        lines.push(
            "Left out: parties, plugins, and that the engine has both sides choose before either acts."
                .into(),
        );
        let partial = rules.moves.iter().filter_map(|one| one.omissions()).join(", ");
        if !partial.is_empty() {
            lines.push(format!("Left out of the actor's moves: {partial}."));
        }
        if !rules.unused.is_empty() {
            lines.push(format!(
                "No move, since all that they do is left out or cannot matter: {}.",
                rules.unused.join(", ")
            ));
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
        // A battle's moves say what is left out of them.
        let attacks = if project.has_moves { &[][..] } else { &self.skills };
        let is_tagged = attacks.iter().any(|skill| has_tags(&skill.note));
        let has_cost = attacks.iter().any(|skill| skill.mp_cost > 0 || skill.tp_cost > 0);
        // What an attack's own states would do is named for whoever has them.
        let has_effects =
            attacks.iter().flat_map(|skill| &skill.effects).any(|effect| !effect.is_attack_states());
        let omissions = [
            (has_cost, "the basic attack's cost in mp or tp, which never run out here".into()),
            (has_effects, "the basic attack's effects, such as a state that it adds".into()),
            (is_tagged, "the basic attack's note tags, by which a plugin may change its damage".into()),
            (has_timed_battles, "time progress battles, which are fought here in turns".into()),
            (hero.has_starting_gear, "the starting equipment, which must be bought here".into()),
            (!traits.is_empty(), format!("from the actor, {traits}")),
            (
                attacks.iter().any(|skill| skill.damage.kind == damage::HP_DRAIN),
                "the hp that an attack drains".into(),
            ),
            (hero.most("mhp") * hp_rate > hp_limit, format!("the limit of {hp_limit} on hp from items")),
            (rounds_hp, "fractions of an item's hp".into()),
        ];
        omissions.into_iter().filter(|(applies, _)| *applies).map(|(_, omission)| omission).collect()
    }
}
