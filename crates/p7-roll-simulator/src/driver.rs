//! Program 7: Dice-Roll Simulator
//!
//! Purpose: roll a `Dice` ten times, count the sixes, and keep the run in `myoutput.txt`.
//! Input:   whether to show the past run first.
//! Output:  the run, on the console and, under a dated header, in the file.
//!
//! The console output of three real runs is at the end of this file.

use std::path::PathBuf;

use chrono::{Local, NaiveDateTime};
use dice_core::Seed;
use dice_core::term::{Console, Failure, Page, Style, yes_or_no};

use crate::dice::{Dice, PastRun};
use crate::graph;

/// How many rolls are counted.
pub const ROLLS: usize = 10;

/// Where the output is kept.
pub const OUTPUT_FILE: &str = "myoutput.txt";

const QUESTION: &str = "Show the past run? (yes/no/quit)";
const DEFAULT_ANSWER: &str = "no";

/// Leads the user through one run. The default is the assignment's, and flags may change it.
pub struct Driver {
    /// Where the past run is, and where the new one goes.
    pub file: PathBuf,
    /// The answer to the opening question, if it need not be asked.
    pub show_past: Option<bool>,
    /// The last line of the output, if the faces do not come from the seed.
    pub source_of_faces: Option<&'static str>,
}

impl Default for Driver {
    fn default() -> Self {
        Self { file: OUTPUT_FILE.into(), show_past: None, source_of_faces: None }
    }
}

/// What was rolled in one run.
pub struct Run {
    pub seed: Seed,
    pub initial_side: String,
    pub rolls: Vec<String>,
    pub sixes: u32,
}

impl Driver {
    pub fn run(&self, console: &mut Console, dice: Dice) -> Result<(), Failure> {
        // The file starts with the date and time.
        let mut file_text = header(Local::now().naive_local()) + "\n";

        // First the question, which the file gets too. Quitting here leaves the file as it was.
        let show_past = match self.show_past {
            Some(answer) => answer,
            None => ask_about_past_run(console, &mut file_text)?,
        };

        // The past run is shown, but not saved again, or the file would grow with every run.
        let mut message = None;
        if show_past && let PastRun::Missing(reason) = Dice::show_past_run(console, &self.file)? {
            message = Some(reason);
        }

        let run = roll_ten_times(dice, console.seed());

        // One function writes the new run, so it is the same in the file and on the console.
        let write_output = |page: &mut Page| self.write_output(page, message.as_deref(), &run);
        file_text += &console.compose(write_output);

        // Both are tried before a failure is reported, so that the run is not lost.
        let saved = console.save(&self.file, &file_text);
        let shown = console.show(write_output);
        let exported = console.json(&run); // This prints only under `--json`.
        saved.and(shown).and(exported)
    }

    fn write_output(&self, page: &mut Page, message: Option<&str>, run: &Run) {
        if let Some(message) = message {
            page.say(message);
        }
        page.say("New Dice-Roll Simulator Run:");
        page.say(format!("The side initially up is {}", run.initial_side));
        for side in &run.rolls {
            page.say(format!("The dice rolled a {side}"));
        }
        page.write(Style::Strong.on(format!("Number of 6 rolls: {}", run.sixes)));

        // The rest is our addition.
        graph::write(page, &run.rolls);
        match self.source_of_faces {
            Some(source) => page.say(source),
            None => page.seed(run.seed),
        }
    }
}

/// Asks whether to show the past run, and adds the question and its answer to the file's text.
fn ask_about_past_run(console: &mut Console, file_text: &mut String) -> Result<bool, Failure> {
    let (is_yes, typed) = console.ask(QUESTION, DEFAULT_ANSWER, read_answer)?;
    *file_text += &format!("{QUESTION} [{DEFAULT_ANSWER}]: {typed}\n");
    Ok(is_yes)
}

/// Whether the answer is yes, and the answer as it was typed.
fn read_answer(typed: &str) -> Result<(bool, String), String> {
    let is_yes = yes_or_no(typed)?;
    Ok((is_yes, typed.to_owned()))
}

/// Rolls the die ten times, and counts the sixes.
fn roll_ten_times(mut dice: Dice, seed: Seed) -> Run {
    // The side that is up at the start is shown, but is not one of the ten rolls.
    let initial_side = dice.get_side_up().to_owned();
    let mut rolls = Vec::new();
    let mut sixes = 0;
    for _ in 0..ROLLS {
        dice.roll();
        if dice.get_side_up() == "6" {
            sixes += 1;
        }
        rolls.push(dice.get_side_up().to_owned());
    }
    Run { seed, initial_side, rolls, sixes }
}

/// The file's first line. Hours and minutes always have two digits.
fn header(now: NaiveDateTime) -> String {
    now.format("*** Program Output of %Y-%m-%d at %H:%M ***").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_pads_with_zeros_and_counts_to_24() {
        let at = |time: &str| header(time.parse().unwrap());
        assert_eq!(at("2026-12-25T09:05:59"), "*** Program Output of 2026-12-25 at 09:05 ***");
        assert_eq!(at("2027-01-02T21:00:00"), "*** Program Output of 2027-01-02 at 21:00 ***");
    }
}

/*
Console output of three real runs, one after another in a folder that was empty at first.

$ p7-roll-simulator --seed 1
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
side 1 │ 0 rolls
side 2 │██ 1 roll
side 3 │████████ 4 rolls
side 4 │ 0 rolls
side 5 │██████ 3 rolls
side 6 │████ 2 rolls
Expected number of sixes: 10/6 = 1.67. At least 95% of runs give 0 to 4.
Seed 1 (replay with --seed)

$ p7-roll-simulator --seed 2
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
side 1 │██████ 3 rolls
side 2 │████ 2 rolls
side 3 │████████ 4 rolls
side 4 │ 0 rolls
side 5 │██ 1 roll
side 6 │ 0 rolls
Expected number of sixes: 10/6 = 1.67. At least 95% of runs give 0 to 4.
Seed 2 (replay with --seed)

$ p7-roll-simulator --seed 3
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
side 1 │██████ 3 rolls
side 2 │████ 2 rolls
side 3 │████████ 4 rolls
side 4 │ 0 rolls
side 5 │██ 1 roll
side 6 │ 0 rolls
Expected number of sixes: 10/6 = 1.67. At least 95% of runs give 0 to 4.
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
side 1 │████████ 4 rolls
side 2 │ 0 rolls
side 3 │██ 1 roll
side 4 │██████ 3 rolls
side 5 │████ 2 rolls
side 6 │ 0 rolls
Expected number of sixes: 10/6 = 1.67. At least 95% of runs give 0 to 4.
Seed 3 (replay with --seed)
*/
