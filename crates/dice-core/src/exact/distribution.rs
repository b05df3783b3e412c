//! The exact probability distribution of a roll, and its summary statistics.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::shape::Shape;
use super::wait::{Rows, Wait};
use super::weights::Weights;
use super::{Event, Fraction, power};
use crate::Sides;

/// In how many equally likely ways each result can come up. Nothing is rounded.
///
/// A waiting time, such as the number of rolls until a six, has no largest result. Its distribution
/// lists the first results, and ends with a [`tail`](Self::tail) that stands for all the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    /// With a tail, the last value holds the tail's ways.
    weights: Weights,
    total: BigUint,
    whole_wait: Option<Arc<WholeWait>>,
}

/// What the listed results of a waiting time do not tell.
#[derive(Debug, PartialEq, Eq)]
struct WholeWait {
    wait: Wait,
    mean: Fraction,
    variance: Fraction,
}

/// The last row of a waiting time's [`Distribution`], which stands for "this many or more".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tail<'a> {
    from: i64,
    ways: &'a BigUint,
}

impl<'a> Tail<'a> {
    /// The least result that the tail stands for.
    pub fn from(self) -> i64 {
        self.from
    }

    /// The ways of all its results together.
    pub fn ways(self) -> &'a BigUint {
        self.ways
    }
}

impl Distribution {
    /// The sum of some identical dice. For dice that a user chose, parse an
    /// [`Expression`](crate::notation::Expression), which checks the work first.
    ///
    /// # Panics
    ///
    /// If the result would take more than 16 GB of memory.
    pub fn sum_of(dice: u32, sides: Sides) -> Self {
        const MAX_BYTES: f64 = 16e9;
        let sides = sides.get();
        if dice == 0 || sides == 1 {
            return Self::new(Weights::certain(dice.into()));
        }
        let sums = f64::from(dice) * f64::from(sides - 1) + 1.0;
        let bits = f64::from(dice) * f64::from(sides).log2();
        let bytes = Shape::new(0, sums as i128, 1, sums, bits).bytes();
        assert!(bytes <= MAX_BYTES, "the odds of {dice}d{sides} would take more than 16 GB");
        let die = (1..=sides).map(|face| (face.into(), BigUint::one())).collect();
        Self::new(power::repeated(&die, dice))
    }

    pub(crate) fn new(weights: Weights) -> Self {
        Self { total: weights.total(), weights, whole_wait: None }
    }

    /// A waiting time, with its rows and its whole mean and variance.
    pub(crate) fn of_wait(wait: Wait, rows: Rows, mean: Fraction, variance: Fraction) -> Self {
        let Rows { mut listed, tail_ways } = rows;
        if tail_ways.is_zero() {
            return Self::new(listed);
        }
        listed.add(listed.high() + 1, tail_ways);
        Self { whole_wait: Some(Arc::new(WholeWait { wait, mean, variance })), ..Self::new(listed) }
    }

    /// The ways of every result, for arithmetic, which cannot see into a tail.
    pub(super) fn weights(&self) -> &Weights {
        assert!(self.tail().is_none(), "a waiting time has too many results for arithmetic");
        &self.weights
    }

    /// The possible results, rising, each with its number of ways. If there is a
    /// [`tail`](Self::tail), it is the last item.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, &BigUint)> + ExactSizeIterator {
        self.weights.iter()
    }

    /// For a waiting time, the results that are not listed one by one. It begins once less than
    /// 0.1% remains, or after 1,000 results.
    pub fn tail(&self) -> Option<Tail<'_>> {
        let (from, ways) = self.whole_wait.as_ref().and(self.iter().next_back())?;
        Some(Tail { from, ways })
    }

    /// The ways of all results together.
    pub fn total_ways(&self) -> &BigUint {
        &self.total
    }

    /// The chance of the event.
    ///
    /// # Panics
    ///
    /// Where [`checked_chance`](Self::checked_chance) gives `None`, which needs a tail.
    pub fn chance(&self, event: &Event) -> Fraction {
        self.checked_chance(event).expect("the event lies too far into the tail of a waiting time")
    }

    /// The chance of the event. It is exact inside a [`tail`](Self::tail) too, but `None` for an
    /// event so far into one that it would take more than an estimated 10 s.
    pub fn checked_chance(&self, event: &Event) -> Option<Fraction> {
        if let Some(whole) = &self.whole_wait
            && !event.is_constant_from(self.max())
        {
            return whole.wait.chance(event);
        }
        let in_event = self.weights.within(event.sums()).filter(|(sum, _)| event.contains(*sum));
        let ways: BigUint = in_event.map(|(_, ways)| ways).sum();
        Some(Fraction::new(ways, self.total.clone()))
    }

    /// The chances that this roll is higher than an independent one, equal to it, and lower.
    /// `None` if a tail overlaps the other roll's results.
    pub(crate) fn compare(&self, other: &Self) -> Option<[Fraction; 3]> {
        let overlaps = |wait: &Self, roll: &Self| {
            wait.tail().is_some_and(|tail| roll.tail().is_some() || roll.max() >= tail.from)
        };
        if overlaps(self, other) || overlaps(other, self) {
            return None;
        }
        let signs = self.weights.compared(&other.weights);
        let total = &self.total * &other.total;
        let ways = |sign| signs.get(sign).cloned().unwrap_or_default();
        Some([1, 0, -1].map(|sign| Fraction::new(ways(sign), total.clone())))
    }

    /// The lowest possible result.
    pub fn min(&self) -> i64 {
        self.weights.low()
    }

    /// The highest possible result, or where the [`tail`](Self::tail) begins if there is one.
    pub fn max(&self) -> i64 {
        self.weights.high()
    }

    /// The mean, or expected value. For a waiting time it is that of the whole wait.
    pub fn mean(&self) -> Fraction {
        match &self.whole_wait {
            Some(whole) => whole.mean.clone(),
            None => Fraction::new(self.sum_of_powers(1), self.total.clone()),
        }
    }

    /// The variance. For a waiting time it is that of the whole wait.
    pub fn variance(&self) -> Fraction {
        let (numerator, root_of_denominator) = self.variance_over_square();
        Fraction::new(numerator, root_of_denominator.pow(2))
    }

    /// The standard deviation, to about twenty significant digits and as many decimals.
    pub fn deviation(&self) -> Fraction {
        const EXTRA_BITS: u32 = 68;
        let (numerator, root_of_denominator) = self.variance_over_square();
        Fraction::new((numerator << (2 * EXTRA_BITS)).sqrt(), root_of_denominator << EXTRA_BITS)
    }

    /// The middle result, or halfway between two when the ways split evenly. If it equals the
    /// start of a [`tail`](Self::tail), it too means "this many or more".
    pub fn median(&self) -> Fraction {
        let (low, high) = self.without_tails(2);
        Fraction::new(i128::from(low) + i128::from(high), 2u32)
    }

    /// The lowest and highest results left after cutting less than 1 in `one_in` from each end.
    pub(crate) fn without_tails(&self, one_in: u32) -> (i64, i64) {
        let ways_to_cut = (&self.total + (one_in - 1)) / one_in;
        let first_kept = |results: &mut dyn Iterator<Item = (i64, &BigUint)>| {
            let mut passed = BigUint::ZERO;
            for (result, ways) in results {
                passed += ways;
                if passed >= ways_to_cut {
                    return result;
                }
            }
            self.min()
        };
        (first_kept(&mut self.iter()), first_kept(&mut self.iter().rev()))
    }

    /// The variance as `(a, b)` that mean a / b², so that only `a` needs a square root.
    fn variance_over_square(&self) -> (BigInt, BigUint) {
        if let Some(whole) = &self.whole_wait {
            let (numerator, denominator) = whole.variance.lowest_terms();
            return (numerator * BigInt::from(denominator.clone()), denominator);
        }
        let total = BigInt::from(self.total.clone());
        (self.sum_of_powers(2) * total - self.sum_of_powers(1).pow(2), self.total.clone())
    }

    /// The sum of each result to this power, times its ways.
    fn sum_of_powers(&self, power: u32) -> BigInt {
        let term = |(result, ways): (i64, &BigUint)| {
            BigInt::from(ways.clone()) * i128::from(result).pow(power)
        };
        self.iter().map(term).sum()
    }
}
