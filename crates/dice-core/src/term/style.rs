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

    /// Middle tones of the fixed 256, which stand out from both black and white. Themes change the
    /// first sixteen too much for that.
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
