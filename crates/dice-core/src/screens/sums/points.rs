//! Turning bins into the points of a graph.

use std::ops::RangeInclusive;

use super::bins::{Bins, MAX_BINS, SumView};
use super::data::Sums;
use crate::sort;
use crate::stats::{Bin, Binomial, NormalCurve};
use crate::text::commas;

/// How far from the mean a graph of z-scores goes, in hundredths of a standard deviation.
pub const MAX_Z_HUNDREDTHS: i64 = 350;

type Point = (i64, f64);

/// What a graph's axes measure.
#[derive(Clone, Copy, Debug)]
pub enum Scale {
    /// x is the result, and y is the chance of the whole bin.
    PerBin,
    /// As [`Scale::PerBin`], but x is only the bin's position: 0, 1, 2, ...
    /// It suits results that are too far apart to share an axis.
    Categories,
    /// x is the result, and y is the average chance of one result in the bin, so that dice with
    /// different bins can be compared.
    PerResult,
    /// x is the z-score in hundredths, and y is the probability density, so that any dice can be
    /// compared with the standard normal curve.
    Standardised(NormalCurve),
}

impl Scale {
    /// The scale for a graph of one set of dice.
    pub(super) fn for_one_graph(bins: &Bins) -> Self {
        let highest = bins.tail().or(bins.body.last().copied());
        let span = match (bins.body.first(), highest) {
            (Some(lowest), Some(highest)) => highest.first - lowest.first,
            _ => 0,
        };
        let is_too_sparse = !bins.is_grouped() && span / bins.spacing > MAX_BINS as i64;
        if is_too_sparse { Self::Categories } else { Self::PerBin }
    }
}

/// Places the bins of one set of dice on a graph. The rare results at each end are left out,
/// except for an "N or more".
pub struct Placement<'a> {
    sums: &'a Sums<'a>,
    bins: &'a Bins,
    view: SumView,
    scale: Scale,
    /// The bins that get a point.
    drawn: Vec<Bin>,
}

impl<'a> Placement<'a> {
    /// Places the bins on this scale.
    pub fn new(sums: &'a Sums, bins: &'a Bins, view: SumView, scale: Scale) -> Self {
        let mut drawn = bins.body.clone();
        // A tail has no width, so it has no height on the other scales.
        if matches!(scale, Scale::PerBin | Scale::Categories) {
            drawn.extend(bins.tail());
        }
        Self { sums, bins, view, scale, drawn }
    }

    /// The exact chances, or without exact odds the shares in the sample.
    pub fn exact(&self) -> Vec<Point> {
        self.broken_at_gaps(|bin| self.sums.frequencies().chance(bin).value())
    }

    /// The shares of the rolls.
    pub fn sampled(&self) -> Vec<Point> {
        self.broken_at_gaps(|bin| self.sums.tally().estimate(&bin.event()).value())
    }

    /// The range that holds each share in 95% of runs of this many rolls.
    pub(super) fn likely_ranges(&self) -> Vec<(i64, RangeInclusive<f64>)> {
        let rolls = self.sums.rolls();
        let chance = |bin| self.sums.frequencies().chance(bin).value();
        let counts = |bin| Binomial::new(rolls, chance(bin)).likely_range();
        let lows = self.points(|bin| *counts(bin).start() as f64 / rolls as f64);
        let highs = self.points(|bin| *counts(bin).end() as f64 / rolls as f64);
        lows.into_iter().zip(highs).map(|((x, low), (_, high))| (x, low..=high)).collect()
    }

    /// The normal curve's chances. Where bins are single results, the curve goes on for up to three
    /// more at each end, until it is near zero.
    pub fn normal(&self, curve: &NormalCurve) -> Vec<Point> {
        let mut points = self.points(|bin| curve.chance(bin.first, bin.last));
        let can_extend = self.view == SumView::Exactly
            && !self.bins.is_grouped()
            && matches!(self.scale, Scale::PerBin | Scale::PerResult);
        if !can_extend || points.is_empty() {
            return points;
        }

        let (lowest, _) = points[0];
        let (highest, _) = points[points.len() - 1];
        let peak = points.iter().map(|&(_, chance)| chance).fold(0.0, f64::max);
        for steps in 1..=3 {
            let distance = steps * self.bins.spacing;
            for result in [lowest - distance, highest + distance] {
                let chance = curve.chance(result, result);
                if chance > peak / 20.0 {
                    points.push((result, chance));
                }
            }
        }
        sort::by_key(&mut points, |&(x, _)| x);
        points
    }

    /// The labels for the values of x that do not speak for themselves.
    pub(super) fn x_labels(&self) -> Vec<(i64, String)> {
        let mut labels = Vec::new();
        for (index, &bin) in self.drawn.iter().enumerate() {
            let label = commas(bin.first) + if bin.is_open() { "+" } else { "" };
            if matches!(self.scale, Scale::Categories) {
                labels.push((index as i64, label));
            } else if bin.is_open() {
                labels.push((self.position(bin), label));
            }
        }
        labels
    }

    fn points(&self, chance_of: impl Fn(Bin) -> f64) -> Vec<Point> {
        let mut points = self.broken_at_gaps(chance_of);
        points.retain(|(_, y)| !y.is_nan());
        points
    }

    /// A point for each bin. Where results cannot be rolled, one whose y is NaN breaks a line.
    fn broken_at_gaps(&self, chance_of: impl Fn(Bin) -> f64) -> Vec<Point> {
        let mut points: Vec<Point> = Vec::new();
        for (index, &bin) in self.drawn.iter().enumerate() {
            if let Some(&(x, _)) = points.last()
                && self.bins.have_gap(self.drawn[index - 1], bin)
            {
                points.push((x, f64::NAN));
            }
            points.extend(self.point(index, bin, chance_of(self.view.shown(bin))));
        }
        points
    }

    /// `None` for a bin that lies outside the range of z-scores that is shown.
    fn point(&self, index: usize, bin: Bin, chance: f64) -> Option<Point> {
        match self.scale {
            Scale::Categories => Some((index as i64, chance)),
            Scale::PerResult if self.view == SumView::Exactly => {
                Some((self.position(bin), chance / self.bins.results_per_bin() as f64))
            }
            Scale::PerBin | Scale::PerResult => Some((self.position(bin), chance)),
            Scale::Standardised(curve) => {
                let (low, high) = curve.edges(bin.first, bin.last);
                let x = (100.0 * low.midpoint(high)).round() as i64;
                (x.abs() <= MAX_Z_HUNDREDTHS && low < high).then_some((x, chance / (high - low)))
            }
        }
    }

    /// A bin is drawn at its middle result, or at its first for the chance of that or more.
    fn position(&self, bin: Bin) -> i64 {
        match self.view {
            SumView::Exactly => {
                bin.first + (self.bins.results_per_bin() - 1) / 2 * self.bins.spacing
            }
            SumView::AtLeast => bin.first,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;
    use crate::screens::sums::ChosenDice;

    /// The exact points of a line graph.
    fn line(dice: &str, scale: fn(&ChosenDice) -> Scale) -> Vec<Point> {
        let dice = ChosenDice::own(dice).unwrap();
        let sums = Sums::exact(&dice, Seed(1));
        Placement::new(&sums, &Bins::of(&[sums], MAX_BINS), SumView::Exactly, scale(&dice)).exact()
    }

    /// The x of each point, with `|` where the line breaks.
    fn x_values(dice: &str) -> String {
        let shown = |(x, y): Point| if y.is_nan() { "|".into() } else { x.to_string() };
        Vec::from_iter(line(dice, |_| Scale::PerBin).into_iter().map(shown)).join(" ")
    }

    #[test]
    fn no_line_passes_through_results_that_cannot_be_rolled() {
        assert_eq!(x_values("d{1,2,4,9}"), "1 2 | 4 | 9");
        assert_eq!(x_values("d3*5"), "5 | 10 | 15");
        assert_eq!(x_values("d50+1000*d2"), "1025 | 2025");
    }

    #[test]
    fn a_bin_is_drawn_at_its_middle() {
        assert!(x_values("d100").starts_with("3 8 "));
    }

    #[test]
    fn standardised_sums_approach_the_standard_normal_curve() {
        let largest_gap = |dice| {
            let points = line(dice, |dice| Scale::Standardised(*dice.normal_curve().unwrap()));
            let density = |z: f64| (-z * z / 2.0).exp() * 0.398_942;
            let gaps = points.into_iter().map(|(x, y)| (y - density(x as f64 / 100.0)).abs());
            gaps.fold(0.0, f64::max)
        };
        let gaps = ["d6", "2d6", "5d6", "30d6*3+1"].map(largest_gap);
        assert!(gaps.is_sorted_by(|a, b| a > b) && gaps[0] > 0.14 && gaps[3] < 0.007, "{gaps:?}");
    }
}
