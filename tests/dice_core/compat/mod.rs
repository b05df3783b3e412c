//! Released names and methods still work.
#![allow(deprecated)]

#[cfg(feature = "term")]
mod events;
mod file;
#[cfg(feature = "term")]
mod pig_screens;
#[cfg(feature = "term")]
mod plot;
#[cfg(feature = "term")]
pub mod real_rolls;
mod stats;
#[cfg(feature = "term")]
mod sums;
#[cfg(feature = "term")]
pub mod term;
