//! The terminal toolkit, tested through small programs in real processes and terminals.
//!
//! The library has no binary, so this test binary stands in for one: a test starts it again with
//! the name of one of the `programs`, and that is all that the second process runs.

#[allow(dead_code)] // The programs' own tests use the rest.
#[path = "../../support/folder.rs"]
mod folder;
#[cfg(unix)]
#[allow(dead_code)]
#[path = "../../support/terminal.rs"]
mod terminal;

#[cfg(unix)]
mod dialogs;
mod files;
mod messages;
mod programs;
#[cfg(unix)]
mod signals;

use std::path::PathBuf;
use std::process::Command;

pub use folder::{Folder, Output};
#[cfg(unix)]
pub use terminal::Terminal;

/// The variable that holds the program's name and its arguments, with spaces between them.
const PROGRAM_VARIABLE: &str = "DICE_TEST_PROGRAM";

/// The arguments that make this binary run only the test that starts the program.
const HARNESS_ARGS: &str = "--exact term::programs::main --include-ignored --test-threads 1 -q";

fn program_path() -> PathBuf {
    std::env::current_exe().unwrap()
}

/// Runs a program with pipes.
pub fn run_in(folder: &Folder, program: &str, input: &str) -> Output {
    let mut command = Command::new(program_path());
    command.args(HARNESS_ARGS.split(' ')).env(PROGRAM_VARIABLE, program);
    folder.run_command(&mut command, input.as_bytes())
}

/// The command that runs a program in a shell script.
#[cfg(unix)]
fn command(program: &str) -> String {
    format!("env {PROGRAM_VARIABLE}='{program}' \"$0\" {HARNESS_ARGS}")
}

/// Starts a shell script in an 80x24 terminal.
#[cfg(unix)]
fn start_script(script: &str) -> Terminal {
    Terminal::shell(Folder::new(), 80, 24, script)
}

/// Starts a program in an 80x24 terminal.
#[cfg(unix)]
pub fn start(program: &str) -> Terminal {
    start_script(&format!("exec {}", command(program)))
}
