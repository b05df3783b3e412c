//! Runs a simulation while recording its running frequency, at once or live.

use super::{Console, Failure, Pace, Page};
use crate::Trials;
use crate::simulate::Trace;
use crate::stats::Estimate;

/// Continues a simulation to a number of trials, reporting progress, and returns the estimate.
type RunTo<'a> = &'a mut dyn FnMut(Trials, &(dyn Fn(u64) + Sync)) -> Estimate;

impl Console {
    /// Extends a trace to `total` trials, or until the user stops a live run.
    ///
    /// `run_to` continues the simulation to a number of trials, reports its progress, and returns
    /// the estimate there. `draw` draws one frame of a live run. A finished run leaves the same
    /// trace at either pace.
    pub fn run_traced(
        &mut self,
        trace: &mut Trace,
        total: Trials,
        pace: Pace,
        run_to: RunTo,
        draw: &dyn Fn(&mut Page, &Trace),
    ) -> Result<(), Failure> {
        if pace == Pace::Live {
            // The trial counts of the frames depend on the clock. They are recorded in a copy, so that
            // the trace itself depends only on the seed.
            let mut shown = trace.clone();
            let mut run_silently = |stop| run_to(stop, &|_| ());
            let reached = self.live(total, &mut |frame, page| {
                for stop in Trace::stops(total).take_while(|&stop| stop <= frame) {
                    trace.visit(stop, &mut run_silently);
                    shown.visit(stop, &mut run_silently);
                }
                shown.visit(frame, &mut run_silently);
                draw(page, &shown);
            })?;
            if reached < total {
                *trace = shown;
                return Ok(());
            }
        }
        let remaining = total.get().saturating_sub(trace.latest().trials());
        self.with_progress(remaining, |progress| {
            trace.extend_to(total, |stop| run_to(stop, progress));
        });
        Ok(())
    }
}
