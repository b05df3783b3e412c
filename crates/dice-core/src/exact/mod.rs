//! Exact probabilities: distributions in whole numbers of ways, events, and fractions of any size.
//!
//! A [`Distribution`] comes from plain dice ([`Distribution::sum_of`]), from any function that rolls
//! dice ([`Distribution::of`]), or from [dice notation](crate::notation). Ask it for the
//! [`chance`](Distribution::chance) of an [`Event`], which is a [`Fraction`].

// The public types.
mod arithmetic;
mod distribution;
mod enumerate;
mod event;
mod fraction;

// Counting the ways of sums and pools.
pub(crate) mod convolution;
pub(crate) mod keep;
pub(crate) mod keep_mixed;
pub(crate) mod mixture;
pub(crate) mod power;
pub(crate) mod weights;

// Loops and games, as Markov chains.
mod gcd;
mod linear;
pub(crate) mod markov;
pub(crate) mod wait;

// What each operation costs.
pub(crate) mod cost;
pub(crate) mod shape;

pub(crate) use distribution::CHANCE_ERROR;
pub use distribution::{Distribution, Tail};
pub use enumerate::RuleError;
pub use event::{Event, EventError};
pub use fraction::Fraction;
#[doc(no_inline)]
pub use num_bigint::BigUint;
