//! Finds a tally that has a column for each result, and a row for each student or group.

use std::collections::HashSet;

use super::cell::{Cell, Value};
use super::column::{Column, Role};
use super::dice::Dice;
use super::groups::MAX_GROUPS;
use super::hint::{self, Hint};
use super::reading::Reading;
use super::table::Table;

/// A tally whose headings name its results.
pub(super) struct HeadedTally {
    pub reading: Reading,
    /// False if the headings might only number each person's rolls, as `1,2,3` might.
    pub is_certain: bool,
}

/// The result that one heading names.
#[derive(Clone, Copy)]
struct NamedResult {
    result: Value,
    /// Whether the heading has nothing else.
    is_bare: bool,
    /// Whether its words say that the column counts that result.
    is_certain: bool,
    /// Whether they say so even with no such heading beside it, which "Face 1" does not.
    is_count: bool,
}

pub(super) fn by_headings(table: &Table, dice: &Dice, is_grouped: bool) -> Option<HeadedTally> {
    // A quiz adds columns about each question, such as "Points - Number of 1s".
    let headings: HashSet<&str> = table.columns.iter().map(|it| it.heading.as_str()).collect();
    let name_of = |column: &Column| {
        let is_about_another =
            column.heading.split_once(" - ").is_some_and(|(_, rest)| headings.contains(rest));
        named_result(&column.heading, dice).filter(|_| !column.is_label && !is_about_another)
    };
    let names = Vec::from_iter(table.columns.iter().map(name_of));
    // "Pick a number from 1 up" may stand beside "How many 1s?".
    let is_certain = names.iter().flatten().filter(|name| name.is_certain).count() >= 2;
    let (counts, others): (Vec<usize>, Vec<usize>) = (0..names.len()).partition(|&index| {
        names[index].is_some_and(|it| it.is_certain || it.is_bare || !is_certain)
    });
    let names = Vec::from_iter(counts.iter().filter_map(|&index| names[index]));
    let results = Vec::from_iter(names.iter().map(|name| name.result));

    // Six numbered groups look like the faces of a d6 down the side.
    let runs_down = |column: &Column| {
        lists_results(column, dice) && (!is_certain || column.hint == Hint::Results)
    };
    if counts.len() < 2 || table.any(&others, runs_down) {
        return None;
    }
    let is_complete = dice.first_missing_from(&results).is_none();
    let total = others.iter().copied().find(|&index| {
        index > counts[0]
            && hint::is_total(&table.columns[index].heading)
            && table.columns[index].is_numeric()
    });
    let is_tally = if names.iter().all(|name| name.is_bare) {
        // Otherwise the rows may be counts and shares, or different dice: see `across`.
        let corner = table.columns[0].hint;
        let has_more_columns = others.len() > 1 + usize::from(total.is_some());
        let has_named_rows = corner == Hint::Labels || has_more_columns && corner != Hint::Results;
        let has_numbered_rows = is_certain && table.columns[0].counts_up() && counts[0] > 0;
        is_grouped || is_complete && (has_named_rows || has_numbered_rows)
    } else {
        is_complete || is_certain && counts.len() >= 3
    };
    let reading = Reading::Wide { results: Some(results), counts, total };
    is_tally.then_some(HeadedTally { reading, is_certain })
}

/// Whether a column's heading is like "How many 6s?", and no other heading says "Face". Such
/// numbers are no results of a plain sum of dice, although they are of dice that count successes.
pub(super) fn counts_one_result(table: &Table, column: &Column, dice: &Dice) -> bool {
    let is_count = |name: NamedResult| {
        name.is_count && name.result.number().is_some_and(|result| dice.can_roll(result))
    };
    let lists_faces = |other: &Column| other.hint == Hint::Results && other.is_sorted();
    !dice.sides.is_empty()
        && !table.is_across()
        && named_result(&column.heading, dice).is_some_and(is_count)
        && !table.columns.iter().take(20).any(lists_faces)
}

/// Whether a column has the results of a tally that runs down the page.
fn lists_results(column: &Column, dice: &Dice) -> bool {
    let has_names = column.hint == Hint::Labels || column.is_label;
    !has_names && column.has_every_result(dice) && column.is_sorted()
}

/// The result in a heading such as `3`, `Face 3`, `Number of threes` or `How many times? [3]`.
fn named_result(heading: &str, dice: &Dice) -> Option<NamedResult> {
    let is_plural = |word: &Cell| word.number().is_some() && word.text.ends_with(['s', 'S']);
    let whole = Cell::new(heading);
    if whole.number().is_some() {
        let is_certain = matches!(whole.value, Value::Spelt(_));
        let is_count = is_plural(&whole);
        return Some(NamedResult { result: whole.value, is_bare: true, is_certain, is_count });
    }
    let words = heading.split([' ', '_', '[', ']', '(', ')', '?', ',', ':', '"', '=']);
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(Cell::new));
    let only = |test: &dyn Fn(&Cell) -> bool| {
        let mut places = (0..words.len()).filter(|&place| test(&words[place]));
        places.next().filter(|_| places.next().is_none())
    };
    let in_brackets = words.len().checked_sub(1).filter(|_| heading.ends_with(']'));
    // "How many 3s in 60 rolls of one die?" has three numbers, of which one is a result.
    let place = in_brackets
        .or_else(|| only(&is_plural))
        .or_else(|| only(&|word| word.number().is_some()))
        .or_else(|| {
            only(&|word| word.is_whole() && word.number().is_some_and(|it| dice.can_roll(it)))
        })?;
    let word = words[place];
    word.number()?;

    let word_before = place.checked_sub(1).map_or("", |before| words[before].text);
    let asks_for_count = hint::asks_for_count(heading);
    let is_index = hint::is_numbered_thing(word_before)
        || Hint::of(word_before) == Hint::Roll && !asks_for_count;
    let stands_apart = is_plural(&word) || heading.ends_with(&format!("[{}]", word.text));
    // "Count 2" may be a second tally.
    let may_be_second = Hint::of(word_before) == Hint::Counts && !stands_apart;
    let is_certain =
        is_plural(&word) || asks_for_count && !may_be_second || hint::is_face(word_before);
    (stands_apart || !is_index).then_some(NamedResult {
        result: word.value,
        is_bare: false,
        is_certain,
        is_count: is_plural(&word) || asks_for_count && place + 1 == words.len() && !may_be_second,
    })
}

/// Rows that each have one number for each possible result, in the `named` columns or in all. The
/// numbers may also be a list in one cell.
pub(super) fn in_order(table: &Table, dice: &Dice, named: &[usize]) -> Option<Reading> {
    let numeric = table.columns_where(|it| !it.is_label && (it.numbers > 0 || it.is_shares()));
    let choices = match named {
        [] => vec![numeric, table.columns_in(Role::Data)],
        named => vec![named.to_vec()],
    };
    if let [lists] = table.filter(&choices[0], |column| column.has_lists)[..] {
        return Some(Reading::Wide { results: None, counts: vec![lists], total: None });
    }
    let counts = choices.into_iter().find(|columns| columns.len() == dice.results.len())?;
    let first = &table.columns[counts[0]];
    let has_results = first.hint == Hint::Results
        || first.has_every_result(dice)
        || named.is_empty()
            && (first.role == Role::Sequence
                || table.columns.iter().any(|it| lists_results(it, dice)));
    let has_lists = table.any(&counts, |column| column.has_lists);
    let is_possible = !has_results && !has_lists && table.rows <= MAX_GROUPS && !table.is_across();
    is_possible.then_some(Reading::Wide { results: None, counts, total: None })
}
