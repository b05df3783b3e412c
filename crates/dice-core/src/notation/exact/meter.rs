//! Holds exact work to its limit.
//!
//! A [`Budget`] covers a whole line. Each piece of work is estimated first, and goes ahead if the
//! estimate fits. Estimates for variables and sets can be far too high, so work that does not fit
//! still gets a short try. Either way a [`Meter`] charges each operation before it is done.

use num_traits::One;

use crate::exact::cost::{Cost, lookup_nanos};
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::exact::{convolution, mixture, power};
use crate::notation::diagnostic::{Diagnostic, Severity};

/// What is allowed for work whose estimate is past the limit.
pub(super) const SHORT_TRY: Cost = Cost { nanos: 0.25e9, ..Cost::LIMIT };

pub(super) type Counted = Result<Weights, Diagnostic>;

/// Checks a cost against the limit. The error points at `position` in the text.
pub(super) fn check(cost: Cost, position: usize) -> Result<(), Diagnostic> {
    if cost.bytes > Cost::LIMIT.bytes {
        Err(past("500 MB", position))
    } else if cost.nanos > Cost::LIMIT.nanos || cost.nanos.is_nan() {
        Err(past("10 s", position))
    } else {
        Ok(())
    }
}

/// The error for work that is too much, when it is not known which limit it passes, or where.
pub(super) fn past_limit() -> Diagnostic {
    past("10 s or 500 MB", 0)
}

fn past(limit: &str, position: usize) -> Diagnostic {
    let cause = format!("This is past the limit of an estimated {limit} of exact work.");
    Diagnostic::too_costly(position, cause)
}

/// The time that is left for a line.
pub(super) struct Budget {
    /// For work that was estimated to fit.
    estimated_nanos: f64,
    /// For all short tries together, so that a refusal comes within a second.
    short_try_nanos: f64,
}

impl Budget {
    pub(super) fn full() -> Self {
        Self { estimated_nanos: Cost::LIMIT.nanos, short_try_nanos: 2.0 * SHORT_TRY.nanos }
    }

    /// So little that a user does not notice it, even when it is spent many times.
    pub(super) fn instant() -> Self {
        Self { estimated_nanos: 10e6, short_try_nanos: 10e6 }
    }

    /// The time charged so far to a [`full`](Self::full) budget.
    #[cfg(test)]
    pub(super) fn spent_nanos(&self) -> f64 {
        let full = Self::full();
        full.estimated_nanos - self.estimated_nanos + full.short_try_nanos - self.short_try_nanos
    }

    /// Takes the cost of some work from the budget, if it fits.
    pub(super) fn reserve(&mut self, cost: Cost, position: usize) -> Result<(), Diagnostic> {
        check(cost, position)?;
        if cost.nanos > self.estimated_nanos {
            return Err(past("10 s", position));
        }
        self.estimated_nanos -= cost.nanos;
        Ok(())
    }

    /// Does some metered work: in full if its estimate fits, and otherwise as a short try.
    pub(super) fn run<T>(
        &mut self,
        estimate: Result<Cost, Diagnostic>,
        work: impl FnOnce(&mut Meter) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let available_nanos = self.estimated_nanos;
        let Err(refusal) = estimate.and_then(|cost| self.reserve(cost, 0)) else {
            // The meter is then only a safeguard against an estimate that is too low.
            let safeguard = Cost { nanos: 3.0 * available_nanos, bytes: 2.0 * Cost::LIMIT.bytes };
            return work(&mut Meter::new(safeguard));
        };
        let nanos = SHORT_TRY.nanos.min(self.short_try_nanos);
        let mut meter = Meter::new(Cost { nanos, ..SHORT_TRY });
        let result = work(&mut meter);
        self.short_try_nanos -= meter.spent_nanos;
        result.map_err(|error| {
            // The estimate knows which limit was passed, and where.
            let is_vague =
                error.severity == Severity::TooCostly && error.cause == past_limit().cause;
            if is_vague { refusal } else { error }
        })
    }
}

/// Charges each operation of one piece of work, and fails when the allowance runs out.
pub(super) struct Meter {
    allowance: Cost,
    spent_nanos: f64,
}

impl Meter {
    pub(super) fn new(allowance: Cost) -> Self {
        Self { allowance, spent_nanos: 0.0 }
    }

    /// Allows at most so much more time from now on.
    pub(super) fn shorten_to(&mut self, nanos: f64) {
        self.allowance.nanos = self.allowance.nanos.min(self.spent_nanos + nanos);
    }

    pub(super) fn pay(&mut self, cost: Cost) -> Result<(), Diagnostic> {
        let total = Cost { nanos: self.spent_nanos + cost.nanos, ..cost };
        if !total.is_within(self.allowance) {
            return Err(past_limit());
        }
        self.spent_nanos = total.nanos;
        Ok(())
    }

    pub(super) fn pay_nanos(&mut self, nanos: f64) -> Result<(), Diagnostic> {
        self.pay(Cost::time(nanos))
    }

    /// The sum of two independent rolls.
    pub(super) fn sum(&mut self, a: &Weights, b: &Weights) -> Counted {
        if a.len().min(b.len()) <= 1 {
            return self.pairwise(a, b, &|x, y| x + y);
        }
        self.pay(convolution::cost(Shape::of(a), Shape::of(b)))?;
        Ok(convolution::sum(a, b))
    }

    /// Any operation on two independent rolls.
    pub(super) fn pairwise(
        &mut self,
        a: &Weights,
        b: &Weights,
        operation: &dyn Fn(i64, i64) -> i64,
    ) -> Counted {
        let a_size = Shape::of_size(a);
        let b_size = Shape::of_size(b);
        // With one value on a side, the results mostly come in order and need no map.
        let entries = if a.len().min(b.len()) > 1 { a_size.len + b_size.len } else { 0.0 };
        let each_pair = a_size.multiply_nanos(b_size) + lookup_nanos(entries) / 2.0;
        self.pay_nanos(a_size.len * b_size.len * each_pair)?;
        Ok(a.pairwise(b, operation))
    }

    /// The sum of this many independent rolls of one die.
    pub(super) fn repeated(&mut self, die: &Weights, dice: u32) -> Counted {
        self.pay(power::cost(Shape::of(die), dice))?;
        Ok(power::repeated(die, dice))
    }

    /// Counts a `branch` for each value of `choices`, and mixes the branches by those weights.
    ///
    /// `owner` is whatever holds the meter, which the branches need too.
    pub(super) fn mix<T: AsMut<Self>>(
        owner: &mut T,
        choices: &Weights,
        branch: &mut dyn FnMut(&mut T, i64) -> Counted,
    ) -> Counted {
        if choices.len() == 1 && choices.total().is_one() {
            return branch(owner, choices.low());
        }
        let mut mixture = mixture::Mixture::default();
        for (choice, ways) in choices.iter() {
            let weights = branch(owner, choice)?;
            owner.as_mut().pay(mixture.add(ways, &weights))?;
        }
        Ok(mixture.into_weights())
    }
}

impl AsMut<Self> for Meter {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
