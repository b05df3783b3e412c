//! The command line.

use dice_core::Trials;
use dice_core::screens::runs::RunsFlag;
use dice_core::stats::{Confidence, Tolerance};
use dice_core::term::{ExperimentFlags, LiveFlag, parsed};

use crate::box_cars::ROLLS;

/// How close counts as converged, unless `--tolerance` says otherwise: 0.1 percentage points.
pub const TOLERANCE: Tolerance = Tolerance::USUAL[1];

const EXAMPLES: &str = "\
Examples:
  p1-box-cars
  p1-box-cars --rolls 1e9 --seed 42
  p1-box-cars --rolls 1M --live
  p1-box-cars --runs 30 --svg class.svg
  p1-box-cars --tolerance 0.5 --confidence 99";

#[derive(clap::Parser)]
#[command(version, about, before_help = EXAMPLES)]
pub struct Flags {
    /// How many times to roll
    #[arg(long, value_name = "N", default_value_t = Trials::of::<ROLLS>())]
    #[arg(value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    pub rolls: Trials,
    /// How close counts as converged, in percentage points
    #[arg(long, value_name = "POINTS", default_value_t = TOLERANCE, allow_hyphen_values = true)]
    pub tolerance: Tolerance,
    /// The percentage of runs that must be that close
    #[arg(long, value_name = "PERCENT", default_value = "95", allow_hyphen_values = true)]
    pub confidence: Confidence,
    #[command(flatten)]
    pub live: LiveFlag,
    #[command(flatten)]
    pub runs: RunsFlag,
    #[command(flatten)]
    pub experiment: ExperimentFlags,
}
