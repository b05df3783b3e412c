//! Released names of the terminal toolkit.
