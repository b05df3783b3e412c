//! Paying for each step of exact work before it is done.

use crate::exact::shape::{Cost, Shape, lookup_nanos};
use crate::exact::weights::Weights;
use crate::exact::{mix, power, sum};
use crate::notation::diagnostic::Diagnostic;

/// What is left to spend.
pub struct Meter(Cost);

pub type Counted = Result<Weights, Diagnostic>;

/// Holds a cost to the limit, and blames the text at `place`.
pub fn check(cost: Cost, place: usize) -> Result<(), Diagnostic> {
    let limit = if cost.bytes > Cost::LIMIT.bytes {
        "500 MB"
    } else if cost.nanos > Cost::LIMIT.nanos || cost.nanos.is_nan() {
        "10 s"
    } else {
        return Ok(());
    };
    Err(past(limit, place))
}

pub fn out_of_reach() -> Diagnostic {
    past("10 s or 500 MB", 0)
}

fn past(limit: &str, place: usize) -> Diagnostic {
    Diagnostic::too_costly(
        place,
        format!("This is past the limit of an estimated {limit} of exact work."),
    )
}

impl Meter {
    pub fn new(allowance: Cost) -> Self {
        Self(allowance)
    }

    pub fn pay(&mut self, cost: Cost) -> Result<(), Diagnostic> {
        self.0.nanos -= cost.nanos;
        if self.0.nanos >= 0.0 && cost.bytes <= self.0.bytes { Ok(()) } else { Err(out_of_reach()) }
    }

    pub fn pay_nanos(&mut self, nanos: f64) -> Result<(), Diagnostic> {
        self.pay(Cost { nanos, bytes: 0.0 })
    }

    pub fn sum(&mut self, a: &Weights, b: &Weights) -> Counted {
        if a.len().min(b.len()) <= 1 {
            return self.pairwise(a, b, &|x, y| x + y);
        }
        self.pay(sum::cost(Shape::of(a), Shape::of(b)))?;
        Ok(sum::sum(a, b))
    }

    pub fn pairwise(
        &mut self,
        a: &Weights,
        b: &Weights,
        with: &dyn Fn(i64, i64) -> i64,
    ) -> Counted {
        let (a_size, b_size) = (Shape::of_size(a), Shape::of_size(b));
        // With one value on a side, the results mostly come in order and need no map.
        let entries = if a.len().min(b.len()) > 1 { a_size.len + b_size.len } else { 0.0 };
        let each = a_size.multiply_nanos(b_size) + lookup_nanos(entries) / 2.0;
        self.pay_nanos(a_size.len * b_size.len * each)?;
        Ok(a.pairwise(b, with))
    }

    pub fn repeated(&mut self, die: &Weights, dice: u32) -> Counted {
        self.pay(power::cost(Shape::of(die), dice))?;
        Ok(power::repeated(die, dice))
    }

    /// Follows each of `choices` to the weights that `branch` gives for it, and mixes them.
    ///
    /// `owner` is whatever holds the meter, which the branches need too.
    pub fn mix<T: AsMut<Self>>(
        owner: &mut T,
        choices: &Weights,
        branch: &mut dyn FnMut(&mut T, i64) -> Counted,
    ) -> Counted {
        if choices.len() == 1 && choices.total() == 1u32.into() {
            return branch(owner, choices.low());
        }
        let mut mix = mix::Mix::default();
        for (choice, ways) in choices.iter() {
            let weights = branch(owner, choice)?;
            owner.as_mut().pay(mix.add(ways, &weights))?;
        }
        Ok(mix.into_weights())
    }
}

impl AsMut<Self> for Meter {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
