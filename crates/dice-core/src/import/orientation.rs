//! Decides whether a table runs down the page or across it, when both give a reading.

use super::column::{Column, RARE, Role};
use super::dice::Dice;
use super::hint::Hint;
use super::reading::{Candidate, Reading};
use super::refusal::Refusal;
use super::table::Table;

/// How well an edge of the table serves as a tally's results. An earlier field counts for more.
#[derive(PartialEq, PartialOrd)]
struct Suitability {
    is_not_headed_as_labels: bool,
    is_headed_as_results: bool,
    has_only_possible_results: bool,
    length: usize,
}

impl Suitability {
    fn of(edge: &Column) -> Self {
        Self {
            is_not_headed_as_labels: edge.hint != Hint::Labels,
            is_headed_as_results: edge.hint == Hint::Results,
            has_only_possible_results: edge.non_results == 0,
            length: edge.numbers,
        }
    }
}

/// The readings that remain of those `down` the page and the tallies `across` it, which has some.
pub(super) fn choose<'a>(
    mut down: Vec<Candidate<'a>>,
    mut across: Vec<Candidate<'a>>,
    dice: &Dice,
) -> Result<Vec<Candidate<'a>>, Refusal> {
    let transposed = across[0].table;
    let top = &transposed.columns[0];
    if let Some(side) = results_down_the_side(&down) {
        let is_tie = Suitability::of(side) == Suitability::of(top);
        if is_tie && side.hint != Hint::Results && top.is_long_enough_to_judge() {
            return Err(Refusal::EitherEdge);
        } else if Suitability::of(side) >= Suitability::of(top) {
            return Ok(down);
        }
    }

    // If it is a tally, the results are along the top. What is left is whether it is a list instead.
    if transposed.has(Role::Counts) || top.hint == Hint::Results {
        return Ok(across);
    }
    down.retain(|candidate| !candidate.reading.is_tally());
    let is_rare_order = top.chance_of_order(dice) < RARE;
    let looks_like_results = (transposed.has_header() || is_rare_order) && top.non_results == 0;
    if looks_like_results {
        // The top row may only number each person's rolls. So the first list, which pools all the
        // columns, stays, unless it counts a labelled row in so rare an order as rolls.
        down.truncate(1);
        down.retain(|pooled| is_all_rolls(pooled.table));
        if is_rare_order && transposed.has_header() {
            down.retain(|pooled| pooled.table.has_header());
        }
    }
    across.append(&mut down);
    Ok(across)
}

/// The results of the first tally that has them in its first column, or in sorted order.
fn results_down_the_side<'a>(down: &'a [Candidate]) -> Option<&'a Column> {
    let mut tallies = down.iter().filter(|it| matches!(it.reading, Reading::Tally { .. }));
    let found =
        tallies.find(|tally| tally.reading.columns()[0] == 0 || tally.results().is_sorted());
    found.map(Candidate::results)
}

/// Whether a table has several rows, with nothing but possible results in its columns of data.
fn is_all_rolls(table: &Table) -> bool {
    table.rows > 1 && table.all(&table.columns_in(Role::Data), |column| column.non_results == 0)
}
