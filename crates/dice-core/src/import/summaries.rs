//! Checks the rows that are not data. A number in them that could be a roll or a count must follow
//! from the data.

use std::collections::HashMap;

use super::cell::{Cell, Value};
use super::counter::Counter;
use super::hint::{self, Statistic};
use super::reading::Reading;
use super::refusal::FaultKind;
use super::sheet::Row;
use super::table::Table;
use super::unused::sum_of_results;
use crate::simulate::Tally;

pub(super) fn check(counter: &mut Counter, reading: &Reading) {
    let table = counter.table;
    let mut statistics = HashMap::new();
    for row in table.summaries.rows() {
        let is_confirmed = match reading {
            Reading::Tally { counts, .. } => check_totals(counter, row, counts),
            // These were checked in their places among the rows.
            Reading::Wide { .. } if hint::is_total(row.label()) => true,
            Reading::Counts(column) if hint::is_total(row.label()) => {
                check_totals(counter, row, &[*column])
            }
            _ => {
                check_statistics(counter, row, reading, &mut statistics);
                false
            }
        };
        if !is_confirmed {
            counter.leave_out(row);
        }
    }
    if !matches!(reading, Reading::Tally { .. } | Reading::Counts(_)) {
        for row in table.doubtful_remarks.rows() {
            counter.line_fault(FaultKind::UnexplainedNumber, row);
        }
    }
    if !reading.is_tally() {
        table.tally_below.rows().for_each(|row| check_count(counter, row));
    }
}

/// Checks a tally's row of totals against its counts, and says whether it confirms them.
fn check_totals(counter: &mut Counter, row: Row, counts: &[usize]) -> bool {
    let table = counter.table;
    let is_complete = table.rows >= counter.dice.results.len();
    let pips = sum_of_results(&counter.tally);
    let name = row.label();
    // An unknown label may be a result that was mistyped.
    let is_unknown = !hint::is_summary(name) && !hint::is_min_or_max(name);
    let must_agree = hint::is_total(name) || is_unknown && (name.is_empty() || !is_complete);
    let mut is_confirmed = false;
    for (column, cell) in row.cells().enumerate().filter(|(it, _)| counts.contains(it)) {
        let Some(stated) = cell.number().map(i128::from) else { continue };
        let sum = table.columns[column].sum;
        is_confirmed |= stated == sum;
        // Beside the grand total there may be subtotals, or the total of all the pips.
        if must_agree && ![sum, pips].contains(&stated) && !table.has_total_of(column) {
            if is_unknown && !name.is_empty() {
                counter.add_fault(FaultKind::NotAWholeNumber, row.line, None, name);
            } else {
                counter.fault(FaultKind::WrongTotal(sum), row, column, cell.text);
            }
        }
    }
    is_confirmed
}

/// Checks that a row such as `Average,4` is no roll of a team called Average.
fn check_statistics(
    counter: &mut Counter,
    row: Row,
    reading: &Reading,
    known: &mut HashMap<usize, Vec<(Statistic, f64)>>,
) {
    let (table, dice) = (counter.table, counter.dice);
    let could_be_data = |number: i64| match reading {
        Reading::List(_) => dice.can_roll(number),
        Reading::Dice { .. } => dice.has_face(number),
        _ => number >= 0,
    };
    let (label, named) = (row.label(), Statistic::of(row.label()));
    let is_named = |statistic| match named {
        Some(named) => statistic == named && !hint::may_be_name(label),
        None => label.is_empty() || matches!(statistic, Statistic::Sum | Statistic::Mean),
    };
    // Each group may have a subtotal, which the whole column cannot prove.
    if named == Some(Statistic::Sum) && is_named(Statistic::Sum) {
        return;
    }
    for column in reading.columns() {
        if row.cell(column).value == Value::List {
            return counter.line_fault(FaultKind::UnexplainedNumber, row);
        }
        let number = row.cell(column).number().filter(|&it| could_be_data(it));
        let Some(number) = number else { continue };
        let statistics = known.entry(column).or_insert_with(|| statistics_of(table, column));
        let proves_it = |&(statistic, value): &(Statistic, f64)| {
            is_named(statistic) && (value - number as f64).abs() <= 0.5
        };
        if !statistics.iter().any(proves_it) {
            return counter.line_fault(FaultKind::UnexplainedNumber, row);
        }
    }
}

/// The figures that a spreadsheet may show under a column.
fn statistics_of(table: &Table, index: usize) -> Vec<(Statistic, f64)> {
    let mut tally = Tally::default();
    for number in table.body.rows().filter_map(|row| row.cell(index).number()) {
        tally.record(number, 1);
    }
    let column = &table.columns[index];
    let (size, low, high) = (tally.trials(), column.low as f64, column.high as f64);
    let mut statistics = vec![
        (Statistic::Count, size as f64),
        (Statistic::Sum, column.sum as f64),
        (Statistic::Lowest, low),
        (Statistic::Highest, high),
        (Statistic::Range, high - low),
    ];
    statistics.extend(tally.mean().map(|mean| (Statistic::Mean, mean.value())));
    statistics.extend(tally.deviation().map(|it| (Statistic::Deviation, it.value())));

    let most = tally.iter().map(|(_, count)| count).max().unwrap_or(0);
    let modes = tally.iter().filter(|&(_, count)| count == most && most > 1);
    statistics.extend(modes.map(|(number, _)| (Statistic::Mode, number as f64)));

    let at_rank = |rank: u64| {
        let mut so_far = 0;
        let mut numbers = tally.iter();
        let found = numbers.find(|&(_, count)| {
            so_far += count;
            so_far > rank
        });
        found.map_or(low, |(number, _)| number as f64)
    };
    let median = (at_rank(size.saturating_sub(1) / 2) + at_rank(size / 2)) / 2.0;
    statistics.push((Statistic::Median, median));
    statistics
}

/// Checks a row of the tally under a log against that log.
fn check_count(counter: &mut Counter, row: Row) {
    let numbers = Vec::from_iter(row.cells().filter_map(Cell::number));
    if let [result, stated, ..] = numbers[..]
        && row.label().is_empty()
    {
        let count = i128::from(counter.tally.count(result));
        if count != stated.into() {
            counter.add_fault(FaultKind::WrongTotal(count), row.line, None, &stated.to_string());
        }
    }
}
