//! Labelled graphs that read without colour. textplots draws the curves; axes and marks are ours.

mod axis;
mod convergence;

use std::ops::RangeInclusive;

use textplots::{Chart, Plot as _, Shape};

pub use axis::{Unit, round_steps};
use axis::{XAxis, YAxis};

use super::Page;

const WIDEST: usize = 110;

/// A graph of values against whole numbers. Later series are drawn over earlier ones.
#[derive(Debug)]
pub struct Plot {
    title: String,
    x_name: String,
    unit: Unit,
    zoom: Option<RangeInclusive<f64>>,
    series: Vec<Series>,
}

#[derive(Debug)]
struct Series {
    name: String,
    style: Style,
    points: Vec<(i64, f64)>,
}

#[derive(Clone, Copy, Debug)]
enum Style {
    Line,
    Marks(char),
    Trail(char),
}

impl Plot {
    /// An empty graph. Its axes will cover every point.
    pub fn new(title: impl ToString, x_name: &str, unit: Unit) -> Self {
        let (title, x_name) = (title.to_string(), x_name.into());
        Self { title, x_name, unit, zoom: None, series: Vec::new() }
    }

    /// Adds a fine line through the points, whose x must rise.
    pub fn line(self, name: &str, points: impl IntoIterator<Item = (i64, f64)>) -> Self {
        self.with(name, Style::Line, points)
    }

    /// Adds a line drawn with one character.
    pub fn trail(
        self,
        name: &str,
        mark: char,
        points: impl IntoIterator<Item = (i64, f64)>,
    ) -> Self {
        self.with(name, Style::Trail(mark), points)
    }

    /// Adds a character at each point.
    pub(super) fn marks(
        self,
        name: &str,
        mark: char,
        points: impl IntoIterator<Item = (i64, f64)>,
    ) -> Self {
        self.with(name, Style::Marks(mark), points)
    }

    /// Shows only this much of y. Points outside are left out, not pinned to the edge.
    fn zoomed(self, y_range: RangeInclusive<f64>) -> Self {
        Self { zoom: Some(y_range), ..self }
    }

    fn with(
        mut self,
        name: &str,
        style: Style,
        points: impl IntoIterator<Item = (i64, f64)>,
    ) -> Self {
        self.series.push(Series { name: name.into(), style, points: points.into_iter().collect() });
        self
    }

    fn points(&self) -> impl Iterator<Item = (i64, f64)> {
        self.series.iter().flat_map(|series| series.points.iter().copied())
    }

    fn y_range(&self) -> RangeInclusive<f64> {
        // Money moves by little beside its total, so its axis need not reach zero.
        let zero = (self.unit != Unit::Dollars).then_some(0.0);
        let values = || self.points().map(|(_, y)| y).chain(zero);
        let ends = values().reduce(f64::min).zip(values().reduce(f64::max)).unwrap_or_default();
        self.zoom.clone().unwrap_or(ends.0..=ends.1)
    }

    fn legend(&self) -> Vec<String> {
        let key = |series: &Series| match series.style {
            Style::Line => format!("⠒⠒ {}", series.name),
            Style::Marks(mark) => format!("{mark} {}", series.name),
            Style::Trail(mark) => format!("{mark}{mark} {}", series.name),
        };
        self.series.iter().filter(|series| !series.name.is_empty()).map(key).collect()
    }
}

impl Page {
    /// Adds a graph, as wide as the window allows.
    pub fn plot(&mut self, plot: &Plot) {
        let y = YAxis::new(plot.y_range(), plot.unit);
        let margin = y.label_width().max(plot.x_name.len());
        let room = self.width().min(WIDEST).saturating_sub(margin + 3);
        let x = XAxis::new(plot.points().map(|(x, _)| x).collect(), room);

        let mut cells = vec![vec![' '; x.columns]; y.rows];
        for series in &plot.series {
            let placed: Vec<_> =
                series.points.iter().map(|&(at, value)| (x.column(at), y.row(value))).collect();
            draw(&mut cells, series.style, &placed);
        }

        self.say(&plot.title);
        let legend = plot.legend();
        let fits = legend.join("   ").chars().count() <= self.width();
        self.say(legend.join(if fits { "   " } else { "\n" }));
        for (row, cells) in cells.iter().enumerate() {
            let (label, edge) = y.label(row).map_or((String::new(), '│'), |label| (label, '┤'));
            self.say(format!("{label:>margin$} {edge}{}", String::from_iter(cells)));
        }
        let (ticks, labels) = x.ruler();
        self.say(format!("{:margin$} └{ticks}", ""));
        self.say(format!("{:>margin$} {labels}", plot.x_name));
    }
}

/// Points are in columns and rows, with whole numbers at the middle of a cell.
fn draw(cells: &mut [Vec<char>], style: Style, points: &[(f64, f64)]) {
    let (columns, rows) = (cells[0].len(), cells.len());
    let is_shown = |&(_, row): &(f64, f64)| (-0.49..rows as f64 - 0.51).contains(&row);
    let mut put = |(column, row): (f64, f64), mark| {
        cells[row.round() as usize][column.round() as usize] = mark
    };
    match style {
        Style::Marks(mark) => points.iter().copied().filter(is_shown).for_each(|at| put(at, mark)),
        Style::Trail(mark) => {
            let spots = points.windows(2).flat_map(|pair| at_each_column(pair[0], pair[1]));
            spots.filter(is_shown).for_each(|at| put(at, mark));
        }
        Style::Line => {
            for stretch in points.split(|point| !is_shown(point)).filter(|s| !s.is_empty()) {
                for (row, line) in braille(stretch, columns, rows).lines().enumerate() {
                    let inked = line.chars().enumerate().filter(|&(_, cell)| cell != ' ');
                    inked.for_each(|(column, cell)| put((column as f64, row as f64), cell));
                }
            }
        }
    }
}

fn at_each_column(from: (f64, f64), to: (f64, f64)) -> impl Iterator<Item = (f64, f64)> {
    let slope = (to.1 - from.1) / (to.0 - from.0);
    let columns = (from.0.ceil() as usize..=to.0.floor() as usize).map(|column| column as f64);
    columns.map(move |column| (column, from.1 + (column - from.0) * slope))
}

/// A cell is two dots by four. textplots is handed dots, so that its `f32` never sees a large number.
fn braille(points: &[(f64, f64)], columns: usize, rows: usize) -> String {
    let (right, top) = (2 * columns as u32 - 1, 4 * rows as u32 - 1);
    let dot = |&(column, row): &(f64, f64)| {
        ((2.0 * column + 0.49) as f32, top as f32 - (4.0 * row + 1.5) as f32)
    };
    let mut dots: Vec<(f32, f32)> = points.iter().map(dot).collect();
    // A lone point would draw nothing.
    dots.push(dots[dots.len() - 1]);
    let shape = Shape::Lines(&dots);
    let mut chart = Chart::new_with_y_range(right, top, 0.0, right as f32, 0.0, top as f32);
    let chart = chart.lineplot(&shape);
    chart.figures();
    chart.frame()
}
