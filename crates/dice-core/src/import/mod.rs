//! Real rolls, read from a file as people save them.
//!
//! The text becomes a `sheet` of cells, and that a `table` with a header and a body. Every reading
//! that the table allows is tried. If they agree, that is the answer; if not, the user chooses.

mod cell;
mod columns;
mod counts;
mod dice;
mod lists;
mod names;
mod outcome;
mod reading;
mod settle;
mod shape;
mod sheet;
mod table;
mod tallies;
#[cfg(test)]
mod tests;

pub use counts::from_counts;
pub use outcome::{Refusal, Rolls};

use crate::notation::Analysis;
use crate::text::quoted;
use dice::Dice;
use reading::{Reading, listed};
use settle::{Attempt, settle};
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

/// Reads the rolls in `text`. `column` is a heading or a number, or several parted by commas.
pub fn read(
    text: &str,
    dice: &Analysis,
    column: Option<&str>,
    layout: Option<Layout>,
) -> Result<Rolls, Refusal> {
    let (dice, sheet) = (Dice::of(dice), Sheet::read(text)?);
    let down = Table::of(sheet, &dice, false);
    let across = tallies::across(&down, &dice).filter(|_| layout != Some(Layout::List));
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
            let mut rolls = reading.read(table, &dice);
            if let (Ok(rolls), None) = (&mut rolls, column) {
                rolls.notes.extend(lists::doubts(table, &reading));
            }
            attempts.push(Attempt { table, reading, rolls });
        }
        if attempts.iter().any(|attempt| tallies::is_beyond_doubt(table, &attempt.reading)) {
            break;
        }
    }
    match (&attempts[..], layout) {
        ([], Some(Layout::Tally)) => {
            Err("it is no tally, which has a result and its count on each row".into())
        }
        ([], _) => Err("no column of it looks like results; name one with --column".into()),
        _ => settle(attempts),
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
        None => tallies::tallies(table, dice, None, as_tally),
        Some(&[one]) => tallies::tallies(table, dice, Some(one), as_tally),
        Some(&[results, ref counts @ ..]) if as_tally => {
            vec![Reading::Tally { results, counts: counts.to_vec() }]
        }
        Some(_) => Vec::new(),
    };
    if !(as_tally
        || table.is_across
        || readings.iter().any(|one| tallies::is_beyond_doubt(table, one)))
    {
        readings.extend(match chosen {
            None => lists::lists(table, dice, as_list),
            Some(each) if each.len() > 1 && each.len() == dice.plain.len() && !as_list => {
                vec![Reading::Dice(each)]
            }
            Some(columns) => vec![Reading::List(columns)],
        });
    }
    readings
}
