//! The flags that bring in real rolls.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{RealRolls, choices, refusals};
use dice_core::import::{self, Layout, Options, RowFilter};
use dice_core::notation::Analysis;
use dice_core::term::{Console, Failure};

const HEADING: &str = "Your own rolls";
/// The size of the largest file of rolls.
const LIMIT_KIB: u64 = 64 * 1024;

/// The flags that give real rolls, from a file or as counts, and say how to read them. The
/// program must also define `--rolls` and `--exact`, with which they conflict.
#[derive(Args, Debug)]
pub struct DataFlags {
    /// Test real rolls from a text or CSV file (- is standard input); --dice says what was rolled
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with_all = ["rolls", "exact"])]
    data: Option<PathBuf>,
    /// Test a tally: one count for each possible result, in rising order
    #[arg(long, value_name = "LIST", help_heading = HEADING, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["rolls", "exact", "data"])]
    counts: Option<String>,
    /// The column of --data to read, by heading or number; or several, such as "2,3" or 2-6
    #[arg(long, value_name = "C", help_heading = HEADING, overrides_with = "column")]
    column: Option<String>,
    /// Whether --data lists each roll, or gives each result with its count
    #[arg(long, value_name = "L", help_heading = HEADING, ignore_case = true)]
    #[arg(overrides_with = "layout")]
    #[arg(value_parser = PossibleValuesParser::new(["list", "tally"]).map(layout))]
    layout: Option<Layout>,
    /// Read only the rows of --data that have this value in this column, such as die=d20
    #[arg(long = "where", value_name = "C=VALUE", help_heading = HEADING, value_parser = filter)]
    filters: Vec<RowFilter>,
    /// Test each value of this column of --data apart: each student, die or day
    #[arg(long, value_name = "COLUMN", help_heading = HEADING, requires = "data")]
    #[arg(conflicts_with = "counts", overrides_with = "by")]
    by: Option<String>,
}

fn layout(name: String) -> Layout {
    if name.eq_ignore_ascii_case("list") { Layout::List } else { Layout::Tally }
}

fn filter(text: &str) -> Result<RowFilter, &'static str> {
    let (column, value) = text.split_once('=').ok_or("give a column and a value, as in die=d20")?;
    Ok(RowFilter {
        column: column.trim().into(),
        value: value.trim_start_matches('=').trim().into(),
    })
}

impl DataFlags {
    /// The column of `--by`.
    pub fn group_by(&self) -> Option<&str> {
        self.by.as_deref()
    }

    /// Whether `--data` or `--counts` was given.
    pub fn is_given(&self) -> bool {
        self.data.is_some() || self.counts.is_some()
    }

    /// Tells the user about flags that have no effect without `--data`.
    pub fn note_idle(&self, console: &mut Console) {
        let flags = [
            ("--column", self.column.is_some()),
            ("--layout", self.layout.is_some()),
            ("--where", !self.filters.is_empty()),
        ];
        if self.data.is_none() {
            console.note_unused(&flags, "without --data");
        }
    }

    /// Reads the real rolls, and gives `None` if no flag names any. If a file can be read in
    /// several ways, a person at the terminal chooses from a menu.
    ///
    /// # Errors
    ///
    /// [`Failure::Usage`] if the file cannot be opened or read, if it has something that the dice
    /// cannot roll, or if it needs a choice and nobody is there to make it.
    pub fn read(
        &self,
        console: &mut Console,
        dice: &Analysis,
    ) -> Result<Option<RealRolls>, Failure> {
        if let Some(list) = &self.counts {
            let tally = import::from_counts(list, dice)
                .map_err(|error| refusals::explain_counts(&error, dice))
                .map_err(|cause| Failure::usage(format!("--counts: {cause}")))?;
            return Ok(Some(RealRolls::from_tally(tally)));
        }
        let Some(path) = &self.data else { return Ok(None) };
        let is_input = path == Path::new("-");
        let name = if is_input { "standard input".into() } else { path.display().to_string() };
        if is_input && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z, then Enter" } else { "Ctrl-D" };
            console.note(format!("Type or paste the rolls, and end with {end}."));
        }
        let text = if is_input {
            console.read_standard_input(LIMIT_KIB)
        } else {
            console.read_file(path, LIMIT_KIB)
        };
        let text = text.map_err(|error| Failure::usage(format!("cannot read {name}: {error}")))?;
        let options = Options {
            column: self.column.clone(),
            layout: self.layout,
            filters: self.filters.clone(),
            group_by: self.by.clone(),
        };
        let rolls = choices::read_or_ask(console, &text, dice, options)?
            .map_err(|message| Failure::usage(format!("{name}: {message}")))?;
        let rolls = RealRolls::imported(&name, rolls);
        if !console.prints_text() {
            rolls.notes().iter().for_each(|note| console.note(note));
        }
        Ok(Some(rolls))
    }
}
