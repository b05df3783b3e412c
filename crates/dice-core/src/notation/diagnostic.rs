//! A problem found in an expression, before it is shown as a
//! [`NotationError`](super::NotationError).

use std::ops::Range;

use crate::sort;

/// What is wrong with an expression, where, and how it might be rewritten.
#[derive(Debug)]
pub(super) struct Diagnostic {
    /// The byte offset in the text that the caret points at.
    pub position: usize,
    /// A sentence or two for the user.
    pub cause: String,
    pub severity: Severity,
    /// The edits of each suggestion, which is checked before it is shown: see `error::suggestions`.
    suggestions: Vec<Vec<Edit>>,
}

/// What a diagnostic rules out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Severity {
    /// The expression can be neither rolled nor counted.
    Invalid,
    /// The expression can be simulated, but its exact odds are not available.
    TooCostly,
}

/// A replacement for a part of the text.
#[derive(Debug)]
pub(super) struct Edit {
    pub span: Range<usize>,
    pub replacement: String,
}

impl Diagnostic {
    /// The expression is invalid.
    pub(super) fn new(position: usize, cause: impl Into<String>) -> Self {
        Self { position, cause: cause.into(), severity: Severity::Invalid, suggestions: Vec::new() }
    }

    /// The expression can only be simulated, and `cause` says why.
    pub(super) fn too_costly(position: usize, cause: impl Into<String>) -> Self {
        Self { severity: Severity::TooCostly, ..Self::new(position, cause) }
    }

    /// Suggests writing `replacement` in place of `span`.
    ///
    /// The result must ask what the text asks, on some reasonable reading of it: never an easier
    /// question, nor a part of it.
    pub(super) fn suggest(self, span: Range<usize>, replacement: impl Into<String>) -> Self {
        self.suggest_edits([Edit { span, replacement: replacement.into() }])
    }

    /// Suggests making all these edits together, if there are any.
    pub(super) fn suggest_edits(mut self, edits: impl IntoIterator<Item = Edit>) -> Self {
        let mut edits: Vec<Edit> = edits.into_iter().collect();
        sort::by_key(&mut edits, |edit| (edit.span.start, edit.span.end));
        if !edits.is_empty() {
            self.suggestions.push(edits);
        }
        self
    }

    /// A copy of `text` for each suggestion, with that suggestion applied.
    pub(super) fn edited_texts(&self, text: &str) -> Vec<String> {
        self.suggestions.iter().map(|edits| apply(edits, text)).collect()
    }
}

/// Applies edits that are in the order of the text. One that overlaps an earlier one is left out.
fn apply(edits: &[Edit], text: &str) -> String {
    let mut edited = String::new();
    let mut end = 0;
    for Edit { span, replacement } in edits {
        if span.start >= end {
            edited += &text[end..span.start];
            edited += replacement;
            end = span.end;
        }
    }
    edited + &text[end..]
}
