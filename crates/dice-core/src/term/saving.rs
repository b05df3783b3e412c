//! Writing a user's file.

use std::io;
use std::path::{Path, PathBuf};

use super::{Console, Failure, interrupt, yes_or_no};
use crate::file;

/// The files that this run reads, each with the flag that named it.
#[derive(Debug, Default)]
pub struct InputFiles(Vec<(PathBuf, String)>);

impl InputFiles {
    /// Fails if saving to `output` would replace one of these files, or standard input.
    pub fn check(&self, output: &Path) -> Result<(), Failure> {
        // Comparing files opens them, and opening a named pipe would block.
        if !output.is_file() {
            return Ok(());
        }
        let named = self.0.iter().find(|(input, _)| is_same_file(input, output));
        let role = match named {
            Some((_, flag)) => flag,
            None if is_standard_input(output) => "its standard input",
            None => return Ok(()),
        };
        Err(Failure::usage(format!(
            "cannot write {}: this run reads that file as {role}. Choose another file name.",
            output.display()
        )))
    }
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
}

fn is_standard_input(path: &Path) -> bool {
    match (same_file::Handle::stdin(), same_file::Handle::from_path(path)) {
        (Ok(input), Ok(file)) => input == file,
        _ => false,
    }
}

impl Console {
    /// Records that this run reads `path`, which `flag` named, so that no output replaces it.
    pub fn protect_input(&mut self, path: &Path, flag: &str) -> Result<(), Failure> {
        self.inputs.0.push((path.into(), flag.into()));
        self.picture.as_deref().map_or(Ok(()), |picture| self.inputs.check(picture))
    }

    /// Replaces a file as [`file::replace`] does. Ctrl-C waits for it, so no draft is left behind.
    pub fn save(&mut self, path: &Path, contents: &str) -> Result<(), Failure> {
        self.inputs.check(path)?;
        interrupt::held_off(|| file::replace(path, contents))
            .map_err(|error| unwritable(path, error))
    }

    /// Asks before [`save`](Self::save) would overwrite a file, and fails early if it cannot.
    pub fn may_write(&mut self, path: &Path) -> Result<bool, Failure> {
        if !would_overwrite(path)? {
            return Ok(true);
        }
        let question = format!("{} exists. Overwrite it?", path.display());
        let is_allowed = match self.confirm(&question) {
            Some(answer) => answer.ok_or(Failure::Quit)?,
            None => self.ask(&question, "no", yes_or_no)?,
        };
        if is_allowed {
            self.inputs.0.retain(|(input, _)| !is_same_file(input, path));
        }
        Ok(is_allowed)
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
