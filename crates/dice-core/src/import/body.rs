//! Builds the table of a sheet: each row is data, a summary of the data, or left out.

use super::cell::{Cell, has_digit};
use super::column::Column;
use super::dice::Dice;
use super::header;
use super::hint::{self, Hint};
use super::options::Layout;
use super::role::classified;
use super::rows::{MAX_FOOTER, RowPattern};
use super::sheet::{Row, Sheet};
use super::table::Table;

/// Finds the table in a sheet. Its rows are picked or grouped by the columns named in `labels`.
pub(super) fn find_table(sheet: &Sheet, dice: &Dice, labels: &[&str]) -> Table {
    let left_out = sheet.comments.clone();
    let mut table = Table { left_out, is_free_text: sheet.is_free_text, ..Table::default() };
    if sheet.pair_headings.is_empty() {
        sort_rows(&mut table, sheet, dice);
    } else {
        sheet.rows().for_each(|row| table.add_row(row, dice));
        table.layout = Some(Layout::Tally);
        table.set_headings(1, sheet.pair_headings.iter().map(String::as_str).collect());
    }
    for name in labels {
        if let Some(index) = table.find_column(name) {
            table.columns[index].is_label = true;
        }
    }
    classified(table, dice)
}

/// Puts each row of the sheet in its place in the table.
fn sort_rows(table: &mut Table, sheet: &Sheet, dice: &Dice) {
    let pattern = RowPattern::of(sheet, dice);
    let (header, first_line) = header::find(sheet, &pattern, dice);
    let last_data_line = pattern.last_data_line(sheet);
    let is_header = |row: Row| header.is_some_and(|header| header.has_same_cells(row));

    let mut is_under_label = false;
    let mut is_past_table = false;
    for row in sheet.rows() {
        let is_at_end = row.line >= last_data_line;
        // "Average" on one line makes the number on the next a statistic.
        let is_figure = std::mem::take(&mut is_under_label) && is_at_end;
        let is_below_header = header.is_some_and(|header| row.line > header.line);
        if row.line < first_line && is_below_header && pattern.may_hide_rolls(row) {
            leave_out_remark(table, &pattern, row);
        } else if row.line < first_line || is_past_table {
            if !is_header(row) && row.texts().any(has_digit) {
                row.add_to(&mut table.left_out);
            }
            if is_past_table {
                table.tally_below.push(row);
            }
        } else if is_header(row) && !row.label().is_empty() {
            // A long table may repeat its header.
        } else if pattern.is_remark(row) {
            is_under_label = row.texts().count() == 1 && pattern.is_summary(row, true);
            // A tally under a log only repeats the log.
            let is_under_log = table.rows >= 3 && !header.is_some_and(heads_tally);
            let rows_below = last_data_line.saturating_sub(row.line) as usize;
            let has_tally_length = rows_below <= dice.results.len() + MAX_FOOTER;
            is_past_table = is_under_log && heads_tally(row) && has_tally_length;
            leave_out_remark(table, &pattern, row);
        } else if table.rows > 0
            && (is_figure
                || pattern.is_summary(row, is_at_end)
                || row.line > last_data_line && is_true_extreme(table, row)
                || is_at_end && is_unlabelled_summary(table, row, dice))
        {
            table.summaries.push(row);
        } else if pattern.is_sentence(row) && (row.cell(0).is_word() || is_at_end) {
            leave_out_remark(table, &pattern, row);
        } else {
            table.add_row(row, dice);
        }
    }

    if let Some(header) = header {
        let headings = aligned_headings(table, header);
        // Between spaces, only headings of one word each line up with their columns.
        if !sheet.is_free_text || headings.len() == table.columns.len() {
            table.set_headings(header.line, headings);
        } else if header.texts().any(has_digit) {
            header.add_to(&mut table.left_out);
        }
    }
}

fn leave_out_remark(table: &mut Table, pattern: &RowPattern, row: Row) {
    row.add_to(&mut table.left_out);
    if pattern.may_hide_rolls(row) {
        table.doubtful_remarks.push(row);
    }
}

fn heads_tally(row: Row) -> bool {
    let is_one_word = |cell: &Cell| cell.is_word() && !cell.text.contains(' ');
    row.cells().skip(1).filter(is_one_word).any(|cell| Hint::of(cell.text) == Hint::Counts)
}

/// R's `write.table` and a printed data frame have no heading over their row numbers.
fn aligned_headings<'a>(table: &Table, header: Row<'a>) -> Vec<&'a str> {
    let mut headings = Vec::from_iter(header.texts());
    let lacks_one = headings.len() + 1 == table.columns.len() && table.columns[0].counts_up();
    let is_data = |column: &Column| column.numbers == table.rows && !column.counts_up();
    let are_single_words = !headings.iter().any(|it| it.contains(' '));
    let heads_row_numbers = Hint::of(headings[0]) == Hint::Labels;
    if lacks_one
        && table.columns.last().is_some_and(is_data)
        && are_single_words
        && !heads_row_numbers
    {
        headings.insert(0, "");
    }
    headings
}

/// "Max" and "Min" are also people, so their numbers must check out.
fn is_true_extreme(table: &Table, row: Row) -> bool {
    let is_extreme = |(cell, column): (Cell, &Column)| {
        cell.number().is_none_or(|number| number == column.low || number == column.high)
    };
    hint::is_min_or_max(row.label()) && row.cells().zip(&table.columns).all(is_extreme)
}

/// Whether a last row sums up the others, whatever its label.
fn is_unlabelled_summary(table: &Table, row: Row, dice: &Dice) -> bool {
    let mut are_no_rolls = true;
    let mut are_sums = row.cells().any(Cell::is_whole) && table.rows >= 3;
    for (cell, column) in row.cells().zip(&table.columns) {
        if let Some(number) = dice.number_in(cell) {
            are_no_rolls &= !dice.can_roll(number) && !dice.has_face(number);
            are_sums &= column.sum == number.into();
        }
    }
    // The other rows start with a row number or a sorted result, which this one lacks.
    let first = &table.columns[0];
    let are_numbered =
        first.mostly_rises() && first.numbers == table.rows && table.columns.len() > 1;
    let lacks_number = row.cell(0).is_word() || row.cell(0).is_empty() && are_no_rolls;
    are_sums && are_no_rolls || are_numbered && lacks_number
}
