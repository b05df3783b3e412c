//! Turning bins into the points of a graph.

use std::ops::RangeInclusive;

use super::bins::{Bin, Bins, MAX_BINS, SumView};
use crate::exact::Event;
use crate::simulate::Tally;
use crate::stats::{Binomial, NormalCurve};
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
    pub(crate) fn for_one_graph(bins: &Bins) -> Self {
        let highest = bins.open_bin().or(bins.body.last().copied());
        let span = match (bins.body.first(), highest) {
            (Some(lowest), Some(highest)) => highest.first - lowest.first,
            _ => 0,
        };
        let is_too_sparse = !bins.is_grouped() && span / bins.spacing > MAX_BINS as i64;
        if is_too_sparse { Self::Categories } else { Self::PerBin }
    }
}

/// Places some bins on a graph. The bins of rare results at each end are left out.
pub struct Placement<'a> {
    bins: &'a Bins<'a>,
    view: SumView,
    scale: Scale,
    /// The bins that get a point.
    drawn: Vec<Bin>,
}

impl<'a> Placement<'a> {
    /// Places the bins on this scale.
    pub fn new(bins: &'a Bins<'a>, view: SumView, scale: Scale) -> Self {
        let mut drawn = bins.body.clone();
        // An open bin has no width, so it has no height on the other scales.
        if matches!(scale, Scale::PerBin | Scale::Categories) {
            drawn.extend(bins.open_bin());
        }
        Self { bins, view, scale, drawn }
    }

    /// Adds the impossible results at the edges of each gap, so that a line drops to zero there.
    pub fn with_gap_edges(mut self) -> Self {
        if self.bins.is_grouped() || matches!(self.scale, Scale::Categories) {
            return self;
        }
        for pair in self.bins.body.windows(2) {
            self.drawn.push(Bin::single(pair[0].first + self.bins.spacing));
            self.drawn.push(Bin::single(pair[1].first - self.bins.spacing));
        }
        self.drawn.sort_by_key(|bin| bin.first);
        self.drawn.dedup();
        self
    }

    /// The exact chances, or without exact odds the shares in the sample.
    pub fn exact(&self) -> Vec<Point> {
        self.points(|event| self.bins.frequencies.share(event))
    }

    /// The shares of the rolls.
    pub fn sampled(&self, tally: &Tally) -> Vec<Point> {
        self.points(|event| tally.estimate(event).value())
    }

    /// The range that holds each share in 95% of runs of this many rolls.
    pub(crate) fn likely_ranges(&self, rolls: u64) -> Vec<(i64, RangeInclusive<f64>)> {
        let counts =
            |event: &Event| Binomial::new(rolls, self.bins.frequencies.share(event)).likely_range();
        let lows = self.points(|event| *counts(event).start() as f64 / rolls as f64);
        let highs = self.points(|event| *counts(event).end() as f64 / rolls as f64);
        lows.into_iter().zip(highs).map(|((x, low), (_, high))| (x, low..=high)).collect()
    }

    /// The normal curve's chances. Where bins are single results, the curve goes on for up to three
    /// more at each end, until it is near zero.
    pub fn normal(&self, curve: &NormalCurve) -> Vec<Point> {
        let mut points =
            self.points(|event| curve.chance(*event.sums().start(), *event.sums().end()));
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
        points.sort_by_key(|&(x, _)| x);
        points
    }

    /// The labels for the values of x that do not speak for themselves.
    pub(crate) fn x_labels(&self) -> Vec<(i64, String)> {
        let mut labels = Vec::new();
        for (index, &bin) in self.drawn.iter().enumerate() {
            match (self.scale, bin.last) {
                (Scale::Categories, Some(_)) => labels.push((index as i64, commas(bin.first))),
                (Scale::Categories, None) => labels.push((index as i64, open_label(bin))),
                (_, None) => labels.push((self.position(bin), open_label(bin))),
                (_, Some(_)) => {}
            }
        }
        labels
    }

    fn points(&self, chance_of: impl Fn(&Event) -> f64) -> Vec<Point> {
        let mut points = Vec::new();
        for (index, &bin) in self.drawn.iter().enumerate() {
            let chance = chance_of(&bin.event(self.view));
            points.extend(self.point(index, bin, chance));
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
                let (low, high) = curve.edges(bin.first, bin.last?);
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

fn open_label(bin: Bin) -> String {
    format!("{}+", commas(bin.first))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;
    use crate::screens::sums::{ChosenDice, Sums};

    /// The exact points of a line graph.
    fn line(dice: &str, scale: fn(&ChosenDice) -> Scale) -> Vec<Point> {
        let dice = ChosenDice::own(dice).unwrap();
        let bins = Bins::of(&Sums::exact(&dice, Seed(1)), MAX_BINS);
        Placement::new(&bins, SumView::Exactly, scale(&dice)).with_gap_edges().exact()
    }

    fn x_values(dice: &str) -> Vec<i64> {
        line(dice, |_| Scale::PerBin).into_iter().map(|(x, _)| x).collect()
    }

    #[test]
    fn a_line_visits_the_impossible_results_at_the_edges_of_a_gap() {
        assert_eq!(x_values("d{1,2,4,9}"), [1, 2, 3, 4, 5, 8, 9]);
        assert_eq!(x_values("d3*5"), [5, 10, 15]);
    }

    #[test]
    fn a_bin_is_drawn_at_its_middle() {
        assert_eq!(x_values("d100")[..2], [3, 8]);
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
