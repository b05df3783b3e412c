//! What the rolls in a file are checked against.

use super::cell::Cell;
use crate::notation::Analysis;
use crate::text::commas;

/// The dice that were rolled.
pub(crate) struct Dice {
    pub name: String,
    /// Every possible result, in rising order.
    pub results: Vec<i64>,
    /// The sides of each die in rising order, if a result is the sum of plain dice; or else empty.
    pub sides: Vec<i64>,
    /// For a waiting time, which has no highest result: where its listed results end.
    pub tail_from: Option<i64>,
}

impl Dice {
    pub(crate) fn of(analysis: &Analysis) -> Self {
        let plain = analysis.expression().plain_dice().unwrap_or_default();
        let mut sides: Vec<i64> = plain.iter().map(|sides| sides.get().into()).collect();
        sides.sort_unstable();
        let results = analysis.distribution().iter().map(|(result, _)| result).collect();
        let tail_from = analysis.distribution().tail().map(|tail| tail.from());
        Self { name: analysis.to_string(), results, sides, tail_from }
    }

    /// The number in a cell as these dice mean it: percentile dice show 100 as `00`.
    pub(crate) fn number_in(&self, cell: Cell) -> Option<i64> {
        if matches!(cell.text, "00" | "000") && self.sides == [100] {
            Some(100)
        } else {
            cell.number()
        }
    }

    pub(crate) fn can_roll(&self, result: i64) -> bool {
        let (low, high) = (self.results[0], self.results[self.results.len() - 1]);
        let has_no_gaps = high.abs_diff(low) < self.results.len() as u64;
        // Most dice have no gaps, and a long file asks this for every cell.
        let is_listed = (low..=high).contains(&result)
            && (has_no_gaps || self.results.binary_search(&result).is_ok());
        is_listed || self.tail_from.is_some_and(|from| result > from)
    }

    pub(crate) fn has_face(&self, number: i64) -> bool {
        self.sides.last().is_some_and(|&sides| (1..=sides).contains(&number))
    }

    /// The lowest and the highest result: "2 to 12".
    pub(crate) fn range(&self) -> String {
        format!("{} to {}", commas(self.results[0]), commas(self.results[self.results.len() - 1]))
    }
}
