//! Axes with round ticks.

use std::ops::RangeInclusive;

use num_integer::Integer;

use crate::text::commas;

/// What the y axis of a [`Plot`](super::Plot) measures.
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

/// 1, 2, 5, 10, 20, 50, …
pub fn round_steps() -> impl Iterator<Item = i128> {
    (0..37).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)))
}

pub struct YAxis {
    unit: Unit,
    /// The distance between ticks.
    step: f64,
    top: f64,
    rows_per_step: usize,
    pub rows: usize,
}

impl YAxis {
    pub fn new(range: RangeInclusive<f64>, unit: Unit) -> Self {
        let (low, high) = range.into_inner();
        let high = if high > low { high } else { low + 1.0 };
        let finest = if unit == Unit::Share {
            10f64.powf(((high - low) / 100.0).log10().floor())
        } else {
            1.0
        };
        // The allowance keeps a value that is a tick but for rounding from adding another.
        let ends = |step: f64| ((low / step + 1e-6).floor(), (high / step - 1e-6).ceil());
        let fits = |&step: &f64| ends(step).1 - ends(step).0 <= 7.0;
        let step = round_steps().map(|step| step as f64 * finest).find(fits).unwrap_or(high - low);
        let steps = ((ends(step).1 - ends(step).0) as usize).max(1);
        let rows_per_step = (12 / steps).max(2);
        Self {
            unit,
            step,
            top: ends(step).1 * step,
            rows_per_step,
            rows: steps * rows_per_step + 1,
        }
    }

    /// Counted from the top.
    pub fn row(&self, value: f64) -> f64 {
        (self.top - value) / self.step * self.rows_per_step as f64
    }

    pub fn label(&self, row: usize) -> Option<String> {
        let tick = (self.top / self.step).round() - (row / self.rows_per_step) as f64;
        let value = tick * self.step;
        row.is_multiple_of(self.rows_per_step).then(|| match self.unit {
            Unit::Share => {
                let decimals = (-(self.step * 100.0).log10() - 1e-6).ceil().max(0.0) as usize;
                format!("{:.decimals$}%", value * 100.0)
            }
            Unit::Points => commas(value as i128),
            Unit::Dollars => format!("${}", commas(value as i128)),
        })
    }

    pub fn label_width(&self) -> usize {
        (0..self.rows).filter_map(|row| self.label(row)).map(|label| label.len()).max().unwrap_or(0)
    }
}

pub struct XAxis {
    low: i64,
    span: i64,
    /// The columns from the lowest x to the highest.
    reach: usize,
    pub columns: usize,
    ticks: Vec<(i64, String)>,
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
        let share = if self.span == 0 { 0.5 } else { (x - self.low) as f64 / self.span as f64 };
        1.0 + share * self.reach as f64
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
