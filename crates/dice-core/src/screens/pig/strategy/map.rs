//! A strategy's hold threshold at every pair of scores, as plain data.

use std::ops::RangeInclusive;

use crate::{Threads, parallel};

/// By the player's own score and then the other's: the fewest turn points at which the player
/// holds, or `None` where the player rolls for the goal.
pub(super) struct HoldMap(Vec<Vec<Option<u32>>>);

impl HoldMap {
    /// Asks `threshold` about every pair of scores below the goal. `progress` is told of each row.
    pub(super) fn new(
        goal: u32,
        threshold: impl Fn(u32, u32) -> Option<u32> + Sync,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let own_scores: Vec<u32> = (0..goal).collect();
        Self(parallel::map(&own_scores, Threads::all_cores(), |&own| {
            // The turn ends at the goal, so a threshold at or past it is never used.
            let is_before_goal = |&points: &u32| points < goal - own;
            let row = (0..goal).map(|other| threshold(own, other).filter(is_before_goal)).collect();
            progress(1);
            row
        }))
    }

    pub(super) fn goal(&self) -> u32 {
        self.0.len() as u32
    }

    pub(super) fn rows(&self) -> &[Vec<Option<u32>>] {
        &self.0
    }

    pub(super) fn at(&self, own: u32, other: u32) -> Option<u32> {
        self.0[own as usize][other as usize]
    }

    /// The scores from 0 up in a round step, chosen so that there are at most `limit` of them.
    pub(super) fn sample_scores(&self, limit: usize) -> Vec<u32> {
        const ROUND_STEPS: [usize; 9] = [1, 2, 5, 10, 20, 25, 50, 100, 250];
        let goal = self.0.len();
        let step = ROUND_STEPS.into_iter().find(|&step| goal.div_ceil(step) <= limit);
        (0..self.goal()).step_by(step.unwrap_or(goal)).collect()
    }

    /// Splits the thresholds into at most `count` rising ranges, for shading. They are cut at
    /// quantiles: with equal widths, a few very high thresholds would take most of the shades.
    pub(super) fn bands(&self, count: usize) -> Bands {
        let mut thresholds: Vec<u32> = self.0.iter().flatten().flatten().copied().collect();
        thresholds.sort_unstable();
        let mut ranges = Vec::new();
        let mut remaining = &thresholds[..];
        while let Some(&lowest) = remaining.first() {
            let band_size = remaining.len().div_ceil(count - ranges.len());
            let highest = remaining[band_size - 1];
            ranges.push(lowest..=highest);
            remaining = &remaining[remaining.partition_point(|&points| points <= highest)..];
        }
        Bands(ranges)
    }
}

/// Rising ranges that together hold every threshold of a map.
pub(super) struct Bands(Vec<RangeInclusive<u32>>);

impl Bands {
    /// The index of the band that holds this threshold.
    pub(super) fn index_of(&self, threshold: u32) -> usize {
        self.0.partition_point(|range| *range.end() < threshold)
    }

    /// Each band as a legend names it: `18-21`, or `22`.
    pub(super) fn labels(&self) -> impl Iterator<Item = String> {
        let widened = |range: &RangeInclusive<u32>| (*range.start()).into()..=(*range.end()).into();
        self.0.iter().map(move |range| crate::text::count_range(widened(range)))
    }
}
