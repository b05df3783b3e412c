//! Released names of the screens for real rolls.

use std::process::ExitCode;

use clap::Parser;
use dice_core::Threads;
use dice_core::term::{
    self, ChosenDice, Console, DataFlags, DiceFlags, ExperimentFlags, Failure, OddsFor, Sums,
};

use crate::term::{Folder, run_in};

#[derive(Parser)]
struct Flags {
    #[arg(long)]
    rolls: Option<u64>,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    data: DataFlags,
    #[command(flatten)]
    experiment: ExperimentFlags,
}

fn observe_sixty_rolls(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let dice = flags.dice.choose(console, "d3", OddsFor::Outcomes, &flags.experiment)?.remove(0);
    let unrolled = Sums::exact(&dice, console.seed(), Threads::of::<1>());
    let sums = flags.data.observe(console, unrolled)?;
    assert_eq!(sums.rolls(), 60);
    Ok(())
}

#[test]
fn observe_puts_the_counts_into_the_sums() {
    let args = ["test", "--counts", "10,20,30"];
    assert_eq!(term::run_with_args(args, observe_sixty_rolls), ExitCode::SUCCESS);
}

/// A program that asks for rolls of a d6. `term::programs` runs it.
pub fn ask_for_rolls(console: &mut Console) -> Result<(), Failure> {
    let dice = ChosenDice::own("d6")?;
    let unrolled = Sums::exact(&dice, console.seed(), Threads::of::<1>());
    let rolls = console.ask_for_rolls(unrolled)?.map(|sums| sums.rolls());
    console.say(format!("rolls: {rolls:?}"))
}

#[test]
fn the_console_still_asks_for_rolls() {
    run_in(&Folder::new(), "released-typed-rolls", "6 2 6 6\n5\n\n").shows("rolls: Some(5)");
    run_in(&Folder::new(), "released-typed-rolls", "\n").shows("rolls: None");
}
