//! Breaks a long line at its spaces.

use std::ops::Range;

use super::style::columns;

/// What to do with a word that is wider than the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LongWords {
    Split,
    KeepWhole,
}

/// One row of a wrapped line.
pub(super) struct Row {
    /// The spaces to put in front.
    pub indent: usize,
    /// The row's bytes in the line. With a range, unlike a copy, the caller can find their styles.
    pub range: Range<usize>,
}

/// Wraps a line to `width` columns. Later rows line up under the first word of an indented line,
/// or of a list item that starts with `-`.
pub(super) fn rows(line: &str, width: usize, long_words: LongWords) -> Vec<Row> {
    let line = line.trim_end();
    if line.len() <= width || columns(line) <= width {
        return vec![Row { indent: 0, range: 0..line.len() }];
    }
    let first_word = line.len() - line.trim_start_matches([' ', '-']).len();
    let hanging_indent = " ".repeat(first_word.min(width / 2));
    let options = textwrap::Options::new(width)
        .subsequent_indent(&hanging_indent)
        .break_words(long_words == LongWords::Split)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);

    let mut rows = Vec::new();
    let mut end = 0;
    for row in textwrap::wrap(line, options) {
        let indent = if rows.is_empty() { "" } else { &hanging_indent };
        let words = row.strip_prefix(indent).unwrap_or(&row);
        let start = end + line[end..].find(words).unwrap_or(0);
        end = start + words.len();
        rows.push(Row { indent: indent.len(), range: start..end });
    }
    rows
}
