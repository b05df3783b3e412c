//! Counts the results of a stretch of trials faster than a tally can, one at a time.

use crate::notation::bounds::Bounds;

/// Counts values in an array, unless the array would be mostly empty. Then it lists them.
pub(super) struct ResultCounter {
    /// The value at index 0 of `counts`.
    lowest: i64,
    counts: Vec<u32>,
    /// The values that have no place in `counts`.
    listed: Vec<i64>,
}

impl ResultCounter {
    /// A counter for at most `max_values` values, which is less than 2^32.
    pub(super) fn new(bounds: Bounds, max_values: u64) -> Self {
        let width = bounds.high.abs_diff(bounds.low) + 1;
        let array_length = if width <= 4 * max_values { width as usize } else { 0 };
        Self { lowest: bounds.low, counts: vec![0; array_length], listed: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, value: i64) {
        match self.counts.get_mut(value.wrapping_sub(self.lowest) as usize) {
            Some(count) => *count = count.wrapping_add(1),
            None => self.listed.push(value),
        }
    }

    /// Each value that was added, with how often.
    pub(super) fn into_counts(mut self) -> Vec<(i64, u64)> {
        let mut counts = Vec::new();
        for (value, count) in (self.lowest..).zip(self.counts) {
            if count > 0 {
                counts.push((value, count.into()));
            }
        }
        self.listed.sort_unstable();
        for equal_values in self.listed.chunk_by(i64::eq) {
            counts.push((equal_values[0], equal_values.len() as u64));
        }
        counts
    }
}
