//! Following a running frequency, at once or live.

use super::{Console, Failure, Pace, Page};
use crate::Trials;
use crate::simulate::Trace;
use crate::stats::Estimate;
use crate::text::commas;

/// Plays on to a number of trials, reporting progress, and returns the estimate there.
type RunTo<'a> = &'a mut dyn FnMut(Trials, &(dyn Fn(u64) + Sync)) -> Estimate;

impl Console {
    /// Asks how many trials to add to those that are `done`, and returns the new total.
    pub fn ask_for_more(&mut self, done: u64, usual: Trials) -> Result<Trials, Failure> {
        let room = Trials::MAX.get().saturating_sub(done);
        if room == 0 {
            self.note("That is the limit of 10^12 already.");
            return Ok(Trials::MAX);
        }
        self.ask("How many more?", &commas(usual.get().min(room)), |answer| {
            Trials::new(done + Trials::read_up_to(answer, room)?.get())
        })
    }

    /// Carries a trace on to `total` trials, or as far as the person watching lets it go. `draw`
    /// shows how a live run stands. A whole run leaves the same trace at either pace.
    pub fn run_traced(
        &mut self,
        trace: &mut Trace,
        total: Trials,
        pace: Pace,
        run_to: RunTo,
        draw: &dyn Fn(&mut Page, &Trace),
    ) -> Result<(), Failure> {
        if pace == Pace::Live {
            // Frames fall where the clock puts them, so they are kept out of the trace itself.
            let mut watched = trace.clone();
            let mut run_to = |stop| run_to(stop, &|_| ());
            let reached = self.live(total, &mut |frame, page| {
                for stop in Trace::stops(total).take_while(|&stop| stop <= frame) {
                    trace.visit(stop, &mut run_to);
                    watched.visit(stop, &mut run_to);
                }
                watched.visit(frame, &mut run_to);
                draw(page, &watched);
            })?;
            if reached < total {
                *trace = watched;
                return Ok(());
            }
        }
        self.with_progress(total.get().saturating_sub(trace.latest().trials()), |progress| {
            trace.extend_to(total, |stop| run_to(stop, progress));
        });
        Ok(())
    }
}
