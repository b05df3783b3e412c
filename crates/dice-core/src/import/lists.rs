//! Lists the ways to read a table in which each cell or each row is one roll.

use super::column::{Column, Role};
use super::dice::Dice;
use super::faces::{self, DiceColumns};
use super::hint::{self, Hint};
use super::reading::Reading;
use super::sheet::Row;
use super::table::Table;

/// Every such reading. Where several columns hold results, the one that pools them comes first.
pub(super) fn find(table: &Table, dice: &Dice) -> Vec<Reading> {
    let columns = roll_columns(table);
    if columns.is_empty() {
        return Vec::new();
    }
    // In a few lines of bare numbers, two columns may look like dice by chance.
    let is_believable = |found: &DiceColumns| {
        table.has_header() || table.rows > 4 || columns.len() <= found.faces.len() + 1
    };
    if let Some(found) = faces::find(table, dice).filter(is_believable) {
        beside_dice(table, &columns, found)
    } else if table.has_header() {
        under_header(table, dice, &columns)
    } else if let Some(results) = only_column_of_results(table, &columns) {
        vec![Reading::List(vec![results])]
    } else {
        without_header(table, &columns)
    }
}

/// The reading of a file that is said to be a list. It pools all the columns of results.
pub(super) fn pooled(table: &Table, dice: &Dice) -> Option<Reading> {
    let columns = roll_columns(table);
    if columns.is_empty() {
        return None;
    }
    let readings = if table.has_header() {
        under_header(table, dice, &columns)
    } else {
        without_header(table, &columns)
    };
    readings.into_iter().next()
}

/// The columns that may hold rolls. If there are none, the only column of numbers is tried, unless
/// it stands beside others under a heading such as "Period".
fn roll_columns(table: &Table) -> Vec<usize> {
    let columns = Vec::from_iter((0..table.columns.len()).filter(|&it| table.may_hold_rolls(it)));
    // Rolls that cannot be read are a fault, and no reason to take the numbers beside them.
    let unread = table.columns_where(|column| column.has_unread_lists(table.rows));
    let is_headed = table.any(&columns, |it| matches!(it.hint, Hint::Results | Hint::Roll));
    if !unread.is_empty() && !is_headed {
        return unread;
    } else if !columns.is_empty() {
        return columns;
    }
    let is_set_aside = |column: &Column| {
        column.hint == Hint::Labels && table.columns.len() > 1
            || column.role == Role::CountsOfOneResult
    };
    let numeric = table.columns_where(|it| it.role != Role::Text && !is_set_aside(it));
    let unnumbered = table.filter(&numeric, |column| column.role != Role::Sequence);
    [numeric, unnumbered].into_iter().find(|columns| columns.len() == 1).unwrap_or_default()
}

fn one_each(columns: &[usize]) -> impl Iterator<Item = Reading> {
    columns.iter().map(|&index| Reading::List(vec![index]))
}

/// The dice themselves, and whatever the columns beside them could be.
fn beside_dice(table: &Table, columns: &[usize], found: DiceColumns) -> Vec<Reading> {
    let DiceColumns { faces, total } = found;
    let others = Vec::from_iter(columns.iter().copied().filter(|it| !faces.contains(it)));
    let mut readings = vec![Reading::Dice { faces: faces.clone(), total }];
    let may_be_list = !table.has_header() || total.is_none() && others.len() > 1;
    if may_be_list && table.all(columns, |column| column.non_results == 0) {
        readings.push(Reading::List(columns.to_vec()));
    }
    readings.extend(one_each(&table.filter(&others, Column::fits_results)));
    if others.len() == 1 && total.is_none() && !table.has_repeated_rows(&faces) {
        readings.push(Reading::Tally { results: faces, counts: others, total });
    }
    readings
}

/// All the columns that fit the dice together, then those that are numbered, and then each alone.
fn under_header(table: &Table, dice: &Dice, columns: &[usize]) -> Vec<Reading> {
    let mut fitting = table.filter(columns, Column::fits_results);
    let headed = table.filter(columns, |column| matches!(column.hint, Hint::Results | Hint::Roll));
    let passes_over_heading = fitting.len() <= 1 && !headed.iter().any(|it| fitting.contains(it));
    if dice.sides.len() > 1 && table.filter(columns, Column::fits_faces).len() > 1 {
        // Too many dice, or too few. One of them must not pass for the results.
        fitting = table.filter(columns, Column::may_be_rolls);
    } else if passes_over_heading && !headed.is_empty() {
        // The column that is headed as the results has errors, or the dice are wrong.
        fitting = headed;
    } else if fitting.is_empty() {
        fitting = columns.to_vec();
    }
    let is_believable =
        |sum: &usize| table.rows > 3 || hint::is_total(&table.columns[*sum].heading);
    let total = table.sum_among(&fitting).filter(is_believable);
    let pooled = Vec::from_iter(fitting.iter().copied().filter(|&index| Some(index) != total));
    let numbered = table.filter(&pooled, |it| it.heading.ends_with(|c: char| c.is_ascii_digit()));
    let mut sets = vec![pooled, numbered];
    sets.dedup();
    sets.retain(|set| set.len() > 1);
    sets.into_iter().map(Reading::List).chain(one_each(&fitting)).collect()
}

/// In a log with no header, the one column that fits the dice. The user is asked about the others.
fn only_column_of_results(table: &Table, columns: &[usize]) -> Option<usize> {
    // A column with a single cell shows that the lines are uneven, as in a list.
    let has_one_cell = |column: &Column| column.has_digits && column.numbers + column.others == 1;
    let is_log = table.rows >= 3 && !table.columns.iter().any(has_one_cell);
    match table.filter(columns, Column::fits_results)[..] {
        [only] if is_log => Some(only),
        _ => None,
    }
}

/// Bare numbers are one list, however they are spread over the lines.
fn without_header(table: &Table, columns: &[usize]) -> Vec<Reading> {
    let first_label = table.body.rows().next().map_or("", Row::label);
    // A word among the numbers is an error, unless it has a column to itself.
    let is_listed = |index: &usize| {
        let column = &table.columns[*index];
        let is_names = column.others >= 2
            || *index < columns[0] && (!column.has_digits || first_label.contains(' '));
        let is_text = column.is_label || column.is_shares() || column.numbers == 0 && is_names;
        columns.contains(index) || column.role != Role::Sequence && !is_text
    };
    let all = Reading::List((0..table.columns.len()).filter(is_listed).collect());
    let [first, _, ..] = *columns else { return vec![all] };
    // The first numbers may be labels, if they count up, never fall, or stand beside a name.
    let column = &table.columns[first];
    let is_before_name = table.rows > 1 && !is_listed(&(first + 1));
    let may_be_row_numbers = column.counts_up()
        || column.mostly_steps()
        || table.is_free_text && hint::is_numbered_thing(first_label);
    let without_first = Reading::List(columns[1..].to_vec());
    if is_before_name || may_be_row_numbers || column.numbers_groups() {
        vec![all, without_first]
    } else {
        vec![all]
    }
}
