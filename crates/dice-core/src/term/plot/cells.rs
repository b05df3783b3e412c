//! A graph in a terminal's cells. textplots draws the curves; axes and marks are ours.

use textplots::{Chart, Plot as _, Shape};

use super::axis::{XAxis, YAxis};
use super::model::{Plot, Series, SeriesKind};
use crate::term::page::Charset;
use crate::term::{Page, Style, Text};
use crate::text::commas;

const WIDEST: usize = 160;
const FEWEST_ROWS: usize = 5;
const USUAL_ROWS: usize = 13;
const MAX_ROWS: usize = 50;

/// A title, a legend, the x axis and its labels.
const FRAME_ROWS: usize = 4;

const BRAILLE: u32 = 0x2800;

type Cell = (char, Option<Style>);

/// A place in columns and rows, with whole numbers at the middle of a cell.
type Spot = (f64, f64);

impl Page {
    /// Whether a graph can still be added without pushing the top of the page off the screen.
    pub fn has_room_for_plot(&self) -> bool {
        self.rows_left().is_none_or(|rows| rows > FEWEST_ROWS + FRAME_ROWS)
    }

    /// Adds a graph, which fills the window's width and what is left of its height.
    pub fn plot(&mut self, plot: &Plot) {
        self.heading(plot);
        let is_stacked =
            plot.series.iter().any(|series| matches!(series.kind, SeriesKind::Stacks(_)));
        let rows = self.rows_left().map_or(USUAL_ROWS, |rows| rows.saturating_sub(2));
        let rows = rows.clamp(FEWEST_ROWS, MAX_ROWS);
        let y = if is_stacked {
            YAxis::whole(*plot.y_range().end(), rows - 1)
        } else {
            let origin = plot.levels().next().filter(|_| plot.zoom.is_some());
            YAxis::new(plot.y_range(), plot.unit, origin.map_or(0.0, |(value, _)| value), rows)
        };
        if is_stacked && y.row_height() > 1.0 {
            let each = commas(y.row_height() as u64);
            self.say(format!("A mark is up to {each} {}.", plot.y_name));
        }
        let labels = row_labels(plot, &y);
        let margin = labels.iter().map(Text::columns).fold(plot.x_name.len(), usize::max);
        let x = plot.x_axis(self.width().min(WIDEST).saturating_sub(margin + 3));

        let cells = vec![vec![(' ', None); x.columns]; y.rows];
        let mut grid = Grid { cells, charset: self.charset };
        plot.series.iter().for_each(|series| grid.draw(series, &x, &y));
        for (label, cells) in labels.into_iter().zip(grid.cells) {
            let edge = if label.words().is_empty() { " │" } else { " ┤" };
            let mut line = Text::from(" ".repeat(margin - label.columns())) + label + edge;
            cells
                .into_iter()
                .for_each(|(mark, style)| line.push(mark.encode_utf8(&mut [0; 4]), style));
            self.write(line);
        }
        let (ticks, labels) = x.ruler();
        self.say(format!("{:margin$} └{ticks}", ""));
        self.say(format!("{:>margin$} {labels}", plot.x_name));
    }

    /// The title and then the legend, on as few lines as they fit.
    fn heading(&mut self, plot: &Plot) {
        let mut line = Text::from(self.title.take().unwrap_or_else(|| plot.title.clone()));
        for series in plot.named() {
            let mut entry = Text::default();
            entry.push(&key(series.kind, self.charset), series.style);
            let entry = entry + " " + series.name.as_str();
            if line.columns() + 3 + entry.columns() > self.width() {
                self.write(std::mem::replace(&mut line, entry));
            } else {
                line = line + "   " + entry;
            }
        }
        self.write(line);
    }
}

fn key(kind: SeriesKind, charset: Charset) -> String {
    match kind {
        SeriesKind::Line => "⠒⠒".into(),
        SeriesKind::Dashed if charset == Charset::Ascii => "++".into(),
        SeriesKind::Dashed => "⠂⠂".into(),
        SeriesKind::Marks(mark) | SeriesKind::Stacks(mark) => mark.into(),
        SeriesKind::Trail(mark) => format!("{mark}{mark}"),
        SeriesKind::Level(_) => "──".into(),
        SeriesKind::Band => "··".into(),
    }
}

/// A reference line takes its row's label for its own value, so that no tick can misplace it.
fn row_labels(plot: &Plot, y: &YAxis) -> Vec<Text> {
    let mut labels = vec![Text::default(); y.rows];
    y.ticks().for_each(|(row, value)| labels[row] = y.tick_label(value).into());
    for (value, style) in plot.levels().filter(|&(value, _)| y.row(value) > -0.5) {
        if let Some(label) = labels.get_mut(y.row(value).round() as usize) {
            *label = Text::default();
            label.push(&y.level_label(value), style);
        }
    }
    labels
}

struct Grid {
    cells: Vec<Vec<Cell>>,
    charset: Charset,
}

impl Grid {
    fn draw(&mut self, series: &Series, x: &XAxis, y: &YAxis) {
        let spots: Vec<Spot> =
            series.points.iter().map(|&(at, value)| (x.column(at), y.row(value))).collect();
        let style = series.style;
        match series.kind {
            SeriesKind::Line | SeriesKind::Dashed => self.curve(&spots, series),
            SeriesKind::Marks(mark) => spots.iter().for_each(|&spot| self.put(spot, (mark, style))),
            SeriesKind::Trail(mark) => self.trail(&spots, (mark, style)),
            SeriesKind::Level(value) => {
                let ends = [0, x.columns - 1].map(|column| (column as f64, y.row(value)));
                self.trail(&ends, ('─', style));
            }
            SeriesKind::Band => {
                let (lower, upper) = spots.split_at(spots.len() / 2);
                [lower, upper].iter().for_each(|edge| self.trail(edge, ('·', style)));
            }
            SeriesKind::Stacks(mark) => {
                let (feet, tops) = spots.split_at(spots.len() / 2);
                for (&(column, foot), &(_, top)) in feet.iter().zip(tops) {
                    let rows = (top + 1e-6).floor() as usize..(foot + 1e-6).floor() as usize;
                    rows.for_each(|row| self.put((column, row as f64), (mark, style)));
                }
            }
        }
    }

    fn shows(&self, row: f64) -> bool {
        (-0.49..self.cells.len() as f64 - 0.51).contains(&row)
    }

    fn put(&mut self, (column, row): Spot, cell: Cell) {
        if self.shows(row) {
            self.cells[row.round() as usize][column.round() as usize] = cell;
        }
    }

    fn trail(&mut self, spots: &[Spot], cell: Cell) {
        for pair in spots.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let slope = (to.1 - from.1) / (to.0 - from.0);
            for column in (from.0.ceil() as usize..=to.0.floor() as usize).map(|at| at as f64) {
                self.put((column, from.1 + (column - from.0) * slope), cell);
            }
        }
    }

    fn curve(&mut self, spots: &[Spot], series: &Series) {
        let stretches: Vec<&[Spot]> = spots.split(|&(_, row)| !self.shows(row)).collect();
        for stretch in stretches.into_iter().filter(|stretch| !stretch.is_empty()) {
            let frame = braille(stretch, self.cells[0].len(), self.cells.len());
            for (line, cells) in frame.lines().zip(&mut self.cells) {
                for (new, cell) in line.chars().zip(cells).filter(|&(new, _)| dots(new) != 0) {
                    let mark = match (series.kind, self.charset) {
                        (SeriesKind::Dashed, Charset::Ascii) => '+',
                        (SeriesKind::Dashed, _) => with_dots(thinned(dots(new)) | dots(cell.0)),
                        _ => with_dots(dots(new) | dots(cell.0)),
                    };
                    *cell = (mark, series.style);
                }
            }
        }
    }
}

/// One bit for each dot of a braille cell; none for any other.
fn dots(cell: char) -> u32 {
    u32::from(cell).checked_sub(BRAILLE).filter(|&dots| dots <= 0xff).unwrap_or(0)
}

fn with_dots(dots: u32) -> char {
    char::from_u32(BRAILLE + dots).unwrap_or(' ')
}

/// One dot a cell makes a dotted line.
fn thinned(dots: u32) -> u32 {
    1 << dots.trailing_zeros()
}

/// A cell is two dots by four. textplots is handed dots, so that its `f32` never sees a large number.
fn braille(spots: &[Spot], columns: usize, rows: usize) -> String {
    let (right, top) = (2 * columns as u32 - 1, 4 * rows as u32 - 1);
    let dot = |&(column, row): &Spot| {
        ((2.0 * column + 0.49) as f32, top as f32 - (4.0 * row + 1.5) as f32)
    };
    let mut dots: Vec<(f32, f32)> = spots.iter().map(dot).collect();
    // A lone point would draw nothing.
    dots.push(dots[dots.len() - 1]);
    let shape = Shape::Lines(&dots);
    let mut chart = Chart::new_with_y_range(right, top, 0.0, right as f32, 0.0, top as f32);
    let chart = chart.lineplot(&shape);
    chart.figures();
    chart.frame()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::term::Unit;

    proptest! {
        #![proptest_config(crate::seeded_cases(300))]

        #[test]
        fn a_reference_line_has_its_own_label_and_the_others_keep_their_order(
            level in 0.01..0.99f64,
            reach in prop::option::of(1e-4..0.5f64),
        ) {
            let plot = Plot::new("", "x", Unit::Share).level("", level).line("", [(1, 0.0), (2, 0.0)]);
            let plot = match reach {
                Some(reach) => plot.zoomed((level - reach).max(0.0)..=(level + reach).min(1.0)),
                None => plot,
            };
            let mut page = Page::new(60, Charset::Unicode);
            page.plot(&plot);
            let value = |row: &str| row.split_once("% ┤")?.0.trim().parse::<f64>().ok();
            let lined = page.text().lines().find(|row| row.contains('─')).unwrap();
            prop_assert!((value(lined).unwrap() - 100.0 * level).abs() < 0.0051, "{}", page.text());
            let labels: Vec<f64> = page.text().lines().filter_map(value).collect();
            prop_assert!(labels.len() >= 3 && labels.is_sorted_by(|a, b| a > b), "{}", page.text());
        }
    }
}
