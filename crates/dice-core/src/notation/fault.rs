//! A fault in an expression, as its finder sees it.

use std::ops::Range;

#[derive(Debug)]
pub struct Fault {
    /// In bytes.
    pub place: usize,
    pub cause: String,
    pub extent: Extent,
    /// What the text could mean. These are tried before anyone sees them.
    edits: Vec<(Range<usize>, String)>,
}

/// What a fault rules out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Everything,
    ExactOdds,
}

impl Fault {
    pub fn new(place: usize, cause: impl Into<String>) -> Self {
        Self { place, cause: cause.into(), extent: Extent::Everything, edits: Vec::new() }
    }

    pub fn too_costly(place: usize, cause: impl Into<String>) -> Self {
        Self { extent: Extent::ExactOdds, ..Self::new(place, cause) }
    }

    /// Suggests writing `replacement` over `span`. That must ask what the text asks, on some fair
    /// reading of it: never an easier question, nor a part of it.
    pub fn or_write(mut self, span: Range<usize>, replacement: impl Into<String>) -> Self {
        self.edits.push((span, replacement.into()));
        self
    }

    pub fn edited(&self, text: &str) -> Vec<String> {
        let edit = |(span, with): &(Range<usize>, String)| {
            [&text[..span.start], with, &text[span.end..]].concat()
        };
        self.edits.iter().map(edit).collect()
    }
}
