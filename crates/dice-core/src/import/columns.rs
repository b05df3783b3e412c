//! What each column of a table is for, going by its heading and its numbers.

use super::names::Role;
use super::table::{Column, Table};

/// More readings of one kind than this would not help anyone to choose.
pub const MAX_OFFERED: usize = 4;

/// The columns of numbers.
pub fn numeric(table: &Table) -> Vec<usize> {
    let is_numeric = |column: &Column| match column.role {
        Role::Counts => column.wholes + column.others > 0,
        _ => column.wholes >= column.others.max(1),
    };
    (0..table.columns.len()).filter(|&place| is_numeric(&table.columns[place])).collect()
}

/// Whether a column is headed as counts.
pub fn is_counts(table: &Table, place: usize) -> bool {
    let column = &table.columns[place];
    // "N" and "Count" may also head the row numbers.
    let numbers_rows = place == 0 && column.always(column.steps) && column.first <= 1;
    column.role == Role::Counts && !numbers_rows && column.wholes + column.others > 0
}

/// Whether a column is headed as neither results nor counts.
pub fn is_aside(table: &Table, place: usize) -> bool {
    let is_unheaded = table.header.is_some() && place == 0 && table.heading(0).is_empty();
    let column = &table.columns[place];
    // The corner of a class's sheet names the rows, not the results beside it.
    column.role == Role::Aside && !(table.is_across && place == 0)
        || is_unheaded
            && column.first <= 1
            && column.always(column.steps)
            && numeric(table).len() > 2
}

/// Whether a column only counts the rows, perhaps with gaps or fresh starts. A short run that
/// the dice could have rolled needs a heading that agrees.
pub fn is_row_number(table: &Table, place: usize) -> bool {
    let column = &table.columns[place];
    let is_headed_so = matches!(column.role, Role::Roll | Role::Aside | Role::Counts);
    let is_run = column.always(column.steps) && (0..=1).contains(&column.first);
    let is_short_run = is_run
        && (is_headed_so
            || place == 0
                && column.wholes >= 3
                && column.results < column.wholes
                && column.faces < column.wholes);
    let is_long_run = column.wholes >= 5
        && column.always(column.steps)
        && (is_run && place == 0 || table.header.is_some())
        || column.wholes >= 10
            && (column.mostly(column.steps)
                || column.always(column.falls) && column.high - column.low < column.wholes.into());
    is_short_run || is_long_run
}
