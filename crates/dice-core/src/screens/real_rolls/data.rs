//! The flags that bring in real rolls.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::RealRolls;
use crate::file;
use crate::import::{self, LIMIT_KIB, Layout};
use crate::notation::Analysis;
use crate::term::{Console, Failure};

const HEADING: &str = "Your own rolls";

/// `--data`, `--counts`, `--column` and `--layout`, for a program with `--rolls` and `--exact`.
#[derive(Args, Debug)]
pub struct DataFlags {
    /// Test real rolls from a text or CSV file (- is standard input); --dice says what was rolled
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with_all = ["rolls", "exact"])]
    data: Option<PathBuf>,
    /// Test a tally: one count for each possible result, in rising order
    #[arg(long, value_name = "LIST", help_heading = HEADING, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["rolls", "exact", "data"])]
    counts: Option<String>,
    /// The column of --data to read, by heading or number; for one column a die, several: 2,3
    #[arg(long, value_name = "C", help_heading = HEADING)]
    column: Option<String>,
    /// Whether --data lists each roll, or gives each result with its count
    #[arg(long, value_name = "L", help_heading = HEADING, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["list", "tally"]).map(layout))]
    layout: Option<Layout>,
}

fn layout(name: String) -> Layout {
    if name.eq_ignore_ascii_case("list") { Layout::List } else { Layout::Tally }
}

impl DataFlags {
    /// Whether there are real rolls.
    pub fn is_given(&self) -> bool {
        self.data.is_some() || self.counts.is_some()
    }

    /// Notes the flags that have no effect.
    pub fn note_idle(&self, console: &mut Console) {
        let flags = [("--column", self.column.is_some()), ("--layout", self.layout.is_some())];
        if self.data.is_none() {
            console.note_unused(&flags, "without --data");
        }
    }

    /// Reads the real rolls, if there are any.
    pub fn read(
        &self,
        console: &mut Console,
        dice: &Analysis,
    ) -> Result<Option<RealRolls>, Failure> {
        if let Some(list) = &self.counts {
            let tally = import::from_counts(list, dice)
                .map_err(|cause| Failure::usage(format!("--counts: {cause}")))?;
            return Ok(Some(RealRolls::from_tally(tally)));
        }
        let Some(path) = &self.data else { return Ok(None) };
        let is_input = path == Path::new("-");
        let name = if is_input { "standard input".into() } else { path.display().to_string() };
        if is_input && io::stdin().is_terminal() {
            console.note("Type or paste the rolls, and end with Ctrl-D (on Windows, Ctrl-Z).");
        }
        let text = if is_input { all_input() } else { file::read_text(path, LIMIT_KIB) };
        let text = text.map_err(|error| Failure::usage(format!("cannot read {name}: {error}")))?;
        let rolls = import::read(&text, dice, self.column.as_deref(), self.layout)
            .map_err(|refusal| Failure::usage(format!("{name}: {refusal}")))?;
        let rolls = RealRolls::imported(&name, rolls);
        if !console.prints_text() {
            rolls.notes().iter().for_each(|note| console.note(note));
        }
        Ok(Some(rolls))
    }
}

fn all_input() -> io::Result<String> {
    let mut bytes = Vec::new();
    if io::stdin().take(LIMIT_KIB * 1024 + 1).read_to_end(&mut bytes)? as u64 > LIMIT_KIB * 1024 {
        let message = format!("it is larger than the limit of {} MiB", LIMIT_KIB / 1024);
        return Err(io::Error::other(message));
    }
    Ok(file::decode(&bytes))
}
