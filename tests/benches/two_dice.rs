//! The speed of rolling two dice.

mod program;

use program::{Program, die};

fn main() {
    let program = Program {
        label: "two dice, a roll",
        path: env!("CARGO_BIN_EXE_p4-dice-graph"),
        trials_flag: "--rolls",
        dice_per_trial: 2.0,
    };
    program.compare(|dice| die(dice) + die(dice));
}
