//! Program 3: two-dice Pig to 100, a person against the computer.
//!
//! The game is in `game`. Everything that the handout does not ask for is in `extras`.

mod extras;
mod game;

use std::process::ExitCode;

use dice_core::Seeded;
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

    // The roller supplies the random faces. The same seed gives the same faces again.
    let mut roller = Seeded::new(console.seed());
    // Our addition: the library works out the exact chance of winning from its copy of the rules.
    let solver_rules = extras::solver_rules();
    // The screen shows the rules and each step, and asks for the moves. It decides nothing.
    let mut screen = GameScreen::open(console, &game::rules_in_words(), &solver_rules)?;

    while screen.ask_to_play()? {
        let ending = game::play(&mut roller, &mut screen);
        screen.show_result(ending)?;
    }
    Ok(())
}
