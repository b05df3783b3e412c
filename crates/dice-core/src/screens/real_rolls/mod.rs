//! Real rolls, from a file, a list of counts or the keyboard.

mod data;
mod typed;

pub use data::DataFlags;
