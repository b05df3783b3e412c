//! Released names of the Pig screens.
