//! The ways that a program can fail, each with its exit code.

use std::io;
use std::path::Path;

use super::Page;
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
    /// `--png` was given to a program that was built without the feature `png`: exit 2.
    #[error("--png needs the feature png, which takes a minute or two to build. Run this instead:")]
    NoPng {
        /// The whole command that does work.
        command: String,
    },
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

    /// A [`Failure::Runtime`] for a file that could not be saved.
    pub fn cannot_write(path: &Path, error: io::Error) -> Self {
        let advice = match error.kind() {
            io::ErrorKind::ResourceBusy => "The file is unchanged. Close it there and try again",
            _ => "Fix that",
        };
        let path = path.display();
        Self::Runtime(format!("cannot write {path}: {error}. {advice}, or choose another file."))
    }

    pub(super) fn exit_code(&self) -> u8 {
        match self {
            Self::Quit => 0,
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Self::Runtime(_) | Self::Output(_) => 1,
            Self::Usage(_) | Self::Notation(_) | Self::NoPng { .. } => 2,
        }
    }

    /// Writes the error message, unless the program is to end silently.
    pub(super) fn write(&self, page: &mut Page) {
        match self {
            _ if self.exit_code() == 0 => {}
            Self::Notation(error) => page.say(format!("error: {}", error.render(page.width()))),
            Self::NoPng { command } => {
                page.say(format!("error: {self}"));
                page.say_unwrapped(command);
            }
            _ => page.say(format!("error: {self}")),
        }
    }
}
