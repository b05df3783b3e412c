//! Program 7: roll a die ten times, count the sixes, and keep the output in `myoutput.txt`.

mod dice;
mod driver;
mod extras;
mod faces;
mod output;

use std::process::ExitCode;

use dice_core::term::{self, Console, Failure};
use driver::Driver;

fn main() -> ExitCode {
    // This reads the command line, calls `run`, and turns a failure into a message.
    term::run(run)
}

fn run(flags: extras::Flags, console: &mut Console) -> Result<(), Failure> {
    // Flags such as --seed and --file ask for more than the assignment.
    if console.is_replay() || console.has_extra_flags() {
        return extras::run(flags, console);
    }

    Driver::new().run(console)?;
    Ok(())
}
