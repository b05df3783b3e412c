//! The x axis: which values get a label, and where each value is drawn.

use num_integer::Integer;
use textwrap::core::display_width;

use super::model::Plot;
use super::round_steps;
use crate::text::commas;

const MIN_COLUMNS: usize = 18;
const MAX_ROUND_TICKS: i128 = 12;

/// Positions are measured in character columns, and a picture scales them to its own width.
/// Values are `i128` so that the difference of any two `i64` fits.
pub(super) struct XAxis {
    low: i128,
    high: i128,
    /// The smallest distance between two values.
    spacing: i128,
    /// The columns left empty at each end.
    padding: usize,
    /// The columns from the lowest value to the highest.
    length: usize,
    pub ticks: Vec<Tick>,
}

pub(super) struct Tick {
    pub x: i64,
    pub label: String,
}

impl XAxis {
    /// An axis of at most `max_columns`. It labels every possible value if there is room, and
    /// otherwise round values.
    pub(super) fn new(plot: &Plot, max_columns: usize) -> Self {
        let max_columns = max_columns.max(MIN_COLUMNS);
        let values: Vec<i128> = plot.x_values().into_iter().map(i128::from).collect();
        let low = values.iter().copied().min().unwrap_or(0);
        let high = values.iter().copied().max().unwrap_or(0);
        let spacing = values.iter().fold(0, |spacing, x| (x - low).gcd(&spacing)).max(1);
        let gaps = usize::try_from((high - low) / spacing).unwrap_or(usize::MAX);

        // The first and the last bar stick out past their values by half a gap.
        let half_a_gap = max_columns / gaps.saturating_add(1).max(2) / 2;
        let padding = if plot.has_bars() { half_a_gap.max(1) } else { 1 };
        let mut length = max_columns - 2 * padding;
        let has_few_values = gaps < max_columns / 2;
        if has_few_values {
            // Equal gaps in x then get equal numbers of columns.
            length -= length % gaps.max(1);
        }
        let mut axis = Self { low, high, spacing, padding, length, ticks: Vec::new() };

        let every_value = has_few_values.then(|| axis.values_from(low, spacing));
        let steps = round_steps().filter(|step| (high - low) / step < MAX_ROUND_TICKS);
        let round_values =
            steps.map(|step| axis.values_from(Integer::div_ceil(&low, &step) * step, step));
        let mut choices = every_value.into_iter().chain(round_values).map(|xs| ticks(plot, &xs));
        let legible = choices.find(|ticks| axis.labels_fit(ticks));
        let legible = legible.filter(|ticks| !ticks.is_empty());
        axis.ticks = legible.unwrap_or_else(|| ticks(plot, &[low as i64]));
        axis.add_last_label(plot);
        axis
    }

    fn values_from(&self, first: i128, step: i128) -> Vec<i64> {
        let values = (0..).map(|index| first + index * step);
        values.take_while(|&x| x <= self.high).map(|x| x as i64).collect()
    }

    fn labels_fit(&self, ticks: &[Tick]) -> bool {
        ticks.windows(2).all(|pair| self.are_apart(&pair[0], &pair[1]))
    }

    fn are_apart(&self, left: &Tick, right: &Tick) -> bool {
        self.label_start(left) + display_width(&left.label) < self.label_start(right)
    }

    /// A last label such as `40+` changes what its point means, so other ticks make way for it.
    fn add_last_label(&mut self, plot: &Plot) {
        let Some((&x, label)) = plot.x_labels.last_key_value() else { return };
        if !(self.low..=self.high).contains(&x.into()) {
            return;
        }
        let last = Tick { x, label: label.clone() };
        let mut ticks = std::mem::take(&mut self.ticks);
        ticks.retain(|tick| self.are_apart(tick, &last) || self.are_apart(&last, tick));
        ticks.insert(ticks.partition_point(|tick| tick.x < x), last);
        self.ticks = ticks;
    }

    /// The width of the whole axis.
    pub(super) fn columns(&self) -> usize {
        self.length + 2 * self.padding
    }

    /// Where a value is drawn. Whole numbers are the middles of columns.
    pub(super) fn column(&self, x: i64) -> f64 {
        let fraction = match self.high - self.low {
            0 => 0.5,
            span => (i128::from(x) - self.low) as f64 / span as f64,
        };
        self.padding as f64 + fraction * self.length as f64
    }

    /// The columns from one possible value to the next.
    pub(super) fn columns_per_value(&self) -> f64 {
        let gaps = ((self.high - self.low) / self.spacing).max(1);
        self.length as f64 / gaps as f64
    }

    /// The axis as a line of characters, with a mark at each tick.
    pub(super) fn line(&self) -> String {
        let mut line = vec!['─'; self.columns()];
        for tick in &self.ticks {
            line[self.column(tick.x).round() as usize] = '┬';
        }
        line.into_iter().collect()
    }

    /// The labels as one line, which starts one column to the left of [`line`](Self::line).
    pub(super) fn labels(&self) -> String {
        let mut labels = String::new();
        for tick in &self.ticks {
            let spaces = self.label_start(tick).saturating_sub(display_width(&labels));
            labels += &" ".repeat(spaces);
            labels += &tick.label;
        }
        labels
    }

    /// A label is centred on its tick, unless it would then pass the end of the axis.
    fn label_start(&self, tick: &Tick) -> usize {
        let width = display_width(&tick.label);
        let centred = (self.column(tick.x).round() as usize + 1).saturating_sub(width / 2);
        centred.min((self.columns() + 2).saturating_sub(width))
    }
}

fn ticks(plot: &Plot, values: &[i64]) -> Vec<Tick> {
    let are_thousands = values.iter().all(|x| x % 1000 == 0);
    let label = |x: i64| match plot.x_labels.get(&x) {
        Some(label) => label.clone(),
        None if plot.x_is_in_hundredths => (x as f64 / 100.0).to_string(),
        None if are_thousands => abbreviated(x),
        None => commas(x),
    };
    values.iter().map(|&x| Tick { x, label: label(x) }).collect()
}

/// `200k` for 200,000.
fn abbreviated(x: i64) -> String {
    let units = [(1_000_000_000_000, "T"), (1_000_000_000, "B"), (1_000_000, "M"), (1000, "k")];
    match units.into_iter().find(|&(size, _)| x != 0 && x % size == 0) {
        Some((size, suffix)) => format!("{}{suffix}", commas(x / size)),
        None => commas(x),
    }
}
