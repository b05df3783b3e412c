//! Whole-number weights on values, and the plain ways to combine them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::Zero;

/// No number in an expression, and no result along the way, may be further from zero than this.
/// Differences between results then fit an `i64` too.
pub const LARGEST: i64 = 1_000_000_000_000_000_000;

/// Values in rising order, each with a weight above zero.
///
/// Read as a polynomial, with values as exponents, adding two rolls is multiplying their weights.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weights(Vec<(i64, BigUint)>);

impl Weights {
    pub fn certain(value: i64) -> Self {
        Self(vec![(value, 1u32.into())])
    }

    /// The inverse of [`slots`](Self::slots).
    pub fn from_slots(low: i64, step: i64, slots: impl IntoIterator<Item = BigUint>) -> Self {
        let terms = slots.into_iter().zip(0..).map(|(weight, slot)| (low + slot * step, weight));
        Self(terms.filter(|(_, weight)| !weight.is_zero()).collect())
    }

    /// The weight at every `step` from the lowest value to the highest, zeros included.
    pub fn slots(&self, step: i64) -> Vec<&BigUint> {
        static ZERO: BigUint = BigUint::ZERO;
        let slot = |value: i64| ((value - self.low()) / step) as usize;
        let mut slots = vec![&ZERO; slot(self.high()) + 1];
        self.iter().for_each(|(value, weight)| slots[slot(value)] = weight);
        slots
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, &BigUint)> + ExactSizeIterator {
        self.0.iter().map(|(value, weight)| (*value, weight))
    }

    /// How many values have weight.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, value: i64) -> Option<&BigUint> {
        let place = self.0.binary_search_by_key(&value, |(value, _)| *value).ok()?;
        Some(&self.0[place].1)
    }

    pub fn low(&self) -> i64 {
        self.0.first().map_or(0, |(value, _)| *value)
    }

    pub fn high(&self) -> i64 {
        self.0.last().map_or(0, |(value, _)| *value)
    }

    pub fn total(&self) -> BigUint {
        self.iter().map(|(_, weight)| weight).sum()
    }

    /// The values in a range, with their weights.
    pub fn within(&self, values: RangeInclusive<i64>) -> impl Iterator<Item = &(i64, BigUint)> {
        let first = self.0.partition_point(|(value, _)| value < values.start());
        self.0[first..].iter().take_while(move |(value, _)| value <= values.end())
    }

    /// Adds weight to one value.
    pub fn add(&mut self, value: i64, weight: BigUint) {
        match self.0.binary_search_by_key(&value, |(value, _)| *value) {
            Ok(place) => self.0[place].1 += weight,
            Err(place) => self.0.insert(place, (value, weight)),
        }
    }

    /// Takes one value out, and returns its weight.
    pub fn remove(&mut self, value: i64) -> Option<BigUint> {
        let index = self.0.binary_search_by_key(&value, |(value, _)| *value).ok()?;
        Some(self.0.remove(index).1)
    }

    pub fn negated(self) -> Self {
        Self(self.0.into_iter().rev().map(|(value, weight)| (-value, weight)).collect())
    }

    pub fn map(self, change: &dyn Fn(i64) -> i64) -> Self {
        self.into_iter().map(|(value, weight)| (change(value), weight)).collect()
    }

    /// How this roll stands to an independent one: -1 for lower, 0 for equal and 1 for higher.
    pub fn compared(&self, other: &Self) -> Self {
        let [mut passed, mut equal, mut higher] = [BigUint::ZERO; 3];
        let mut others = other.iter().peekable();
        for (value, ways) in self.iter() {
            while let Some((_, lower)) = others.next_if(|&(next, _)| next < value) {
                passed += lower;
            }
            higher += ways * &passed;
            if let Some((_, same)) = others.peek().filter(|&&(next, _)| next == value) {
                equal += ways * *same;
            }
        }
        let lower = self.total() * other.total() - &equal - &higher;
        [(-1, lower), (0, equal), (1, higher)].into_iter().collect()
    }

    /// Any operation on two independent rolls, by trying every pair.
    pub fn pairwise(&self, other: &Self, operation: impl Fn(i64, i64) -> i64) -> Self {
        let pairs = self.iter().flat_map(|left| other.iter().map(move |right| (left, right)));
        pairs.map(|((a, a_ways), (b, b_ways))| (operation(a, b), a_ways * b_ways)).collect()
    }

    /// The higher of two independent rolls. It is at most a value exactly when both are.
    pub fn higher(&self, other: &Self) -> Self {
        let mut terms: Vec<_> = [self, other]
            .into_iter()
            .enumerate()
            .flat_map(|(side, roll)| roll.iter().map(move |(value, ways)| (value, side, ways)))
            .collect();
        terms.sort_by_key(|&(value, ..)| value);
        let mut so_far = [BigUint::ZERO, BigUint::ZERO];
        let on_top = terms.into_iter().map(|(value, side, ways)| {
            so_far[side] += ways;
            (value, ways * &so_far[1 - side])
        });
        on_top.collect()
    }
}

/// Takes values in any order, and adds up the weights of those that repeat.
impl FromIterator<(i64, BigUint)> for Weights {
    fn from_iter<I: IntoIterator<Item = (i64, BigUint)>>(terms: I) -> Self {
        Self::gathered(&mut terms.into_iter())
    }
}

impl Weights {
    /// Not generic, so that it is compiled once.
    fn gathered(terms: &mut dyn Iterator<Item = (i64, BigUint)>) -> Self {
        let mut terms = terms.filter(|(_, weight)| !weight.is_zero());
        let mut rising: Vec<(i64, BigUint)> = Vec::new();
        while let Some((value, weight)) = terms.next() {
            match rising.last_mut() {
                Some(last) if last.0 == value => last.1 += weight,
                Some(last) if last.0 > value => {
                    let mut merged = BTreeMap::from_iter(rising);
                    for (value, weight) in [(value, weight)].into_iter().chain(terms) {
                        *merged.entry(value).or_default() += weight;
                    }
                    return Self(merged.into_iter().collect());
                }
                _ => rising.push((value, weight)),
            }
        }
        rising.shrink_to_fit();
        Self(rising)
    }
}

impl IntoIterator for Weights {
    type Item = (i64, BigUint);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
