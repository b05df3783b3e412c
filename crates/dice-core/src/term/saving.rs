//! Saves a user's file, without ever replacing one that the same run reads.

use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Console, Failure, menu, signals};
use crate::file;

/// The files that this run reads.
#[derive(Debug, Default)]
pub(super) struct InputFiles(Vec<InputFile>);

#[derive(Debug)]
struct InputFile {
    path: PathBuf,
    /// The flag that named it.
    flag: String,
}

impl InputFiles {
    pub(super) fn add(&mut self, path: &Path, flag: &str) {
        self.0.push(InputFile { path: path.into(), flag: flag.into() });
    }

    fn remove(&mut self, path: &Path) {
        self.0.retain(|input| !is_same_file(&input.path, path));
    }

    /// Fails if saving to `output` would replace one of these files, or standard input.
    pub(super) fn check(&self, output: &Path) -> Result<(), Failure> {
        let role = match self.0.iter().find(|input| is_same_file(&input.path, output)) {
            Some(input) => &input.flag,
            None if is_standard_input(output) => "its standard input",
            None => return Ok(()),
        };
        Err(Failure::usage(format!(
            "cannot write {}: this run reads that file as {role}. Choose another file name.",
            output.display()
        )))
    }
}

/// What identifies a regular file, whatever path or link leads to it.
fn identity(path: &Path) -> Option<Handle> {
    // This opens the file, and opening a named pipe would block.
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    identity(first).is_some_and(|file| Some(file) == identity(second))
}

fn is_standard_input(path: &Path) -> bool {
    identity(path).is_some_and(|file| Some(file) == Handle::stdin().ok())
}

/// Replaces a file. A signal waits for it.
pub(super) fn replace(path: &Path, contents: &str) -> Result<(), Failure> {
    let saved = signals::deferred_during(|| file::replace(path, contents));
    saved.map_err(|error| cannot_write(path, error))
}

/// Fails if the file could not be saved. It changes nothing.
pub(super) fn check_writable(path: &Path) -> Result<(), Failure> {
    let checked = signals::deferred_during(|| file::check_replaceable(path));
    checked.map_err(|error| cannot_write(path, error))
}

/// See [`Console::may_write`].
pub(super) fn ask_to_write(console: &mut Console, path: &Path) -> Result<bool, Failure> {
    check_writable(path)?;
    if !path.exists() {
        return Ok(true);
    }
    let is_allowed = menu::confirm(console, &format!("{} exists. Overwrite it?", path.display()))?;
    if is_allowed {
        console.inputs.remove(path);
    }
    Ok(is_allowed)
}

fn cannot_write(path: &Path, error: io::Error) -> Failure {
    let advice = match error.kind() {
        io::ErrorKind::ResourceBusy => "The file is unchanged. Close it there and try again",
        _ => "Fix that",
    };
    let path = path.display();
    Failure::Runtime(format!("cannot write {path}: {error}. {advice}, or choose another file."))
}
