//! Reads and saves a user's files, with the same messages in every program.

use std::io;
use std::path::Path;

use super::{Console, Failure, signals};
use crate::file::{self, Decoded};

impl Console {
    /// Reads a file as [`file::read_text`] does, with a note if it is not UTF-8.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not a regular file, or is over the limit.
    pub fn read_file(&mut self, path: &Path, limit_kib: u64) -> io::Result<String> {
        let decoded = file::read_text(path, limit_kib)?;
        Ok(self.noting_errors(decoded, &path.display().to_string()))
    }

    /// As [`read_file`](Self::read_file), for all of standard input.
    pub fn read_standard_input(&mut self, limit_kib: u64) -> io::Result<String> {
        let decoded = file::read_text_from(&mut io::stdin(), limit_kib)?;
        Ok(self.noting_errors(decoded, "standard input"))
    }

    fn noting_errors(&mut self, decoded: Decoded, name: &str) -> String {
        if decoded.had_errors {
            self.note(format!(
                "note: some characters in {name} could not be read. Save it as UTF-8 to keep them."
            ));
        }
        decoded.text
    }

    /// Replaces a file as [`file::replace`] does.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. The old file is then unchanged.
    pub fn save(&mut self, path: &Path, contents: &str) -> Result<(), Failure> {
        let saved = signals::deferred_during(|| file::replace(path, contents));
        saved.map_err(|error| cannot_write(path, error))
    }

    /// Returns whether [`save`](Self::save) may write this file, asking first if it exists.
    ///
    /// # Errors
    ///
    /// If the file could not be saved, so call this before any long work.
    pub fn may_write(&mut self, path: &Path) -> Result<bool, Failure> {
        check_writable(path)?;
        if !path.exists() {
            return Ok(true);
        }
        self.ask_yes_or_no(&format!("{} exists. Overwrite it?", path.display()), false)
    }
}

/// Fails if the file could not be saved. It changes nothing.
pub(super) fn check_writable(path: &Path) -> Result<(), Failure> {
    let checked = signals::deferred_during(|| file::check_replaceable(path));
    checked.map_err(|error| cannot_write(path, error))
}

fn cannot_write(path: &Path, error: io::Error) -> Failure {
    let advice = match error.kind() {
        io::ErrorKind::ResourceBusy => "The file is unchanged. Close it there and try again",
        _ => "Fix that",
    };
    let path = path.display();
    Failure::Runtime(format!("cannot write {path}: {error}. {advice}, or choose another file."))
}
