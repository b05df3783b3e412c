//! From the readings that were tried to one answer, or to a choice for the user.

use super::outcome::{Refusal, Rolls};
use super::reading::Reading;
use super::table::Table;
use crate::simulate::Tally;
use crate::text::counted;

/// A way to read the file, and what came of it.
pub struct Attempt<'a> {
    pub table: &'a Table,
    pub reading: Reading,
    pub rolls: Result<Rolls, Refusal>,
}

/// The one answer that the attempts give, or else the choice between them. There must be some.
pub fn settle(mut attempts: Vec<Attempt>) -> Result<Rolls, Refusal> {
    let is_tally = |attempt: &Attempt| matches!(attempt.reading, Reading::Tally { .. });
    let works = |attempt: &Attempt| attempt.rolls.is_ok();
    // A tally both across and down is the longer of the two.
    let tallies = attempts.iter().filter(|attempt| is_tally(attempt) && works(attempt));
    if let Some(is_across) =
        tallies.max_by_key(|tally| tally.table.body.len()).map(|tally| tally.table.is_across)
    {
        attempts.retain(|other| {
            works(other) && (!is_tally(other) || other.table.is_across == is_across)
        });
    } else if attempts.iter().any(works) {
        // A column that would fit but for a slip stays, lest another be taken in its place.
        attempts.retain(|attempt| !is_tally(attempt));
    }
    fn tally<'a>(attempt: &'a Attempt) -> Option<&'a Tally> {
        attempt.rolls.as_ref().ok().map(|rolls| &rolls.tally)
    }
    // When all fail, the first fault is told.
    if attempts.iter().all(|other| tally(other) == tally(&attempts[0])) {
        return attempts.swap_remove(0).rolls;
    }
    let tallies = attempts.iter().filter(|attempt| is_tally(attempt)).count();
    let choice = |attempt: &Attempt| {
        let table = attempt.table;
        let flag = match &attempt.reading {
            Reading::Tally { counts, .. } if tallies == 1 || counts.len() > 1 => {
                "--layout tally".into()
            }
            Reading::Tally { counts, .. } => {
                format!("--layout tally --column {}", spelt(table, counts))
            }
            Reading::List(one) if one.len() == 1 && tallies > 0 => {
                format!("--layout list --column {}", spelt(table, one))
            }
            Reading::List(many) if many.len() > 1 => "--layout list".into(),
            Reading::List(columns) | Reading::Dice(columns) => {
                format!("--column {}", spelt(table, columns))
            }
        };
        let outcome = match &attempt.rolls {
            Ok(rolls) => counted(rolls.tally.trials(), "roll"),
            Err(fault) => format!("but for {}", fault.to_string().split(';').next().unwrap_or("")),
        };
        format!("\n  {flag} reads it as {} ({outcome})", attempt.reading.describe(table))
    };
    let choices = attempts.iter().map(choice).collect();
    Err(Refusal::Ambiguous(
        choices,
        attempts.into_iter().flat_map(|attempt| attempt.rolls).collect(),
    ))
}

/// Columns as `--column` takes them, fit to paste into any shell.
fn spelt(table: &Table, columns: &[usize]) -> String {
    let name = |&column: &usize| match table.heading(column) {
        word if word.chars().all(char::is_alphabetic)
            && !word.is_empty()
            && word.len() < 32
            && table.find(&word) == Some(column) =>
        {
            word
        }
        _ => (column + 1).to_string(),
    };
    columns.iter().map(name).collect::<Vec<_>>().join(",")
}
