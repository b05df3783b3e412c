//! Histogram bins: grouping a distribution of any width into the rows of a table or a graph.

use num_integer::Integer;

use super::data::Sums;
use super::frequencies::Frequencies;
use crate::stats::Bin;
use crate::term::plot::round_steps;
use crate::text::commas;

/// The most bins of equal width in any table. A bin for each tail may be added to them.
pub const MAX_BINS: usize = 40;

/// The results at one end are rare if they come up less than once in this many rolls.
const RARE_ONE_IN: u32 = 10_000;

/// Which chance to show for each result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SumView {
    /// The chance of exactly that result.
    #[default]
    Exactly,
    /// The chance of that result or more.
    AtLeast,
}

impl SumView {
    /// The results whose chance is shown for this bin.
    pub fn shown(self, bin: Bin) -> Bin {
        match self {
            Self::Exactly => bin,
            Self::AtLeast => Bin::at_least(bin.first),
        }
    }

    /// The heading of the bin's row: `7`, `1-5`, `39 or more` or `>=7`.
    pub fn label(self, bin: Bin) -> String {
        match self {
            Self::AtLeast if bin.first > i64::MIN => format!(">={}", commas(bin.first)),
            Self::AtLeast | Self::Exactly => self.shown(bin).to_string(),
        }
    }
}

/// Bins that together hold every result of some dice.
#[derive(Debug)]
pub struct Bins {
    /// The rare results under the body.
    below: Option<Bin>,
    /// Bins of equal width, whose heights can be compared in a graph. None is empty.
    pub(super) body: Vec<Bin>,
    /// The rare results over the body, or the "N or more" of results that have no upper end.
    above: Option<Bin>,
    /// The width of the body's bins, or 1 if each holds a single result.
    pub(super) width: i64,
    /// Any two results differ by a multiple of this.
    pub(super) spacing: i64,
}

impl Bins {
    /// One set of bins for all these dice, with at most `max_bins` in the body.
    ///
    /// # Panics
    ///
    /// If there are no dice.
    pub fn of(all: &[Sums], max_bins: usize) -> Self {
        let results = AllFrequencies(all.iter().map(Sums::frequencies).collect());
        match all.iter().filter_map(Sums::tail_from).min() {
            Some(tail_from) => Self::with_tail(&results, tail_from, max_bins),
            None => Self::with_rare_ends(&results, max_bins),
        }
    }

    /// All the bins, in rising order.
    pub fn rows(&self) -> Vec<Bin> {
        self.below.iter().chain(&self.body).copied().chain(self.above).collect()
    }

    /// Whether the bins of the body are ranges, and not single results.
    pub fn is_grouped(&self) -> bool {
        self.width > 1
    }

    /// The "N or more" bin of a wait, of exploding dice or of a real tally. It is not always rare.
    pub(super) fn tail(&self) -> Option<Bin> {
        self.above.filter(|bin| bin.is_open())
    }

    /// Whether impossible results lie between two bins of the body that follow each other.
    pub(super) fn have_gap(&self, lower: Bin, upper: Bin) -> bool {
        upper.first - lower.first > self.width
    }

    /// How many possible results a bin of the body holds.
    pub(super) fn results_per_bin(&self) -> i64 {
        (self.width / self.spacing).max(1)
    }

    /// Gathers the rare results at each end into one bin. A long thin tail can stretch the body
    /// until one bin hides the whole shape, so more is cut off until the shape shows, or
    /// else as much as gives the narrowest bins.
    fn with_rare_ends(results: &AllFrequencies, max_bins: usize) -> Self {
        const FURTHER_CUTS_ONE_IN: [u32; 3] = [1000, 100, 20];
        const MAX_CHANCE_OF_A_BIN: f64 = 0.25;

        let range = results.range();
        let has_both_ends = range.first > i64::MIN && !range.is_open();
        if has_both_ends && results.singles(range, max_bins).is_some() {
            return Self::covering(results, range, max_bins);
        }
        let cut = |one_in| Self::covering(results, results.central_range(one_in), max_bins);
        let shows_the_shape = |bins: &Self| {
            !bins.is_grouped() || results.largest_chance(&bins.body) <= MAX_CHANCE_OF_A_BIN
        };
        let mut best = cut(RARE_ONE_IN);
        for one_in in FURTHER_CUTS_ONE_IN {
            if shows_the_shape(&best) {
                break;
            }
            let bins = cut(one_in);
            if bins.width < best.width {
                best = bins;
            }
        }
        best
    }

    /// Bins whose body covers these results: singly if they fit, or else with a round width.
    fn covering(results: &AllFrequencies, covered: Bin, max_bins: usize) -> Self {
        let (range, spacing) = (results.range(), results.spacing());
        let (body, width) = match results.singles(covered, max_bins) {
            Some(singles) => (singles, 1),
            None => {
                // Aim below the limit, since rounding the ends outwards adds bins.
                let target = max_bins as i64 * 4 / 5;
                let span = covered.last - covered.first;
                let width = round_widths(spacing).find(|it| span / it < target).unwrap_or(span);
                let first_start =
                    (covered.first - covered.first.rem_euclid(width)).max(range.first);
                let last_start = covered.last.min(range.last - (width - spacing));
                let starts = (first_start..=last_start).step_by(width as usize);
                let bin = |first| Bin { first, last: range.last.min(first + width - 1) };
                (starts.map(bin).collect(), width)
            }
        };
        let body_end = body.last().map_or(range.last, |bin| bin.last);
        let above = (body_end < range.last).then(|| Bin { first: body_end + 1, last: range.last });
        Self::new(results, body, width, above)
    }

    /// Ends in an "N or more" bin that begins at `tail_from` or before it. The body's bins are the
    /// narrowest for which that bin is no taller than the tallest of them.
    fn with_tail(results: &AllFrequencies, tail_from: i64, max_bins: usize) -> Self {
        let ending_in = |body, width, first: i64| {
            Self::new(results, body, width, Some(Bin::at_least(first.min(tail_from))))
        };
        if let Some(singles) =
            results.singles(Bin { first: i64::MIN, last: tail_from - 1 }, max_bins)
        {
            return ending_in(singles, 1, tail_from);
        }
        let (min, spacing) = (results.min(), results.spacing());
        let lowest_likely = results.central_range(RARE_ONE_IN).first.min(tail_from - 1);
        for step in round_widths(spacing) {
            let mut body = Vec::new();
            let mut start = lowest_likely - (lowest_likely - min) % step;
            while body.len() < max_bins && start + step - spacing < tail_from {
                body.push(Bin { first: start, last: start + step - spacing });
                start += step;
            }
            let has_low_tail = |dice: &Frequencies| {
                let tail_chance = dice.chance(Bin::at_least(start.min(tail_from))).value();
                // The first test spares working out every bin's chance.
                tail_chance <= 0.5
                    && body.iter().any(|&bin| tail_chance <= dice.chance(bin).value())
            };
            if body.len() < max_bins || results.0.iter().all(has_low_tail) {
                return ending_in(body, if step == spacing { 1 } else { step }, start);
            }
        }
        ending_in(Vec::new(), 1, min)
    }

    fn new(results: &AllFrequencies, mut body: Vec<Bin>, width: i64, above: Option<Bin>) -> Self {
        let lowest = results.range().first;
        let body_start = body.first().map_or(lowest, |bin| bin.first);
        let below = (lowest < body_start).then(|| Bin { first: lowest, last: body_start - 1 });
        body.retain(|&bin| results.0.iter().any(|dice| dice.has_any(bin)));
        Self { below, body, above, width, spacing: results.spacing() }
    }
}

/// The frequencies of one set of dice, or of several together.
struct AllFrequencies<'a>(Vec<Frequencies<'a>>);

impl AllFrequencies<'_> {
    fn min(&self) -> i64 {
        self.0.iter().map(|dice| dice.min()).min().expect("there are dice")
    }

    fn range(&self) -> Bin {
        span(self.0.iter().map(|dice| dice.range()))
    }

    fn central_range(&self, one_in: u32) -> Bin {
        let ranges = self.0.iter().map(|dice| dice.central_range(one_in));
        span(ranges.map(|(first, last)| Bin { first, last }))
    }

    fn spacing(&self) -> i64 {
        let min = self.min();
        let steps = self.0.iter().flat_map(|dice| [dice.spacing(), dice.min() - min]);
        steps.fold(0, |spacing, step| step.gcd(&spacing)).max(1)
    }

    /// A bin for each result in `range`, unless they are more than `max_bins`.
    fn singles(&self, range: Bin, max_bins: usize) -> Option<Vec<Bin>> {
        let mut results = Vec::new();
        for dice in &self.0 {
            let from_first = dice.results().skip_while(|&result| result < range.first);
            results
                .extend(from_first.take_while(|&result| result <= range.last).take(max_bins + 1));
        }
        results.sort_unstable();
        results.dedup();
        (results.len() <= max_bins).then(|| results.into_iter().map(Bin::single).collect())
    }

    /// The chance of the likeliest bin, on average over the dice.
    fn largest_chance(&self, bins: &[Bin]) -> f64 {
        let total = |&bin: &Bin| self.0.iter().map(|dice| dice.chance(bin).value()).sum::<f64>();
        bins.iter().map(total).fold(0.0, f64::max) / self.0.len() as f64
    }
}

/// The smallest bin that holds all of these.
fn span(bins: impl Iterator<Item = Bin>) -> Bin {
    let both = |a: Bin, b: Bin| Bin { first: a.first.min(b.first), last: a.last.max(b.last) };
    bins.reduce(both).expect("there are dice")
}

/// 1, 2, 5, 10, 20, ... times `spacing`, so that each bin holds equally many possible results.
fn round_widths(spacing: i64) -> impl Iterator<Item = i64> {
    round_steps().map_while(move |step| i64::try_from(step).ok()?.checked_mul(spacing))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;
    use crate::screens::sums::ChosenDice;

    fn labels(dice: &str, max_bins: usize) -> String {
        let dice = ChosenDice::own(dice).unwrap();
        let rows = Bins::of(&[Sums::exact(&dice, Seed(1))], max_bins).rows();
        let labels: Vec<String> = rows.iter().map(Bin::to_string).collect();
        labels.join(" ")
    }

    #[test]
    fn a_long_tail_does_not_hide_the_shape() {
        assert!(labels("d100/d100", MAX_BINS).starts_with("0 1 2 3 "));
    }

    #[test]
    fn bins_too_few_to_show_the_shape_are_as_narrow_as_they_can_be() {
        assert_eq!(labels("d20!", 8), "1-5 6-10 11-15 16-20 21-25 26 or more");
    }

    #[test]
    fn empty_bins_get_no_row() {
        assert_eq!(labels("d50+1000*d2", MAX_BINS), "1,001-1,050 2,001-2,050");
    }

    #[test]
    fn a_wait_ends_in_one_open_bin() {
        let first_six = "let r = d6 until r = 6; rolls(r)";
        assert!(labels(first_six, MAX_BINS).ends_with(" 37 38 39 or more"));
        assert_eq!(labels(first_six, 10), "1 2 3 4 5 6 7 8 9 10 11 or more");
        assert_eq!(labels(first_six, 4), "1-2 3-4 5-6 7-8 9 or more");
    }

    #[test]
    fn the_bins_of_a_long_wait_cover_it() {
        let labels = labels("let r = 4d20 until r = 80; rolls(r)", MAX_BINS);
        assert!(labels.starts_with("1-20,000 20,001-40,000 "), "{labels}");
        assert!(labels.ends_with(" 800,001 or more"), "{labels}");
    }

    #[test]
    fn they_cover_it_beside_other_dice_too() {
        let dice =
            ["let r = 4d20 until r = 80; rolls(r)", "d6"].map(|it| ChosenDice::own(it).unwrap());
        let all = dice.each_ref().map(|dice| Sums::exact(dice, Seed(1)));
        assert_eq!(Bins::of(&all, MAX_BINS).tail(), Some(Bin::at_least(800_001)));
    }
}
