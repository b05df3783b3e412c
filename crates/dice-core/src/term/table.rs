//! Tables that fit any window.

use super::{Page, Text};

const GAP: usize = 2;

/// A table whose first column names its rows. In a narrow window the other columns are dealt out
/// over several panels, each of which repeats the first.
#[derive(Debug)]
pub struct Table {
    /// The header, then the rows.
    rows: Vec<Vec<Text>>,
}

impl Table {
    /// A table with these column headings.
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut table = Self { rows: Vec::new() };
        table.row(header);
        table
    }

    /// Adds a row. Missing cells are left blank.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        self.styled_row(cells.into_iter().map(|cell| cell.to_string().into()));
    }

    /// Adds a row whose cells may have styles.
    pub fn styled_row(&mut self, cells: impl IntoIterator<Item = Text>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// The columns of text that the table takes when it is drawn in one piece.
    pub fn width(&self) -> usize {
        let columns = self.rows[0].len();
        let cells: usize = (0..columns).map(|column| self.width_of(column)).sum();
        cells + GAP * columns.saturating_sub(1)
    }

    fn cell(&self, row: usize, column: usize) -> Text {
        self.rows[row].get(column).cloned().unwrap_or_default()
    }

    fn width_of(&self, column: usize) -> usize {
        self.rows.iter().filter_map(|row| row.get(column)).map(Text::columns).max().unwrap_or(0)
    }

    fn panels(&self, width: usize) -> Vec<Vec<usize>> {
        let mut panels = vec![Vec::new()];
        let mut used = self.width_of(0);
        for column in 1..self.rows[0].len() {
            let needed = GAP + self.width_of(column);
            if used + needed > width && column > 1 {
                panels.push(Vec::new());
                used = self.width_of(0);
            }
            used += needed;
            panels.last_mut().into_iter().for_each(|panel| panel.push(column));
        }
        panels
    }
}

impl Page {
    /// Adds a table. Numbers stand to the right; a first column of words stands to the left.
    pub fn table(&mut self, table: &Table) {
        let has_words = |row| table.cell(row, 0).words().contains(char::is_alphabetic);
        let names_are_words = (1..table.rows.len()).any(has_words);
        let widths: Vec<usize> =
            (0..table.rows[0].len()).map(|column| table.width_of(column)).collect();
        for (number, panel) in table.panels(self.width()).iter().enumerate() {
            if number > 0 {
                self.gap();
            }
            for row in 0..table.rows.len() {
                let padding =
                    |column: usize| " ".repeat(widths[column] - table.cell(row, column).columns());
                let mut line = if names_are_words {
                    table.cell(row, 0) + padding(0)
                } else {
                    Text::from(padding(0)) + table.cell(row, 0)
                };
                for &column in panel {
                    line = line + " ".repeat(GAP) + padding(column) + table.cell(row, column);
                }
                let rule = (row == 0).then(|| "─".repeat(line.columns().min(self.width())));
                self.write(line);
                rule.into_iter().for_each(|rule| self.say(rule));
            }
        }
    }
}
