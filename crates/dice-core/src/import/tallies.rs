//! The readings of a table as results with their counts.

use super::columns::{MAX_OFFERED, is_aside, is_counts, is_row_number, numeric};
use super::dice::Dice;
use super::names::{self, Role};
use super::reading::Reading;
use super::table::{Column, Table};

/// The table of a tally that runs across the page, if the sheet could be one.
pub fn across(down: &Table, dice: &Dice) -> Option<Table> {
    let sheet = &down.sheet;
    if down.header.is_some_and(|row| sheet.wholes(row).next().is_none()) {
        return None;
    }
    let wholes = |row: usize| sheet.wholes(row).count();
    let is_title =
        |row| wholes(row) < 2 || 2 * wholes(row) <= sheet.row(row).len() && sheet.is_loose;
    let top = (0..sheet.len()).find(|&row| !is_title(row))?;
    let rows: Vec<usize> = (top..sheet.len()).filter(|&row| wholes(row) > 0).take(200).collect();
    let pairs = || sheet.wholes(top).zip(sheet.wholes(top).skip(1));
    let is_every_result = wholes(top) >= 5 && pairs().all(|(a, b)| b == a + 1);
    let is_short = rows.iter().all(|&row| sheet.row(row).len() <= 10_000) && rows.len() < 200;
    if rows.len() < 2 || !is_short || !pairs().all(|(a, b)| a < b) {
        return None;
    }
    let table = Table::of(sheet.transposed(&rows), dice, true);
    (rows.len() == 2 || is_every_result || names_counts(&table)).then_some(table)
}

/// Whether the headings leave no doubt of a tally: they name counts beside results that do not
/// repeat, or results that are in order.
pub fn is_beyond_doubt(table: &Table, reading: &Reading) -> bool {
    let Reading::Tally { results, .. } = reading else { return false };
    let column = &table.columns[*results];
    let is_in_order = column.wholes > 2 && column.always(column.steps);
    names_counts(table) && i64::from(column.wholes) <= column.high - column.low + 1
        || is_in_order && column.role == Role::Results
        || is_full(column) && table.is_across && table.header.is_some()
}

fn names_counts(table: &Table) -> bool {
    (0..table.columns.len()).any(|place| is_counts(table, place))
}

fn is_full(column: &Column) -> bool {
    column.always(column.steps) && column.wholes >= 5
}

/// Those that the numbers and headings allow; with several columns of counts, first all together.
/// When `insist`ing, the results may stand in any order, and repeat.
pub fn tallies(table: &Table, dice: &Dice, chosen: Option<usize>, insist: bool) -> Vec<Reading> {
    let (columns, is_named, numeric) = (&table.columns, names_counts(table), numeric(table));
    let in_use = || numeric.iter().copied().filter(|&place| !is_aside(table, place));
    let could_count = |&place: &usize| match columns[place].role {
        _ if is_named => is_counts(table, place),
        Role::Results | Role::Roll => insist && numeric.len() == 2,
        _ => numeric.len() == 2 || !(is_row_number(table, place) || is_full(&columns[place])),
    };
    let tally = |counts: usize| {
        let holds_results = |&results: &usize| {
            let is_likely = || looks_like_results(table, dice, results, counts, numeric.len());
            results != counts && !is_counts(table, results) && (is_named || insist || is_likely())
        };
        let rank = |&place: &usize| {
            let column = &columns[place];
            // A tally may stand beside the longer log that it sums up.
            let has_repeats = column.wholes as usize > dice.results.len();
            (
                column.role != Role::Results,
                column.results < column.wholes,
                has_repeats,
                place > counts,
            )
        };
        Some((in_use().take(20).filter(holds_results).min_by_key(rank)?, counts))
    };
    let mut pairs: Vec<_> = in_use().filter(could_count).filter_map(tally).collect();
    // Two columns in order could each count the other; results come first.
    let forward = pairs.iter().find(|(results, counts)| results < counts).map(|pair| pair.0);
    pairs.retain(|&(_, counts)| Some(counts) != forward);
    if let Some(chosen) = chosen {
        pairs.retain(|&(results, counts)| chosen == results || chosen == counts);
        if pairs.is_empty() && (insist || is_named && columns[chosen].role != Role::Results) {
            pairs.extend(tally(chosen));
        }
    }
    let alone =
        |&(results, counts): &(usize, usize)| Reading::Tally { results, counts: vec![counts] };
    let mut readings: Vec<Reading> = pairs.iter().take(MAX_OFFERED).map(alone).collect();
    pairs.retain(|&(_, counts)| {
        !names::is_total(&table.heading(counts)) || is_counts(table, counts)
    });
    if let [(results, _), _, ..] = pairs[..]
        && pairs.iter().all(|pair| pair.0 == results)
    {
        readings.truncate(if insist { 0 } else { MAX_OFFERED });
        readings.insert(
            0,
            Reading::Tally { results, counts: pairs.iter().map(|pair| pair.1).collect() },
        );
    }
    readings
}

/// Whether a column lists results as a tally does: each once, and in order unless most are there.
fn looks_like_results(
    table: &Table,
    dice: &Dice,
    results: usize,
    counts: usize,
    width: usize,
) -> bool {
    let column = &table.columns[results];
    let has_most = 2 * column.wholes as usize >= dice.results.len();
    let is_in_order =
        column.always(column.rises) || column.always(column.falls) && results < counts;
    let is_shuffled = column.is_distinct()
        && results < counts
        && (column.role == Role::Results || has_most && column.wholes >= 4);
    let is_narrow = width <= table.body.len().min(3);
    column.mostly(column.results)
        && (has_most || column.role == Role::Results || !is_row_number(table, results))
        && (is_full(column) && results < MAX_OFFERED || is_narrow && (is_in_order || is_shuffled))
}
