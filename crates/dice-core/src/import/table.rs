//! A table: its rows of data, its measured columns, and the rows that were set aside.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::column::{Column, Role};
use super::dice::Dice;
use super::hint::{self, Hint};
use super::options::Layout;
use super::place::{Columns, Lines};
use super::refusal::Refusal;
use super::sheet::{Row, Sheet};

#[derive(Default)]
pub(super) struct Table {
    /// The rows of data, and how many there are.
    pub body: Sheet,
    pub rows: usize,
    pub columns: Vec<Column>,
    pub header_line: Option<u32>,
    /// The layout, if the way in which the file is written leaves no doubt.
    pub layout: Option<Layout>,
    /// Whether spaces separate the cells.
    pub is_free_text: bool,
    /// The rows of totals and statistics, which a tally checks against its counts.
    pub summaries: Sheet,
    /// Remarks among the data that have a number that could be a roll.
    pub doubtful_remarks: Sheet,
    /// The rows of a tally under a log, which must agree with it.
    pub tally_below: Sheet,
    /// Titles and remarks that are not read.
    pub left_out: Lines,
    /// If the file has this table's columns as its rows: the line of each.
    pub column_lines: Option<Vec<u32>>,
}

impl Table {
    pub(super) fn has_header(&self) -> bool {
        self.header_line.is_some()
    }

    /// Whether someone who looks at the file sees these columns, and not just lines of numbers.
    pub(super) fn has_visible_columns(&self) -> bool {
        let is_block = !self.is_free_text && self.rows > 1 && self.columns.len() > 1;
        !self.is_across() && (self.has_header() || is_block)
    }

    /// Whether a column has a heading that row numbers often have, or a blank one.
    pub(super) fn is_headed_as_row_numbers(&self, index: usize) -> bool {
        let column = &self.columns[index];
        matches!(column.hint, Hint::Labels | Hint::Counts)
            || column.hint == Hint::Roll && hint::starts_with_roll(&column.heading)
            || self.has_header() && column.heading.is_empty()
    }

    /// Whether a column could be rolls. Numbers in order are row numbers only if they come first,
    /// are headed as such, or cannot be rolled.
    pub(super) fn may_hold_rolls(&self, index: usize) -> bool {
        let column = &self.columns[index];
        let is_first = index == 0
            && (column.mostly_steps() || column.is_consecutive() || column.are_ordinals());
        let lists_results = column.hint == Hint::Results && column.is_consecutive();
        let numbers_rows = is_first
            || lists_results
            || self.is_headed_as_row_numbers(index)
            || !column.may_be_rolls();
        column.role == Role::Data || column.role == Role::Sequence && !numbers_rows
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

    pub(super) fn set_headings(&mut self, line: u32, headings: Vec<&str>) {
        self.header_line = Some(line);
        if self.columns.len() < headings.len() && self.rows > 0 && !self.is_free_text {
            self.columns.resize_with(headings.len(), Column::default);
        }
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
    pub(super) fn range_of(&self, columns: &[usize]) -> RangeInclusive<i64> {
        let filled = self.filter(columns, |column| column.numbers > 0);
        let low = filled.iter().map(|&index| self.columns[index].low).min();
        let high = filled.iter().map(|&index| self.columns[index].high).max();
        low.unwrap_or(0)..=high.unwrap_or(0)
    }

    /// Whether two rows have the same numbers in these columns.
    pub(super) fn has_repeated_rows(&self, columns: &[usize]) -> bool {
        let mut seen = HashSet::new();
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

    pub(super) fn column_named(&self, name: &str) -> Result<usize, Refusal> {
        let missing = || Refusal::NoSuchColumn { name: name.into(), columns: self.describe_all() };
        self.find_column(name).ok_or_else(missing)
    }

    /// The columns in one name, in a range such as `2-6`, or in several names with commas between them.
    pub(super) fn columns_named(&self, names: &str) -> Result<Vec<usize>, Refusal> {
        if let Some(one) = self.find_column(names) {
            return Ok(vec![one]);
        }
        if let Some((first, last)) = names.split_once('-')
            && let (Some(first), Some(last)) = (self.find_column(first), self.find_column(last))
            && first < last
        {
            return Ok((first..=last).collect());
        }
        let mut columns = Vec::new();
        for name in names.split(',') {
            let column = self.column_named(name)?;
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        Ok(columns)
    }

    /// These columns as the user is told them.
    pub(super) fn describe(&self, columns: &[usize]) -> Columns {
        let headings =
            columns.iter().map(|&index| (index + 1, self.columns[index].heading.clone()));
        Columns { headings: headings.collect(), are_rows: self.is_across() }
    }

    pub(super) fn describe_all(&self) -> Columns {
        self.describe(&Vec::from_iter(0..self.columns.len()))
    }

    /// The shortest text that [`Self::columns_named`] reads as these columns.
    pub(super) fn plain_names(&self, columns: &[usize]) -> String {
        if let [first, _, _, .., last] = *columns {
            let range = format!("{}-{}", self.plain_name(first), self.plain_name(last));
            if self.columns_named(&range).as_deref() == Ok(columns) {
                return range;
            }
        }
        Vec::from_iter(columns.iter().map(|&index| self.plain_name(index))).join(",")
    }

    /// A name for a column that is easy to type: a short heading of one word, or else its number.
    pub(super) fn plain_name(&self, index: usize) -> String {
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
