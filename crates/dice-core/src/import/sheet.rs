//! Rows of cells, stored in no more memory than their file takes.

use std::collections::VecDeque;

use super::cell::{Cell, has_digit};
use super::pieces::Pieces;
use super::place::Lines;

/// The ASCII unit and record separators, which no text that we accept contains.
const CELL_END: char = '\u{1f}';
const ROW_END: char = '\u{1e}';
/// No spreadsheet is wider. A longer row is a list, and is stored as one row for each cell.
pub(super) const MAX_COLUMNS: usize = 16_384;

/// Rows of cells. They are kept as one string, with a line for each line of the file, so that a
/// sheet takes no more memory than its file.
#[derive(Debug, Default)]
pub(super) struct Sheet {
    text: String,
    lines_ended: u32,
    /// Whether spaces separate the cells, so that a sentence falls into several.
    pub is_free_text: bool,
    /// The comments that have a number in them.
    pub comments: Lines,
    /// The headings, if the sheet was made from pairs such as `1: 9`. Every row is then data.
    pub pair_headings: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    pub line: u32,
    text: &'a str,
}

impl<'a> Row<'a> {
    pub(super) fn texts(self) -> impl Iterator<Item = &'a str> + Clone {
        Pieces::new(self.text, [CELL_END; 2]).map(|(text, _end)| text)
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell<'a>> + Clone {
        self.texts().map(Cell::new)
    }

    pub(super) fn text(self, column: usize) -> &'a str {
        self.texts().nth(column).unwrap_or("")
    }

    pub(super) fn cell(self, column: usize) -> Cell<'a> {
        Cell::new(self.text(column))
    }

    pub(super) fn cells_in(self, columns: &[usize]) -> Vec<Cell<'a>> {
        let texts = Vec::from_iter(self.texts());
        columns.iter().map(|&column| Cell::new(texts.get(column).unwrap_or(&""))).collect()
    }

    pub(super) fn has_same_cells(self, other: Self) -> bool {
        self.text == other.text
    }

    pub(super) fn has_numbers(self) -> bool {
        self.cells().any(Cell::holds_numbers)
    }

    pub(super) fn add_to(self, lines: &mut Lines) {
        lines.add(self.line, || self.shown());
    }

    /// The word that the row starts with, or "" if it starts with a number.
    pub(super) fn label(self) -> &'a str {
        let first = self.texts().find(|text| !text.is_empty()).map(Cell::new);
        first.filter(|cell| cell.is_word()).map_or("", |cell| cell.text)
    }

    /// The row as a message shows it.
    pub(super) fn shown(self) -> String {
        Vec::from_iter(self.texts().filter(|text| !text.is_empty()).take(20)).join(" ")
    }
}

impl Sheet {
    pub(super) fn for_pairs(pair_headings: Vec<String>) -> Self {
        Self { pair_headings, ..Self::default() }
    }

    pub(super) fn add_comment(&mut self, line: u32, comment: &str) {
        if has_digit(comment) {
            self.comments.add(line, || comment.into());
        }
    }

    /// The rows that hold anything.
    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        let mut next_line = 1;
        Pieces::new(&self.text, ['\n', ROW_END]).filter_map(move |(text, end)| {
            let line = next_line;
            next_line += u32::from(end == Some(b'\n'));
            let text = without_empty_cells(text);
            (!text.is_empty()).then_some(Row { line, text })
        })
    }

    /// The last `count` rows, or all if there are fewer.
    pub(super) fn last_rows(&self, count: usize) -> Vec<Row<'_>> {
        let mut last = VecDeque::new();
        for row in self.rows() {
            last.push_back(row);
            if last.len() > count {
                last.pop_front();
            }
        }
        last.into()
    }

    pub(super) fn retain(&mut self, keep: impl Fn(Row) -> bool) {
        let mut kept = Self::default();
        self.rows().filter(|&row| keep(row)).for_each(|row| kept.push(row));
        self.text = kept.text;
    }

    /// Adds a row, which must not be from an earlier line than the last one.
    pub(super) fn push(&mut self, row: Row) {
        self.start_row(row.line);
        self.text.push_str(row.text);
    }

    pub(super) fn push_cells(
        &mut self,
        line: u32,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
    ) {
        self.start_row(line);
        let start = self.text.len();
        for (column, cell) in cells.into_iter().enumerate() {
            if column == MAX_COLUMNS {
                let row = self.text.split_off(start);
                self.text.push_str(&row.replace(CELL_END, &ROW_END.to_string()));
            }
            self.text.push_str(cell.as_ref());
            self.text.push(if column < MAX_COLUMNS { CELL_END } else { ROW_END });
        }
    }

    fn start_row(&mut self, line: u32) {
        if self.lines_ended + 1 >= line {
            self.text.push(ROW_END);
        }
        while self.lines_ended + 1 < line {
            // The line end takes the place of the last cell's end, to save a byte in each row.
            self.text.truncate(without_empty_cells(&self.text).len());
            self.text.push('\n');
            self.lines_ended += 1;
        }
    }
}

/// A row without the empty cells at its end.
fn without_empty_cells(row: &str) -> &str {
    let last_filled = row.bytes().rposition(|byte| byte != CELL_END as u8);
    &row[..last_filled.map_or(0, |index| index + 1)]
}
