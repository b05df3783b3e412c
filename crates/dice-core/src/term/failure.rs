//! The ways a program can fail, each with its exit code.

use std::io;
use std::process::ExitCode;

use super::page::{Charset, Page};
use super::stream::Stream;
use crate::notation::NotationError;

/// Why a program stops early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
    /// Output could not be written: exit 1, or a quiet 0 if the reader has simply had enough.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// The user answered a question with `q`: a quiet exit 0.
    #[error("stopped at the user's wish")]
    Quit,
}

impl Failure {
    /// A [`Failure::Usage`] with this cause.
    pub fn usage(cause: impl ToString) -> Self {
        Self::Usage(cause.to_string())
    }

    pub(crate) fn report(self) -> ExitCode {
        let mut page = Page::for_messages(Charset::asked_for());
        let (code, message) = match &self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Quit => return ExitCode::SUCCESS,
            Self::Notation(error) => (2, error.render(page.width())),
            Self::Usage(_) => (2, self.to_string()),
            Self::Runtime(_) | Self::Output(_) => (1, self.to_string()),
        };
        page.say(format!("error: {message}"));
        Stream::Err.try_write(page.text());
        ExitCode::from(code)
    }
}
