//! What we have changed about the terminal, kept in one place so that every way out can undo it.
//!
//! A *panel* is a few lines at the foot of the output that are redrawn in place. The hidden cursor
//! waits at its top, so it can be erased even after a resize has rewrapped it.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::device;
use super::stream::Stream;
use super::style::columns;

struct Changes {
    /// Where the cursor is hidden, if the keyboard is ours.
    taken: Option<Stream>,
    panel_rows: usize,
    was_suspended: bool,
}

static CHANGES: Mutex<Changes> =
    Mutex::new(Changes { taken: None, panel_rows: 0, was_suspended: false });

fn changes() -> MutexGuard<'static, Changes> {
    CHANGES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes single keys, without echo, until [`release`].
pub fn take(stream: Stream) -> io::Result<()> {
    if changes().taken.replace(stream).is_none() {
        device::listen_for_keys()?;
    }
    Ok(())
}

/// Draws `text` over the last panel, in one write so that nothing flickers.
pub fn draw_panel(stream: Stream, text: &str) -> io::Result<()> {
    take(stream)?;
    let mut changes = changes();
    let (width, height) = (stream.width(), stream.height().unwrap_or(usize::MAX));
    let lines: Vec<&str> = text.lines().collect();
    // The cursor cannot go back to a line that has scrolled off.
    let lines = &lines[lines.len().saturating_sub(height.saturating_sub(1))..];
    let mut frame = String::from("\x1b[?25l\r");
    for line in lines {
        // After a full line, erasing to its end would take the last character too.
        frame += &format!("{line}{}\n", if columns(line) < width { "\x1b[K" } else { "" });
    }
    changes.panel_rows = lines.len();
    stream.write(&format!("{frame}\x1b[J{}", up(lines.len())))
}

/// Writes `text` where the panel was.
pub fn write(stream: Stream, text: &str) -> io::Result<()> {
    let mut changes = changes();
    if let (Some(taken), 1..) = (changes.taken, std::mem::take(&mut changes.panel_rows)) {
        taken.write("\r\x1b[J")?;
    }
    drop(changes);
    stream.write(text)
}

/// Takes back the last few finished lines.
pub fn erase_lines(stream: Stream, rows: usize) {
    stream.try_write(&format!("\r{}\x1b[J", up(rows)));
}

fn up(rows: usize) -> String {
    if rows == 0 { String::new() } else { format!("\x1b[{rows}A") }
}

/// Gives the keyboard and the cursor back. A panel stays, as ordinary output.
pub fn release() {
    released_for(&|| ()).taken = None;
}

/// Does `work` with the terminal as it was found, and nothing drawn on it meanwhile.
pub fn while_released(work: &dyn Fn()) {
    released_for(work).was_suspended = true;
}

/// Whether the shell has had the terminal since the last call, so that a panel must be redrawn.
pub fn was_suspended() -> bool {
    std::mem::take(&mut changes().was_suspended)
}

fn released_for(work: &dyn Fn()) -> MutexGuard<'static, Changes> {
    let mut changes = changes();
    if let Some(stream) = changes.taken {
        device::restore();
        let past_panel = "\n".repeat(std::mem::take(&mut changes.panel_rows));
        stream.try_write(&format!("{past_panel}\x1b[?25h"));
    }
    work();
    changes
}
