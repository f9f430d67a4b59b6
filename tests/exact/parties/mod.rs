//! Parties, held against a plain model; and the simulator, held against both exact solvers.

mod model;

use fastrand::Rng;
use itertools::Itertools;
use lootsweep::{Aim, Basis, Commands, Enemy, Error, Game, Item, Member, Move, Odds, Play, Slot, Solver};
use model::{Fight, Fighter, MEMBERS, Skill};

const NAMES: [&str; MEMBERS] = ["Ann", "Bo"];
const SKILLS: [Skill; 6] = [Skill::Mend, Skill::Raise, Skill::Sweep, Skill::Spray, Skill::Jab, Skill::Drink];

fn random_fight(seed: u64) -> Fight {
    let random = &mut Rng::with_seed(seed);
    let (foes, regenerates) = (random.usize(1..=3), random.u8(..3) == 0);
    let mut fighters = (0..MEMBERS + foes)
        .map(|_| Fighter { hp: random.i8(2..=3), might: random.i8(1..=2), agi: random.i8(0..=2), regen: 0 })
        .collect_vec();
    fighters[MEMBERS].hp += if foes == 1 { 4 } else { 0 };
    fighters[MEMBERS].regen = regenerates.into();
    let (mut own, shared) = (SKILLS.to_vec(), random.choose_multiple(SKILLS, 1));
    random.shuffle(&mut own);
    let skills = [0, 1].map(|member| {
        SKILLS
            .into_iter()
            .filter(|skill| *skill == own[member] || shared.contains(skill))
            .chain([Skill::Attack])
            .collect()
    });
    let [picks_ahead, is_listed, quakes, hunts, is_order_rolled] =
        [2, 3, 3, 3, 3].map(|one_in| random.u8(..one_in) == 0);
    Fight {
        fighters,
        second_wave: MEMBERS + foes.min(2),
        skills,
        picks_ahead,
        is_listed,
        quakes,
        hunts,
        is_order_rolled,
    }
}

fn move_of(skill: Skill, fight: &Fight) -> Result<Move, Error> {
    let makers = NAMES
        .into_iter()
        .zip(&fight.skills)
        .filter(|(_, skills)| skills.contains(&skill))
        .map(|(name, _)| name);
    let plain = Move::new(format!("{skill:?}")).only_for(makers);
    let with = |aim, effect| {
        plain
            .clone()
            .with_target(aim)
            .with_effect(effect)?
            .with_uses(if skill == Skill::Drink { "tonics" } else { "mp" }, 1)
    };
    match skill {
        Skill::Attack => Ok(plain.clone()),
        Skill::Mend if fight.picks_ahead => with(Aim::Ally, "b.hp += 2")?.with_speed("9"),
        Skill::Mend | Skill::Drink => with(Aim::Ally, "b.hp += 2"),
        Skill::Raise => with(Aim::Fallen, "x = start(b.hp) / 2; b.hp += x"),
        Skill::Sweep => with(Aim::Foes, "b.hp -= 1"),
        Skill::Spray => with(Aim::Random, "b.hp -= 1")?.with_times(2),
        Skill::Jab => with(Aim::Foe, "b.hp -= 1")?.with_again("1"),
    }
}

fn in_library(fight: &Fight) -> Result<(Game, Enemy), Error> {
    let stats = |own: &Fighter| [("might", own.might), ("agi", own.agi), ("regen", own.regen)];
    let member = |(name, own): (&str, &Fighter)| {
        let more = [("hp", own.hp), ("mp", 1), ("coin", (name == NAMES[0] && fight.is_order_rolled).into())];
        stats(own)
            .into_iter()
            .chain(more)
            .try_fold(Member::new(name), |member, (stat, value)| member.with_stat(stat, value))
    };
    let bag = Slot::new("bag", 0..=1, [Item::new("Tonic", 1.into()).with_stat("tonics", 1)?]).shared();
    let mut game = Game::classic()
        .with_slots([bag])?
        .with_party(NAMES.into_iter().zip(&fight.fighters).map(member).collect::<Result<Vec<_>, _>>()?)?
        .with_hit("chance(0.75) * a.might")?
        .with_initiative("a.agi + a.coin * roll(0, 1)")?
        .with_aggro("b.might")?
        .with_each_round("a.hp += a.regen")?
        .with_commands(if fight.picks_ahead { Commands::Ahead } else { Commands::Turn })
        .with_play(if fight.is_listed { Play::Listed } else { Play::Best });
    for skill in SKILLS
        .into_iter()
        .chain([Skill::Attack])
        .filter(|skill| fight.skills.iter().any(|own| own.contains(skill)))
    {
        game = game.with_move(move_of(skill, fight)?)?;
    }
    let quake = Move::new("Quake")
        .with_target(Aim::Foes)
        .with_effect("b.hp -= 1")?
        .with_weight(if fight.quakes { "1" } else { "0" })?;
    let attack =
        Move::new("Attack").with_weight("2")?.with_prefer(if fight.hunts { "-b.hp" } else { "0" })?;
    let foe = |own: &Fighter| {
        stats(own)
            .into_iter()
            .try_fold(Enemy::new("Imp", own.hp.into())?, |foe, (stat, value)| foe.with_stat(stat, value))
    };
    let waves = [MEMBERS..fight.second_wave, fight.second_wave..fight.fighters.len()]
        .map(|wave| fight.fighters[wave].iter().map(foe).collect::<Result<Vec<_>, _>>());
    let enemy = Enemy::encounter("Imps", waves.into_iter().collect::<Result<Vec<_>, _>>()?)?;
    Ok((game.with_boss_move(quake)?.with_boss_move(attack)?, enemy))
}

fn fought(game: &Game, enemy: &Enemy) -> lootsweep::Fight {
    Solver::new(game).unwrap().fight_with("Tonic", enemy).unwrap()
}

#[test]
fn small_parties_match_the_model() {
    let mut close = 0;
    for fight in (0..40).map(random_fight) {
        let (game, enemy) = in_library(&fight).unwrap();
        let (ours, theirs) = (fought(&game, &enemy), fight.chance());
        assert_eq!(ours.basis(), Basis::Exact, "{fight:?}");
        assert!(
            (ours.unrounded_chance() - theirs).abs() < 1e-8,
            "{} for {theirs} in {fight:?}",
            ours.unrounded_chance()
        );
        close += usize::from((0.05..0.95).contains(&theirs));
    }
    assert!(close > 15, "{close}");
}

fn simulated(game: &Game, seed: u64) -> Game {
    game.clone()
        .with_odds(Odds::Simulated)
        .with_seed(seed)
        .with_margin(0.03)
        .unwrap()
        .with_effort(0.02)
        .unwrap()
}

fn is_within_margin(measured: &lootsweep::Fight, truth: f64) -> bool {
    (measured.unrounded_chance() - truth).abs() <= measured.margin().to_f64()
}

#[test]
fn simulated_parties_match_the_exact_solver() {
    for seed in 100..160 {
        let (game, enemy) = in_library(&Fight { is_listed: true, ..random_fight(seed) }).unwrap();
        let (exact, measured) = (fought(&game, &enemy), fought(&simulated(&game, seed), &enemy));
        assert_eq!(measured.basis(), Basis::Simulated);
        assert!(is_within_margin(&measured, exact.unrounded_chance()), "seed {seed}: {measured:?}");
        assert!(
            exact.unrounded_chance() < 0.2
                || (measured.mean_turns() - exact.mean_turns()).abs() < 0.1 * exact.mean_turns(),
            "seed {seed}"
        );
    }
}

#[test]
fn found_tactics_win_as_often_as_is_claimed_and_nearly_as_often_as_the_best_play() {
    let mut gaps = Vec::new();
    for seed in 200..212 {
        let (game, enemy) = in_library(&Fight { is_listed: false, ..random_fight(seed) }).unwrap();
        let claimed = fought(&simulated(&game, seed), &enemy);
        let following = game.clone().with_tactics(claimed.tactics().unwrap().to_vec()).unwrap();
        let truth = fought(&following, &enemy).unrounded_chance();
        assert!(is_within_margin(&claimed, truth), "seed {seed}: {truth} for {claimed:?}");
        assert!(is_within_margin(&fought(&simulated(&following, seed + 1), &enemy), truth), "seed {seed}");
        gaps.push(fought(&game, &enemy).unrounded_chance() - truth);
    }
    // The search has a fiftieth of its usual work here.
    assert!(
        gaps.iter().all(|gap| (-1e-9..0.15).contains(gap))
            && gaps.iter().sum::<f64>() < 0.03 * gaps.len() as f64,
        "{gaps:?}"
    );
}

#[test]
fn a_simulated_cheapest_win_is_near_the_exact_one() -> Result<(), Error> {
    let (mut costs, random) = ([0.0; 2], &mut Rng::with_seed(1));
    for seed in 300..308 {
        let (game, enemy) = in_library(&Fight { is_listed: true, ..random_fight(seed) })?;
        let mut item = |name: &str, stat, amount: u32| {
            Item::new(name, (amount * random.u32(4..9)).into()).with_stat(stat, amount)
        };
        let hand = Slot::new("hand", 0..=1, [item("Club", "might", 1)?, item("Maul", "might", 2)?]);
        let game = game
            .with_slots([hand, Slot::new("body", 0..=1, [item("Vest", "hp", 3)?])])?
            .with_player_stat("tonics", 0)?
            .with_confidence(0.8)?;
        let [exact, found] = [game.clone(), simulated(&game, seed).with_margin(0.01)?]
            .map(|game| Solver::new(&game)?.fight_enemy(&enemy));
        let (exact, found) = (exact?, found?);
        assert_eq!((exact.basis(), found.basis(), found.wins()), (Basis::Exact, Basis::Simulated, None));
        if let Some(win) = found.cheapest_win() {
            assert!(
                Solver::new(&game)?.fight_with(win.loadout(), &enemy)?.unrounded_chance() > 0.79,
                "seed {seed}"
            );
        }
        costs.iter_mut().zip([exact, found]).for_each(|(total, outcome)| {
            *total += outcome.cheapest_win().map_or(60.0, |win| win.cost().to_f64())
        });
    }
    assert!(costs[0] > 20.0 && costs[1] <= 1.1 * costs[0], "{costs:?}");
    Ok(())
}
