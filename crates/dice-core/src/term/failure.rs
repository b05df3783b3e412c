//! The ways that a program can fail, each with its exit code.

use std::io;

use crate::notation::NotationError;

/// Why a program stops early. [`run`](super::run) prints it, and exits with its code.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A bad argument, answer or rule file: exit 2.
    #[error("{0}")]
    Usage(String),
    /// A bad dice expression: exit 2.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// Something failed at run time: exit 1.
    #[error("{0}")]
    Runtime(String),
    /// Output could not be written: exit 1, or a silent exit 0 if the reader closed the pipe.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// The user answered a question with `q`: a silent exit 0.
    #[error("the user quit")]
    Quit,
}

impl Failure {
    /// A [`Failure::Usage`] with this cause.
    pub fn usage(cause: impl ToString) -> Self {
        Self::Usage(cause.to_string())
    }

    pub(super) fn exit_code(&self) -> u8 {
        match self {
            Self::Quit => 0,
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Self::Runtime(_) | Self::Output(_) => 1,
            Self::Usage(_) | Self::Notation(_) => 2,
        }
    }

    /// The message for a window of this width.
    pub(super) fn message(&self, width: usize) -> String {
        match self {
            Self::Notation(error) => error.render(width),
            _ => self.to_string(),
        }
    }
}
