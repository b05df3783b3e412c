//! A table of odds as text, with a graph that has a line for each column.

use std::ops::RangeInclusive;

use dice_core::exact::Fraction;
use dice_core::term::{Page, Plot, Report, Style, Table, Text, Unit};
use dice_core::text::{counted, decimals_of_share};
use dice_core::{Seed, Trials};
use serde::Serialize;

use super::cell::Cell;
use super::parameter::Parameter;
use super::peaks::Peaks;
use super::{Scan, export};

/// The characters in the longest fraction that is worth reading in a table, such as `31031/46656`.
const MAX_FRACTION_LENGTH: usize = 11;

type Point = (i64, f64);

impl Report for Scan<'_> {
    fn text(&self, page: &mut Page) {
        let peaks = self.peaks();
        page.write(Style::Strong.on(self.title()));
        page.table(&self.table(&peaks));
        self.write_remarks(page, &peaks);
        if self.has_line() {
            page.gap();
            page.plot(&self.graph(&self.title()));
        }
    }

    fn screen(&self, page: &mut Page) {
        if !self.has_line() {
            return self.text(page);
        }
        let peaks = self.peaks();
        let heading = Style::Strong.on(self.title());
        let graph = self.graph(if self.is_question() { "Chance" } else { "Mean" });
        page.with_footer(
            |body| body.table_with_plot(heading, &self.table(&peaks), &graph),
            |footer| self.write_remarks(footer, &peaks),
        );
    }

    fn graphs(&self) -> Vec<Plot> {
        vec![self.graph(&self.title())]
    }

    fn caption(&self, seed: Seed) -> String {
        match self.rolls {
            Some(rolls) => format!(
                "Marks are exact. Lines are simulated, with {} for each point. Seed {seed}",
                counted(rolls.get(), "trial")
            ),
            None => "Exact odds".into(),
        }
    }

    fn json(&self) -> impl Serialize {
        export::json(self)
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        self.cells.iter().map(|cell| export::csv_row(self, cell))
    }

    fn csv_columns(&self) -> Vec<&str> {
        export::csv_columns(self)
    }
}

impl Scan<'_> {
    /// Whether the cells are chances, and not means.
    fn is_question(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_question)
    }

    /// A single row has no line to draw.
    fn has_line(&self) -> bool {
        self.template.rows.values().len() > 1
    }

    fn title(&self) -> String {
        let text = self.template.text;
        let is_named = self.cells[0].name.is_some();
        match text.split_once(':') {
            Some((name, _)) if is_named => name.trim().into(),
            _ if self.is_question() => format!("The chance that {text}"),
            _ => format!("The mean of {text}"),
        }
    }

    /// Only exact values can tell which cell is the highest.
    fn peaks(&self) -> Peaks {
        let exact = self.cells.iter().map(|cell| cell.exact.as_ref().map(Fraction::value));
        match exact.collect::<Option<Vec<f64>>>() {
            Some(values) => Peaks::find(&values, self.template.column_count()),
            None => Peaks::None,
        }
    }

    /// The decimals that the rolls support, and at least two.
    fn decimals(&self) -> usize {
        decimals_of_share(self.rolls.map_or(0, Trials::get)).max(2)
    }

    /// A cell's value: a chance as a percentage, a mean as a decimal, and `?` if it is unknown.
    fn figure(&self, value: Option<&Fraction>, decimals: usize) -> String {
        match value {
            Some(chance) if self.is_question() => chance.percent(decimals),
            Some(mean) => mean.decimal(decimals as u32),
            None => "?".into(),
        }
    }

    /// The exact value of a cell, after a `*` if it is one of the highest.
    fn exact_figure(&self, index: usize, decimals: usize, peaks: &Peaks) -> Text {
        let mark = if peaks.indexes().contains(&index) { "*" } else { "" };
        Style::Strong.on(mark)
            + Style::Exact.on(self.figure(self.cells[index].exact.as_ref(), decimals))
    }

    fn table(&self, peaks: &Peaks) -> Table {
        match self.template.columns {
            Some(columns) => self.grid(columns, peaks),
            None => self.list(peaks),
        }
    }

    /// The table for one parameter.
    fn list(&self, peaks: &Peaks) -> Table {
        let fraction = |cell: &Cell| {
            let fraction = cell.exact.as_ref()?.short()?;
            (fraction.len() <= MAX_FRACTION_LENGTH).then_some(fraction)
        };
        let mut header = vec![self.template.rows.name(), "exact"];
        if self.rolls.is_some() {
            header.push("simulated");
        }
        if self.cells.iter().any(|cell| fraction(cell).is_some()) {
            header.push("fraction");
        }
        let mut table = Table::new(header);
        for (index, cell) in self.cells.iter().enumerate() {
            let mut row = vec![Text::from(cell.values[0].to_string())];
            row.push(self.exact_figure(index, self.decimals(), peaks));
            if let Some(simulated) = &cell.simulated {
                row.push(Style::Simulated.on(self.figure(Some(simulated), self.decimals())));
            }
            row.extend(fraction(cell).map(|fraction| Style::Exact.on(fraction)));
            table.styled_row(row);
        }
        table
    }

    /// The table for two parameters. A cell is `51.8% (51.6%)`: exact, and then simulated.
    fn grid(&self, columns: &Parameter, peaks: &Peaks) -> Table {
        // With one decimal less, five columns of two percentages fit in a usual window.
        let is_crowded = self.rolls.is_some() && self.is_question();
        let decimals = self.decimals() - usize::from(is_crowded);

        let mut header = vec![self.template.rows.name().to_owned()];
        header.extend(columns.values().iter().map(|value| format!("{}={value}", columns.name())));
        let mut table = Table::new(header);
        let column_count = self.template.column_count();
        for (row_index, value) in self.template.rows.values().iter().enumerate() {
            let mut row = vec![Text::from(value.to_string())];
            for index in row_index * column_count..(row_index + 1) * column_count {
                let mut text = self.exact_figure(index, decimals, peaks);
                if let Some(simulated) = &self.cells[index].simulated {
                    let figure = self.figure(Some(simulated), decimals);
                    text = text + " (" + Style::Simulated.on(figure) + ")";
                }
                row.push(text);
            }
            table.styled_row(row);
        }
        table
    }

    /// `8.14 at k = 20 and 21`, for a table with one parameter. There is at least one index.
    fn describe_peak(&self, indexes: &[usize]) -> String {
        let figure = self.figure(self.cells[indexes[0]].exact.as_ref(), self.decimals());
        let values: Vec<String> =
            indexes.iter().map(|&index| self.cells[index].values[0].to_string()).collect();
        format!("{figure} at {} = {}", self.template.rows.name(), values.join(" and "))
    }

    fn write_remarks(&self, page: &mut Page, peaks: &Peaks) {
        match peaks {
            Peaks::None => {}
            Peaks::OfColumns(_) if self.template.columns.is_none() => {
                page.say(format!("* The highest: {}.", self.describe_peak(peaks.indexes())));
            }
            Peaks::OfColumns(_) => page.say("* The highest in its column."),
            Peaks::OfRows(_) => page.say("* The highest in its row."),
        }
        // The cells differ only in their numbers, so one cell's notes stand for those of the others.
        if let Some(cell) = self.cells.iter().find(|cell| !cell.notes.is_empty()) {
            let values = self.template.describe(&cell.values);
            page.say(format!("With {values}: {}", cell.notes.join(" ")));
        }
        if let Some(rolls) = self.rolls {
            let trials = counted(rolls.get(), "trial");
            page.say(match self.template.columns {
                Some(_) => {
                    format!("Each cell is exact, with a simulation of {trials} in brackets.")
                }
                None => format!("Each row is simulated with {trials}."),
            });
            page.seed(self.seed);
        }
    }

    fn graph(&self, title: &str) -> Plot {
        let (unit, y_name) =
            if self.is_question() { (Unit::Share, "probability") } else { (Unit::Number, "mean") };
        let mut plot = Plot::new(title, self.template.rows.name(), unit).measuring(y_name);
        let peaks = self.peaks();
        let heights = self.range_of_heights();
        let is_nearly_level = *heights.start() > heights.end() / 2.0;
        if peaks != Peaks::None || is_nearly_level {
            // A low peak or a slow rise could not be seen on an axis that starts at 0.
            plot = plot.zoomed(heights);
        }
        if let Some(columns) = self.template.columns {
            for (column, value) in columns.values().iter().enumerate() {
                let name = format!("{}={value}", columns.name());
                let (line, marks) = self.line_and_marks(column);
                plot = plot.marked_line(column, &name, line, marks);
            }
            return plot;
        }

        let (line, marks) = self.line_and_marks(0);
        plot = match self.rolls {
            Some(_) => plot.line("simulated", line).styled(Style::Simulated),
            None => plot.line("", line).styled(Style::Exact),
        };
        plot = plot.marks("exact", 'o', marks).styled(Style::Exact);
        if let Some(&index) = peaks.indexes().first() {
            let Cell { values, exact, .. } = &self.cells[index];
            let label = format!("highest: {}", self.describe_peak(peaks.indexes()));
            plot = plot.highlight(&label, (values[0], height(exact.as_ref())));
        }
        plot
    }

    fn range_of_heights(&self) -> RangeInclusive<f64> {
        let values = self.cells.iter().flat_map(|cell| cell.exact.iter().chain(&cell.simulated));
        let heights = values.map(Fraction::value);
        let low = heights.clone().fold(f64::INFINITY, f64::min);
        let high = heights.fold(f64::NEG_INFINITY, f64::max);
        let room_for_label = (high - low) / 8.0;
        low..=high + room_for_label
    }

    /// The points of one column, from left to right. The marks are exact, and the line is simulated
    /// unless there are no rolls.
    fn line_and_marks(&self, column: usize) -> (Vec<Point>, Vec<Point>) {
        let column_count = self.template.column_count();
        let mut cells: Vec<&Cell> = self.cells.iter().skip(column).step_by(column_count).collect();
        cells.sort_by_key(|cell| cell.values[0]);

        let mut line = Vec::new();
        let mut marks = Vec::new();
        for Cell { values, exact, simulated, .. } in cells {
            line.push((values[0], height(simulated.as_ref().or(exact.as_ref()))));
            marks.push((values[0], height(exact.as_ref())));
        }
        (line, marks)
    }
}

/// A plot leaves out a point whose height is NaN.
fn height(value: Option<&Fraction>) -> f64 {
    value.map_or(f64::NAN, Fraction::value)
}
