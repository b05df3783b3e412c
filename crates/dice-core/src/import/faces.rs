//! Finds the columns that each hold one die of several.

use super::column::{Column, Role};
use super::dice::Dice;
use super::table::Table;

/// One column for each die, and the column of their sums if there is one.
pub(super) struct DiceColumns {
    pub faces: Vec<usize>,
    pub total: Option<usize>,
}

pub(super) fn find(table: &Table, dice: &Dice) -> Option<DiceColumns> {
    let wanted = dice.sides.len();
    let data = table.columns_in(Role::Data);
    let faces = table.filter(&data, Column::fits_faces);
    if wanted < 2 || !(wanted..=wanted + 100).contains(&faces.len()) {
        return None;
    }
    for &total in data.iter().take(wanted + 100) {
        let others = Vec::from_iter(faces.iter().copied().filter(|&index| index != total));
        if others.len() == wanted
            && table.sum_among(&[&others[..], &[total]].concat()) == Some(total)
        {
            return Some(DiceColumns { faces: others, total: Some(total) });
        }
    }
    let groups = [numbered_alike(table, &faces), sorted_pairs(table, &faces, wanted), faces];
    let faces = groups.into_iter().find(|group| group.len() == wanted)?;
    Some(DiceColumns { faces, total: None })
}

/// The columns whose headings differ only in a number, as "Die 1" and "Die 2" do.
fn numbered_alike(table: &Table, columns: &[usize]) -> Vec<usize> {
    let stem = |index: usize| table.columns[index].heading.trim_end_matches(char::is_numeric);
    let has_twin = |&a: &usize| columns.iter().any(|&b| a != b && stem(a) == stem(b));
    columns.iter().copied().filter(|index| table.has_header() && has_twin(index)).collect()
}

/// The first columns, if they list combinations of faces in order. One more may be their counts.
fn sorted_pairs(table: &Table, columns: &[usize], dice: usize) -> Vec<usize> {
    let is_sorted = columns.len() <= dice + 1 && table.columns[columns[0]].never_falls();
    let first = &columns[..dice];
    if is_sorted && !table.has_repeated_rows(first) { first.to_vec() } else { Vec::new() }
}
