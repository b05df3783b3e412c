//! Classifies each column once, by its contents first and then by its heading.

use super::column::{Column, Role};
use super::dice::{Dice, kind_of_dice};
use super::hint::Hint;
use super::table::Table;
use super::wide;

/// The finished table, with the role of each column.
pub(super) fn classified(mut table: Table, dice: &Dice) -> Table {
    let kinds = Vec::from_iter(table.columns.iter().map(|it| kind_of_dice(&it.heading, false)));
    let has_own_column = kinds.iter().flatten().any(|kind| *kind == dice.name);
    for (index, kind) in kinds.into_iter().enumerate() {
        // Under `d4,d6,d8`, only one column is for these dice.
        let is_for_other_dice = has_own_column && kind.is_some_and(|kind| kind != dice.name);
        table.columns[index].role =
            if is_for_other_dice { Role::OtherDice } else { classify(&table, dice, index) };
    }
    table
}

fn classify(table: &Table, dice: &Dice, index: usize) -> Role {
    let column = &table.columns[index];
    let is_running_total = |other: &Column| column.is_running_total_of(other);
    // Counts may happen to be 1, 2, 3, if no other column is there to hold them.
    let is_needed_as_counts = index == 1 && table.columns.len() == 2;
    let may_count_up = is_needed_as_counts && column.numbers <= dice.results.len();
    let is_sequence = is_sequence(table, dice, index) && !(table.is_across() && index > 0);
    match column.hint {
        _ if column.is_label => Role::Text,
        _ if column.is_numeric() && wide::counts_one_result(table, column, dice) => {
            Role::CountsOfOneResult
        }
        Hint::Counts if column.has_digits && (may_count_up || !is_sequence) => Role::Counts,
        _ if !column.is_numeric() || column.is_shares() => Role::Text,
        _ if is_sequence && (index == 0 || column.counts_up()) => Role::Sequence,
        _ if index > 0 && table.columns.iter().take(50).any(is_running_total) => Role::Derived,
        _ if is_sequence => Role::Sequence,
        Hint::Derived => Role::Derived,
        Hint::Labels => Role::Labels,
        _ => Role::Data,
    }
}

/// The shorter a column is, the more evidence this takes, since dice may roll 1, 2, 3 by chance.
fn is_sequence(table: &Table, dice: &Dice, index: usize) -> bool {
    let column = &table.columns[index];
    let is_hinted = table.is_headed_as_row_numbers(index);
    let may_be_dice = table.columns.iter().take(2).all(|column| column.non_faces == 0);
    let is_not_rolls = column.non_results > 0 && !may_be_dice;
    let rows_needed = match (table.has_header(), index) {
        (true, _) if is_hinted || is_not_rolls => 2,
        (true, _) => 3,
        (false, 0) if is_not_rolls => 3,
        (false, 0) => 5,
        (false, _) => 10,
    };
    // Time stamps are sorted too, and so are some counts, but those fit in a tally.
    let is_longer_than_a_tally = column.numbers > dice.results.len().max(9);
    // Rolls may be made up as 1 to 6 again and again, so that order alone proves nothing.
    let may_start_afresh = is_hinted || column.repeats == 0 || !column.may_be_rolls();
    column.counts_up() && column.numbers >= rows_needed
        || index == 0 && table.columns.len() > 1 && column.are_ordinals()
        || column.mostly_steps() && may_start_afresh
        || column.is_sorted() && is_longer_than_a_tally
}
