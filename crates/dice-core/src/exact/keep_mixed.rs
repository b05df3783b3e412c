//! The sum of the best few of some different rolls, as in `{d8, d6, 2d4}kh2`, without listing their
//! combinations.
//!
//! The *cut-off* is the value of the last roll that is kept. It is `c` when fewer than `kept` rolls
//! are better than `c`, unless fewer than `kept` are at least as good. So the ways of each cut-off
//! are the difference of two counts, and in both, the kept rolls that are not counted show `c`.
//!
//! Placing the rolls face by face would give the same result, but there the work can double with
//! each different roll.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::convolution;
use super::cost::Cost;
use super::shape::Shape;
use super::weights::Weights;

/// One roll, split at a value.
struct SplitRoll {
    /// The scores on the better side of the split.
    better_scores: Weights,
    worse_ways: BigUint,
}

/// `best_first` has every value of the rolls, from the best to the worst. At least one roll must
/// be kept.
pub(crate) fn sum_of_best(
    rolls: &[Weights],
    best_first: &[i64],
    kept: usize,
    score: &dyn Fn(i64) -> i64,
) -> Weights {
    let unsplit =
        |roll: &Weights| SplitRoll { better_scores: Weights::default(), worse_ways: roll.total() };
    let mut splits: Vec<SplitRoll> = rolls.iter().map(unsplit).collect();
    let mut sums = BTreeMap::<i64, BigUint>::new();
    let mut better = sums_by_count(&splits, kept);
    for &cut_off in best_first {
        for (roll, split) in rolls.iter().zip(&mut splits) {
            if let Some(ways) = roll.get(cut_off) {
                split.better_scores.add(score(cut_off), ways.clone());
                split.worse_ways -= ways;
            }
        }
        let at_least_as_good = sums_by_count(&splits, kept);
        let rest_of_sum = |count: usize| (kept - count) as i64 * score(cut_off);
        for (count, partial_sums) in better.iter().enumerate() {
            for (sum, ways) in partial_sums.iter() {
                *sums.entry(sum + rest_of_sum(count)).or_default() += ways;
            }
        }
        for (count, partial_sums) in at_least_as_good.iter().enumerate() {
            for (sum, ways) in partial_sums.iter() {
                *sums.entry(sum + rest_of_sum(count)).or_default() -= ways;
            }
        }
        better = at_least_as_good;
    }
    sums.into_iter().collect()
}

/// For each count below `kept`: the sums of the better scores, when exactly that many rolls are on the
/// better side of the split.
fn sums_by_count(splits: &[SplitRoll], kept: usize) -> Vec<Weights> {
    let mut sums = vec![Weights::default(); kept];
    sums[0] = Weights::certain(0);
    for SplitRoll { better_scores, worse_ways } in splits {
        for count in (0..kept).rev() {
            let if_worse = sums[count].iter().map(|(sum, ways)| (sum, ways * worse_ways));
            let if_better = match count {
                0 => Weights::default(),
                _ => convolution::sum(&sums[count - 1], better_scores),
            };
            sums[count] = if_worse.chain(if_better).collect();
        }
    }
    sums
}

/// The cost of [`sum_of_best`]. `scores` covers every roll, and `bits` is for them all together.
/// See [`cost`](super::cost) for how it was measured.
pub(crate) fn cost(scores: Shape, values: f64, rolls: usize, kept: usize, bits: f64) -> Cost {
    // On average, half the values are better than the split, and so are half the kept rolls.
    let high = scores.low + (scores.dense_len() / 2.0) as i128 * scores.step;
    let len = (scores.len / 2.0).ceil();
    let better = Shape { high, len, runs: len.min(8.0), bits: bits / rolls as f64, ..scores };
    let sums = Shape { bits, ..better.times(kept as u32 / 2) };
    let convolving = if kept > 1 { convolution::cost(sums, better).nanos } else { 0.0 };
    let step = 200.0 + 150.0 * sums.len + convolving;
    Cost { nanos: values * (rolls * kept) as f64 * step, bytes: 8.0 * kept as f64 * sums.bytes() }
}
