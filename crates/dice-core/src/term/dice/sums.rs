//! Fitting a distribution of any width into a table and a graph.

use num_integer::Integer;

use crate::exact::{Distribution, Event, Fraction};
use crate::simulate::Tally;
use crate::term::plot::round_steps;
use crate::term::{Plot, Unit};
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
    /// Any two sums differ by a multiple of this.
    spacing: i64,
}

impl<'a> SumGroups<'a> {
    /// Chooses the groups.
    pub fn new(distribution: &'a Distribution, view: SumView) -> Self {
        if distribution.iter().len() <= MOST_ROWS {
            return Self::between(distribution, view, (distribution.min(), distribution.max()));
        }
        // A long thin tail can stretch the groups until one hides the whole shape: then cut more off.
        let cut = |one_in| Self::between(distribution, view, distribution.without_tails(one_in));
        let shows_the_shape = |groups: &Self| {
            let is_light = |group| distribution.chance(group).value() <= 0.25;
            groups.width == 1 || groups.body.iter().all(is_light)
        };
        let mut choices = [10_000, 1000, 100, 20].into_iter().map(cut);
        choices.find(shows_the_shape).unwrap_or_else(|| cut(10_000))
    }

    fn between(distribution: &'a Distribution, view: SumView, (low, high): (i64, i64)) -> Self {
        let sums = || distribution.iter().map(|(sum, _)| sum);
        let (min, max) = (distribution.min(), distribution.max());
        let spacing = sums().fold(0, |spacing, sum| (sum - min).gcd(&spacing)).max(1);
        let middle = || sums().filter(|sum| (low..=high).contains(sum));
        if middle().count() <= MOST_ROWS {
            let body = middle().map(Event::exactly).collect();
            return Self { distribution, view, body, width: 1, spacing };
        }
        // A multiple of the sums' spacing, so that each group holds equally many.
        let mut widths = round_steps().map(|step| step as i64 * spacing);
        let width = widths.find(|width| (high - low) / width < 32).unwrap_or(high - low);
        let start = (low - low.rem_euclid(width)).max(min);
        let starts = (start..=high.min(max + spacing - width)).step_by(width as usize);
        let body = starts.map(|first| Event::between(first, max.min(first + width - 1))).collect();
        Self { distribution, view, body, width, spacing }
    }

    /// An event for each row of a table. Under [`SumView::Exactly`] every sum is in just one.
    pub fn rows(&self) -> Vec<Event> {
        let (min, max) = (self.distribution.min(), self.distribution.max());
        let first = self.body.first().map_or(min, |group| *group.sums().start());
        let last = self.body.last().map_or(max, |group| *group.sums().end());
        let below = (min < first).then(|| Event::between(min, first - 1));
        let above = (last < max).then(|| Event::between(last + 1, max));
        let is_possible = |group: &&Event| self.distribution.chance(group) > Fraction::from(0);
        let groups = below.iter().chain(&self.body).chain(&above);
        groups.filter(is_possible).map(|group| self.viewed(group)).collect()
    }

    /// The simulated shares as a line, with the exact ones marked. An empty tally gives the exact
    /// ones alone.
    pub fn plot(&self, dice: &str, tally: &Tally) -> Plot {
        let exact = |group: &Event| {
            (self.place(group), self.distribution.chance(&self.viewed(group)).value())
        };
        let seen = |group: &Event| (self.place(group), tally.estimate(&self.viewed(group)).value());
        let title = match (self.view, self.width) {
            (SumView::AtLeast, _) => format!("Chance of each sum or more on {dice}"),
            (SumView::Exactly, 1) => format!("Chance of each sum on {dice}"),
            (SumView::Exactly, width) => {
                format!("Chance of sums on {dice}, in groups of {}", commas(width))
            }
        };
        let (plot, line) = (Plot::new(title, "sum", Unit::Share), self.body_and_gaps());
        let plot = match tally.trials() {
            0 => plot.line("", line.iter().map(exact)),
            rolls => {
                plot.line(&format!("simulated, {}", counted(rolls, "roll")), line.iter().map(seen))
            }
        };
        plot.marks("exact", 'o', self.body.iter().map(exact))
    }

    /// The body, and the impossible sums at the edges of its gaps, which a line must not bridge.
    fn body_and_gaps(&self) -> Vec<Event> {
        let edges = self.body.windows(2).filter(|_| self.width == 1).flat_map(|pair| {
            [pair[0].sums().start() + self.spacing, pair[1].sums().start() - self.spacing]
        });
        let mut groups: Vec<_> =
            self.body.iter().cloned().chain(edges.map(Event::exactly)).collect();
        groups.sort_by_key(|group| *group.sums().start());
        groups.dedup();
        groups
    }

    /// Where a group stands in a graph: at its middle, or for "or more" at its start.
    fn place(&self, group: &Event) -> i64 {
        let to_middle = (self.width / self.spacing - 1).max(0) / 2 * self.spacing;
        group.sums().start() + if self.view == SumView::Exactly { to_middle } else { 0 }
    }

    fn viewed(&self, group: &Event) -> Event {
        match self.view {
            SumView::Exactly => group.clone(),
            SumView::AtLeast => Event::at_least(*group.sums().start()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Expression;

    fn with_groups<T>(dice: &str, look: impl Fn(&SumGroups) -> T) -> T {
        let analysis = dice.parse::<Expression>().unwrap().analyse().unwrap();
        look(&SumGroups::new(analysis.distribution(), SumView::Exactly))
    }

    fn listed(events: Vec<Event>) -> String {
        events.iter().map(Event::to_string).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_long_tail_does_not_hide_the_shape() {
        assert!(with_groups("d100/d100", |groups| listed(groups.rows())).starts_with("0 1 2 3 "));
    }

    #[test]
    fn groups_that_cannot_come_up_get_no_row() {
        let rows = with_groups("d50+1000*d2", |groups| listed(groups.rows()));
        assert_eq!(rows, "1001-1050 2001-2050");
    }

    #[test]
    fn the_line_visits_impossible_sums() {
        let line = |dice| with_groups(dice, |groups| listed(groups.body_and_gaps()));
        assert_eq!(line("d{1,2,4,9}"), "1 2 3 4 5 8 9");
        assert_eq!(line("d3*5"), "5 10 15");
    }

    #[test]
    fn a_group_is_drawn_at_its_middle() {
        let first =
            |groups: &SumGroups| (groups.body[0].to_string(), groups.place(&groups.body[0]));
        assert_eq!(with_groups("d100", first), ("1-5".into(), 3));
    }
}
