//! Released names of `exact` and `luck`.
