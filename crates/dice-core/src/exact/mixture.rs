//! A mixture distribution: one roll chooses which of several other rolls, its *branches*, is made.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::cost::{self, Cost, lookup_nanos};
use super::gcd::gcd;
use super::shape::Shape;
use super::weights::Weights;

/// The branches added so far, each scaled to the least common multiple of their totals.
#[derive(Default)]
pub(crate) struct Mixture {
    weights: BTreeMap<i64, BigUint>,
    /// That common multiple. It is zero until the first branch.
    branch_total: BigUint,
    /// The length of the largest number of ways in which a branch was chosen.
    choice_bits: u64,
}

impl Mixture {
    /// Adds a branch that is chosen in this many ways.
    pub(crate) fn add(&mut self, ways: &BigUint, branch: &Weights) {
        let total = branch.total();
        if self.branch_total.is_zero() {
            self.branch_total = total.clone();
        }
        self.choice_bits = self.choice_bits.max(ways.bits());
        let mut scale = ways.clone();
        if total != self.branch_total {
            let divisor = gcd(&self.branch_total, &total);
            scale *= &self.branch_total / &divisor;
            let growth = total / divisor;
            if !growth.is_one() {
                self.weights.values_mut().for_each(|weight| *weight *= &growth);
                self.branch_total *= growth;
            }
        }
        for (value, weight) in branch.iter() {
            *self.weights.entry(value).or_default() += weight * &scale;
        }
    }

    /// The cost of [`add`](Self::add). See [`cost`] for how it was measured.
    pub(crate) fn cost_of_adding(&self, ways: &BigUint, branch: &Weights) -> Cost {
        let total = branch.total();
        let (old_bits, branch_bits) = (self.branch_total.bits() as f64, total.bits() as f64);
        let old_len = self.weights.len() as f64;
        let scale_bits = ways.bits() as f64 + (old_bits - branch_bits).max(0.0);
        let product_nanos = |a, b| cost::multiply_nanos(cost::words(a), cost::words(b));
        let each_value = product_nanos(branch_bits, scale_bits) + lookup_nanos(old_len);
        let mut nanos = 150.0 + branch.len() as f64 * each_value;
        let mut growth_bits = 0.0;
        if total != self.branch_total {
            // All the weights so far are multiplied by the part of `total` that is new.
            growth_bits = ((&total / gcd(&self.branch_total, &total)).bits() - 1) as f64;
            nanos += 2.0 * cost::gcd_nanos(old_bits.min(branch_bits));
            if growth_bits > 0.0 {
                nanos += old_len * product_nanos(old_bits + self.choice_bits as f64, growth_bits);
            }
        }
        let bits = old_bits.max(branch_bits) + growth_bits + ways.bits() as f64;
        let mixed = Shape { len: old_len + branch.len() as f64, bits, ..Shape::of_size(branch) };
        Cost { nanos, bytes: 1.5 * mixed.bytes() }
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> f64 {
        let bits = self.branch_total.bits() + self.choice_bits;
        self.weights.len() as f64 * cost::entry_bytes(bits as f64)
    }

    pub(crate) fn into_weights(self) -> Weights {
        self.weights.into_iter().collect()
    }
}
