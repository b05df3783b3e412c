//! One result, rendered as text, JSON or CSV.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::console::Format;
use super::{Console, Failure, Page, Plot, plot, screen};
use crate::Seed;
use crate::exact::Fraction;
use crate::stats::Estimate;
use crate::text::printable;

/// The result of an experiment.
pub trait Report {
    /// For people, with nothing left out: what a pipe or a file gets.
    fn text(&self, page: &mut Page);

    /// For people at a terminal: the answer, and what else fits in the page's rows.
    fn screen(&self, page: &mut Page) {
        self.text(page);
    }

    /// For `--svg`.
    fn graphs(&self) -> Vec<Plot> {
        Vec::new()
    }

    /// What stands under the graphs of `--svg`: where their dice came from.
    fn caption(&self, seed: Seed) -> String {
        format!("Seed {seed}")
    }

    /// For `--json`.
    fn json(&self) -> impl Serialize;

    /// For `--csv`: each row as its cells, every cell with the name of its column.
    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>>;

    /// The header of `--csv`. Only a report that may have no rows needs to give it.
    fn csv_columns(&self) -> Vec<&'static str> {
        self.csv().next().into_iter().flatten().map(|(column, _)| column).collect()
    }
}

impl Console {
    /// Prints the result in the form that was asked for.
    pub fn report(&mut self, report: &impl Report) -> Result<(), Failure> {
        self.report_leaving(0, report)
    }

    /// Prints the result, and then puts a [`menu`](Self::menu) that fits on the screen with it.
    pub fn present<T: Copy>(
        &mut self,
        report: &impl Report,
        menu: &[(&str, T)],
    ) -> Result<Option<T>, Failure> {
        self.report_leaving(self.menu_rows(menu.len()), report)?;
        self.menu(menu)
    }

    /// As [`report`](Self::report), when `spare` rows of the window are needed for a menu.
    ///
    /// The result is printed even if the picture cannot be saved, and the other way round.
    pub fn report_leaving(&mut self, spare: usize, report: &impl Report) -> Result<(), Failure> {
        let saved = self.save_graphs(|| report.graphs(), &report.caption(self.seed()));
        let shown = match self.format {
            Format::Text => self.show_leaving(spare, |page| match page.rows_left() {
                Some(_) => report.screen(page),
                None => report.text(page),
            }),
            Format::Json => self.json(&report.json()),
            Format::Csv => write_csv(report).map_err(Failure::from),
        };
        saved.and(shown)
    }

    /// Saves the graphs as one picture if `--svg` was given, and otherwise does nothing.
    pub fn save_graphs(
        &mut self,
        graphs: impl FnOnce() -> Vec<Plot>,
        caption: &str,
    ) -> Result<(), Failure> {
        self.save_picture(|title| plot::picture(graphs(), title, caption))
    }

    /// Saves what `draw` makes if `--svg` was given. It gets `--title`, and may have no picture.
    pub(crate) fn save_picture(
        &mut self,
        draw: impl FnOnce(Option<&str>) -> Option<String>,
    ) -> Result<(), Failure> {
        let Some(path) = self.picture.clone() else { return Ok(()) };
        match draw(self.title.as_deref()) {
            Some(picture) => return self.save(&path, &picture),
            None => self.note_unused(&[("--svg", true)], "here, as there is no graph"),
        }
        Ok(())
    }

    /// Prints the document if `--json` was given, and otherwise does nothing.
    pub fn json(&mut self, document: &impl Serialize) -> Result<(), Failure> {
        if self.format == Format::Json {
            screen::release();
            let mut out = BufWriter::new(io::stdout());
            serde_json::to_writer_pretty(&mut out, document).map_err(io::Error::from)?;
            out.write_all(b"\n")?;
            out.flush()?;
        }
        Ok(())
    }
}

fn write_csv(report: &impl Report) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout());
    writeln!(out, "{}", report.csv_columns().join(","))?;
    for row in report.csv() {
        let cells: Vec<_> = row.iter().map(|(_, cell)| csv_cell(cell)).collect();
        writeln!(out, "{}", cells.join(","))?;
    }
    out.flush()
}

/// A leading apostrophe keeps a spreadsheet from running text such as `-2..2` as a formula.
fn csv_cell(text: &str) -> Cow<'_, str> {
    // The ways of large pools run to thousands of digits a cell, and need no looking at.
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.into();
    }
    let is_formula = text.starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err();
    let text = format!("{}{}", if is_formula { "'" } else { "" }, printable(text));
    let needs_quotes = text.contains([',', '"']);
    Cow::Owned(if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text })
}

impl Estimate {
    /// The CSV cells of an estimate beside its exact answer; blank where nothing was rolled.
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
    fn no_cell_opens_as_a_formula() {
        let cells = ["-2..2", "=1+1", "-5", "5-10", "max(1d4,1d6)", "-1d{1,2}"].map(csv_cell);
        assert_eq!(cells, ["'-2..2", "'=1+1", "-5", "5-10", "\"max(1d4,1d6)\"", "\"'-1d{1,2}\""]);
    }
}
