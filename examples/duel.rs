//! One d20 duel, built in code. Run it with `cargo run --example duel -- PLAYER_HP BOSS_HP`.
//! It prints the seconds that it took, and the player's chance.

use lootsweep::{Enemy, Game, Solver};
use std::error::Error;
use std::time::Instant;

const HIT: &str =
    "r = d20; if(r == 20, a.weapon + dice(a.weapon), if(r > 1 and r + a.to_hit >= b.ac, a.weapon, 0))";

fn main() -> Result<(), Box<dyn Error>> {
    let hp = |place, usual| std::env::args().nth(place).map_or(Ok(usual), |text| text.parse::<i64>());
    let (player_hp, boss_hp, start) = (hp(1, 44)?, hp(2, 59)?, Instant::now());

    let mut game = Game::classic().with_slots([])?.with_player(player_hp, 0, 0)?.with_hit(HIT)?;
    let mut ogre = Enemy::new("Ogre", boss_hp)?;
    for (stat, ours, theirs) in [("weapon", "1d8+3", "2d8+4"), ("to_hit", "5", "6"), ("ac", "18", "11")] {
        game = game.with_player_stat(stat, ours)?;
        ogre = ogre.with_stat(stat, theirs)?;
    }
    let chance = Solver::new(&game)?.fight_with("", &ogre)?.unrounded_chance();
    println!("{:.6} {chance:.12}", start.elapsed().as_secs_f64());
    Ok(())
}
