//! A run that is watched: it starts at single trials, and speeds up.

use std::time::{Duration, Instant};

use super::{Console, Failure, Page};
use crate::Trials;

const FRAME: Duration = Duration::from_millis(50);
const FRAMES: u64 = 200;

/// A handful of trials is not spread over the whole time.
const MAX_FRAMES_A_TRIAL: u64 = 8;

/// Whether a run is watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// As fast as it goes, with a progress bar if that is slow.
    AtOnce,
    /// As [`Console::live`] shows it.
    Live,
}

/// `--live`.
#[derive(clap::Args, Debug)]
pub struct LiveFlag {
    /// Watch the graph settle, from single trials up; space pauses and q stops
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
    /// Redraws a run in place for some ten seconds. `frame` must play on to the count it is given,
    /// which never falls, and draw how things stand. Space pauses, and `q` stops.
    ///
    /// Returns the count that was reached. Where nothing can be watched, that is `total` at once,
    /// with nothing played: so go on to play up to it in the plain way.
    pub fn live(
        &mut self,
        total: Trials,
        frame: &mut dyn FnMut(Trials, &mut Page),
    ) -> Result<Trials, Failure> {
        if !(self.prints_text() && self.is_interactive()) {
            self.note_unused(&[("--live", true)], "without text on a terminal that can redraw");
            return Ok(total);
        }
        let frames = FRAMES.min(MAX_FRAMES_A_TRIAL * total.get());
        let (mut reached, mut affordable) = (Trials::of::<1>(), 1.0);
        for number in 1.. {
            let wanted = (total.get() as f64).powf(number as f64 / frames as f64).round();
            let step = (wanted.min(total.get() as f64) - reached.get() as f64).min(affordable);
            reached = Trials::new(reached.get() + step as u64).unwrap_or(total);
            let mut work = FRAME;
            let mut draw = |page: &mut Page, keys: &str| {
                let start = Instant::now();
                page.with_footer(|page| frame(reached, page), |page| page.say(keys));
                work = start.elapsed();
            };
            let mut key =
                self.pause(FRAME, " q", &mut |page| draw(page, "Space pauses, q stops."))?;
            if key == Some(' ') {
                let mut paused = |page: &mut Page| draw(page, "Paused. Space goes on, q stops.");
                key = self.pause(Duration::MAX, " q", &mut paused)?;
            }
            if key == Some('q') {
                return Ok(reached);
            }
            if reached == total || !self.is_interactive() {
                break;
            }
            // Slow dice make the run longer, and never the keys slow.
            affordable = (step.max(1.0) * (2 * FRAME).div_duration_f64(work).min(4.0)).max(1.0);
        }
        Ok(total)
    }
}
