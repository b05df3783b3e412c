//! The graph of a running frequency closing in on the exact answer.

use super::axis::Unit;
use super::model::Plot;
use crate::exact::Fraction;
use crate::simulate::Trace;
use crate::stats::{Confidence, Estimate};
use crate::term::Style;

impl Plot {
    /// The running frequency of independent trials, inside the band that holds 95% of runs at each
    /// point (by the normal approximation).
    pub fn convergence_in_band(title: &str, x_name: &str, trace: &Trace, exact: &Fraction) -> Self {
        let chance = exact.value();
        let reach =
            |trials: u64| Confidence::USUAL.z() * (chance * (1.0 - chance) / trials as f64).sqrt();
        let range = |point: &Estimate| {
            let reach = reach(point.trials());
            (point.trials() as i64, (chance - reach).max(0.0)..=(chance + reach).min(1.0))
        };
        Self::new(title, x_name, Unit::Share)
            .band("95% band", &Vec::from_iter(trace.points().iter().map(range)))
            .converging(trace, exact, 2.5 * reach(trace.latest().trials()))
    }

    /// The running frequency alone, for trials that are not independent.
    pub fn convergence(title: &str, x_name: &str, trace: &Trace, exact: &Fraction) -> Self {
        Self::new(title, x_name, Unit::Share).converging(trace, exact, 0.0)
    }

    /// Zooms in on all but the first tenth of the run, whose swings would flatten the rest.
    fn converging(self, trace: &Trace, exact: &Fraction, least_reach: f64) -> Self {
        let (chance, trials) = (exact.value(), trace.latest().trials());
        let settled = trace.points().iter().filter(|point| point.trials() >= trials / 10);
        let reach = settled.map(|point| (point.value() - chance).abs()).fold(least_reach, f64::max);
        let run = trace.points().iter().map(|point| (point.trials() as i64, point.value()));
        self.level(&format!("exact {exact}"), chance)
            .styled(Style::Exact)
            .line("this run", run)
            .styled(Style::Simulated)
            .measuring("share so far")
            .zoomed((chance - reach).max(0.0)..=(chance + reach).min(1.0))
    }
}
