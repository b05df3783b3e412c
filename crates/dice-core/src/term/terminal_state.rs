//! What we have changed about the terminal. It is kept in one global, so that a signal handler or
//! any other way out of the program can undo it.
//!
//! A *panel* is a few lines under the output that are redrawn in place. The hidden cursor waits at
//! its top, so that it can be erased even after a resize has rewrapped it.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::device::{self, SingleKeyMode};
use super::signals;
use super::stream::Stream;
use super::style::columns;

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const ERASE_REST_OF_LINE: &str = "\x1b[K";
const ERASE_BELOW: &str = "\x1b[J";

struct State {
    capture: Option<Capture>,
    was_suspended: bool,
}

/// The state while single keys are being read.
struct Capture {
    /// Dropping this restores the keyboard.
    _mode: SingleKeyMode,
    /// Where the cursor may be hidden, and the panel is drawn.
    stream: Stream,
    panel_rows: usize,
}

static STATE: Mutex<State> = Mutex::new(State { capture: None, was_suspended: false });

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Switches to single keys without echo, until [`restore`] or a suspension.
pub(super) fn capture_keys(stream: Stream) -> io::Result<()> {
    captured_state(stream).map(drop)
}

fn captured_state(stream: Stream) -> io::Result<MutexGuard<'static, State>> {
    // This may block, so it is done without the lock.
    if state().capture.is_none() {
        device::wait_for_foreground()?;
    }
    let mut state = state();
    if state.capture.is_none() {
        signals::before_terminal_change();
        let mode = SingleKeyMode::enter().inspect_err(|_| signals::after_terminal_restored())?;
        state.capture = Some(Capture { _mode: mode, stream, panel_rows: 0 });
    }
    Ok(state)
}

/// Draws `text` over the last panel, in one write so that nothing flickers.
pub(super) fn draw_panel(stream: Stream, text: &str) -> io::Result<()> {
    // The cursor cannot go back to a line that has scrolled off, so those lines are left out.
    let max_rows = stream.height().unwrap_or(usize::MAX).saturating_sub(1);
    let skipped_rows = text.lines().count().saturating_sub(max_rows);
    let lines: Vec<&str> = text.lines().skip(skipped_rows).collect();

    let width = stream.width();
    let mut frame = format!("{HIDE_CURSOR}\r");
    for line in &lines {
        frame += line;
        // After a full line, erasing the rest would take the last character too.
        if columns(line) < width {
            frame += ERASE_REST_OF_LINE;
        }
        frame += "\n";
    }
    frame += ERASE_BELOW;
    frame += &cursor_up(lines.len());

    let mut state = captured_state(stream)?;
    if let Some(capture) = &mut state.capture {
        capture.panel_rows = lines.len();
    }
    stream.write(&frame)
}

/// Erases the panel, if there is one, and writes `text` in its place.
pub(super) fn write_over_panel(stream: Stream, text: &str) -> io::Result<()> {
    if let Some(capture) = &mut state().capture
        && capture.panel_rows > 0
    {
        capture.panel_rows = 0;
        capture.stream.write(&format!("\r{ERASE_BELOW}"))?;
    }
    stream.write(text)
}

/// Erases this many rows above the cursor.
pub(super) fn erase_lines(stream: Stream, rows: usize) {
    stream.try_write(&format!("\r{}{ERASE_BELOW}", cursor_up(rows)));
}

fn cursor_up(rows: usize) -> String {
    // Terminals read a count of 0 as 1.
    if rows == 0 { String::new() } else { format!("\x1b[{rows}A") }
}

/// Restores the keyboard and the cursor. A panel stays on the screen, as ordinary output.
pub(super) fn restore() {
    end_capture(&mut state());
}

/// Restores the terminal, and lets nothing capture it again until `end_or_suspend` returns.
///
/// The keys are not captured again afterwards, since that would stop a job that was continued in
/// the background. Code that reads keys does so when it sees [`take_was_suspended`].
pub(super) fn restore_during(end_or_suspend: &dyn Fn()) {
    let mut state = state();
    end_capture(&mut state);
    end_or_suspend();
    state.was_suspended = true;
}

/// Whether the program has been suspended since the last call, so that it must redraw.
pub(super) fn take_was_suspended() -> bool {
    std::mem::take(&mut state().was_suspended)
}

fn end_capture(state: &mut State) {
    let Some(capture) = &state.capture else { return };
    let past_panel = "\n".repeat(capture.panel_rows);
    capture.stream.try_write(&format!("{past_panel}{SHOW_CURSOR}"));
    state.capture = None;
    signals::after_terminal_restored();
}
