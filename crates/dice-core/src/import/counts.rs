//! A tally given as a bare list of counts.

use super::cell::{Cell, unwrapped};
use super::dice::Dice;
use crate::Trials;
use crate::notation::Analysis;
use crate::simulate::Tally;
use crate::text::{commas, counted};

/// Reads one count for each possible result, in rising order: `8,12,9,11,10,10`.
pub fn from_counts(list: &str, dice: &Analysis) -> Result<Tally, String> {
    let dice = Dice::of(dice);
    let list = unwrapped(list).trim_end_matches([',', ';']);
    // Between semicolons, or commas with spaces, a bare comma can only mark thousands.
    let split = |mark: &str| -> Vec<&str> { list.split(mark).map(str::trim).collect() };
    let mut splits = vec![split(";"), split(", "), split(","), list.split_whitespace().collect()];
    splits.push(list.split([',', ';', ' ', '\n', '\t']).filter(|part| !part.is_empty()).collect());
    let Some(counts) = splits.iter().find(|counts| counts.len() == dice.results.len()) else {
        let given = splits[4].len() as i64;
        let other = match given {
            11 => ", or give --dice 2d6".into(),
            16 => ", or give --dice 3d6".into(),
            2.. => format!(", or give --dice d{given}"),
            _ => String::new(),
        };
        return Err(format!(
            "{} has {}, from {}, but the list has {}; give one for each result, 0s too{other}",
            dice.name,
            counted(dice.results.len() as u64, "possible result"),
            dice.range(),
            counted(given, "count"),
        ));
    };
    let mut tally = Tally::default();
    for (&result, &count) in dice.results.iter().zip(counts) {
        if !matches!(Cell::of(count, 0, false), Cell::Whole(0)) {
            let count: Trials = count
                .parse()
                .map_err(|error| format!("{error}").replace("from 1 to", "from 0 to"))?;
            tally.record(result, count.get());
        }
    }
    match Trials::new(tally.trials()) {
        Ok(_) => Ok(tally),
        Err(_) => Err(format!(
            "the counts add up to {}, and must come to between 1 and 1,000,000,000,000",
            commas(tally.trials())
        )),
    }
}
