//! What a graph shows, whatever it is drawn on.

use std::ops::RangeInclusive;

use super::axis::{Unit, XAxis};
use crate::term::Style;

type Point = (i64, f64);

/// A stretch of y at one x.
type Span = (i64, RangeInclusive<f64>);

/// A graph of values against whole numbers. Later series are drawn over earlier ones, and a series
/// with an empty name is left out of the legend.
#[derive(Debug)]
pub struct Plot {
    pub(super) title: String,
    pub(super) x_name: String,
    pub(super) y_name: String,
    pub(super) unit: Unit,
    pub(super) zoom: Option<RangeInclusive<f64>>,
    pub(super) series: Vec<Series>,
    is_in_hundredths: bool,
}

#[derive(Debug)]
pub struct Series {
    pub name: String,
    pub kind: SeriesKind,
    pub style: Option<Style>,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeriesKind {
    Line,
    Dashed,
    Marks(char),
    Trail(char),
    /// Columns of marks. Its points are their feet, and then as many for their tops.
    Stacks(char),
    /// A line right across. It has no points.
    Level(f64),
    /// Its points are the lower edge, and then as many for the upper.
    Band,
}

impl Plot {
    /// An empty graph. Its axes will cover every point.
    pub fn new(title: impl ToString, x_name: &str, unit: Unit) -> Self {
        let (title, x_name, y_name) = (title.to_string(), x_name.into(), unit.name().into());
        Self {
            title,
            x_name,
            y_name,
            unit,
            zoom: None,
            series: Vec::new(),
            is_in_hundredths: false,
        }
    }

    /// Adds a fine line through the points, whose x must rise.
    pub fn line(self, name: &str, points: impl IntoIterator<Item = Point>) -> Self {
        self.with(name, SeriesKind::Line, points.into_iter().collect())
    }

    /// Adds a line that can be told from a [`line`](Self::line) without colour.
    pub fn dashed(self, name: &str, points: impl IntoIterator<Item = Point>) -> Self {
        self.with(name, SeriesKind::Dashed, points.into_iter().collect())
    }

    /// Adds a line drawn with one character.
    pub fn trail(self, name: &str, mark: char, points: impl IntoIterator<Item = Point>) -> Self {
        self.with(name, SeriesKind::Trail(mark), points.into_iter().collect())
    }

    /// Adds a character at each point.
    pub fn marks(self, name: &str, mark: char, points: impl IntoIterator<Item = Point>) -> Self {
        self.with(name, SeriesKind::Marks(mark), points.into_iter().collect())
    }

    /// Adds a reference line right across, labelled with its own value.
    pub fn level(self, name: &str, value: f64) -> Self {
        self.with(name, SeriesKind::Level(value), Vec::new())
    }

    /// Adds the range that chance allows at each x.
    pub(crate) fn band(self, name: &str, ranges: &[Span]) -> Self {
        self.with(name, SeriesKind::Band, edges(ranges)).styled(Style::Likely)
    }

    /// Adds a dot plot: at each x, a mark for every whole number above the range's start.
    pub(crate) fn stacks(self, name: &str, mark: char, ranges: &[Span]) -> Self {
        self.with(name, SeriesKind::Stacks(mark), edges(ranges))
    }

    /// Gives the series that was added last its colour.
    pub fn styled(mut self, style: Style) -> Self {
        self.series.last_mut().into_iter().for_each(|series| series.style = Some(style));
        self
    }

    /// Names the y axis of the picture, in place of its unit.
    pub fn measuring(self, y_name: &str) -> Self {
        Self { y_name: y_name.into(), ..self }
    }

    /// Shows only this much of y. Points outside are left out, not pinned to the edge.
    pub(crate) fn zoomed(self, y_range: RangeInclusive<f64>) -> Self {
        Self { zoom: Some(y_range), ..self }
    }

    /// Labels x as hundredths: 150 as 1.5.
    pub fn in_hundredths(self) -> Self {
        Self { is_in_hundredths: true, ..self }
    }

    fn with(mut self, name: &str, kind: SeriesKind, points: Vec<Point>) -> Self {
        self.series.push(Series { name: name.into(), kind, style: None, points });
        self
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.series.iter().flat_map(|series| series.points.iter().copied())
    }

    /// A run's graph starts at 0, before its first point.
    pub(super) fn x_axis(&self, room: usize) -> XAxis {
        let starts_at_zero = self.zoom.is_some() && self.levels().next().is_some();
        let xs = self.points().map(|(x, _)| x).chain(starts_at_zero.then_some(0));
        let mut axis = XAxis::new(xs.collect(), room);
        if self.is_in_hundredths {
            axis.ticks.iter_mut().for_each(|(x, label)| *label = (*x as f64 / 100.0).to_string());
        }
        axis
    }

    pub(super) fn levels(&self) -> impl Iterator<Item = (f64, Option<Style>)> {
        self.series.iter().filter_map(|series| match series.kind {
            SeriesKind::Level(value) => Some((value, series.style)),
            _ => None,
        })
    }

    pub(super) fn named(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().filter(|series| !series.name.is_empty())
    }

    pub(super) fn y_range(&self) -> RangeInclusive<f64> {
        // Money moves by little beside its total, so its axis need not reach zero.
        let zero = (self.unit != Unit::Dollars).then_some(0.0);
        let levels = || self.levels().map(|(value, _)| value);
        let values = || self.points().map(|(_, y)| y).chain(levels()).chain(zero);
        let ends = values().reduce(f64::min).zip(values().reduce(f64::max)).unwrap_or_default();
        let (low, high) = self.zoom.clone().map_or(ends, RangeInclusive::into_inner);
        low..=if high > low { high } else { low + 1.0 }
    }
}

fn edges(ranges: &[Span]) -> Vec<Point> {
    let lower = ranges.iter().map(|(x, range)| (*x, *range.start()));
    lower.chain(ranges.iter().map(|(x, range)| (*x, *range.end()))).collect()
}
