//! Real rolls, from a file, a list of counts or the keyboard.

mod choices;
mod flags;
mod refusals;
mod typed;

pub use flags::DataFlags;
pub use typed::{ask_for_dice, ask_for_rolls};

use dice_core::import::{Group, Rolls};
use dice_core::simulate::Tally;

/// Rolls of real dice, with an account of how they were read.
#[derive(Clone, Debug)]
pub struct RealRolls {
    tally: Tally,
    groups: Vec<Group>,
    notes: Vec<String>,
    open_ended: Option<i64>,
}

impl RealRolls {
    /// Rolls that were given as counts, so that there is nothing to explain.
    fn from_tally(tally: Tally) -> Self {
        Self { tally, groups: Vec::new(), notes: Vec::new(), open_ended: None }
    }

    /// Rolls that were read from the text called `origin`.
    fn imported(origin: &str, rolls: Rolls) -> Self {
        let mut notes = vec![format!("Read {origin} as {}.", choices::describe(&rolls.source))];
        if let Some(from) = rolls.open_ended {
            notes.push(format!("The count of {from} includes every higher result."));
        }
        let mut left_out = Vec::from_iter(rolls.columns_left_out.iter().map(ToString::to_string));
        if !rolls.lines_left_out.is_empty() {
            left_out.push(rolls.lines_left_out.to_string());
        }
        if !left_out.is_empty() {
            notes.push(format!("Not counted as rolls: {}.", left_out.join("; ")));
        }
        Self { tally: rolls.tally, groups: rolls.groups, notes, open_ended: rolls.open_ended }
    }

    /// How many times each result came up.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// The rolls of each student, die or day, under `--by`.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Whole sentences that say how the rolls were read, and what was left out.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The result in a last row such as `7+`. Its count includes every higher result.
    pub fn open_ended(&self) -> Option<i64> {
        self.open_ended
    }
}
