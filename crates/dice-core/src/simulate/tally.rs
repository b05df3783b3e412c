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

    /// Records each sum so many times. For many sums it is much faster than one by one.
    pub(crate) fn record_all(&mut self, mut counts: Vec<(i64, u64)>) {
        counts.retain(|&(_, times)| times > 0);
        counts.sort_by_key(|&(sum, _)| sum);
        let alike = counts.chunk_by(|a, b| a.0 == b.0);
        let summed = alike.map(|alike| (alike[0].0, alike.iter().map(|&(_, times)| times).sum()));
        let trials = counts.iter().map(|&(_, times)| times).sum();
        *self += Self { counts: summed.collect(), trials };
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
    fn add_assign(&mut self, mut other: Self) {
        if other.counts.len() > self.counts.len() {
            std::mem::swap(self, &mut other);
        }
        // Walking beside the other's sums beats looking each one up, unless they are few.
        if other.counts.len() < self.counts.len() / 16 {
            return other.iter().for_each(|(sum, count)| self.record(sum, count));
        }
        let (mut own, mut new) = (self.counts.iter_mut().peekable(), Vec::new());
        for (sum, more) in other.counts {
            while own.next_if(|(known, _)| **known < sum).is_some() {}
            match own.next_if(|(known, _)| **known == sum) {
                Some((_, count)) => *count += more,
                None => new.push((sum, more)),
            }
        }
        self.counts.extend(new);
        self.trials += other.trials;
    }
}
