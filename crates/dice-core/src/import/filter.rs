//! Picks the rows that pass a filter, and notices a log of several kinds of dice, which needs one.

use std::collections::{BTreeSet, HashMap};

use super::body;
use super::cell::Cell;
use super::dice::{Dice, kind_of_dice};
use super::hint::Hint;
use super::options::RowFilter;
use super::place::listed;
use super::refusal::Refusal;
use super::sheet::{Row, Sheet};
use super::table::Table;
use crate::text::quoted;

/// Removes the rows of data that do not pass.
pub(super) fn apply(filter: &RowFilter, sheet: &mut Sheet, dice: &Dice) -> Result<(), Refusal> {
    let table = body::find_table(sheet, dice, &[]);
    let column = table.column_named(&filter.column)?;
    let wanted = filter.value.to_lowercase();
    let number = Cell::new(&wanted).number();
    let kind = kind_of_dice(&wanted, false);
    let matches = |row: Row| {
        let cell = row.cell(column);
        cell.text.trim_end_matches(':').to_lowercase() == wanted.trim_end_matches(':')
            || number.is_some() && cell.number() == number
            || kind.is_some() && kind_of_dice(cell.text, false) == kind
    };
    if !table.body.rows().any(matches) {
        let values = values_in(&table, column);
        return Err(Refusal::NoSuchRow {
            value: filter.value.clone(),
            column: table.describe(&[column]),
            values: listed(values.iter().map(|value| quoted(value)), values.len()),
        });
    }
    let first_line = table.body.rows().next().map_or(0, |row| row.line);
    drop(table);
    sheet.retain(|row| row.line < first_line || matches(row));
    Ok(())
}

/// The different texts in a column, as far as a message could need them.
fn values_in(table: &Table, column: usize) -> BTreeSet<&str> {
    let mut values = BTreeSet::new();
    for row in table.body.rows().filter(|row| !row.cell(column).is_empty()) {
        values.insert(row.cell(column).text);
        if values.len() == 1000 {
            break;
        }
    }
    values
}

/// Refuses a log of several kinds of dice, and offers the filter that picks the right rows.
pub(super) fn refuse_mixed_dice(table: &Table, dice: &Dice) -> Result<(), Refusal> {
    for index in 0..table.columns.len().min(50) {
        let kinds = kinds_of_dice(table, index);
        if kinds.len() > 1 {
            let filter =
                |&value: &&str| RowFilter { column: table.plain_name(index), value: value.into() };
            let filter = kinds.get(&dice.name).map(filter);
            return Err(Refusal::MixedDice { column: table.describe(&[index]), filter });
        }
    }
    Ok(())
}

/// If a column says which dice each row is for: each kind, and how the column writes it.
fn kinds_of_dice(table: &Table, index: usize) -> HashMap<String, &str> {
    let column = &table.columns[index];
    // Bare numbers of sides, such as 4, 6 and 20, might be rolls if they were few.
    let heading = column.heading.to_lowercase();
    let is_headed = ["sides", "die", "dice", "size", "type"].iter().any(|it| heading.ends_with(it));
    let may_be_bare =
        table.columns.len() > 1 && (is_headed || table.rows >= 12 && column.hint != Hint::Labels);
    let kind = |text: &str| kind_of_dice(text, may_be_bare);
    let named = table.body.rows().take(20).filter_map(|row| kind(row.cell(index).text));
    if 5 * named.count() < 4 * table.rows.min(20) {
        return HashMap::new();
    }
    let values = values_in(table, index);
    if column.numbers >= column.others && values.iter().any(|text| kind(text).is_none()) {
        return HashMap::new();
    }
    values.into_iter().filter_map(|text| Some((kind(text)?, text))).collect()
}
