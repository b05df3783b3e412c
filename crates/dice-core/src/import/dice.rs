//! What the rolls in a file are checked against.

use super::cell::{Cell, Value};
use crate::exact::Distribution;
use crate::notation::Analysis;

/// The dice that were rolled.
pub(super) struct Dice<'a> {
    pub name: String,
    /// Every possible result, in rising order.
    pub results: Vec<i64>,
    /// The sides of each die in rising order, if a result is the sum of plain dice; or else empty.
    pub sides: Vec<i64>,
    odds: &'a Distribution,
    /// Whether there is no lowest or no highest result, so that `results` is only the likely ones.
    is_endless: bool,
}

impl<'a> Dice<'a> {
    pub(super) fn of(analysis: &'a Analysis) -> Self {
        let plain = analysis.expression().plain_dice().unwrap_or_default();
        let mut sides: Vec<i64> = plain.iter().map(|sides| sides.get().into()).collect();
        sides.sort_unstable();
        let odds = analysis.distribution();
        let results = odds.iter().map(|(result, _)| result).collect();
        let is_endless = odds.lowest().is_none() || odds.highest().is_none();
        let name = analysis.expression().to_string();
        Self { name, results, sides, odds, is_endless }
    }

    /// The number in a cell as these dice mean it: percentile dice show 100 as `00`.
    pub(super) fn number_in(&self, cell: Cell) -> Option<i64> {
        if matches!(cell.text, "00" | "000") && self.sides == [100] {
            Some(100)
        } else {
            cell.number()
        }
    }

    pub(super) fn can_roll(&self, result: i64) -> bool {
        let (low, high) = (self.results[0], self.results[self.results.len() - 1]);
        let has_no_gaps = high.abs_diff(low) < self.results.len() as u64;
        // Most dice have no gaps, and a long file asks this for every cell.
        let is_listed = (low..=high).contains(&result)
            && (has_no_gaps || self.results.binary_search(&result).is_ok());
        is_listed || self.is_endless && self.odds.can_roll(result)
    }

    /// Whether a text has three or more results, however they are joined. A time of day has not.
    pub(super) fn are_several_in(&self, text: &str) -> bool {
        let parts = text.split(|c: char| !c.is_ascii_digit() && c != ':');
        let numbers = parts.filter_map(|part| part.parse().ok());
        numbers.filter(|&number| self.can_roll(number)).nth(2).is_some()
    }

    pub(super) fn has_face(&self, number: i64) -> bool {
        self.sides.last().is_some_and(|&sides| (1..=sides).contains(&number))
    }

    /// The lowest possible result that is not among these, nor part of an open-ended one.
    pub(super) fn first_missing_from(&self, listed: &[Value]) -> Option<i64> {
        let open_end = listed.iter().find_map(|result| result.open_end());
        let mut numbers = Vec::from_iter(listed.iter().filter_map(|result| result.number()));
        numbers.sort_unstable();
        // No list can have all the results of endless dice.
        let end = open_end.or(numbers.last().copied().filter(|_| self.is_endless));
        let mut needed = self.results.iter().copied().filter(|&it| end.is_none_or(|end| it < end));
        needed.find(|result| numbers.binary_search(result).is_err())
    }
}

/// `1d20` for `d20`, `1D20` or perhaps `20`; `None` unless it names dice of a usual size.
pub(super) fn kind_of_dice(text: &str, may_be_bare: bool) -> Option<String> {
    let text = text.to_lowercase().replace(' ', "").replace("d%", "d100");
    let (count, rest) = text.split_once('d').or(may_be_bare.then_some(("", &text)))?;
    let count: u32 = if count.is_empty() { 1 } else { count.parse().ok()? };
    let sides = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    let is_usual = matches!(sides, "4" | "6" | "8" | "10" | "12" | "20" | "100");
    (is_usual && (text.contains('d') || sides == rest)).then(|| format!("{count}d{rest}"))
}
