//! Counts the rolls of a tally that has a column for each result.

use super::cell::{Cell, Value};
use super::counter::Counter;
use super::hint::{self, Hint};
use super::refusal::FaultKind;
use super::sheet::Row;
use super::table::Table;
use super::totals::Totals;

/// Column `counts[i]` has the counts of `results[i]`, or one column has a list of them all.
pub(super) fn read(
    counter: &mut Counter,
    results: &[Value],
    counts: &[usize],
    total: Option<usize>,
) {
    let table = counter.table;
    let numbers = Vec::from_iter(results.iter().filter_map(|result| result.number()));
    let usual_size = usual_size(table, counts);
    let mut totals = Totals::new(table, counts);
    for row in rows_and_totals(table) {
        let mut cells = row.cells_in(counts);
        if cells.iter().all(|cell| cell.is_empty()) {
            counter.leave_out(row);
            continue;
        } else if is_derived_row(row, &cells) {
            counter.set_aside(row);
            continue;
        }
        if let [list] = cells[..] {
            cells = list.items().collect();
            if cells.len() != numbers.len() {
                counter.fault(FaultKind::WrongLength, row, counts[0], list.text);
                continue;
            }
        }
        if totals.is_total(row, &cells) {
            counter.set_aside(row);
            continue;
        }
        let stated_total = total.and_then(|column| row.cell(column).number());
        // A blank is 0 if the row is complete without it. Where nothing shows that either way,
        // people leave out the zeros of tallies that are only added up.
        let may_be_blank = match usual_size {
            _ if stated_total.is_some() => true,
            Some(size) => sum_of(&cells) == size,
            None => table.rows > 1 && !counter.is_grouped(),
        };
        let (mut rolls, mut pips) = (0, 0);
        for ((&result, &column), cell) in numbers.iter().zip(counts.iter().cycle()).zip(cells) {
            let may_be_blank = may_be_blank || !counter.dice.can_roll(result);
            let count = counter.count(cell, row, column, may_be_blank);
            counter.record(result, count, row);
            rolls += count;
            pips = i128::saturating_add(pips, count * i128::from(result));
        }
        // "Total" may be the number of rolls, or their sum.
        if stated_total.map(i128::from) != Some(pips) {
            counter.check_total(row, total, rolls);
        }
    }
    totals.check(counter);
    check_headings(counter, results, counts);
}

/// The rows of data, with the summaries that are totals in their places among them.
fn rows_and_totals(table: &Table) -> impl Iterator<Item = Row<'_>> {
    let mut data = table.body.rows().peekable();
    let mut totals = table.summaries.rows().filter(|row| hint::is_total(row.label())).peekable();
    std::iter::from_fn(move || {
        let is_next = |total: &Row| data.peek().is_none_or(|row| total.line < row.line);
        totals.next_if(is_next).or_else(|| data.next())
    })
}

fn sum_of(cells: &[Cell]) -> i128 {
    cells.iter().filter_map(|cell| cell.number()).map(i128::from).sum()
}

/// How many rolls everyone made, if several rows of a wide tally are filled in and all agree.
fn usual_size(table: &Table, counts: &[usize]) -> Option<i128> {
    let rows = table.body.rows().map(|row| row.cells_in(counts));
    let filled_in = rows.filter(|cells| cells.iter().all(|cell| cell.is_whole()));
    let mut sizes = filled_in.map(|cells| sum_of(&cells));
    let (first, second) = (sizes.next()?, sizes.next()?);
    (first == second && sizes.all(|size| size == first)).then_some(first)
}

/// Whether a row of a wide tally is like `Expected,10,10,10`. "Running Wild" may be a team.
fn is_derived_row(row: Row, counts: &[Cell]) -> bool {
    let are_no_counts = counts.iter().any(|cell| matches!(cell.value, Value::Decimal(_)))
        || counts.iter().all(|cell| cell.value == counts[0].value);
    Hint::of(row.label()) == Hint::Derived && (are_no_counts || !row.label().contains(' '))
}

/// The headings of a wide tally must name every possible result, and no other that came up.
fn check_headings(counter: &mut Counter, results: &[Value], counts: &[usize]) {
    let (table, dice) = (counter.table, counter.dice);
    let line = table.header_line.unwrap_or(1);
    let numbers = Vec::from_iter(results.iter().filter_map(|result| result.number()));
    let range = numbers.iter().min().zip(numbers.iter().max()).map(|(&low, &high)| low..=high);
    counter.open_ended = results.iter().find_map(|result| result.open_end());
    for ((&result, &number), &column) in results.iter().zip(&numbers).zip(counts) {
        let text = number.to_string();
        if !dice.can_roll(number) && table.columns[column].sum != 0 {
            let kind = FaultKind::ImpossibleResult { range: range.clone(), row_length: None };
            counter.add_fault(kind, line, Some(column), &text);
        } else if let Some(from) = counter.open_ended
            && number >= from
            && result != Value::AtLeast(from)
        {
            counter.add_fault(FaultKind::InOpenEnd(from), line, Some(column), &text);
        }
    }
    if let Some(missing) = dice.first_missing_from(results)
        && counter.faults.is_empty()
    {
        counter.add_fault(FaultKind::MissingColumn(missing), line, None, "");
    }
}
