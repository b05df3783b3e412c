//! Writing a user's file.

use std::io;
use std::path::Path;

use super::{Console, Failure, interrupt, yes_or_no};
use crate::file;

impl Console {
    /// Replaces a file as [`file::replace`] does. Ctrl-C waits for it, so no draft is left behind.
    pub fn save(&mut self, path: &Path, contents: &str) -> Result<(), Failure> {
        interrupt::held_off(|| file::replace(path, contents))
            .map_err(|error| unwritable(path, error))
    }

    /// Asks before [`save`](Self::save) would overwrite a file, and fails early if it cannot.
    pub fn may_write(&mut self, path: &Path) -> Result<bool, Failure> {
        if !would_overwrite(path)? {
            return Ok(true);
        }
        let question = format!("{} exists. Overwrite it?", path.display());
        match self.confirm(&question) {
            Some(answer) => answer.ok_or(Failure::Quit),
            None => self.ask(&question, "no", yes_or_no),
        }
    }
}

/// Fails if the file could not be saved.
pub fn would_overwrite(path: &Path) -> Result<bool, Failure> {
    interrupt::held_off(|| file::would_overwrite(path)).map_err(|error| unwritable(path, error))
}

fn unwritable(path: &Path, error: io::Error) -> Failure {
    let path = path.display();
    Failure::Runtime(format!("cannot write {path}: {error}. Mend that, or choose another file."))
}
