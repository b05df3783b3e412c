//! Ctrl-C on Windows, the only signal that there is. Its one handler is installed at the start.

use std::io;

use crate::term::stream::Stream;
use crate::term::terminal_state;

const INTERRUPTED_EXIT_CODE: i32 = 130;

/// What every program needs from its start.
pub(crate) fn prepare() {
    // Without a handler Ctrl-C still ends the program, but may leave the cursor hidden.
    let _ = ctrlc::set_handler(exit_on_interrupt);
}

pub(crate) fn install_handlers() {}

pub(crate) fn before_terminal_change() {}

pub(crate) fn after_terminal_restored() {}

/// Runs a dialog, and then restores the terminal. dialoguer reports Ctrl-C as an error.
pub(crate) fn in_raw_mode<T>(dialog: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let answer = dialog();
    if answer.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {
        exit_on_interrupt();
    }
    terminal_state::restore();
    answer
}

fn exit_on_interrupt() {
    terminal_state::restore_during(&|| {
        // The shell's prompt should not follow the `^C` on its line.
        if Stream::Err.is_terminal() {
            Stream::Err.try_write("\n");
        }
        std::process::exit(INTERRUPTED_EXIT_CODE)
    });
}
