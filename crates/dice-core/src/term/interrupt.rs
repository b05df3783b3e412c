//! Ctrl-C: exit 130 promptly, with the terminal as it was found.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::console::Stream;

/// Held while the terminal is in raw mode or a file is half written.
static BUSY: Mutex<()> = Mutex::new(());

pub fn install() {
    terminal_mode::remember();
    // Without a handler Ctrl-C still ends the program, only less tidily.
    let _ = ctrlc::set_handler(|| exit());
}

/// Gives `work` a moment to finish before a Ctrl-C takes effect.
pub fn held_off<T>(work: impl FnOnce() -> T) -> T {
    let _busy = BUSY.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// The signal handler and an interrupted prompt both end here; the second to arrive just waits.
pub fn exit() -> ! {
    static LEAVING: OnceLock<std::convert::Infallible> = OnceLock::new();
    match *LEAVING.get_or_init(|| {
        let deadline = Instant::now() + Duration::from_millis(250);
        let mut busy = BUSY.try_lock();
        while busy.is_err() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(5));
            busy = BUSY.try_lock();
        }
        if busy.is_err() {
            terminal_mode::restore();
        }
        if Stream::Err.is_terminal() {
            Stream::Err.try_write("\n");
        }
        std::process::exit(130)
    }) {}
}

/// A signal can land just before a prompt turns echo off, and the prompt then never learns of it.
#[cfg(unix)]
mod terminal_mode {
    use std::io::stdin;
    use std::sync::OnceLock;

    use rustix::termios::{OptionalActions, Termios, tcgetattr, tcsetattr};

    static AT_START: OnceLock<Option<Termios>> = OnceLock::new();

    pub fn remember() {
        AT_START.get_or_init(|| tcgetattr(stdin()).ok());
    }

    pub fn restore() {
        if let Some(Some(mode)) = AT_START.get() {
            let _ = tcsetattr(stdin(), OptionalActions::Now, mode);
        }
    }
}

/// Other consoles deliver keys without turning echo off.
#[cfg(not(unix))]
mod terminal_mode {
    pub fn remember() {}

    pub fn restore() {}
}
