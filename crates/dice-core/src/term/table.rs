//! Tables that fit any window.

use std::iter;

use super::{Page, Text};
use crate::text::printable;

/// The spaces between columns.
const GAP: usize = 2;

/// A table whose first column names its rows. [`Page::table`] draws it.
///
/// In a narrow window it is split into sections, one under another, which each repeat the first
/// column.
///
/// ```
/// use dice_core::term::Table;
///
/// let mut table = Table::new(["sum", "ways"]);
/// table.row([7, 6]);
/// assert_eq!(table.width(), "sum  ways".len());
/// ```
#[derive(Debug)]
pub struct Table {
    /// The header, then the other rows.
    rows: Vec<Vec<Text>>,
}

impl Table {
    /// A table with these column headings.
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut table = Self { rows: Vec::new() };
        table.row(header);
        table
    }

    /// Adds a row. Missing cells are left blank, and extra ones get a blank heading.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        self.styled_row(cells.into_iter().map(|cell| cell.to_string().into()));
    }

    /// Adds a row whose cells may have styles.
    pub fn styled_row(&mut self, cells: impl IntoIterator<Item = Text>) {
        // Control characters are escaped now, since that changes a cell's width.
        self.rows.push(cells.into_iter().map(|cell| cell.map_words(&printable)).collect());
    }

    /// The columns of text that the table takes when it is drawn in one piece.
    pub fn width(&self) -> usize {
        let widths = column_widths(&self.rows);
        widths.iter().sum::<usize>() + GAP * widths.len().saturating_sub(1)
    }
}

impl Page {
    /// Adds a table. Numbers are aligned to the right, and a first column of words to the left.
    pub fn table(&mut self, table: &Table) {
        let mut rows: Vec<Vec<Text>> = Vec::new();
        for row in &table.rows {
            rows.push(row.iter().map(|cell| self.filtered(cell)).collect());
        }
        let widths = column_widths(&rows);
        if widths.is_empty() {
            return;
        }
        let mut row_names = rows.iter().skip(1).filter_map(|row| row.first());
        let names_are_words = row_names.any(|name| name.words().contains(char::is_alphabetic));

        for (section_index, section) in sections(&widths, self.width()).iter().enumerate() {
            if section_index > 0 {
                self.gap();
            }
            for (row_index, row) in rows.iter().enumerate() {
                let mut line = Text::default();
                for &column in iter::once(&0).chain(section) {
                    let cell = row.get(column).cloned().unwrap_or_default();
                    let padding = " ".repeat(widths[column] - cell.columns());
                    line = match column {
                        0 if names_are_words => cell + padding,
                        0 => line + padding + cell,
                        _ => line + " ".repeat(GAP) + padding + cell,
                    };
                }
                let line_width = line.columns().min(self.width());
                self.write(line);
                if row_index == 0 {
                    self.say("─".repeat(line_width));
                }
            }
        }
    }
}

/// The width of each column's widest cell.
fn column_widths(rows: &[Vec<Text>]) -> Vec<usize> {
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut widths = vec![0; column_count];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.columns().max(*width);
        }
    }
    widths
}

/// Divides the columns after the first into sections that fit beside it. Each gets at least one.
fn sections(widths: &[usize], page_width: usize) -> Vec<Vec<usize>> {
    let mut sections = Vec::new();
    let mut section = Vec::new();
    let mut used = widths[0];
    for (column, width) in widths.iter().enumerate().skip(1) {
        if used + GAP + width > page_width && !section.is_empty() {
            sections.push(std::mem::take(&mut section));
            used = widths[0];
        }
        section.push(column);
        used += GAP + width;
    }
    sections.push(section);
    sections
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::page::Charset;

    fn drawn(header: &[&str], rows: &[&[&str]], width: usize) -> String {
        let mut table = Table::new(header);
        for row in rows {
            table.row(*row);
        }
        let mut page = Page::new(width, Charset::Ascii);
        page.table(&table);
        page.text().into()
    }

    #[test]
    fn a_narrow_table_repeats_its_first_column() {
        let table = |width| drawn(&["n", "aa", "bb"], &[&["10", "1", "2"]], width);
        assert_eq!(table(10), " n  aa  bb\n----------\n10   1   2\n");
        assert_eq!(table(9), " n  aa\n------\n10   1\n\n n  bb\n------\n10   2\n");
    }

    #[test]
    fn no_cell_is_lost_and_an_empty_table_draws_nothing() {
        assert_eq!(drawn(&["a"], &[&["x", "1"], &[]], 40), "a\n----\nx  1\n\n");
        assert_eq!(drawn(&[], &[&[]], 40), "");
    }

    #[test]
    fn cells_stay_aligned_when_their_characters_are_replaced() {
        let table = drawn(&["who", "n"], &[&["a\nb", "1"], &["名", "2"]], 40);
        assert_eq!(table, "who   n\n-------\na\\nb  1\n?     2\n");
    }
}
