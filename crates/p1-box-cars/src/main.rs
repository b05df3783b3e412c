//! Program 1: box cars. The assignment is in `box_cars`; this file reads the flags and asks.

mod box_cars;
mod report;

use std::process::ExitCode;

use box_cars::{BoxCars, ROLLS};
use clap::Parser;
use dice_core::Trials;
use dice_core::stats::{Confidence, Tolerance};
use dice_core::term::{self, Console, ExperimentFlags, Failure, parsed};
use report::Findings;

const EXAMPLES: &str = "\
Examples:
  p1-box-cars
  p1-box-cars --rolls 1e9 --seed 42
  p1-box-cars --tolerance 0.5 --confidence 99";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
struct Flags {
    /// How many times to roll
    #[arg(long, value_name = "N", default_value_t = ROLLS)]
    #[arg(value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    rolls: Trials,
    /// How close counts as converged, in percentage points
    #[arg(long, value_name = "POINTS", default_value = "0.1", allow_hyphen_values = true)]
    tolerance: Tolerance,
    /// How surely, in percent
    #[arg(long, value_name = "PERCENT", default_value = "95", allow_hyphen_values = true)]
    confidence: Confidence,
    #[command(flatten)]
    experiment: ExperimentFlags,
}

fn main() -> ExitCode {
    term::run(run)
}

fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let Flags { tolerance, confidence, .. } = flags;
    let seed = console.seed();
    let mut box_cars = BoxCars::new(seed, flags.experiment.threads());
    let mut wanted = Some(flags.rolls);
    while let Some(total) = wanted {
        let new_rolls = total.get() - box_cars.trace().latest().trials();
        console.watch(new_rolls, |progress| box_cars.roll_to(total, progress));
        console.report(&Findings { seed, trace: box_cars.trace(), tolerance, confidence })?;
        wanted =
            console.offer_with("Roll more?", "How many more?", &ROLLS.to_string(), |answer| {
                Trials::new(total.get() + answer.parse::<Trials>()?.get())
            })?;
    }
    Ok(())
}
