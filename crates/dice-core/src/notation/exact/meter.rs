//! Counts exact work as it is done, and stops it at the limit.
//!
//! Each operation is charged just before it is done, by a formula with fixed constants: see
//! [`cost`](crate::exact::cost). So a line stops at the same place on every machine, and one
//! operation that would pass the limit is refused at once.

use std::cell::Cell;

use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxHashMap;

use crate::exact::cost::{Cost, lookup_nanos};
use crate::exact::mixture::Mixture;
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::exact::{convolution, power};
use crate::notation::diagnostic::Diagnostic;

/// Progress is reported in parts, of which the whole limit has this many.
pub(in crate::notation) const PROGRESS_PARTS: u64 = 1000;

pub(super) type Counted = Result<Weights, Diagnostic>;

/// The error for work that is too much, when it is not known which limit it passes, or where.
pub(super) fn past_limit() -> Diagnostic {
    past("10 s or 500 MB", 0)
}

fn past(limit: &str, position: usize) -> Diagnostic {
    Diagnostic::too_costly(position, format!("This is past the limit of {limit} of exact work."))
}

/// The time that a line has used, and the memory that it holds.
pub(in crate::notation) struct Meter<'a> {
    limit: Cost,
    spent_nanos: Cell<f64>,
    held_bytes: Cell<f64>,
    /// The place in the text that a refusal points at.
    position: Cell<usize>,
    on_progress: &'a dyn Fn(u64),
    reported_parts: Cell<u64>,
}

/// Memory that counts towards the limit until this is dropped.
pub(super) struct HeldMemory<'a> {
    all_bytes: &'a Cell<f64>,
    bytes: f64,
}

impl HeldMemory<'_> {
    pub(super) fn bytes(&self) -> f64 {
        self.bytes
    }

    pub(super) fn grow(&mut self, bytes: f64) {
        self.bytes += bytes;
        self.all_bytes.set(self.all_bytes.get() + bytes);
    }
}

impl Drop for HeldMemory<'_> {
    fn drop(&mut self) {
        self.grow(-self.bytes);
    }
}

/// Charging.
impl<'a> Meter<'a> {
    /// A meter with the whole limit. `on_progress` gets each further number of
    /// [parts](PROGRESS_PARTS) that are used.
    pub(in crate::notation) fn new(on_progress: &'a dyn Fn(u64)) -> Self {
        Self {
            limit: Cost::LIMIT,
            spent_nanos: Cell::new(0.0),
            held_bytes: Cell::new(0.0),
            position: Cell::new(0),
            on_progress,
            reported_parts: Cell::new(0),
        }
    }

    /// A meter for a check that is only worth this much time.
    pub(in crate::notation) fn limited_to(nanos: f64) -> Self {
        Self { limit: Cost { nanos, ..Cost::LIMIT }, ..Self::new(&|_| {}) }
    }

    #[cfg(test)]
    pub(super) fn spent_nanos(&self) -> f64 {
        self.spent_nanos.get()
    }

    pub(super) fn held_bytes(&self) -> f64 {
        self.held_bytes.get()
    }

    /// Makes refusals point at this place in the text, and returns the place before it.
    pub(super) fn point_at(&self, position: usize) -> usize {
        self.position.replace(position)
    }

    pub(super) fn hold(&self, bytes: f64) -> HeldMemory<'_> {
        let mut held = HeldMemory { all_bytes: &self.held_bytes, bytes: 0.0 };
        held.grow(bytes);
        held
    }

    /// Counts the memory of weights that are kept while other work is done.
    pub(super) fn hold_weights(&self, weights: &Weights) -> HeldMemory<'_> {
        self.hold(Shape::of_size(weights).bytes())
    }

    /// Checks that there is room for some work, without charging for it.
    pub(super) fn check(&self, cost: Cost) -> Result<(), Diagnostic> {
        if self.held_bytes.get() + cost.bytes > self.limit.bytes {
            Err(past("500 MB", self.position.get()))
        } else if self.spent_nanos.get() + cost.nanos <= self.limit.nanos {
            Ok(())
        } else {
            Err(past("10 s", self.position.get()))
        }
    }

    /// Charges for work that is about to be done.
    pub(super) fn pay(&self, cost: Cost) -> Result<(), Diagnostic> {
        self.check(cost)?;
        let finished_nanos = self.spent_nanos.replace(self.spent_nanos.get() + cost.nanos);
        let parts = (finished_nanos / self.limit.nanos * PROGRESS_PARTS as f64) as u64;
        let new_parts = parts - self.reported_parts.replace(parts);
        if new_parts > 0 {
            (self.on_progress)(new_parts);
        }
        Ok(())
    }

    pub(super) fn pay_nanos(&self, nanos: f64) -> Result<(), Diagnostic> {
        self.pay(Cost::time(nanos))
    }

    /// Charges for copying some weights, or for changing their values.
    pub(super) fn pay_for_copy(&self, weights: &Weights) -> Result<(), Diagnostic> {
        let size = Shape::of_size(weights);
        self.pay(Cost { nanos: size.len * (40.0 + size.words()), bytes: size.bytes() })
    }
}

/// Operations on weights, each with its charge.
impl Meter<'_> {
    /// The sum of two independent rolls.
    pub(super) fn sum(&self, a: &Weights, b: &Weights) -> Counted {
        if a.len().min(b.len()) <= 1 {
            return self.pairwise(a, b, &|x, y| x + y);
        }
        let (a_shape, b_shape) = (Shape::of(a), Shape::of(b));
        let result = a_shape.plus(b_shape);
        let storing = Cost::time(result.len * (80.0 + 3.0 * result.words()));
        self.pay(convolution::cost(a_shape, b_shape).then(0.0, storing))?;
        Ok(convolution::sum(a, b))
    }

    /// Any operation on two independent rolls.
    pub(super) fn pairwise(
        &self,
        a: &Weights,
        b: &Weights,
        operation: &dyn Fn(i64, i64) -> i64,
    ) -> Counted {
        let (a_size, b_size) = (Shape::of_size(a), Shape::of_size(b));
        let product = Shape { bits: a_size.bits + b_size.bits, ..a_size };
        let pairs = a_size.len * b_size.len;
        let pair_nanos = |results| a_size.multiply_nanos(b_size) + lookup_nanos(results);
        if a.len().min(b.len()) <= 1 {
            // The results mostly come in order, and need no map.
            self.pay(Cost { nanos: pairs * pair_nanos(0.0), bytes: pairs * product.bytes_each() })?;
            return Ok(a.pairwise(b, operation));
        }
        self.check(Cost::time(pairs * pair_nanos(0.0)))?;
        // How many results differ is known only as they are found, so each row is charged alone.
        let mut results = FxHashMap::<i64, BigUint>::default();
        for (left, left_ways) in a.iter() {
            let found = results.len() as f64;
            let bytes = 2.0 * (found + b_size.len) * product.bytes_each();
            self.pay(Cost { nanos: b_size.len * pair_nanos(found), bytes })?;
            for (right, right_ways) in b.iter() {
                *results.entry(operation(left, right)).or_default() += left_ways * right_ways;
            }
        }
        self.pay_nanos(200.0 * results.len() as f64)?;
        let mut results = Vec::from_iter(results);
        results.sort_unstable_by_key(|&(value, _)| value);
        Ok(results.into_iter().collect())
    }

    /// The sum of this many independent rolls of one die.
    pub(super) fn repeated(&self, die: &Weights, dice: u32) -> Counted {
        self.pay(power::cost(Shape::of(die), dice))?;
        Ok(power::repeated(die, dice))
    }

    /// Counts a `branch` for each value of `choices`, and mixes the branches by those weights.
    pub(super) fn mix(&self, choices: &Weights, branch: &mut dyn FnMut(i64) -> Counted) -> Counted {
        if choices.len() == 1 && choices.total().is_one() {
            return branch(choices.low());
        }
        let _choices = self.hold_weights(choices);
        let mut mixture = Mixture::default();
        for (choice, ways) in choices.iter() {
            let so_far = self.hold(mixture.bytes());
            let weights = branch(choice)?;
            drop(so_far);
            self.pay(mixture.cost_of_adding(ways, &weights))?;
            mixture.add(ways, &weights);
        }
        Ok(mixture.into_weights())
    }
}
