//! Program 7: the roll simulator. The assignment is in `dice` and `driver`; this file reads the flags.

mod dice;
mod driver;
mod extras;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use dice::Dice;
use dice_core::Sides;
use dice_core::term::{self, Console, FacesFlag, Failure, yes_or_no};
use driver::{Driver, ROLLS};

const EXAMPLES: &str = "\
Examples:
  p7-roll-simulator
  p7-roll-simulator --past yes --seed 42
  p7-roll-simulator --file monday.txt";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
struct Flags {
    /// Where the run is kept
    #[arg(long, value_name = "PATH", default_value = "myoutput.txt")]
    file: PathBuf,
    /// Whether to show the past run [default: ask]
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    past: Option<bool>,
    #[command(flatten)]
    faces: FacesFlag,
}

fn main() -> ExitCode {
    term::run(run)
}

fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let dice = if console.is_replay() || flags.faces.is_given() {
        let roller = flags.faces.roller(console.seed(), Sides::SIX)?;
        if !roller.can_roll(1 + ROLLS) {
            return Err(Failure::usage(
                "--faces needs eleven faces (11): the side initially up, then ten rolls",
            ));
        }
        Dice::replaying(console.seed(), roller)
    } else {
        Dice::new()
    };
    Driver { file: &flags.file, show_past: flags.past, faces: &flags.faces }.run(console, dice)
}
