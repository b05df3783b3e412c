//! Histogram bins: grouping a distribution of any width into the rows of a table or a graph.

use super::data::Sums;
use super::frequencies::Frequencies;
use crate::exact::Event;
use crate::term::plot::round_steps;

/// The most bins of equal width in any table. A bin for each tail may be added to them.
pub const MAX_BINS: usize = 40;

/// Which chance to show for each result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SumView {
    /// The chance of exactly that result.
    #[default]
    Exactly,
    /// The chance of that result or more.
    AtLeast,
}

/// A range of results that share a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bin {
    /// The lowest result.
    pub first: i64,
    /// `None` for an open bin: `first` or more.
    pub last: Option<i64>,
}

impl Bin {
    pub(crate) fn single(result: i64) -> Self {
        Self::closed(result, result)
    }

    fn closed(first: i64, last: i64) -> Self {
        Self { first, last: Some(last) }
    }

    fn open(first: i64) -> Self {
        Self { first, last: None }
    }

    /// The results whose chance is shown for this bin.
    pub fn event(self, view: SumView) -> Event {
        match (view, self.last) {
            (SumView::Exactly, Some(last)) => Event::between(self.first, last),
            _ => Event::at_least(self.first),
        }
    }

    /// `7`, `1-5`, `39 or more` or `>=7`.
    pub fn label(self, view: SumView) -> String {
        match (view, self.last) {
            (SumView::Exactly, None) => format!("{} or more", self.first),
            _ => self.event(view).to_string(),
        }
    }
}

/// Bins that together hold every result.
#[derive(Debug)]
pub struct Bins<'a> {
    pub(super) frequencies: Frequencies<'a>,
    /// The rare results under the body.
    below: Option<Bin>,
    /// Bins of equal width, whose heights can be compared in a graph.
    pub(super) body: Vec<Bin>,
    /// The rare results over the body. For a wait this bin is open.
    above: Option<Bin>,
    /// The width of the body's bins, or 1 if each holds a single result.
    pub(super) width: i64,
    /// Any two results differ by a multiple of this.
    pub(super) spacing: i64,
}

impl<'a> Bins<'a> {
    /// The bins for these results, with at most `max_bins` in the body.
    pub fn of(sums: &Sums<'a>, max_bins: usize) -> Self {
        Self::new(sums.frequencies(), sums.tail_from(), max_bins)
    }

    /// With `tail_from`, the last bin is open and begins at that result or before it.
    pub(crate) fn new(
        frequencies: Frequencies<'a>,
        tail_from: Option<i64>,
        max_bins: usize,
    ) -> Self {
        match tail_from {
            Some(tail_from) => Self::with_open_tail(frequencies, tail_from, max_bins),
            None => Self::with_rare_tails(frequencies, max_bins),
        }
    }

    /// The bins that get a row: all but the empty ones.
    pub fn rows(&self) -> Vec<Bin> {
        let all = self.below.iter().chain(&self.body).chain(&self.above);
        let gets_a_row = |bin: &Bin| {
            bin.last.is_none() || self.frequencies.has_any(&bin.event(SumView::Exactly))
        };
        all.copied().filter(gets_a_row).collect()
    }

    /// The "N or more" bin, if there is one.
    pub(crate) fn open_bin(&self) -> Option<Bin> {
        self.above.filter(|bin| bin.last.is_none())
    }

    pub(crate) fn is_grouped(&self) -> bool {
        self.width > 1
    }

    /// How many possible results a bin of the body holds.
    pub(crate) fn results_per_bin(&self) -> i64 {
        (self.width / self.spacing).max(1)
    }

    /// Gathers the rare results at each end into one bin. A long thin tail can stretch the body
    /// until one bin hides the whole shape, so more is cut off until the shape shows.
    fn with_rare_tails(frequencies: Frequencies<'a>, max_bins: usize) -> Self {
        const CUTS_ONE_IN: [u32; 4] = [10_000, 1000, 100, 20];
        const MAX_SHARE_OF_A_BIN: f64 = 0.25;

        if frequencies.has_at_most(max_bins) {
            return Self::covering(frequencies, (frequencies.min(), frequencies.max()), max_bins);
        }
        let cut = |one_in| Self::covering(frequencies, frequencies.central_range(one_in), max_bins);
        let shows_the_shape =
            |bins: &Self| !bins.is_grouped() || bins.largest_share() <= MAX_SHARE_OF_A_BIN;
        let best = CUTS_ONE_IN.into_iter().map(cut).find(shows_the_shape);
        best.unwrap_or_else(|| cut(CUTS_ONE_IN[0]))
    }

    /// Bins whose body covers `low` to `high`: single results if they fit, or else a round width.
    fn covering(frequencies: Frequencies<'a>, (low, high): (i64, i64), max_bins: usize) -> Self {
        let (min, max) = (frequencies.min(), frequencies.max());
        let spacing = frequencies.spacing();

        let covered = frequencies.results().skip_while(|&result| result < low);
        let covered = covered.take_while(|&result| result <= high);
        let mut body: Vec<Bin> = covered.take(max_bins + 1).map(Bin::single).collect();
        let mut width = 1;
        if body.len() > max_bins {
            // Aim below the limit, since rounding the ends outwards adds bins.
            let target = max_bins as i64 * 4 / 5;
            let narrowest = round_widths(spacing).find(|width| (high - low) / width < target);
            width = narrowest.unwrap_or(high - low);
            let first_start = (low - low.rem_euclid(width)).max(min);
            let last_start = high.min(max + spacing - width);
            let starts = (first_start..=last_start).step_by(width as usize);
            body = starts.map(|start| Bin::closed(start, max.min(start + width - 1))).collect();
        }

        let body_start = body.first().map_or(min, |bin| bin.first);
        let body_end = body.last().and_then(|bin| bin.last).unwrap_or(max);
        let below = (min < body_start).then(|| Bin::closed(min, body_start - 1));
        let above = (body_end < max).then(|| Bin::closed(body_end + 1, max));
        Self { frequencies, below, body, above, width, spacing }
    }

    /// Starts at the lowest result and ends in an open bin. The bins are the narrowest for which
    /// the open bin is no taller than the tallest of the others.
    fn with_open_tail(frequencies: Frequencies<'a>, tail_from: i64, max_bins: usize) -> Self {
        let spacing = frequencies.spacing();
        let ending_in = |body: Vec<Bin>, width: i64, open_from: i64| {
            let above = Some(Bin::open(open_from));
            Self { frequencies, below: None, body, above, width, spacing }
        };

        let before_tail = frequencies.results().take_while(|&result| result < tail_from);
        let singles: Vec<Bin> = before_tail.take(max_bins + 1).map(Bin::single).collect();
        if singles.len() <= max_bins {
            return ending_in(singles, 1, tail_from);
        }
        for step in round_widths(spacing) {
            let mut body = Vec::new();
            let mut start = frequencies.min();
            while body.len() < max_bins && start + step - spacing < tail_from {
                body.push(Bin::closed(start, start + step - spacing));
                start += step;
            }
            let reaches_the_tail = body.len() < max_bins;
            let width = if step == spacing { 1 } else { step };
            let bins = ending_in(body, width, start.min(tail_from));
            let open_share = frequencies.share(&Event::at_least(start.min(tail_from)));
            if reaches_the_tail || open_share <= bins.largest_share() {
                return bins;
            }
        }
        ending_in(Vec::new(), 1, frequencies.min())
    }

    /// The share of the tallest bin in the body.
    fn largest_share(&self) -> f64 {
        let shares =
            self.body.iter().map(|bin| self.frequencies.share(&bin.event(SumView::Exactly)));
        shares.fold(0.0, f64::max)
    }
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
        let rows = Bins::of(&Sums::exact(&dice, Seed(1)), max_bins).rows();
        let labels: Vec<String> = rows.iter().map(|bin| bin.label(SumView::Exactly)).collect();
        labels.join(" ")
    }

    #[test]
    fn a_long_tail_does_not_hide_the_shape() {
        assert!(labels("d100/d100", MAX_BINS).starts_with("0 1 2 3 "));
    }

    #[test]
    fn empty_bins_get_no_row() {
        assert_eq!(labels("d50+1000*d2", MAX_BINS), "1001-1050 2001-2050");
    }

    #[test]
    fn a_wait_ends_in_one_open_bin() {
        let first_six = "let r = d6 until r = 6; rolls(r)";
        assert!(labels(first_six, MAX_BINS).ends_with(" 37 38 39 or more"));
        assert_eq!(labels(first_six, 10), "1 2 3 4 5 6 7 8 9 10 11 or more");
        assert_eq!(labels(first_six, 4), "1-2 3-4 5-6 7-8 9 or more");
    }
}
