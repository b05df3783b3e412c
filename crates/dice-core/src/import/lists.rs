//! The readings of a table in which each row or cell is one roll.

use super::columns::{MAX_OFFERED, is_aside, is_counts, is_row_number, numeric};
use super::dice::Dice;
use super::names::Role;
use super::reading::{Reading, listed};
use super::table::{Column, Table};

/// Those that the numbers and headings allow. When `pooling`, only the list of all that fit.
pub fn lists(table: &Table, dice: &Dice, pooling: bool) -> Vec<Reading> {
    let (columns, mut numeric) = (&table.columns, numeric(table));
    let filled = columns.iter().filter(|column| column.wholes + column.others > 0).count();
    if filled > 1 {
        let sole = numeric.len() == 1;
        numeric.retain(|&place| {
            !is_row_number(table, place)
                && (sole || !(is_aside(table, place) || is_counts(table, place)))
        });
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
        readings.extend(fitting.iter().take(MAX_OFFERED).map(|&place| Reading::List(vec![place])));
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
            readings
                .extend(fitting.iter().take(MAX_OFFERED).map(|&place| Reading::List(vec![place])));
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

/// Notes on the columns that a reading passes over, and that might have changed it.
pub fn doubts(table: &Table, reading: &Reading) -> Vec<String> {
    let Reading::List(used) = reading else { return Vec::new() };
    let is_unexplained = |place: &usize| {
        used.binary_search(place).is_err()
            && !is_row_number(table, *place)
            && !is_aside(table, *place)
    };
    let left: Vec<usize> = numeric(table).into_iter().filter(is_unexplained).collect();
    let names = listed(left.iter().map(|&place| table.name(place)));
    let plural = if left.len() == 1 { "" } else { "s" };
    let mut notes = Vec::from_iter(
        (!left.is_empty()).then(|| format!("Not read: the numbers in column{plural} {names}.")),
    );

    let dice_in = |row: usize, place: usize| {
        let name = table.sheet.text(table.sheet.cell(row, place)).to_lowercase();
        let sides = name.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('d');
        sides.is_some_and(|sides| sides.parse::<u32>().is_ok()).then_some(name)
    };
    for place in 0..table.columns.len() {
        if let Some(first) = table.rows().next().and_then(|row| dice_in(row, place))
            && let Some(other) =
                table.rows().filter_map(|row| dice_in(row, place)).find(|name| *name != first)
        {
            notes.push(format!(
                "Column {} names both {first} and {other}, yet every row was counted.",
                table.name(place)
            ));
        }
    }
    notes
}
