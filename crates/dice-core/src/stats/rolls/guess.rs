//! The readings that a table's numbers and headings allow.

use super::dice::Dice;
use super::names::Role;
use super::reading::Reading;
use super::sheet::Sheet;
use super::table::{Column, Table};

/// More readings of one kind than this would not help anyone to choose.
const MOST: usize = 4;

/// The table of a tally that runs across the page, if the sheet could be one.
pub fn across(sheet: &Sheet, dice: &Dice) -> Option<Table> {
    let wholes = |row: usize| sheet.wholes(row).count();
    let is_title =
        |row| wholes(row) < 2 || 2 * wholes(row) <= sheet.row(row).len() && sheet.is_loose;
    let top = (0..sheet.len()).find(|&row| !is_title(row))?;
    let rows: Vec<usize> = (top..sheet.len()).filter(|&row| wholes(row) > 0).take(200).collect();
    let pairs = || sheet.wholes(top).zip(sheet.wholes(top).skip(1));
    let is_every_result = wholes(top) >= 5 && pairs().all(|(a, b)| b == a + 1);
    let is_short = rows.iter().all(|&row| sheet.row(row).len() <= 10_000) && rows.len() < 200;
    if rows.len() < 2 || !is_short || !pairs().all(|(a, b)| a < b) {
        return None;
    }
    let table = Table::of(sheet.transposed(&rows), dice, true);
    (rows.len() == 2 || is_every_result || names_counts(&table)).then_some(table)
}

/// Whether the headings leave no doubt of a tally: they name counts, or results that are in order.
pub fn is_headed_tally(table: &Table, reading: &Reading) -> bool {
    let Reading::Tally { results, .. } = reading else { return false };
    let column = &table.columns[*results];
    names_counts(table)
        || column.role == Role::Results && column.wholes > 2 && column.always(column.steps)
}

fn names_counts(table: &Table) -> bool {
    (0..table.columns.len()).any(|place| is_counts(table, place))
}

/// Tallies. When `insist`ing, the results need not be in order, nor each on one row only.
pub fn tallies(table: &Table, chosen: Option<usize>, insist: bool) -> Vec<Reading> {
    let (columns, is_named) = (&table.columns, names_counts(table));
    let numeric = numeric(table);
    let in_use = || numeric.iter().copied().filter(|&place| !is_aside(table, place));
    let is_full = |column: &Column| column.always(column.steps) && column.wholes >= 5;
    let could_count = |&place: &usize| match columns[place].role {
        _ if is_named => is_counts(table, place),
        Role::Results | Role::Roll => insist,
        _ => numeric.len() == 2 || !(is_row_number(table, place) || is_full(&columns[place])),
    };
    let holds_results = |results: usize, counts: usize| {
        let (column, beside) = (&columns[results], &columns[counts]);
        let is_narrow = numeric.len() <= 3.min(table.body.len());
        let is_ordered =
            column.always(column.rises) || column.always(column.falls) && results < counts;
        let is_ranked = column.role == Role::Results
            && beside.rises == 0
            && column.always(column.rises + column.falls);

        results != counts
            && !is_counts(table, results)
            && (is_named
                || insist
                || column.mostly(column.results)
                    && (is_full(column) && results < MOST
                        || is_narrow && (is_ordered || is_ranked)))
    };
    let tally = |counts: usize| {
        let rank = |&place: &usize| {
            let column = &columns[place];
            (column.role != Role::Results, column.results < column.wholes, place > counts)
        };
        let results =
            in_use().filter(|&results| holds_results(results, counts)).min_by_key(rank)?;
        Some((results, counts))
    };
    let mut pairs: Vec<_> = in_use().filter(could_count).take(4 * MOST).filter_map(tally).collect();
    // Two columns in order could each count the other; results come first.
    let forward = pairs.iter().find(|(results, counts)| results < counts).map(|pair| pair.0);
    pairs.retain(|&(_, counts)| Some(counts) != forward);
    if let Some(chosen) = chosen {
        pairs.retain(|&(results, counts)| chosen == results || chosen == counts);
        if pairs.is_empty() && (insist || is_named && columns[chosen].role != Role::Results) {
            pairs.extend(tally(chosen));
        }
    }
    pairs
        .into_iter()
        .take(MOST)
        .map(|(results, counts)| Reading::Tally { results, counts })
        .collect()
}

/// Readings that take each row or cell as one roll. When `pooling`, only the list of them all.
pub fn lists(table: &Table, dice: &Dice, pooling: bool) -> Vec<Reading> {
    let (columns, mut numeric) = (&table.columns, numeric(table));
    let filled = columns.iter().filter(|column| column.wholes + column.others > 0).count();
    if filled > 1 {
        let sole = numeric.len() == 1;
        numeric.retain(|&place| !is_row_number(table, place) && (sole || !is_aside(table, place)));
    }
    let those = |holds: &dyn Fn(&Column) -> bool| -> Vec<usize> {
        numeric.iter().copied().filter(|&place| holds(&columns[place])).collect()
    };
    let mut fitting = those(&|column| column.mostly(column.results));
    let mut readings = Vec::new();
    let faces = one_column_a_die(table, dice, those(&|column| column.mostly(column.faces)));
    if let Some(faces) = faces.filter(|_| !pooling) {
        let could_be_a_list = table.header.is_none()
            && numeric.iter().all(|&place| columns[place].results == columns[place].wholes);
        fitting.retain(|place| !faces.contains(place));
        readings.push(Reading::Dice(faces));
        readings.extend(fitting.iter().take(MOST).map(|&place| Reading::List(vec![place])));
        readings.extend(could_be_a_list.then_some(Reading::List(numeric)));
    } else if table.header.is_some() {
        // A column that is headed as the results outranks one that merely fits.
        let headed = those(&|column| matches!(column.role, Role::Results | Role::Roll));
        if fitting.len() <= 1
            && !headed.is_empty()
            && !fitting.iter().any(|place| headed.contains(place))
        {
            fitting = headed;
        } else if fitting.is_empty() {
            fitting = numeric;
        }
        readings.extend((fitting.len() > 1 || pooling).then(|| Reading::List(fitting.clone())));
        if !pooling {
            readings.extend(fitting.iter().take(MOST).map(|&place| Reading::List(vec![place])));
        }
    } else if numeric.len() == 1 || fitting.len() == 1 && table.body.len() >= 3 && !pooling {
        readings.push(Reading::List(if numeric.len() == 1 { numeric } else { fitting }));
    } else if let Some(&first) = numeric.first() {
        // In a list, a word among the results is a slip, unless it has a column to itself.
        let is_names = |column: &Column| column.wholes == 0 && column.others >= 3;
        let in_list = |&place: &usize| !is_names(&columns[place]) && !is_row_number(table, place);
        readings.push(Reading::List((first..columns.len()).filter(in_list).collect()));
    }
    readings.retain(|reading| *reading != Reading::List(Vec::new()));
    readings
}

fn one_column_a_die(table: &Table, dice: &Dice, mut faces: Vec<usize>) -> Option<Vec<usize>> {
    let first = table.rows().next()?;
    let face = |&column: &usize| table.sheet.cell(first, column).whole().map(i128::from);
    // Where the sums happen to be low, their column looks like one more die.
    if let Some((sums, each)) = faces.split_last()
        && each.len() == dice.plain.len()
        && table.header.is_some()
        && face(sums) == each.iter().map(face).sum()
    {
        faces.pop();
    }
    (faces.len() > 1 && faces.len() == dice.plain.len()).then_some(faces)
}

/// The columns of numbers.
fn numeric(table: &Table) -> Vec<usize> {
    let is_numeric = |column: &Column| match column.role {
        Role::Counts => column.wholes + column.others > 0,
        _ => column.wholes >= column.others.max(1),
    };
    (0..table.columns.len()).filter(|&place| is_numeric(&table.columns[place])).collect()
}

fn is_counts(table: &Table, place: usize) -> bool {
    let column = &table.columns[place];
    // "N" and "Count" may also head the row numbers.
    let numbers_rows = place == 0 && column.always(column.steps) && column.first <= 1;
    column.role == Role::Counts && !numbers_rows && column.wholes + column.others > 0
}

fn is_aside(table: &Table, place: usize) -> bool {
    let is_unheaded = table.header.is_some() && place == 0 && table.heading(0).is_empty();
    let column = &table.columns[place];
    column.role == Role::Aside
        || is_unheaded
            && column.first <= 1
            && column.always(column.steps)
            && numeric(table).len() > 2
}

/// Whether a column only counts the rows, perhaps with gaps or fresh starts. A short run that
/// the dice could have rolled needs a heading that agrees.
fn is_row_number(table: &Table, place: usize) -> bool {
    let column = &table.columns[place];
    let is_headed_so = matches!(column.role, Role::Roll | Role::Aside | Role::Counts);
    let is_run = column.always(column.steps) && (0..=1).contains(&column.first);
    let is_short_run = is_run
        && (is_headed_so
            || place == 0
                && column.wholes >= 3
                && column.results < column.wholes
                && column.faces < column.wholes);
    let is_long_run = column.wholes >= 5
        && column.always(column.steps)
        && (is_run && place == 0 || table.header.is_some())
        || column.wholes >= 10
            && (column.mostly(column.steps)
                || column.always(column.falls) && column.high - column.low < column.wholes.into());
    is_short_run || is_long_run
}
