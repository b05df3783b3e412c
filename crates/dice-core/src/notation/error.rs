//! What went wrong in an expression, where, and what to write instead.

use super::diagnostic::{Diagnostic, Severity};
use super::exact::count_if_instant;
use super::syntax::parse;
use crate::text::printable;

/// A faulty expression. It displays as the text, a caret under the place, the cause, and any
/// spellings that work and ask the same question.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.render(80))]
pub struct NotationError {
    text: String,
    place: usize,
    cause: String,
    severity: Severity,
    spellings: Vec<String>,
}

impl NotationError {
    pub(super) fn new(text: &str, fault: Diagnostic) -> Self {
        let spellings = spellings(text, &fault);
        let Diagnostic { position: place, cause, severity, .. } = fault;
        Self { text: text.into(), place, cause, severity, spellings }
    }

    /// Whether the dice are sound and can be simulated, and only their exact odds cost too much.
    pub fn is_too_costly(&self) -> bool {
        self.severity == Severity::TooCostly
    }

    /// The cause alone, as a sentence or two.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The message, showing as much of the expression around the caret as fits in `width`.
    pub(crate) fn render(&self, width: usize) -> String {
        let shown = |text: &str| -> Vec<char> {
            printable(&text.replace(char::is_whitespace, " ")).chars().collect()
        };
        let (before, after) = (shown(&self.text[..self.place]), shown(&self.text[self.place..]));
        let room = width.saturating_sub("  ......".len());
        let room_before = (room / 2).max(room.saturating_sub(columns(&after)));
        let start = (0..before.len()).find(|&start| columns(&before[start..]) <= room_before);
        let start = start.unwrap_or(before.len());
        let indent = columns(&before[start..]);
        let end = (0..=after.len()).rfind(|&end| indent + columns(&after[..end]) <= room);
        let end = end.unwrap_or(0);
        let dots = |is_cut| if is_cut { "..." } else { "" };
        let mut message = format!(
            "cannot {} these dice\n  {}{}{}\n  {}^\n{}",
            if self.is_too_costly() { "work out the exact odds of" } else { "roll" },
            dots(start > 0),
            before[start..].iter().chain(&after[..end]).collect::<String>(),
            dots(end < after.len()),
            " ".repeat(dots(start > 0).len() + indent),
            self.cause,
        );
        // Spellings with words or comparisons in them, joined by "or", would read as one more.
        let are_plain = !self.spellings.iter().any(|it| it.contains([' ', '(']));
        if !self.spellings.is_empty() {
            message += "\nTry: ";
            message += &self.spellings.join(if are_plain { " or " } else { "\n or: " });
        }
        message
    }
}

/// How wide a terminal shows these characters.
#[cfg(feature = "term")]
fn columns(text: &[char]) -> usize {
    textwrap::core::display_width(&text.iter().collect::<String>())
}

#[cfg(not(feature = "term"))]
fn columns(text: &[char]) -> usize {
    text.len()
}

/// Follows every edit of the fault, and of each further one, to the texts that work. It gives
/// none rather than a few of very many.
fn spellings(text: &str, fault: &Diagnostic) -> Vec<String> {
    const MAX_TRIES: usize = 24;
    const MAX_SPELLINGS: usize = 4;
    let (mut tries, mut working) = (fault.edited_texts(text), Vec::new());
    for place in 0..MAX_TRIES {
        let Some(text) = tries.get(place) else { break };
        let text = text.replace(char::is_whitespace, " ").trim().to_owned();
        match parse(&text).and_then(|tree| count_if_instant(&tree)) {
            Err(fault) if fault.severity == Severity::Invalid => {
                tries.extend(fault.edited_texts(&text))
            }
            _ if working.contains(&text) || printable(&text) != text => {}
            _ => working.push(text),
        }
    }
    if tries.len() > MAX_TRIES || working.len() > MAX_SPELLINGS { Vec::new() } else { working }
}
