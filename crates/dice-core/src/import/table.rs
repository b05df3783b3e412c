//! A table: its rows of data, its measured columns, and the rows that were set aside.

use std::collections::BTreeSet;

use super::column::Column;
use super::dice::Dice;
use super::hint::Hint;
use super::lines::{Lines, listed};
use super::role::{self, Role};
use super::sheet::{Row, Sheet};
use crate::text::quoted;

#[derive(Default)]
pub(super) struct Table {
    /// The rows of data, and how many there are.
    pub body: Sheet,
    pub rows: usize,
    pub columns: Vec<Column>,
    pub has_header: bool,
    /// The rows of totals and statistics, which a tally checks against its counts.
    pub summaries: Sheet,
    /// Titles and remarks that are not read.
    pub left_out: Lines,
    /// If the file has this table's columns as its rows: the line of each.
    pub column_lines: Option<Vec<u32>>,
}

impl Table {
    /// The finished table, with the role of each column.
    pub(super) fn classified(mut self, dice: &Dice) -> Self {
        for index in 0..self.columns.len() {
            self.columns[index].role = role::classify(&self, dice, index);
        }
        self
    }

    /// Whether this table is the transpose of the file's.
    pub(super) fn is_across(&self) -> bool {
        self.column_lines.is_some()
    }

    pub(super) fn add_row(&mut self, row: Row, dice: &Dice) {
        for (index, cell) in row.cells().enumerate() {
            if index == self.columns.len() {
                self.columns.push(Column::default());
            }
            self.columns[index].add(cell, dice);
        }
        self.body.push(row);
        self.rows += 1;
    }

    pub(super) fn set_headings(&mut self, headings: Vec<&str>) {
        self.has_header = true;
        for (column, heading) in self.columns.iter_mut().zip(headings) {
            column.heading = heading.into();
            column.hint = Hint::of(heading);
        }
    }

    /// Whether any of these columns passes a test.
    pub(super) fn any(&self, columns: &[usize], test: impl Fn(&Column) -> bool) -> bool {
        columns.iter().any(|&index| test(&self.columns[index]))
    }

    pub(super) fn all(&self, columns: &[usize], test: impl Fn(&Column) -> bool) -> bool {
        columns.iter().all(|&index| test(&self.columns[index]))
    }

    /// Those of these columns that pass a test.
    pub(super) fn filter(&self, columns: &[usize], test: impl Fn(&Column) -> bool) -> Vec<usize> {
        columns.iter().copied().filter(|&index| test(&self.columns[index])).collect()
    }

    pub(super) fn columns_where(&self, test: impl Fn(&Column) -> bool) -> Vec<usize> {
        (0..self.columns.len()).filter(|&index| test(&self.columns[index])).collect()
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.columns.iter().any(|column| column.role == role)
    }

    pub(super) fn columns_in(&self, role: Role) -> Vec<usize> {
        self.columns_where(|column| column.role == role)
    }

    /// Whether a column has shares of the rolls, which makes each row a result of a tally.
    pub(super) fn has_shares(&self, dice: &Dice) -> bool {
        self.rows <= dice.results.len() && self.columns.iter().any(Column::is_shares)
    }

    /// The one of these columns that is the sum of the others, in nearly all of the first rows.
    pub(super) fn sum_among(&self, columns: &[usize]) -> Option<usize> {
        let largest = *columns.iter().max_by_key(|&&index| self.columns[index].sum)?;
        let mut right = 0;
        let mut wrong = 0;
        for row in self.body.rows().take(100) {
            let numbers = Vec::from_iter(row.cells().map(|cell| cell.number().unwrap_or(0)));
            let number = |&index: &usize| i128::from(numbers.get(index).copied().unwrap_or(0));
            let others = columns.iter().map(number).sum::<i128>() - number(&largest);
            right += usize::from(others == number(&largest) && others != 0);
            wrong += usize::from(others != number(&largest));
        }
        (columns.len() >= 3 && right > 0 && 3 * wrong <= right).then_some(largest)
    }

    /// Whether a row of the summaries has the sum of this column.
    pub(super) fn has_total_of(&self, column: usize) -> bool {
        let sum = Some(self.columns[column].sum);
        self.summaries.rows().any(|row| row.cell(column).number().map(i128::from) == sum)
    }

    /// The lowest and the highest number in these columns.
    pub(super) fn range_of(&self, columns: &[usize]) -> (i64, i64) {
        let filled = self.filter(columns, |column| column.numbers > 0);
        let low = filled.iter().map(|&index| self.columns[index].low).min();
        let high = filled.iter().map(|&index| self.columns[index].high).max();
        (low.unwrap_or(0), high.unwrap_or(0))
    }

    /// Whether two rows have the same numbers in these columns.
    pub(super) fn has_repeated_rows(&self, columns: &[usize]) -> bool {
        let mut seen = BTreeSet::new();
        let numbers = |row: Row| Vec::from_iter(columns.iter().map(|&it| row.cell(it).number()));
        !self.body.rows().take(10_000).all(|row| seen.insert(numbers(row)))
    }

    /// The column with this heading, or else with this number.
    pub(super) fn find_column(&self, name: &str) -> Option<usize> {
        let name = name.trim().to_lowercase();
        let headed = self.columns.iter().position(|column| column.heading.to_lowercase() == name);
        let numbered = || name.parse::<usize>().ok()?.checked_sub(1);
        headed.or_else(numbered).filter(|&index| index < self.columns.len())
    }

    pub(super) fn no_such_column(&self, name: &str) -> String {
        let all = Vec::from_iter(0..self.columns.len());
        format!("it has no column {}, only {}", quoted(name), self.names(&all))
    }

    /// Columns as a message names them: by heading, or else by number.
    pub(super) fn names(&self, columns: &[usize]) -> String {
        let name = |&index: &usize| match self.columns[index].heading.as_str() {
            "" => (index + 1).to_string(),
            heading => quoted(heading),
        };
        listed(columns.iter().map(name), columns.len())
    }

    /// `column "Roll"` or `columns 2 and 3`; these are rows if the tally runs across the page.
    pub(super) fn describe(&self, columns: &[usize]) -> String {
        let noun = if self.is_across() { "row" } else { "column" };
        format!("{noun}{} {}", if columns.len() > 1 { "s" } else { "" }, self.names(columns))
    }

    /// A column as a flag names it, in a form that needs no quotes in any shell.
    pub(super) fn flag_name(&self, index: usize) -> String {
        let heading = &self.columns[index].heading;
        let is_plain =
            (1..32).contains(&heading.len()) && heading.chars().all(char::is_alphanumeric);
        // A heading may be a number too. Then `02` still means the second column.
        let number = index + 1;
        let names = is_plain.then(|| heading.clone()).into_iter().chain([number.to_string()]);
        let mut names = names.filter(|name| self.find_column(name) == Some(index));
        names.next().unwrap_or(format!("0{number}"))
    }

    /// The line of the file that holds a cell.
    pub(super) fn line_of(&self, row: Row, column: usize) -> u32 {
        self.column_lines.as_ref().map_or(row.line, |lines| lines[column])
    }
}
