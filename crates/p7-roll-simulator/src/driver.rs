//! Program 7: Dice-Roll Simulator
//!
//! Purpose: roll a `Dice` ten times, count the sixes, and keep the run in `myoutput.txt`.
//! Input:   whether to show the past run first.
//! Output:  the run, on the console and, under a dated header, in the file.
//!
//! The console output of three real runs is at the end of this file.

use std::path::PathBuf;

use dice_core::term::{Console, Failure, yes_or_no};

use crate::dice::Dice;
use crate::faces::Faces;
use crate::output::Output;

/// How many rolls are counted.
pub const ROLLS: usize = 10;

/// Where the output is kept.
pub const OUTPUT_FILE: &str = "myoutput.txt";

/// Leads the user through one run.
pub struct Driver {
    /// Where the past run is, and where the new one goes.
    pub file: PathBuf,
    /// The answer to the opening question, if a flag has given it.
    pub show_past: Option<bool>,
    /// The faces to show, if a flag has chosen them.
    pub faces: Option<Faces>,
}

/// What was rolled in one run.
pub struct Run {
    pub initial_side: String,
    pub rolls: Vec<String>,
    pub sixes: u32,
}

impl Driver {
    /// The assignment's driver: it asks its question, rolls at random, and uses `myoutput.txt`.
    pub fn new() -> Self {
        Self { file: OUTPUT_FILE.into(), show_past: None, faces: None }
    }

    /// Does one run from the question to the saved file, and returns what was rolled.
    pub fn run(self, console: &mut Console) -> Result<Run, Failure> {
        // `output.print` writes a line to the console and to the file. The past run is only shown.
        let mut output = Output::new(console);

        // 1. Offer the past run. Quitting here leaves the file as it was.
        let show_past = match self.show_past {
            Some(answer) => answer,
            None => ask_about_past_run(&mut output)?,
        };
        if show_past {
            Dice::show_past_run(&self.file, &mut output)?;
        }

        // 2. Print the heading.
        output.print("New Dice-Roll Simulator Run:");

        // 3. Create the die, and show the side that is up. That is not one of the ten rolls.
        let mut dice = match self.faces {
            None => Dice::new(),
            Some(faces) => Dice::with_faces(faces),
        };
        let initial_side = dice.get_side_up().to_owned();
        output.print(&format!("The side initially up is {initial_side}"));

        // 4. Roll it ten times. Show each side as it is rolled, and count the sixes.
        let mut rolls = Vec::new();
        let mut sixes = 0;
        for _ in 0..ROLLS {
            dice.roll();
            let side = dice.get_side_up();
            output.print(&format!("The dice rolled a {side}"));
            if side == "6" {
                sixes += 1;
            }
            rolls.push(side.to_owned());
        }
        output.print(&format!("Number of 6 rolls: {sixes}"));

        // Our addition to the assignment: the exact answer, and how to replay this run.
        let expected = ROLLS as f64 / 6.0;
        output.print(&format!("Expected number: {ROLLS}/6 = {expected:.2}"));
        if let Some(seed) = dice.get_seed() {
            output.print(&format!("Seed {seed} (replay with --seed)"));
        }

        // 5. Write all this to the file, under the date and time, in place of the past run.
        output.save(&self.file)?;
        Ok(Run { initial_side, rolls, sixes })
    }
}

/// Asks whether to show the past run. The question and its answer go to the file too.
fn ask_about_past_run(output: &mut Output) -> Result<bool, Failure> {
    const QUESTION: &str = "Show the past run? (yes/no/quit)";
    const DEFAULT: &str = "no";

    let is_yes = output.console.ask(QUESTION, DEFAULT, yes_or_no)?;
    let answer = if is_yes { "yes" } else { "no" };
    output.keep_for_file(&format!("{QUESTION} [{DEFAULT}]: {answer}"));
    Ok(is_yes)
}

/*
Console output of three real runs, one after another in a folder that was empty at first.

$ echo yes | p7-roll-simulator --seed 1
Show the past run? (yes/no/quit) [no]: yes
There is no past run yet: myoutput.txt does not exist.
New Dice-Roll Simulator Run:
The side initially up is 3
The dice rolled a 5
The dice rolled a 3
The dice rolled a 2
The dice rolled a 5
The dice rolled a 3
The dice rolled a 5
The dice rolled a 6
The dice rolled a 3
The dice rolled a 3
The dice rolled a 6
Number of 6 rolls: 2
Expected number: 10/6 = 1.67
Seed 1 (replay with --seed)

$ echo no | p7-roll-simulator --seed 2
Show the past run? (yes/no/quit) [no]: no
New Dice-Roll Simulator Run:
The side initially up is 5
The dice rolled a 3
The dice rolled a 2
The dice rolled a 2
The dice rolled a 5
The dice rolled a 1
The dice rolled a 3
The dice rolled a 3
The dice rolled a 1
The dice rolled a 3
The dice rolled a 1
Number of 6 rolls: 0
Expected number: 10/6 = 1.67
Seed 2 (replay with --seed)

$ echo yes | p7-roll-simulator --seed 3
Show the past run? (yes/no/quit) [no]: yes
*** Program Output of 2026-12-25 at 17:36 ***
Show the past run? (yes/no/quit) [no]: no
New Dice-Roll Simulator Run:
The side initially up is 5
The dice rolled a 3
The dice rolled a 2
The dice rolled a 2
The dice rolled a 5
The dice rolled a 1
The dice rolled a 3
The dice rolled a 3
The dice rolled a 1
The dice rolled a 3
The dice rolled a 1
Number of 6 rolls: 0
Expected number: 10/6 = 1.67
Seed 2 (replay with --seed)

New Dice-Roll Simulator Run:
The side initially up is 2
The dice rolled a 5
The dice rolled a 4
The dice rolled a 1
The dice rolled a 4
The dice rolled a 1
The dice rolled a 1
The dice rolled a 3
The dice rolled a 1
The dice rolled a 4
The dice rolled a 5
Number of 6 rolls: 0
Expected number: 10/6 = 1.67
Seed 3 (replay with --seed)
*/
