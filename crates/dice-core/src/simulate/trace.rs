//! An estimate recorded at intervals along a run, to show it converging.

use crate::Trials;
use crate::roller::BATCH_SIZE;
use crate::stats::Estimate;

/// An estimate at about a hundred points along a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    points: Vec<Estimate>,
}

impl Trace {
    /// Extends the trace to `total` trials. `run_to` must play on to the number of trials that it
    /// is given, and return the estimate there.
    pub fn extend_to(&mut self, total: Trials, mut run_to: impl FnMut(Trials) -> Estimate) {
        for stop in Self::stops(total) {
            self.visit(stop, &mut run_to);
        }
    }

    /// Adds a point to the end. It is ignored unless it has more trials than the latest one.
    pub fn push(&mut self, estimate: Estimate) {
        if estimate.trials() > self.latest().trials() {
            self.points.push(estimate);
        }
    }

    /// The numbers of trials at which a run of this length is recorded. The last is `total`.
    pub(crate) fn stops(total: Trials) -> impl Iterator<Item = Trials> {
        const POINTS: u64 = 100;
        // A long run stops only between batches, since one batch cannot be shared among threads.
        let unit = if total.get() > POINTS * BATCH_SIZE { BATCH_SIZE } else { 1 };
        let earlier_stops = (1..POINTS).filter_map(move |point| {
            let evenly_spaced = total.get() * point / POINTS;
            Trials::new(evenly_spaced - evenly_spaced % unit).ok()
        });
        earlier_stops.chain([total])
    }

    /// Runs on to `stop` and adds the estimate there, unless the trace has reached it already.
    pub(crate) fn visit(&mut self, stop: Trials, run_to: &mut dyn FnMut(Trials) -> Estimate) {
        if stop.get() > self.latest().trials() {
            self.points.push(run_to(stop));
        }
    }

    /// The estimate at the end of the run.
    pub fn latest(&self) -> Estimate {
        self.points.last().copied().unwrap_or_default()
    }

    /// Every estimate, in the order of the run.
    pub fn points(&self) -> &[Estimate] {
        &self.points
    }
}
