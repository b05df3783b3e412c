//! What the end-to-end tests of the seven programs share. They run the real binary of whichever
//! crate is being tested: with pipes ([`Folder`]) or in a pseudo-terminal ([`terminal`]).
//!
//! `contract`, `manual` and `snapshots` hold tests that every program must pass. They learn what
//! is particular to a program from the constants `PROGRAM` and `SNAPSHOTS` in its test file.
//! `experiment`, `watching` and `saving` hold tests for some of the programs, which include them.
#![allow(dead_code, unused_imports)] // Each program uses only some of this.

mod contract;
mod folder;
#[cfg(unix)]
mod manual;
mod portability;
mod snapshots;
mod source;
#[cfg(unix)]
pub mod terminal;

use std::path::{Path, PathBuf};

pub use folder::{Folder, Output, TIMEOUT, unwrapped};
use serde_json::Value;
pub use snapshots::Snapshot;

/// The name of the program under test.
pub const NAME: &str = env!("CARGO_PKG_NAME");

/// The path of its binary.
pub const BINARY: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));

/// The last entry of every menu.
pub const MENU: &str = "Quit (q)";

/// What the shared tests need to know about a program.
pub struct Program {
    /// Arguments and input that together show every kind of screen. The first is the usual run.
    /// Each is run six times, so keep them quick. All but the first may name their input as the
    /// file `input`.
    pub screens: &'static [(&'static str, &'static str)],
    /// Arguments that lead to a prompt on a terminal, words of that prompt, and typed lines that
    /// finish it where there are no single keys. A follow-up has [`MENU`] or `(yes/no) [no]`.
    pub prompts: &'static [(&'static str, &'static str, &'static str)],
    /// Flags that take a count of at least 1,000, each with the JSON pointer that reports it.
    pub counts: &'static [(&'static str, &'static str)],
}

fn program_path() -> PathBuf {
    BINARY.into()
}

/// Runs the program in a new folder, with no input. `args` is split at spaces.
pub fn run(args: &str) -> Output {
    answering(args, "")
}

/// As [`run`], with this standard input.
pub fn answering(args: &str, input: impl AsRef<[u8]>) -> Output {
    Folder::new().run(args, input)
}

/// The path of a file of the crate under test.
pub fn crate_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn read_crate_file(name: &str) -> String {
    std::fs::read_to_string(crate_file(name)).unwrap()
}

/// Checks that a JSON number is no further than `within` from `expected`.
#[track_caller]
pub fn assert_near(value: &Value, expected: f64, within: f64) {
    let difference = value.as_f64().unwrap() - expected;
    assert!(difference.abs() <= within, "{value} is not near {expected}");
}
