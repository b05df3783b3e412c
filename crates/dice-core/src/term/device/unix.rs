//! The keyboard on Linux and macOS, through the termios interface.

use std::io::{self, IsTerminal};

use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use super::Key;

const ESCAPE: u8 = 0x1b;
const CTRL_D: u8 = 0x04;

/// Makes escape codes work, and returns whether they do. Here they always do.
pub(crate) fn enable_escapes() -> bool {
    true
}

/// Whether keys can be read one at a time.
pub(crate) fn has_keys() -> bool {
    io::stdin().is_terminal()
}

/// Whether a line is waiting that the terminal has already echoed.
pub(crate) fn is_typed_ahead() -> bool {
    has_keys() && has_input().unwrap_or(false)
}

fn has_input() -> io::Result<bool> {
    Ok(rustix::io::ioctl_fionread(io::stdin())? > 0)
}

/// Whether the program is a background job of the terminal on standard error.
pub(crate) fn is_in_background() -> bool {
    termios::tcgetpgrp(io::stderr()).is_ok_and(|group| group != rustix::process::getpgrp())
}

/// In a background job, this stops the program until it is brought to the foreground.
pub(crate) fn wait_for_foreground() -> io::Result<()> {
    // Any call that could change the terminal has that effect, and this one changes nothing.
    Ok(termios::tcdrain(io::stdin())?)
}

/// While this value lives, keys arrive without Enter and without echo. Ctrl-C, Ctrl-Z and Ctrl-\
/// still send their signals.
pub(crate) struct SingleKeyMode {
    original: Termios,
}

impl SingleKeyMode {
    pub(crate) fn enter() -> io::Result<Self> {
        let original = termios::tcgetattr(io::stdin())?;
        let mut mode = original.clone();
        mode.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        // A read returns at once, even if no key is waiting.
        mode.special_codes[SpecialCodeIndex::VMIN] = 0;
        mode.special_codes[SpecialCodeIndex::VTIME] = 0;
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &mode)?;
        Ok(Self { original })
    }
}

impl Drop for SingleKeyMode {
    fn drop(&mut self) {
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.original);
    }
}

/// The next key, if one is waiting. Arrows and the like count as Escape.
pub(crate) fn next_key() -> io::Result<Option<Key>> {
    let Some(byte) = next_byte()? else { return Ok(None) };
    Ok(Some(match byte {
        // A Ctrl-D that was typed before single keys were turned on arrives as 0.
        CTRL_D | 0 => Key::EndOfInput,
        ESCAPE => {
            skip_escape_sequence()?;
            Key::Char(byte.into())
        }
        _ => Key::Char(byte.into()),
    }))
}

/// After Escape comes one character, or else `[` or `O` and everything up to a letter.
fn skip_escape_sequence() -> io::Result<()> {
    if let Some(b'[' | b'O') = next_byte()? {
        while next_byte()?.is_some_and(|byte| byte < b'@') {}
    }
    Ok(())
}

fn next_byte() -> io::Result<Option<u8>> {
    // Unlike a read, this check fails once the terminal has been closed.
    if !has_input()? {
        return Ok(None);
    }
    let mut byte = [0];
    let count = rustix::io::read(io::stdin(), &mut byte)?;
    Ok((count == 1).then_some(byte[0]))
}
