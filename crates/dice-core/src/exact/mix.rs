//! One roll that chooses which of several others is made.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::shape::{Cost, Shape, lookup_nanos};
use super::weights::Weights;

/// Branches added so far, each scaled to the least common multiple of their totals.
#[derive(Default)]
pub struct Mix {
    weights: BTreeMap<i64, BigUint>,
    /// Zero until the first branch.
    common: BigUint,
}

impl Mix {
    /// Adds a branch that is chosen in so many ways, and returns what that cost.
    pub fn add(&mut self, ways: &BigUint, branch: &Weights) -> Cost {
        let (total, mut products) = (branch.total(), branch.len());
        if self.common.is_zero() {
            self.common = total.clone();
        }
        let mut scale = ways.clone();
        if total != self.common {
            let shared = common_divisor(&self.common, &total);
            scale *= &self.common / &shared;
            let growth = total / shared;
            if !growth.is_one() {
                self.weights.values_mut().for_each(|weight| *weight *= &growth);
                self.common *= growth;
                products += self.weights.len();
            }
        }
        for (value, weight) in branch.iter() {
            *self.weights.entry(value).or_default() += weight * &scale;
        }
        let bits = (self.common.bits() + ways.bits()) as f64;
        let mixed = Shape { len: self.weights.len() as f64, bits, ..Shape::of_size(branch) };
        cost(products as f64, mixed)
    }

    pub fn into_weights(self) -> Weights {
        self.weights.into_iter().collect()
    }
}

/// Euclid's method, for totals are mostly powers of the same few numbers and it ends in a few steps.
fn common_divisor(a: &BigUint, b: &BigUint) -> BigUint {
    let (mut a, mut b) = (a.clone(), b.clone());
    while !b.is_zero() {
        (a, b) = (b.clone(), a.mod_floor(&b));
    }
    a
}

fn cost(products: f64, mixed: Shape) -> Cost {
    let half = Shape { bits: mixed.bits / 2.0, ..mixed };
    Cost {
        nanos: 150.0 + products * (half.multiply_nanos(half) + lookup_nanos(mixed.len)),
        bytes: 1.5 * mixed.bytes(),
    }
}

/// The shape and cost of mixing a branch for each choice. The range of `branch` covers them all.
pub fn plan(choices: Shape, branch: Shape) -> (Shape, Cost) {
    let Shape { low, high, step, len, bits, .. } = branch;
    let mixed = Shape::new(low, high, step, choices.len * len, choices.bits + bits);
    (mixed, cost(len, mixed).times(choices.len))
}
