//! Program 2: how likely are certain sums of five dice?
//!
//! `five_dice` rolls, counts and divides, `table` lays out the results, and `report` prints them.
//! Everything in `extras` is optional.

mod extras;
mod five_dice;
mod report;
mod table;

use std::process::ExitCode;

use dice_core::Seeded;
use dice_core::simulate::Tally;
use dice_core::term::{self, Console, Failure};
use five_dice::{ROLLS, count_events, count_sums};

fn main() -> ExitCode {
    // This reads the command line, calls `run`, and turns a failure into a message.
    term::run(run)
}

fn run(flags: extras::Flags, console: &mut Console) -> Result<(), Failure> {
    // Any flag but --seed and --ascii asks for more than the assignment.
    if console.has_extra_flags() {
        return extras::run(flags, console);
    }

    let events = five_dice::events();
    let mut runs = Vec::new();
    let mut latest_sums = Tally::default();
    for rolls in ROLLS {
        // Every run starts from the same seed, so a longer run begins with the shorter one's rolls.
        let mut roller = Seeded::new(console.seed());
        latest_sums = count_sums(rolls.get(), &mut roller);
        runs.push(count_events(&latest_sums, &events));
    }
    // The table shows every run. The graph shows the last one, which is the longest.
    report::print(console, events, runs, &latest_sums, extras::menu_rows(console))?;

    // After the answer, and only on a terminal.
    extras::offer_menu(flags, console)
}
