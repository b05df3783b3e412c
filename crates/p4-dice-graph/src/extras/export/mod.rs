//! The results for other programs to read: JSON and CSV.

pub mod csv;
pub mod json;
mod rows;
pub mod size;
