//! The flags that choose other dice.

use clap::{ArgAction, Args};

use super::chosen::{ChosenDice, OddsFor};
use crate::notation::{Analysis, Expression};
use crate::term::{Console, ExperimentFlags, Failure};

const MAX_DICE: usize = 8;

/// `--dice` and `--exact`. A program that takes several `--dice` gives that argument
/// [`ArgAction::Append`].
#[derive(Args, Debug)]
pub struct DiceFlags {
    /// Other dice, or a question about them: 3d6, 4d6kh3, 'max(d8!,d6!)', 'd20+5 >= 15'
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, action = ArgAction::Set)]
    dice: Vec<String>,
    /// Give the exact answer alone, with no simulation
    #[arg(long, conflicts_with = "rolls")]
    exact: bool,
}

impl DiceFlags {
    /// Whether `--dice` was given.
    pub fn has_dice(&self) -> bool {
        !self.dice.is_empty()
    }

    /// Whether `--exact` was given.
    pub fn exact_only(&self) -> bool {
        self.exact
    }

    /// Works out the dice that were asked for, or else the program's `usual` ones.
    pub fn analyse(&self, console: &mut Console, usual: &str) -> Result<Analysis, Failure> {
        let expression: Expression = self.dice.first().map_or(usual, String::as_str).parse()?;
        let analysis = console.with_progress(1, |_| expression.analyse())?;
        let dice = ChosenDice { expression, analysis: Some(analysis.clone()), is_own: false };
        dice.announce(console, !self.exact);
        Ok(analysis)
    }

    /// Whether there are dice to simulate.
    pub fn will_roll(&self, purpose: OddsFor) -> bool {
        !self.exact && purpose != OddsFor::RealRolls
    }

    /// Each `--dice`, or else the program's `own`. Dice that are too costly to count are left to
    /// simulation, if there is one; if there is none, its flags get a note.
    pub fn choose(
        &self,
        console: &mut Console,
        own: &str,
        purpose: OddsFor,
        experiment: &ExperimentFlags,
    ) -> Result<Vec<ChosenDice>, Failure> {
        let will_roll = self.will_roll(purpose);
        // JSON and CSV repeat the seed, and are written on all threads.
        if !will_roll && console.prints_text() {
            let flags = [
                ("--seed", console.is_replay() && self.exact),
                ("--threads", experiment.has_threads()),
            ];
            console.note_unused(&flags, "when no dice are rolled");
        }
        if self.dice.len() > MAX_DICE {
            return Err(Failure::usage(format!("that is past the limit of {MAX_DICE} --dice")));
        } else if self.dice.is_empty() {
            return Ok(vec![ChosenDice {
                is_own: true,
                ..ChosenDice::new(console, own, purpose, will_roll)?
            }]);
        }
        // A slip in the last should not wait for the work on the first.
        self.dice.iter().try_for_each(|text| text.parse::<Expression>().map(drop))?;
        let choose = |text: &String| {
            let dice = ChosenDice::new(console, text, purpose, will_roll)?;
            dice.announce(console, will_roll);
            Ok(dice)
        };
        self.dice.iter().map(choose).collect()
    }
}
