//! Telling rows of rolls from the titles, headers, totals and remarks around them.

use std::ops::Range;

use super::cell::Cell;
use super::dice::Dice;
use super::names::{self, Role};
use super::sheet::Sheet;

/// What most rows of a sheet look like.
pub struct Shape<'a> {
    sheet: &'a Sheet,
    /// For each column, whether it is one of the long columns of numbers.
    numeric: Vec<bool>,
    /// Whether a word anywhere marks a row as text.
    is_wordless: bool,
    /// Whether rows of totals are rare enough to be just that.
    has_few_totals: bool,
}

impl<'a> Shape<'a> {
    pub fn of(sheet: &'a Sheet) -> Self {
        let mut counts: Vec<(u32, u32)> = Vec::new();
        let (mut rows, mut wordy, mut totals) = (0, 0, 0);
        for row in (0..sheet.len()).filter(|&row| sheet.wholes(row).next().is_some()) {
            counts.resize(counts.len().max(sheet.row(row).len()), (0, 0));
            for (count, cell) in counts.iter_mut().zip(sheet.row(row)) {
                count.0 += u32::from(cell.whole().is_some());
                count.1 += u32::from(cell.is_word());
            }
            rows += 1;
            wordy += usize::from(sheet.row(row).any(Cell::is_word));
            totals += usize::from(rows <= 1000 && starts_with_total(sheet, row));
        }
        let most = counts.iter().map(|count| count.0).max().unwrap_or(0);
        let is_numeric = |&(wholes, words): &(u32, u32)| wholes >= words.max(most.div_ceil(2));
        Self {
            sheet,
            numeric: counts.iter().map(is_numeric).collect(),
            is_wordless: sheet.is_loose && 2 * wordy <= rows,
            has_few_totals: 2 * totals <= rows.min(1000),
        }
    }

    /// The header, and the rows between the titles above and the remarks below.
    pub fn bounds(&self) -> (Option<usize>, Range<usize>) {
        let sheet = self.sheet;
        let mut start = (0..sheet.len()).find(|&row| !self.is_text(row)).unwrap_or(sheet.len());
        // "Period,3" looks like a name and a roll, until the real header comes.
        let mut labelled =
            (start..sheet.len().min(20)).take_while(|&row| sheet.row(row).any(Cell::is_word));
        if let Some(row) = labelled.find(|&row| self.is_known_header(row))
            && !(0..start).any(|above| self.is_known_header(above))
        {
            start = row + 1;
        }
        start += usize::from(start + 1 < sheet.len() && self.is_from_pandas(start));
        let last = (start..sheet.len()).rfind(|&row| !self.is_text(row));
        let header = self.header_above(start);
        // Right under the header, a row like those below is one of them, whatever is amiss in it.
        let is_like_the_body = |row: usize| {
            let has_digit = |cell| sheet.text(cell).starts_with(|c: char| c.is_ascii_digit());
            sheet.row(row).len() == sheet.row(start).len() && sheet.row(row).any(has_digit)
        };
        let first = header.filter(|_| last.is_some()).and_then(|header| {
            (header + 1..start).rev().take_while(|&row| is_like_the_body(row)).last()
        });
        (header, first.unwrap_or(start)..last.map_or(start, |row| row + 1))
    }

    /// A header names the columns of numbers. A line of units or dashes may lie below it.
    fn header_above(&self, start: usize) -> Option<usize> {
        let sheet = self.sheet;
        let is_name = |cell| sheet.text(cell).contains(|c: char| c.is_alphanumeric() || c == '#');
        let names = |row| self.in_numeric(row).filter(|&cell| is_name(cell)).count();
        let columns = self.numeric.iter().filter(|&&numeric| numeric).count();
        let could_be = |&row: &usize| {
            names(row) >= columns.saturating_sub(1).max(1)
                && (columns == 1 || sheet.row(row).len() > 1)
        };
        let is_all_words = |row| sheet.wholes(row).next().is_none();
        let nearby = (start.saturating_sub(3)..start).filter(could_be);
        nearby.max_by_key(|&row| (self.is_known_header(row), is_all_words(row), names(row)))
    }

    /// pandas heads nameless columns with their numbers, from 0.
    fn is_from_pandas(&self, row: usize) -> bool {
        let (cells, numbers) = (self.sheet.row(row), (0..).map(Cell::Whole));
        let width = cells.len();
        width > 1 && cells.eq([Cell::Blank].into_iter().chain(numbers).take(width))
    }

    fn in_numeric(&self, row: usize) -> impl Iterator<Item = Cell> {
        self.sheet.row(row).zip(&self.numeric).filter_map(|(cell, numeric)| numeric.then_some(cell))
    }

    /// Whether a row at either end is a title, a header or a remark. A line of rolls with one slip
    /// in it is not.
    fn is_text(&self, row: usize) -> bool {
        let sheet = self.sheet;
        let wholes = sheet.wholes(row).count();
        if wholes == 0 {
            // A row of averages has only fractions, where a slip stands beside a date or a name.
            let is_labelled =
                sheet.row(row).zip(&self.numeric).any(|(cell, numeric)| cell.is_word() && !numeric);
            return self.is_remark(row)
                || self.is_total(row)
                || sheet.row(row).len() > 1 && (sheet.is_loose || !is_labelled);
        }
        let words = sheet.row(row).filter(|cell| cell.is_word()).count();
        let out_of_place = self.in_numeric(row).any(|cell| cell.is_word() && !self.is_slip(cell));
        let is_mostly_words = wholes <= words + 1 || sheet.wholes(row).eq(1..=wholes as i64);
        self.is_total(row) || is_mostly_words && (out_of_place || self.is_wordless && words > 0)
    }

    /// Whether a row with no whole number has no attempt at one either.
    pub fn is_remark(&self, row: usize) -> bool {
        !self.in_numeric(row).any(|cell| self.is_slip(cell))
    }

    /// `4.5`, `4x` and `10+` were meant as numbers; `2d6`, a date and "60 rolls" were not.
    fn is_slip(&self, cell: Cell) -> bool {
        let Cell::Word(place) = cell else { return matches!(cell, Cell::Fraction(_)) };
        let text = self.sheet.text_at(place);
        let is_dice = text.split_once(['d', 'D']).is_some_and(|(_, sides)| !sides.is_empty());
        text.len() <= 5
            && !is_dice
            && text.starts_with(|c: char| c.is_ascii_digit() || c == '>' || c == '<')
    }

    fn is_known_header(&self, row: usize) -> bool {
        let is_known = |cell: Cell| names::role(&self.sheet.text(cell)) != Role::Unknown;
        self.sheet.wholes(row).next().is_none() && self.in_numeric(row).any(is_known)
    }

    pub fn is_total(&self, row: usize) -> bool {
        self.has_few_totals && starts_with_total(self.sheet, row)
    }

    /// Whether the row above is a label such as "Average", which makes this one its figure.
    pub fn is_under_total(&self, row: usize) -> bool {
        let is_alone = |row| self.sheet.row(row).filter(|cell| !cell.is_empty()).count() == 1;
        self.sheet.wholes(row - 1).next().is_none()
            && is_alone(row - 1)
            && is_alone(row)
            && self.is_total(row - 1)
    }

    /// Whether a row heads a tally: it names counts, over a result and its count.
    pub fn heads_tally(&self, row: usize) -> bool {
        let sheet = self.sheet;
        let names_counts = |cell| names::role(&sheet.text(cell)) == Role::Counts;
        sheet.wholes(row).next().is_none()
            && row + 1 < sheet.len()
            && sheet.wholes(row + 1).count() >= 2
            && sheet.row(row).len() == sheet.row(row + 1).len()
            && sheet.row(row).skip(1).any(names_counts)
    }

    /// Whether the last row is totals without a label, or lacks what every other row starts with
    /// and holds something that is no roll.
    pub fn is_stray_end(&self, body: &[u32], dice: &Dice) -> bool {
        let Some((&last, above)) = body.split_last().filter(|_| body.len() > 3) else {
            return false;
        };
        let (sheet, last) = (self.sheet, last as usize);
        let down = |column| above.iter().map(move |&row| sheet.cell(row as usize, column));
        let sum = |column| down(column).filter_map(Cell::whole).map(i128::from).sum::<i128>();
        let mut numbers =
            sheet.row(last).enumerate().filter_map(|(column, cell)| Some((column, cell.whole()?)));
        let is_odd = |cell: Cell| {
            !cell.is_empty() && !cell.whole().is_some_and(|n| dice.can_roll(n) || dice.is_a_face(n))
        };
        let lacks_start = sheet.cell(last, 0).is_empty()
            && down(0).all(|cell| !cell.is_empty())
            && sheet.row(last).len() > 1;
        sheet.row(last).any(is_odd)
            && (lacks_start && self.numeric.len() > 1 && sheet.wholes(last).count() <= 1
                || sheet.wholes(last).next().is_some()
                    && numbers.all(|(column, number)| sum(column) == number.into()))
    }
}

fn starts_with_total(sheet: &Sheet, row: usize) -> bool {
    let first = sheet.row(row).find(|cell| !cell.is_empty());
    matches!(first, Some(Cell::Word(place)) if names::is_total(sheet.text_at(place)))
}
