//! What went wrong in an expression, where, and what to write instead.

use std::ops::Range;

use super::{Analysis, Expression};

/// A faulty expression. It displays as the text, a caret under the place, the cause, and a
/// spelling that works.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.render(80))]
pub struct NotationError {
    text: String,
    place: usize,
    cause: String,
    spellings: Vec<String>,
}

/// A fault as its finder sees it. The edits are guesses, and are tried before anyone sees them.
#[derive(Debug)]
pub struct Fault {
    place: usize,
    cause: String,
    edits: Vec<(Range<usize>, String)>,
}

impl Fault {
    pub fn new(place: usize, cause: impl Into<String>) -> Self {
        Self { place, cause: cause.into(), edits: Vec::new() }
    }

    /// Suggests writing `replacement` over `span`.
    pub fn or_write(mut self, span: Range<usize>, replacement: impl ToString) -> Self {
        self.edits.push((span, replacement.to_string()));
        self
    }

    fn edited(&self, text: &str) -> impl Iterator<Item = String> {
        self.edits
            .iter()
            .map(|(span, with)| [&text[..span.start], with, &text[span.end..]].concat())
    }
}

impl NotationError {
    pub(super) fn new(text: &str, fault: Fault) -> Self {
        let mut spellings: Vec<String> = fault.edited(text).filter_map(mended).collect();
        spellings.dedup();
        if spellings.is_empty() {
            spellings.push("4d6kh3+2".into());
        }
        Self { text: text.into(), place: fault.place, cause: fault.cause, spellings }
    }

    /// The message, showing as much of the expression around the caret as fits in `width`.
    pub(crate) fn render(&self, width: usize) -> String {
        // One column a character, whatever was typed, keeps the caret true.
        let shown = |c: char| {
            if c.is_ascii_graphic() {
                c
            } else if c.is_whitespace() {
                ' '
            } else {
                '?'
            }
        };
        let text: String = self.text.chars().map(shown).collect();
        let place = self.text[..self.place].chars().count();
        let room = width - "  ......".len();
        let start = place.saturating_sub(room / 2).min(text.len().saturating_sub(room));
        let end = text.len().min(start + room);
        let before = if start > 0 { "..." } else { "" };
        let after = if end < text.len() { "..." } else { "" };
        format!(
            "cannot roll these dice\n  {before}{}{after}\n  {:>caret$}\n{}\nTry: {}",
            &text[start..end],
            '^',
            self.cause,
            self.spellings.join(" or "),
            caret = before.len() + place - start + 1,
        )
    }
}

/// Follows the first edit of each further fault until the text works and is short enough to offer.
fn mended(mut text: String) -> Option<String> {
    const ROUNDS: usize = 4;
    for _ in 0..ROUNDS {
        let fault = match Expression::read(&text) {
            Ok(expression) if text.len() <= 60 && expression.plan.is_instant() => {
                match Analysis::of(&expression.root) {
                    Ok(_) => return Some(text.trim().into()),
                    Err(fault) => fault,
                }
            }
            Ok(_) => return None,
            Err(fault) => fault,
        };
        let next = fault.edited(&text).next()?;
        text = next;
    }
    None
}
