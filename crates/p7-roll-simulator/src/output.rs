//! Prints each line on the console, and writes the same lines to the output file.

use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use chrono::{Local, NaiveDateTime};
use dice_core::file::NewFile;
use dice_core::term::{Console, Failure};

/// The words that the file starts with.
pub const HEADER_START: &str = "*** Program Output of";

/// The output of one run.
pub struct Output<'a> {
    pub console: &'a mut Console,
    /// The lines for the file. They wait here, since the file still holds the past run.
    lines: Vec<String>,
    /// Why the console could not be written. This is reported only after the run has been saved.
    console_failure: Option<Failure>,
}

impl<'a> Output<'a> {
    /// Starts a run's output, with no lines yet.
    pub fn new(console: &'a mut Console) -> Self {
        Self { console, lines: Vec::new(), console_failure: None }
    }

    /// Prints a line on the console at once, and keeps it for the file.
    pub fn print(&mut self, line: &str) {
        self.print_on_console_only(line);
        self.keep_for_file(line);
    }

    /// Prints text that does not belong in the file.
    pub fn print_on_console_only(&mut self, text: &str) {
        if let Err(failure) = self.console.say(text) {
            self.console_failure = Some(failure);
        }
    }

    /// Keeps a line for the file, without printing it.
    pub fn keep_for_file(&mut self, line: &str) {
        self.lines.push(line.to_owned());
    }

    /// Gives a person time to read the screen. Without one, it prints an empty line.
    pub fn wait_for_enter(&mut self, next: &str) -> Result<(), Failure> {
        if self.console.is_attended() {
            // Any answer will do, so it is read as text and not used.
            self.console.ask(&format!("Press Enter for {next}"), "", String::from_str)?;
        } else {
            self.print_on_console_only("");
        }
        Ok(())
    }

    /// Saves the run in `path`, in place of the past run.
    pub fn save(self, path: &Path) -> Result<(), Failure> {
        if let Err(error) = self.write_file(path) {
            return Err(Failure::cannot_write(path, error));
        }
        match self.console_failure {
            Some(failure) => Err(failure),
            None => Ok(()),
        }
    }

    fn write_file(&self, path: &Path) -> io::Result<()> {
        // Open the file.
        let mut file = NewFile::create(path)?;

        // Write the date and time, and then every line of the run.
        writeln!(file, "{}", header(Local::now().naive_local()))?;
        for line in &self.lines {
            writeln!(file, "{line}")?;
        }

        // Close it. Only now is the past run replaced, so an error above loses nothing.
        file.finish()
    }
}

/// The file's first line. Hours and minutes always have two digits.
fn header(now: NaiveDateTime) -> String {
    format!("{HEADER_START} {} ***", now.format("%Y-%m-%d at %H:%M"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_pads_with_zeros_and_counts_to_24() {
        let at = |time: &str| header(time.parse().unwrap());
        assert_eq!(at("2026-12-25T09:05:59"), "*** Program Output of 2026-12-25 at 09:05 ***");
        assert_eq!(at("2027-01-02T21:00:00"), "*** Program Output of 2027-01-02 at 21:00 ***");
    }
}
