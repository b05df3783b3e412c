//! A problem found in an expression, before it is shown as a
//! [`NotationError`](super::NotationError).

use std::ops::Range;

/// What is wrong with an expression, where, and how it might be rewritten.
#[derive(Debug)]
pub(super) struct Diagnostic {
    /// The byte offset in the text that the caret points at.
    pub position: usize,
    /// A sentence or two for the user.
    pub cause: String,
    pub severity: Severity,
    /// Each is checked before it is shown: see `error::suggestions`.
    edits: Vec<Edit>,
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
struct Edit {
    span: Range<usize>,
    replacement: String,
}

impl Diagnostic {
    /// The expression is invalid.
    pub(super) fn new(position: usize, cause: impl Into<String>) -> Self {
        Self { position, cause: cause.into(), severity: Severity::Invalid, edits: Vec::new() }
    }

    /// The expression can only be simulated, and `cause` says why.
    pub(super) fn too_costly(position: usize, cause: impl Into<String>) -> Self {
        Self { severity: Severity::TooCostly, ..Self::new(position, cause) }
    }

    /// Suggests writing `replacement` in place of `span`.
    ///
    /// The result must ask what the text asks, on some reasonable reading of it: never an easier
    /// question, nor a part of it.
    pub(super) fn suggest(mut self, span: Range<usize>, replacement: impl Into<String>) -> Self {
        self.edits.push(Edit { span, replacement: replacement.into() });
        self
    }

    /// A copy of `text` for each suggestion, with that suggestion applied.
    pub(super) fn edited_texts(&self, text: &str) -> Vec<String> {
        let apply = |Edit { span, replacement }: &Edit| {
            [&text[..span.start], replacement, &text[span.end..]].concat()
        };
        self.edits.iter().map(apply).collect()
    }
}
