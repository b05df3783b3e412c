//! Tools for inventing a Pig: describe it, balance it, design it.

mod balance;
mod describe;
mod design;
mod specials;

pub use balance::balance;
pub use describe::describe;
pub use design::design;
