//! Tallies that run across the page. Each is rearranged as a table that runs down it, so that the
//! same code reads both.

use super::cell::{Cell, has_digit};
use super::column::RARE;
use super::dice::Dice;
use super::header;
use super::hint::{self, Hint};
use super::role::classified;
use super::rows::RowPattern;
use super::sheet::{MAX_COLUMNS, Row, Sheet};
use super::table::Table;

/// The transposed table, if the first row of numbers could be the results of a tally.
pub(super) fn transposed(sheet: &Sheet, dice: &Dice) -> Option<Table> {
    let (header, first_line) = header::find(sheet, &RowPattern::of(sheet, dice), dice);
    let top = header.or_else(|| sheet.rows().find(|row| row.line >= first_line))?;
    let numbers = Vec::from_iter(top.cells().skip(1).filter_map(Cell::number));
    if numbers.is_empty()
        || !numbers.is_sorted_by(|a, b| a < b) && !numbers.is_sorted_by(|a, b| a > b)
    {
        return None;
    }
    let is_used = |row: &Row| row.line >= top.line && row.cells().any(|it| it.number().is_some());
    let rows = Vec::from_iter(sheet.rows().filter(is_used).take(MAX_COLUMNS));
    if !(2..MAX_COLUMNS).contains(&rows.len()) {
        return None;
    }
    let mut table = transpose(&rows, sheet.is_free_text, dice)?;
    for row in sheet.rows().filter(|row| !is_used(row) && row.texts().any(has_digit)) {
        row.add_to(&mut table.left_out);
    }
    table.left_out.extend(&sheet.comments);
    // The corner names the rows ("Group") as often as the results ("Face").
    if table.columns[0].hint != Hint::Results {
        table.columns[0].hint = Hint::None;
    }
    let results = &table.columns[0];
    let is_hinted = table.columns.iter().any(|column| column.hint != Hint::None);
    let is_orderly = results.chance_of_order(dice) < RARE || results.has_every_result(dice);
    let is_likely = rows.len() == 2 || header.is_some() || is_hinted || is_orderly;
    (results.is_sorted() && is_likely).then(|| classified(table, dice))
}

/// Makes each row a column, with its label as the heading. The first row has the results.
fn transpose(rows: &[Row], is_free_text: bool, dice: &Dice) -> Option<Table> {
    let texts: Vec<Vec<&str>> = rows.iter().map(|row| row.texts().collect()).collect();
    let labels = label_columns(rows, dice)?;
    let results = texts[0].len() - labels;
    // In free text, only some of the rows may start with a label.
    let labels_in = |row: &[&str]| {
        let has_label = Cell::new(row[0]).is_word() || row.len() > results;
        if is_free_text && labels <= 1 { usize::from(has_label) } else { labels.min(row.len()) }
    };
    let split = Vec::from_iter(texts.iter().map(|row| row.split_at(labels_in(row))));
    let mut turned = Sheet::default();
    for position in 0..split.iter().map(|(_, cells)| cells.len()).max()? {
        turned
            .push_cells(rows[0].line, split.iter().map(|(_, it)| it.get(position).unwrap_or(&"")));
    }
    let mut table = Table::default();
    let mut results_to_come = rows[0].cells().skip(labels).filter_map(Cell::number).count();
    for row in turned.rows() {
        // After the results may come "Total" or "Mean". Among them, a word is more likely an error.
        let top = row.cell(0);
        results_to_come = results_to_come.saturating_sub(top.number().is_some().into());
        let may_be_summary = results_to_come == 0 || hint::is_summary(top.text);
        if table.rows > 0 && top.is_word() && may_be_summary {
            table.summaries.push(row);
        } else {
            table.add_row(row, dice);
        }
    }
    if split.iter().any(|(labels, _)| !labels.is_empty()) {
        table.set_headings(rows[0].line, split.iter().map(|(labels, _)| heading(labels)).collect());
    }
    if labels > 1 {
        table.left_out.add(rows[0].line, || texts[0][..labels].join(" "));
    }
    table.column_lines = Some(rows.iter().map(|row| row.line).collect());
    (table.rows > 1).then_some(table)
}

/// Of a row's labels, a name is a better heading than a number.
fn heading<'a>(labels: &[&'a str]) -> &'a str {
    let name = labels.iter().find(|text| Cell::new(text).is_word());
    name.or(labels.last()).copied().unwrap_or_default()
}

/// How many columns of labels stand before the results.
fn label_columns(rows: &[Row], dice: &Dice) -> Option<usize> {
    let corner = rows[0].cell(0);
    // A label may look like a number, as "Sixes" does.
    let is_corner_a_label =
        !corner.is_whole() && rows[0].cell(1).is_whole() && rows[1].cell(0).is_word();
    let first_result = rows[0].cells().position(|cell| !cell.is_empty() && !cell.is_word())?;
    // If a result is missing, a second label over numbers may be that result, mistyped.
    let results = rows[0].cells().filter_map(Cell::number).count();
    let may_be_mistyped = first_result > 1
        && results < dice.results.len()
        && rows[1].cell(first_result - 1).is_whole();
    Some(if may_be_mistyped {
        first_result - 1
    } else {
        first_result.max(is_corner_a_label.into())
    })
}

/// The counts of a grid with one die's faces along the top and the other's down the side, as a
/// table with a row for each pair of faces.
pub(super) fn grid_of_pairs(table: &Table, dice: &Dice) -> Option<Table> {
    let faces = 1..table.columns.len();
    let is_face =
        |face: usize| Cell::new(&table.columns[face].heading).number() == Some(face as i64);
    let mut shape = [table.rows as i64, faces.len() as i64];
    shape.sort_unstable();
    if dice.sides != shape || !table.columns[0].counts_up() || !faces.clone().all(is_face) {
        return None;
    }
    let mut pairs = Sheet::default();
    for row in table.body.rows() {
        for face in faces.clone() {
            pairs.push_cells(row.line, [row.cell(0).text, &face.to_string(), row.cell(face).text]);
        }
    }
    let mut grid = Table { left_out: table.left_out.clone(), ..Table::default() };
    pairs.rows().for_each(|row| grid.add_row(row, dice));
    table.summaries.rows().for_each(|row| row.add_to(&mut grid.left_out));
    grid.set_headings(table.header_line?, vec!["first die", "second die", "count"]);
    Some(classified(grid, dice))
}
