//! The exact odds of every sum.

use num_bigint::{BigInt, BigUint};

use super::weights::Weights;
use super::{Event, Fraction, power};
use crate::Sides;

/// In how many equally likely ways each sum can come up. Nothing is rounded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    weights: Weights,
    total: BigUint,
}

impl Distribution {
    /// The sum of some identical dice. For dice that a user chose, parse an
    /// [`Expression`](crate::notation::Expression), which checks the work first.
    pub fn sum_of(dice: u32, sides: Sides) -> Self {
        let die = (1..=sides.get()).map(|face| (face.into(), 1u32.into())).collect();
        Self::new(power::repeated(&die, dice))
    }

    pub(crate) fn new(weights: Weights) -> Self {
        Self { total: weights.total(), weights }
    }

    pub(super) fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The possible sums, rising, each with its number of ways.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, &BigUint)> + ExactSizeIterator {
        self.weights.iter()
    }

    /// The ways of all sums together.
    pub fn total_ways(&self) -> &BigUint {
        &self.total
    }

    /// The chance of the event.
    pub fn chance(&self, event: &Event) -> Fraction {
        let within = self.weights.within(event.sums()).filter(|(sum, _)| event.contains(*sum));
        Fraction::new(within.map(|(_, ways)| ways).sum::<BigUint>(), self.total.clone())
    }

    /// The lowest possible sum.
    pub fn min(&self) -> i64 {
        self.weights.low()
    }

    /// The highest possible sum.
    pub fn max(&self) -> i64 {
        self.weights.high()
    }

    /// The average sum.
    pub fn mean(&self) -> Fraction {
        Fraction::new(self.moment(1), self.total.clone())
    }

    /// The standard deviation, to about twenty significant digits and as many decimals.
    pub fn deviation(&self) -> Fraction {
        const EXTRA_BITS: u32 = 68;
        let spread = self.moment(2) * BigInt::from(self.total.clone()) - self.moment(1).pow(2);
        Fraction::new((spread << (2 * EXTRA_BITS)).sqrt(), &self.total << EXTRA_BITS)
    }

    /// The middle sum, or halfway between two when the ways split evenly.
    pub fn median(&self) -> Fraction {
        let (low, high) = self.without_tails(2);
        Fraction::new(i128::from(low) + i128::from(high), 2u32)
    }

    /// The lowest and highest sums left after cutting less than 1 in `one_in` from each end.
    pub(crate) fn without_tails(&self, one_in: u32) -> (i64, i64) {
        let tail = (&self.total + (one_in - 1)) / one_in;
        let first_past_tail = |sums: &mut dyn Iterator<Item = (i64, &BigUint)>| {
            let mut passed = BigUint::ZERO;
            let mut rest = sums.skip_while(|&(_, ways)| {
                passed += ways;
                passed < tail
            });
            rest.next().map_or(self.min(), |(sum, _)| sum)
        };
        (first_past_tail(&mut self.iter()), first_past_tail(&mut self.iter().rev()))
    }

    fn moment(&self, power: u32) -> BigInt {
        self.iter().map(|(sum, ways)| BigInt::from(ways.clone()) * i128::from(sum).pow(power)).sum()
    }
}
