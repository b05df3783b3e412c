//! A tally that is given as a bare list of counts.

use super::cell::{Cell, Value, unwrapped};
use super::dice::Dice;
use crate::Trials;
use crate::notation::Analysis;
use crate::simulate::Tally;

/// Why a list of counts was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CountsError {
    /// It has this many counts, which is not one for each possible result.
    WrongLength(usize),
    /// This item is not a whole number from 0 to [`Trials::MAX`].
    NotACount(String),
    /// The counts add up to this, which is 0 or over [`Trials::MAX`].
    WrongTotal(u64),
}

/// Reads one count for each possible result, in rising order: `8,12,9,11,10,10`.
///
/// # Errors
///
/// If there are too few or too many, or they are not counts.
pub fn from_counts(list: &str, dice: &Analysis) -> Result<Tally, CountsError> {
    let dice = Dice::of(dice);
    let list = unwrapped(list).trim_end_matches([',', ';']);
    let split_at = |mark: &str| -> Vec<&str> { list.split(mark).map(str::trim).collect() };
    let mut pieces: Vec<&str> = list.split([',', ';', ' ', '\n', '\t']).collect();
    pieces.retain(|piece| !piece.is_empty());
    let given = pieces.len();
    // Between semicolons, or commas with spaces, a bare comma can only mark thousands.
    let splits =
        [split_at(";"), split_at(", "), split_at(","), list.split_whitespace().collect(), pieces];
    let counts = splits.iter().find(|counts| counts.len() == dice.results.len());
    let counts = counts.ok_or(CountsError::WrongLength(given))?;
    let mut tally = Tally::default();
    for (&result, &text) in dice.results.iter().zip(counts) {
        if Cell::new(text).value != Value::Whole(0) {
            let count = text.parse::<Trials>().map_err(|_| CountsError::NotACount(text.into()))?;
            tally.record(result, count.get());
        }
    }
    match Trials::new(tally.trials()) {
        Ok(_) => Ok(tally),
        Err(_) => Err(CountsError::WrongTotal(tally.trials())),
    }
}
