//! The loadouts that have come to one matchup, as scripts and starts.

use super::layout::{Field, Fields, FullHp, PLAYER_HP, StateLayout, Who};
use super::script::{Interner, Script, Variant, compile};
use crate::combat::model::{Layout, Model, start_of};
use crate::combat::{BossHp, Matchup};
use crate::error::Result;
use crate::formula::Origin;
use crate::game::{Foe, Game, HP, Schema, Side, Stats};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::Arc;

/// A loadout, by its number in one matchup. Loadouts that fight alike are one fighter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fighter(u32);

/// Fighters with one script.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Family(u32);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Start {
    family: Family,
    /// The player's fields.
    start: Fields,
}

pub struct Loadouts<'a> {
    pub game: &'a Game,
    schema: &'a Schema,
    matchup: Matchup,
    /// For a battle without chance.
    model_layout: Option<Arc<Layout>>,
    pub layout: StateLayout,
    /// The fields of the player's counters that can only be spent.
    pub stocks: Vec<Field>,
    /// The digits that scripts depend on.
    scripted: Vec<usize>,
    interner: Interner,
    scripts: IndexSet<Script, FxBuildHasher>,
    family_of: FxHashMap<Vec<i64>, Family>,
    members: IndexSet<Start, FxBuildHasher>,
    /// By fighter: the totals of one loadout that it is.
    totals: FxHashMap<Fighter, Vec<i64>>,
    /// By family: the fighters that some loadout is.
    kin: Vec<Vec<Fighter>>,
}

impl<'a> Loadouts<'a> {
    pub fn new(game: &'a Game, schema: &'a Schema) -> Self {
        let layout = StateLayout::new(&game.rules, Vec::new());
        let stocks =
            game.rules.stocks().into_iter().filter_map(|name| layout.field(Who::Player, name)).collect();
        let reads = game.rules.fight().flat_map(|role| role.reads_of(Side::Player)).collect_vec();
        let is_scripted = |name: &str| {
            let is_read = |origin| reads.iter().any(|read| read.name == name && read.origin == origin);
            name != HP
                && (is_read(Origin::Start)
                    || (is_read(Origin::Present) && layout.field(Who::Player, name).is_none()))
        };
        let scripted = schema.digits.iter().positions(|digit| is_scripted(&digit.stat)).collect();
        let (matchup, model_layout, interner, scripts, family_of, members, totals, kin) = Default::default();
        Self {
            game,
            schema,
            matchup,
            model_layout,
            layout,
            stocks,
            scripted,
            interner,
            scripts,
            family_of,
            members,
            totals,
            kin,
        }
    }

    /// A lone boss's hp comes with each question.
    pub fn meet(&mut self, matchup: &Matchup) {
        let alone = || {
            vec![Foe {
                name: String::new(),
                kind: matchup.boss_kind.clone(),
                wave: 0,
                hp: 0,
                stats: matchup.boss.clone(),
            }]
        };
        self.layout.foes = if matchup.foes.is_empty() { alone() } else { matchup.foes.clone() };
        (self.matchup, self.model_layout) = (matchup.clone(), None);
        (self.interner, self.scripts, self.family_of, self.members, self.totals, self.kin) =
            Default::default();
    }

    pub fn fighter(&mut self, totals: &[i64]) -> Result<Fighter> {
        let (player, key) = (
            self.schema.player(&self.matchup.player, totals),
            self.scripted.iter().map(|&digit| totals[digit]).collect_vec(),
        );
        let family = match self.family_of.get(&key) {
            Some(&family) => family,
            None => self.family(&player, Variant::Usual),
        };
        self.family_of.insert(key, family);
        let (known, fighter) = (self.members.len(), self.member(family, &player)?);
        if self.members.len() > known {
            self.kin[family.0 as usize].push(fighter);
        }
        self.totals.entry(fighter).or_insert_with(|| totals.into());
        Ok(fighter)
    }

    /// Of a fighter that [`Self::fighter`] or [`Self::variant`] gave.
    pub fn totals(&self, fighter: Fighter) -> Vec<i64> {
        self.totals[&fighter].clone()
    }

    /// The same loadout under other rules. It is nobody's kin.
    pub fn variant(&mut self, totals: &[i64], variant: Variant) -> Result<Fighter> {
        let player = self.schema.player(&self.matchup.player, totals);
        let family = self.family(&player, variant);
        self.member(family, &player).inspect(|&fighter| _ = self.totals.insert(fighter, totals.into()))
    }

    /// The fighter in the model of a round, with the first foe's hp before potions and after them.
    pub fn model(&mut self, fighter: Fighter, first_hp: [i64; 2]) -> Result<Model> {
        let layout =
            self.model_layout.get_or_insert_with(|| Layout::new(self.game, &self.matchup, false).into());
        Model::new(layout, vec![self.schema.player(&self.matchup.player, &self.totals[&fighter])], first_hp)
    }

    /// Where a model keeps a counter, unless it never changes there.
    pub fn counter_in_model(&self, field: Field, model: &Model) -> Option<Field> {
        let (who, name) = self.layout.owner_and_name(field);
        model.layout.field(who.number(), name).filter(|_| name != HP)
    }

    /// A model's fields in this layout, in which a foe that has fallen has zeros.
    pub fn fields_from(&self, model: &Model, fields: &[i64]) -> Fields {
        let value = |field: Field| {
            let (who, name) = self.layout.owner_and_name(field);
            match model.layout.field(who.number(), name) {
                _ if who != Who::Player && fields[model.layout.fighters[who.number()].hp] == 0 => 0,
                Some(field) => fields[field],
                None => model.stats(who.number()).get(name).as_whole(),
            }
        };
        (0..self.layout.field_count()).map(value).collect()
    }

    /// The same fighter with a part of each stock, rounded down.
    pub fn with_less(&mut self, fighter: Fighter, part: impl Fn(i64) -> i64) -> Fighter {
        let mut member = self.members[fighter.0 as usize].clone();
        self.stocks.iter().for_each(|&field| member.start[field] = part(member.start[field]));
        Fighter(self.members.insert_full(member).0 as u32)
    }

    fn family(&mut self, player: &Stats, variant: Variant) -> Family {
        let script = compile(&self.game.rules, &self.layout, player, variant, &mut self.interner);
        let family = Family(self.scripts.insert_full(script).0 as u32);
        self.kin.resize(self.scripts.len(), Vec::new());
        family
    }

    fn member(&mut self, family: Family, player: &Stats) -> Result<Fighter> {
        let start = self.start_of(Who::Player, player.hp(), player, family)?;
        Ok(Fighter(self.members.insert_full(Start { family, start }).0 as u32))
    }

    fn start_of(&self, who: Who, hp: i64, stats: &Stats, family: Family) -> Result<Fields> {
        let mut fields = Fields::from_elem(hp, 1);
        for field in self.layout.fields_of(who).skip(1) {
            let value = start_of(who.side(), self.layout.owner_and_name(field).1, stats)?;
            fields.push(if self.scripts[family.0 as usize].is_read[field] { value } else { 0 });
        }
        Ok(fields)
    }

    pub fn family_of(&self, fighter: Fighter) -> Family {
        self.members[fighter.0 as usize].family
    }

    pub fn script(&self, fighter: Fighter) -> &Script {
        &self.scripts[self.family_of(fighter).0 as usize]
    }

    /// The player's fields.
    pub fn start(&self, fighter: Fighter) -> &[i64] {
        &self.members[fighter.0 as usize].start
    }

    pub fn hp(&self, fighter: Fighter) -> i64 {
        self.start(fighter)[PLAYER_HP]
    }

    /// Every field, with the first foe at `first_hp`.
    pub fn fields(&self, fighter: Fighter, first_hp: i64) -> Result<Fields> {
        let mut fields = Fields::from_slice(self.start(fighter));
        for (foe, index) in self.layout.foes.iter().zip(0..) {
            fields.extend(self.start_of(
                Who::Foe(index),
                if index == 0 { first_hp } else { foe.hp },
                &foe.stats,
                self.family_of(fighter),
            )?);
        }
        Ok(fields)
    }

    /// The first foe's hp before any potions.
    pub fn first_full_hp(&self, boss_hp: BossHp) -> i64 {
        if self.layout.foes.len() > 1 { self.layout.foes[0].hp } else { boss_hp.full }
    }

    pub fn full_hp(&self, player: i64, first_foe: i64) -> FullHp {
        FullHp {
            player,
            foes: [first_foe].into_iter().chain(self.layout.foes[1..].iter().map(|foe| foe.hp)).collect(),
        }
    }

    /// Whether the two can be in one state graph, where the player has one full hp.
    pub fn can_share(&self, one: Fighter, other: Fighter) -> bool {
        let either_minds = self.minds_full_hp(one) || self.minds_full_hp(other);
        self.hp(other) > 0 && (self.hp(one) == self.hp(other) || !either_minds)
    }

    pub fn minds_full_hp(&self, fighter: Fighter) -> bool {
        self.script(fighter).minds_full_hp.contains(&Who::Player)
    }

    /// The others of its family that can share its state graph.
    pub fn kin(&self, fighter: Fighter) -> impl Iterator<Item = Fighter> {
        let family = self.kin[self.family_of(fighter).0 as usize].iter().copied();
        family.filter(move |&other| other != fighter && self.can_share(fighter, other))
    }
}
