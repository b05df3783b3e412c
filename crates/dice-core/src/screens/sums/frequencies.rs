//! The same summary statistics for an exact distribution and for a sample of rolls.
//!
//! A sample may have 20 million different results, so it is read where it is, and never converted
//! into a [`Distribution`] of big integers.

use num_integer::Integer;

use crate::exact::wait::LongWait;
use crate::exact::{Distribution, Fraction};
use crate::simulate::Tally;
use crate::stats::Bin;

/// Results with their weights: the exact odds, or the counts of at least one roll.
#[derive(Clone, Copy, Debug)]
pub struct Frequencies<'a>(Basis<'a>);

#[derive(Clone, Copy, Debug)]
enum Basis<'a> {
    Exact(&'a Distribution),
    /// The distribution lists too few results to show the shape, so the chances come from the wait.
    LongWait(&'a Distribution, &'a LongWait),
    Sample(&'a Tally),
}

impl<'a> Frequencies<'a> {
    pub(super) fn exact(odds: &'a Distribution, long_wait: Option<&'a LongWait>) -> Self {
        Self(long_wait.map_or(Basis::Exact(odds), |wait| Basis::LongWait(odds, wait)))
    }

    pub(super) fn sample(tally: &'a Tally) -> Self {
        Self(Basis::Sample(tally))
    }

    /// The results that are listed, in rising order.
    pub(super) fn results(self) -> Box<dyn DoubleEndedIterator<Item = i64> + 'a> {
        match self.0 {
            Basis::Exact(odds) | Basis::LongWait(odds, _) => {
                Box::new(odds.iter().map(|(result, _)| result))
            }
            Basis::Sample(tally) => Box::new(tally.iter().map(|(result, _)| result)),
        }
    }

    /// The lowest result that is listed.
    pub(super) fn min(self) -> i64 {
        self.results().next().unwrap_or(0)
    }

    /// From the lowest result to the highest. An end is open if the results go on for ever.
    pub fn range(self) -> Bin {
        match self.0 {
            Basis::Exact(odds) | Basis::LongWait(odds, _) => Bin {
                first: odds.lowest().unwrap_or(i64::MIN),
                last: odds.highest().unwrap_or(i64::MAX),
            },
            Basis::Sample(_) => {
                Bin { first: self.min(), last: self.results().next_back().unwrap_or(0) }
            }
        }
    }

    /// The greatest common divisor of the gaps between results: 5 for `d6*5`, and 0 for a constant.
    pub(super) fn spacing(self) -> i64 {
        let min = self.min();
        // Where a tail begins need not be a possible result.
        let tail_rows = usize::from(self.range().is_open());
        let mut spacing = 0;
        for result in self.results().rev().skip(tail_rows) {
            spacing = (result - min).gcd(&spacing);
            if spacing == 1 {
                break;
            }
        }
        spacing
    }

    /// The bin's part of the total weight.
    ///
    /// # Panics
    ///
    /// If it reaches further into the tail of a wait than the [`Bins`](super::Bins) of that wait do.
    pub fn chance(self, bin: Bin) -> Fraction {
        match self.0 {
            Basis::Exact(odds) => odds.chance(&bin.event()),
            Basis::LongWait(_, wait) => wait.chance(bin.first, bin.last),
            Basis::Sample(tally) => {
                Fraction::new(tally.estimate(&bin.event()).count(), tally.trials().max(1))
            }
        }
    }

    /// Whether any result in the bin has some weight, however little.
    pub fn has_any(self, bin: Bin) -> bool {
        match self.0 {
            Basis::LongWait(odds, _) => bin.last >= odds.min(),
            Basis::Exact(odds) => {
                let chance = self.chance(bin);
                // Far enough out, exploding dice give results that were not counted.
                let may_be_uncounted = || odds.can_roll(bin.first) || odds.can_roll(bin.last);
                chance > Fraction::from(0) || (!chance.is_exact() && may_be_uncounted())
            }
            Basis::Sample(_) => self.chance(bin) > Fraction::from(0),
        }
    }

    /// The lowest and highest results that remain when less than 1 in `one_in` of the weight is
    /// cut from each end.
    pub(super) fn central_range(self, one_in: u32) -> (i64, i64) {
        match self.0 {
            Basis::Exact(odds) => odds.without_tails(one_in),
            Basis::LongWait(_, wait) => {
                let cut = 1.0 / f64::from(one_in);
                (wait.quantile(cut), wait.quantile(1.0 - cut))
            }
            Basis::Sample(tally) => {
                let rank = tally.trials().div_ceil(one_in.into());
                (result_at_rank(tally.iter(), rank), result_at_rank(tally.iter().rev(), rank))
            }
        }
    }

    /// The middle result, or halfway between two when the weight splits evenly. `None` if it lies
    /// somewhere in a tail.
    pub fn median(self) -> Option<Fraction> {
        let (low, high) = self.central_range(2);
        let is_in_tail = match self.0 {
            Basis::Exact(odds) => odds.tail().is_some_and(|tail| high >= tail.from()),
            Basis::LongWait(..) | Basis::Sample(_) => false,
        };
        (!is_in_tail).then(|| Fraction::new(i128::from(low) + i128::from(high), 2u32))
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
        let exact = Frequencies::exact(analysis.distribution(), None);
        for frequencies in [exact, Frequencies::sample(&tally)] {
            assert_eq!(frequencies.range(), Bin { first: -5, last: 25 });
            assert_eq!(frequencies.spacing(), 5);
            assert_eq!(frequencies.central_range(4), (0, 10));
            assert_eq!(frequencies.chance(Bin::at_least(1)).to_string(), "1/2");
            assert_eq!(frequencies.median(), Some(5.into()));
        }
    }
}
