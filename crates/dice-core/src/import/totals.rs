//! Tells the totals and subtotals of a wide tally from its rows of counts, and checks them.

use std::collections::HashSet;

use super::cell::Cell;
use super::counter::Counter;
use super::groups::MAX_GROUPS;
use super::hint;
use super::refusal::FaultKind;
use super::sheet::Row;
use super::table::Table;

/// With this many results, a row does not match a sum in all but one of them by chance.
const ENOUGH_RESULTS: usize = 5;

/// The sum of some rows, result by result.
#[derive(Clone, Default)]
struct Sum {
    counts: Vec<i128>,
    rows: usize,
}

impl Sum {
    fn add(&mut self, counts: &[i128]) {
        self.counts.resize(counts.len(), 0);
        self.counts.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        self.rows += 1;
    }

    fn count(&self, place: usize) -> i128 {
        self.counts.get(place).copied().unwrap_or(0)
    }

    /// The places in which these counts are not this sum.
    fn differences(&self, counts: &[i128]) -> impl Iterator<Item = usize> {
        (0..counts.len()).filter(move |&place| counts[place] != self.count(place))
    }
}

pub(super) struct Totals<'a> {
    /// The columns of counts.
    columns: &'a [usize],
    /// False if every row is labelled as a total, so that those are the data.
    trusts_labels: bool,
    all: Sum,
    since_subtotal: Sum,
    /// The earlier sums, one of which a total still shows if rows were added after it was made.
    earlier: HashSet<Vec<i128>>,
    /// The first row since a subtotal, with twice its counts: the sum so far, if it heads its parts.
    first: Option<(Row<'a>, Vec<i128>)>,
    /// A row that was counted, and then proved to be such a total.
    total_on_top: Option<Row<'a>>,
    /// The totals that are no sum of the rows above them, each with the nearest such sum.
    unproved: Vec<(Row<'a>, Vec<i128>, Sum)>,
}

impl<'a> Totals<'a> {
    pub(super) fn new(table: &Table, columns: &'a [usize]) -> Self {
        Self {
            columns,
            trusts_labels: !table.body.rows().all(|row| is_labelled(row, columns)),
            all: Sum::default(),
            since_subtotal: Sum::default(),
            earlier: HashSet::new(),
            first: None,
            total_on_top: None,
            unproved: Vec::new(),
        }
    }

    /// Takes the next row, and says whether it is a total, by its label or by its numbers.
    pub(super) fn is_total(&mut self, row: Row<'a>, cells: &[Cell]) -> bool {
        let counts = Vec::from_iter(cells.iter().map(|it| i128::from(it.number().unwrap_or(0))));
        let errors = |sum: &&Sum| sum.differences(&counts).count();
        let sums = [&self.all, &self.since_subtotal];
        let errors_allowed = usize::from(counts.len() >= ENOUGH_RESULTS);
        let is_near_sum = sums.iter().any(|sum| sum.rows > 1 && errors(sum) <= errors_allowed);
        let is_total = is_large(&counts) && (is_near_sum || self.earlier.contains(&counts))
            || (self.trusts_labels && is_labelled(row, self.columns));
        if is_total {
            let nearest = sums.into_iter().min_by_key(errors).filter(|sum| errors(sum) > 0);
            self.unproved.extend(nearest.map(|sum| (row, counts.clone(), sum.clone())));
            self.since_subtotal = Sum::default();
            return true;
        }
        self.add(row, &counts);
        false
    }

    fn add(&mut self, row: Row<'a>, counts: &[i128]) {
        for sum in [&mut self.all, &mut self.since_subtotal] {
            sum.add(counts);
            if (2..=MAX_GROUPS).contains(&sum.rows) && self.earlier.len() < 2 * MAX_GROUPS {
                self.earlier.insert(sum.counts.clone());
            }
        }
        match (self.since_subtotal.rows, &self.first) {
            (1, _) => {
                let doubled = counts.iter().map(|count| 2 * count).collect();
                self.first = is_large(counts).then_some((row, doubled));
            }
            (3.., Some((first, doubled))) if *doubled == self.since_subtotal.counts => {
                self.total_on_top = Some(*first);
            }
            _ => {}
        }
    }

    /// Reports the wrong totals. That of the whole table may stand anywhere in it.
    pub(super) fn check(self, counter: &mut Counter) {
        if let Some(row) = self.total_on_top {
            counter.line_fault(FaultKind::SumOfRowsBelow, row);
        }
        for (row, counts, nearest) in &self.unproved {
            let sum = if nearest.rows == 0 { &self.all } else { nearest };
            if self.all.differences(counts).next().is_some()
                && let Some(place) = sum.differences(counts).next()
            {
                let column = self.columns[place % self.columns.len()];
                let kind = FaultKind::WrongTotal(sum.count(place));
                counter.fault(kind, *row, column, &counts[place].to_string());
            }
        }
    }
}

/// Rows of very few rolls may be each other's sum by chance.
fn is_large(counts: &[i128]) -> bool {
    counts.iter().sum::<i128>() >= 2 * counts.len().max(ENOUGH_RESULTS) as i128
}

fn is_labelled(row: Row, columns: &[usize]) -> bool {
    hint::is_total(row.label()) || row.texts().take(columns[0]).any(hint::names_total_row)
}
