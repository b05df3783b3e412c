//! Exact answers: whole-number weights, and fractions only when asked.

mod arithmetic;
pub(crate) mod cost;
mod distribution;
mod enumerate;
mod gcd;
mod linear;
pub(crate) mod markov;
pub(crate) mod wait;
mod event;
mod fraction;
pub(crate) mod keep;
pub(crate) mod keep_mixed;
pub(crate) mod mix;
pub(crate) mod power;
pub(crate) mod shape;
pub(crate) mod sum;
pub(crate) mod weights;

pub use distribution::{Distribution, Tail};
pub use enumerate::RuleError;
pub use event::{Event, EventError};
pub use fraction::Fraction;
#[doc(no_inline)]
pub use num_bigint::BigUint;
