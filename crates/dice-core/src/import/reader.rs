//! Counts the rolls of one reading. It checks each cell against the dice, and names whatever it
//! leaves out.

use super::Rolls;
use super::cell::{Cell, Value, has_digit};
use super::dice::Dice;
use super::faults::{self, Fault, Faults};
use super::hint;
use super::lines::Lines;
use super::reading::Reading;
use super::sheet::Row;
use super::table::Table;
use crate::Trials;
use crate::simulate::Tally;

struct Reader<'a> {
    table: &'a Table,
    dice: &'a Dice,
    tally: Tally,
    open_ended: Option<i64>,
    left_out: Lines,
    faults: Faults,
}

/// The rolls, or else everything that is wrong with them.
pub(super) fn read(table: &Table, dice: &Dice, reading: &Reading) -> Result<Rolls, String> {
    let mut reader = Reader {
        table,
        dice,
        tally: Tally::default(),
        open_ended: None,
        left_out: table.left_out.clone(),
        faults: Faults::default(),
    };
    match reading {
        Reading::List(columns) => reader.read_list(columns),
        Reading::Dice { faces, total } => reader.read_dice(faces, *total),
        Reading::Tally { results, counts, total } => reader.read_tally(results, counts, *total),
        Reading::Counts(columns) => reader.read_counts(columns),
    }
    reader.check_summaries(reading);
    let how = reading.describe(table);
    if let Some(message) = reader.faults.message() {
        return Err(message);
    } else if reader.tally.trials() == 0 {
        return Err(format!("read as {how}, it holds no rolls"));
    }
    let unread = reading.unread_columns(table);
    let columns = (!unread.is_empty()).then(|| table.describe(&unread));
    Ok(Rolls {
        tally: reader.tally,
        open_ended: reader.open_ended,
        how,
        is_one_column_a_die: matches!(reading, Reading::Dice { .. }),
        left_out: columns.into_iter().chain(reader.left_out.listed(0)).collect(),
    })
}

impl Reader<'_> {
    fn read_list(&mut self, columns: &[usize]) {
        // In a column of results a word stands for a missing roll, but not among bare numbers.
        let allows_words = self.table.has_header || columns.len() == 1;
        let mut texts = Vec::new();
        for row in self.table.body.rows() {
            texts.clear();
            texts.extend(row.texts());
            for text in columns.iter().filter_map(|&column| texts.get(column)) {
                let cell = Cell::new(text);
                let is_label = cell.is_word() && text.ends_with(':');
                let is_word = cell.is_word() && !has_digit(text) && text.len() > 1;
                if cell.value == Value::Blank || is_label {
                    continue;
                } else if cell.value == Value::Missing || is_word && allows_words {
                    self.left_out.add_row(row);
                } else if let Some(result) = self.result(cell, row.line, columns) {
                    self.tally.record(result, 1);
                }
            }
        }
    }

    fn read_dice(&mut self, faces: &[usize], total: Option<usize>) {
        let faces = self.smallest_first(faces);
        let mut values = Vec::new();
        for (row, number) in self.table.body.rows().zip(1..) {
            values.clear();
            values.extend(faces.iter().map(|&column| row.cell(column).value));
            let is_blank = values.iter().all(|&value| value == Value::Blank);
            let is_unfinished = number == self.table.rows && values.contains(&Value::Blank);
            let is_no_roll = is_blank || is_unfinished || values.contains(&Value::Missing);
            if is_no_roll && total.is_none_or(|column| row.cell(column).is_empty()) {
                self.left_out.add_row(row);
            } else if let Some(sum) = self.sum_of_faces(row, &faces) {
                self.check_total(row, total, sum.into());
                self.tally.record(sum, 1);
            }
        }
    }

    fn read_tally(&mut self, results: &[usize], counts: &[usize], total: Option<usize>) {
        let results = self.smallest_first(results);
        let mut highest = None;
        let is_complete = self.table.columns[results[0]].has_every_result(self.dice);
        for (row, number) in self.table.body.rows().zip(1..) {
            let texts = Vec::from_iter(row.texts());
            let mut count = 0;
            for &column in counts {
                count += self.count(Cell::new(texts.get(column).unwrap_or(&"")), row, column);
            }
            self.check_total(row, total, count);
            let cell = row.cell(results[0]);
            // A total may have any label, or none.
            let is_total = self.tally.iter().len() > 1 && count == self.tally.trials().into();
            // R counts missing rolls in a last row, `NA`. Elsewhere a result may have been lost.
            let is_last_word = number == self.table.rows && cell.text.contains(char::is_alphabetic);
            match cell.value {
                Value::AtLeast(from) if self.open_ended.is_none() && results.len() == 1 => {
                    self.open_ended = self.possible(from, row.line, &results);
                    self.record(from, count, row);
                }
                // A tally may list results that cannot come up, as long as they did not.
                _ if count == 0 => {}
                Value::Word | Value::Blank if is_total => self.left_out.add_row(row),
                Value::Missing if is_complete || is_last_word => self.left_out.add_row(row),
                Value::Blank | Value::Missing => {
                    self.faults.add(Fault::NoResult, row.line, &row.shown())
                }
                _ => {
                    let result = match results.len() {
                        1 => self.result(cell, row.line, &results),
                        _ => self.sum_of_faces(row, &results),
                    };
                    highest = highest.max(result.map(|result| (result, row.line)));
                    self.record(result.unwrap_or_default(), count, row);
                }
            }
        }
        if let (Some(from), Some((result, line))) = (self.open_ended, highest)
            && result >= from
        {
            self.faults.add(Fault::InOpenEnd { from }, line, &result.to_string());
        }
    }

    fn read_counts(&mut self, columns: &[usize]) {
        let mut results = self.dice.results.iter();
        for row in self.table.body.rows() {
            for &column in columns.iter().filter(|&&it| row.cell(it).value != Value::Blank) {
                let count = self.count(row.cell(column), row, column);
                match results.next() {
                    Some(&result) => self.record(result, count, row),
                    None => self.faults.add(Fault::NoResult, row.line, &row.shown()),
                }
            }
        }
    }

    fn record(&mut self, result: i64, count: i128, row: Row) {
        if count + i128::from(self.tally.trials()) > Trials::MAX.get().into() {
            self.faults.add(Fault::TooManyRolls, row.line, &row.shown());
        } else {
            self.tally.record(result, count as u64);
        }
    }

    /// A tally's row of totals must agree with its counts. Other summaries are left out.
    fn check_summaries(&mut self, reading: &Reading) {
        let table = self.table;
        let counts = if let Reading::Tally { counts, .. } = reading { &counts[..] } else { &[] };
        let is_complete = table.rows >= self.dice.results.len();
        let pips: i128 = self.tally.iter().map(|(sum, n)| i128::from(sum) * i128::from(n)).sum();
        for row in table.summaries.rows() {
            let name = row.label();
            // An unknown label may be a result that was mistyped.
            let is_unknown = !hint::is_summary(name) && !hint::is_min_or_max(name);
            let must_agree =
                hint::is_total(name) || is_unknown && (name.is_empty() || !is_complete);
            let mut is_confirmed = false;
            for (column, cell) in row.cells().enumerate().filter(|(it, _)| counts.contains(it)) {
                let Some(stated) = cell.number().map(i128::from) else { continue };
                let sum = table.columns[column].sum;
                is_confirmed |= stated == sum;
                // Beside the grand total there may be subtotals, or the total of all the pips.
                if must_agree && ![sum, pips].contains(&stated) && !table.has_total_of(column) {
                    if is_unknown && !name.is_empty() {
                        self.faults.add(Fault::NotAWholeNumber, row.line, name);
                    } else {
                        let line = table.line_of(row, column);
                        self.faults.add(Fault::NotTheTotal { sum }, line, &row.shown());
                    }
                }
            }
            if !is_confirmed {
                self.left_out.add_row(row);
            }
        }
    }

    fn check_total(&mut self, row: Row, total: Option<usize>, sum: i128) {
        let Some(column) = total else { return };
        let cell = row.cell(column);
        if !cell.is_empty() && cell.number().map(i128::from) != Some(sum) {
            let fault = Fault::NotTheSum { place: self.table.describe(&[column]), sum };
            self.faults.add(fault, self.table.line_of(row, column), cell.text);
        }
    }

    /// The count in a cell. Only a blank is 0 without saying so, or a dash that a total confirms.
    fn count(&mut self, cell: Cell, row: Row, column: usize) -> i128 {
        // In `12.000` the point may mark thousands, unless the result is written in that way too.
        let is_ambiguous = cell.text.strip_suffix(".000").is_some_and(|digits| {
            digits.len() <= 3 && digits != "0" && !row.cell(0).text.ends_with(".000")
        });
        let fault = match cell.value {
            Value::Blank => return 0,
            Value::Missing if self.table.has_total_of(column) => return 0,
            Value::Whole(_) if is_ambiguous => Fault::AmbiguousCount,
            Value::Whole(count @ 0..) => return count.into(),
            _ => Fault::NotACount,
        };
        self.faults.add(fault, self.table.line_of(row, column), cell.text);
        0
    }

    fn result(&mut self, cell: Cell, line: u32, columns: &[usize]) -> Option<i64> {
        let number = self.whole_number(cell, line)?;
        self.possible(number, line, columns)
    }

    fn whole_number(&mut self, cell: Cell, line: u32) -> Option<i64> {
        let is_open_ended = matches!(cell.value, Value::AtLeast(_));
        let number = self.dice.number_in(cell).filter(|_| !is_open_ended);
        if number.is_none() {
            self.faults.add(Fault::NotAWholeNumber, line, cell.text);
        }
        number
    }

    /// The result, if the dice can roll it.
    fn possible(&mut self, result: i64, line: u32, columns: &[usize]) -> Option<i64> {
        let can_roll = self.dice.can_roll(result);
        if !can_roll {
            let explain = || faults::impossible_result(result, self.table, self.dice, columns);
            self.faults.add_impossible(line, result, explain);
        }
        can_roll.then_some(result)
    }

    /// Dice of different sizes may stand in any order.
    fn smallest_first(&self, columns: &[usize]) -> Vec<usize> {
        let mut columns = columns.to_vec();
        columns.sort_by_key(|&column| self.table.columns[column].high);
        columns
    }

    fn sum_of_faces(&mut self, row: Row, columns: &[usize]) -> Option<i64> {
        let mut sum = 0;
        for (&column, &sides) in columns.iter().zip(&self.dice.sides) {
            let cell = row.cell(column);
            if cell.is_empty() {
                self.faults.add(Fault::MissingDie, row.line, &row.shown());
                return None;
            }
            let face = self.whole_number(cell, row.line)?;
            if !(1..=sides).contains(&face) {
                let explain = || faults::impossible_face(face, sides, self.table, columns);
                self.faults.add_impossible(row.line, face, explain);
                return None;
            }
            sum += face;
        }
        Some(sum)
    }
}
