//! Program 4: the dice graph. The assignment is in `sums`; this file reads the flags.

mod extras;
mod report;
mod sums;

use std::process::ExitCode;

use clap::{ArgAction, Parser};
use dice_core::Trials;
use dice_core::term::{self, Console, Failure, parsed};
use extras::Extras;

const EXAMPLES: &str = "\
Examples:
  p4-dice-graph
  p4-dice-graph --rolls 1M --live
  p4-dice-graph --dice 4d6kh3 --exact --at-least
  p4-dice-graph --dice 2d6 --dice d12 --svg race.svg
  p4-dice-graph --dice d6 --counts 8,12,9,11,10,10
  p4-dice-graph --dice d20 --data rolls.csv";

const DICE_HELP: &str =
    "Other dice, or a question: 4d6kh3, 'max(d8!,d6!)', 'd20+5 >= 15'; repeat to compare";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
#[command(mut_arg("dice", |dice| dice.action(ArgAction::Append).help(DICE_HELP)))]
struct Flags {
    /// How many times to roll [default: ask]
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    rolls: Option<Trials>,
    #[command(flatten)]
    extras: Extras,
}

fn main() -> ExitCode {
    term::run(run)
}

fn run(Flags { rolls, extras }: Flags, console: &mut Console) -> Result<(), Failure> {
    let dice = extras.dice(console)?;
    if !extras.rolls_dice() {
        return extras.show_without_rolling(console, &dice);
    }
    let rolls = rolls.map_or_else(|| sums::how_many_rolls(console), Ok)?;
    let sums = extras.roll(console, &dice, rolls, extras.live.pace())?;
    extras::show(console, &extras, &dice, sums)
}
