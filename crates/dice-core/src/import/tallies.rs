//! Lists the ways to read a table as results with their counts.

use super::column::{Column, RARE, Role, UNUSUAL};
use super::dice::Dice;
use super::faces;
use super::hint::{self, Hint};
use super::reading::Reading;
use super::table::Table;
use super::wide;

/// The results of a tally are in one of its first columns.
const MAX_RESULT_COLUMNS: usize = 20;

/// A search for the tallies in one table.
#[derive(Clone, Copy)]
pub(super) struct TallySearch<'a> {
    pub table: &'a Table,
    pub dice: &'a Dice<'a>,
    /// Whether the user says that it is a tally, so that less evidence will do.
    pub is_forced: bool,
}

impl TallySearch<'_> {
    /// The tallies that use the `named` columns, or all if none is named.
    pub(super) fn find(self, named: &[usize]) -> Vec<Reading> {
        let mut found = match (named, self.pairs()) {
            ([], Some(pairs)) => vec![pairs],
            ([], None) => {
                let with_counts = |results| self.readings(results, self.count_columns(results));
                self.best(self.result_columns()).into_iter().flat_map(with_counts).collect()
            }
            (&[one], _) => self.using(one),
            _ => Vec::from_iter(self.in_columns(named)),
        };
        if let Some(rows) = self.rows_of_counts(named) {
            if self.is_forced {
                found.clear();
            }
            found.push(rows);
        } else if found.is_empty() {
            found.extend(self.counts_alone(named));
        }
        found
    }

    /// A column for each die, and one that is headed as the count of each combination of faces.
    fn pairs(self) -> Option<Reading> {
        let counts = self.table.columns_in(Role::Counts);
        let found = faces::find(self.table, self.dice).filter(|_| counts.len() == 1)?;
        Some(Reading::Tally { results: found.faces, counts, total: None })
    }

    /// The tallies that have their results or their counts in this column.
    fn using(self, named: usize) -> Vec<Reading> {
        let possible = self.result_columns();
        let mut best = self.best(possible.clone());
        let column = &self.table.columns[named];
        let is_counts_of = |results: &usize| self.count_columns(*results).contains(&named);
        if best.contains(&named) || possible.contains(&named) && !best.iter().any(is_counts_of) {
            return self.readings(named, self.count_columns(named));
        }
        // Beside a column that is headed as counts, another such as "Expected" may be named.
        let has_counts = self.table.has(Role::Counts);
        let may_be_counts = self.is_forced || has_counts && !column.fits_results();
        best.retain(|results| {
            is_counts_of(results) || may_be_counts && column.hint != Hint::Results
        });
        best.into_iter().flat_map(|results| self.readings(results, vec![named])).collect()
    }

    /// The tally in several named columns: its results or faces, and then its counts.
    fn in_columns(self, named: &[usize]) -> Option<Reading> {
        let columns = &self.table.columns;
        let is_counts = |index: &usize| columns[*index].role == Role::Counts;
        let dice = self.dice.sides.len();
        let is_faces = dice > 1
            && named.len() == dice + 1
            && self.table.all(&named[..dice], Column::fits_faces);
        let is_results = |index: &&usize| columns[**index].fits_results() && !is_counts(index);
        let first = *named.iter().find(is_results).unwrap_or(&named[0]);
        let results = if is_faces { named[..dice].to_vec() } else { vec![first] };
        let counts = Vec::from_iter(named.iter().copied().filter(|it| !results.contains(it)));
        let is_tally = self.is_forced || named.iter().any(is_counts);
        is_tally.then_some(Reading::Tally { results, counts, total: None })
    }

    /// Rows with a count for each result, unless headings or gaps show them to be something else.
    fn rows_of_counts(self, named: &[usize]) -> Option<Reading> {
        let table = self.table;
        let reading = wide::in_order(table, self.dice, named)?;
        let counts = reading.columns();
        if let [lists] = counts[..] {
            let has_one_each = table.columns[lists].numbers == table.rows * self.dice.results.len();
            return (self.is_forced || has_one_each).then_some(reading);
        }
        let is_headed_tally =
            table.any(&counts, |it| it.role == Role::Counts || it.hint == Hint::Results);
        let is_block = table.all(&counts, |column| column.numbers + column.others == table.rows);
        let are_headed_rolls = table.has_header() && table.all(&counts, Column::may_be_rolls);
        let is_likely = is_block && counts.len() > 2 && (!are_headed_rolls || table.rows == 1);
        (!is_headed_tally && (self.is_forced || is_likely)).then_some(reading)
    }

    /// A lone column that has as many numbers as the dice have results.
    fn counts_alone(self, named: &[usize]) -> Option<Reading> {
        let columns =
            self.table.columns_where(|it| !it.is_label && (it.numbers > 0 || it.is_shares()));
        let [index] = columns[..] else { return None };
        let column = &self.table.columns[index];
        let has_one_each = column.numbers + column.others == self.dice.results.len();
        let may_be_counts = column.hint == Hint::Counts || self.is_forced || !column.may_be_rolls();
        let is_likely = may_be_counts && !column.counts_up() && !column.has_lists;
        let is_named = named.is_empty() || named == columns;
        let is_for_all = column.role != Role::CountsOfOneResult;
        (has_one_each && is_likely && is_named && is_for_all).then_some(Reading::Counts(index))
    }

    /// Several columns of counts may be added up, or each may be for a different die.
    fn readings(self, results: usize, mut counts: Vec<usize>) -> Vec<Reading> {
        let columns = &self.table.columns;
        let tally = |counts, total| Reading::Tally { results: vec![results], counts, total };
        let headed_total = counts.iter().copied().find(|&it| hint::is_total(&columns[it].heading));
        let total = headed_total.filter(|_| counts.len() > 1).or(self.table.sum_among(&counts));
        counts.retain(|&index| Some(index) != total);
        let mut readings = vec![tally(counts.clone(), total)];
        // Numbered groups share one experiment, but "Red" and "White" may be different dice.
        let are_groups = counts.iter().all(|&it| columns[it].heading.parse::<u32>().is_ok());
        if counts.len() > 1 && !self.is_forced && !are_groups {
            readings.extend(counts.iter().map(|&index| tally(vec![index], None)));
        } else if counts.len() == 1 && !self.is_forced {
            readings.extend(total.map(|index| tally(vec![index], None)));
        }
        readings
    }

    /// The columns that could count the results in column `results`.
    fn count_columns(self, results: usize) -> Vec<usize> {
        let table = self.table;
        let others = |role| {
            let mut columns = table.columns_in(role);
            columns.retain(|&index| index != results);
            columns
        };
        let unheaded = table.filter(&others(Role::Data), |column| column.hint == Hint::None);
        // An `N` that is the same in every row, beside other numbers, is the sample size.
        let is_sample_size = |column: &Column| {
            let others_vary = !table.all(&unheaded, Column::is_constant);
            column.is_constant() && column.heading.len() == 1 && others_vary
        };
        let headed = table.filter(&others(Role::Counts), |column| !is_sample_size(column));
        if !headed.is_empty() {
            return headed;
        } else if !unheaded.is_empty() {
            return unheaded;
        }
        // With nothing else beside the results, even "Value" or "No." may be their counts.
        let listed = &table.columns[results];
        let is_sure = self.is_forced || listed.hint == Hint::Results && listed.is_sorted();
        let rest = [others(Role::Data), others(Role::Labels)].concat();
        if is_sure && rest.is_empty() && results == 0 {
            return others(Role::Sequence);
        }
        let is_unexplained = |column: &Column| !column.fits_results() && column.hint != Hint::Roll;
        table.filter(&rest, |column| is_sure || listed.is_consecutive() && is_unexplained(column))
    }

    /// The columns that could list the results of a tally.
    fn result_columns(self) -> Vec<usize> {
        let is_possible = |column: &Column| {
            matches!(column.role, Role::Data | Role::Sequence | Role::Labels)
                && !column.is_constant()
                && !column.has_lists
        };
        let mut columns = self.table.columns_where(is_possible);
        columns
            .retain(|&index| index < if self.table.is_across() { 1 } else { MAX_RESULT_COLUMNS });
        columns.retain(|&index| self.lists_results(index));
        columns
    }

    /// Whether a column lists results as a tally does, beside columns that could count them.
    fn lists_results(self, index: usize) -> bool {
        let table = self.table;
        let column = &table.columns[index];
        let counts = self.count_columns(index);
        let are_headed = table.all(&counts, |counts| counts.role == Role::Counts);
        let are_two_dice = |counts: &Column| counts.fits_faces() && column.fits_faces();
        let are_no_rolls = !table.any(&counts, |it| it.fits_results() || are_two_dice(it));
        if counts.is_empty() {
            return false;
        } else if matches!(column.hint, Hint::Labels | Hint::Counts) {
            let has_counts = self.is_forced || are_headed || are_no_rolls;
            return column.has_every_result(self.dice) && has_counts;
        } else if self.is_forced {
            let is_distinct = column.numbers >= 2 && column.repeats == 0;
            return is_distinct
                || are_headed
                || column.hint == Hint::Results
                || column.mostly_rises();
        } else if are_headed || table.has_shares(self.dice) && column.repeats == 0 {
            return true;
        }
        // The more columns a list of bare numbers has, the likelier it is that one is in order.
        let is_wide_list = counts.len() > 1
            && column.hint == Hint::None
            && !table.is_across()
            && table.all(&counts, Column::may_be_rolls);
        let limit = if is_wide_list { RARE / table.columns.len() as f64 } else { UNUSUAL };
        let is_sorted_pair = column.is_sorted() && counts.len() == 1;
        let is_orderly = column.chance_of_order(self.dice) < limit || is_sorted_pair;
        // One result may be repeated by a typing error.
        let is_distinct = column.numbers >= 2 && column.repeats <= usize::from(column.numbers >= 4);
        let has_few_results = 2 * column.numbers < self.dice.results.len();
        let numbers_a_log = column.role == Role::Sequence
            && (column.repeats > 1 || column.counts_up() && has_few_results);
        let is_likely = match column.hint {
            Hint::Results => is_orderly || is_distinct && (column.repeats == 0 || are_no_rolls),
            _ => (is_orderly || is_distinct && are_no_rolls) && !numbers_a_log,
        };
        is_likely && column.fits_results()
    }

    /// Drops the columns of results that have a better explanation, such as being row numbers.
    fn best(self, mut found: Vec<usize>) -> Vec<usize> {
        let all = found.clone();
        let is_index = |index: usize| all.iter().any(|&other| self.numbers_rows_for(index, other));
        found.retain(|&index| !is_index(index));
        let mut prefer = |test: &dyn Fn(&Column) -> bool| {
            let preferred = self.table.filter(&found, test);
            if !preferred.is_empty() {
                found = preferred;
            }
        };
        prefer(&|column| column.fits_results() || column.hint == Hint::Results);
        let is_headed = |column: &Column| column.repeats == 0 && column.hint == Hint::Results;
        if self.table.any(&all, is_headed) {
            prefer(&|column| is_headed(column) || column.is_sorted() && !column.counts_up());
        }
        // A column that counts up may be row numbers, so beside headed counts it displaces none.
        if self.table.has(Role::Counts) && self.table.any(&found, Column::counts_up) {
            return found;
        }
        let is_clear = |&index: &usize| self.table.columns[index].chance_of_order(self.dice) < RARE;
        if found.iter().any(is_clear) {
            found.retain(|index| is_clear(index) || self.table.columns[*index].repeats == 0);
        }
        found
    }

    /// Whether a column counts up under a heading that row numbers often have.
    fn is_marked(self, column: &Column) -> bool {
        let is_blank = self.table.has_header() && column.heading.is_empty();
        column.counts_up() && (is_blank || matches!(column.hint, Hint::Labels | Hint::Counts))
    }

    /// Whether column `index` only numbers the rows of a tally that has its results in `other`.
    fn numbers_rows_for(self, index: usize, other: usize) -> bool {
        let column = &self.table.columns[index];
        let results = &self.table.columns[other];
        let are_results = results.non_results + results.repeats == 0 && !self.is_marked(results);
        if index == other || !column.counts_up() || !are_results {
            return false;
        }
        let is_marked = self.is_marked(column);
        // If both count up, it is R's export, whose row numbers come first and start from 1.
        let is_by_position = !results.counts_up() || index == 0 && column.first == 1;
        match column.hint {
            _ if column.non_results > 0 => results.is_sorted() || results.hint == Hint::Results,
            Hint::Results => false,
            _ if results.hint == Hint::Results => {
                !results.counts_up() || is_marked || index < other
            }
            _ => is_marked || results.is_sorted() && is_by_position,
        }
    }
}
