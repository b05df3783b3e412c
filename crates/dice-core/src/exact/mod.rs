//! Exact answers: whole-number weights, and fractions only when asked.

mod arithmetic;
pub(crate) mod cost;
mod distribution;
mod enumerate;
mod event;
mod fraction;
mod gcd;
pub(crate) mod keep;
pub(crate) mod keep_mixed;
mod linear;
pub(crate) mod markov;
pub(crate) mod mix;
pub(crate) mod power;
pub(crate) mod shape;
pub(crate) mod sum;
pub(crate) mod wait;
pub(crate) mod weights;

pub use distribution::{Distribution, Tail};
pub use enumerate::RuleError;
pub use event::{Event, EventError};
pub use fraction::Fraction;
#[doc(no_inline)]
pub use num_bigint::BigUint;
