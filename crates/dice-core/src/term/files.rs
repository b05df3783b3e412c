//! Reads and saves a user's files, with the same messages in every program.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::{Console, Failure};
use crate::file::{self, Decoded, NewFile};

/// The bytes at the start of a file that its kind is judged by.
const START_BYTES: u64 = 4096;

/// A kind of file that a program saves.
///
/// A flag that names a file may replace only an empty one, or one of its own kind. So a slip such
/// as `--svg thesis.docx` loses nothing.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    /// What to call such a file, as in "an SVG picture".
    pub name: &'static str,
    /// Whether a file that starts with these bytes is of this kind.
    pub matches: fn(&[u8]) -> bool,
}

impl FileKind {
    /// Checks that saving a file of this kind at `path` would destroy no file of another kind.
    ///
    /// # Errors
    ///
    /// [`Failure::Usage`] if it would, and [`Failure::Runtime`] if the old file cannot be read.
    pub fn check_replaceable(&self, path: &Path) -> Result<(), Failure> {
        // Nothing but a regular file is ever replaced.
        if !path.is_file() {
            return Ok(());
        }
        let mut start = Vec::new();
        File::open(path)
            .and_then(|file| file.take(START_BYTES).read_to_end(&mut start))
            .map_err(|error| Failure::cannot_write(path, error))?;
        if file::decode(&start).text.is_empty() || (self.matches)(&start) {
            return Ok(());
        }
        Err(Failure::Usage(format!(
            "{} exists and is not {}, so it was not replaced. Choose another name, or delete \
             that file first.",
            path.display(),
            self.name
        )))
    }
}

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
    pub fn save(&mut self, path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
        file::replace(path, contents).map_err(|error| Failure::cannot_write(path, error))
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
    // Write a test file, since some errors appear only then: a read-only disk, a quota, a size limit.
    let written = NewFile::create(path).and_then(|mut file| file.write_all(b"\n"));
    written.map_err(|error| Failure::cannot_write(path, error))
}
