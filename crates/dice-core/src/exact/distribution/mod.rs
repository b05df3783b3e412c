//! The exact probability distribution of a roll, and its summary statistics.

mod approximate;

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::shape::Shape;
use super::wait::{Rows, Wait};
use super::weights::Weights;
use super::{Event, Fraction, power};
use crate::Sides;
use approximate::Approximation;
pub(crate) use approximate::CHANCE_ERROR;

/// In how many equally likely ways each result can come up.
///
/// A waiting time, such as the number of rolls until a six, has no largest result, and nor has an
/// exploding die. Such a distribution lists the first results, and ends with a
/// [`tail`](Self::tail) that stands for all the rest.
///
/// Nothing is rounded, except that explosions are followed only until what is left over is
/// negligible: see [`error_bound`](Self::error_bound).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    /// With a tail, the last value holds the tail's ways.
    weights: Weights,
    total: BigUint,
    inside_tail: Option<Arc<InsideTail>>,
    /// `None` if the weights tell them.
    moments: Option<Arc<Moments>>,
    /// `None` if the ways are the true ones.
    approximation: Option<Approximation>,
}

/// What tells the results in a tail apart.
#[derive(Debug, PartialEq, Eq)]
enum InsideTail {
    Wait(Wait),
    /// The ways of every result that was counted, in the tail or before it.
    Counted(Weights),
}

/// The mean and the variance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moments {
    pub mean: Fraction,
    pub variance: Fraction,
}

/// The last row of a [`Distribution`] that has no largest result. It stands for "this or more".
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
        let total = weights.total();
        Self { weights, total, inside_tail: None, moments: None, approximation: None }
    }

    /// A waiting time, with its rows and its whole mean and variance.
    pub(crate) fn of_wait(wait: Wait, rows: Rows, mean: Fraction, variance: Fraction) -> Self {
        let Rows { mut listed, tail_ways } = rows;
        if tail_ways.is_zero() {
            return Self::new(listed);
        }
        listed.add(listed.high() + 1, tail_ways);
        let inside_tail = Some(Arc::new(InsideTail::Wait(wait)));
        Self { inside_tail, ..Self::new(listed) }.with_moments(Moments { mean, variance })
    }

    /// The same odds, with a mean and a variance that are known better than its rows tell.
    pub(crate) fn with_moments(self, moments: Moments) -> Self {
        Self { moments: Some(Arc::new(moments)), ..self }
    }

    /// The ways of every result that was counted. Only a waiting time's tail stays in one piece.
    fn counted(&self) -> &Weights {
        match self.inside_tail.as_deref() {
            Some(InsideTail::Counted(weights)) => weights,
            Some(InsideTail::Wait(_)) | None => &self.weights,
        }
    }

    pub(super) fn wait(&self) -> Option<&Wait> {
        match self.inside_tail.as_deref()? {
            InsideTail::Wait(wait) => Some(wait),
            InsideTail::Counted(_) => None,
        }
    }

    /// The ways of every result, for arithmetic, which cannot see into a wait's tail.
    pub(super) fn weights(&self) -> &Weights {
        assert!(self.wait().is_none(), "a waiting time has too many results for arithmetic");
        self.counted()
    }

    /// The possible results, rising, each with its number of ways. If there is a
    /// [`tail`](Self::tail), it is the last item.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, &BigUint)> + ExactSizeIterator {
        self.weights.iter()
    }

    /// The results that are not listed one by one. A waiting time's tail begins once less than 0.1%
    /// remains, or after 1,000 results. That of exploding dice begins once less than 1e-9 remains.
    pub fn tail(&self) -> Option<Tail<'_>> {
        let (from, ways) = self.inside_tail.as_ref().and(self.iter().next_back())?;
        Some(Tail { from, ways })
    }

    /// The ways of all results together.
    pub fn total_ways(&self) -> &BigUint {
        &self.total
    }

    /// The chance of so many of the [`total_ways`](Self::total_ways).
    pub fn chance_of_ways(&self, ways: BigUint) -> Fraction {
        self.with_chance_error(Fraction::new(ways, self.total.clone()))
    }

    /// The chance of the event.
    ///
    /// # Panics
    ///
    /// Where [`checked_chance`](Self::checked_chance) gives `None`, which needs a waiting time.
    pub fn chance(&self, event: &Event) -> Fraction {
        self.checked_chance(event).expect("the event lies too far into the tail of a waiting time")
    }

    /// The chance of the event. It is exact inside a [`tail`](Self::tail) too, but `None` for an
    /// event so far into a wait's tail that it would take more than an estimated 10 s.
    pub fn checked_chance(&self, event: &Event) -> Option<Fraction> {
        if let Some(wait) = self.wait()
            && !event.is_constant_from(self.max())
        {
            return Some(self.with_event_error(event, wait.chance(event)?));
        }
        let in_event = self.counted().within(event.sums()).filter(|(sum, _)| event.contains(*sum));
        let ways: BigUint = in_event.map(|(_, ways)| ways).sum();
        Some(self.with_event_error(event, Fraction::new(ways, self.total.clone())))
    }

    /// The chances that this roll is higher than an independent one, equal to it, and lower.
    /// `None` if a wait's tail overlaps the other roll's results.
    pub(crate) fn compare(&self, other: &Self) -> Option<[Fraction; 3]> {
        let overlaps = |wait: &Self, roll: &Self| {
            wait.wait().is_some() && (roll.wait().is_some() || roll.counted().high() >= wait.max())
        };
        if overlaps(self, other) || overlaps(other, self) {
            return None;
        }
        let signs = self.counted().compared(other.counted());
        let total = &self.total * &other.total;
        let is_possible = |sign: i64| {
            signs.get(sign).is_some()
                || self.left_out_can_compare(other, sign)
                || other.left_out_can_compare(self, -sign)
        };
        let has_one_outcome = (-1..=1).filter(|&sign| is_possible(sign)).count() == 1;
        Some([1, 0, -1].map(|sign| {
            let counted =
                Fraction::new(signs.get(sign).cloned().unwrap_or_default(), total.clone());
            let is_proved = has_one_outcome || !is_possible(sign);
            if is_proved {
                counted
            } else {
                self.with_chance_error(other.with_chance_error(counted))
            }
        }))
    }

    /// Whether this result can come up. Far out on a side that has no end, every result can.
    pub fn can_roll(&self, result: i64) -> bool {
        let is_in_wait_tail = self.wait().is_some() && result >= self.max();
        self.counted().get(result).is_some() || is_in_wait_tail || self.is_past_counting(result)
    }

    /// The lowest possible result. `None` if there is none, as for `10-d6!`.
    pub fn lowest(&self) -> Option<i64> {
        self.approximation.as_ref().is_none_or(|it| it.has_lowest).then(|| self.min())
    }

    /// The highest possible result. `None` if there is none, as for a waiting time or `d6!`.
    pub fn highest(&self) -> Option<i64> {
        let has_highest =
            self.tail().is_none() && self.approximation.as_ref().is_none_or(|it| it.has_highest);
        has_highest.then(|| self.max())
    }

    /// The lowest result that is listed.
    pub fn min(&self) -> i64 {
        self.weights.low()
    }

    /// The highest result that is listed, which is where the [`tail`](Self::tail) begins if there is one.
    pub fn max(&self) -> i64 {
        self.weights.high()
    }

    /// The mean, or expected value, with the whole of any tail.
    pub fn mean(&self) -> Fraction {
        match &self.moments {
            Some(moments) => moments.mean.clone(),
            None => Fraction::new(self.sum_of_powers(1), self.total.clone()),
        }
    }

    /// The variance, with the whole of any tail.
    pub fn variance(&self) -> Fraction {
        if let Some(moments) = &self.moments {
            return moments.variance.clone();
        }
        let (numerator, root_of_denominator) = self.variance_over_square();
        Fraction::new(numerator, root_of_denominator.pow(2))
    }

    /// The standard deviation, to about twenty significant digits and as many decimals.
    pub fn deviation(&self) -> Fraction {
        const EXTRA_BITS: u32 = 68;
        let (numerator, root_of_denominator) = self.variance_over_square();
        let root = (numerator << (2 * EXTRA_BITS)).sqrt();
        let deviation = Fraction::new(root, root_of_denominator << EXTRA_BITS);
        match self.moments.as_ref().map(|it| &it.variance).filter(|it| !it.is_exact()) {
            Some(variance) => {
                let error = variance.error() / deviation.value().max(variance.error().sqrt());
                deviation.with_error(error)
            }
            None => deviation,
        }
    }

    /// The middle result, or halfway between two when the ways split evenly. If it equals the
    /// start of a [`tail`](Self::tail), it too means "this many or more".
    pub fn median(&self) -> Fraction {
        let (low, high) = self.without_tails(2);
        Fraction::new(i128::from(low) + i128::from(high), 2u32)
    }

    /// The lowest and highest results left after cutting less than 1 in `one_in` from each end.
    pub(crate) fn without_tails(&self, one_in: u32) -> (i64, i64) {
        // Ways that fall short only by their error may truly be enough: half of `d6!` is under 4.
        let ways_to_cut = (&self.total + (one_in - 1)) / one_in - self.ways_of_error();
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
        if let Some(moments) = &self.moments {
            let (numerator, denominator) = moments.variance.lowest_terms();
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
