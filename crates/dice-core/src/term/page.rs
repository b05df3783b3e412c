//! Text on its way out. Every line passes through here, to be made safe and fitted to the window.

use super::console::Stream;
use crate::Seed;
use crate::stats::{Binomial, Estimate};
use crate::text::{commas, decimals_for, percent, printable};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Charset {
    Unicode,
    Ascii,
}

impl Charset {
    pub fn plain(self, line: &str) -> String {
        let line = printable(line);
        if self == Self::Ascii { line.chars().map(to_ascii).collect() } else { line }
    }
}

/// Lines of output: wrapped to the window, free of control characters, and ASCII if asked for.
#[derive(Debug)]
pub struct Page {
    width: usize,
    charset: Charset,
    /// Whether a word wider than the page is split, or left to run over.
    breaks_words: bool,
    text: String,
}

impl Page {
    pub(super) fn new(width: usize, charset: Charset) -> Self {
        Self { width, charset, breaks_words: true, text: String::new() }
    }

    /// For standard error. In a log, a long path is more use whole than fitted.
    pub(super) fn for_messages(charset: Charset) -> Self {
        Self { breaks_words: Stream::Err.is_terminal(), ..Self::new(Stream::Err.width(), charset) }
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Adds a paragraph for each line of `text`. An indented line stays indented when it wraps.
    pub fn say(&mut self, text: impl AsRef<str>) {
        for line in text.as_ref().split('\n') {
            let line = self.charset.plain(&line.replace('\t', "    "));
            let line = line.trim_end();
            if line.len() <= self.width {
                self.push(line);
                continue;
            }
            let indent = line.len() - line.trim_start_matches([' ', '-']).len();
            let indent = " ".repeat(indent.min(self.width / 2));
            let options = textwrap::Options::new(self.width)
                .subsequent_indent(&indent)
                .break_words(self.breaks_words)
                .word_splitter(textwrap::WordSplitter::NoHyphenation);
            textwrap::wrap(line, options).iter().for_each(|part| self.push(part));
        }
    }

    /// Adds an empty line.
    pub fn gap(&mut self) {
        self.push("");
    }

    /// Shows the seed, and how to use it.
    pub fn seed(&mut self, seed: Seed) {
        self.say(format!("Seed {seed} (replay with --seed)"));
    }

    /// Says which counts chance allows, given the exact probability, and whether this is one.
    pub fn likely_range(&mut self, estimate: Estimate, exact: f64, counted: &str) {
        let trials = estimate.trials();
        let likely = Binomial::new(trials, exact).likely_range();
        let decimals = if trials <= 100 { 0 } else { decimals_for(trials) };
        let share = |count: u64| percent(count as f64 / trials as f64, decimals);
        let (&low, &high) = (likely.start(), likely.end());
        let verdict = if likely.contains(&estimate.count()) {
            "This run is inside that range."
        } else {
            "This run is outside that range, as up to 1 run in 20 is."
        };
        self.say(format!(
            "In 95% of runs, chance allows {} to {} {counted} ({} to {}). {verdict}",
            commas(low),
            commas(high),
            share(low),
            share(high),
        ));
    }

    fn push(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
    }
}

fn to_ascii(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '─' => '-',
        '│' => '|',
        '┤' | '└' | '┬' => '+',
        '█' => '#',
        '\u{2801}'..='\u{28ff}' => '*',
        _ => '?',
    }
}
