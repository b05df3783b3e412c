//! The keyboard on Linux and macOS, through the termios interface.

use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, OwnedFd};
use std::sync::OnceLock;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use super::Key;

const ESCAPE: u8 = 0x1b;
const CTRL_D: u8 = 0x04;

/// The terminal on standard input. It is a duplicate, which [`SubstituteInput`] does not affect.
fn keyboard() -> io::Result<&'static OwnedFd> {
    static KEYBOARD: OnceLock<Option<OwnedFd>> = OnceLock::new();
    let keyboard = KEYBOARD.get_or_init(|| {
        let duplicate = io::stdin().as_fd().try_clone_to_owned().ok();
        duplicate.filter(IsTerminal::is_terminal)
    });
    keyboard.as_ref().ok_or_else(|| io::ErrorKind::Unsupported.into())
}

/// Makes escape codes work, and returns whether they do. Here they always do.
pub(crate) fn enable_escapes() -> bool {
    true
}

/// Whether keys can be read one at a time.
pub(crate) fn has_keys() -> bool {
    keyboard().is_ok()
}

/// Whether a line is waiting that the terminal has already echoed.
pub(crate) fn is_typed_ahead() -> bool {
    has_input().unwrap_or(false)
}

fn has_input() -> io::Result<bool> {
    Ok(rustix::io::ioctl_fionread(keyboard()?)? > 0)
}

/// Whether the program is a background job of the terminal on standard error.
pub(crate) fn is_in_background() -> bool {
    termios::tcgetpgrp(io::stderr()).is_ok_and(|group| group != rustix::process::getpgrp())
}

/// In a background job, this stops the program until it is brought to the foreground.
pub(crate) fn wait_for_foreground() -> io::Result<()> {
    // Any call that could change the terminal has that effect, and this one changes nothing.
    Ok(termios::tcdrain(keyboard()?)?)
}

/// While this value lives, keys arrive without Enter and without echo. Ctrl-C, Ctrl-Z and Ctrl-\
/// still send their signals.
pub(crate) struct SingleKeyMode {
    original: Termios,
}

impl SingleKeyMode {
    pub(crate) fn enter() -> io::Result<Self> {
        let original = termios::tcgetattr(keyboard()?)?;
        let mut mode = original.clone();
        mode.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        // A read returns at once, even if no key is waiting.
        mode.special_codes[SpecialCodeIndex::VMIN] = 0;
        mode.special_codes[SpecialCodeIndex::VTIME] = 0;
        termios::tcsetattr(keyboard()?, OptionalActions::Now, &mode)?;
        Ok(Self { original })
    }
}

impl Drop for SingleKeyMode {
    fn drop(&mut self) {
        if let Ok(keyboard) = keyboard() {
            let _ = termios::tcsetattr(keyboard, OptionalActions::Now, &self.original);
        }
    }
}

/// The next key, if one is waiting.
pub(crate) fn next_key() -> io::Result<Option<Key>> {
    let Some(byte) = next_byte()? else { return Ok(None) };
    Ok(Some(match byte {
        // A Ctrl-D that was typed before single keys were turned on arrives as 0.
        CTRL_D | 0 => Key::EndOfInput,
        ESCAPE if has_input()? => Key::Sequence(rest_of_escape_sequence()?),
        _ => Key::Char(byte.into()),
    }))
}

/// A sequence is Escape and one character, or Escape, `[` or `O`, and everything up to a letter.
fn rest_of_escape_sequence() -> io::Result<String> {
    let mut sequence = String::from('\x1b');
    while let Some(byte) = next_byte()? {
        sequence.push(byte.into());
        let is_second = sequence.len() == 2;
        let is_last = if is_second { !b"[O".contains(&byte) } else { byte >= b'@' };
        if is_last {
            break;
        }
    }
    Ok(sequence)
}

fn next_byte() -> io::Result<Option<u8>> {
    // Unlike a read, this check fails once the terminal has been closed.
    if !has_input()? {
        return Ok(None);
    }
    let mut byte = [0];
    let count = rustix::io::read(keyboard()?, &mut byte)?;
    Ok((count == 1).then_some(byte[0]))
}

/// While this value lives, standard input is a private pseudo-terminal that we can type into.
pub(crate) struct SubstituteInput {
    controller: OwnedFd,
    original: &'static OwnedFd,
}

impl SubstituteInput {
    pub(crate) fn install() -> io::Result<Self> {
        let original = keyboard()?;
        let controller = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        pty::grantpt(&controller)?;
        pty::unlockpt(&controller)?;
        let path = pty::ptsname(&controller, Vec::new())?;
        let terminal = rustix::fs::open(path, OFlags::RDWR | OFlags::NOCTTY, Mode::empty())?;

        let mut mode = termios::tcgetattr(&terminal)?;
        mode.make_raw();
        termios::tcsetattr(&terminal, OptionalActions::Now, &mode)?;
        rustix::stdio::dup2_stdin(&terminal)?;
        Ok(Self { controller, original })
    }

    /// Makes these keys arrive on standard input.
    pub(crate) fn send(&self, keys: &str) -> io::Result<()> {
        rustix::io::write(&self.controller, keys.as_bytes())?;
        Ok(())
    }
}

impl Drop for SubstituteInput {
    fn drop(&mut self) {
        let _ = rustix::stdio::dup2_stdin(self.original);
    }
}
