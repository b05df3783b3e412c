//! Games at the keyboard: a panel that is redrawn in place, single keys, and pauses.
//!
//! The panel stands under the ordinary output, and whatever is shown next takes its place. So the
//! scrollback keeps the story of a game, and not each of its frames.

use std::time::{Duration, Instant};

use super::{Console, Failure, Page, device, screen};

/// Draws a panel. It is called again if the window changes size.
pub type Draw<'a> = &'a mut dyn FnMut(&mut Page);

/// Ctrl-D. When it was typed before we listened for keys, it arrives as NUL.
const END_OF_INPUT: [char; 2] = ['\x04', '\0'];

impl Console {
    /// Shows a panel, and waits for one of `keys`, in either case. Keys pressed earlier are dropped.
    ///
    /// `None` means that single keys cannot be had, so [ask for a line](Self::ask_move) instead.
    /// Ctrl-D counts as `q`.
    pub fn ask_key(&mut self, keys: &str, draw: Draw) -> Result<Option<char>, Failure> {
        self.ask_key_where(&|key| keys.contains(key), draw)
    }

    /// As [`ask_key`](Self::ask_key), but any key will do.
    pub fn wait_for_any_key(&mut self, draw: Draw) -> Result<Option<char>, Failure> {
        self.ask_key_where(&|_| true, draw)
    }

    fn ask_key_where(
        &mut self,
        keys: &dyn Fn(char) -> bool,
        draw: Draw,
    ) -> Result<Option<char>, Failure> {
        if self.is_interactive() {
            self.has_keys = screen::take(self.narration()).is_ok();
            while self.pressed_key().is_some() {}
        }
        self.wait_for_key(keys, Duration::MAX, draw)
    }

    /// Shows a panel for a moment, or until one of `keys` is pressed. On a terminal without single
    /// keys it only waits, and off a terminal it does nothing.
    pub fn pause(
        &mut self,
        time: Duration,
        keys: &str,
        draw: Draw,
    ) -> Result<Option<char>, Failure> {
        if !self.is_interactive() && self.narration().is_terminal() {
            std::thread::sleep(time);
        }
        self.wait_for_key(&|key| keys.contains(key), time, draw)
    }

    fn wait_for_key(
        &mut self,
        keys: &dyn Fn(char) -> bool,
        time: Duration,
        draw: Draw,
    ) -> Result<Option<char>, Failure> {
        const GLANCE: Duration = Duration::from_millis(10);
        let (stream, start) = (self.narration(), Instant::now());
        let mut drawn_for = None;
        while self.is_interactive() {
            let size = Some((stream.width(), stream.height()));
            if drawn_for != size || screen::was_suspended() {
                let mut page = self.page(0);
                draw(&mut page);
                screen::draw_panel(stream, page.text())?;
                drawn_for = size;
            }
            match (self.pressed_key(), time.checked_sub(start.elapsed())) {
                (Some(key), _) if keys(key) => return Ok(Some(key)),
                (Some(_), _) => {}
                (None, Some(left)) => std::thread::sleep(left.min(GLANCE)),
                (None, None) => break,
            }
        }
        Ok(None)
    }

    fn pressed_key(&mut self) -> Option<char> {
        let key = self.has_keys.then(device::pressed_key)?;
        self.has_keys = key.is_ok();
        let key = key.ok()??;
        Some(if END_OF_INPUT.contains(&key) { 'q' } else { key.to_ascii_lowercase() })
    }
}
