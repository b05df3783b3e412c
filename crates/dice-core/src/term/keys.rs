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
const POLL_INTERVAL: Duration = Duration::from_millis(10);

impl Console {
    /// Shows a panel, and waits for one of `keys`, which are lower case but match either case.
    /// Keys that were pressed earlier are dropped. The end of input (Ctrl-D, or Ctrl-Z on Windows)
    /// counts as `q`.
    ///
    /// A panel is drawn under the ordinary output, and whatever is shown next replaces it. `None`
    /// means that single keys cannot be read, so [ask for a line](Self::ask_move) instead.
    pub fn ask_key(&mut self, keys: &str, draw: Draw) -> Result<Option<char>, Failure> {
        drop_earlier_keys(self);
        wait(self, Duration::MAX, &|key| keys.contains(key), draw)
    }

    /// As [`ask_key`](Self::ask_key), but any key will do.
    pub fn wait_for_any_key(&mut self, draw: Draw) -> Result<Option<char>, Failure> {
        drop_earlier_keys(self);
        wait(self, Duration::MAX, &|_| true, draw)
    }

    /// Shows a panel for this long, or until one of `keys` is pressed. On a terminal without single
    /// keys it only waits, and without a terminal it does nothing.
    pub(crate) fn pause(
        &mut self,
        time: Duration,
        keys: &str,
        draw: Draw,
    ) -> Result<Option<char>, Failure> {
        if !self.is_interactive() && self.narration().is_terminal() {
            thread::sleep(time);
        }
        wait(self, time, &|key| keys.contains(key), draw)
    }
}

/// Keys that were pressed before a question was shown are not answers to it.
fn drop_earlier_keys(console: &mut Console) {
    if console.is_interactive() {
        console.has_keys = terminal_state::capture_keys(console.narration()).is_ok();
        while next_key(console).is_some() {}
    }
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

/// The next key that is waiting, in lower case.
fn next_key(console: &mut Console) -> Option<char> {
    if !console.has_keys {
        return None;
    }
    let key = device::next_key();
    console.has_keys = key.is_ok();
    match key.ok().flatten()? {
        Key::Char(character) => Some(character.to_ascii_lowercase()),
        Key::EndOfInput => Some('q'),
    }
}
