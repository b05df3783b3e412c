//! The y axis: rows of equal height, with labels at round values.

use std::ops::RangeInclusive;

use super::model::Unit;
use super::round_steps;
use crate::text::commas;

/// A row covers values a little way past its middle, so such a value needs no extra row.
const ROW_OVERHANG: f64 = 0.4;
/// An axis has a label for about this many rows, so that a value can be read from a picture.
const ROWS_PER_LABEL: usize = 6;

/// Rows are counted from the top, and a label gives the value at the middle of its row.
pub(super) struct YAxis {
    unit: Unit,
    /// Ticks are a whole number of steps from this value.
    origin: f64,
    step: f64,
    rows_per_step: i64,
    /// How many rows the top row is above the origin.
    top: i64,
    pub rows: usize,
}

impl YAxis {
    /// The axis with round steps that covers `range` and best fills `max_rows`. The value `origin`
    /// falls exactly on a row. A tall axis gets more labels.
    pub(super) fn new(
        range: RangeInclusive<f64>,
        unit: Unit,
        origin: f64,
        max_rows: usize,
    ) -> Self {
        let height = range.end() - range.start();
        let finest_step = match unit {
            Unit::Share | Unit::Number => 10f64.powf((height / 100.0).log10().floor()),
            Unit::Points | Unit::Dollars => 1.0,
        };
        let steps = round_steps()
            .map(|step| step as f64 * finest_step)
            .take_while(|&step| step <= finest_step.max(2.0 * height));
        let min_spacing = if max_rows < 8 { 1 } else { (max_rows as i64 / 10 + 1).max(2) };
        let max_spacing = (max_rows as i64 / 2).max(2);

        let mut candidates = Vec::new();
        for step in steps {
            for rows_per_step in min_spacing..=max_spacing {
                candidates.push(Self::covering(&range, unit, origin, step, rows_per_step));
            }
        }
        // Once there are enough labels, more rows show more detail.
        let enough_labels = (max_rows / ROWS_PER_LABEL).max(3);
        let quality = |axis: &Self| (axis.ticks().len().min(enough_labels), axis.rows);
        let best = candidates.into_iter().filter(|axis| axis.rows <= max_rows).max_by_key(quality);
        best.unwrap_or_else(|| Self::covering(&range, unit, origin, height, 2))
    }

    fn covering(
        range: &RangeInclusive<f64>,
        unit: Unit,
        origin: f64,
        step: f64,
        rows_per_step: i64,
    ) -> Self {
        let rows_above_origin = |value: f64| (value - origin) / step * rows_per_step as f64;
        let bottom = (rows_above_origin(*range.start()) + ROW_OVERHANG).floor() as i64;
        let top = (rows_above_origin(*range.end()) - ROW_OVERHANG).ceil() as i64;
        let rows = top.saturating_sub(bottom).max(1) as usize + 1;
        Self { unit, origin, step, rows_per_step, top, rows }
    }

    /// An axis from 0 on which every row is a whole number, for a dot plot.
    pub(super) fn of_counts(highest: f64, max_rows: usize) -> Self {
        let fits = |&per_row: &i128| (highest / per_row as f64).ceil() < max_rows as f64;
        let per_row = round_steps().find(fits).unwrap_or(1) as f64;
        let top = (highest / per_row).ceil().max(1.0) as i64;
        let rows_per_step = if top < 12 { 2 } else { 5 };
        let step = per_row * rows_per_step as f64;
        Self { unit: Unit::Points, origin: 0.0, step, rows_per_step, top, rows: top as usize + 1 }
    }

    /// How much of y one row covers.
    pub(super) fn row_height(&self) -> f64 {
        self.step / self.rows_per_step as f64
    }

    /// Where a value is drawn. Whole numbers are the middles of rows.
    pub(super) fn row(&self, value: f64) -> f64 {
        self.top as f64 - (value - self.origin) / self.row_height()
    }

    /// Each labelled row, with its value.
    pub(super) fn ticks(&self) -> Vec<(usize, f64)> {
        let mut ticks = Vec::new();
        for row in 0..self.rows {
            let rows_above_origin = self.top.saturating_sub(row as i64);
            let value = self.origin + (rows_above_origin / self.rows_per_step) as f64 * self.step;
            let is_possible = self.unit != Unit::Share || (-1e-9..=1.0 + 1e-9).contains(&value);
            if rows_above_origin % self.rows_per_step == 0 && is_possible {
                ticks.push((row, value));
            }
        }
        ticks
    }

    pub(super) fn tick_label(&self, value: f64) -> String {
        if self.origin == 0.0 {
            self.label(value, self.decimals_of_step())
        } else {
            self.level_label(value)
        }
    }

    /// A reference line is seldom at a round value, so it gets more digits than a tick.
    pub(super) fn level_label(&self, value: f64) -> String {
        self.label(value, (self.decimals_of_step() + 1).max(2))
    }

    /// The decimals that tell one tick from the next.
    fn decimals_of_step(&self) -> usize {
        const MAX_DECIMALS: f64 = 20.0;
        let step = if self.unit == Unit::Share { 100.0 * self.step } else { self.step };
        (-step.log10() - 1e-6).ceil().clamp(0.0, MAX_DECIMALS) as usize
    }

    fn label(&self, value: f64, decimals: usize) -> String {
        let whole_or_cents =
            if value.fract() == 0.0 { commas(value as i128) } else { format!("{value:.2}") };
        match self.unit {
            // `abs` keeps a rounding error from printing as "-0%".
            Unit::Share => format!("{:.decimals$}%", value.abs() * 100.0),
            Unit::Points => whole_or_cents,
            Unit::Dollars => format!("${whole_or_cents}").replace("$-", "-$"),
            Unit::Number if decimals == 0 => whole_or_cents,
            Unit::Number => format!("{value:.decimals$}"),
        }
    }
}
