//! Released names of `notation`.
