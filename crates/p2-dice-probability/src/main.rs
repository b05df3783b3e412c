//! Program 2: five-dice probabilities. The assignment is in `five_dice`; this file reads the flags.

mod extras;
mod five_dice;
mod report;

use std::process::ExitCode;

use clap::Parser;
use dice_core::Trials;
use dice_core::exact::Event;
use dice_core::term::{self, Console, DiceFlags, ExperimentFlags, Failure, OddsFor, Sums, parsed};
use report::{Findings, View};

const EXAMPLES: &str = "\
Examples:
  p2-dice-probability
  p2-dice-probability --event 17-18 --rolls 1M
  p2-dice-probability --dice 2d6 --event '7 or 11'
  p2-dice-probability --dice 'match(23d365) >= 2'";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
struct Flags {
    /// The size of a run; repeat for more [default: 100, 1k, 10k and 100k]
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    rolls: Vec<Trials>,
    /// Sums to ask about: 15, 5-10, 15+, '<3', even, '7 or 11'; repeat for more
    #[arg(long, value_name = "E", value_parser = parsed::<Event>(), allow_hyphen_values = true)]
    event: Vec<Event>,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    experiment: ExperimentFlags,
}

fn main() -> ExitCode {
    term::run(run)
}

fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let dice =
        &flags.dice.choose(console, five_dice::NOTATION, OddsFor::Events, &flags.experiment)?[0];
    let (events, view, note) = match (flags.event, flags.dice.has_dice()) {
        (given, _) if !given.is_empty() => (given, View::Counts, None),
        (_, false) => (five_dice::events(), View::Counts, Some(five_dice::HANDOUT_NOTE)),
        (_, true) if dice.is_question() => (vec![Event::exactly(1)], View::YesOrNo, None),
        (_, true) => (extras::ask_for_events(console)?, View::Counts, None),
    };
    let sizes = match &flags.rolls[..] {
        _ if flags.dice.exact_only() => &[],
        [] => &five_dice::ROLLS[..],
        given => given,
    };
    let mut sums = Sums::exact(dice, console.seed(), flags.experiment.threads());
    if !sizes.is_empty() {
        sums = sums.simulating(five_dice::experiment());
    }
    let runs = sums.tallies_at(console, sizes);
    extras::show(console, Findings { seed: console.seed(), sums: &sums, events, runs, note, view })
}
