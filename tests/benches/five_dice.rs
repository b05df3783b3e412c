//! The speed of rolling five dice.

mod program;

use program::{Program, die};

fn main() {
    let program = Program {
        label: "five dice, a roll",
        path: env!("CARGO_BIN_EXE_p2-dice-probability"),
        trials_flag: "--rolls",
        dice_per_trial: 5.0,
    };
    program.compare(|dice| (0..5).map(|_| die(dice)).sum());
}
