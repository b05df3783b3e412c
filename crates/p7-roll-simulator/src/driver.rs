//! Program 7: Dice-Roll Simulator
//!
//! Purpose: roll a `Dice` ten times, count the sixes, and keep the run in `myoutput.txt`.
//! Input:   whether to show the past run first.
//! Output:  the run, on the console and, under a dated header, in the file.
//!
//! The console output of three real runs is at the foot of this file.

use std::path::Path;

use chrono::{Local, NaiveDateTime};
use dice_core::term::{Console, FacesFlag, Failure, Page, Style, yes_or_no};

use crate::dice::Dice;
use crate::extras;

/// How many rolls are counted.
pub const ROLLS: usize = 10;

/// Leads the user through one run.
pub struct Driver<'a> {
    /// Where the past run is, and where the new one goes.
    pub file: &'a Path,
    /// The answer to the first question, if a flag has given it.
    pub show_past: Option<bool>,
    pub faces: &'a FacesFlag,
}

impl Driver<'_> {
    pub fn run(&self, console: &mut Console, mut dice: Dice) -> Result<(), Failure> {
        // First the question. Quitting here leaves the file as it was.
        let show_past = match self.show_past {
            Some(answer) => answer,
            None => console.ask("Show the past run? (yes/no/quit)", "no", yes_or_no)?,
        };

        // Whatever the answer, and even if the console has gone away, the new run goes on.
        let past_shown = if show_past { Dice::show_past_run(console, self.file) } else { Ok(()) };
        if let Err(Failure::Quit) = past_shown {
            return past_shown;
        }

        // The side that is up at the start is shown, but is not one of the ten rolls.
        let initial = dice.get_side_up().to_owned();
        let (mut rolls, mut sixes) = (Vec::new(), 0);
        for _ in 0..ROLLS {
            dice.roll();
            if dice.get_side_up() == "6" {
                sixes += 1;
            }
            rolls.push(dice.get_side_up().to_owned());
        }

        // The output is written once, so the console and the file cannot differ. The past run is
        // no part of it, and so is not saved again.
        let output = |page: &mut Page| {
            page.say("New Dice-Roll Simulator Run:");
            page.say(format!("The side initially up is {initial}"));
            for side in &rolls {
                page.say(format!("The dice rolled a {side}"));
            }
            page.write(Style::Strong.on(format!("Number of 6 rolls: {sixes}")));
            extras::graph(page, &rolls);
            self.faces.show_source(page, dice.seed());
        };
        let text = format!("{}\n{}", header(Local::now().naive_local()), console.compose(output));
        let saved = console.save(self.file, &text);
        let json = extras::Json::of(dice.seed(), &initial, &rolls, sixes);
        let shown = console.show(output).and_then(|()| console.json(&json));
        saved.and(past_shown).and(shown)
    }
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
Console output of three real runs, each in an empty folder.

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
side │ times rolled
   1 │ 0
   2 │██ 1
   3 │████████ 4
   4 │ 0
   5 │██████ 3
   6 │████ 2
At an exact chance of 1/6, 1.67 sixes are expected; 95% of runs give 0-4.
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
side │ times rolled
   1 │██████ 3
   2 │████ 2
   3 │████████ 4
   4 │ 0
   5 │██ 1
   6 │ 0
At an exact chance of 1/6, 1.67 sixes are expected; 95% of runs give 0-4.
Seed 2 (replay with --seed)

$ p7-roll-simulator --seed 3
Show the past run? (yes/no/quit) [no]: no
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
side │ times rolled
   1 │████████ 4
   2 │ 0
   3 │██ 1
   4 │██████ 3
   5 │████ 2
   6 │ 0
At an exact chance of 1/6, 1.67 sixes are expected; 95% of runs give 0-4.
Seed 3 (replay with --seed)
*/
