//! Colour, by meaning. It only ever repeats what the words or marks already say.

use std::ops::{Add, Range};

/// What a piece of text or a line in a graph stands for. Each has one colour in every program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// What the dice did: blue.
    Simulated,
    /// What theory says: orange.
    Exact,
    /// The range that chance allows: grey.
    Likely,
    /// The person at the keyboard: green.
    You,
    /// The computer, or a second player in its seat: purple.
    Computer,
    /// Points or money lost: red.
    Loss,
    /// What to read first: bold, in no colour.
    Strong,
}

impl Style {
    /// These words, in this style.
    pub fn on(self, words: impl ToString) -> Text {
        let words = words.to_string();
        Text { styles: vec![(0..words.len(), self)], words }
    }

    /// Middle tones of the fixed 256, which stand out from both black and white. Themes change the
    /// first sixteen too much for that.
    pub(crate) fn escape(self) -> &'static str {
        match self {
            Self::Simulated => "\x1b[38;5;32m",
            Self::Exact => "\x1b[38;5;166m",
            Self::Likely => "\x1b[38;5;244m",
            Self::You => "\x1b[38;5;28m",
            Self::Computer => "\x1b[38;5;134m",
            Self::Loss => "\x1b[38;5;197m",
            Self::Strong => "\x1b[1m",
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
    styles: Vec<(Range<usize>, Style)>,
}

impl Text {
    /// The words alone.
    pub fn words(&self) -> &str {
        &self.words
    }

    pub(crate) fn columns(&self) -> usize {
        columns(&self.words)
    }

    /// The stretches of `range` that have one style or none, in order.
    pub(crate) fn spans(&self, range: Range<usize>) -> Vec<(&str, Option<Style>)> {
        let (mut spans, mut done) = (Vec::new(), range.start);
        for (styled, style) in &self.styles {
            let [start, end] = [styled.start, styled.end].map(|at| at.clamp(done, range.end));
            spans.extend([
                (&self.words[done..start], None),
                (&self.words[start..end], Some(*style)),
            ]);
            done = end;
        }
        spans.push((&self.words[done..range.end], None));
        spans.retain(|(words, _)| !words.is_empty());
        spans
    }

    pub(crate) fn push(&mut self, words: &str, style: Option<Style>) {
        let added = self.words.len()..self.words.len() + words.len();
        self.words.push_str(words);
        match (self.styles.last_mut(), style) {
            (Some((last, same)), Some(style)) if *same == style && last.end == added.start => {
                last.end = added.end;
            }
            (_, Some(style)) => self.styles.push((added, style)),
            (_, None) => {}
        }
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
        more.spans(0..more.words.len())
            .into_iter()
            .for_each(|(words, style)| self.push(words, style));
        self
    }
}

/// How wide a line is on the screen, colour codes aside.
pub(crate) fn columns(line: &str) -> usize {
    textwrap::core::display_width(line)
}
