//! The little that differs between operating systems: single keys, escape codes and signals.

#[cfg(unix)]
mod unix_keyboard;
#[cfg(unix)]
mod unix_signals;
#[cfg(windows)]
mod windows;

#[cfg(windows)]
pub use windows::*;
#[cfg(unix)]
pub(super) use {unix_keyboard::*, unix_signals::*};

/// A key that was pressed.
#[derive(Debug, PartialEq)]
pub(super) enum Key {
    Char(char),
    /// Ctrl-D, or on Windows Ctrl-Z too.
    EndOfInput,
    /// The escape sequence that a key such as an arrow sends.
    #[cfg(unix)]
    Sequence(String),
}
