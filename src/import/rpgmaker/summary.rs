//! What an import took, what it guessed, and what it left out.

use super::game::Game;
use super::game_file::BAG_SIZE;
use super::rules::USUAL_FORMULA;
use super::shop::Slot;
use crate::error::message;
use crate::input::Notes;
use crate::words::{counted, listed, quoted};
use itertools::Itertools;

const MOST_NAMES: usize = 8;

impl Game<'_> {
    pub fn warn(&self, notes: &mut Notes) {
        for (skill, cause) in &self.rules.unread {
            notes.warn_of("skills", "unread", quoted(skill), || {
                format!(
                    "cannot read the damage formula of {}: {cause}; {USUAL_FORMULA} stands in for it, so correct its \
                     move in game.toml and then take it out of the left_out column",
                    quoted(skill)
                )
            });
        }
        let is_on_sale = self.shop.items.iter().any(|item| item.offer.price.is_some());
        if !is_on_sale && !self.choices.database && !self.course.sales.is_empty() {
            notes.warn(message!(
                "no shop sells anything that the party can use; --database sells all that has a price"
            ));
        }
    }

    /// It also heads the game file.
    pub fn summary(&self) -> Vec<String> {
        let Self { project, members, roster, shop, rules, .. } = self;
        let opening = format!(
            "{}, from RPG Maker {}: {}, with {} and {}, against {}.",
            quoted(&project.system.game_title),
            if project.is_mz() { "MZ" } else { "MV" },
            listed(members.iter().map(|member| &member.name), MOST_NAMES),
            counted(rules.moves.len(), "move"),
            counted(shop.items.len(), "item"),
            counted(
                roster.encounters.len(),
                if roster.encounters[0].troop.is_some() { "troop" } else { "enemy" }
            ),
        );
        let level = match self.choices.level {
            Some(level) => format!("Each is met at level {level}."),
            None => "Each is met at the lowest level that wins.".into(),
        };
        [format!("{opening} {level}")].into_iter().chain(self.guesses()).chain(self.omissions()).collect()
    }

    fn guesses(&self) -> impl Iterator<Item = String> {
        let Self { choices, course, roster, shop, .. } = self;
        let is_met = roster.encounters.iter().any(|encounter| encounter.stage.is_some());
        let stages = roster
            .encounters
            .iter()
            .filter_map(|encounter| encounter.stage)
            .max()
            .filter(|_| self.has_stages());
        let guessed = [
            choices.actors.is_empty().then(|| "who meets each troop, in encounters.csv".to_string()),
            stages.map(|last| format!("{}, there and in items.csv", counted(last, "stage"))),
            (!self.route().is_empty())
                .then(|| "the order of areas, with their fights and gold, in route.csv".into()),
        ];
        let sentence =
            |opening: &str, names: String| (!names.is_empty()).then(|| format!("{opening}: {names}."));
        let found = shop.items.iter().filter(|item| item.offer.found_in.is_some());
        [
            sentence(
                "Guessed from the maps and events, for you to correct",
                guessed.iter().flatten().join("; "),
            ),
            sentence("No way was found to these maps, so they come last", listed(&course.remote, MOST_NAMES)),
            sentence(
                "Given by events, so free, and for one member if worn",
                listed(found.map(|item| &item.name), MOST_NAMES),
            ),
            sentence(
                "Where shops' prices differ, the lowest is taken",
                listed(shop.varied_prices.iter().unique(), MOST_NAMES),
            ),
            sentence(
                "Prices that look like another currency are not taken for",
                listed(shop.token_prices.iter().unique(), MOST_NAMES),
            ),
            shop.slots
                .contains_key(&Slot::Bag)
                .then(|| format!("The bag holds {BAG_SIZE} items; its slot's max changes that.")),
            (course.sales.is_empty() && !choices.database)
                .then(|| "No event opens a shop, so all that has a price in the database is on sale.".into()),
            match (is_met, roster.unmet) {
                (_, 0) => None,
                (false, _) => Some("No map or event starts a battle, so every troop is taken.".into()),
                (true, _) if choices.database => None,
                (true, unmet) => Some(format!(
                    "Not taken: {} that no map or event uses; --database takes all.",
                    counted(unmet, "troop")
                )),
            },
        ]
        .into_iter()
        .flatten()
    }

    fn omissions(&self) -> impl Iterator<Item = String> {
        let troops = self.roster.encounters.iter().filter(|encounter| !encounter.left_out.is_empty());
        let items = self.shop.items.iter().filter(|item| !item.stats.left_out.is_empty());
        let (troop_count, item_count) = (troops.clone().count(), items.clone().count());
        let gaps = troops
            .flat_map(|encounter| &encounter.left_out)
            .chain(items.flat_map(|item| &item.stats.left_out));
        let everywhere = if self.project.has_moves { "" } else { "skills, items and states; " };
        [
            Some(format!(
                "Left out of every fight: {everywhere}fleeing; and the preemptive or surprise round that opens about \
                 1 random encounter in 13."
            )),
            (troop_count + item_count > 0).then(|| {
                format!(
                    "Left out of {} and {}, as their left_out cells say, such as: {}.",
                    counted(troop_count, "troop"),
                    counted(item_count, "item"),
                    gaps.unique().take(MOST_NAMES).join("; ")
                )
            }),
        ]
        .into_iter()
        .flatten()
    }
}
