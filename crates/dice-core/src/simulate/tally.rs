//! How often each sum came up.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use crate::exact::Event;
use crate::stats::Estimate;

/// How often each sum came up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    counts: BTreeMap<i64, u64>,
    trials: u64,
}

impl Tally {
    /// Counts `times` more trials that gave `sum`.
    pub fn record(&mut self, sum: i64, times: u64) {
        if times > 0 {
            *self.counts.entry(sum).or_default() += times;
            self.trials += times;
        }
    }

    /// How many trials were counted.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// How many trials gave this sum.
    pub fn count(&self, sum: i64) -> u64 {
        self.counts.get(&sum).copied().unwrap_or(0)
    }

    /// How often the event happened.
    pub fn estimate(&self, event: &Event) -> Estimate {
        let count = self.iter().filter(|&(sum, _)| event.contains(sum)).map(|(_, n)| n).sum();
        Estimate::new(count, self.trials)
    }

    /// The sums that came up, rising, each with its count.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, u64)> {
        self.counts.iter().map(|(&sum, &count)| (sum, count))
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        for (sum, count) in other.iter() {
            self.record(sum, count);
        }
    }
}
