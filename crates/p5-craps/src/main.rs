//! Program 5: estimate the chance of winning at craps from a million games.

mod exact;
mod extras;
mod game;
mod report;
mod simulator;

use std::process::ExitCode;

use dice_core::term::{self, Console, Failure};
use simulator::{CrapsSimulator, GAMES};

fn main() -> ExitCode {
    // This reads the command line, calls `run`, and turns a failure into a message.
    term::run(run)
}

fn run(flags: extras::Flags, console: &mut Console) -> Result<(), Failure> {
    // Any flag but --seed and --ascii asks for more than the assignment.
    if console.has_extra_flags() {
        return extras::run(&flags, console);
    }

    // The seed is new for each run, unless --seed asks for the dice of an earlier one.
    let mut simulator = CrapsSimulator::new(console.seed());
    let results = simulator.play_games(GAMES);
    console.show(|page| report::write_answer(page, &results))?;

    // Our additions come after the answer.
    extras::follow_up(&flags, console, results)
}
