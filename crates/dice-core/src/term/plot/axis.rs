//! Axes with round ticks.

use std::ops::RangeInclusive;

use num_integer::Integer;

use crate::text::commas;

/// What the y axis of a [`Plot`](crate::term::Plot) measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// A probability, labelled as a percentage.
    Share,
    /// A score.
    Points,
    /// Money.
    Dollars,
}

impl Unit {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Share => "probability",
            Self::Points => "points",
            Self::Dollars => "dollars",
        }
    }
}

/// 1, 2, 5, 10, 20, 50, …
pub fn round_steps() -> impl Iterator<Item = i128> {
    (0..37).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)))
}

/// Rows of equal height, counted from the top. A label is the value at the middle of its row.
pub struct YAxis {
    unit: Unit,
    /// Ticks are whole steps from here.
    origin: f64,
    step: f64,
    rows_per_step: i64,
    /// How many rows the top one stands above the origin.
    top: i64,
    pub rows: usize,
}

impl YAxis {
    /// The finest axis with round steps that covers `range` in at most `most_rows`. With `origin`
    /// on a reference line, that line falls exactly on a row.
    pub fn new(range: RangeInclusive<f64>, unit: Unit, origin: f64, most_rows: usize) -> Self {
        let (low, high) = (range.start() - origin, range.end() - origin);
        let finest = match unit {
            Unit::Share => 10f64.powf(((high - low) / 100.0).log10().floor()),
            _ => 1.0,
        };
        let axis = |step: f64, rows_per_step: i64| {
            // A row reaches a little past its middle, so a value just beyond one needs no other.
            let row = |value: f64| value / step * rows_per_step as f64;
            let (bottom, top) = ((row(low) + 0.4).floor() as i64, (row(high) - 0.4).ceil() as i64);
            Self {
                unit,
                origin,
                step,
                rows_per_step,
                top,
                rows: (top - bottom).max(1) as usize + 1,
            }
        };
        let sparsest = (most_rows as i64 / 2).max(2);
        let densest = if most_rows < 8 { 1 } else { (most_rows as i64 / 10 + 1).max(2) };
        let steps = round_steps().map(|step| step as f64 * finest);
        let axes = steps.take_while(|&step| step <= finest.max(2.0 * (high - low)));
        let axes = axes.flat_map(|step| (densest..=sparsest).map(move |rows| axis(step, rows)));
        let fitting = axes.filter(|axis| axis.rows <= most_rows);
        let merit = |axis: &Self| (axis.ticks().count().min(3), axis.rows);
        fitting.max_by_key(merit).unwrap_or_else(|| axis(high - low, 2))
    }

    /// An axis from 0 on which every row is a whole number, for stacks of dots.
    pub fn whole(highest: f64, most_rows: usize) -> Self {
        let fits = |&each: &i128| (highest / each as f64).ceil() < most_rows as f64;
        let each = round_steps().find(fits).unwrap_or(1) as f64;
        let top = (highest / each).ceil().max(1.0) as i64;
        let rows_per_step = if top < 12 { 2 } else { 5 };
        let step = each * rows_per_step as f64;
        Self { unit: Unit::Points, origin: 0.0, step, rows_per_step, top, rows: top as usize + 1 }
    }

    pub fn row_height(&self) -> f64 {
        self.step / self.rows_per_step as f64
    }

    pub fn row(&self, value: f64) -> f64 {
        self.top as f64 - (value - self.origin) / self.row_height()
    }

    /// Each labelled row, with its value.
    pub fn ticks(&self) -> impl Iterator<Item = (usize, f64)> {
        let tick = |row: usize| {
            let above = self.top - row as i64;
            let value = self.origin + (above / self.rows_per_step) as f64 * self.step;
            let is_possible = self.unit != Unit::Share || (-1e-9..=1.0 + 1e-9).contains(&value);
            (above % self.rows_per_step == 0 && is_possible).then_some((row, value))
        };
        (0..self.rows).filter_map(tick)
    }

    pub fn tick_label(&self, value: f64) -> String {
        if self.origin == 0.0 {
            self.label(value, self.decimals())
        } else {
            self.level_label(value)
        }
    }

    /// A reference line is seldom round, so it gets more digits than a tick.
    pub fn level_label(&self, value: f64) -> String {
        self.label(value, (self.decimals() + 1).max(2))
    }

    fn decimals(&self) -> usize {
        (-(self.step * 100.0).log10() - 1e-6).ceil().max(0.0) as usize
    }

    fn label(&self, value: f64, decimals: usize) -> String {
        let number = match value.fract() {
            0.0 => commas(value as i128),
            _ => format!("{value:.2}"),
        };
        match self.unit {
            Unit::Share => format!("{:.decimals$}%", value.abs() * 100.0),
            Unit::Points => number,
            Unit::Dollars => format!("${number}"),
        }
    }
}

pub struct XAxis {
    low: i64,
    span: i64,
    /// The columns from the lowest x to the highest.
    reach: usize,
    pub columns: usize,
    pub ticks: Vec<(i64, String)>,
}

impl XAxis {
    /// Labels every possible x when there is room, and otherwise the round ones.
    pub fn new(xs: Vec<i64>, room: usize) -> Self {
        // textplots needs 32 dots.
        let room = room.max(24);
        let low = xs.iter().copied().min().unwrap_or(0);
        let span = xs.iter().copied().max().unwrap_or(0) - low;
        let spacing = xs.iter().fold(0, |spacing, x| (x - low).gcd(&spacing)).max(1);
        let axis = |reach: usize, ticks| Self {
            low,
            span,
            reach,
            columns: reach + 2,
            ticks: labelled(ticks),
        };

        let gaps = (span / spacing).max(1) as usize;
        let each = (gaps < room / 2).then(|| {
            axis((room - 2) / gaps * gaps, (low..=low + span).step_by(spacing as usize).collect())
        });
        let round = round_steps().filter(|step| i128::from(span) / step < 12).map(|step| {
            let multiples = Integer::div_ceil(&i128::from(low), &step)..;
            let ticks = multiples.map(|n| n * step).take_while(|&x| x <= (low + span).into());
            axis(room - 2, ticks.map(|x| x as i64).collect())
        });
        let legible = each.into_iter().chain(round).find(Self::has_room);
        legible.filter(|axis| !axis.ticks.is_empty()).unwrap_or_else(|| axis(room - 2, vec![low]))
    }

    pub fn column(&self, x: i64) -> f64 {
        1.0 + self.share(x) * self.reach as f64
    }

    /// How far along the axis `x` is, from 0 to 1.
    pub fn share(&self, x: i64) -> f64 {
        if self.span == 0 { 0.5 } else { (x - self.low) as f64 / self.span as f64 }
    }

    /// The axis line, and the labels under it, which start one column further left.
    pub fn ruler(&self) -> (String, String) {
        let (mut line, mut labels) = (vec!['─'; self.columns], String::new());
        for (x, label) in &self.ticks {
            line[self.column(*x).round() as usize] = '┬';
            labels = format!("{labels:0$}{label}", self.label_start(*x, label));
        }
        (line.into_iter().collect(), labels)
    }

    /// Centred on its tick, but kept inside the axis.
    fn label_start(&self, x: i64, label: &str) -> usize {
        let centred = (self.column(x).round() as usize + 1).saturating_sub(label.len() / 2);
        centred.min((self.columns + 2).saturating_sub(label.len()))
    }

    fn has_room(&self) -> bool {
        self.ticks.windows(2).all(|pair| {
            let [(x, label), (next_x, next)] = pair else { return true };
            self.label_start(*x, label) + label.len() < self.label_start(*next_x, next)
        })
    }
}

/// Shortens `200000` to `200k` when every tick is a round thousand.
fn labelled(ticks: Vec<i64>) -> Vec<(i64, String)> {
    let units = [(1_000_000_000_000, "T"), (1_000_000_000, "B"), (1_000_000, "M"), (1000, "k")];
    let are_round = ticks.iter().all(|x| x % 1000 == 0);
    let label = |x: i64| {
        let fits = |&(size, _): &(i64, &str)| are_round && x != 0 && x % size == 0;
        let (size, suffix) = units.into_iter().find(fits).unwrap_or((1, ""));
        format!("{}{suffix}", commas(x / size))
    };
    ticks.iter().map(|&x| (x, label(x))).collect()
}
