//! Program 6: Truffle Hunt, a Pig of our own.
//!
//! The five decisions are in `rules/truffle-hunt.toml`, the game is in `game`, and the written
//! description is in `write_up` (`p6-own-pig rules` prints it). Everything that the handout does
//! not ask for is in `extras`.

mod extras;
mod game;
mod write_up;

use std::process::ExitCode;

use dice_core::screens::pig::GameScreen;
use dice_core::term::{self, Console, Failure};

fn main() -> ExitCode {
    // This reads the command line, calls `run`, and turns a failure into a message.
    term::run(run)
}

fn run(flags: extras::Flags, console: &mut Console) -> Result<(), Failure> {
    // Any flag but --seed and --ascii asks for more than the assignment.
    if console.has_extra_flags() {
        return extras::run(flags, console);
    }

    let rules = game::truffle_hunt();
    // The screen shows the rules, the predicted chance of winning, and then each step.
    let mut screen = GameScreen::open(console, &rules)?;
    let ending = game::play(&rules, &mut screen);
    screen.show_result(ending)?;
    extras::offer_rematches(&rules, &mut screen)
}
