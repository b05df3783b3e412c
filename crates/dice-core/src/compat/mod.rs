//! Released names and behaviour that new code should not use. Each item says what replaces it.
//!
//! Old paths are re-exported from here, so this is the one module that may import from any layer.

#[cfg(feature = "term")]
pub mod term;
