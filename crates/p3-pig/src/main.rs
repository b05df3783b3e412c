//! Program 3: two-dice Pig to 100, a person against the computer.
//!
//! The game is in `game`, and the two players are in `players`. Everything that the handout does
//! not ask for is in `extras`.

mod extras;
mod game;
mod players;
mod rules;

use std::process::ExitCode;

use dice_core::screens::pig::GameScreen;
use dice_core::term::{self, Console, Failure};

use players::{Computer, Person};

fn main() -> ExitCode {
    // This reads the command line, calls `run`, and turns a failure into a message.
    term::run(run)
}

fn run(flags: extras::Flags, console: &mut Console) -> Result<(), Failure> {
    // Any flag but --seed and --ascii asks for more than the assignment.
    if console.has_extra_flags() {
        return extras::run(flags, console);
    }

    // The screen shows the rules and each step, and asks for the moves. It decides nothing.
    let rules = rules::two_dice_pig();
    let mut screen = GameScreen::open(console, &rules)?;
    let ending = game::play(&Person, &Computer, &mut screen);
    screen.show_result(ending)?;
    extras::offer_rematches(&Computer, &mut screen)
}
