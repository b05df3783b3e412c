//! The flags that choose other dice: `--dice` and `--exact`.

use clap::{ArgAction, Args};

use super::chosen::ChosenDice;
use crate::notation::Expression;
use crate::term::{Console, ExperimentFlags, Failure};

/// How many `--dice` may be given together.
const MAX_DICE: usize = 8;

/// The flags that replace a program's own dice, or leave out the simulation.
///
/// A program that takes several `--dice` gives that argument [`ArgAction::Append`].
#[derive(Args, Debug)]
pub struct DiceFlags {
    /// Other dice, or a question about them: 3d6, 4d6kh3, "d20+5 >= 15"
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

    /// Each `--dice`, as it was typed.
    pub fn texts(&self) -> &[String] {
        &self.dice
    }

    /// Whether `--exact` was given.
    pub fn exact_only(&self) -> bool {
        self.exact
    }

    /// Reads each `--dice`, or else the program's `own` dice, and works out their exact odds.
    ///
    /// # Errors
    ///
    /// If there are more than eight, if one is not valid, or if its exact odds are too costly and
    /// nothing `will_roll` in their place.
    pub fn choose(
        &self,
        console: &mut Console,
        own: &str,
        will_roll: bool,
        experiment: &ExperimentFlags,
    ) -> Result<Vec<ChosenDice>, Failure> {
        if !will_roll {
            // JSON and CSV repeat the seed, and the test of real rolls may simulate with it.
            let ignores_seed = console.is_replay() && self.exact && console.prints_text();
            let flags = [("--seed", ignores_seed), ("--threads", experiment.has_threads())];
            console.note_unused(&flags, "when no dice are rolled");
        }
        if self.dice.len() > MAX_DICE {
            let given = self.dice.len();
            let cause = format!("--dice was given {given} times, past the limit of {MAX_DICE}");
            return Err(Failure::usage(cause));
        }
        if self.dice.is_empty() {
            let dice = ChosenDice::read(console, own, will_roll)?;
            return Ok(vec![dice.into_own()]);
        }

        // Report a typing mistake in any of them before the slow work on the first.
        for text in &self.dice {
            text.parse::<Expression>()?;
        }
        let mut chosen = Vec::new();
        for text in &self.dice {
            let dice = ChosenDice::read(console, text, will_roll)?;
            dice.announce(console, will_roll);
            chosen.push(dice);
        }
        Ok(chosen)
    }
}
