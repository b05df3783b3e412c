//! The distribution of a waiting time: the number of steps until a Markov chain ends.
//!
//! Earlier rolls may decide which chain is run, and a condition may favour some endings or some
//! lengths. So a [`Wait`] is a mixture of chains, each with a weight on every way to end.

#[cfg(feature = "term")]
mod long;

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::cost::{self, Cost};
use super::gcd::lcm;
use super::markov::Chain;
use super::shape::Shape;
use super::weights::Weights;
use super::{Event, Fraction};
#[cfg(feature = "term")]
pub(crate) use long::LongWait;

/// A wait with no longest run is listed until less than 1 in this many waits is longer.
const TAIL_ONE_IN: u32 = 1000;

/// No wait lists more results than this.
const MAX_ROWS: usize = 1000;

/// One chain of a mixture, with its weights as `[interval][ending]`. The chance of a wait is the
/// sum, over the runs of that length, of each run's chance times its weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Component<Weight> {
    pub chain: Arc<Chain>,
    pub weights: Vec<Vec<Weight>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wait {
    components: Vec<Component<BigUint>>,
    /// The first step of each interval, rising from 1. The last interval has no end.
    interval_starts: Vec<u64>,
    /// The denominator of every weight.
    weight_total: BigUint,
    /// The least common multiple of the chains' ways for one step.
    step_ways: BigUint,
}

/// The first results of a wait, and all the rest together.
pub(crate) struct Rows {
    pub listed: Weights,
    /// Zero if no wait is longer than those listed.
    pub tail_ways: BigUint,
}

/// Which interval's weights are used for a step.
#[derive(Clone, Copy)]
enum Weighting {
    OwnInterval,
    LastInterval,
}

impl Wait {
    /// The weights must be such that the chances of all waits add up to 1.
    pub(crate) fn new(components: Vec<Component<Fraction>>, interval_starts: Vec<u64>) -> Self {
        let mut weight_total = BigUint::one();
        let mut step_ways = BigUint::one();
        for component in &components {
            step_ways = lcm(&step_ways, component.chain.step_ways());
            for weight in component.weights.iter().flatten() {
                weight_total = lcm(&weight_total, &weight.lowest_terms().1);
            }
        }
        let whole = |weight: &Fraction| {
            let (numerator, denominator) = weight.lowest_terms();
            numerator.magnitude() * (&weight_total / denominator)
        };
        let with_whole_weights = |Component { chain, weights }: Component<Fraction>| {
            let weights = weights.iter().map(|row| row.iter().map(whole).collect()).collect();
            Component { chain, weights }
        };
        let components = components.into_iter().map(with_whole_weights).collect();
        Self { components, interval_starts, weight_total, step_ways }
    }

    /// The mean and the variance of the whole wait.
    pub(crate) fn mean_and_variance(&self) -> (Fraction, Fraction) {
        let mut mean = self.early_correction(&|steps| steps.into());
        let mut mean_square = self.early_correction(&|steps| i128::from(steps).pow(2));
        for component in &self.components {
            let moments = component.chain.step_moments(component.last_weights());
            mean = mean + moments.first * self.weight_unit();
            mean_square = mean_square + moments.second * self.weight_unit();
        }
        let variance = mean_square - mean.clone() * mean.clone();
        (mean, variance)
    }

    /// Lists the first results. `None` if that would pass the limit on work.
    pub(crate) fn rows(&self) -> Option<Rows> {
        let has_longest_run =
            self.components.iter().all(|it| it.chain.has_longest_run(it.last_weights()));
        let mut rows = Vec::new();
        let mut total = self.weight_total.clone();
        let mut tail_ways = total.clone();
        for (steps, ways) in (1..).zip(self.ways_by_step(Weighting::OwnInterval)) {
            total *= &self.step_ways;
            tail_ways = tail_ways * &self.step_ways - &ways;
            if !ways.is_zero() {
                rows.push((steps, ways));
            }
            if tail_ways.is_zero() || rows.len() == MAX_ROWS {
                break;
            }
            let can_go_on = self.stepping_cost(steps as f64).is_within(Cost::LIMIT);
            let is_tail_small = &tail_ways * TAIL_ONE_IN < total;
            if is_tail_small && !(has_longest_run && can_go_on) {
                break;
            }
            if !can_go_on {
                return None;
            }
        }
        // Each row is out of the total at its own step, so the earlier ones are scaled up.
        let mut scale = BigUint::one();
        let mut later_steps = rows.last()?.0;
        for (steps, ways) in rows.iter_mut().rev() {
            scale *= self.step_ways.pow((later_steps - *steps) as u32);
            *ways *= &scale;
            later_steps = *steps;
        }
        Some(Rows { listed: rows.into_iter().collect(), tail_ways })
    }

    /// The chance of any event. `None` if that would pass the limit on work.
    pub(crate) fn chance(&self, event: &Event) -> Option<Fraction> {
        let boundary = event.last_boundary().max(0);
        if !self.stepping_cost(boundary as f64).is_within(Cost::LIMIT) {
            return None;
        }
        // Past its last boundary, an event can only tell even from odd.
        let holds_far_out = |steps: i64| event.contains(2 * boundary + 2 + steps % 2);
        let far_chance = match (holds_far_out(0), holds_far_out(1)) {
            (false, false) => 0.into(),
            (true, true) => 1.into(),
            (false, true) => self.chance_of_odd(),
            (true, false) => Fraction::from(1) - self.chance_of_odd(),
        };
        let difference =
            |steps| i128::from(event.contains(steps)) - i128::from(holds_far_out(steps));
        Some(far_chance + self.partial_sum(boundary, Weighting::OwnInterval, &difference))
    }

    fn chance_of_odd(&self) -> Fraction {
        let mut odd_minus_even = self.early_correction(&|steps| [-1, 1][steps as usize % 2]);
        for component in &self.components {
            let share = component.chain.odd_minus_even(component.last_weights());
            odd_minus_even = odd_minus_even + share * self.weight_unit();
        }
        (odd_minus_even + 1.into()) / 2.into()
    }

    /// A chain sums over all its steps with one set of weights, those of the last interval. This
    /// is what the earlier intervals' own weights add to the expected value of `function`.
    fn early_correction(&self, function: &dyn Fn(i64) -> i128) -> Fraction {
        let last_step = self.early_steps() as i64;
        self.partial_sum(last_step, Weighting::OwnInterval, function)
            - self.partial_sum(last_step, Weighting::LastInterval, function)
    }

    /// The sum of `function(steps)` times the chance of `steps`, up to `last_step`.
    fn partial_sum(
        &self,
        last_step: i64,
        weighting: Weighting,
        function: &dyn Fn(i64) -> i128,
    ) -> Fraction {
        let step_ways = BigInt::from(self.step_ways.clone());
        let mut sum = BigInt::ZERO;
        for (steps, ways) in (1..=last_step).zip(self.ways_by_step(weighting)) {
            sum = sum * &step_ways + BigInt::from(ways) * function(steps);
        }
        Fraction::new(sum, &self.weight_total * self.step_ways.pow(last_step as u32))
    }

    /// The ways of waiting 1, 2, 3, … steps, out of `weight_total * step_ways^steps`.
    fn ways_by_step(&self, weighting: Weighting) -> impl Iterator<Item = BigUint> {
        let mut runs: Vec<_> =
            self.components.iter().map(|it| it.chain.endings_by_step()).collect();
        // A chain with fewer ways a step than `step_ways` needs scaling up.
        let mut scales = vec![BigUint::one(); runs.len()];
        (1..).map(move |steps| {
            let intervals_begun = match weighting {
                Weighting::OwnInterval => self.interval_starts.partition_point(|&it| it <= steps),
                Weighting::LastInterval => self.interval_starts.len(),
            };
            let mut ways = BigUint::ZERO;
            for ((component, run), scale) in self.components.iter().zip(&mut runs).zip(&mut scales)
            {
                *scale *= &self.step_ways / component.chain.step_ways();
                let endings = run.next().into_iter().flatten();
                let weights = &component.weights[intervals_begun - 1];
                let weighted = endings.zip(weights).map(|(ways, weight)| ways * weight);
                ways += weighted.sum::<BigUint>() * &*scale;
            }
            ways
        })
    }

    fn weight_unit(&self) -> Fraction {
        Fraction::new(1, self.weight_total.clone())
    }

    /// How many steps come before the last interval.
    fn early_steps(&self) -> u64 {
        self.interval_starts.last().map_or(0, |start| start - 1)
    }
}

/// Estimates of the work above. See [`cost`] for how they were measured.
impl Wait {
    /// The shape of the [`rows`](Self::rows), and the cost of those and of the
    /// [`mean_and_variance`](Self::mean_and_variance), if the chains take this many steps on average.
    pub(crate) fn shape_and_cost(&self, mean_steps: f64) -> (Shape, Cost) {
        let early_steps = self.early_steps() as f64;
        // Under 0.1% of a geometric wait lies past seven times its mean.
        let rows = (7.0 * mean_steps).min(MAX_ROWS as f64);
        let steps = early_steps + rows;
        let mut cost =
            self.stepping_cost(early_steps).times(4.0).then(0.0, self.stepping_cost(steps));
        for component in &self.components {
            cost = cost.then(0.0, component.chain.moments_cost());
        }
        let len = steps.min(MAX_ROWS as f64);
        (Shape::new(1, steps as i128, 1, len, self.bits_after(steps)), cost)
    }

    /// The length of the denominator of the ways after this many steps.
    fn bits_after(&self, steps: f64) -> f64 {
        steps * self.step_ways.bits() as f64 + self.weight_total.bits() as f64
    }

    /// The cost of the ways of this many steps, and of reducing a fraction made from them.
    fn stepping_cost(&self, steps: f64) -> Cost {
        let bits = self.bits_after(steps);
        let mut cost = Cost::time(cost::gcd_nanos(bits));
        for Component { chain, weights } in &self.components {
            // On average, the numbers are half as long as at the last step.
            let own_bits = steps * chain.bits_per_step();
            let product = |other_bits| {
                cost::multiply_nanos(cost::words(own_bits / 2.0), cost::words(other_bits))
            };
            let weight_bits = weights.iter().flatten().map(BigUint::bits).max().unwrap_or(0);
            let weighting = chain.ending_count() as f64 * product(weight_bits as f64);
            let is_scaled = *chain.step_ways() != self.step_ways;
            let scaling = 2.0 * product(if is_scaled { (bits - own_bits) / 2.0 } else { 0.0 });
            let stepping = chain.stepping_cost(steps);
            cost.nanos += stepping.nanos + steps * (300.0 + weighting + scaling);
            cost.bytes += stepping.bytes;
        }
        cost
    }
}

impl Component<BigUint> {
    fn last_weights(&self) -> &[BigUint] {
        self.weights.last().map_or(&[], Vec::as_slice)
    }
}
