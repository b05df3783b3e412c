//! The error for an expression: its text with a caret, the cause, and suggested spellings.

use super::diagnostic::{Diagnostic, Severity};
use super::exact::count_if_instant;
use super::syntax::parse;
use crate::text::printable;

const INDENT: &str = "  ";

/// Stands for the part of a long expression that is not shown.
const ELLIPSIS: &str = "...";

/// An invalid expression, or one whose exact odds cost too much.
///
/// It displays as the text, a caret under the problem, the cause, and any spellings that work and
/// ask the same question.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.render(80))]
pub struct NotationError {
    text: String,
    position: usize,
    cause: String,
    severity: Severity,
    suggestions: Vec<String>,
}

impl NotationError {
    pub(super) fn new(text: &str, diagnostic: Diagnostic) -> Self {
        Self {
            text: text.into(),
            position: diagnostic.position,
            severity: diagnostic.severity,
            suggestions: suggestions(text, &diagnostic),
            cause: diagnostic.cause,
        }
    }

    /// Whether the dice are valid and can be simulated, and only their exact odds are unavailable.
    pub fn is_too_costly(&self) -> bool {
        self.severity == Severity::TooCostly
    }

    /// The cause alone, as a sentence or two.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The whole message, with as much of the expression as fits in `width` columns.
    pub fn render(&self, width: usize) -> String {
        let action = if self.is_too_costly() { "work out the exact odds of" } else { "roll" };
        let (excerpt, caret_column) = self.excerpt(width);
        let padding = " ".repeat(caret_column);
        let mut message = format!(
            "cannot {action} these dice\n{INDENT}{excerpt}\n{INDENT}{padding}^\n{}",
            self.cause
        );
        if !self.suggestions.is_empty() {
            // Suggestions with spaces or brackets, joined by "or", would read as one expression.
            let fit_on_one_line = !self.suggestions.iter().any(|text| text.contains([' ', '(']));
            message += "\nTry: ";
            message += &self.suggestions.join(if fit_on_one_line { " or " } else { "\n or: " });
        }
        message
    }

    /// The text around the problem that fits in `width`, and the column of the problem in it.
    fn excerpt(&self, width: usize) -> (String, usize) {
        let (before, after) = self.text.split_at(self.position);
        let (before, after) = (one_printable_line(before), one_printable_line(after));
        let room = width.saturating_sub(INDENT.len() + 2 * ELLIPSIS.len());

        // What comes before gets half the room, or more if what comes after does not need it.
        let room_before = (room / 2).max(room.saturating_sub(display_width(&after)));
        let mut shown_before = before.chars();
        while display_width(shown_before.as_str()) > room_before {
            shown_before.next();
        }
        let room_after = room - display_width(shown_before.as_str());
        let mut shown_after = after.chars();
        while display_width(shown_after.as_str()) > room_after {
            shown_after.next_back();
        }

        let mark_if_cut = |shown: &str, whole: &str| if shown == whole { "" } else { ELLIPSIS };
        let (shown_before, shown_after) = (shown_before.as_str(), shown_after.as_str());
        let start = [mark_if_cut(shown_before, &before), shown_before].concat();
        let excerpt = [&start, shown_after, mark_if_cut(shown_after, &after)].concat();
        (excerpt, display_width(&start))
    }
}

fn one_printable_line(text: &str) -> String {
    printable(&text.replace(char::is_whitespace, " ")).to_string()
}

/// How many columns a terminal gives this text.
#[cfg(feature = "term")]
fn display_width(text: &str) -> usize {
    textwrap::core::display_width(text)
}

#[cfg(not(feature = "term"))]
fn display_width(text: &str) -> usize {
    text.chars().count()
}

/// The valid texts that the diagnostic's edits lead to.
///
/// An edited text may have another error with edits of its own, so this is a breadth-first search.
/// If there are very many results, it gives none rather than an arbitrary few.
fn suggestions(text: &str, diagnostic: &Diagnostic) -> Vec<String> {
    const MAX_CANDIDATES: usize = 24;
    const MAX_SUGGESTIONS: usize = 4;

    let mut candidates = diagnostic.edited_texts(text);
    let mut valid = Vec::new();
    let mut next = 0;
    while next < candidates.len() && candidates.len() <= MAX_CANDIDATES {
        let candidate = candidates[next].replace(char::is_whitespace, " ").trim().to_owned();
        next += 1;
        if let Some(error) = error_in(&candidate) {
            candidates.extend(error.edited_texts(&candidate));
        } else if printable(&candidate) == candidate && !valid.contains(&candidate) {
            valid.push(candidate);
        }
    }
    if candidates.len() > MAX_CANDIDATES || valid.len() > MAX_SUGGESTIONS {
        Vec::new()
    } else {
        valid
    }
}

/// What makes the text invalid, as far as can be found without a slow calculation.
fn error_in(text: &str) -> Option<Diagnostic> {
    let error = parse(text).and_then(|tree| count_if_instant(&tree)).err()?;
    (error.severity == Severity::Invalid).then_some(error)
}
