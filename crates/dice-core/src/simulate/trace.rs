//! An estimate at intervals along a run, to show it converging.

use crate::Trials;
use crate::roller::BATCH_SIZE;
use crate::stats::Estimate;

/// An estimate at about a hundred points along a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    points: Vec<Estimate>,
}

impl Trace {
    /// Carries the trace on to `total` trials. `run_to` must play on to the number it is given and
    /// return the estimate there.
    pub fn extend_to(&mut self, total: Trials, mut run_to: impl FnMut(Trials) -> Estimate) {
        Self::stops(total).for_each(|stop| self.visit(stop, &mut run_to));
    }

    /// Where a run of this length is looked at.
    pub(crate) fn stops(total: Trials) -> impl Iterator<Item = Trials> {
        const POINTS: u64 = 100;
        // In a long run the stops fall between batches, where no thread is left waiting.
        let grain = if total.get() > POINTS * BATCH_SIZE { BATCH_SIZE } else { 1 };
        let on_the_way = (1..POINTS).map(move |point| total.get() * point / POINTS / grain * grain);
        on_the_way.filter_map(|stop| Trials::new(stop).ok()).chain([total])
    }

    /// Adds the estimate at `stop`, unless the trace is there already.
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
