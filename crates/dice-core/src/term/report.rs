//! Prints one result as text, JSON or CSV.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::console::Format;
use super::{Console, Failure, Page, Plot, terminal_state};
use crate::Seed;
use crate::exact::Fraction;
use crate::stats::Estimate;
use crate::text::printable;

/// A result that [`Console::report`] can print in every form. A program that prints only text does
/// not need one: it can call [`Console::show`].
pub trait Report {
    /// Writes the whole result for people. This is what a pipe or a file gets.
    fn text(&self, page: &mut Page);

    /// Writes the result for a terminal: the answer, and what else fits in the page's rows.
    fn screen(&self, page: &mut Page) {
        self.text(page);
    }

    /// The graphs that `--svg` saves.
    fn graphs(&self) -> Vec<Plot> {
        Vec::new()
    }

    /// The line under the saved graphs, which says where their dice came from.
    fn caption(&self, seed: Seed) -> String {
        format!("Seed {seed}")
    }

    /// The document that `--json` prints.
    fn json(&self) -> impl Serialize;

    /// The rows that `--csv` prints. Each cell comes with the name of its column.
    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>>;

    /// The header that `--csv` prints. A report needs to give it only if it may have no rows, or
    /// if the user names some of its columns.
    fn csv_columns(&self) -> Vec<&str> {
        let first_row = self.csv().next().unwrap_or_default();
        first_row.into_iter().map(|(column, _)| column).collect()
    }
}

/// Prints the report in the console's format. Text leaves `spare` rows of the window free.
pub(super) fn print(
    console: &mut Console,
    spare: usize,
    report: &impl Report,
) -> Result<(), Failure> {
    match console.format {
        Format::Text => console.show_leaving(spare, |page| match page.rows_left() {
            Some(_) => report.screen(page),
            None => report.text(page),
        }),
        Format::Json => Ok(write_json(&report.json())?),
        Format::Csv => Ok(write_csv(&mut io::stdout(), &report.csv_columns(), &mut report.csv())?),
    }
}

/// Writes a document to standard output.
pub(super) fn write_json(document: &impl Serialize) -> io::Result<()> {
    terminal_state::restore();
    let mut out = BufWriter::new(io::stdout());
    serde_json::to_writer_pretty(&mut out, document)?;
    out.write_all(b"\n")?;
    out.flush()
}

fn write_csv(
    out: &mut dyn Write,
    columns: &[&str],
    rows: &mut dyn Iterator<Item = Vec<(&'static str, String)>>,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(out);
    writer.write_record(columns).map_err(to_io_error)?;
    for row in rows {
        let cells = row.into_iter().map(|(_column, cell)| safe_for_spreadsheets(cell));
        writer.write_record(cells).map_err(to_io_error)?;
    }
    writer.flush()
}

/// Keeps the kind of an I/O error, so that a closed pipe is still recognised.
fn to_io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}

/// A leading apostrophe keeps a spreadsheet from running text such as `-2..2` as a formula.
fn safe_for_spreadsheets(cell: String) -> String {
    // Counts of ways can have thousands of digits, and need no copying.
    if cell.bytes().all(|byte| byte.is_ascii_digit()) {
        return cell;
    }
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = cell.starts_with(['=', '+', '-', '@']) && !is_number;
    let cell = printable(&cell);
    if is_formula { format!("'{cell}") } else { cell }
}

impl Estimate {
    /// The CSV cells of an estimate beside its exact answer. With no trials, the shares are blank.
    pub fn csv_beside(self, exact: &Fraction) -> Vec<(&'static str, String)> {
        let share =
            |value: f64| if self.trials() > 0 { format!("{value:?}") } else { String::new() };
        let (low, high) = self.interval().into_inner();
        vec![
            ("trials", self.trials().to_string()),
            ("count", self.count().to_string()),
            ("estimate", share(self.value())),
            ("interval_low", share(low)),
            ("interval_high", share(high)),
            ("exact", exact.number()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_quoted_where_needed_and_none_opens_as_a_formula() {
        let cells = ["-2..2", "=1+1", "-5", "-0.5", "5-10", "", "max(d4,d6)", "-d{1,2}", "\"\n"];
        let row = cells.map(|cell| ("column", cell.to_owned())).to_vec();
        let mut out = Vec::new();
        write_csv(&mut out, &["a", "b"], &mut [row].into_iter()).unwrap();
        let expected = r#"'-2..2,'=1+1,-5,-0.5,5-10,,"max(d4,d6)","'-d{1,2}","""\n""#;
        assert_eq!(String::from_utf8(out).unwrap(), format!("a,b\n{expected}\n"));
    }

    #[test]
    fn an_error_in_the_middle_of_a_long_table_keeps_its_kind() {
        let mut rows = std::iter::repeat_n(vec![("column", "1".repeat(1000))], 100);
        let mut too_small = &mut [0; 10][..];
        let error = write_csv(&mut too_small, &["column"], &mut rows).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::WriteZero);
    }
}
