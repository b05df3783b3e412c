//! Released names of `file` and `text`.
