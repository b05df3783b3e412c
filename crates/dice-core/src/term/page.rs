//! Text on its way out. Every line passes through here, to be made safe and fitted to the window.

use std::ops::Range;

use super::stream::Stream;
use super::style::{Style, Text, columns};
use crate::Seed;
use crate::stats::{Binomial, Estimate};
use crate::text::{commas, decimals_of_share, percent, printable};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Charset {
    Unicode,
    Ascii,
}

impl Charset {
    /// Looks at the raw arguments, so that it answers even when they could not be read.
    pub fn asked_for() -> Self {
        let is_asked = std::env::args_os().any(|argument| argument == "--ascii");
        if is_asked { Self::Ascii } else { Self::Unicode }
    }

    pub fn plain(self, line: &str) -> String {
        let line = printable(line);
        if self == Self::Ascii { line.chars().map(to_ascii).collect() } else { line }
    }
}

/// Lines of output: wrapped to the window, free of control characters, and ASCII if asked for.
#[derive(Debug)]
pub struct Page {
    width: usize,
    /// The rows that it should fit in, on a terminal.
    height: Option<usize>,
    pub(crate) charset: Charset,
    has_colour: bool,
    /// Whether a word wider than the page is split, or left to run over.
    breaks_words: bool,
    /// What `--title` calls the first graph that is drawn.
    pub(crate) title: Option<String>,
    text: String,
}

impl Page {
    /// A page for no window in particular: it has no height and no colour.
    pub(crate) fn new(width: usize, charset: Charset) -> Self {
        let text = String::new();
        Self {
            width,
            height: None,
            charset,
            has_colour: false,
            breaks_words: true,
            title: None,
            text,
        }
    }

    /// A page that fills the window but for `spare` rows, and the one that the cursor ends on.
    pub(crate) fn for_window(stream: Stream, charset: Charset, spare: usize) -> Self {
        Self {
            height: stream.height().map(|rows| rows.saturating_sub(spare + 1)),
            has_colour: stream.shows_colour(),
            ..Self::new(stream.width(), charset)
        }
    }

    /// For standard error. In a log, a long path is more use whole than fitted.
    pub(crate) fn for_messages(charset: Charset) -> Self {
        Self { breaks_words: Stream::Err.is_terminal(), ..Self::new(Stream::Err.width(), charset) }
    }

    /// The columns to fill.
    pub fn width(&self) -> usize {
        self.width
    }

    /// How many more rows fit in the window; `None` when the output is not a terminal.
    pub fn rows_left(&self) -> Option<usize> {
        self.height.map(|rows| rows.saturating_sub(self.text.lines().count()))
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Adds a paragraph for each line of `text`. An indented line stays indented when it wraps.
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.write(text.as_ref());
    }

    /// As [`say`](Self::say), for words with styles.
    pub fn write(&mut self, text: impl Into<Text>) {
        self.paragraphs(&text.into());
    }

    /// Writes `full`, or `brief` in a window that is too narrow to hold that on one line.
    pub fn write_briefly(&mut self, full: impl Into<Text>, brief: impl Into<Text>) {
        let full = full.into();
        let wraps = self.height.is_some() && full.columns() > self.width;
        self.write(if wraps { brief.into() } else { full });
    }

    /// Adds an empty line.
    pub fn gap(&mut self) {
        self.text.push('\n');
    }

    /// Shows the seed, and how to use it.
    pub fn seed(&mut self, seed: Seed) {
        self.say(format!("Seed {seed} (replay with --seed)"));
    }

    /// Says which counts chance allows, given the exact probability, and whether this is one.
    pub fn likely_range(&mut self, estimate: Estimate, exact: f64, counted: &str) {
        let trials = estimate.trials();
        let likely = Binomial::new(trials, exact).likely_range();
        let share = |count: u64| percent(count as f64 / trials as f64, decimals_of_share(trials));
        let (&low, &high) = (likely.start(), likely.end());
        let verdict = if likely.contains(&estimate.count()) {
            ", as this one did."
        } else {
            ". This run is outside that range, as about 1 in 20 should be."
        };
        let counts = format!("{} to {} {counted}", commas(low), commas(high));
        let range = Style::Likely.on(format!("{counts} ({} to {})", share(low), share(high)));
        self.write(Text::from("95% of runs give ") + range + verdict);
    }

    /// Writes `body` and then `foot`, but leaves the foot its rows: a graph in the body then fills
    /// just what remains of the window.
    pub fn with_footer(&mut self, body: impl FnOnce(&mut Page), foot: impl FnOnce(&mut Page)) {
        let mut below = self.part(self.width);
        foot(&mut below);
        let whole = self.height;
        self.height = whole.map(|rows| rows.saturating_sub(below.text.lines().count()));
        body(self);
        self.height = whole;
        self.text += &below.text;
    }

    /// Writes `more` under what the page holds, or above if it would push that off the screen.
    pub fn keep_in_view(&mut self, more: impl FnOnce(&mut Page)) {
        let mut part = self.part(self.width);
        more(&mut part);
        let fits = self.rows_left().is_none_or(|rows| part.text.lines().count() <= rows);
        self.text.insert_str(if fits { self.text.len() } else { 0 }, &part.text);
    }

    /// Writes `right` beside `left` if that leaves it `least` columns, and otherwise under it.
    pub fn beside(
        &mut self,
        left: impl FnOnce(&mut Page),
        least: usize,
        right: impl FnOnce(&mut Page),
    ) {
        let mut first = self.part(self.width);
        left(&mut first);
        let indent = first.text.lines().map(columns).max().unwrap_or(0) + 2;
        if indent + least > self.width {
            self.text += &first.text;
            return right(self);
        }
        let mut second = self.part(self.width - indent);
        right(&mut second);
        self.join(&first.text, indent, &second.text);
    }

    fn join(&mut self, left: &str, indent: usize, right: &str) {
        let (mut left, mut right) = (left.lines().peekable(), right.lines().peekable());
        while left.peek().or(right.peek()).is_some() {
            let (left, right) = (left.next().unwrap_or(""), right.next().unwrap_or(""));
            let between = if right.is_empty() { 0 } else { indent - columns(left) };
            self.text += &format!("{left}{:between$}{right}\n", "");
        }
    }

    /// An empty page for some of what is left of this one.
    fn part(&self, width: usize) -> Self {
        Self {
            width,
            height: self.rows_left(),
            text: String::new(),
            title: self.title.clone(),
            ..*self
        }
    }

    fn paragraphs(&mut self, text: &Text) {
        let mut start = 0;
        for raw in text.words().split('\n') {
            let mut line = Text::default();
            for (words, style) in text.spans(start..start + raw.len()) {
                line.push(&self.charset.plain(&words.replace('\t', "    ")), style);
            }
            self.paragraph(&line);
            start += raw.len() + 1;
        }
    }

    fn paragraph(&mut self, line: &Text) {
        let words = line.words().trim_end();
        if words.len() <= self.width || columns(words) <= self.width {
            return self.push("", line, 0..words.len());
        }
        let indent = words.len() - words.trim_start_matches([' ', '-']).len();
        let indent = " ".repeat(indent.min(self.width / 2));
        let options = textwrap::Options::new(self.width)
            .subsequent_indent(&indent)
            .break_words(self.breaks_words)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let mut done = 0;
        for (number, part) in textwrap::wrap(words, options).iter().enumerate() {
            let indent = if number == 0 { "" } else { &indent };
            let part = part.strip_prefix(indent).unwrap_or(part);
            let start = done + words[done..].find(part).unwrap_or(0);
            done = start + part.len();
            self.push(indent, line, start..done);
        }
    }

    fn push(&mut self, indent: &str, line: &Text, part: Range<usize>) {
        self.text.push_str(indent);
        for (words, style) in line.spans(part) {
            match style.filter(|_| self.has_colour) {
                Some(style) => self.text.extend([style.escape(), words, "\x1b[0m"]),
                None => self.text.push_str(words),
            }
        }
        self.text.push('\n');
    }
}

fn to_ascii(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '─' => '-',
        '│' => '|',
        '┤' | '└' | '┬' | '┌' | '┐' | '┘' => '+',
        '█' => '#',
        '░' | '·' => '.',
        '•' | '●' => 'o',
        '\u{2801}'..='\u{28ff}' => '*',
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coloured(width: usize) -> Page {
        Page { has_colour: true, ..Page::new(width, Charset::Unicode) }
    }

    #[test]
    fn a_style_follows_its_words_over_a_line_end_and_cannot_be_typed() {
        let mut page = coloured(12);
        page.write(Text::from("- one ") + Style::Strong.on("two three") + " \x1b");
        assert_eq!(page.text(), "- one \x1b[1mtwo\x1b[0m\n  \x1b[1mthree\x1b[0m\n  \\u{1b}\n");
    }

    #[test]
    fn blocks_stand_side_by_side_only_where_there_is_room() {
        let shown = [9, 8].map(|width| {
            let mut page = coloured(width);
            page.beside(
                |left| left.write(Style::Strong.on("é") + "\nabc"),
                4,
                |right| right.say("x"),
            );
            page.text().replace("\x1b[1m", "").replace("\x1b[0m", "")
        });
        assert_eq!(shown, ["é    x\nabc\n", "é\nabc\nx\n"]);
    }
}
