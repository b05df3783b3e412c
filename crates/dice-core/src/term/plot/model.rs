//! What a graph shows, whatever it is drawn on.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::term::Style;

/// The markers of up to ten series on one graph. Each has a shape of its own in a picture.
const MARKERS: [char; 10] = ['o', '#', '^', 'x', '%', 'v', '+', '*', '<', '>'];

/// A whole number x, and the value y there.
type Point = (i64, f64);

/// A whole number x, and a range of y there.
type Interval = (i64, RangeInclusive<f64>);

/// What the y axis of a [`Plot`] measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A probability, labelled as a percentage.
    Share,
    /// A score, or any other whole number.
    Points,
    /// Money.
    Dollars,
    /// A number that may have decimals, such as a mean.
    Number,
}

impl Unit {
    fn name(self) -> &'static str {
        match self {
            Self::Share => "probability",
            Self::Points => "points",
            Self::Dollars => "dollars",
            Self::Number => "value",
        }
    }
}

/// A graph of values against whole numbers.
///
/// Later series are drawn over earlier ones. A series with an empty name is left out of the legend,
/// and a point whose value is NaN or infinite is not drawn: a line has a gap there.
///
/// ```
/// use dice_core::term::{Plot, Style, Unit};
///
/// let plot = Plot::new("A coin", "heads", Unit::Share)
///     .bars("simulated", [(0, 0.47), (1, 0.53)])
///     .styled(Style::Simulated)
///     .marks("exact", 'o', [(0, 0.5), (1, 0.5)])
///     .styled(Style::Exact);
/// ```
#[derive(Debug)]
pub struct Plot {
    pub(super) title: String,
    pub(super) x_name: String,
    pub(super) y_name: String,
    pub(super) unit: Unit,
    /// The part of y to show, if not all of it.
    pub(super) zoom: Option<RangeInclusive<f64>>,
    /// Whether the x axis reaches 0 even if no point does.
    pub(super) x_starts_at_zero: bool,
    pub(super) series: Vec<Series>,
    /// Labels that replace the number at some values of x.
    pub(super) x_labels: BTreeMap<i64, String>,
    pub(super) x_is_in_hundredths: bool,
    pub(super) body: Body,
}

/// What is drawn under the title.
#[derive(Debug)]
pub(super) enum Body {
    /// The plot's series, on one pair of axes.
    Axes,
    /// Small graphs that share a legend and a y axis.
    Panels(Vec<Plot>),
    /// Horizontal bars, with lengths from 0 to 1.
    Bars(Vec<NamedBar>),
}

/// One bar of [`Plot::of_bars`].
#[derive(Debug)]
pub struct NamedBar {
    /// The words before the bar.
    pub name: String,
    /// Its length, in proportion to the others.
    pub length: f64,
    /// The words at its end, such as "66.67%".
    pub figure: String,
    /// Its colour.
    pub style: Style,
}

#[derive(Debug)]
pub(super) struct Series {
    pub name: String,
    pub kind: SeriesKind,
    pub style: Option<Style>,
}

#[derive(Debug)]
pub(super) enum SeriesKind {
    Line(Vec<Point>),
    Dashed(Vec<Point>),
    Marks(char, Vec<Point>),
    Bars(Vec<Point>),
    /// One point, labelled with the name of the series.
    Highlight(Point),
    /// A horizontal reference line.
    Level(f64),
    /// The area between a lower and an upper curve.
    Band(Vec<Interval>),
    /// A vertical line over each interval.
    ErrorBars(Vec<Interval>),
    /// A dot plot: a mark for each whole number above the start of each interval.
    Stacks(char, Vec<Interval>),
}

impl SeriesKind {
    /// Every point that the axes must cover.
    fn points(&self) -> Vec<Point> {
        match self {
            Self::Line(points) | Self::Dashed(points) => finite_points(points.iter().copied()),
            Self::Marks(_, points) | Self::Bars(points) => points.clone(),
            Self::Highlight(point) => vec![*point],
            Self::Band(intervals) | Self::ErrorBars(intervals) | Self::Stacks(_, intervals) => {
                let ends = |(x, range): &Interval| [(*x, *range.start()), (*x, *range.end())];
                intervals.iter().flat_map(ends).collect()
            }
            Self::Level(_) => Vec::new(),
        }
    }
}

impl Plot {
    /// An empty graph. Its axes will cover every point.
    pub fn new(title: impl ToString, x_name: &str, unit: Unit) -> Self {
        Self {
            title: title.to_string(),
            x_name: x_name.into(),
            y_name: unit.name().into(),
            unit,
            zoom: None,
            x_starts_at_zero: false,
            series: Vec::new(),
            x_labels: BTreeMap::new(),
            x_is_in_hundredths: false,
            body: Body::Axes,
        }
    }

    /// Several small graphs under one title and one legend, all with the same y axis.
    pub fn of_panels(title: impl ToString, panels: Vec<Plot>) -> Self {
        let body = if panels.is_empty() { Body::Axes } else { Body::Panels(panels) };
        Self { body, ..Self::new(title, "", Unit::Share) }
    }

    /// Horizontal bars from zero. The longest fills the width.
    pub fn of_bars(title: impl ToString, mut bars: Vec<NamedBar>) -> Self {
        let longest = bars.iter().map(|bar| bar.length).fold(0.0, f64::max);
        for bar in &mut bars {
            bar.length = if bar.length > 0.0 { (bar.length / longest).min(1.0) } else { 0.0 };
        }
        Self { body: Body::Bars(bars), ..Self::new(title, "", Unit::Share) }
    }

    /// Adds a line through the points, whose x must rise.
    pub fn line(self, name: &str, points: impl IntoIterator<Item = Point>) -> Self {
        self.with(name, SeriesKind::Line(points.into_iter().collect()))
    }

    /// Adds a line that can be told from a [`line`](Self::line) without colour.
    pub fn dashed(self, name: &str, points: impl IntoIterator<Item = Point>) -> Self {
        self.with(name, SeriesKind::Dashed(points.into_iter().collect()))
    }

    /// Adds one of several lines that are compared, counting from 0. It has its own colour, and its
    /// own [`marker`](Self::marker) at each of `marks`.
    pub fn marked_line(
        mut self,
        index: usize,
        name: &str,
        line: impl IntoIterator<Item = Point>,
        marks: impl IntoIterator<Item = Point>,
    ) -> Self {
        let style = Style::series(index);
        // The line goes under the markers of the earlier lines, so that it hides none.
        let is_marks = |series: &Series| matches!(series.kind, SeriesKind::Marks(..));
        let under_marks = self.series.iter().position(is_marks).unwrap_or(self.series.len());
        let kind = SeriesKind::Line(line.into_iter().collect());
        self.series.insert(under_marks, Series { name: String::new(), kind, style: Some(style) });
        self.marks(name, Self::marker(index), marks).styled(style)
    }

    /// The marker of the [`marked_line`](Self::marked_line) with this index. After ten they repeat.
    pub fn marker(index: usize) -> char {
        MARKERS[index % MARKERS.len()]
    }

    /// Marks one point, such as the highest, and labels it.
    pub fn highlight(self, label: &str, (x, y): Point) -> Self {
        if !y.is_finite() {
            return self;
        }
        self.with(label, SeriesKind::Highlight((x, y))).styled(Style::Strong)
    }

    /// Adds a character at each point.
    pub fn marks(self, name: &str, mark: char, points: impl IntoIterator<Item = Point>) -> Self {
        self.with(name, SeriesKind::Marks(mark, finite_points(points)))
    }

    /// Adds a bar from zero to each point.
    pub fn bars(self, name: &str, points: impl IntoIterator<Item = Point>) -> Self {
        self.with(name, SeriesKind::Bars(finite_points(points)))
    }

    /// Adds a horizontal reference line, labelled with its own value.
    pub(crate) fn level(self, name: &str, value: f64) -> Self {
        if value.is_finite() { self.with(name, SeriesKind::Level(value)) } else { self }
    }

    /// Adds a grey band that covers the given range of y at each x, such as a 95% range.
    pub fn band(self, name: &str, ranges: &[Interval]) -> Self {
        self.with(name, SeriesKind::Band(finite_intervals(ranges))).styled(Style::Likely)
    }

    /// Adds a grey error bar over the given range of y at each x.
    pub(crate) fn error_bars(self, name: &str, ranges: &[Interval]) -> Self {
        self.with(name, SeriesKind::ErrorBars(finite_intervals(ranges))).styled(Style::Likely)
    }

    /// Adds a dot plot: at each x, a mark for every whole number above the range's start.
    pub(crate) fn stacks(self, name: &str, mark: char, ranges: &[Interval]) -> Self {
        self.with(name, SeriesKind::Stacks(mark, finite_intervals(ranges)))
    }

    /// Gives the series that was added last its colour.
    pub fn styled(mut self, style: Style) -> Self {
        if let Some(series) = self.series.last_mut() {
            series.style = Some(style);
        }
        self
    }

    /// Names the y axis of the picture, in place of its unit.
    pub fn measuring(self, y_name: &str) -> Self {
        Self { y_name: y_name.into(), ..self }
    }

    /// Labels x as hundredths: 150 as 1.5.
    pub fn in_hundredths(self) -> Self {
        Self { x_is_in_hundredths: true, ..self }
    }

    /// Labels these values of x with words in place of their numbers. The last always gets a tick.
    pub(crate) fn with_x_labels(mut self, labels: impl IntoIterator<Item = (i64, String)>) -> Self {
        self.x_labels.extend(labels);
        self
    }

    /// Shows only this range of y. Points outside it are left out, not moved to its edge.
    pub fn zoomed(self, y_range: RangeInclusive<f64>) -> Self {
        Self { zoom: Some(y_range), ..self }
    }

    fn with(mut self, name: &str, kind: SeriesKind) -> Self {
        self.series.push(Series { name: name.into(), kind, style: None });
        self
    }

    /// Every x that the axis must cover.
    pub(super) fn x_values(&self) -> Vec<i64> {
        let mut values: Vec<i64> = self.points().map(|(x, _)| x).collect();
        if self.x_starts_at_zero {
            values.push(0);
        }
        values
    }

    /// The range that the y axis must cover.
    pub(super) fn y_range(&self) -> RangeInclusive<f64> {
        let mut values = self.y_values();
        if let Some(zoom) = &self.zoom {
            values = vec![*zoom.start(), *zoom.end()];
        }
        let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = values.iter().copied().reduce(f64::max).unwrap_or(0.0);
        if high > low { low..=high } else { low..=low + 1.0 }
    }

    fn y_values(&self) -> Vec<f64> {
        let mut values: Vec<f64> = self.points().map(|(_, y)| y).collect();
        values.extend(self.levels().map(|(value, _)| value));
        values.extend(self.panels().iter().flat_map(Self::y_values));
        // A bankroll changes by little compared with its size, so its axis need not reach zero.
        if self.unit != Unit::Dollars || self.has_bars() {
            values.push(0.0);
        }
        values
    }

    fn panels(&self) -> &[Plot] {
        match &self.body {
            Body::Panels(panels) => panels,
            Body::Axes | Body::Bars(_) => &[],
        }
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.series.iter().flat_map(|series| series.kind.points())
    }

    /// The value and style of each reference line.
    pub(super) fn levels(&self) -> impl Iterator<Item = (f64, Option<Style>)> {
        self.series.iter().filter_map(|series| match series.kind {
            SeriesKind::Level(value) => Some((value, series.style)),
            _ => None,
        })
    }

    /// The reference line that the graph has zoomed in on, if any.
    pub(super) fn zoomed_level(&self) -> Option<f64> {
        self.zoom.as_ref().and(self.levels().next()).map(|(value, _)| value)
    }

    pub(super) fn has_bars(&self) -> bool {
        self.series.iter().any(|series| matches!(series.kind, SeriesKind::Bars(_)))
    }

    pub(super) fn has_stacks(&self) -> bool {
        self.series.iter().any(|series| matches!(series.kind, SeriesKind::Stacks(..)))
    }

    /// The series that the legend lists. A name that several panels use is listed once.
    pub(super) fn legend(&self) -> Vec<&Series> {
        let mut listed: Vec<&Series> = self.series.iter().collect();
        for series in self.panels().iter().flat_map(|panel| &panel.series) {
            if listed.iter().all(|earlier| earlier.name != series.name) {
                listed.push(series);
            }
        }
        listed.retain(|series| !series.name.is_empty());
        listed
    }
}

fn finite_points(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    points.into_iter().filter(|(_, y)| y.is_finite()).collect()
}

fn finite_intervals(intervals: &[Interval]) -> Vec<Interval> {
    let is_finite = |(_, range): &&Interval| range.start().is_finite() && range.end().is_finite();
    intervals.iter().filter(is_finite).cloned().collect()
}
