//! Program 5: craps. The assignment is in `game` and `simulator`; this file reads the flags.

mod bulk;
mod exact;
mod game;
mod play;
mod position;
mod record;
mod report;
mod simulator;
mod stratified;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dice_core::Trials;
use dice_core::term::{self, Console, ExperimentFlags, FacesFlag, Failure, parsed};
use exact::Odds;
use play::Bankroll;
use report::{Findings, Method};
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
    /// Keep the table by first roll past a million games, at 10 to 20 times the cost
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
    let odds = Odds::derive();
    let for_simulation =
        flags.games.is_some() || flags.stratified || flags.table || flags.experiment.csv();
    match flags.command {
        None if flags.faces.is_given() => Err(Failure::usage("--faces is for `p5-craps play`")),
        None => {
            console.report(&simulate(&flags, console, &odds))?;
            if console.offer("Take a seat at the table?")? {
                play::sit_down(console, &odds, play::USUAL_BANKROLL, &flags.faces)?;
            }
            Ok(())
        }
        Some(_) if for_simulation => {
            Err(Failure::usage("--games, --stratified, --table and --csv are not for `play`"))
        }
        Some(Command::Play { bankroll }) => play::sit_down(console, &odds, bankroll, &flags.faces),
    }
}

fn simulate<'a>(flags: &Flags, console: &Console, odds: &'a Odds) -> Findings<'a> {
    let (games, seed) = (flags.games.unwrap_or(GAMES), console.seed());
    let method = if flags.stratified { Method::Stratified } else { Method::Independent };
    let simulator = if flags.table { CrapsSimulator::game_by_game } else { CrapsSimulator::fast };
    let (record, trace) = console.watch(games.get(), |progress| match method {
        Method::Independent => simulator().run(games, seed, flags.experiment.threads(), progress),
        Method::Stratified => stratified::run(games, seed, progress),
    });
    Findings { seed, method, record, trace, odds }
}
