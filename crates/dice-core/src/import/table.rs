//! Finding the table in a sheet: its header, its body, and what each column holds.

use super::cell::Cell;
use super::dice::Dice;
use super::names::{self, Role};
use super::shape::Shape;
use super::sheet::Sheet;
use crate::text::quoted;

pub struct Table {
    pub sheet: Sheet,
    pub header: Option<usize>,
    /// The rows that hold rolls.
    pub body: Vec<u32>,
    /// The other rows that someone might have meant as rolls.
    pub skipped: Vec<usize>,
    pub columns: Vec<Column>,
    /// Whether the file has the columns as rows.
    pub is_across: bool,
}

/// What the body holds in one column.
#[derive(Clone, Debug, Default)]
pub struct Column {
    pub role: Role,
    pub wholes: u32,
    /// Cells that are neither empty nor whole numbers.
    pub others: u32,
    /// How many of the whole numbers are possible results, and how many are faces of a die.
    pub results: u32,
    pub faces: u32,
    /// How many are above the one before, below it, and just one above it.
    pub rises: u32,
    pub falls: u32,
    pub steps: u32,
    pub first: i64,
    last: i64,
    /// A bit for each number, modulo 128.
    seen: u128,
    pub low: i64,
    pub high: i64,
}

impl Column {
    /// Whether `part` is most of the numbers, so that the rest are likely slips.
    pub fn mostly(&self, part: u32) -> bool {
        part > 0 && u64::from(part) * 5 >= u64::from(self.wholes) * 4
    }

    /// Whether `part` is every pair of neighbours.
    pub fn always(&self, part: u32) -> bool {
        self.wholes >= 2 && part == self.wholes - 1
    }

    /// Whether it is certain that no number comes twice.
    pub fn is_distinct(&self) -> bool {
        self.seen.count_ones() == self.wholes
    }

    fn count(&mut self, cell: Cell, dice: &Dice) {
        let Some(number) = cell.whole() else { return self.others += u32::from(!cell.is_empty()) };
        if self.wholes == 0 {
            (self.first, self.last, self.low, self.high) = (number, number, number, number);
        }
        self.wholes += 1;
        self.seen |= 1 << (number & 127);
        self.results += u32::from(dice.can_roll(number));
        self.faces += u32::from(dice.is_a_face(number));
        self.rises += u32::from(number > self.last);
        self.falls += u32::from(number < self.last);
        self.steps += u32::from(number == self.last + 1);
        (self.last, self.low, self.high) = (number, self.low.min(number), self.high.max(number));
    }
}

impl Table {
    pub fn of(sheet: Sheet, dice: &Dice, is_across: bool) -> Self {
        let shape = Shape::of(&sheet);
        let (header, mut rows) = shape.bounds();
        let (mut body, mut skipped) = (Vec::new(), Vec::new());
        let texts = |row| sheet.row(row).map(|cell| sheet.text(cell));
        let is_header = |row| header.is_some_and(|header| texts(header).eq(texts(row)));
        // A tally under the rolls only tells them again.
        if !header.is_some_and(|header| shape.heads_tally(header)) {
            let tally = rows.clone().skip(3).find(|&row| shape.heads_tally(row));
            rows.end = tally.unwrap_or(rows.end);
        }
        for row in 0..sheet.len() {
            let has_numbers = sheet.wholes(row).next().is_some();
            let is_figure = || row > rows.start && shape.is_under_total(row) && !is_header(row - 1);
            if rows.contains(&row)
                && (has_numbers || !shape.is_remark(row))
                && !(shape.is_total(row) || is_figure())
            {
                body.push(row as u32);
            } else if (has_numbers || row >= rows.start) && !is_header(row) {
                skipped.push(row);
            }
        }
        if let Some(last) = body.last().copied()
            && shape.is_stray_end(&body, dice)
        {
            body.pop();
            skipped.push(last as usize);
            skipped.sort_unstable();
        }
        let width = body.iter().map(|&row| sheet.row(row as usize).len()).max().unwrap_or(0);
        let mut columns = vec![Column::default(); width];
        for &row in &body {
            columns
                .iter_mut()
                .zip(sheet.row(row as usize))
                .for_each(|(to, cell)| to.count(cell, dice));
        }
        // Between spaces, only headings of one word each line up with their columns.
        let header = header.filter(|&row| !sheet.is_loose || sheet.row(row).len() == width);
        let mut table = Self { sheet, header, body, skipped, columns, is_across };
        for place in 0..header.map_or(0, |row| table.sheet.row(row).len().min(width)) {
            table.columns[place].role = names::role(&table.heading(place));
        }
        // Under "Tally" there may be strokes, beside the numbers that they come to.
        if table.columns.iter().filter(|column| column.wholes > 0).count() > 1 {
            let is_strokes =
                |column: &&mut Column| column.wholes == 0 && column.role == Role::Counts;
            table
                .columns
                .iter_mut()
                .filter(is_strokes)
                .for_each(|column| column.role = Role::Aside);
        }
        table
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.body.iter().map(|&row| row as usize)
    }

    pub fn heading(&self, column: usize) -> String {
        self.header.map(|row| self.sheet.text(self.sheet.cell(row, column))).unwrap_or_default()
    }

    /// A column as a message names it: by its heading, or else its number.
    pub fn name(&self, column: usize) -> String {
        match self.heading(column) {
            heading if heading.is_empty() => (column + 1).to_string(),
            heading => quoted(&heading),
        }
    }

    /// The column with this heading, or else this number.
    pub fn find(&self, name: &str) -> Option<usize> {
        let (name, width) = (name.trim().to_lowercase(), self.columns.len());
        let named = (0..width).find(|&column| self.heading(column).to_lowercase() == name);
        named.or_else(|| name.parse::<usize>().ok()?.checked_sub(1).filter(|&place| place < width))
    }
}
