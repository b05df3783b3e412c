//! Released names of `pig`.
