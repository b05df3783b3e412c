//! The rule that a column of numbers is left out only for a reason.

use super::column::{Column, Role};
use super::hint::Hint;
use super::reading::Reading;
use super::table::Table;
use crate::simulate::Tally;

/// The columns with digits that a reading neither counts nor checks as a total.
pub(super) fn columns(table: &Table, reading: &Reading) -> Vec<usize> {
    let mut unused = table.columns_where(|column| column.has_digits && !column.is_label);
    unused.retain(|&index| !reading.uses(index));
    unused
}

/// Those of them that could hold rolls or counts, where nothing shows that they do not.
pub(super) fn unexplained(table: &Table, reading: &Reading, tally: &Tally) -> Vec<usize> {
    let mut unused = columns(table, reading);
    unused.retain(|&index| {
        let column = &table.columns[index];
        let could_count = column.numbers > 0 && !column.is_mostly_decimals();
        could_count
            && !is_derived(table, reading, index, tally)
            && !is_set_aside(table, reading, column)
    });
    unused
}

/// Whether the numbers are row numbers, a running total, the sample size, or results times counts.
fn is_derived(table: &Table, reading: &Reading, index: usize, tally: &Tally) -> bool {
    let column = &table.columns[index];
    let is_sample_size = column.is_constant() && column.low as u64 == tally.trials();
    let is_products = column.sum == sum_of_results(tally) && !column.may_be_rolls();
    // Under `Ann,Bob,Cy`, Ann may have written 1 to 6.
    let is_named_like_rolls = table.has_header()
        && !table.is_headed_as_row_numbers(index)
        && column.non_results == 0
        && matches!(reading, Reading::List(read) if table.all(read, |it| it.hint == column.hint));
    match column.role {
        Role::Sequence if is_named_like_rolls && !column.are_ordinals() => false,
        Role::Derived => true,
        Role::Sequence => column.is_consecutive() || !table.may_hold_rolls(index),
        _ => is_sample_size || is_products,
    }
}

/// Whether its own heading says that a column is something else, or the other headings do.
fn is_set_aside(table: &Table, reading: &Reading, column: &Column) -> bool {
    if column.role == Role::OtherDice || matches!(column.hint, Hint::Labels | Hint::Derived) {
        return true;
    }
    // "Age" beside "Roll" is neither rolls nor their counts.
    let is_something_else = !column.heading.is_empty()
        && column.role != Role::Counts
        && (column.role == Role::Text || !column.may_be_rolls());
    let is_headed_as_rolls = |read: &Column| matches!(read.hint, Hint::Results | Hint::Roll);
    match reading {
        Reading::List(read) => is_something_else && table.all(read, is_headed_as_rolls),
        Reading::Dice { .. } => is_something_else,
        Reading::Wide { results: Some(_), .. } => true,
        Reading::Wide { .. } | Reading::Tally { .. } | Reading::Counts(_) => {
            column.low < 0 || column.role == Role::Text && is_something_else
        }
    }
}

/// All the pips that were rolled.
pub(super) fn sum_of_results(tally: &Tally) -> i128 {
    tally.iter().map(|(result, count)| i128::from(result) * i128::from(count)).sum()
}
