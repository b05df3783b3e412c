//! The terminal toolkit: flags, questions, tables, graphs and exit codes for a small program.
//!
//! Hand your program to [`run`], or to [`run_simple`] if it has no flags of its own. It gets a
//! [`Console`], and returns a [`Failure`] if something goes wrong.
//!
//! ```no_run
//! use std::process::ExitCode;
//!
//! use dice_core::term::{self, Console, Failure, Table};
//! use dice_core::{Count, PairOfDice, Seeded};
//!
//! fn main() -> ExitCode {
//!     term::run_simple(run)
//! }
//!
//! fn run(console: &mut Console) -> Result<(), Failure> {
//!     let rolls: Count<20> = console.ask("How many rolls?", "5", str::parse)?;
//!
//!     let seed = console.seed();
//!     let mut roller = Seeded::new(seed);
//!     let mut table = Table::new(["roll", "sum"]);
//!     for number in 1..=rolls.get() {
//!         let sum = PairOfDice::default().roll(&mut roller);
//!         table.row([number.to_string(), sum.to_string()]);
//!     }
//!
//!     console.show(|page| {
//!         page.table(&table);
//!         page.seed(seed);
//!     })
//! }
//! ```
//!
//! That program has `--seed`, `--ascii` and `--help`. It asks again after a bad answer, reads its
//! answers from a pipe too, fits its output to the window, and ends cleanly on Ctrl-C.
//!
//! | to | use |
//! | --- | --- |
//! | print text, a table or a graph | [`Console::show`], which gives you a [`Page`]; [`Table`], [`Plot`] |
//! | add colour | [`Style`], [`Text`] |
//! | ask a question | [`Console::ask`], [`Console::menu`], [`Console::ask_key`] |
//! | show a long run | [`Console::with_progress`], [`Console::live`] |
//! | offer `--json`, `--csv` and `--svg` | [`Report`], [`Console::report`], [`ExperimentFlags`] |
//! | read or save a file | [`Console::read_file`], [`Console::save`]; [`FileKind`] |
//! | add flags | a `clap::Parser` for [`run`]; [`parsed`], [`hidden_flags`], [`FacesFlag`] |
//!
//! Print through the console, not with `println!`, which panics on a closed pipe or a full disk.
//! Finished views that are built on this toolkit are in [`screens`](crate::screens).

// Starting and ending a program.
mod command_line;
mod failure;
mod flags;
mod help;
mod hints;
mod program;

// The console, and its methods.
mod console;
mod files;
mod keys;
mod line;
mod live;
mod menu;
mod picture;
#[cfg(feature = "png")]
mod png;
mod progress;
mod prompt;
mod report;
mod traced;

// The page, and what can be put on it.
mod charset;
mod likely_range;
pub(crate) mod page;
mod pips;
pub(crate) mod plot;
pub(crate) mod style;
mod table;
mod wrap;

// The terminal itself.
mod device;
mod signals;
mod stream;
mod terminal_state;

pub use console::Console;
pub use failure::Failure;
pub use files::FileKind;
pub use flags::{CsvFlag, ExperimentFlags, FacesFlag, parsed};
pub use help::hidden_flags;
pub use live::{LiveFlag, Pace};
pub use page::Page;
pub use picture::PictureFlags;
pub use plot::{NamedBar, Plot, Unit};
pub use program::{run, run_simple, run_with_args};
pub use prompt::yes_or_no;
pub use report::Report;
pub use style::{Style, Text};
pub use table::Table;
