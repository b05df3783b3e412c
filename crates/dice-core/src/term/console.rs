//! The [`Console`]: its settings, and printing. Its other methods are in the modules beside this one.

use std::io::{self, IsTerminal};

use serde::Serialize;

use super::charset::{self, Charset};
use super::picture::PictureFile;
use super::stream::Stream;
use super::{Failure, Page, Report, device, report, terminal_state};
use crate::Seed;

/// The settings that every program shares, and everything that it prints or asks.
///
/// [`run`](super::run) makes one. A method that prints fails with [`Failure::Output`] if the text
/// cannot be written, and one that asks fails with [`Failure::Usage`] after 100 bad answers. Pass
/// such errors up with `?`.
#[derive(Debug)]
pub struct Console {
    seed: Seed,
    is_replay: bool,
    pub(super) format: Format,
    /// The characters that graphs and tables are drawn with.
    pub(crate) charset: Charset,
    /// Whether `--ascii` was given. That also limits words to ASCII.
    pub(crate) has_ascii_flag: bool,
    pub(super) has_extra_flags: bool,
    /// Whether single keys can be read. After one failure, every question reads a line.
    pub(super) has_keys: bool,
    /// The files that `--svg` and `--png` name.
    pub(super) pictures: Vec<PictureFile>,
    pub(super) has_saved_picture: bool,
    /// The text of `--title`.
    pub(crate) title: Option<String>,
    /// Whether a graph has shown the title.
    pub(super) has_shown_title: bool,
}

/// The form of the result on standard output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Text,
    Json,
    Csv,
}

impl Format {
    /// Where text for people goes: standard output, unless JSON or CSV has that.
    fn text_stream(self) -> Stream {
        if self == Self::Text { Stream::Out } else { Stream::Err }
    }
}

impl Console {
    pub(super) fn new(given_seed: Option<Seed>, format: Format, has_ascii_flag: bool) -> Self {
        let lacks_braille = charset::is_classic_windows_console(format.text_stream());
        Self {
            seed: given_seed.unwrap_or_else(Seed::fresh),
            is_replay: given_seed.is_some(),
            format,
            charset: Charset::ascii_if(has_ascii_flag || lacks_braille),
            has_ascii_flag,
            has_extra_flags: false,
            has_keys: device::has_keys(),
            pictures: Vec::new(),
            has_saved_picture: false,
            title: None,
            has_shown_title: false,
        }
    }

    /// The seed from `--seed`, or a fresh one.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Whether the seed came from `--seed`.
    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    /// Whether the command line has any argument other than `--seed` and `--ascii`. Without one,
    /// a program does its assignment.
    pub fn has_extra_flags(&self) -> bool {
        self.has_extra_flags
    }

    /// Whether the result is printed as text, and not as JSON or CSV.
    pub fn prints_text(&self) -> bool {
        self.format == Format::Text
    }

    /// Whether `--csv` was given.
    pub fn prints_csv(&self) -> bool {
        self.format == Format::Csv
    }

    /// Whether a person is at a terminal that takes single keys and can be redrawn in place.
    pub fn is_interactive(&self) -> bool {
        self.has_keys && self.narration().supports_escapes()
    }

    /// Whether a person is both typing the answers and reading the result.
    pub fn is_attended(&self) -> bool {
        self.prints_text() && io::stdin().is_terminal() && Stream::Out.is_terminal()
    }

    /// Lets `write` fill a page, and prints it: on standard output, or on standard error under
    /// `--json` or `--csv`.
    pub fn show(&mut self, write: impl FnOnce(&mut Page)) -> Result<(), Failure> {
        self.show_leaving(0, write)
    }

    /// As [`show`](Self::show), when `spare` rows of the window are needed for what comes next.
    pub fn show_leaving(
        &mut self,
        spare: usize,
        write: impl FnOnce(&mut Page),
    ) -> Result<(), Failure> {
        let page = self.filled_page(spare, write);
        Ok(terminal_state::write_over_panel(self.narration(), page.text())?)
    }

    /// Prints one paragraph.
    pub fn say(&mut self, text: impl AsRef<str>) -> Result<(), Failure> {
        self.show(|page| page.say(text))
    }

    /// Returns the text that [`show`](Self::show) would print, without its colour.
    pub(crate) fn compose(&self, write: impl FnOnce(&mut Page)) -> String {
        let mut page = self.plain_page(self.narration().width()).drawn_with(self.charset);
        write(&mut page);
        page.text().into()
    }

    /// Makes a user's words safe to print, as a [`Page`] would.
    pub fn plain(&self, words: &str) -> String {
        charset::filter(words, self.charset, self.word_charset())
    }

    /// Prints something that is no part of the result, on standard error.
    pub fn note(&mut self, text: impl AsRef<str>) {
        let mut page = Page::for_messages(self.word_charset());
        page.say(text);
        // An error is ignored, so that the result is still printed.
        let _ = terminal_state::write_over_panel(Stream::Err, page.text());
    }

    /// Notes that flags have no effect `when`, as in "with --exact". Each flag comes with whether
    /// it was given. They are not refused, since scripts may pass them.
    pub fn note_unused(&mut self, flags: &[(&str, bool)], when: &str) {
        for &(flag, is_given) in flags {
            if is_given {
                self.note(format!("note: {flag} has no effect {when}."));
            }
        }
    }

    /// Prints the result as text, JSON or CSV, and saves its graphs if `--svg` was given.
    pub fn report(&mut self, report: &impl Report) -> Result<(), Failure> {
        self.report_leaving(0, report)
    }

    /// As [`report`](Self::report), when `spare` rows of the window are needed for a menu.
    ///
    /// The result is printed even if the picture cannot be saved, and the other way round.
    pub fn report_leaving(&mut self, spare: usize, report: &impl Report) -> Result<(), Failure> {
        let saved = self.save_graphs(|| report.graphs(), &report.caption(self.seed));
        let printed = report::print(self, spare, report);
        saved.and(printed)
    }

    /// Prints the document if `--json` was given, and otherwise does nothing.
    pub fn json(&mut self, document: &impl Serialize) -> Result<(), Failure> {
        if self.format == Format::Json {
            report::write_json(document)?;
        }
        Ok(())
    }

    /// The stream that pages are printed on.
    pub(super) fn narration(&self) -> Stream {
        self.format.text_stream()
    }

    /// An empty page that fits the window, less `spare` rows.
    fn page(&self, spare: usize) -> Page {
        let page = Page::for_window(self.narration(), self.word_charset(), spare);
        let mut page = page.drawn_with(self.charset);
        page.title = self.title.clone();
        page
    }

    /// A [`page`](Self::page) that `write` has filled.
    pub(super) fn filled_page(&mut self, spare: usize, write: impl FnOnce(&mut Page)) -> Page {
        let mut page = self.page(spare);
        write(&mut page);
        // The first graph on a page takes the title from it.
        self.has_shown_title |= page.title.is_none();
        page
    }

    /// An empty page with no colour and no height.
    pub(super) fn plain_page(&self, width: usize) -> Page {
        Page::new(width, self.word_charset())
    }

    fn word_charset(&self) -> Charset {
        Charset::ascii_if(self.has_ascii_flag)
    }
}

/// The terminal is restored even after a panic.
impl Drop for Console {
    fn drop(&mut self) {
        terminal_state::restore();
    }
}
