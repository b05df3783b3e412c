//! What the rolls in a file are checked against.

use crate::notation::Analysis;
use crate::text::commas;

/// The dice that were rolled.
pub struct Dice {
    pub name: String,
    /// Every possible result, rising.
    pub results: Vec<i64>,
    /// The sides of each die, rising, if a result is just the sum of plain dice; otherwise empty.
    pub plain: Vec<i64>,
}

impl Dice {
    pub fn of(analysis: &Analysis) -> Self {
        let (name, plain) = (analysis.to_string(), analysis.expression().plain_dice());
        let mut plain: Vec<i64> = plain.iter().flatten().map(|sides| sides.get().into()).collect();
        plain.sort_unstable();
        Self { name, results: analysis.distribution().iter().map(|(sum, _)| sum).collect(), plain }
    }

    pub fn can_roll(&self, result: i64) -> bool {
        self.results.binary_search(&result).is_ok()
    }

    pub fn is_a_face(&self, number: i64) -> bool {
        self.plain.last().is_some_and(|&sides| (1..=sides).contains(&number))
    }

    pub fn range(&self) -> String {
        let (low, high) = (self.results[0], self.results[self.results.len() - 1]);
        format!("{} to {}", commas(low), commas(high))
    }
}

/// The most usual dice whose results reach from `low` to `high`; if `single`, one die.
pub fn fitting(low: i64, high: i64, single: bool) -> String {
    let usual = [(1, 6), (2, 6), (1, 8), (1, 10), (1, 12), (3, 6), (1, 20), (1, 100)];
    let fits =
        |&(dice, sides): &(i64, i64)| dice <= low && high <= dice * sides && (dice == 1 || !single);
    match usual.into_iter().find(fits) {
        Some((1, sides)) => format!("d{sides}"),
        Some((dice, sides)) => format!("{dice}d{sides}"),
        None if low >= 1 => format!("d{high}"),
        None => format!("d{}{}", high - low + 1, low - 1),
    }
}
