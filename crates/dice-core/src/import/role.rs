//! Classifies each column once, by its contents first and then by its heading.

use super::column::Column;
use super::dice::Dice;
use super::hint::Hint;
use super::table::Table;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    /// Names, dates or decimals, or the column that `--where` looks at.
    #[default]
    Text,
    /// Numbers that go up with the rows: row numbers, or the results of a tally.
    Sequence,
    /// Numbers of groups or players.
    Labels,
    /// Figures that are worked out from the rolls, such as a running total.
    Derived,
    Counts,
    /// Any other whole numbers. They may be results, faces or counts.
    Data,
}

pub(super) fn classify(table: &Table, dice: &Dice, index: usize) -> Role {
    let column = &table.columns[index];
    let is_running_total = |other: &Column| column.is_running_total_of(other);
    // Counts may happen to be 1, 2, 3, if no other column is there to hold them.
    let is_needed_as_counts = index == 1 && table.columns.len() == 2;
    let may_count_up = is_needed_as_counts && column.numbers <= dice.results.len();
    let is_sequence = is_sequence(table, dice, index) && !(table.is_across() && index > 0);
    match column.hint {
        _ if column.is_filter => Role::Text,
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
    let is_hinted = matches!(column.hint, Hint::Labels | Hint::Roll | Hint::Counts)
        || table.has_header && column.heading.is_empty();
    let may_be_dice = table.columns.iter().take(2).all(|column| column.non_faces == 0);
    let is_not_rolls = column.non_results > 0 && !may_be_dice;
    let rows_needed = match (table.has_header, index) {
        (true, _) if is_hinted || is_not_rolls => 2,
        (true, _) => 3,
        (false, 0) if is_not_rolls => 3,
        (false, 0) => 5,
        (false, _) => 10,
    };
    // Time stamps are sorted too, and so are some counts, but those fit in a tally.
    let is_longer_than_a_tally = column.numbers > dice.results.len().max(9);
    column.counts_up() && column.numbers >= rows_needed
        || column.mostly_steps()
        || column.is_sorted() && is_longer_than_a_tally
}
