//! A progress bar for work that takes over half a second.
//!
//! It redraws with a bare carriage return. The usual crates need escape codes, and so show nothing
//! under `TERM=dumb` or `NO_COLOR`.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::stream::Stream;
use super::{Console, device};

const FIRST_DELAY: Duration = Duration::from_millis(500);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const MAX_COLUMNS: usize = 71;

impl Console {
    /// Does `work`, and on a terminal shows a progress bar if that takes over half a second.
    ///
    /// `work` gets a function to call with each amount that it finishes, out of `total`. Until it
    /// reports any, the time taken is shown instead.
    pub fn with_progress<T>(&self, total: u64, work: impl FnOnce(&(dyn Fn(u64) + Sync)) -> T) -> T {
        let done = &AtomicU64::new(0);
        thread::scope(|scope| {
            // Dropping the sender, when the work ends, tells the other thread to stop.
            let (_sender, stop) = mpsc::channel();
            if Stream::Err.is_terminal() {
                // If no thread can be started, the work goes on without a bar.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, move || redraw(done, total, stop));
            }
            work(&|amount| {
                done.fetch_add(amount, Ordering::Relaxed);
            })
        })
    }
}

/// Redraws the bar until told to stop, and then erases it.
fn redraw(done: &AtomicU64, total: u64, stop: Receiver<()>) {
    let start = Instant::now();
    let columns = (Stream::Err.width() - 1).min(MAX_COLUMNS);
    let mut delay = FIRST_DELAY;
    let mut is_on_screen = false;
    while stop.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
        delay = REDRAW_INTERVAL;
        // In the background, the bar would overwrite what the user is typing at the shell.
        is_on_screen = !device::is_in_background();
        if is_on_screen {
            let share = done.load(Ordering::Relaxed) as f64 / total.max(1) as f64;
            let line = bar(share.min(1.0), start.elapsed(), columns);
            Stream::Err.try_write(&format!("\r{line:columns$}"));
        }
    }
    if is_on_screen {
        Stream::Err.try_write(&format!("\r{:columns$}\r", ""));
    }
}

fn bar(share: f64, elapsed: Duration, columns: usize) -> String {
    if share == 0.0 {
        return format!("Working: {} so far", rough_time(elapsed.as_secs_f64()));
    }
    let bar_width = columns - "[] 100% 1000 days left".len();
    let filled = "#".repeat((share * bar_width as f64) as usize);
    let percentage = (100.0 * share).floor();
    let time_left = rough_time(elapsed.as_secs_f64() * (1.0 - share) / share);
    format!("[{filled:-<bar_width$}] {percentage:3.0}% {time_left} left")
}

/// A time in the largest unit that it has at least two of, rounded up.
fn rough_time(seconds: f64) -> String {
    let units = [(31_557_600.0, "yr"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let largest = units.into_iter().find(|(unit_seconds, _)| seconds >= 2.0 * unit_seconds);
    let (unit_seconds, unit) = largest.unwrap_or((1.0, "s"));
    format!("{:.0} {unit}", (seconds / unit_seconds).ceil())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_shows_the_share_that_is_done_and_the_time_left() {
        let minute = Duration::from_secs(60);
        assert_eq!(bar(0.25, minute, 30), "[##------]  25% 3 min left");
        assert_eq!(bar(0.0, minute, 30), "Working: 60 s so far");
    }
}
