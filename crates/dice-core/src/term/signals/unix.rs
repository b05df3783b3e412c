//! Signals on Linux and macOS.
//!
//! A signal has its default action, except while the terminal is changed: then the terminal is
//! restored first. Either way the program dies by the signal, which is what stops a shell's loop.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::{io, thread};

use rustix::process::{self, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::flag;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::term::terminal_state;

/// The signals that end the program, each with whether it has been received. SIGINT is last,
/// because dialoguer raises it after any of the others.
static FATAL_SIGNALS: LazyLock<[(c_int, Arc<AtomicBool>); 4]> =
    LazyLock::new(|| [SIGHUP, SIGQUIT, SIGTERM, SIGINT].map(|signal| (signal, Arc::default())));

static IS_TERMINAL_RESTORED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// See [`in_raw_mode`].
static IS_IN_RAW_MODE: AtomicBool = AtomicBool::new(false);

/// What every program needs from its start.
pub(crate) fn prepare() {
    // Catching SIGXFSZ turns a file-size limit into an error that can be reported.
    let _ = flag::register(SIGXFSZ, Arc::default());
}

/// Starts handling signals, unless that has been done already. Only an interactive run does this,
/// so a run under `nohup` keeps the signals that it was told to ignore.
pub(crate) fn install_handlers() {
    static INSTALL: Once = Once::new();
    // Without handlers a signal still ends the program, but may leave the cursor hidden.
    INSTALL.call_once(|| drop(try_to_install_handlers()));
}

fn try_to_install_handlers() -> io::Result<()> {
    let mut handled = Vec::new();
    for (signal, is_received) in FATAL_SIGNALS.iter() {
        flag::register(*signal, Arc::clone(is_received))?;
        flag::register_conditional_default(*signal, Arc::clone(&IS_TERMINAL_RESTORED))?;
        handled.push(*signal);
    }
    // Without a shell that controls jobs, nothing could continue the program after Ctrl-Z.
    let is_a_job = process::getsid(None)? != process::getpgrp();
    if is_a_job {
        handled.push(SIGTSTP);
    }

    let mut signals = Signals::new(handled)?;
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            terminal_state::restore_during(&|| drop(emulate_default_handler(signal)));
        }
    })?;
    Ok(())
}

/// From now on, a signal waits for the terminal to be restored.
pub(crate) fn before_terminal_change() {
    install_handlers();
    IS_TERMINAL_RESTORED.store(false, Ordering::SeqCst);
}

/// Ends the program if a signal has been waiting.
pub(crate) fn after_terminal_restored() {
    IS_TERMINAL_RESTORED.store(true, Ordering::SeqCst);
    for (signal, is_received) in FATAL_SIGNALS.iter() {
        if is_received.load(Ordering::SeqCst) {
            if *signal == SIGINT && IS_IN_RAW_MODE.load(Ordering::SeqCst) {
                let _ = process::kill_current_process_group(Signal::INT);
            }
            let _ = emulate_default_handler(*signal);
        }
    }
}

/// Runs a dialog, and then restores the terminal.
///
/// dialoguer reads Ctrl-C as a key, and signals only this process. The terminal would also have
/// signalled a script that started us, so that is done here.
pub(crate) fn in_raw_mode<T>(dialog: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    IS_IN_RAW_MODE.store(true, Ordering::SeqCst);
    let answer = dialog();
    terminal_state::restore();
    IS_IN_RAW_MODE.store(false, Ordering::SeqCst);
    answer
}
