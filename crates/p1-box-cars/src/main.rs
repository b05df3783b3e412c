//! Program 1: roll two dice 1,000 times, and count the box cars (double sixes).

mod box_cars;
mod extras;
mod report;

use std::process::ExitCode;

use box_cars::{ROLLS, count_box_cars};
use dice_core::Seeded;
use dice_core::term::{self, Console, Failure};

fn main() -> ExitCode {
    // This reads the command line, calls `run`, and turns a failure into a message.
    term::run(run)
}

fn run(flags: extras::Flags, console: &mut Console) -> Result<(), Failure> {
    // Any flag but --seed and --ascii asks for more than the assignment.
    if console.has_extra_flags() {
        return extras::run(&flags, console);
    }

    // The roller supplies the random faces. Its seed is new for each run, unless --seed asks for
    // the dice of an earlier one.
    let mut roller = Seeded::new(console.seed());
    let results = count_box_cars(ROLLS, &mut roller);
    console.show(|page| report::write_answer(page, &results))?;

    // Our additions come after the answer.
    extras::follow_up(&flags, console, results)
}
