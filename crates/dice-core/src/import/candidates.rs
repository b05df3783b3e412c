//! Lists every reading that a file allows, and discards those that another clearly explains better.
//! The [parent module](super) defines the words.
//!
//! A reading with a few invalid cells is kept. Otherwise one typing error could make us choose a
//! wrong reading with no warning.

use super::column::{Column, RARE};
use super::dice::Dice;
use super::hint::Hint;
use super::lists;
use super::options::{Layout, Options};
use super::orientation;
use super::reading::Reading;
use super::role::Role;
use super::table::Table;
use super::tallies::TallySearch;

const NO_TALLY: &str = "it is not a tally, which has each result beside its count";
const NO_COUNTS: &str = "it lists each result once, but not how many times each came up. The test \
    needs those counts as whole numbers, and cannot use shares or percentages";
const NO_RESULTS: &str = "no column of it looks like results; name one with --column";

/// A column that is longer than a tally by more than this is a log, not the tally's totals.
const MAX_EXTRA_ROWS: usize = 2;

/// A reading, and the table that it reads.
#[derive(Clone)]
pub(super) struct Candidate<'a> {
    pub table: &'a Table,
    pub reading: Reading,
}

impl Candidate<'_> {
    pub(super) fn describe(&self) -> String {
        self.reading.describe(self.table)
    }

    /// The first column that is read. In a tally, it has the results.
    pub(super) fn results(&self) -> &Column {
        &self.table.columns[self.reading.columns()[0]]
    }

    /// Whether to discard this reading, which has errors, because `valid` reads the file with none.
    pub(super) fn is_refuted_by(&self, valid: &Self, dice: &Dice) -> bool {
        if self.reading.is_tally() {
            self.has_row_numbers_as_results(valid)
        } else {
            valid.is_convincing_tally(dice)
        }
    }

    /// Consecutive numbers that include impossible results are probably row numbers. But exactly 1
    /// to 6 may be a tally of a d6, given with the wrong `--dice`.
    fn has_row_numbers_as_results(&self, valid: &Self) -> bool {
        let results = self.results();
        let has_other_results = valid.reading.is_tally() && valid.results().repeats == 0;
        let counts_need_results = self.table.has(Role::Counts) && !has_other_results;
        let has_tally_headings = results.hint == Hint::Results || counts_need_results;
        let is_a_d6 = (results.low, results.high) == (1, 6);
        results.is_consecutive() && results.non_results > 0 && !is_a_d6 && !has_tally_headings
    }

    /// A convincing tally lists at least half of the possible results, each once. If its results
    /// could be row numbers, it must list them all.
    fn is_convincing_tally(&self, dice: &Dice) -> bool {
        let results = self.results();
        let may_be_row_numbers = results.counts_up() && results.hint != Hint::Results;
        let possible = dice.results.len();
        let needed = if may_be_row_numbers { possible } else { possible.div_ceil(2) };
        self.reading.is_tally() && results.repeats == 0 && results.numbers >= needed
    }
}

/// Every reading that the options allow, of the table and of its transpose. There is at least one.
pub(super) fn find<'a>(
    table: &'a Table,
    transposed: Option<&'a Table>,
    dice: &Dice,
    options: &Options,
) -> Result<Vec<Candidate<'a>>, String> {
    let down = in_table(table, dice, options);
    let across = transposed.and_then(|table| in_table(table, dice, options).ok());
    let found = match across {
        Some(across) if !across.is_empty() => {
            orientation::choose(down.unwrap_or_default(), across, dice)?
        }
        _ => down?,
    };
    if found.is_empty() { Err(why_none(table, dice, options).into()) } else { Ok(found) }
}

fn why_none(table: &Table, dice: &Dice, options: &Options) -> &'static str {
    let lists_results_once = |column: &Column| column.fits_results() && column.repeats == 0;
    if options.layout == Some(Layout::Tally) && !table.has_shares(dice) {
        NO_TALLY
    } else if table.columns.iter().any(lists_results_once) {
        NO_COUNTS
    } else {
        NO_RESULTS
    }
}

/// The readings of one table: its tallies, and then its lists of rolls.
fn in_table<'a>(
    table: &'a Table,
    dice: &Dice,
    options: &Options,
) -> Result<Vec<Candidate<'a>>, String> {
    let named = options.named_columns(table)?;
    let readings = match options.layout {
        Some(Layout::Tally) => TallySearch { table, dice, is_forced: true }.find(&named),
        Some(Layout::List) if table.is_across() => Vec::new(),
        Some(Layout::List) if named.is_empty() => Vec::from_iter(lists::pooled(table, dice)),
        Some(Layout::List) => vec![Reading::List(named)],
        None => in_any_layout(table, dice, named),
    };
    Ok(readings.into_iter().map(|reading| Candidate { table, reading }).collect())
}

/// The readings when there is no `--layout`. `named` has the columns of `--column`.
fn in_any_layout(table: &Table, dice: &Dice, named: Vec<usize>) -> Vec<Reading> {
    let mut tallies = TallySearch { table, dice, is_forced: false }.find(&named);
    let names_a_tally = named.len() > 1 && !tallies.is_empty();
    if table.is_across() || table.has_shares(dice) || names_a_tally {
        return tallies;
    }
    let mut lists = if named.is_empty() {
        lists::find(table, dice)
    } else if named.len() > 1 && named.len() == dice.sides.len() {
        vec![Reading::Dice { faces: named, total: None }]
    } else {
        vec![Reading::List(named)]
    };

    // A column that is the sum of the dice beside it does not list the results of a tally.
    if let Some(Reading::Dice { total: Some(total), .. }) = lists.first()
        && !table.has(Role::Counts)
    {
        tallies.retain(|tally| tally.columns()[0] != *total);
    }
    lists.retain(|list| {
        let columns = list.columns();
        let is_ruled_out = tallies.iter().any(|tally| rules_out(table, dice, tally, &columns));
        let is_bare_results = columns.len() == 1 && lacks_counts(table, dice, columns[0]);
        !is_ruled_out && !is_bare_results
    });
    [tallies, lists].concat()
}

/// Whether a tally is so clear that the columns of `list` need not be offered as rolls too.
fn rules_out(table: &Table, dice: &Dice, tally: &Reading, list: &[usize]) -> bool {
    let roll_columns = table.filter(list, Column::may_be_rolls);
    let has_impossible_column = roll_columns.len() < list.len();
    let Reading::Tally { results, counts, .. } = tally else {
        // Bare counts have no results to judge by, so only a list that cannot be rolls gives way.
        return has_impossible_column;
    };
    if roll_columns.is_empty() {
        return true;
    }
    let listed = &table.columns[results[0]];
    let counts = &table.columns[counts[0]];

    // The headings say that it is a tally. But one that stands beside a log must agree with it.
    let is_distinct = listed.repeats == 0 || results.len() > 1;
    let has_headed_counts = counts.role == Role::Counts && !counts.counts_up() && is_distinct;
    let has_headed_results = listed.hint == Hint::Results
        && listed.is_consecutive()
        && listed.is_long_enough_to_judge()
        && !matches!(counts.hint, Hint::Results | Hint::Roll);
    let is_log = |column: &Column| column.numbers > listed.numbers + MAX_EXTRA_ROWS;
    if (has_headed_counts || has_headed_results) && !table.any(&roll_columns, is_log) {
        return true;
    }

    // The results are too sorted to be rolls.
    let is_rare_order = listed.chance_of_order(dice) < RARE;
    let is_sorted_beside_counts = listed.is_sorted() && !counts.may_be_rolls();
    let is_too_sorted = (is_rare_order || is_sorted_beside_counts) && !counts.counts_up();
    is_too_sorted && (list == results || has_impossible_column)
}

/// Whether a column is a tally's list of results, beside counts that cannot be read.
fn lacks_counts(table: &Table, dice: &Dice, index: usize) -> bool {
    let is_filled = |other: &Column| !other.is_filter && other.numbers + other.others > 0;
    let stands_alone = table.columns_where(is_filled).iter().all(|&other| other == index);
    if stands_alone {
        return false;
    }
    let column = &table.columns[index];
    let is_complete = column.has_every_result(dice) && column.is_long_enough_to_judge();
    let is_rare_order = column.is_sorted() && column.chance_of_order(dice) < RARE;
    if is_rare_order || (is_complete && column.is_consecutive()) {
        return true;
    }

    // Less evidence will do beside a heading such as "Count" or "Percent".
    let is_headed_as_figures = |other: &Column| {
        matches!(other.hint, Hint::Derived | Hint::Counts) && other.role != Role::Sequence
    };
    let is_sorted = column.is_sorted() && column.is_long_enough_to_judge();
    table.columns.iter().any(is_headed_as_figures) && (is_complete || is_sorted)
}
