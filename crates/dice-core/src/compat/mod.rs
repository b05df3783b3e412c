//! Released names and behaviour that new code should not use. Each item says what replaces it.
//!
//! Old paths are re-exported from here, so this is the one module that may import from any layer.

#[cfg(feature = "term")]
pub mod events;
pub mod file;
#[cfg(feature = "term")]
pub mod pig_screens;
#[cfg(feature = "term")]
pub mod plot;
#[cfg(feature = "term")]
pub mod real_rolls;
pub mod stats;
#[cfg(feature = "term")]
pub mod sums;
#[cfg(feature = "term")]
pub mod term;
