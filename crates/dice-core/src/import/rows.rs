//! Tells the rows of data from the remarks and statistics around them.

use super::cell::{Cell, Value, tokens};
use super::dice::Dice;
use super::hint::{self, Hint};
use super::sheet::{Row, Sheet};

/// A footer has at most this many rows.
pub(super) const MAX_FOOTER: usize = 30;

/// What most rows of a sheet look like, judged from the first thousand that have a number.
pub(super) struct RowPattern<'d> {
    dice: &'d Dice<'d>,
    /// For each column, whether it is one of the long columns of numbers.
    is_numeric: Vec<bool>,
    /// Whether the sheet is free text that is nearly all numbers.
    is_bare_numbers: bool,
    /// Whether most rows start with a word like "Sum", which then marks no summary.
    has_summary_labels: bool,
    /// Whether some line is like `Mon: 4 2 6`.
    has_labelled_lists: bool,
    is_free_text: bool,
}

impl<'d> RowPattern<'d> {
    pub(super) fn of(sheet: &Sheet, dice: &'d Dice) -> Self {
        let sample: Vec<Row> = sheet.rows().filter(|row| row.has_numbers()).take(1000).collect();
        let rows_with = |test: fn(Row) -> bool| sample.iter().filter(|&&row| test(row)).count();
        let width = sample.iter().map(|row| row.texts().count()).max().unwrap_or(0);
        let mut wholes = vec![0_usize; width];
        let mut words = vec![0; width];
        for (column, cell) in sample.iter().flat_map(|row| row.cells().enumerate()) {
            wholes[column] += usize::from(cell.holds_numbers());
            words[column] += usize::from(cell.is_word());
        }
        let half_of_longest = wholes.iter().max().map_or(0, |longest| longest.div_ceil(2));
        let is_numeric = |column: usize| wholes[column] >= words[column].max(half_of_longest);

        let has_few_words = wholes.iter().sum::<usize>() >= 4 * words.iter().sum::<usize>()
            || 2 * rows_with(|row| row.cells().any(Cell::is_word)) <= sample.len();
        let rolls_with_notes =
            rows_with(|it| it.cell(0).is_whole() && it.cells().any(Cell::is_word));
        let is_labelled_list = |row: Row| row.label().ends_with(':') && row.cell(2).is_whole();
        let has_labelled_lists = rows_with(is_labelled_list) > 0;
        let is_mostly_numbers = has_few_words && rolls_with_notes <= 2;
        Self {
            dice,
            has_labelled_lists,
            is_free_text: sheet.is_free_text,
            is_numeric: (0..width).map(is_numeric).collect(),
            is_bare_numbers: sheet.is_free_text && (is_mostly_numbers || has_labelled_lists),
            has_summary_labels: 2 * rows_with(|row| hint::is_summary(row.label())) > sample.len(),
        }
    }

    /// A row's cells in the columns of numbers.
    fn numeric_cells<'a>(&self, row: Row<'a>) -> impl Iterator<Item = Cell<'a>> {
        let cells = row.texts().zip(&self.is_numeric);
        cells.filter(|(_, is_numeric)| **is_numeric).map(|(text, _)| Cell::new(text))
    }

    /// How many of the columns of numbers have anything in this row.
    pub(super) fn columns_filled(&self, row: Row) -> usize {
        self.numeric_cells(row).filter(|cell| cell.value != Value::Blank).count()
    }

    /// Whether a row has no number, nor an attempt at one, where the other rows have theirs.
    pub(super) fn is_remark(&self, row: Row) -> bool {
        // Beside a name, "7 (cocked)" is an attempt; alone on a line it is a sentence.
        let is_attempt = |cell: Cell| match cell.value {
            Value::Word => starts_with_number(cell.text) && row.texts().count() > 1,
            _ => !cell.is_empty(),
        };
        !self.numeric_cells(row).any(is_attempt) && !row.has_numbers()
    }

    /// Whether a row has rolls among other text, as `Ann,4 (fell off)` does.
    pub(super) fn has_rolls_with_note(&self, row: Row) -> bool {
        let is_beside_name = !self.is_free_text && row.texts().count() > 1;
        let has_rolls = |text| starts_with_number(text) || self.dice.are_several_in(text);
        is_beside_name && self.numeric_cells(row).any(|it| it.is_word() && has_rolls(it.text))
    }

    /// Whether a row among bare numbers is a sentence, such as "15 more to come".
    pub(super) fn is_sentence(&self, row: Row) -> bool {
        if !self.is_bare_numbers || !row.cells().any(Cell::is_word) {
            return false;
        }
        let phrases = row.cells().filter(|cell| cell.is_word());
        let words: usize = phrases.map(|cell| cell.text.split(' ').count()).sum();
        // "Ann: 3 4" is a name and its rolls, but "3 May 2026" is a date.
        let numbers_allowed = words + usize::from(!row.cell(0).text.ends_with(':'));
        row.cells().filter(|cell| cell.is_whole()).count() <= numbers_allowed
            && !self.is_labelled_list(row)
    }

    /// Whether a row is a name and its rolls. With one number, `Lab: 3` may be a title instead.
    fn is_labelled_list(&self, row: Row) -> bool {
        let label = row.label();
        let is_roll = |cell: Cell| cell.number().is_some_and(|number| self.dice.can_roll(number));
        let is_name = !matches!(Hint::of(label), Hint::Labels | Hint::Derived)
            && !hint::is_summary(label)
            && !hint::is_numbered_thing(label.trim_end_matches(':'))
            && row.cell(0).is_word();
        let is_like_the_others = self.has_labelled_lists && label.ends_with(':');
        let has_rolls = row.texts().count() > 2 && row.cells().skip(1).all(is_roll);
        is_name && (is_like_the_others && row.cell(1).is_whole() || has_rolls)
    }

    /// Whether a remark has numbers where rolls belong, and they all could be rolls. That of
    /// "Day 2" could not.
    pub(super) fn may_hide_rolls(&self, row: Row) -> bool {
        let texts = row
            .texts()
            .enumerate()
            .filter(|&(column, _)| self.is_free_text || self.is_numeric.get(column) == Some(&true));
        let mut numbers = Vec::new();
        let mut word_before = "";
        for word in texts.flat_map(|(_, text)| tokens(text)) {
            if !hint::is_numbered_thing(word_before.trim_end_matches(':')) {
                numbers.extend(word.parse::<i64>());
            }
            word_before = word;
        }
        !numbers.is_empty() && numbers.iter().all(|&number| self.dice.can_roll(number))
            || self.has_rolls_with_note(row)
    }

    pub(super) fn is_text(&self, row: Row) -> bool {
        self.is_remark(row) || self.is_sentence(row)
    }

    /// Whether a row's label names a total or a statistic.
    pub(super) fn is_summary(&self, row: Row, is_in_footer: bool) -> bool {
        let label = row.texts().find(|text| !text.is_empty()).unwrap_or_default();
        // In the middle of a log, "Mean Machine" is more likely a team than a statistic.
        !self.has_summary_labels
            && label.starts_with(char::is_alphabetic)
            && hint::is_summary(label)
            && (is_in_footer || hint::is_total(label) || !label.contains(' '))
    }

    /// Whether a row has words over the columns of numbers. One of them may lack a name, or the last
    /// heading may stand for all the rest, as in `Name,Period,Rolls`.
    pub(super) fn names_columns(&self, row: Row) -> bool {
        let columns = self.is_numeric.iter().filter(|&&is_numeric| is_numeric).count();
        let is_name = |cell: Cell| matches!(cell.value, Value::Word | Value::Spelt(_));
        let heads_names = self.is_numeric.first() == Some(&false) && !row.text(0).is_empty();
        let may_be_short = !self.is_free_text
            && (heads_names || row.texts().last().is_some_and(hint::mentions_rolls));
        !row.has_numbers()
            && self.numeric_cells(row).any(is_name)
            && (self.columns_filled(row) + 1 >= columns || may_be_short)
            && (columns == 1 || row.texts().count() > 1)
    }

    /// The line of the last row that looks like data. Below it are only remarks and statistics.
    pub(super) fn last_data_line(&self, sheet: &Sheet) -> u32 {
        let rows = sheet.last_rows(MAX_FOOTER);
        let is_statistic =
            |row: Row| self.is_summary(row, false) || hint::is_min_or_max(row.label());
        let starts_with_numbers = self.is_numeric.len() > 1 && self.is_numeric[0];
        for (index, &row) in rows.iter().enumerate().rev() {
            let above = index.checked_sub(1).map(|above| rows[above]);
            let mut neighbours = above.into_iter().chain(rows.get(index + 1).copied());
            let is_among_statistics = is_statistic(row)
                && neighbours.any(|other| is_statistic(other) && other.label() != row.label());
            let is_under_label = above.is_some_and(|it| self.is_text(it) && is_statistic(it));
            let is_labelled =
                self.is_summary(row, true) || starts_with_numbers && row.cell(0).is_word();
            if !(self.is_text(row) || is_labelled || is_among_statistics || is_under_label) {
                return row.line;
            }
        }
        rows.first().map_or(0, |row| row.line)
    }
}

fn starts_with_number(text: &str) -> bool {
    text.split(' ').next().is_some_and(|word| Cell::new(word).is_whole())
}
