//! A mixture distribution: one roll chooses which of several other rolls, its *branches*, is made.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::cost::{Cost, lookup_nanos};
use super::gcd::gcd;
use super::shape::Shape;
use super::weights::Weights;

/// The branches added so far, each scaled to the least common multiple of their totals.
#[derive(Default)]
pub(crate) struct Mixture {
    weights: BTreeMap<i64, BigUint>,
    /// That common multiple. It is zero until the first branch.
    branch_total: BigUint,
}

impl Mixture {
    /// Adds a branch that is chosen in this many ways, and returns what that cost.
    pub(crate) fn add(&mut self, ways: &BigUint, branch: &Weights) -> Cost {
        let total = branch.total();
        if self.branch_total.is_zero() {
            self.branch_total = total.clone();
        }
        let mut products = branch.len();
        let mut scale = ways.clone();
        if total != self.branch_total {
            let divisor = gcd(&self.branch_total, &total);
            scale *= &self.branch_total / &divisor;
            let growth = total / divisor;
            if !growth.is_one() {
                self.weights.values_mut().for_each(|weight| *weight *= &growth);
                self.branch_total *= growth;
                products += self.weights.len();
            }
        }
        for (value, weight) in branch.iter() {
            *self.weights.entry(value).or_default() += weight * &scale;
        }
        let bits = (self.branch_total.bits() + ways.bits()) as f64;
        let mixed = Shape { len: self.weights.len() as f64, bits, ..Shape::of_size(branch) };
        cost_of_branch(products as f64, mixed)
    }

    pub(crate) fn into_weights(self) -> Weights {
        self.weights.into_iter().collect()
    }
}

/// The shape and cost of mixing a branch for each choice. The range of `branch` covers them all.
pub(crate) fn plan(choices: Shape, branch: Shape) -> (Shape, Cost) {
    let Shape { low, high, step, len, bits, .. } = branch;
    let mixed = Shape::new(low, high, step, choices.len * len, choices.bits + bits);
    (mixed, cost_of_branch(len, mixed).times(choices.len))
}

/// See [`cost`](super::cost) for how it was measured.
fn cost_of_branch(products: f64, mixed: Shape) -> Cost {
    let factor = Shape { bits: mixed.bits / 2.0, ..mixed };
    Cost {
        nanos: 150.0 + products * (factor.multiply_nanos(factor) + lookup_nanos(mixed.len)),
        bytes: 1.5 * mixed.bytes(),
    }
}
