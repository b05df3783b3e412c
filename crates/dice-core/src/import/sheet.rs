//! Splits text into rows of cells, whatever separates them, and removes the comments.

use std::collections::VecDeque;

use super::cell::{Cell, OR_MORE, Value, has_digit, unwrapped};
use super::lines::Lines;
use super::pieces::Pieces;

/// The ASCII unit and record separators, which no text that we accept contains.
const CELL_END: char = '\u{1f}';
const ROW_END: char = '\u{1e}';
/// No spreadsheet is wider. A longer row is a list, and is stored as one row for each cell.
pub(super) const MAX_COLUMNS: usize = 16_384;

/// Rows of cells. They are kept as one string, with a line for each line of the file, so that a
/// sheet takes no more memory than its file.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    text: String,
    lines_ended: u32,
    /// Whether spaces separate the cells, so that a sentence falls into several.
    pub is_free_text: bool,
    /// The comments that have a number in them.
    pub comments: Lines,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    pub line: u32,
    text: &'a str,
}

impl<'a> Row<'a> {
    pub(crate) fn texts(self) -> impl Iterator<Item = &'a str> + Clone {
        Pieces::new(self.text, [CELL_END; 2]).map(|(text, _end)| text)
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell<'a>> + Clone {
        self.texts().map(Cell::new)
    }

    pub(crate) fn cell(self, column: usize) -> Cell<'a> {
        Cell::new(self.texts().nth(column).unwrap_or(""))
    }

    pub(crate) fn has_whole(self) -> bool {
        self.cells().any(Cell::is_whole)
    }

    /// The word that the row starts with, or "" if it starts with a number.
    pub(crate) fn label(self) -> &'a str {
        let first = self.texts().find(|text| !text.is_empty()).map(Cell::new);
        first.filter(|cell| cell.is_word()).map_or("", |cell| cell.text)
    }

    /// The row as a message shows it.
    pub(crate) fn shown(self) -> String {
        Vec::from_iter(self.texts().filter(|text| !text.is_empty()).take(20)).join(" ")
    }
}

impl Sheet {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        if text.starts_with("PK\u{3}\u{4}") || text.chars().take(4).any(|c| c == '\u{11}') {
            return Err("it is a workbook; save the sheet as CSV, and give that file".into());
        }
        let is_binary = text.bytes().any(|byte| matches!(byte, 0 | 0x1e | 0x1f));
        if is_binary || text.starts_with("%PDF") || text.starts_with("{\\rtf") {
            return Err("it is not plain text; save the rolls as CSV, and give that file".into());
        }
        let (text, comments) = without_comments(text);
        let delimited = match find_delimiter(&text) {
            Some(delimiter) => Self::parse_csv(&text, delimiter)?,
            None => None,
        };
        Ok(Self { comments, ..delimited.unwrap_or_else(|| Self::parse_free_text(&text)) })
    }

    /// The rows that hold anything.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        let mut next_line = 1;
        Pieces::new(&self.text, ['\n', ROW_END]).filter_map(move |(text, end)| {
            let line = next_line;
            next_line += u32::from(end == Some(b'\n'));
            let text = without_empty_cells(text);
            (!text.is_empty()).then_some(Row { line, text })
        })
    }

    /// The last `count` rows, or all if there are fewer.
    pub(crate) fn last_rows(&self, count: usize) -> Vec<Row<'_>> {
        let mut last = VecDeque::new();
        for row in self.rows() {
            last.push_back(row);
            if last.len() > count {
                last.pop_front();
            }
        }
        last.into()
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(Row) -> bool) {
        let mut kept = Self::default();
        self.rows().filter(|&row| keep(row)).for_each(|row| kept.push(row));
        self.text = kept.text;
    }

    /// Adds a row, which must not be from an earlier line than the last one.
    pub(crate) fn push(&mut self, row: Row) {
        self.start_row(row.line);
        self.text.push_str(row.text);
    }

    pub(crate) fn push_cells(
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

    /// Gives `None` if spaces separate numbers too, as in `1 2 3, 4 5 6`. Under a header, a single
    /// such cell is a typing error instead.
    fn parse_csv(text: &str, delimiter: u8) -> Result<Option<Self>, String> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let mut reader = builder.from_reader(text.as_bytes());
        let mut record = csv::StringRecord::new();
        let mut sheet = Self::default();
        let has_quotes = text.contains('"');
        let mut has_header = false;
        let mut rows_with_lists = 0;
        while reader.read_record(&mut record).map_err(|error| error.to_string())? {
            let line = reader.position().line() as u32 - 1;
            let all = record.as_slice();
            if all.contains(char::is_alphabetic) {
                has_header |= record.len() > 1;
            } else if !has_quotes && record.iter().any(is_list) {
                rows_with_lists += 1;
                if !has_header || rows_with_lists > 1 {
                    return Ok(None);
                }
            }
            let is_last = reader.position().byte() as usize == text.len();
            if let Some(lines_taken) = unclosed_quote(all, delimiter, is_last) {
                let line = line + 1 - lines_taken;
                return Err(format!("line {line} opens a quote that it does not close"));
            }
            let cells = record.iter().map(unwrapped);
            if all.contains('\n') || delimiter == b';' && all.contains(",000") {
                // Between semicolons a comma may be a decimal point, so `1,000` is as unclear as
                // `1.000`.
                let mark = if delimiter == b';' { ".000" } else { ",000" };
                let tidy = |cell: &str| cell.replace('\n', " ").replace(",000", mark);
                sheet.push_cells(line, cells.map(tidy));
            } else {
                sheet.push_cells(line, cells);
            }
        }
        Ok(Some(sheet))
    }

    fn parse_free_text(text: &str) -> Self {
        let mut sheet = Self { is_free_text: true, ..Self::default() };
        for (line, number) in text.lines().zip(1..) {
            let has_number = || tokens(line).any(|token| token.starts_with(char::is_numeric));
            if line.contains(char::is_alphabetic) && line.len() < 16 * MAX_COLUMNS && has_number() {
                sheet.push_cells(number, join_names(line));
            } else {
                sheet.push_cells(number, tokens(line));
            }
        }
        sheet
    }
}

/// A row without the empty cells at its end.
fn without_empty_cells(row: &str) -> &str {
    let last_filled = row.bytes().rposition(|byte| byte != CELL_END as u8);
    &row[..last_filled.map_or(0, |index| index + 1)]
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let parts = line.split([' ', '\t', ',', ';', '|', '，', '\u{a0}']).map(unwrapped);
    parts.filter(|part| !matches!(*part, "" | ":" | "->"))
}

/// The tokens of a line, where `Ann Lee`, `Roll 12:` and `7 or more` are each one cell.
fn join_names(line: &str) -> Vec<String> {
    let line = OR_MORE.iter().fold(line.to_owned(), |line, words| line.replace(words, "+"));
    let mut cells: Vec<String> = Vec::new();
    for token in tokens(&line) {
        let continues = token.starts_with(char::is_alphabetic) || token.ends_with(':');
        match cells.last_mut() {
            Some(name) if continues && Cell::new(name).is_word() && !name.ends_with(':') => {
                name.extend([" ", token]);
            }
            _ => cells.push(token.into()),
        }
    }
    cells
}

/// Whether a field holds several whole numbers, and not one with spaces between its thousands.
fn is_list(field: &str) -> bool {
    field.parse::<i64>().is_err()
        && tokens(field).nth(1).is_some()
        && tokens(field).all(|token| token.parse::<i64>().is_ok())
        && matches!(Cell::new(unwrapped(field)).value, Value::Word | Value::Typo)
}

/// How many lines a record takes, if a quote that was left open has pulled rows of data into it.
fn unclosed_quote(record: &str, delimiter: u8, is_last: bool) -> Option<u32> {
    let (_, below) = record.split_once('\n')?;
    let is_data = |line: &&str| line.contains(char::from(delimiter)) && has_digit(line);
    let runs_to_end = is_last && has_digit(below) && below.ends_with('\n');
    (runs_to_end || below.lines().filter(is_data).count() > 1)
        .then(|| record.lines().count() as u32)
}

/// Empties the comments but keeps their lines, and lists those that have a number.
fn without_comments(text: &str) -> (String, Lines) {
    let mut kept = String::with_capacity(text.len() + 1);
    let mut comments = Lines::default();
    let has_comments = text.contains('#');
    for (line, number) in text.lines().zip(1..) {
        let parts = if has_comments { split_comment(line) } else { None };
        let (data, comment) = parts.unwrap_or((line, ""));
        if has_digit(comment) {
            comments.add(number, || format!("#{comment}"));
        }
        kept.push_str(data);
        kept.push('\n');
    }
    (kept, comments)
}

fn split_comment(line: &str) -> Option<(&str, &str)> {
    let (before, after) = line.split_once('#')?;
    // `#N/A` and `#REF!` are a spreadsheet's errors.
    let is_error = after.starts_with("N/A") || after.contains('!') && !after.contains(' ');
    // In a row of cells, `#`, `# of rolls` and `#1 Fans` are names.
    let is_name = after.split_once([',', ';', '\t']).is_some_and(|(name, _)| {
        let is_ranked = name.split_once(' ').is_some_and(|(rank, _)| rank.parse::<u32>().is_ok());
        unwrapped(name).is_empty() || name.starts_with(" of ") || is_ranked
    });
    if is_error || is_name {
        return None;
    } else if unwrapped(before).is_empty() {
        return Some(("", after));
    }
    let follows_number = before.ends_with(' ') && before.trim_end().ends_with(char::is_numeric);
    let stands_apart = after.starts_with(' ') || !before.contains(char::is_alphabetic);
    (follows_number && stands_apart && !before.contains('"')).then_some((before, after))
}

/// The character that separates cells in at least half of the lines with numbers.
fn find_delimiter(text: &str) -> Option<u8> {
    let lines: Vec<&str> = text.lines().filter(|line| has_digit(line)).take(1000).collect();
    // The CSV reader would need several times the memory of so long a line, which is a list.
    if lines.iter().any(|line| line.len() > 16 * MAX_COLUMNS) {
        return None;
    }
    let separates = |line: &str, mark: u8| {
        let mut unquoted = line.trim_end_matches([' ', '\t']).split('"').step_by(2);
        unquoted.any(|part| part.contains(char::from(mark)))
    };
    let lines_with = |mark| lines.iter().filter(|line| separates(line, mark)).count();
    let is_in_header = |mark| text.lines().next().is_some_and(|first| separates(first, mark));
    // Commas come last, since they also stand in names and decimals.
    let mut marks = vec![b'\t', b';', b'|', b','];
    if lines.iter().any(|line| line.contains("|||")) && !is_in_header(b'|') {
        marks.retain(|&mark| mark != b'|'); // These bars are tally marks.
    }
    let usual = marks.iter().find(|&&mark| 2 * lines_with(mark) >= lines.len().max(1));
    // Under a header, one long column may leave most rows with a single cell.
    usual
        .or_else(|| marks.iter().find(|&&mark| is_in_header(mark) && lines_with(mark) > 1))
        .copied()
}
