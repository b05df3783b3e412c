//! Standard output and standard error, and what the window behind each can do.

use std::io::{self, IsTerminal, Write};

use dialoguer::console::{Term, is_dumb};

use super::device;

/// The width of output that goes to a pipe or a file.
const DEFAULT_WIDTH: usize = 80;

/// No page is laid out in fewer columns. In a narrower window the terminal wraps the lines.
const MIN_WIDTH: usize = 32;

/// One of the two streams that a program prints on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stream {
    Out,
    Err,
}

impl Stream {
    pub(crate) fn is_terminal(self) -> bool {
        match self {
            Self::Out => io::stdout().is_terminal(),
            Self::Err => io::stderr().is_terminal(),
        }
    }

    /// Whether escape codes move the cursor here, instead of being shown as text.
    pub(crate) fn supports_escapes(self) -> bool {
        self.is_terminal() && !is_dumb() && device::enable_escapes()
    }

    pub(crate) fn supports_colour(self) -> bool {
        let is_turned_off = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        self.supports_escapes() && !is_turned_off
    }

    /// This stream, as dialoguer needs it.
    pub(crate) fn term(self) -> Term {
        match self {
            Self::Out => Term::stdout(),
            Self::Err => Term::stderr(),
        }
    }

    /// The columns to fill.
    pub(crate) fn width(self) -> usize {
        match self.term().size_checked() {
            Some((_rows, columns)) => usize::from(columns).max(MIN_WIDTH),
            None => DEFAULT_WIDTH,
        }
    }

    /// The window's rows, if there is a window.
    pub(crate) fn height(self) -> Option<usize> {
        let (rows, _columns) = self.term().size();
        self.is_terminal().then_some(rows.into())
    }

    /// The width and the height, for noticing a resize.
    pub(crate) fn size(self) -> (usize, Option<usize>) {
        (self.width(), self.height())
    }

    /// Writes and flushes, so that an error such as a full disk is reported now.
    pub(crate) fn write(self, text: &str) -> io::Result<()> {
        let stream: &mut dyn Write = match self {
            Self::Out => &mut io::stdout(),
            Self::Err => &mut io::stderr(),
        };
        stream.write_all(text.as_bytes())?;
        stream.flush()
    }

    /// Writes a message or a prompt. An error is ignored, so that the result is still printed.
    pub(crate) fn try_write(self, text: &str) {
        let _ = self.write(text);
    }
}
