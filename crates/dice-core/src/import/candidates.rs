//! Gathers every reading that a file allows, and drops those that another clearly explains better.
//!
//! A few bad cells never rule a reading out, since another would be taken in its place unnoticed.

use super::column::{Column, RARE};
use super::dice::Dice;
use super::hint::Hint;
use super::lists;
use super::options::{Layout, Options};
use super::reading::Reading;
use super::role::Role;
use super::table::Table;
use super::tallies::TallySearch;

const NO_TALLY: &str = "it is not a tally, which has each result beside its count";
const NO_COUNTS: &str = "it lists each result once, but not how many times each came up. The test \
    needs those counts as whole numbers, and cannot use shares or percentages";
const NO_RESULTS: &str = "no column of it looks like results; name one with --column";
const EITHER_EDGE: &str = "its results could be along the top or down the side. In the top left \
    cell, write Face if they are down the side, or Group if they are along the top";

/// A reading, and the table that it reads.
#[derive(Clone)]
pub struct Candidate<'a> {
    pub table: &'a Table,
    pub reading: Reading,
}

impl Candidate<'_> {
    pub fn describe(&self) -> String {
        self.reading.describe(self.table)
    }

    /// The first column that is read. In a tally, it has the results.
    fn results(&self) -> &Column {
        &self.table.columns[self.reading.columns()[0]]
    }

    /// Whether this reading, which has faults, is a mistake in view of another that has none.
    pub fn is_refuted_by(&self, working: &Self, dice: &Dice) -> bool {
        if self.reading.is_tally() {
            // Its "results" are row numbers that run past the dice, but 1 to 6 may be other dice.
            let results = self.results();
            let is_hinted = results.hint == Hint::Results || self.table.has(Role::Counts);
            let is_a_d6 = (results.low, results.high) == (1, 6);
            return results.is_consecutive() && results.non_results > 0 && !is_a_d6 && !is_hinted;
        }
        // Results that count up may be the row numbers of a log, unless they are all there.
        let results = working.results();
        let may_be_row_numbers = results.counts_up() && results.hint != Hint::Results;
        let needed =
            if may_be_row_numbers { dice.results.len() } else { dice.results.len().div_ceil(2) };
        working.reading.is_tally() && results.repeats == 0 && results.numbers >= needed
    }
}

/// Every reading that the options allow, of the table and of its transpose. There is at least one.
pub fn find<'a>(
    table: &'a Table,
    across: Option<&'a Table>,
    dice: &Dice,
    options: &Options,
) -> Result<Vec<Candidate<'a>>, String> {
    let down = in_table(table, dice, options);
    let across = across.and_then(|across| in_table(across, dice, options).ok()).unwrap_or_default();
    let found =
        if across.is_empty() { down? } else { either_way(down.unwrap_or_default(), across, dice)? };
    if !found.is_empty() {
        return Ok(found);
    }
    let has_results_once = table.columns.iter().any(|it| it.fits_results() && it.repeats == 0);
    let is_forced = options.layout == Some(Layout::Tally) && !table.has_shares(dice);
    Err(if is_forced {
        NO_TALLY
    } else if has_results_once {
        NO_COUNTS
    } else {
        NO_RESULTS
    }
    .into())
}

fn in_table<'a>(
    table: &'a Table,
    dice: &Dice,
    options: &Options,
) -> Result<Vec<Candidate<'a>>, String> {
    let named = options.named_columns(table)?;
    let is_forced = options.layout == Some(Layout::Tally);
    let only_lists = options.layout == Some(Layout::List);
    let search = TallySearch { table, dice, is_forced };
    let tallies = if only_lists { Vec::new() } else { search.find(&named) };
    let is_only_a_tally = is_forced || table.is_across() || table.has_shares(dice) && !only_lists;
    let is_each_die = named.len() == dice.sides.len() && !only_lists;
    let mut lists = match named.len() {
        _ if is_only_a_tally => Vec::new(),
        0 => lists::find(table, dice, only_lists),
        2.. if !tallies.is_empty() => Vec::new(),
        2.. if is_each_die => vec![Reading::Dice { faces: named, total: None }],
        _ => vec![Reading::List(named)],
    };
    lists.retain(|list| {
        let columns = list.columns();
        let is_ruled_out = tallies.iter().any(|tally| rules_out(table, dice, tally, &columns));
        let is_bare_results = columns.len() == 1 && lacks_counts(table, dice, columns[0]);
        only_lists || !is_ruled_out && !is_bare_results
    });
    Ok(tallies.into_iter().chain(lists).map(|reading| Candidate { table, reading }).collect())
}

/// Whether a tally is so clear that the rolls in the columns of `list` need not be offered too.
fn rules_out(table: &Table, dice: &Dice, tally: &Reading, list: &[usize]) -> bool {
    let rolls = table.filter(list, Column::may_be_rolls);
    let Reading::Tally { results, counts, .. } = tally else { return rolls.len() < list.len() };
    let listed = &table.columns[results[0]];
    let counts = &table.columns[counts[0]];
    let is_distinct = listed.repeats == 0 || results.len() > 1;
    let has_headed_counts = counts.role == Role::Counts && !counts.counts_up() && is_distinct;
    let has_headed_results = listed.hint == Hint::Results
        && listed.is_consecutive()
        && listed.numbers > 2
        && !matches!(counts.hint, Hint::Results | Hint::Roll);
    // A tally may stand beside the longer log that it sums up, and then the two must agree.
    let is_longer = table.any(&rolls, |log| log.numbers > listed.numbers + 2);
    let is_too_orderly = !counts.counts_up()
        && (listed.chance_of_order(dice) < RARE || listed.is_sorted() && !counts.may_be_rolls());
    (has_headed_counts || has_headed_results) && !is_longer
        || is_too_orderly && (list == results || rolls.len() < list.len())
        || rolls.is_empty()
}

/// Whether a column is a tally's list of results, beside counts that cannot be read.
fn lacks_counts(table: &Table, dice: &Dice, index: usize) -> bool {
    let column = &table.columns[index];
    let mut others =
        table.columns_where(|other| !other.is_filter && other.numbers + other.others > 0);
    others.retain(|&other| other != index);
    let has_figures = table.columns.iter().any(|other| {
        matches!(other.hint, Hint::Derived | Hint::Counts) && other.role != Role::Sequence
    });
    let is_complete = column.has_every_result(dice) && column.numbers > 2;
    let is_orderly = column.is_consecutive() && is_complete
        || column.is_sorted() && column.chance_of_order(dice) < RARE;
    let may_be_orderly = is_complete || column.is_sorted() && column.numbers > 2;
    !others.is_empty() && (is_orderly || has_figures && may_be_orderly)
}

/// Settles between the readings down the page and the tallies across it.
fn either_way<'a>(
    mut down: Vec<Candidate<'a>>,
    mut across: Vec<Candidate<'a>>,
    dice: &Dice,
) -> Result<Vec<Candidate<'a>>, String> {
    let turned = across[0].table;
    let top = &turned.columns[0];
    let is_at_side = |it: &&Candidate| it.reading.columns()[0] == 0 || it.results().is_sorted();
    let side = down.iter().filter(|it| it.reading.is_tally()).find(is_at_side);
    // Of two edges that could be the results, take the one that fits, or else the longer one.
    let merit = |edge: &Column| (edge.hint != Hint::Labels, edge.non_results == 0, edge.numbers);
    if let Some(side) = side.map(Candidate::results).filter(|side| merit(side) >= merit(top)) {
        let is_tie = merit(side) == merit(top) && side.hint != Hint::Results && top.numbers > 2;
        return if is_tie { Err(EITHER_EDGE.into()) } else { Ok(down) };
    }
    down.retain(|candidate| !candidate.reading.is_tally());
    let is_headed = turned.has(Role::Counts) || top.hint == Hint::Results;
    let is_orderly = turned.has_header || top.chance_of_order(dice) < RARE;
    if is_headed {
        down.clear();
    } else if is_orderly && top.non_results == 0 {
        // The top row is a header, but it may only number each person's rolls.
        let is_all_rolls = |table: &Table| {
            table.rows > 1 && table.all(&table.columns_in(Role::Data), |it| it.non_results == 0)
        };
        down.truncate(1);
        down.retain(|pooled| is_all_rolls(pooled.table));
    }
    across.append(&mut down);
    Ok(across)
}
