//! Released names of `simulate`.
