//! What the seven programs share at the terminal: flags, prompts, tables, graphs and exit codes.
//!
//! Only this module talks to the terminal, and nothing else in the crate depends on it.

mod console;
mod device;
mod failure;
mod flags;
mod help;
mod interrupt;
mod keyboard;
mod live;
mod menu;
pub(crate) mod page;
mod panel;
pub(crate) mod picture;
mod pips;
pub(crate) mod plot;
mod progress;
pub(crate) mod prompt;
mod report;
mod saving;
mod screen;
mod stream;
pub(crate) mod style;
mod table;
mod traced;

use std::ffi::OsString;
use std::process::ExitCode;

pub use console::Console;
pub use failure::Failure;
pub use flags::{CsvFlag, ExperimentFlags, FacesFlag, parsed};
pub use help::hidden_flags;
pub use live::{LiveFlag, Pace};
pub use page::Page;
pub use picture::PictureFlags;
pub use plot::{Plot, Unit};
pub use prompt::yes_or_no;
pub use report::Report;
pub use style::{Style, Text};
pub use table::Table;

pub use crate::compat::term::*;

/// Runs a program: reads its flags and the common ones, hands it a [`Console`], and turns the
/// outcome into a message and an exit code.
pub fn run<Flags: clap::Parser>(
    program: fn(Flags, &mut Console) -> Result<(), Failure>,
) -> ExitCode {
    run_with_args(std::env::args_os(), program)
}

/// As [`run`], with these arguments in place of the real ones. The first is the program's name.
pub fn run_with_args<Flags: clap::Parser>(
    args: impl IntoIterator<Item = impl Into<OsString>>,
    program: fn(Flags, &mut Console) -> Result<(), Failure>,
) -> ExitCode {
    let args = args.into_iter().map(Into::into).collect();
    run_command(Flags::command(), args, &|matches, console| {
        program(Flags::from_arg_matches(matches).map_err(flags::refusal)?, console)
    })
}

/// As [`run`], for a small program with no flags of its own. It still gets `--seed` and `--ascii`.
pub fn run_simple(program: fn(&mut Console) -> Result<(), Failure>) -> ExitCode {
    let command = clap::Command::new("program")
        .version(env!("CARGO_PKG_VERSION"))
        .group(hidden_flags(&["--json", "--completions"]));
    run_command(command, std::env::args_os().collect(), &|_, console| program(console))
}

fn run_command(
    command: clap::Command,
    args: Vec<OsString>,
    program: &dyn Fn(&clap::ArgMatches, &mut Console) -> Result<(), Failure>,
) -> ExitCode {
    interrupt::install();
    let outcome = flags::read(command, args).and_then(|request| match request {
        flags::Request::Print(text) => Ok(stream::Stream::Out.write(&text)?),
        flags::Request::Run(matches, mut console) => {
            // Better to learn of a bad path now than after a long run.
            console.picture.as_deref().map(saving::would_overwrite).transpose()?;
            console.picture.as_deref().map(|path| console.inputs.check(path)).transpose()?;
            match program(&matches, &mut console) {
                // Standard output is one JSON document even when there is nothing to tell.
                Err(Failure::Quit) => console.json(&()),
                outcome => outcome,
            }
        }
    });
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
