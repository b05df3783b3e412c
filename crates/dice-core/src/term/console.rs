//! A program's way to the outside: what goes to which stream, and in what form.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::page::{Charset, Page};
use super::stream::Stream;
use super::{Failure, device, screen};
use crate::Seed;

/// The settings that every program shares, and everything it prints or asks.
#[derive(Debug)]
pub struct Console {
    seed: Seed,
    given_seed: Option<Seed>,
    pub(crate) format: Format,
    pub(crate) charset: Charset,
    /// Where `--svg` wants the graphs.
    pub(crate) picture: Option<PathBuf>,
    /// What `--title` calls the first graph.
    pub(crate) title: Option<String>,
    pub(crate) has_extra_flags: bool,
    pub(super) inputs: super::saving::InputFiles,
    /// Cleared if reading a key ever fails, so that every later question reads a line.
    pub(crate) has_keys: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Text,
    Json,
    Csv,
}

impl Console {
    pub(crate) fn new(given_seed: Option<Seed>, format: Format, charset: Charset) -> Self {
        let (seed, has_keys) = (given_seed.unwrap_or_else(Seed::fresh), device::has_keys());
        Self {
            seed,
            given_seed,
            format,
            charset,
            picture: None,
            title: None,
            has_extra_flags: false,
            inputs: Default::default(),
            has_keys,
        }
    }

    /// The seed from `--seed`, or a fresh one.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Whether the seed came from `--seed`.
    pub fn is_replay(&self) -> bool {
        self.given_seed.is_some()
    }

    /// Whether the command line has more than `--seed` and `--ascii`, and so asks for more than
    /// the program's assignment.
    pub fn has_extra_flags(&self) -> bool {
        self.has_extra_flags
    }

    /// Whether the result goes out as text, and not as JSON or CSV.
    pub fn prints_text(&self) -> bool {
        self.format == Format::Text
    }

    /// Whether a person is at a terminal that takes single keys and can be redrawn in place.
    pub fn is_interactive(&self) -> bool {
        self.has_keys && self.narration().obeys_escapes()
    }

    /// Whether a person is both typing and reading the result.
    pub(crate) fn is_attended(&self) -> bool {
        self.prints_text() && io::stdin().is_terminal() && Stream::Out.is_terminal()
    }

    /// Writes a page and shows it: on standard output, unless that is kept for JSON or CSV.
    pub fn show(&mut self, write: impl FnOnce(&mut Page)) -> Result<(), Failure> {
        self.show_leaving(0, write)
    }

    /// As [`show`](Self::show), when `spare` rows of the window are needed for what comes next.
    pub fn show_leaving(
        &mut self,
        spare: usize,
        write: impl FnOnce(&mut Page),
    ) -> Result<(), Failure> {
        let mut page = self.page(spare);
        write(&mut page);
        Ok(screen::write(self.narration(), page.text())?)
    }

    /// Shows one paragraph.
    pub fn say(&mut self, text: impl AsRef<str>) -> Result<(), Failure> {
        self.show(|page| page.say(text))
    }

    /// The text that [`show`](Self::show) would print, without its colour.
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
        let _ = screen::write(Stream::Err, page.text());
    }

    /// Notes each of these flags that was given, since none has any effect `when`. Scripts may
    /// pass them, so they are not refused.
    pub fn note_unused(&mut self, flags: &[(&str, bool)], when: &str) {
        for (flag, _) in flags.iter().filter(|&&(_, is_given)| is_given) {
            self.note(format!("note: {flag} has no effect {when}."));
        }
    }

    pub(crate) fn page(&self, spare: usize) -> Page {
        let mut page = Page::for_window(self.narration(), self.charset, spare);
        page.title = self.title.clone();
        page
    }

    pub(crate) fn narration(&self) -> Stream {
        if self.prints_text() { Stream::Out } else { Stream::Err }
    }
}

/// A panic, too, gives the terminal back.
impl Drop for Console {
    fn drop(&mut self) {
        screen::release();
    }
}
