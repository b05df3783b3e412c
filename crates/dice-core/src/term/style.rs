//! Styled text. A colour only repeats what the words or markers say, so nothing depends on it.

use std::ops::{Add, Range};

/// The escape code that ends a style.
pub(super) const RESET: &str = "\x1b[0m";

/// What a piece of text or a line in a graph stands for. Each has one colour in every program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A simulated or observed result: blue.
    Simulated,
    /// An exact result: orange.
    Exact,
    /// The range that 95% of runs fall in: grey.
    Likely,
    /// The person at the keyboard: green.
    You,
    /// The computer, or the second player: purple.
    Computer,
    /// Points or money lost: red.
    Loss,
    /// What to read first: bold, in no colour.
    Strong,
    /// The first of several things that are compared: blue. See [`Style::series`].
    Series1,
    /// The second: vermilion.
    Series2,
    /// The third: bluish green.
    Series3,
    /// The fourth: pink.
    Series4,
    /// The fifth: amber.
    Series5,
    /// The sixth: sky blue.
    Series6,
    /// The seventh: the colour of ordinary text.
    Series7,
    /// The eighth: wine red.
    Series8,
}

impl Style {
    /// The style for one of several things that are compared, counting from 0. There are eight
    /// colours, and then they repeat.
    ///
    /// The first seven are from Okabe and Ito's palette for colour-blind readers. Its yellow is
    /// too faint on white, so the eighth is a dark red.
    pub fn series(index: usize) -> Self {
        const SERIES: [Style; 8] = [
            Style::Series1,
            Style::Series2,
            Style::Series3,
            Style::Series4,
            Style::Series5,
            Style::Series6,
            Style::Series7,
            Style::Series8,
        ];
        SERIES[index % SERIES.len()]
    }

    /// These words, in this style.
    pub fn on(self, words: impl ToString) -> Text {
        let words = words.to_string();
        Text { styles: vec![(0..words.len(), self)], words }
    }

    /// The escape code that starts this style. The colours are middle tones from the fixed palette
    /// of 256, which show on both black and white. Themes change the basic sixteen too much.
    pub(crate) fn escape(self) -> &'static str {
        match self {
            Self::Simulated | Self::Series1 => "\x1b[38;5;32m",
            Self::Exact | Self::Series2 => "\x1b[38;5;166m",
            Self::Likely => "\x1b[38;5;244m",
            Self::You => "\x1b[38;5;28m",
            Self::Computer => "\x1b[38;5;134m",
            Self::Loss => "\x1b[38;5;197m",
            Self::Strong => "\x1b[1m",
            Self::Series3 => "\x1b[38;5;36m",
            Self::Series4 => "\x1b[38;5;175m",
            Self::Series5 => "\x1b[38;5;178m",
            Self::Series6 => "\x1b[38;5;74m",
            Self::Series7 => "\x1b[39m",
            Self::Series8 => "\x1b[38;5;125m",
        }
    }
}

/// Words, some of them in a [`Style`]. The styles are kept apart from the words, so that nothing a
/// user types can become a colour.
///
/// ```
/// use dice_core::term::{Style, Text};
///
/// let line = Text::from("Exact: ") + Style::Exact.on("1/36") + ".";
/// assert_eq!(line.words(), "Exact: 1/36.");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Text {
    words: String,
    /// Byte ranges of `words`, in order and without overlap.
    styles: Vec<(Range<usize>, Style)>,
}

impl Text {
    /// The words, without their styles.
    pub fn words(&self) -> &str {
        &self.words
    }

    /// The width on the screen.
    pub fn columns(&self) -> usize {
        columns(&self.words)
    }

    /// Splits a byte range of the words into pieces that each have one style or none.
    pub(crate) fn spans(&self, range: Range<usize>) -> Vec<(&str, Option<Style>)> {
        let mut spans = Vec::new();
        let mut position = range.start;
        for (styled, style) in &self.styles {
            let start = styled.start.clamp(position, range.end);
            let end = styled.end.clamp(position, range.end);
            spans.push((&self.words[position..start], None));
            spans.push((&self.words[start..end], Some(*style)));
            position = end;
        }
        spans.push((&self.words[position..range.end], None));
        spans.retain(|(words, _)| !words.is_empty());
        spans
    }

    fn all_spans(&self) -> Vec<(&str, Option<Style>)> {
        self.spans(0..self.words.len())
    }

    /// Appends words. If they continue the last style, its range grows.
    pub(crate) fn push(&mut self, words: &str, style: Option<Style>) {
        let added = self.words.len()..self.words.len() + words.len();
        self.words.push_str(words);
        let Some(style) = style else { return };
        match self.styles.last_mut() {
            Some((last, last_style)) if *last_style == style && last.end == added.start => {
                last.end = added.end;
            }
            _ => self.styles.push((added, style)),
        }
    }

    /// A copy with the same styles, in which `change` has rewritten each piece of the words.
    pub(super) fn map_words(&self, change: &dyn Fn(&str) -> String) -> Self {
        let mut changed = Self::default();
        for (words, style) in self.all_spans() {
            changed.push(&change(words), style);
        }
        changed
    }

    /// Splits the text at every `\n`.
    pub(super) fn lines(&self) -> impl Iterator<Item = Self> {
        let mut start = 0;
        self.words.split('\n').map(move |words| {
            let mut line = Self::default();
            for (piece, style) in self.spans(start..start + words.len()) {
                line.push(piece, style);
            }
            start += words.len() + 1;
            line
        })
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        String::from(words).into()
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self { words, styles: Vec::new() }
    }
}

impl<T: Into<Text>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        let more = more.into();
        for (words, style) in more.all_spans() {
            self.push(words, style);
        }
        self
    }
}

/// The width of a line on the screen. Escape codes take none.
pub(crate) fn columns(line: &str) -> usize {
    textwrap::core::display_width(line)
}
