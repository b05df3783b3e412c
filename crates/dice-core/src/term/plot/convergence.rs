//! Graphs of a running estimate that converges on its exact value.

use std::ops::RangeInclusive;

use super::model::{Plot, Unit};
use crate::exact::Fraction;
use crate::simulate::Trace;
use crate::stats::Confidence;
use crate::term::Style;

/// A number of trials, and the estimate after that many.
type RunningEstimate = (u64, f64);

const PROBABILITIES: RangeInclusive<f64> = 0.0..=1.0;
const ALL_NUMBERS: RangeInclusive<f64> = f64::NEG_INFINITY..=f64::INFINITY;

/// The graph shows at least this many times the band's width at the end of the run.
const BAND_WIDTHS_SHOWN: f64 = 2.5;

/// What a running estimate converges on.
struct Limit {
    value: f64,
    /// Its name in the legend.
    name: String,
    /// The standard deviation of one trial, if the trials are independent.
    deviation: Option<f64>,
    /// The values that an estimate can have.
    possible: RangeInclusive<f64>,
}

impl Limit {
    fn probability(exact: &Fraction, deviation: Option<f64>) -> Self {
        let name = format!("exact {}", exact.short().unwrap_or_else(|| exact.percent(2)));
        Self { value: exact.value(), name, deviation, possible: PROBABILITIES }
    }

    /// The 95% margin of error after this many trials, by the normal approximation.
    fn margin(&self, trials: u64) -> f64 {
        let standard_error = self.deviation.unwrap_or(0.0) / (trials.max(1) as f64).sqrt();
        Confidence::USUAL.z() * standard_error
    }

    /// The possible values that are within `distance` of the limit.
    fn within(&self, distance: f64) -> RangeInclusive<f64> {
        let low = (self.value - distance).max(*self.possible.start());
        let high = (self.value + distance).min(*self.possible.end());
        low..=high
    }
}

impl Plot {
    /// The running frequency of independent trials, inside the band that holds 95% of runs at each
    /// point (by the normal approximation).
    pub fn convergence_in_band(title: &str, x_name: &str, trace: &Trace, exact: &Fraction) -> Self {
        let chance = exact.value();
        let deviation = (chance * (1.0 - chance)).sqrt();
        running_frequency(title, x_name, trace, &Limit::probability(exact, Some(deviation)))
    }

    /// The running frequency with no band, for trials that are not independent.
    pub fn convergence(title: &str, x_name: &str, trace: &Trace, exact: &Fraction) -> Self {
        running_frequency(title, x_name, trace, &Limit::probability(exact, None))
    }

    /// The running mean of independent trials, inside its 95% band. `deviation` is the standard
    /// deviation of one trial.
    pub fn running_mean(
        title: &str,
        x_name: &str,
        run: &[RunningEstimate],
        exact: &Fraction,
        deviation: f64,
    ) -> Self {
        let limit = Limit {
            value: exact.value(),
            name: format!("exact mean {}", exact.short().unwrap_or_else(|| exact.decimal(4))),
            deviation: Some(deviation),
            possible: ALL_NUMBERS,
        };
        add_run(Plot::new(title, x_name, Unit::Number).measuring("mean so far"), run, &limit)
    }
}

fn running_frequency(title: &str, x_name: &str, trace: &Trace, limit: &Limit) -> Plot {
    let run: Vec<RunningEstimate> =
        trace.points().iter().map(|point| (point.trials(), point.value())).collect();
    add_run(Plot::new(title, x_name, Unit::Share).measuring("relative frequency"), &run, limit)
}

fn add_run(mut plot: Plot, run: &[RunningEstimate], limit: &Limit) -> Plot {
    plot.x_starts_at_zero = true;
    if limit.deviation.is_some() {
        let range_at =
            |&(trials, _): &RunningEstimate| (trials as i64, limit.within(limit.margin(trials)));
        let band: Vec<_> = run.iter().map(range_at).collect();
        plot = plot.band("95% range", &band);
    }

    // The first tenth of a run swings so widely that it would flatten the rest, so zoom past it.
    let total = run.last().map_or(0, |&(trials, _)| trials);
    let later = run.iter().filter(|&&(trials, _)| trials >= total / 10);
    let errors = later.map(|(_, estimate)| (estimate - limit.value).abs());
    let distance_shown = errors.fold(BAND_WIDTHS_SHOWN * limit.margin(total), f64::max);

    plot.level(&limit.name, limit.value)
        .styled(Style::Exact)
        .line("this run", run.iter().map(|&(trials, estimate)| (trials as i64, estimate)))
        .styled(Style::Simulated)
        .zoomed(limit.within(distance_shown))
}
