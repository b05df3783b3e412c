//! Text as rows of cells, whatever parts them.

use super::cell::{Cell, Packed, unwrapped};
use super::names;

/// The rows that hold anything, without comments.
#[derive(Debug, Default)]
pub struct Sheet {
    cells: Vec<Packed>,
    /// Where each row ends in `cells`, and its line in the file.
    rows: Vec<(u32, u32)>,
    /// The text of the cells that are no whole numbers, each ended by a NUL.
    texts: String,
    /// Whether spaces part the cells, so that a title falls into several.
    pub is_loose: bool,
}

impl Sheet {
    pub fn read(text: &str) -> Result<Self, String> {
        if text.starts_with("PK\u{3}\u{4}") || text.starts_with("ÐÏ\u{11}à") {
            return Err("it is a workbook; save the sheet as CSV, and give that file".into());
        } else if text.contains('\0') || text.starts_with("%PDF") || text.starts_with("{\\rtf") {
            return Err("it is not plain text; save the rolls as CSV, and give that file".into());
        }
        let text = without_comments(text);
        let delimited = delimiter(&text).map(|mark| Self::delimited(&text, mark)).transpose()?;
        let mut sheet = delimited.flatten().unwrap_or_else(|| Self::loose(&text));
        sheet.number_faces();
        Ok(sheet)
    }

    /// Turns `Ones`, `Twos`, `Threes` and so on into the results that they name, if they come in
    /// order. A tally names them all near its top.
    fn number_faces(&mut self) {
        let face = |(at, packed): (usize, &Packed)| match packed.cell() {
            Cell::Word(place) => Some((at, names::face(self.text_at(place))?)),
            _ => None,
        };
        let faces = Vec::from_iter(self.cells.iter().enumerate().take(10_000).filter_map(face));
        let first = faces.first().map_or(0, |&(_, face)| face);
        let is_in_order = || faces.iter().zip(first..).all(|(&(_, face), due)| face == due);
        if faces.len() >= 4 && (1..=3).contains(&first) && is_in_order() {
            faces.iter().for_each(|&(at, face)| self.cells[at] = Cell::Whole(face).packed());
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn line(&self, row: usize) -> u32 {
        self.rows[row].1
    }

    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.packed(row).iter().map(|packed| packed.cell())
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell {
        self.packed(row).get(column).map_or(Cell::Blank, |packed| packed.cell())
    }

    pub fn wholes(&self, row: usize) -> impl Iterator<Item = i64> + Clone {
        self.row(row).filter_map(Cell::whole)
    }

    pub fn text(&self, cell: Cell) -> String {
        match cell {
            Cell::Blank | Cell::Missing => String::new(),
            Cell::Whole(number) => number.to_string(),
            Cell::Padded(number) => format!("{number}.000"),
            Cell::Fraction(place) | Cell::Word(place) => self.text_at(place).into(),
        }
    }

    pub fn text_at(&self, place: i64) -> &str {
        self.texts[place as usize..].split('\0').next().unwrap_or_default()
    }

    /// These rows as columns, with their labels as a header. Each new row gives the first's line.
    pub fn transposed(&self, rows: &[usize]) -> Self {
        // A row with no label of its own starts one place later than those that have one.
        let labelled = rows.iter().any(|&row| self.cell(row, 0).is_word());
        let lag = |row| usize::from(labelled && self.cell(row, 0).whole().is_some());
        let mut sheet = Self { texts: self.texts.clone(), ..Self::default() };
        for column in 0..rows.iter().map(|&row| self.row(row).len() + lag(row)).max().unwrap_or(0) {
            for &row in rows {
                let place = column.checked_sub(lag(row));
                sheet.cells.push(place.map_or(Cell::Blank, |place| self.cell(row, place)).packed());
            }
            sheet.end_row(self.line(rows[0]));
        }
        sheet
    }

    fn packed(&self, row: usize) -> &[Packed] {
        let start = row.checked_sub(1).map_or(0, |above| self.rows[above].0);
        &self.cells[start as usize..self.rows[row].0 as usize]
    }

    /// `None` when other marks part numbers too, as in `1 2 3, 4 5 6`.
    fn delimited(text: &str, delimiter: u8) -> Result<Option<Self>, String> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let mut reader = builder.from_reader(text.as_bytes());
        let (mut sheet, mut record) = (Self::default(), csv::StringRecord::new());
        while reader.read_record(&mut record).map_err(|error| error.to_string())? {
            let (fields, mut start) = (record.as_slice(), 0);
            let line = reader.position().line() as u32 - 1;
            let (mut words, mut lists) = (0, 0);
            for end in (0..record.len()).filter_map(|field| record.range(field)).map(|at| at.end) {
                let field = &fields[std::mem::replace(&mut start, end)..end];
                if sheet.push(field, delimiter == b';').is_word() {
                    words += 1;
                    let is_list = tokens(field).all(|token| token.parse::<i64>().is_ok());
                    lists += usize::from(is_list && has_digit(field));
                }
            }
            // A quote left open takes in the lines below it, rolls and all.
            let is_row = |line: &str| line.contains(char::from(delimiter)) && has_digit(line);
            if let Some((_, below)) = fields.split_once('\n')
                && (below.lines().filter(|line| is_row(line)).count() > 1
                    || (has_digit(below)
                        && fields.ends_with('\n')
                        && reader.position().byte() as usize == text.len()))
            {
                let line =
                    line + u32::from(fields.ends_with('\n')) - fields.matches('\n').count() as u32;
                return Err(format!("line {line} opens a quote that it does not close"));
            } else if lists > 0 && lists == words && !text.contains('"') {
                return Ok(None);
            }
            sheet.end_row(line);
        }
        Ok(Some(sheet))
    }

    fn loose(text: &str) -> Self {
        let mut sheet = Self { is_loose: true, ..Self::default() };
        for (line, number) in text.lines().zip(1..) {
            // Beside numbers, a name of several words is one cell, and so is "Roll 12:".
            let (joins, mut in_name) = (has_digit(line), false);
            for token in tokens(line) {
                if in_name && (token.starts_with(char::is_alphabetic) || token.ends_with(':')) {
                    sheet.texts.pop();
                    sheet.texts.extend([" ", token, "\0"]);
                } else {
                    in_name = sheet.push(token, false).is_word() && joins;
                }
                in_name &= !token.ends_with(':');
            }
            sheet.end_row(number);
        }
        sheet
    }

    fn push(&mut self, text: &str, decimal_comma: bool) -> Cell {
        let text = unwrapped(text);
        let cell = Cell::of(text, self.texts.len() as i64, decimal_comma);
        if matches!(cell, Cell::Fraction(_) | Cell::Word(_)) {
            self.texts.extend([text, "\0"]);
        }
        self.cells.push(cell.packed());
        cell
    }

    fn end_row(&mut self, line: u32) {
        let start = self.rows.last().map_or(0, |row| row.0) as usize;
        while self.cells[start..].last().is_some_and(|last| last.cell() == Cell::Blank) {
            self.cells.pop();
        }
        // No spreadsheet has so many columns, so this is a list, and is cheaper to hold as one.
        let end = self.cells.len();
        let first_end = if end - start > 16_384 { start + 1 } else { end.max(start + 1) };
        self.rows.extend((first_end..=end).map(|end| (end as u32, line)));
    }
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let parts = line.split([' ', '\t', ',', ';', '|', '，', '\u{a0}']).map(unwrapped);
    parts.filter(|part| !matches!(*part, "" | ":" | "->"))
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Empties comments, and keeps their lines. `#,Roll`, `Die #1` and `#N/A` are none.
fn without_comments(text: &str) -> String {
    let mut kept = String::with_capacity(text.len() + 1);
    for line in text.lines() {
        let comment = line.split_once('#').filter(|(before, after)| {
            let is_error = after.starts_with("N/A") || after.contains('!') && !after.contains(' ');
            let is_cell = is_error || after.starts_with([',', ';', '\t', '"']);
            let follows_rolls = before.ends_with(' ') && !before.contains(char::is_alphabetic);
            !is_cell && (unwrapped(before).is_empty() || follows_rolls && !before.contains('"'))
        });
        kept.extend([comment.map_or(line, |(before, _)| before.trim_end_matches('"')), "\n"]);
    }
    kept
}

/// The mark that parts at least half of the lines with numbers. Commas come last, since they also
/// stand in names and decimals.
fn delimiter(text: &str) -> Option<u8> {
    let lines: Vec<&str> = text.lines().filter(|line| has_digit(line)).take(1000).collect();
    let parts = |line: &str, mark: u8| {
        line.trim_end_matches([' ', '\t'])
            .split('"')
            .step_by(2)
            .any(|bare| bare.contains(char::from(mark)))
    };
    let parted = |mark| lines.iter().filter(|line| parts(line, mark)).count();
    let headed = |mark| text.lines().next().is_some_and(|first| parts(first, mark));
    // Under a header, one long column may leave most rows with a single cell.
    let marks = [b'\t', b';', b'|', b','];
    // Bars that touch are tally marks.
    let has_strokes = lines.iter().any(|line| line.contains("|||"));
    let marks = || marks.into_iter().filter(|&mark| mark != b'|' || !has_strokes || headed(mark));
    let most = marks().find(|&mark| 2 * parted(mark) >= lines.len().max(1));
    most.or_else(|| marks().find(|&mark| headed(mark) && parted(mark) > 1))
}
