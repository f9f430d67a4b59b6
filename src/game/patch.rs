//! Changes to single values of a game and its roster, as data.

use super::{
    Bosses, Decimal, Enemy, Game, HP, Item, LEVEL, PLAYER, Roster, Side, Stat, checked_boss_hp, checked_name,
    names_read,
};
use crate::error::{Result, bail, error};
use crate::words::{listed, position_of, quoted, suggestion};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::sync::Arc;

const COST: &str = "cost";
/// A boss's field that starts with this is the player's stat in its fight.
const OF_PLAYER: &str = "player_";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Item,
    Boss,
    Player,
    Member,
}

impl Kind {
    pub(crate) fn named(word: &str) -> Option<Self> {
        let place = position_of(word, ["item", "boss", PLAYER, "member"].into_iter())?;
        Some([Self::Item, Self::Boss, Self::Player, Self::Member][place])
    }
}

#[derive(Debug, Clone, PartialEq)]
struct Edit {
    /// Where it was written, for errors.
    place: String,
    /// `None` if the name must tell.
    kind: Option<Kind>,
    name: String,
    field: String,
    value: String,
}

/// What an edit's name fits.
#[derive(Clone, Copy)]
enum Target {
    /// By position in the shop.
    Item(usize),
    /// By row of the roster.
    Boss(usize),
    /// By place in its cast.
    Foe(usize),
    Player,
    /// By place in the party.
    Member(usize),
}

/// Changes to single values: an item's cost or stat, a boss's hp or stat, or a base stat of the player or a member.
/// Of two changes to one value, the later holds.
///
/// ```
/// use lootsweep::{Boss, Bosses, Game, Patch, Solver};
///
/// let patch = Patch::new().with_setting("Longsword.cost=30")?.with_change("player", "", "hp", 100)?;
/// let (game, _) = patch.apply(&Game::classic(), &Bosses::default())?;
/// let outcome = Solver::new(&game)?.fight(Boss::new(100, 8, 2)?)?;
/// assert_eq!(outcome.cheapest_win().unwrap().cost(), 81.into());
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Patch {
    edits: Vec<Edit>,
    /// Items that were taken out of the shop, whose changes are passed over.
    pub(crate) banned: Vec<String>,
}

impl Patch {
    /// A patch that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same patch with one more change, as in a row of a patch file.
    ///
    /// `kind` is `item`, `boss`, `member` or `player`, which has no name. `field` is `cost`, `hp` or a stat or,
    /// for a boss, the player's stat in its fight, such as `player_hp`.
    pub fn with_change(mut self, kind: &str, name: &str, field: &str, value: impl Display) -> Result<Self> {
        let place = format!("{}.{field}", if name.is_empty() { kind } else { name });
        let Some(kind) = Kind::named(kind) else {
            bail!("{place}: {} is not a kind of change; write item, boss, member or player", quoted(kind));
        };
        self.push(place, Some(kind), [name, field, &value.to_string()])?;
        Ok(self)
    }

    /// The same patch with one more change, written like `Moonblade.cost=480` or `player.hp=80`.
    /// Where two things share a name, `item:`, `boss:` or `member:` goes before it.
    pub fn with_setting(mut self, setting: &str) -> Result<Self> {
        self.push_setting(quoted(setting), setting)?;
        Ok(self)
    }

    /// Whether it has no changes.
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    /// The game and the bosses with the changes made. A name that fits nothing, or two things, is an error.
    pub fn apply(&self, game: &Game, bosses: &Bosses) -> Result<(Game, Bosses)> {
        let (mut game, mut bosses) = (game.clone(), bosses.clone());
        self.apply_to(&mut game, bosses.roster.as_mut())?;
        Ok((game, bosses))
    }

    pub(crate) fn push_setting(&mut self, place: String, setting: &str) -> Result<()> {
        let parts = setting.rsplit_once('=').and_then(|(left, value)| Some((left.rsplit_once('.')?, value)));
        let Some(((name, field), value)) = parts else {
            bail!("{place}: write a name, a field and a value, like Dagger.cost=12 or player.hp=80");
        };
        self.push(place, None, [name, field, value])
    }

    pub(crate) fn push(
        &mut self,
        place: String,
        kind: Option<Kind>,
        [name, field, value]: [&str; 3],
    ) -> Result<()> {
        let field = checked_name(field).map_err(|error| error.at(&place))?;
        self.edits.push(Edit { place, kind, name: name.trim().into(), field, value: value.trim().into() });
        Ok(())
    }

    /// Makes the changes in place, and stops at the first that fails.
    pub(crate) fn apply_to(&self, game: &mut Game, mut roster: Option<&mut Roster>) -> Result<Applied> {
        let (fields, mut applied) = (Fields::of(game, roster.as_deref()), Applied::default());
        let index = roster.as_deref().map(BossIndex::of).unwrap_or_default();
        for edit in &self.edits {
            let at_place = |error: crate::Error| error.at(&edit.place);
            let item = edit.name.strip_prefix("item:").unwrap_or(&edit.name);
            let is_banned = || position_of(item, self.banned.iter().map(String::as_str)).is_some();
            let target = match edit.target(game, roster.as_deref(), &index) {
                Err(_) if is_banned() => continue,
                target => target.map_err(at_place)?,
            };
            let is_read = fields.check(&edit.field, target).map_err(at_place)?;
            edit.make(target, game, roster.as_deref_mut(), &index).map_err(at_place)?;
            if !is_read {
                applied.unread.push(edit.place.clone());
            }
            match target {
                Target::Player => applied.player_stats.push(edit.field.clone()),
                Target::Boss(_) | Target::Foe(_) => applied.changes_bosses = true,
                Target::Item(_) | Target::Member(_) => {}
            }
        }
        Ok(applied)
    }
}

/// What a patch turned out to do.
#[derive(Debug, Default)]
pub struct Applied {
    /// Where each change was written whose stat no rule reads.
    pub unread: Vec<String>,
    /// The player's base stats that it set.
    pub player_stats: Vec<String>,
    pub changes_bosses: bool,
}

/// A roster's names, worked out once, since a patch may have a row for every boss.
#[derive(Default)]
struct BossIndex {
    /// The cast's distinct names.
    foes: Vec<String>,
    /// Each name that fits one row or one foe, and nothing else in any letter case.
    plain: HashMap<String, Target>,
}

impl BossIndex {
    fn of(roster: &Roster) -> Self {
        let cast = roster.cast.iter().flat_map(|cast| &cast.enemies);
        let foes = cast.enumerate().map(|(place, foe)| (foe.name.to_lowercase(), (foe, Target::Foe(place))));
        let rows = roster.enemies.iter().enumerate();
        let rows = rows.map(|(place, row)| (row.name.to_lowercase(), (row, Target::Boss(place))));
        let mut by_name = rows.into_group_map();
        by_name.extend(foes.into_group_map());
        let plain = by_name.into_values().filter_map(|all| all.into_iter().exactly_one().ok());
        Self {
            foes: roster.cast.iter().flat_map(|cast| cast.distinct_names()).collect(),
            plain: plain.map(|(enemy, target)| (enemy.name.clone(), target)).collect(),
        }
    }
}

/// The stats of one side that a patch may name.
struct Known {
    read: BTreeSet<String>,
    /// Those that something has, whether or not they are read.
    given: BTreeSet<String>,
}

struct Fields {
    player: Known,
    boss: Known,
}

impl Fields {
    fn of(game: &Game, roster: Option<&Roster>) -> Self {
        let (rules, enemies) =
            (&game.rules, roster.map_or(&[][..], |roster| &roster.single_bosses().enemies));
        let read = |side| {
            let names = names_read(rules.roles(), side).into_iter().chain(rules.stage.as_deref());
            names.chain([HP]).map(String::from).collect::<BTreeSet<_>>()
        };
        let mut of_player = read(Side::Player);
        of_player.extend((!game.levels.is_empty()).then(|| LEVEL.into()));
        let stats =
            game.shop.items().map(|item| &item.stats).chain([&game.player]).chain(game.members_stats());
        let stats = stats.chain(enemies.iter().map(|enemy| &enemy.player));
        let given = stats.flat_map(|stats| stats.iter().map(|(name, _)| name.into())).collect();
        let of_bosses = enemies.iter().flat_map(|enemy| enemy.stats.iter().map(|(name, _)| name.into()));
        Self {
            player: Known { read: of_player, given },
            boss: Known { read: read(Side::Boss), given: of_bosses.collect() },
        }
    }

    /// Whether a rule reads the field. One that nothing has either is a misspelling.
    fn check(&self, field: &str, target: Target) -> Result<bool> {
        let (known, stat, also) = match (target, field.strip_prefix(OF_PLAYER)) {
            (Target::Item(_), _) if field == COST => return Ok(true),
            (Target::Item(_), _) => (&self.player, field, Some(COST)),
            (Target::Player | Target::Member(_), _) => (&self.player, field, None),
            (Target::Boss(_) | Target::Foe(_), Some(stat)) => (&self.player, stat, None),
            (Target::Boss(_) | Target::Foe(_), None) => (&self.boss, field, Some("player_hp")),
        };
        if !known.read.contains(stat) && !known.given.contains(stat) {
            let names = also.into_iter().chain(known.read.iter().map(String::as_str));
            bail!("there is no field {} to change; {}", quoted(stat), suggestion(stat, names));
        }
        Ok(known.read.contains(stat))
    }
}

impl Edit {
    fn target(&self, game: &Game, roster: Option<&Roster>, index: &BossIndex) -> Result<Target> {
        let mut fits = fitting(self.kind, &self.name, game, roster, index);
        if let (None, [], Some((kind, name))) = (self.kind, &fits[..], self.name.split_once(':')) {
            fits = Kind::named(kind)
                .map_or(Vec::new(), |kind| fitting(Some(kind), name.trim(), game, roster, index));
        }
        let name = quoted(&self.name);
        match fits[..] {
            [only] => Ok(only),
            [] => Err(self.unknown_name(game, roster)),
            [Target::Boss(_), .., Target::Boss(_)] | [Target::Foe(_), .., Target::Foe(_)] => {
                let roster = roster.expect("the bosses were found on it");
                let among = if matches!(fits[0], Target::Foe(_)) { roster.single_bosses() } else { roster };
                let name = self.name.strip_prefix("boss:").unwrap_or(&self.name).trim();
                Err(among.several_called(name, &among.called(name)))
            }
            _ => {
                let choices = fits.iter().map(|fit| match fit {
                    Target::Item(_) => quoted(&format!("item:{}", self.name)),
                    Target::Boss(_) | Target::Foe(_) => quoted(&format!("boss:{}", self.name)),
                    Target::Player => quoted("player:"),
                    Target::Member(_) => quoted(&format!("member:{}", self.name)),
                });
                bail!("{name} names more than one thing; choose from {}", listed(choices, 4))
            }
        }
    }

    fn unknown_name(&self, game: &Game, roster: Option<&Roster>) -> crate::Error {
        let may_be = |kind| self.kind.is_none_or(|own| own == kind);
        let bosses = roster.filter(|_| may_be(Kind::Boss)).map(Roster::all_names).unwrap_or_default();
        let items = game.shop.items().map(|item| item.name.as_str()).filter(|_| may_be(Kind::Item));
        let known = may_be(Kind::Player).then_some(PLAYER).into_iter().chain(items);
        let known = known.chain(game.party.names().filter(|_| game.has_party() && may_be(Kind::Member)));
        let (name, remedy) =
            (quoted(&self.name), suggestion(&self.name, known.chain(bosses.iter().map(String::as_str))));
        match self.kind {
            Some(Kind::Item) => error!("the shop has no item {name}; {remedy}"),
            Some(Kind::Player) => error!(
                "the player has no name, so the row cannot be for {name}; empty the name or, for one of a party, write the kind member"
            ),
            Some(Kind::Member) if game.has_party() => error!("the party has no member {name}; {remedy}"),
            Some(Kind::Member) => {
                error!(
                    "the game has no party to find {name} in; add one, or write the kind player with no name"
                )
            }
            Some(_) if roster.is_none() => {
                error!("there is no roster to find the boss {name} in; give one").flags("--bosses FILE")
            }
            Some(_) => error!("the roster has no {name}; {remedy}"),
            None if game.has_party() => error!("no item, boss or member is called {name}; {remedy}"),
            None => error!("no item or boss is called {name}; {remedy}"),
        }
    }

    fn make(
        &self,
        target: Target,
        game: &mut Game,
        roster: Option<&mut Roster>,
        index: &BossIndex,
    ) -> Result<()> {
        let stat = |name| self.value.parse::<Stat>()?.checked_as(name);
        match target {
            Target::Player => game.set_player_stat(&self.field, stat(&self.field)?)?,
            Target::Member(place) => game.set_member_stat(place, &self.field, stat(&self.field)?)?,
            Target::Item(position) => {
                let item = game.item_mut(position);
                if self.field == COST {
                    item.cost = self.value.parse()?;
                } else {
                    item.stats.set(self.field.as_str(), stat(&self.field)?);
                }
            }
            Target::Boss(place) => {
                self.change_row(&mut roster.expect("the boss was found on it").enemies[place])?
            }
            Target::Foe(place) => {
                let Roster { enemies, cast, .. } = roster.expect("the boss was found on it");
                let cast = Arc::make_mut(cast.as_mut().expect("the foe was found in it"));
                self.change_boss(&mut cast.enemies[place])?;
                let name = &index.foes[place];
                enemies
                    .iter_mut()
                    .filter(|enemy| enemy.made_of.contains(name))
                    .try_for_each(|enemy| enemy.change_foes(name, |foe| self.change_boss(foe)))?;
            }
        }
        Ok(())
    }

    /// What an encounter has of its own must outlast later changes to its foes.
    fn change_row(&self, enemy: &mut Enemy) -> Result<()> {
        let ([mut stats, mut player], stat) = (enemy.own.clone(), |name| Stat::parse_as(&self.value, name));
        match self.field.strip_prefix(OF_PLAYER) {
            Some(name) if !enemy.made_of.is_empty() => player.set(name, stat(name)?),
            None if stats.given(&self.field).is_some() => stats.set(self.field.as_str(), stat(&self.field)?),
            _ => return self.change_boss(enemy),
        }
        enemy.set_own(stats, player);
        Ok(())
    }

    fn change_boss(&self, enemy: &mut Enemy) -> Result<()> {
        let stat = |name| self.value.parse::<Stat>()?.checked_as(name);
        if let Some(name) = self.field.strip_prefix(OF_PLAYER) {
            enemy.player.set(name, stat(name)?);
            return Ok(());
        }
        enemy.check_is_lone()?;
        match self.field.as_str() {
            HP => enemy.hp = boss_hp(&self.value)?,
            name => enemy.stats.set(name, stat(name)?),
        }
        Ok(())
    }
}

impl Game {
    fn item_mut(&mut self, position: usize) -> &mut Item {
        let mut items = self.shop.slots.iter_mut().flat_map(|slot| &mut slot.items);
        items.nth(position).expect("the item is in the shop")
    }

    pub(crate) fn set_price(&mut self, position: usize, price: Decimal) {
        self.item_mut(position).cost = price;
    }
}

impl Enemy {
    /// Sets hp or a stat of each of its foes that has this name in the cast or, where there is no cast, its own.
    pub(crate) fn set_foe_stat(&mut self, foe: &str, stat: &str, value: i64) -> Result<()> {
        let set = |enemy: &mut Self| {
            match stat {
                HP => enemy.hp = value,
                _ => enemy.stats.set(stat, Stat::whole(value)),
            }
            Ok(())
        };
        if self.made_of.is_empty() { set(self) } else { self.change_foes(foe, set) }
    }
}

/// It may be far larger than a stat.
fn boss_hp(text: &str) -> Result<i64> {
    let whole = text.replace('_', "").parse();
    checked_boss_hp(whole.or_else(|_| text.parse::<Stat>()?.checked_as(HP).map(|hp| hp.as_whole()))?)
}

fn fitting(
    kind: Option<Kind>,
    name: &str,
    game: &Game,
    roster: Option<&Roster>,
    index: &BossIndex,
) -> Vec<Target> {
    let may_be = |wanted| kind.is_none_or(|kind| kind == wanted);
    let is_player =
        may_be(Kind::Player) && (name.eq_ignore_ascii_case(PLAYER) || (kind.is_some() && name.is_empty()));
    let mut fits = Vec::from_iter(is_player.then_some(Target::Player));
    if may_be(Kind::Item) {
        fits.extend(position_of(name, game.shop.items().map(|item| item.name.as_str())).map(Target::Item));
    }
    if may_be(Kind::Member) && game.has_party() {
        fits.extend(position_of(name, game.party.names()).map(Target::Member));
    }
    if let Some(&target) = index.plain.get(name).filter(|_| may_be(Kind::Boss)) {
        fits.push(target);
    } else if let Some(roster) = roster.filter(|_| may_be(Kind::Boss)) {
        // A row is often called after its foe, which is then the one meant.
        match roster.cast.as_ref().map(|cast| cast.called(name)).filter(|foes| !foes.is_empty()) {
            Some(foes) => fits.extend(foes.into_iter().map(Target::Foe)),
            None => fits.extend(roster.called(name).into_iter().map(Target::Boss)),
        }
    }
    fits
}
