//! Animates a run. It starts with single trials and speeds up exponentially.

use std::time::{Duration, Instant};

use super::{Console, Failure, Page};
use crate::Trials;

const FRAME_TIME: Duration = Duration::from_millis(50);
const FRAMES: u64 = 200;

/// A run of only a few trials gets fewer frames.
const MAX_FRAMES_PER_TRIAL: u64 = 8;

/// How much more work a frame may do than the one before it.
const MAX_GROWTH: f64 = 4.0;

/// Whether a run is animated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// As fast as possible, with a progress bar if that is slow.
    AtOnce,
    /// As [`Console::live`] shows it.
    Live,
}

/// The flag that animates a run.
#[derive(clap::Args, Debug)]
pub struct LiveFlag {
    /// Redraw the graph as the results come in; space pauses and q stops
    #[arg(long)]
    live: bool,
}

impl LiveFlag {
    /// The pace that was asked for.
    pub fn pace(&self) -> Pace {
        if self.live { Pace::Live } else { Pace::AtOnce }
    }
}

impl Console {
    /// Animates a run for about ten seconds. `frame` must continue the run up to the count that it
    /// is given, which never falls, and draw the result so far. Space pauses, and `q` stops.
    ///
    /// Returns the count that was reached. Where no animation is possible, it returns `total` at
    /// once without calling `frame`. So afterwards, always finish the run up to the returned count.
    pub fn live(
        &mut self,
        total: Trials,
        frame: &mut dyn FnMut(Trials, &mut Page),
    ) -> Result<Trials, Failure> {
        if !(self.prints_text() && self.is_interactive()) {
            self.note_unused(&[("--live", true)], "unless the result is shown on a terminal");
            return Ok(total);
        }
        let mut schedule = Schedule::new(total);
        loop {
            let reached = schedule.next_count();
            let mut work_time = FRAME_TIME;
            let mut draw = |page: &mut Page, key_help: &str| {
                let start = Instant::now();
                page.with_footer(|page| frame(reached, page), |page| page.say(key_help));
                work_time = start.elapsed();
            };

            let mut running = |page: &mut Page| draw(page, "Space pauses, q stops.");
            let mut key = self.pause(FRAME_TIME, " q", &mut running)?;
            if key == Some(' ') {
                let mut paused = |page: &mut Page| draw(page, "Paused. Space continues, q stops.");
                key = self.pause(Duration::MAX, " q", &mut paused)?;
            }

            if key == Some('q') {
                return Ok(reached);
            }
            if reached == total || !self.is_interactive() {
                return Ok(total);
            }
            schedule.record_work_time(work_time);
        }
    }
}

/// Chooses the number of trials that each frame shows.
struct Schedule {
    total: Trials,
    planned_frames: u64,
    frames_shown: u64,
    reached: u64,
    /// The trials that the last frame added.
    last_step: u64,
    /// The most that the next frame may add. With slow dice this makes the animation longer, so
    /// that keys still get a quick response.
    max_step: u64,
}

impl Schedule {
    fn new(total: Trials) -> Self {
        let planned_frames = FRAMES.min(MAX_FRAMES_PER_TRIAL * total.get());
        Self { total, planned_frames, frames_shown: 0, reached: 1, last_step: 0, max_step: 1 }
    }

    fn next_count(&mut self) -> Trials {
        self.frames_shown += 1;
        let progress = self.frames_shown as f64 / self.planned_frames as f64;
        let planned = (self.total.get() as f64).powf(progress).round() as u64;
        let target = planned.min(self.total.get());
        self.last_step = target.saturating_sub(self.reached).min(self.max_step);
        self.reached += self.last_step;
        Trials::new(self.reached).unwrap_or(self.total)
    }

    /// Limits the next step to about two frames' worth of work.
    fn record_work_time(&mut self, work_time: Duration) {
        let growth = (2 * FRAME_TIME).div_duration_f64(work_time).min(MAX_GROWTH);
        let affordable = self.last_step.max(1) as f64 * growth;
        self.max_step = (affordable as u64).max(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The counts that are shown when each trial takes this long.
    fn counts(total: Trials, time_per_trial: Duration) -> Vec<u64> {
        let mut schedule = Schedule::new(total);
        let mut counts = Vec::new();
        while counts.last() != Some(&total.get()) {
            counts.push(schedule.next_count().get());
            schedule.record_work_time(time_per_trial.mul_f64(schedule.last_step as f64));
        }
        counts
    }

    #[test]
    fn a_fast_run_rises_from_one_trial_to_the_total_in_the_planned_frames() {
        let counts = counts(Trials::of::<1_000_000>(), Duration::from_nanos(1));
        assert!(counts.is_sorted());
        assert_eq!((counts[0], counts.len() as u64), (1, FRAMES));
    }

    #[test]
    fn a_slow_run_takes_more_frames_instead_of_longer_ones() {
        let counts = counts(Trials::of::<100_000>(), Duration::from_millis(1));
        assert!(counts.windows(2).all(|pair| pair[1] - pair[0] <= 100));
    }
}
