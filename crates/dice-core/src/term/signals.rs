//! Ctrl-C and other signals: the program ends promptly, and leaves the terminal as it found it.

use std::sync::{Mutex, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::stream::Stream;
use super::{device, terminal_state};

const INTERRUPTED_EXIT_CODE: i32 = 130;

/// The longest that a signal waits for [`deferred_during`].
const MAX_DELAY: Duration = Duration::from_millis(250);

/// Held during work that a signal should not cut short.
static CRITICAL_WORK: Mutex<()> = Mutex::new(());

/// Starts handling signals, unless that has been done already.
pub(super) fn install_handlers() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| device::handle_signals(exit_on_interrupt, with_cleanup));
}

/// Gives `work`, such as writing a file, a moment to finish before a signal takes effect.
pub(super) fn deferred_during<T>(work: impl FnOnce() -> T) -> T {
    let _guard = CRITICAL_WORK.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// Ends the program as Ctrl-C does.
pub(super) fn exit_on_interrupt() {
    with_cleanup(&|| {
        // The shell's prompt should not follow the `^C` on its line.
        if Stream::Err.is_terminal() {
            Stream::Err.try_write("\n");
        }
        std::process::exit(INTERRUPTED_EXIT_CODE)
    });
}

/// Waits for critical work, restores the terminal, and calls `end_or_suspend`.
fn with_cleanup(end_or_suspend: &dyn Fn()) {
    let deadline = Instant::now() + MAX_DELAY;
    let mut guard = CRITICAL_WORK.try_lock();
    while guard.is_err() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(5));
        guard = CRITICAL_WORK.try_lock();
    }
    terminal_state::restore_during(end_or_suspend);
}
