//! The inside of a graph as a grid of character cells. textplots draws the curves in braille.

use std::ops::RangeInclusive;

use textplots::{Chart, Plot as _, Shape};

use super::model::{Plot, Series, SeriesKind};
use super::x_axis::XAxis;
use super::y_axis::YAxis;
use crate::term::page::Charset;
use crate::term::{Style, Text};

/// The empty braille character. Each of the eight bits added to it is one dot.
const BRAILLE: u32 = 0x2800;

/// A cell filled from the bottom by one to eight eighths.
const BLOCKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MAX_BAR_COLUMNS: usize = 7;

/// The character of a highlighted point. No marker uses it.
pub(super) const HIGHLIGHT: char = '@';

type Cell = (char, Option<Style>);

/// A column and a row. Whole numbers are the middle of a cell.
type Place = (f64, f64);

/// Draws the series of a graph, and returns the rows from the top down.
pub(super) fn draw(plot: &Plot, x: &XAxis, y: &YAxis, charset: Charset) -> Vec<Text> {
    // One column between bars is for the marks, and another stays empty.
    let room_for_bar = (x.columns_per_value() as usize).saturating_sub(2);
    let bar_columns = room_for_bar.clamp(1, MAX_BAR_COLUMNS);
    let has_room_beside_bars = plot.has_bars() && x.columns_per_value() >= 2.0;
    let mark_offset = if has_room_beside_bars { (bar_columns - 1) / 2 + 1 } else { 0 };

    let cells = vec![vec![(' ', None); x.columns()]; y.rows];
    let mut grid = Grid { cells, x, y, charset, bar_columns, mark_offset };
    for series in &plot.series {
        grid.series(series);
    }
    grid.cells.iter().map(|row| row_as_text(row)).collect()
}

fn row_as_text(cells: &[Cell]) -> Text {
    let mut text = Text::default();
    for &(character, style) in cells {
        text.push(character.encode_utf8(&mut [0; 4]), style);
    }
    text
}

struct Grid<'a> {
    cells: Vec<Vec<Cell>>,
    x: &'a XAxis,
    y: &'a YAxis,
    charset: Charset,
    bar_columns: usize,
    /// A cell holds one character, so marks go this many columns to the right, beside their bar.
    mark_offset: usize,
}

impl Grid<'_> {
    fn series(&mut self, series: &Series) {
        let style = series.style;
        match &series.kind {
            SeriesKind::Line(points) => self.curve(points, style, |dots| dots),
            SeriesKind::Dashed(points) if self.charset == Charset::Ascii => {
                self.curve(points, style, |_| '+');
            }
            SeriesKind::Dashed(points) => self.curve(points, style, first_dot_only),
            SeriesKind::Highlight(point) => self.put(self.place(point), (HIGHLIGHT, style)),
            SeriesKind::Marks(mark, points) => {
                for &(x, y) in points {
                    self.put((self.mark_column(x), self.y.row(y)), (*mark, style));
                }
            }
            SeriesKind::Bars(points) => {
                for &(x, y) in points {
                    self.bar(x, y, style);
                }
            }
            SeriesKind::Level(value) => {
                for column in 0..self.x.columns() {
                    self.put((column as f64, self.y.row(*value)), ('─', style));
                }
            }
            SeriesKind::Band(intervals) => {
                for edge in [RangeInclusive::start, RangeInclusive::end] {
                    let points: Vec<_> =
                        intervals.iter().map(|(x, range)| (*x, *edge(range))).collect();
                    self.trail(&points, ('·', style));
                }
            }
            SeriesKind::ErrorBars(intervals) => {
                for (x, range) in intervals {
                    self.error_bar(*x, range, style);
                }
            }
            SeriesKind::Stacks(mark, intervals) => {
                for (x, range) in intervals {
                    self.stack(*x, range, (*mark, style));
                }
            }
        }
    }

    fn place(&self, &(x, y): &(i64, f64)) -> Place {
        (self.x.column(x), self.y.row(y))
    }

    fn mark_column(&self, x: i64) -> f64 {
        let last_column = self.x.columns() - 1;
        (self.x.column(x).round() + self.mark_offset as f64).min(last_column as f64)
    }

    fn has_row(&self, row: f64) -> bool {
        (-0.49..self.cells.len() as f64 - 0.51).contains(&row)
    }

    /// Does nothing outside the grid.
    fn put(&mut self, (column, row): Place, cell: Cell) {
        if self.has_row(row) && column > -0.5 {
            let cells = &mut self.cells[row.round() as usize];
            if let Some(old) = cells.get_mut(column.round() as usize) {
                *old = cell;
            }
        }
    }

    fn bar(&mut self, x: i64, value: f64, style: Option<Style>) {
        if value == 0.0 {
            return;
        }
        let first_column = self.x.column(x).round() - (self.bar_columns / 2) as f64;
        let top = self.y.row(value.max(0.0));
        let bottom = self.y.row(value.min(0.0)).round();
        for row in (0..self.cells.len()).map(|row| row as f64).filter(|&row| row <= bottom) {
            // The lower edge of a cell is half a row below its middle.
            let eighths = ((row + 0.5 - top) * 8.0).round().min(8.0) as usize;
            let block = match (self.charset, eighths) {
                (Charset::Ascii, 4..) => '#',
                (Charset::Ascii, _) | (_, 0) => continue,
                _ => BLOCKS[eighths - 1],
            };
            for offset in 0..self.bar_columns {
                self.put((first_column + offset as f64, row), (block, style));
            }
        }
    }

    fn error_bar(&mut self, x: i64, range: &RangeInclusive<f64>, style: Option<Style>) {
        let rows = self.y.row(*range.end()).round()..=self.y.row(*range.start()).round();
        for row in (0..self.cells.len()).map(|row| row as f64).filter(|row| rows.contains(row)) {
            self.put((self.mark_column(x), row), ('│', style));
        }
    }

    fn stack(&mut self, x: i64, range: &RangeInclusive<f64>, cell: Cell) {
        // The small addition keeps a rounding error from moving a mark up by a row.
        let row_of = |value: f64| (self.y.row(value) + 1e-6).floor() as usize;
        for row in row_of(*range.end())..row_of(*range.start()) {
            self.put((self.x.column(x), row as f64), cell);
        }
    }

    /// Joins the points with one character in each column, by linear interpolation.
    fn trail(&mut self, points: &[(i64, f64)], cell: Cell) {
        for pair in points.windows(2) {
            let (left, left_row) = self.place(&pair[0]);
            let (right, right_row) = self.place(&pair[1]);
            let slope = (right_row - left_row) / (right - left);
            for column in left.ceil() as usize..=right.floor() as usize {
                let column = column as f64;
                self.put((column, left_row + (column - left) * slope), cell);
            }
        }
    }

    /// Joins the points in braille. `adjust` may change each character before it is drawn.
    fn curve(&mut self, points: &[(i64, f64)], style: Option<Style>, adjust: fn(char) -> char) {
        let places: Vec<Place> = points.iter().map(|point| self.place(point)).collect();
        // The curve breaks into pieces at a gap, and where it leaves a zoomed graph.
        let pieces: Vec<&[Place]> = places.split(|&(_, row)| !self.has_row(row)).collect();
        for piece in pieces {
            let drawing = braille_line(piece, self.x.columns(), self.cells.len());
            for (line, cells) in drawing.lines().zip(&mut self.cells) {
                for (character, cell) in line.chars().zip(cells) {
                    if dots(character) != 0 {
                        *cell = (overlay(adjust(character), cell.0), style);
                    }
                }
            }
        }
    }
}

/// The dots of a braille character as bits, and 0 for any other character.
fn dots(character: char) -> u32 {
    u32::from(character).checked_sub(BRAILLE).filter(|&dots| dots <= 0xff).unwrap_or(0)
}

fn braille(dots: u32) -> char {
    char::from_u32(BRAILLE + dots).unwrap_or(' ')
}

/// One dot in each cell makes a dotted line.
fn first_dot_only(character: char) -> char {
    braille(1 << dots(character).trailing_zeros())
}

/// Braille keeps the dots that were under it. Any other character replaces them.
fn overlay(new: char, old: char) -> char {
    if dots(new) == 0 { new } else { braille(dots(new) | dots(old)) }
}

/// A cell is two dots wide and four high. textplots works in `f32`, so it is given dot positions
/// and never the data, which may be too large for that.
fn braille_line(places: &[Place], columns: usize, rows: usize) -> String {
    // textplots panics on a narrower chart. Any columns too many stay empty.
    const MIN_COLUMNS: usize = 17;
    let right = 2 * columns.max(MIN_COLUMNS) as u32 - 1;
    let top = 4 * rows as u32 - 1;
    let dot = |&(column, row): &Place| {
        let from_left = 2.0 * column + 0.49;
        let from_top = 4.0 * row + 1.5;
        (from_left as f32, top as f32 - from_top as f32)
    };
    let mut dots: Vec<(f32, f32)> = places.iter().map(dot).collect();
    // textplots draws nothing for a single point, so the last one is given twice.
    let Some(&last) = dots.last() else { return String::new() };
    dots.push(last);

    let shape = Shape::Lines(&dots);
    let mut chart = Chart::new_with_y_range(right, top, 0.0, right as f32, 0.0, top as f32);
    let chart = chart.lineplot(&shape);
    chart.figures();
    chart.frame()
}
