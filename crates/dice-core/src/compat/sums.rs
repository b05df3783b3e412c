//! Released names of the screens of sums.
