//! Predicts the chance of winning, by playing many games and counting the wins.

use dice_core::{Roller, Seed, Seeded};

use crate::game::{PERSON, TruffleHunt, computer_holds};

/// How many games are simulated.
pub const GAMES: u64 = 10_000;

/// Plays all the games, and returns how many of them the person wins.
pub fn count_wins(seed: Seed) -> u64 {
    let mut roller = Seeded::new(seed);
    let mut wins = 0;
    for _ in 0..GAMES {
        if person_wins(&mut roller) {
            wins += 1;
        }
    }
    wins
}

/// Plays one game, in which the person holds just as the computer does.
fn person_wins(roller: &mut dyn Roller) -> bool {
    let mut game = TruffleHunt::new();
    while game.winner().is_none() {
        if computer_holds(game.turn_points) {
            game.hold();
        } else {
            let faces = game.roll_dice(roller);
            game.apply_roll(faces);
        }
    }
    game.winner() == Some(PERSON)
}
