//! Program 4: ask how many times to roll a pair of dice, then count and graph the sums.

mod data;
mod report;

use std::process::ExitCode;

use clap::Parser;
use dice_core::simulate::{Experiment, FixedDice, Simulation, Tally};
use dice_core::term::{self, Console, DiceFlags, ExperimentFlags, Failure, SumView, parsed};
use dice_core::{PairOfDice, Roller, Threads, Trials};
use report::Findings;

/// The pair of dice in tabletop notation, from which their exact odds are worked out.
const PAIR: &str = "2d6";

const EXAMPLES: &str = "\
Examples:
  p4-dice-graph
  p4-dice-graph --rolls 1e9
  p4-dice-graph --dice 4d6kh3 --exact --at-least";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
struct Flags {
    /// How many times to roll [default: ask]
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    rolls: Option<Trials>,
    #[command(flatten)]
    dice: DiceFlags,
    /// Show the chance of each sum or more
    #[arg(long)]
    at_least: bool,
    #[command(flatten)]
    experiment: ExperimentFlags,
}

fn main() -> ExitCode {
    term::run(run)
}

fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let dice = flags.dice.analyse(console, PAIR)?;
    let threads = flags.experiment.threads();
    let tally = match how_many_rolls(&flags, console)? {
        None => Tally::default(),
        Some(rolls) if dice.to_string() == PAIR => {
            count_sums(FixedDice::<2>::new(roll_pair), rolls, threads, console)
        }
        Some(rolls) => count_sums(&dice, rolls, threads, console),
    };
    let view = if flags.at_least { SumView::AtLeast } else { SumView::Exactly };
    console.report(&Findings { seed: console.seed(), dice: &dice, tally, view })
}

/// Asks, unless a flag has already answered.
fn how_many_rolls(flags: &Flags, console: &mut Console) -> Result<Option<Trials>, Failure> {
    if flags.rolls.is_some() || flags.dice.exact_only() {
        return Ok(flags.rolls);
    }
    console.ask("How many times shall I roll the dice?", "1000", str::parse).map(Some)
}

/// Rolls the pair of dice once, and returns their sum.
fn roll_pair(roller: &mut dyn Roller) -> u32 {
    PairOfDice::default().roll(roller)
}

fn count_sums(
    dice: impl Experiment<Tally = Tally>,
    rolls: Trials,
    threads: Threads,
    console: &Console,
) -> Tally {
    let mut simulation = Simulation::new(dice, console.seed(), threads);
    console.watch(rolls.get(), |progress| simulation.run_to(rolls, progress));
    simulation.into_tally()
}
