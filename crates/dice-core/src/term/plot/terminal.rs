//! A graph on a page: its title, legend and axes, around the cells that `grid` draws.

use std::ops::RangeInclusive;

use textwrap::core::display_width;

use super::grid;
use super::model::{Body, NamedBar, Plot, SeriesKind};
use super::x_axis::XAxis;
use super::y_axis::YAxis;
use crate::term::page::Charset;
use crate::term::{Page, Table, Text};
use crate::text::commas;

const MAX_COLUMNS: usize = 160;
const MIN_ROWS: usize = 5;
const MAX_ROWS: usize = 50;
/// The rows of a graph that is not drawn on a terminal.
const DEFAULT_ROWS: usize = 13;
/// The title and the legend.
const HEADING_ROWS: usize = 2;
/// The x axis and its labels.
const AXIS_ROWS: usize = 2;

const MIN_PANEL_COLUMNS: usize = 26;
const MIN_PANEL_ROWS: usize = 4;
const DEFAULT_PANEL_ROWS: usize = 7;

impl Plot {
    /// The columns that a graph needs beside a table, with the gap between them.
    pub const COLUMNS_BESIDE_TABLE: usize = 30;
}

impl Page {
    /// Whether a graph can still be added without pushing the top of the page off the screen.
    pub fn has_room_for_plot(&self) -> bool {
        self.rows_left().is_none_or(|rows| rows > HEADING_ROWS + MIN_ROWS + AXIS_ROWS)
    }

    /// Adds a heading, a table and its graph. A terminal gets them side by side, or in a narrow
    /// window the graph first, so that the table stays in view. A pipe gets the graph last.
    pub fn table_with_plot(&mut self, heading: Text, table: &Table, plot: &Plot) {
        if !self.is_terminal() {
            self.write(heading);
            self.table(table);
            self.gap();
            self.plot(plot);
        } else if table.width() + Plot::COLUMNS_BESIDE_TABLE <= self.width() {
            self.write(heading);
            self.beside(|left| left.table(table), 0, |right| right.plot(plot));
        } else {
            self.plot(plot);
            self.write(heading);
            self.table(table);
        }
    }

    /// Adds a graph, which fills the window's width and what is left of its height.
    pub fn plot(&mut self, plot: &Plot) {
        write_heading(self, plot);
        match &plot.body {
            Body::Axes => draw_one(self, plot),
            Body::Panels(panels) => draw_panels(self, panels, plot.y_range()),
            Body::Bars(bars) => draw_bars(self, bars),
        }
    }
}

/// Each name stands to the left of its bar, or above it if the names are too long for that.
fn draw_bars(page: &mut Page, bars: &[NamedBar]) {
    let width = page.width().min(MAX_COLUMNS);
    let columns_of = |words: &str| display_width(&page.plain(words));
    let name_widths: Vec<usize> = bars.iter().map(|bar| columns_of(&bar.name)).collect();
    let widest_name = name_widths.iter().copied().max().unwrap_or(0);
    let widest_figure = bars.iter().map(|bar| columns_of(&bar.figure)).max().unwrap_or(0);
    let are_names_beside = widest_name <= width / 2;
    let margin = if are_names_beside { widest_name } else { 0 };
    // The axis takes two columns, and a space comes before the figure.
    let longest_bar = width.saturating_sub(margin + widest_figure + 3);

    for (bar, name_width) in bars.iter().zip(name_widths) {
        let label = if are_names_beside {
            bar.name.clone() + &" ".repeat(margin - name_width)
        } else {
            page.say(&bar.name);
            String::new()
        };
        let blocks = "█".repeat((bar.length * longest_bar as f64).round() as usize);
        let blocks = bar.style.on(blocks);
        page.write(Text::from(label) + " │" + blocks + " " + bar.figure.as_str());
    }
}

fn draw_one(page: &mut Page, plot: &Plot) {
    let rows = page.rows_left().map_or(DEFAULT_ROWS, |rows| rows.saturating_sub(AXIS_ROWS));
    let y = y_axis(plot, plot.y_range(), rows.clamp(MIN_ROWS, MAX_ROWS));
    if plot.has_stacks() && y.row_height() > 1.0 {
        let per_mark = commas(y.row_height() as u64);
        page.say(format!("Each mark stands for up to {per_mark} {}.", plot.y_name));
    }
    for line in graph_lines(plot, &y, page.width().min(MAX_COLUMNS), page.charset) {
        page.write(line);
    }
}

fn y_axis(plot: &Plot, range: RangeInclusive<f64>, rows: usize) -> YAxis {
    if plot.has_stacks() {
        // One row is kept for the line that says what a mark stands for.
        YAxis::of_counts(*range.end(), rows - 1)
    } else {
        YAxis::new(range, plot.unit, plot.zoomed_level().unwrap_or(0.0), rows)
    }
}

/// Panels go two side by side, or more if the window is wide enough and too short for that.
fn draw_panels(page: &mut Page, panels: &[Plot], y_range: RangeInclusive<f64>) {
    let width = page.width().min(MAX_COLUMNS);
    let title_lines = |panel: &Plot, across: usize| -> Vec<Text> {
        let title = page.plain(&panel.title);
        textwrap::wrap(&title, width / across - 1).iter().map(|line| line.as_ref().into()).collect()
    };
    let title_rows = |across: usize| {
        panels.iter().map(|panel| title_lines(panel, across).len()).max().unwrap_or(1)
    };
    let rows_each = |across: usize| {
        let down = panels.len().div_ceil(across);
        let title_and_axis = title_rows(across) + AXIS_ROWS;
        let rows = page.rows_left().map(|rows| (rows / down).saturating_sub(title_and_axis));
        rows.unwrap_or(DEFAULT_PANEL_ROWS)
    };
    let max_across = (width / MIN_PANEL_COLUMNS).clamp(1, panels.len());
    let across = (2..max_across).find(|&across| rows_each(across) >= MIN_PANEL_ROWS);
    let across = across.unwrap_or(max_across);
    let rows = rows_each(across).clamp(MIN_PANEL_ROWS, MAX_ROWS);
    let columns = width / across;

    let mut all_lines = Vec::new();
    for side_by_side in panels.chunks(across) {
        let mut lines: Vec<Text> = Vec::new();
        for (index, panel) in side_by_side.iter().enumerate() {
            let y = y_axis(panel, y_range.clone(), rows);
            let mut block = title_lines(panel, across);
            block.resize(title_rows(across), Text::default());
            block.extend(graph_lines(panel, &y, columns, page.charset));
            append_block(&mut lines, block, index * columns);
        }
        all_lines.extend(lines);
    }
    for line in all_lines {
        page.write(line);
    }
}

/// Puts `block` to the right of `lines`, starting at `column`.
fn append_block(lines: &mut Vec<Text>, block: Vec<Text>, column: usize) {
    lines.resize(lines.len().max(block.len()), Text::default());
    for (line, addition) in lines.iter_mut().zip(block) {
        let spaces = " ".repeat(column.saturating_sub(line.columns()));
        *line = std::mem::take(line) + spaces + addition;
    }
}

/// The rows of the graph with their labels, and then the x axis and its labels.
fn graph_lines(plot: &Plot, y: &YAxis, width: usize, charset: Charset) -> Vec<Text> {
    let labels = row_labels(plot, y);
    let margin = labels.iter().map(Text::columns).fold(display_width(&plot.x_name), usize::max);
    // The y axis takes two columns, and the last label may stick out by one.
    let x = XAxis::new(plot, width.saturating_sub(margin + 3));

    let mut lines = Vec::new();
    for (label, cells) in labels.into_iter().zip(grid::draw(plot, &x, y, charset)) {
        let axis = if label.words().is_empty() { " │" } else { " ┤" };
        lines.push(Text::from(" ".repeat(margin - label.columns())) + label + axis + cells);
    }
    lines.push(format!("{:margin$} └{}", "", x.line()).into());
    lines.push(format!("{:>margin$} {}", plot.x_name, x.labels()).into());
    lines
}

/// A reference line replaces its row's label with its own value, so that it cannot be misread.
fn row_labels(plot: &Plot, y: &YAxis) -> Vec<Text> {
    let mut labels = vec![Text::default(); y.rows];
    for (row, value) in y.ticks() {
        labels[row] = y.tick_label(value).into();
    }
    for (value, style) in plot.levels().filter(|&(value, _)| y.row(value) > -0.5) {
        if let Some(label) = labels.get_mut(y.row(value).round() as usize) {
            *label = Text::default();
            label.push(&y.level_label(value), style);
        }
    }
    labels
}

/// The title and then the legend, on as few lines as they fit.
fn write_heading(page: &mut Page, plot: &Plot) {
    const SEPARATOR: &str = "   ";
    let mut line = Text::from(page.title.take().unwrap_or_else(|| plot.title.clone()));
    for series in plot.legend() {
        let mut entry = Text::default();
        entry.push(&legend_symbol(&series.kind, page.charset), series.style);
        let entry = entry + " " + series.name.as_str();
        if line.columns() + SEPARATOR.len() + entry.columns() > page.width() {
            page.write(line);
            line = entry;
        } else {
            line = line + SEPARATOR + entry;
        }
    }
    page.write(line);
}

fn legend_symbol(kind: &SeriesKind, charset: Charset) -> String {
    match kind {
        SeriesKind::Line(_) => "⠒⠒".into(),
        SeriesKind::Dashed(_) if charset == Charset::Ascii => "++".into(),
        SeriesKind::Dashed(_) => "⠂⠂".into(),
        SeriesKind::Highlight(_) => grid::HIGHLIGHT.into(),
        SeriesKind::Marks(mark, _) | SeriesKind::Stacks(mark, _) => mark.to_string(),
        SeriesKind::Bars(_) => "█".into(),
        SeriesKind::Level(_) => "──".into(),
        SeriesKind::Band(_) => "··".into(),
        SeriesKind::ErrorBars(_) => "│".into(),
    }
}
