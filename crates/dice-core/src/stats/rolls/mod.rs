//! Real rolls, read from a file as people save them.
//!
//! The text becomes a `sheet` of cells, and that a `table` with a header and a body. Every reading
//! that the table allows is tried. If they agree, that is the answer; if not, the user chooses.

mod cell;
mod dice;
mod guess;
mod names;
mod outcome;
mod reading;

mod shape;
mod sheet;
mod table;
#[cfg(test)]
mod tests;

pub use outcome::{Refusal, Rolls};

use crate::notation::Analysis;
use crate::simulate::Tally;
use crate::text::{commas, counted, quoted};
use dice::Dice;
use reading::{Reading, listed};
use sheet::Sheet;
use table::Table;

/// The largest file of rolls.
pub const LIMIT_KIB: u64 = 64 * 1024;

/// What the numbers in a file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Results, one for each roll.
    List,
    /// Results with their counts.
    Tally,
}

/// A way to read the file, and what came of it.
struct Attempt<'a> {
    table: &'a Table,
    reading: Reading,
    rolls: Result<Rolls, Refusal>,
}

/// Reads the rolls in `text`. `column` is a heading or a number, or several parted by commas.
pub fn read(
    text: &str,
    dice: &Analysis,
    column: Option<&str>,
    layout: Option<Layout>,
) -> Result<Rolls, Refusal> {
    let (dice, sheet) = (Dice::of(dice), Sheet::read(text)?);
    let across = guess::across(&sheet, &dice).filter(|_| layout != Some(Layout::List));
    let down = Table::of(sheet, &dice, false);
    if down.body.is_empty() && across.is_none() {
        return Err("it holds no rolls; write each result as a number, such as 7 11 4".into());
    }
    let mut attempts = Vec::new();
    for table in across.iter().chain([&down]) {
        let chosen = match column.map(|names| chosen(table, names)).transpose() {
            Err(unknown) if attempts.is_empty() && !table.is_across => return Err(unknown.into()),
            Err(_) => continue,
            Ok(chosen) => chosen,
        };
        for reading in readings(table, &dice, chosen, layout) {
            attempts.push(Attempt { rolls: reading.read(table, &dice), table, reading });
        }
        if attempts.iter().any(|attempt| guess::is_headed_tally(table, &attempt.reading)) {
            break;
        }
    }
    settle(attempts, layout)
}

/// Reads one count for each possible result, in rising order: `8,12,9,11,10,10`.
pub fn from_counts(list: &str, dice: &Analysis) -> Result<Tally, String> {
    let dice = Dice::of(dice);
    let list = cell::unwrapped(list).trim_end_matches([',', ';']);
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
        if !matches!(cell::Cell::of(count, 0, false), cell::Cell::Whole(0)) {
            let count: crate::Trials = count
                .parse()
                .map_err(|error| format!("{error}").replace("from 1 to", "from 0 to"))?;
            tally.record(result, count.get());
        }
    }
    match crate::Trials::new(tally.trials()) {
        Ok(_) => Ok(tally),
        Err(_) => Err(format!(
            "the counts add up to {}, and must come to between 1 and 1,000,000,000,000",
            commas(tally.trials())
        )),
    }
}

fn chosen(table: &Table, names: &str) -> Result<Vec<usize>, String> {
    let several = || names.split(',').map(|name| table.find(name)).collect::<Option<Vec<_>>>();
    let mut columns = table.find(names).map(|one| vec![one]).or_else(several).ok_or_else(|| {
        let known = listed((0..table.columns.len()).map(|column| table.name(column)));
        format!("it has no column {}, only {known}", quoted(names))
    })?;
    columns.sort_unstable();
    columns.dedup();
    Ok(columns)
}

fn readings(
    table: &Table,
    dice: &Dice,
    chosen: Option<Vec<usize>>,
    layout: Option<Layout>,
) -> Vec<Reading> {
    let (as_list, as_tally) = (layout == Some(Layout::List), layout == Some(Layout::Tally));
    let mut readings = match chosen.as_deref() {
        _ if as_list => Vec::new(),
        None => guess::tallies(table, None, as_tally),
        Some(&[one]) => guess::tallies(table, Some(one), as_tally),
        Some(&[results, counts]) if as_tally => vec![Reading::Tally { results, counts }],
        Some(_) => Vec::new(),
    };
    if !(as_tally
        || table.is_across
        || readings.iter().any(|one| guess::is_headed_tally(table, one)))
    {
        readings.extend(match chosen {
            None => guess::lists(table, dice, as_list),
            Some(each) if each.len() > 1 && each.len() == dice.plain.len() && !as_list => {
                vec![Reading::Dice(each)]
            }
            Some(columns) => vec![Reading::List(columns)],
        });
    }
    readings
}

/// The one answer that the attempts give, or else the choice between them.
fn settle(mut attempts: Vec<Attempt>, layout: Option<Layout>) -> Result<Rolls, Refusal> {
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
    let agree = |a: &Attempt, b: &Attempt| matches!((&a.rolls, &b.rolls), (Ok(a), Ok(b)) if a.tally == b.tally);
    if attempts.is_empty() {
        return Err(match layout {
            Some(Layout::Tally) => "it is no tally, which has a result and its count on each row",
            _ => "it has row numbers, but no column of whole numbers beside them; name the results with --column",
        }.into());
    } else if !attempts.iter().any(works) || attempts.iter().all(|other| agree(&attempts[0], other))
    {
        return attempts.swap_remove(0).rolls;
    }
    let tallies = attempts.iter().filter(|attempt| is_tally(attempt)).count();
    let choice = |attempt: &Attempt| {
        let table = attempt.table;
        let flag = match &attempt.reading {
            Reading::Tally { .. } if tallies == 1 => "--layout tally".into(),
            Reading::Tally { counts, .. } => {
                format!("--layout tally --column {}", spelt(table, &[*counts]))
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
