//! Reads real rolls from a file, however people save them.
//!
//! The rule is that every number in the file is accounted for: it is used, or checked as a total,
//! or its column or line is named as left out.
//!
//! # Words
//!
//! ```text
//! a log         a tally        a tally across the page
//! Trial,Roll    Face,Count     Face,1,2,3
//! 1,3           1,8            Count,8,12,9
//! 2,1           2,12
//! 3,3           3,9
//! ```
//!
//! - A *log*, or a *list*, has a result for each roll. A *tally* has a count for each result.
//! - A *reading* says which columns hold the results, the faces or the counts. Without its headings,
//!   the log above has a second reading: a tally in which 1 came up 3 times.
//! - A column's *hint* is what its heading suggests. Its *role* is what its numbers show it to be.
//!
//! # Steps
//!
//! 1. `sheet` splits the text into cells, and `body` finds the table among them.
//! 2. `column` measures what each column holds, and `role` classifies it.
//! 3. `tallies` and `lists` find every reading that this allows, and `candidates` gathers them.
//! 4. `reader` tries each of them against the dice.
//! 5. If they all give the same rolls, that is the answer. Otherwise the user chooses.

mod across;
mod body;
mod candidates;
mod cell;
mod column;
mod counts;
mod dice;
mod faces;
mod faults;
mod filter;
mod header;
mod hint;
mod lines;
mod lists;
mod options;
mod orientation;
mod pieces;
mod reader;
mod reading;
mod role;
mod rows;
mod sheet;
mod table;
mod tallies;
#[cfg(test)]
mod tests;

pub use counts::from_counts;
pub use filter::Condition;
pub use options::{Layout, Options};

use crate::notation::Analysis;
use crate::simulate::Tally;
use crate::text::counted;
use candidates::Candidate;
use dice::Dice;
use sheet::Sheet;
use table::Table;

/// The size of the largest file of rolls.
pub const LIMIT_KIB: u64 = 64 * 1024;
/// A question offers at most this many readings.
const MAX_CHOICES: usize = 40;

/// The rolls in a file.
#[derive(Debug)]
pub struct Rolls {
    pub tally: Tally,
    /// The result in a last row such as `7+`.
    pub open_ended: Option<i64>,
    /// How they were read: "a list of results".
    pub how: String,
    pub is_one_column_a_die: bool,
    /// The columns and lines that were not counted.
    pub left_out: Vec<String>,
}

/// Why a file was not read.
#[derive(Debug)]
pub enum Refusal {
    /// It has no number that could be a roll.
    NoRolls,
    /// What is wrong with it, and the way out.
    Invalid(String),
    /// Why the user has to choose, and the choices.
    Question(String, Vec<Choice>),
}

/// One answer to a [`Refusal::Question`].
#[derive(Debug)]
pub struct Choice {
    /// The flags that pick it.
    pub options: Options,
    /// The reading, and what comes of it: `the results in column "Red" (60 rolls)`.
    pub description: String,
}

/// Reads the rolls in `text`.
pub fn read(text: &str, dice: &Analysis, options: &Options) -> Result<Rolls, Refusal> {
    let dice = &Dice::of(dice);
    let (table, across) = find_tables(text, dice, options).map_err(Refusal::Invalid)?;
    if table.rows == 0 && across.is_none() {
        return Err(Refusal::NoRolls);
    }
    let find = |options: &Options| candidates::find(&table, across.as_ref(), dice, options);
    let candidates = find(options);
    if !candidates.iter().flatten().any(|candidate| candidate.reading.is_tally()) {
        filter::refuse_mixed_dice(&table, dice, options)?;
    }
    let mut candidates = candidates.map_err(Refusal::Invalid)?;
    candidates.truncate(MAX_CHOICES);

    let mut attempts = Vec::from_iter(candidates.into_iter().map(|it| Attempt::new(it, dice)));
    let valid = attempts.iter().filter(|attempt| attempt.rolls.is_ok());
    let valid = Vec::from_iter(valid.map(|attempt| attempt.candidate.clone()));
    attempts.retain(|Attempt { candidate, rolls }| {
        rolls.is_ok() || !valid.iter().any(|other| candidate.is_refuted_by(other, dice))
    });
    if attempts.iter().all(|attempt| attempt.tally() == attempts[0].tally()) {
        // They all agree, or they all fail and the first says why.
        return attempts.swap_remove(0).rolls.map_err(Refusal::Invalid);
    }

    let choice = |attempt: &Attempt| {
        let how = attempt.candidate.describe();
        let picks_it = |options: &Options| matches!(find(options).as_deref(), Ok([only]) if only.describe() == how);
        let options = options.narrowed_to(&attempt.candidate, picks_it);
        Choice { options, description: format!("{how} ({})", attempt.outcome()) }
    };
    let cause = "it can be read in more than one way".into();
    Err(Refusal::Question(cause, attempts.iter().map(choice).collect()))
}

/// A reading that was tried, with its rolls or its faults.
struct Attempt<'a> {
    candidate: Candidate<'a>,
    rolls: Result<Rolls, String>,
}

impl<'a> Attempt<'a> {
    fn new(candidate: Candidate<'a>, dice: &Dice) -> Self {
        Self { rolls: reader::read(candidate.table, dice, &candidate.reading), candidate }
    }

    fn tally(&self) -> Option<&Tally> {
        self.rolls.as_ref().ok().map(|rolls| &rolls.tally)
    }

    /// The number of rolls, or the first fault without its advice.
    fn outcome(&self) -> String {
        match &self.rolls {
            Ok(rolls) => counted(rolls.tally.trials(), "roll"),
            Err(faults) => format!("except for {}", faults.split(';').next().unwrap_or_default()),
        }
    }
}

/// The file's table, and its transpose if that could be a tally.
fn find_tables(
    text: &str,
    dice: &Dice,
    options: &Options,
) -> Result<(Table, Option<Table>), String> {
    let mut sheet = Sheet::parse(text)?;
    let mut filters = Vec::new();
    for condition in &options.conditions {
        filters.push(condition.apply(&mut sheet, dice)?);
    }
    let table = body::find_table(&sheet, dice, &filters);
    Ok(match across::grid_of_pairs(&table, dice) {
        Some(grid) => (grid, None),
        None => (table, across::transposed(&sheet, dice)),
    })
}
