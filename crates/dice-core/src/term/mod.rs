//! What the seven programs share at the terminal: flags, prompts, tables, graphs and exit codes.
//!
//! Only this module talks to the terminal, and nothing else in the crate depends on it.

mod console;
mod dice;
mod failure;
mod flags;
mod interrupt;
mod keyboard;
mod luck;
mod page;
pub mod pig;
mod plot;
mod progress;
mod prompt;
mod report;
mod table;

use std::process::ExitCode;

pub use console::Console;
pub use dice::*;
pub use failure::Failure;
pub use flags::{ExperimentFlags, FacesFlag, parsed};
pub use page::Page;
pub use plot::{Plot, Unit};
pub use prompt::yes_or_no;
pub use report::Report;
pub use table::Table;

/// Runs a program: reads its flags and the common ones, hands it a [`Console`], and turns the
/// outcome into a message and an exit code.
pub fn run<Flags: clap::Parser>(
    program: fn(Flags, &mut Console) -> Result<(), Failure>,
) -> ExitCode {
    interrupt::install();
    let outcome = flags::read().and_then(|request| match request {
        flags::Request::Run(flags, mut console) => program(flags, &mut console),
        flags::Request::Print(text) => console::Stream::Out.write(&text).map_err(Failure::from),
    });
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
