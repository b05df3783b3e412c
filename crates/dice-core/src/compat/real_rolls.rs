//! Released names of the screens for real rolls.
