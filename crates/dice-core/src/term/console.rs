//! A program's way to the outside: what goes to which stream, and in what form.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use dialoguer::console::Term;

use super::page::{Charset, Page};
use super::{Failure, interrupt};
use crate::{Seed, file};

/// The settings that every program shares, and everything it prints or asks.
#[derive(Debug)]
pub struct Console {
    seed: Seed,
    given_seed: Option<Seed>,
    pub(super) format: Format,
    pub(super) charset: Charset,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Text,
    Json,
    Csv,
}

impl Console {
    pub(super) fn new(given_seed: Option<Seed>, format: Format, charset: Charset) -> Self {
        Self { seed: given_seed.unwrap_or_else(Seed::fresh), given_seed, format, charset }
    }

    /// The seed from `--seed`, or a fresh one.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Whether the seed came from `--seed`.
    pub fn is_replay(&self) -> bool {
        self.given_seed.is_some()
    }

    /// Writes a page and shows it: on standard output, unless that is kept for JSON or CSV.
    pub fn show(&mut self, write: impl FnOnce(&mut Page)) -> Result<(), Failure> {
        Ok(self.narration().write(&self.compose(write))?)
    }

    /// Shows one paragraph.
    pub fn say(&mut self, text: impl AsRef<str>) -> Result<(), Failure> {
        self.show(|page| page.say(text))
    }

    /// The text that [`show`](Self::show) would print.
    pub fn compose(&self, write: impl FnOnce(&mut Page)) -> String {
        let mut page = Page::new(self.narration().width(), self.charset);
        write(&mut page);
        page.text().into()
    }

    /// A user's words, made as safe to print as a [`Page`] would make them.
    pub fn plain(&self, words: &str) -> String {
        self.charset.plain(words)
    }

    /// Says something that is no part of the result, on standard error.
    pub fn note(&mut self, text: impl AsRef<str>) {
        let mut page = Page::for_messages(self.charset);
        page.say(text);
        Stream::Err.try_write(page.text());
    }

    /// Replaces a file as [`file::replace`] does. Ctrl-C waits for it, so no draft is left behind.
    pub fn save(&mut self, path: &Path, contents: &str) -> Result<(), Failure> {
        interrupt::held_off(|| file::replace(path, contents))
            .map_err(|error| unwritable(path, error))
    }

    /// Asks before [`save`](Self::save) would overwrite a file, and fails early if it cannot.
    pub fn may_write(&mut self, path: &Path) -> Result<bool, Failure> {
        if !file::would_overwrite(path).map_err(|error| unwritable(path, error))? {
            return Ok(true);
        }
        self.ask(&format!("{} exists. Overwrite it?", path.display()), "no", super::yes_or_no)
    }

    /// Waits a beat, if a person is watching.
    pub(super) fn pause(&self) {
        if self.narration().is_terminal() {
            std::thread::sleep(Duration::from_millis(600));
        }
    }

    fn narration(&self) -> Stream {
        if self.format == Format::Text { Stream::Out } else { Stream::Err }
    }
}

fn unwritable(path: &Path, error: io::Error) -> Failure {
    let path = path.display();
    Failure::Runtime(format!("cannot write {path}: {error}. Mend that, or choose another file."))
}

#[derive(Clone, Copy, PartialEq)]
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

    /// The columns to fill: the window's, or 80 when there is none.
    pub fn width(self) -> usize {
        let term = if self == Self::Out { Term::stdout() } else { Term::stderr() };
        term.size_checked().map_or(80, |(_, columns)| usize::from(columns).max(32))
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
