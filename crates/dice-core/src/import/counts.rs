//! A tally that is given as a bare list of counts, with `--counts`.

use super::cell::{Cell, Value, unwrapped};
use super::dice::Dice;
use crate::Trials;
use crate::notation::Analysis;
use crate::simulate::Tally;
use crate::text::{commas, counted};

/// Reads one count for each possible result, in rising order: `8,12,9,11,10,10`.
pub fn from_counts(list: &str, dice: &Analysis) -> Result<Tally, String> {
    let dice = Dice::of(dice);
    let list = unwrapped(list).trim_end_matches([',', ';']);
    let split_at = |mark: &str| -> Vec<&str> { list.split(mark).map(str::trim).collect() };
    let mut pieces: Vec<&str> = list.split([',', ';', ' ', '\n', '\t']).collect();
    pieces.retain(|piece| !piece.is_empty());
    let given = pieces.len();
    // Between semicolons, or commas with spaces, a bare comma can only mark thousands.
    let splits =
        [split_at(";"), split_at(", "), split_at(","), list.split_whitespace().collect(), pieces];
    let Some(counts) = splits.iter().find(|counts| counts.len() == dice.results.len()) else {
        return Err(wrong_length(&dice, given));
    };
    let mut tally = Tally::default();
    for (&result, &count) in dice.results.iter().zip(counts) {
        if Cell::new(count).value != Value::Whole(0) {
            let count = count.parse::<Trials>();
            let count = count.map_err(|why| why.to_string().replace("from 1 to", "from 0 to"))?;
            tally.record(result, count.get());
        }
    }
    if Trials::new(tally.trials()).is_err() {
        let (total, limit) = (commas(tally.trials()), commas(Trials::MAX.get()));
        return Err(format!(
            "the counts add up to {total}, but must come to between 1 and {limit}"
        ));
    }
    Ok(tally)
}

fn wrong_length(dice: &Dice, given: usize) -> String {
    if let Some(from) = dice.tail_from {
        return format!(
            "this waiting time needs {}, the last for {from} or more, but the list has {given}; \
             or give --data a tally that ends in a row of your own, such as 7+",
            counted(dice.results.len() as u64, "count"),
        );
    }
    let other_dice = match given {
        // Counts of anything but a plain sum say nothing about which dice were rolled.
        _ if dice.sides.is_empty() => String::new(),
        11 => ", or give --dice 2d6".into(),
        16 => ", or give --dice 3d6".into(),
        2.. => format!(", or give --dice d{given}"),
        _ => String::new(),
    };
    format!(
        "{} has {}, from {}, but the list has {}; give one for each result, 0s too{other_dice}",
        dice.name,
        counted(dice.results.len() as u64, "possible result"),
        dice.range(),
        counted(given as u64, "count"),
    )
}
