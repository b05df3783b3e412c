//! Waits for single keys while showing a panel, as games and animations do.
//!
//! A panel is drawn under the ordinary output, and whatever is shown next replaces it. So the
//! terminal's scrollback keeps a game's moves, but not each of its frames.

use std::thread;
use std::time::{Duration, Instant};

use super::device::{self, Key};
use super::{Console, Failure, Page, terminal_state};

/// Draws a panel. It is called again if the window changes size.
pub(super) type Draw<'a> = &'a mut dyn FnMut(&mut Page);

/// Says whether a key ends the wait.
type KeyFilter<'a> = &'a dyn Fn(char) -> bool;

/// How often the keyboard and the window's size are checked.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// See [`Console::ask_key`].
pub(super) fn ask(
    console: &mut Console,
    accepts: KeyFilter,
    draw: Draw,
) -> Result<Option<char>, Failure> {
    if console.is_interactive() {
        console.has_keys = terminal_state::capture_keys(console.narration()).is_ok();
        // Keys that were pressed before the question was shown are not answers to it.
        while next_key(console).is_some() {}
    }
    wait(console, Duration::MAX, accepts, draw)
}

/// See [`Console::pause`].
pub(super) fn pause(
    console: &mut Console,
    time: Duration,
    accepts: KeyFilter,
    draw: Draw,
) -> Result<Option<char>, Failure> {
    if !console.is_interactive() && console.narration().is_terminal() {
        thread::sleep(time);
    }
    wait(console, time, accepts, draw)
}

fn wait(
    console: &mut Console,
    timeout: Duration,
    accepts: KeyFilter,
    draw: Draw,
) -> Result<Option<char>, Failure> {
    let stream = console.narration();
    let start = Instant::now();
    let mut drawn_size = None;
    while console.is_interactive() {
        let size = Some(stream.size());
        if terminal_state::take_was_suspended() || drawn_size != size {
            let panel = console.filled_page(0, &mut *draw);
            terminal_state::draw_panel(stream, panel.text())?;
            drawn_size = size;
        }
        let time_left = timeout.saturating_sub(start.elapsed());
        match next_key(console) {
            Some(key) if accepts(key) => return Ok(Some(key)),
            Some(_) => {}
            None if time_left.is_zero() => break,
            None => thread::sleep(time_left.min(POLL_INTERVAL)),
        }
    }
    Ok(None)
}

/// The next key that is waiting, in lower case. Arrows and the like count as Escape.
fn next_key(console: &mut Console) -> Option<char> {
    if !console.has_keys {
        return None;
    }
    let key = device::next_key();
    console.has_keys = key.is_ok();
    match key.ok().flatten()? {
        Key::Char(character) => Some(character.to_ascii_lowercase()),
        Key::EndOfInput => Some('q'),
        #[cfg(unix)]
        Key::Sequence(_) => Some('\x1b'),
    }
}
