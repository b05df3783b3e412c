//! Running work on several threads.
