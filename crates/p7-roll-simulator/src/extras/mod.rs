//! What the handout does not ask for: the flags, and JSON.

use std::path::PathBuf;

use dice_core::term::{Console, FacesFlag, Failure, yes_or_no};
use dice_core::{Seed, Sides};
use serde::{Serialize, Serializer};

use crate::dice::Dice;
use crate::driver::{Driver, OUTPUT_FILE, ROLLS, Run};

const EXAMPLES: &str = "\
Examples:
  p7-roll-simulator
  p7-roll-simulator --past yes --seed 42
  p7-roll-simulator --file monday.txt";

#[derive(clap::Parser)]
#[command(version, about, before_help = EXAMPLES)]
pub struct Flags {
    /// Where the run is kept
    #[arg(long, value_name = "PATH", default_value = OUTPUT_FILE)]
    file: PathBuf,
    /// Whether to show the past run [default: ask]
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    past: Option<bool>,
    #[command(flatten)]
    faces: FacesFlag,
}

/// Runs the assignment's driver as the flags say.
pub fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let roller = flags.faces.roller(console.seed(), Sides::SIX)?;
    if !roller.can_roll(1 + ROLLS) {
        return Err(Failure::usage(
            "--faces needs eleven faces (11): the side initially up, then ten rolls",
        ));
    }
    let source_of_faces = flags.faces.is_given().then_some("These faces came from --faces.");
    let driver = Driver { file: flags.file, show_past: flags.past, source_of_faces };
    driver.run(console, Dice::with_roller(roller))
}

/// A run in JSON, where the sides are numbers.
#[derive(Serialize)]
struct Json {
    seed: Seed,
    initial: Option<u32>,
    rolls: Vec<Option<u32>>,
    sixes: u32,
}

impl Serialize for Run {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let initial = self.initial_side.parse().ok();
        let rolls = self.rolls.iter().map(|side| side.parse().ok()).collect();
        Json { seed: self.seed, initial, rolls, sixes: self.sixes }.serialize(serializer)
    }
}
