//! Arithmetic on distributions: `map`, `combine`, and the operators `+`, `-`, `*` and `/`.

use std::ops::{Add, Div, Mul, Neg, Sub};

use num_integer::Integer;

use super::weights::{LARGEST, Weights};
use super::{Distribution, convolution};

impl Distribution {
    /// The distribution of `change(result)`.
    ///
    /// The operators `+`, `-`, `*` and `/` work too, with a whole number or with another
    /// distribution, which is then rolled independently. `/` rounds down.
    ///
    /// ```
    /// use dice_core::Sides;
    /// use dice_core::exact::{Distribution, Event};
    ///
    /// let die = Distribution::sum_of(1, Sides::SIX);
    /// let is_square = (&die * &die).map(|product| (product.isqrt().pow(2) == product).into());
    /// assert_eq!(is_square.chance(&Event::exactly(1)).to_string(), "2/9");
    /// assert_eq!((&die + &die) * 2, Distribution::sum_of(2, Sides::SIX).map(|sum| sum * 2));
    /// ```
    ///
    /// # Panics
    ///
    /// If a result is further from zero than 10^18, or if the distribution is of a waiting time
    /// with a [`tail`](Self::tail). The operators panic then too, and so does `/` by what can be zero.
    pub fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        Self::checked(self.weights().clone().map(&change), &[self])
    }

    /// The distribution of `join(a, b)`, where `a` is a result of this and `b` an independent result
    /// of `other`. It calls `join` once for every pair of results.
    ///
    /// ```
    /// # use dice_core::{Sides, exact::Distribution};
    /// let die = Distribution::sum_of(1, Sides::SIX);
    /// let remainder = die.combine(&die, |first, second| first % second);
    /// assert_eq!(remainder.mean().to_string(), "11/9");
    /// ```
    ///
    /// # Panics
    ///
    /// As [`map`](Self::map) does.
    pub fn combine(&self, other: &Self, join: impl Fn(i64, i64) -> i64) -> Self {
        Self::checked(self.weights().pairwise(other.weights(), join), &[self, other])
    }

    fn plus(&self, other: Self) -> Self {
        Self::checked(convolution::sum(self.weights(), other.weights()), &[self, &other])
    }

    fn checked(weights: Weights, operands: &[&Self]) -> Self {
        let fits = -LARGEST <= weights.low() && weights.high() <= LARGEST;
        assert!(fits, "a result is past the limit of 10^18");
        Self::derived(weights, operands)
    }
}

/// A result that is certain.
///
/// # Panics
///
/// If it is further from zero than 10^18.
impl From<i64> for Distribution {
    fn from(result: i64) -> Self {
        Self::checked(Weights::certain(result), &[])
    }
}

impl From<&Self> for Distribution {
    fn from(distribution: &Self) -> Self {
        distribution.clone()
    }
}

impl Neg for Distribution {
    type Output = Self;

    fn neg(self) -> Self {
        Self::derived(self.weights().clone().negated(), &[&self])
    }
}

impl Neg for &Distribution {
    type Output = Distribution;

    fn neg(self) -> Distribution {
        -self.clone()
    }
}

/// Implements an operator for a distribution and for a reference to one.
macro_rules! operator {
    ($name:ident, $method:ident, $work:expr) => {
        impl<Right: Into<Distribution>> $name<Right> for &Distribution {
            type Output = Distribution;

            fn $method(self, right: Right) -> Distribution {
                let work: fn(&Distribution, Distribution) -> Distribution = $work;
                work(self, right.into())
            }
        }

        impl<Right: Into<Distribution>> $name<Right> for Distribution {
            type Output = Self;

            fn $method(self, right: Right) -> Self {
                $name::$method(&self, right)
            }
        }
    };
}

operator!(Add, add, |left, right| left.plus(right));
operator!(Sub, sub, |left, right| left.plus(-right));
// A product that saturates is past the limit, so it is refused.
operator!(Mul, mul, |left, right| left.combine(&right, i64::saturating_mul));
operator!(Div, div, |left, right| left.combine(&right, |a, b| Integer::div_floor(&a, &b)));
