//! Running the real binary of whichever crate is being tested.
//!
//! `contract` and `manual` hold tests that every program must pass. They learn what is particular
//! to a program from the `PROGRAM` constant in its test file.
#![allow(dead_code)] // Each program uses only some of this.

#[cfg(unix)]
mod contract;
#[cfg(unix)]
mod manual;
mod snapshots;
#[cfg(unix)]
pub mod terminal;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::Value;
pub use snapshots::Snapshot;

pub const NAME: &str = env!("CARGO_PKG_NAME");
pub const BINARY: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));

/// Only ever reached by a program that hangs.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// The last entry of every menu.
pub const MENU: &str = "Quit (q)";

pub struct Program {
    /// Arguments and input that, between them, show every kind of screen. The first is the usual run.
    pub screens: &'static [(&'static str, &'static str)],
    /// Arguments that lead to a prompt on a terminal, words of that prompt, and typed lines that
    /// finish it where there are no single keys. The words of a follow-up are [`MENU`] or `[y/N]`.
    pub prompts: &'static [(&'static str, &'static str, &'static str)],
    /// Flags that take a count of at least 1,000, each with the place in the JSON that reports it.
    pub counts: &'static [(&'static str, &'static str)],
}

#[derive(Debug)]
pub struct Output {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Output {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn text(&self) -> &str {
        assert_eq!(self.code, Some(0), "{self:?}");
        &self.out
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.text()).unwrap()
    }

    /// Checks for words on standard output, however they were wrapped.
    #[track_caller]
    pub fn shows(&self, words: &str) -> &Self {
        assert!(unwrapped(self.text()).contains(words), "no {words:?} in:\n{}", self.out);
        self
    }

    /// Checks for words on standard error, however they were wrapped.
    #[track_caller]
    pub fn tells(&self, words: &str) -> &Self {
        assert!(unwrapped(&self.err).contains(words), "no {words:?} in:\n{}", self.err);
        self
    }

    #[track_caller]
    pub fn fails(&self, code: i32, words: &str) -> &Self {
        assert_eq!(self.code, Some(code), "{self:?}");
        self.tells(words)
    }
}

pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A scratch folder to run in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs the program with this standard input. `args` is split at spaces.
    pub fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Output {
        self.run_args(&args.split_whitespace().collect::<Vec<_>>(), input)
    }

    /// As [`run`](Self::run), for arguments that may contain spaces.
    pub fn run_args(&self, args: &[&str], input: impl AsRef<[u8]>) -> Output {
        self.run_command(Command::new(BINARY).args(args), input.as_ref())
    }

    /// Runs a shell script in which `"$0"` is the program.
    pub fn shell(&self, script: &str) -> Output {
        self.run_command(Command::new("sh").args(["-c", script, BINARY]), b"")
    }

    /// Runs any command in this folder. The test fails if the command panics or hangs.
    pub fn run_command(&self, command: &mut Command, input: &[u8]) -> Output {
        command.current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();

        // Each pipe has a thread of its own, so that a full one cannot block the others.
        let mut stdin = child.stdin.take().unwrap();
        let input = input.to_vec();
        thread::spawn(move || stdin.write_all(&input));
        let out = read_in_background(Box::new(child.stdout.take().unwrap()));
        let err = read_in_background(Box::new(child.stderr.take().unwrap()));

        let [out, err] = [out, err].map(|reader| match reader.recv_timeout(TIMEOUT) {
            Ok(text) => text.expect("the output is UTF-8"),
            Err(_) => {
                child.kill().unwrap();
                panic!("timed out: {command:?}");
            }
        });
        let code = child.wait().unwrap().code();
        assert!(!err.contains("panicked"), "{err}");
        Output { code, out, err }
    }
}

fn read_in_background(pipe: Box<dyn Read + Send>) -> Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(io::read_to_string(pipe)));
    receiver
}

pub fn run(args: &str) -> Output {
    answering(args, "")
}

pub fn answering(args: &str, input: impl AsRef<[u8]>) -> Output {
    Folder::new().run(args, input)
}

/// A file of the crate under test.
pub fn crate_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn read_crate_file(name: &str) -> String {
    std::fs::read_to_string(crate_file(name)).unwrap()
}

#[track_caller]
pub fn assert_near(value: &Value, expected: f64, within: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() <= within, "{value} is not near {expected}");
}
