//! The categories in which a test of fit counts the rolls.

use super::NoVerdict;
use crate::exact::Distribution;
use crate::stats::Bin;
use crate::stats::chances::{LEAST_CHANCE, chances};
use crate::stats::tally::Tally;

/// The test sees nothing of how the rolls fall inside a tail, so a tail may hold at most this much.
const MAX_TAIL_CHANCE: f64 = 0.01;

/// Where results have no lower end, those that together are rarer than this are one category.
const LOW_TAIL_ONE_IN: u32 = 1_000_000_000;

/// Bins that hold every possible result, in rising order, each with its chance.
#[derive(Clone, Debug)]
pub struct Categories {
    pub(in crate::stats) bins: Vec<Bin>,
    pub(in crate::stats) chances: Vec<f64>,
}

impl Categories {
    /// A category for each result, and one for a [tail](Distribution::tail).
    ///
    /// # Errors
    ///
    /// [`NoVerdict::LargeTail`] if the tail holds more than 1% of the chance.
    pub fn of(odds: &Distribution) -> Result<Self, NoVerdict> {
        let (results, chances) = chances(odds);
        let mut categories = Self { bins: results.into_iter().map(Bin::single).collect(), chances };
        if let Some(tail) = odds.tail() {
            if categories.chances.last().is_some_and(|&chance| chance > MAX_TAIL_CHANCE) {
                return Err(NoVerdict::LargeTail(tail.from()));
            }
            categories = categories.open_ended(tail.from());
        }
        if odds.lowest().is_none() {
            let (last, _) = odds.without_tails(LOW_TAIL_ONE_IN);
            categories.merge(Bin { first: i64::MIN, last });
        }
        Ok(categories)
    }

    /// The same, with one category for every result from `first` up.
    pub fn open_ended(mut self, first: i64) -> Self {
        self.merge(Bin::at_least(first));
        self
    }

    /// The first result and the chance of the last category, if that has no upper end.
    pub(super) fn open_end(&self) -> Option<(i64, f64)> {
        let (bin, &chance) = self.bins.last().zip(self.chances.last())?;
        bin.is_open().then_some((bin.first, chance))
    }

    /// The same, with neighbours joined until they hold a fifth of the chance. The open end stays
    /// apart, so that one very long wait can still fail the test.
    pub(super) fn in_fifths(self) -> Self {
        let mut groups: Vec<(Bin, f64)> = Vec::new();
        for (bin, chance) in self.bins.into_iter().zip(self.chances) {
            match groups.last_mut() {
                Some((group, total)) if *total < 0.2 && !bin.is_open() => {
                    group.last = bin.last;
                    *total += chance;
                }
                _ => groups.push((bin, chance)),
            }
        }
        groups.into_iter().collect()
    }

    /// Makes one category of all those that overlap `range`.
    fn merge(&mut self, range: Bin) {
        let start = self.bins.partition_point(|bin| bin.last < range.first);
        let end = self.bins.partition_point(|bin| bin.first <= range.last);
        if start < end {
            let first = range.first.min(self.bins[start].first);
            let last = range.last.max(self.bins[end - 1].last);
            let chance: f64 = self.chances[start..end].iter().sum();
            self.bins.splice(start..end, [Bin { first, last }]);
            self.chances.splice(start..end, [chance.min(1.0)]);
        }
    }

    /// The number of rolls in each category.
    pub(super) fn counts(&self, tally: &Tally) -> Result<Vec<u64>, NoVerdict> {
        let mut counts = vec![0; self.bins.len()];
        for (result, count) in tally.iter() {
            let index = self.bins.partition_point(|bin| bin.last < result);
            if self.bins.get(index).is_none_or(|bin| result < bin.first) {
                return Err(NoVerdict::ImpossibleRoll(result));
            }
            counts[index] += count;
        }
        Ok(counts)
    }
}

/// Categories from bins in rising order, with chances that add up to 1.
impl FromIterator<(Bin, f64)> for Categories {
    fn from_iter<I: IntoIterator<Item = (Bin, f64)>>(bins: I) -> Self {
        let above_zero = |(bin, chance): (Bin, f64)| (bin, chance.max(LEAST_CHANCE));
        let (bins, chances) = bins.into_iter().map(above_zero).unzip();
        Self { bins, chances }
    }
}
