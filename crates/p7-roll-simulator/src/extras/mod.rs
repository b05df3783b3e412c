//! What the handout does not ask for: the flags, a graph, and JSON.

mod graph;

use std::path::{Path, PathBuf};

use dice_core::term::{Console, FacesFlag, Failure, FileKind, yes_or_no};
use dice_core::{Seed, Sides, file};
use serde::Serialize;

use crate::driver::{Driver, OUTPUT_FILE, ROLLS};
use crate::faces::Faces;
use crate::output::HEADER_START;

const SAVED_RUN: FileKind = FileKind {
    name: "a run of this program",
    matches: |start| file::decode(start).text.trim_start().starts_with(HEADER_START),
};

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
    /// Also draw how often each side came up
    #[arg(long)]
    graph: bool,
    #[command(flatten)]
    faces: FacesFlag,
}

/// Runs the assignment's driver as the flags say.
pub fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    // The handout's own file is replaced whatever it holds.
    if flags.file != Path::new(OUTPUT_FILE) {
        SAVED_RUN.check_replaceable(&flags.file)?;
    }
    let faces = chosen_faces(&flags.faces, console.seed())?;
    let driver = Driver { file: flags.file, show_past: flags.past, faces: Some(faces) };
    let run = driver.run(console)?;
    if flags.graph {
        console.show(|page| graph::write(page, &run))?;
    }

    console.json(&Json {
        seed: console.seed(),
        initial: run.initial_side.parse().ok(),
        rolls: run.rolls.iter().map(|side| side.parse().ok()).collect(),
        sixes: run.sixes,
    })
}

fn chosen_faces(flag: &FacesFlag, seed: Seed) -> Result<Faces, Failure> {
    if !flag.is_given() {
        return Ok(Faces::from_seed(seed));
    }
    let list = flag.roller(seed, Sides::SIX)?;
    if !list.can_roll(1 + ROLLS) {
        return Err(Failure::usage(
            "--faces needs eleven faces (11): the side initially up, then ten rolls",
        ));
    }
    Ok(Faces::from_list(list))
}

/// A run in JSON, where the sides are numbers.
#[derive(Serialize)]
struct Json {
    seed: Seed,
    initial: Option<u32>,
    rolls: Vec<Option<u32>>,
    sixes: u32,
}
