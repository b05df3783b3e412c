//! The command line, and the checks that its flags go together.

use dice_core::Trials;
use dice_core::game_of_chance::Breakdown;
use dice_core::screens::runs::RunsFlag;
use dice_core::simulate::Sampling;
use dice_core::term::{
    Console, ExperimentFlags, FacesFlag, Failure, LiveFlag, Pace, hidden_flags, parsed,
};

use super::play::{BANKROLL, Bankroll};
use crate::simulator::GAMES;

const EXAMPLES: &str = "\
Examples:
  p5-craps
  p5-craps --stratified
  p5-craps --games 1e9 --seed 42
  p5-craps --live
  p5-craps --runs 30 --svg class.svg
  p5-craps play --bankroll 500";

const PLAY_EXAMPLES: &str = "\
Examples:
  p5-craps play --bankroll 500
  p5-craps play --svg bankroll.svg";

#[derive(clap::Parser)]
#[command(version, about, before_help = EXAMPLES, group = hidden_flags(&["--faces"]))]
pub struct Flags {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// How many games to play [default: 1,000,000]
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    games: Option<Trials>,
    /// Use stratified sampling: fair games whose total varies less, on one thread
    #[arg(long)]
    stratified: bool,
    /// Show the results by first roll; past a million games this takes about twice as long
    #[arg(long)]
    pub table: bool,
    #[command(flatten)]
    pub live: LiveFlag,
    #[command(flatten)]
    pub runs: RunsFlag,
    #[command(flatten)]
    pub experiment: ExperimentFlags,
    #[command(flatten)]
    pub faces: FacesFlag,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play craps yourself, with bets
    #[command(before_help = PLAY_EXAMPLES, group = hidden_flags(&["--csv", "--threads"]))]
    Play {
        /// Dollars to start with
        #[arg(long, value_name = "N", default_value_t = BANKROLL)]
        #[arg(value_parser = parsed::<Bankroll>(), allow_hyphen_values = true)]
        bankroll: Bankroll,
    },
}

impl Flags {
    pub fn games(&self) -> Trials {
        self.games.unwrap_or(Trials::of::<GAMES>())
    }

    pub fn sampling(&self) -> Sampling {
        if self.stratified { Sampling::Stratified } else { Sampling::Independent }
    }

    pub fn breakdown(&self) -> Breakdown {
        if self.table { Breakdown::ByFirstRoll } else { Breakdown::TotalsOnly }
    }

    /// Refuses or notes the flags that belong to the simulation.
    pub fn check_for_play(&self, console: &mut Console) -> Result<(), Failure> {
        if self.games.is_some() || self.stratified || self.table || self.experiment.csv() {
            return Err(Failure::usage(
                "--games, --stratified, --table and --csv are not for `play`",
            ));
        }
        let unused = [
            ("--threads", self.experiment.has_threads()),
            ("--live", self.live.pace() == Pace::Live),
            ("--runs", self.runs.is_given()),
        ];
        console.note_unused(&unused, "in `play`");
        Ok(())
    }

    /// Refuses or notes the flags that do nothing in this simulation.
    pub fn check_for_simulation(&self, console: &mut Console) -> Result<(), Failure> {
        if self.faces.is_given() {
            return Err(Failure::usage("--faces is for `p5-craps play`"));
        }
        console.note_unused(&[("--table", self.table && self.experiment.csv())], "on CSV");
        if self.stratified && !self.runs.is_given() {
            let threads = ("--threads", self.experiment.has_threads());
            console.note_unused(&[threads], "with --stratified");
        }
        Ok(())
    }
}
