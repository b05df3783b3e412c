//! Program 5: craps. The assignment is in `game` and `simulator`; this file reads the flags.

mod extras;
mod game;
mod report;
mod simulator;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dice_core::luck::Detail;
use dice_core::simulate::Simulation;
use dice_core::term::{
    self, Console, ExperimentFlags, FacesFlag, Failure, LiveFlag, Pace, RunsFlag, parsed,
};
use dice_core::{Seed, Threads, Trials};
use extras::play::{self, Bankroll};
use report::{Findings, View};
use simulator::{CRAPS, CrapsSimulator, GAMES};

const EXAMPLES: &str = "\
Examples:
  p5-craps
  p5-craps --stratified
  p5-craps --games 1e9 --seed 42
  p5-craps --live
  p5-craps --runs 30 --svg class.svg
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
    /// Show the table by first roll; past a million games that costs about twice as much
    #[arg(long)]
    table: bool,
    #[command(flatten)]
    live: LiveFlag,
    #[command(flatten)]
    runs: RunsFlag,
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
    let Flags { experiment, live, runs, .. } = &flags;
    let threads = ("--threads", experiment.has_threads());
    if let Some(Command::Play { bankroll }) = flags.command {
        if flags.games.is_some() || flags.stratified || flags.table || experiment.csv() {
            return Err(Failure::usage(
                "--games, --stratified, --table and --csv are not for `play`",
            ));
        }
        let (live, runs) = (("--live", live.pace() == Pace::Live), ("--runs", runs.is_given()));
        console.note_unused(&[threads, live, runs, ("--svg", experiment.has_svg())], "in `play`");
        return play::sit_down(console, bankroll, &flags.faces);
    }
    if flags.faces.is_given() {
        return Err(Failure::usage("--faces is for `p5-craps play`"));
    }
    console.note_unused(&[("--table", flags.table && experiment.csv())], "on CSV");
    if flags.stratified && !runs.is_given() {
        console.note_unused(&[threads], "with --stratified");
    }
    let (games, threads) = (flags.games.unwrap_or(GAMES), experiment.threads());
    let simulator = CrapsSimulator(if flags.table { Detail::FirstRolls } else { Detail::Totals });
    let start = |seed: Seed, threads: Threads| match flags.stratified {
        false => Simulation::new(simulator, seed, threads),
        true => Simulation::stratified(simulator, seed),
    };
    let repeats = runs.play(console, games, threads, &|seed, threads, progress| {
        start(seed, threads).in_bulk().run_to(games, progress).wins()
    })?;
    let view = if flags.table { View::FirstRolls } else { View::Graph };
    let simulate = |console: &mut Console, pace| {
        let seed = console.seed();
        let mut simulation = start(seed, threads);
        let trace = console.follow_games(&mut simulation, games, pace, &CRAPS.win())?;
        let (sampling, record) = (simulation.sampling(), simulation.into_tally());
        Ok(Findings { seed, sampling, record, trace, repeats: None, view: View::Graph })
    };
    let findings = Findings { repeats, view, ..simulate(console, live.pace())? };
    extras::browse(console, findings, &flags.faces, &|console| simulate(console, Pace::Live))
}
