//! A progress bar for work that passes half a second.
//!
//! It redraws with a bare carriage return. The usual crates need escape codes, and so show nothing
//! under `TERM=dumb` or `NO_COLOR`.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::Console;
use super::stream::Stream;

impl Console {
    /// Does `work`, with a bar and the time left on a terminal. `work` reports each amount that it
    /// gets done, out of `total`; until it reports any, the time taken is shown instead.
    pub fn with_progress<T>(&self, total: u64, work: impl FnOnce(&(dyn Fn(u64) + Sync)) -> T) -> T {
        if !Stream::Err.is_terminal() {
            return work(&|_| ());
        }
        let done = &AtomicU64::new(0);
        thread::scope(|scope| {
            let (_running, finished) = mpsc::channel();
            // If no thread is to be had, the work goes on without a bar.
            let _ = thread::Builder::new().spawn_scoped(scope, move || draw(done, total, finished));
            work(&|amount| _ = done.fetch_add(amount, Ordering::Relaxed))
        })
    }
}

fn draw(done: &AtomicU64, total: u64, finished: Receiver<()>) {
    let start = Instant::now();
    let columns = Stream::Err.width().min(72) - 1;
    let mut wait = Duration::from_millis(500);
    let mut erase = String::new();
    while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let share = (done.load(Ordering::Relaxed) as f64 / total.max(1) as f64).min(1.0);
        Stream::Err.try_write(&format!("\r{:columns$}", bar(share, start.elapsed(), columns)));
        (wait, erase) = (Duration::from_millis(100), format!("\r{:columns$}\r", ""));
    }
    Stream::Err.try_write(&erase);
}

fn bar(share: f64, elapsed: Duration, columns: usize) -> String {
    if share == 0.0 {
        return format!("Working: {} so far", roughly(elapsed.as_secs_f64()));
    }
    let room = columns - "[] 100% 1000 days left".len();
    let filled = "#".repeat((share * room as f64) as usize);
    let left = roughly(elapsed.as_secs_f64() * (1.0 - share) / share);
    format!("[{filled:-<room$}] {:3.0}% {left} left", (100.0 * share).floor())
}

fn roughly(seconds: f64) -> String {
    let units = [(31_557_600.0, "yr"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, "s"));
    format!("{:.0} {unit}", (seconds / size).ceil())
}
