//! Fitting a distribution of any width into a table and a graph.

use num_integer::Integer;

use crate::exact::{Distribution, Event, Fraction};
use crate::simulate::Tally;
use crate::stats::{Binomial, NormalCurve};
use crate::term::plot::round_steps;
use crate::term::{Plot, Style, Unit};
use crate::text::{commas, counted};

pub const MAX_ROWS: usize = 40;
/// How far from the mean a standardised graph goes, in hundredths of a deviation.
pub const REACH: i64 = 350;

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
    /// The curve whose standard deviations measure the graph, in place of sums.
    standard: Option<NormalCurve>,
}

impl<'a> SumGroups<'a> {
    /// Chooses the groups.
    pub fn new(distribution: &'a Distribution, view: SumView) -> Self {
        Self::at_most(MAX_ROWS, distribution, view)
    }

    /// Up to so many groups, the tails aside.
    pub(crate) fn at_most(most: usize, distribution: &'a Distribution, view: SumView) -> Self {
        if distribution.iter().len() <= most {
            return Self::between(
                most,
                distribution,
                view,
                (distribution.min(), distribution.max()),
            );
        }
        // A long thin tail can stretch the groups until one hides the whole shape: then cut more off.
        let cut =
            |one_in| Self::between(most, distribution, view, distribution.without_tails(one_in));
        let shows_the_shape = |groups: &Self| {
            let is_light = |group| distribution.chance(group).value() <= 0.25;
            groups.width == 1 || groups.body.iter().all(is_light)
        };
        let mut choices = [10_000, 1000, 100, 20].into_iter().map(cut);
        choices.find(shows_the_shape).unwrap_or_else(|| cut(10_000))
    }

    fn between(
        most: usize,
        distribution: &'a Distribution,
        view: SumView,
        (low, high): (i64, i64),
    ) -> Self {
        let sums = || distribution.iter().map(|(sum, _)| sum);
        let (min, max) = (distribution.min(), distribution.max());
        let spacing = sums().fold(0, |spacing, sum| (sum - min).gcd(&spacing)).max(1);
        let middle = || sums().filter(|sum| (low..=high).contains(sum));
        if middle().count() <= most {
            let body = middle().map(Event::exactly).collect();
            return Self { distribution, view, body, width: 1, spacing, standard: None };
        }
        // A multiple of the sums' spacing, so that each group holds equally many.
        let mut widths = round_steps().map(|step| step as i64 * spacing);
        let width =
            widths.find(|width| (high - low) / width < most as i64 * 4 / 5).unwrap_or(high - low);
        let start = (low - low.rem_euclid(width)).max(min);
        let starts = (start..=high.min(max + spacing - width)).step_by(width as usize);
        let body = starts.map(|first| Event::between(first, max.min(first + width - 1))).collect();
        Self { distribution, view, body, width, spacing, standard: None }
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
        let plot = Plot::new(self.title(dice), "sum", Unit::Share);
        self.marked(self.lined(plot, &legend("simulated", tally), tally, 1.0), "exact", 'o', 1.0)
    }

    pub(crate) fn title(&self, dice: &str) -> String {
        match (self.view, self.width) {
            (SumView::AtLeast, _) => format!("Chance of each sum or more on {dice}"),
            (SumView::Exactly, 1) => format!("Chance of each sum on {dice}"),
            (SumView::Exactly, width) => {
                format!("Chance of sums on {dice}, in groups of {}", commas(width))
            }
        }
    }

    pub(crate) fn short_title(&self) -> String {
        match (self.view, self.width) {
            (SumView::AtLeast, _) => "That sum or more".into(),
            (SumView::Exactly, 1) => "Share".into(),
            (SumView::Exactly, width) => format!("Share, in {}s", commas(width)),
        }
    }

    /// Draws each group at its hundredths of a deviation from the mean, and at its chance for each
    /// deviation of its width. Any dice can then be held against the same bell.
    pub(crate) fn standardised(self, standard: Option<NormalCurve>) -> Self {
        Self { standard, ..self }
    }

    /// The scale that turns a group's share into that of one of its sums.
    pub(crate) fn per_sum(&self) -> f64 {
        let is_per_group = self.view == SumView::Exactly && self.standard.is_none();
        let sums = if is_per_group { self.width / self.spacing } else { 1 };
        1.0 / sums.max(1) as f64
    }

    /// Adds the line of the tally's shares, or of the exact ones if it is empty.
    pub(crate) fn lined(&self, plot: Plot, name: &str, tally: &Tally, scale: f64) -> Plot {
        let line = self.body_and_gaps();
        if tally.trials() == 0 {
            return plot.line("", self.exact(&line, scale)).styled(Style::Exact);
        }
        let seen = self.points(&line, &|event| scale * tally.estimate(event).value());
        plot.line(name, seen).styled(Style::Simulated)
    }

    /// Adds a mark at each exact share.
    pub(crate) fn marked(&self, plot: Plot, name: &str, mark: char, scale: f64) -> Plot {
        plot.marks(name, mark, self.exact(&self.body, scale)).styled(Style::Exact)
    }

    /// Adds the range that holds each share in 95% of runs.
    pub(crate) fn banded(&self, plot: Plot, rolls: u64) -> Plot {
        let range = |(place, chance)| {
            let (low, high) = Binomial::new(rolls, chance).likely_range().into_inner();
            (place, low as f64 / rolls as f64..=high as f64 / rolls as f64)
        };
        let exact = self.exact(&self.body_and_gaps(), 1.0);
        plot.band("95% range", &Vec::from_iter(exact.into_iter().map(range)))
    }

    /// Adds the normal curve, which goes on past the sums until it is near the floor.
    pub(crate) fn curved(&self, plot: Plot, name: &str, curve: &NormalCurve, scale: f64) -> Plot {
        let share =
            |event: &Event| scale * curve.chance(*event.sums().start(), *event.sums().end());
        let mut points = self.points(&self.body_and_gaps(), &share);
        if self.view == SumView::Exactly && self.width == 1 {
            let floor = points.iter().map(|&(_, share)| share).fold(0.0, f64::max) / 20.0;
            let past = |from: i64, step: i64| {
                let sums = (1..=3).map(move |steps| from + steps * step);
                let tail = sums.map(|sum| (sum, share(&Event::exactly(sum))));
                tail.take_while(|&(_, share)| share > floor).collect::<Vec<_>>()
            };
            let (first, last) = (points[0].0, points[points.len() - 1].0);
            points.splice(..0, past(first, -self.spacing).into_iter().rev());
            points.extend(past(last, self.spacing));
        }
        plot.dashed(name, points)
    }

    fn exact(&self, groups: &[Event], scale: f64) -> Vec<(i64, f64)> {
        self.points(groups, &|event| scale * self.distribution.chance(event).value())
    }

    fn points(&self, groups: &[Event], share: &dyn Fn(&Event) -> f64) -> Vec<(i64, f64)> {
        let point = |group: &Event| {
            let share = share(&self.viewed(group));
            let Some(curve) = self.standard else { return Some((self.place(group), share)) };
            let (low, high) = curve.edges(*group.sums().start(), *group.sums().end());
            let place = (100.0 * low.midpoint(high)).round() as i64;
            (place.abs() <= REACH && low < high).then_some((place, share / (high - low)))
        };
        groups.iter().filter_map(point).collect()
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

/// `simulated, 1,000 rolls`
pub fn legend(kind: &str, tally: &Tally) -> String {
    format!("{kind}, {}", counted(tally.trials(), "roll"))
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
    fn standardised_dice_close_in_on_one_bell() {
        let gap = |groups: &SumGroups| {
            let odds = groups.distribution;
            let groups = SumGroups::new(odds, groups.view).standardised(NormalCurve::of(odds));
            let bell = |z: f64| (-z * z / 2.0).exp() * 0.398_942;
            let points = groups.exact(&groups.body, groups.per_sum()).into_iter();
            points.map(|(x, y)| (y - bell(x as f64 / 100.0)).abs()).fold(0.0, f64::max)
        };
        let gaps = ["d6", "2d6", "5d6", "30d6*3+1"].map(|dice| with_groups(dice, gap));
        assert!(gaps.is_sorted_by(|a, b| a > b) && gaps[0] > 0.14 && gaps[3] < 0.007, "{gaps:?}");
    }

    #[test]
    fn a_group_is_drawn_at_its_middle() {
        let first =
            |groups: &SumGroups| (groups.body[0].to_string(), groups.place(&groups.body[0]));
        assert_eq!(with_groups("d100", first), ("1-5".into(), 3));
    }
}
