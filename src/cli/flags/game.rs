//! The one place where flags are laid over a game file.

use crate::cli::flags::draft::Draft;
use crate::cli::flags::player::PlayerFlags;
use crate::cli::flags::potion::PotionFlags;
use crate::cli::flags::rule::RuleFlags;
use crate::cli::flags::sheet::SheetFlags;
use crate::cli::run::Run;
use crate::error::{Result, bail, flag};
use crate::formula::Formula;
use crate::game::{Decimal, Game, Patch, PotionShop, Rules, Shop, Slot};
use crate::input::{FightSheets, GameFile, Notes, check_choice, read_shops};
use crate::words::{listed, quoted};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Game (a flag beats the game file)")]
pub struct GameFlags {
    /// A game file; `lootsweep init` writes one to start from [default: the classic game]
    #[arg(long, value_name = "FILE")]
    pub game: Option<PathBuf>,
    /// A shop in the puzzle's layout, or a sheet with slot, name, cost, damage, armor and hp; repeat for more
    #[arg(long, value_name = "FILE")]
    pub shop: Vec<PathBuf>,
    /// How many items a slot takes; repeat for more slots
    #[arg(long, value_name = "NAME=MIN..MAX", value_parser = parse_slot)]
    slot: Vec<SlotRule>,
    /// Let a slot hold an item several times, up to its max; repeat for more slots
    #[arg(long, value_name = "SLOT")]
    repeat: Vec<String>,
    /// Change one value of an item, a boss or the player, like 'Dagger.cost=12' or player.hp=80; repeat for more
    #[arg(long, value_name = "NAME.FIELD=VALUE", allow_hyphen_values = true)]
    set: Vec<String>,
    /// A sheet of such changes, with kind, name, field and value, as `tune` writes; repeat for more
    #[arg(long, value_name = "FILE")]
    patch: Vec<PathBuf>,
    /// Only loadouts with this item; repeat for more
    #[arg(long, value_name = "ITEM")]
    require: Vec<String>,
    /// Take this item out of the shop, or this move from the player; repeat for more
    #[arg(long, value_name = "ITEM")]
    ban: Vec<String>,
    /// Sell potions too, at one price or one for each colour
    #[arg(long, value_name = "PRICE", value_delimiter = ',', allow_hyphen_values = true)]
    potion_price: Option<Vec<Decimal>>,
    /// The most potions of each colour for sale [default: 2]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    potion_stock: Option<u32>,
    #[command(flatten)]
    pub player: PlayerFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    potions: PotionFlags,
    #[command(flatten)]
    pub sheets: SheetFlags,
    /// One more formula whose stats the sheets must give.
    #[arg(skip)]
    pub score: Option<Formula>,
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

/// The classic game if there is no path.
pub fn open_game_file(path: Option<&Path>, run: &mut Run) -> Result<GameFile> {
    let mut file =
        path.map_or_else(|| Ok(GameFile::default()), |path| run.read(path, |path, _| GameFile::open(path)))?;
    run.inputs.extend(file.sheet_paths());
    run.tell_notes(&mut file.notes);
    Ok(file)
}

/// A game file, and the shop from a sheet that replaces its slots.
pub struct Sources {
    pub file: GameFile,
    pub shop: Option<Shop>,
}

impl GameFlags {
    /// The game file, set to read its sheets as the flags say.
    pub fn open(&self, run: &mut Run) -> Result<GameFile> {
        let mut file = open_game_file(self.game.as_deref(), run)?;
        run.inputs.extend(self.rules.moves.clone());
        self.prepare(&mut file)?;
        Ok(file)
    }

    /// Sets a game file to read its sheets as the flags say, for the rules that they make of its own.
    pub fn prepare(&self, file: &mut GameFile) -> Result<()> {
        self.rules.moves.iter().try_for_each(|path| file.replace_moves(path))?;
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

    /// For commands about one player.
    pub fn load(&self, run: &mut Run) -> Result<Draft> {
        self.player.check_single(None)?;
        self.load_for_sweep(run)
    }

    /// The game has the lowest value of each of the player's ranges.
    pub fn load_for_sweep(&self, run: &mut Run) -> Result<Draft> {
        let file = self.open(run)?;
        let mut notes = Notes::default();
        let shop = (!self.shop.is_empty()).then(|| read_shops(&self.shop, &file.shop_options(), &mut notes));
        run.inputs.extend_from_slice(&self.shop);
        run.tell_notes(&mut notes);
        Ok(self.drafts(vec![Sources { file, shop: shop.transpose()? }], run)?.remove(0))
    }

    /// For commands that fight no boss.
    pub fn finish_without_bosses(&self, mut draft: Draft, run: &mut Run) -> Result<Game> {
        draft.finish(FightSheets::default(), false, run)?;
        self.sheets.check_used(run)?;
        Ok(draft.game)
    }

    pub fn has_patch(&self) -> bool {
        !self.set.is_empty() || !self.patch.is_empty()
    }

    /// For commands whose rows no budget limits. `instead` says what does.
    pub fn note_unused_budget(&self, instead: &str, run: &Run) {
        if self.rules.lay_over(Rules::default()).budget.is_some() {
            run.tell(format_args!("note: --budget does not limit this table; {instead}"));
        }
    }

    /// A draft for each of `sources`, of which there must be one at least.
    pub fn drafts(&self, mut sources: Vec<Sources>, run: &mut Run) -> Result<Vec<Draft>> {
        let games = self.lay_over(&mut sources, run)?;
        let patch = self.read_patch(&sources[0].file, run)?;
        let draft = |(game, Sources { file, .. })| Draft {
            game,
            file,
            patch: patch.clone(),
            player_flags: self.player.given(),
        };
        Ok(games.into_iter().zip(sources).map(draft).collect())
    }

    fn read_patch(&self, file: &GameFile, run: &mut Run) -> Result<Patch> {
        let mut patch = Patch::new();
        patch.banned.clone_from(&self.ban);
        for path in &self.patch {
            run.read(path, |path, notes| patch.read(path, &file.shop_options(), notes))?;
        }
        for setting in &self.set {
            patch.push_setting(flag("set", setting).to_string(), setting)?;
        }
        Ok(patch)
    }

    /// A game for each of `sources`. A `--slot` or `--ban` need only fit one of them.
    fn lay_over(&self, sources: &mut [Sources], run: &mut Run) -> Result<Vec<Game>> {
        let mut games =
            sources.iter_mut().map(|source| self.game_of(source, run)).collect::<Result<Vec<_>>>()?;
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
                run.tell(format_args!(
                    "note: the slots are {}; --slot NAME=MIN..MAX changes one",
                    listed(slots, 30)
                ));
            }
        }
        Ok(games)
    }

    fn game_of(&self, Sources { file, shop }: &mut Sources, run: &mut Run) -> Result<Game> {
        let mut game = file.game_without_shop();
        let shop = match shop {
            Some(shop) => Ok(Some(in_slots_of(file, shop.clone()))),
            None => file.shop(),
        };
        run.tell_notes(&mut file.notes);
        game.shop = shop?.unwrap_or(game.shop);
        game = self.player.lay_over(game, file, run)?;
        game.rules = self.rules.lay_over(game.rules);
        game.cost_unit = self.sheets.cost_unit.clone().unwrap_or(game.cost_unit);
        game.potions = self.potions.lay_over(game.potions)?;
        let prices = self.potion_price.clone().or(game.potion_shop.map(|stall| stall.prices));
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
