//! Program 2: how likely are certain sums of five dice?
//!
//! `five_dice` rolls, counts and divides, and `report` prints the handout's table.
//! `exact` adds the exact odds to it. Everything in `extras` is optional.

mod exact;
mod extras;
mod five_dice;
mod report;

use std::process::ExitCode;

use dice_core::Seeded;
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

    let mut roller = Seeded::new(console.seed());
    let runs = five_dice::roll_every_run(&mut roller);
    report::print(console, &runs)?;

    // On a terminal, a menu offers a graph and more.
    extras::offer_more(console, &runs)
}
