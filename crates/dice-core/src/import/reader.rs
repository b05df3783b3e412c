//! Counts the rolls of one reading, row by row.

use super::cell::{Cell, Value, has_digit};
use super::counter::Counter;
use super::dice::Dice;
use super::groups::Groups;
use super::reading::Reading;
use super::refusal::{Fault, FaultKind};
use super::rolls::Rolls;
use super::sheet::Row;
use super::summaries;
use super::table::Table;
use super::unused;
use super::wide_reader;
use crate::sort;

/// The rolls, or else everything that is wrong with them.
pub(super) fn read(
    table: &Table,
    dice: &Dice,
    reading: &Reading,
    groups: Option<&Groups>,
) -> Result<Rolls, Vec<Fault>> {
    let mut counter = Counter::new(table, dice, groups);
    match reading {
        Reading::List(columns) => read_list(&mut counter, columns),
        Reading::Dice { faces, total } => read_dice(&mut counter, faces, *total),
        Reading::Tally { results, counts, total } => {
            read_tally(&mut counter, results, counts, *total);
        }
        Reading::Wide { results, counts, total } => {
            let in_order = || Vec::from_iter(dice.results.iter().copied().map(Value::Whole));
            wide_reader::read(
                &mut counter,
                &results.clone().unwrap_or_else(in_order),
                counts,
                *total,
            );
        }
        Reading::Counts(column) => read_counts(&mut counter, *column),
    }
    summaries::check(&mut counter, reading);
    if !counter.faults.is_empty() {
        return Err(counter.faults);
    }
    let unused = unused::columns(table, reading);
    Ok(Rolls {
        groups: counter.take_groups(),
        tally: counter.tally,
        open_ended: counter.open_ended,
        source: reading.source(table),
        columns_left_out: (!unused.is_empty()).then(|| table.describe(&unused)),
        lines_left_out: counter.left_out,
    })
}

fn read_list(counter: &mut Counter, columns: &[usize]) {
    let table = counter.table;
    // In a column of results a word stands for a missing roll, but not among bare numbers.
    let allows_words = table.has_header() || columns.len() == 1;
    let mut texts = Vec::new();
    for row in table.body.rows() {
        texts.clear();
        texts.extend(row.texts());
        for &column in columns {
            let Some(text) = texts.get(column) else { continue };
            let cell = Cell::new(text);
            let is_word = cell.is_word() && !has_digit(text) && text.len() > 1;
            let starts_line = column == 0 && table.is_free_text && texts.len() > 2;
            let is_label = cell.is_word() && text.ends_with(':') || is_word && starts_line;
            let may_be_faces = counter.dice.sides.len() > 1 && table.columns[column].non_faces == 0;
            match cell.value {
                Value::Blank => {}
                Value::Word if is_label => {}
                Value::Word if is_word && allows_words => counter.leave_out(row),
                Value::Missing => counter.leave_out(row),
                Value::List if may_be_faces => {
                    counter.fault(FaultKind::FacesOrResults, row, column, text);
                }
                Value::List => {
                    cell.items().for_each(|item| read_roll(counter, item, row, column, columns));
                }
                // `2:` is the label of what follows it.
                _ if text.ends_with(':') => {
                    counter.fault(FaultKind::NotAWholeNumber, row, column, text);
                }
                _ => read_roll(counter, cell, row, column, columns),
            }
        }
    }
}

fn read_roll(counter: &mut Counter, cell: Cell, row: Row, column: usize, columns: &[usize]) {
    if let Some(result) = counter.result(cell, row, column, columns) {
        counter.record(result, 1, row);
    }
}

fn read_dice(counter: &mut Counter, faces: &[usize], total: Option<usize>) {
    let table = counter.table;
    let faces = smallest_first(table, faces);
    let mut values = Vec::new();
    for (row, number) in table.body.rows().zip(1..) {
        values.clear();
        values.extend(faces.iter().map(|&column| row.cell(column).value));
        let is_blank = values.iter().all(|&value| value == Value::Blank);
        let is_unfinished = number == table.rows && values.contains(&Value::Blank);
        let is_no_roll = is_blank || is_unfinished || values.contains(&Value::Missing);
        if is_no_roll && total.is_none_or(|column| row.cell(column).is_empty()) {
            counter.leave_out(row);
        } else if let Some(sum) = counter.sum_of_faces(row, &faces) {
            counter.check_total(row, total, sum.into());
            counter.record(sum, 1, row);
        }
    }
}

fn read_tally(counter: &mut Counter, results: &[usize], counts: &[usize], total: Option<usize>) {
    let (table, dice) = (counter.table, counter.dice);
    let results = smallest_first(table, results);
    let mut highest: Option<(i64, Row)> = None;
    let is_complete = table.columns[results[0]].has_every_result(dice);
    for (row, number) in table.body.rows().zip(1..) {
        let cell = row.cell(results[0]);
        let has_result =
            results.len() > 1 || dice.number_in(cell).is_some_and(|it| dice.can_roll(it));
        let cells = row.cells_in(counts);
        let is_filled_in = cells.iter().any(|cell| cell.value != Value::Blank);
        let is_checked = total.is_some_and(|column| row.cell(column).is_whole());
        // Where several tallies are added up, people leave their zeros out.
        let may_be_blank = !has_result || is_filled_in || is_checked;
        let mut count = 0;
        for (cell, &column) in cells.into_iter().zip(counts) {
            count += counter.count(cell, row, column, may_be_blank);
        }
        counter.check_total(row, total, count);

        // A total may have any label, or none.
        let is_total = counter.tally.iter().len() > 1 && count == counter.tally.trials().into();
        // R counts missing rolls in a last row, `NA`. Elsewhere a result may have been lost.
        let is_last_word = number == table.rows && cell.text.contains(char::is_alphabetic);
        match cell.value {
            Value::AtLeast(from)
                if results.len() == 1 && counter.open_ended.is_none_or(|known| known == from) =>
            {
                counter.open_ended = counter.possible(from, row, results[0], &results);
                counter.record(from, count, row);
            }
            // A tally may list results that cannot come up, as long as they did not.
            _ if count == 0 => {}
            Value::Word | Value::Blank if is_total => counter.leave_out(row),
            Value::Missing if is_complete || is_last_word => counter.leave_out(row),
            Value::Blank | Value::Missing => counter.line_fault(FaultKind::MissingResult, row),
            _ => {
                let result = match results[..] {
                    [column] => counter.result(cell, row, column, &results),
                    _ => counter.sum_of_faces(row, &results),
                };
                if result > highest.map(|(result, _)| result) {
                    highest = result.map(|result| (result, row));
                }
                counter.record(result.unwrap_or_default(), count, row);
            }
        }
    }
    if let (Some(from), Some((result, row))) = (counter.open_ended, highest)
        && result >= from
    {
        counter.fault(FaultKind::InOpenEnd(from), row, results[0], &result.to_string());
    }
}

fn read_counts(counter: &mut Counter, column: usize) {
    let rows = counter.table.body.rows().filter(|row| !row.text(column).is_empty());
    let mut results = counter.dice.results.iter();
    for row in rows {
        let count = counter.count(row.cell(column), row, column, false);
        match results.next() {
            Some(&result) => counter.record(result, count, row),
            None => counter.line_fault(FaultKind::MissingResult, row),
        }
    }
}

/// Dice of different sizes may stand in any order.
fn smallest_first(table: &Table, columns: &[usize]) -> Vec<usize> {
    let mut columns = columns.to_vec();
    sort::by_key(&mut columns, |&column| table.columns[column].high);
    columns
}
