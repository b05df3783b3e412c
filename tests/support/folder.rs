//! Runs the program with pipes in a temporary folder, and checks what it printed.

use std::fs;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use super::program_path;

/// How long a test waits. Only a program that hangs takes this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// What a finished run left behind.
#[derive(Debug)]
pub struct Output {
    /// The exit code, unless a signal ended the run.
    pub code: Option<i32>,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

impl Output {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn text(&self) -> &str {
        assert_eq!(self.code, Some(0), "{self:?}");
        &self.out
    }

    /// Standard output as one JSON document, of a run that must have succeeded.
    #[track_caller]
    pub fn json(&self) -> Value {
        self.text().parse().unwrap()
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

    /// Checks for this exit code, and for words on standard error.
    #[track_caller]
    pub fn fails(&self, code: i32, words: &str) -> &Self {
        assert_eq!(self.code, Some(code), "{self:?}");
        self.tells(words)
    }
}

/// The text on one line, with single spaces.
pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A temporary folder to run in. It is deleted when dropped.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// The names of the files in the folder, sorted.
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.0).unwrap() {
            names.push(entry.unwrap().file_name().into_string().unwrap());
        }
        names.sort();
        names
    }

    /// Runs the program with this standard input. `args` is split at spaces.
    pub fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Output {
        self.run_args(&args.split_whitespace().collect::<Vec<_>>(), input)
    }

    /// As [`run`](Self::run), for arguments that may contain spaces.
    pub fn run_args(&self, args: &[&str], input: impl AsRef<[u8]>) -> Output {
        self.run_command(Command::new(program_path()).args(args), input.as_ref())
    }

    /// Runs a shell script in which `"$0"` is the program.
    pub fn shell(&self, script: &str) -> Output {
        self.run_command(Command::new("sh").args(["-c", script]).arg(program_path()), b"")
    }

    /// Runs any command in this folder. The test fails if the command panics or hangs.
    pub fn run_command(&self, command: &mut Command, input: &[u8]) -> Output {
        command.current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = spawn(command);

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

/// Now and then Wine fails to create a process. The program has not run yet, so it is started again.
fn spawn(command: &mut Command) -> Child {
    const INTERNAL_ERROR: i32 = 1359;
    match command.spawn() {
        Err(error) if error.raw_os_error() == Some(INTERNAL_ERROR) => command.spawn().unwrap(),
        started => started.unwrap(),
    }
}

fn read_in_background(pipe: Box<dyn Read + Send>) -> Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(io::read_to_string(pipe)));
    receiver
}
