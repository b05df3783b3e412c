//! Fitting a distribution of any width into a table and a graph.

use num_integer::Integer;

use super::plot::round_steps;
use super::{Plot, Unit};
use crate::exact::{Distribution, Event};
use crate::simulate::Tally;
use crate::text::{commas, counted};

const MOST_ROWS: usize = 40;

/// Which chance to show for each sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SumView {
    /// The chance of that sum.
    Exactly,
    /// The chance of that sum or more.
    AtLeast,
}

/// The sums of a distribution in at most about forty groups: singly if they fit, and otherwise in
/// groups of a round width, with each thin tail in one group more.
#[derive(Debug)]
pub struct SumGroups<'a> {
    distribution: &'a Distribution,
    view: SumView,
    /// Groups of equal width, which can be compared in a graph.
    body: Vec<Event>,
    width: i64,
}

impl<'a> SumGroups<'a> {
    /// Chooses the groups.
    pub fn new(distribution: &'a Distribution, view: SumView) -> Self {
        let sums = || distribution.iter().map(|(sum, _)| sum);
        let (min, max) = (distribution.min(), distribution.max());
        let is_narrow = distribution.iter().len() <= MOST_ROWS;
        let (low, high) = if is_narrow { (min, max) } else { distribution.without_tails(10_000) };
        let middle = || sums().filter(|sum| (low..=high).contains(sum));
        if middle().count() <= MOST_ROWS {
            return Self {
                distribution,
                view,
                body: middle().map(Event::exactly).collect(),
                width: 1,
            };
        }
        // A multiple of the sums' spacing, so that each group holds equally many.
        let spacing = sums().fold(0, |spacing, sum| (sum - min).gcd(&spacing));
        let mut widths = round_steps().map(|step| step as i64 * spacing);
        let width = widths.find(|width| (high - low) / width < 32).unwrap_or(high - low);
        let start = (low - low.rem_euclid(width)).max(min);
        let starts = (start..=high.min(max + spacing - width)).step_by(width as usize);
        let body = starts.map(|first| Event::between(first, max.min(first + width - 1))).collect();
        Self { distribution, view, body, width }
    }

    /// An event for each row of a table. Under [`SumView::Exactly`] every sum is in just one.
    pub fn rows(&self) -> Vec<Event> {
        let (min, max) = (self.distribution.min(), self.distribution.max());
        let first = self.body.first().map_or(min, |group| *group.sums().start());
        let last = self.body.last().map_or(max, |group| *group.sums().end());
        let below = (min < first).then(|| Event::between(min, first - 1));
        let above = (last < max).then(|| Event::between(last + 1, max));
        below.iter().chain(&self.body).chain(&above).map(|group| self.viewed(group)).collect()
    }

    /// The simulated shares as a line, with the exact ones marked. An empty tally gives the exact
    /// ones alone.
    pub fn plot(&self, dice: &str, tally: &Tally) -> Plot {
        let points = |share: &dyn Fn(&Event) -> f64| -> Vec<(i64, f64)> {
            self.body
                .iter()
                .map(|group| (*group.sums().start(), share(&self.viewed(group))))
                .collect()
        };
        let exact = points(&|event| self.distribution.chance(event).value());
        let title = match (self.view, self.width) {
            (SumView::AtLeast, _) => format!("Chance of each sum or more on {dice}"),
            (SumView::Exactly, 1) => format!("Chance of each sum on {dice}"),
            (SumView::Exactly, width) => {
                format!("Chance of sums on {dice}, in groups of {}", commas(width))
            }
        };
        let plot = Plot::new(title, "sum", Unit::Share);
        let plot = match tally.trials() {
            0 => plot.line("", exact.clone()),
            rolls => plot.line(
                &format!("simulated, {}", counted(rolls, "roll")),
                points(&|event| tally.estimate(event).value()),
            ),
        };
        plot.marks("exact", 'o', exact)
    }

    fn viewed(&self, group: &Event) -> Event {
        match self.view {
            SumView::Exactly => group.clone(),
            SumView::AtLeast => Event::at_least(*group.sums().start()),
        }
    }
}
