//! Standard output and standard error, and what the window behind each can do.

use std::io::{self, IsTerminal, Write};

use dialoguer::console::Term;

use super::device;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Out,
    Err,
}

impl Stream {
    pub fn is_terminal(self) -> bool {
        match self {
            Self::Out => io::stdout().is_terminal(),
            Self::Err => io::stderr().is_terminal(),
        }
    }

    /// Whether escape codes move the cursor here, instead of being shown.
    pub fn obeys_escapes(self) -> bool {
        self.is_terminal() && !dialoguer::console::is_dumb() && device::allow_escapes()
    }

    pub fn shows_colour(self) -> bool {
        self.obeys_escapes() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
    }

    pub fn term(self) -> Term {
        if self == Self::Out { Term::stdout() } else { Term::stderr() }
    }

    /// The columns to fill: the window's, or 80 when there is none.
    pub fn width(self) -> usize {
        self.term().size_checked().map_or(80, |(_, columns)| usize::from(columns).max(32))
    }

    /// The window's rows, if there is a window.
    pub fn height(self) -> Option<usize> {
        self.is_terminal().then(|| self.term().size().0.into())
    }

    /// Flushes too, since a buffer would hide a full disk.
    pub fn write(self, text: &str) -> io::Result<()> {
        let send = |stream: &mut dyn Write| {
            stream.write_all(text.as_bytes()).and_then(|()| stream.flush())
        };
        match self {
            Self::Out => send(&mut io::stdout()),
            Self::Err => send(&mut io::stderr()),
        }
    }

    /// For messages and prompts, whose loss is no reason to give up the result.
    pub fn try_write(self, text: &str) {
        let _ = self.write(text);
    }
}
