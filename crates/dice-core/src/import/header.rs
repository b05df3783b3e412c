//! Finds the header of a table, below any titles.

use super::cell::{Cell, Value, has_digit};
use super::dice::Dice;
use super::hint::Hint;
use super::rows::RowPattern;
use super::sheet::{Row, Sheet};

/// At most this many rows like `Period,3` may stand above a header, although they look like data.
const MAX_TITLES_WITH_NUMBERS: usize = 5;

/// The header, if there is one, and the line where the data starts.
pub(super) fn find<'a>(
    sheet: &'a Sheet,
    pattern: &RowPattern,
    dice: &Dice,
) -> (Option<Row<'a>>, u32) {
    let is_title = |row: &Row| pattern.is_text(*row) || pattern.names_columns(*row);
    let Some(first) = sheet.rows().find(|row| !is_title(row)) else { return (None, u32::MAX) };
    let hints = |row: Row| row.texts().filter(|text| Hint::of(text) != Hint::None).count();

    let mut headers = Vec::from_iter(sheet.rows().take_while(is_title).take(1000));
    headers.retain(|&row| pattern.names_columns(row));
    headers.extend(has_numbers_as_headings(sheet, first, dice).then_some(first));
    let below = sheet.rows().skip_while(is_title).take(MAX_TITLES_WITH_NUMBERS + 2);
    let below = Vec::from_iter(below);
    for rows in below.windows(3).take_while(|rows| !rows[0].label().is_empty()) {
        let is_after_gap = rows[1].line > rows[0].line + 1;
        let stands_out = is_after_gap || hints(rows[1]) > 1 || rows[2].label().is_empty();
        if stands_out && pattern.names_columns(rows[1])
            || is_after_gap && has_numbers_as_headings(sheet, rows[1], dice)
        {
            headers.push(rows[1]);
        }
    }

    let merit = |&row: &Row| {
        let is_wide = row.texts().count() > 1;
        let is_above_data = row.line <= first.line;
        let is_words = !row.has_numbers() && !pattern.has_rolls_with_note(row);
        (pattern.columns_filled(row), is_wide, is_words, hints(row), is_above_data)
    };
    let header = headers.into_iter().max_by_key(merit);
    (header, header.map_or(first.line, |header| first.line.max(header.line + 1)))
}

/// Whether a row is a header like `Group,1,2,3,4,5,6`, or like `,0,1` from pandas.
fn has_numbers_as_headings(sheet: &Sheet, row: Row, dice: &Dice) -> bool {
    let below = sheet.rows().filter(|below| below.line > row.line).take(10);
    let first_cells = Vec::from_iter(below.map(|below| below.cell(0)));
    let numbers = Vec::from_iter(row.cells().filter_map(Cell::number));
    if numbers.is_empty() || first_cells.is_empty() {
        return false;
    }
    let is_consecutive = numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let is_long = numbers.len() >= dice.results.len().clamp(3, 5);
    let numbers_below = first_cells.iter().filter(|cell| cell.is_whole()).count();
    let is_over_numbers = 2 * numbers_below >= first_cells.len();
    let corner = row.cell(0);
    match corner.value {
        Value::Word if is_over_numbers && Hint::of(corner.text) != Hint::None => true,
        _ if !is_consecutive => false,
        Value::Word if is_over_numbers => numbers.len() > 1,
        Value::Word => is_long && !has_digit(corner.text),
        Value::Blank => {
            !first_cells[0].is_empty() && (numbers[0] == 0 || is_over_numbers || is_long)
        }
        // Without its index, pandas writes `0` or `0,1`. On a d10 or a d%, 0 may be a roll.
        Value::Whole(0) if !dice.can_roll(0) && !matches!(dice.sides[..], [10 | 100]) => {
            let is_index = first_cells.iter().zip(1..4).all(|(cell, n)| cell.number() == Some(n));
            !is_index && first_cells.len() == 10 && row.cells().all(Cell::is_whole)
        }
        _ => false,
    }
}
