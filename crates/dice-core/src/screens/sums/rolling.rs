//! Rolling some dice on, at once or live.

use super::compare::Comparison;
use super::sums::{Progress, Sums};
use crate::Trials;
use crate::simulate::Trace;
use crate::term::{Console, Failure, Pace, Page};

impl Console {
    /// Rolls each of these on to `total`, or as far as the person watching lets them go.
    pub fn roll_sums(
        &mut self,
        all: &mut [Sums],
        total: Trials,
        pace: Pace,
    ) -> Result<(), Failure> {
        if let [sums] = all
            && sums.dice.is_question()
        {
            let (mut trace, dice) = (std::mem::take(&mut sums.trace), sums.dice);
            let mut run_to = |stop, progress: Progress| {
                sums.roll_to(stop, progress);
                sums.yes()
            };
            let draw = |page: &mut Page, trace: &Trace| {
                page.question(dice, "simulated", &[trace.latest()]);
                dice.convergence(trace).iter().for_each(|plot| page.plot(plot));
            };
            self.run_traced(&mut trace, total, pace, &mut run_to, &draw)?;
            sums.trace = trace;
            return Ok(());
        }
        let total = match pace {
            Pace::AtOnce => total,
            Pace::Live => self.live(total, &mut |count, page| {
                all.iter_mut().for_each(|sums| sums.roll_to(count, &|_| ()));
                match &*all {
                    [sums] => sums.plot().iter().for_each(|plot| page.plot(plot)),
                    several => page.plot(&Comparison::plot(several)),
                }
            })?,
        };
        let left = all.iter().map(|sums| total.get().saturating_sub(sums.rolls())).sum();
        self.with_progress(left, |progress| {
            all.iter_mut().for_each(|sums| sums.roll_to(total, progress))
        });
        Ok(())
    }
}
