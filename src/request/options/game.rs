//! The one place where flags are laid over a game file.

use super::player::PlayerOptions;
use super::potions::PotionOptions;
use super::rules::RuleOptions;
use super::sheets::ReadingOptions;
use super::values::count;
use crate::error::{Note, Result, bail, error, flag, message};
use crate::formula::Formula;
use crate::game::{Decimal, Game, Patch, PotionShop, Rules, Shop, Slot};
use crate::input::{GameFile, Input, check_choice, read_shops};
use crate::request::form::{Form, Options, text};
use crate::request::given::Request;
use crate::request::load::{Draft, FightSheets, Loaded, Recipe};
use crate::request::session::Session;
use crate::words::{listed, quoted};
use encoding_rs::Encoding;
use std::sync::Arc;

pub struct GameOptions {
    pub game: Option<Input>,
    pub shop: Vec<Input>,
    slot: Vec<SlotRule>,
    repeat: Vec<String>,
    set: Vec<String>,
    patch: Vec<Input>,
    require: Vec<String>,
    ban: Vec<String>,
    potion_price: Vec<Decimal>,
    potion_stock: Option<u32>,
    pub player: PlayerOptions,
    rules: RuleOptions,
    potions: PotionOptions,
    pub sheets: ReadingOptions,
    /// One more formula whose stats the sheets must give.
    pub score: Option<Formula>,
    /// What all of these were read from.
    given: Request,
}

impl Options for GameOptions {
    fn read(form: &mut Form) -> Self {
        form.heading("Game (a flag beats the game file)");
        let (options, given) = form.recording(|form| Self {
            game: form.flag("game", "FILE", "A game file; `lootsweep init` writes one to start from [default: the classic game]").input(),
            shop: form.flag("shop", "FILE", "A shop in the puzzle's layout, or a sheet with slot, name, cost, damage, armor and hp; repeat for more").inputs(),
            slot: form.flag("slot", "NAME=MIN..MAX", "How many items a slot takes; repeat for more slots").each(parse_slot),
            repeat: form.flag("repeat", "SLOT", "Let a slot hold an item several times, up to its max; repeat for more slots").each(text),
            set: form.flag("set", "NAME.FIELD=VALUE", "Change one value of an item, a boss or the player, like 'Dagger.cost=12' or player.hp=80; repeat for more").each(text),
            patch: form.flag("patch", "FILE", "A sheet of such changes, with kind, name, field and value, as `tune` writes; repeat for more").inputs(),
            require: form.flag("require", "ITEM", "Only loadouts with this item; repeat for more").each(text),
            ban: form.flag("ban", "ITEM", "Take this item out of the shop, or this move from the player; repeat for more").each(text),
            potion_price: form.flag("potion-price", "PRICE", "Sell potions too, at one price or one for each colour").list(str::parse),
            potion_stock: form.flag("potion-stock", "N", "The most potions of each colour for sale [default: 2]").one(count),
            player: Options::read(form),
            rules: Options::read(form),
            potions: Options::read(form),
            sheets: Options::read(form),
            score: None,
            given: Request::new(),
        });
        Self { given, ..options }
    }
}

#[derive(Clone)]
struct SlotRule {
    name: String,
    min: usize,
    max: usize,
}

fn parse_slot(text: &str) -> Result<SlotRule> {
    let (name, counts) = text.rsplit_once('=').unwrap_or_default();
    let (min, max) = counts.split_once("..").unwrap_or((counts, counts));
    match (min.trim().parse(), max.trim().parse()) {
        (Ok(min), Ok(max)) if min <= max => Ok(SlotRule { name: name.trim().into(), min, max }),
        _ => bail!("write the slot's name and the least and most to buy, like ring=0..2"),
    }
}

/// The classic game if there is none.
pub fn open_game_file(
    input: Option<&Input>,
    encoding: Option<&'static Encoding>,
    session: &mut Session,
) -> Result<GameFile> {
    let Some(input) = input else { return Ok(GameFile::default()) };
    let path = input.path().ok_or_else(|| error!("--game takes a file; rows of items go in --shop"))?;
    let mut file = session.read_one(input, |_| GameFile::open_in(path, encoding))?;
    file.sheet_paths().iter().for_each(|path| session.will_read(path));
    session.tell_notes(&mut file.notes);
    Ok(file)
}

/// A game file, and the shop from a sheet that replaces its slots.
pub struct Sources {
    pub file: GameFile,
    pub shop: Option<Shop>,
}

impl GameOptions {
    /// The game file, set to read its sheets as the flags say.
    pub fn open(&self, session: &mut Session) -> Result<GameFile> {
        let mut file = open_game_file(self.game.as_ref(), self.sheets.encoding, session)?;
        self.rules.moves.iter().filter_map(Input::path).for_each(|path| session.will_read(path));
        self.prepare(&mut file)?;
        Ok(file)
    }

    /// Sets a game file to read its sheets as the flags say, for the rules that they make of its own.
    pub fn prepare(&self, file: &mut GameFile) -> Result<()> {
        self.rules.moves.iter().try_for_each(|moves| file.replace_moves(moves))?;
        let (rules, score) = (
            self.rules.lay_over(file.game_without_shop().rules),
            self.score.clone().or_else(|| file.score()),
        );
        file.overrides = self.sheets.options()?;
        file.overrides.vocabulary = file.vocabulary(&rules, score.as_ref()).into();
        let mut choices = file.overrides.columns.iter();
        choices
            .try_for_each(|choice| check_choice(choice, &file.overrides.vocabulary))
            .map_err(|error| error.at("--column"))
    }

    /// The game and, if it is wanted, its roster. The game has the lowest value of each of the player's ranges.
    pub fn load(
        &self,
        sheets: &FightSheets,
        wants_roster: bool,
        session: &mut Session,
    ) -> Result<Arc<Loaded>> {
        let recipe = Recipe {
            game: self.given.clone(),
            score: self.score.as_ref().map(|score| score.text().into()),
            fight_sheets: sheets.clone(),
            wants_roster,
        };
        session.cached(recipe, |session| {
            let mut draft = self.draft(session)?;
            let roster = draft.finish(sheets, wants_roster, session)?;
            Ok(Loaded::new(draft, roster))
        })
    }

    /// For commands that fight no boss.
    pub fn load_alone(&self, session: &mut Session) -> Result<Arc<Loaded>> {
        self.player.check_single()?;
        let loaded = self.load(&FightSheets::default(), false, session)?;
        self.sheets.check_used(session)?;
        Ok(loaded)
    }

    pub fn draft(&self, session: &mut Session) -> Result<Draft> {
        let file = self.open(session)?;
        let read = || session.read(&self.shop, |notes| read_shops(&self.shop, &file.shop_options(), notes));
        let shop = (!self.shop.is_empty()).then(read).transpose()?;
        Ok(self.drafts(vec![Sources { file, shop }], session)?.remove(0))
    }

    pub fn has_patch(&self) -> bool {
        !self.set.is_empty() || !self.patch.is_empty()
    }

    /// For commands whose rows no budget limits. `instead` says what does.
    pub fn note_unused_budget(&self, instead: &str, session: &mut Session) {
        if self.rules.lay_over(Rules::default()).budget.is_some() {
            session.tell(Note::remark(message!("--budget does not limit this table; {instead}")));
        }
    }

    /// A draft for each of `sources`, of which there must be one at least.
    pub fn drafts(&self, mut sources: Vec<Sources>, session: &mut Session) -> Result<Vec<Draft>> {
        let games = self.lay_over(&mut sources, session)?;
        let patch = self.read_patch(&sources[0].file, session)?;
        let draft = |(game, Sources { file, .. })| Draft {
            game,
            file,
            patch: patch.clone(),
            player_flags: self.player.given(),
        };
        Ok(games.into_iter().zip(sources).map(draft).collect())
    }

    fn read_patch(&self, file: &GameFile, session: &mut Session) -> Result<Patch> {
        let mut patch = Patch::new();
        patch.banned.clone_from(&self.ban);
        for sheet in &self.patch {
            session.read_one(sheet, |notes| patch.read(sheet, &file.shop_options(), notes))?;
        }
        for setting in &self.set {
            patch.push_setting(flag("set", setting).to_string(), setting)?;
        }
        Ok(patch)
    }

    /// A game for each of `sources`. A `--slot` or `--ban` need only fit one of them.
    fn lay_over(&self, sources: &mut [Sources], session: &mut Session) -> Result<Vec<Game>> {
        let mut games =
            sources.iter_mut().map(|source| self.game_of(source, session)).collect::<Result<Vec<_>>>()?;
        for SlotRule { name, min, max } in &self.slot {
            in_any(&mut games, "--slot", |Game { shop, .. }| {
                shop.slot_mut(name).map(|slot| (slot.min, slot.max) = (*min, *max))
            })?;
        }
        for name in &self.repeat {
            in_any(&mut games, "--repeat", |Game { shop, .. }| {
                shop.slot_mut(name).map(|slot| slot.repeat = true)
            })?;
        }
        let mut banned = Vec::new();
        for name in &self.ban {
            in_any(&mut games, "--ban", |game| match game.shop.spelling_of(name) {
                Ok(name) => {
                    banned.push(name);
                    Ok(())
                }
                Err(error) => game.ban_move(name, error),
            })?;
        }
        let places =
            if games.len() > 1 { ["--require, in OLD", "--require, in NEW"] } else { ["--require"; 2] };
        for (Game { shop, .. }, source, place) in itertools::izip!(&mut games, sources, places) {
            let required = self
                .require
                .iter()
                .map(|name| shop.spelling_of(name))
                .collect::<Result<Vec<_>>>()
                .map_err(|error| error.at(place))?;
            for slot in &mut shop.slots {
                slot.items.iter_mut().for_each(|item| item.required = required.contains(&item.name));
                if let Some(item) =
                    slot.items.iter().find(|item| item.required && banned.contains(&item.name))
                {
                    bail!(
                        "no loadout is legal: {} in slot {} is both required and banned; drop one flag",
                        quoted(&item.name),
                        quoted(&slot.name)
                    );
                }
                slot.items.retain(|item| !banned.contains(&item.name));
            }
            if source.shop.is_some() {
                let slots = shop
                    .slots
                    .iter()
                    .map(|slot| format!("{} (buy {} of {})", slot.name, slot.takes(), slot.items.len()));
                session.tell(Note::remark(message!(
                    "the slots are {}; --slot NAME=MIN..MAX changes one",
                    listed(slots, 30)
                )));
            }
        }
        Ok(games)
    }

    fn game_of(&self, Sources { file, shop }: &mut Sources, session: &mut Session) -> Result<Game> {
        let mut game = file.game_without_shop();
        let shop = match shop {
            Some(shop) => Ok(Some(in_slots_of(file, shop.clone()))),
            None => file.shop(),
        };
        session.tell_notes(&mut file.notes);
        game.shop = shop?.unwrap_or(game.shop);
        game = self.player.lay_over(self.player.read_sheets(game, file, session)?)?;
        game.rules = self.rules.lay_over(game.rules);
        game.cost_unit = self.sheets.cost_unit.clone().unwrap_or(game.cost_unit);
        game.potions = self.potions.lay_over(game.potions)?;
        let prices = Some(self.potion_price.clone())
            .filter(|prices| !prices.is_empty())
            .or(game.potion_shop.map(|stall| stall.prices));
        if prices.is_none() && self.potion_stock.is_some() {
            bail!("--potion-stock needs potions to be for sale; add --potion-price");
        }
        game.potion_shop = prices
            .map(|prices| PotionShop { prices, stock: self.potion_stock.unwrap_or(file.potion_stock()) });
        Ok(game)
    }
}

/// A sheet's shop under a game file's slots. A slot of the sheet takes the limits of the file's slot of that name,
/// or else joins the one whose `where` takes that name.
fn in_slots_of(file: &GameFile, shop: Shop) -> Shop {
    let (outlines, mut has_joined) = (file.bare_slots(), false);
    let mut slots: Vec<(Option<usize>, Slot)> = Vec::new();
    for slot in shop.slots {
        let stem = |slot: &Slot| slot.name.to_lowercase().trim_end_matches('s').to_string();
        let namesake = outlines.iter().position(|outline| stem(outline) == stem(&slot));
        let place = namesake.or_else(|| file.slot_taking(&slot.name));
        has_joined |= place != namesake;
        match (place, slots.iter_mut().find(|(taken, _)| *taken == place)) {
            (None, _) => slots.push((None, slot)),
            (Some(_), Some((_, joined))) => joined.items.extend(slot.items),
            (Some(index), None) => slots.push((place, Slot { items: slot.items, ..outlines[index].clone() })),
        }
    }
    if has_joined {
        slots.sort_by_key(|(place, _)| place.unwrap_or(usize::MAX));
    }
    Shop { slots: slots.into_iter().map(|(_, slot)| slot).collect(), ..shop }
}

/// Tries `change` on every game, and fails only if it fails on all.
fn in_any(games: &mut [Game], flag: &str, mut change: impl FnMut(&mut Game) -> Result<()>) -> Result<()> {
    games.iter_mut().map(&mut change).reduce(Result::or).unwrap_or(Ok(())).map_err(|error| error.at(flag))
}
