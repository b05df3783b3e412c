//! A map from results to counts that takes about 16 bytes an entry.
//!
//! A simulation may have 20 million different results. A `BTreeMap` would need twice the memory,
//! and inserting into a plain sorted list would take quadratic time. So most entries are in a
//! sorted list, and new ones wait in a small `BTreeMap` until there are enough to merge in.

use std::collections::{BTreeMap, btree_map};
use std::ops::RangeInclusive;
use std::{fmt, mem};

/// A result, and how often it came up.
type Entry = (i64, u64);

/// A merge reads the whole sorted list, so it waits for one new entry to this many old ones.
const MERGE_RATIO: usize = 64;

/// How often each result came up. No count is zero.
#[derive(Clone, Default)]
pub(super) struct Counts {
    /// In rising order of result.
    sorted: Vec<Entry>,
    /// Results that are not in `sorted`.
    recent: BTreeMap<i64, u64>,
}

impl Counts {
    /// Takes entries in any order. Those with the same result are added together.
    pub(super) fn from_entries(mut entries: Vec<Entry>) -> Self {
        entries.retain(|&(_, count)| count > 0);
        entries.sort_unstable_by_key(|&(result, _)| result);
        entries.dedup_by(|later, earlier| {
            let is_same_result = later.0 == earlier.0;
            if is_same_result {
                earlier.1 += later.1;
            }
            is_same_result
        });
        Self { sorted: entries, recent: BTreeMap::new() }
    }

    /// The number of different results.
    pub(super) fn len(&self) -> usize {
        self.sorted.len() + self.recent.len()
    }

    pub(super) fn get(&self, result: i64) -> u64 {
        match self.position(result) {
            Some(index) => self.sorted[index].1,
            None => self.recent.get(&result).copied().unwrap_or(0),
        }
    }

    /// Adds to the count of one result. `times` is not zero.
    pub(super) fn add(&mut self, result: i64, times: u64) {
        if let Some(index) = self.position(result) {
            self.sorted[index].1 += times;
            return;
        }
        *self.recent.entry(result).or_default() += times;
        if self.recent.len() * MERGE_RATIO > self.sorted.len() {
            self.merge_recent();
        }
    }

    /// Adds all the counts of `other`.
    pub(super) fn add_all(&mut self, mut other: Self) {
        if other.len() > self.len() {
            mem::swap(self, &mut other);
        }
        if other.len() * MERGE_RATIO < self.len() {
            other.iter().for_each(|(result, times)| self.add(result, times));
        } else {
            self.merge_recent();
            other.merge_recent();
            self.merge_sorted(other.sorted);
        }
    }

    /// Every entry, in rising order of result.
    pub(super) fn iter(&self) -> Iter<'_> {
        Iter { sorted: &self.sorted, recent: self.recent.iter() }
    }

    /// The entries whose results are in a range that is not empty, in no particular order.
    pub(super) fn within(&self, results: RangeInclusive<i64>) -> impl Iterator<Item = Entry> {
        let start = self.sorted.partition_point(|(result, _)| result < results.start());
        let end = self.sorted.partition_point(|(result, _)| result <= results.end());
        self.sorted[start..end].iter().copied().chain(self.recent.range(results).map(copied))
    }

    fn position(&self, result: i64) -> Option<usize> {
        self.sorted.binary_search_by_key(&result, |&(result, _)| result).ok()
    }

    fn merge_recent(&mut self) {
        let recent = mem::take(&mut self.recent);
        self.insert_sorted(recent.into_iter().collect());
    }

    /// Adds entries that are in rising order.
    fn merge_sorted(&mut self, mut entries: Vec<Entry>) {
        // Results that are known already are added where they stand. Only new ones are retained.
        let mut known = self.sorted.iter_mut().peekable();
        entries.retain(|&(result, times)| {
            while known.next_if(|entry| entry.0 < result).is_some() {}
            let Some(entry) = known.next_if(|entry| entry.0 == result) else { return true };
            entry.1 += times;
            false
        });
        self.insert_sorted(entries);
    }

    /// Inserts new results that are in rising order. Merging from the back needs no second list.
    fn insert_sorted(&mut self, new: Vec<Entry>) {
        let mut old_end = self.sorted.len();
        self.sorted.reserve_exact(new.len());
        self.sorted.resize(old_end + new.len(), (0, 0));
        for (new_below, &entry) in new.iter().enumerate().rev() {
            let higher = self.sorted[..old_end].iter().rev().take_while(|old| old.0 > entry.0);
            let start = old_end - higher.count();
            self.sorted.copy_within(start..old_end, start + new_below + 1);
            self.sorted[start + new_below] = entry;
            old_end = start;
        }
    }
}

impl PartialEq for Counts {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Counts {}

impl fmt::Debug for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The sorted and the recent entries, merged in order.
pub(super) struct Iter<'a> {
    sorted: &'a [Entry],
    recent: btree_map::Iter<'a, i64, u64>,
}

impl Iterator for Iter<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let lowest_recent = self.recent.clone().next().map(copied);
        match self.sorted.split_first() {
            Some((&lowest, rest)) if lowest_recent.is_none_or(|recent| lowest < recent) => {
                self.sorted = rest;
                Some(lowest)
            }
            _ => self.recent.next().map(copied),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.sorted.len() + self.recent.len();
        (len, Some(len))
    }
}

impl DoubleEndedIterator for Iter<'_> {
    fn next_back(&mut self) -> Option<Entry> {
        let highest_recent = self.recent.clone().next_back().map(copied);
        match self.sorted.split_last() {
            Some((&highest, rest)) if highest_recent.is_none_or(|recent| highest > recent) => {
                self.sorted = rest;
                Some(highest)
            }
            _ => self.recent.next_back().map(copied),
        }
    }
}

impl ExactSizeIterator for Iter<'_> {}

fn copied((&result, &count): (&i64, &u64)) -> Entry {
    (result, count)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(64))]

        /// The lists are long and short, so that both ways of adding are taken.
        #[test]
        fn counts_agree_with_a_plain_map(
            lists in vec(prop_oneof![
                vec((-900..900i64, 1..9u64), 0..5),
                vec((-900..900i64, 1..9u64), 0..600),
            ], 1..8),
        ) {
            let mut one_by_one = Counts::default();
            let mut list_by_list = Counts::default();
            let mut expected = BTreeMap::new();
            for list in lists {
                for &(result, times) in &list {
                    one_by_one.add(result, times);
                    *expected.entry(result).or_insert(0) += times;
                }
                list_by_list.add_all(Counts::from_entries(list));
            }
            for counts in [one_by_one, list_by_list] {
                prop_assert_eq!(counts.iter().len(), expected.len());
                prop_assert!(counts.iter().eq(expected.iter().map(copied)));
                prop_assert!(counts.iter().rev().eq(expected.iter().rev().map(copied)));
                prop_assert!(expected.iter().all(|(&result, &count)| counts.get(result) == count));
                let middle: BTreeMap<i64, u64> = counts.within(-300..=400).collect();
                prop_assert!(middle.iter().eq(expected.range(-300..=400)));
            }
        }
    }
}
