//! The dot plot of many runs: their counts in bins, over the binomial distribution.

use std::ops::RangeInclusive;

use crate::stats::Binomial;
use crate::term::{Plot, Style, Unit};
use crate::text::commas;

/// The counts that share one column of dots.
type CountRange = RangeInclusive<u64>;

/// The graph reaches at least this many standard deviations from the mean.
const DEVIATIONS_SHOWN: f64 = 3.2;

/// How many bins the 95% range may be cut into. The whole graph has about 1.6 times as many.
const MAX_BINS_IN_RANGE: u64 = 22;
const MIN_BINS_IN_RANGE: u64 = 11;

pub(super) fn plot(title: &str, x_name: &str, counts: &[u64], trials: u64, chance: f64) -> Plot {
    let exact = Binomial::new(trials, chance);
    let likely = exact.likely_range();
    let distance = DEVIATIONS_SHOWN * exact.deviation();
    let lowest = counts.iter().copied().fold((exact.mean() - distance).round() as u64, u64::min);
    let highest = counts.iter().copied().fold((exact.mean() + distance).round() as u64, u64::max);
    let width = bin_width(&likely);

    let mut curve = Vec::new();
    let mut inside = Vec::new();
    let mut outside = Vec::new();
    for bin in bins(lowest..=highest.min(trials), &likely, width) {
        let x = bin.start().midpoint(*bin.end()) as i64;
        // A bin that was cut short is scaled up, to keep the curve smooth.
        let chance_per_count = (1.0 - exact.chance_outside(&bin)) / length(&bin) as f64;
        curve.push((x, counts.len() as f64 * chance_per_count * width as f64));

        let dots = counts.iter().filter(|count| bin.contains(count)).count();
        let stacks = if likely.contains(bin.start()) { &mut inside } else { &mut outside };
        if dots > 0 {
            stacks.push((x, 0.0..=dots as f64));
        }
    }

    let bin_note = if width > 1 { format!(" (bin width {})", commas(width)) } else { "".into() };
    Plot::new(format!("{title}{bin_note}"), x_name, Unit::Points)
        .measuring("runs")
        .band("95% range", &area_under(&curve, &likely))
        .line("expected", curve)
        .styled(Style::Exact)
        .stacks("a run", '●', &inside)
        .styled(Style::Simulated)
        .stacks(if outside.is_empty() { "" } else { "outside the range" }, 'x', &outside)
        .styled(Style::Simulated)
}

fn length(counts: &CountRange) -> u64 {
    counts.end() - counts.start() + 1
}

/// The width that comes nearest to cutting the 95% range into equal bins.
fn bin_width(likely: &RangeInclusive<u64>) -> u64 {
    let length = length(likely);
    if length <= MAX_BINS_IN_RANGE {
        return 1;
    }
    let widths = (MIN_BINS_IN_RANGE..=MAX_BINS_IN_RANGE).map(|bins| length.div_ceil(bins));
    let missing_percent = |&width: &u64| 100 * (length.next_multiple_of(width) - length) / width;
    widths.min_by_key(missing_percent).unwrap_or(1)
}

/// Bins that cover `shown`. Each is wholly inside the 95% range or wholly outside it, so the last
/// one inside may be cut short.
fn bins(shown: RangeInclusive<u64>, likely: &RangeInclusive<u64>, width: u64) -> Vec<CountRange> {
    let mut bins = Vec::new();
    let mut start = *likely.start();
    while start > *shown.start() {
        let below = start.saturating_sub(width)..=start - 1;
        start = *below.start();
        bins.push(below);
    }
    bins.reverse();
    for start in likely.clone().step_by(width as usize) {
        bins.push(start..=(start + width - 1).min(*likely.end()));
    }
    for start in (likely.end() + 1..=*shown.end()).step_by(width as usize) {
        bins.push(start..=start + width - 1);
    }
    bins
}

/// The part of the curve over the 95% range, from zero up.
fn area_under(
    curve: &[(i64, f64)],
    likely: &RangeInclusive<u64>,
) -> Vec<(i64, RangeInclusive<f64>)> {
    let (low, high) = (*likely.start() as i64, *likely.end() as i64);
    let between = curve.iter().map(|&(x, _)| x).filter(|&x| low < x && x < high);
    let xs = [low].into_iter().chain(between).chain([high]);
    xs.map(|x| (x, 0.0..=interpolate(curve, x))).collect()
}

/// The curve's height at `x`, by linear interpolation.
fn interpolate(curve: &[(i64, f64)], x: i64) -> f64 {
    let next = curve.partition_point(|&(point_x, _)| point_x < x).min(curve.len() - 1);
    let (left_x, left_y) = curve[next.saturating_sub(1)];
    let (right_x, right_y) = curve[next];
    let fraction = (x - left_x) as f64 / (right_x - left_x).max(1) as f64;
    left_y + fraction * (right_y - left_y)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(300))]

        #[test]
        fn bins_cover_every_count_once_and_never_straddle_the_range(
            lowest in 0..50u64,
            below in 0..100u64,
            inside in 0..300u64,
            above in 0..100u64,
        ) {
            let likely = lowest + below..=lowest + below + inside;
            let shown = lowest..=likely.end() + above;
            let bins = bins(shown.clone(), &likely, bin_width(&likely));
            for count in shown {
                prop_assert_eq!(bins.iter().filter(|bin| bin.contains(&count)).count(), 1);
            }
            for bin in bins {
                let is_inside = likely.contains(bin.start());
                prop_assert!(bin.into_iter().all(|count| likely.contains(&count) == is_inside));
            }
        }
    }
}
