//! Ctrl-C and other signals: the program ends promptly, with the terminal as it was found.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::stream::Stream;
use super::{device, screen};

/// Held while a file is half written, or the keyboard's mode is not ours to keep track of.
static BUSY: Mutex<()> = Mutex::new(());

pub fn install() {
    static INSTALL: std::sync::Once = std::sync::Once::new();
    INSTALL.call_once(|| device::on_signals(exit, tidily));
}

/// Gives `work` a moment to finish before a signal takes effect.
pub fn held_off<T>(work: impl FnOnce() -> T) -> T {
    let _busy = BUSY.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

fn exit() {
    tidily(&|| {
        if Stream::Err.is_terminal() {
            Stream::Err.try_write("\n");
        }
        std::process::exit(130)
    });
}

fn tidily(leave: &dyn Fn()) {
    let deadline = Instant::now() + Duration::from_millis(250);
    let mut busy = BUSY.try_lock();
    while busy.is_err() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(5));
        busy = BUSY.try_lock();
    }
    screen::while_released(leave);
}
