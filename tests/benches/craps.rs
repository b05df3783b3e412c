//! The speed of playing craps.

mod program;

use program::{Program, die};

const ROLLS_PER_GAME: f64 = 557.0 / 165.0;

fn main() {
    let program = Program {
        label: "craps, a game",
        path: env!("CARGO_BIN_EXE_p5-craps"),
        trials_flag: "--games",
        dice_per_trial: 2.0 * ROLLS_PER_GAME,
    };
    program.compare(|dice| match die(dice) + die(dice) {
        7 | 11 => 1,
        2 | 3 | 12 => 0,
        point => loop {
            match die(dice) + die(dice) {
                7 => break 0,
                total if total == point => break 1,
                _ => {}
            }
        },
    });
}
