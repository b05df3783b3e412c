//! Program 4: the dice graph.
//!
//! It asks how many times to roll a pair of dice, counts each sum from 2 to 12, and draws a line
//! graph. `sums` counts and `report` prints. Everything in `extras` is optional.

mod extras;
mod report;
mod runner;
mod sums;

use std::process::ExitCode;

use dice_core::Trials;
use dice_core::term::{self, Console, Failure};
use sums::count_sums;

fn main() -> ExitCode {
    // This reads the command line, calls `run`, and turns a failure into a message.
    term::run(run)
}

fn run(flags: extras::Flags, console: &mut Console) -> Result<(), Failure> {
    // Any flag but --seed and --ascii asks for more than the assignment.
    if console.has_extra_flags() {
        return extras::run(flags, console);
    }

    let rolls = ask_how_many_rolls(console)?;
    let simulation = runner::run(count_sums, rolls, console);
    report::print_table_and_graph(console, simulation.tally())?;

    // After the answer, and only on a terminal.
    extras::offer_menu(flags, console, simulation)
}

/// Asks until the answer is a whole number from 1 to 10^12. An empty answer means 1000.
fn ask_how_many_rolls(console: &mut Console) -> Result<Trials, Failure> {
    console.ask("How many times shall I roll the dice?", "1000", str::parse)
}
