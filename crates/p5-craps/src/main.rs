//! Program 5: craps. The assignment is in `game` and `simulator`; this file reads the flags.

mod extras;
mod game;
mod report;
mod simulator;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dice_core::Trials;
use dice_core::luck::Detail;
use dice_core::simulate::{Simulation, Trace};
use dice_core::term::{self, Console, ExperimentFlags, FacesFlag, Failure, parsed};
use extras::play::{self, Bankroll};
use report::Findings;
use simulator::{CrapsSimulator, GAMES};

const EXAMPLES: &str = "\
Examples:
  p5-craps
  p5-craps --stratified
  p5-craps --games 1e9 --seed 42
  p5-craps play --bankroll 500";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
#[command(mut_arg("faces", |flag| flag.help("In `play`, use these faces in place of random ones")))]
#[command(mut_arg("csv", |flag| flag.help("Print the simulation as one CSV table")))]
struct Flags {
    #[command(subcommand)]
    command: Option<Command>,
    /// How many games to play [default: 1,000,000]
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    games: Option<Trials>,
    /// Deal the rolls from decks: fair games with less luck in the total, on one thread
    #[arg(long)]
    stratified: bool,
    /// Keep the table by first roll past a million games, at about twice the cost
    #[arg(long)]
    table: bool,
    #[command(flatten)]
    experiment: ExperimentFlags,
    #[command(flatten)]
    faces: FacesFlag,
}

#[derive(Subcommand)]
enum Command {
    /// Take a seat at the table
    #[command(before_help = "Examples:\n  p5-craps play --bankroll 500")]
    Play {
        /// Dollars to start with
        #[arg(long, value_name = "N", default_value_t = play::USUAL_BANKROLL)]
        #[arg(value_parser = parsed::<Bankroll>(), allow_hyphen_values = true)]
        bankroll: Bankroll,
    },
}

fn main() -> ExitCode {
    term::run(run)
}

fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let for_simulation =
        flags.games.is_some() || flags.stratified || flags.table || flags.experiment.csv();
    match flags.command {
        None if flags.faces.is_given() => Err(Failure::usage("--faces is for `p5-craps play`")),
        None => {
            console.report(&simulate(&flags, console))?;
            if console.offer("Take a seat at the table?")? {
                play::sit_down(console, play::USUAL_BANKROLL, &flags.faces)?;
            }
            Ok(())
        }
        Some(_) if for_simulation => {
            Err(Failure::usage("--games, --stratified, --table and --csv are not for `play`"))
        }
        Some(Command::Play { bankroll }) => play::sit_down(console, bankroll, &flags.faces),
    }
}

fn simulate(flags: &Flags, console: &Console) -> Findings {
    let (games, seed) = (flags.games.unwrap_or(GAMES), console.seed());
    let simulator = CrapsSimulator(if flags.table { Detail::FirstRolls } else { Detail::Totals });
    let mut simulation = match flags.stratified {
        false => Simulation::new(simulator, seed, flags.experiment.threads()),
        true => Simulation::stratified(simulator, seed),
    };
    let mut trace = Trace::default();
    console.watch(games.get(), |progress| {
        trace.extend_to(games, |stop| simulation.run_to(stop, progress).wins());
    });
    Findings { seed, sampling: simulation.sampling(), record: simulation.into_tally(), trace }
}
