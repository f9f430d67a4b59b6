//! The one place where flags are laid over a game file.

use super::potion_flags::PotionFlags;
use super::rule_flags::{RuleFlags, split_stat};
use super::run::Run;
use super::sheet_flags::SheetFlags;
use crate::error::{Result, bail};
use crate::formula::Formula;
use crate::game::{ARMOR, DAMAGE, Decimal, Game, HP, PotionShop, Range, Shop, Stat};
use crate::input::{GameFile, Notes, check_choice, parse_stat_range, read_shops};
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
    /// The player's hp before items; a range where bosses are swept [default: 100]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = parse_stat_range)]
    pub player_hp: Option<Range>,
    /// The player's damage before items [default: 0]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    player_damage: Option<Stat>,
    /// The player's armor before items [default: 0]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    player_armor: Option<Stat>,
    /// Any other stat of the player before items, like agi=3, crit=5% or fist=1d4; repeat for more
    #[arg(long, value_name = "STAT=VALUE", value_parser = parse_player_stat)]
    player_stat: Vec<(String, Stat)>,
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

fn parse_player_stat(text: &str) -> Result<(String, Stat)> {
    match split_stat(text, "agi=3")? {
        (name, _) if name == HP => bail!("hp has a flag of its own; use --player-hp"),
        (name, value) => Ok((name, value.parse()?)),
    }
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
    pub fn load(&self, run: &mut Run) -> Result<(Game, GameFile)> {
        if self.player_hp.as_ref().is_some_and(|range| range.len() > 1) {
            bail!("--player-hp takes a range only where bosses are swept; give one value");
        }
        self.load_for_sweep(run)
    }

    /// The game has the lowest of the player's hp values.
    pub fn load_for_sweep(&self, run: &mut Run) -> Result<(Game, GameFile)> {
        let file = self.open(run)?;
        let mut notes = Notes::default();
        let shop = (!self.shop.is_empty()).then(|| read_shops(&self.shop, &file.shop_options(), &mut notes));
        run.inputs.extend_from_slice(&self.shop);
        run.tell_notes(&mut notes);
        let shop = shop.transpose()?;
        let mut sources = [Sources { file, shop }];
        let game = self.lay_over(&mut sources, run)?.remove(0);
        let [Sources { file, .. }] = sources;
        Ok((game, file))
    }

    /// A game for each of `sources`. A `--slot` or `--ban` need only fit one of them.
    pub fn lay_over(&self, sources: &mut [Sources], run: &mut Run) -> Result<Vec<Game>> {
        let mut games =
            sources.iter_mut().map(|source| self.game_of(source, run)).collect::<Result<Vec<_>>>()?;
        for SlotRule { name, min, max } in &self.slot {
            in_any(&mut games, "--slot", |Game { shop, .. }| {
                shop.slot_mut(name).map(|slot| (slot.min, slot.max) = (*min, *max))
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
        let game = match shop {
            Some(shop) => Ok(Game { shop: shop.clone(), ..file.game_without_shop() }),
            None => file.game(),
        };
        run.tell_notes(&mut file.notes);
        let mut game = game?;
        for (name, value, _) in self.player_flags() {
            game.player.set(name, value);
        }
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

    /// The player's stats that flags set, each with its value and its flag.
    pub fn player_flags(&self) -> Vec<(&str, Stat, String)> {
        let hp = self.player_hp.as_ref().map(|range| Stat::whole(range.first()));
        let classic = [(HP, hp), (DAMAGE, self.player_damage.clone()), (ARMOR, self.player_armor.clone())];
        let classic =
            classic.into_iter().filter_map(|(name, value)| Some((name, value?, format!("--player-{name}"))));
        classic
            .chain(
                self.player_stat
                    .iter()
                    .map(|(name, value)| (name.as_str(), value.clone(), format!("--player-stat {name}"))),
            )
            .collect()
    }
}

/// Tries `change` on every game, and fails only if it fails on all.
fn in_any(games: &mut [Game], flag: &str, mut change: impl FnMut(&mut Game) -> Result<()>) -> Result<()> {
    games.iter_mut().map(&mut change).reduce(Result::or).unwrap_or(Ok(())).map_err(|error| error.at(flag))
}
