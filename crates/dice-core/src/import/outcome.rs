//! What comes of reading a file: its rolls, or the reason why not.

use crate::simulate::Tally;

/// Rolls that someone recorded.
#[derive(Debug, Default)]
pub struct Rolls {
    pub tally: Tally,
    /// How they were read: "a list of results".
    pub how: String,
    /// What was left out, in whole sentences.
    pub notes: Vec<String>,
}

/// Why a text was not read.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("line {0}: {1}")]
    Line(u32, String),
    /// A line of words for each reading, and the rolls of those that have no fault.
    #[error("it can be read in more than one way; choose with a flag:{0}")]
    Ambiguous(String, Vec<Rolls>),
    #[error("{0}")]
    Whole(String),
}

impl<T: Into<String>> From<T> for Refusal {
    fn from(cause: T) -> Self {
        Self::Whole(cause.into())
    }
}
