//! Single keys and escape codes, which differ between operating systems.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use unix::*;
#[cfg(windows)]
pub(super) use windows::*;

/// A key that was pressed.
#[derive(Debug, PartialEq)]
pub(super) enum Key {
    Char(char),
    /// Ctrl-D, or on Windows Ctrl-Z too.
    EndOfInput,
}
