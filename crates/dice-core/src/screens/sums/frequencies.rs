//! The same summary statistics for an exact distribution and for a sample of rolls.
//!
//! A sample may have 20 million different results, so it is read where it is, and never converted
//! into a [`Distribution`] of big integers.

use num_integer::Integer;

use crate::exact::{Distribution, Event, Fraction};
use crate::simulate::Tally;

/// Results with their weights. The statistics of an empty sample are all 0.
#[derive(Clone, Copy, Debug)]
pub enum Frequencies<'a> {
    /// The exact odds.
    Exact(&'a Distribution),
    /// The counts of some rolls.
    Sample(&'a Tally),
}

impl<'a> Frequencies<'a> {
    /// The results that have a weight, in rising order.
    pub fn results(self) -> Box<dyn DoubleEndedIterator<Item = i64> + 'a> {
        match self {
            Self::Exact(distribution) => Box::new(distribution.iter().map(|(result, _)| result)),
            Self::Sample(tally) => Box::new(tally.iter().map(|(result, _)| result)),
        }
    }

    /// Whether there are no more than this many different results.
    pub fn has_at_most(self, results: usize) -> bool {
        self.results().nth(results).is_none()
    }

    /// The lowest result.
    pub fn min(self) -> i64 {
        self.results().next().unwrap_or(0)
    }

    /// The highest result.
    pub fn max(self) -> i64 {
        self.results().next_back().unwrap_or(0)
    }

    /// The greatest common divisor of the gaps between results: 5 for `d6*5`.
    pub(crate) fn spacing(self) -> i64 {
        let min = self.min();
        let mut spacing = 0;
        for result in self.results() {
            spacing = (result - min).gcd(&spacing);
            if spacing == 1 {
                break;
            }
        }
        spacing.max(1)
    }

    /// The event's part of the total weight, from 0 to 1.
    pub(crate) fn share(self, event: &Event) -> f64 {
        match self {
            Self::Exact(distribution) => distribution.chance(event).value(),
            Self::Sample(tally) => tally.estimate(event).value(),
        }
    }

    /// Whether the event has any weight, even if its [share](Self::share) is too small for `f64`.
    pub(crate) fn has_any(self, event: &Event) -> bool {
        match self {
            Self::Exact(distribution) => distribution.chance(event) > Fraction::from(0),
            Self::Sample(tally) => tally.estimate(event).count() > 0,
        }
    }

    /// The lowest and highest results that remain when less than 1 in `one_in` of the weight is
    /// cut from each end.
    pub(crate) fn central_range(self, one_in: u32) -> (i64, i64) {
        match self {
            Self::Exact(distribution) => distribution.without_tails(one_in),
            Self::Sample(tally) => {
                let rank = tally.trials().div_ceil(one_in.into());
                (result_at_rank(tally.iter(), rank), result_at_rank(tally.iter().rev(), rank))
            }
        }
    }

    /// The mean.
    pub fn mean(self) -> Fraction {
        match self {
            Self::Exact(distribution) => distribution.mean(),
            Self::Sample(tally) => tally.mean().unwrap_or_else(|| Fraction::from(0)),
        }
    }

    /// The standard deviation. For a sample the divisor is the number of rolls.
    pub fn deviation(self) -> Fraction {
        match self {
            Self::Exact(distribution) => distribution.deviation(),
            Self::Sample(tally) => tally.deviation().unwrap_or_else(|| Fraction::from(0)),
        }
    }

    /// The middle result, or halfway between two when the weight splits evenly.
    pub fn median(self) -> Fraction {
        let (low, high) = self.central_range(2);
        Fraction::new(i128::from(low) + i128::from(high), 2u32)
    }
}

/// The result of roll number `rank`, counting from 1, with the rolls in the order of `counts`.
fn result_at_rank(counts: impl Iterator<Item = (i64, u64)>, rank: u64) -> i64 {
    let mut rolls_passed = 0;
    for (result, count) in counts {
        rolls_passed += count;
        if rolls_passed >= rank {
            return result;
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Expression;

    #[test]
    fn a_sample_in_the_exact_proportions_has_the_exact_statistics() {
        let dice: Expression = "d{-5,0,0,10,10,25}".parse().unwrap();
        let analysis = dice.analyse().unwrap();
        let mut tally = Tally::default();
        for (result, count) in [(-5, 1), (0, 2), (10, 2), (25, 1)] {
            tally.record(result, count);
        }
        for frequencies in
            [Frequencies::Exact(analysis.distribution()), Frequencies::Sample(&tally)]
        {
            assert_eq!((frequencies.min(), frequencies.max()), (-5, 25));
            assert_eq!(frequencies.spacing(), 5);
            assert_eq!(frequencies.central_range(4), (0, 10));
            assert_eq!(frequencies.mean().to_string(), "20/3");
            assert_eq!(frequencies.median().to_string(), "5/1");
            assert_eq!(frequencies.deviation().decimal(4), "9.8601");
        }
    }
}
