//! Program 1: box cars. The assignment is in `box_cars`; this file reads the flags and asks.

mod box_cars;
mod extras;
mod report;
mod run;

use std::process::ExitCode;

use box_cars::ROLLS;
use clap::Parser;
use dice_core::Trials;
use dice_core::stats::{Confidence, Tolerance};
use dice_core::term::{self, Console, ExperimentFlags, Failure, LiveFlag, RunsFlag, parsed};
use report::Findings;
use run::Run;

const EXAMPLES: &str = "\
Examples:
  p1-box-cars
  p1-box-cars --rolls 1e9 --seed 42
  p1-box-cars --rolls 1M --live
  p1-box-cars --runs 30 --svg class.svg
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
    live: LiveFlag,
    #[command(flatten)]
    runs: RunsFlag,
    #[command(flatten)]
    experiment: ExperimentFlags,
}

fn main() -> ExitCode {
    term::run(run)
}

fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let Flags { rolls, tolerance, confidence, .. } = flags;
    let (seed, threads) = (console.seed(), flags.experiment.threads());
    let repeats = extras::repeat(console, &flags.runs, rolls, threads)?;
    let menu = if repeats.is_none() { &extras::MENU[..] } else { &[] };
    let mut run = Run::new(console, threads);
    run.roll_to(console, rolls, flags.live.pace())?;
    loop {
        let (trace, repeats) = (&run.trace, repeats.as_ref());
        match console.present(&Findings { seed, trace, tolerance, confidence, repeats }, menu)? {
            Some(next) => extras::go_on(console, &mut run, next, threads)?,
            None => return Ok(()),
        }
    }
}
