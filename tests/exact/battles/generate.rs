//! Small random games, each a few mechanics put together.

use super::formula::Stat::{Agi, Guard, Herbs, Hp, Might, Mood, Mp, Poison, Stun};
use super::formula::{
    Formula, NAMES, Stat, Statement, Stats, a, attack, b, chance, change, join, roll, start, x,
};
use super::model::{Battle, Move, Rules};
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use lootsweep::{Enemy, Game, Item, Play, Slot};
use std::fmt;

/// An item, or a whole loadout.
#[derive(Clone, Debug, Default)]
pub struct Kit {
    pub name: String,
    pub cost: u32,
    pub stats: Stats,
}

pub struct Trial {
    pub rules: Rules,
    pub confidence: f64,
    player: Stats,
    /// Each with its wave.
    foes: Vec<(usize, Stats)>,
    /// Two slots of up to one item.
    gear: [Vec<Kit>; 2],
    herb_cost: u32,
    most_herbs: usize,
}

#[derive(Clone, Copy)]
pub struct Recipe {
    pub rolls: bool,
    pub most_foes: usize,
    /// In each of the two slots.
    pub items: usize,
}

fn act(name: &'static str, effect: impl Into<Vec<Statement>>) -> Move {
    Move { name, when: None, uses: None, weight: None, effect: effect.into() }
}

fn strike(name: &'static str) -> Move {
    act(name, [change(b(Hp), "-=", attack())])
}

impl Move {
    fn when(self, when: Formula) -> Self {
        Self { when: Some(when), ..self }
    }

    fn uses(self, stat: Stat, amount: i64) -> Self {
        Self { uses: Some((stat, amount)), ..self }
    }

    fn weight(self, weight: impl Into<Formula>) -> Self {
        Self { weight: Some(weight.into()), ..self }
    }
}

const SURE_MECHANICS: usize = 13;
const MECHANICS: usize = 17;

fn add_mechanic(rules: &mut Rules, which: usize, rolls: bool) {
    let about = |least: i64| if rolls { join(least, "+", roll(1)) } else { least.into() };
    let is_low = || join(a(Hp), "<=", join(start(a(Hp)), "/", 2));
    let (moves, boss_moves) = (&mut rules.moves, &mut rules.boss_moves);
    match which {
        0 => moves.push(act("Mend", [change(a(Hp), "+=", about(3))]).uses(Mp, 1)),
        1 => moves.push(
            act(
                "Drain",
                [Statement::Step(attack()), change(b(Hp), "-=", x()), change(a(Hp), "+=", join(x(), "/", 2))],
            )
            .uses(Mp, 2),
        ),
        2 => {
            moves.push(act("Venom", [change(b(Poison), "=", about(1))]).when(join(b(Poison), "==", 0)));
            rules.each_turn.extend([
                change(a(Hp), "-=", join(2, "*", join(a(Poison), ">", 0))),
                change(a(Poison), "-=", 1),
            ]);
        }
        3 => {
            boss_moves.push(act("Daze", [change(b(Stun), "=", about(2))]).uses(Mp, 1));
            rules.each_turn.push(change(a(Stun), "-=", 1));
            rules.can_act = join(a(Stun), "==", 0);
        }
        // Circles: healing without end on either side, and a wait that changes nothing.
        4 => moves.push(act("Rest", [change(a(Hp), "+=", about(1))])),
        5 => boss_moves.push(act("Lick wounds", [change(a(Hp), "+=", about(1))]).when(is_low())),
        6 => moves.insert(0, act("Wait", [change(a(Hp), "+=", 0)]).when(join(a(Hp), ">", 2))),
        // A tie in every state.
        7 => moves.push(strike("Attack again")),
        // Turns with no open move.
        8 => {
            moves.iter_mut().for_each(|own| own.when = Some(join(a(Mood), "==", 0)));
            rules.each_turn.push(change(a(Mood), "=", join(1, "-", a(Mood))));
            boss_moves.iter_mut().for_each(|own| own.when = Some(join(a(Mood), ">", 0)));
        }
        // More might, and less boss hp, can be worse.
        9 => boss_moves.push(act("Enrage", [change(b(Hp), "-=", about(5))]).when(is_low())),
        10 => boss_moves.push(act("Mirror", [change(b(Hp), "-=", b(Might))]).when(join(b(Might), ">", 3))),
        11 => moves.push(act(
            "Lunge",
            [change(a(Hp), "-=", about(1)), change(b(Hp), "-=", join(b(Hp), "/", 2)), change(b(Hp), "-=", 1)],
        )),
        12 => {
            rules.on_start.push(change(b(Hp), "-=", about(1)));
            rules.first = join(a(Hp), ">", b(Hp));
        }
        13 => boss_moves.extend([
            act("Gloat", [change(a(Hp), "+=", 1)]).weight(a(Agi)),
            strike("Bite").weight(3).when(join(b(Hp), ">", 1)),
        ]),
        14 => boss_moves.push(act("Hex", [change(b(Mp), "-=", 1)]).when(join(chance(0.25), "and", b(Mp)))),
        15 => rules.can_act = chance(0.75),
        _ => rules.first = join(join(a(Agi), "+", roll(2)), ">", b(Agi)),
    }
}

fn rules(rolls: bool, random: &mut Rng) -> Rules {
    let hit = join(1, "max", join(a(Might), "-", b(Guard)));
    let mut rules = Rules {
        hit: match random.bool() {
            _ if !rolls => hit,
            true => join(chance(0.75), "*", hit),
            false => join(hit, "-", roll(1)),
        },
        first: join(b(Agi), "<=", a(Agi)),
        on_start: Vec::new(),
        each_turn: Vec::new(),
        can_act: 1.into(),
        moves: vec![strike("Attack"), act("Herb", [change(a(Hp), "+=", 4)]).uses(Herbs, 1)],
        boss_moves: vec![strike("Attack")],
        is_listed: random.u8(..5) == 0,
    };
    let count = random.usize(1..=3);
    for which in random.choose_multiple(0..if rolls { MECHANICS } else { SURE_MECHANICS }, count) {
        add_mechanic(&mut rules, which, rolls);
    }
    rules.boss_moves.rotate_left(1);
    let turned = random.usize(..rules.moves.len());
    rules.moves.rotate_left(turned);
    rules
}

fn sum(kits: &[&Kit]) -> Kit {
    Kit {
        name: kits.iter().map(|kit| &kit.name).filter(|name| !name.is_empty()).join(" | "),
        cost: kits.iter().map(|kit| kit.cost).sum(),
        stats: std::array::from_fn(|stat| kits.iter().map(|kit| kit.stats[stat]).sum()),
    }
}

fn named(stats: &Stats) -> impl Iterator<Item = (&'static str, i64)> {
    NAMES.into_iter().zip(*stats)
}

impl Trial {
    pub fn new(Recipe { rolls, most_foes, items }: Recipe, seed: u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        let (rules, foes, mut wave) = (rules(rolls, random), random.usize(most_foes.min(2)..=most_foes), 0);
        let foe = |_| {
            wave += random.usize(..2);
            let (hp, might) = (random.i64(7..=13) / foes as i64, random.i64(2..=4));
            (wave, [hp, might, random.i64(0..=1), random.i64(0..=2), random.i64(0..=1), 0, 0, 0, 0])
        };
        let foes = (0..foes).map(foe).collect();
        // Every sum of these differs, so no two loadouts tie in cost.
        let mut costs = (0..2 * items as u32 + 1).map(|power| 4_u32.pow(power)).collect_vec();
        random.shuffle(&mut costs);
        let mut item = |name: String| {
            let mut stats = Stats::default();
            for stat in random.choose_multiple([Hp, Might, Might, Guard, Agi, Mp], 2) {
                stats[stat as usize] += random.i64(1..=2);
            }
            Kit { name, cost: costs.pop().unwrap(), stats }
        };
        let gear =
            ["Blade", "Charm"].map(|kind| (0..items).map(|index| item(format!("{kind} {index}"))).collect());
        Self {
            rules,
            confidence: [0.3, 0.6, 0.9][random.usize(..3)],
            player: [random.i64(5..=8), random.i64(1..=2), 0, 1, random.i64(0..=1), 0, 0, 0, 0],
            foes,
            gear,
            herb_cost: costs[0],
            most_herbs: random.usize(1..=2),
        }
    }

    pub fn kits(&self) -> Vec<Kit> {
        let herbs = (0..=self.most_herbs).map(|count| {
            let name = ["", "Herb", "2x Herb"][count].into();
            let mut kit = Kit { name, cost: self.herb_cost * count as u32, ..Kit::default() };
            kit.stats[Herbs as usize] = count as i64;
            kit
        });
        let [blades, charms] = self.gear.clone().map(|items| [vec![Kit::default()], items].concat());
        iproduct!(&blades, &charms, herbs).map(|(blade, charm, herbs)| sum(&[blade, charm, &herbs])).collect()
    }

    pub fn battle(&self, kit: &Kit) -> Battle<'_> {
        let player = sum(&[kit, &Kit { stats: self.player, ..Kit::default() }]).stats;
        let (waves, fighters) = [(usize::MAX, player)].iter().chain(&self.foes).copied().unzip();
        Battle { rules: &self.rules, fighters, waves }
    }

    pub fn enemy(&self) -> Enemy {
        let foe = |(index, (_, stats)): (usize, &(usize, Stats))| {
            let foe = Enemy::new(format!("Foe {index}"), stats[Hp as usize]).unwrap();
            named(stats).skip(1).fold(foe, |foe, (name, value)| foe.with_stat(name, value).unwrap())
        };
        let waves = self.foes.iter().enumerate().chunk_by(|(_, (wave, _))| *wave);
        Enemy::encounter("Foes", waves.into_iter().map(|(_, foes)| foes.map(foe).collect_vec())).unwrap()
    }

    pub fn in_library(&self) -> Result<Game, lootsweep::Error> {
        let item = |kit: &Kit| {
            let mut stats = named(&kit.stats).filter(|(_, value)| *value > 0);
            stats.try_fold(Item::new(&kit.name, kit.cost.into()), |item, (name, value)| {
                item.with_stat(name, value)
            })
        };
        let slot = |name, items: &[Kit]| {
            Ok::<_, lootsweep::Error>(Slot::new(
                name,
                0..=1,
                items.iter().map(item).collect::<Result<Vec<_>, _>>()?,
            ))
        };
        let herb = Item::new("Herb", self.herb_cost.into()).with_stat("herbs", 1)?;
        let bag = Slot::new("bag", 0..=self.most_herbs, [herb]).repeating();
        let rules = &self.rules;
        let mut game = Game::classic()
            .with_slots([slot("hand", &self.gear[0])?, slot("neck", &self.gear[1])?, bag])?
            .with_hit(&rules.hit.text)?
            .with_first(&rules.first.text)?
            .with_can_act(&rules.can_act.text)?
            .with_play(if rules.is_listed { Play::Listed } else { Play::Best })
            .with_confidence(self.confidence)?;
        game =
            named(&self.player).try_fold(game, |game, (name, value)| game.with_player_stat(name, value))?;
        if !rules.on_start.is_empty() {
            game = game.with_on_start(&text_of(&rules.on_start))?;
        }
        if !rules.each_turn.is_empty() {
            game = game.with_each_turn(&text_of(&rules.each_turn))?;
        }
        game = rules.moves.iter().try_fold(game, |game, own| game.with_move(own.in_library()?))?;
        rules.boss_moves.iter().try_fold(game, |game, own| game.with_boss_move(own.in_library()?))
    }
}

fn text_of(effect: &[Statement]) -> String {
    effect.iter().map(Statement::text).join("; ")
}

impl Move {
    fn in_library(&self) -> Result<lootsweep::Move, lootsweep::Error> {
        let mut own = lootsweep::Move::new(self.name).with_effect(&text_of(&self.effect))?;
        own = self.when.iter().try_fold(own, |own, when| own.with_when(&when.text))?;
        own = self.weight.iter().try_fold(own, |own, weight| own.with_weight(&weight.text))?;
        self.uses
            .iter()
            .try_fold(own, |own, &(stat, amount)| own.with_uses(NAMES[stat as usize], amount as u32))
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { rules, player, foes, gear, confidence, .. } = self;
        let [moves, boss_moves] =
            [&rules.moves, &rules.boss_moves].map(|moves| moves.iter().map(|own| own.name).join(", "));
        let tests = [&rules.hit, &rules.first, &rules.can_act].map(|formula| &formula.text);
        let effects = [&rules.on_start, &rules.each_turn].map(|effect| text_of(effect));
        writeln!(out, "{moves} against {boss_moves}; listed: {}, confidence {confidence}", rules.is_listed)?;
        write!(out, "{tests:?} {effects:?}\nplayer {player:?}, foes {foes:?}\n{gear:?}")
    }
}
