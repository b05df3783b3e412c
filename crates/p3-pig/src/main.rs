//! Program 3: two-dice Pig to 100, a person against the computer.
//!
//! The game is in `game`. Everything that the handout does not ask for is in `extras`.

mod extras;
mod game;
mod rules;

use std::process::ExitCode;

use dice_core::Seeded;
use dice_core::screens::pig::{GameScreen, play_games};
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

    // The roller supplies the random faces. The same seed gives the same faces again.
    let mut roller = Seeded::new(console.seed());
    // The screen shows the rules and each step, and asks for the moves. It decides nothing.
    let rules = rules::two_dice_pig();
    let mut screen = GameScreen::open(console, &rules)?;
    // This calls `game::play`, shows who won, and offers a rematch.
    play_games(game::play, &mut roller, &mut screen)
}
