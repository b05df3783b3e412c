//! Released names of `stats`.
