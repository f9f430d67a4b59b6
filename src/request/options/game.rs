//! The one place where flags are laid over a game file.

use super::axes::{Swept, setting};
use super::player::PlayerOptions;
use super::potions::PotionOptions;
use super::rules::RuleOptions;
use super::sheets::ReadingOptions;
use super::shop::{ShopOptions, in_slots_of};
use crate::analysis::GameAxis;
use crate::error::{Note, Result, bail, error, flag, message};
use crate::formula::Formula;
use crate::game::{Game, Patch, PotionShop, Roster, Rules, Shop};
use crate::input::{GameFile, GivenSheets, Input, read_shops};
use crate::request::form::{Form, Options};
use crate::request::given::{Given, Request};
use crate::request::load::{Draft, FightSheets, Loaded, Recipe};
use crate::request::session::Session;
use crate::words::listed;
use encoding_rs::Encoding;
use itertools::Itertools;
use std::sync::Arc;

pub struct GameOptions {
    pub game: Option<Input>,
    pub shop: Vec<Input>,
    set: Vec<Swept<String>>,
    patch: Vec<Input>,
    offer: ShopOptions,
    pub player: PlayerOptions,
    rules: RuleOptions,
    potions: PotionOptions,
    pub sheets: ReadingOptions,
    /// One more formula whose stats the sheets must give.
    pub score: Option<Formula>,
    /// What all of these were read from.
    given: Request,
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

impl Options for GameOptions {
    fn read(form: &mut Form) -> Self {
        let options = Self::read_with_axes(form);
        if let Some(axis) = options.axes().first() {
            let name = axis.name();
            form.refuse(error!(
                "{name} takes a range only in `sweep bosses`; give one value, with no comma in it"
            ));
        }
        options
    }
}

impl GameOptions {
    pub fn axes(&self) -> Vec<GameAxis> {
        self.set.iter().filter_map(|setting| setting.axis.as_ref()).chain(&self.rules.axes).cloned().collect()
    }

    /// For the command that can sweep the game's own values.
    pub fn read_with_axes(form: &mut Form) -> Self {
        form.heading("Game (a flag beats the game file)");
        let (options, given) = form.recording(|form| Self {
            game: form.flag("game", "FILE", "A game file; `lootsweep init` writes one to start from [default: the classic game]").input(),
            shop: form.flag("shop", "FILE", "A shop in the puzzle's layout, or a sheet with slot, name, cost, damage, armor and hp; repeat for more").inputs(),
            set: form.flag("set", "NAME.FIELD=VALUE", "Change one value of an item, a boss or the player, like 'Dagger.cost=12' or player.hp=80, or in `sweep bosses` to each value of a range; repeat for more").each(setting),
            patch: form.flag("patch", "FILE", "A sheet of such changes, with kind, name, field and value, as `tune` writes; repeat for more").inputs(),
            offer: Options::read(form),
            player: Options::read(form),
            rules: Options::read(form),
            potions: Options::read(form),
            sheets: Options::read(form),
            score: None,
            given: Request::new(),
        });
        Self { given, ..options }
    }

    /// A game file or the classic game, set to read its sheets as the flags say.
    pub fn open(&self, game: Option<&Input>, session: &mut Session) -> Result<GameFile> {
        let mut file = open_game_file(game, self.sheets.encoding, session)?;
        self.prepare(&mut file, session)?;
        Ok(file)
    }

    /// Sets a game file to read its sheets as the flags say, for the rules that they make of its own.
    pub fn prepare(&self, file: &mut GameFile, session: &mut Session) -> Result<()> {
        let GivenSheets { party, levels, tactics, route } = &self.player.sheets;
        let given = [party, levels, tactics, route].into_iter().flatten().chain(&self.rules.moves);
        given.filter_map(Input::path).for_each(|path| session.will_read(path));
        self.rules.moves.iter().try_for_each(|moves| file.replace_moves(moves))?;
        let change = |rules| self.rules.lay_over(rules);
        let prepared =
            file.prepare(self.player.sheets.clone(), self.sheets.options()?, change, self.score.clone());
        session.tell_notes(&mut file.notes);
        prepared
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
        self.sheets.check_used(&loaded.draft.game, session)?;
        Ok(loaded)
    }

    pub fn draft(&self, session: &mut Session) -> Result<Draft> {
        Ok(self.drafts(vec![self.sources(session)?], session)?.remove(0))
    }

    pub fn sources(&self, session: &mut Session) -> Result<Sources> {
        let file = self.open(self.game.as_ref(), session)?;
        let read = || session.read(&self.shop, |notes| read_shops(&self.shop, &file.shop_options(), notes));
        let shop = (!self.shop.is_empty()).then(read).transpose()?;
        Ok(Sources { file, shop })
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
    pub fn drafts(&self, sources: Vec<Sources>, session: &mut Session) -> Result<Vec<Draft>> {
        let mut drafts = self.unrestricted_drafts(sources, session)?;
        self.restrict(&mut drafts.iter_mut().map(|draft| &mut draft.game).collect_vec())?;
        let scores = self
            .score
            .iter()
            .cloned()
            .chain(drafts.iter().filter_map(|draft| draft.file.score()))
            .collect_vec();
        self.player.check_known(&drafts.iter().map(|draft| &draft.game).collect_vec(), &scores)?;
        Ok(drafts)
    }

    /// As [`Self::drafts`], before [`Self::restrict`].
    pub fn unrestricted_drafts(
        &self,
        mut sources: Vec<Sources>,
        session: &mut Session,
    ) -> Result<Vec<Draft>> {
        let mut games: Vec<_> =
            sources.iter_mut().map(|source| self.game_of(source, session)).try_collect()?;
        self.offer.lay_over_slots(&mut games.iter_mut().collect_vec())?;
        for (game, _) in games.iter().zip(&sources).filter(|(_, source)| source.shop.is_some()) {
            let slots = game.shop.slots.iter();
            let slots =
                slots.map(|slot| format!("{} (buy {} of {})", slot.name, slot.takes(), slot.items.len()));
            let slots = listed(slots, 30);
            session.tell(Note::remark(message!("the slots are {slots}; --slot NAME=MIN..MAX changes one")));
        }
        let (mut patch, options) = (Patch::new(), sources[0].file.shop_options());
        for sheet in &self.patch {
            session.read_one(sheet, |notes| patch.read(sheet, &options, notes))?;
        }
        let patch = self.with_settings(patch)?;
        let draft = |(game, Sources { file, .. })| Draft {
            game,
            file,
            patch: patch.clone(),
            player_flags: self.player.given(),
        };
        Ok(games.into_iter().zip(sources).map(draft).collect())
    }

    /// Whether something is banned, or the play is fixed.
    pub fn has_restriction(&self) -> bool {
        !self.offer.ban.is_empty() || !self.rules.play.is_empty() || self.player.sheets.tactics.is_some()
    }

    /// Takes away what is banned, and fixes the play.
    pub fn restrict(&self, games: &mut [&mut Game]) -> Result<()> {
        games.iter_mut().for_each(|game| game.rules = game.rules.clone().stating(&self.rules.play));
        self.offer.ban_from(games)
    }

    /// Lays the options that name no file over a game that is already loaded, and over its roster.
    pub fn what_if(&self, game: Game, roster: Option<&mut Roster>) -> Result<Game> {
        if let Some((flag, _)) = self.given.iter().find(|(_, value)| matches!(value, Given::Input(_))) {
            bail!("a game that is loaded takes no other {flag}; change its files");
        }
        let stock = game.potion_shop.as_ref().map_or(PotionShop::DEFAULT_STOCK, |stall| stall.stock);
        let mut game = self.lay_over(game, stock)?;
        self.offer.lay_over_slots(&mut [&mut game])?;
        self.restrict(&mut [&mut game])?;
        self.with_settings(Patch::new())?.apply_to(&mut game, roster)?;
        Ok(game)
    }

    fn with_settings(&self, mut patch: Patch) -> Result<Patch> {
        patch.banned.clone_from(&self.offer.ban);
        for Swept { value: setting, .. } in &self.set {
            patch.push_setting(flag("set", setting).to_string(), setting)?;
        }
        Ok(patch)
    }

    fn game_of(&self, Sources { file, shop }: &mut Sources, session: &mut Session) -> Result<Game> {
        let mut game = file.game_without_shop();
        let shop = match shop {
            Some(shop) => Ok(Some(in_slots_of(file, shop.clone()))),
            None => file.shop(),
        };
        session.tell_notes(&mut file.notes);
        game.shop = shop?.unwrap_or(game.shop);
        let game = file.complete(game);
        session.tell_notes(&mut file.notes);
        self.lay_over(game?, file.potion_stock())
    }

    fn lay_over(&self, game: Game, potion_stock: u32) -> Result<Game> {
        let mut game = self.player.lay_over(game)?;
        game.rules = self.rules.lay_over(game.rules);
        game.cost_unit = self.sheets.cost_unit.clone().unwrap_or(game.cost_unit);
        game.potions = self.potions.lay_over(game.potions)?;
        game.potion_shop = self.offer.potion_shop(game.potion_shop, potion_stock)?;
        Ok(game)
    }
}
