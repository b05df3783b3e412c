//! A distribution as whole-number weights on values, and the simple ways to combine two.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::{One, Zero};

/// No number in an expression, and no result along the way, may be further from zero than this.
/// Differences between results then fit an `i64` too.
pub(crate) const LARGEST: i64 = 1_000_000_000_000_000_000;

/// Values in rising order, each with a weight above zero: the number of ways to roll it.
///
/// Read as a polynomial with the values as exponents, this is the roll's generating function.
/// Adding two rolls multiplies their polynomials.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weights(Vec<(i64, BigUint)>);

impl Weights {
    /// One value, which comes up in one way.
    pub(crate) fn certain(value: i64) -> Self {
        Self(vec![(value, BigUint::one())])
    }

    /// The inverse of [`to_dense`](Self::to_dense).
    pub(crate) fn from_dense(
        low: i64,
        step: i64,
        weights: impl IntoIterator<Item = BigUint>,
    ) -> Self {
        let terms =
            weights.into_iter().zip(0..).map(|(weight, index)| (low + index * step, weight));
        Self(terms.filter(|(_, weight)| !weight.is_zero()).collect())
    }

    /// The weight at every `step` from the lowest value to the highest, zeros included.
    pub(crate) fn to_dense(&self, step: i64) -> Vec<&BigUint> {
        static ZERO: BigUint = BigUint::ZERO;
        let index = |value: i64| ((value - self.low()) / step) as usize;
        let mut dense = vec![&ZERO; index(self.high()) + 1];
        for (value, weight) in self.iter() {
            dense[index(value)] = weight;
        }
        dense
    }

    pub(crate) fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = (i64, &BigUint)> + ExactSizeIterator {
        self.0.iter().map(|(value, weight)| (*value, weight))
    }

    /// How many values have weight.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn get(&self, value: i64) -> Option<&BigUint> {
        Some(&self.0[self.search(value).ok()?].1)
    }

    /// The lowest value, or 0 if there is none.
    pub(crate) fn low(&self) -> i64 {
        self.0.first().map_or(0, |(value, _)| *value)
    }

    /// The highest value, or 0 if there is none.
    pub(crate) fn high(&self) -> i64 {
        self.0.last().map_or(0, |(value, _)| *value)
    }

    /// The sum of all the weights.
    pub(crate) fn total(&self) -> BigUint {
        self.iter().map(|(_, weight)| weight).sum()
    }

    /// The values in a range, with their weights.
    pub(crate) fn within(
        &self,
        values: RangeInclusive<i64>,
    ) -> impl Iterator<Item = &(i64, BigUint)> {
        let first = self.0.partition_point(|(value, _)| value < values.start());
        self.0[first..].iter().take_while(move |(value, _)| value <= values.end())
    }

    /// Adds weight to one value.
    pub(crate) fn add(&mut self, value: i64, weight: BigUint) {
        match self.search(value) {
            Ok(index) => self.0[index].1 += weight,
            Err(index) => self.0.insert(index, (value, weight)),
        }
    }

    /// Adds the weights of `other` times `factor`, each to its own value plus `shift`.
    pub(crate) fn add_shifted(&mut self, other: &Self, shift: i64, factor: &BigUint) {
        let mut new_terms = Vec::new();
        let mut terms = self.0.iter_mut().peekable();
        for (value, weight) in other.iter() {
            let (value, weight) = (value + shift, weight * factor);
            while terms.next_if(|(lower, _)| *lower < value).is_some() {}
            match terms.next_if(|(next, _)| *next == value) {
                Some((_, so_far)) => *so_far += &weight,
                None => new_terms.push((value, weight)),
            }
        }
        if !new_terms.is_empty() {
            self.0.append(&mut new_terms);
            // A stable sort merges two sorted lists in one pass.
            self.0.sort_by_key(|&(value, _)| value);
        }
    }

    /// Takes one value out, and returns its weight.
    pub(crate) fn remove(&mut self, value: i64) -> Option<BigUint> {
        let index = self.search(value).ok()?;
        Some(self.0.remove(index).1)
    }

    pub(crate) fn negated(self) -> Self {
        Self(self.0.into_iter().rev().map(|(value, weight)| (-value, weight)).collect())
    }

    /// Changes every value. Those that become equal are merged.
    pub(crate) fn map(self, change: &dyn Fn(i64) -> i64) -> Self {
        self.into_iter().map(|(value, weight)| (change(value), weight)).collect()
    }

    /// Compares this roll with an independent one, in one pass over both. The result is -1 for
    /// lower, 0 for equal and 1 for higher.
    pub(crate) fn compared(&self, other: &Self) -> Self {
        let mut equal = BigUint::ZERO;
        let mut higher = BigUint::ZERO;
        let mut other_ways_below = BigUint::ZERO;
        let mut others = other.iter().peekable();
        for (value, ways) in self.iter() {
            while let Some((_, other_ways)) = others.next_if(|&(next, _)| next < value) {
                other_ways_below += other_ways;
            }
            higher += ways * &other_ways_below;
            if let Some((_, other_ways)) = others.peek().filter(|&&(next, _)| next == value) {
                equal += ways * *other_ways;
            }
        }
        let lower = self.total() * other.total() - &equal - &higher;
        [(-1, lower), (0, equal), (1, higher)].into_iter().collect()
    }

    /// Any operation on two independent rolls, by trying every pair of values.
    pub(crate) fn pairwise(&self, other: &Self, operation: impl Fn(i64, i64) -> i64) -> Self {
        let pairs = self.iter().flat_map(|left| other.iter().map(move |right| (left, right)));
        pairs.map(|((a, a_ways), (b, b_ways))| (operation(a, b), a_ways * b_ways)).collect()
    }

    /// The higher of two independent rolls, in one pass over both.
    pub(crate) fn higher(&self, other: &Self) -> Self {
        let mut merged = Vec::new();
        for (side, roll) in [self, other].into_iter().enumerate() {
            merged.extend(roll.iter().map(|(value, ways)| (value, side, ways)));
        }
        merged.sort_by_key(|&(value, ..)| value);
        // A value is the higher one when the other side rolls anything earlier in this order.
        let mut ways_so_far = [BigUint::ZERO, BigUint::ZERO];
        let ways_as_higher = merged.into_iter().map(|(value, side, ways)| {
            ways_so_far[side] += ways;
            (value, ways * &ways_so_far[1 - side])
        });
        ways_as_higher.collect()
    }

    fn search(&self, value: i64) -> Result<usize, usize> {
        self.0.binary_search_by_key(&value, |(value, _)| *value)
    }

    /// The body of `collect`. It is not generic, so that it is compiled only once.
    fn from_terms(terms: &mut dyn Iterator<Item = (i64, BigUint)>) -> Self {
        let mut terms = terms.filter(|(_, weight)| !weight.is_zero());
        let mut rising: Vec<(i64, BigUint)> = Vec::new();
        while let Some((value, weight)) = terms.next() {
            match rising.last_mut() {
                Some((last, last_weight)) if *last == value => *last_weight += weight,
                // Most terms come in order. After the first that does not, a map sorts them.
                Some((last, _)) if *last > value => {
                    let mut sorted = BTreeMap::from_iter(rising);
                    for (value, weight) in [(value, weight)].into_iter().chain(terms) {
                        *sorted.entry(value).or_default() += weight;
                    }
                    return Self(sorted.into_iter().collect());
                }
                _ => rising.push((value, weight)),
            }
        }
        rising.shrink_to_fit();
        Self(rising)
    }
}

/// Takes values in any order, adds up the weights of those that repeat, and drops zero weights.
impl FromIterator<(i64, BigUint)> for Weights {
    fn from_iter<I: IntoIterator<Item = (i64, BigUint)>>(terms: I) -> Self {
        Self::from_terms(&mut terms.into_iter())
    }
}

impl IntoIterator for Weights {
    type Item = (i64, BigUint);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
