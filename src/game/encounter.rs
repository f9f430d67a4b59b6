//! Several foes as one fight, and reading a list of them such as `Bat | Bat > Orc`.

use super::{Bosses, Enemy, Entry, Foe, Roster, Stats, checked_boss_hp, names_in};
use crate::error::{Error, Result, bail, error, flag, message};
use crate::limits;
use crate::words::{listed, quoted};
use itertools::Itertools;

const TOGETHER: char = '|';
const NEXT_WAVE: char = '>';
const SEPARATORS: &[char] = &[TOGETHER, ';', NEXT_WAVE];

fn too_many_foes() -> Error {
    error!(Limit: "the encounter has more than the limit of {} foes; split it", limits::FOES)
}

impl Enemy {
    /// Foes that are fought in waves, with no rest between them. Those of one wave fight together.
    ///
    /// Its hp is their sum. The stage, the budget and the player's stats are those of the last foe.
    ///
    /// ```
    /// use lootsweep::Enemy;
    ///
    /// let (bat, orc) = (Enemy::new("Bat", 5)?.with_stat("damage", 2)?, Enemy::new("Orc", 30)?.with_stat("damage", 6)?);
    /// assert_eq!(Enemy::encounter("Cave mouth", [vec![bat.clone(), bat], vec![orc]])?.hp(), 40);
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn encounter(name: &str, waves: impl IntoIterator<Item = Vec<Self>>) -> Result<Self> {
        let in_wave = |(wave, foes): (usize, Vec<Self>)| foes.into_iter().map(move |foe| (wave, foe));
        let members = waves.into_iter().enumerate().flat_map(in_wave).take(limits::FOES + 1).collect_vec();
        if members.is_empty() {
            bail!("the encounter has no foes; give it one");
        }
        if members.len() > limits::FOES {
            return Err(too_many_foes());
        }
        if let Some((_, inner)) = members.iter().find(|(_, foe)| foe.is_encounter()) {
            bail!("{} is an encounter, so cannot be a foe; list its foes", quoted(&inner.name));
        }
        Self::of_foes(name, members)
    }

    /// `members` has each foe under its name in the cast, with its wave, and is not empty.
    fn of_foes(name: &str, members: Vec<(usize, Self)>) -> Result<Self> {
        let (_, last) = members.last().expect("a list has a name at least");
        let made_of = members.iter().map(|(_, foe)| foe.name.clone()).collect();
        let left_out =
            members.iter().map(|(_, foe)| &foe.left_out).filter(|text| !text.is_empty()).unique().join("; ");
        let mut encounter = Self { name: name.into(), made_of, left_out, ..last.clone() };
        if members.len() > 1 {
            let names = Roster::of(members.iter().map(|(_, foe)| foe.clone()).collect()).distinct_names();
            let foe =
                |((wave, Self { name: kind, hp, stats, .. }), name)| Foe { name, kind, wave, hp, stats };
            encounter.foes = members.into_iter().zip(names).map(foe).collect();
            encounter.add_up_hp()?;
        }
        Ok(encounter)
    }

    /// Gives an encounter stats of its own for the stage and the budget, and its own base stats of the player.
    pub(crate) fn set_own(&mut self, stats: Stats, player: Stats) {
        self.own = [stats, player];
        self.lay_own_over();
    }

    fn lay_own_over(&mut self) {
        self.stats.overlay(&self.own[0]);
        self.player.overlay(&self.own[1]);
    }

    /// Whether it has several foes.
    pub(crate) fn is_encounter(&self) -> bool {
        !self.foes.is_empty()
    }

    /// Each foe's stats, or a lone boss's own.
    pub(crate) fn stats_of_each(&self) -> impl Iterator<Item = &Stats> + Clone {
        self.foes.iter().map(|foe| &foe.stats).chain((!self.is_encounter()).then_some(&self.stats))
    }

    /// Refuses to treat several foes as one boss.
    pub(crate) fn check_is_lone(&self) -> Result<()> {
        if !self.is_encounter() {
            return Ok(());
        }
        let (name, foes) =
            (quoted(&self.name), listed(self.made_of.iter().unique().map(|name| quoted(name)), 5));
        let error =
            error!("{name} is an encounter, with no stats of its own; change those of its foes: {foes}");
        Err(error.flags(message!("as in ") + flag("set", format!("{}.hp=9", self.made_of[0]))))
    }

    /// Makes a change to each foe that is the cast's boss `name`.
    pub(super) fn change_foes(&mut self, name: &str, change: impl Fn(&mut Self) -> Result<()>) -> Result<()> {
        let places = self.made_of.iter().positions(|own| own == name).collect_vec();
        if !self.is_encounter() {
            places.iter().try_for_each(|_| change(self))?;
            self.lay_own_over();
            return Ok(());
        }
        for place in places {
            let is_last = place + 1 == self.foes.len();
            let foe = &mut self.foes[place];
            let mut alone =
                Self { stats: foe.stats.clone(), player: self.player.clone(), ..Self::new(name, foe.hp)? };
            change(&mut alone)?;
            (foe.hp, foe.stats) = (alone.hp, alone.stats.clone());
            if is_last {
                (self.stats, self.player) = (alone.stats, alone.player);
            }
        }
        self.lay_own_over();
        self.add_up_hp()
    }

    fn add_up_hp(&mut self) -> Result<()> {
        self.hp = checked_boss_hp(self.foes.iter().map(|foe| foe.hp).sum())?;
        Ok(())
    }
}

impl Bosses {
    /// Encounters in place of the roster's rows. Each has a name, and a list of the roster's names in which
    /// `|` joins foes that fight together and `>` starts the next wave.
    ///
    /// An encounter's hp is its foes' sum. Its stage, its budget and its player are the last foe's.
    ///
    /// ```
    /// use lootsweep::{Bosses, Enemy};
    ///
    /// let roster = Bosses::roster([Enemy::new("Bat", 5)?, Enemy::new("Orc", 30)?]);
    /// let caves = roster.with_encounters([("Cave mouth", "Bat | Bat > Orc")])?;
    /// assert_eq!(caves.enemies()[0].hp(), 40);
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn with_encounters<'a>(
        self,
        encounters: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let Some(mut roster) = self.roster else {
            bail!("encounters name the bosses of a roster; start from one")
        };
        roster.keep_cast();
        let made = |(name, foes)| roster.encounter(name, foes).map_err(|error| error.at(quoted(name)));
        roster.enemies = encounters.into_iter().map(made).try_collect()?;
        Ok(Self { roster: Some(roster), names_in_whole: None, ..self })
    }
}

impl Roster {
    /// The single bosses that lists of foes and patches name.
    pub fn single_bosses(&self) -> &Self {
        self.cast.as_deref().unwrap_or(self)
    }

    /// Sets its rows aside as the cast, so that encounters can join or replace them.
    pub fn keep_cast(&mut self) {
        if self.cast.is_none() {
            self.cast = Some(self.clone().into());
            let names = self.distinct_names();
            self.enemies.iter_mut().zip(names).for_each(|(enemy, name)| enemy.made_of = vec![name]);
        }
    }

    /// The row that a name fits. One is added for a boss of the cast, or for a list of foes.
    pub fn pick(&mut self, name: &str) -> Result<usize> {
        let is_foe = |name: &str| !self.single_bosses().called(name).is_empty();
        let is_made = name.contains(SEPARATORS) || is_foe(names_in(name, SEPARATORS, is_foe)[0].name);
        if !is_made || !self.called(name).is_empty() {
            return self.position(name);
        }
        self.keep_cast();
        let mut enemy = self.encounter(name.trim(), name)?;
        if !enemy.is_encounter() {
            enemy.name.clone_from(&enemy.made_of[0]);
        }
        let of_encounters =
            self.enemies.iter().flat_map(|other| other.own[0].iter().map(|(stat, _)| stat)).unique();
        enemy.missing =
            of_encounters.filter(|stat| enemy.stats.given(stat).is_none()).map(String::from).collect();
        self.columns.extend(enemy.missing.clone());
        self.enemies.push(enemy);
        Ok(self.enemies.len() - 1)
    }

    /// The encounter that a list of its bosses' names describes.
    pub fn encounter(&self, name: &str, list: &str) -> Result<Enemy> {
        let cast = self.single_bosses();
        let (names, mut members, mut wave) = (cast.distinct_names(), Vec::new(), 0);
        for Entry { name, count, ending } in names_in(list, SEPARATORS, |name| !cast.called(name).is_empty())
        {
            let place = cast.foe_called(name, list)?;
            if count > limits::FOES - members.len() {
                return Err(too_many_foes());
            }
            let foe = Enemy { name: names[place].clone(), ..cast.enemies[place].clone() };
            members.extend(std::iter::repeat_n((wave, foe), count));
            wave += usize::from(ending == Some(NEXT_WAVE));
        }
        if members.is_empty() {
            bail!("{} has no foes; give it one", quoted(list));
        }
        Enemy::of_foes(name, members)
    }

    fn foe_called(&self, name: &str, list: &str) -> Result<usize> {
        if name.is_empty() {
            bail!(
                "{} lacks a name beside a {TOGETHER} or a {NEXT_WAVE}; write it like \"Bat | Bat > Orc\"",
                quoted(list)
            );
        }
        match &self.called(name)[..] {
            places @ [_, _, ..] => Err(self.several_called(name, places)),
            _ => self.position(name),
        }
    }
}
