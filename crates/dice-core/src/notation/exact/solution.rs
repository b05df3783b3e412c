//! The result of counting a line. [`Analysis`](crate::notation::Analysis) documents each method.

use num_bigint::BigInt;

use crate::exact::weights::Weights;
use crate::exact::{Distribution, Event, Fraction};

#[derive(Clone, Debug)]
pub struct Solution {
    distribution: Distribution,
}

impl Solution {
    pub(super) fn new(weights: Weights) -> Self {
        Self { distribution: Distribution::new(weights) }
    }

    pub fn distribution(&self) -> &Distribution {
        &self.distribution
    }

    pub fn tail_from(&self) -> Option<i64> {
        None
    }

    pub fn mean(&self) -> Fraction {
        self.distribution.mean()
    }

    pub fn variance(&self) -> Fraction {
        let moment = |power: u32| -> BigInt {
            let terms = self.distribution.iter();
            terms.map(|(sum, ways)| BigInt::from(ways.clone()) * i128::from(sum).pow(power)).sum()
        };
        let total = self.distribution.total_ways();
        Fraction::new(moment(2) * BigInt::from(total.clone()) - moment(1).pow(2), total * total)
    }

    pub fn deviation(&self) -> Fraction {
        self.distribution.deviation()
    }

    pub fn chance_of(&self, event: &Event) -> Option<Fraction> {
        Some(self.distribution.chance(event))
    }

    pub fn condition_chance(&self) -> Option<Fraction> {
        None
    }

    pub fn expected_steps(&self) -> f64 {
        1.0
    }
}
