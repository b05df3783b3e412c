//! Lists every reading that a file allows, and discards those that another clearly explains better.
//! The [parent module](super) defines the words.
//!
//! A reading with a few invalid cells is kept. Otherwise one typing error could make us choose a
//! wrong reading with no warning.

use super::column::{Column, RARE, Role};
use super::dice::Dice;
use super::hint::Hint;
use super::lists;
use super::options::{Layout, Options};
use super::orientation;
use super::reading::{Candidate, Reading};
use super::refusal::Refusal;
use super::table::Table;
use super::tallies::TallySearch;
use super::wide::{self, HeadedTally};

/// A column that is longer than a tally by more than this is a log, not the tally's totals.
const MAX_EXTRA_ROWS: usize = 2;
/// At most this many tallies are offered, so that they do not crowd out the lists.
const MAX_TALLIES: usize = 36;

/// A file's table, and its transpose if that could be a tally.
pub(super) struct Tables {
    pub down: Table,
    pub across: Option<Table>,
}

impl Candidate<'_> {
    /// Whether to discard this reading, which has errors, because `valid` reads the file with none.
    pub(super) fn is_refuted_by(&self, valid: &Self, dice: &Dice) -> bool {
        match self.reading {
            Reading::Tally { .. } => self.has_row_numbers_as_results(valid),
            // Nothing but the number of columns spoke for it.
            Reading::Wide { results: None, .. } => true,
            Reading::Wide { .. } | Reading::Counts(_) => false,
            Reading::List(_) | Reading::Dice { .. } => valid.is_convincing_tally(dice),
        }
    }

    /// Consecutive numbers that include impossible results are probably row numbers. But exactly 1
    /// to 6 may be a tally of a d6, given with the wrong dice.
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
        matches!(self.reading, Reading::Tally { .. })
            && results.repeats == 0
            && results.numbers >= needed
    }
}

/// Every reading that the options allow, of the table and of its transpose. There is at least one.
pub(super) fn find<'a>(
    tables: &'a Tables,
    dice: &Dice,
    options: &Options,
) -> Result<Vec<Candidate<'a>>, Refusal> {
    let table = &tables.down;
    if let Some(readings) = with_results_in_headings(table, dice, options) {
        return Ok(readings.into_iter().map(|reading| Candidate { table, reading }).collect());
    }
    let down = in_table(table, dice, options);
    // A first row of counts may happen to be sorted, like the results along the top of a tally.
    let has_rows_of_counts =
        down.iter().flatten().any(|it| matches!(it.reading, Reading::Wide { .. }));
    let across =
        tables.across.as_ref().filter(|it| !has_rows_of_counts || it.columns[0].fits_results());
    let across = across.and_then(|table| in_table(table, dice, options).ok());
    let found = match across {
        Some(across) if !across.is_empty() => {
            orientation::choose(down.unwrap_or_default(), across, dice)?
        }
        _ => down?,
    };
    if found.is_empty() { Err(why_none(table, dice, options)) } else { Ok(found) }
}

/// The readings of a table whose headings name results, unless the options ask for something else.
fn with_results_in_headings(table: &Table, dice: &Dice, options: &Options) -> Option<Vec<Reading>> {
    let HeadedTally { reading, is_certain } =
        wide::by_headings(table, dice, options.group_by.is_some())?;
    let counts = reading.columns();
    let names_others = |names: &String| table.columns_named(names).as_ref() != Ok(&counts);
    if options.layout == Some(Layout::List) || options.column.as_ref().is_some_and(names_others) {
        return None;
    }
    let may_be_rolls =
        |column: &Column| column.fits_results() && (column.low != 0 || dice.can_roll(0));
    let may_be_list = !is_certain && options.layout.is_none() && table.all(&counts, may_be_rolls);
    Some([reading].into_iter().chain(may_be_list.then_some(Reading::List(counts))).collect())
}

fn why_none(table: &Table, dice: &Dice, options: &Options) -> Refusal {
    let lists_results_once = |column: &Column| {
        column.fits_results() && column.repeats == 0 && column.hint != Hint::Labels
    };
    if table.has(Role::CountsOfOneResult) {
        Refusal::SomeResultsCounted(table.describe(&table.columns_in(Role::CountsOfOneResult)))
    } else if options.layout == Some(Layout::Tally) && !table.has_shares(dice) {
        Refusal::NotATally
    } else if table.columns.iter().any(lists_results_once) {
        Refusal::NoCounts
    } else {
        Refusal::NoResults(table.describe_all())
    }
}

/// The readings of one table: its tallies, and then its lists of rolls.
fn in_table<'a>(
    table: &'a Table,
    dice: &Dice,
    options: &Options,
) -> Result<Vec<Candidate<'a>>, Refusal> {
    let named = match &options.column {
        Some(names) => table.columns_named(names)?,
        None => Vec::new(),
    };
    let readings = match options.layout.or(table.layout) {
        Some(Layout::Tally) => TallySearch { table, dice, is_forced: true }.find(&named),
        Some(Layout::List) if table.is_across() => Vec::new(),
        Some(Layout::List) if named.is_empty() => Vec::from_iter(lists::pooled(table, dice)),
        Some(Layout::List) => vec![Reading::List(named)],
        None => in_any_layout(table, dice, named),
    };
    Ok(readings.into_iter().map(|reading| Candidate { table, reading }).collect())
}

/// The readings when the options give no layout. `named` has the columns that they name.
fn in_any_layout(table: &Table, dice: &Dice, named: Vec<usize>) -> Vec<Reading> {
    let mut tallies = TallySearch { table, dice, is_forced: false }.find(&named);
    let names_a_tally = named.len() > 1 && matches!(tallies[..], [Reading::Tally { .. }, ..]);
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
    tallies.truncate(MAX_TALLIES);
    [tallies, lists].concat()
}

/// Whether a tally is so clear that the columns of `list` need not be offered as rolls too.
fn rules_out(table: &Table, dice: &Dice, tally: &Reading, list: &[usize]) -> bool {
    let roll_columns = table.filter(list, Column::may_be_rolls);
    let has_impossible_column = roll_columns.len() < list.len();
    let Reading::Tally { results, counts, .. } = tally else {
        // Bare counts have no results to judge by. They need a heading, and to be no rolls.
        return table.all(&tally.columns(), |it| it.hint == Hint::Counts) && has_impossible_column;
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
    let is_filled = |other: &Column| {
        !other.is_label && (other.numbers + other.others > 0 || other.hint == Hint::Counts)
    };
    let stands_alone = table.columns_where(is_filled).iter().all(|&other| other == index);
    if stands_alone || table.columns[index].has_lists {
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
